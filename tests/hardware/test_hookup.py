"""Follows the pictured wires through the board's strips, as the current would."""

from collections import Counter

import networkx
import pytest

from dicetable.config.file import load_config
from dicetable.config.pins import header_pin
from hardware.tools.hookup import GROUND, LEFT_STRIP, PLUS, Hole, Pin, Terminal, lay_out
from hardware.tools.papers import WIRED_BUILDS
from hardware.tools.wiring import supply_milliamps, wiring_files
from tests.builds import build, gpio_servos

# From the Pi's published pinout. These are joined on the Pi itself.
GROUND_PINS, FIVE_VOLT_PINS = (6, 9, 14, 20, 25, 30, 34, 39), (2, 4)


def strip_of(end):
    if not isinstance(end, Hole):
        return end
    return (end.column in LEFT_STRIP, end.row) if len(end.column) == 1 else end.column


class Circuit:
    def __init__(self, name):
        self.config = load_config(name)
        self.hookup = lay_out(self.config, 3, one_supply=name != "full")
        self.wires = networkx.Graph()
        for pins in (GROUND_PINS, FIVE_VOLT_PINS):
            networkx.add_path(self.wires, map(Pin, pins))
        for link in self.hookup.links:
            if link.kind == "wire":
                self.wires.add_edge(strip_of(link.start), strip_of(link.end))

    def net(self, end):
        self.wires.add_node(strip_of(end))
        return networkx.node_connected_component(self.wires, strip_of(end))

    def through(self, end, *kinds):
        """The net that is reached through these parts in turn, each entered by its first leg."""
        for kind in kinds:
            [end] = [
                link.end
                for link in self.hookup.links
                if link.kind == kind and strip_of(link.start) in self.net(end)
            ]
        return self.net(end)

    def chip(self, pin):
        row = self.hookup.chip_row
        return Hole("e", row + pin - 1) if pin <= 7 else Hole("f", row + 14 - pin)


def gpio(bcm):
    return Pin(header_pin(bcm))


@pytest.mark.parametrize("name", WIRED_BUILDS)
def test_each_pin_reaches_its_part_and_then_ground(name):
    circuit = Circuit(name)
    config, ground = circuit.config, circuit.net(Pin(6))
    assert circuit.through(gpio(config.buzzer.pin), "resistor", "buzzer") == ground
    for pin in config.leds.pins if config.leds else []:
        assert circuit.through(gpio(pin), "LED", "resistor") == ground
    for button in ("next", "ok", "undo"):
        pin = gpio(getattr(config.buttons, button))
        if config.strip:
            assert circuit.net(pin) == {pin, Terminal("large buttons", button.upper())}
            assert Terminal("large buttons", "all second tabs") in ground
        else:
            assert circuit.through(pin, "button") == ground
    for tile, pin in enumerate(config.buttons.tiles, 1):
        assert circuit.net(gpio(pin)) == {gpio(pin), Terminal("tile buttons", f"tile {tile}")}
        assert Terminal("tile buttons", "all second tabs") in ground


@pytest.mark.parametrize("name", ["ring", "full", "wooden"])
def test_the_lights_and_servos_have_fused_power_and_shifted_data(name):
    circuit = Circuit(name)
    ground, fused = circuit.net(Pin(6)), circuit.net(Hole(PLUS, 1))
    supply = Terminal("5 V, 4 A adapter", "plus") if name == "full" else Pin(2)
    assert circuit.through(supply, "fuse") == fused
    assert not any(isinstance(end, Pin) for end in fused)
    assert (Pin(2) in circuit.net(supply)) == (name != "full")
    assert circuit.through(Hole(PLUS, 1), "capacitor") == ground
    assert {Terminal("ring", "5V"), strip_of(circuit.chip(14))} <= fused
    assert {strip_of(circuit.chip(pin)) for pin in (1, 4, 5, 7, 9, 10, 12, 13)} <= ground
    assert {GROUND, Terminal("ring", "GND")} <= ground
    assert Pin(19) in circuit.net(circuit.chip(2))
    assert Terminal("ring", "DIN") in circuit.through(circuit.chip(3), "resistor")
    if circuit.config.servos:
        assert Terminal("servo board's screws", "V+") in fused
        assert circuit.net(Pin(1)) == {Pin(1), Terminal("servo board's pins", "VCC")}


@pytest.mark.parametrize("name", WIRED_BUILDS)
def test_no_hole_or_pin_is_used_twice_and_the_board_is_long_enough(name):
    hookup = Circuit(name).hookup
    ends = Counter(end for link in hookup.links for end in (link.start, link.end))
    assert [end for end, count in ends.items() if count > 1 and not isinstance(end, Terminal)] == []
    assert hookup.rows <= (63 if name == "breadboard" else 30)


def test_the_wiring_follows_a_changed_config():
    config = build("full", buzzer={"pin": 21}, servos=gpio_servos())
    page, picture, schematic = wiring_files("mine", config, one_supply=False).values()
    assert "| Wire, yellow | pin 40 (GPIO21) |" in page
    assert "| pin 11 (GPIO17) | servos' orange wires: tile 1 |" in page
    assert "tile 9" in picture
    assert "pin 40 (GPIO21)" in schematic
    assert "pin 40 (GPIO21)" in picture


def test_the_wooden_table_keeps_the_full_builds_pins_and_fits_one_supply():
    full, wooden = load_config("full"), load_config("wooden")
    assert set(full.pins_used()) < set(wooden.pins_used())
    assert [flap.output for flap in full.servos.flaps] == [
        flap.output for flap in wooden.servos.flaps
    ]
    assert supply_milliamps(wooden) <= 5000
