"""Webcams through OpenCV's own Video4Linux code."""

import json
from contextlib import closing
from itertools import count

import cv2
import pytest

from dicetable.cli import main
from dicetable.config.model import Camera
from dicetable.drivers.cameras import PiCamera, table_camera
from dicevision import VisionError, sources
from dicevision.webcam import Webcam, webcams
from tests.english import refused
from tests.pi.pictures import tray_with

# The kernel's numbers for each control, and for the camera's choosing it by itself.
FOCUS, EXPOSURE, WHITE = 0x9A090A, 0x9A0902, 0x98091A
AUTOMATIC = {FOCUS: 0x9A090C, EXPOSURE: 0x9A0901, WHITE: 0x98090C}
FREE, LOCKED = {FOCUS: 1, EXPOSURE: 3, WHITE: 1}, {FOCUS: 0, EXPOSURE: 1, WHITE: 0}
VALUES = {FOCUS: 30, EXPOSURE: 156, WHITE: 4600}
TRAY = tray_with(3, 5)


@pytest.fixture(autouse=True)
def laptop(board):
    """With a camera of its own, and a webcam."""
    (board.root / "proc/device-tree/model").unlink()
    board.plug_in_webcam(0, "Integrated Camera")
    board.plug_in_webcam(2, "C270")
    board.show_webcam(TRAY)
    board.write("camera/rate", "1000")
    for control, automatic in AUTOMATIC.items():
        board.write(f"webcam/{control}", str(VALUES[control]))
        board.write(f"webcam/{automatic}", str(FREE[control]))


def setting(board, number):
    return int((board.root / f"webcam/{number}").read_text())


def modes(board):
    return {control: setting(board, automatic) for control, automatic in AUTOMATIC.items()}


@pytest.fixture
def watch(board):
    """Reads for so many seconds, four frames to each. `picture` says what the camera then sees."""
    with closing(Webcam(2, clock=count(0, 0.25).__next__)) as webcam:

        def watch(seconds, picture=lambda: TRAY):
            for _ in range(round(seconds * 4)):
                board.show_webcam(picture())
                webcam.read()

        watch.close = webcam.close
        yield watch


def test_all_three_are_locked_once_the_picture_has_settled_and_freed_at_the_end(board, watch):
    for gain in (0.2, 0.4, 0.6, 0.8):
        watch(1, lambda gain=gain: cv2.convertScaleAbs(TRAY, alpha=gain))
    assert modes(board) == FREE
    watch(5)
    assert (modes(board), {each: setting(board, each) for each in VALUES}) == (LOCKED, VALUES)
    watch.close()
    assert modes(board) == FREE


@pytest.mark.parametrize(
    ("control", "spoilt"),
    [
        (FOCUS, cv2.GaussianBlur(TRAY, (0, 0), 1.5)),
        (EXPOSURE, cv2.convertScaleAbs(TRAY, alpha=0.7)),
        (WHITE, cv2.multiply(TRAY, (1.3, 1, 0.8, 1))),
    ],
    ids=["focus", "exposure", "white"],
)
def test_a_control_that_jumps_when_it_is_locked_is_set_free(board, watch, control, spoilt):
    watch(13, lambda: TRAY if modes(board)[control] == FREE[control] else spoilt)
    assert modes(board) == LOCKED | {control: FREE[control]}


def test_a_hand_that_comes_just_then_costs_no_lock(board, watch):
    watch(2.25)
    assert modes(board) == FREE | {FOCUS: LOCKED[FOCUS]}
    watch(1, lambda: TRAY // 2)
    watch(6)
    assert modes(board) == LOCKED


def test_a_control_that_is_missing_or_set_by_its_owner_is_left_alone(board, watch):
    (board.root / f"webcam/{AUTOMATIC[FOCUS]}").unlink()
    board.write(f"webcam/{AUTOMATIC[WHITE]}", "0")
    watch(5)
    watch.close()
    assert {int(number) for number, _ in board.heard("control")} == {EXPOSURE, AUTOMATIC[EXPOSURE]}


def test_the_locks_outlast_a_throw_but_not_a_change_of_light(board, watch):
    watch(5)
    watch(7, lambda: tray_with(1, 2))
    watch(3, lambda: TRAY // 3)
    assert modes(board) == LOCKED
    watch(3, lambda: TRAY // 3)
    assert modes(board) == FREE
    watch(5, lambda: TRAY // 3)
    assert modes(board) == LOCKED


@pytest.mark.parametrize(
    "opener",
    [
        lambda: sources.camera_opener("2"),
        lambda: sources.camera_opener("/dev/video2"),
        lambda: table_camera(Camera(kind="usb", device="/dev/video2")),
    ],
    ids=["number", "path", "config"],
)
def test_a_webcam_is_found_again_under_another_number_and_no_other_in_its_place(board, opener):
    open_webcam = opener()
    with closing(open_webcam()) as webcam:
        assert webcam.read().picture.shape == TRAY.shape
        (board.root / "dev/video2").unlink()
        with refused(VisionError, "gives no picture"):
            webcam.read()
    board.plug_in_webcam(2, "Another")
    with refused(VisionError, "plug it in"):
        open_webcam()
    board.plug_in_webcam(4, "C270")
    with closing(open_webcam()) as webcam:
        webcam.read()
        assert (board.root / "dev/video4").stat().st_size  # its buffers are in use


def test_a_tables_webcam_is_the_first_by_its_lasting_name(board):
    open_webcam = table_camera(Camera(kind="usb"))
    with refused(VisionError, "No webcam"):
        open_webcam()
    open_either = table_camera(Camera(kind="auto"))
    with closing(open_either()) as camera:
        assert isinstance(camera, PiCamera)
    (links := board.root / "dev/v4l/by-id").mkdir(parents=True)
    (links / "usb-C270-video-index0").symlink_to("../../video2")
    (links / "usb-C270-video-index1").symlink_to("../../video3")
    for open_camera in (open_webcam, open_either):
        with closing(open_camera()) as webcam:
            assert webcam.read().picture.shape == TRAY.shape


def test_a_source_is_opened_once(board, mocker):
    capture = mocker.spy(cv2, "VideoCapture")
    with closing(sources.open_footage("2")) as camera:
        camera.read()
    assert capture.call_count == 1


def test_on_macos_the_first_open_waits_for_permission(board, mocker):
    mocker.patch.object(sources, "sys", platform="darwin")
    wait = mocker.patch.object(sources, "time").sleep
    # Until it is answered, OpenCV fails as it does here for a camera that another program has.
    with closing(Webcam(2)) as other_program:
        wait.side_effect = lambda _: wait.call_count == 3 and other_program.close()
        sources.camera_opener("2")().close()
    with refused(VisionError, "plug it in"):
        sources.camera_opener("7")()
    assert wait.call_count == 3


def test_cameras_of_the_same_name_are_told_apart(board):
    board.plug_in_webcam(10, "C270")
    assert webcams() == {"Integrated Camera": 0, "C270": 2, "C270 (2)": 10}


def test_doctor_on_a_laptop_checks_its_camera(capfd, mocker):
    mocker.patch("signal.signal")
    mocker.patch("dicetable.cli.pair.INSTALLED_CONFIG", "/nowhere.toml")
    mocker.patch("dicetable.cli.options.INSTALLED_CONFIG", "/nowhere.toml")
    main(["doctor", "--json"])
    said = {
        line["check"]: line["text"] for line in map(json.loads, capfd.readouterr().out.splitlines())
    }
    assert "only the camera" in said["config"]
    assert said["reading"] == "They read as 3 5."
