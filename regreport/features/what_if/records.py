"""What results.json holds of each entry of model.what_if."""

from dataclasses import dataclass, field

from regreport.results.answer import Size


@dataclass(frozen=True, kw_only=True)
class WhatIf:
    """On the response's original scale. Sampling weights weigh the total and the mean."""

    name: str
    n: int  # the rows used that meet `where`
    mean: float | None = None  # the change for each of them
    total: float | None = None  # null where a group of `by` lacks the rows to tell
    total_low: float | None = None
    total_high: float | None = None
    std_error: float | None = None  # of the total, by the delta method
    df: float | None = None
    critical: float | None = None
    weight: float = 0.0  # n, or the sum of those rows' sampling weights
    observed: float = 0.0  # the total of their own values
    undecided: int = 0  # rows in which `where` lacks a value; they stay as they are
    outside: dict[str, int] = field(default_factory=dict)  # by predictor: rows taken beyond its range
    values: dict[str, str] = field(default_factory=dict)  # by column: the setting, as an expression
    products: dict[str, str] = field(default_factory=dict)  # the stored products that move with those
    is_imputed: bool = False  # it rests on the estimate in `adoption`, not on a coefficient

    @property
    def size(self) -> Size | None:
        return None if self.total is None else Size(self.total, self.total_low, self.total_high)
