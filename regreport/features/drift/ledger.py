"""The private record of a run's rows: a 64-bit key and a checksum for each.

Anyone who holds it can test guesses of an id and its values, so it is as private as the data. It goes in a
file of its own, and nothing in the results is derived from its hashes.
"""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from regreport.arrow import from_texts, where_present
from regreport.formula.definitions import with_inputs
from regreport.model.batch import Batch
from regreport.model.plan import Plan
from regreport.model.sample import Sample
from regreport.reading.table import Categories, Column, Numbers

Hashes = NDArray[np.uint64]


@dataclass(frozen=True, eq=False)
class Ledger:
    key_columns: list[str]  # the id, the unit and the time; without them a row is known by its position
    value_columns: list[str]
    keys: Hashes  # in the order of the sample; empty without key columns
    checksums: Hashes  # of each row's values

    def packed(self, fingerprint: str) -> bytes:
        """A NumPy archive, tied to its run by the fingerprint."""
        file = io.BytesIO()
        np.savez(file, fingerprint=fingerprint, **vars(self))
        return file.getvalue()

    @staticmethod
    def unpacked(content: bytes, fingerprint: str) -> "Ledger | None":
        """None if it is damaged, or another run's."""
        try:
            with np.load(io.BytesIO(content), allow_pickle=False) as stored:
                if stored["fingerprint"] != fingerprint:
                    return None
                columns = stored["key_columns"].tolist(), stored["value_columns"].tolist()
                return Ledger(*columns, stored["keys"], stored["checksums"])
        except (zipfile.BadZipFile, EOFError, KeyError, ValueError, NotImplementedError, OSError):
            return None


async def make_ledger(plan: Plan, sample: Sample, key_columns: list[str] | None = None) -> Ledger:
    """`key_columns` are those of an earlier ledger, if this one is to be held against it."""
    if key_columns is None:
        identifying = plan.id, plan.unit if plan.order_by else None, plan.order_by
        key_columns = list(dict.fromkeys(filter(None, identifying)))
    typed = [name for name in key_columns if name in (plan.unit, plan.order_by)]
    value_columns = _value_columns(plan)
    hashes = partial(_keys_and_checksums, typed, len(typed) < len(key_columns), value_columns)
    keys, checksums = zip(*await sample.rows.sum(hashes), strict=True)
    return Ledger(key_columns, value_columns, np.concatenate(keys), np.concatenate(checksums))


def _value_columns(plan: Plan) -> list[str]:
    """Those of the file. A computed one can differ in its last bit from one machine to the next."""
    used = [*plan.formula.columns, *plan.formula.absorbed_columns, *plan.weight_columns]
    return sorted(set(with_inputs(plan.computed, used)) - plan.computed.keys())


def _keys_and_checksums(
    key_columns: list[str], has_id: bool, value_columns: list[str], batch: Batch
) -> list[tuple[Hashes, Hashes]]:
    keys = np.zeros(0, dtype=np.uint64)
    if key_columns or has_id:
        keys = _row_hashes(key_columns, batch)
    if has_id:
        keys = mixed(keys ^ _text_hashes(batch.table.ids))
    return [(keys, _row_hashes(value_columns, batch))]


def _row_hashes(names: Sequence[str], batch: Batch) -> Hashes:
    hashes = np.zeros(len(batch), dtype=np.uint64)
    for name in names:
        column = batch.table.groupings.get(name) or batch.table.columns[name]
        hashes = mixed(hashes ^ _cell_hashes(column))
    return hashes


def _cell_hashes(column: Column) -> Hashes:
    if isinstance(column, Categories):
        of_level = np.zeros(len(column.levels) + 1, dtype=np.uint64)  # a missing code, -1, picks the last
        present = np.flatnonzero(np.bincount(column.codes + 1)[1:])
        of_level[present] = _text_hashes(from_texts([column.levels[code] for code in present.tolist()]))
        return of_level[column.codes]
    return number_hashes(column)


def number_hashes(column: Numbers) -> Hashes:
    values = column.utc_days()  # the same on any clock; other numbers stay as they are
    values = np.where(np.isnan(values), np.inf, values + 0.0)  # NaN and 0 have several forms
    return values.astype(float, copy=False).view(np.uint64)


def _text_hashes(texts: pa.Array) -> Hashes:
    """Multilinear hashing (Lemire and Kaser 2014): Σ (byteᵢ + 1)·mᵢ mod 2⁶⁴, with fixed pseudo-random mᵢ."""
    _, offsets, content = texts.buffers()
    offset_type = np.int64 if texts.type == pa.large_string() else np.int32
    bounds = np.frombuffer(offsets, offset_type, texts.offset + len(texts) + 1)[texts.offset :]
    letters = np.frombuffer(content or b"", np.uint8)[bounds[0] : bounds[-1]]
    bounds, lengths = bounds - bounds[0], np.diff(bounds)
    places = np.arange(len(letters)) - np.repeat(bounds[:-1], lengths)
    multipliers = mixed(np.arange(lengths.max(initial=0), dtype=np.uint64))
    sums = np.zeros(len(letters) + 1, dtype=np.uint64)
    np.cumsum(multipliers[places] * (letters + np.uint16(1)), out=sums[1:])
    return where_present(texts, np.diff(sums[bounds]), 0)


def mixed(values: Hashes) -> Hashes:
    """SplitMix64's step (Steele, Lea and Flood 2014), after which every bit depends on all the others."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
