from dicetable.config.file import BUILDS, load_config
from dicetable.setup.selftest import SelfTest
from dicetable.sim.emulation import Emulation
from tests.english import english
from tests.rig import BREADBOARD, lit_on


def selftest(config, step, emulation, ask, *, path=None, say=lambda _: None, sleep=lambda _: None):
    test = SelfTest(
        config,
        path,
        emulation.backend,
        lambda phrase: ask(english(phrase)),
        lambda phrase: say(english(phrase)),
        sleep,
    )
    return {english(part): english(trouble) for part, trouble in test.run([step])}


def test_each_led_is_lit_alone_and_a_no_gets_its_pin():
    emulation, seen = Emulation(BREADBOARD), []

    def ask(question):
        seen.append(lit_on(emulation.pins))
        return "n" if "light 3 " in question else ""

    results = selftest(BREADBOARD, "leds", emulation, ask)
    assert seen == [{number} for number in range(1, 13)]
    assert [part for part, trouble in results.items() if trouble] == ["LED 3"]
    assert "pin 13 (GPIO27)" in results["LED 3"]


def test_the_strip_shows_what_is_asked_about():
    config = load_config("ring")
    emulation, seen = Emulation(config), []
    selftest(
        config, "strip", emulation, lambda _: seen.append(emulation.strip.colours.copy()) or "y"
    )
    assert [picture.all(axis=0).tolist().index(True) for picture in seen[:3]] == [0, 1, 2]
    assert [picture.any(axis=1).nonzero()[0].tolist() for picture in seen[4:]] == [[0], [6]]
    assert not emulation.strip.colours.any()


def test_the_buzzer_plays_three_rising_notes():
    emulation, heard = Emulation(BREADBOARD), []
    selftest(
        BREADBOARD,
        "buzzer",
        emulation,
        lambda _: "",
        sleep=lambda _: heard.append(emulation.pins.pin(12).frequency),
    )
    assert heard[0] < heard[1] < heard[2]


def test_a_swapped_button_and_a_dead_one_are_named():
    emulation, script = Emulation(BREADBOARD), []

    def say(text):
        if number := {"NEXT": 4, "OK": 6}.get(text.split()[2]):
            pin = emulation.pins.pin(number)
            script.extend([pin.drive_low] * 9 + [pin.drive_high])

    results = selftest(
        BREADBOARD, "buttons", emulation, None, say=say, sleep=lambda _: script and script.pop(0)()
    )
    assert [trouble.split(" was")[0] for trouble in results.values()] == [
        "",
        "The UNDO button",
        "Nothing",
    ]
    assert "pin 31 (GPIO6)" in results["UNDO button"]


def test_the_buttons_have_their_norwegian_names(dicetable, mocker):
    mocker.patch("dicetable.setup.selftest._BUTTON_WAIT", 0)
    out = dicetable("selftest --emulate --config ring --only buttons --lang nb").out
    assert "NESTE: Ingenting ble trykket: koble denne mellom pinne 7 (GPIO4) og jord." in out
    assert "ANGRE" in out


def test_end_points_are_set_with_the_servo_released_and_saved_at_once(tmp_path):
    path = tmp_path / "table.toml"
    path.write_bytes(BUILDS["full"].read_bytes())
    config, now = load_config(path), [0.0]
    emulation = Emulation(config, clock=lambda: now[0])
    answers = iter(["++", "9000", "what", "", "1800", "-", "", "n", *[""] * 14])

    def ask(_):
        assert not any(servo.pulse for servo in emulation.servos)
        return next(answers)

    results = selftest(
        config, "servos", emulation, ask, path=path, sleep=lambda s: now.append(now.pop() + s)
    )
    flap, servo = load_config(path).servos.flaps[0], emulation.servos[0]
    assert (flap.open, flap.closed, round(servo.angle)) == (
        1050,
        1775,
        round(servo.angle_for(1775)),
    )
    assert [part for part, trouble in results.items() if trouble] == ["flap 2"]


def test_the_command_fails_on_a_no(dicetable):
    result = dicetable(
        "selftest --emulate --config breadboard --only leds --json", typed="\n" * 11 + "N\r\n"
    )
    assert (result.code, [line["ok"] for line in result.objects]) == (1, [True] * 11 + [False])
