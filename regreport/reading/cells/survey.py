"""What the rules can learn about a column. They read one cell of each shape, such as $#,###.##."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from typing import TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from regreport import arrow
from regreport.arrays import Booleans, Floats, Integers
from regreport.config.document import yaml_text
from regreport.config.settings import ColumnKind, Variable
from regreport.engine.workers import Workers, current_workers
from regreport.errors import ConfigKey, Refusal
from regreport.findings import Fact, Finding, Level
from regreport.reading.cells.spelling import Markers, shape_of
from regreport.reading.grid import Grid, Header, Piece, RawRows, fetch, repair
from regreport.reading.table import Convention
from regreport.text import tidy

_PROBE = 500  # rows
_ANY_DIGIT = np.uint8(ord("1"))

T = TypeVar("T")
OfBatch = Callable[[Integers, pa.Array], T]  # is given row numbers and cells

_ENOUGH_SHAPES = 1_000  # a column that has more is one of words
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Alike:
    """Distinct texts that differ only in their digits, and agree in whether the first digit is a zero."""

    example: str  # the first of them, without its flags
    members: Integers  # their places in `texts`
    digits: NDArray[np.uint8]  # a row of character codes for each
    texts: pa.Array
    rows: int  # that hold one of them

    def one_by_one(self, read: Callable[[str], float | None]) -> Floats:
        """For the rare spelling whose shape does not tell how to read it."""
        return np.array([read(self.texts[member].as_py()) for member in self.members.tolist()], float)


def distinct_texts(array: pa.Array) -> tuple[Integers, pa.Array]:
    """Like `arrow.encode`, but texts that hardly repeat are not searched for repeats."""
    is_bare = array.type in (pa.string(), pa.large_string()) and not array.null_count
    if is_bare and len(arrow.encode(array[:_PROBE])[1]) > 0.9 * _PROBE:
        return np.arange(len(array)), array
    return arrow.encode(array)


def count_codes(codes: Integers, count: int) -> Integers:
    """How often each code occurs, -1 apart."""
    return np.bincount(codes + np.int64(1), minlength=count + 1)[1:]


def by_shape(codes: Integers, texts: pa.Array, markers: Markers) -> Iterator[Alike]:
    """The texts that are not missing; the commonest shape first."""
    uses = count_codes(codes, len(texts))
    used = np.flatnonzero(uses)
    if not len(used):
        return
    shapes, digits, starts, lengths = _split(texts)
    starts_with_zero = (lengths > 0) & (digits[starts] == ord("0"))
    keys = np.where(starts_with_zero, 2 * shapes + 1, 2 * shapes)
    narrow_keys = keys[used].astype(np.min_scalar_type(keys.max()))  # which sort faster
    used = used[np.argsort(narrow_keys, kind="stable")]
    bounds = np.flatnonzero(np.diff(keys[used], prepend=-1, append=-1))
    rows_by_key = np.add.reduceat(uses[used], bounds[:-1])
    for index in np.argsort(-rows_by_key, kind="stable").tolist():
        members = used[bounds[index] : bounds[index + 1]]
        own_digits = digits[starts[members, None] + np.arange(lengths[members[0]])]
        is_kept = ~markers.among(texts[members[0].item()].as_py(), own_digits)
        if is_kept.any():
            members = members[is_kept]
            example = markers.without_flags(texts[members[0].item()].as_py())
            yield Alike(example, members, own_digits[is_kept], texts, int(uses[members].sum()))


def convert(
    array: pa.Array, markers: Markers, read: Callable[[Alike], Floats | float]
) -> tuple[Floats, dict[int, str]]:
    """Each row's value, and by position the texts for which `read` gave NaN."""
    codes, texts = distinct_texts(array)
    values = np.full(len(texts) + 1, np.nan)  # the last is for the rows that have no text
    is_unreadable = np.zeros(len(values), bool)
    for alike in by_shape(codes, texts, markers):
        values[alike.members] = read(alike)
        is_unreadable[alike.members] = np.isnan(values[alike.members])
    bad_texts = {code: tidy(texts[code].as_py()) for code in np.flatnonzero(is_unreadable).tolist()}
    bad_rows = np.flatnonzero(is_unreadable[codes]).tolist() if bad_texts else []
    return values[codes], {row: bad_texts[int(codes[row])] for row in bad_rows}


def are_digits(characters: NDArray[np.uint8]) -> Booleans:
    return characters - np.uint8(ord("0")) < 10  # any lower character wraps round


def _split(texts: pa.Array) -> tuple[Integers, NDArray[np.uint8], Integers, Integers]:
    """Each text's shape; all the digits in a row; and where each text's start there, and how many."""
    characters, offsets = _characters(texts)
    is_digit = are_digits(characters)
    masked = characters * ~is_digit + _ANY_DIGIT * is_digit  # faster than np.where
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(masked)]
    shapes, distinct = arrow.encode(pa.Array.from_buffers(pa.large_string(), len(texts), buffers))
    of_shapes, ends = _characters(distinct)
    lengths = np.diff(np.searchsorted(np.flatnonzero(of_shapes == _ANY_DIGIT), ends))[shapes]
    return shapes, np.append(characters[is_digit], _ANY_DIGIT), np.cumsum(lengths) - lengths, lengths


def _characters(texts: pa.Array) -> tuple[NDArray[np.uint8], Integers]:
    """The bytes of all the texts, and the offsets between them."""
    width = "i4" if texts.type == pa.string() else "i8"
    offsets = np.frombuffer(texts.buffers()[1], width, texts.offset + len(texts) + 1)
    offsets = offsets[texts.offset :].astype(np.int64)
    return np.frombuffer(texts.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0]


@dataclass(slots=True)
class Tally:
    """The cells that have one text, or one shape."""

    text: str
    first_row: int
    rows: int = 0
    distinct: int = 0
    has_flags: bool = False

    def __str__(self) -> str:
        return f"'{tidy(self.text)[:_LONGEST_QUOTE]}' (row {self.first_row})"


def rows_in(tallies: Iterable[Tally]) -> int:
    return sum(tally.rows for tally in tallies)


@dataclass
class Survey:
    grid: Grid
    pieces: Sequence[Piece]
    position: int
    name: str
    variable: Variable
    markers: Markers
    precedent: Convention | None = None  # how the column was read in the table that this one must match
    numbers_hold: Callable[[str], bool] = lambda marker: False
    scales: Sequence[tuple[str, ...]] = ()
    repairs: list[Finding] = field(default_factory=list)
    is_plain: bool = True  # any program would read the same values

    @property
    def declared_kind(self) -> ColumnKind | None:
        kind = self.variable.type or (self.precedent.kind if self.precedent else None)
        return "date" if not kind and self.variable.date_format else kind

    @property
    def header(self) -> Header:
        return self.grid.headers[self.position]

    @cached_property
    def top(self) -> pa.Array:
        return next(self.batches())

    def batches(self) -> Iterator[pa.Array]:
        """One after another, for a rule that may stop early."""
        return (rows.columns[self.position] for rows in fetch(self.pieces, [self.position]))

    def top_row_number(self, place: int) -> int:
        return int(next(fetch(self.pieces, [self.position])).row_numbers[place])

    def map(self, of_batch: OfBatch[T]) -> Iterator[T]:
        """A summary of each batch, in order. Workers make them, so `of_batch` must not refer to `self`."""
        workers = Workers() if isinstance(self.pieces[0], RawRows) else current_workers()
        return chain.from_iterable(workers.map(partial(_summarise, of_batch, self.position), self.pieces))

    @cached_property
    def values(self) -> list[Tally]:
        """Every distinct text, missing ones included."""
        tallies: dict[str, Tally] = {}
        for texts, first_rows, counts in self.map(_count_texts):
            for text, first_row, count in zip(texts, first_rows, counts, strict=True):
                if text in tallies:
                    tallies[text].rows += count
                elif text and count:
                    tallies[text] = Tally(text, first_row, count, distinct=1)
        return list(tallies.values())

    @cached_property
    def shapes(self) -> list[Tally]:
        """The shapes of the cells that are not missing, in the order in which they first occur."""
        tallies: dict[str, Tally] = {}
        for found in chain.from_iterable(self.map(partial(_count_shapes, self.markers))):
            tally = tallies.setdefault(_shape_key(found.text), Tally(found.text, found.first_row))
            tally.rows += found.rows
            tally.distinct = max(tally.distinct, found.distinct)
            tally.has_flags |= found.has_flags
            if len(tallies) > _ENOUGH_SHAPES:
                return list(tallies.values())
        return sorted(tallies.values(), key=lambda tally: tally.first_row)

    def refuse_if_unusable(self) -> None:
        if arrow.family(self.top.type) == "other":
            raise self.refusal(f"its type is {self.top.type}, but numbers, dates or labels are needed.")

    def report(self, code: str, level: Level = "note", suggestion: str | None = None, **facts: Fact) -> None:
        self.repairs.append(repair(code, level, suggestion, column=self.name, **facts))

    def refusal(self, problem: str, key: ConfigKey = ()) -> Refusal:
        return Refusal(f"{self.grid.name}, column '{self.name}': {problem}", key)

    def setting(self, line: str) -> str:
        """A line for the config that applies to this column."""
        return f"variables: {{{yaml_text(self.name)}: {{{line}}}}}"


def _shape_key(text: str) -> str:
    """A zero as the first digit stays, since 0.123 cannot be grouped and 007 may be a code."""
    before, zero, after = text.partition("0")
    is_first = not re.search("[1-9]", before)
    return before + zero + shape_of(after) if is_first else shape_of(text)


def _summarise(of_batch: OfBatch[T], position: int, piece: Piece) -> list[T]:
    return [of_batch(rows.row_numbers, rows.columns[position]) for rows in piece.fetch([position])]


def _count_texts(row_numbers: Integers, cells: pa.Array) -> tuple[list[str], list[int], list[int]]:
    """The distinct texts, the row where each first occurs, and how often it does."""
    codes, texts = arrow.encode(cells)
    first_rows = _first_rows(codes, len(texts), row_numbers)
    return texts.to_pylist(), first_rows.tolist(), count_codes(codes, len(texts)).tolist()


def _count_shapes(markers: Markers, row_numbers: Integers, cells: pa.Array) -> list[Tally]:
    codes, texts = distinct_texts(cells)
    first_rows = _first_rows(codes, len(texts), row_numbers)
    tallies, keys = [], set()
    for alike in by_shape(codes, texts, markers):
        first = alike.members[0].item()
        has_flags = alike.example != texts[first].as_py()
        tallies.append(
            Tally(alike.example, int(first_rows[first]), alike.rows, len(alike.members), has_flags)
        )
        keys.add(_shape_key(alike.example))
        if len(keys) > _ENOUGH_SHAPES:
            break
    return tallies


def _first_rows(codes: Integers, count: int, row_numbers: Integers) -> Integers:
    first_rows = np.zeros(count + 1, np.int64)
    first_rows[codes[::-1]] = row_numbers[::-1]  # of two assignments, the later one stands
    return first_rows[:-1]  # the last is for the code -1
