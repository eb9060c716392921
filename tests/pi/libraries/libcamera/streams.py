"""What a camera is set up with, and the requests that it fills."""

from enum import Enum
from types import SimpleNamespace

from libcamera.values import Orientation, Size

_BYTES_A_PIXEL = {"RGB888": 3, "BGR888": 3, "XBGR8888": 4}


class FrameMetadata:
    Status = Enum("Status", "Success Error Cancelled Startup")
    status = Status.Success


class FrameBuffer:
    Plane = SimpleNamespace

    def __init__(self, planes):
        self.planes, self.metadata = planes, FrameMetadata()


class Request:
    Status = Enum("Status", "Pending Complete Cancelled")

    def __init__(self, cookie):
        self.cookie, self.buffers = cookie, {}
        self.reuse()

    def reuse(self):
        self.status, self.controls, self.metadata = self.Status.Pending, {}, {}

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control] = value


class RawFormats:
    def __init__(self, modes):
        self._modes = modes
        self.pixel_formats = sorted({mode.format for mode in modes})

    def sizes(self, pixel_format):
        return [Size(*mode.size) for mode in self._modes if mode.format == pixel_format]


class StreamConfiguration:
    def __init__(self, modes):
        self.formats, self.stream = RawFormats(modes), object()


class CameraConfiguration(list):
    Status = Enum("Status", "Valid Adjusted Invalid")
    orientation, sensor_config = Orientation.Rotate0, None

    def at(self, index):
        return self[index]

    def validate(self):
        for stream in self:
            row = stream.size.width * _BYTES_A_PIXEL.get(stream.pixel_format, 2)
            stream.stride = -(-row // 64) * 64
            stream.frame_size = stream.stride * stream.size.height
        return self.Status.Valid
