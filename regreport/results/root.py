"""Everything a run found. These records are the stored schema: their fields are the keys of results.json.

To store something new, add a field with a default, which is what the files of earlier releases get. The
comment beside it describes it in the JSON Schema. Mark what is internal `Unstored`, and a sentence `Worded`.
Renaming or removing a field, or changing its meaning, takes a new version and a step in stored.py.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import with_config

from regreport.config import Config
from regreport.config.settings import Goal
from regreport.features.adoption.records import Adoption
from regreport.features.calibration.records import CalibrationResult
from regreport.features.changes.records import Changes
from regreport.features.comparison.records import ComparedModel
from regreport.features.criteria.records import CriterionResult, HypothesisTest
from regreport.features.drift.records import NewRows, PassedOver, RowChanges, Watch
from regreport.features.drivers.records import Driver
from regreport.features.event_study.records import EventStudy
from regreport.features.experiment.records import Experiment
from regreport.features.forecast.records import Forecast
from regreport.features.outcomes.records import Lift, OneOutcome
from regreport.features.prediction.records import PredictedFile, Prediction, PredictionColumns
from regreport.features.validation.records import Validation
from regreport.features.what_if.records import WhatIf
from regreport.findings import Finding, standing
from regreport.results.answer import (
    Answer,
    Change,
    Composite,
    Difference,
    Effect,
    Retest,
    TurningPoint,
    Unanswered,
    Unreadable,
)
from regreport.results.checks import (
    Check,
    Inflation,
    Influence,
    NotAssessed,
    Reliability,
    Scenario,
    SkippedScenario,
    Topic,
    Verdict,
)
from regreport.results.data import Correlations, Rows, VariableSummary
from regreport.results.model import (
    FITTED_EXACTLY,
    AbsorbedEffect,
    Coefficient,
    FitStatistics,
    ModelSummary,
    StandardizedCoefficient,
    TermTest,
    Working,
)
from regreport.results.plot_data import PlotData
from regreport.results.provenance import SCHEMA_VERSION, STRICT_JSON, Provenance
from regreport.storage import Unstored


@with_config(STRICT_JSON)
@dataclass(frozen=True, kw_only=True)
class Results:
    """The content of results.json. null stands for a number that is undefined."""

    schema_version: int = SCHEMA_VERSION
    config: Config  # effective: flags and group included, folder names removed
    goal: Goal = "effect"  # what page 1 leads with
    answer: Answer | None = None
    further_answers: list[Answer] = field(default_factory=list)  # for the rest of a list in model.focus
    unanswered: list[Unanswered] = field(default_factory=list)
    contrasts: list[Difference] = field(default_factory=list)  # between the levels of a focus with over two
    other_differences: list[Difference] = field(default_factory=list)  # of all else, the strongest first
    composites: list[Composite] = field(default_factory=list)
    drivers: list[Driver] = field(default_factory=list)  # the largest first; empty beside a stated focus
    outcome: OneOutcome | None = None  # these two: for an index
    lifts: list[Lift] = field(default_factory=list)
    rows: Rows
    variables: list[VariableSummary]
    correlations: Correlations | None
    model: ModelSummary
    fit: FitStatistics
    coefficients: list[Coefficient]
    aliased: list[str]
    event_study: EventStudy | None = None
    experiment: Experiment | None = None  # under model.randomized
    adoption: Adoption | None = None  # where units take up a 0/1 predictor at different times
    absorbed: list[AbsorbedEffect] = field(default_factory=list)
    standardized: list[StandardizedCoefficient]
    terms: list[TermTest]
    working: Working
    checks: dict[str, Check | NotAssessed]
    collinearity: list[Inflation]
    influence: Influence
    verdicts: dict[Topic, Verdict]
    effects: list[Effect]
    turning_points: list[TurningPoint]
    unreadable: list[Unreadable]
    sensitivity: list[Scenario | SkippedScenario]
    hypotheses: list[HypothesisTest]
    comparison: list[ComparedModel]
    predictions: list[Prediction]
    predicted_file: PredictedFile | None
    forecast: Forecast | None = None
    validation: Validation | None = None  # under the goals predict and forecast
    calibration: CalibrationResult | None
    findings: list[Finding]  # the gravest first
    criteria: list[CriterionResult]
    what_if: list[WhatIf] = field(default_factory=list)
    reliability: Reliability | None = None  # null in the files of releases before 0.3.0
    changes: Changes | None
    row_changes: RowChanges | None = None  # these two: with a baseline
    new_rows: NewRows | None = None
    passed_over: PassedOver | None = None  # why the latest earlier run is not the baseline
    watch: Watch | None = None  # for a later run that takes this one as its baseline
    provenance: Provenance
    baseline: Unstored["Results | None"] = field(default=None, repr=False)
    ledger: Unstored[bytes | None] = field(default=None, repr=False, compare=False)  # the private file
    plot_data: Unstored[PlotData | None] = field(default=None, repr=False)
    prediction_columns: Unstored[PredictionColumns | None] = field(default=None, repr=False)
    fitted_rows: Unstored[Callable[[], Mapping[str, Any]] | None] = field(
        default=None, repr=False, compare=False
    )

    def is_untested(self, result: Difference | Effect) -> bool:
        """Its test could not be made. An exact fit needs none."""
        return result.significant is None and not self.model.perfect

    @property
    def is_centred(self) -> bool:
        """Whether the fit is measured against the mean, as with an intercept or fixed effects."""
        return self.model.has_intercept or bool(self.absorbed)

    @property
    def fits_a_row_exactly(self) -> bool:
        """Whether this model or a compared one does, so that its coefficients can give that row away."""
        leverages = [self.influence.max_leverage, *(other.max_leverage or 0 for other in self.comparison)]
        return max(leverages) > FITTED_EXACTLY

    @property
    def is_applied(self) -> bool:
        """Whether the model is put to use, on samples or to predict, and that leads page 1."""
        return bool(self.calibration) or self.goal in ("predict", "forecast")

    @property
    def only_predicts(self) -> bool:
        """Whether the model is for predictions, and no one asked about any of its several predictors."""
        chosen_by = self.answer and self.answer.chosen_by
        if self.goal == "forecast":  # which is not the fitted line drawn further
            return chosen_by in ("strongest", "only_predictor")
        return self.goal == "predict" and chosen_by == "strongest"

    @property
    def leading_answer(self) -> Answer | None:
        """The answer, if it leads page 1."""
        return None if self.is_applied else self.answer

    @property
    def rows_behind_ranking(self) -> Retest | None:
        """The analysis without a few rows that the checks warn of, if it overturns a leading link."""
        of_rows = {"influential_row", "outlier_group", "fragile_conclusion"}
        warned = of_rows.intersection(each.code for each in standing(self.findings, "warning"))
        leading = (each for each in self.drivers if not each.trails_first)
        retests = (each.without_rows for each in leading if self.goal == "drivers" and warned)
        return next((each for each in retests if each and each.overturns), None)

    @property
    def fails_on_new_rows(self) -> bool:
        return any(not each.passed and "new_rows." in each.require for each in self.criteria)

    def adoption_behind(self, comparison: Change) -> Adoption | None:
        """If this is the comparison that the imputation gives."""
        own = self.adoption and self.adoption.difference
        is_own = own and (own.variable, own.level, own.parts) == (
            comparison.variable,
            comparison.level,
            comparison.parts,
        )
        return self.adoption if is_own else None

    @property
    def status(self) -> Literal["passed", "failed", "no_criteria"]:
        if not self.criteria:
            return "no_criteria"
        return "passed" if all(criterion.passed for criterion in self.criteria) else "failed"
