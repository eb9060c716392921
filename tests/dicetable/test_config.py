import pytest
from gpiozero.pins.mock import MockFactory

from dicetable.config.file import BUILDS, load_config, save_flap
from dicetable.config.model import Flap
from dicetable.config.pins import header_pin
from dicetable.core.errors import TableError
from dicetable.setup.new_config import new_config
from tests.english import refused

FULL = BUILDS["full"].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("height_cm", "hieght_cm", "camera.hieght_cm is not a setting: use height_cm."),
        ("[buttons]", "[button]", "button is not a setting: use buttons."),
        ("{ output = 3,", "{ port = 3,", "servos.flaps number 4.port is not a setting"),
        ("undo = 6", "", "buttons.undo is missing"),
        ("undo = 6", "undo = 5", "buttons.undo is pin 29 (GPIO5), which buttons.ok has"),
        ("undo = 6", "undo = 3", "buttons.undo is pin 5 (GPIO3), which the I2C bus has"),
        ("pin = 12", "pin = 10", "buzzer.pin is pin 19 (GPIO10), which the SPI bus has"),
        ("pin = 12", "pin = 40", "buzzer.pin must be less than or equal to 27, not 40"),
        ("pin = 12", "pin = true", "buzzer.pin must be a valid integer"),
        (
            "2, open = 1000",
            "2, open = 100",
            "flaps number 3.open must be greater than or equal to 500",
        ),
        ("[page]", '[family]\nplayers = ["Ola"]\nhead_start.femti.Ole = 3\n[page]', "Ole"),
        ("output = 2", "output = 1", "channel 1 is used twice"),
        ("output = 2", "output = 16", "flap 3 is on channel 16"),
        ("tiles = 9 ", "tiles = 12 ", "12 tiles do not fit on 9 servos"),
        ("rings = 1 ", "rings = 7 ", "168 LEDs are more than the 150 that one SPI transfer holds"),
        ("[0, 0, 1, 1]", "[0, 0, 640, 480]", "each from 0 to 1"),
        ('"sum"', '"golf"', "rules.shut-the-box.scoring must be 'sum' or 'digits'."),
        ('"sum"', "\u201csum\u201d", "not valid TOML"),
        ("undo = 6", f"undo = {'[' * 5000}{']' * 5000}", "nested far too deep"),
        ("undo = 6", f"undo{'.a' * 40_000} = 6", "nested far too deep"),
        ("undo = 6", f"undo = {'9' * 5000}", "far too long"),
        ("output = 2", f"output = 0x{'9' * 5000}", "far too long"),
        ("# Pins", "#" * 100_000, "over 100 kB"),
    ],
    ids=lambda text: text[:16],
)
def test_a_wrong_config_is_refused_by_name(dicetable, tmp_path, mocker, old, new, cause):
    backend = mocker.patch("dicetable.cli.options.pi_backend")
    (tmp_path / "t.toml").write_text(FULL.replace(old, new), encoding="utf-8")
    result = dicetable("run --config", tmp_path / "t.toml")
    assert (result.code, result.err.count("\n"), backend.called) == (2, 1, False)
    assert cause in result.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_loads(tmp_path, encoding):
    (tmp_path / "t.toml").write_text(f"# Åses bord\n{FULL}", encoding=encoding, newline="\r\n")
    assert load_config(tmp_path / "t.toml") == load_config("full")


def test_a_missing_file_names_the_builds(tmp_path):
    with refused(TableError, "breadboard, camera, full, ring"):
        load_config(tmp_path / "t.toml")


def test_saving_end_points_changes_nothing_else(tmp_path):
    path = tmp_path / "t.toml"
    path.write_text(FULL, encoding="utf-8")
    save_flap(path, 2, Flap(output=1, open=1100, closed=1900))
    expected = FULL.replace("1, open = 1000, closed = 2000", "1, open = 1100, closed = 1900")
    assert path.read_text(encoding="utf-8") == expected


def test_the_places_on_the_header_are_those_that_gpiozero_knows():
    board = MockFactory().board_info
    for gpio in range(28):
        assert header_pin(gpio) == next(board.find_pin(gpio))[1].number


def test_adding_parts_keeps_the_owners_settings(tmp_path):
    path = tmp_path / "table.toml"

    def install(build, language=None):
        path.write_text(new_config(path, build, language), encoding="utf-8")
        return load_config(path)

    assert install("camera", "nb") == load_config("camera").speaking("nb")
    mine = path.read_text().replace("height_cm = 37", "height_cm = 44")
    path.write_text(f'{mine}\n[family]  # ours\nplayers = ["Åse"]\n', encoding="utf-16")
    for build, height in (("breadboard", 44), ("ring", 44), ("wooden", 31)):
        config = install(build)
        assert set(config.pins_used()) == set(load_config(build).pins_used())
        kept = config.language, config.family.players, config.camera.height_cm
        assert kept == ("nb", ["Åse"], height)
    assert install(None, "en") == config.speaking("en")
    assert "# ours" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("wrong", ["[voice", "[voice]\nvolume = 9"])
def test_a_build_replaces_a_config_that_is_wrong_and_says_so(tmp_path, capsys, wrong):
    (path := tmp_path / "table.toml").write_text(wrong)
    assert new_config(path, "full", None) == FULL
    assert "none is kept" in capsys.readouterr().err
