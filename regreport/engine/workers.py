"""Who does the work of a pass."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

CORES = min(os.cpu_count() or 1, 8)

Item = TypeVar("Item")
T = TypeVar("T")


class Workers(Protocol):
    def map(self, work: Callable[[Item], T], parts: Sequence[Item]) -> Iterator[T]:
        """The result for each part, in the order of the parts."""


class Threads:
    def map(self, work: Callable[[Item], T], parts: Sequence[Item]) -> Iterator[T]:
        if len(parts) == 1:
            yield work(parts[0])
            return
        pool = ThreadPoolExecutor(CORES)
        running: deque[Future[T]] = deque()
        try:
            for part in parts:
                running.append(pool.submit(work, part))
                if len(running) > 2 * CORES:  # or results would pile up behind a slow part
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
