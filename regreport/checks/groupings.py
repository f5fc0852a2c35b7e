"""Do rows that share a value of some column resemble each other more than the model knows?"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.checks.assessment import ALARM_P
from regreport.checks.columns import FileColumn, is_named_as_amount
from regreport.checks.regression import Regression, group_sums, powers
from regreport.model.distributions import chi_squared_tail, f_tail, normal_tail

FEWEST_GROUPS = 5
ENOUGH_GROUPS = 10  # fewer are as likely the levels of a predictor that was left out
MATERIAL_CORRELATION = 0.05
MATERIAL_DESIGN_EFFECT = 1.25
_ASSIGNED_P = 0.2  # enough where a predictor was given to whole groups
_WEAK_P = 0.05  # enough where ignoring the groups would be costly
_MOST_MISSING = 0.1
_MOST_TRIED = 20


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
    if np.count_nonzero(sizes > 1) < FEWEST_GROUPS or sizes.sum() < (1 - _MOST_MISSING) * n:
        return False
    if column.kind == "number" and not _is_code(column):
        return False
    return not _restates(column, response)


def _is_code(column: FileColumn) -> bool:
    if column.role == "category" or column.is_named_as_code:
        return True
    if is_named_as_amount(column.name):
        return False
    if column.count > 0.55 * len(column.values):  # most values stand alone
        return False
    if column.is_balanced or column.is_in_blocks:
        return True
    is_numbering = column.count >= 0.7 * (np.ptp(column.distinct) + 1)
    return (is_numbering or column.name.lower().endswith("id")) and not column.tapers


def _restates(column: FileColumn, response: Floats) -> bool:
    """Whether the column's values are bands of the response: in its order, each comes in one run."""
    in_order = column.codes[np.lexsort((column.codes, response))]
    changes = np.count_nonzero(np.diff(in_order))
    return bool(changes <= 1.2 * column.count) and not column.is_named_as_code


def find_clustering(
    fit: Regression, slopes: Floats, columns: Iterable[FileColumn], times: Floats | None
) -> Clustering | None:
    """The grouping that matters most. `slopes` holds each row's weight in the estimates of interest."""
    candidates = sorted(
        columns, key=lambda column: (not column.is_named_as_code, column.count < ENOUGH_GROUPS)
    )
    measured = [measure_clustering(fit, slopes, column, times) for column in candidates[:_MOST_TRIED]]
    found = [each for each in measured if _matters(each, len(measured))]
    return max(found, key=lambda each: (each.column.count >= ENOUGH_GROUPS, each.design_effect), default=None)


def _matters(found: Clustering, tried: int) -> bool:
    column, p_value = found.column, found.p_value * tried
    if found.design_effect < MATERIAL_DESIGN_EFFECT:
        is_strong = p_value < ALARM_P and found.correlation >= MATERIAL_CORRELATION
        return is_strong and column.count >= ENOUGH_GROUPS
    is_by_design = column.is_named_as_code or column.is_balanced
    if found.between_share > 0.999 and (is_by_design or column.kind == "label"):
        return p_value < _ASSIGNED_P
    if column.count < ENOUGH_GROUPS and found.between_share < (0.25 if is_by_design else 0.6):
        return False
    return p_value < _WEAK_P


def measure_clustering(
    fit: Regression, slopes: Floats, column: FileColumn, times: Floats | None
) -> Clustering:
    if column.role == "category":
        return _within_fixed_effect(fit, slopes, column, times)
    codes = column.codes
    tested = fit
    if column.kind == "number" and not column.is_named_as_code:
        # Residuals follow a measurement that was left out smoothly, and a code in no order.
        tested = fit.adding(powers(codes.astype(float), 2 if column.count >= ENOUGH_GROUPS else 1))
    correlation, p_value = intraclass_correlation(tested, codes)
    sums, size = group_sums(slopes, codes) ** 2, (slopes**2).sum(axis=0)
    design_effect = 1 + max(correlation, 0) * float((sums.sum(axis=0) / size).max() - 1)
    between_share = float(((sums / np.bincount(codes)[:, None]).sum(axis=0) / size).max())
    return Clustering(column, correlation, p_value, design_effect, between_share)


def intraclass_correlation(fit: Regression, codes: Integers) -> tuple[float, float]:
    """With the p-value of an analysis of variance that allows for what the model takes from each group."""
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
    if np.count_nonzero(is_pair) < 0.5 * fit.n:  # the groups are not followed over time
        return 0.0, 1.0
    variances = np.bincount(codes, fit.residuals**2) / np.maximum(np.bincount(codes) - 1, 1)
    centring = (variances / np.maximum(np.bincount(codes), 1))[in_order[1:]]
    products = (residuals[1:] * residuals[:-1] + centring)[is_pair]
    correlation = float(products.mean()) / float(variances[codes].mean())
    size = float(np.linalg.norm(products))
    if size <= 1e-9 * fit.ss / fit.n:  # two rows a group mirror each other
        return 0.0, 1.0
    return correlation, normal_tail(products.sum() / size)
