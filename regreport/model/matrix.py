"""A formula on a sample: the response, and the design matrix a block at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, Selection
from regreport.compensated import Pair
from regreport.errors import Refusal
from regreport.formula.evaluate import Frame, numbers
from regreport.formula.syntax import Chain, Node, spell, title
from regreport.formula.terms import Formula
from regreport.model.coding import Coding, code_terms
from regreport.model.factors import make_factor
from regreport.model.plan import Plan
from regreport.model.rounding import rounding_sources
from regreport.model.sample import Sample
from regreport.model.values import LARGEST, bind, refuse_undefined


@dataclass(frozen=True, eq=False)
class Design:
    formula: Formula
    sample: Sample
    coding: Coding
    response: Node  # with center() and scale() written out
    y: Floats

    @cached_property
    def rounding(self) -> Floats:
        return rounding_sources(self.coding, self.sample.frame)

    def rows(self, selection: Selection) -> Floats:
        return self.coding.matrix(*self._frame(selection))

    def precise_rows(self, selection: Selection) -> Pair:
        return self.coding.precise_matrix(*self._frame(selection))

    def _frame(self, selection: Selection) -> tuple[Frame, int]:
        frame = {name: self.sample.frame[name][selection] for name in self.coding.variables}
        return frame, len(self.y[selection])


def make_design(formula: Formula, plan: Plan, sample: Sample) -> Design:
    response = bind(formula.response, sample.frame)
    refuse_undefined(response, sample.frame, sample.place)
    y = numbers(response, sample.frame)
    if len(y) > 1 and np.ptp(y) <= 2.0**-48 * abs(y[0]):
        raise Refusal(
            f"The response {title(formula.response)} is {y[0]:g} in all {len(y):,} rows used, "
            "so there is nothing to explain."
        )
    factors = {node: make_factor(node, plan, sample) for node in formula.factors}
    coding = code_terms(
        [tuple(factors[node] for node in term) for term in formula.terms], formula.has_intercept
    )
    _check_scale(response, sample)
    for term in coding.terms:
        if nodes := tuple(factor.node for factor in term.numeric):
            product = Chain(("*",) * (len(nodes) - 1), nodes) if len(nodes) > 1 else nodes[0]
            refuse_undefined(product, sample.frame, sample.place)
            _check_scale(product, sample)
    return Design(formula, sample, coding, response, y)


def _check_scale(node: Node, sample: Sample) -> None:
    values = numbers(node, sample.frame)
    if abs(values[0]) < 1 / LARGEST and 0 < np.abs(values).max() < 1 / LARGEST:
        raise Refusal(f"{spell(node)} is below 1e-100 in every row, which is past the limit. Rescale it.")
