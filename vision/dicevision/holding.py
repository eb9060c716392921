"""The third network: whether a die lies free on the table, or a hand holds or touches it."""

import numpy as np

from dicevision import network
from dicevision.arrays import Array, Image
from dicevision.reading import Die

CROP = 48  # the side of the network's input
SPAN = 8.0  # how many sides of a die a crop takes in: enough for a palm and its fingers


def as_input(crops: Array) -> Array:
    """The logarithm of each colour, about the crop's mean, so that the light hardly matters."""
    levels = np.log(crops.astype(np.float32) + 16).transpose(0, 3, 1, 2)
    return np.ascontiguousarray(2 * (levels - levels.mean(axis=(1, 2, 3), keepdims=True)))


class HoldingReader:
    def __init__(self) -> None:
        self._net = network.load(network.MODEL / "holding.onnx")

    def chance_held(self, picture: Image, die: Die) -> float:
        crop = network.centred(picture, die.x, die.y, die.size * SPAN, CROP)
        self._net.setInput(as_input(crop[None]))
        return float(network.sigmoid(self._net.forward()).item())
