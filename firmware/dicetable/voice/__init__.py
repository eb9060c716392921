"""Turns what the table has to say into sound, and plays it."""
