"""The simulator: a rendered tray in front of a pretend camera."""
