"""Plays rendered scenes through the real tracker and reader, and counts what goes wrong."""

import argparse
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import cv2
import numpy as np

from dicetable.sim.looks import make_look
from dicetable.sim.player import SimulatedPlayer
from dicetable.sim.stage import Stage
from dicevision import Doubt, ThrowTracker
from tests.habits import HABITS
from tests.scenes import SCENES

ALL = SCENES | HABITS
COLUMNS = ("plays", "throws", "wrong", "missed", "doubled", "phantom", "asked", "unasked")
# Size, frames a second, and dice in a throw.
SET_UPS = (
    ((1280, 720), 30, 2),
    ((640, 480), 10, 2),
    ((640, 480), 30, 2),
    ((640, 480), 15, 2),
    ((800, 600), 20, 2),
    ((640, 480), 60, 2),
    ((640, 480), 15, 1),
    ((640, 480), 15, 2),
    ((640, 480), 10, 2),
    ((640, 480), 15, 6),
)


def make_table(seed, size, dice=2, *, varied=True):
    """A player at a stage on which dice already lie."""
    rng = np.random.default_rng(seed)
    player = SimulatedPlayer(
        Stage(make_look(rng, size, varied=varied), np.random.default_rng(seed), dice + 1), rng
    )
    for die in range(dice):
        player.put(die, player.cube(die, player.free_place(np.zeros(2))))
    player.wait(1.4)
    return player


def score(expected, throws, helped):
    """One scene's tally. `helped` holds the times at which the tracker said "too few dice"."""
    tally = Counter(plays=1)
    heard = defaultdict(list)
    for throw in throws:
        earlier = [
            index
            for index, each in enumerate(expected)
            if each.rested_at - (0.3 if each.in_view else 1) < throw.time
        ]
        heard[earlier[-1] if earlier else None].append(throw)
    for throw in heard[None]:
        tally["asked" if throw.doubt else "phantom"] += 1
    for index, each in enumerate(expected):
        counted = [throw for throw in heard[index] if not throw.doubt]
        asked = len(counted) < len(heard[index])
        if each.doubt:
            said = asked or any(0 < at - each.rested_at < 3.6 for at in helped)
            tally["phantom"] += len(counted)
            tally["unasked"] += not said
            continue
        tally["throws"] += 1
        tally["asked"] += asked
        tally["missed"] += not heard[index]
        if counted:
            first, *more = counted
            # Counting dice that are still moving is wrong even if their faces do not change.
            early = each.in_view and first.time < each.rested_at
            tally["wrong"] += first.values != each.values or early
            for throw in more:
                tally["doubled" if throw.values == first.values else "phantom"] += 1
    return tally


@dataclass
class Results:
    tallies: dict = field(default_factory=lambda: defaultdict(Counter))
    faults: list = field(default_factory=list)

    def add(self, other):
        for name, tally in other.tallies.items():
            self.tallies[name].update(tally)
        self.faults += other.faults

    def total(self, *, clean_only=False):
        tallies = (t for name, t in self.tallies.items() if ALL[name].clean or not clean_only)
        return sum(tallies, Counter())


def play(seed, names, set_up=None):
    """The named scenes, one after the other, at one table with one tracker."""
    cv2.setNumThreads(1)
    size, rate, dice = set_up or SET_UPS[seed % len(SET_UPS)]
    player, tracker, results, start = make_table(seed, size, dice), ThrowTracker(), Results(), 0
    first_heard = {}
    for name in names:
        scene = ALL[name]
        if scene.due and dice != 2:
            continue
        tracker.due = scene.due or (dice,)
        tracker.settle(max(first_heard, default=0))
        expected, throws, helped = list(scene.script(player) or ()), [], []
        for now, picture in player.stage.frames(start, player.now, rate):
            throw = tracker.update(picture, now)
            # Once a question is answered, within a second or its scene, its number is ignored.
            if throw and first_heard.setdefault(throw.number, now) >= max(now - 1, start):
                throws.append(throw)
            if tracker.doubt is Doubt.TOO_FEW:
                helped.append(now)
        tally = score(expected, throws, helped)
        results.tallies[name].update(tally)
        if any(tally[column] for column in COLUMNS[2:]):
            results.faults.append((seed, name, start, +tally, expected, throws))
        start = player.now
    return results


def evening(seed):
    """Every scene once and the plain throws more often, in a random order."""
    names = [*SCENES, *["thrown"] * 8, *["snatched-and-thrown-again"] * 3]
    return [str(name) for name in np.random.default_rng(seed).permutation(names)]


def play_evening(seed):
    return play(seed, evening(seed))


def play_habits(seed):
    """Every habit once, in a random order, with two dice."""
    names = map(str, np.random.default_rng(seed).permutation(list(HABITS)))
    return play(seed, ["thrown", *names], (*SET_UPS[seed % len(SET_UPS)][:2], 2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=3000, help="of the first table")
    parser.add_argument("--faults", action="store_true", help="list each fault and question")
    parser.add_argument("--habits", action="store_true", help="play those of tests/habits.py")
    options = parser.parse_args()
    results, began = Results(), time.monotonic()
    with ProcessPoolExecutor(2) as pool:
        seeds = range(options.seed, options.seed + options.throws // 10 + 1)
        for table in pool.map(play_habits if options.habits else play_evening, seeds):
            results.add(table)
            if results.total()["throws"] >= options.throws:
                break
        pool.shutdown(cancel_futures=True)
    print(f"Rendered scenes, {time.monotonic() - began:.0f} s")
    print(f"{'':32}" + "".join(f"{column:>9}" for column in COLUMNS))
    rows = {name: results.tallies[name] for name in ALL if name in results.tallies}
    rows |= {"clean throws": results.total(clean_only=True), "all": results.total()}
    for name, tally in rows.items():
        print(f"{name:32}" + "".join(f"{tally[column] or '.':>9}" for column in COLUMNS))
    for seed, name, start, tally, expected, throws in results.faults * options.faults:
        print(f"\nseed {seed}, {name} from {start:.2f} s: {dict(tally)}")
        print("  due:", [(each.values, round(each.rested_at, 2)) for each in expected])
        print("  got:", [(each.values, round(each.time, 2), str(each.doubt)) for each in throws])


if __name__ == "__main__":
    main()
