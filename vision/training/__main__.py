"""Train both networks on two cores. Run it again after a stop, and it resumes."""

import argparse
import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from tqdm import tqdm

from training import jobs, polish
from training.courses import COURSES


def _stages(run: jobs.Run) -> Iterator[tuple[Path, list[Callable[[], None]]]]:
    """In order: a folder, and the jobs that fill it side by side."""
    for number in range(run.rounds + 1):
        training = [partial(jobs.train, run, number, name) for name in COURSES if number]
        rendering = [partial(jobs.render, run, number, each) for each in range(run.shards(number))]
        yield run.at(number), [*training, *rendering]
    yield run.polished, [partial(polish.render, run, shard) for shard in range(polish.SHARDS)]
    yield run.polished, [partial(polish.train, run, name) for name in COURSES]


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
    stages = list(_stages(run))
    with (
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), jobs.use_one_core) as pool,
        tqdm(total=sum(len(work) for _, work in stages), unit="job") as progress,
    ):
        for folder, work in stages:
            folder.mkdir(exist_ok=True)
            for job in as_completed([pool.submit(each) for each in work]):
                job.result()
                progress.update()
    print(f"The model is finder.onnx and faces.onnx in {run.polished}.")


if __name__ == "__main__":
    main()
