"""The rows of a predicted file: what the model expected, and what came."""

from collections.abc import Iterator

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Curve, Mark, Markers, Points, Strokes
from regreport.document.plots.plot import Panel, Plot, sequence_axis
from regreport.document.plots.style import AMBER, INK, PALE_BLUE
from regreport.results import Results
from regreport.results.conclusions import Accuracy
from regreport.results.drawings import Cloud, Drawings, PredictedRows

HEIGHT = 50
BARS_WIDTH = 110  # points, of all the bars together, so that they stay apart on a phone


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    accuracy = results.predicted_file.accuracy if results.predicted_file else None
    if isinstance(drawings.predicted, PredictedRows):
        yield "predicted", _row_by_row(drawings.predicted, accuracy, labels)
    elif drawings.predicted:
        title = labels.say("predicted.title.plain")
        if accuracy and accuracy.coverage is not None and not labels.is_yes_no:
            title = labels.say("predicted.title.coverage", share=accuracy.coverage)
        yield "predicted", scattered(drawings.predicted, title, labels)


def _row_by_row(rows: PredictedRows, accuracy: Accuracy | None, labels: Labels) -> Plot:
    x = np.arange(float(len(rows.names)))
    bar = min(BARS_WIDTH / len(x), 11)
    size = float(np.clip(bar, 2.6, 5.2))
    has_range = bool(np.isfinite(rows.band.low).any()) and not labels.is_yes_no
    marks: list[Mark] = []
    if has_range:
        label = labels.say("key.expected_range")
        marks.append(Strokes((x, rows.band.low), (x, rows.band.high), bar, colour=PALE_BLUE, label=label))
    marks.append(
        Markers(x, rows.expected, "square", 0.8 * size, rows=rows.rows, label=labels.say("key.expected"))
    )

    if rows.observed is None:
        low, high = float(np.nanmin(rows.expected)), float(np.nanmax(rows.expected))
        title = labels.say("predicted.title.forecast", **labels.span(low, high))
        caption = labels.say("predicted.look_forecast") if has_range else ""
    else:
        above, below = rows.observed > rows.band.high, rows.observed < rows.band.low
        outside = (above | below) & has_range
        actual = labels.say("key.actual")
        if not outside.all():
            marks.append(Markers(x[~outside], rows.observed[~outside], size=size, colour=INK, label=actual))
        if outside.any():
            label = labels.say("key.outside")
            marks.append(
                Markers(x[outside], rows.observed[outside], "diamond", size + 1, colour=AMBER, label=label)
            )
        if accuracy and accuracy.is_shifted:
            title = _shift(rows.observed - rows.expected, accuracy, labels)
        elif has_range:
            total = int(np.isfinite(rows.observed + rows.band.low).sum())
            side = side_of_range(int(above.sum()), int(below.sum()))
            title = labels.say(f"predicted.title.{side}", count=int(outside.sum()), total=total)
        else:
            title = labels.say("predicted.title.plain")
        caption = labels.say("predicted.look") if has_range else ""
    return Plot(title, caption, [Panel(sequence_axis(rows.names), labels.response_axis(), marks)], HEIGHT)


def _shift(excesses: Floats, accuracy: Accuracy, labels: Labels) -> str:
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


def scattered(points: Cloud, title: str, labels: Labels) -> Plot:
    ends = np.array([points.x.min(), points.x.max()])
    marks = [Points(points), Curve(ends, ends, label=labels.say("key.as_expected"))]
    x = labels.numeric_axis(labels.say("key.expected"), points.log_x)
    caption = labels.caption(labels.say("predicted.look_scattered"), points=points)
    return Plot(title, caption, [Panel(x, labels.response_axis(points.log_y), marks)], HEIGHT)
