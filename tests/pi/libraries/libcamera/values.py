"""libcamera's plain types, with the names that its Python binding gives them."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from types import SimpleNamespace

StreamRole = Enum("StreamRole", "Raw StillCapture VideoRecording Viewfinder")
ControlType = Enum("ControlType", "Number Rectangle Size")
Orientation = Enum(
    "Orientation", [f"Rotate{turn}{how}" for turn in (0, 90, 180, 270) for how in ("", "Mirror")]
)
PixelFormat = str
SensorConfiguration = SimpleNamespace


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


class Transform:
    def __init__(self, other=None, *, hflip=0, vflip=0, transpose=0):
        vars(self).update(
            vars(other) if other else {"hflip": hflip, "vflip": vflip, "transpose": transpose}
        )

    def __str__(self):
        return str(vars(self))


class ColorSpace:
    YcbcrEncoding = Enum("YcbcrEncoding", "Null Rec601")
    Range = Enum("Range", "Full Limited")

    def __init__(self, like):
        self.primaries = self.transferFunction = getattr(like, "primaries", like)
        self.ycbcrEncoding, self.range = self.YcbcrEncoding.Rec601, self.Range.Limited

    def __str__(self):
        return self.primaries


for _name in ("Raw", "Sycc", "Smpte170m", "Rec709"):
    setattr(ColorSpace, _name, staticmethod(lambda name=_name: ColorSpace(name)))


@dataclass(frozen=True)
class ControlId:
    name: str
    type: ControlType = ControlType.Number


@dataclass(frozen=True)
class ControlInfo:
    min: object = 0
    max: object = 1
    default: object = None


class _Controls:
    """Any control can be named. A camera says which ones it has."""

    draft = SimpleNamespace(NoiseReductionModeEnum=IntEnum("Mode", "Fast HighQuality Minimal"))

    def __getattr__(self, name):
        return ControlId(name)


controls = _Controls()
