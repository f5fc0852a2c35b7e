"""predict.periods: the coming periods of a series, and their total."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("forecast_last_period", undermines="forecast", rank=10),
    FindingKind("forecast_held_constant", undermines="forecast"),
    FindingKind("forecast_untested", undermines="forecast"),
    FindingKind("forecast_below_zero", undermines="forecast"),
)
