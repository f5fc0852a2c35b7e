"""A column of a million amounts has few shapes, such as $#,###.##. The rules read one cell of each shape,
and numpy puts the digits of all the others in its place.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from regreport import arrow
from regreport.arrays import Booleans, Floats, Integers
from regreport.reading.cells.markers import Markers
from regreport.text import tidy

_PROBE = 500  # rows
_ANY_DIGIT = np.uint8(ord("1"))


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
