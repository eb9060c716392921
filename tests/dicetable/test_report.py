"""What a builder can send us: the report's archive, and the camera's last seconds."""

import errno
import zipfile

import numpy as np
import pytest

from dicerules import RundtKlokka
from dicetable.config.file import BUILDS
from dicetable.core.errors import TableError
from dicetable.inputs.recent import RecentFrames
from dicetable.setup.report import config_text
from dicevision import Tray
from dicevision.frames import Frame
from dicevision.recording import Recording
from tests.benchmarks.throws import make_table
from tests.builds import build
from tests.english import refused


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_report_has_all_four_parts_and_no_secrets(dicetable, tmp_path, mocker, encoding):
    dicetable("play femti --players Åse,6", typed="1 2\n")
    key = dicetable("pair --json").objects[0]["key"]
    log = f'INFO {{"throw": [6, 6]}}\nKeyError: /home/åse {key} {key[:4]}-{key[4:]}\n'
    mocker.patch("dicetable.setup.report.output_of", return_value=log)
    mocker.patch("dicetable.setup.doctor.picture._FRAMES", 6)
    stream = 'kind = "stream"  # Åse\'s phone\naddress = "rtsp://phone/s3cret"'
    config = tmp_path / "table.toml"
    config.write_text(BUILDS["ring"].read_text().replace('kind = "pi"', stream), encoding)

    result = dicetable("report --emulate --config", config, tmp_path / "r.zip")
    parts = contents(tmp_path / "r.zip")
    assert (result.code, "r.zip" in result.out) == (0, True)
    assert parts["log.txt"] == 'INFO {"throw": [6, 6]}\nKeyError: /home/*** *** ***\n'
    assert "The pips are sharp" in parts["doctor.txt"]
    assert "\nnumpy " in parts["versions.txt"]
    assert "strip.max_milliamps = 500" in parts["table.toml"]
    assert [word for word in ("Åse", "s3cret") if word in str(parts)] == []


CONFIGS_WITH_SECRETS = [
    '[camera]\npassword = "s3cret"',
    "[camera]\npassword = 53037",
    "# password: s3cret\n[camera]\nheight_cm = 1  # s3cret",
    '[camera]\nurl = "host/video?pwd=s3cret"',
    '[camera]\naddress = "http://host/video?user=a\n&pwd=s3cret"',
    '[camera]\nkind = "stream"\naddress = """host/\ns3cret"""',
    "[camera]\naddress = 'host/\ns3cret",
    "[camera]\naddress = s3cret",
    '[camera]\nkind = "s3cret"',
    '[camera]\ntray = ["s3cret", 0, 1, 1]',
    '[camera]\n"host/s3cret" = true',
    'camera = "s3cret"',
    'camera = { address = ["s3cret"], login = { s3cret = 53037 } }',
    '[[camera]]\naddress = "s3cret"',
    '[mqtt]\nhost = "me:s3cret@host"',
    '[mqtt]\nhost = "localhost"\nuser = "me"\npassword = 53037',
    '[mqtt]\nhost = "localhost"\nport = "s3cret"',
    '[mqtt]\nhost = "localhost"\npassword = "s3cret"',
    '[mqt]\npassword = "s3cret"',
    '[family]\nplayers = ["s3cret", "S3CRET"]',
    '[family.head_start.femti]\ns3cret = "ten"',
]


@pytest.mark.parametrize("text", CONFIGS_WITH_SECRETS)
def test_no_secret_in_a_wrong_config_reaches_the_report(dicetable, tmp_path, mocker, text):
    mocker.patch("dicetable.setup.report.versions", return_value="")
    (config := tmp_path / "table.toml").write_text(text)
    assert dicetable("report --config", config, tmp_path / "r.zip").code == 0
    told = str(contents(tmp_path / "r.zip")).replace(str(tmp_path), "")
    if "family" not in text:  # a refusal may name a player
        told += dicetable("run --config", config).err.replace(str(tmp_path), "")
    assert ("s3cret" in told.lower(), "53037" in told) == (False, False)


def test_the_report_has_the_settings_that_cannot_be_secrets(tmp_path):
    (config := tmp_path / "table.toml").write_text(
        '[camera]\nkind = "usb"\nheight_cm = 900\nhieght = 3\n[page]\nenabled = false\n'
        "[servos]\nflaps = [{ output = 1, pin = 2 }]"
    )
    assert config_text(str(config)).splitlines() == [
        'camera.kind = "usb"',
        "camera.height_cm = 900",
        'camera.hieght = "***"',
        "page.enabled = false",
        'servos.flaps = [{output = 1, pin = "***"}]',
    ]


def test_a_report_that_does_not_fit_on_the_disk_is_refused_and_removed(dicetable, tmp_path, mocker):
    mocker.patch("zipfile.ZipFile.writestr", side_effect=OSError(errno.ENOSPC, "Full"))
    result = dicetable("report --config nowhere", tmp_path / "r.zip")
    assert (result.code, "r.zip cannot be used (Full)" in result.err) == (2, True)
    assert not (tmp_path / "r.zip").exists()


def test_what_stops_doctor_is_in_the_report(dicetable, tmp_path, mocker):
    (config := tmp_path / "table.toml").write_text("[buttons\n")
    dicetable("report --config", config, tmp_path / "1.zip")
    assert "TOML" in contents(tmp_path / "1.zip")["doctor.txt"]
    assert "line 1" in contents(tmp_path / "1.zip")["table.toml"]
    mocker.patch("dicetable.cli.doctor.examine", side_effect=ZeroDivisionError)
    dicetable("report --config ring", tmp_path / "2.zip")
    assert "ZeroDivisionError" in contents(tmp_path / "2.zip")["doctor.txt"]


@pytest.mark.parametrize(("name", "cause"), [("mine", "already there"), ("no/r.zip", "be used")])
def test_the_report_goes_only_to_a_new_file(dicetable, tmp_path, name, cause):
    (tmp_path / "mine").write_text("mine")
    result = dicetable("report --config nowhere", tmp_path / name)
    assert (result.code, cause in result.err) == (2, True)
    assert (tmp_path / "mine").read_text() == "mine"


def test_no_frames_are_kept_unless_the_config_asks(table_for):
    assert table_for(None).watcher.recent is None


def test_the_last_seconds_replay_as_the_table_counted_them(table_for, dicetable, tmp_path):
    config = build("breadboard", history={"keep_frames_mb": 50})
    table = table_for(RundtKlokka.start(["Ada", "Bo"]), config)
    player = make_table(1, (480, 360), varied=False)
    for dice, pause in (((6, 6), 5), ((3, 4), 1), ((2, 5), 1)):
        player.clear()
        player.now = player.throw(dict(enumerate(dice))) + pause
    for time, picture in player.stage.frames(0, player.now, 10):
        table.now = time
        table.see(5000 + time, picture)
    assert [move.dice for move in table.moves] == [(6, 6), (3, 4), (2, 5)]

    path = table.watcher.recent.save(tmp_path, Tray())
    assert [throw["dice"] for throw in dicetable("watch --json", path).objects] == [[3, 4], [2, 5]]
    *_, last = Recording(path).frames()
    assert last.time == pytest.approx(10, abs=0.11)


def test_the_frames_keep_within_their_size_and_the_oldest_recordings_make_room(tmp_path):
    recent = RecentFrames(most_bytes=100_000)
    with refused(TableError, "nothing to save"):
        recent.save(tmp_path, Tray())
    noise = np.random.default_rng(0).integers(256, size=(120, 160, 3), dtype=np.uint8)
    for tick in range(30):
        seen = recent.add(Frame(tick / 30, noise), (2,))
    paths = [recent.save(tmp_path, Tray()) for _ in range(11)]
    assert 75_000 < sum(path.stat().st_size for path in paths[-1].glob("*.jpg")) <= 100_000
    assert sorted(tmp_path.iterdir()) == paths[1:]
    assert np.array_equal(next(Recording(paths[-1]).frames()).picture, seen.picture)
