"""What the rules can learn about one column, and where they leave their findings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa

from regreport.arrays import Integers
from regreport.config.document import yaml_text
from regreport.config.settings import ColumnKind, Variable
from regreport.errors import ConfigKey, Refusal
from regreport.findings import Fact, Finding, Level
from regreport.reading import arrow
from regreport.reading.cells.markers import Markers
from regreport.reading.cells.shapes import by_shape, distinct_texts
from regreport.reading.cells.spelling import shape_of
from regreport.reading.grid import Header, repair
from regreport.reading.table import Convention
from regreport.text import tidy

_ENOUGH_SHAPES = 1_000  # a column that has more is one of words
_LONGEST_QUOTE = 60


@dataclass(slots=True)
class Tally:
    """The cells that have one text, or one shape."""

    text: str
    first_row: int
    rows: int = 0
    distinct: int = 0

    def __str__(self) -> str:
        return f"'{tidy(self.text)[:_LONGEST_QUOTE]}' (row {self.first_row})"


@dataclass
class Survey:
    source: str
    name: str
    header: Header
    variable: Variable
    markers: Markers
    batches: Callable[[], Iterator[tuple[Integers, pa.Array]]]  # row numbers and cells
    precedent: Convention | None = None  # how the column was read in the table that this one must match
    numbers_hold: Callable[[str], bool] = lambda marker: False
    repairs: list[Finding] = field(default_factory=list)
    has_flags: bool = False  # known once `shapes` are
    is_plain: bool = True  # any program would read the same values

    @property
    def declared_kind(self) -> ColumnKind | None:
        kind = self.variable.type or (self.precedent.kind if self.precedent else None)
        return "date" if not kind and self.variable.date_format else kind

    @cached_property
    def top(self) -> pa.Array:
        return next(self.batches())[1]

    @cached_property
    def values(self) -> list[Tally]:
        """Every distinct text, missing ones included."""
        tallies: dict[str, Tally] = {}
        for row_numbers, array in self.batches():
            codes, texts = arrow.encode(array)
            counts = np.bincount(codes + np.int64(1), minlength=len(texts) + 1)[1:].tolist()
            first_rows = None
            for code, text in enumerate(texts.to_pylist()):
                if text and counts[code]:
                    if text not in tallies:
                        first_rows = first_rows or _first_rows(codes, len(texts), row_numbers).tolist()
                        tallies[text] = Tally(text, first_rows[code], distinct=1)
                    tallies[text].rows += counts[code]
        return list(tallies.values())

    @cached_property
    def shapes(self) -> list[Tally]:
        """The shapes of the cells that are not missing, in the order in which they first occur."""
        tallies: dict[tuple[str, bool], Tally] = {}
        for row_numbers, array in self.batches():
            codes, texts = distinct_texts(array)
            first_rows = _first_rows(codes, len(texts), row_numbers)
            for alike, rows in by_shape(codes, texts, self.markers):
                key = shape_of(alike.example), alike.digits[0, :1].tobytes() == b"0"
                tally = tallies.setdefault(key, Tally(alike.example, int(first_rows[alike.members[0]])))
                self.has_flags |= alike.example != texts[alike.members[0].item()].as_py()
                tally.rows += rows
                tally.distinct = max(tally.distinct, len(alike.members))
                if len(tallies) > _ENOUGH_SHAPES:
                    return list(tallies.values())
        return sorted(tallies.values(), key=lambda tally: tally.first_row)

    def refuse_if_unusable(self) -> None:
        if arrow.family(self.top.type) == "other":
            raise self.refusal(f"its type is {self.top.type}, but numbers, dates or labels are needed.")

    def report(self, code: str, level: Level = "note", suggestion: str | None = None, **facts: Fact) -> None:
        self.repairs.append(repair(code, level, suggestion, column=self.name, **facts))

    def refusal(self, problem: str, key: ConfigKey = ()) -> Refusal:
        return Refusal(f"{self.source}, column '{self.name}': {problem}", key)

    def setting(self, line: str) -> str:
        """A line for the config that applies to this column."""
        return f"variables: {{{yaml_text(self.name)}: {{{line}}}}}"


def _first_rows(codes: Integers, count: int, row_numbers: Integers) -> Integers:
    first_rows = np.zeros(count + 1, np.int64)
    first_rows[codes[::-1]] = row_numbers[::-1]  # of two assignments, the later one stands
    return first_rows
