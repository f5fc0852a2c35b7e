"""Tell the added rows by the hashed keys that a results.json of 0.2.0 holds in place of a private file."""

import hashlib
from collections.abc import Iterable
from functools import partial

import numpy as np

from regreport.arrays import Booleans
from regreport.features.drift.ledger import Hashes, mixed, number_hashes
from regreport.features.drift.records import StoredKeys
from regreport.model.batch import Batch
from regreport.model.study import Study
from regreport.reading.table import Categories


async def added_since(stored: StoredKeys, study: Study) -> Booleans | None:
    """For each row of the sample. None if no row is recognised."""
    plan = study.plan
    if not set(stored.columns) <= {plan.id, plan.unit, plan.order_by}:
        return None
    typed = [name for name in stored.columns if name in (plan.unit, plan.order_by)]
    has_id = len(typed) < len(stored.columns)
    hashes = np.concatenate(await study.sample.rows.sum(partial(_row_hashes, typed, has_id)))
    keys = mixed(hashes + _equals_before(hashes))
    if stored.every_key:
        is_known = np.isin(keys.astype(np.uint32), np.frombuffer(stored.every_key, "<u4"))
        return ~is_known if is_known.any() else None
    last = np.flatnonzero(np.isin(keys, np.frombuffer(stored.last_key, "<u8")))
    return np.arange(len(keys)) > last[0] if len(last) else None


def _row_hashes(names: list[str], has_id: bool, batch: Batch) -> list[Hashes]:
    hashes = np.zeros(len(batch), dtype=np.uint64)
    for name in names:
        column = batch.table.groupings.get(name) or batch.table.columns[name]
        if isinstance(column, Categories):
            hashes = mixed(hashes ^ _text_hashes([*column.levels, None])[column.codes])
        else:
            hashes = mixed(hashes ^ number_hashes(column))
    if has_id and batch.table.ids is not None:
        hashes = mixed(hashes ^ _text_hashes(batch.table.ids.to_pylist()))
    return [hashes]


def _text_hashes(texts: Iterable[str | None]) -> Hashes:
    digests = (hashlib.blake2b((text or "").strip().encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), dtype="<u8").astype(np.uint64)


def _equals_before(hashes: Hashes) -> Hashes:
    """Rows with the same key were numbered in their order."""
    order = np.argsort(hashes, kind="stable")
    counts = np.empty_like(hashes)
    counts[order] = np.arange(len(hashes)) - np.searchsorted(hashes[order], hashes[order])
    return counts
