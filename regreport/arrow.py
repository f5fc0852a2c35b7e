"""Arrow arrays to numpy and back. pyarrow's own conversions import pandas, which takes half a second."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from regreport.arrays import Booleans, Floats, Integers

LABELS = pa.dictionary(pa.int32(), pa.string())
_TICKS_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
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


def view(array: pa.Array) -> NDArray[Any]:
    """The values of a type of fixed width, without a copy. They are arbitrary where a cell is empty."""
    kind = array.type
    letter = "i"  # as dates and durations are stored too
    if pa.types.is_floating(kind):
        letter = "f"
    elif pa.types.is_unsigned_integer(kind):
        letter = "u"
    values = np.frombuffer(array.buffers()[1] or b"", f"{letter}{kind.byte_width}", array.offset + len(array))
    return values[array.offset :]


def where_present(array: pa.Array, values: NDArray[Any], otherwise: float) -> NDArray[Any]:
    if not array.null_count:
        return values
    is_present = np.unpackbits(np.frombuffer(array.buffers()[0], np.uint8), bitorder="little").view(bool)
    return np.where(is_present[array.offset : array.offset + len(array)], values, otherwise)


def floats(array: pa.Array) -> Floats:
    """Dates are counted in days and durations in seconds."""
    if pa.types.is_decimal(array.type):
        array = as_shown(array)
    if pa.types.is_boolean(array.type):
        array = array.cast(pa.int8())
    values = view(array).astype(float, copy=False)
    if pa.types.is_temporal(array.type) and array.type != pa.date32():
        ticks = _TICKS_PER_SECOND[getattr(array.type, "unit", "ms")]
        values = values / (ticks if pa.types.is_duration(array.type) else ticks * 86_400)
    return where_present(array, values, np.nan)


def as_shown(array: pa.Array) -> pa.Array:
    """Doubles, by way of text: the direct cast misrounds a decimal, and shows a 32-bit float's error."""
    return array.cast(pa.string()).cast(pa.float64())


def encode(array: pa.Array) -> tuple[Integers, pa.Array]:
    """Each row's place among the distinct values, or -1 if it has none, and those values as text."""
    if not pa.types.is_dictionary(array.type):
        if array.type in (pa.uuid(), pa.null()) or len(array) < _FEW:
            places: dict[str, int] = {}
            in_order = [places.setdefault(text or "", len(places)) for text in to_texts(array).to_pylist()]
            return np.array(in_order, np.int32), from_texts(list(places))
        array = array.dictionary_encode()
    codes = view(array.indices).astype(np.int32, copy=False)
    return where_present(array.indices, codes, -1), to_texts(array.dictionary)


def to_texts(array: pa.Array) -> pa.Array:
    if array.type in (pa.string(), pa.large_string()):
        return array
    if pa.types.is_dictionary(array.type):
        return to_texts(array.dictionary_decode())
    if pa.types.is_integer(array.type):
        return array.cast(pa.large_string())
    values = (as_shown(array) if array.type == pa.float32() else array).to_pylist()
    return from_texts([text_of(value) for value in values])


def text_of(value: object) -> str:
    """A Python value of any library as a cell would show it."""
    match value:
        case float() | Decimal():
            return "" if value != value else repr(float(value) + 0).removesuffix(".0")  # −0 + 0 is 0
        case bool():
            return "TRUE" if value else "FALSE"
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
    return pa.LargeStringArray.from_buffers(
        len(texts), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))
    )


def from_numbers(values: NDArray[Any], is_empty: Booleans | None = None) -> pa.Array:
    presence = None if is_empty is None else pa.py_buffer(np.packbits(~is_empty, bitorder="little"))
    buffers = [presence, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def joined(chunks: Sequence[pa.Array]) -> pa.Array:
    return chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)


def own_copy(data: bytes | memoryview) -> pa.Buffer:
    """What Arrow reads. To free Python's memory its threads need the GIL, and a library's exit then hangs."""
    copy = pa.allocate_buffer(len(data))
    pa.FixedSizeBufferWriter(copy).write(data)
    return copy
