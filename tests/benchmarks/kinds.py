"""Measures the reader on drawn dice of each kind that shops sell, face by face.

With --against, it exits with 1 if the newer model has lost a face of any kind.
"""

import sys
from functools import partial

import numpy as np

from tests.benchmarks import scoring
from tests.kinds.catalogue import CONDITIONS, KINDS
from tests.kinds.pictures import draw

EVERY_KIND = KINDS | CONDITIONS
FACES = range(1, 7)
SUPPORTED_FROM = 0.95  # the share of a face's pictures that must be read right and sure


def cases_of(kinds, pictures, seed=0):
    """So many pictures of each face of these kinds: by turns, of two dice and of one."""
    cases = []
    for kind in kinds:
        for face in FACES:
            for number in range(pictures):
                dice = [face] * (2 - number % 2)
                picture = partial(_picture, kind, dice, [seed, face, number, *kind.encode()])
                name = f"{kind}, face {face}, no. {number}"
                cases.append(scoring.Case(name, dice, (kind, (kind, face)), picture))
    return cases


def _picture(kind, dice, seed):
    return draw(np.random.default_rng(seed), EVERY_KIND[kind], dice)


def _share(tally):
    return tally["right_sure"] / tally["photos"]


def supported_faces(tallies):
    """Each pair of a kind and a face that is read well enough."""
    pairs = [group for group in tallies if isinstance(group, tuple)]
    return {pair for pair in pairs if _share(tallies[pair]) >= SUPPORTED_FROM}


def print_table(tallies):
    supported = supported_faces(tallies)
    faces = "".join(f"{face:>6}" for face in FACES)
    print(f"{'Right and sure':25}{faces}{'wrong, sure':>13}{'supported':>11}")
    for kind in filter(tallies.__contains__, EVERY_KIND):
        shares = "".join(f"{_share(tallies[kind, face]):>6.0%}" for face in FACES)
        verdict = "yes" if all((kind, face) in supported for face in FACES) else "no"
        print(f"{kind:25}{shares}{tallies[kind]['wrong_sure']:>13}{verdict:>11}")


def main():
    parser = scoring.parser(__doc__)
    parser.add_argument("--kind", action="append", choices=EVERY_KIND, help="measure only these")
    parser.add_argument("--pictures", type=int, default=100, help="of each face of each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cases = cases_of(options.kind or EVERY_KIND, options.pictures, options.seed)
    tallies = scoring.run(cases, options, print_table)
    if lost := sorted(supported_faces(tallies[0]) - supported_faces(tallies[-1])):
        sys.exit("\n".join(f"No longer supported: {kind}, face {face}" for kind, face in lost))


if __name__ == "__main__":
    main()
