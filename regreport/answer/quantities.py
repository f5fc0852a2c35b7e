"""The numbers that criteria and hypotheses can name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from regreport.answer.differences import Family
from regreport.answer.focus import contrasts_of
from regreport.answer.names import ESTIMATE_FUNCTIONS, Names, argument
from regreport.answer.response import log_base
from regreport.errors import Refusal, did_you_mean
from regreport.formula.evaluate import numbers
from regreport.formula.functions import COEFFICIENT_FIELDS, EFFECT_FIELDS
from regreport.formula.syntax import Call, Name, Node, Number, Text, spell, walk
from regreport.results.answer import Difference
from regreport.results.conclusions import Quantity


@dataclass(frozen=True)
class Quantities:
    stored: Mapping[str, Any]  # results, or those known so far, in the form of results.json
    names: Names
    _effects: dict[str, Difference | None] = field(default_factory=dict)

    def value(self, node: Node) -> float:
        """NaN if undefined."""
        return float(numbers(self._substitute(node), {}))

    def describe(self, node: Node) -> Quantity | None:
        """None for anything but one result, or its absolute value."""
        match node:
            case Call("abs", (operand,)):
                inner = self.describe(operand)
                return inner and replace(inner, absolute=True)
            case Name():
                return Quantity("statistic", _path(node).removeprefix("fit."), None, False)
            case Call(function) if function in EFFECT_FIELDS:
                part = EFFECT_FIELDS[function]
                return Quantity("effect", argument(node), part, False, difference=self.effect(node))
            case Call(function) if function in COEFFICIENT_FIELDS:
                part = COEFFICIENT_FIELDS[function]
                return Quantity("coefficient", argument(node), part, False, self.coefficient(node))
        return None

    def coefficient(self, call: Call) -> int | None:
        """Its position; None if it is aliased, or its level has no rows."""
        written = argument(call)
        estimated = [coefficient["name"] for coefficient in self.stored["coefficients"]]
        if written not in estimated and self.names.names_lost_level(written):
            return None
        every = estimated + self.stored["aliased"]
        if (name := self.names.match(written, every)) is None:
            raise Refusal(f"The model has no coefficient '{written}'. {did_you_mean(written, every)}")
        return estimated.index(name) if name in estimated else None

    def effect(self, call: Call) -> Difference | None:
        """The averaged comparison; None if the data cannot give it."""
        written = argument(call)
        if written not in self._effects:
            self._effects[written] = self._estimate(written)
        return self._effects[written]

    def effect_place(self, call: Call) -> int | None:
        """Among the results' effects, if one of them is this comparison."""
        difference = self.effect(call)
        if difference is None or difference.averaged_over:
            return None
        for place, effect in enumerate(self.stored["effects"]):
            is_same = (effect["variable"], effect["level"]) == (difference.variable, difference.level)
            if is_same and not effect["assumed_zero"]:
                return place
        return None

    def _estimate(self, written: str) -> Difference | None:
        grid, focus = self.names.grid, self.names.effect(written)
        if focus is None and self.names.names_lost_level(written):
            return None
        if focus is None:
            raise Refusal(f"The model has no effect '{written}'. {self.names.hint(written)}")
        contrasts = contrasts_of(grid, focus)
        if len(contrasts) > 1:
            example = self.names.first_part_of(focus)
            raise Refusal(f"'{written}' has an effect for each level. Name one, such as '{example}'.")
        difference = next(Family(grid, contrasts).estimable_differences(), None)
        is_too_large = difference and difference.scale == "units" and log_base(grid.study.design)
        return None if is_too_large else difference

    def _substitute(self, node: Node) -> Node:
        if is_quantity(node):
            found = self._look_up(node)
            return Number(np.nan if found is None else float(found))
        if isinstance(node, Number | Text | Name):
            return node
        return replace(node, operands=tuple(map(self._substitute, node.operands)))  # type: ignore[arg-type]

    def _look_up(self, node: Node) -> Any:
        if not isinstance(node, Call):
            return self._field(_path(node))
        if node.function in EFFECT_FIELDS:
            difference = self.effect(node)
            return difference and getattr(difference, EFFECT_FIELDS[node.function])
        position = self.coefficient(node)
        if position is None:
            return None
        return self.stored["coefficients"][position][COEFFICIENT_FIELDS[node.function]]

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


def is_quantity(node: Node) -> bool:
    return isinstance(node, Name) or is_estimate(node)


def is_estimate(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ESTIMATE_FUNCTIONS


def is_constant(node: Node) -> bool:
    return not any(map(is_quantity, walk(node)))


def _path(node: Node) -> str:
    return spell(node).strip("`")
