"""Which settings differ between two runs, and what that leaves comparable."""

import json
import re
from collections.abc import Iterator
from typing import Any

from regreport.config import Config
from regreport.results import Results
from regreport.results.changes import SettingChange

# Lists whose entries are compared one by one, each with the key that names an entry.
_NAMED_BY = {"criteria": "name", "accept": "finding", "data.exclude": "id", "calibration.unknowns": "name"}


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
