"""The whole script: read the data, select the rows, fit the model."""

import re
from collections.abc import Iterator
from functools import cached_property

from regreport.config.settings import ColumnKind
from regreport.formula.algebra import dates_with_one_origin, unwrapped
from regreport.formula.definitions import in_computing_order, over_time, with_inputs
from regreport.formula.syntax import Node, is_condition, names_in
from regreport.formula.terms import parse_formula
from regreport.report.r_code import data as cells
from regreport.report.r_code import fixed_effects, what_if
from regreport.report.r_code.adoption import imputation_steps
from regreport.report.r_code.data import add_columns, in_time_order, read_data
from regreport.report.r_code.drivers import shares
from regreport.report.r_code.forecast import forecast
from regreport.report.r_code.standard_errors import Errors
from regreport.report.r_code.syntax import Columns, Translator, name, text, vector
from regreport.report.r_code.validation import validation_code
from regreport.results.root import Results

R_SCRIPT = "refit.R"  # its name among the attachments of the PDF


WIDTH = 88
# A line may end after a comma or an operator, unless that is inside quotes or a comment.
_PIECE = re.compile(r"""(?:"(?:\\.|[^"\\])*"|`(?:\\.|[^`\\])*`|\#.*|[^"`\#])+?(?:, | [+&|~] |$)""")


def r_code(results: Results) -> str:
    script = _Script(results)
    parts = (
        script.read(),
        script.select(),
        script.adoption(),
        script.drivers(),
        script.validate(),
        script.fit(),
        script.what_ifs(),
    )
    paragraphs = ("\n".join(map(_wrapped, part)) for part in parts)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


class _Script:
    def __init__(self, results: Results) -> None:
        self.results, self.columns = results, Columns(results)
        config, model = results.config, results.model
        self.formula = self.columns.definitions.formula(parse_formula(model.formula))
        weights = self.columns.expression(config.model.weights) if config.model.weights else None
        are_frequencies = config.model.weights_are == "frequency"
        self.weights = None if are_frequencies else weights
        self.frequencies = weights if are_frequencies else None
        self.r = self._translator(self.formula.response, *self.formula.factors, *filter(None, [weights]))
        self.where = self.columns.expression(config.data.where) if config.data.where else None
        self.validation = (
            results.validation if results.goal == "predict" and not config.predict.periods else None
        )
        is_rolling = self.validation is not None and self.validation.method == "rolling_origin"
        needs_order = model.lags is not None or is_rolling or results.forecast
        self.order = self._column(config.data.order_by) if needs_order else None
        self.by = self._column(config.by)
        clusters = [self.columns.spelling(written) for written in config.clusters]
        is_sampled = weights is not None and config.model.weights_are == "sampling"
        self.errors = Errors(model, clusters, bool(self.formula.absorbed), is_sampled)

    @cached_property
    def needed(self) -> list[str]:
        """The columns in which a row must have a value to be fitted."""
        columns = [
            *self.formula.columns,
            *_names(self.weights or self.frequencies),
            self.order,
            *self.errors.declared_clusters,
            self._column(self.results.config.data.unit) if self.validation else None,
            *self.formula.absorbed_columns,
            *self.columns.blamed("missing", "lag"),
        ]
        return list(dict.fromkeys(column for column in columns if column))

    @cached_property
    def named(self) -> list[str]:
        """Those, and the columns that pick rows or place them in time."""
        data = self.results.config.data
        columns = [*self.needed, *_names(self.where), self.by, *what_if.columns_named(self.columns)]
        if self.results.model.time_step:
            columns += [self._column(data.order_by), self._column(data.unit)]
        return [column for column in columns if column]

    def read(self) -> Iterator[str]:
        computed = in_computing_order(self.columns.definitions.nodes, self.named)
        in_file = [column for column in with_inputs(computed, self.named) if column not in computed]
        known = self.results.model.kinds
        kinds: dict[str, ColumnKind] = {column: known.get(column, "category") for column in in_file}
        found = {column: kind for column, kind in self.errors.found_columns.items() if column not in kinds}
        yield from read_data(self.columns, kinds, found)

        lagged = over_time(computed)
        row_by_row = {column: node for column, node in computed.items() if column not in lagged}
        within_group = {column: node for column, node in computed.items() if column in lagged}
        yield from add_columns(self.columns, row_by_row)
        if self.by and (group := self.results.config.group):
            yield f"d <- subset(d, {name(self.by)} == {text(group)})"
        yield from add_columns(self.columns, within_group)

    def select(self) -> Iterator[str]:
        if self.where:
            condition = self._translator(self.where).value(self.where)
            if not is_condition(self.where):
                condition += " == 1"
            yield f"d <- subset(d, {condition})"
        factors = (unwrapped(node) for node in self.formula.factors)
        categories = (node for node in factors if self.columns.kind(node) == "category")
        for column in names_in(*categories):
            yield cells.factor(self.columns, column)
            # Without an intercept, R would go on to code the other categories in another way.
            if len(self.columns.levels(column)) == 1 and self.formula.has_intercept:
                yield f'attr(d${name(column)}, "contrasts") <- matrix(0)  # else lm() refuses a single level'
        needed = vector(map(text, self.needed))
        # Found columns and those of a what-if, which may have gaps, and the local times of zoned dates stay.
        if self.errors.found_columns or self.columns.utc_offset is not None or self.results.what_if:
            yield f"d <- d[complete.cases(d[{needed}]), ]"
        else:
            yield f"d <- na.omit(d[{needed}])"
        reasons = {lost.reason for lost in self.results.rows.dropped}
        if self.weights and "zero_weight" in reasons:
            yield f"d <- subset(d, {self._weights(self.weights)} > 0)"
        if self.frequencies:
            yield f"copies <- round(with(d, {self._weights(self.frequencies)}))"
            yield "d <- d[rep(seq_len(nrow(d)), copies), , drop = FALSE]"
        if "singleton" in reasons:
            yield fixed_effects.without_singletons(self.formula)
        if self.order:
            yield from in_time_order(self.order, self.results.model.kinds[self.order])
        yield from self.errors.in_found_order()
        yield f"stopifnot(nrow(d) == {self.results.fit.n})  # else R has not read the rows that regreport did"

    def adoption(self) -> Iterator[str]:
        if adoption := self.results.adoption:
            yield from imputation_steps(
                adoption, self.r, self.formula, self._weights(self.weights) if self.weights else None
            )

    def validate(self) -> Iterator[str]:
        validation, results = self.validation, self.results
        if validation is None:
            return
        levels = sum(effect.levels for effect in results.absorbed)
        if levels > fixed_effects.MOST_DUMMIES or validation.groups not in (None, validation.fits):
            yield "# The misses on unseen rows are not repeated here: the fixed effects are too large."
            return
        is_sampled = self.errors.has_sampling_weights
        yield from validation_code(validation, self._lm_call(), results.model.response.transform, is_sampled)

    def _lm_call(self) -> str:
        terms = [*fixed_effects.dummies(self.formula), *self.r.terms(self.formula)]
        weighting = f", weights = {self._weights(self.weights)}" if self.weights else ""
        formula = f"{self.r.value(self.formula.response)} ~ {' + '.join(terms)}"
        return f"lm({formula}, data = d{weighting}, tol = 1e-11)"

    def fit(self) -> Iterator[str]:
        response, terms = self.r.value(self.formula.response), self.r.terms(self.formula)
        weights = self._weights(self.weights) if self.weights else None
        if fixed_effects.is_swept(self.errors, sum(effect.levels for effect in self.results.absorbed)):
            yield from fixed_effects.swept(self.errors, response, terms, self.formula, weights)
            return
        yield "# A small tol stops lm() from dropping a column whose values are large but vary little."
        yield f"fit <- {self._lm_call()}"
        if self.formula.absorbed:
            yield fixed_effects.slopes(self.formula)
        yield from forecast(self.columns)
        yield from self.errors.intervals()

    def drivers(self) -> Iterator[str]:
        if self.results.goal == "drivers" and self.results.drivers:
            response, terms = self.r.value(self.formula.response), self.r.terms(self.formula)
            weights = self._weights(self.weights) if self.weights else None
            yield from shares(self.results, response, terms, fixed_effects.dummies(self.formula), weights)

    def what_ifs(self) -> Iterator[str]:
        if not self.results.what_if:
            return
        model, covariance = self.results.model, None
        is_swept = fixed_effects.is_swept(self.errors, sum(effect.levels for effect in self.results.absorbed))
        if model.covariance == "CR2" and not is_swept:
            covariance = "matrix(V, length(b), dimnames = list(names(b), names(b)))"
        elif not (model.is_bias_reduced or model.covariance == "AR"):
            covariance = "vcov(fit)" if model.is_classical or is_swept else "V"
        yield from what_if.what_ifs(
            self.r, self.formula, self._weights(self.weights) if self.weights else None, covariance
        )

    def _translator(self, *expressions: Node) -> Translator:
        dates = [column for column, kind in self.results.model.kinds.items() if kind == "date"]
        return Translator(self.columns, dates_with_one_origin(expressions, dates))

    def _weights(self, node: Node) -> str:
        value = self.r.value(node)
        if not names_in(node):
            return f"rep({value}, nrow(d))"
        return f"as.numeric({value})" if is_condition(node) else value

    def _column(self, written: str | None) -> str | None:
        return written and self.columns.spelling(written)


def _names(node: Node | None) -> list[str]:
    return names_in(node) if node else []


def _wrapped(statement: str) -> str:
    if "\n" in statement:
        return statement
    lines = [""]
    for piece in _PIECE.findall(statement):
        if lines[-1] and len(lines[-1] + piece.rstrip()) > WIDTH:
            lines.append("  ")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)
