"""The numbers that criteria and hypotheses can name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from regreport.errors import Refusal, did_you_mean
from regreport.formula.evaluate import numbers
from regreport.formula.parser import COEFFICIENT_FIELDS, EFFECT_FIELDS
from regreport.formula.syntax import Call, Name, Node, Number, Text, spell, walk
from regreport.model.study import Study

_LOOKUPS = COEFFICIENT_FIELDS | EFFECT_FIELDS


@dataclass(frozen=True)
class Quantities:
    stored: Mapping[str, Any]  # results, or those known so far, in the form of results.json
    study: Study

    def value(self, node: Node) -> float:
        """NaN if undefined."""
        return float(numbers(self._substitute(node), {}))

    def coefficient(self, call: Call) -> int | None:
        """Its position; None if it is aliased, or its level has no rows."""
        names = [coefficient["name"] for coefficient in self.stored["coefficients"]]
        if _argument(call) not in names and self._names_lost_level(call):
            return None
        position = self._position(_argument(call), names + self.stored["aliased"], "coefficient")
        return position if position < len(names) else None

    def _names_lost_level(self, call: Call) -> bool:
        """Such as g[c]: rightly spelt, but without a coefficient in this fit."""
        parts = self._loosely(_argument(call))
        return any(self._loosely(level)[0] in parts for level in self.study.lost_levels)

    def _substitute(self, node: Node) -> Node:
        if is_quantity(node):
            found = self._look_up(node)
            return Number(np.nan if found is None else float(found))
        if isinstance(node, Number | Text | Name):
            return node
        return replace(node, operands=tuple(map(self._substitute, node.operands)))  # type: ignore[arg-type]

    def _look_up(self, node: Node) -> Any:
        if not isinstance(node, Call):
            return self._field(spell(node).strip("`"))
        if node.function in EFFECT_FIELDS:
            place = self.effect_place(node)
            return (
                None
                if place is None
                else _per_unit(self.stored["effects"][place], EFFECT_FIELDS[node.function])
            )
        position = self.coefficient(node)
        return None if position is None else self.stored["coefficients"][position][_LOOKUPS[node.function]]

    def effect_place(self, call: Call) -> int | None:
        """Among the results' effects; None if the effect cannot be given."""
        effects = [effect for effect in self.stored["effects"] if effect["position"] in (None, "mean")]
        names = list(map(effect_name, effects))
        unreadable = [self._loosely(each["variable"]) for each in self.stored["unreadable"]]
        is_unreadable = self._loosely(_argument(call).split("[")[0]) in unreadable
        is_listed = self._loosely(_argument(call)) in map(self._loosely, names)
        if not is_listed and (is_unreadable or self._names_lost_level(call)):
            return None
        position = self._position(_argument(call), names, "effect")
        first: int = self.stored["effects"].index(effects[position])
        if names.count(names[position]) > 1:
            raise Refusal(
                f"'{names[position]}' has several effects, one for each level or segment. "
                f"Pick one by its place in results.json, such as effects.{first}.ci_low."
            )
        return first

    def _field(self, path: str) -> Any:
        value: Any = self.stored["fit"] | dict(self.stored)
        for part in path.split("."):
            if value is None or (isinstance(value, dict) and "not_assessed" in value):
                return None
            choices = {str(i): item for i, item in enumerate(value)} if isinstance(value, list) else value
            if not isinstance(choices, dict) or part not in choices:
                hint = did_you_mean(part, choices) if isinstance(choices, dict) else ""
                raise Refusal(
                    f"The results have no '{path}'. {hint} A coefficient is written coef(\"name\")."
                )
            value = choices[part]
        if not isinstance(value, int | float | None):
            hint = did_you_mean("", value) if isinstance(value, dict) else ""
            raise Refusal(f"'{path}' is not a number. {hint}")
        return value

    def _position(self, written: str, names: Sequence[str], what: str) -> int:
        if written in names:
            return names.index(written)
        alike = {name for name in names if self._loosely(name) == self._loosely(written)}
        if len(alike) != 1:
            raise Refusal(f"The model has no {what} '{written}'. {did_you_mean(written, names)}")
        return names.index(alike.pop())

    def _loosely(self, name: str) -> list[str]:
        """The same for spellings that differ in spacing, backticks, ^ or the order of an interaction.

        Case is ignored too, unless the config says that it tells labels apart.
        """
        tidy = re.sub(r"\s|`|\bnp\.", "", name).replace("^", "**")
        return sorted((tidy if self._match_case else tidy.casefold()).split(":"))

    @cached_property
    def _match_case(self) -> bool:
        plan = self.study.plan
        return any(plan.variable(name).match_case for name in plan.formula.predictors)


def is_quantity(node: Node) -> bool:
    return isinstance(node, Name) or (isinstance(node, Call) and node.function in _LOOKUPS)


def is_constant(node: Node) -> bool:
    return not any(map(is_quantity, walk(node)))


def effect_name(effect: Mapping[str, Any]) -> str:
    return f"{effect['variable']}[{effect['level']}]" if effect["level"] else str(effect["variable"])


def _per_unit(effect: Mapping[str, Any], field: str) -> float | None:
    """The summary picks its step from the data, and a criterion must mean the same on every run."""
    value: float | None = effect[field]
    step: float = effect["step"]
    if value is None or step == 1:
        return value
    if effect["scale"] == "units":
        return value / step
    with np.errstate(all="ignore"):
        return float(100 * np.expm1(np.log1p(value / 100) / step))


def _argument(call: Call) -> str:
    operand = call.operands[0]
    return operand.value if isinstance(operand, Text) else spell(operand)
