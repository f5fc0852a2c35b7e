"""Hold stored results against recomputed ones, allowing for another machine's rounding or another release.

Releases judge, word and order their results differently, and add to them. What they must agree on is the
value of each statistic, so each number is given a name that says what it is, and is looked up by that name.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any

from regreport.results.plain import stored_fields

TOLERANCE = 1e-8  # relative

# Where a number is zero in theory, all its digits are rounding, so it is judged against its natural size.
_OF_SIZE_ONE = {
    *("t", "statistic", "f_statistic", "f_classical", "studentized", "cooks_distance", "in_std_errors"),
    *(
        "r",
        "r_squared",
        "adj_r_squared",
        "predicted_r_squared",
        "matrix",
        "autocorrelation",
        "skewness",
        "excess_kurtosis",
    ),
    *("percent_error", "max_abs_percent_error", "relative_bias", "gap", "drift", "total"),
}
_OF_THE_SIZE_OF = {
    "mean": "sd",
    "bias": "rmse",
    "ss_regression": "ss_total",
    "ms_regression": "ms_residual",
    "ss_gain": "ss_left",
    "fitted": "residual",
}
_WITHIN_AN_INTERVAL = ("estimate", "ci_low", "ci_high")

# Settings, judgements, and places in lists.
_NO_STATISTICS = {
    *("schema_version", "config", "provenance", "findings", "verdicts", "reliability", "unreadable", "watch"),
    *("criteria.limits", "criteria.effects", "criteria.requirements"),
    *("changes.findings", "changes.conclusions"),
    *("answer.coefficient", "further_answers.coefficient"),
}
_COMPARISONS = (
    *("answer", "further_answers", "contrasts", "other_differences"),
    *("comparison.answers", "changes.answer", "changes.differences"),
)
_OF_A_COMPARISON = ("variable", "kind", "level", "reference", "segment", "step", "scale", "parts")
# What tells the entries of a list apart. Any other list goes by `name`, or without one by position.
_IDENTITIES = {
    "rows.dropped": ("reason", "column"),
    "rows.lost_contrasts": ("variable", "level"),
    "working.row": ("columns", "observed"),
    "working.all_rows": ("columns", "observed"),
    "checks.lack_of_fit": ("df", "df_left"),  # which differ if a release tests a sample of a large table
    "effects": ("variable", "level", "reference", "kind", "at", "segment", "step", "scale"),
    "turning_points": ("variable", "kind", "at"),
    "sensitivity": ("scenario", "rows_left_out"),
    "hypotheses": ("hypothesis",),
    "event_study": ("variable", "reference"),
    "event_study.periods": ("level",),
    "adoption.periods": ("level",),
    "answer.retests": ("scenario", "rows_left_out", "column"),
    "further_answers.retests": ("scenario", "rows_left_out", "column"),
    "answer.means": ("levels",),
    "further_answers.means": ("levels",),
    "answer.reservations": ("kind", "variable", "side"),
    "further_answers.reservations": ("kind", "variable", "side"),
    **dict.fromkeys(_COMPARISONS, _OF_A_COMPARISON),
}
# On nearly singular data, two ways to compute a diagnostic keep fewer digits than the fit does. A smaller
# difference than this confirms nothing, but is no sign of tampering either.
_DIAGNOSTICS, _DIAGNOSTIC_TOLERANCE = ("checks", "collinearity", "influence"), 1e-4
_DESCRIBE_THE_DATA = ("rows.used", "variables")
_ESTIMATE = "coefficients.estimate"
_METHOD = re.compile(r"\(\w+\)")


def differences(stored: Any, fresh: Any, path: str = "", size: float = 0.0) -> Iterator[str]:
    """Both are plain data, as in results.json."""
    if isinstance(fresh, dict) and isinstance(stored, dict):
        for key in fresh | stored:
            inner = f"{path}.{key}".lstrip(".")
            if key not in fresh:
                yield f"{inner} is added"
            elif key not in stored:
                yield f"{inner} is missing"
            else:
                yield from differences(stored[key], fresh[key], inner, natural_size(key, fresh))
    elif isinstance(fresh, list) and isinstance(stored, list):
        if len(stored) != len(fresh):
            yield f"{path} has {len(stored)} entries, recomputed {len(fresh)}"
            return
        for index, item in enumerate(fresh):
            yield from differences(stored[index], item, f"{path}[{index}]", size)
    elif not _is_same(stored, fresh, size):
        yield describe_difference(path, stored, fresh)


def describe_difference(path: str, stored: Any, fresh: Any) -> str:
    return f"{path} is {stored!r:.70}, recomputed {fresh!r:.70}"


def _is_same(stored: Any, fresh: Any, size: float) -> bool:
    if type(stored) is not type(fresh):
        return False
    if isinstance(fresh, float):
        return is_close(stored, fresh, size)
    return bool(stored == fresh)


def is_close(stored: float, fresh: float, size: float, tolerance: float = TOLERANCE) -> bool:
    return abs(stored - fresh) <= tolerance * max(abs(fresh), size)


def natural_size(key: str, record: Mapping[str, Any]) -> float:
    low, high = record.get("ci_low"), record.get("ci_high")
    if key in _WITHIN_AN_INTERVAL and isinstance(low, float) and isinstance(high, float):
        return high - low
    value = record.get(key)
    if key.endswith("p_value") and isinstance(value, float) and value > 0:
        return value * -2 * math.log(value)  # far in the tail, so much more than its statistic's error
    neighbour = record.get(_OF_THE_SIZE_OF.get(key, ""))
    if isinstance(neighbour, float):
        return abs(neighbour)
    return 1.0 if key in _OF_SIZE_ONE else 0.0


def without_sentences(stored: Any, record: Any) -> Any:
    """`stored` without its `Worded` fields. `record`, of the same shape, tells which those are."""
    if isinstance(stored, list) and isinstance(record, list) and len(stored) == len(record):
        return list(map(without_sentences, stored, record))
    if isinstance(stored, dict) and isinstance(record, Mapping):
        return {key: without_sentences(item, record.get(key)) for key, item in stored.items()}
    kind: Any = type(record)
    if not (isinstance(stored, dict) and is_dataclass(record)):
        return stored
    sentences = set(stored_fields(kind, worded=True)) - set(stored_fields(kind))
    kept = (key for key in stored if key not in sentences)
    return {key: without_sentences(stored[key], vars(record).get(key)) for key in kept}


def with_stored_digits(fresh: Any, stored: Any) -> Any:
    """Results with each number as the first run had it. The two must have no `differences`."""
    if isinstance(fresh, float):
        return stored
    if isinstance(fresh, list | tuple):
        return type(fresh)(map(with_stored_digits, fresh, stored))
    if isinstance(fresh, Mapping):
        return {key: with_stored_digits(value, stored[key]) for key, value in fresh.items()}
    if is_dataclass(fresh) and not isinstance(fresh, type) and isinstance(stored, dict):
        values = {name: with_stored_digits(getattr(fresh, name), item) for name, item in stored.items()}
        return replace(fresh, **values)
    return fresh


@dataclass(frozen=True)
class Statistic:
    value: float
    natural_size: float
    kind: str  # its path, with methods in place of the entries of lists: `sensitivity(CR2).coefficients.t`


@dataclass(frozen=True)
class Discrepancy:
    kind: str
    description: str


@dataclass
class StatisticsComparison:
    """Of the stored statistics, by name."""

    agreeing: list[str] = field(default_factory=list)
    differing: dict[str, Discrepancy] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)  # not computed by this release, or not in the same way

    @property
    def faults(self) -> list[str]:
        return [each.description for each in self.differing.values()]

    @property
    def has_other_values(self) -> bool:
        """Whether another fit goes with other values of the variables. Either alone is a mismatch."""
        unconfirmed = [*self.differing, *self.unmatched]
        has_other_data = any(name.startswith(_DESCRIBE_THE_DATA) for name in unconfirmed)
        has_other_fit = any(name.startswith("coefficients") for name in unconfirmed)
        return has_other_data and has_other_fit


def compare_statistics(
    stored: dict[str, Any], fresh: dict[str, Any], parts: Collection[str]
) -> StatisticsComparison:
    """`stored` and `fresh` are in the form of results.json, and `parts` are keys of it."""
    claimed = dict(_statistics({part: stored.get(part) for part in parts}))
    recomputed = dict(_statistics({part: fresh.get(part) for part in parts}))
    found = StatisticsComparison()
    for name, statistic in claimed.items():
        counterpart = recomputed.get(name)
        if counterpart and is_close(statistic.value, counterpart.value, counterpart.natural_size):
            found.agreeing.append(name)
        elif counterpart and not _differs_in_late_digits(name, statistic.value, counterpart):
            description = describe_difference(name, statistic.value, counterpart.value)
            found.differing[name] = Discrepancy(counterpart.kind, description)
        elif statistic.kind == _ESTIMATE:
            found.differing[name] = Discrepancy(_ESTIMATE, f"{name} is no part of the recomputed model")
        else:
            found.unmatched.append(name)
    for name, statistic in recomputed.items():
        if statistic.kind == _ESTIMATE and name not in claimed:
            found.differing[name] = Discrepancy(_ESTIMATE, f"{name} is missing")
    return found


def _differs_in_late_digits(name: str, stored: float, fresh: Statistic) -> bool:
    is_near = is_close(stored, fresh.value, fresh.natural_size, _DIAGNOSTIC_TOLERANCE)
    return is_near and name.startswith(_DIAGNOSTICS)


def _statistics(
    value: Any, name: str = "", kind: str = "", size: float = 0
) -> Iterator[tuple[str, Statistic]]:
    """Each number under a name such as `comparison[Plain].coefficients[x].t`."""
    path = _METHOD.sub("", kind)
    if path in _NO_STATISTICS or isinstance(value, bool):
        return
    if isinstance(value, int | float):
        yield name, Statistic(value, size, kind)
    elif isinstance(value, list):
        for label, item in zip(_labels(value, path), value, strict=True):
            yield from _statistics(item, f"{name}[{label}]", kind, size)
    elif isinstance(value, dict):
        if path in _IDENTITIES and not name.endswith("]"):  # one record, chosen from many
            name += f"[{_identity(value, path)}]"
        kind += _methods(value)
        for key, item in value.items():
            inner_name, inner_kind = f"{name}.{key}".lstrip("."), f"{kind}.{key}".lstrip(".")
            yield from _statistics(item, inner_name, inner_kind, natural_size(key, value))


def _methods(record: dict[str, Any]) -> str:
    """What a record says of how its numbers were made, where that is not the same throughout a report."""
    methods = [record["scenario"]] if isinstance(record.get("scenario"), str) else []
    if record.get("averaged_over"):
        methods.append("averaged")
    return "".join(f"({method})" for method in methods)


def _labels(entries: list[Any], kind: str) -> Iterator[str]:
    """An entry's identity, and its place among those that share it."""
    seen: Counter[str] = Counter()
    for entry in entries:
        identity = _identity(entry, kind) if isinstance(entry, dict) else ""
        if not identity:
            yield str(seen[identity])
        elif seen[identity]:
            yield f"{identity} #{seen[identity] + 1}"
        else:
            yield identity
        seen[identity] += 1


def _identity(entry: dict[str, Any], kind: str) -> str:
    fields = entry | entry["parts"] if isinstance(entry.get("parts"), dict) else entry
    spellings = (_spelt(fields.get(key)) for key in _IDENTITIES.get(kind, ("name",)))
    return ", ".join(filter(None, spellings))


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(
            f"{key}={_spelt(value[key])}" for key in sorted(value) if value[key] not in (None, [])
        )
    if isinstance(value, list):
        return " ".join(map(_spelt, value))
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value)
