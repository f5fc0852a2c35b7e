"""Frequency weights. Each row is repeated in the stream, so that nothing later needs to know of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.arrays import Booleans, Floats
from regreport.column_roles.names import is_named_as_frequency
from regreport.engine.summaries import Moments
from regreport.engine.workers import Workers, current_workers
from regreport.errors import Refusal, blame
from regreport.formula.definitions import refuse_constants_of_fit
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Name
from regreport.model.binding import frame_of
from regreport.model.exclusions import excluded_rows
from regreport.model.plan import Plan
from regreport.reading.table import BATCH_ROWS, Batches, DataTable, Part, joined

MOST_ROWS = 100_000_000
MOST_ROWS_HELD = 10_000_000


@dataclass(frozen=True)
class _RepeatedPart:
    part: Part
    plan: Plan
    length: int

    def __len__(self) -> int:
        return self.length

    def batches(self) -> Iterator[DataTable]:
        for table in self.part.batches():
            ends = np.cumsum(_copies(self.plan, table)).astype(int)
            total = int(ends[-1]) if len(ends) else 0
            for start in range(0, total, BATCH_ROWS):
                places = np.arange(start, min(start + BATCH_ROWS, total))
                yield table.take(np.searchsorted(ends, places, side="right"))


def repeated(plan: Plan, batches: Batches, is_held: bool) -> Batches:
    if plan.frequencies is None:
        return batches
    with blame("model", "weights"):
        refuse_constants_of_fit(plan.frequencies, "frequency weights")
        workers = Workers() if batches.held else current_workers()
        lengths = list(workers.map(partial(_length_repeated, plan), batches.parts))
        most = MOST_ROWS_HELD if is_held else MOST_ROWS
        if sum(lengths) > most:
            held = " with data.order_by or fixed effects" if is_held else ""
            raise Refusal(f"The frequencies add up to {sum(lengths):,.0f} rows; the limit{held} is {most:,}.")
    parts = [_RepeatedPart(part, plan, int(size)) for part, size in zip(batches.parts, lengths, strict=True)]
    copies = Batches(batches.template, parts)
    if is_held or len(copies) <= BATCH_ROWS:
        tables = [table for part in parts for table in part.batches()]
        return Batches.of(joined(tables)) if tables else batches
    return copies


def _length_repeated(plan: Plan, part: Part) -> float:
    return sum(float(_copies(plan, table).sum()) for table in part.batches())


def _copies(plan: Plan, table: DataTable) -> Floats:
    """One of a row that will be left out or refused for its frequency, or that is excluded."""
    assert plan.frequencies is not None
    frame = frame_of(plan, table, plan.weight_columns)
    counts = np.broadcast_to(numbers(plan.frequencies, frame), len(table))
    with np.errstate(invalid="ignore"):
        is_repeated = is_count(counts) & (counts > 1) & ~excluded_rows(plan, table)
    return np.where(is_repeated, np.rint(counts), 1.0)


def is_count(values: Floats) -> Booleans:
    """To within rounding, as share * total is."""
    return np.asarray(np.abs(values - np.rint(values)) <= 1e-9 * np.abs(values))


def refuse_undeclared_counts(plan: Plan, columns: Mapping[str, Moments]) -> None:
    weights = plan.weights
    if plan.config.model.weights_are or not isinstance(weights, Name):
        return
    if is_named_as_frequency(weights.name) and columns[weights.name].is_whole:
        raise Refusal(
            f"'{weights.name}' looks like a count. If each row stands for that many identical observations, "
            "set weights_are: frequency. If each row is the mean of that many, set weights_are: precision.",
            ("model", "weights"),
        )
