"""Remake the files in hardware/ that follow from the configs and the model."""

import argparse
from collections.abc import Callable
from pathlib import Path

from dicetable.config.file import load_config
from dicetable.core.errors import TableError
from dicetable.words import ENGLISH, say
from hardware.cad import bought
from hardware.cad.model import Step
from hardware.cad.table import table
from hardware.tools import prints, render
from hardware.tools.camera import camera_page
from hardware.tools.figures import figures_page
from hardware.tools.hookup import labelled_rows
from hardware.tools.papers import HARDWARE, papers
from hardware.tools.steps import labelled_picture, step_picture
from hardware.tools.wiring import wiring_files

OUTPUT = Path("build/hardware")
_PICTURES = HARDWARE / "pictures"
_CAMERA_VIEW = _PICTURES / "camera-view.jpg"


def _write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _steps() -> None:
    for step in Step:
        step_picture(table(), step).save(_PICTURES / f"step-{step}.png", optimize=True)


def _bought() -> None:
    inside, _ = bought.ring_box()
    labelled_picture(bought.camera_build(), (0.2, -1, 0.6)).save(_PICTURES / "camera.png")
    labelled_picture(inside, (0.12, -0.28, 1)).save(_PICTURES / "ring-inside.png")
    breadboard = bought.breadboard_build(labelled_rows(load_config("breadboard")))
    for name, build in (("breadboard", breadboard), ("ring", bought.ring_build())):
        render.bought_portrait(build).save(_PICTURES / f"{name}.jpg", quality=88)


_JOBS: dict[str, Callable[[], None]] = {
    "prints": lambda: prints.export(table(), HARDWARE / "print"),
    "papers": lambda: _write(HARDWARE, papers()),
    "steps": _steps,
    "bought": _bought,
    "heights": lambda: _write(HARDWARE, {"camera.md": camera_page()}),
    "view": lambda: render.camera_view(table()).save(_CAMERA_VIEW, quality=88),
    "figures": lambda: _write(HARDWARE, {"figures.md": figures_page(_CAMERA_VIEW)}),
    "portrait": lambda: render.portrait(table()).save(_PICTURES / "table.jpg", quality=88),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hardware.tools", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_JOBS, default=_JOBS, help="remake just these")
    parser.add_argument("--config", type=Path, help=f"only draw this file's wiring, in {OUTPUT}")
    parser.add_argument(
        "--one-supply",
        action="store_true",
        help="with --config: servos on the Pi's supply, as in the wooden build",
    )
    options = parser.parse_args()
    if path := options.config:
        try:
            _write(
                OUTPUT, wiring_files(path.stem, load_config(path), one_supply=options.one_supply)
            )
        except TableError as error:
            parser.exit(2, f"{say(error.phrase, ENGLISH)}\n")
        return
    for name, job in _JOBS.items():
        if name in options.only:
            print(f"Making the {name}.", flush=True)
            job()


if __name__ == "__main__":
    main()
