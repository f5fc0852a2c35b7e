"""What a test of an assumption returns."""

from dataclasses import dataclass

from regreport.stats.distributions import chi_squared_tail, f_tail


@dataclass(frozen=True)
class Outcome:
    statistic: float
    p_value: float | None
    parts: dict[str, float]  # the numbers that the statistic is made of


def variance_ratio(ss_gain: float, df: int, ss_left: float, df_left: int) -> Outcome:
    statistic = (ss_gain / df) / (ss_left / df_left)
    parts = {"ss_gain": ss_gain, "df": df, "ss_left": ss_left, "df_left": df_left}
    return Outcome(statistic, f_tail(statistic, df, df_left), parts)


def lagrange_multiplier(n: int, r_squared: float, df: int, **more: float) -> Outcome:
    r_squared = 0.0 if r_squared < 1e-20 else min(r_squared, 1.0)
    parts = {"n": n, "r_squared": r_squared, "df": df, **more}
    return Outcome(n * r_squared, chi_squared_tail(n * r_squared, df), parts)
