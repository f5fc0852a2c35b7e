"""A formula on a sample: its terms coded, and every value checked."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.engine.summaries import Moments
from regreport.engine.tasks import start, together
from regreport.errors import Refusal
from regreport.formula.algebra import product_of
from regreport.formula.syntax import Node, spell, title
from regreport.formula.terms import Formula
from regreport.model.batch import Batch
from regreport.model.binding import bind
from regreport.model.coding import Coding, code_terms
from regreport.model.factors import make_factor
from regreport.model.fixed_effects import FixedEffects
from regreport.model.plan import Plan
from regreport.model.problem import DesignBatch, Problem, SweptBatch
from regreport.model.rounding import DATA_ROUNDING, Rounding, trace_rounding
from regreport.model.sample import Sample
from regreport.model.values import LARGEST
from regreport.model.yes_no import with_yes_no_response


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

        whole = self.at(await self.sample.all_rows)
        if same_effects:
            effects = same_effects.with_design(whole.x)
        else:
            effects = FixedEffects.of(self.formula.absorbed, whole.source, whole.x, whole.y)
        at = partial(SweptBatch, coding=self.coding, response=self.response, effects=effects)
        rounding = start(_rounding_after_sweep(effects, self.sample))
        return Problem(rows.map(at), at, n, has_intercept=False, rounding=rounding, absorbed=effects)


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
    products = [product_of(nodes) for nodes in numeric if len(nodes) > 1]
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
