"""What results.json holds of a randomised experiment."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Arm:
    level: str  # of a dose: its value, or its range
    rows: int  # that were used
    lost: int  # left out for a missing value
    mean: float  # unadjusted, on the response's own scale: a share for yes/no, geometric under a logarithm


@dataclass(frozen=True)
class Balance:
    """Another predictor in each arm: its mean, or the share of `level`."""

    variable: str
    level: str | None
    means: list[float]  # in the order of the arms; a date in days since its earliest
    standardized_difference: float | None  # between the farthest two, in SDs within the arms
    p_value: float | None  # of equal means; null where the test would not hold


@dataclass(frozen=True)
class Experiment:
    variable: str
    arms: list[Arm]  # the reference first
    balance: list[Balance]
