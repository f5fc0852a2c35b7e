"""The rows added since the baseline, against what its model expected."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport.arrays import Booleans
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Mark, Markers, Rule, Strokes, Symbol
from regreport.document.plots.plot import Panel, Plot, sequence_axis
from regreport.document.plots.predicted import BARS_WIDTH, HEIGHT, scattered, side_of_range
from regreport.document.plots.style import AMBER, BLUE, INK, MUTED, PALE_BLUE
from regreport.results import Results
from regreport.results.drawings import AddedRows, Band, Drawings


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if isinstance(drawings.added, AddedRows):
        yield "new_rows", _row_by_row(drawings.added, _title(results, labels), labels)
    elif drawings.added:
        yield "new_rows", scattered(drawings.added, _title(results, labels), labels)


def _title(results: Results, labels: Labels) -> str:
    new_rows = results.new_rows
    for finding in results.findings:
        if finding.statement.key.startswith("findings.drift.lasting."):
            return labels.say(f"new_rows.title.lasting_{finding.statement.key.rpartition('.')[2]}")
    if new_rows is None or new_rows.above is None or new_rows.below is None or labels.is_yes_no:
        return labels.say("new_rows.title.plain")
    side = side_of_range(new_rows.above, new_rows.below)
    if new_rows.n == 1:
        return labels.say(f"new_rows.title.single_{side}")
    return labels.say(f"new_rows.title.{side}", count=new_rows.above + new_rows.below, total=new_rows.n)


def _row_by_row(rows: AddedRows, title: str, labels: Labels) -> Plot:
    """Beside earlier rows it draws the misses, since a drift would be lost in the expected swings."""
    x, is_added = np.arange(float(len(rows.names))), rows.is_added
    y_axis = labels.response_axis()
    if not is_added.all():
        band = Band(rows.band.low - rows.expected, rows.band.high - rows.expected)
        rows = replace(rows, band=band, observed=rows.observed - rows.expected)
        y_axis = replace(y_axis, label=labels.say("new_rows.miss_axis", label=y_axis.label))
    bar = min(2 * BARS_WIDTH / len(x), 9)
    size = float(np.clip(bar, 2.6, 4.6))
    has_range = bool(np.isfinite(rows.band.low).any()) and not labels.is_yes_no
    is_outside = is_added & ((rows.observed > rows.band.high) | (rows.observed < rows.band.low)) & has_range

    marks: list[Mark] = []
    if has_range:
        lows, highs = ((x[is_added], end[is_added]) for end in (rows.band.low, rows.band.high))
        marks.append(Strokes(lows, highs, bar, colour=PALE_BLUE, label=labels.say("key.expected_range")))
    if is_added.all():
        marks.append(Markers(x, rows.expected, "square", 0.8 * size, label=labels.say("key.expected")))
    else:
        marks.append(Rule(float(x[is_added][0]) - 0.5, upright=True))
        marks.append(Rule(0, width=1.1, dashes=(), colour=BLUE, label=labels.say("key.expected")))

    def add_actual(chosen: Booleans, key: str, symbol: Symbol, size: float, colour: str) -> None:
        if chosen.any():
            label = labels.say(f"new_rows.key.{key}")
            markers = Markers(x[chosen], rows.observed[chosen], symbol, size, colour=colour, label=label)
            marks.append(replace(markers, hollow=key == "earlier", rows=rows.rows[chosen]))

    add_actual(~is_added, "earlier", "circle", size, MUTED)
    add_actual(is_added & ~is_outside, "new", "circle", size, INK)
    add_actual(is_outside, "outside", "diamond", size + 1, AMBER)
    name = labels.name(rows.order_name) if rows.order_name else labels.say("new_rows.axis")
    x_axis = sequence_axis(rows.names, name)
    caption = labels.say("new_rows.look" if has_range else "new_rows.look_plain")
    return Plot(title, caption, [Panel(x_axis, y_axis, marks)], HEIGHT)
