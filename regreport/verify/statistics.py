"""Compare the statistics that another release stored with those that this one computes.

Releases judge, word and order their results differently, and add to them. What they must agree on is the
value of each statistic, so each number is given a name that says what it is, and is looked up by that name.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from regreport.verify.agreement import describe_difference, is_close, natural_size

# Settings, judgements, and places in lists.
_NO_STATISTICS = {
    *("schema_version", "config", "provenance", "findings", "verdicts", "reliability", "unreadable", "watch"),
    *("criteria.limits", "criteria.effects", "criteria.requirements"),
    *("changes.findings", "changes.conclusions"),
}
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
}
# How rows are counted before the fit, and what a criterion's text refers to, may change between releases.
_MAY_BE_REDEFINED = ("rows.read", "rows.dropped", "rows.lost_contrasts", "criteria")
# On nearly singular data, two ways to compute a diagnostic keep fewer digits than the fit does. A smaller
# difference than this confirms nothing, but is no sign of tampering either.
_DIAGNOSTICS, _DIAGNOSTIC_TOLERANCE = ("checks", "collinearity", "influence"), 1e-4
_DESCRIBE_THE_DATA = ("rows.used", "variables")


@dataclass(frozen=True)
class Statistic:
    value: float
    natural_size: float


@dataclass
class Comparison:
    """Of the stored statistics, by name."""

    agreeing: list[str] = field(default_factory=list)
    differing: dict[str, str] = field(default_factory=dict)  # with both values in words
    unmatched: list[str] = field(default_factory=list)  # not computed by this release, or not in the same way

    @property
    def data_was_read_otherwise(self) -> bool:
        """Whether another fit goes with other values of the variables. Either alone is a mismatch."""
        unconfirmed = [*self.differing, *self.unmatched]
        has_other_data = any(name.startswith(_DESCRIBE_THE_DATA) for name in unconfirmed)
        has_other_fit = any(name.startswith("coefficients") for name in unconfirmed)
        return has_other_data and has_other_fit


def compare_statistics(stored: dict[str, Any], fresh: dict[str, Any], parts: Collection[str]) -> Comparison:
    """`stored` and `fresh` are in the form of results.json, and `parts` are keys of it."""
    claimed = dict(_statistics({part: stored.get(part) for part in parts}))
    recomputed = dict(_statistics({part: fresh.get(part) for part in parts}))
    found = Comparison()
    for name, statistic in claimed.items():
        counterpart = recomputed.get(name)
        if counterpart and is_close(statistic.value, counterpart.value, counterpart.natural_size):
            found.agreeing.append(name)
        elif counterpart and not _may_differ(name, statistic.value, counterpart):
            found.differing[name] = describe_difference(name, statistic.value, counterpart.value)
        elif _is_estimate(name):
            found.differing[name] = f"{name} is no part of the recomputed model"
        else:
            found.unmatched.append(name)
    for name in filter(_is_estimate, recomputed):
        if name not in claimed:
            found.differing[name] = f"{name} is missing"
    return found


def _may_differ(name: str, stored: float, fresh: Statistic) -> bool:
    if name.startswith(_DIAGNOSTICS):
        return is_close(stored, fresh.value, fresh.natural_size, _DIAGNOSTIC_TOLERANCE)
    return name.startswith(_MAY_BE_REDEFINED)


def _is_estimate(name: str) -> bool:
    return name.startswith("coefficients[") and name.endswith("].estimate")


def _statistics(
    value: Any, name: str = "", kind: str = "", size: float = 0
) -> Iterator[tuple[str, Statistic]]:
    """Each number under a name such as `comparison[Plain].coefficients[x].t`; `kind` lacks the brackets."""
    if kind in _NO_STATISTICS or isinstance(value, bool):
        return
    if isinstance(value, int | float):
        yield name, Statistic(value, size)
    elif isinstance(value, list):
        for label, item in zip(_labels(value, kind), value, strict=True):
            yield from _statistics(item, f"{name}[{label}]", kind, size)
    elif isinstance(value, dict):
        if kind in _IDENTITIES and not name.endswith("]"):  # one record, chosen from many
            name += f"[{_identity(value, kind)}]"
        for key, item in value.items():
            inner_name, inner_kind = f"{name}.{key}".lstrip("."), f"{kind}.{key}".lstrip(".")
            yield from _statistics(item, inner_name, inner_kind, natural_size(key, value))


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
        return " ".join(f"{key}={_spelt(value[key])}" for key in sorted(value))
    if isinstance(value, list):
        return " ".join(map(_spelt, value))
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value)
