"""How many of the numbers in the table's calls a speech recogniser gets right.

It needs `pip install transformers`, and downloads the model, so `make bench` leaves it out.
"""

import argparse
import random
import re
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from dicetable.drivers.speaker import RATE
from dicetable.views.spoken import number
from dicetable.voice.clips import Clips
from dicetable.voice.playback import sounds_of
from dicetable.voice.sound import silence
from dicetable.words import say, say_all
from tests.calls import ordinary_calls

WHISPERS_RATE, AT_A_TIME = 16_000, 8  # it listens to 30 s at once
OTHER_SPELLINGS = {"nb": {"en": 1, "ett": 1, "syv": 7}}


def numbers_in(text, language):
    words = {say(number(value), language): value for value in range(1, 13)}
    words |= OTHER_SPELLINGS.get(language, {})
    found = re.findall(r"\d+|[^\W\d]+", text.lower())
    return [words.get(each) or int(each) for each in found if each in words or each.isdecimal()]


def resampled(sound):
    length = len(sound) * WHISPERS_RATE // RATE
    return np.fft.irfft(np.fft.rfft(sound), length) * length / len(sound)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--clips", type=Path, default=Path("none"), help="a data folder with some")
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--calls", type=int, default=48)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    language, clips = options.lang, Clips(options.clips, options.lang)
    processor = WhisperProcessor.from_pretrained(options.model)
    model = WhisperForConditionalGeneration.from_pretrained(options.model)
    calls = list(ordinary_calls(300, seed=options.seed))
    calls = random.Random(options.seed).sample(calls, options.calls)
    right = total = 0
    for first in range(0, len(calls), AT_A_TIME):
        lines = calls[first : first + AT_A_TIME]
        sounds = [part for line in lines for part in (*sounds_of(line, clips), silence(0.8))]
        heard = processor(
            resampled(np.concatenate(sounds)), sampling_rate=WHISPERS_RATE, return_tensors="pt"
        )
        tokens = model.generate(
            heard.input_features, language={"nb": "no"}.get(language, language), max_new_tokens=160
        )
        text = processor.batch_decode(tokens, skip_special_tokens=True)[0]
        said = " ".join(say_all(line.phrases, language) for line in lines)
        wanted, got = numbers_in(said, language), numbers_in(text, language)
        same = SequenceMatcher(None, wanted, got, autojunk=False).get_matching_blocks()
        right, total = right + sum(block.size for block in same), total + len(wanted)
        print(f"Said:  {said}\nHeard:{text}", flush=True)
    print(f"{right} of {total} numbers were understood ({right / total:.1%})")


if __name__ == "__main__":
    main()
