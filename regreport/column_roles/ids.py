"""Which columns only name or count the rows. In doubt a column does, and stays out of a starter formula."""

import re
from collections.abc import Collection

import numpy as np

from regreport import thresholds
from regreport.column_roles.names import (
    is_named_as_amount,
    is_named_as_code,
    is_named_as_sum,
    is_named_as_time,
    words_in,
)
from regreport.column_roles.times import looks_like_years
from regreport.column_roles.values import FileColumn

_KIND = re.compile("group|grp|class|region|category|type|treatment|trt|arm|condition|.*(그룹|집단|지역|유형)")
_SERIAL = re.compile(
    "no|idx|rownames?|row|obs|observation|unnamed|serial|seq|record|case|rep|repl|replicate"
    "|.+cod|iso|stratum|strata|psu|judge|rater|observer|interviewer|student|precinct|enum|flight|trial|pair|sample"
    "|.*(순번|연번|사번|학번)"
    "|(?!.*(aid|oid|quid|luid|acid|pid|alid|olid|ovid|mid|rid|kid|bid|esid)$).+id|pid|(firm|user|member|job)id"
    "|(id|case|subj?|pat|obs|row|seq)(no|nr|num)"
)
# One of a kind of thing. No number measures it, so its numbers only tell one from another.
_THING = re.compile(
    "product|item|article|brand|model|machine|device|wafer|part"
    "|panel|specimen|animal|dog|cow|pig|mouse|rat|litter|cage|tank"
    "|rack|chamber|tree|field|farm|station|variety|strain|gen(otype)?|series|season|episode|round|run|attempt"
    "|session|game|match|player|question|task|book|course|teacher|doctor|operator|worker|customer|user"
    "|제품|상품"
)
_VARIABLE = re.compile(r"[xy]\d*|Y|target|outcome|response")  # but X is what R calls its row names
_LONG_CODE = 10_000  # Measurements this large seldom come as numbers in a row.
_NUMBERED = re.compile(
    "iso|order|invoice|account|ticket|phone|licen[cs]e|serial|customer|employee|case|record|row"
)


def is_named_as_kind(name: str) -> bool:
    """A code for sorts of rows, which are worth comparing, and not for individuals."""
    return any(map(_KIND.fullmatch, words_in(name)[-1:]))


def _is_named_as_id(name: str) -> bool:
    """As `subject`, `hhid`, `Unnamed: 0` and `Order number` are."""
    *first, last = words_in(name) or [""]
    if last in ("number", "num") and first:
        return is_named_as_code(first[-1]) or bool(_NUMBERED.fullmatch(first[-1]))
    return "id" in first or is_named_as_code(name) or bool(_SERIAL.fullmatch(last))


def looks_like_id(column: FileColumn, others: Collection[FileColumn]) -> bool:
    """Whether it numbers or names the rows or their groups, and so measures nothing."""
    name = column.name
    if name == "rownames":  # whatever they hold
        return True
    if column.kind == "date" or column.count < 2 or is_named_as_kind(name):
        return False
    if not column.is_whole:  # as wards 3.1 and 3.2
        return column.is_named_as_code and column.has_groups
    if _is_named_as_id(name) or (column.kind == "number" and _THING.fullmatch(name.casefold())):
        is_yes_no = column.count == 2 and column.distinct[0] == 0  # labels too count from 0
        return not is_yes_no or "id" in words_in(name)
    if _VARIABLE.fullmatch(name) or is_named_as_time(name) or looks_like_years(column):
        return False
    if is_named_as_amount(name):
        return words_in(name)[-1] in ("count", "rank") and is_running_number(column)
    if column.kind == "label":  # as S01, S02 and so on
        patterns = {re.sub(r"\d+", "0", label) for label in column.labels.values()}
        return (
            column.count >= thresholds.FEWEST_GROUPS and len(patterns) == 1 and patterns.pop().count("0") == 1
        )
    if is_running_number(column):
        return True
    return not is_named_as_sum(name) and (_rises_evenly(column) or _numbers_groups(column, others))


def is_running_number(column: FileColumn) -> bool:
    """Through the table, in any order and with some gaps, or anew in each group."""
    if column.kind != "number" or not column.is_whole or column.count < 3:
        return False
    return column.is_numbering or bool(np.mean(np.diff(column.known) == 1) >= thresholds.REGULAR_SHARE)


def _rises_evenly(column: FileColumn) -> bool:
    """A file in the order of many whole numbers that are no rarer at either end, whatever their gaps."""
    is_rising = bool(np.all(np.diff(column.known) >= 0))
    return is_rising and column.count >= thresholds.FEWEST_NAMES and not column.tapers


def _numbers_groups(column: FileColumn, others: Collection[FileColumn]) -> bool:
    """Numbers in a row, each with as many rows as the others, with its rows together, or with a trait."""
    is_dense = column.count >= thresholds.REGULAR_SHARE * (np.ptp(column.distinct) + 1)
    has_runs = np.count_nonzero(np.diff(column.codes)) <= column.count
    if column.count < (3 if has_runs else thresholds.FEWEST_GROUPS) or column.distinct[0] < 0:
        return False
    is_long_code = column.distinct[0] >= _LONG_CODE and (column.distinct % 10).any()  # amounts are round
    if has_runs and column.has_groups and is_long_code:
        return True
    is_even = column.is_balanced or (has_runs and not column.tapers)
    if is_dense and (column.distinct[0] >= _LONG_CODE or (column.distinct[0] <= 1 and is_even)):
        return True
    if not is_dense and not (has_runs and np.mean(np.diff(column.distinct) <= 2) >= 0.5):
        return False
    return column.has_groups and any(_is_trait_of(each, column) for each in others)


def _is_trait_of(trait: FileColumn, groups: FileColumn) -> bool:
    """Each group has one value of it, which goes up and down along their numbers, unlike a square."""
    by_group = np.zeros(groups.count + 1, dtype=int)
    by_group[groups.codes] = trait.codes
    only_spells_them = trait.kind == "label" and trait.count >= groups.count
    if only_spells_them or not np.array_equal(by_group[groups.codes], trait.codes):
        return False
    steps = np.sign(np.diff(by_group[:-1]))
    return bool(np.count_nonzero(np.diff(steps[steps != 0])) >= thresholds.FEWEST_GROUPS)
