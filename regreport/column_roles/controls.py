"""Which unused columns could be controls, and which only restate the response or the focus."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans
from regreport.column_roles.names import is_named_as_amount, words_in
from regreport.column_roles.values import FileColumn

_SIZE = re.compile(
    "exposure|population|pop|size|area|residents|inhabitants|employees|staff|headcount|visitors"
    "|users|customers|hours|days|duration|.*(인구수?|면적|규모|인원|노출)"
)
_EARLIER = re.compile(
    r"(?i)pre|prior|before|base|initial|start|first|last|lag|past|old|사전|이전|기저|초기|전년|전월|작년"
)


def is_named_as_size(name: str) -> bool:
    """An exposure, which a count can follow as closely as a copy would."""
    return any(map(_SIZE.fullmatch, words_in(name)))


def could_be_control(column: FileColumn) -> bool:
    """It varies, most rows have it, and it neither names nor counts the rows."""
    known = column.values[~np.isnan(column.values)]
    if column.count < 2 or len(known) < thresholds.FEWEST_KNOWN * len(column.values):
        return False
    if column.holds_levels:
        return column.count * thresholds.ROWS_PER_COEFFICIENT <= len(known)
    is_numbering = column.is_whole and len(known) == column.count >= thresholds.REGULAR_SHARE * np.ptp(known)
    return not is_numbering or is_named_as_amount(column.name)


def is_near_copy(column: FileColumn, response: FileColumn, foci: Sequence[FileColumn]) -> bool:
    """Whether it only restates one of these, as another unit, a logarithm or a band of the response does.

    It must be far closer to that one than they are to each other, since a common cause is close to both.
    """
    if is_named_as_size(column.name) and not any(is_named_as_size(each.name) for each in (response, *foci)):
        return False
    known = ~np.isnan(column.values)
    between = min((_unshared(response, focus, known) for focus in foci), default=1.0)
    from_response, *from_foci = (_unshared(column, other, known) for other in (response, *foci))
    if min([from_response, *from_foci]) <= thresholds.NEAR_COPY * between:
        return True
    if any(_is_made_of(column, response, focus) for focus in foci):
        return True
    is_close = from_response <= thresholds.MOSTLY_GONE * min(from_foci, default=1.0)
    if is_close and from_response <= thresholds.FOLLOWS_RESPONSE and not _EARLIER.search(column.name):
        return True
    if (
        is_close
        and _is_same_measure(column, response)
        and not _is_named_as_earlier(column.name, response.name)
    ):
        return True
    is_band = _is_band_of(column, response, known) or _is_band_of(response, column, known)
    return is_band and not any(_is_band_of(column, each, known) for each in foci)


def is_remeasured(column: FileColumn, response: FileColumn) -> bool:
    """Whether it is the response by another instrument: on the same scale, and mostly in the same order."""
    if column.count < 2:
        return False
    known = ~np.isnan(column.values)
    is_close = _unshared(column, response, known) <= thresholds.REMEASURED
    may_be_cause = _is_named_as_earlier(column.name, response.name) or is_named_as_size(column.name)
    return is_close and _have_same_scale(column, response) and not may_be_cause


def is_function_of(column: FileColumn, other: FileColumn) -> bool:
    """One that keeps or turns the order, as a logarithm does."""
    return _unshared(column, other, ~np.isnan(column.values)) <= thresholds.NEAR_COPY**2


def _is_made_of(column: FileColumn, response: FileColumn, focus: FileColumn) -> bool:
    """Whether it is their ratio, product, difference or sum, and so gives the response away."""
    if focus.holds_levels or response.holds_levels:
        return False
    with np.errstate(all="ignore"):
        made = [f(response.values, focus.values) for f in (np.divide, np.multiply, np.subtract, np.add)]
    return any(is_function_of(column, replace(response, values=v)) for v in made if np.isfinite(v).all())


def _is_same_measure(column: FileColumn, other: FileColumn) -> bool:
    """By a word of the other's name that is or begins one of its own, or by their scale."""
    own, others = words_in(column.name), words_in(other.name)
    stems = tuple(word for word in others if len(word) > 2)
    is_named_alike = any(word in others or word.startswith(stems) for word in own)
    return is_named_alike or _have_same_scale(column, other)


def _have_same_scale(column: FileColumn, other: FileColumn) -> bool:
    """As amounts with about the same mean and spread."""
    moments = np.array([[np.nanmean(each.values), np.nanstd(each.values)] for each in (column, other)])
    are_amounts = min(column.distinct[0], other.distinct[0]) >= 0
    return bool(are_amounts and np.all(moments.max(axis=0) < thresholds.SAME_SCALE * moments.min(axis=0)))


def _is_named_as_earlier(name: str, other: str) -> bool:
    """A baseline is the same measure as the response too, and the likeliest confounder of all."""
    own, others = ([int(digits) for digits in re.findall(r"\d+", each)] for each in (name, other))
    return bool(_EARLIER.search(name)) or (bool(own) and (own < others or not others))


def _unshared(column: FileColumn, other: FileColumn, known: Booleans) -> float:
    """1 − ρ², for Spearman's ρ. Labels have no order to share."""
    ranks = [each.ranks[known] for each in (column, other)]
    if column.holds_levels or other.holds_levels or not all(map(np.ptp, ranks)):
        return 1.0
    return round(1 - float(np.corrcoef(ranks[0], ranks[1])[0, 1]) ** 2, 9)


def _is_band_of(column: FileColumn, other: FileColumn, known: Booleans) -> bool:
    """In the other's order, each of its values comes in one run."""
    codes, along = column.codes[known], other.codes[known]
    if column.count * thresholds.ROWS_PER_COEFFICIENT > len(codes):
        return False
    in_order = codes[np.lexsort((codes, along))]
    return bool(np.count_nonzero(np.diff(in_order)) < thresholds.RUNS_PER_BAND * column.count)
