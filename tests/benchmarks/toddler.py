"""Lets the toddler loose on every build and game, for a million steps."""

import argparse
import json
import logging
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, product

from dicerules import GAMES
from tests.toddler import BUILDS, let_loose

TABLES = list(product(BUILDS, GAMES))


def play(seed):
    """A failure is printed with its steps, and the run goes on to look for others."""
    logging.disable()  # each wire that is pulled is a warning
    build, game = TABLES[seed % len(TABLES)]
    try:
        return let_loose(build, game, lives=10, steps=100, seed_value=seed)
    except Exception:
        print(f"Seed {seed}, {game} on {build}:\n{traceback.format_exc()}", flush=True)
        return Counter(failures=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    options = parser.parse_args()
    tally, firsts = Counter(), count(options.seed, len(TABLES))
    with ProcessPoolExecutor(options.processes) as pool:
        while tally["steps"] < options.steps and tally["failures"] < len(TABLES):
            first = next(firsts)
            tally += sum(pool.map(play, range(first, first + len(TABLES))), Counter())
            print(f"{tally['steps']:,} steps", end="\r", file=sys.stderr, flush=True)
    print("The toddler:", json.dumps(tally))
    sys.exit(bool(tally["failures"]))


if __name__ == "__main__":
    main()
