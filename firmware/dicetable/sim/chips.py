"""The parts on the buses, emulated at the wire. They know nothing of the game or the drivers."""

import errno
import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from dicevision.arrays import Array

_NO_REPLY = 121  # Linux's EREMOTEIO
_SERVO_SPEED = 600  # degrees a second: an SG90 takes 0.1 s for 60
_SPI_BUFFER = 4096


class EmulatedServo:
    """Turns towards its pulse at a steady speed, and stays where it is when the pulses stop."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.pulse: float | None = None
        self._angle, self._at = 90.0, clock()

    @staticmethod
    def angle_for(pulse: float) -> float:
        return min(max((pulse - 500) / 1900 * 180, 0), 180)

    @property
    def angle(self) -> float:
        if self.pulse is None:
            return self._angle
        reach = (self._clock() - self._at) * _SERVO_SPEED
        return self._angle + min(max(self.angle_for(self.pulse) - self._angle, -reach), reach)

    def drive(self, pulse: float | None) -> None:
        self._angle, self._at, self.pulse = self.angle, self._clock(), pulse


class EmulatedPca9685:
    """The chip and its bus, with the interface of `smbus2.SMBus`."""

    def __init__(self, address: int, clock: Callable[[], float], megahertz: float = 25) -> None:
        self._address, self._megahertz = address, megahertz
        self.servos = [EmulatedServo(clock) for _ in range(16)]
        self.answers = True
        self.reset()

    def reset(self) -> None:
        """As at power-on: asleep, at 200 Hz, with every output off."""
        self.registers = bytearray(256)
        self.registers[:6] = b"\x11\x04\xe2\xe4\xe8\xe0"
        self.registers[0x09:0x46:4] = b"\x10" * 16
        self.registers[0xFE] = 0x1E
        self._drive()

    def read_byte_data(self, i2c_addr: int, register: int) -> int:
        self._reply(i2c_addr)
        return self.registers[register]

    def write_byte_data(self, i2c_addr: int, register: int, value: int) -> None:
        self.write_i2c_block_data(i2c_addr, register, [value])

    def write_i2c_block_data(self, i2c_addr: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("Data length cannot exceed 32 bytes")
        self._reply(i2c_addr)
        for value in data:
            self._store(register, value)
            if self.registers[0] & 0x20:
                register = 0 if register in (0x45, 0xFE) else register + 1
        self._drive()

    def close(self) -> None:
        pass  # the chip goes on as it was

    def _reply(self, address: int) -> None:
        if not self.answers or address != self._address:
            raise OSError(_NO_REPLY, "Remote I/O error")

    def _store(self, register: int, value: int) -> None:
        mode = self.registers[0]
        if register == 0:
            # Writing RESTART clears it. EXTCLK takes only in sleep, and then stays.
            external = (mode | value if mode & 0x10 else mode) & 0x40
            self.registers[0] = value & 0x3F | external
        elif register == 0xFE:
            if mode & 0x10:
                self.registers[0xFE] = max(value, 3)
        elif 0xFA <= register <= 0xFD:
            self.registers[6 + register - 0xFA : 0x46 : 4] = bytes([value]) * 16
        elif register < 0x46:
            self.registers[register] = value

    def _drive(self) -> None:
        running = not self.registers[0] & 0x50  # nothing is wired to the external clock
        tick = (self.registers[0xFE] + 1) / self._megahertz
        counts = np.frombuffer(bytes(self.registers[6:0x46]), "<u2").reshape(16, 2).tolist()
        for servo, (on, off) in zip(self.servos, counts, strict=True):
            pulsing = running and not (on | off) & 0x1000 and on != off
            servo.drive((off - on) % 4096 * tick if pulsing else None)


class EmulatedStrip:
    """WS2812B LEDs behind the interface of an open `spidev.SpiDev`, decoding the pulse widths."""

    def __init__(self, count: int, order: str = "GRB", core_hz: float = 500e6) -> None:
        self._order, self._core_hz = order, core_hz
        self.mode, self.max_speed_hz = 0, 125_000_000
        self.works = True
        self.colours = np.zeros((count, 3), np.uint8)  # red, green, blue

    @property
    def milliamps(self) -> float:
        return float(len(self.colours) + self.colours.sum(dtype=int) / 255 * 20)

    def writebytes2(self, values: bytes) -> None:
        if not self.works:
            raise OSError(errno.EIO, "Input/output error")
        divider = 2 * math.ceil(self._core_hz / self.max_speed_hz / 2)
        nanoseconds = 1e9 * divider / self._core_hz
        # The kernel splits a longer transfer, and the pause between the parts ends a frame.
        for start in range(0, len(values), _SPI_BUFFER):
            part = bytes(values[start : start + _SPI_BUFFER])
            for data in _frames_in(part, nanoseconds):
                width = len(self._order)
                leds = data[: len(data) // width * width].reshape(-1, width)[: len(self.colours)]
                self.colours[: len(leds)] = leds[:, [self._order.index(each) for each in "RGB"]]

    def close(self) -> None:
        pass  # the LEDs keep their colours


@lru_cache(maxsize=32)  # a blinking table sends the same few again and again
def _frames_in(transfer: bytes, nanoseconds: float) -> list[Array]:
    """The bytes of each frame that the LEDs hear, if each bit on the line lasts so long."""
    line = np.unpackbits(np.frombuffer(transfer, np.uint8))
    edges = np.flatnonzero(np.diff(line, prepend=0, append=0))
    rises, falls = edges[::2], edges[1::2]
    highs = (falls - rises) * nanoseconds
    lows = (np.append(rises, len(line)) - np.append(0, falls)) * nanoseconds
    # Each frame lies between two lows of over 280 microseconds.
    frames = (highs[first:last] for first, last in pairwise(np.flatnonzero(lows > 280_000)))
    # A pulse below 220 ns is too short for the LEDs to notice.
    return [np.packbits(pulses > 480) for pulses in frames if pulses.min() >= 220]
