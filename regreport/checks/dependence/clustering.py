"""Do rows that share a value of some column resemble each other more than the model knows?"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.regression import Regression, group_sums, powers
from regreport.column_roles import FileColumn, looks_like_group_id
from regreport.model.distributions import chi_squared_tail, f_tail, normal_tail


@dataclass(frozen=True, eq=False)
class Clustering:
    column: FileColumn
    correlation: float  # of two residuals in one group; for a fixed effect, of neighbours in time
    p_value: float
    design_effect: float  # the most that the resemblance multiplies the variance of a slope
    between_share: float  # the most that a slope rests on differences between groups


def could_be_grouping(column: FileColumn, response: Floats) -> bool:
    """Labels or codes with enough values to estimate from; no measurement, nor the response in disguise."""
    if column.role in ("number", "measurement") or (column.kind == "number" and not column.is_whole):
        return False
    sizes, n = column.sizes, len(response)
    if (
        np.count_nonzero(sizes > 1) < thresholds.FEWEST_GROUPS
        or sizes.sum() < (1 - thresholds.MOST_MISSING) * n
    ):
        return False
    if column.kind == "number" and not looks_like_group_id(column):
        return False
    return not _restates(column, response)


def _restates(column: FileColumn, response: Floats) -> bool:
    """Whether the column's values are bands of the response: in its order, each comes in one run."""
    in_order = column.codes[np.lexsort((column.codes, response))]
    changes = np.count_nonzero(np.diff(in_order))
    return bool(changes <= thresholds.RUNS_PER_BAND * column.count) and not column.is_named_as_code


def find_clustering(
    fit: Regression, slopes: Floats, columns: Iterable[FileColumn], times: Floats | None
) -> Clustering | None:
    """The grouping that matters most. `slopes` holds each row's weight in the estimates of interest."""
    candidates = sorted(
        columns, key=lambda column: (not column.is_named_as_code, column.count < thresholds.ENOUGH_GROUPS)
    )
    measured = [
        measure_clustering(fit, slopes, column, times)
        for column in candidates[: thresholds.MOST_GROUPINGS_TRIED]
    ]
    found = [each for each in measured if _matters(each, len(measured))]
    return max(
        found,
        key=lambda each: (each.column.count >= thresholds.ENOUGH_GROUPS, each.design_effect),
        default=None,
    )


def _matters(found: Clustering, tried: int) -> bool:
    column, p_value = found.column, found.p_value * tried
    if found.design_effect < thresholds.MATERIAL_DESIGN_EFFECT:
        is_strong = p_value < thresholds.ALARM_P and found.correlation >= thresholds.SLIGHTEST_CORRELATION
        return is_strong and column.count >= thresholds.ENOUGH_GROUPS
    is_by_design = column.is_named_as_code or column.is_balanced
    if found.between_share > thresholds.ASSIGNED_SHARE and (is_by_design or column.kind == "label"):
        return p_value < thresholds.ASSIGNED_P
    if column.count < thresholds.ENOUGH_GROUPS and found.between_share < (
        thresholds.BETWEEN_SHARE_BY_DESIGN if is_by_design else thresholds.BETWEEN_SHARE
    ):
        return False
    return p_value < thresholds.PRECAUTION_P


def measure_clustering(
    fit: Regression, slopes: Floats, column: FileColumn, times: Floats | None
) -> Clustering:
    """The residuals' intraclass correlation ρ, and the design effect that it has on the slopes.

    That is Moulton's (1986) factor 1 + ρ · (Σ_g (Σᵢ aᵢ)² / Σa² − 1), where a holds the rows' weights in a
    slope.
    """
    if column.role == "category":
        return _within_fixed_effect(fit, slopes, column, times)
    codes = column.codes
    tested = fit
    if column.kind == "number" and not column.is_named_as_code:
        # Residuals follow a measurement that was left out smoothly, and a code in no order.
        tested = fit.adding(powers(codes.astype(float), 2 if column.count >= thresholds.ENOUGH_GROUPS else 1))
    correlation, p_value = intraclass_correlation(tested, codes)
    sums, size = group_sums(slopes, codes) ** 2, (slopes**2).sum(axis=0)
    design_effect = 1 + max(correlation, 0) * float((sums.sum(axis=0) / size).max() - 1)
    between_share = float(((sums / np.bincount(codes)[:, None]).sum(axis=0) / size).max())
    return Clustering(column, correlation, p_value, design_effect, between_share)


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
    if df_between < 1 or df_within < 1:
        return 0.0, 1.0
    spread = len(roots) - 2 * taken_by_group.sum() + ((taken.T @ taken) ** 2).sum()
    ratio = (between / df_between) / max((fit.ss - between) / df_within, 1e-12 * fit.ss)
    group_size = float((1 - taken_by_group) @ sizes[is_shared]) / df_between
    correlation = (ratio - 1) / (ratio - 1 + group_size)
    return correlation, f_tail(ratio, df_between**2 / spread, df_within)


def _within_fixed_effect(
    fit: Regression, slopes: Floats, column: FileColumn, times: Floats | None
) -> Clustering:
    """Residuals average zero in each group, but can still drift within it, or follow a slope of its own.

    Either shows in each group's summed share of an estimate's error, which is then larger than
    its rows' shares would make it with signs at random.
    """
    codes = column.codes
    scores = slopes * fit.residuals[:, None]
    squares = group_sums(scores**2, codes)
    expected = squares.sum(axis=0)
    variance = 2 * ((squares**2).sum(axis=0) - (scores**4).sum(axis=0))
    usable = variance > 1e-12 * expected**2
    if not usable.any():
        return Clustering(column, 0.0, 1.0, 1.0, 0.0)
    ratios = (group_sums(scores, codes) ** 2).sum(axis=0)[usable] / expected[usable]
    df = 2 * expected[usable] ** 2 / variance[usable]
    p_value = min(map(chi_squared_tail, df * ratios, df)) * len(df)
    correlation = 0.0
    if times is not None:
        correlation, drift_p = _neighbour_correlation(fit, codes, times)
        p_value = min(2 * min(p_value, drift_p), 1)
    return Clustering(column, correlation, p_value, float(ratios.max()), 0.0)


def _neighbour_correlation(fit: Regression, codes: Integers, times: Floats) -> tuple[float, float]:
    """Of consecutive residuals within groups, above the −1/size that centring each group brings about."""
    order = np.lexsort((times, codes))
    in_order, residuals = codes[order], fit.residuals[order]
    is_pair = (np.diff(in_order) == 0) & (np.diff(times[order]) > 0)
    if np.count_nonzero(is_pair) < thresholds.FOLLOWED_SHARE * fit.n:  # the groups are not followed over time
        return 0.0, 1.0
    variances = np.bincount(codes, fit.residuals**2) / np.maximum(np.bincount(codes) - 1, 1)
    centring = (variances / np.maximum(np.bincount(codes), 1))[in_order[1:]]
    products = (residuals[1:] * residuals[:-1] + centring)[is_pair]
    correlation = float(products.mean()) / float(variances[codes].mean())
    size = float(np.linalg.norm(products))
    if size <= 1e-9 * fit.ss / fit.n:  # two rows a group mirror each other
        return 0.0, 1.0
    return correlation, normal_tail(products.sum() / size)
