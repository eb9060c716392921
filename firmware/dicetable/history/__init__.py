"""Past games, for the command and the page."""
