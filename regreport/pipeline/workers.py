"""Spread tasks over processes that never outlive this one."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import TypeVar

from regreport.errors import EnvironmentFailure

Task = TypeVar("Task")
Result = TypeVar("Result")


def map_in_processes(
    work: Callable[[Task], Result], tasks: Iterable[Task], processes: int
) -> Iterator[Result]:
    if processes == 1:
        yield from map(work, tasks)
        return
    # Spawned, because forking a process that has threads can deadlock.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from pool.map(work, tasks)
    except BrokenProcessPool:
        raise EnvironmentFailure("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, without a traceback
    Thread(target=exit_with_parent, daemon=True).start()
