"""Background threads whose errors reach the main loop."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


def in_thread(name: str, work: Callable[[], T]) -> Future[T]:
    """Run the work in a daemon thread, and return its future."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=name, daemon=True).start()
    return outcome


def raise_if_crashed(work: Future[Any] | None) -> None:
    """Re-raise the work's error, if it has failed, so that the program ends and is restarted."""
    if work and work.done():
        work.result()
