"""Estimates as the records that results.json holds."""

import math
from collections.abc import Sequence

from regreport.arrays import defined
from regreport.model.inference import Estimates
from regreport.results.model import Coefficient


def is_significant(p_value: float, alpha: float) -> bool | None:
    return None if math.isnan(p_value) else bool(p_value < alpha)


def coefficient_records(names: Sequence[str], estimates: Estimates, alpha: float) -> list[Coefficient]:
    columns = (estimates.std_errors, estimates.t, estimates.p_values, estimates.low, estimates.high)
    return [
        Coefficient(
            name,
            float(value),
            defined(se),
            defined(t),
            defined(p),
            defined(low),
            defined(high),
            is_significant(p, alpha),
        )
        for name, value, se, t, p, low, high in zip(names, estimates.values, *columns, strict=True)
    ]
