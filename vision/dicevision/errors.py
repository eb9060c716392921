class VisionError(ValueError):
    """A picture, clip or camera that cannot be used. The message says why, and what to do."""
