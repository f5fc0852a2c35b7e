"""Recognise the rows of an earlier run, from a record that is small and holds no row's values.

A row's key is its id, unit and time, or else its position. The keys of a short table are kept as hashes. Of
the values only some sums are kept: Σ value × keyʲ over all rows, for j = 0, 1, 2 and so on. Those are the
syndromes of a Reed–Solomon code, so the difference of two runs' sums tells how many rows differ.
"""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from regreport.arrays import Booleans
from regreport.errors import Refusal
from regreport.formula.definitions import with_inputs
from regreport.model.batch import Batch
from regreport.model.plan import Plan
from regreport.model.sample import EXCERPT_ROWS, Sample
from regreport.reading.table import Categories, Column
from regreport.results.monitoring import Matching, RowChanges, RowLedger

Hashes = NDArray[np.uint64]

MOST_KEYS = 5_000
_MOST_CHECKSUMS, _FEWEST_CHECKSUMS = 33, 3  # 2t + 1 of them count up to t rows
_ROWS_FOR_A_CHECKSUM = 3  # so that the sums are too few to be solved for any row
_PRIME = 2**31 - 1


@dataclass(frozen=True)
class Match:
    is_added: Booleans  # for each row of the sample
    changes: RowChanges


async def make_ledger(plan: Plan, sample: Sample) -> RowLedger:
    is_short = len(sample) <= MOST_KEYS
    identifying = [plan.id if is_short else None, plan.unit if plan.order_by else None, plan.order_by]
    key_columns = list(dict.fromkeys(filter(None, identifying)))
    value_columns = _value_columns(plan)
    if not key_columns and len(sample) > EXCERPT_ROWS:
        return RowLedger([], value_columns, "", "", "")
    keys = await _keys(plan, sample, key_columns)
    checksums: list[int] = []
    if len(sample) <= EXCERPT_ROWS:
        count = min(max(len(sample) // _ROWS_FOR_A_CHECKSUM, _FEWEST_CHECKSUMS), _MOST_CHECKSUMS)
        checksums = _checksums(keys, _row_hashes(value_columns, await sample.excerpt), count)
    return RowLedger(
        key_columns,
        value_columns,
        keys=_packed(np.sort(_shortened(keys))) if key_columns and is_short else "",
        last_key=_packed(keys[-1:].astype("<u8").view("<u4")) if key_columns and not is_short else "",
        checksums=_packed(checksums),
    )


async def match_rows(plan: Plan, sample: Sample, ledger: RowLedger, rows_before: int) -> Match | None:
    """None if the ledger cannot tell."""
    if not set(ledger.key_columns) <= {plan.id, plan.unit, plan.order_by}:
        return None
    if not ledger.key_columns and not ledger.checksums:
        return None
    keys = await _keys(plan, sample, ledger.key_columns)
    is_added = _added(ledger, keys, rows_before)
    if is_added is None:
        return None
    added = int(is_added.sum())
    removed = max(rows_before - (len(sample) - added), 0)
    matched_by = _matching(plan, ledger)

    revised, is_exact = None, True
    if ledger.checksums and ledger.value_columns == _value_columns(plan):
        values = await sample.rows.gather(partial(_row_hashes, ledger.value_columns))
        differing, is_exact = _count_differing(ledger, keys[~is_added], values[~is_added])
        if is_exact or differing > removed:
            revised = max(differing - removed, 0)
    # A row that is put in or taken out shifts all the later ones, which then seem revised.
    if matched_by == "position" and (revised is None or not is_exact or removed):
        return None
    return Match(is_added, RowChanges(matched_by, added, removed, revised, is_exact))


def _matching(plan: Plan, ledger: RowLedger) -> Matching:
    if plan.order_by in ledger.key_columns:
        return "order"
    return "id" if ledger.key_columns else "position"


def _added(ledger: RowLedger, keys: Hashes, rows_before: int) -> Booleans | None:
    if ledger.keys:
        return ~np.isin(_shortened(keys), _unpacked(ledger.keys))
    if not ledger.last_key:
        return np.arange(len(keys)) >= rows_before
    last = np.flatnonzero(np.isin(keys, _unpacked(ledger.last_key).view("<u8")))
    return np.arange(len(keys)) > last[0] if len(last) else None


def _value_columns(plan: Plan) -> list[str]:
    """Those of the file. A computed one can differ in its last bit from one machine to the next."""
    used = [*plan.formula.columns, *plan.formula.absorbed_columns, *plan.weight_columns]
    return sorted(set(with_inputs(plan.computed, used)) - plan.computed.keys())


async def _keys(plan: Plan, sample: Sample, columns: list[str]) -> Hashes:
    """Rows that are alike in all these columns are numbered in their order."""
    if not columns:
        return _mixed(np.arange(1, len(sample) + 1, dtype=np.uint64))
    typed = [name for name in columns if name in (plan.unit, plan.order_by)]
    has_id = len(typed) < len(columns)

    def hashes(batch: Batch) -> Hashes:
        found = _row_hashes(typed, batch)
        if has_id and batch.table.ids is not None:
            found = _mixed(found ^ _text_hashes(batch.table.ids.to_pylist()))
        return found

    keys = await sample.rows.gather(hashes)
    together = np.arange(len(keys)) if columns == [plan.order_by] else np.argsort(keys, kind="stable")
    keys[together] += _places_in_runs(keys[together])
    return _mixed(keys)


def _places_in_runs(values: Hashes) -> Hashes:
    """For each value, how many equal ones come straight before it."""
    places = np.arange(len(values))
    is_first = np.append(True, values[1:] != values[:-1])
    return np.asarray(places - np.maximum.accumulate(places * is_first), dtype=np.uint64)


def _row_hashes(names: Sequence[str], batch: Batch) -> Hashes:
    hashes = np.zeros(len(batch), dtype=np.uint64)
    for name in names:
        column = batch.table.groupings.get(name) or batch.table.columns[name]
        hashes = _mixed(hashes ^ _cell_hashes(column))
    return hashes


def _cell_hashes(column: Column) -> Hashes:
    if isinstance(column, Categories):
        codes, places = np.unique(column.codes, return_inverse=True)
        return _text_hashes(column.levels[code] if code >= 0 else None for code in codes.tolist())[places]
    values = np.where(np.isnan(column.values), np.inf, column.values + 0.0)  # NaN and 0 have several forms
    return values.astype(float).view(np.uint64)


def _text_hashes(texts: Iterable[str | None]) -> Hashes:
    digests = (hashlib.blake2b((text or "").strip().encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), dtype="<u8").astype(np.uint64)


def _mixed(values: Hashes) -> Hashes:
    """SplitMix64's step, after which every bit depends on all the others."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))


def _shortened(keys: Hashes) -> NDArray[np.uint32]:
    return keys.astype(np.uint32)


def _packed(numbers: Sequence[int] | NDArray[np.uint32]) -> str:
    return base64.b64encode(np.asarray(numbers, dtype="<u4").tobytes()).decode()


def _unpacked(text: str) -> NDArray[np.uint32]:
    try:
        return np.frombuffer(base64.b64decode(text), dtype="<u4")
    except ValueError:
        raise Refusal("The baseline's record of its rows is damaged.") from None


def _checksums(keys: Hashes, values: Hashes, count: int) -> list[int]:
    prime = np.uint64(_PRIME)
    bases, terms = keys % prime, values % prime
    sums = []
    for _ in range(count):
        sums.append(int(terms.sum() % prime))
        terms = terms * bases % prime
    return sums


def _count_differing(ledger: RowLedger, keys: Hashes, values: Hashes) -> tuple[int, bool]:
    """How many of the ledger's rows are not among these as they were, and whether that is all of them."""
    before = _unpacked(ledger.checksums).tolist()
    after = _checksums(keys, values, len(before))
    count = _linear_complexity([(was - now) % _PRIME for was, now in zip(before, after, strict=True)])
    return count, 2 * count < len(before)


def _linear_complexity(sequence: list[int]) -> int:
    """The length of the shortest recurrence that yields it, by Berlekamp and Massey's algorithm."""
    recurrence, fallback = [1] + [0] * len(sequence), [1] + [0] * len(sequence)
    length, shift, fallback_error = 0, 1, 1
    for place in range(len(sequence)):
        error = sum(recurrence[lag] * sequence[place - lag] for lag in range(length + 1)) % _PRIME
        if error:
            factor = error * pow(fallback_error, -1, _PRIME)
            shifted = [0] * shift + fallback
            mended = [
                (own - factor * other) % _PRIME for own, other in zip(recurrence, shifted, strict=False)
            ]
            if 2 * length <= place:
                fallback, fallback_error, length, shift = recurrence, error, place + 1 - length, 0
            recurrence = mended
        shift += 1
    return length
