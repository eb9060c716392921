"""Where throws come from: photos, clips and cameras."""

import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dicetable.core.errors import TableError, phrase_of
from dicetable.core.events import (
    Event,
    Origin,
    Played,
    ThrowDice,
    Unusable,
)
from dicetable.core.phrase import Phrase
from dicevision import (
    DiceReader,
    Doubt,
    Reading,
    Throw,
    ThrowTracker,
    Tray,
    VisionError,
    load_photo,
)
from dicevision.errors import vision_error
from dicevision.frames import Camera, Frame, video_frames
from dicevision.live import LiveCamera, Opener
from dicevision.photos import is_photo, photos_in
from dicevision.recording import Recording, is_recording
from dicevision.stream import Stream, is_address
from dicevision.webcam import Webcam, WebcamFinder, webcams

Due = Callable[[], Collection[int]]  # how many dice make a throw just now
_PERMISSION_TRIES = 30  # one a second


@dataclass(frozen=True)
class Photos:
    paths: list[Path]


@dataclass(frozen=True)
class Clip:
    frames: Iterable[Frame]
    due: Collection[int] | None = None  # a recording's own settings
    tray: Tray | None = None


def camera_opener(name: str) -> Opener | None:
    """What opens the camera that the name stands for, each time. None if it stands for a file."""
    if is_address(name):
        return lambda: Stream(name)
    if name.startswith("/dev/"):
        return _webcam_opener(WebcamFinder(name))
    if name.isdecimal() and len(name) < 3 and not Path(name).exists():
        return _webcam_opener(WebcamFinder(int(name)))
    return None


def named_webcam(name: str) -> Opener:
    """What opens the one of that name among `webcams()`, each time."""

    def open_webcam() -> Camera:
        if (number := webcams().get(name)) is None:
            raise vision_error("camera_not_opened", camera=name)
        return Webcam(number)

    return open_webcam


def _webcam_opener(finder: WebcamFinder) -> Opener:
    # macOS asks the user for permission at the first try, and refuses until they have answered.
    tries_left = _PERMISSION_TRIES if sys.platform == "darwin" else 0

    def open_webcam() -> Camera:
        nonlocal tries_left
        while tries_left and finder.is_plugged_in:
            tries_left -= 1
            with suppress(VisionError):
                webcam, tries_left = Webcam(finder.find()), 0
                return webcam
            time.sleep(1)
        return Webcam(finder.find())

    return open_webcam


def open_source(name: str) -> Photos | Clip | LiveCamera:
    """What the name stands for. A source that is missing or broken is refused at once."""
    if opener := camera_opener(name):
        return LiveCamera.opened(opener)
    path = Path(name)
    if not name or not path.exists():
        raise TableError("input.no_source", name=repr(name))
    if is_recording(path):
        recording = Recording(path)
        return Clip(recording.frames(), recording.due, recording.tray)
    if path.is_dir():
        return Photos(photos_in(path))
    return Photos([path]) if is_photo(path) else Clip(video_frames(path))


def read_photo(reader: DiceReader, path: Path, tray: Tray, due: Collection[int]) -> Reading:
    """The photo as one throw. An empty `due` leaves the count for the game to judge."""
    picture = load_photo(path)
    reading = tray.within(reader.read(picture), picture.shape)
    if due and len(reading.dice) not in due:
        wanted = list(due) if len(due) < 3 else [Phrase("input.any_count")]
        raise TableError("input.wrong_count", path=path, count=len(reading.dice), wanted=wanted)
    return reading


def photo_events(photos: Photos, tray: Tray, due: Due) -> Iterator[Event]:
    reader = DiceReader()
    for path in photos.paths:
        try:
            reading = read_photo(reader, path, tray, due())
        except (VisionError, TableError) as error:
            yield Unusable(phrase_of(error))
        else:
            yield Played(ThrowDice(tuple(reading.values), reading.sure), Origin.CAMERA)


def throws_in(frames: Iterable[Frame], tracker: ThrowTracker) -> Iterator[Throw]:
    for frame in frames:
        if throw := tracker.update(frame.picture, frame.time):
            yield throw
    if throw := tracker.finish():
        yield throw


def clip_events(clip: Clip, tray: Tray, due: Due) -> Iterator[Event]:
    """The clip's throws. Nobody can be asked, so an unsure one is played, and other doubts not."""
    tracker = ThrowTracker(tray=tray)

    def frames() -> Iterator[Frame]:
        for frame in clip.frames:
            tracker.due = due() or (2,)
            yield frame

    played = 0
    for throw in throws_in(frames(), tracker):
        if throw.doubt not in (None, Doubt.UNSURE):
            doubt = Phrase(f"doubts.{throw.doubt}")
            yield Unusable(Phrase("input.no_throw", doubt=doubt, time=throw.time))
        elif throw.number != played:
            played = throw.number
            yield Played(ThrowDice(throw.values, sure=throw.doubt is None), Origin.CAMERA)
