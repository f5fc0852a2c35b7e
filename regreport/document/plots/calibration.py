"""Samples read off the calibration line, and how well the standards read back from it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.document.numbers import exact, number, signed
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import (
    REFERENCE,
    hollow,
    legend,
    note,
    ring,
    scatter,
)
from regreport.document.plots.plot import Plot
from regreport.document.plots.scales import (
    Scale,
    set_x,
    set_y,
)
from regreport.document.plots.style import (
    AMBER,
    BLUE,
    DARK_AMBER,
    MUTED,
)
from regreport.results import Results
from regreport.results.conclusions import CalibrationResult
from regreport.results.drawings import Cloud, Drawings, EffectPlot

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LARGEST_ERROR = "calibration.max_abs_percent_error"
MOST_STANDARDS = 1500
MOST_NAMED = 6  # samples


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if not results.calibration or not drawings.effects:
        return
    if plot := _read_back(results, results.calibration, drawings.effects[0], labels):
        yield "calibration", plot


def _read_back(
    results: Results, calibration: CalibrationResult, line: EffectPlot, labels: Labels
) -> Plot | None:
    errors = [
        (row.nominal, row.percent_error) for row in calibration.standards if row.percent_error is not None
    ]
    if not errors:
        return None
    errors.sort(key=lambda row: -round(abs(row[1]), 9))
    nominal, error = np.transpose(errors[:MOST_STANDARDS])
    on_errors = [criterion for criterion in results.criteria if list(criterion.values) == [LARGEST_ERROR]]
    stated = [limit for criterion in on_errors for limit in criterion.limits]
    limits = [stated[0], -stated[0]] if stated else []

    reach = 1.15 * max([abs(error[0]), 0.1, *limits])
    # A blank has no percent error, so it does not stand in the way of a log axis here.
    is_log = line.log_x or (nominal.min() > 0 and nominal.max() >= 100 * nominal.min())

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, **REFERENCE)
        scatter(axes, Cloud(nominal, error))
        if limits:
            rules = [axes.axhline(limit, color=AMBER, linewidth=1.2) for limit in limits]
            legend(figure, [(rules[0], labels.say("key.limit", value=f"±{exact(max(limits))}%"))])
        axes.set_ylim(-reach, reach)
        name = labels.say("calibration.axis", name=labels.with_unit(line.variable))
        set_x(axes, labels.numeric_scale(name, is_log))
        set_y(axes, Scale(labels.say("calibration.error_axis"), "percent"))

    if results.model.perfect:
        title = labels.say("calibration.title.exact")
    else:
        largest = signed(number(error[0], limits=limits))
        title = labels.say("calibration.title.largest", error=largest, nominal=exact(nominal[0]))
    caption = labels.caption(
        labels.say("calibration.look"),
        labels.say("calibration.cut", count=MOST_STANDARDS) if len(errors) > MOST_STANDARDS else "",
    )
    return Plot(title, caption, draw)


def samples_on_line(calibration: CalibrationResult, line: EffectPlot, labels: Labels) -> Plot | None:
    if not calibration.unknowns or not line.points:
        return None
    (curve,) = line.curves
    standards = line.points
    drawable = [
        sample
        for sample in calibration.unknowns
        if (sample.estimate > 0 or not line.log_x) and (sample.signal > 0 or not line.log_y)
    ]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.plot(curve.line.x, curve.line.y, color=BLUE, linewidth=1.1)
        scatter(axes, standards)
        ring(axes, labels.named_rows(standards))
        if calibration.loq:
            limit = axes.axvline(calibration.loq, color=MUTED, linewidth=1, linestyle=":")
            legend(figure, [(limit, labels.say("key.quantitation_limit"))])
        for is_quantified in (True, False):
            samples = [sample for sample in drawable if (sample.status == "quantified") == is_quantified]
            x, y = [sample.estimate for sample in samples], [sample.signal for sample in samples]
            axes.plot(x, y, "D", color=AMBER, markersize=6, **hollow(not is_quantified))
        if len(drawable) <= MOST_NAMED:
            for sample in drawable:
                note(axes, sample.estimate, sample.signal, sample.name, DARK_AMBER)
        set_x(axes, labels.scale(line.variable, line.log_x))
        set_y(axes, labels.response_scale(line.log_y))

    total = len(calibration.unknowns)
    outside = sum(sample.status != "quantified" for sample in calibration.unknowns)
    if not outside:
        title = labels.say("samples.title.inside", count=total)
    elif outside == total:
        title = labels.say("samples.title.outside", count=total)
    else:
        title = labels.say("samples.title.some", count=outside, total=total)
    return Plot(title, labels.caption(labels.say("samples.look"), points=standards), draw)
