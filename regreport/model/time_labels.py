"""Labels that name times, which are compared in their order whatever the alphabet says."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress

from regreport.config.settings import Variable
from regreport.errors import Refusal
from regreport.model.order import times_of_labels
from regreport.model.values import cells
from regreport.reading.source import read_records
from regreport.text import loose_form

_STAGES = (  # of a study, in their order
    "before|pre|prior|baseline|initial|start|beginning|earlier|early|사전|이전|기저|초기|시작|전",
    "during|midline|middle|mid|interim|중간|중",
    "after|post|endline|end|final|later|late|사후|이후|최종|종료|후",
    "followup|추후|추적",
)
_SEPARATORS = re.compile(r"[\W_]+")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PLAINLY_FIRST = re.compile(r"\b(?:before|pre|pretest|사전|전)\b")
_COUNTS_TIME = re.compile(
    r"(?i)(?<![a-z])(?:year|quarter|month|week|day|hour|wave|visit|time|period|t|q)s?(?![a-z])"
    r"|\d ?[년월주일차시]|개월|분기"
)


def in_order_of_time(labels: Sequence[str], variable: Variable) -> list[int] | None:
    """The places of the labels from the earliest on. None unless they say which comes first."""
    times = _stages(labels)
    if times is None and len(labels) == 2 and all(re.search(r"\d", label) for label in labels):
        times = _dates(labels, variable)
    return sorted(range(len(labels)), key=times.__getitem__) if times else None


def _stages(labels: Sequence[str]) -> Sequence[float] | None:
    """Labels that differ in their stage alone, as pretest and posttest do; or else the first of them."""
    spaced = [_SEPARATORS.sub(" ", loose_form(label)) for label in labels]
    readings = [_readings(words.replace(" ", "")) for words in spaced]
    for rest in readings[0]:
        stages = [each[rest] for each in readings if rest in each]
        if len(set(stages)) == len(labels):
            return stages
    follows = [words != "baseline" for words in spaced]
    if not all(follows):
        return follows
    follows = [not _PLAINLY_FIRST.search(words) for words in spaced]
    are_later = all(any(each.values()) for each in compress(readings, follows))
    return follows if follows.count(False) == 1 and are_later else None


def _readings(word: str) -> dict[str, int]:
    """Each stage that the word could name, by what is left of it."""
    found = {}
    for stage, names in enumerate(_STAGES):
        for name in names.split("|"):
            if word.startswith(name):
                found[word.removeprefix(name)] = stage
            elif word.endswith(name):
                found[word.removesuffix(name)] = stage
    return found


def _dates(labels: Sequence[str], variable: Variable) -> Sequence[float] | None:
    """By the year, as dates, or by a count such as that of week 2 and week 10."""
    years = [int(found.group()) for found in map(_YEAR.search, labels) if found]
    if len(set(years)) == len(labels):
        return years
    if years or variable.date_format:
        with suppress(Refusal):
            as_date = Variable(type="date", date_format=variable.date_format)
            days = cells(
                read_records([{"time": label} for label in labels], {"time": as_date}).columns["time"]
            )
            if days[0] < days[1] or days[1] < days[0]:  # so both are known
                return list(days)
    if years or _COUNTS_TIME.search(labels[0]):
        with suppress(Refusal):
            return list(times_of_labels("time", tuple(labels)))
    return None
