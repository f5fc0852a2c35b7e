"""Plots of the residuals, by which the model's assumptions are checked."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport.document.numbers import exact
from regreport.document.plots.labels import YEAR, Labels
from regreport.document.plots.marks import Curve, Mark, Points, Rule, Strokes, ribbon
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import AMBER, DASHED, HALF_WIDTH, RULE
from regreport.findings import LEVELS
from regreport.results import Results
from regreport.results.checks import Verdict
from regreport.results.drawings import Band, Cloud, Drawings, QuantilePlot, Smoothed

MOST_JOINED = 300  # rows in time order; a line through more is a scribble
PLAIN_SKEWNESS = 1.0  # from here a Q-Q plot looks bowed rather than S-shaped
MOST_WITH_STEMS = 30
UNEVEN = ("findings.unequal_variance.sized", "findings.unequal_variance.vast")
SIGNATURE_HEIGHT, SMALL_HEIGHT = 62, 46


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if drawings.residuals:
        yield "residuals", _residuals(results, drawings.residuals, labels)
    if drawings.scale_location:
        yield "scale_location", _scale_location(results, drawings.scale_location, labels)
    if drawings.quantiles:
        yield "quantiles", _quantiles(results, drawings.quantiles, labels)
    if drawings.leverage:
        yield "leverage", _leverage(results, drawings, drawings.leverage, labels)
    if drawings.in_order:
        yield "in_order", _in_order(results, drawings, drawings.in_order, labels)


def _title(name: str, verdict: Verdict, labels: Labels) -> str:
    """The verdict in a few words: those for the variant of its finding, else for its code, else for any."""
    if verdict.status not in LEVELS:
        return labels.say(f"{name}.title.{verdict.status}")
    _, code, *variants = verdict.statements[0].key.split(".")
    choices = [*(f"{code}.{variant}" for variant in variants[:1]), f"{code}.any", "flagged"]
    keys = (f"{name}.title.{choice}" for choice in choices)
    return labels.say(next(filter(labels.has, keys)), **verdict.statements[0].facts)


def _is_in_ratios(results: Results, labels: Labels) -> bool:
    """The residual of a logarithm is the ratio of the observed value to the fitted one."""
    return bool(labels.log_base) and not results.model.weights


def _residual_axis(results: Results, labels: Labels) -> Axis:
    if _is_in_ratios(results, labels):
        return Axis(labels.say("ratio_residual_axis"), "ratio")
    if results.model.weights:
        return Axis(labels.say("weighted_residual_axis"))
    return Axis(labels.say("residual_axis", response=labels.with_unit(results.model.response.name)))


def _unmeasured(results: Results, labels: Labels) -> str:
    return labels.say("unmeasured") if results.influence.max_leverage == 1 else ""


def _along_fitted(smoothed: Smoothed, labels: Labels, in_ratios: bool = False, label: str = "") -> list[Mark]:
    points = labels.cloud_in_own_units(smoothed.points, x=True, y=in_ratios)
    marks: list[Mark] = [Points(points), *labels.ringed_rows(points)]
    if smoothed.smoother and smoothed.band:
        x = labels.own_units(smoothed.smoother.x)
        heights = np.array([smoothed.smoother.y, smoothed.band.low, smoothed.band.high])
        y, low, high = labels.own_units(heights) if in_ratios else heights
        # With few rows the band flares at its ends, and must not squeeze the points together.
        marks.insert(1 if points.density else 0, ribbon(x, Band(low, high), AMBER, 0.22, spanned=False))
        marks.append(Curve(x, y, 1.5, colour=AMBER, label=label))
    return marks


def _residuals(results: Results, smoothed: Smoothed, labels: Labels) -> Plot:
    in_ratios = _is_in_ratios(results, labels)
    on_fit = 1 if in_ratios else 0
    marks = [Rule(on_fit), *_along_fitted(smoothed, labels, in_ratios, labels.say("key.smoother"))]
    if results.fit.n <= MOST_WITH_STEMS:
        points = labels.cloud_in_own_units(smoothed.points, x=True, y=in_ratios)
        marks.insert(0, Strokes((points.x, on_fit), (points.x, points.y), 0.6, colour=RULE))
    caption = labels.caption(
        labels.say("residuals.look_yes_no" if labels.is_yes_no else "residuals.look"),
        labels.say("residuals.smoother") if smoothed.smoother else "",
        points=smoothed.points,
    )
    panel = Panel(labels.fitted_axis(smoothed.points.log_x), _residual_axis(results, labels), marks)
    return Plot(_residuals_title(results, smoothed.points, labels), caption, [panel], SIGNATURE_HEIGHT)


def _residuals_title(results: Results, points: Cloud, labels: Labels) -> str:
    """The plot is first of all about bends, but a funnel or a stray row shows in it too."""
    status = results.verdicts["linearity"].status
    has_outlier = any(finding.code == "outlier" for finding in results.findings)
    if status == "fine" or (status == "inconclusive" and has_outlier):
        if any(each.key.startswith(UNEVEN) for each in results.verdicts["equal_variance"].statements):
            return labels.say("residuals.title.fine_but_uneven")
        if points.named:
            return labels.say("residuals.title.fine_but_rows", count=len(points.named))
    return _title("residuals", results.verdicts["linearity"], labels)


def _scale_location(results: Results, smoothed: Smoothed, labels: Labels) -> Plot:
    caption = labels.caption(
        labels.say("scale_location.look"),
        labels.say("scale_location.smoother") if smoothed.smoother else "",
        _unmeasured(results, labels),
        points=smoothed.points,
    )
    sizes = Axis(labels.say("scale_location.axis"), includes=[0])
    panel = Panel(labels.fitted_axis(smoothed.points.log_x), sizes, _along_fitted(smoothed, labels))
    title = _title("scale_location", results.verdicts["equal_variance"], labels)
    return Plot(title, caption, [panel], SMALL_HEIGHT, HALF_WIDTH)


def _quantiles(results: Results, quantiles: QuantilePlot, labels: Labels) -> Plot:
    verdict = results.verdicts["normality"]
    title = _title("quantiles", verdict, labels)
    if title == labels.say("quantiles.title.flagged"):
        title = _departure(verdict, labels) or title
    ends = quantiles.band_x[[0, -1]]
    marks = [
        ribbon(quantiles.band_x, quantiles.band, opacity=0.16),
        Curve(ends, ends, 0.9, label=labels.say("key.normal")),
        Points(quantiles.points),
        *labels.ringed_rows(quantiles.points),
    ]
    caption = labels.caption(
        labels.say("quantiles.look"), _unmeasured(results, labels), points=quantiles.points
    )
    panel = Panel(Axis(labels.say("quantiles.axis")), Axis(labels.say("standardized_axis")), marks)
    return Plot(title, caption, [panel], SIGNATURE_HEIGHT)


def _departure(verdict: Verdict, labels: Labels) -> str | None:
    """In what way the residuals are far from normal."""
    skewness = verdict.statements[0].facts.get("skewness")
    if not isinstance(skewness, float):
        return None
    if abs(skewness) < PLAIN_SKEWNESS:
        return labels.say("quantiles.title.heavy_tails")
    return labels.say("quantiles.title.skewed_up" if skewness > 0 else "quantiles.title.skewed_down")


def _leverage(results: Results, drawings: Drawings, points: Cloud, labels: Labels) -> Plot:
    reach = max(2.5, 1.15 * float(np.abs(points.y).max()))
    marks: list[Mark] = [Rule(0), Points(points), *labels.ringed_rows(points)]
    contours = [(distance, line) for distance, line in drawings.cook_contours.items() if line.y.min() < reach]
    for (distance, line), dashes in zip(contours, (DASHED, ()), strict=False):
        label = labels.say("key.cook", distance=distance) if dashes else exact(distance)
        upper = Curve(line.x, line.y, 0.8, dashes, colour=AMBER, spanned=False)
        marks += [replace(upper, label=label), replace(upper, y=-line.y)]
    x = labels.numeric_axis(labels.say("leverage.axis"), points.log_x)
    if not points.log_x:
        x = replace(x, limits=(0, min(1.1 * float(points.x.max()), 1.04)))
    y = Axis(labels.say("standardized_axis"), limits=(-reach, reach))
    caption = labels.caption(labels.say("leverage.look"), _undefined_distance(results, labels), points=points)
    title = _title("leverage", results.verdicts["influence"], labels)
    return Plot(title, caption, [Panel(x, y, marks)], SMALL_HEIGHT, HALF_WIDTH)


def _undefined_distance(results: Results, labels: Labels) -> str:
    has_none = any(row.cooks_distance is None for row in results.influence.rows)
    return labels.say("leverage.undefined") if has_none else ""


def _in_order(results: Results, drawings: Drawings, points: Cloud, labels: Labels) -> Plot:
    in_ratios = _is_in_ratios(results, labels)
    points = labels.cloud_in_own_units(points, x=False, y=in_ratios)
    marks: list[Mark] = [Rule(1 if in_ratios else 0), Points(points), *labels.ringed_rows(points)]
    if points.density is None and len(points.x) <= MOST_JOINED:
        marks.insert(0, Curve(points.x, points.y, 0.6, colour=RULE))
    label = labels.say("in_order.axis", order=labels.with_unit(drawings.order_name))
    order = Axis(label, "date" if drawings.order_is_date else "number", marks=drawings.order_labels)
    if YEAR.search(label) and order.scale == "number" and np.ptp(points.x) > 1:
        order = replace(order, scale="year")
    return Plot(
        _in_order_title(results, labels),
        labels.caption(labels.say("in_order.look"), points=points),
        [Panel(order, _residual_axis(results, labels), marks)],
        SMALL_HEIGHT,
    )


def _in_order_title(results: Results, labels: Labels) -> str:
    for finding in results.findings:
        if finding.code in ("structural_break", "seasonality"):
            return labels.say(f"in_order.title.{finding.code}")
    verdict = results.verdicts["independence"]
    if verdict.statements and verdict.statements[0].key.startswith("findings.serial_correlation"):
        return _title("in_order", verdict, labels)
    return labels.say("in_order.title.not_assessed")  # the verdict is on groups of rows, or there is none
