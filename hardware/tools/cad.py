"""Runs OpenSCAD."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

HARDWARE = Path(__file__).parents[1]
PARTS = ("tray-corner", "arm-foot", "arm-elbow", "camera-head", "diffuser", "rail", "clock-face")


def export(target: Path, source: str = "table", *flags: str, **settings: object) -> Path:
    """The target's suffix picks the format. `settings` override those in the source."""
    if not shutil.which("openscad"):
        raise SystemExit("OpenSCAD is missing: install it, as with 'sudo apt install openscad'.")
    target.parent.mkdir(parents=True, exist_ok=True)
    command = ["openscad", "--hardwarnings", "-o", str(target), *flags]
    command += [f"-D{name}={json.dumps(value)}" for name, value in settings.items()]
    if target.suffix == ".png" and not os.environ.get("DISPLAY") and shutil.which("xvfb-run"):
        command = ["xvfb-run", "-a", *command]
    command.append(str(HARDWARE / "cad" / f"{source}.scad"))
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SystemExit(f"OpenSCAD could not make {target}:\n{result.stderr}")
    return target


def dimensions(scratch: Path) -> dict[str, Any]:
    text = export(scratch / "dimensions.echo", part="dimensions").read_text()
    return {
        name: json.loads(value) for name, value in re.findall(r"(\w+) = (\[.*?\]|[\d.]+)", text)
    }


def export_solids(folder: Path) -> list[Path]:
    return [
        *(export(folder / f"{part}.stl", part=part) for part in PARTS),
        *(export(folder / f"flap-{n:02}.stl", part="flap", number=n) for n in range(1, 13)),
    ]


def export_pictures() -> None:
    def picture(name: str, camera: str, **settings: object) -> None:
        flags = (f"--camera={camera}", "--imgsize=900,620", "--colorscheme=Tomorrow")
        export(HARDWARE / "pictures" / f"{name}.png", "table", *flags, **settings)

    for step, name in enumerate(("tray", "clock", "rails", "flaps"), 1):
        picture(f"step-{name}", "-50,60,0,52,0,12,1330", step=step)
    picture("table", "-50,60,130,62,0,22,1750")
    picture("mechanism", "28,-12,8,65,0,35,380", part="mechanism")
    for sheet in ("clock", "tray"):
        export(HARDWARE / "templates" / f"{sheet}.pdf", "templates", sheet=sheet)
