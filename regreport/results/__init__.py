"""Everything a run found, as plain data without words. The fields are the keys of results.json."""

from dataclasses import dataclass, field
from typing import Literal

from regreport.config import Config
from regreport.findings import Finding
from regreport.results.checks import (
    Check,
    Inflation,
    Influence,
    NotAssessed,
    Scenario,
    SkippedScenario,
    Topic,
    Verdict,
)
from regreport.results.conclusions import (
    CalibrationResult,
    CriterionResult,
    Effect,
    PredictedFile,
    Prediction,
    PredictionColumns,
    TurningPoint,
    Unreadable,
)
from regreport.results.data import Correlations, Rows, VariableSummary
from regreport.results.drawings import Drawings
from regreport.results.model import (
    Coefficient,
    Comparison,
    FitStatistics,
    HypothesisTest,
    ModelSummary,
    StandardizedCoefficient,
    TermTest,
    Working,
)
from regreport.results.record import Changes, Provenance

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Results:
    config: Config  # effective: flags and group included, folder names removed
    rows: Rows
    variables: list[VariableSummary]
    correlations: Correlations | None
    model: ModelSummary
    fit: FitStatistics
    coefficients: list[Coefficient]
    aliased: list[str]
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
    comparison: list[Comparison]
    predictions: list[Prediction]
    predicted_file: PredictedFile | None
    calibration: CalibrationResult | None
    findings: list[Finding]  # the gravest first
    criteria: list[CriterionResult]
    changes: Changes | None
    provenance: Provenance
    # These two are not part of results.json.
    drawings: Drawings | None = field(default=None, repr=False)
    prediction_columns: PredictionColumns | None = field(default=None, repr=False)

    @property
    def status(self) -> Literal["passed", "failed", "no_criteria"]:
        if not self.criteria:
            return "no_criteria"
        return "passed" if all(criterion.passed for criterion in self.criteria) else "failed"

    def judged_at_means(self, criterion: CriterionResult) -> list[Effect]:
        """An effect that the criterion judges at the means alone, then the same at a low and a high value."""
        judged = (self.effects[place] for place in criterion.effects.values())
        if not (effect := next((effect for effect in judged if effect.position == "mean"), None)):
            return []
        same = (e for e in self.effects if (e.variable, e.level) == (effect.variable, effect.level))
        others = [each for each in same if each.position in ("low", "high") and each.ci_low is not None]
        return [effect, *others[:2]]
