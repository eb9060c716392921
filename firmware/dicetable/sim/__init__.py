"""The simulator: a rendered tray, a simulated camera and emulated parts."""
