"""What the rows show about how they were collected, whatever was declared and whatever the question is."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.dependence.clustering import Clustering, could_be_grouping, find_clustering
from regreport.checks.dependence.statistics import (
    Autocorrelation,
    Timeline,
    find_autocorrelation,
    find_timeline,
)
from regreport.checks.influence.statistics import (
    RobustFit,
    find_outlier_group,
    fit_robustly,
    widely_scattered,
)
from regreport.checks.regression import Regression
from regreport.column_roles import FileColumn, Kind, Role, is_named_as_code, is_named_as_time
from regreport.engine.workers import current_workers
from regreport.errors import Refusal
from regreport.formula.syntax import Name, names_in, spell
from regreport.model.batch import Batch
from regreport.model.fit import FittedBatch
from regreport.model.fixed_effects import level_keys, numbered
from regreport.model.plan import is_forced_column
from regreport.model.sample import EXCERPT_RUN_ROWS, EXCERPT_RUNS
from regreport.model.study import Study
from regreport.model.time_order import times_of_column
from regreport.model.values import cells
from regreport.reading.table import Categories, Column
from regreport.results.checks import Reason

_BYTES_PER_GATHERED_ROW = 32  # at least: its number, its value and its code
_WORK = 2**30  # rows × columns², for a refit
_ROUNDING = 1e-11  # residuals this small beside the response are too coarse to be refitted


@dataclass(frozen=True, eq=False)
class DetectedStructure:
    """It is gathered from the excerpt, so it takes no pass and does not depend on the estimator."""

    study: Study
    rows: FittedBatch  # the excerpt; of a large table with a wide design, the start of each of its runs
    columns: list[FileColumn]  # of the file at those rows, in use or not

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
        of_small_terms = [place for own in self._small_terms for place in own]
        every_slope = list(range(self.study.fit.k))[self.study.slopes]
        return (of_small_terms or every_slope or [0])[: thresholds.MOST_SLOPES]

    @property
    def _small_terms(self) -> list[list[int]]:
        """The coefficients of each term that has too few to be a grouping."""
        return [own for own in self.study.terms.values() if len(own) < thresholds.FEWEST_GROUPS - 1]

    @cached_property
    def slopes(self) -> Floats:
        """Each row's weight in their estimates."""
        return self.weights_of(self.study.classical.coefficients.directions[self.slope_positions].T)

    def coefficient_weights(self, position: int) -> Floats:
        return self.weights_of(self.study.classical.coefficients.directions[position])

    @cached_property
    def _telling_columns(self) -> list[FileColumn]:
        """Under frequency weights, a column that names the source's rows would only link their copies."""
        if not self.study.plan.frequencies:
            return self.columns
        originals = len(np.unique(self.rows.source.table.row_numbers))
        return [column for column in self.columns if column.count < originals]

    @cached_property
    def timeline(self) -> Timeline | None:
        plan, order = self.study.plan, self.study.sample.order
        if order is None:
            return find_timeline([column for column in self._telling_columns if column.role != "measurement"])
        declared = next(column for column in self.columns if column.name == plan.order_by)
        if declared.kind == "label":
            times = order[self.rows.source.indices]
            labels = dict(zip(times.tolist(), map(declared.written, range(len(times))), strict=True))
            declared = replace(declared, values=times, kind="number", labels=labels)
        return Timeline.declared(declared)

    @cached_property
    def series(self) -> Regression | None:
        """The regression in time order, if the rows are one series."""
        is_short = len(self.rows) < thresholds.FEWEST_ROWS_FOR_AR
        if not self.timeline or not self.timeline.is_series or is_short:
            return None
        return self.regression.in_order(self.timeline.order)

    @cached_property
    def autocorrelation(self) -> Autocorrelation | None:
        return find_autocorrelation(self.series) if self.series else None

    @cached_property
    def clustering(self) -> Clustering | None:
        """Along a series, rows of one month or year are alike only because they are neighbours."""
        if self.autocorrelation:
            return None
        times = self.timeline.times if self.timeline else None
        return find_clustering(self.regression, self.slopes, self.groupings, times)

    @cached_property
    def groupings(self) -> list[FileColumn]:
        """The columns that might group the rows, other than those declared to."""
        timeline, declared = self.timeline, self.study.plan.clusters
        columns = [column for column in self._telling_columns if column.name not in declared]
        if timeline and not timeline.is_series and timeline.column.role != "category":
            whole_period = replace(timeline.column, kind="date", role="unused")
            columns = [whole_period if column.name == whole_period.name else column for column in columns]
        asked_about = set(self.study.plan.config.model.focus)

        def is_eligible(column: FileColumn) -> bool:
            """A category of the model can be a grouping only if the question is about something else."""
            return column.role != "category" or (bool(self._small_terms) and column.name not in asked_about)

        return [each for each in columns if is_eligible(each) and could_be_grouping(each, self.rows.y)]

    @cached_property
    def robust(self) -> RobustFit | None:
        return None if self.obstacle_to_robust_fit else fit_robustly(self.regression.q, self.regression.y)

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

    async def in_all_rows(self, column: FileColumn) -> FileColumn:
        """The same column at every row of the sample."""
        if self.has_all_rows:
            return column
        name, rows = column.name, self.study.sample.rows
        reason = f"standard errors that allow for '{name}'"
        current_workers().expect_all_rows(reason, _BYTES_PER_GATHERED_ROW * len(self.study.sample))
        if name not in self.study.unused.names:
            pieces = await rows.sum(lambda batch: [{**batch.table.groupings, **batch.table.columns}[name]])
            return _file_column(name, _joined(pieces), _roles(self.study))
        numbers: Integers = await rows.gather(lambda batch: batch.table.row_numbers)
        return _file_column(name, self.study.unused.peek([name], numbers)[name], _roles(self.study))


def detect_structure(study: Study) -> DetectedStructure:
    """It reads the file's unused columns at the rows of the excerpt, and makes no pass."""
    rows, k = study.excerpt, study.fit.k
    run = max(_WORK // k**2, 10 * k) // EXCERPT_RUNS
    if len(rows) < study.fit.n and run < EXCERPT_RUN_ROWS:
        rows = rows.take(np.flatnonzero(np.arange(len(rows)) % EXCERPT_RUN_ROWS < run))
    return DetectedStructure(study, rows, read_columns(study, rows.source))


def read_columns(study: Study, rows: Batch) -> list[FileColumn]:
    """The file's columns at these rows, in use or not. The unused ones are read from the source."""
    names = sorted(study.unused.names, key=_is_unpromising)[: thresholds.MOST_UNUSED_COLUMNS]
    unused = study.unused.peek(names, rows.table.row_numbers)
    columns = {**unused, **rows.table.groupings, **rows.table.columns}
    roles = _roles(study)
    return [_file_column(name, column, roles) for name, column in columns.items()]


def _file_column(name: str, column: Column, roles: dict[str, Role]) -> FileColumn:
    role = roles.get(name, "unused")
    if not isinstance(column, Categories):
        values = np.where(np.isfinite(column.values), column.values, math.nan)
        return FileColumn(name, values, "date" if column.is_date else "number", role, shifts=column.shifts)
    values = np.arange(len(column.levels), dtype=float)
    kind: Kind = "label"
    if is_named_as_time(name):
        with suppress(Refusal):  # labels such as 2024Q1 tell their order
            values = times_of_column(name, replace(column, codes=np.arange(len(values))))
            kind = "number"
    labels = dict(zip(values.tolist(), column.levels, strict=True))
    return FileColumn(name, np.append(values, math.nan)[column.codes], kind, role, labels)


def _roles(study: Study) -> dict[str, Role]:
    plan, coding = study.plan, study.design.coding
    roles: dict[str, Role] = dict.fromkeys(plan.weight_columns, "measurement")
    roles |= dict.fromkeys(names_in(plan.formula.response), "measurement")
    roles |= dict.fromkeys(coding.variables, "number")
    roles |= dict.fromkeys(plan.formula.absorbed_columns, "category")
    for category in coding.categories:
        is_whole_column = isinstance(category.written, Name) or is_forced_column(category.written)
        if is_whole_column and len(category.levels) > 2:
            roles[category.variables[0]] = "category"
    return roles


def _is_unpromising(name: str) -> bool:
    return not (is_named_as_code(name) or is_named_as_time(name))


def _joined(pieces: list[Column]) -> Column:
    first = pieces[0]
    if isinstance(first, Categories):
        return replace(first, codes=np.concatenate([cells(piece) for piece in pieces]))
    return replace(first, values=np.concatenate([cells(piece) for piece in pieces]), shifts=None)
