"""The tracks, given sightings and answers about the picture that are made up."""

from dataclasses import dataclass, replace

import pytest

from dicevision import Die
from dicevision.tracking.motion import NEVER
from dicevision.tracking.own_dice import OwnDice
from dicevision.tracking.pose import Sighting
from dicevision.tracking.track import Arrival, Track, Whereabouts
from dicevision.tracking.tracks import Tracks

SIDE, RATE = 30, 30


@dataclass
class Picture:
    """Gives the same answers about every place."""

    now: float = 10.0
    moving: bool = False
    hand: bool = False
    tray: float = 1.0  # the share of a die's surroundings
    bare: bool = True  # a die's own place, if it is not seen there
    blurred: bool = False
    known_all_along: bool = False
    last_rolled_at: float = NEVER
    last_stirred_at: float = NEVER
    tray_is_new: bool = False
    unclear_at: float = 10.0

    def under_hand(self, die):
        return self.hand

    def is_in_the_open(self, die):
        return not self.hand

    def moved_at(self, die):
        return self.now if self.moving else NEVER

    def hand_at(self, die):
        return self.last_stirred_at

    def rolled_at(self, die):
        return self.last_rolled_at

    def relearnt_at(self, die):
        return NEVER

    def plain_tray_round(self, die, beside):
        return self.tray

    def tray_round(self, die):
        return self.tray

    def tray_colour_round(self, die):
        return self.tray

    def first_gap_round(self, die):
        return 0.0

    def tray_at(self, die):
        return float(self.bare)

    def was_there_all_along(self, die):
        return self.known_all_along

    def snapshot(self):
        return None

    def still_shows(self, track, *, if_blurred=False):
        return self.blurred and if_blurred

    def relearn_under(self, die):
        pass


def seen(value=5, x=0.0, turn=0.0, size=SIDE, sure=True):
    return Sighting(Die(value, 300 + x * SIDE, 200, size, 0.99, sure), turn)


@pytest.fixture
def picture():
    return Picture()


@pytest.fixture
def tracks(picture):
    return Tracks(picture, OwnDice((480, 640)))


@pytest.fixture
def play(tracks, picture):
    def play(seconds, sightings=lambda t: []):
        """`sightings` takes the seconds since this call. Returns each track's whereabouts."""
        for frame in range(round(seconds * RATE)):
            picture.now += 1 / RATE
            picture.moving = bool(sightings(frame / RATE))
            if picture.hand:
                picture.last_stirred_at = picture.now
            tracks.update(sightings(frame / RATE), list(tracks.all), picture.now)
        return [track.whereabouts for track in tracks.all]

    return play


@pytest.fixture
def lying(play, tracks):
    """The track of a five that rests on the tray."""
    assert play(0.3, lambda t: [seen()]) == [Whereabouts.RESTING]
    return tracks.all[0]


def test_a_die_rests_after_a_tenth_of_a_second_whatever_another_does(play):
    def sightings(t):
        return [seen(), seen(3, 4 + t * 3)]

    assert play(0.1, sightings) == [Whereabouts.MOVING] * 2
    assert play(1 / RATE, sightings) == [Whereabouts.RESTING, Whereabouts.MOVING]


@pytest.mark.parametrize("motion", [lambda t: [seen(x=0.7 * t)], lambda t: [seen(turn=3 * t)]])
def test_a_die_that_creeps_or_spins_does_not_rest(play, motion):
    assert play(2, motion) == [Whereabouts.MOVING]


def test_a_die_rests_in_a_sway_that_cannot_be_measured(play):
    assert play(0.6, lambda t: [seen(x=0.1 * (round(t * RATE) % 2))]) == [Whereabouts.RESTING]


@pytest.mark.parametrize(
    ("size", "hand", "tray", "expected"),
    [
        (1.25, True, 0.5, Whereabouts.HELD),
        (1.25, False, 0.2, Whereabouts.HELD),
        (1.0, True, 0.1, Whereabouts.HELD),
        (1.0, True, 0.5, Whereabouts.RESTING),
        (1.25, False, 1.0, Whereabouts.RESTING),
    ],
    ids=["raised palm", "unseen hand", "low palm", "beside a hand", "larger dice"],
)
def test_a_die_in_a_hand_is_held(play, picture, lying, size, hand, tray, expected):
    picture.hand, picture.tray = hand, tray
    assert play(1, lambda t: [seen(), seen(2, 5, size=SIDE * size)])[1] is expected


@pytest.mark.parametrize(
    ("rolled", "known_all_along", "arrival"),
    [(True, False, Arrival.ROLLED), (False, False, Arrival.PLACED), (True, True, Arrival.NONE)],
)
def test_the_evidence_of_an_arrival(play, tracks, picture, rolled, known_all_along, arrival):
    picture.last_rolled_at = picture.now if rolled else NEVER
    picture.known_all_along = known_all_along
    play(0.3, lambda t: [seen()])
    assert tracks.all[0].arrival is arrival


def test_in_a_clear_picture_a_die_that_rolled_is_new_however_like_the_tray(play, tracks, picture):
    play(3)
    picture.last_rolled_at, picture.known_all_along = picture.now, True
    play(0.3, lambda t: [seen()])
    assert tracks.all[0].arrival is Arrival.ROLLED


@pytest.mark.parametrize(("lying", "arrival"), [([], Arrival.NONE), ([seen(1)], Arrival.PLACED)])
def test_a_die_with_no_tray_round_it_was_under_a_hand_unless_dice_lay_in_view_at_the_start(
    play, tracks, picture, lying, arrival
):
    tracks.add_lying(lying, picture.now)
    play(1)
    picture.tray = 0.1
    play(0.3, lambda t: [seen(4, 3)])
    assert tracks.all[-1].arrival is arrival


@pytest.mark.parametrize(("pause", "arrival"), [(0.2, Arrival.PLACED), (2, Arrival.NONE)])
def test_a_die_with_no_tray_round_it_came_with_one_that_rolls_in_just_after(
    play, tracks, picture, pause, arrival
):
    picture.tray = 0.1
    play(pause, lambda t: [seen()])
    assert tracks.all[0].arrival is Arrival.NONE
    rolled_at = picture.now
    picture.rolled_at = lambda die: rolled_at if die.value == 4 else NEVER
    play(0.3, lambda t: [seen(), seen(4, 3)])
    assert [track.arrival for track in tracks.all] == [arrival, Arrival.ROLLED]


@pytest.mark.parametrize("cause", [{"hand": True}, {"tray": 0.2}, {"blurred": True}], ids=str)
def test_a_die_that_is_not_read_is_hidden_and_not_gone(play, tracks, picture, lying, cause):
    vars(picture).update(cause)
    assert play(5) == [Whereabouts.HIDDEN]
    play(0.3, lambda t: [seen()])
    assert (tracks.all, lying.rests) == ([lying], True)


def test_a_die_is_gone_if_the_tray_is_plain_round_it_and_nothing_is_found(play, picture, lying):
    picture.bare, picture.last_stirred_at = False, picture.now
    assert play(0.9) == [Whereabouts.HIDDEN]
    assert play(0.5) == []


def test_a_die_is_forgotten_once_the_tray_is_seen_empty(play, lying):
    assert play(0.1) == [Whereabouts.HIDDEN]
    assert play(0.2) == []


def test_a_die_that_slides_in_view_stays_itself(play, tracks, picture, lying):
    picture.hand = True
    play(1.5, lambda t: [seen(x=6 * min(t, 1), turn=min(t, 1))])
    assert (tracks.all, lying.rests, lying.die.x) == ([lying], True, 300 + 6 * SIDE)


def test_a_die_that_is_tipped_stays_itself(play, tracks, picture, lying):
    picture.hand = True
    play(0.15)
    play(0.3, lambda t: [seen(3, 1)])
    assert (tracks.all, lying.die.value) == ([lying], 3)


def test_half_a_six_under_a_finger_is_no_three(play, tracks, picture):
    play(0.3, lambda t: [seen(6)])
    picture.hand = True
    assert play(1, lambda t: [seen(3, 0.2)]) == [Whereabouts.HIDDEN]


def test_a_sure_look_that_no_other_agrees_with_is_not_enough(play, tracks):
    play(1, lambda t: [seen(3) if round(t * RATE) % 5 == 3 else seen(5, sure=False)])
    assert (tracks.all[0].rests, tracks.all[0].die.sure) == (True, False)
    play(0.1, lambda t: [seen(5)])
    assert (tracks.all[0].die.value, tracks.all[0].die.sure) == (5, True)


def test_a_double_beside_a_resting_die_is_another_die(tracks, picture, lying):
    for _ in range(6):
        picture.now += 1 / RATE
        tracks.update([seen(x=1.4)], tracks.all[1:], picture.now)
    assert [(track.die.x, track.rests) for track in tracks.all] == [(300, True), (342, True)]


def test_a_die_that_is_taken_is_forgotten_while_the_other_lies_there(play, tracks, picture):
    play(0.5, lambda t: [seen(), seen(2, 4)])
    play(0.1, lambda t: [seen()])
    picture.moving = False
    tracks.update([], [], picture.now + 0.3)
    assert [track.die.value for track in tracks.all] == [5]


@pytest.mark.parametrize(
    ("value", "colour", "is_die"),
    [
        (1, (5.0, 4.5, 3.5), False),
        (1, (3.5, 3.5, 4.3), True),
        (1, (3.8, 3.8, 5.3), True),
        (2, (5.0, 4.5, 3.5), True),
    ],
    ids=["a blue block with a stud", "our die in shade", "our die with no gloss", "another die"],
)
def test_a_one_of_a_strange_colour_is_a_toy(play, tracks, value, colour, is_die):
    ours = [replace(seen(face, face * 2), colour=(4.5, 4.5, 5.3)) for face in (2, 3)]
    play(0.3, lambda t: ours)
    play(0.3, lambda t: [*ours, replace(seen(value, 9), colour=colour)])
    assert (tracks.all[-1].sighting.is_die, tracks.all[-1].die.sure) == (is_die, is_die)


@pytest.mark.parametrize(
    ("pixels_in", "size", "sure"),
    [(15, 22, False), (15, 29, True), (60, 22, True)],
    ids=["half a two", "a whole die at the edge", "a small die further in"],
)
def test_a_small_face_at_the_edge_may_be_part_of_one(play, tracks, lying, pixels_in, size, sure):
    play(0.3, lambda t: [seen(), Sighting(Die(1, 100, pixels_in, size, 0.99, sure=True))])
    assert tracks.all[-1].die.sure == sure


def test_a_die_in_the_gap_that_a_hand_left_rests_if_the_tray_s_colour_is_round_it(
    play, picture, lying, mocker
):
    picture.hand, picture.tray = True, 0.1
    mocker.patch.object(picture, "tray_colour_round", return_value=0.8)
    assert play(0.3, lambda t: [seen(), seen(2, 5)]) == [Whereabouts.RESTING] * 2


def test_a_one_of_a_new_colour_is_a_die_if_it_rolled_in(play, tracks, picture):
    ours = [replace(seen(face, face * 2), colour=(4.5, 4.5, 5.3)) for face in (2, 3)]
    play(0.3, lambda t: ours)
    picture.last_rolled_at = picture.now
    play(2, lambda t: [*ours, replace(seen(1, 9), colour=(5.0, 4.5, 3.5))])
    assert [(each.rests, each.die.sure) for each in tracks.all] == [(True, True)] * 3


def test_a_die_that_the_thrown_one_knocks_aside_under_the_hand_stays_itself(
    play, tracks, picture, lying
):
    picture.hand = True
    play(0.15)
    play(0.3, lambda t: [seen(5, 1.4, turn=0.5), seen(4, -3)])
    assert {track.die.value: track is lying for track in tracks.all} == {5: True, 4: False}


def test_a_die_that_a_passing_hand_nudges_stays_itself(play, tracks, picture, lying):
    picture.hand, picture.bare = True, False
    play(0.6)
    play(0.3, lambda t: [seen(5, 0.25), seen(2, -6)])
    assert {track.die.value: track is lying for track in tracks.all} == {5: True, 2: False}


def test_two_looks_make_a_face_sure_however_slow_the_camera():
    track = Track(seen(), 0)
    track.move_to(seen(), 0)
    track.move_to(seen(), 0.2)
    track.settle()
    assert track.die.sure
