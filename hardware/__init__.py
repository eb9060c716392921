"""The physical table. Not installed."""
