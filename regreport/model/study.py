"""A design with its fit and inference: what every check, answer and plot starts from."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from regreport.arrays import Integers
from regreport.engine.tasks import Later, Local, shared, start
from regreport.errors import Refusal
from regreport.formula.algebra import multiplicands
from regreport.formula.syntax import title
from regreport.formula.terms import Formula, respell
from regreport.model.coding import Term
from regreport.model.covariance import declared_estimator
from regreport.model.covariance.clustered import Clustered
from regreport.model.covariance.estimator import Estimator, Undefined
from regreport.model.covariance.independent import CLASSICAL, HC1, HC3
from regreport.model.covariance.newey_west import NeweyWest, default_lags
from regreport.model.design import Design, has_products, make_design, on_z_scores
from regreport.model.factors import Factor
from regreport.model.fit import Fit, FittedBatch
from regreport.model.inference import Inference, infer
from regreport.model.influence import RowInfluence
from regreport.model.plan import Plan
from regreport.model.sample import Sample
from regreport.model.solver import solve
from regreport.reading.table import Column


@dataclass(frozen=True)
class UnusedColumns:
    names: Sequence[str] = ()
    # Given some of the names and the numbers of some rows. A column that cannot be read is left out.
    peek: Callable[[Sequence[str], Integers], Mapping[str, Column]] = lambda names, row_numbers: {}


@dataclass(frozen=True, eq=False)
class Study(Local):
    """A summary must not refer to the study, which stays on this machine. It may refer to the fit."""

    plan: Plan
    design: Design
    fit: Fit
    estimator: Estimator
    unused: UnusedColumns = field(default_factory=UnusedColumns)
    # Kept when the study is copied with another estimator, so that choosing one repeats no pass.
    _inferences: dict[tuple[Fit, Estimator], Later[Inference]] = field(default_factory=dict)
    staggered: dict[object, Later[Any]] = field(default_factory=dict)  # likewise, by features/adoption

    @property
    def sample(self) -> Sample:
        return self.design.sample

    @property
    def inference(self) -> Inference:
        """Raises unless `inferred` has been awaited."""
        return self.inferred.value

    @cached_property
    def inferred(self) -> Later[Inference]:
        return self.inference_under(self.estimator)

    @cached_property
    def classical(self) -> Inference:
        """It takes no pass."""
        return self.inference_under(CLASSICAL).value

    def inference_under(self, estimator: Estimator) -> Later[Inference]:
        key, confidence = (self.fit, estimator), self.plan.config.model.confidence
        if key not in self._inferences:
            self._inferences[key] = start(infer(self.fit, estimator, confidence))
        return self._inferences[key]

    @cached_property
    def clustered_by(self) -> set[str]:
        """Such a column's own levels have no standard errors, since each is a single cluster."""
        if not isinstance(self.estimator, Clustered):
            return set()
        return {grouping.name for grouping in self.estimator.groupings}

    @shared
    async def alternatives(self) -> dict[str, Inference]:
        """By name: the fit under its own estimator and the usual others that apply, weakest first."""
        others: list[Estimator] = [CLASSICAL, HC3]
        if self.sample.has_strict_order:
            others.append(NeweyWest("HAC", default_lags(self.fit.n)))
        due = {self.estimator.name: self.inferred}
        due |= {each.name: self.inference_under(each) for each in others if each.name not in due}
        found = {self.estimator.name: await self.inferred}
        for name, inference in due.items():
            with suppress(Undefined):
                found[name] = await inference
        if HC3.name not in found and HC1.name not in found:
            found[HC1.name] = await self.inference_under(HC1)
        return dict(sorted(found.items(), key=lambda item: item[1].estimator.robustness))

    @cached_property
    def excerpt(self) -> FittedBatch:
        """The fit at the sample's excerpt, which is every row of all but a large table."""
        return self.fit.at(self.sample.excerpt.value)

    @cached_property
    def influence(self) -> RowInfluence:
        return RowInfluence(self.fit, self.excerpt)

    @shared
    async def centred(self) -> "Study | None":
        """Refitted to z-scores if it has powers or interactions. None if that would be another model."""
        if not has_products(self.design):
            return self
        design = await on_z_scores(self.design)
        fit = await solve(await design.problem(self.fit.absorbed))
        same_errors = math.isclose(self.fit.ss_residual, fit.ss_residual, rel_tol=1e-9)
        if not (same_errors and np.array_equal(self.fit.basis.kept, fit.basis.kept)):
            return None
        return replace(self, design=design, fit=fit)

    @cached_property
    def names(self) -> list[str]:
        """Of the estimated coefficients."""
        return [self.design.coding.names[column] for column in self.fit.basis.kept]

    def label(self, variable: str) -> str:
        table = self.sample.table
        column = table.columns.get(variable) or table.groupings[variable]
        return self.plan.variable(variable).label or column.label or variable

    def focus_label(self, name: str) -> str:
        """A focus may be a term or a sum of lags, which has no label."""
        return self.label(name) if name in self.design.coding.variables else name

    def factor_label(self, factor: Factor) -> str:
        return title(respell(factor.written, self.label)).replace("`", "")

    @cached_property
    def labels(self) -> list[str]:
        """The coefficients' names with the user's labels for its columns, for sentences."""
        terms = self.design.coding.terms
        labels = [label for term in terms for label in term.column_names(self.factor_label)]
        return [labels[column] for column in self.fit.basis.kept]

    @cached_property
    def aliased(self) -> list[str]:
        coding = self.design.coding
        columns = np.delete(np.arange(len(coding.names)), self.fit.basis.kept)
        without_columns = [term.name for term in coding.terms if not term.width]
        return [coding.names[column] for column in columns] + without_columns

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
        positions = {}
        for term in self.design.coding.terms:
            first, end = np.searchsorted(self.fit.basis.kept, [term.start, term.start + term.width])
            if term.factors and first < end:
                positions[term] = list(range(first, end))
        return positions

    @property
    def slopes(self) -> slice:
        """The coefficients other than the intercept."""
        return slice(int(self.fit.problem.has_intercept), None)

    @cached_property
    def shape(self) -> Literal["line", "polynomial", "multiple", "origin_line"]:
        terms = list(self.terms)
        if self.fit.absorbed or not terms or any(term.levels or len(term.factors) > 1 for term in terms):
            return "multiple"
        if len(terms) == 1:
            return "line" if self.design.formula.has_intercept else "origin_line"
        bases = {base for term in terms for base in multiplicands(term.factors[0].node)}
        return "polynomial" if len(bases) == 1 else "multiple"

    @property
    def line_factor(self) -> Factor | None:
        """The one predictor of a straight line."""
        if self.shape not in ("line", "origin_line"):
            return None
        return next(iter(self.terms)).factors[0]


async def make_study(
    formula: Formula, plan: Plan, sample: Sample, estimator: Estimator | None = None
) -> Study:
    """Under the config's estimator, unless another is given. `auto` starts as the classical one."""
    design = await make_design(formula, plan, sample)
    if await _is_plainly_saturated(design):
        raise _too_few_rows(design)
    fit = await solve(await design.problem())
    if recoded := design.coding.without_references(fit.basis.dependencies):
        design = replace(design, coding=recoded)
        fit = await solve(await design.problem(fit.absorbed))
    if fit.absorbed and not fit.k:
        raise Refusal(
            "No predictor varies within the levels of the fixed effects, so none can be estimated. Absorb "
            f"fewer effects. {sample.account()}"
        )
    if not fit.k:
        raise Refusal("Every predictor is zero in all the rows used, so there is nothing to fit.")
    if fit.df_resid < 1:
        raise _too_few_rows(design, fit.parameters - fit.k)
    estimator = estimator or await declared_estimator(plan.config.model.covariance, plan, sample)
    await sample.excerpt  # so that every study has it
    return Study(plan, design, fit, estimator)


async def _is_plainly_saturated(design: Design) -> bool:
    """Whether the columns could fit any response. Solving finds that out too, but far more slowly."""
    if len(design.sample) > len(design.coding.names):
        return False
    matrix = design.at(await design.sample.all_rows).x
    sizes = np.linalg.norm(matrix, axis=0)
    return bool(np.linalg.matrix_rank(matrix / np.where(sizes > 0, sizes, 1), tol=1e-3) == len(matrix))


def _too_few_rows(design: Design, absorbed: int = 0) -> Refusal:
    wanted = len(design.coding.names) + absorbed
    return Refusal(
        f"Too few rows: {len(design.sample):,} can be used, and a model with {wanted:,} coefficients needs "
        f"at least {wanted + 1:,} to leave a degree of freedom for the error. {design.sample.account()} "
        "Add rows or simplify the formula."
    )
