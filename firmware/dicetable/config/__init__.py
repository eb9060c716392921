"""A table's settings, and the TOML file that holds them."""
