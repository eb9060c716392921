"""The sound that reaches the audio device, through the real espeak-ng and the real aplay."""

import select
import subprocess
import threading
from dataclasses import replace

import numpy as np
import pytest

from dicerules import RundtKlokka, ShutTheBox
from dicetable.core.events import Amount, Button, Fix, Origin, Part, Played, SetVoice
from dicetable.core.menu import MenuItem
from dicetable.core.phrase import Phrase
from dicetable.drivers.speaker import RATE, Speaker
from dicetable.views import sounds
from dicetable.views.script import Line
from dicetable.voice.clips import Clips
from dicetable.voice.sound import hastened
from dicetable.voice.talker import ORDINARY_CALL, sounds_of
from tests.audio import needs_programs, seconds
from tests.builds import build
from tests.calls import ordinary_calls
from tests.english import english
from tests.served import until

pytestmark = needs_programs

CLOCK = replace(RundtKlokka.start(["Ada", "Bo"]), done=(0, 3))


def spoken(sentence, voice="en-us"):
    """What espeak-ng makes of the sentence, without the table."""
    pace = ["-s", "210", "-g", "3"] if voice == "nb" else ["-s", "185"]
    command = ["espeak-ng", "-v", voice, *pace, "--stdout", sentence]
    samples = np.frombuffer(subprocess.check_output(command)[44:], "<i2") / 32767
    return np.trim_zeros(samples)[200:-1500]


def holds(sound, part):
    """Whether the part is in the sound, at any volume."""
    if len(sound) < len(part):
        return False
    size = 1 << len(sound).bit_length()
    likeness = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(part, size).conj())
    found = sound[likeness[: len(sound) - len(part) + 1].argmax() :][: len(part)]
    return found @ part > 0.99 * np.linalg.norm(found) * np.linalg.norm(part)


def heard(table, cards, sentence, voice="en-us"):
    """Wait for the stretch of sound that has this sentence in it."""
    part = spoken(sentence, voice)

    def look():
        table.step()
        return [sound for sound in cards.played() if holds(sound, part)]

    return until(look)[-1]


def down(table):
    table.step()
    return [fault.part for fault in table.state.faults]


def test_a_throw_is_called_on_the_speaker_and_the_buzzer_keeps_quiet(speaking, cards):
    cards.plug_in()
    table = speaking(CLOCK)
    table.throw(3, 5)
    sound = heard(table, cards, "Bo needs four.")
    assert holds(sound, spoken("Three and five."))
    assert not holds(sound, spoken("Three and six."))
    assert (1.5 < seconds(sound) <= ORDINARY_CALL, table.tones(3)) == (True, [])


def test_in_norwegian_too(speaking, cards):
    cards.plug_in()
    table = speaking(CLOCK, build("breadboard", table={"language": "nb"}))
    table.throw(3, 5)
    assert holds(heard(table, cards, "Bo trenger fire.", "nb"), spoken("Tre å fem.", "nb"))


def test_each_step_of_the_volume_doubles_the_sound(speaking, cards):
    cards.plug_in()
    table = speaking(CLOCK)
    for volume, word in ((5, "five"), (4, "four"), (1, "one")):
        table.send(SetVoice(volume))
        loudest = np.abs(heard(table, cards, f"Volume {word}.")).max()
        assert loudest == pytest.approx(2.0 ** (volume - 5), rel=0.05)


def test_a_correction_cuts_the_old_call_short_and_never_calls_the_old_score(speaking, cards):
    cards.plug_in()
    with cards.as_a_pipe() as device:
        table = speaking(replace(ShutTheBox.start(["Ada", "Bo"]), open=(1, 9)))
        table.throw(2, 2)
        until(lambda: select.select([device], [], [], 0)[0])
        table.send(Played(Fix((4, 5)), Origin.PAGE))
        stream, last = bytearray(), spoken("One die, or two.")

        def has_ended():
            stream.extend(device.read() or b"")
            return holds(np.frombuffer(bytes(stream), "<i2") / 32767, last)

        until(has_ended)
    sound = np.frombuffer(bytes(stream), "<i2") / 32767
    assert holds(sound, spoken("Two and two make four.")[: RATE // 2])
    assert not holds(sound, spoken("Ada gets 10 points."))


def test_a_voice_that_hangs_holds_up_no_throw(speaking, cards, mocker):
    cards.plug_in()
    let_go = threading.Event()
    making = mocker.patch.object(
        Clips, "sound_of", side_effect=lambda _: let_go.wait() and np.ones(1)
    )
    table = speaking(CLOCK)
    until(lambda: table.step() or making.called)
    for _ in range(5):
        table.throw(4, 6)
    assert len(table.moves) == 5
    let_go.set()


def test_a_win_ends_in_a_fanfare_and_the_goodbye_is_heard_out(speaking, cards):
    cards.plug_in()
    table = speaking(replace(CLOCK, done=(11, 0)))
    table.throw(6, 6)

    def last_note():
        win = heard(table, cards, "Ada wins!")
        return np.abs(np.fft.rfft(win[-RATE // 2 :], RATE)).argmax()

    assert until(lambda: last_note() == pytest.approx(sounds.VICTORY[-1][0] / 4, abs=3))
    table.pick(MenuItem.SWITCH_OFF)
    table.press(Button.OK)
    table.close()
    assert holds(cards.played()[-1], spoken("Goodbye!"))


@pytest.mark.parametrize("amount", [Amount.LITTLE, Amount.NOTHING])
def test_a_throw_that_is_not_called_is_left_to_the_buzzer(speaking, cards, amount):
    cards.plug_in()
    table = speaking(CLOCK, build("breadboard", voice={"say": str(amount)}))
    table.throw(4, 6)
    assert table.tones(1) == [sounds.MISS[0][0]]


def test_with_no_speaker_the_buzzer_plays_until_one_is_plugged_in(speaking, cards):
    cards.plug_in(1, "Webcam", files=["usbid", "pcm0c"])
    cards.plug_in(0, "vc4hdmi0", files=["pcm0p"])
    table = speaking(CLOCK)
    table.throw(4, 6)
    assert (table.tones(1), down(table)) == ([sounds.MISS[0][0]], [])
    cards.plug_in()
    heard(table, cards, "Now I can talk.")
    assert cards.played("Webcam") == cards.played("vc4hdmi0") == []


def test_an_unplugged_speaker_is_a_fault_that_mends_itself(speaking, cards):
    cards.plug_in()
    table = speaking(CLOCK)
    heard(table, cards, "Ada, you need one.")
    cards.unplug()
    until(lambda: down(table) == [Part.SPEAKER])
    assert table.tones(4) == [sounds.FAULT[0][0]] * 6
    table.throw(4, 6)
    assert table.tones(1) == [sounds.MISS[0][0]]
    cards.plug_in(3)
    until(lambda: down(table) == [])
    table.throw(2, 6)
    heard(table, cards, "Two and six.")


def test_a_speaker_that_the_config_asks_for_is_missed_from_the_start(speaking):
    table = speaking(CLOCK, speaker="usb")
    until(lambda: down(table))
    assert english(table.state.faults[0].trouble).startswith("There is no USB speaker")


def test_the_jack_is_the_card_called_headphones(cards):
    cards.plug_in(0, "Headphones", files=["pcm0p"])
    cards.plug_in()
    assert Speaker("jack").device() == "plughw:CARD=Headphones"


@pytest.mark.parametrize("name", ["--help", "[[h@loU]]", "<speak>", "😀", "…"])
def test_any_name_can_be_said(data, name):
    line = Line(0, (Phrase("voice.joins", player=name),))
    (sound,) = sounds_of(line, Clips(data, "en"))
    assert 0.4 < seconds(sound) < 3


@pytest.mark.parametrize("language", ["en", "nb"])
def test_an_ordinary_call_is_over_in_time(data, language):
    clips = Clips(data, language)
    longest = sorted(ordinary_calls(100), key=lambda line: -len(english_of(line)))[:12]
    lengths = [seconds(np.concatenate(list(sounds_of(line, clips)))) for line in longest]
    assert 2 < max(lengths) <= ORDINARY_CALL


def english_of(line):
    return " ".join(map(english, line.phrases))


def test_haste_keeps_the_pitch_and_the_loudness():
    tone = np.sin(2 * np.pi * 110 * np.arange(2 * RATE) / RATE).astype(np.float32)
    quick = hastened(tone, 1.4)
    middle = quick[1000 : 1000 + RATE]
    assert (len(quick), np.abs(np.fft.rfft(middle)).argmax()) == (int(2 * RATE / 1.4), 110)
    assert middle.std() == pytest.approx(tone.std(), rel=0.02)
