"""Plots of what chance could do: intervals of the coefficients, and the densities of t and F."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regreport.document.effects import has_conditional_coefficients
from regreport.document.plots import marks
from regreport.document.plots.labels import Labels, apart
from regreport.document.plots.plot import AMBER, BLUE, FULL_WIDTH, HALF, INK, MUTED, Axis, Key, Plot
from regreport.results import Results
from regreport.results.conclusions import CriterionResult
from regreport.results.drawings import Drawings, TestDensity
from regreport.results.model import Coefficient, StandardizedCoefficient

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_INTERVALS = 13  # as many as stay legible on the first page


class Interval(NamedTuple):
    name: str
    estimate: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        return not self.low <= 0 <= self.high


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    scale, intervals = _intervals(results, labels)
    if intervals and not results.model.perfect:
        axis = labels.say(f"coefficients.{scale}_axis")
        unit, per = labels.names.response_unit, labels.names.unit(results.coefficients[-1].name)
        if scale == "own" and unit and per and "%" not in (unit, per):  # "% per %" reads as an elasticity
            axis = labels.say("coefficients.unit_axis", unit=unit, per=per)
        look = labels.say(f"coefficients.{scale}")
        if scale == "standardized" and has_conditional_coefficients(results):
            look += " " + labels.say("coefficients.at_means")
        yield "coefficients", _coefficients(intervals, look, Axis(axis), labels)
    if plot := next(filter(None, (_judged(results, rule, labels) for rule in results.criteria)), None):
        yield "judged", plot
    if drawings.t_density:
        yield "t_density", _density("t", drawings.t_density, results, labels)
    if drawings.f_density:
        yield "f_density", _density("f", drawings.f_density, results, labels)


def _intervals(results: Results, labels: Labels) -> tuple[str, list[Interval]]:
    """Coefficients in different units can share an axis only once they are put on one scale."""
    slopes = results.coefficients[1:] if results.model.has_intercept else results.coefficients
    scale = "own" if len(slopes) == 1 else "standardized" if results.standardized else "errors"
    rows: Sequence[Coefficient | StandardizedCoefficient] = (
        results.standardized if scale == "standardized" else slopes
    )
    units = [(slope.std_error or 1) if scale == "errors" else 1 for slope in slopes]
    return scale, [
        Interval(labels.name(row.name), row.estimate / unit, row.ci_low / unit, row.ci_high / unit)
        for row, unit in zip(rows, units, strict=True)
        if row.ci_low is not None and row.ci_high is not None and row.ci_low < row.ci_high
    ]


def _clearest(intervals: Sequence[Interval]) -> list[Interval]:
    ranked = sorted(intervals, key=lambda row: -abs(row.estimate) / (row.high - row.low))
    return sorted(ranked[:MOST_INTERVALS], key=intervals.index)


def _judged(results: Results, criterion: CriterionResult, labels: Labels) -> Plot | None:
    """A gap that varies, against the limits that a criterion sets for it at the means."""
    effects = [effect for effect in results.judged_at_means(criterion) if effect.level]
    if len(effects) < 3 or criterion.values.keys() != criterion.effects.keys():
        return None
    mean, low, high = effects
    intervals = [
        Interval(labels.names.point(effect.at), effect.estimate, effect.ci_low, effect.ci_high)
        for effect in (low, mean, high)
        if effect.ci_low is not None and effect.ci_high is not None
    ]
    is_percent = mean.scale == "percent"
    axis = labels.say(
        "judged.axis",
        level=mean.level or "",
        reference=mean.reference or "",
        outcome=labels.names.with_unit(labels.names.original_response, "%")
        if is_percent
        else labels.response,
    )
    plot = _coefficients(intervals, labels.say("coefficients.own"), Axis(axis), labels)

    def paint(axes: "Axes") -> Key:
        lines = [axes.axvline(limit, color=AMBER, lw=0.9) for limit in criterion.limits]
        return [*(plot.paint(axes) or ()), *((line, labels.say("key.limit")) for line in lines[:1])]

    return replace(plot, paint=paint, size=(FULL_WIDTH, 30))


def _coefficients(intervals: Sequence[Interval], look: str, axis: Axis, labels: Labels) -> Plot:
    shown = _clearest(intervals)

    def paint(axes: "Axes") -> Key:
        axes.axvline(0, color=MUTED, linewidth=0.7, linestyle=marks.DASHED)
        axes.update_datalim([(0, 0)])
        key: Key = []
        for clear, colour, face in ((True, BLUE, BLUE), (False, MUTED, "white")):
            if rows := [(y, *row[1:]) for y, row in enumerate(shown) if row.clear == clear]:
                y, estimate, low, high = np.transpose(rows)
                marks.segments(axes, (low, y), (high, y), color=colour, linewidth=1.4)
                (dots,) = axes.plot(estimate, y, "o", mec=colour, mfc=face, mew=0.9, markersize=3.6)
                key.append((dots, labels.say("key.clear" if clear else "key.unclear")))
        return key

    total, clear = len(intervals), sum(row.clear for row in intervals)
    if total == 1:
        shows = labels.say("coefficients.one_clear" if clear else "coefficients.one_unclear")
    else:
        how_many = "all" if clear == total else "some" if clear else "none"
        shows = labels.say(f"coefficients.{how_many}_clear", count=clear, total=total)
    return Plot(
        alt=labels.say("coefficients.alt", names=tuple(row.name for row in shown)),
        caption=labels.caption(
            look,
            shows,
            labels.say("coefficients.cut", count=len(shown)) if len(shown) < total else "",
        ),
        size=(FULL_WIDTH, min(62, 20 + 6 * len(shown))),
        x=axis,
        y=Axis("", names=[row.name for row in shown]),
        paint=paint,
    )


def _density(test: str, drawn: TestDensity, results: Results, labels: Labels) -> Plot:
    x, y = drawn.density.x, drawn.density.y
    side = -1 if drawn.statistic < 0 else 1
    statistic, critical = apart(drawn.statistic, side * drawn.critical)
    critical = critical.lstrip("−")
    off_scale = not x[0] <= drawn.statistic <= x[-1]

    def paint(axes: "Axes") -> Key:
        # With one or two degrees of freedom, the density of F soars towards zero.
        top = float(y[x >= drawn.critical / 12].max() if test == "f" else y.max())
        axes.set(xlim=(x[0], x[-1]), ylim=(0, 1.12 * top))
        axes.plot(x, y, color=BLUE)
        for sign in (1, -1) if test == "t" else (1,):
            tail = sign * np.linspace(drawn.critical, x[-1] if sign > 0 else -x[0], 30)
            area = axes.fill_between(tail, np.interp(tail, x, y), color=AMBER, alpha=0.55, linewidth=0)
            axes.plot([tail[0], tail[0]], [0, 0.3 * top], color=AMBER, linewidth=0.8)
        _point_out(
            axes,
            float(np.clip(drawn.statistic, x[0], x[-1])),
            top,
            f"{test.replace('f', 'F')} = {statistic}",
            off_scale,
        )
        return [(area, labels.say(f"key.{test}_tail", critical=critical))]

    facts = {"statistic": statistic, "critical": critical, "name": labels.name(drawn.name or "")}
    caption = labels.caption(
        labels.say(f"{test}.look", alpha=1 - results.model.confidence, **facts),
        labels.say(f"{test}.{'beyond' if abs(drawn.statistic) > drawn.critical else 'within'}", **facts),
        labels.say("off_scale") if off_scale else "",
    )
    x_label = labels.say(f"{test}.axis", df=results.model.df_inference, df_model=results.fit.df_model)
    y_axis = Axis(labels.say("density_axis"), "unmarked")
    return Plot(labels.say(f"{test}.alt", **facts), caption, HALF, Axis(x_label), y_axis, paint)


def _point_out(axes: "Axes", x: float, top: float, text: str, off_scale: bool) -> None:
    left, right = axes.get_xlim()
    inwards = -1 if x > (left + right) / 2 else 1
    if off_scale:
        text, height = f"{text} →" if inwards < 0 else f"← {text}", 0.42 * top
    else:
        height = 1.06 * top
        axes.plot([x, x], [0, 1.1 * top], color=INK, linewidth=0.9)
    x += 0.015 * inwards * (right - left)
    axes.text(x, height, text, color=INK, ha="right" if inwards < 0 else "left", va="center")
