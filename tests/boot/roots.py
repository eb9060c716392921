"""Debian on a disk image, made to look enough like Raspberry Pi OS for the installer."""

import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
CACHE = CHECKOUT / "build/boot"
OWNER = "ada"
_BARE = ("python3", "ca-certificates")
_BOOTING = (
    *("systemd-sysv", "dbus", "udev", "sudo", "linux-image-cloud-amd64", "tiny-initramfs"),
    *("build-essential", "swig", "python3-dev", "python3-pip"),  # for building lgpio
    *(f"python3-{name}" for name in ("numpy", "pil", "piexif", "prctl", "tqdm", "jsonschema")),
)
# What Raspberry Pi OS has and Debian has not. The libraries are real, but come from PyPI.
_AS_A_PI = f"""
    PYPI=1 CFLAGS=-w pip install --quiet --no-deps --target /usr/lib/python3/dist-packages \\
      lgpio picamera2 pidng simplejpeg videodev2
    for name in python3-lgpio python3-picamera2; do
      mkdir -p /tmp/$name/DEBIAN
      printf '%s\\n' "Package: $name" 'Version: 1' 'Architecture: all' 'Maintainer: none' \\
        'Description: a name for apt' >/tmp/$name/DEBIAN/control
      dpkg-deb --build /tmp/$name && dpkg --install /tmp/$name.deb
    done
    printf '%s\\n' '#!/bin/sh' 'echo "$@" >>/boot/firmware/asked' >/usr/bin/raspi-config
    chmod +x /usr/bin/raspi-config
    mkdir -p /boot/firmware /proc/device-tree
    echo dtparam=audio=on >/boot/firmware/config.txt
    printf 'Raspberry Pi 4 Model B Rev 1.4\\0' >/proc/device-tree/model
    for group in gpio i2c spi; do groupadd --system --force $group; done
    useradd --create-home --groups gpio,i2c,spi,video,audio {OWNER}
    echo '{OWNER} ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/{OWNER}
    echo dicetable >/etc/hostname
    echo 127.0.0.1 localhost dicetable >/etc/hosts
"""


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdin=subprocess.DEVNULL)


def inside(root, script):
    """Run the script in that root, which is not booted. Returns what it prints."""
    result = subprocess.run(
        ["chroot", root, "bash", "-ec", script],
        env={
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin",
            "HOME": "/root",
            "LANG": "C.UTF-8",
            "SUDO_USER": OWNER,
            "SYSTEMD_OFFLINE": "1",
            "PIP_CERT": "/etc/host-certificates",
        },
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert result.returncode == 0, result.stdout[-4000:]
    return result.stdout


@contextmanager
def mounted(image):
    root = image.with_suffix(".root")
    root.mkdir(exist_ok=True)
    run("mount", "-o", "loop", image, root)
    try:
        yield root
    finally:
        run("umount", root)
        root.rmdir()


def fresh_image(suite, architecture):
    """A copy of the one in the cache, which is made if it is missing. Only amd64 can boot."""
    kept, image = CACHE / f"{suite}-{architecture}.img", CACHE / "in-use.img"
    CACHE.mkdir(parents=True, exist_ok=True)
    image.unlink(missing_ok=True)
    if kept.exists():
        run("cp", "--sparse=always", kept, image)
        return image
    run("mkfs.ext4", "-q", image, "8G")
    boots = architecture == "amd64"
    with mounted(image) as root:
        include = ",".join(_BARE + _BOOTING if boots else _BARE)
        options = ["--quiet", "--variant=minbase", f"--arch={architecture}", f"--include={include}"]
        run("mmdebstrap", "--dpkgopt=force-unsafe-io", *options, suite, root)
        shutil.copy(ssl.get_default_verify_paths().cafile, root / "etc/host-certificates")
        if boots:
            inside(root, _AS_A_PI)
    run("cp", "--sparse=always", image, kept)
    return image


def check_out(commit, folder):
    folder.mkdir(parents=True)
    archive = subprocess.check_output(["git", "-C", CHECKOUT, "archive", commit])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
