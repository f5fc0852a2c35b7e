"""Guesses at which columns only name or count the rows, and at which is to be explained."""

import re

import numpy as np

from regreport import thresholds
from regreport.column_roles.names import (
    is_named_as_amount,
    is_named_as_code,
    is_named_as_response,
    is_named_as_sum,
    is_named_as_time,
    words_in,
)
from regreport.column_roles.values import FileColumn, is_sorted, looks_like_years

_KIND = re.compile("group|grp|class|region|category|type|.*(그룹|집단|지역|유형)")
_SERIAL = re.compile(
    "no|idx|rownames?|row|obs|observation|unnamed|serial|seq|record|case|.*(순번|연번|사번|학번)"
    "|(case|sub|subj|subject|pat|patient|person|user|hh|fam|sch|school|firm|study|obs|row|p|s|u|uu)(id|no|num)"
)


def is_named_as_kind(name: str) -> bool:
    """A code for sorts of rows, which are worth comparing, and not for individuals."""
    return any(map(_KIND.fullmatch, words_in(name)[-1:]))


def looks_like_id(column: FileColumn) -> bool:
    """Whether it numbers or names the rows or their groups, and so measures nothing."""
    name = column.name
    if column.kind == "date" or not column.is_whole or is_named_as_kind(name):
        return False
    if is_named_as_code(name) or any(map(_SERIAL.fullmatch, words_in(name)[-1:])):
        return column.count > 2 or words_in(name)[-1] in ("id", "rownames")
    if column.kind == "label" or is_named_as_time(name) or looks_like_years(column):
        return False
    if is_named_as_amount(name) or is_named_as_response(name) or name == "x":  # X is what R calls row names
        return False
    return is_running_number(column) or (not is_named_as_sum(name) and _numbers_groups(column))


def is_running_number(column: FileColumn) -> bool:
    """Through the table, in any order and with some gaps, or anew in each group."""
    if column.kind != "number" or not column.is_whole or column.count < 3:
        return False
    known = column.values[~np.isnan(column.values)]
    is_numbering = len(known) == column.count >= thresholds.REGULAR_SHARE * np.ptp(known)
    return bool(is_numbering or np.mean(np.diff(known) == 1) >= thresholds.REGULAR_SHARE)


def _numbers_groups(column: FileColumn) -> bool:
    """Numbers in a row, each with its rows together, or with as many rows as the others."""
    is_dense = column.count >= thresholds.REGULAR_SHARE * (np.ptp(column.distinct) + 1)
    if column.count < thresholds.FEWEST_GROUPS or not is_dense or column.distinct[0] not in (0, 1):
        return False
    return column.is_balanced or (is_sorted(column.values) and not column.tapers)
