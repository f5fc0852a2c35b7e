"""A group's own config: what its report records, and what it is computed from.

It holds no exclusion, row to predict or label that belongs to other groups alone. Narrowing it again
changes nothing, so it gives the same report from the whole table as from the group's rows.
"""

import re
from dataclasses import dataclass
from typing import Any

from regreport.config import Config
from regreport.config.settings import Variable
from regreport.errors import Refusal
from regreport.formula.evaluate import matching_level
from regreport.formula.parser import parse
from regreport.formula.syntax import Chain, Name, Node, Text, rewrite, spell
from regreport.model.exclusions import excluded_names
from regreport.model.plan import WITHHELD, Plan
from regreport.reading.table import Categories, Table

_LABEL_TESTS = (("==",), ("!=",), ("in",), ("not in",))
_LEVEL_IN_A_NAME = re.compile(r"""(?P<factor>[^"':\[\]]+)\[(?P<level>.*?)\](?=\s*["':])""")
_FORCED_CATEGORY = re.compile(r"(?:C|factor)\((.*)\)")


def group_config(plan: Plan, group: str, whole: Table, own: Table, listed_rows: Table | None) -> Config:
    """Of `whole` only the levels are used. `listed_rows` are those of predict.rows that the group gets."""
    config, labels = plan.config, _Labels(plan, whole, own)
    excluded = set(excluded_names(plan, own))
    exclusions = [exclusion for exclusion in config.data.exclude if exclusion.id.strip() in excluded]
    where = config.data.where and labels.in_expression(config.data.where)
    derive = {name: labels.in_expression(text) for name, text in config.data.derive.items()}
    hypotheses = [labels.in_names(text) for text in config.model.hypotheses]
    row_numbers = [] if listed_rows is None else listed_rows.row_numbers.tolist()
    rows = [config.predict.rows[number - 1] for number in row_numbers]
    criteria = [
        each.model_copy(update={"require": labels.in_names(each.require)}) for each in config.criteria
    ]
    changes: dict[str, Any] = {
        "group": group,
        "data": config.data.model_copy(update={"exclude": exclusions, "where": where, "derive": derive}),
        "variables": {name: labels.in_variable(name, each) for name, each in config.variables.items()},
        "model": config.model.model_copy(update={"hypotheses": hypotheses}),
        "predict": config.predict.model_copy(update={"rows": rows}),
        "criteria": criteria,
    }
    return config.model_copy(update=changes)


@dataclass(frozen=True)
class _Labels:
    """Puts WITHHELD for each label that only other groups have. Neither matches any of this group's rows."""

    plan: Plan
    whole: Table
    own: Table

    def in_variable(self, column: str, variable: Variable) -> Variable:
        nouns = {level: noun for level, noun in variable.nouns.items() if not self._is_foreign(column, level)}
        reference = variable.reference
        if reference and self._is_foreign(column, reference):
            reference = WITHHELD
        return variable.model_copy(update={"nouns": nouns, "reference": reference})

    def in_expression(self, written: str) -> str:
        try:
            condition = parse(written)
        except Refusal:  # a lone column name, which needs no backticks
            return written
        narrowed = rewrite(condition, self._in_test)
        return written if narrowed == condition else spell(narrowed)

    def in_names(self, text: str) -> str:
        """In the names of coefficients and effects, such as "grade[B]"."""

        def narrowed(name: re.Match[str]) -> str:
            column = _FORCED_CATEGORY.sub(r"\1", name["factor"]).strip(" `")
            if self._is_foreign(column, name["level"]):
                return f"{name['factor']}[{WITHHELD}]"
            return name[0]

        return _LEVEL_IN_A_NAME.sub(narrowed, text)

    def _in_test(self, node: Node) -> Node:
        if not isinstance(node, Chain) or node.operators not in _LABEL_TESTS:
            return node
        columns = [operand.name for operand in node.operands if isinstance(operand, Name)]

        def narrowed(part: Node) -> Node:
            if isinstance(part, Text) and any(self._is_foreign(name, part.value) for name in columns):
                return Text(WITHHELD)
            return part

        return rewrite(node, narrowed)

    def _is_foreign(self, written_column: str, label: str) -> bool:
        column = self.plan.spellings.get(written_column, written_column)
        return self._has(self.whole, column, label) and not self._has(self.own, column, label)

    def _has(self, table: Table, name: str, label: str) -> bool:
        column = table.columns.get(name) or table.groupings.get(name)
        if not isinstance(column, Categories):
            return False
        return matching_level(label, column.levels, self.plan.variable(name).match_case) is not None
