"""The screen's library, as far as picamera2 needs it to be imported."""

from enum import Enum

PixelFormat = Enum("PixelFormat", "RGB888 BGR888 XRGB8888 XBGR8888 YUV420 YVU420 NV12")
