"""Predictions against their outcomes, row by row or as a cloud."""

from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats
from regreport.features.prediction.records import Accuracy
from regreport.features.validation import presentation as validation
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, bars, dots, legend
from regreport.plots.scales import label_sequence, set_y
from regreport.plots.style import AMBER, BLUE, INK, PALE_BLUE, Plot
from regreport.results.plot_data import Cloud, PredictedRows

if TYPE_CHECKING:
    from matplotlib.figure import Figure


BARS_WIDTH = 200  # points, of all the bars together, so that they stay apart


def row_by_row(rows: PredictedRows, accuracy: Accuracy | None, labels: PlotLabels) -> Plot:
    x = np.arange(float(len(rows.names)))
    bar = min(BARS_WIDTH / len(x), 9)
    size = float(np.clip(bar, 2.6, 5.2))
    has_range = bool(np.isfinite(rows.band.low).any()) and not labels.is_yes_no

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        entries: list[Entry] = []
        if has_range:
            ranges = bars(axes, x, rows.band.low, rows.band.high, color=PALE_BLUE, linewidth=bar)
            entries.append((ranges, labels.say("key.expected_range")))
        expected = dots(axes, x, rows.expected, rows.rows, marker="s", markersize=0.8 * size, color=BLUE)
        entries.append((expected, labels.say("key.expected")))
        if rows.observed is not None:
            is_outside = ((rows.observed > rows.band.high) | (rows.observed < rows.band.low)) & has_range
            kinds = ((~is_outside, "actual", "o", INK), (is_outside, "outside", "D", AMBER))
            for chosen, key, marker, color in kinds:
                if chosen.any():
                    (actual,) = axes.plot(
                        x[chosen], rows.observed[chosen], marker, color=color, ms=size, mew=0
                    )
                    entries.append((actual, labels.say(f"key.{key}")))
        has_ids = labels.writer.results.config.data.id
        label_sequence(axes, rows.names, "" if has_ids else labels.say("predicted.rows"))
        set_y(axes, labels.response_scale())
        legend(figure, entries)

    if rows.observed is None:
        lowest, highest = (rows.names[int(end(rows.expected))] for end in (np.nanargmin, np.nanargmax))
        title = labels.say("predicted.title.ends", low=labels.row(lowest), high=labels.row(highest))
        caption = labels.say("predicted.look_forecast") if has_range else ""
    else:
        above, below = rows.observed > rows.band.high, rows.observed < rows.band.low
        outside = (above | below) & has_range
        if accuracy and accuracy.is_shifted:
            title = _shift(rows.observed - rows.expected, accuracy, labels)
        elif has_range:
            total = int(np.isfinite(rows.observed + rows.band.low).sum())
            side = side_of_range(int(above.sum()), int(below.sum()))
            title = labels.say(f"predicted.title.{side}", count=int(outside.sum()), total=total)
        else:
            title = labels.say("predicted.title.plain")
        caption = labels.say("predicted.look") if has_range else ""
    return Plot(title, caption, draw)


def _shift(excesses: Floats, accuracy: Accuracy, labels: PlotLabels) -> str:
    """Rows can run clearly high or low together while each stays inside its own range."""
    gap = -accuracy.bias if accuracy.gap is None else accuracy.gap
    count = int(np.count_nonzero(excesses * gap > 0))
    side = "high" if gap > 0 else "low"
    return labels.say(f"predicted.title.{side}", count=count, total=accuracy.n)


def side_of_range(above: int, below: int) -> str:
    """From the counts of rows that lie above and below their expected ranges."""
    if above and below:
        return "outside"
    if above:
        return "above"
    return "below" if below else "inside"


def scattered(points: Cloud, title: str, labels: PlotLabels) -> Plot:
    return validation.actual_against_expected(points, title, "predicted.look_scattered", labels)
