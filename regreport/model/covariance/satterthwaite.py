"""The degrees of freedom of a covariance that is a sum over clusters.

The variance of a direction c is estimated by Σ (cᵀA_gᵀe_g)², where A_g holds a cluster's adjusted rows. For
errors that are independent and alike, let P be the G × G covariance of those terms. Then

    t has tr(P)² / tr(P²) degrees of freedom (Bell and McCaffrey 2002; clubSandwich::coef_test), and
    q restrictions have Hotelling's T² with q(q + 1) / Σ_gh [tr(P_gh²) + tr(P_gh)²], where the blocks P_gh are
    scaled so that Σ P_gg = I (Pustejovsky and Tipton 2018; clubSandwich::Wald_test with test = "HTZ").

Where the cells of P between clusters are too many to sum, tr(P²) ≤ Σ P_gg |A_g c|² gives a lower bound. It is
exact for G clusters that are alike, and for two that alone carry an estimate.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Booleans, Floats, crossprod
from regreport.model.covariance.estimator import Covariance

MOST_PRODUCTS = 4e9  # for one joint test, or for all the rows of a prediction: about two seconds
_MOST_CELLS = 10_000_000  # held at once
_CELLS_AT_ONCE = 500_000  # stay in the processor's cache
_MOST_SINGLED_OUT = 256  # clusters; any others then carry so little that a rough bound serves
_DOMINANT = 100  # a cluster's rows are enlarged this much in square, so its terms would swamp a sum


@dataclass(frozen=True, eq=False)
class AdjustedClusters:
    """Clusters with the same number of rows, as stacks of matrices."""

    adjusted: Floats  # A_g
    variance_weighted: Floats  # Var(e_g)·A_g, so that P_gg = cᵀ·adjustedᵀ·variance_weighted·c


@dataclass(frozen=True, eq=False, kw_only=True)
class BoundedDf(Covariance):
    """With the lower bound as its degrees of freedom."""

    stacks: Sequence[AdjustedClusters]

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        return np.concatenate([self._bound(some) for some in self._in_parts(directions, self._rows)])

    def degrees_of_freedom_among(self, directions: Floats, count: int) -> Floats:
        if count * self._products_for_one <= MOST_PRODUCTS:
            return self.degrees_of_freedom(directions)
        return self._quick_bound(directions, count)

    def degrees_of_freedom_of_scatter(self, own: Floats) -> Floats:
        return np.full(len(own), self.df)

    def f_test(self, wald: float, directions: Floats) -> tuple[float, float]:
        count = len(directions)
        variances, axes = np.linalg.eigh(directions @ self._expected @ directions.T)
        if variances[0] <= 0:
            return np.nan, self.df
        scaled = (axes / np.sqrt(variances)).T @ directions
        pooled = max(count * (count + 1) / self._joint_variance(scaled), 1.0)
        df = pooled - count + 1
        return (wald / count * df / pooled, df) if df > 0 else (np.nan, self.df)

    @cached_property
    def _rows(self) -> int:
        return sum(len(_rows_of(stack.adjusted)) for stack in self.stacks)

    @property
    def _products_for_one(self) -> float:
        return self._rows * (2 * len(self.middle) + 40)  # a step over all rows costs as much as 40 products

    @cached_property
    def _expected(self) -> Floats:
        """Σ P_gg, as a matrix between directions."""
        return np.sum(
            [crossprod(_rows_of(each.adjusted), _rows_of(each.variance_weighted)) for each in self.stacks], 0
        )

    def _in_parts(self, directions: Floats, cells_for_one: int) -> list[Floats]:
        return np.array_split(directions, len(directions) * cells_for_one // _CELLS_AT_ONCE + 1)

    def _along(self, directions: Floats) -> Iterator[tuple[Floats, Floats]]:
        """For each stack, adjusted·c and variance_weighted·c by cluster, row and direction."""
        for stack in self.stacks:
            shape = (*stack.adjusted.shape[:2], len(directions))
            adjusted, variance_weighted = (
                _rows_of(each) @ directions.T for each in (stack.adjusted, stack.variance_weighted)
            )
            yield adjusted.reshape(shape), variance_weighted.reshape(shape)

    def _ratio(self, directions: Floats, squares: Floats) -> Floats:
        """tr(P)² / tr(P²), which lies between 1 and G − 1 but for rounding."""
        traces = np.einsum("ij,ij->i", directions @ self._expected, directions)
        ratios = np.divide(traces**2, squares, out=np.full(len(traces), float(self.df)), where=squares > 0)
        return np.maximum(ratios, 1.0)

    def _bound(self, directions: Floats) -> Floats:
        squares = np.zeros(len(directions))
        for adjusted, variance_weighted in self._along(directions):
            squares += (_row_sums(adjusted, variance_weighted) * _row_sums(adjusted, adjusted)).sum(axis=0)
        return np.minimum(self._ratio(directions, squares), self.df)

    def _joint_variance(self, directions: Floats) -> float:
        total = 0.0
        for adjusted, variance_weighted in self._along(directions):
            mixed, plain = variance_weighted @ adjusted.mT, adjusted @ adjusted.mT
            total += float((mixed * plain).sum() + _traces(mixed) @ _traces(plain))
        return max(total, len(directions) * (len(directions) + 1) / self.df)

    def _quick_bound(self, directions: Floats, count: int) -> Floats:
        """The largest clusters are singled out. For the others, |A_g c|² ≤ ‖A_gᵀA_g‖."""
        k = len(self.middle)
        singled_out = min(int(MOST_PRODUCTS / (count * k**2)), _MOST_SINGLED_OUT)
        expected, plain, others = self._singled_out(singled_out)
        squares = np.einsum("ij,ij->i", directions @ others, directions)
        if singled_out:
            parts = self._in_parts(directions, k**2 + 2 * singled_out)
            products = (np.einsum("di,dj->dij", some, some).reshape(len(some), k**2) for some in parts)
            squares += np.concatenate([((each @ expected) * (each @ plain)).sum(1) for each in products])
        return np.minimum(self._ratio(directions, squares), self.df)

    def _singled_out(self, count: int) -> tuple[Floats, Floats, Floats]:
        """P_gg and A_gᵀA_g of the largest clusters, as a column for each; and Σ P_gg ‖A_gᵀA_g‖ of others."""
        if count in self._splits:
            return self._splits[count]
        k = len(self.middle)
        sizes = [np.linalg.norm(each.adjusted @ each.adjusted.mT, axis=(1, 2)) for each in self.stacks]
        is_chosen = np.zeros(sum(map(len, sizes)), dtype=bool)
        is_chosen[np.argsort(-np.concatenate(sizes), kind="stable")[:count]] = True
        choices = np.split(is_chosen, np.cumsum([len(each) for each in sizes]))
        expected, plain, others = [], [], np.zeros((k, k))
        for stack, size, chosen in zip(self.stacks, sizes, choices, strict=False):
            adjusted = stack.adjusted[chosen]
            expected.append((adjusted.mT @ stack.variance_weighted[chosen]).reshape(-1, k**2))
            plain.append((adjusted.mT @ adjusted).reshape(-1, k**2))
            weighted = stack.adjusted * np.where(chosen, 0, size)[:, None, None]
            others += crossprod(_rows_of(weighted), _rows_of(stack.variance_weighted))
        return self._splits.setdefault(count, (np.vstack(expected).T, np.vstack(plain).T, others))

    @cached_property
    def _splits(self) -> dict[int, tuple[Floats, Floats, Floats]]:
        return {}


@dataclass(frozen=True, eq=False, kw_only=True)
class SatterthwaiteDf(BoundedDf):
    """Between two clusters, Cov(e_g, e_h) = −left_g·right_hᵀ. Each has a stack for each of `stacks`."""

    left: Sequence[Floats]
    right: Sequence[Floats]

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        parts = self._in_parts(directions, self._rows + self._clusters * self._width)
        squares = [self._variances(some[:, None, :]) / 2 for some in parts if len(some)]
        return self._ratio(directions, np.concatenate([np.zeros(0), *squares]))

    @property
    def _clusters(self) -> int:
        return int(self.df) + 1

    @property
    def _width(self) -> int:
        return int(self.left[0].shape[2])

    @property
    def _products_between(self) -> float:
        return self._clusters * self._width * min(self._clusters, self._width)

    @property
    def _products_for_one(self) -> float:
        return super()._products_for_one + 2 * (self._rows * self._width + self._products_between)

    @cached_property
    def _is_summed_alone(self) -> Booleans:
        """Either few clusters, or those whose own terms could not be subtracted from a sum accurately."""
        if self._clusters <= self._width:
            return np.ones(self._clusters, dtype=bool)
        plain = [_row_sums(each.adjusted, each.adjusted).sum(axis=1) for each in self.stacks]
        expected = [_row_sums(each.adjusted, each.variance_weighted).sum(axis=1) for each in self.stacks]
        return np.concatenate(plain) > _DOMINANT * np.concatenate(expected)

    def _joint_variance(self, directions: Floats) -> float:
        count = len(directions)
        is_slow = count**2 * self._products_between > MOST_PRODUCTS
        if count > 1 and (is_slow or count * self._clusters * self._width > _MOST_CELLS):
            return super()._joint_variance(directions)
        return float(self._variances(directions[None])[0])

    def _variances(self, tests: Floats) -> Floats:
        """Σ_gh tr(P_gh²) + tr(P_gh)² for each test, which is a matrix with a row for each direction."""
        count, restrictions, k = tests.shape

        def by_test(values: Floats) -> Floats:
            """From cluster, row and direction to test, cluster, restriction and row."""
            return values.reshape(*values.shape[:2], count, restrictions).transpose(2, 0, 3, 1)

        total, lefts, rights = np.zeros(count), [], []
        along = self._along(tests.reshape(-1, k))
        for (adjusted, variance_weighted), left, right in zip(along, self.left, self.right, strict=True):
            total += _squares(_blocks(by_test(adjusted), by_test(variance_weighted))).sum(axis=1)
            lefts.append(left.mT @ adjusted)
            rights.append(lefts[-1] if right is left else right.mT @ adjusted)
        left, right = (np.ascontiguousarray(by_test(np.concatenate(each))) for each in (lefts, rights))
        return total + _between_clusters(left, right, self._is_summed_alone)


def _between_clusters(left: Floats, right: Floats, is_alone: Booleans) -> Floats:
    """The sum over g ≠ h, for P_gh = −left_g·right_hᵀ. The axes are test, cluster, restriction and column."""
    count, clusters, restrictions, width = left.shape
    total = np.zeros(count)
    for cluster in np.flatnonzero(is_alone):
        blocks = right.reshape(count, -1, width) @ left[:, cluster].mT
        times = np.where(is_alone, 1, 2)  # a pair with any other cluster comes up only once
        times[cluster] = 0
        total += _squares(blocks.reshape(count, clusters, restrictions, restrictions)) @ times
    if is_alone.all():
        return total
    if is_alone.any():
        left, right = left[:, ~is_alone], right[:, ~is_alone]
    flat = (each.reshape(count, -1, restrictions * width) for each in (left, right))
    first, second = ((each.mT @ each).reshape(count, *(restrictions, width) * 2) for each in flat)
    all_pairs = np.einsum("dsitj,dsitj->d", first, second) + np.einsum("dsitj,dtisj->d", first, second)
    return np.asarray(total + np.maximum(all_pairs - _squares(_blocks(left, right)).sum(axis=1), 0))


def _blocks(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("dgsi,dgti->dgst", left, right))


def _squares(blocks: Floats) -> Floats:
    """tr(B²) + tr(B)² of each block."""
    return np.asarray(np.einsum("...st,...ts->...", blocks, blocks) + _traces(blocks) ** 2)


def _traces(blocks: Floats) -> Floats:
    return np.asarray(np.einsum("...ii->...", blocks))


def _row_sums(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("gid,gid->gd", left, right))


def _rows_of(stack: Floats) -> Floats:
    return stack.reshape(-1, stack.shape[2])
