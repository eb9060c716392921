"""The pages and drawings that follow directly from the configs and the model."""

from pathlib import Path

from dicetable.config.file import load_config
from hardware.cad.table import table
from hardware.tools.bay_plan import bay_picture, cable_list
from hardware.tools.card import card_files
from hardware.tools.drawings import wood_files
from hardware.tools.prints import print_page, saved_costs
from hardware.tools.templates import template_files
from hardware.tools.wiring import wiring_files

HARDWARE = Path(__file__).parents[1]
WIRED_BUILDS = ("breadboard", "ring", "wooden", "full")


def papers() -> dict[str, str]:
    """The text of each, by its path under hardware/."""
    wiring = {"wooden-bay.svg": bay_picture(table())}
    for name in WIRED_BUILDS:
        wiring |= wiring_files(name, load_config(name), one_supply=name == "wooden")
    wiring["wooden.md"] += f"\n{cable_list(table())}"
    folders = {
        "wiring": wiring,
        "wood": wood_files(table()),
        "templates": template_files(),
        "card": card_files(),
        "print": {"README.md": print_page(table(), saved_costs(HARDWARE / "print"))},
    }
    return {
        f"{folder}/{name}": text
        for folder, files in folders.items()
        for name, text in files.items()
    }
