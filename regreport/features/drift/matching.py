"""Tell which rows were added, revised and removed since the baseline.

Its ledger tells exactly. Without one, the rows are told by their position or their time.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.features.changes.baseline import Baseline
from regreport.features.drift.earlier_model import EarlierModel
from regreport.features.drift.ledger import Hashes, Ledger, make_ledger, mixed
from regreport.features.drift.records import Matching, RowChanges, StoredKeys
from regreport.features.drift.stored_keys import added_since
from regreport.model.batch import Batch
from regreport.model.study import Study
from regreport.model.time_order import times_of_labels
from regreport.reading.table import Categories
from regreport.results.root import Results

_SAME_FIT = 1e-7  # relative; well above the rounding of a sum, and below the effect of any one row


@dataclass(frozen=True)
class Match:
    is_added: Booleans  # for each row of the sample
    changes: RowChanges


async def match_rows(
    study: Study, current: Results, ledger: Ledger | None, baseline: Baseline, model: EarlierModel | None
) -> Match | None:
    """None if they cannot be told. `ledger` is this run's, if it has made one."""
    earlier, count = baseline.run, len(study.sample)
    assert earlier is not None
    if baseline.ledger:
        before = Ledger.unpacked(baseline.ledger, earlier.provenance.fingerprint)
        if before and (match := await _by_ledger(study, before, ledger)):
            return match
    if baseline.stated_changes:
        return _as_stated(baseline.stated_changes, count, earlier.fit.n)
    if earlier.provenance.data_sha256 == current.provenance.data_sha256 and count <= earlier.fit.n:
        changes = RowChanges("position", added=0, removed=earlier.fit.n - count, revised=0)
        return Match(np.zeros(count, dtype=bool), changes)
    if model and count >= earlier.fit.n and (match := await _by_fit(study, earlier, model)):
        return match
    if baseline.stored_keys:
        return await _by_stored_keys(study, baseline.stored_keys, earlier.fit.n)
    return _by_time(study, earlier)


def last_time(study: Study) -> float | str | None:
    """The latest row's value of data.order_by, unless that is an id. A label stays one: its rank may move."""
    name, times = study.plan.order_by, study.sample.order
    if name is None or times is None or study.plan.hides_order:
        return None
    column = study.sample.table.columns[name]
    if isinstance(column, Categories):
        return column.levels[int(np.argmax(times_of_labels(name, column.levels) == times[-1]))]
    return float(replace(column, values=times[-1:]).utc_days()[0])


async def _by_ledger(study: Study, before: Ledger, after: Ledger | None) -> Match | None:
    plan = study.plan
    if not set(before.key_columns) <= {plan.id, plan.unit, plan.order_by}:
        return None
    if after is None or after.key_columns != before.key_columns:
        after = await make_ledger(plan, study.sample, before.key_columns)
    match: Match | None
    if before.key_columns:
        match = _by_keys(before, after, "order" if plan.order_by in before.key_columns else "id")
    else:
        match = _by_position(before, after)
    if match is None:
        return None
    return replace(match, changes=replace(match.changes, added_runs=_run_lengths(match.is_added)))


async def _by_stored_keys(study: Study, stored: StoredKeys, count_before: int) -> Match | None:
    """None if more rows seem old than there were: some were late."""
    is_added = await added_since(stored, study)
    if is_added is None or (removed := count_before - int((~is_added).sum())) < 0:
        return None
    matched_by: Matching = "order" if study.plan.order_by in stored.columns else "id"
    return Match(is_added, RowChanges(matched_by, int(is_added.sum()), removed, None, _run_lengths(is_added)))


def _by_keys(before: Ledger, after: Ledger, matched_by: Matching) -> Match:
    """Unchanged rows are paired first, so that a late row is told from the others of its day."""
    has_same_columns = before.value_columns == after.value_columns
    gone, new = np.arange(len(before.keys)), np.arange(len(after.keys))
    if has_same_columns:
        gone, new = _unpaired(before.keys ^ mixed(before.checksums), after.keys ^ mixed(after.checksums))
    removed, added = _unpaired(before.keys[gone], after.keys[new])
    is_added = np.zeros(len(after.keys), dtype=bool)
    is_added[new[added]] = True
    revised = len(new) - len(added) if has_same_columns else None
    return Match(is_added, RowChanges(matched_by, len(added), len(removed), revised))


def _unpaired(before: Hashes, after: Hashes) -> tuple[Integers, Integers]:
    """The positions, in each, of what the other lacks. Equal values are paired in their order."""
    shared = min(len(before), len(after))
    differing = np.flatnonzero(before[:shared] != after[:shared])
    start = int(differing[0]) if len(differing) else shared  # most tables only grow, and need no sorting
    old_order, new_order = (start + np.argsort(each[start:], kind="stable") for each in (before, after))
    old, new = before[old_order], after[new_order]
    return np.sort(old_order[_is_surplus(old, new)]), np.sort(new_order[_is_surplus(new, old)])


def _is_surplus(values: Hashes, others: Hashes) -> Booleans:
    """Both are sorted. The k-th of some equal values is surplus if the others have fewer than k of them."""
    equals_before = np.arange(len(values)) - np.searchsorted(values, values)
    return equals_before >= np.searchsorted(others, values, "right") - np.searchsorted(others, values)


def _by_position(before: Ledger, after: Ledger) -> Match | None:
    """None if rows have moved, as all do that follow one that was put in or taken out."""
    if before.value_columns != after.value_columns:
        return None
    old, new = before.checksums, after.checksums
    shared = min(len(old), len(new))
    differing = np.flatnonzero(old[:shared] != new[:shared])
    if len(differing) > thresholds.MOST_REVISED * shared:
        return None
    moved_back = np.isin(old[differing], np.append(new[differing], new[shared:]))
    moved_up = np.isin(new[differing], old[shared:])
    if moved_back.any() or moved_up.any():
        return None
    changes = RowChanges("position", len(new) - shared, len(old) - shared, len(differing))
    return Match(np.arange(len(new)) >= shared, changes)


def _run_lengths(is_added: Booleans) -> str:
    edges = np.flatnonzero(np.diff(is_added, prepend=False))
    return " ".join(map(str, np.diff(edges, prepend=0, append=len(is_added)).tolist()))


def _as_stated(stated: RowChanges, count: int, count_before: int) -> Match | None:
    """None unless the statement fits both runs' numbers of rows."""
    words = (stated.added_runs or "").split()
    if not all(word.isdecimal() and len(word) <= len(str(count)) for word in words):
        return None
    lengths = list(map(int, words))
    if sum(lengths) != count:
        return None
    added = sum(lengths[1::2])
    removed = count_before - (count - added)
    if removed < 0 or not 0 <= (stated.revised or 0) <= count - added:
        return None
    is_added = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    return Match(is_added, RowChanges(stated.matched_by, added, removed, stated.revised, stated.added_runs))


async def _by_fit(study: Study, baseline: Results, model: EarlierModel) -> Match | None:
    """The first rows, or the last, are the baseline's if they have its mean and its residual sum of squares.

    Fixed effects are not stored, so with them the mean has to do, and only for rows in time order.
    """
    if baseline.absorbed and not study.plan.order_by:
        return None
    count, before = len(study.sample), baseline.fit.n

    def sums(batch: Batch) -> Floats:
        y = model.y(batch)
        squares = np.square(y - model.x(batch) @ model.estimates)
        ends = batch.indices < before, batch.indices >= count - before
        return np.array([[squares[rows].sum(), y[rows].sum()] for rows in ends])

    working, positions = baseline.working, np.arange(count)
    noise = _SAME_FIT * math.sqrt(baseline.fit.ss_total / before)
    candidates = positions >= before, positions < count - before
    for is_added, (squares, total) in zip(candidates, await study.sample.rows.sum(sums), strict=True):
        same_mean = math.isclose(total / before, working.y_mean_unweighted, abs_tol=noise)
        same_residuals = math.isclose(
            squares, working.ss_residual_unweighted, rel_tol=_SAME_FIT, abs_tol=before * noise**2
        )
        if same_mean and (same_residuals or baseline.absorbed):
            matched_by: Matching = "order" if study.plan.order_by else "position"
            revised = 0 if same_residuals else None
            return Match(is_added, RowChanges(matched_by, count - before, 0, revised))
    return None


def _by_time(study: Study, baseline: Results) -> Match | None:
    """The rows after the baseline's last. None if more came before it than it had: some were late."""
    name, times = study.plan.order_by, study.sample.order
    last = baseline.watch.last_time if baseline.watch else None
    if name is None or times is None or baseline.config.data.order_by != study.plan.config.data.order_by:
        return None
    column = study.sample.table.columns[name]
    if isinstance(column, Categories):
        last = dict(zip(column.levels, times_of_labels(name, column.levels), strict=True)).get(str(last))
    else:
        times = replace(column, values=times).utc_days()
    if not isinstance(last, float):
        return None
    is_added = times > last
    added = int(is_added.sum())
    removed = baseline.fit.n - (len(times) - added)
    return Match(is_added, RowChanges("order", added, removed)) if removed >= 0 else None
