"""How far each standard, read back from the line, lies from its nominal value."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.document.numbers import exact, number, signed
from regreport.document.plots import marks
from regreport.document.plots.labels import Labels
from regreport.document.plots.plot import AMBER, FULL_WIDTH, Axis, Key, Plot
from regreport.results import Results
from regreport.results.drawings import Cloud, Drawings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LARGEST_ERROR = "calibration.max_abs_percent_error"
MOST_STANDARDS = 1500
LOG_RATIO = 50  # standards that span more than this would pile up at one end of an even scale


def plots(results: Results, _drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    standards = results.calibration.standards if results.calibration else []
    errors = [(row.nominal, row.percent_error) for row in standards if row.percent_error is not None]
    if not errors:
        return
    errors.sort(key=lambda row: -abs(row[1]))
    nominal, error = np.transpose(errors[:MOST_STANDARDS])
    logarithmic = nominal.min() > 0 and nominal.max() > LOG_RATIO * nominal.min()
    limits = [
        limit for rule in results.criteria if list(rule.values) == [LARGEST_ERROR] for limit in rule.limits
    ]

    def paint(axes: "Axes") -> Key:
        marks.cloud(axes, Cloud(np.log10(nominal) if logarithmic else nominal, error))
        marks.level_line(axes, 0)
        reach = max([abs(error[0]), 0.1, *limits])
        axes.set_ylim(-1.15 * reach, 1.15 * reach)
        lines = [axes.axhline(sign * limit, color=AMBER, lw=0.9) for limit in limits for sign in (1, -1)]
        return [(line, labels.say("key.limit")) for line in lines[:1]]

    predictor = labels.names.predictors[0].name
    largest = signed(number(error[0], limits=[sign * limit for limit in limits for sign in (1, -1)]))
    caption = labels.caption(
        labels.say("calibration.look"),
        ""
        if results.model.perfect
        else labels.say("calibration.shows", error=largest, nominal=exact(nominal[0])),
        labels.say("calibration.cut", count=MOST_STANDARDS) if len(errors) > MOST_STANDARDS else "",
    )
    x_label = labels.say(
        f"calibration.{'log_axis' if logarithmic else 'axis'}", name=labels.with_unit(predictor)
    )
    x = Axis(x_label, "log10" if logarithmic else "number")
    y = Axis(labels.say("calibration.error_axis"))
    yield "calibration", Plot(labels.say("calibration.alt"), caption, (FULL_WIDTH, 56), x, y, paint)
