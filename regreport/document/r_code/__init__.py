"""R code that repeats the fit from the data file, for an auditor to run."""

import re
from collections.abc import Iterator
from dataclasses import replace

from regreport.config.settings import ColumnKind
from regreport.document.r_code import cells, fixed_effects
from regreport.document.r_code.columns import Columns
from regreport.document.r_code.errors import Errors
from regreport.document.r_code.reading import read_data
from regreport.document.r_code.syntax import Translator, name, text, vector
from regreport.formula.syntax import Call, Node, is_condition, names_in
from regreport.formula.terms import parse_formula
from regreport.results import Results

WIDTH = 88
# A line may end after a comma or an operator, unless that is inside quotes or a comment.
_PIECE = re.compile(r"""(?:"(?:\\.|[^"\\])*"|`(?:\\.|[^`\\])*`|\#.*|[^"`\#])+?(?:, | [+&|~] |$)""")


def r_code(results: Results) -> str:
    script = _Script(results)
    paragraphs = ("\n".join(map(_wrapped, part)) for part in (script.read(), script.select(), script.fit()))
    return "\n\n".join(paragraphs) + "\n"


class _Script:
    def __init__(self, results: Results) -> None:
        self.results, self.columns = results, Columns(results)
        self.r = Translator(self.columns)
        config, model = results.config, results.model
        self.formula = parse_formula(model.formula)
        self.weights = self.columns.expression(config.model.weights) if config.model.weights else None
        self.where = self.columns.expression(config.data.where) if config.data.where else None
        self.order = self._column(config.data.order_by if model.lags is not None else None)
        self.errors = Errors(model)
        self.clusters = list(map(self.columns.spelling, config.model.clusters))
        self.by = self._column(config.by)
        used = [
            *self.formula.columns,
            *_names(self.weights),
            self.order,
            *self.clusters,
            *self.formula.absorbed_columns,
        ]
        self.needed = list(dict.fromkeys(filter(None, [*used, *self.columns.blamed("missing")])))

    def read(self) -> Iterator[str]:
        used = dict.fromkeys(filter(None, [*self.needed, *_names(self.where), self.by]))
        known = self.results.model.kinds
        kinds: dict[str, ColumnKind] = {column: known.get(column, "category") for column in used}
        found = {column: kind for column, kind in self.errors.found_columns.items() if column not in kinds}
        yield from read_data(self.columns, kinds, found)

    def select(self) -> Iterator[str]:
        if self.by and (group := self.results.config.group):
            yield f"d <- subset(d, {name(self.by)} == {text(group)})"
        if self.where:
            condition = self.r.value(self.where)
            yield f"d <- subset(d, {condition if is_condition(self.where) else f'{condition} == 1'})"
        factors = (_unwrapped(node) for node in self.formula.factors)
        categories = (node for node in factors if self.columns.kind(node) == "category")
        for column in names_in(*categories):
            yield cells.factor(self.columns, column)
            # Without an intercept, R would go on to code the other categories in another way.
            if len(self.columns.levels(column)) == 1 and self.formula.has_intercept:
                yield f'attr(d${name(column)}, "contrasts") <- matrix(0)  # else lm() refuses a single level'
        if self.errors.found_columns:  # which may have gaps, and stay
            yield f"d <- d[complete.cases(d[{vector(map(text, self.needed))}]), ]"
        else:
            yield f"d <- na.omit(d[{vector(map(text, self.needed))}])"
        if self.weights and any(lost.reason == "zero_weight" for lost in self.results.rows.dropped):
            yield f"d <- subset(d, {self._weights(self.weights)} > 0)"
        if any(lost.reason == "singleton" for lost in self.results.rows.dropped):
            yield fixed_effects.without_singletons(self.formula)
        if self.order:
            yield from cells.in_time_order(self.order, self.results.model.kinds[self.order])
        yield from self.errors.in_found_order()
        yield f"stopifnot(nrow(d) == {self.results.fit.n})  # else R has not read the rows that regreport did"

    def fit(self) -> Iterator[str]:
        response, terms = self.r.value(self.formula.response), self.r.terms(self.formula)
        weights = f", weights = {self._weights(self.weights)}" if self.weights else ""
        if sum(effect.levels for effect in self.results.absorbed) > fixed_effects.MOST_DUMMIES:
            yield from fixed_effects.in_fixest(
                self.results.model, response, terms, self.formula, weights, self.clusters
            )
            return
        formula = f"{response} ~ {' + '.join([*fixed_effects.dummies(self.formula), *terms])}"
        yield "# A small tol stops lm() from dropping a column whose values are large but vary little."
        yield f"fit <- lm({formula}, data = d{weights}, tol = 1e-11)"
        if self.formula.absorbed:
            yield fixed_effects.slopes(self.formula)
        yield from replace(self.errors, slopes_only=bool(self.formula.absorbed)).intervals(self.clusters)

    def _weights(self, node: Node) -> str:
        value = self.r.value(node)
        if not names_in(node):
            return f"rep({value}, nrow(d))"
        return f"as.numeric({value})" if is_condition(node) else value

    def _column(self, written: str | None) -> str | None:
        return written and self.columns.spelling(written)


def _names(node: Node | None) -> list[str]:
    return names_in(node) if node else []


def _unwrapped(node: Node) -> Node:
    while isinstance(node, Call) and node.function in ("C", "factor", "I"):
        node = node.operands[0]
    return node


def _wrapped(statement: str) -> str:
    if "\n" in statement:
        return statement
    lines = [""]
    for piece in _PIECE.findall(statement):
        if lines[-1] and len(lines[-1] + piece.rstrip()) > WIDTH:
            lines.append("  ")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)
