"""Is the response missing more often at some values of the focus, and could that have made the answer?

Let m be 1 for a row without a response and 0 for any other, and let d be the answer's comparison made
on m: the difference between two groups' rates of loss, or the slope of m. Had the lost rows lain δ above
like rows in use, the estimate would be higher by δ·d. The tipping point is the δ that changes the conclusion
(the delta adjustment of Yan, Lee and Li 2009).
"""

import math
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Integers
from regreport.contrasts.answer import Question, Questions
from regreport.contrasts.averaging import AveragedContrast
from regreport.contrasts.grid import NumberAxis
from regreport.contrasts.response import describe_response, log_base, on_reported_scale
from regreport.contrasts.row_means import Levels, values_in
from regreport.engine.passes import RowStream
from regreport.engine.summaries import Moments
from regreport.engine.tasks import together
from regreport.findings import Fact, Finding, notice, overturning
from regreport.formula.syntax import Node, names_in
from regreport.model.batch import Batch
from regreport.model.distributions import chi_squared_tail
from regreport.model.study import Study
from regreport.model.values import is_missing


@dataclass(frozen=True)
class _LostRows:
    every: RowStream[Batch]  # whatever value they lack
    without_response: RowStream[Batch]


@dataclass(frozen=True)
class _Loss:
    lost: int
    total: int  # of the rows that are compared, lost or not
    gradient: float  # d = Σaᵢmᵢ
    variance_factor: float  # Σaᵢ²
    wording: str = "values"
    facts: dict[str, Fact] = field(default_factory=dict)

    @property
    def p_value(self) -> float:
        """The score test d² / (π(1 − π)·Σa²) against χ²(1), where π is the share lost.

        Equals prop.test(correct = FALSE) for two groups, and prop.trend.test for a number.
        """
        share = self.lost / self.total
        return chi_squared_tail(self.gradient**2 / (share * (1 - share) * self.variance_factor), 1)


async def uneven_loss(study: Study, due: Awaitable[Questions]) -> list[Finding]:
    response = names_in(study.design.formula.response)
    lacking = sum(study.sample.dropped.get(("missing", name), 0) for name in response)
    if not lacking or study.fit.is_perfect:
        return []
    rows = study.sample.lost_rows
    lost = _LostRows(rows, rows.map(partial(_without_response, response)))
    found = await together(_assess(study, question, lost) for question in (await due).asked)
    return [finding for finding in found if finding]


def where_known(batch: Batch, nodes: Sequence[Node]) -> Batch:
    """The rows that have every value that these expressions need."""
    return batch.take(np.flatnonzero(~_lacks_any(names_in(*nodes), batch)))


def _lacks_any(names: Sequence[str], batch: Batch) -> Booleans:
    return np.asarray(np.any([is_missing(batch.table.columns[name]) for name in names], axis=0))


def _without_response(response: Sequence[str], lost: Batch) -> Batch:
    return lost.take(np.flatnonzero(_lacks_any(response, lost)))


async def _assess(study: Study, question: Question, lost: _LostRows) -> Finding | None:
    """For a comparison of groups, or the slope along one number."""
    contrast, loss = question.comparison.contrasts[0], None
    if contrast.column or contrast.change.lags:
        return None
    if len(contrast.groups) == len(contrast.axes):
        loss = await _between_groups(question, lost)
    elif len(contrast.axes) == 1 and isinstance(contrast.axes[0], NumberAxis):
        loss = await _along_number(study, contrast.axes[0], contrast.change.kind == "one_percent", lost)
    if loss is None or loss.lost < thresholds.FEWEST_LOST or not loss.gradient:
        return None
    return await _finding(study, question, loss)


async def _between_groups(question: Question, lost: _LostRows) -> _Loss:
    """d = Σ wₖπₖ over the groups, with the comparison's own weights."""
    contrast: AveragedContrast = question.comparison.contrasts[0]
    axes, cells = list(contrast.groups), contrast.cells()
    places = [[axis.places[cell[axis].value] for axis in axes] for cell in cells]
    count = partial(_count_in_cells, [axis.classifier for axis in axes], places)
    due = lost.without_response.sum(count), lost.every.sum(count)
    used = await question.comparison.grid.count_cells(axes)
    missing, left_out = [await each for each in due]
    sizes = np.maximum(left_out + [used.rows_in(cell) for cell in cells], 1)
    weights, rates = np.array([weight for weight, _ in contrast.points]), missing / sizes
    sums = int(missing.sum()), int(sizes.sum()), float(weights @ rates), float(weights**2 @ (1 / sizes))
    if len(cells) > 2:
        return _Loss(*sums)
    low, high = np.argsort(rates)
    facts: dict[str, Fact] = {"most": float(rates[high]), "fewest": float(rates[low])}
    facts |= {"level": str(cells[high][axes[0]].value), "other": str(cells[low][axes[0]].value)}
    return _Loss(*sums, "groups", facts)


def _count_in_cells(classifiers: Sequence[Levels], cells: Sequence[Sequence[int]], lost: Batch) -> Integers:
    known = where_known(lost, [each.node for each in classifiers])
    places = np.column_stack([each.places_in(known) for each in classifiers])
    return np.array([np.count_nonzero((places == cell).all(axis=1)) for cell in cells])


async def _along_number(study: Study, axis: NumberAxis, is_logged: bool, lost: _LostRows) -> _Loss:
    """d = Sxm / Sxx. Rows beyond the range in use, such as months still to come, are no loss."""
    moments = partial(_moments_within, axis.node, axis.limits, is_logged)
    due = [rows.sum(moments) for rows in (lost.without_response, lost.every, study.sample.rows)]
    missing, left_out, used = [await each for each in due]
    whole = used + left_out
    gradient = missing.count * (missing.mean - whole.mean) / whole.sum_of_squares
    return _Loss(missing.count, whole.count, gradient, 1 / whole.sum_of_squares)


def _moments_within(node: Node, limits: tuple[float, float], is_logged: bool, batch: Batch) -> Moments:
    values = values_in(node, where_known(batch, [node]))
    values = values[(limits[0] <= values) & (values <= limits[1])]
    return Moments.of(np.log(values) / math.log(1.01) if is_logged else values)


async def _finding(study: Study, question: Question, loss: _Loss) -> Finding | None:
    modelled = question.difference.modelled
    if modelled.std_error is None:
        return None
    size, margin = abs(modelled.estimate), modelled.critical * modelled.std_error
    tipping_point = math.copysign(1, modelled.estimate) * (margin - size) / loss.gradient
    sd = math.sqrt((await study.fit.residual_sums).unweighted_squares / study.fit.df_resid)
    is_yes_no = describe_response(study.design).event is not None
    farthest = 1 if is_yes_no else thresholds.FARTHEST_LOST * sd
    can_tip = abs(tipping_point) <= farthest
    can_harm = can_tip or farthest * abs(loss.gradient) >= thresholds.MOSTLY_GONE * size
    could_undo = can_tip and size > margin
    if loss.p_value >= (thresholds.UNDOING_LOSS_P if could_undo else thresholds.ALARM_P):
        return None

    facts: dict[str, Fact] = {
        "name": study.focus_label(question.focus.name),
        "count": loss.lost,
        "total": loss.total,
        "p": loss.p_value,
        **loss.facts,
    }
    if not can_harm:
        return notice("uneven_loss.slight", "note", **facts)
    if not can_tip:
        return notice("uneven_loss.size", "warning", **facts)
    reported = float(on_reported_scale(np.array(tipping_point), log_base(study.design)))
    facts |= {"gap": abs(tipping_point), "sds": abs(tipping_point) / sd, "difference": abs(reported)}
    direction = "higher" if tipping_point > 0 else "lower"
    return overturning(notice(f"uneven_loss.{loss.wording}.{direction}", "warning", **facts))
