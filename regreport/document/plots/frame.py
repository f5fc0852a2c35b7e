"""Draws a plot: everything around the marks, and the marks within. Lengths are in points.

Margins come from the measured text, so nothing is cut off and no words overprint at any width.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from os.path import commonprefix

import numpy as np
from numpy.typing import ArrayLike

from regreport.document.plots import labelling, lettering
from regreport.document.plots.canvas import Canvas, Scale, trace
from regreport.document.plots.labelling import stacked, width
from regreport.document.plots.marks import Mark, Note
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import (
    GAP,
    GRID,
    INK,
    LABEL_SIZE,
    LINE_HEIGHT,
    MUTED,
    POINTS_PER_MM,
    RULE,
    SMALL_SIZE,
)
from regreport.document.plots.ticks import ticks
from regreport.document.plots.vector import Box, Dots, Path, Shape, Text, VectorImage

GUTTER = 12.0  # between panels
WIDE_FROM = 300.0  # a panel this wide has room for labels at the ends of its lines
END_LABEL_SHARE, NAME_SHARE = 0.17, 0.42  # of a panel's width, at most
MOST_TO_PICK_FROM = 1000
PHONE_EXTRA = 14.0  # height, for a key in place of those labels

Tick = tuple[float, list[str]]  # a value, and its lines of text


def draw(plot: Plot, width_mm: float) -> VectorImage:
    rows, columns = plot.grid(width_mm)
    whole_width = width_mm * POINTS_PER_MM
    panel_width = (whole_width + GUTTER) / columns - GUTTER
    row_height = plot.height * POINTS_PER_MM + (PHONE_EXTRA if width_mm < plot.width else 0)
    shapes: list[Shape] = []
    for index, panel in enumerate(plot.panels):
        row, column = divmod(index, columns)
        left, top = column * (panel_width + GUTTER), row * row_height
        space = Box(left, top + (GAP if row else 0), left + panel_width, top + row_height)
        repeats_label = column > 0 and panel.y.label == plot.panels[index - 1].y.label
        shapes += _panel(panel, space, repeats_label)
    if width_mm < plot.width:
        shapes = [_for_touch(shape) for shape in shapes]
    return VectorImage(whole_width, rows * row_height, shapes)


def _for_touch(shape: Shape) -> Shape:
    """On a phone no dot of such a crowd can be picked out, and their row numbers would only add bulk."""
    if isinstance(shape, Dots) and len(shape.centres) > MOST_TO_PICK_FROM:
        return replace(shape, rows=None)
    return shape


def _panel(panel: Panel, space: Box, repeats_label: bool) -> Iterator[Shape]:
    at_right, at_top, in_key = _sort_labels(panel.marks, space)
    head = _head("" if repeats_label else panel.y.label, in_key, space)
    head_end = space.top + LINE_HEIGHT if panel.y.label else space.top
    head_end = max([head_end, *(shape.box.bottom for shape in head if isinstance(shape, Text))])
    top = head_end + (LINE_HEIGHT + 1 if at_top else GAP + 1)

    end_room = END_LABEL_SHARE * space.width
    end_widths = [width(line) for mark in at_right for line in labelling.end_label_lines(mark, end_room)]
    right = space.right - (max(end_widths) + GAP if end_widths else 2)

    extents = [mark.extent() for mark in panel.marks if mark.spanned]
    x = _scale(panel.x, [xs for xs, _ in extents], margin=0.035)
    y = _scale(panel.y, [ys for _, ys in extents], margin=0.07)
    bottom = space.bottom - GAP - LINE_HEIGHT - (LINE_HEIGHT + 2 if panel.x.label else 0)
    y_ticks = _y_ticks(panel.y, y, bottom - top, NAME_SHARE * space.width)
    left = space.left + max((width(line) + GAP for _, lines in y_ticks for line in lines), default=0) + 1
    x = replace(x, start=left, end=right)
    x_ticks = _x_ticks(panel.x, x)
    if any(len(lines) > 1 for _, lines in x_ticks):
        bottom -= LINE_HEIGHT
    # Names read from the top down, and numbers from the bottom up.
    y = replace(y, start=top, end=bottom) if panel.y.names else replace(y, start=bottom, end=top)

    canvas = Canvas(x, y)
    for mark in panel.marks:
        mark.draw(canvas)
    yield from head
    yield from _y_axis(y_ticks, canvas)
    yield from _x_axis(x_ticks, panel.x.label, canvas, space)
    yield from canvas.shapes
    yield from labelling.at_right_ends(at_right, canvas, end_room)
    yield from labelling.at_top_ends(at_top, canvas, space)
    yield from labelling.notes([mark for mark in panel.marks if isinstance(mark, Note)], canvas)


def _sort_labels(marks: Sequence[Mark], space: Box) -> tuple[list[Mark], list[Mark], list[Mark]]:
    """The marks to name on the right, those to name above, and those for the key."""
    at_right, at_top, in_key = [], [], []
    for mark in marks:
        if not mark.label:
            continue
        if mark.top_end() is not None:
            at_top.append(mark)
        elif mark.right_end() is not None and space.width >= WIDE_FROM:
            at_right.append(mark)
        else:
            in_key.append(mark)
    return at_right, at_top, in_key


def _head(label: str, in_key: Sequence[Mark], space: Box) -> list[Shape]:
    """The label of the y axis, set level so that it has room, and the key."""
    if not label:
        return labelling.key(in_key, space, 0)
    shown = lettering.shortened(label, LABEL_SIZE, space.width)
    title = Text(shown, space.left, space.top + LABEL_SIZE, INK, LABEL_SIZE)
    return [title, *labelling.key(in_key, space, title.box.width + 3 * GAP)]


def _scale(axis: Axis, extents: Sequence[ArrayLike], margin: float) -> Scale:
    is_log = axis.scale in ("log", "ratio")
    if axis.limits:
        return Scale(*axis.limits, is_log)
    if axis.names:
        return Scale(-0.55, len(axis.names) - 0.45, False)
    values = np.concatenate([np.ravel(extent) for extent in (axis.includes, *extents)]).astype(float)
    places = np.log(values[values > 0]) if is_log else values
    places = places[np.isfinite(places)]
    low, high = (float(places.min()), float(places.max())) if len(places) else (0.0, 0.0)
    is_single = high - low <= 1e-13 * abs(high)
    room = max(abs(high), 1) / 20 if is_single else margin * (high - low)
    ends = np.array([low - room, high + room])
    low, high = (np.exp(ends) if is_log else ends).tolist()
    return Scale(low, high, is_log)


def _y_ticks(axis: Axis, scale: Scale, height: float, room: float) -> list[Tick]:
    if axis.names:
        has_two_lines = height / len(axis.names) >= 2.3 * LINE_HEIGHT
        return _named(axis.names, room, 2 if has_two_lines else 1)
    most = int(np.clip(height // 16, 4, 7))
    found = ticks(axis, scale.low, scale.high, most)
    if len(found) < 2:
        found = ticks(axis, scale.low, scale.high, 2 * most)
    return [(value, [lettering.shortened(text, SMALL_SIZE, room)]) for value, text in found]


def _x_ticks(axis: Axis, scale: Scale) -> list[Tick]:
    """As many as fit side by side."""
    length = scale.end - scale.start
    if axis.names:
        return _named(axis.names, length / (scale.high - scale.low) - GAP, 2)
    for most in range(int(np.clip(length // 40, 6, 12)), 0, -1):
        found = ticks(axis, scale.low, scale.high, most)
        found = [(value, lettering.shortened(text, SMALL_SIZE, length / 2)) for value, text in found]
        spans = [_span(text, float(scale.place(value)), scale.end + 2) for value, text in found]
        if all(end + 1.5 * GAP < start for (_, end), (start, _) in pairwise(spans)):
            return [(value, [text]) for value, text in found]
    return []


def _span(text: str, middle: float, edge: float) -> tuple[float, float]:
    """Where a text starts and ends, centred unless that would take it past the edge."""
    end = min(middle + width(text) / 2, edge)
    return end - width(text), end


def _named(names: Sequence[str], room: float, most_lines: int) -> list[Tick]:
    shown = [lettering.wrapped(name, SMALL_SIZE, room, most_lines) for name in names]
    are_alike = len(set(map(tuple, shown))) < len(names)
    if are_alike and (shared := len(commonprefix(list(names)))):  # noqa: RUF071
        shown = [lettering.wrapped(f"…{name[shared:]}", SMALL_SIZE, room, most_lines) for name in names]
    return list(enumerate(shown))


def _y_axis(marked: Sequence[Tick], canvas: Canvas) -> Iterator[Shape]:
    box = canvas.box
    heights = canvas.y.place([value for value, _ in marked]).tolist()
    if heights:
        yield Path("".join(trace([(box.left, y), (box.right, y)]) for y in heights), GRID, line_width=0.5)
    last = -np.inf
    for y, (_, lines) in zip(heights, marked, strict=True):
        if abs(y - last) >= SMALL_SIZE:
            yield from stacked(lines, box.left - GAP, y, MUTED, align=1)
            last = y


def _x_axis(marked: Sequence[Tick], label: str, canvas: Canvas, space: Box) -> Iterator[Shape]:
    box = canvas.box
    places = canvas.x.place([value for value, _ in marked]).tolist()
    notches = "".join(trace([(x, box.bottom), (x, box.bottom + 2.5)]) for x in places)
    yield Path(trace([(box.left, box.bottom), (box.right, box.bottom)]) + notches, RULE, line_width=0.5)
    for x, (_, lines) in zip(places, marked, strict=True):
        for number, line in enumerate(lines):
            start, _ = _span(line, x, space.right)
            baseline = box.bottom + GAP + SMALL_SIZE + number * LINE_HEIGHT
            yield Text(line, max(start, space.left), baseline, MUTED)
    if label:
        shown = lettering.shortened(label, LABEL_SIZE, space.width)
        length = lettering.width(shown, LABEL_SIZE)
        start = min((box.left + box.right - length) / 2, space.right - length)
        yield Text(shown, max(start, space.left), space.bottom - 2.5, INK, LABEL_SIZE)
