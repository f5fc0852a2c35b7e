"""Samples read off the calibration line, and how well the standards read back from it."""

from collections.abc import Iterator

import numpy as np

from regreport.document.numbers import exact, number, signed
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Curve, Mark, Markers, Note, Points, Rule
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import AMBER, DARK_AMBER, DOTTED
from regreport.results import Results
from regreport.results.conclusions import CalibrationResult
from regreport.results.drawings import Cloud, Drawings, EffectPlot

LARGEST_ERROR = "calibration.max_abs_percent_error"
MOST_STANDARDS = 1500
MOST_NAMED = 6  # samples
HEIGHT = 48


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

    marks: list[Mark] = [Rule(0), Points(Cloud(nominal, error))]
    for limit in limits:
        label = labels.say("key.limit", value=f"±{exact(limit)}%") if limit > 0 else ""
        marks.append(Rule(limit, width=0.9, dashes=(), colour=AMBER, label=label))
    reach = 1.15 * max([abs(error[0]), 0.1, *limits])
    # A blank has no percent error, so it does not stand in the way of a log axis here.
    is_log = line.log_x or (nominal.min() > 0 and nominal.max() >= 100 * nominal.min())
    x = labels.numeric_axis(labels.say("calibration.axis", name=labels.with_unit(line.variable)), is_log)
    y = Axis(labels.say("calibration.error_axis"), "percent", limits=(-reach, reach))

    if results.model.perfect:
        title = labels.say("calibration.title.exact")
    else:
        largest = signed(number(error[0], limits=limits))
        title = labels.say("calibration.title.largest", error=largest, nominal=exact(nominal[0]))
    caption = labels.caption(
        labels.say("calibration.look"),
        labels.say("calibration.cut", count=MOST_STANDARDS) if len(errors) > MOST_STANDARDS else "",
    )
    return Plot(title, caption, [Panel(x, y, marks)], HEIGHT)


def samples_on_line(calibration: CalibrationResult, line: EffectPlot, labels: Labels) -> Plot | None:
    if not calibration.unknowns or not line.points:
        return None
    (curve,) = line.curves
    marks: list[Mark] = [Curve(curve.line.x, curve.line.y, 1.1), Points(line.points)]
    if calibration.loq:
        label = labels.say("key.quantitation_limit")
        marks.append(Rule(calibration.loq, upright=True, width=0.9, dashes=DOTTED, label=label))
    drawable = [
        sample
        for sample in calibration.unknowns
        if (sample.estimate > 0 or not line.log_x) and (sample.signal > 0 or not line.log_y)
    ]
    for is_quantified in (True, False):
        samples = [sample for sample in drawable if (sample.status == "quantified") == is_quantified]
        x, y = [sample.estimate for sample in samples], [sample.signal for sample in samples]
        marks.append(Markers(x, y, "diamond", 6.5, hollow=not is_quantified, colour=AMBER))
    if len(drawable) <= MOST_NAMED:
        marks += [Note(each.estimate, each.signal, each.name, colour=DARK_AMBER) for each in drawable]

    total = len(calibration.unknowns)
    outside = sum(sample.status != "quantified" for sample in calibration.unknowns)
    if not outside:
        title = labels.say("samples.title.inside", count=total)
    elif outside == total:
        title = labels.say("samples.title.outside", count=total)
    else:
        title = labels.say("samples.title.some", count=outside, total=total)
    x_axis = labels.axis(line.variable, line.log_x)
    panel = Panel(x_axis, labels.response_axis(line.log_y), marks)
    return Plot(title, labels.say("samples.look"), [panel], HEIGHT)
