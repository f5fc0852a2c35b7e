"""The rows of a predicted file: what the model expected, and what came."""

from collections.abc import Iterator

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Curve, Mark, Markers, Points, Strokes
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import AMBER, INK, PALE_BLUE
from regreport.results import Results
from regreport.results.conclusions import Accuracy
from regreport.results.drawings import Cloud, Drawings, PredictedRows

HEIGHT = 50
BARS_WIDTH = 110  # points, of all the bars together, so that they stay apart on a phone


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if isinstance(drawings.predicted, PredictedRows):
        yield "predicted", _row_by_row(results, drawings.predicted, labels)
    elif drawings.predicted:
        yield "predicted", _scattered(results, drawings.predicted, labels)


def _row_by_row(results: Results, rows: PredictedRows, labels: Labels) -> Plot:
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
        accuracy = results.predicted_file.accuracy if results.predicted_file else None
        if accuracy and accuracy.is_shifted:
            title = _shift(rows.observed - rows.expected, accuracy, labels)
        elif has_range:
            total = int(np.isfinite(rows.observed + rows.band.low).sum())
            title = _tally(int(above.sum()), int(below.sum()), total, labels)
        else:
            title = labels.say("predicted.title.plain")
        caption = labels.say("predicted.look") if has_range else ""
    x_axis = Axis(marks=dict(zip(x.tolist(), rows.names, strict=True)), limits=(-0.6, len(x) - 0.4))
    return Plot(title, caption, [Panel(x_axis, labels.response_axis(), marks)], HEIGHT)


def _shift(excesses: Floats, accuracy: Accuracy, labels: Labels) -> str:
    """Rows can run clearly high or low together while each stays inside its own range."""
    gap = -accuracy.bias if accuracy.gap is None else accuracy.gap
    count = int(np.count_nonzero(excesses * gap > 0))
    return labels.say(
        "predicted.title.high" if gap > 0 else "predicted.title.low", count=count, total=accuracy.n
    )


def _tally(above: int, below: int, total: int, labels: Labels) -> str:
    if not above and not below:
        return labels.say("predicted.title.inside")
    side = "outside" if above and below else "above" if above else "below"
    return labels.say(f"predicted.title.{side}", count=above + below, total=total)


def _scattered(results: Results, points: Cloud, labels: Labels) -> Plot:
    ends = np.array([points.x.min(), points.x.max()])
    marks = [Points(points), Curve(ends, ends, label=labels.say("key.as_expected"))]
    accuracy = results.predicted_file.accuracy if results.predicted_file else None
    if accuracy and accuracy.coverage is not None and not labels.is_yes_no:
        title = labels.say("predicted.title.coverage", share=accuracy.coverage)
    else:
        title = labels.say("predicted.title.plain")
    x = labels.numeric_axis(labels.say("key.expected"), points.log_x)
    caption = labels.caption(labels.say("predicted.look_scattered"), points=points)
    return Plot(title, caption, [Panel(x, labels.response_axis(points.log_y), marks)], HEIGHT)
