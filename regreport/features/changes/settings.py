"""Which settings differ between two runs, what that leaves comparable, and which changes relax a rule."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from regreport.config import Config
from regreport.config.settings import Criterion
from regreport.errors import Refusal
from regreport.features.changes.records import Relaxation, SettingChange
from regreport.features.criteria.evaluation import MIRRORED, RELATIONS, is_constant
from regreport.formula.evaluate import numbers
from regreport.formula.functions import RESULT_FUNCTIONS
from regreport.formula.parser import parse
from regreport.formula.syntax import Chain, Node, conjuncts, spell
from regreport.results.root import Results

# Lists whose entries are compared one by one, each with the key that names an entry.
_NAMED_BY = {
    "criteria": "name",
    "accept": "finding",
    "data.exclude": "id",
    "calibration.unknowns": "name",
    "model.what_if": "name",
}


def setting_changes(old: Config, new: Config) -> list[SettingChange]:
    """The data file's name is left out: its hash says whether it changed."""
    changes = _changes("", old.model_dump(), new.model_dump())
    return [change for change in changes if change.key != "data.path"]


def _changes(key: str, old: Any, new: Any) -> Iterator[SettingChange]:
    if old == new:
        return
    if key in _NAMED_BY:
        yield from _entry_changes(key, old or [], new or [])
    elif isinstance(old, dict) or isinstance(new, dict):
        if not isinstance(old, dict | None) or not isinstance(new, dict | None):
            yield SettingChange(key, _written(old), _written(new))
            return
        old, new = old or {}, new or {}
        for name in new | old:
            yield from _changes(f"{key}.{name}".lstrip("."), old.get(name), new.get(name))
    elif _written(old) != _written(new):
        yield SettingChange(key, _written(old), _written(new))


def _entry_changes(key: str, old: list[dict[str, Any]], new: list[dict[str, Any]]) -> Iterator[SettingChange]:
    def by_name(entries: list[dict[str, Any]]) -> dict[str, str]:
        texts = {}
        for entry in entries:
            name, *rest = filter(None, map(_written, entry.values()))
            texts[entry[_NAMED_BY[key]]] = f"{name}: {'; '.join(rest)}"
        return texts

    before, after = by_name(old), by_name(new)
    for name in after | before:
        if before.get(name) != after.get(name):
            yield SettingChange(key, before.get(name), after.get(name))


def _written(value: Any) -> str | None:
    if value is None or value == {}:
        return None
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(filter(None, map(_written, value))) or None
    return json.dumps(value, ensure_ascii=False)


def redefined_columns(old: Config, new: Config) -> set[str]:
    """Those that have the same name in both runs, but another unit or another derivation."""
    redefined = set()
    for name in old.variables.keys() & new.variables.keys():
        units = old.variables[name].unit, new.variables[name].unit
        if all(units) and units[0] != units[1]:
            redefined.add(name)
    for name in old.data.derive | new.data.derive:
        was, now = old.data.derive.get(name), new.data.derive.get(name)
        if was and now and (was.split() != now.split() or names_any(now, redefined)):
            redefined.add(name)
    return redefined


def names_any(expression: str, columns: set[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(column)}(?!\w)", expression) for column in columns)


def has_same_response(old: Results, new: Results) -> bool:
    before, after = old.model.response, new.model.response
    is_other_event = before.event and after.event and before.event != after.event
    is_redefined = names_any(after.inner, redefined_columns(old.config, new.config))
    return before.name == after.name and not (is_other_event or is_redefined)


def has_same_terms(old: Results, new: Results) -> bool:
    def terms(run: Results) -> tuple[object, ...]:
        absorbed = {effect.name for effect in run.absorbed}
        return {term.name for term in run.terms}, absorbed, run.model.has_intercept

    return has_same_response(old, new) and terms(old) == terms(new)


def has_same_coding(old: Results, new: Results) -> bool:
    """Whether every coefficient means what it did: the same terms, reference levels and first days."""

    def zeros(run: Results) -> dict[str, str | None]:
        return {each.name: each.origin or next(iter(each.level_counts), None) for each in run.variables}

    is_redefined = bool(redefined_columns(old.config, new.config))
    return has_same_terms(old, new) and zeros(old) == zeros(new) and not is_redefined


@dataclass(frozen=True)
class _Bound:
    quantity: str
    relation: str
    limit: float

    def admits(self, value: float) -> bool:
        return bool(RELATIONS[self.relation](value, self.limit))

    def is_like(self, other: "_Bound") -> bool:
        """Whether both hold the same quantity from the same side."""
        return (self.quantity, self.relation[0]) == (other.quantity, other.relation[0])

    def implies(self, other: "_Bound") -> bool:
        if not self.is_like(other):
            return False
        is_as_strict = self.limit == other.limit and not self.admits(self.limit)
        return other.admits(self.limit) or is_as_strict


_Demand = _Bound | str  # the text of a demand that is no plain bound


def relaxations(old: Results, new: Results) -> list[Relaxation]:
    return [*_of_criteria(old, new), *_acceptances(old, new), *_of_rows(old, new), *_of_confidence(old, new)]


def _of_criteria(old: Results, new: Results) -> Iterator[Relaxation]:
    """A criterion is kept if the new ones together demand as much, so renaming or splitting is no change."""
    if old.config.criteria == new.config.criteria:
        return
    demanded = [demand for criterion in new.config.criteria for demand in _demands(criterion)]
    values = {text: value for criterion in new.criteria for text, value in criterion.values.items()}
    for criterion in old.config.criteria:
        lost = [demand for demand in _demands(criterion) if not _is_implied(demand, demanded)]
        if not lost:
            continue
        bounds = [demand for demand in lost if isinstance(demand, _Bound)]
        would_fail = any(_is_broken(bound, values.get(bound.quantity)) for bound in bounds)
        successor = _successor(criterion, bounds, old, new)
        if successor is None:
            yield Relaxation("criterion_removed", criterion.name, criterion.require, would_fail=would_fail)
            continue
        moves = [(was.limit, now.limit) for was in bounds for now in _bounds(successor) if now.is_like(was)]
        is_only_cut = set(_demands(successor)) < set(_demands(criterion))
        yield Relaxation(
            "criterion_loosened" if len(moves) == len(lost) or is_only_cut else "criterion_rewritten",
            successor.name,
            criterion.require,
            successor.require,
            limits=moves[0] if len(moves) == len(lost) == 1 and moves[0][0] != moves[0][1] else None,
            would_fail=would_fail,
        )


def _successor(criterion: Criterion, lost: list[_Bound], old: Results, new: Results) -> Criterion | None:
    """The criterion of the same name, or else a newly named one that holds the same quantity."""
    for candidate in new.config.criteria:
        if candidate.name == criterion.name:
            return candidate
    old_names = {each.name for each in old.config.criteria}
    for candidate in new.config.criteria:
        bounds = _bounds(candidate)
        if candidate.name not in old_names and any(bound.is_like(each) for bound in bounds for each in lost):
            return candidate
    return None


def _is_broken(bound: _Bound, value: float | None) -> bool:
    return value is not None and not bound.admits(value)


def _is_implied(demand: _Demand, demanded: list[_Demand]) -> bool:
    if isinstance(demand, str):
        return demand in demanded
    return any(isinstance(other, _Bound) and other.implies(demand) for other in demanded)


def _bounds(criterion: Criterion) -> list[_Bound]:
    return [demand for demand in _demands(criterion) if isinstance(demand, _Bound)]


def _demands(criterion: Criterion) -> list[_Demand]:
    """All that must hold for it to be met."""
    try:
        parts = conjuncts(parse(criterion.require, RESULT_FUNCTIONS))
        return [demand for part in parts for demand in _comparisons(part)]
    except Refusal:  # another release's syntax
        return [criterion.require]


def _comparisons(node: Node) -> Iterator[_Demand]:
    if not isinstance(node, Chain) or not set(node.operators) <= MIRRORED.keys():
        yield spell(node)
        return
    for relation, (left, right) in zip(node.operators, pairwise(node.operands), strict=True):
        if is_constant(right):
            yield _Bound(spell(left), relation, float(numbers(right, {})))
        elif is_constant(left):
            yield _Bound(spell(right), MIRRORED[relation], float(numbers(left, {})))
        else:
            yield spell(Chain((relation,), (left, right)))


def _acceptances(old: Results, new: Results) -> Iterator[Relaxation]:
    accepted = {each.finding for each in old.config.accept}
    for each in new.config.accept:
        if each.finding not in accepted:
            yield Relaxation("acceptance", each.finding, new=each.reason)


def _of_rows(old: Results, new: Results) -> Iterator[Relaxation]:
    before, after = old.config.data, new.config.data
    excluded = {each.id.strip() for each in before.exclude}
    reasons = Counter(each.reason for each in after.exclude if each.id.strip() not in excluded)
    for reason, count in reasons.items():
        yield Relaxation("exclusion", new=reason, rows=count)
    more_filtered = _filtered(new) - _filtered(old)
    if before.where != after.where and more_filtered > 0:
        yield Relaxation("filter", old=before.where, new=after.where, rows=more_filtered)


def _filtered(run: Results) -> int:
    return sum(each.count for each in run.rows.dropped if each.reason in ("where", "where_undecided"))


def _of_confidence(old: Results, new: Results) -> Iterator[Relaxation]:
    if new.model.confidence < old.model.confidence:
        yield Relaxation("confidence", limits=(old.model.confidence, new.model.confidence))
