import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from dicevision import VisionError, load_photo


@pytest.fixture
def original(recordings):
    with Image.open(recordings / "frames" / "2-pair.jpg") as photo:
        return photo.convert("RGB")


def turned(photo, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo.rotate(90, expand=True).save(path, exif=exif)


def sixteen_bit(mode):
    def save(photo, path):
        pixels = np.asarray(photo.convert(mode)).astype(np.uint16) * 257
        path.write_bytes(cv2.imencode(".png", pixels[..., ::-1] if mode == "RGB" else pixels)[1])

    return save


def converted(mode):
    return lambda photo, path: photo.convert(mode).save(path)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("blåbær ø.jpg", converted("RGB")),
        ("a.png", converted("RGB")),
        ("a.webp", converted("RGB")),
        ("grey.jpg", converted("L")),
        ("print.jpg", converted("CMYK")),
        ("alpha.png", converted("RGBA")),
        ("grey-alpha.png", converted("LA")),
        ("deep.png", sixteen_bit("RGB")),
        ("deep-grey.png", sixteen_bit("L")),
        ("turned.jpg", turned),
        ("turned.webp", turned),
        ("48-megapixels.jpg", lambda photo, path: photo.resize((8000, 6000)).save(path)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_photos_as_people_have_them_read_alike(reader, original, tmp_path, name, save):
    save(original, tmp_path / name)
    picture = load_photo(tmp_path / name)
    reading, zoom = reader.read(picture), picture.shape[1] / original.width
    assert reading.values == [3, 5]
    for die, plain in zip(
        reading.dice, reader.read(np.asarray(original)[..., ::-1]).dice, strict=True
    ):
        assert (die.x / zoom, die.y / zoom, die.size / zoom) == pytest.approx(
            (plain.x, plain.y, plain.size), abs=3
        )


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp"])
@pytest.mark.parametrize("kept", [0.002, 0.6])
def test_a_cut_off_photo_is_refused(original, tmp_path, suffix, kept):
    path = tmp_path / f"a{suffix}"
    original.save(path)
    path.write_bytes(path.read_bytes()[: max(16, int(path.stat().st_size * kept))])
    with pytest.raises(VisionError, match="cut off"):
        load_photo(path)


def png_header(side):
    """A PNG that claims a size and has no pixels: decoding it would fail in another way."""
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n\0\0\0\x0d"
        + header
        + struct.pack(">I", zlib.crc32(header))
        + b"\0\0\0\0IDAT"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\0\0\0\x18ftypheic" + bytes(100), "HEIC"),
        (b"3 5\n", "not a picture"),
        (png_header(10_001), "over 100 megapixels"),
        (png_header(60_000), "over 100 megapixels"),
    ],
    ids=range(5),
)
def test_other_files_are_refused_by_cause(tmp_path, content, cause):
    (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(VisionError, match=cause):
        load_photo(tmp_path / "a.jpg")
