"""Coordinates for the fitted line, or for one plot per predictor."""

from collections.abc import Awaitable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from regreport.arrays import Floats
from regreport.contrasts.averaging import pair
from regreport.contrasts.differences import Family
from regreport.contrasts.focus import Focus
from regreport.contrasts.grid import Axis, GridValue, LevelAxis, NumberAxis, ReferenceGrid, shape_along
from regreport.contrasts.predictions import Predictions
from regreport.contrasts.response import split_transform, to_original_scale
from regreport.contrasts.row_means import Point, values_in
from regreport.engine.summaries import Extent
from regreport.engine.tasks import together
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Name, Node
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.plot_data.clouds import Coordinate, Values, cloud, has_log_response, spans_decades
from regreport.plot_data.smoothing import local_average
from regreport.results.answer import Difference
from regreport.results.plot_data import MOST_EFFECT_PLOTS, Band, Curve, EffectPlot, Gap, Line

MAX_LEVELS = 20
MAX_CURVES = 4
_GRID = 81
_JITTER = 1 / 3  # of the distance between levels
_GOLDEN_RATIO = 0.6180339887


async def effect_plots(
    grid: ReferenceGrid, marked: Awaitable[FittedBatch], focus: Focus | None, is_imputed: bool, most: int
) -> list[EffectPlot]:
    """The focus comes first. If its estimate is imputed, a plot would show the formula's in its place."""
    first = focus.axes[0] if focus else None
    with_own_plot = focus.axes if focus and (focus.lags or is_imputed) else ()
    drawn = (axis for axis in grid.axes if axis.varies and axis not in with_own_plot)
    axes = sorted(drawn, key=lambda axis: axis is not first)
    plots: list[EffectPlot] = []
    for some in (axes[:most], axes[most : 2 * MOST_EFFECT_PLOTS]):
        if len(plots) < most:  # an axis may have no curve
            made = await together(_plot(grid, axis, marked, axis is first) for axis in some)
            plots += [plot for plot in made if plot.curves]
    return plots[:most]


async def _plot(
    grid: ReferenceGrid, axis: Axis, marked: Awaitable[FittedBatch], is_focus: bool
) -> EffectPlot:
    study, is_alone = grid.study, len(grid.axes) == 1 and not grid.study.fit.absorbed
    log_x, log_y, levels = False, has_log_response(study), None
    if isinstance(axis, LevelAxis):
        values_shown = _commonest(axis, MAX_LEVELS)
        x, levels = np.arange(float(len(values_shown))), [str(each.value) for each in values_shown]
    else:
        shape = shape_along(grid, axis)
        is_wide = not axis.is_date and spans_decades(_stored(axis.node, study.excerpt), Extent(*axis.limits))
        log_x = shape.kind == "one_percent" or is_wide
        spaced = np.geomspace(*axis.limits, _GRID) if log_x else np.linspace(*axis.limits, _GRID)
        x = np.union1d(spaced, shape.knots)
        values_shown = [GridValue(value, {axis.name: value}) for value in x]

    moderator = next(iter(grid.moderators(axis)), None)
    fewest_points = 2 if levels is None else 1
    curves = []
    for group in await _groups(moderator):
        points: list[Point] = [{**each.point, **(group.point if group else {})} for each in values_shown]
        predictions = await Predictions.at(
            study, grid.frame(points, grid.coding.variables), len(points), coding=grid.coding
        )
        if not is_focus:
            predictions = replace(predictions, sets=min(len(grid.axes), MOST_EFFECT_PLOTS))
        estimate, ci_low, ci_high, pi_low, pi_high = predictions.original_intervals
        if np.isfinite(estimate).sum() >= fewest_points:
            stated = {moderator.name: group.value} if moderator and group else {}
            prediction = _band(pi_low, pi_high) if is_alone else None
            curves.append(Curve(stated, Line(x, estimate), _band(ci_low, ci_high), prediction))

    data = average = None
    shows_data = is_alone or (is_focus and moderator is None and np.isfinite(estimate).all())
    if shows_data and (places := _places(study, axis, values_shown)):
        y = _observed(study) if is_alone else await _adjusted(study, places, x, predictions.intervals[0])
        if log_x and spans_decades(y.values(study.excerpt), y.extent) and estimate.min() > 0:
            log_y = True
        across = Coordinate(places, Extent(float(x[0]), float(x[-1])), log_x)
        data = await cloud(study, _jittered(across) if levels else across, replace(y, is_log=log_y), marked)
        if is_focus and not levels:
            average = _local_average(study, across, y, log_y)
    held = {other.name: other.usual.value for other in grid.axes if other not in (axis, moderator)}
    centre = await _centre(study, axis) if is_alone else None
    return EffectPlot(axis.name, levels, curves, held, data, centre, log_x, log_y, average)


def _local_average(study: Study, x: Coordinate, y: Coordinate, log_y: bool) -> Line | None:
    """On a log axis it is that of the logarithms, as the eye takes it."""
    if not log_y:
        return local_average(study, x, y)
    line = local_average(study, x, replace(y, values=lambda batch: np.log(y.values(batch))))
    return line and Line(line.x, np.exp(line.y))


async def gap(grid: ReferenceGrid, answer: Difference) -> Gap | None:
    """The difference between two levels, along the one number that it depends on."""
    axis = next((axis for axis in grid.axes if axis.name == answer.variable), None)
    if not (isinstance(axis, LevelAxis) and answer.level and answer.reference) or answer.lags:
        return None
    moderators = grid.moderators(axis)
    if len(moderators) != 1 or not isinstance(moderator := moderators[0], NumberAxis):
        return None
    study, x = grid.study, np.linspace(*moderator.limits, _GRID)
    reference, level = (axis.levels[axis.places[name]] for name in (answer.reference, answer.level))
    contrast = pair(axis, reference, level)
    family = await Family.of(
        grid, [contrast.given(moderator, moderator.at(at)) for at in x], keeps_assumed_zeros=True
    )
    found = family.inference.combinations(family.rows)
    interval = np.array([found.values, found.low, found.high])
    if has_log_response(study):
        interval = 100 * (to_original_scale(study.design, interval) - 1)
    if not (family.is_estimable.all() and np.isfinite(interval).all()):
        return None
    return Gap(moderator.name, Line(x, interval[0]), Band(interval[1], interval[2]))


def _commonest(axis: LevelAxis, count: int) -> list[GridValue]:
    by_count = np.argsort(-np.array(axis.counts), kind="stable")
    return [axis.levels[position] for position in np.sort(by_count[:count])]


async def _groups(moderator: Axis | None) -> Sequence[GridValue | None]:
    if isinstance(moderator, NumberAxis):
        low, high = await moderator.ends
        return [low, moderator.usual, high]
    return _commonest(moderator, MAX_CURVES) if moderator else [None]


def _band(low: Floats, high: Floats) -> Band | None:
    return Band(low, high) if np.isfinite(low + high).any() else None


def _stored(node: Node, batch: FittedBatch) -> Floats:
    return values_in(node, batch.source)


def _places(study: Study, axis: Axis, values_shown: list[GridValue]) -> Values | None:
    """Where each row stands along the axis."""
    if isinstance(axis, NumberAxis):
        return partial(_stored, axis.node)
    values = partial(_stored, Name(axis.name))
    if axis.name not in study.sample.template or len(values_shown) < len(axis.levels):
        return None
    keys = np.array([each.point[axis.name] for each in values_shown])
    order = np.argsort(keys)
    return lambda batch: order[np.searchsorted(keys[order], values(batch))].astype(float)


def _jittered(levels: Coordinate) -> Coordinate:
    """Evenly, and the same on every run."""

    def values(batch: FittedBatch) -> Floats:
        return levels.values(batch) + (batch.source.indices * _GOLDEN_RATIO % 1 - 0.5) * _JITTER

    extent = Extent(levels.extent.minimum - _JITTER / 2, levels.extent.maximum + _JITTER / 2)
    return Coordinate(values, extent)


def _observed(study: Study) -> Coordinate:
    design = study.design
    inner = split_transform(design.response)[1]
    ends = to_original_scale(design, np.array([design.y.minimum, design.y.maximum]))
    return Coordinate(lambda batch: numbers(inner, batch.source.frame), Extent.of(ends))


async def _adjusted(study: Study, places: Values, x: Floats, curve: Floats) -> Coordinate:
    """Partial residuals (Larsen and McCleary 1972): each row's error added to the curve.

    That is the row as if its other predictors stood where the curve holds them.
    """
    design, errors = study.design, (await study.fit.residual_sums).errors
    bounds = to_original_scale(design, np.array([curve.min() + errors.minimum, curve.max() + errors.maximum]))

    def values(batch: FittedBatch) -> Floats:
        return to_original_scale(design, np.interp(places(batch), x, curve) + batch.errors)

    return Coordinate(values, Extent.of(bounds))


async def _centre(study: Study, axis: Axis) -> tuple[float, float] | None:
    if study.shape != "line" or not study.design.formula.is_plain or not isinstance(axis, NumberAxis):
        return None
    origin = axis.origin or 0.0
    x = await study.sample.moments(Name(axis.name), weighted=True)
    return origin + x.mean, study.fit.baseline
