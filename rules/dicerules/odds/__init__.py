"""The exact odds of both games."""
