"""List the throws in a clip, a folder of photos or a camera's picture."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path

from dicetable.cli.options import add_dice, add_tray, due_of, language_of, tell, tray_of
from dicetable.core.errors import REFUSALS, TableError, phrase_of
from dicetable.core.phrase import Phrase
from dicetable.inputs.sources import Clip, Photos, open_source, read_photo, throws_in
from dicetable.terminal.json_lines import print_json
from dicetable.words import ENGLISH, say
from dicevision import DiceReader, Doubt, ThrowTracker, Tray, VisionError
from dicevision.clip_writer import ClipWriter
from dicevision.frames import Frame
from dicevision.live import LiveCamera

# The doubts that come with no throw.
_REMARKED = (Doubt.TOO_FEW, Doubt.FROZEN, Doubt.SHAKY, Doubt.BLURRED, Doubt.DARK)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source", help="a camera's number or address, a clip, a recording or a folder"
    )
    parser.add_argument(
        "--annotate", type=Path, metavar="OUT.mp4", help="draw the tracks and decisions on a clip"
    )
    add_dice(parser)
    add_tray(parser)


def run(options: Namespace) -> int:
    due, tray = due_of(options), tray_of(options)
    if options.annotate and options.annotate.resolve() == Path(options.source).resolve():
        raise TableError("input.annotate_over_source", path=options.annotate)
    source = open_source(options.source)
    if isinstance(source, Photos):
        if options.annotate:
            raise TableError("input.annotate_photos")
        _watch_photos(source, due, tray, options)
        return 0
    if isinstance(source, Clip):
        tracker = ThrowTracker(due_of(options, source.due), tray=tray_of(options, source.tray))
        frames = iter(source.frames)
    else:
        tracker = ThrowTracker(due, tray=tray)
        frames = live_frames(source, options)
    if options.annotate:
        with closing(ClipWriter(options.annotate)) as writer:
            print_throws(_annotating(frames, tracker, writer), tracker, options)
    else:
        print_throws(frames, tracker, options)
    return 0


def _annotating(
    frames: Iterator[Frame], tracker: ThrowTracker, writer: ClipWriter
) -> Iterator[Frame]:
    """The same frames. Each is drawn on and written once the tracker has had it."""
    for frame in frames:
        yield frame
        writer.add(Frame(frame.time, tracker.annotated(frame.picture)))


def live_frames(camera: LiveCamera, options: Namespace) -> Iterator[Frame]:
    """The frames, timed from the first. A fault leaves a gap, which restarts a tracker."""
    start, complaint = None, None
    with closing(camera):
        while True:
            try:
                time, picture = camera.read()
            except VisionError as error:
                if phrase_of(error) != complaint:
                    tell(options, complaint := phrase_of(error))
                continue
            start, complaint = time if start is None else start, None
            yield Frame(time - start, picture)


def print_throws(frames: Iterator[Frame], tracker: ThrowTracker, options: Namespace) -> None:
    """Only throws go to standard output. What the table would ask or say goes to the other."""

    def remarked() -> Iterator[Frame]:
        for frame in frames:
            before = tracker.doubt
            yield frame
            if tracker.doubt in _REMARKED and tracker.doubt != before:
                doubt = Phrase(f"doubts.{tracker.doubt}")
                tell(options, Phrase("input.remark", time=f"{frame.time:7.2f}", doubt=doubt))

    for throw in throws_in(remarked(), tracker):
        values = " ".join(map(str, throw.values))
        if throw.doubt:
            time, doubt = f"{throw.time:7.2f}", Phrase(f"doubts.{throw.doubt}")
            tell(options, Phrase("input.question", time=time, doubt=doubt, dice=values))
        elif options.json:
            print_json({"t": round(throw.time, 3), "dice": throw.values})
        else:
            print(f"{throw.time:7.2f} s  {values}", flush=True)


def _watch_photos(photos: Photos, due: Collection[int], tray: Tray, options: Namespace) -> None:
    reader = DiceReader()
    for index, path in enumerate(photos.paths):
        try:
            reading = read_photo(reader, path, tray, due)
        except REFUSALS as error:
            data: dict[str, object] = {"error": say(phrase_of(error), ENGLISH)}
            line = say(phrase_of(error), language_of(options))
        else:
            data = {"dice": reading.values, "sure": reading.sure}
            line = f"{path}: {' '.join(map(str, reading.values))}{'' if reading.sure else '?'}"
        if options.json:
            print_json({"t": index, "file": str(path), **data})
        else:
            print(line, flush=True)
