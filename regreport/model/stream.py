"""A table as the rows that passes go over: streamed where that is possible, held where it is not."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from regreport.engine.passes import Engine, RowStream
from regreport.engine.workers import Workers, current_workers, in_threads
from regreport.errors import blame
from regreport.formula.syntax import names_in
from regreport.model.plan import Plan
from regreport.model.time_order import in_time_order
from regreport.reading.table import BATCH_ROWS, Batches, Categories, DataTable, Part

_CELLS_PER_BATCH = 2**21  # of the design matrix
_FEWEST_ROWS_PER_BATCH = 4_096
_BYTES_PER_HELD_CELL = 16  # at least: the pieces, and the table that they are joined into


def needs_all_rows(plan: Plan) -> list[str]:
    """The settings for which every row must be in one machine's memory. No other code holds a table."""
    reasons = {
        "data.order_by": plan.order_by,
        "fixed effects": any(formula.absorbed for formula in plan.formulas),
    }
    return [setting for setting, applies in reasons.items() if applies]


@dataclass(frozen=True)
class Stretch:
    start: int  # the position of its first row in the table
    table: DataTable

    def __len__(self) -> int:
        return len(self.table)


@dataclass(frozen=True)
class _Stretches:
    part: Part
    start: int
    size: int

    def __len__(self) -> int:
        return len(self.part)

    def batches(self) -> Iterator[Stretch]:
        start = self.start
        for table in self.part.batches():
            for first in range(0, len(table), self.size):
                piece = table if len(table) <= self.size else table.take(slice(first, first + self.size))
                yield Stretch(start + first, piece)
            start += len(table)


def stream(plan: Plan, batches: Batches) -> RowStream[Stretch]:
    workers = current_workers()
    if needs_all_rows(plan):
        batches = _held(batches)
        workers = Workers(workers.progress)  # the rows are here, and so is all that is made of them
    if plan.order_by:
        with blame("data", "order_by"):
            batches = Batches.of(in_time_order(batches.whole(), plan.order_by))
    size = _rows_per_batch(plan, batches.template)
    starts = accumulate(map(len, batches.parts), initial=0)
    parts = [_Stretches(part, start, size) for part, start in zip(batches.parts, starts, strict=False)]
    is_one_batch = bool(batches.held) and len(parts) == 1 and len(batches) <= size
    return RowStream(Engine(parts, workers, is_small=is_one_batch))


def _held(batches: Batches) -> Batches:
    """In the batches that they are read in, since joining them would take as much memory again."""
    if batches.held:
        return batches
    read = in_threads(lambda part: list(part.batches()), batches.parts)
    tables = [table for some in read for table in some]
    return Batches(batches.template, tables, tables)


def announce_holding(settings: list[str], batches: Batches) -> None:
    """A cluster is no help with these settings, and its user is told before the first pass."""
    table = batches.template
    cells = len(batches) * (1 + len(table.columns) + len(table.groupings))
    current_workers().expect_all_rows(" and ".join(settings), _BYTES_PER_HELD_CELL * cells)


def _rows_per_batch(plan: Plan, table: DataTable) -> int:
    """Fewer for a wide design, whose width is guessed from the levels of its columns."""

    def levels(name: str) -> int:
        column = table.columns[name]
        return len(column.levels) if isinstance(column, Categories) else 1

    width = 1 + sum(math.prod(map(levels, names_in(*term))) for term in plan.formula.terms)
    size = BATCH_ROWS
    while size > _FEWEST_ROWS_PER_BATCH and size * width > _CELLS_PER_BATCH:
        size //= 2
    return size
