"""The evidence that residuals resemble each other within groups, or along an order, and its one test."""

import math
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.dependence.statistics import find_autocorrelation
from regreport.checks.regression import Regression, effective_count, group_sums, share_of_time
from regreport.model.covariance.autoregressive import lag_correlation
from regreport.model.distributions import chi_squared_tail, f_tail, normal_tail


@dataclass(frozen=True)
class Evidence:
    correlation: float = 0.0  # of two residuals in one group, or `lag` rows apart
    p_value: float = 1.0
    design_effect: float = 1.0  # the most that it multiplies the variance of a slope
    has_alike_predictor: bool = False  # a slope's predictor follows the structure too
    is_assigned: bool = False  # a predictor was given to whole groups
    groups: float = math.inf
    effective_groups: float = math.inf
    is_left_out_predictor: bool = False  # a few kinds of row, on which no slope rests
    lag: int = 1
    is_about_trend: bool = False  # where even a doubt counts, as a short random walk hides in its trend line

    @property
    def has_few_groups(self) -> bool:
        """They cost so many degrees of freedom that they count only if the answer rests on them."""
        return self.groups < thresholds.ENOUGH_GROUPS

    @property
    def is_enough(self) -> bool:
        """The more it would cost to be wrong, the less evidence is asked for.

        No limit depends on what else was tried, or one more column could take the support from another.
        """
        if self.is_about_trend or self.is_left_out_predictor:
            return self.is_about_trend
        if self.is_assigned and self.groups < thresholds.FEWEST_GROUPS:  # too few for any test to have power
            return self.correlation > 0
        is_material = self.design_effect >= thresholds.MATERIAL_DESIGN_EFFECT
        if is_material and self.is_assigned:
            return self.p_value < thresholds.ASSIGNED_P
        is_paired = self.groups < math.inf and self.design_effect * thresholds.MATERIAL_DESIGN_EFFECT <= 1
        if is_paired or (is_material and self.has_alike_predictor):
            return self.p_value < thresholds.PRECAUTION_P
        costs_little = not self.has_few_groups and self.effective_groups >= thresholds.FEWEST_GROUPS
        return (is_material and self.p_value < thresholds.STRICT_P) or (costs_little and self.is_notable)

    @property
    def is_notable(self) -> bool:
        return (
            abs(self.correlation) >= thresholds.SLIGHTEST_CORRELATION and self.p_value < thresholds.STRICT_P
        )


def within_groups(fit: Regression, slopes: Floats, codes: Integers, thinning: float = 1) -> Evidence:
    """The intraclass correlation ρ, and Moulton's (1986) design effect 1 + ρ · (Σ_g (Σᵢ aᵢ)² / Σa² − 1).

    Each column a of `slopes` holds the rows' weights in a slope. A whole group has `thinning` times its rows.
    """
    correlation, p_value = intraclass_correlation(fit, codes)
    pairs = float(((group_sums(slopes, codes) ** 2).sum(axis=0) / (slopes**2).sum(axis=0)).max()) - 1
    share, sizes = between_share(slopes, codes), np.bincount(codes)
    groups, effective = int(np.count_nonzero(sizes)), float(effective_count(sizes))
    ratio = share / max(groups - 1, 1) / (max(1 - share, 1e-12) / max(fit.n - groups, 1))
    predictor_p = f_tail(ratio, max(groups - 1, 1), max(fit.n - groups, 1)) * slopes.shape[1]
    design_effect = 1 + max(correlation, 0) * pairs * thinning
    is_alike = predictor_p < thresholds.ALARM_P
    return Evidence(correlation, p_value, design_effect, is_alike, groups=groups, effective_groups=effective)


def between_share(slopes: Floats, codes: Integers) -> float:
    """The most that a slope rests on differences between the groups: η² of its rows' weights."""
    squares = group_sums(slopes, codes) ** 2 / np.maximum(np.bincount(codes), 1)[:, None]
    return float((squares.sum(axis=0) / (slopes**2).sum(axis=0)).max())


def intraclass_correlation(fit: Regression, codes: Integers) -> tuple[float, float]:
    """ICC(1) of the residuals (Shrout and Fleiss 1979): (F − 1) / (F − 1 + m), for groups of about m rows.

    F and its p-value are those of a one-way analysis of variance, with Satterthwaite's degrees of freedom for
    what the model takes from each group.
    """
    sizes = np.bincount(codes)
    is_shared = sizes > 1
    roots = np.sqrt(sizes[is_shared])
    between = float(((np.bincount(codes, fit.residuals)[is_shared] / roots) ** 2).sum())
    taken = group_sums(fit.q, codes)[is_shared] / roots[:, None]
    taken_by_group = (taken**2).sum(axis=1)
    df_between = float((1 - taken_by_group).sum())
    df_within = fit.df - df_between
    if round(df_between) < 1 or df_within < 1 or not fit.ss:
        return 0.0, 1.0
    spread = len(roots) - 2 * taken_by_group.sum() + ((taken.T @ taken) ** 2).sum()
    ratio = (between / df_between) / max((fit.ss - between) / df_within, 1e-12 * fit.ss)
    group_size = float((1 - taken_by_group) @ sizes[is_shared]) / df_between
    correlation = (ratio - 1) / max(ratio - 1 + group_size, 1)
    return correlation, f_tail(ratio, df_between**2 / spread, df_within)


def within_fixed_effect(scores: Floats, codes: Integers) -> Evidence:
    """Residuals average zero in each group, but can still drift within it, or follow a slope of its own.

    `scores` holds each row's share aᵢeᵢ of each slope's error. A group's sum of them is then larger than
    it would be with signs at random.
    """
    squares = group_sums(scores**2, codes)
    expected = squares.sum(axis=0)
    variance = 2 * ((squares**2).sum(axis=0) - (scores**4).sum(axis=0))
    usable = variance > 1e-12 * expected**2
    if not usable.any():
        return Evidence()
    ratios = (group_sums(scores, codes) ** 2).sum(axis=0)[usable] / expected[usable]
    df = 2 * expected[usable] ** 2 / variance[usable]
    p_value = min(map(chi_squared_tail, df * ratios, df)) * len(df)
    return Evidence(0.0, p_value, float(ratios.max()), groups=len(np.unique(codes)))


def along_time(fit: Regression, slopes: Floats) -> Evidence:
    """For rows in time order. Autocorrelations ρ of the residuals and r of a slope's weights give the design
    effect (1 + ρr) / (1 − ρr)."""
    serial = find_autocorrelation(fit)
    if serial is None:
        return Evidence()
    of_slopes = [lag_correlation(weights, serial.lag) for weights in slopes.T]
    product = max(serial.correlation * each for each in of_slopes)
    predictor_p = normal_tail(max(map(abs, of_slopes)) * math.sqrt(fit.n + 2)) * len(of_slopes)
    design_effect, is_alike = (1 + product) / (1 - product), predictor_p < thresholds.ALARM_P
    is_about_trend = predictor_p < thresholds.PRECAUTION_P and share_of_time(fit) >= thresholds.TREND_IN_MODEL
    return Evidence(
        serial.correlation,
        serial.p_value,
        design_effect,
        is_alike,
        lag=serial.lag,
        is_about_trend=is_about_trend,
    )


def neighbours_are_alike(residuals: Floats, times: Floats, thinning: float) -> bool:
    """In a sample of a long series, where about one pair in `thinning` of those that follow is adjacent.

    The products of the closest pairs' residuals, and of ever more of them, are tested for a mean of zero.
    """
    order = np.argsort(times)[: np.count_nonzero(~np.isnan(times))]
    products = (residuals[order][1:] * residuals[order][:-1])[np.argsort(np.diff(times[order]))]
    closest = (products[: math.ceil(len(products) / thinning**power)] for power in (1, 0.5, 0))
    return any(
        normal_tail(abs(each.sum()) / (np.linalg.norm(each) or 1)) < thresholds.STRICT_P for each in closest
    )


def halved(regions: Integers, coordinate: Floats) -> Integers:
    """Each region split at its median of the coordinate. A row without one goes to the lower half."""
    is_known = ~np.isnan(coordinate)
    known = np.bincount(regions, is_known).astype(int)
    sizes = np.bincount(regions)
    middles = np.minimum(np.cumsum(sizes) - sizes + np.maximum(known - 1, 0) // 2, len(regions) - 1)
    medians = coordinate[np.lexsort((coordinate, regions))][middles]
    return np.asarray(2 * regions + (coordinate > medians[regions]))
