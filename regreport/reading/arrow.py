"""Arrow arrays to numpy and back. pyarrow's own conversions import pandas, which takes half a second."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from regreport.arrays import Booleans, Floats, Integers
from regreport.reading.table import Column, Numbers

AnyColumn = TypeVar("AnyColumn", bound=Column)

LABELS = pa.dictionary(pa.int32(), pa.string())
_TICKS_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_SECONDS_PER_DAY = 86_400
_FEW = 2_000  # so few texts are not worth importing pyarrow.compute for


def family(kind: pa.DataType) -> str:
    """number, date, duration, text, or "other" for lists, images and the like."""
    types = pa.types
    if types.is_floating(kind) or types.is_integer(kind) or types.is_decimal(kind) or types.is_boolean(kind):
        return "number"
    if types.is_date(kind) or types.is_timestamp(kind):
        return "date"
    if types.is_duration(kind):
        return "duration"
    is_other = types.is_nested(kind) or (isinstance(kind, pa.BaseExtensionType) and kind != pa.uuid())
    return "other" if is_other else "text"


def floats(array: pa.Array) -> Floats:
    """Dates are counted in days and durations in seconds. Plain doubles are not copied."""
    kind = array.type
    if not len(array):
        return np.empty(0)
    if pa.types.is_temporal(kind):
        values = view(array, f"i{kind.byte_width}") / _ticks_per_unit(kind)
    elif pa.types.is_decimal(kind):
        values = view(_by_way_of_text(array), "f8")
    elif pa.types.is_boolean(kind):
        values = _bits(array, 1).astype(float)
    else:
        values = view(array, _numpy_type(kind)).astype(float, copy=False)
    return np.where(is_present(array), values, np.nan) if array.null_count else values


def own_copy(data: pa.Buffer) -> pa.Buffer:
    """For Arrow's threads. To free Python's memory they need the GIL, and a library's exit then hangs."""
    copy = pa.allocate_buffer(data.size)
    pa.FixedSizeBufferWriter(copy).write(data)
    return copy


def integers(array: pa.Array) -> Integers:
    """Arbitrary where a cell is empty."""
    return view(array, _numpy_type(array.type))


def _numpy_type(kind: pa.DataType) -> str:
    """As `to_pandas_dtype`, which in older releases of pyarrow imports pandas."""
    letter = "f" if pa.types.is_floating(kind) else "u" if pa.types.is_unsigned_integer(kind) else "i"
    return f"{letter}{kind.byte_width}"


def is_present(array: pa.Array) -> Booleans:
    return _bits(array, 0)


def as_written(column: AnyColumn) -> AnyColumn:
    """The column for comparing with numbers that a user has typed."""
    if isinstance(column, Numbers) and column.is_32_bit:
        return replace(column, values=floats(_by_way_of_text(from_numbers(column.values.astype("f4")))))
    return column


def encode(array: pa.Array) -> tuple[Integers, pa.Array]:
    """Each row's place among the distinct values, or -1 if it has none, and those values as text."""
    if not pa.types.is_dictionary(array.type):
        if array.type == pa.uuid() or len(array) < _FEW:
            places: dict[str | None, int] = {None: -1}
            codes = [places.setdefault(text, len(places) - 1) for text in to_texts(array).to_pylist()]
            return np.array(codes, np.int32), from_texts([text for text in places if text is not None])
        array = array.dictionary_encode()
    if array.null_count == len(array):
        return np.full(len(array), -1), from_texts([])
    indices = integers(array.indices)
    if array.null_count:
        indices = np.where(is_present(array.indices), indices.astype(np.int64), -1)
    return indices, to_texts(array.dictionary)


def to_texts(array: pa.Array) -> pa.Array:
    kind = array.type
    if kind in (pa.string(), pa.large_string()):
        return array
    if pa.types.is_dictionary(kind):
        return to_texts(array.dictionary_decode())
    if pa.types.is_integer(kind) or kind == pa.string_view():
        return array.cast(pa.large_string())
    values = (_by_way_of_text(array) if kind == pa.float32() else array).to_pylist()
    return from_texts([text_of(value) for value in values])


def text_of(value: object) -> str:
    """A Python value of any library as a cell would show it."""
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case float() | Decimal():
            return "" if value != value else repr(float(value) + 0).removesuffix(".0")  # −0 + 0 is 0
        case datetime() if value.time() == time() and not value.tzinfo:
            return str(value.date())
        case timedelta():
            return f"{text_of(value.total_seconds())} s"
        case bytes():
            return value.decode(errors="backslashreplace")
    return "" if value is None else str(value)


def from_texts(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode() for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(texts), buffers)


def from_numbers(values: NDArray[Any]) -> pa.Array:
    buffers = [None, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def joined(chunks: Sequence[pa.Array]) -> pa.Array:
    return chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)


def view(array: pa.Array, dtype: Any, extra: int = 0) -> NDArray[Any]:
    """The array's values; with one extra, the offsets of its strings."""
    return np.frombuffer(array.buffers()[1] or b"", dtype, array.offset + len(array) + extra)[array.offset :]


def _bits(array: pa.Array, buffer: int) -> Booleans:
    bits = np.unpackbits(np.frombuffer(array.buffers()[buffer], np.uint8), bitorder="little")
    return bits[array.offset : array.offset + len(array)].view(bool)


def _by_way_of_text(array: pa.Array) -> pa.Array:
    """The direct cast misrounds a decimal, and shows a 32-bit float's rounding error."""
    return array.cast(pa.string()).cast(pa.float64())


def _ticks_per_unit(kind: pa.DataType) -> int:
    if pa.types.is_date(kind):
        return 1 if kind == pa.date32() else 1000 * _SECONDS_PER_DAY
    return _TICKS_PER_SECOND[kind.unit] * (_SECONDS_PER_DAY if pa.types.is_timestamp(kind) else 1)
