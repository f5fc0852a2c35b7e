"""Plots of how much the model explains, and of what it takes the rest to be."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots.canvas import Scale
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Area, Curve, Mark, Markers, Points, Rule, Strokes
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import AMBER, BLUE, INK, MUTED, RULE
from regreport.results import Results
from regreport.results.drawings import Bells, Drawings, Split

BAR = 2.2  # points: the width of one part of a deviation
VISIBLE, MAGNIFIED = 0.04, 0.25  # shares of the axis: the least that shows, and the most after magnifying
BELL_REACH = 0.1  # of the x axis
SPLIT_HEIGHT, BELLS_HEIGHT = 66, 52


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    yield "split", _fitted_against_mean(results, drawings, labels)
    if drawings.bells and not labels.is_yes_no:
        yield "bells", _bells(results, drawings.bells, drawings.split, labels)


def _is_along_fitted(results: Results) -> bool:
    return results.model.shape not in ("line", "origin_line")


def _across(results: Results, x: Floats, labels: Labels) -> Floats:
    return labels.own_units(x) if _is_along_fitted(results) else x


def _axes(results: Results, split: Split, labels: Labels) -> tuple[Axis, Axis]:
    y = labels.observed_axis(split.points.log_y)
    if _is_along_fitted(results):
        return labels.fitted_axis(split.points.log_x), y
    column = results.coefficients[-1].name
    origin = labels.variables[column].origin if labels.names.is_date(column) else None
    days = (np.datetime64(origin) - np.datetime64("1970")) / np.timedelta64(1, "D") if origin else 0
    return replace(labels.axis(column, split.points.log_x), origin=float(days)), y


def _data_and_fit(results: Results, split: Split, labels: Labels) -> list[Mark]:
    points = labels.cloud_in_own_units(split.points, x=_is_along_fitted(results), y=True)
    x, y = split.line.x, split.line.y
    if points.log_x:  # where a straight line bends
        x = np.geomspace(x[0], x[-1], 60)
        y = np.interp(x, split.line.x, split.line.y)
    x, y = _across(results, x, labels), labels.own_units(y)
    return [Points(points, faint=True), Curve(x, y, 1.1, colour=INK, label=labels.say("key.fit"))]


def _heights(split: Split, values: Floats) -> Floats:
    """As shares of the y axis."""
    low, high = float(split.points.y.min()), float(split.points.y.max())
    return Scale(low, high, split.points.log_y).place(values) if low < high else np.zeros_like(values)


def _magnification(lengths: Floats) -> int:
    """A round factor that brings lengths too short to see into view; 1 for the others."""
    longest = float(np.abs(lengths).max())
    if longest >= VISIBLE or longest < 1e-10:
        return 1
    factors = (multiple * 10**power for power in range(10) for multiple in (1, 2, 5))
    return max(factor for factor in factors if factor * longest <= MAGNIFIED)


def _fitted_against_mean(results: Results, drawings: Drawings, labels: Labels) -> Plot:
    split = drawings.split
    centred = "mean" if results.is_centred else "zero"
    x = _across(results, split.x, labels)
    baseline = float(labels.own_units(split.baseline))
    observed, fitted = labels.own_units(split.observed), labels.own_units(split.fitted)
    residual_lengths = _heights(split, split.observed) - _heights(split, split.fitted)
    factor = 1 if results.model.perfect else _magnification(residual_lengths)

    level = "geometric_mean" if labels.log_base and results.is_centred else centred
    residual_label = labels.say("key.residual") if factor == 1 else labels.say("key.magnified", factor=factor)
    marks = [
        Rule(baseline, width=0.9, label=labels.say(f"key.{level}")),
        *_data_and_fit(results, split, labels),
        # Side by side, because they may overlap.
        Strokes((x, baseline), (x, observed), BAR, -BAR, colour=RULE, label=labels.say("key.total")),
        Strokes((x, baseline), (x, fitted), BAR, colour=BLUE, label=labels.say("key.explained")),
        Strokes((x, fitted), (x, observed), BAR, BAR, factor, colour=AMBER, label=residual_label),
    ]
    centre = drawings.effects[0].centre if drawings.effects else None
    if centre and not labels.names.is_date(drawings.effects[0].variable):
        marks.append(Markers(*centre, "diamond", 8, hollow=True, colour=INK, label=labels.say("key.centre")))
    marks.append(Markers(x, observed, size=4.2, colour=INK))
    caption = labels.caption(
        labels.say(f"split.{centred}"),
        labels.say("split.some", count=len(split.x)) if len(split.x) < results.fit.n else "",
        labels.say("split.magnified", factor=factor) if factor > 1 else "",
        labels.say("weighted") if results.model.weights else "",
        points=replace(split.points, named=[]),
    )
    x_axis, y_axis = _axes(results, split, labels)
    if factor > 1:
        tips = _stretched(split.fitted, split.observed, factor, split.points.log_y)
        y_axis = replace(y_axis, includes=labels.own_units(tips).tolist())
    title = labels.say(f"split.title.{centred}", share=results.fit.r_squared)
    return Plot(title, caption, [Panel(x_axis, y_axis, marks)], SPLIT_HEIGHT)


def _stretched(start: Floats, end: Floats, factor: float, is_log: bool) -> Floats:
    """Where strokes end that are drawn so many times as long."""
    return start * (end / start) ** factor if is_log else start + factor * (end - start)


def _bells(results: Results, bells: Bells, split: Split, labels: Labels) -> Plot:
    factor = _magnification(_heights(split, bells.mean + 3 * bells.sigma) - _heights(split, bells.mean))
    z = np.linspace(-3, 3, 41)
    places = np.log if split.points.log_x else np.asarray
    values = np.exp if split.points.log_x else np.asarray
    reach = BELL_REACH * np.ptp(places(split.line.x))

    marks = _data_and_fit(results, split, labels)
    free_from, label = -np.inf, labels.say("key.bell")
    for x, mean, sigma in sorted(zip(places(bells.x), bells.mean, bells.sigma, strict=True)):
        if x < free_from:
            continue
        free_from = x + reach
        across = _across(results, values(x + reach * np.exp(-(z**2) / 2)), labels)
        heights = mean + sigma * z
        if split.points.log_y:
            heights = np.maximum(heights, mean / 10)
        heights = labels.own_units(_stretched(mean, heights, factor, split.points.log_y))
        marks += [
            Area(across, heights, label=label),
            Curve(across, heights, 0.9),
            Curve(across[[0, -1]], heights[[0, -1]], 0.5, colour=MUTED),
        ]
        label = ""

    if results.model.weights:
        title = labels.say("bells.title.weighted")
    else:
        title = labels.say("bells.title.equal", sigma=results.fit.sigma)
    caption = labels.caption(
        labels.say("bells.look", response=labels.names.response),
        labels.say("bells.magnified", factor=factor) if factor > 1 else "",
        points=replace(split.points, named=[]),
    )
    return Plot(title, caption, [Panel(*_axes(results, split, labels), marks)], BELLS_HEIGHT)
