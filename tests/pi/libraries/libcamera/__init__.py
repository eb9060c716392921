"""A stand-in for libcamera's Python binding, under the real picamera2.

It is steered by files in $FAKE_PI/camera: `ids` lists the cameras, `picture.npy` is what they see,
and while there is a `bad-cable` no frame comes. A lock on `ids` is a claim on the camera.
"""

import fcntl
import json
import os
import queue
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from libcamera.streams import *  # noqa: F403
from libcamera.streams import CameraConfiguration, Request, StreamConfiguration
from libcamera.values import *  # noqa: F403
from libcamera.values import ControlId, ControlInfo, Rectangle

_libcamera = sys.modules[__name__]


class Mode(NamedTuple):
    format: str
    size: tuple
    rate: float
    crop: tuple


# As `rpicam-hello --list-cameras` gives them, for Camera Modules 2 and 3.
MODES = {
    "imx219": [
        Mode("SRGGB10_CSI2P", (640, 480), 103, (1000, 752, 1280, 960)),
        Mode("SRGGB10_CSI2P", (1640, 1232), 41, (0, 0, 3280, 2464)),
        Mode("SRGGB10_CSI2P", (1920, 1080), 47, (680, 692, 1920, 1080)),
        Mode("SRGGB10_CSI2P", (3280, 2464), 21, (0, 0, 3280, 2464)),
        Mode("SRGGB8", (1640, 1232), 83, (0, 0, 3280, 2464)),
    ],
    "imx708": [
        Mode("SRGGB10_CSI2P", (1536, 864), 120, (768, 432, 3072, 1728)),
        Mode("SRGGB10_CSI2P", (2304, 1296), 56, (0, 0, 4608, 2592)),
        Mode("SRGGB10_CSI2P", (4608, 2592), 14, (0, 0, 4608, 2592)),
    ],
}
_CONTROLS = "ExposureTime AnalogueGain ColourGains AeFlickerMode AeFlickerPeriod NoiseReductionMode"
_SEEN = {"ExposureTime": 24_000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6)}


def _file(name):
    return Path(os.environ["FAKE_PI"], "camera", name)


def _note(kind, values):
    with _file("../wires").open("a") as wires:
        wires.write(f"{kind} {json.dumps(values, separators=(',', ':'))}\n")


class Camera:
    def __init__(self, name, manager):
        self.id, self._manager = name, manager
        self._model = "imx219" if "imx219" in name else "imx708"
        self.properties = {ControlId("Model"): self._model, ControlId("ColorFilterArrangement"): 0}
        self._mode, self._claim = MODES[self._model][-1], None
        self._queued, self._running = queue.SimpleQueue(), threading.Event()

    @property
    def controls(self):
        names = _CONTROLS.split() + (["AfMode", "LensPosition"] if self._model == "imx708" else [])
        crop = Rectangle(*self._mode.crop)
        return {
            **{ControlId(name): ControlInfo() for name in names},
            ControlId("FrameDurationLimits"): ControlInfo(1e6 / self._mode.rate, 1e6),
            ControlId("ScalerCrop"): ControlInfo(Rectangle(0, 0, 64, 64), crop, crop),
        }

    def acquire(self):
        claim = _file("ids").open()
        try:
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            claim.close()
            raise RuntimeError("Failed to acquire camera: Device or resource busy") from None
        self._claim = claim

    def release(self):
        self._claim.close()

    def generate_configuration(self, roles):
        return CameraConfiguration(StreamConfiguration(MODES[self._model]) for _ in roles)

    def configure(self, streams):
        size, depth = streams.sensor_config.output_size.to_tuple(), streams.sensor_config.bit_depth
        [self._mode] = [m for m in MODES[self._model] if m.size == size and str(depth) in m.format]
        self._main = streams.at(0)

    def create_request(self, cookie):
        return Request(cookie)

    def start(self, controls):
        _note("camera", {"id": self.id, "mode": self._mode[:2]})
        self._set(controls)
        self._running.set()
        self._thread = threading.Thread(target=self._fill_requests, daemon=True)
        self._thread.start()

    def queue_request(self, request):
        if not self._running.is_set():
            raise RuntimeError("Failed to queue request: Permission denied")
        self._queued.put(request)

    def stop(self):
        self._running.clear()
        self._thread.join()
        while not self._queued.empty():
            self._manager.finish(self._queued.get(), Request.Status.Cancelled)

    def _set(self, controls):
        if controls:
            _note("controls", {control.name: value for control, value in controls.items()})

    def _fill_requests(self):
        while self._running.is_set():
            time.sleep(1 / float(_file("rate").read_text()))
            if not (self._queued.empty() or _file("bad-cable").exists()):
                request = self._queued.get()
                self._set(request.controls)
                os.pwrite(request.buffers[self._main.stream].planes[0].fd, self._picture(), 0)
                request.metadata = {ControlId(name): value for name, value in _SEEN.items()}
                self._manager.finish(request, Request.Status.Complete)

    def _picture(self):
        """In the stream's format. libcamera names the colours from the last byte to the first."""
        picture = cv2.resize(np.load(_file("picture.npy")), self._main.size.to_tuple())
        order = {"BGR888": cv2.COLOR_BGR2RGB, "XBGR8888": cv2.COLOR_BGR2RGBA}
        if self._main.pixel_format in order:
            return cv2.cvtColor(picture, order[self._main.pixel_format])
        return picture


class CameraManager:
    _the_one = None

    @classmethod
    def singleton(cls):
        cls._the_one = cls._the_one or cls()
        return cls._the_one

    def __init__(self):
        self.event_fd = os.eventfd(0, os.EFD_NONBLOCK)
        self._ready, self._lock, self._cameras = [], threading.Lock(), {}

    @property
    def cameras(self):
        names = _file("ids").read_text().split()
        return [self._cameras.setdefault(name, Camera(name, self)) for name in names]

    def finish(self, request, status):
        with self._lock:
            request.status = status
            self._ready.append(request)
            os.eventfd_write(self.event_fd, 1)

    def get_ready_requests(self):
        with self._lock:
            ready, self._ready = self._ready, []
            if ready:
                os.eventfd_read(self.event_fd)
        return ready
