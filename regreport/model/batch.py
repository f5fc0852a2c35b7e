"""Some of the rows in use, and the ways to pick a few of them from all."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, Selection, largest, row_keys
from regreport.engine.passes import RowStream
from regreport.formula.evaluate import Frame
from regreport.model.values import RowFault, cells, frame_like, place
from regreport.reading.table import DataTable, joined


@dataclass(frozen=True, eq=False)
class Batch:
    table: DataTable
    template: Frame  # without rows: each column's kind, levels and origin
    indices: Integers  # among all the rows in use, from 0
    weights: Floats | None = None
    shows_ids: bool = False

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def source(self) -> "Batch":
        return self

    @cached_property
    def frame(self) -> Frame:
        return frame_like(self.template, self.table)

    @property
    def keys(self) -> Integers:
        """A hash of each row's values, by which rows get an order that is not the file's."""
        columns = (*self.table.columns.values(), *self.table.groupings.values())
        return row_keys([cells(column) for column in columns])

    def take(self, rows: Selection) -> "Batch":
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, table=self.table.take(rows), indices=self.indices[rows], weights=weights)

    def row_name(self, row: int) -> str:
        """Every result names a fitted row through here, so that its id stays private unless asked for."""
        return self.table.row_name(row) if self.shows_ids else str(self.table.row_numbers[row])

    def place(self, row: int) -> str:
        return place(self.table, row)


class MadeFromBatch(Sized, Protocol):
    @property
    def source(self) -> Batch: ...


Form = TypeVar("Form", bound=MadeFromBatch)
AnyForm = TypeVar("AnyForm", bound=Sized)
Summary = TypeVar("Summary")


def join(batches: Sequence[Batch]) -> Batch:
    if len(batches) == 1:
        return batches[0]
    weights = [batch.weights for batch in batches if batch.weights is not None]
    return replace(
        batches[0],
        table=joined([batch.table for batch in batches]),
        indices=np.concatenate([batch.indices for batch in batches]),
        weights=np.concatenate(weights) if weights else None,
    )


async def rows_where(rows: RowStream[Form], is_wanted: Callable[[Form], Booleans]) -> Batch | None:
    """For a condition that a bounded number of rows meet."""

    def wanted(batch: Form) -> list[Batch]:
        chosen = np.flatnonzero(is_wanted(batch))
        if len(chosen) == len(batch):
            return [batch.source]
        return [batch.source.take(chosen)] if len(chosen) else []

    pieces = await rows.sum(wanted)
    return join(pieces) if pieces else None


@dataclass(frozen=True)
class _Leaders:
    values: Floats
    rows: Batch


async def top_rows(rows: RowStream[Form], value_of: Callable[[Form], Floats], count: int) -> Batch:
    """The rows with the largest values, largest first. A row whose value is NaN is passed over."""

    def leaders(values: Floats, batch: Batch) -> _Leaders:
        best = largest(values, count)
        return _Leaders(values[best], batch.take(best))

    def merge(earlier: _Leaders, later: _Leaders) -> _Leaders:
        is_full = len(earlier.values) == count
        if not len(later.values) or (is_full and later.values[0] <= earlier.values[-1]):
            return earlier
        return leaders(np.append(earlier.values, later.values), join([earlier.rows, later.rows]))

    found = await rows.summarise(lambda batch: leaders(value_of(batch), batch.source), merge)
    return found.rows


async def checked_sum(rows: RowStream[AnyForm], of_batch: Callable[[AnyForm], Summary]) -> Summary:
    """A sum that may meet a `RowFault`, which is raised once all the rows with that fault are counted."""

    def summary_or_fault(batch: AnyForm) -> Summary | RowFault:
        try:
            return of_batch(batch)
        except RowFault as fault:
            return fault

    def merge(earlier: Any, later: Any) -> Any:
        if isinstance(earlier, RowFault):
            return earlier.counting(later)
        return later if isinstance(later, RowFault) else earlier + later

    total = await rows.summarise(summary_or_fault, merge)
    if isinstance(total, RowFault):
        raise total
    return total
