"""A design with its fit and inference: what every part of the analysis starts from."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport.errors import Refusal, listing
from regreport.formula.syntax import title
from regreport.formula.terms import Formula, respell
from regreport.model.coding import Term
from regreport.model.factors import Factor
from regreport.model.matrix import Design, make_design
from regreport.model.plan import Plan
from regreport.model.rounding import magnification
from regreport.model.sample import Sample
from regreport.model.standardized import has_products, on_z_scores
from regreport.model.values import shown
from regreport.results.checks import Inflation
from regreport.stats.collinearity import log_inflation_factors
from regreport.stats.covariance import Covariance, default_lags
from regreport.stats.fit import Fit
from regreport.stats.inference import Inference
from regreport.stats.influence import RowInfluence
from regreport.stats.problem import Problem
from regreport.stats.solver import solve


@dataclass(frozen=True, eq=False)
class Study:
    plan: Plan
    design: Design
    inference: Inference

    @property
    def fit(self) -> Fit:
        return self.inference.fit

    @property
    def sample(self) -> Sample:
        return self.design.sample

    @cached_property
    def names(self) -> list[str]:
        """Of the estimated coefficients."""
        return [self.design.coding.names[column] for column in self.fit.basis.kept]

    def label(self, variable: str) -> str:
        return self.plan.variable(variable).label or self.sample.table.columns[variable].label or variable

    def factor_label(self, factor: Factor) -> str:
        return title(respell(factor.written, self.label)).replace("`", "")

    @cached_property
    def labels(self) -> list[str]:
        """The coefficients' names with the user's labels for its columns, for sentences."""
        labels = [
            label for term in self.design.coding.terms for label in term.column_names(self.factor_label)
        ]
        return [labels[column] for column in self.fit.basis.kept]

    @cached_property
    def aliased(self) -> list[str]:
        coding = self.design.coding
        columns = np.delete(np.arange(len(coding.names)), self.fit.basis.kept)
        return [coding.names[column] for column in columns] + [
            term.name for term in coding.terms if not term.width
        ]

    @cached_property
    def lost_levels(self) -> list[str]:
        """Levels without rows, and any that became the reference for that reason, as g[c] and C(g)[c]."""
        return [
            f"{name}[{level}]"
            for category in self.design.coding.categories
            if category.unused
            for name in (category.name, *category.variables)
            for level in (category.levels[0], *category.unused)
        ]

    @cached_property
    def terms(self) -> dict[Term, list[int]]:
        """The positions of each term's coefficients, for the terms that have any. No intercept."""
        kept = self.fit.basis.kept
        spans = {
            term: np.searchsorted(kept, [term.start, term.start + term.width])
            for term in self.design.coding.terms
        }
        return {
            term: list(range(*span)) for term, span in spans.items() if term.factors and span[0] < span[1]
        }

    @property
    def slopes(self) -> slice:
        """The coefficients other than the intercept."""
        return slice(int(self.fit.problem.has_intercept), None)

    @cached_property
    def influence(self) -> RowInfluence:
        return RowInfluence(self.fit)

    @cached_property
    def centred(self) -> "Study | None":
        """Refitted to z-scores if it has powers or interactions. None if that would be another model."""
        if not has_products(self.design):
            return self
        design = on_z_scores(self.design)
        fit = solve(replace(self.fit.problem, matrix=design))
        same_errors = math.isclose(self.fit.ss_residual, fit.ss_residual, rel_tol=1e-9)
        if not (same_errors and np.array_equal(self.fit.basis.kept, fit.basis.kept)):
            return None
        return Study(self.plan, design, replace(self.inference, fit=fit))

    @cached_property
    def inflation(self) -> list[Inflation]:
        """Of each term, free of the overlap that comes only from where zero lies."""
        usual = self._with_implied_intercept()
        plainest = usual.centred or usual
        terms = plainest.terms
        logs = log_inflation_factors(plainest.fit, list(terms.values())) if terms else []
        return [
            Inflation(term.name, math.exp(min(log, 700)), len(columns), math.exp(log / (2 * len(columns))))
            for (term, columns), log in zip(terms.items(), logs, strict=True)
        ]

    def _with_implied_intercept(self) -> "Study":
        """A column for every level is an intercept by another name."""
        formula = self.design.formula
        if formula.has_intercept or all(term.numeric for term in self.terms):
            return self
        usual = make_study(replace(formula, has_intercept=True), self.plan, self.sample)
        return usual if [term.name for term in usual.terms] == [term.name for term in self.terms] else self

    @cached_property
    def has_strict_order(self) -> bool:
        return self.sample.order is not None and bool(np.diff(self.sample.order).all())

    @cached_property
    def under(self) -> dict[str, Inference]:
        """The same fit under the declared estimator and the others that apply, weakest first."""
        robust = "HC3" if self.fit.leverage.max() < 1 else "HC1"
        others = [Covariance("classical"), Covariance(robust)]
        others += [Covariance("HAC", lags=default_lags(self.fit.n))] if self.has_strict_order else []
        inferences = {other.kind: Inference(self.fit, other, self.inference.confidence) for other in others}
        return inferences | {self.inference.covariance.kind: self.inference}


def make_study(formula: Formula, plan: Plan, sample: Sample) -> Study:
    design = make_design(formula, plan, sample)
    if _is_plainly_saturated(design):
        raise _too_few_rows(design)
    y_rounding = magnification(design.response, sample.frame)
    fit = solve(Problem(design, design.y, sample.weights, formula.has_intercept, y_rounding))
    if not fit.k:
        raise Refusal("Every predictor is zero in all the rows used, so there is nothing to fit.")
    if fit.df_resid < 1:
        raise _too_few_rows(design)
    return Study(plan, design, Inference(fit, _covariance(plan, sample, fit), plan.config.model.confidence))


def _is_plainly_saturated(design: Design) -> bool:
    """Whether the columns could fit any response. Solving finds that out too, but far more slowly."""
    if len(design.y) > len(design.coding.names):
        return False
    matrix = design.rows(slice(None))
    sizes = np.linalg.norm(matrix, axis=0)
    return bool(np.linalg.matrix_rank(matrix / np.where(sizes > 0, sizes, 1), tol=1e-3) == len(matrix))


def _too_few_rows(design: Design) -> Refusal:
    wanted = len(design.coding.names)
    return Refusal(
        f"Too few rows: {len(design.y):,} can be used, and a model with {wanted:,} coefficients needs at "
        f"least {wanted + 1:,} to leave a degree of freedom for the error. {design.sample.account()} "
        "Add rows or simplify the formula."
    )


def _covariance(plan: Plan, sample: Sample, fit: Fit) -> Covariance:
    model = plan.config.model
    lags = min(default_lags(fit.n), fit.n - 1) if model.lags is None else model.lags
    covariance = Covariance(model.covariance, sample.clusters, lags)
    if covariance.cluster_count == 1:
        message = (
            f"All {fit.n:,} rows are in one cluster of '{plan.cluster}'. Clustered errors need 2 or more."
        )
        raise Refusal(message, ("model", "cluster"))
    if covariance.needs_leverage and not fit.is_perfect and len(alone := np.flatnonzero(fit.leverage == 1)):
        raise Refusal(
            f"{model.covariance} is undefined for a row with leverage 1, which alone decides a coefficient "
            f"(as the only row of a level does). Rows: {listing(map(sample.row_name, alone[:100]))}. "
            "Merge the rare level with another, or use HC1.",
            ("model", "covariance"),
        )
    if covariance.kind == "HAC":
        _check_order(plan, sample, lags)
    return covariance


def _check_order(plan: Plan, sample: Sample, lags: int) -> None:
    assert sample.order is not None and plan.order_by
    if len(tied := np.flatnonzero(np.diff(sample.order) == 0)):
        row = int(tied[0])
        value = str(shown(sample.frame[plan.order_by], row)).removesuffix(".0")
        raise Refusal(
            f"Rows {sample.row_name(row)} and {sample.row_name(row + 1)} are tied at {plan.order_by} = "
            f"{value}, and HAC needs one row for each time. For several series, use by or clusters.",
            ("data", "order_by"),
        )
    if lags >= len(sample):
        raise Refusal(f"{lags:,} lags need more than the {len(sample):,} rows used.", ("model", "lags"))
