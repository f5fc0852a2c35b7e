"""One pass for all the summaries that are due.

Batches depend on the data alone and summaries are merged in the order of the rows, so the number of
workers never changes a bit of a result.
"""

import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from regreport.engine.tasks import Later, Local
from regreport.engine.workers import Workers, current_workers

Batch = TypeVar("Batch", bound=Sized)
Batch_co = TypeVar("Batch_co", bound=Sized, covariant=True)
T = TypeVar("T")
Array = TypeVar("Array", bound=NDArray[Any])

_Steps = tuple[Callable[[Any], Any], ...]  # from a batch as it is read to the form that a summary takes
_Forms = dict[_Steps, Any]
_NO_ROWS = None  # in place of the summary of rows that were all left out


class Partition(Protocol[Batch_co]):
    def __len__(self) -> int: ...

    def batches(self) -> Iterator[Batch_co]: ...


@dataclass(frozen=True)
class _Summary:
    steps: _Steps
    of_batch: Callable[[Any], Any]
    merge: Callable[[Any, Any], Any]

    def merged(self, earlier: Any, later: Any) -> Any:
        if earlier is _NO_ROWS:
            return later
        if later is _NO_ROWS:
            return earlier
        return self.merge(earlier, later)


class Engine(Local):
    """Reads the parts of one table, once for all the summaries that have been asked for since last time."""

    def __init__(
        self, parts: Sequence[Partition[Any]], workers: Workers | None = None, is_small: bool = False
    ) -> None:
        self.passes = 0
        self._parts = parts
        self._workers = workers or current_workers()
        self._due: list[tuple[_Summary, Later[Any]]] = []
        self._answered: deque[Later[Any]] = deque()
        # A table of one batch keeps its design matrix and residuals between passes.
        self._kept_forms: _Forms | None = {} if is_small and not self._workers.is_remote else None

    def ask(self, summary: _Summary) -> Later[Any]:
        later: Later[Any] = Later(self._advance)
        self._due.append((summary, later))
        return later

    def _advance(self) -> None:
        """Everyone who has an answer asks their next question before the rows are read again."""
        if not self._answered:
            self._make_pass()
        while self._answered:
            self._answered.popleft().wake_waiting()

    def _make_pass(self) -> None:
        due, self._due = self._due, []
        summaries = [summary for summary, _ in due]
        work = partial(_summarise_part, summaries, self._kept_forms)
        self.passes += 1
        try:
            totals = _merge_in_order(summaries, self._workers.map(work, self._parts))
        except Exception as error:
            for _, later in due:
                later.fail(error)
        else:
            for (_, later), total in zip(due, totals, strict=True):
                later.succeed(total)
        self._answered.extend(later for _, later in due)


@dataclass(frozen=True, eq=False)
class RowStream(Generic[Batch_co]):
    """All the rows of a table, as batches of some form. A batch without rows is never summarised."""

    engine: Engine
    steps: _Steps = ()

    def map(self, step: Callable[[Batch_co], Batch]) -> "RowStream[Batch]":
        """The same rows in another form, which is made once a batch however many summaries use it."""
        return RowStream(self.engine, (*self.steps, step))

    def summarise(self, of_batch: Callable[[Batch_co], T], merge: Callable[[T, T], T]) -> Later[T]:
        """`merge` gets the summary of earlier rows, then that of the rows that follow them."""
        return self.engine.ask(_Summary(self.steps, of_batch, merge))

    def sum(self, of_batch: Callable[[Batch_co], T]) -> Later[T]:
        """For numbers, arrays, lists and anything else that merges with +."""
        return self.summarise(of_batch, operator.add)

    async def gather(self, of_batch: Callable[[Batch_co], Array]) -> Array:
        """A value for every row. This is the one request whose memory grows with the rows."""
        pieces = await self.sum(lambda batch: [of_batch(batch)])
        whole = np.concatenate(pieces)
        pieces.clear()  # the finished request still refers to them
        return whole  # type: ignore[return-value]


def _summarise_part(
    summaries: Sequence[_Summary], kept_forms: _Forms | None, part: Partition[Any]
) -> list[Any]:
    def summarise_batch(batch: Any) -> list[Any]:
        forms = {} if kept_forms is None else kept_forms
        forms[()] = batch
        return [_summarise(summary, forms) for summary in summaries]

    return _merge_in_order(summaries, map(summarise_batch, part.batches()))


def _summarise(summary: _Summary, forms: _Forms) -> Any:
    batch = _form(summary.steps, forms)
    return summary.of_batch(batch) if len(batch) else _NO_ROWS


def _form(steps: _Steps, forms: _Forms) -> Any:
    if steps not in forms:
        batch = _form(steps[:-1], forms)
        forms[steps] = steps[-1](batch) if len(batch) else batch
    return forms[steps]


def _merge_in_order(summaries: Sequence[_Summary], pieces: Iterable[list[Any]]) -> list[Any]:
    totals: list[Any] = [_NO_ROWS] * len(summaries)
    for piece in pieces:
        totals = [
            summary.merged(total, addition)
            for summary, total, addition in zip(summaries, totals, piece, strict=True)
        ]
    return totals
