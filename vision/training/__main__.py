"""Train both networks on two cores. Run it again after a stop, and it resumes."""

import argparse
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from tqdm import tqdm

from training import jobs


def _jobs_of(run: jobs.Run, number: int) -> list[Callable[[], None]]:
    return [
        *(partial(jobs.train, run, number, name) for name in jobs.COURSES if number),
        *(partial(jobs.render, run, number, shard) for shard in range(run.shards(number))),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--share", type=float, default=1.0, help="shorten each round, for a trial")
    run = jobs.Run(**vars(parser.parse_args()))

    run.folder.mkdir(parents=True, exist_ok=True)
    stamp, settings = run.folder / "settings.txt", f"{run.seed} {run.rounds} {run.share}"
    if stamp.exists() and stamp.read_text() != settings:
        parser.error(f"{run.folder} holds a run with other settings: name another --folder.")
    stamp.write_text(settings)

    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    rounds = [_jobs_of(run, number) for number in range(run.rounds + 1)]
    with (
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), jobs.use_one_core) as pool,
        tqdm(total=sum(map(len, rounds)), unit="job") as progress,
    ):
        for number, work in enumerate(rounds):
            run.at(number).mkdir(exist_ok=True)
            for job in as_completed([pool.submit(each) for each in work]):
                job.result()
                progress.update()
    print(f"The model is finder.onnx and faces.onnx in {run.at(run.rounds)}.")


if __name__ == "__main__":
    main()
