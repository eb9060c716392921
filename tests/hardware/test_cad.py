import math
import shutil

import numpy as np
import pytest
import trimesh

from hardware.tools import cad
from hardware.tools.camera import CAMERAS

pytestmark = pytest.mark.skipif(not shutil.which("openscad"), reason="OpenSCAD is not installed")
BED = 180


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("cad")


@pytest.fixture(scope="module")
def size(scratch):
    return cad.dimensions(scratch)


def solid(scratch, part, **settings):
    return trimesh.load_mesh(cad.export(scratch / f"{part}.stl", part=part, **settings))


def overlap(a, b):
    both = trimesh.boolean.intersection([a, b], engine="manifold")
    return 0 if both.is_empty else both.volume


@pytest.mark.parametrize(
    ("part", "settings"),
    [
        *((part, {}) for part in cad.PARTS),
        ("tray-corner", {"tray": 300}),
        *(("flap", {"number": number}) for number in range(1, 13)),
    ],
    ids=str,
)
def test_each_part_is_one_sound_solid_that_fits_the_bed(scratch, part, settings):
    mesh = solid(scratch, part, **settings)
    assert (mesh.is_volume, mesh.body_count) == (True, 1)
    assert max(mesh.extents) <= BED


@pytest.fixture(scope="module")
def swing(scratch, size):
    """The second flap at any angle."""
    flap = solid(scratch, "placed-flap")

    def at(degrees):
        axle = (0, size["rail_y"], size["axle"])
        turn = trimesh.transformations.rotation_matrix(math.radians(90 - degrees), (1, 0, 0), axle)
        return flap.copy().apply_transform(turn)

    return at


def test_a_flap_clears_everything_through_its_whole_swing(scratch, size, swing):
    fixed = solid(scratch, "surroundings")
    low, high = size["swing"]
    for degrees in range(low, high + 1):
        flap = swing(degrees)
        assert overlap(flap, fixed) == 0, degrees
        assert flap.bounds[0][2] > 2, degrees
        # Flaps turn about one axis, so this gap to each neighbour holds whatever that one does.
        assert size["pitch"] - flap.extents[0] >= 5
    assert overlap(swing(90).apply_translation((-8, 0, 0)), fixed) > 0


@pytest.fixture(scope="module")
def clock(scratch):
    return solid(scratch, "placed-clock")


@pytest.mark.parametrize("camera", CAMERAS, ids=lambda camera: camera.name)
def test_flaps_and_clock_are_out_of_the_cameras_view(clock, size, swing, camera):
    height = camera.height(size["tray"])
    slope = camera.slope * camera.share(size["tray"])  # all of the picture, but for the Wide
    for mesh in (clock, *map(swing, range(size["swing"][0], 106, 5))):
        _, y, z = np.array(mesh.vertices).T
        assert (y - (height - z) * slope).min() > 5


def test_the_model_hangs_a_module_3_at_its_height_with_the_light_above_the_lens(scratch, size):
    assert size["camera_height"] == pytest.approx(CAMERAS[1].height(size["tray"]), abs=1)
    assert solid(scratch, "placed-light").bounds[0][2] > size["camera_height"]
