"""Installs the last commit in Debian roots, and boots them in qemu. See docs/code.md."""

import argparse
import time

from tests.boot import service
from tests.boot.roots import OWNER, check_out, fresh_image, inside, mounted

SUITES = ("bookworm", "trixie")
_VERSIONS = """
import cv2, numpy, platform
print(platform.machine(), "Python", platform.python_version(), end=", ")
print("numpy", numpy.__version__, "OpenCV", cv2.__version__, sep=" ")
"""


def install_the_software(image):
    with mounted(image) as root:
        check_out("HEAD", root / "srv/new")
        inside(root, f"useradd {OWNER}; bash /srv/new/install.sh --software-only --yes")
        versions = inside(root, f"/opt/dicetable/bin/python -c '{_VERSIONS}' 2>/dev/null")
        yield f"the package and pip steps, on {versions.strip()}"
        play = "dicetable play rundt-klokka --players Ada,Bo --json --data /tmp/games"
        assert '"Ada": 1' in inside(root, f"{play} --source /srv/new/tests/recordings/frames")
        yield "a game from photos"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=SUITES, help="only this one")
    parser.add_argument("--arm64", action="store_true", help="install on arm64, and do not boot")
    options = parser.parse_args()
    for suite in [options.suite] if options.suite else SUITES:
        start, image = time.monotonic(), fresh_image(suite, "arm64" if options.arm64 else "amd64")
        for stage in [install_the_software] if options.arm64 else service.STAGES:
            for passed in stage(image):
                print(f"{suite}, {(time.monotonic() - start) / 60:.0f} min: {passed}", flush=True)
        image.unlink()


if __name__ == "__main__":
    main()
