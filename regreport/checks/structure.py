"""What the rows show about how they were collected, whatever was declared and whatever the question is."""

import math
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.dependence.candidates import (
    Candidate,
    Groups,
    Series,
    Slopes,
    candidates_in,
)
from regreport.checks.dependence.timelines import fitness, is_idle, timelines_in
from regreport.checks.file_columns import read_columns, read_further_columns, read_whole, rows_to_search
from regreport.checks.influence.statistics import (
    RobustFit,
    find_outlier_group,
    fit_robustly,
    widely_scattered,
)
from regreport.checks.regression import Regression
from regreport.column_roles.times import Timeline
from regreport.column_roles.values import FileColumn
from regreport.contrasts.answer import Question, Questions
from regreport.engine.tasks import shared, together
from regreport.formula.syntax import spell
from regreport.model.covariance.bias_reduced import BiasReduced
from regreport.model.covariance.clustered import Clustered, Grouping
from regreport.model.covariance.estimator import Estimator
from regreport.model.covariance.independent import CLASSICAL
from regreport.model.distributions import t_critical
from regreport.model.fit import FittedBatch
from regreport.model.fixed_effects import level_keys, numbered
from regreport.model.sample import is_in_runs
from regreport.model.study import Study
from regreport.results.checks import Reason

_ROUNDING = 1e-11  # residuals this small beside the response are too coarse to be refitted


@dataclass(frozen=True, eq=False)
class DetectedStructure:
    """It is gathered from the excerpt, and does not depend on the estimator."""

    study: Study
    rows: FittedBatch  # the excerpt, or another sample of a large table
    columns: list[FileColumn]  # of the file at those rows, in use or not
    pose: Callable[[Study], Awaitable[Questions]]
    drawn_alone: Mapping[str, FileColumn]

    @cached_property
    def is_usable(self) -> bool:
        fit, y = self.study.fit, self.study.design.y
        size = max(abs(y.minimum), abs(y.maximum))
        if fit.is_perfect or fit.df_resid < 2 or np.abs(self.rows.errors).max() <= _ROUNDING * size:
            return False
        return self.regression.df >= 2

    @property
    def has_all_rows(self) -> bool:
        return len(self.rows) == self.study.fit.n

    @property
    def thinning(self) -> float:
        """The table's rows for each of these."""
        return self.study.fit.n / len(self.rows)

    @cached_property
    def regression(self) -> Regression:
        """In units of the fit's σ, with no focus."""
        rows, fit = self.rows, self.study.fit
        weights = np.ones(len(rows)) if rows.source.weights is None else rows.source.weights
        y = rows.design.weigh(rows.design.target) / fit.sigma
        root_weights = np.sqrt(weights / weights.max())
        absorbed = self.study.plan.formula.absorbed
        effects = tuple(numbered(level_keys(effect, rows.source.table))[1] for effect in absorbed)
        if self.has_all_rows:
            return Regression(rows.q, y, root_weights, np.zeros(len(rows)), effects, fit.parameters - fit.k)
        return Regression.of(rows.q, y, root_weights, effects)

    @cached_property
    def unit(self) -> float:
        """What 1 in the regression's unweighted response stands for."""
        weights = self.rows.source.weights
        return self.study.fit.sigma / (1 if weights is None else math.sqrt(weights.max()))

    @cached_property
    def response(self) -> FileColumn:
        return FileColumn(spell(self.study.design.formula.response), self.rows.y, "number", "measurement")

    def weights_of(self, directions: Floats) -> Floats:
        """Each row's weight in the estimate of a direction, or of each column of directions."""
        if self.has_all_rows:
            return self.rows.q @ directions
        inside = self.regression.q.T @ self.rows.q
        return self.regression.q @ np.linalg.lstsq(inside.T, directions, rcond=None)[0]

    @cached_property
    def slope_positions(self) -> list[int]:
        """The coefficients that a reader is likely to ask about: not those of a category with many levels."""
        focus = self.study.plan.config.model.focus
        of_focus = [own for term, own in self.study.terms.items() if not term.variables.isdisjoint(focus)]
        positions = dict.fromkeys(place for own in (*self.small_terms, *of_focus) for place in own)
        every_slope = list(range(self.study.fit.k))[self.study.slopes]
        return list(positions) or every_slope or [0]

    @property
    def small_terms(self) -> list[list[int]]:
        """The coefficients of each term that has too few to be a grouping."""
        return [own for own in self.study.terms.values() if len(own) < thresholds.FEWEST_GROUPS - 1]

    @cached_property
    def every_slope(self) -> Slopes:
        directions = self.study.classical.coefficients.directions[self.slope_positions].T
        return Slopes(directions, [column.name for column in self.predictors])

    @cached_property
    def predictors(self) -> list[FileColumn]:
        return [column for column in self.columns if column.name in self.study.design.coding.variables]

    @cached_property
    def slopes(self) -> Floats:
        """Each row's weight in their estimates."""
        return self.weights_of(self.every_slope.directions)

    def focused(self, direction: Floats) -> Regression:
        """Its focus is the estimate of this direction, in units of its classical standard error."""
        return replace(self.regression, focus=self.weights_of(direction))

    def without_coefficient(self, position: int) -> Regression:
        direction = self.study.classical.coefficients.directions[position]
        return self.regression.dropping(self.weights_of(direction))

    @cached_property
    def telling_columns(self) -> list[FileColumn]:
        """Those searched for structure: of a table that is not long, also those beyond the limit on columns.

        Under frequency weights, a column that names the source's rows would only link their copies.
        """
        columns = [*self.columns, *read_further_columns(self.study, self.rows.source)]
        if not self.study.plan.frequencies:
            return columns
        originals = len(np.unique(self.rows.source.table.row_numbers))
        return [column for column in columns if column.count < originals]

    @shared
    async def timelines(self) -> list[Timeline]:
        return await timelines_in(self)

    @shared
    async def candidates(self) -> list[Candidate]:
        await self.timelines
        return await candidates_in(self) if self.is_usable else []

    @shared
    async def supported(self) -> list[Candidate]:
        """The structures that the residuals show."""
        found = [each for each in await self.candidates if each.evidence.is_enough]
        if not any(each.evidence.has_few_groups for each in found) or not (questions := await self.questions):
            return found
        directions = [
            self.study.classical.combinations(each.comparison.rows).directions[0] for each in questions
        ]
        variables = {name for each in questions for name in each.focus.variables}
        asked = Slopes(np.transpose(directions), variables)
        return [
            each for each in found if not each.evidence.has_few_groups or each.evidence_for(asked).is_enough
        ]

    @shared
    async def questions(self) -> list[Question]:
        """As they are posed under classical errors, and so whatever is found."""
        questions = await self.pose(replace(self.study, estimator=CLASSICAL))
        # A category whose levels are clusters is no answer, since each level is a single one.
        groups = [each for each in await self.candidates if each.evidence.is_enough]
        clusters = {each.column.name for each in groups if each.column.role == "category"}
        ranked = [each for each in (*questions.asked, *questions.rivals) if each.focus.name not in clusters]
        return ranked[: len(questions.asked)]

    @cached_property
    def groupings(self) -> list[FileColumn]:
        """The columns that might group the rows, blocks that are too few to cluster by among them."""
        found = [each.column for each in self.candidates.value if isinstance(each, Groups)]
        named = (each for each in self.columns if each.role == "unused" and each.is_named_as_code)
        blocks = (each for each in named if each.holds_levels and 1 < each.count < thresholds.FEWEST_GROUPS)
        return [*found, *(each for each in blocks if each.is_complete and each not in found)]

    @cached_property
    def clustering(self) -> Groups | None:
        """The supported grouping with the largest design effect."""
        found = [each for each in self.supported.value if isinstance(each, Groups)]
        return max(found, key=lambda each: round(each.evidence.design_effect, 9), default=None)

    @cached_property
    def groups(self) -> FileColumn | None:
        """The column that the rows are declared or found to be clustered by."""
        declared = (each for each in self.columns if each.name in self.study.plan.clusters[:1])
        return next(declared, self.clustering.column if self.clustering else None)

    @cached_property
    def _serial(self) -> Series | None:
        found = [each for each in self.supported.value if isinstance(each, Series)]
        return max(
            found, key=lambda each: (abs(each.evidence.correlation), fitness(each.timeline)), default=None
        )

    @cached_property
    def timeline(self) -> Timeline | None:
        """For the other checks: the time that the residuals follow, or else that best tells rows apart."""
        if self._serial:
            return self._at_these_rows(self._serial.timeline)
        timelines = map(self._at_these_rows, self.timelines.value)
        return max(timelines, key=lambda each: (not is_idle(self, each), fitness(each)), default=None)

    @cached_property
    def followed_time(self) -> Timeline | None:
        """That of a series, or of units that are followed over it. A date of birth is no such time."""
        timeline = self.timeline
        if timeline is None or is_idle(self, timeline):
            return None
        is_declared = self.study.sample.order is not None
        is_panel = any(map(timeline.periods.is_crossed_with, self.groupings))
        return timeline if timeline.is_series or is_declared or self.groups or is_panel else None

    @cached_property
    def main_series(self) -> Series | None:
        """The candidate that goes along `timeline`."""
        series = (each for each in self.candidates.value if isinstance(each, Series))
        along = (each for each in series if self.timeline and each.column.name == self.timeline.column.name)
        return self._serial or max(along, key=lambda each: fitness(each.timeline), default=None)

    def _at_these_rows(self, timeline: Timeline) -> Timeline:
        return timeline if len(timeline.times) == len(self.rows) else timeline.take(self.rows.source.indices)

    @cached_property
    def series(self) -> Regression | None:
        """The regression in time order, if the rows are one series."""
        is_short = len(self.rows) < thresholds.FEWEST_ROWS_FOR_AR
        if not self.timeline or not self.timeline.is_series or is_short:
            return None
        return self.regression.in_order(self.timeline.order)

    @cached_property
    def robust(self) -> RobustFit | None:
        if self.obstacle_to_robust_fit:
            return None
        return fit_robustly(self.regression.q, self.regression.y, np.argsort(self.rows.source.keys))

    @cached_property
    def outlier_group(self) -> Integers | None:
        return find_outlier_group(self.regression, self.robust) if self.robust else None

    def is_down_to_heteroskedasticity(self, rows: FittedBatch) -> bool:
        """Whether these rows are far from the fit only because the spread grows towards them."""
        if not self.has_all_rows or not self.robust:
            return False
        return bool(widely_scattered(self.regression, self.robust)[rows.source.indices].all())

    @cached_property
    def obstacle_to_robust_fit(self) -> Reason | None:
        fit, response = self.regression, self.response
        if not self.is_usable or fit.n < max(
            thresholds.FEWEST_ROWS_FOR_ROBUST_FIT, thresholds.ROWS_PER_COEFFICIENT * (fit.n - fit.df)
        ):
            return "too_few_rows"
        if fit.q.shape[1] > thresholds.MOST_COLUMNS_FOR_ROBUST_FIT:
            return "too_many_coefficients"
        if (
            response.count < thresholds.FEWEST_RESPONSE_VALUES
            or response.sizes.max() > thresholds.LARGEST_TIE * fit.n
        ):
            return "coarse_response"  # its rarer values would all count as outliers
        return None

    async def clustered(self, grouping: Grouping) -> Estimator:
        """CR2's degrees of freedom assume independent errors, and flatter clusters of very unlike sizes."""
        study = self.study
        cr2, jackknife = (BiasReduced.of(name, grouping, study.plan) for name in ("CR2", "CR3"))
        codes = grouping.codes(self.rows.source)
        sizes, leverages = np.bincount(codes), np.bincount(codes, self.rows.leverage)
        are_alike = leverages.max() < thresholds.SMALL_CLUSTER * leverages.sum()
        is_wide = study.fit.k > thresholds.MOST_COLUMNS_FOR_CR2 and not self.has_all_rows
        if is_wide and are_alike and sizes.max() < thresholds.SMALL_CLUSTER * sizes.sum():
            return Clustered("cluster", (grouping,))
        if study.fit.is_perfect or (are_alike and np.count_nonzero(leverages) >= thresholds.MANY_CLUSTERS):
            return cr2
        inferences = await together(study.inference_under(each) for each in (cr2, jackknife))
        reduced, left_out = (inference.coefficients.take(self.slope_positions) for inference in inferences)
        cr2_margins = reduced.t_critical * reduced.std_errors
        # At G − 1, since the jackknife's own degrees of freedom widen its interval for no fault of CR2.
        jackknife_margins = t_critical(left_out.confidence, left_out.covariance.df) * left_out.std_errors
        return jackknife if np.any(jackknife_margins > thresholds.JACKKNIFE_WIDENING * cr2_margins) else cr2

    async def at(self, indices: Integers) -> "DetectedStructure":
        """Other rows of the table, in the order given, without the file's columns."""
        rows = (await self.study.sample.rows_at(indices)).take(np.argsort(np.argsort(indices)))
        return replace(self, rows=self.study.fit.at(rows), columns=[], drawn_alone={})

    async def along(self, order: Integers) -> "DetectedStructure":
        """The rows in this order; of a large table, whole stretches of it."""
        if (self.has_all_rows or self.study.sample.has_strict_order) and np.all(np.diff(order) > 0):
            return self
        return await self.at(order[is_in_runs(np.arange(len(order)), len(order), len(self.rows))])

    async def in_all_rows(self, column: FileColumn) -> FileColumn:
        return column if self.has_all_rows else await read_whole(self.study, column.name)

    def alone(self, column: FileColumn) -> FileColumn:
        """For a question about this column and the model, whose answer no other column may change."""
        return self.drawn_alone.get(column.name, column)


async def detect_structure(study: Study, pose: Callable[[Study], Awaitable[Questions]]) -> DetectedStructure:
    """It reads the file's unused columns at the rows of the excerpt. A plain table takes no pass."""
    rows, drawn_alone = await rows_to_search(study)
    structure = DetectedStructure(study, rows, read_columns(study, rows.source), pose, drawn_alone)
    await structure.supported
    return structure
