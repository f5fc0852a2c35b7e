"""A formula on a sample: its terms coded, and every value checked."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regreport.arrays import Integers, side_by_side
from regreport.engine.summaries import Moments
from regreport.engine.tasks import start, together
from regreport.errors import Refusal, listing
from regreport.formula.algebra import is_product, is_whole_power, joined_by, multiplicands
from regreport.formula.evaluate import Labels, matching_level
from regreport.formula.syntax import Call, Chain, Name, Node, TextLiteral, names_in, spell, title
from regreport.formula.terms import Absorbed, Formula
from regreport.model.batch import Batch
from regreport.model.binding import bind, rescaled
from regreport.model.coding import Coding, code_terms
from regreport.model.factors import Category, Factor, Spline, make_factor
from regreport.model.fixed_effects import FixedEffects, level_keys
from regreport.model.plan import Plan
from regreport.model.problem import DesignBatch, Problem, SweptBatch
from regreport.model.rounding import DATA_ROUNDING, Rounding, trace_rounding
from regreport.model.sample import Sample
from regreport.model.values import LARGEST

_YES = {"yes", "y", "true", "t", "o", "예", "네", "있음", "유", "참", "여", "합격"}
_NO = {"no", "n", "false", "x", "none", "아니오", "아니요", "없음", "무", "거짓", "부"}


@dataclass(frozen=True, eq=False)
class Design:
    formula: Formula
    sample: Sample
    coding: Coding
    response: Node  # with center() and scale() written out
    y: Moments  # unweighted

    def at(self, batch: Batch) -> DesignBatch:
        return DesignBatch(batch, self.coding, self.response)

    @property
    def has_intercept(self) -> bool:
        """As a column."""
        return self.formula.has_intercept and not self.formula.absorbed

    async def problem(self, same_effects: FixedEffects | None = None) -> Problem:
        """`same_effects` are those of another design on the same rows, which spares setting them up again."""
        rows, n = self.sample.rows, len(self.sample)
        if not self.formula.absorbed:
            rounding = start(trace_rounding(self.coding, self.response, self.sample))
            return Problem(rows.map(self.at), self.at, n, self.has_intercept, rounding)

        columns = start(rows.map(self.at).gather(lambda batch: side_by_side(batch.x, batch.y)))
        if same_effects:
            effects = same_effects.with_columns(await columns)
        else:
            keys = [start(rows.gather(partial(_level_keys, effect))) for effect in self.formula.absorbed]
            weights = await self.sample.all_weights()
            effects = FixedEffects.of(self.formula.absorbed, await together(keys), weights, await columns)
        at = partial(SweptBatch, coding=self.coding, response=self.response, effects=effects)
        rounding = start(_rounding_after_sweep(effects, self.sample))
        return Problem(rows.map(at), at, n, has_intercept=False, rounding=rounding, absorbed=effects)


def _level_keys(effect: Absorbed, batch: Batch) -> Integers:
    return level_keys(effect, batch.table)


async def _rounding_after_sweep(effects: FixedEffects, sample: Sample) -> Rounding:
    """The solver's error outweighs that of the data, and moves each column on its own."""
    await sample.excerpt  # as trace_rounding does, so that a study always has it
    multiples = effects.relative_errors / DATA_ROUNDING
    return Rounding(np.diag(multiples[:-1]), float(multiples[-1]))


async def make_design(formula: Formula, plan: Plan, sample: Sample) -> Design:
    """Columns as they stand were measured in the first pass. Any other expression takes one more."""
    formula = with_yes_no_response(formula, plan, sample)
    response = await bind(formula.response, sample.rows)
    measured = sample.moments(response)
    made = await together(make_factor(node, plan, sample) for node in formula.factors)
    factors = dict(zip(formula.factors, made, strict=True))
    terms = [tuple(factors[node] for node in term) for term in formula.terms]
    coding = code_terms(terms, formula.has_intercept, is_absorbed=bool(formula.absorbed))

    numeric = [[factor.node for factor in term.numeric] for term in coding.terms]
    singles = [node for nodes in numeric for node in nodes]
    products = [joined_by("*", nodes) for nodes in numeric if len(nodes) > 1]
    checked = start(together(_check_scale(node, sample) for node in [response, *singles, *products]))
    y = await measured
    if y.count > 1 and y.range <= DATA_ROUNDING * abs(y.mean):
        raise Refusal(
            f"The response {title(formula.response)} is {y.mean:g} in all {y.count:,} rows used, "
            "so there is nothing to explain."
        )
    await checked
    return Design(formula, sample, coding, response, y)


async def _check_scale(node: Node, sample: Sample) -> None:
    moments = await sample.moments(node)
    if 0 < max(-moments.minimum, moments.maximum) < 1 / LARGEST:
        raise Refusal(f"{spell(node)} is below 1e-100 in every row, which is past the limit. Rescale it.")


def with_yes_no_response(formula: Formula, plan: Plan, sample: Sample) -> Formula:
    """`hired ~ x` becomes `I(hired == "yes") ~ x`. Any other formula stays as it is."""
    response = formula.response
    if not isinstance(response, Name) or not isinstance(column := sample.template[response.name], Labels):
        return formula
    labels = tuple(column.levels[code] for code in np.flatnonzero(sample.used.labels[response.name]))
    if len(labels) == 1:
        raise Refusal(
            f"The response {response.name} is '{labels[0]}' in all {len(sample):,} rows used, "
            "so there is nothing to explain."
        )
    if len(labels) > 2:
        raise Refusal(
            f"The response '{response.name}' holds labels ({listing(labels, 3)}), and can only be numbers or "
            f"yes and no. For the share of rows with one label, write {spell(_has(response, labels[0]))}."
        )
    return replace(formula, response=_has(response, _event(response.name, labels, plan)))


def _has(column: Name, label: str) -> Node:
    return Call("I", (Chain(("==",), (column, TextLiteral(label))),))


def _event(name: str, labels: tuple[str, ...], plan: Plan) -> str:
    """The label that counts as yes: not the reference; else one that says so; else the second, as in R."""
    first, second = labels
    variable = plan.variable(name)
    if variable.reference is not None:
        reference = matching_level(variable.reference, labels, variable.match_case)
        if reference is None:
            message = f"'{name}' has no label '{variable.reference}'. It holds '{first}' and '{second}'."
            raise Refusal(message, ("variables", name, "reference"))
        return second if reference == first else first
    is_reversed = first.casefold() in _YES or second.casefold() in _NO
    is_in_order = second.casefold() in _YES or first.casefold() in _NO
    return first if is_reversed and not is_in_order else second


def has_products(design: Design) -> bool:
    terms = (term for term in design.coding.terms if term.numeric)
    return any(len(term.factors) > 1 or multiplicands(term.numeric[0].node).total() > 1 for term in terms)


async def on_z_scores(design: Design) -> Design:
    numeric = [factor for factor in design.coding.factors if not isinstance(factor, Category | Spline)]
    nodes = await together(_scaled(factor.node, design.sample) for factor in numeric)
    scaled: dict[Factor, Factor] = {
        factor: replace(factor, node=node) for factor, node in zip(numeric, nodes, strict=True)
    }
    terms = [
        replace(term, factors=tuple(scaled.get(factor, factor) for factor in term.factors))
        for term in design.coding.terms
    ]
    return replace(design, coding=Coding(tuple(terms)))


async def _scaled(node: Node, sample: Sample) -> Node:
    match node:
        case Call("I", (operand,)):
            return await _scaled(operand, sample)
        case Chain(("**",), (base, exponent)) if is_whole_power(node):
            return Chain(("**",), (await _scaled(base, sample), exponent))
        case Chain(operators, operands) if is_product(operators, operands):
            return joined_by(
                "*", await together(_scaled(each, sample) for each in operands if names_in(each))
            )
    # Weighted if the fit is, so that a lone standardised slope is the correlation.
    moments = await sample.moments(node, weighted=True)
    return rescaled(node, moments.mean, moments.sd)
