"""Draws each throw on the video, for a stream or a clip.

python examples/overlay.py 0                    # in a window, which OBS can capture
python examples/overlay.py clip.mp4 drawn.mp4   # into a new file
"""

import sys
from pathlib import Path

import cv2
import numpy as np

import dicevision

YELLOW, BLACK = (0, 220, 255), (0, 0, 0)
SHOWN_FOR = 3.0  # seconds
FRAME_RATE = 30


def drawn(picture: np.ndarray, throw: dicevision.Throw) -> np.ndarray:
    """A copy with a ring round each die, and the sum in the corner."""
    picture = picture.copy()
    for die in throw.dice:
        cv2.circle(picture, (round(die.x), round(die.y)), round(die.size), YELLOW, 3, cv2.LINE_AA)
    text = " + ".join(map(str, throw.values)) + f" = {sum(throw.values)}"
    cv2.rectangle(picture, (0, 0), (24 * len(text) + 20, 60), BLACK, cv2.FILLED)
    cv2.putText(picture, text, (12, 42), cv2.FONT_HERSHEY_SIMPLEX, 1.2, YELLOW, 2, cv2.LINE_AA)
    return picture


class Overlay:
    """Shows each frame, or writes it to `path`, with the last throw on it for a while."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.throw: dicevision.Throw | None = None
        self.writer: cv2.VideoWriter | None = None
        self.written = 0

    def show(self, picture: np.ndarray, time: float, tracker: dicevision.ThrowTracker) -> None:
        if self.throw and time - self.throw.time < SHOWN_FOR:
            picture = drawn(picture, self.throw)
        if self.path is None:
            cv2.imshow("Dice", picture)
            cv2.waitKey(1)
            return
        if self.writer is None:
            codec, size = cv2.VideoWriter.fourcc(*"mp4v"), picture.shape[1::-1]
            self.writer = cv2.VideoWriter(str(self.path), codec, FRAME_RATE, size)
            if not self.writer.isOpened():
                sys.exit(f"{self.path} cannot be written.")
        while self.written <= time * FRAME_RATE:  # so that the clip keeps the source's own pace
            self.writer.write(picture)
            self.written += 1


def main(source: str = "0", output: str | None = None) -> None:
    overlay = Overlay(Path(output) if output else None)
    if overlay.path and overlay.path.exists():
        sys.exit(f"{output} is already there: name a new file.")
    try:
        for throw in dicevision.throws(source, on_frame=overlay.show):
            overlay.throw = throw
            print(*throw.values)
    except dicevision.VisionError as error:
        sys.exit(str(error))
    finally:
        if overlay.writer:
            overlay.writer.release()


if __name__ == "__main__":
    main(*sys.argv[1:3])
