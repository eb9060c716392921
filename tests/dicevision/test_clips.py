"""Clips as phones and editors leave them. FFmpeg made these from 6 s at 10 frames a second."""

import pytest

from dicevision.frames import video_frames


def test_a_clip_from_a_phone_that_was_held_upright_is_upright(recordings):
    """It is stored as 96 by 48 with a white corner at the top left, and marked as turned."""
    picture = next(video_frames(recordings / "clips/upright.mp4")).picture
    assert (picture.shape, picture[4, -4].min() > 200) == ((96, 48, 3), True)


@pytest.mark.parametrize(
    ("name", "frames"),
    [("trimmed.mp4", 25), ("long-sound.mkv", 22)],  # by -ss 3.5 -c copy; 2 s of picture in 6 s
)
def test_a_clip_with_fewer_frames_than_it_claims_plays_them_all(recordings, name, frames):
    assert len(list(video_frames(recordings / "clips" / name))) == frames
