"""Coordinates for the fitted line, or for one plot per predictor."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from regreport.analysis.model_summary import shape_of
from regreport.answer.effects.axes import Axis, LevelAxis, NumberAxis, Point, Space, Stop
from regreport.answer.effects.shapes import shape_along
from regreport.answer.forecast import Forecast
from regreport.answer.response import split_transform, to_original_scale
from regreport.arrays import Floats
from regreport.compensated import Pair
from regreport.drawings.clouds import RowMarks, cloud, has_log_response, spans_decades
from regreport.formula.evaluate import Dates, numbers
from regreport.model.values import stored
from regreport.results.drawings import Band, Curve, EffectPlot, Gap, Line

MAX_PLOTS = 12
MAX_LEVELS = 20
MAX_CURVES = 4
_GRID = 81
_GOLDEN_RATIO = 0.6180339887


def effect_plots(space: Space, marks: RowMarks, focus: str | None) -> list[EffectPlot]:
    axes = sorted((axis for axis in space.axes if axis.varies), key=lambda axis: axis.name != focus)
    plots = (_plot(space, axis, marks, axis.name == focus) for axis in axes)
    return list(islice((plot for plot in plots if plot.curves), MAX_PLOTS))


def _plot(space: Space, axis: Axis, marks: RowMarks, is_focus: bool) -> EffectPlot:
    is_alone = len(space.axes) == 1
    log_x, log_y, levels = False, has_log_response(space.study), None
    if isinstance(axis, LevelAxis):
        stops = _commonest(axis, MAX_LEVELS)
        x, levels = np.arange(float(len(stops))), [str(stop.value) for stop in stops]
    else:
        shape = shape_along(space, axis)
        is_number = not isinstance(axis.series, Dates)
        log_x = shape.kind == "one_percent" or (is_number and spans_decades(_values(axis)))
        spaced = np.geomspace(*axis.limits, _GRID) if log_x else np.linspace(*axis.limits, _GRID)
        x = np.union1d(spaced, shape.knots)
        stops = [Stop(value, {axis.name: value}) for value in x]

    moderator = next(iter(space.moderators(axis)), None)
    curves = []
    for group in _groups(moderator):
        points: list[Point] = [{**stop.point, **(group.point if group else {})} for stop in stops]
        frame = space.frame(points, space.study.design.coding.variables)
        forecast = Forecast(space.study, frame, len(points))
        estimate, *limits = forecast.original_intervals
        if np.isfinite(estimate).sum() > (levels is None):
            stated = {moderator.name: group.value} if moderator and group else {}
            prediction = _band(*limits[2:]) if is_alone else None
            curves.append(Curve(stated, Line(x, estimate), _band(*limits[:2]), prediction))

    data = None
    shows_data = is_alone or (is_focus and moderator is None and np.isfinite(estimate).all())
    if shows_data and (across := _places(space, axis, stops)) is not None:
        y = _observed(space) if is_alone else _adjusted(space, np.interp(across, x, forecast.intervals[0]))
        log_y = log_y or (log_x and spans_decades(y) and bool(estimate.min() > 0))
        data = cloud(across + _jitter(len(y)) if levels else across, y, marks, log_x, log_y)
    held = {other.name: other.usual.value for other in space.axes if other not in (axis, moderator)}
    return EffectPlot(
        axis.name, levels, curves, held, data, _centre(space) if is_alone else None, log_x, log_y
    )


def gap(space: Space, variable: str, level: str, reference: str) -> Gap | None:
    axis = next((axis for axis in space.axes if axis.name == variable), None)
    if not isinstance(axis, LevelAxis):
        return None
    moderators = space.moderators(axis)
    if len(moderators) != 1 or not isinstance(moderator := moderators[0], NumberAxis):
        return None
    study, x = space.study, np.linspace(*moderator.limits, _GRID)
    stops = {stop.value: stop for stop in axis.stops}

    def design_rows(name: str) -> Pair:
        points = [{**stops[name].point, moderator.name: value} for value in x]
        frame = space.frame(points, study.design.coding.variables)
        return study.design.coding.trial_matrix(frame, len(x))[0]

    rows = design_rows(level) - design_rows(reference)
    found = study.inference.combinations(rows)
    interval = np.array([found.values, found.low, found.high])
    if has_log_response(study):
        interval = 100 * (to_original_scale(study.design, interval) - 1)
    if not (study.fit.can_estimate(rows.high).all() and np.isfinite(interval).all()):
        return None
    return Gap(moderator.name, Line(x, interval[0]), Band(interval[1], interval[2]))


def _commonest(axis: LevelAxis, count: int) -> list[Stop]:
    return [axis.stops[i] for i in np.sort(np.argsort(-np.array(axis.counts), kind="stable")[:count])]


def _groups(moderator: Axis | None) -> Sequence[Stop | None]:
    if isinstance(moderator, NumberAxis):
        return [moderator.ends[0], moderator.usual, moderator.ends[1]]
    return _commonest(moderator, MAX_CURVES) if moderator else [None]


def _band(low: Floats, high: Floats) -> Band | None:
    return Band(low, high) if np.isfinite(low + high).any() else None


def _values(axis: NumberAxis) -> Floats:
    return np.asarray(stored(axis.series), dtype=float)


def _places(space: Space, axis: Axis, stops: list[Stop]) -> Floats | None:
    """Where each row stands along the axis."""
    frame = space.study.sample.frame
    if isinstance(axis, NumberAxis):
        return _values(axis)
    if axis.name not in frame or len(stops) < len(axis.stops):
        return None
    keys = np.array([stop.point[axis.name] for stop in stops])
    order = np.argsort(keys)
    return order[np.searchsorted(keys[order], stored(frame[axis.name]))].astype(float)


def _jitter(count: int) -> Floats:
    """Even, and the same on every run."""
    return (np.arange(count) * _GOLDEN_RATIO % 1 - 0.5) / 3


def _observed(space: Space) -> Floats:
    return numbers(split_transform(space.study.design.response)[1], space.study.sample.frame)


def _adjusted(space: Space, on_curve: Floats) -> Floats:
    fit = space.study.fit
    return to_original_scale(space.study.design, on_curve + fit.problem.y - fit.fitted)


def _centre(space: Space) -> tuple[float, float] | None:
    study, axis = space.study, space.axes[0]
    if shape_of(study) != "line" or not study.design.formula.is_plain or not isinstance(axis, NumberAxis):
        return None
    return study.fit.problem.mean(_values(axis)), study.fit.baseline
