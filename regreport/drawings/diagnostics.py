"""Coordinates for the plots of residuals."""

import numpy as np

from regreport.arrays import Floats
from regreport.drawings.clouds import MAX_POINTS, RowMarks, cloud, has_log_response, spans_decades
from regreport.drawings.smoother import smoother
from regreport.formula.evaluate import Labels
from regreport.model.study import Study
from regreport.results.drawings import Band, Cloud, Line, QuantilePlot, Smoothed
from regreport.stats.distributions import normal_order_quantile, normal_scores


def residuals(study: Study, marks: RowMarks) -> Smoothed:
    return _smoothed(study, study.fit.fitted, study.fit.residuals, marks)


def scale_location(study: Study, marks: RowMarks) -> Smoothed:
    fitted, sizes = study.fit.fitted, np.sqrt(np.abs(study.influence.standardized))
    if not (unmeasured := np.isnan(sizes)).any():
        return _smoothed(study, fitted, sizes, marks)
    # The fit passes through a row with leverage 1 whatever its value, so it shows no spread.
    places = np.cumsum(~unmeasured) - 1
    named = {int(places[row]): name for row, name in marks.named.items() if not unmeasured[row]}
    marks = RowMarks(marks.numbers[~unmeasured], named)
    return _smoothed(study, fitted[~unmeasured], sizes[~unmeasured], marks)


def leverage(study: Study, marks: RowMarks) -> Cloud:
    return cloud(study.fit.leverage, _standardized(study), marks, log_x=spans_decades(study.fit.leverage))


def in_order(study: Study, marks: RowMarks) -> Cloud | None:
    order = study.sample.order
    if order is None:
        return None
    if study.plan.hides_order:
        order = np.arange(1.0, len(order) + 1)
    return cloud(order, study.fit.residuals, marks)


def order_labels(study: Study) -> dict[float, str]:
    """Where the order is by labels such as 2024Q1: some of them, at their places on the axis."""
    order, labels = study.sample.order, study.sample.frame.get(study.plan.order_by or "")
    if order is None or study.plan.hides_order or not isinstance(labels, Labels):
        return {}
    rows = range(0, len(order), 1 + len(order) // 1000)
    return {float(order[row]): labels.levels[labels.codes[row]] for row in rows}


def cook_contours(study: Study) -> dict[float, Line]:
    h = np.geomspace(1e-2, 1, 60) * min(1.1 * float(study.fit.leverage.max()), 1)
    return {distance: Line(h, np.sqrt(distance * study.fit.k * (1 - h) / h)) for distance in (0.5, 1.0)}


def quantiles(study: Study, marks: RowMarks) -> QuantilePlot:
    standardized = study.influence.standardized
    ordered = np.sort(standardized)[: np.count_nonzero(~np.isnan(standardized))]
    n = len(ordered)
    ranks = np.arange(1.0, n + 1) if n <= MAX_POINTS else _thinned_ranks(n, 400)
    labels = [
        (name, normal_scores(np.searchsorted(ordered, [value]) + 1.0, n).item(), value)
        for row, name in marks.named.items()
        if not np.isnan(value := float(standardized[row]))
    ]
    rows = marks.numbers[np.argsort(standardized, kind="stable")[:n]] if n <= MAX_POINTS else None
    points = Cloud(normal_scores(ranks, n), ordered[ranks.astype(int) - 1], None, labels, rows)
    ranks, tail = _thinned_ranks(n, 25), study.inference.alpha / 2
    band = Band(normal_order_quantile(ranks, n, tail), normal_order_quantile(ranks, n, 1 - tail))
    return QuantilePlot(points, normal_scores(ranks, n), band)


def _thinned_ranks(n: int, per_side: int) -> Floats:
    """Every rank at the two ends, and ever fewer towards the middle."""
    lower = np.geomspace(1, (n + 1) / 2, per_side).round()
    return np.union1d(lower, n + 1 - lower)


def _standardized(study: Study) -> Floats:
    values = study.influence.standardized
    return np.nan_to_num(values) if study.fit.leverage.max() == 1 else values


def _smoothed(study: Study, fitted: Floats, values: Floats, marks: RowMarks) -> Smoothed:
    log_x = not has_log_response(study) and spans_decades(fitted)
    points = cloud(fitted, values, marks, log_x=log_x)
    smoothed = smoother(fitted, values, log_x, study.inference.confidence)
    return Smoothed(points, *smoothed) if smoothed else Smoothed(points, None, None)
