"""The difference at each lag, and its running total."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport.document.plots.differences import HEIGHT, difference_axis, shown_factor
from regreport.document.plots.intervals import size_columns, upright_bars
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Curve, Mark, Markers, Rule, ribbon
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import BLUE, MUTED
from regreport.document.summary import others
from regreport.results import Results
from regreport.results.answer import Answer
from regreport.results.drawings import Band, Drawings

MOST_MARKS = 13
OVERSHOOT, SLOW_START = 1.5, 0.75  # running totals, as shares of the last


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if results.answer and results.answer.lag_profile:
        yield "lags", _profile(results.answer, labels)


def _profile(answer: Answer, labels: Labels) -> Plot:
    durations, factor = labels.names.durations, shown_factor(answer, labels)
    x = np.array(answer.lags, dtype=float) * durations.per_period
    own, own_low, own_high = factor * size_columns(each.own for each in answer.lag_profile)
    total, low, high = factor * size_columns(each.cumulative for each in answer.lag_profile)
    marks: list[Mark] = [
        Rule(0),
        upright_bars(x, own_low, own_high, MUTED),
        Markers(x, own, colour=MUTED, label=labels.say("lags.own")),
        Curve(x, total, colour=BLUE, label=labels.say("lags.total")),
    ]
    if np.isfinite(low + high).all():
        marks.insert(0, ribbon(x, Band(low, high)))
    ticks = {float(lag): f"{lag:g}" for lag in x[:: math.ceil(len(x) / MOST_MARKS)]}
    margin = 0.04 * np.ptp(x)
    x_axis = Axis(
        labels.say("lags.axis", unit=durations.unit_name), marks=ticks, limits=(x[0] - margin, x[-1] + margin)
    )
    comparison = others.comparison(labels.writer, replace(answer, lags=[]))
    panel = Panel(x_axis, difference_axis(answer, "", labels), marks)
    title = labels.say(f"lags.title.{_finding(answer)}")
    return Plot(title, labels.say("lags.look", comparison=labels.opening(comparison)), [panel], HEIGHT)


def _finding(answer: Answer) -> str:
    if answer.status == "unclear" and not answer.significant:
        return "unclear"
    if answer.status != "clear":
        return "plain"
    shares = [each.cumulative.estimate / answer.per_step.estimate for each in answer.lag_profile]
    if max(shares) > OVERSHOOT:
        return "fades"
    if shares[0] < SLOW_START:
        return "builds"
    return "at_once" if answer.lags[0] == 0 else "plain"
