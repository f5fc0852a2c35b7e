"""The usual clustered estimator, and the blocks of rows that the bias-reduced ones work on."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, Self

import numpy as np

from regreport.arrays import Floats, Integers, gram
from regreport.engine.summaries import GroupSums, runs_of_equal
from regreport.engine.tasks import start, together
from regreport.model.batch import Batch
from regreport.model.covariance.estimator import Covariance, Estimator, ProjectedBatch, Projection, Undefined
from regreport.model.fit import LEVERAGE_ROUNDING
from regreport.model.fixed_effects import Nesting
from regreport.model.plan import Plan
from regreport.model.sample import Sample

_ROWS_AT_ONCE = 65_536


@dataclass(frozen=True, eq=False)
class Grouping:
    name: str
    codes: Callable[[Batch], Integers]  # from 0
    facts: Mapping[str, str] = field(default_factory=dict)  # how it was made, if it is no column

    @staticmethod
    def declared(name: str) -> "Grouping":
        return Grouping(name, lambda batch: batch.table.groupings[name].codes)

    @staticmethod
    def of_all_rows(name: str, codes: Integers) -> "Grouping":
        """From a code for each row of the sample."""
        return Grouping(name, lambda batch: codes[batch.indices].astype(np.int32))


@dataclass(frozen=True, eq=False)
class Clustered(Estimator):
    names: ClassVar[tuple[str, ...]] = ("cluster",)
    allows_for = frozenset({"heteroskedasticity", "groups"})

    groupings: tuple[Grouping, ...]

    @classmethod
    async def declared(cls, name: str, plan: Plan, sample: Sample) -> Self:
        return cls(name, tuple(map(Grouping.declared, plan.clusters)))

    async def covariance(self, fit: Projection) -> Covariance:
        """Σ Q_gᵀe_g·e_gᵀQ_g × G/(G − 1) × (n − 1)/(n − k), as sandwich::vcovCL(type = "HC1"). With two
        columns, the sums by each less that by both (Cameron, Gelbach and Miller 2011), as in fixest."""
        ways = [grouping.codes for grouping in self.groupings]
        if len(ways) == 2:
            ways.append(partial(_both, self.groupings[0], self.groupings[1]))
        nesting = start(self.nesting(fit))
        scores = await together(_cluster_scores(fit, codes_of) for codes_of in ways)
        for grouping, own in zip(self.groupings, scores, strict=False):
            refuse_single_cluster(grouping, len(own), fit.n)

        meat = gram(scores[0])
        if len(scores) > 1:
            meat = _without_negative_variances(meat + gram(scores[1]) - gram(scores[2]), fit.to_coefficients)
        count = min(map(len, scores))
        df_counted = fit.df_resid + (await nesting).within
        correction = count / (count - 1) * (fit.n - 1) / df_counted
        facts = self.facts(count) | {"correction": correction}
        return Covariance(meat * correction, count - 1, facts, most_restrictions=count - 1)

    async def nesting(self, fit: Projection) -> Nesting:
        if fit.absorbed is None:
            return Nesting(0, 0)
        clusterings = await together(fit.rows.gather(partial(_codes, each)) for each in self.groupings)
        return fit.absorbed.nesting(clusterings)

    def facts(self, count: int) -> dict[str, int | float | str]:
        names = ", ".join(grouping.name for grouping in self.groupings)
        return {"cluster": names, "clusters": count, **self.groupings[0].facts}


def refuse_single_cluster(grouping: Grouping, count: int, n: int) -> None:
    if count == 1:
        message = f"All {n:,} rows are in one cluster of '{grouping.name}'. Clustered errors need 2 or more."
        raise Undefined("too_few_rows", message, ("model", "cluster"))


async def _cluster_scores(fit: Projection, codes_of: Callable[[Batch], Integers]) -> Floats:
    """Qᵀe of each cluster."""
    sums = await fit.rows.sum(
        lambda batch: GroupSums.of(codes_of(batch.source), batch.q * batch.residuals[:, None])
    )
    return sums.totals()[1]


def _codes(grouping: Grouping, batch: ProjectedBatch) -> Integers:
    return grouping.codes(batch.source)


def _both(first: Grouping, second: Grouping, batch: Batch) -> Integers:
    return (first.codes(batch).astype(np.int64) << 32) + second.codes(batch)


def _without_negative_variances(meat: Floats, to_coefficients: Floats) -> Floats:
    """A difference of sums of squares need not be one. As in fixest, it is mended among the coefficients."""
    if np.linalg.eigvalsh(meat)[0] >= 0:
        return meat
    variances, axes = np.linalg.eigh(to_coefficients @ meat @ to_coefficients.T)
    lacking = np.linalg.solve(to_coefficients, axes * np.sqrt(np.maximum(-variances, 0)))
    return meat + lacking @ lacking.T


class ClusterRows(GroupSums):
    """In place of a row of sums, each cluster has no more rows than columns, with the products of its own."""

    @classmethod
    def of(cls, codes: Integers, rows: Floats) -> Self:
        all_codes, all_rows = [], []
        for positions in positions_by_size(codes):
            blocks = rows[positions]
            if blocks.shape[1] > blocks.shape[2]:
                blocks = np.asarray(np.linalg.qr(blocks, mode="r"))
            all_codes.append(np.repeat(codes[positions[:, 0]], blocks.shape[1]))
            all_rows.append(blocks.reshape(-1, rows.shape[1]))
        return cls(((np.concatenate(all_codes), np.concatenate(all_rows)),))

    def stacks(self) -> list[Floats]:
        codes, rows = self.totals()
        return [rows[positions] for positions in positions_by_size(codes)]


def positions_by_size(codes: Integers) -> Iterator[Integers]:
    """Some clusters of one size at a time: a row for each, with the positions of its rows."""
    order, starts = runs_of_equal(codes)
    sizes = np.diff(starts, append=len(codes))
    for size in np.unique(sizes):
        firsts, step = starts[sizes == size], _ROWS_AT_ONCE // size + 1
        for first in range(0, len(firsts), step):
            yield order[firsts[first : first + step, None] + np.arange(size)]


def leverages_and_axes(left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues and vectors of each leftᵀ·right, which is symmetric; no more of them than rows."""
    if right.shape[1] >= right.shape[2]:
        leverages, axes = np.linalg.eigh(left.mT @ right)
        return leverages, axes
    span = np.linalg.qr(right.mT).Q
    leverages, axes = np.linalg.eigh((left @ span).mT @ (right @ span))
    return leverages, span @ axes


def inverse_power(values: Floats, power: float) -> Floats:
    """Of eigenvalues such as 1 − h. A direction that one cluster alone decides is left out."""
    return np.asarray(1 / np.where(values > LEVERAGE_ROUNDING, values, np.inf) ** power)
