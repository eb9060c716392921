"""What a table keeps in its data folder."""
