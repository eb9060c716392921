"""The table's controller. Its interface is the `dicetable` command."""
