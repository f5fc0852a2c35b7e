"""Spread tasks over processes that never outlive the work.

The standard pools feed their workers from threads, and hang when memory is too short to start one.
"""

import gc
import multiprocessing
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from regreport.errors import EnvironmentFailure
from regreport.process import tune_memory

Task = TypeVar("Task")
Result = TypeVar("Result")


def map_in_processes(
    work: Callable[[Task], Result], tasks: Iterable[Task], processes: int
) -> Iterator[Result]:
    """The results in the order of the tasks. A task is made only when a worker is free for it."""
    if processes == 1:
        yield from map(work, tasks)
        return
    finished: dict[int, Result] = {}
    due = 0
    with _workers(work, processes) as workers:
        for place, result in _as_finished(workers, tasks):
            finished[place] = result
            while due in finished:
                yield finished.pop(due)
                due += 1


@contextmanager
def _workers(work: Callable[[Any], Any], count: int) -> Iterator[list[Connection]]:
    context = multiprocessing.get_context("spawn")  # forking a process that has threads can deadlock
    processes, connections = [], []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, theirs), daemon=True)
            process.start()
            theirs.close()
            processes.append(process)
            connections.append(ours)
        for process, connection in zip(processes, connections, strict=True):
            _await_start(process, connection)
        yield connections
    except (EOFError, ConnectionError):
        raise EnvironmentFailure(
            "A worker process crashed or was killed, perhaps for lack of memory."
        ) from None
    finally:
        for process in processes:
            process.kill()
            process.join()


def _await_start(process: BaseProcess, connection: Connection) -> None:
    """On Windows this process holds both ends of the pipe until the worker takes its own. If the worker dies
    before that, the pipe never closes."""
    wait([connection, process.sentinel])
    if not connection.poll():
        raise EOFError
    connection.recv()


def _as_finished(workers: list[Connection], tasks: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    idle = list(workers)
    busy: dict[Connection, int] = {}  # each with the place of its task

    def collect() -> tuple[int, Any]:
        ready = wait(list(busy))
        worker = next(worker for worker in busy if worker in ready)
        outcome, has_failed = worker.recv()
        if has_failed:
            raise outcome
        idle.append(worker)
        return busy.pop(worker), outcome

    for place, task in enumerate(tasks):
        if not idle:
            yield collect()
        worker = idle.pop()
        worker.send(task)
        busy[worker] = place
    while busy:
        yield collect()


def _serve(work: Callable[[Any], Any], parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, without a traceback
    tune_memory()
    with suppress(EOFError, ConnectionError):  # the parent has gone
        parent.send("started")
        while True:
            parent.send(_outcome_of(work, parent.recv()))
            gc.collect(0)  # now, while the layout's boxes are still in the processor's cache


def _outcome_of(work: Callable[[Any], Any], task: Any) -> tuple[Any, bool]:
    try:
        return work(task), False
    except Exception as error:
        error.add_note(traceback.format_exc())
        return error, True
