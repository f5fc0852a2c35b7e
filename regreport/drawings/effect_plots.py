"""Coordinates for the fitted line, or for one plot per predictor."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from regreport.analysis.model_summary import shape_of
from regreport.answer.effects.axes import Axis, LevelAxis, NumberAxis, Point, Space, Stop
from regreport.answer.effects.shapes import shape_along
from regreport.answer.forecast import Forecast
from regreport.answer.response import split_transform
from regreport.arrays import Floats
from regreport.drawings.clouds import Named, cloud
from regreport.formula.evaluate import numbers
from regreport.model.values import stored
from regreport.results.drawings import Band, Cloud, Curve, EffectPlot, Line

MAX_PLOTS = 12
MAX_LEVELS = 20
MAX_CURVES = 4
_GRID = 81
_GOLDEN_RATIO = 0.6180339887


def effect_plots(space: Space, named: Named) -> list[EffectPlot]:
    plots = (_plot(space, axis, named) for axis in space.axes if axis.varies)
    return list(islice((plot for plot in plots if plot.curves), MAX_PLOTS))


def _plot(space: Space, axis: Axis, named: Named) -> EffectPlot:
    is_alone = len(space.axes) == 1
    if isinstance(axis, LevelAxis):
        stops = _commonest(axis, MAX_LEVELS)
        x, levels = np.arange(float(len(stops))), [str(stop.value) for stop in stops]
    else:
        x, levels = np.union1d(np.linspace(*axis.limits, _GRID), shape_along(space, axis).knots), None
        stops = [Stop(value, {axis.name: value}) for value in x]
    moderator = next(iter(space.moderators(axis)), None)
    curves = []
    for group in _groups(moderator):
        points: list[Point] = [{**stop.point, **(group.point if group else {})} for stop in stops]
        frame = space.frame(points, space.study.design.coding.variables)
        estimate, *limits = Forecast(space.study, frame, len(points)).original_intervals
        if np.isfinite(estimate).sum() > (levels is None):
            stated = {moderator.name: group.value} if moderator and group else {}
            curves.append(
                Curve(stated, Line(x, estimate), _band(*limits[:2]), _band(*limits[2:]) if is_alone else None)
            )
    held = {other.name: other.usual.value for other in space.axes if other not in (axis, moderator)}
    points_drawn = _data(space, axis, stops, named) if is_alone else None
    return EffectPlot(axis.name, levels, curves, held, points_drawn, _centre(space) if is_alone else None)


def _commonest(axis: LevelAxis, count: int) -> list[Stop]:
    return [axis.stops[i] for i in np.sort(np.argsort(-np.array(axis.counts), kind="stable")[:count])]


def _groups(moderator: Axis | None) -> Sequence[Stop | None]:
    if isinstance(moderator, NumberAxis):
        return [moderator.ends[0], moderator.usual, moderator.ends[1]]
    return _commonest(moderator, MAX_CURVES) if moderator else [None]


def _band(low: Floats, high: Floats) -> Band | None:
    return Band(low, high) if np.isfinite(low + high).any() else None


def _data(space: Space, axis: Axis, stops: list[Stop], named: Named) -> Cloud | None:
    frame = space.study.sample.frame
    y = numbers(split_transform(space.study.design.response)[1], frame)
    if isinstance(axis, NumberAxis):
        return cloud(np.asarray(stored(axis.series), dtype=float), y, named)
    if axis.name not in frame or len(stops) < len(axis.stops):
        return None
    keys = np.array([stop.point[axis.name] for stop in stops])
    order = np.argsort(keys)
    jitter = (np.arange(len(y)) * _GOLDEN_RATIO % 1 - 0.5) / 3  # even, and the same on every run
    return cloud(order[np.searchsorted(keys[order], stored(frame[axis.name]))] + jitter, y, named)


def _centre(space: Space) -> tuple[float, float] | None:
    study, axis = space.study, space.axes[0]
    if shape_of(study) != "line" or not study.design.formula.is_plain or not isinstance(axis, NumberAxis):
        return None
    return study.fit.problem.mean(np.asarray(stored(axis.series), dtype=float)), study.fit.baseline
