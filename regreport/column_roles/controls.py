"""Which unused columns could be controls, and which only restate the response or the focus.

The values alone cannot tell a cause from a result, so names and scales are asked too.
"""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers, row_keys
from regreport.column_roles.names import is_named_as_amount, words_in
from regreport.column_roles.times import looks_like_time
from regreport.column_roles.values import FileColumn, looks_like_row_counter

Relation = Literal["copy", "kin", "separate"]

_SIZE = re.compile(
    "exposure|population|pop|size|area|residents|inhabitants|employees|staff|headcount|visitors"
    "|users|customers|hours|days|duration|.*(인구수?|면적|규모|인원|노출)"
)
_EARLIER = re.compile(
    "(pre|prior|before|base|initial|start|first|last|lag|past|old).*|.*(사전|이전|기저|초기|전년|전월|작년).*"
)
# Parts of a word that say how a thing is measured, or only end it, and so make no two names alike.
_IDLE = re.compile(
    "perc(ent(age)?)?|pct|share|rate|ratio|total|count|num(ber)?|avg|mean|index|score|level|^(log|per|var|col)$"
    "|(a?tion|ing|ment|ness|ity|age|e?i?ght|gth|ure|nce|ome|er)?s?$"
)
_LETTERS_IN_COMMON = 4
_ROWS_FOR_IDENTITY = 500  # An identity holds in any rows, so a few hundred show it.
_EXACT = 1e-4  # of the variance, which rounding can leave of an identity. Its root is the least part.


def could_be_control(column: FileColumn, rows_read: int) -> bool:
    """It varies, most rows have it, and it neither names nor counts the rows."""
    if column.count < 2 or len(column.known) < thresholds.FEWEST_KNOWN * len(column.values):
        return False
    if column.holds_levels:
        return column.count * thresholds.ROWS_PER_COEFFICIENT <= len(column.known)
    counts_rows = column.is_numbering or looks_like_row_counter(column, rows_read)  # in a sample it has gaps
    return not counts_rows or is_named_as_amount(column.name)


def relations(
    unused: Sequence[FileColumn], response: FileColumn, foci: Sequence[FileColumn], used: Sequence[FileColumn]
) -> dict[FileColumn, Relation]:
    """A copy restates the model's columns by arithmetic. Kin seems to measure one of them again."""
    amounts = [each for each in (*used, *unused) if each.is_complete and not each.holds_levels]
    by_value = np.argsort(row_keys([each.values for each in (response, *amounts)]))
    rows = by_value[:: max(len(by_value) // _ROWS_FOR_IDENTITY, 1)]
    parts = {part for whole in (response, *foci) for part in _terms_of(whole, amounts, rows)}
    remeasured = [column for column in unused if is_remeasured(column, response)]
    factors = [each for each in amounts if each in used]

    def relation(column: FileColumn) -> Relation:
        if _is_exposure(column, response, foci):
            return "separate"
        is_part = column in parts and not _is_named_as_earlier(column.name, response.name)
        is_product = _terms_of(column, factors, rows, in_logarithms=True)
        if is_part or is_product or _is_near_copy(column, response, foci):
            return "copy"
        is_remeasure = any(_unshared(column, each) <= thresholds.NEAR_COPY for each in remeasured)
        return "kin" if is_remeasure or _is_kin(column, response, foci) else "separate"

    return {column: relation(column) for column in unused}


def is_remeasured(column: FileColumn, response: FileColumn) -> bool:
    """Whether it is the response by another instrument: by two of its order, its scale and its name."""
    if column.count < 2 or _is_named_as_earlier(column.name, response.name) or _is_named_as_size(column.name):
        return False
    is_close = _unshared(column, response) <= thresholds.REMEASURED
    return is_close + _have_same_scale(column, response) + _are_named_alike(column, response) >= 2


def is_function_of(column: FileColumn, other: FileColumn) -> bool:
    """One that keeps or turns the order, as a logarithm does."""
    return _unshared(column, other) <= thresholds.NEAR_COPY**2


def _is_exposure(column: FileColumn, response: FileColumn, foci: Sequence[FileColumn]) -> bool:
    """A size, which a count can follow as closely as a copy would. Over time, sizes grow together."""
    if foci and all(map(_is_time_or_age, foci)) and not response.is_whole:
        return False
    return _is_named_as_size(column.name) and not any(
        _is_named_as_size(each.name) for each in (response, *foci)
    )


def _is_near_copy(column: FileColumn, response: FileColumn, foci: Sequence[FileColumn]) -> bool:
    """Far closer to one of them than they are to each other, since a common cause is close to both."""
    between = min((_unshared(response, focus) for focus in foci), default=1.0)
    return min(_unshared(column, other) for other in (response, *foci)) <= thresholds.NEAR_COPY * between


def _is_kin(column: FileColumn, response: FileColumn, foci: Sequence[FileColumn]) -> bool:
    bands_response = is_band_of(column, response) or is_band_of(response, column)
    if bands_response != any(is_band_of(column, focus) for focus in foci):  # far-apart groups band both
        return True
    if any(
        _are_named_alike(column, each) and _unshared(column, each) <= thresholds.REMEASURED for each in foci
    ):
        return True
    if _is_named_as_baseline(column.name) or _could_be_counted_in(column, response):
        return False
    if foci and all(map(_is_time_or_age, foci)):  # no amount comes before those
        return not column.holds_levels
    from_focus = min((_unshared(column, focus) for focus in foci), default=1.0)
    return _unshared(column, response) <= min(
        thresholds.FOLLOWS_RESPONSE, thresholds.MOSTLY_GONE * from_focus
    )


def _is_time_or_age(column: FileColumn) -> bool:
    is_age = column.kind == "number" and words_in(column.name) in (["age"], ["나이"], ["연령"])
    return is_age or looks_like_time(column)


def _could_be_counted_in(column: FileColumn, response: FileColumn) -> bool:
    """As claims are among policies: both are counts, and the response is a small part of it."""
    is_far_larger = np.nanmean(column.values) * thresholds.MOSTLY_GONE > response.values.mean()
    return bool(column.is_whole and response.is_whole and response.distinct[0] >= 0 and is_far_larger)


def _terms_of(
    whole: FileColumn, columns: Sequence[FileColumn], rows: Integers, in_logarithms: bool = False
) -> list[FileColumn]:
    """Those of the other columns of which it is a weighted sum, or in logarithms a product or a ratio."""
    others = [each for each in columns if each.name != whole.name]
    values: Floats = np.column_stack([each.values[rows] for each in (whole, *others)])
    if in_logarithms:
        values = np.log(np.abs(np.where(values == 0, np.nan, values)))
    values = values[np.isfinite(values).all(axis=1)]
    if (
        whole.holds_levels
        or len(values) <= len(others) + thresholds.FEW_RESIDUAL_DF
        or not np.ptp(values[:, 0])
    ):
        return []
    values = (values - values.mean(axis=0)) / np.where(np.ptp(values, axis=0), values.std(axis=0), np.inf)
    weights = np.linalg.lstsq(values[:, 1:], values[:, 0], rcond=_EXACT)[0]
    if np.var(values[:, 0] - values[:, 1:] @ weights) > _EXACT:
        return []
    return [each for each, weight in zip(others, weights, strict=True) if weight**2 > _EXACT]


def _are_named_alike(column: FileColumn, other: FileColumn) -> bool:
    return not _stems(column.name).isdisjoint(_stems(other.name))


def _stems(name: str) -> set[str]:
    """Its words, and runs of their letters since names are often run together. An end counts as a letter."""
    size = _LETTERS_IN_COMMON if name.isascii() else 2  # two syllables make a Korean word
    words = [word for word in words_in(name) if len(word) >= size - 1 and not _IDLE.fullmatch(word)]
    stems = [f"{_IDLE.sub('', word)}$" for word in words]
    return {*words, *(stem[start : start + size] for stem in stems for start in range(len(stem) - size + 1))}


def _have_same_scale(column: FileColumn, other: FileColumn) -> bool:
    """As amounts with about the same mean and spread."""
    moments = np.array([[np.nanmean(each.values), np.nanstd(each.values)] for each in (column, other)])
    are_amounts = min(column.distinct[0], other.distinct[0]) >= 0
    return bool(are_amounts and np.all(moments.max(axis=0) < thresholds.SAME_SCALE * moments.min(axis=0)))


def _is_named_as_size(name: str) -> bool:
    return any(map(_SIZE.fullmatch, words_in(name)))


def _is_named_as_baseline(name: str) -> bool:
    return any(map(_EARLIER.fullmatch, words_in(name)))


def _is_named_as_earlier(name: str, other: str) -> bool:
    """A baseline is the same measure as the response too, and the likeliest confounder of all."""
    own, others = ([int(digits) for digits in re.findall(r"\d+", each)] for each in (name, other))
    return _is_named_as_baseline(name) or (bool(own) and (own < others or not others))


def _known(column: FileColumn, other: FileColumn) -> Booleans:
    return ~np.isnan(column.values + other.values)


def _unshared(column: FileColumn, other: FileColumn) -> float:
    """1 − ρ², for Spearman's ρ. Labels have no order to share."""
    if column.holds_levels or other.holds_levels:
        return 1.0
    known = _known(column, other)
    ranks = [each.ranks[known] for each in (column, other)]
    if not known.any() or not all(map(np.ptp, ranks)):
        return 1.0
    return round(1 - float(np.corrcoef(ranks[0], ranks[1])[0, 1]) ** 2, 9)


def is_band_of(column: FileColumn, other: FileColumn) -> bool:
    """It has no more values than the other, and in the other's order each of them comes in one run."""
    known = _known(column, other)
    codes, along = column.codes[known], other.codes[known]
    if column.count > other.count or column.count * thresholds.ROWS_PER_COEFFICIENT > len(codes):
        return False
    in_order = np.sort(along * len(known) + codes) % len(known)
    return bool(np.count_nonzero(np.diff(in_order)) < thresholds.RUNS_PER_BAND * column.count)
