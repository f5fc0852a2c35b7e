"""Who does the work of a pass. That never changes a result, so it is set once for a whole run."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from regreport.progress import Progress

CORES = min(os.cpu_count() or 1, 8)

Item = TypeVar("Item")
Part = TypeVar("Part", bound=Sized)
T = TypeVar("T")


class Workers:
    """This machine's threads."""

    is_remote = False

    def __init__(self, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()

    def map(self, work: Callable[[Part], T], parts: Sequence[Part]) -> Iterator[T]:
        """The result for each part of a table, in order. Work, parts and results may all be pickled."""
        lengths = [len(part) for part in parts]
        is_one_task = len(parts) == 1 and not self.is_remote
        results = map(work, parts) if is_one_task else self.distribute(work, parts)
        with self.progress.counting(sum(lengths), "rows") as advance:
            for length, result in zip(lengths, results, strict=True):
                advance(length)
                yield result

    def distribute(self, work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        return in_threads(work, items)

    def expect_all_rows(self, reason: str, size: int) -> None:
        """To be called before about `size` bytes, in proportion to the rows, are gathered here."""


def in_threads(work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
    """The results in the order of the items."""
    pool = ThreadPoolExecutor(CORES)
    running: deque[Future[T]] = deque()
    try:
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > 2 * CORES:  # or results would pile up behind a slow item
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


_chosen: ContextVar[Workers] = ContextVar("workers")


def current_workers() -> Workers:
    return _chosen.get(None) or Workers()


@contextmanager
def working_with(workers: Workers) -> Iterator[None]:
    token = _chosen.set(workers)
    try:
        yield
    finally:
        _chosen.reset(token)
