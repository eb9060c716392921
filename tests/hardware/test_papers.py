import csv

import pytest

from dicetable.config.file import BUILDS, load_config
from hardware.tools.cad import HARDWARE
from hardware.tools.camera import CAMERAS, PICTURES, TRAYS, trial
from hardware.tools.wiring import fuse_amps, wiring_files
from tests.builds import build, gpio_servos


@pytest.mark.parametrize("name", BUILDS)
def test_the_wiring_has_not_drifted_from_the_config(name):
    for file, text in wiring_files(name, load_config(name)).items():
        saved = (HARDWARE / "wiring" / file).read_text(encoding="utf-8")
        assert saved == text, f"{file} is out of date: run make hardware"


def test_the_wiring_follows_a_changed_config():
    page, diagram = wiring_files(
        "mine", build("full", buzzer={"pin": 21}, servos=gpio_servos())
    ).values()
    assert "| 40 | GPIO21 | 330 Ω, the buzzer" in page
    assert "| 11 | GPIO17 | Servo 1" in page
    assert "GPIO21 (40)" in diagram


@pytest.mark.parametrize("name", BUILDS)
def test_the_parts_list_matches_the_config(name):
    config = load_config(name)
    with (HARDWARE / "parts" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert all(all(row.values()) and None not in row for row in rows)
    have = {row["part"]: int(row["quantity"]) for row in rows}
    needed = {
        "Push button": 3,
        "LED": 12 * bool(config.leds),
        "Resistor 470 ohm": 12 * bool(config.leds),
        "Resistor 330 ohm": 1 + bool(config.strip),
        "Micro servo": len(config.servos.flaps) if config.servos else 0,
        "Level shifter": bool(config.strip),
        f"Fuse {fuse_amps(config)} A and holder": bool(config.strip),
    }
    assert {part: have.get(part, 0) for part in needed} == needed


@pytest.mark.parametrize("tray", TRAYS)
@pytest.mark.parametrize("camera", CAMERAS, ids=lambda camera: camera.name)
def test_the_reader_copes_with_the_corners_at_each_height(reader, camera, tray):
    assert (
        f"| {camera.name} | {tray // 10} cm | **{camera.height(tray) / 10:.0f} cm**"
        in (HARDWARE / "camera.md").read_text()
    )
    assert trial(camera, tray, reader)[0] == PICTURES
