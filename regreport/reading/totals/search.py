"""What a search for totals knows of the table, and what it has found. Rows go by position."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.reading.cells.numbers import proven_marks, spelling_in
from regreport.reading.grid import Raw, as_text
from regreport.reading.table import Numbers
from regreport.reading.totals.labels import find_labels


class Search:
    """`used` are the analysis's numeric columns, `cells` all the columns that can bear witness."""

    def __init__(self, used: Mapping[int, Floats], cells: Mapping[int, Raw], numbers: Integers) -> None:
        self.used, self.cells, self.length = used, cells, len(numbers)
        self.set_apart = (np.flatnonzero(np.diff(numbers) > 1) + 1).tolist()  # rows below an empty one
        self.labels = find_labels(cells)
        self.certain: set[int] = set()
        self.doubtful: set[int] = set()
        self.look_alikes: set[int] = set()  # probably observations
        self.summed_columns: dict[int, list[int]] = {}  # by row, where no label tells
        self._parsed = dict(used)

    def amounts(self, row: int) -> dict[int, Floats]:
        """The columns that hold a number in this row."""
        for position, raw in self.cells.items():
            if position not in self._parsed and _has_number(raw, row):
                self._parsed[position] = _rough_numbers(raw)
        return self._parsed

    def others(self, values: Floats, rows: Iterable[int]) -> Floats:
        others = np.delete(values, [*rows, *self.certain])
        return others[np.isfinite(others)]

    def filled(self, row: int) -> list[Floats]:
        return [values for values in self.used.values() if np.isfinite(values[row])]

    def lack_names(self, rows: Sequence[int]) -> bool:
        return any(_are_only_gaps(raw, rows) for raw in self.cells.values())


def _has_number(raw: Raw, row: int) -> bool:
    return not raw.is_date if isinstance(raw, Numbers) else bool(spelling_in(raw.values[raw.codes[row]]))


def _rough_numbers(raw: Raw) -> Floats:
    """An unused column's numbers. It must cause no refusal, so what is unclear is left out."""
    if isinstance(raw, Numbers):
        return raw.values
    mark = "," if proven_marks(raw.values[:200]) == {","} else "."
    values = [spelling.value(mark) if spelling else None for spelling in map(spelling_in, raw.values)]
    return np.array(values, float)[raw.codes]


def _are_only_gaps(raw: Raw, rows: Sequence[int]) -> bool:
    if isinstance(raw, Numbers):
        return bool(np.isnan(raw.values[rows]).all() and np.isnan(raw.values).sum() == len(rows))
    code, *others = set(raw.codes[rows].tolist())
    return not others and not as_text(raw.values[code]) and raw.counts[code] == len(rows)
