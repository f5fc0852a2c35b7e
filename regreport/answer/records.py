"""Estimates as the records that results.json holds."""

import math
from collections.abc import Sequence

from regreport.arrays import defined
from regreport.model.inference import Estimates
from regreport.results.model import Coefficient


def is_significant(p_value: float, alpha: float) -> bool | None:
    return None if math.isnan(p_value) else bool(p_value < alpha)


def coefficient_records(names: Sequence[str], estimates: Estimates, alpha: float) -> list[Coefficient]:
    return [
        Coefficient(
            name=name,
            estimate=float(estimates.values[place]),
            std_error=defined(estimates.std_errors[place]),
            t=defined(estimates.t[place]),
            p_value=defined(estimates.p_values[place]),
            ci_low=defined(estimates.low[place]),
            ci_high=defined(estimates.high[place]),
            significant=is_significant(estimates.p_values[place], alpha),
            df=defined(estimates.df[place]),
            critical=defined(estimates.t_critical[place]),
        )
        for place, name in enumerate(names)
    ]
