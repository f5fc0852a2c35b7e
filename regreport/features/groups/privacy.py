"""A group's own config: what its report records, and what it is computed from.

It holds no exclusion, row to predict or label but the group's own. Narrowing it again changes nothing, so it
gives the same report from the whole table as from the group's rows.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from regreport.config import Config
from regreport.config.settings import Variable, WhatIfEntry
from regreport.errors import Refusal
from regreport.formula.definitions import calendar_call
from regreport.formula.evaluate import matching_level
from regreport.formula.parser import parse
from regreport.formula.syntax import (
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    TextLiteral,
    names_in,
    rewrite,
    spell,
    walk,
)
from regreport.model.exclusions import excluded_names
from regreport.model.plan import Plan
from regreport.reading.table import Categories, Column, DataTable, Numbers
from regreport.text import WITHHELD

_LABEL_TESTS = (("==",), ("!=",), ("in",), ("not in",))
_LEVEL_IN_A_NAME = re.compile(r"""(?P<factor>[^"':\[\]]+)\[(?P<level>.*?)\](?=\s*(?:["':]|$))""")
_FORCED_CATEGORY = re.compile(r"(?:C|factor)\((.*)\)")


def group_config(
    plan: Plan, group: str, whole: DataTable | None, own: DataTable, listed_rows: DataTable | None
) -> Config:
    """`listed_rows` are those of predict.rows that the group gets.

    With `whole`, of which only the levels are used, a level of the model that no row has stays as it is
    written. Every group is then refused, with a message that can quote it.
    """
    config, labels = plan.config, _Labels(plan, whole, own)
    data, model = config.data, config.model
    excluded = set(excluded_names(plan, own))
    of_data = {
        "exclude": [exclusion for exclusion in data.exclude if exclusion.id.strip() in excluded],
        "where": data.where and labels.in_expression(data.where),
        "derive": {name: labels.in_expression(text) for name, text in data.derive.items()},
    }
    of_model = {
        "formula": labels.in_terms(model.formula),
        "compare": {name: labels.in_terms(text) for name, text in model.compare.items()},
        "weights": model.weights and labels.in_expression(model.weights),
        "focus": [labels.in_names(text) for text in model.focus],
        "hypotheses": [labels.in_names(text) for text in model.hypotheses],
        "what_if": list(map(labels.in_what_if, model.what_if)),
    }
    row_numbers = [] if listed_rows is None else listed_rows.row_numbers.tolist()
    rows = [config.predict.rows[number - 1] for number in row_numbers]
    criteria = [
        each.model_copy(update={"require": labels.in_names(each.require)}) for each in config.criteria
    ]
    changes: dict[str, Any] = {
        "group": group,
        "outcome": config.outcome and labels.in_terms(config.outcome),
        "data": data.model_copy(update=of_data),
        "variables": {name: labels.in_variable(name, each) for name, each in config.variables.items()},
        "model": model.model_copy(update=of_model),
        "predict": config.predict.model_copy(update={"rows": rows}),
        "criteria": criteria,
    }
    return config.model_copy(update=changes)


def columns_with_unmatched_labels(plan: Plan, whole: DataTable) -> list[str]:
    """Where data.where names a label that no row has. A group cannot tell that from another group's."""
    labels = _Labels(plan, None, whole)
    tests = (part for part in walk(plan.where) if labels.in_test(part) != part) if plan.where else ()
    return [name for name in names_in(*tests) if isinstance(whole.columns.get(name), Categories)]


@dataclass(frozen=True)
class _Labels:
    """Puts WITHHELD for each label that is not the group's own. Neither matches any of its rows."""

    plan: Plan
    whole: DataTable | None
    own: DataTable

    def in_variable(self, column: str, variable: Variable) -> Variable:
        nouns = {level: noun for level, noun in variable.nouns.items() if not self._is_foreign(column, level)}
        reference = variable.reference
        if reference and self._is_foreign(column, reference) and not self._is_misspelt(column, reference):
            reference = WITHHELD
        return variable.model_copy(update={"nouns": nouns, "reference": reference})

    def in_what_if(self, entry: WhatIfEntry) -> WhatIfEntry:
        def narrowed(column: str, text: str) -> str:
            label, whole = text.strip("\"'"), None if self.whole is None else self._column(self.whole, column)
            is_level = isinstance(whole, Categories) and self._has(whole, self._name(column), label)
            return WITHHELD if is_level and self._is_foreign(column, label) else self.in_expression(text)

        values = {column: narrowed(column, text) for column, text in entry.set.items()}
        return entry.model_copy(
            update={"set": values, "where": entry.where and self.in_expression(entry.where)}
        )

    def in_expression(self, written: str) -> str:
        try:
            condition = parse(written)
        except Refusal:  # a lone column name, which needs no backticks
            return written
        narrowed = rewrite(condition, self.in_test)
        if narrowed == condition:
            return written
        # It may itself stand between double quotes, as the name of a coefficient.
        has_single_quotes = "'" in written and '"' not in written
        return spell(narrowed).replace('"', "'") if has_single_quotes else spell(narrowed)

    def in_terms(self, text: str) -> str:
        """A condition in a formula, or in the name of one of its terms, stands between parentheses."""
        open_groups = [""]
        for letter in text:
            if letter == "(":
                open_groups.append("")
            elif letter == ")" and len(open_groups) > 1:
                inner = open_groups.pop()
                open_groups[-1] += f"({self.in_expression(inner)})"
            else:
                open_groups[-1] += letter
        return "(".join(open_groups)

    def in_names(self, text: str) -> str:
        """In the names of coefficients and effects, such as "grade[B]"."""

        def narrowed(name: re.Match[str]) -> str:
            column, level = _FORCED_CATEGORY.sub(r"\1", name["factor"]).strip(" `"), name["level"]
            is_of_column = self._column(self.own, column) is not None  # and not, say, a spline's part
            if is_of_column and self._is_foreign(column, level) and not self._is_misspelt(column, level):
                return f"{name['factor']}[{WITHHELD}]"
            return name[0]

        return _LEVEL_IN_A_NAME.sub(narrowed, self.in_terms(text))

    def in_test(self, node: Node) -> Node:
        if not isinstance(node, Chain) or node.operators not in _LABEL_TESTS:
            return node
        columns = names_in(node)
        is_of_bare_column = any(isinstance(operand, Name) for operand in node.operands)

        def narrowed(part: Node) -> Node:
            match part:
                case Choices(choices):
                    return Choices(tuple(map(narrowed, choices)))
                case TextLiteral(label) if columns and all(self._is_foreign(name, label) for name in columns):
                    return TextLiteral(WITHHELD)
                case NumberLiteral() if is_of_bare_column and self._is_foreign(columns[0], spell(part)):
                    return TextLiteral(WITHHELD)
            return part

        return Chain(node.operators, tuple(map(narrowed, node.operands)))

    def _is_foreign(self, written_column: str, label: str) -> bool:
        """Of a column that is not read, no label is known to be the group's."""
        name, column = self._name(written_column), self._column(self.own, written_column)
        if calendar_call(self.plan.computed, Name(name)):
            return False
        if isinstance(column, Numbers):
            is_whole_number = label.isdecimal()
            return is_whole_number and float(label) not in column.values and self._holds_ids(name, column)
        return column is None or not self._has(column, name, label)

    def _is_misspelt(self, written_column: str, label: str) -> bool:
        name = self._name(written_column)
        if self.whole is None or name not in self.plan.formula.predictors:
            return False
        column = self._column(self.whole, written_column)
        return isinstance(column, Categories) and not self._has(column, name, label)

    def _holds_ids(self, name: str, column: Numbers) -> bool:
        """Whether its numbers name something: as the config says, or as no two rows share one."""
        plan = self.plan
        if name in (plan.id, plan.by, *plan.groupings):
            return True
        values = column.values[~np.isnan(column.values)]
        is_measured = name in plan.needed or column.is_date or bool(np.any(values % 1))
        return not is_measured and len(np.unique(values)) == len(values)

    def _has(self, column: Categories, name: str, label: str) -> bool:
        return matching_level(label, column.levels, self.plan.variable(name).match_case) is not None

    def _column(self, table: DataTable, written: str) -> Column | None:
        name = self._name(written)
        return table.columns.get(name) or table.groupings.get(name)

    def _name(self, written: str) -> str:
        return self.plan.spellings.get(written, written)
