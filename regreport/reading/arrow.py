"""Arrow arrays to numpy and back. pyarrow's own conversions import pandas, which takes half a second."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from regreport.arrays import Booleans, Floats, Integers
from regreport.reading.grid import Cell, Cells, Raw, as_text
from regreport.reading.table import Column, Numbers

AnyColumn = TypeVar("AnyColumn", bound=Column)

_TICKS_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_SECONDS_PER_DAY = 86_400


def to_raw(kind: pa.DataType, chunks: Iterable[pa.Array], length: int, wanted: str | None = None) -> Raw:
    """One column. Chunks are consumed one by one, so a file's column is never held twice."""
    if kind == pa.uuid():
        return _cells(map(_as_strings, chunks), length, is_category=True)
    if not _is_usable(kind):
        return Cells(np.zeros(length, np.int32), [""], unusable_type=str(kind))
    if wanted == "category" or not _is_quantity(kind):
        return _cells(chunks, length, is_category=pa.types.is_dictionary(kind))
    values, start = np.empty(length), 0
    for chunk in filter(len, chunks):
        _copy_floats(chunk, values[start : start + len(chunk)])
        start += len(chunk)
    unit = "s" if pa.types.is_duration(kind) else None
    return Numbers(values, _is_date(kind), unit=unit, is_32_bit=kind == pa.float32())


def as_written(column: AnyColumn) -> AnyColumn:
    """The column for comparing with numbers that a user has typed."""
    if isinstance(column, Numbers) and column.is_32_bit:
        return replace(column, values=_view(_as_decimals(_array(column.values.astype(np.float32))), "f8"))
    return column


def to_texts(chunks: Iterable[pa.Array]) -> pa.Array:
    import pyarrow.compute as pc

    texts = [_as_strings(chunk) for chunk in chunks]
    return pc.call_function("utf8_trim_whitespace", [pa.concat_arrays(texts)])


def to_cell(value: object) -> Cell:
    """A Python value of any library as a cell."""
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case str() | int() | datetime():
            return value
        case float() | Decimal():
            return "" if value != value else float(value)
        case date():
            return datetime(value.year, value.month, value.day)
        case timedelta():
            return f"{as_text(value.total_seconds())} s"
        case bytes():
            return value.decode(errors="backslashreplace")
    return "" if value is None else str(value)


def from_texts(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode() for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(texts), buffers)


def take(array: pa.Array, positions: Integers) -> pa.Array:
    return array.take(_array(positions))


def _array(values: NDArray[Any]) -> pa.Array:
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def _as_decimals(array: pa.Array) -> pa.Array:
    """By way of text: the direct cast misrounds a decimal, and shows a 32-bit float's rounding error."""
    return array.cast(pa.string()).cast(pa.float64())


def _is_date(kind: pa.DataType) -> bool:
    return bool(pa.types.is_date(kind) or pa.types.is_timestamp(kind))


def _is_quantity(kind: pa.DataType) -> bool:
    tests = (pa.types.is_floating, pa.types.is_integer, pa.types.is_decimal, pa.types.is_duration, _is_date)
    return kind == pa.bool_() or any(test(kind) for test in tests)


def _is_usable(kind: pa.DataType) -> bool:
    return not pa.types.is_nested(kind) and not isinstance(kind, pa.BaseExtensionType)


def _as_strings(chunk: pa.Array) -> pa.Array:
    if not _is_usable(chunk.type):
        return from_texts([str(to_cell(value)) for value in chunk.to_pylist()])
    return chunk.cast(pa.large_string())


def _copy_floats(chunk: pa.Array, out: Floats) -> None:
    kind = chunk.type
    if pa.types.is_temporal(kind):
        out[:] = _view(chunk, f"i{kind.byte_width}") / _ticks_per_unit(kind)
    elif pa.types.is_decimal(kind):
        out[:] = _view(_as_decimals(chunk), "f8")
    else:
        out[:] = _view(chunk if kind == pa.float64() else chunk.cast(pa.float64(), safe=False), "f8")
    if chunk.null_count:
        out[_nulls(chunk)] = np.nan


def _ticks_per_unit(kind: pa.DataType) -> int:
    """Dates are counted in days and durations in seconds."""
    if pa.types.is_date(kind):
        return 1 if kind == pa.date32() else 1000 * _SECONDS_PER_DAY
    return _TICKS_PER_SECOND[kind.unit] * (_SECONDS_PER_DAY if _is_date(kind) else 1)


def _cells(chunks: Iterable[pa.Array], length: int, is_category: bool) -> Cells:
    seen: dict[Cell, int] = {"": 0}
    codes, start = np.empty(length, np.int32), 0
    for chunk in filter(len, chunks):
        encoded = chunk if pa.types.is_dictionary(chunk.type) else chunk.dictionary_encode()
        distinct = encoded.dictionary
        if distinct.type == pa.float32():
            distinct = _as_decimals(distinct)
        values = map(to_cell, distinct.to_pylist())
        recode = np.array([*(seen.setdefault(value, len(seen)) for value in values), 0], np.int32)
        indices = _view(encoded.indices, str(encoded.type.index_type))
        if encoded.null_count:
            indices = np.where(_nulls(encoded.indices), -1, indices.astype(np.int64))
        codes[start : start + len(chunk)] = recode[indices]
        start += len(chunk)
    return Cells(codes, list(seen), is_category)


def _view(array: pa.Array, dtype: Any) -> NDArray[Any]:
    return np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :]


def _nulls(array: pa.Array) -> Booleans:
    valid = np.unpackbits(np.frombuffer(array.buffers()[0], np.uint8), bitorder="little")
    return np.logical_not(valid[array.offset : array.offset + len(array)])
