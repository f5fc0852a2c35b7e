"""The change in the response if some rows had other values, with its interval.

Each row's change on the modelled scale is d = (x′ − x)ᵀb. On the original scale it is g⁻¹(g(y) + d) − y, for
the response's transform g: the row keeps its own residual, so under a logarithm y is scaled by its predicted
ratio. Without a transform, the mean is that of marginaleffects' avg_comparisons.
"""

import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers, defined
from regreport.compensated import Pair
from regreport.contrasts.answer import Questions
from regreport.contrasts.averaging import contrasts_along
from regreport.contrasts.differences import Family
from regreport.contrasts.grid import LevelAxis, ReferenceGrid
from regreport.contrasts.response import split_transform
from regreport.contrasts.row_means import averaging_weights, with_quantities
from regreport.engine.tasks import together
from regreport.errors import Refusal, blame
from regreport.features.what_if.records import WhatIf
from regreport.features.what_if.settings import Counterfactual, bind_supposition, moving_products
from regreport.findings import Finding, notice
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Node, names_in, spell
from regreport.model.batch import Batch, checked_sum
from regreport.model.coding import Coding
from regreport.model.distributions import t_critical
from regreport.model.estimate import Estimate
from regreport.model.fit import Fit
from regreport.model.study import Study
from regreport.model.values import RowFault, is_missing, shown, stored
from regreport.results.model import LOG_BASES

_BASES = {**LOG_BASES, "log1p": math.e}


@dataclass(frozen=True, eq=False)
class _Response:
    """What is inside the transform, and how a difference on the modelled scale moves it."""

    transform: str | None
    inner: Node

    @property
    def offset(self) -> float:
        """The logarithm is that of the value plus this."""
        return float(self.transform == "log1p")

    def changes(self, observed: Floats, differences: Floats) -> tuple[Floats, Floats]:
        """And their derivatives by the differences."""
        if self.transform in _BASES:
            rate = math.log(_BASES[self.transform])
            with np.errstate(over="ignore"):
                changes = (observed + self.offset) * np.expm1(rate * differences)
            return changes, rate * (observed + self.offset + changes)
        if self.transform == "sqrt":
            roots = np.maximum(np.sqrt(observed) + differences, 0)
            return np.where(differences == 0, 0, roots**2 - observed), 2 * roots
        return differences, np.ones(len(differences))


@dataclass(frozen=True, eq=False)
class _Predictor:
    """The part of the prediction that a setting reaches: some columns, and their coefficients."""

    moves: Callable[[Batch, Batch], tuple[Floats, Booleans]]  # of the columns, and where those are known
    coefficients: Floats


@dataclass(frozen=True)
class _Sums:
    n: int
    undecided: int
    unknown: int  # rows for which the model gives no change
    weight: float
    observed: float
    total: float
    gradient: Floats  # of the total, by the coefficients
    outside: Integers  # for each number that changes

    def __add__(self, other: "_Sums") -> "_Sums":
        return _Sums(**{name: value + vars(other)[name] for name, value in vars(self).items()})


@dataclass(frozen=True, eq=False)
class _Summary:
    counterfactual: Counterfactual
    predictor: _Predictor
    response: _Response
    ranges: dict[str, tuple[float, float]]  # of the numbers that change
    is_weighted: bool

    def of_batch(self, batch: Batch) -> _Sums:
        picks = self.counterfactual.picks(batch)
        before, undecided = batch.take(np.flatnonzero(picks == 1)), int(np.isnan(picks).sum())
        if not len(before):
            nothing = np.zeros(len(self.predictor.coefficients)), np.zeros(len(self.ranges), dtype=int)
            return _Sums(0, undecided, 0, 0.0, 0.0, 0.0, *nothing)
        after = self.counterfactual.applied_to(before)
        moves, is_known = self.predictor.moves(before, after)
        for name in self.counterfactual.changed:
            is_known &= ~is_missing(after.table.columns[name])
        observed = np.broadcast_to(numbers(self.response.inner, before.frame), len(before))
        changes, slopes = self.response.changes(observed, moves @ self.predictor.coefficients)
        is_known &= np.isfinite(changes)
        if not is_known.all() and not self.counterfactual.plan.config.group:
            raise self._fault(after, np.flatnonzero(~is_known))
        weights = averaging_weights(self.is_weighted, before)
        values = {name: stored(after.frame[name]) for name in self.ranges}
        outside = [
            ((values[name] < low) | (values[name] > high)).sum() for name, (low, high) in self.ranges.items()
        ]
        return _Sums(
            n=len(before),
            undecided=undecided,
            unknown=int(np.count_nonzero(~is_known)),
            weight=float(weights.sum()),
            observed=float(weights @ observed),
            total=float(weights[is_known] @ changes[is_known]),
            gradient=(weights * slopes)[is_known] @ moves[is_known],
            outside=np.array(outside, dtype=int),
        )

    def _fault(self, after: Batch, rows: Integers) -> RowFault:
        row, changed = int(rows[0]), sorted(self.counterfactual.changed)
        if lacking := [name for name in changed if is_missing(after.table.columns[name])[row]]:
            problem = f"'{lacking[0]}' would be undefined, or have a level that the data lacks"
        else:
            values = (f"{name} is {shown(after.frame[name], row)}" for name in changed if name in after.frame)
            problem = f"the model cannot tell what would follow where {' and '.join(values)}"
        advice = (
            "The value must suit the formula, as one above 0 suits a logarithm, and the rows used must show "
            "its part apart from the other predictors. Change the setting, or narrow it with where."
        )
        return RowFault("what_if", f"{after.place(row)}: {problem}", len(rows), advice)


async def what_ifs(grid: ReferenceGrid, questions: Awaitable[Questions]) -> list[WhatIf]:
    asked = [question.comparison for question in (await questions).asked]
    return await together(_what_if(grid, asked, place) for place in range(len(grid.study.plan.suppositions)))


async def _what_if(grid: ReferenceGrid, asked: Sequence[Family], place: int) -> WhatIf:
    study, supposition = grid.study, grid.study.plan.suppositions[place]
    counterfactual = await bind_supposition(grid, supposition, place)
    changed, response = counterfactual.changed, _Response(*split_transform(study.design.response))
    measured = study.sample.used.numbers
    moved = [name for name in study.design.coding.variables if name in changed and name in measured]
    ranges = {name: (measured[name].minimum, measured[name].maximum) for name in moved}
    with blame("model", "what_if", place):
        adoption = await _staggered_among(grid, asked, changed)
        predictor = _by_imputation(adoption) if adoption else _by_coefficients(grid, changed)
        summary = _Summary(counterfactual, predictor, response, ranges, grid.row_means.is_weighted)
        sums = await checked_sum(study.sample.rows, summary.of_batch)
    found = WhatIf(
        name=supposition.name,
        n=sums.n,
        weight=sums.weight,
        observed=sums.observed,
        undecided=sums.undecided,
        outside={name: count for name, count in zip(ranges, sums.outside.tolist(), strict=True) if count},
        values={name: spell(value.node) for name, value in counterfactual.values.items()},
        products={name: spell(node) for name, node in moving_products(grid, changed).items()},
        is_imputed=adoption is not None,
    )
    if sums.unknown:
        return found
    if not sums.gradient.any() and not sums.total:
        return replace(found, mean=0.0 if sums.n else None, total=0.0, total_low=0.0, total_high=0.0)
    if adoption and adoption.imputation:
        imputed = adoption.imputation.estimate
        total = Estimate(sums.total, abs(float(sums.gradient[0])) * imputed.std_error, imputed.df)
    else:
        gradient = np.zeros((1, len(study.design.coding.names)))
        gradient[0, _involving(grid, changed)[1]] = sums.gradient
        (linearised,) = Estimate.each_of((await study.inferred).combinations(Pair.of(gradient)))
        total = replace(linearised, value=sums.total)
    return _with_interval(found, total, response, study.plan.config.model.confidence)


def _with_interval(found: WhatIf, total: Estimate, response: _Response, confidence: float) -> WhatIf:
    """T ± t·SE. Under a logarithm it is that of log N, for the new total N, which is exact for one ratio."""
    found = replace(found, total=total.value, mean=total.value / found.weight)
    if not total.std_error > 0:
        return found
    critical = t_critical(confidence, total.df)
    margins = np.array([-critical, critical]) * total.std_error
    if response.transform in _BASES:
        new_total = found.observed + response.offset * found.weight + total.value
        with np.errstate(all="ignore"):
            margins = new_total * np.expm1(margins / new_total)
    low, high = map(defined, total.value + margins) if np.isfinite(margins).all() else (None, None)
    found = replace(found, std_error=total.std_error, df=total.df, critical=critical)
    return replace(found, total_low=low, total_high=high)


def _involving(grid: ReferenceGrid, changed: set[str]) -> tuple[Coding, list[int]]:
    quantities = {name for name, node in grid.quantities.items() if changed.intersection(names_in(node))}
    return grid.coding.involving(changed | quantities)


def _by_coefficients(grid: ReferenceGrid, changed: set[str]) -> _Predictor:
    (coding, columns), fit = _involving(grid, changed), grid.study.fit
    moves = partial(_design_moves, coding, columns, dict(grid.quantities), fit)
    return _Predictor(moves, fit.basis.padded(fit.estimates).high[columns])


def _design_moves(
    coding: Coding, columns: list[int], quantities: dict[str, Node], fit: Fit, before: Batch, after: Batch
) -> tuple[Floats, Booleans]:
    (old, _), (new, is_defined) = (
        coding.trial_matrix(with_quantities(rows.frame, quantities), len(rows)) for rows in (before, after)
    )
    moves = (new - old).high
    if len(fit.basis.dependencies):
        whole = np.zeros((len(moves), fit.basis.dependencies.shape[1]))
        whole[:, columns] = moves
        is_defined &= fit.can_estimate(whole)
    return moves, is_defined


async def _staggered_among(grid: ReferenceGrid, asked: Sequence[Family], changed: set[str]) -> Family | None:
    """The imputed comparison that the setting reaches, whose coefficient would give another number."""
    switches = (axis for axis in grid.axes if isinstance(axis, LevelAxis) and len(axis.levels) == 2)
    others = [
        await Family.of(grid, await contrasts_along(grid, axis))
        for axis in switches
        if axis.variables & changed
    ]
    for comparison in (*asked, *others):
        if not (comparison.staggered and comparison.imputation):
            continue
        rollout = comparison.staggered.rollout
        own = set(names_in(rollout.treated))
        if own.isdisjoint(changed):
            continue
        if rollout.in_relative_time or not own >= changed.intersection(grid.study.design.coding.variables):
            raise Refusal(
                "Units adopt this at different times, and only the difference between treated and untreated "
                "is estimated soundly. Set a column of 0 and 1 for the treatment, in an entry of its own."
            )
        return comparison
    return None


def _by_imputation(comparison: Family) -> _Predictor:
    assert comparison.staggered and comparison.imputation
    imputation = comparison.imputation
    moves = partial(_treatment_moves, comparison.staggered.rollout.treated)
    return _Predictor(moves, np.array([imputation.panel.sign * imputation.value]))


def _treatment_moves(treated: Node, before: Batch, after: Batch) -> tuple[Floats, Booleans]:
    moves = numbers(treated, after.frame) - numbers(treated, before.frame)
    is_known = ~np.isnan(moves)
    for name in names_in(treated):  # a half is neither treated nor untreated
        old, new = (stored(rows.frame[name]) for rows in (before, after))
        if np.isin(old, (0, 1)).all():
            is_known &= np.isin(new, (0, 1))
    return moves[:, None], is_known


def what_if_findings(study: Study, found: Sequence[WhatIf]) -> Iterator[Finding]:
    """Any rise takes the highest rows beyond the data, and page 1 counts those. Most of them is too many."""
    for each in found:
        for name, count in each.outside.items():
            if count > thresholds.MOSTLY_OUTSIDE * each.n:
                facts = {"setting": each.name, "name": study.label(name)}
                yield notice("what_if_outside", "warning", None, count=count, total=each.n, **facts)
