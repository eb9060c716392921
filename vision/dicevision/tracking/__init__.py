"""Turns frames into throws. docs/tracker.md has the rules in words."""
