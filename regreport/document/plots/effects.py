"""The response along each predictor. With one predictor this is the fitted line."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots import lettering, marks
from regreport.document.plots.labels import Labels, apart
from regreport.document.plots.plot import AMBER, BLUE, HALF, SMALL, WIDE, Axis, Key, Plot
from regreport.results import Results
from regreport.results.drawings import Curve, Drawings, EffectPlot

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# Curves differ in dash and marker too, so colour is never needed to tell them apart.
GROUP_STYLES = (
    (BLUE, "solid", "o"),
    (AMBER, marks.DASHED, "s"),
    ("#2a8c74", (0, (1, 1.2)), "^"),
    ("#a0508c", (0, (5, 1.5, 1, 1.5)), "D"),
)
LEVELS_ROOM = 190  # points across a narrow plot
LEVEL_HEIGHT = 3.3  # mm
FEW_POINTS = 40
MOST_HELD = 3  # predictors whose values a caption lists


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    effects = {index: effect for index, effect in enumerate(drawings.effects) if _heights(effect).size}
    # Each has its own scale, but a difference that is slight beside the others is not blown up to fill it.
    least_span = max((float(np.ptp(_heights(effect))) for effect in effects.values()), default=0) / 2
    response = results.model.response
    shown = response.inner if response.transform else response.name
    for index, effect in effects.items():
        names = {"response": labels.name(shown), "predictor": labels.name(effect.variable)}
        caption = labels.caption(
            labels.say(f"effect.{_kind(effect)}", **names),
            *_levels_left_out(effect, labels),
            _held(effect, labels),
            _range(effect, labels),
            labels.say("effect.median") if response.transform else "",
            labels.say("effect.centre") if effect.centre else "",
            labels.weighting() if effect.centre else "",
            points=effect.points,
        )
        width, height = WIDE if len(drawings.effects) == 1 else HALF
        x = replace(labels.axis(effect.variable), names=effect.levels)
        y = Axis(labels.with_unit(shown))
        if _lies_down(effect):
            x, y, height = y, x, max(height, 20 + LEVEL_HEIGHT * len(effect.levels or ()))
            effect = replace(effect, points=effect.points and marks.transposed(effect.points))
        paint = partial(_paint, effect=effect, least_span=least_span, labels=labels)
        named = effect.points.named if effect.points else ()
        yield (
            f"effect_{index}",
            Plot(labels.say("effect.alt", **names), caption, (width, height), x, y, paint, named),
        )


def _lies_down(effect: EffectPlot) -> bool:
    """Levels whose names would not fit side by side are listed from top to bottom."""
    levels = effect.levels or []
    widest = max((lettering.width(level, SMALL) for level in levels), default=0)
    return len(levels) * (widest + SMALL) > LEVELS_ROOM


def _heights(effect: EffectPlot) -> Floats:
    bands = [curve.confidence for curve in effect.curves if curve.confidence]
    limits = [limit for band in bands for limit in (band.low, band.high)]
    heights: Floats = np.concatenate([[], *(curve.line.y for curve in effect.curves), *limits])
    return heights[np.isfinite(heights)]


def _kind(effect: EffectPlot) -> str:
    first = effect.curves[0]
    if not first.confidence:
        return "exact"
    if effect.levels:
        return "levels"
    if len(effect.curves) > 1:
        return "groups"
    if effect.points:
        return "bands" if first.prediction else "band"
    return "partial"


def _held(effect: EffectPlot, labels: Labels) -> str:
    if len(effect.held) > MOST_HELD:
        return labels.say("effect.held_many", count=len(effect.held))
    return labels.say("effect.held", settings=labels.names.point(effect.held)) if effect.held else ""


def _levels_left_out(effect: EffectPlot, labels: Labels) -> Iterator[str]:
    drawn = dict.fromkeys(effect.curves[0].group, len(effect.curves))
    for variable, count in ({effect.variable: len(effect.levels or ())} | drawn).items():
        total = len(labels.variables[variable].level_counts) if variable in labels.variables else 0
        if count < total:
            yield labels.say("effect.cut", count=count, total=total, name=labels.name(variable))


def _range(effect: EffectPlot, labels: Labels) -> str:
    y = np.concatenate([curve.line.y for curve in effect.curves])
    y = y[np.isfinite(y)]
    if np.isclose(y.min(), y.max(), rtol=1e-12, atol=0):
        return labels.say("effect.flat", value=float(y[0]))
    low, high = apart(float(y.min()), float(y.max()))
    steps = np.diff(y)
    if effect.levels or len(effect.curves) > 1 or (steps.min() < 0 < steps.max()):
        return labels.say("effect.between", low=low, high=high)
    return labels.say("effect.rises" if y[-1] > y[0] else "effect.falls", low=low, high=high)


def _paint(axes: "Axes", effect: EffectPlot, least_span: float, labels: Labels) -> Key:
    down = _lies_down(effect)
    ends = np.median(_heights(effect)) + np.array([-0.5, 0.5]) * least_span
    axes.update_datalim(np.column_stack([ends, ends]), updatex=down, updatey=not down)
    if effect.points:
        marks.cloud(axes, effect.points, faint=bool(effect.levels))
    if not effect.levels and len(effect.curves) == 1:
        return _fitted_line(axes, effect, labels)
    key: Key = []
    for index, curve in enumerate(effect.curves):
        artist = _intervals(axes, effect, index) if effect.levels else _curve(axes, curve, index)
        for variable, value in curve.group.items():  # its name once is enough
            key.append(
                (artist, labels.names.value(variable, value) if key else labels.names.point(curve.group))
            )
    return key


def _fitted_line(axes: "Axes", effect: EffectPlot, labels: Labels) -> Key:
    (curve,) = effect.curves
    key: Key = [(axes.plot(curve.line.x, curve.line.y, color=BLUE, zorder=3)[0], labels.say("key.fit"))]
    if curve.confidence:
        key.append((marks.band(axes, curve.line.x, curve.confidence, 0.22), labels.say("key.confidence")))
    if not effect.points:
        return []
    if curve.prediction:
        for limit in (curve.prediction.low, curve.prediction.high):
            (edge,) = axes.plot(curve.line.x, limit, color=BLUE, lw=0.7, linestyle=marks.DASHED, zorder=3)
        key.append((edge, labels.say("key.prediction")))
    if effect.centre:
        has_few = effect.points and not effect.points.density and len(effect.points.x) <= FEW_POINTS
        layer = 1.9 if has_few else 5  # it must not hide one of a few points, nor be lost among many
        (centre,) = axes.plot(*effect.centre, "D", color=AMBER, mec="white", mew=0.7, ms=6.5, zorder=layer)
        key.append((centre, labels.say("key.centre")))
    return key


def _curve(axes: "Axes", curve: Curve, index: int) -> "Artist":
    colour, dashes, _ = GROUP_STYLES[index % len(GROUP_STYLES)]
    if curve.confidence:
        marks.band(axes, curve.line.x, curve.confidence, 0.14, colour)
    return axes.plot(curve.line.x, curve.line.y, color=colour, linestyle=dashes, zorder=3)[0]


def _intervals(axes: "Axes", effect: EffectPlot, index: int) -> "Artist":
    curve, count = effect.curves[index], len(effect.curves)
    colour, _, marker = GROUP_STYLES[index % len(GROUP_STYLES)]
    x = curve.line.x + 0.2 * (index - (count - 1) / 2)
    order = -1 if _lies_down(effect) else 1
    if band := curve.confidence:
        marks.segments(axes, (x, band.low)[::order], (x, band.high)[::order], color=colour, zorder=3)
    return axes.plot(*(x, curve.line.y)[::order], marker, color=colour, markersize=3.8, zorder=3)[0]
