"""What results.json holds of a calibration."""

from dataclasses import dataclass
from typing import Literal

SampleStatus = Literal["quantified", "below_lod", "below_loq", "below_range", "above_range"]


@dataclass(frozen=True)
class Standard:
    name: str
    nominal: float
    signal: float
    back_calculated: float
    percent_error: float | None  # None for a blank


@dataclass(frozen=True)
class UnknownSample:
    name: str
    signal: float  # the mean of its readings
    replicates: int
    estimate: float
    std_error: float | None
    ci_low: float | None
    ci_high: float | None
    status: SampleStatus


@dataclass(frozen=True)
class CalibrationResult:
    standards: list[Standard]
    max_abs_percent_error: float | None
    unknowns: list[UnknownSample]
    lod: float | None
    loq: float | None
    sigma: float | None
    sigma_source: Literal["intercept", "residual", "given"]

    @property
    def is_loq_extrapolated(self) -> bool:
        """A limit below every standard but the blanks was never put to the test."""
        lowest = min((standard.nominal for standard in self.standards if standard.nominal), default=0)
        return self.loq is not None and self.loq < lowest
