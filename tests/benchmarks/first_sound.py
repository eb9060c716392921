"""From a throw's count to its first sound at the audio device, and how long the calls take."""

import argparse
import os
import random
import shutil
import statistics
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from dicerules import RundtKlokka
from dicetable.app import open_store
from dicetable.core.events import Origin, ThrowDetected
from dicetable.drivers import backend
from dicetable.drivers.speaker import RATE, Speaker
from dicetable.voice.clips import Clips
from dicetable.voice.playback import ORDINARY_CALL, sounds_of
from dicetable.words import LANGUAGES
from tests.audio import SoundCards, seconds
from tests.calls import ordinary_calls
from tests.rig import Rig

CHOOSING_A_GAME = 10  # seconds from power-on to the first throw


def waits(folder, throws):
    """For each throw: the time until its sound, and how long the loop was busy with it."""
    cards, rng = SoundCards(folder / "root"), random.Random(1)
    cards.plug_in()
    os.environ.update(cards.environment)
    backend.ROOT = cards.root
    with (
        cards.in_real_time() as card,
        closing(open_store(folder)) as store,
        Rig(RundtKlokka.start(["Ada", "Bo", "Cy"]), store=store) as table,
    ):
        table.app.speak(Speaker("usb"), folder)
        time.sleep(CHOOSING_A_GAME)
        for number in range(throws):
            while card.sound[-RATE:].any():  # the last call is still going on
                time.sleep(0.2)
            before = len(card.sound)
            dice, counted = (rng.randint(1, 6), rng.randint(1, 6)), time.perf_counter()
            table.send(ThrowDetected(dice, number, None, Origin.CAMERA))
            shown = time.perf_counter()
            time.sleep(1)
            yield np.flatnonzero(card.sound[before:])[0] / RATE, shown - counted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=60)
    parser.add_argument("--clips", type=Path, default=Path("none"), help="a data folder with some")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        with suppress(FileNotFoundError):
            shutil.copytree(options.clips / "voice", Path(name) / "voice")
        heard, shown = zip(*waits(Path(name), options.throws), strict=True)
    for what, times in (("first sound", heard), ("lights", shown)):
        median, worst = statistics.median(times) * 1000, max(times) * 1000
        print(f"From the count to the {what}: median {median:.0f} ms, worst {worst:.0f} ms")
    for language in LANGUAGES:
        clips, lines = Clips(options.clips, language), list(ordinary_calls(400))
        taken = np.array([sum(map(seconds, sounds_of(line, clips))) for line in lines])
        natural = np.array([sum(seconds(clips.sound_of(p)) for p in ln.phrases) for ln in lines])
        print(
            f"{len(lines)} ordinary calls in {language}: median {np.median(taken):.2f} s, "
            f"longest {taken.max():.2f} s, {(taken > ORDINARY_CALL + 0.001).mean():.1%} too long, "
            f"{(natural > taken + 0.001).mean():.0%} hurried, "
            f"by at most {(natural / taken).max():.2f} times"
        )


if __name__ == "__main__":
    main()
