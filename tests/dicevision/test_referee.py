"""The referee, given tracks that are made up: no picture is involved."""

import logging
from dataclasses import replace

import pytest

from dicevision import Die, Doubt, Status
from dicevision.tracking.lean import Lean
from dicevision.tracking.pose import Sighting
from dicevision.tracking.referee import Activity, Referee
from dicevision.tracking.track import Arrival, Track, Whereabouts

SHAPE, SIDE, TICK = (600, 800, 3), 30, 0.02


class Bench:
    """Places are in sides of a die, from the middle of the picture."""

    def __init__(self):
        self.referee = Referee(SHAPE, Lean(SHAPE))
        self.tracks, self.due, self.activity, self.now = [], (2,), Activity(), 10.0

    def add(self, value, x, y=0, arrival=Arrival.ROLLED, *, turn=0.0, sure=True, is_die=True):
        foot = (-1.1 * x * SIDE / 800, -1.1 * y * SIDE / 800)
        die = Die(value, 400 + x * SIDE, 300 + y * SIDE, SIDE, 0.99, sure and is_die, foot=foot)
        track = Track(Sighting(die, turn, is_die), self.now, Whereabouts.RESTING, arrival=arrival)
        self.tracks.append(track)
        return track

    def lie(self, *values):
        """Dice that were there from the start, three sides apart."""
        tracks = [self.add(value, 3 * index, 0, Arrival.NONE) for index, value in enumerate(values)]
        assert self.run(0.5) == []
        return tracks

    def hide(self, *tracks, seconds=0.6):
        for track in tracks:
            track.lose(self.now)
        return self.run(seconds)

    def pick_up(self, *tracks):
        for track in tracks:
            track.become(Whereabouts.GONE, self.now)
        return self.run(TICK)

    def run(self, seconds):
        """The values and the doubt of each throw that is told in that time."""
        told = []
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            if throw := self.referee.judge(self.tracks, self.due, self.activity, self.now):
                self.last = throw
                told.append((throw.values, throw.doubt))
            replaced = self.referee.ledger.take_replaced()
            self.tracks = [each for each in self.tracks if each not in replaced]
        return told

    @property
    def shown(self):
        return self.referee.doubt or self.referee.status


@pytest.fixture
def bench():
    return Bench()


@pytest.mark.parametrize("arrival", [Arrival.ROLLED, Arrival.PLACED])
def test_dice_that_arrive_count_at_once_and_only_once(bench, arrival):
    bench.add(5, 0, 0, arrival), bench.add(3, 2, 0, arrival)
    assert bench.run(TICK) == [((3, 5), None)]
    assert (bench.run(5), bench.shown) == ([], Status.READ)


def test_dice_with_no_arrival_are_no_throw(bench):
    bench.lie(3, 5)
    assert (bench.run(5), bench.shown) == ([], Status.READY)


def test_each_decision_is_logged_with_its_reason_and_nothing_else_is(bench, caplog):
    caplog.set_level(logging.INFO, "dicevision.tracking")
    bench.add(5, 0), bench.add(3, 2)
    bench.run(5)
    assert caplog.messages == ["10.02 s: counted 3 5: they rolled and came to rest"]


@pytest.mark.parametrize(
    ("turned_up", "told"),
    [
        ([(1, -3, 0.0), (2, 6, 0.0)], [((1, 2), None)]),
        ([(3, -3, 0.0), (1, 6, 0.0)], [((1, 3), None)]),
        ([(1, 0, 0.0), (2, 6, 0.0)], [((1, 2), Doubt.HIDDEN)]),
        ([(3, -3, 0.6), (5, 6, 0.6)], [((3, 5), Doubt.HIDDEN)]),
        ([(3, -3, 0.0), (5, 6, 0.0)], []),
    ],
    ids=["all changed", "one face changed", "one in its place", "faces kept", "slid"],
)
def test_dice_that_turn_up_from_under_a_hand(bench, turned_up, told):
    bench.hide(*bench.lie(3, 5))
    for value, x, turn in turned_up:
        bench.add(value, x, 0, Arrival.PLACED, turn=turn)
    assert bench.run(3) == told


def test_the_same_faces_are_a_throw_if_they_rolled(bench):
    bench.hide(*bench.lie(3, 5))
    bench.add(3, -3), bench.add(5, 6)
    assert bench.run(3) == [((3, 5), None)]


def test_a_die_that_is_uncovered_first_waits_for_the_other(bench):
    bench.hide(*bench.lie(3, 5))
    bench.add(3, -3, 0, Arrival.PLACED)
    assert bench.run(1) == []
    bench.add(6, 6, 0, Arrival.PLACED)
    assert bench.run(TICK) == [((3, 6), None)]


def test_dice_that_are_pushed_aside_one_by_one_are_no_throw(bench):
    for index, old in enumerate(bench.lie(3, 5)):
        bench.hide(old)
        bench.add(old.die.value, 2 * index, 5, Arrival.PLACED, turn=0.5)
        assert bench.run(0.5) == []
    assert (bench.run(5), bench.shown) == ([], Status.READY)


def test_a_tipped_die_is_no_part_of_the_next_throw(bench):
    first, second = bench.lie(3, 5)
    bench.hide(first)
    bench.add(6, -1, 0, Arrival.PLACED)
    bench.run(0.5)
    bench.hide(second)
    bench.add(2, 5, 5)
    assert bench.run(2) == []


def test_something_that_still_rolls_holds_a_throw_up_but_not_for_ever(bench):
    bench.activity = Activity(rolling=True)
    bench.add(5, 0), bench.add(3, 2)
    assert (bench.run(0.4), bench.run(0.2)) == ([], [((3, 5), None)])


def test_a_thing_that_cannot_be_read_is_asked_about_within_a_second_and_a_half(bench):
    bench.add(5, 0), bench.add(2, 3, is_die=False)
    assert bench.run(1.3) == [((2, 5), Doubt.UNSURE)]


def test_it_is_asked_about_at_once_if_the_dice_are_picked_up(bench):
    dice = bench.add(5, 0), bench.add(2, 3, is_die=False)
    assert (bench.run(0.4), bench.pick_up(*dice)) == ([], [((2, 5), Doubt.UNSURE)])


def test_a_third_die_that_stays_is_asked_about_once(bench):
    bench.lie(1)
    told = []
    for _ in range(2):
        dice = bench.add(5, 3), bench.add(3, 6)
        told += bench.run(1) + bench.pick_up(*dice)
        del bench.tracks[1:]
    assert told == [((3, 5), Doubt.TOO_MANY), ((3, 5), None)]


def test_a_toy_is_no_die(bench):
    bench.add(2, 6, 6, Arrival.PLACED, is_die=False)
    assert (bench.run(5), bench.shown) == ([], Status.READY)
    bench.add(5, 0)
    assert bench.run(2) == []
    bench.add(3, 2)
    assert bench.run(TICK) == [((3, 5), None)]


@pytest.mark.parametrize(("came", "seconds"), [(1, 3.0), (4, 1.3)])
def test_too_few_dice_are_remarked_on(bench, came, seconds):
    bench.due = (5,)
    for index in range(came):
        bench.add(1, 2 * index)
    assert (bench.run(seconds - 0.1), bench.shown) == ([], Status.READY)
    assert (bench.run(0.2), bench.shown) == ([], Doubt.TOO_FEW)


def test_too_few_dice_are_remarked_on_as_soon_as_they_are_picked_up(bench):
    die = bench.add(4, 0)
    bench.run(0.5)
    assert (bench.pick_up(die), bench.shown) == ([], Doubt.TOO_FEW)
    assert (bench.run(2), bench.shown) == ([], Status.READY)


def test_dice_that_roll_and_never_rest_are_remarked_on(bench):
    bench.activity = Activity(rolling=True)
    bench.run(0.3)
    bench.activity = Activity()
    assert (bench.run(1.4), bench.shown) == ([], Doubt.TOO_FEW)


def test_one_die_counts_after_the_wait_or_when_it_is_picked_up(bench):
    bench.due = (1, 2)
    bench.add(4, 0)
    assert (bench.run(1.4), bench.shown, bench.run(0.2)) == ([], Status.WAITING, [((4,), None)])
    bench.tracks.clear()
    die = bench.add(6, 3)
    assert (bench.run(0.5), bench.pick_up(die)) == ([], [((6,), None)])


@pytest.mark.parametrize("then_due", [[(2,)], [(2,), (1, 2)]])
def test_a_die_that_nobody_threw_is_never_counted(bench, then_due):
    """One die is thrown, the other lies there, and UNDO changes what is due during the wait."""
    bench.due = (1, 2)
    bench.lie(3)
    bench.add(4, 5)
    told = bench.run(0.4)
    for bench.due in then_due:
        told += bench.run(0.4)
    assert told + bench.run(5) == []


def test_a_die_that_lay_under_the_hand_during_a_throw_of_one_is_still_old(bench):
    bench.due = (1, 2)
    taken, covered = bench.lie(3, 5)
    bench.hide(taken, covered)
    bench.pick_up(taken)
    bench.add(4, -5)
    assert bench.run(2) == [((4,), None)]
    assert (taken in bench.tracks, covered in bench.tracks) == (False, True)


def test_the_last_of_the_dice_that_were_asked_about_is_no_throw_of_one(bench):
    bench.due = (1, 2)
    good, bad = bench.add(5, 0), bench.add(2, 3, sure=False)
    bench.run(1)
    assert bench.pick_up(bad) + bench.run(2) + bench.pick_up(good) + bench.run(2) == []
    assert bench.shown is Status.READY


def test_throwing_the_bad_die_again_mends_the_throw_under_its_number(bench):
    bench.add(5, 0)
    bad = bench.add(2, 3, sure=False)
    assert (bench.run(1), bench.shown) == ([((2, 5), Doubt.UNSURE)], Doubt.UNSURE)
    asked = bench.last.number
    bench.pick_up(bad)
    bench.add(6, -4)
    assert (bench.run(TICK), bench.last.number) == ([((5, 6), None)], asked)


def test_the_dice_of_an_answered_question_are_old(bench):
    bench.add(5, 0)
    bad = bench.add(2, 3, sure=False)
    bench.run(1)
    bench.referee.settle(bench.last.number)
    bench.pick_up(bad)
    bench.add(6, -4)
    assert bench.run(2) == []


def test_a_soft_picture_gets_time_to_sharpen_before_a_question(bench):
    bench.activity = Activity(soft=True)
    bench.add(5, 0), bench.add(2, 3, sure=False)
    assert (bench.run(0.9), bench.run(0.2)) == ([], [((2, 5), Doubt.UNSURE)])


@pytest.mark.parametrize(("runner_up", "other"), [(6, (5, 6)), (None, ())])
def test_a_throw_tells_its_next_best_reading(bench, runner_up, other):
    strong, weak = bench.add(5, 0), bench.add(4, 2)
    strong.sighting = Sighting(replace(strong.die, runner_up=1))
    weak.sighting = Sighting(replace(weak.die, confidence=0.9, runner_up=runner_up))
    assert (bench.run(TICK), bench.last.other) == ([((4, 5), None)], other)


def test_too_many_dice_are_counted_for_whoever_says_so(bench):
    bench.lie(1, 2)
    bench.add(5, 0, 3), bench.add(4, 2, 3)
    assert (bench.run(1), bench.referee.dice_seen) == ([((4, 5), Doubt.TOO_MANY)], 4)


def test_dice_wait_for_a_third_that_slips_out_of_sight_for_a_moment(bench):
    bench.activity = Activity(slipped=True)
    bench.add(5, 0), bench.add(6, 2)
    assert bench.run(0.1) == []
    bench.activity = Activity()
    bench.add(3, 4)
    assert [doubt for _, doubt in bench.run(1)] == [Doubt.TOO_MANY]


def test_a_die_that_an_unseen_hand_pushes_is_no_throw(bench):
    for track in bench.lie(3, 5):
        bench.hide(track)
        bench.add(track.die.value, (track.die.x - 400) / SIDE, 3, turn=0.5)
        assert bench.run(0.5) == []


@pytest.mark.parametrize(("x", "told"), [(-6, [((3, 6), None)]), (-2, [])])
def test_a_lone_die_that_repeats_a_face_begins_a_throw_unless_it_was_only_pushed(bench, x, told):
    lying = bench.lie(3, 5)
    bench.hide(*lying)
    bench.add(3, x, 0, Arrival.PLACED, turn=0.6)
    bench.pick_up(*lying)
    assert bench.run(2) == []
    bench.add(6, 8)
    assert bench.run(1) == told


def test_a_die_that_seems_to_roll_onto_a_hidden_one_was_turned_where_it_lay(bench):
    turned, other = bench.lie(5, 4)
    bench.hide(turned, other)
    other.become(Whereabouts.RESTING, bench.now)
    bench.add(4, 0)
    assert bench.run(2) == [((4, 4), Doubt.HIDDEN)]


def test_a_die_that_leans_in_throw_after_throw_is_asked_about_each_time(bench):
    for _ in range(4):
        bench.tracks = []
        bench.run(TICK)
        bench.add(2, -3), bench.add(4, 3)
        assert bench.run(1) == [((2, 4), None)]
    for _ in range(12):
        bench.tracks = []
        bench.run(TICK)
        _, leaning = bench.add(2, -3), bench.add(4, 0)
        leaning.sighting = Sighting(replace(leaning.die, foot=(0.45, 0)))
        assert bench.run(1) == [((2, 4), Doubt.LEANING)]


def test_dice_that_were_asked_about_do_not_excuse_their_own_lean(bench):
    for track, foot in ((bench.add(2, -1), (0.2, 0)), (bench.add(4, 1), (-0.2, 0))):
        track.sighting = Sighting(replace(track.die, foot=foot))
    assert bench.run(2) == [((2, 4), Doubt.LEANING)]


def test_a_die_is_not_taken_for_one_that_lay_beside_it_when_it_came(bench):
    (other,) = bench.lie(1)
    bench.add(1, 3)
    bench.run(1)
    bench.hide(other, seconds=0.2)
    bench.add(4, -3)
    assert bench.run(1) == [((1, 4), None)]


def test_it_asks_if_one_of_the_dice_had_no_time_to_be_thrown(bench):
    taken, left = bench.lie(5, 4)
    bench.hide(taken, seconds=1)
    bench.pick_up(taken)
    bench.hide(left, seconds=0.2)
    bench.add(2, 3, 2)
    bench.add(6, 5, -1).just_lost = [left]
    assert bench.run(1) == [((2, 6), Doubt.HIDDEN)]
