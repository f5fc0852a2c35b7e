"""Words on a panel, each where it covers no other. Lengths are in points."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from regreport.document.plots import lettering
from regreport.document.plots.canvas import Canvas, Scale, trace
from regreport.document.plots.marks import Mark, Note
from regreport.document.plots.style import GAP, LINE_HEIGHT, MUTED, SMALL_SIZE, WHITE, legible
from regreport.document.plots.vector import Box, Path, Shape, Text

SAMPLE_WIDTH = 14.0
TO_BASELINE = 0.34 * SMALL_SIZE  # from the middle of a line of text


def width(text: str) -> float:
    return lettering.width(text, SMALL_SIZE)


def stacked(lines: Sequence[str], x: float, middle: float, colour: str, align: float = 0) -> list[Text]:
    """Lines centred on a height. `align` is 0 to start them at x, 0.5 to centre them and 1 to end them."""
    first = middle - (len(lines) - 1) * LINE_HEIGHT / 2 + TO_BASELINE
    return [
        Text(line, x - align * width(line), first + number * LINE_HEIGHT, colour)
        for number, line in enumerate(lines)
    ]


def key(marks: Sequence[Mark], space: Box, beside: float) -> list[Shape]:
    """Samples with their labels: flush right on the first line if they fit after `beside`, else below it."""
    room = space.width - SAMPLE_WIDTH - GAP
    labels = [lettering.shortened(mark.label, SMALL_SIZE, room) for mark in marks]
    lengths = [SAMPLE_WIDTH + GAP + width(label) for label in labels]
    x, top = space.right - math.fsum(lengths) - 2 * GAP * (len(marks) - 1), space.top
    if x < space.left + beside:
        x, top = space.left, top + (LINE_HEIGHT + 1 if beside else 0)
    shapes: list[Shape] = []
    for mark, label, length in zip(marks, labels, lengths, strict=True):
        if x + length > space.right + 0.1:
            x, top = space.left, top + LINE_HEIGHT
        swatch = Canvas(Scale(0, 1, False, x, x + SAMPLE_WIDTH), Scale(0, 1, False, top + LINE_HEIGHT, top))
        mark.sample().draw(swatch)
        shapes += [*swatch.shapes, *stacked([label], x + SAMPLE_WIDTH + GAP, top + LINE_HEIGHT / 2, MUTED)]
        x += length + 2 * GAP
    return shapes


def end_label_lines(mark: Mark, room: float) -> list[str]:
    return lettering.wrapped(mark.label, SMALL_SIZE, room, 2)


def at_right_ends(marks: Sequence[Mark], canvas: Canvas, room: float) -> Iterator[Text]:
    box = canvas.box
    labels = [end_label_lines(mark, room) for mark in marks]
    wanted = [float(canvas.y.place(mark.right_end() or 0)) for mark in marks]
    middles = spread(wanted, [LINE_HEIGHT * len(lines) for lines in labels], box.top - GAP, box.bottom)
    for mark, lines, middle in zip(marks, labels, middles, strict=True):
        yield from stacked(lines, box.right + GAP, middle, legible(mark.colour))


def at_top_ends(marks: Sequence[Mark], canvas: Canvas, space: Box) -> Iterator[Text]:
    room = space.width / max(len(marks), 1) - 2 * GAP
    labels = [lettering.shortened(mark.label, SMALL_SIZE, room) for mark in marks]
    wanted = [float(canvas.x.place(mark.top_end() or 0)) for mark in marks]
    middles = spread(wanted, [width(label) + 2 * GAP for label in labels], space.left, space.right)
    for mark, label, middle in zip(marks, labels, middles, strict=True):
        yield from stacked([label], middle, canvas.box.top - LINE_HEIGHT / 2, legible(mark.colour), 0.5)


def spread(wanted: Sequence[float], sizes: Sequence[float], start: float, end: float) -> list[float]:
    """The middles of things in a row: in the order of where each is wanted, and as near it as fits."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    middles = list(wanted)
    for index in order:
        middles[index] = max(middles[index], start + sizes[index] / 2)
        start = middles[index] + sizes[index] / 2
    for index in reversed(order):
        middles[index] = min(middles[index], end - sizes[index] / 2)
        end = middles[index] - sizes[index] / 2
    return middles


def notes(marks: Sequence[Note], canvas: Canvas) -> Iterator[Shape]:
    """Each takes the place beside its point that hides least, and never one that other words have."""
    ink = np.concatenate([np.empty((0, 2)), *canvas.ink])

    def hidden(text: Text) -> int:
        left, top, right, bottom = text.box.padded(2, 1)
        is_under = ((ink > (left, top)) & (ink < (right, bottom))).all(axis=1)
        return int(is_under.sum())

    taken: list[Box] = []
    for note in marks:
        candidates = [text for text in _places_beside(note, canvas) if canvas.box.holds(text.box)]
        free = [text for text in candidates if not any(map(text.box.overlaps, taken))]
        if not free:
            continue
        text = min(free, key=hidden)
        yield from _leader(note, text.box, canvas)
        left, top, right, bottom = padded = text.box.padded(1.5, 0.5)
        if hidden(text):
            yield Path(trace([(left, top), (right, top), (right, bottom), (left, bottom)]), WHITE, 0.8)
        taken.append(padded)
        yield text


def _leader(note: Note, words: Box, canvas: Canvas) -> Iterator[Path]:
    """A line from the point towards words that stand well away from it."""
    ((x, y),) = canvas.place(note.x, note.y).tolist()
    if words.top - y > LINE_HEIGHT:
        yield Path(trace([(x, y + GAP), (x, words.top - 1)]), legible(note.colour), line_width=0.5)
    elif y - words.bottom > LINE_HEIGHT:
        yield Path(trace([(x, y - GAP), (x, words.bottom + 1)]), legible(note.colour), line_width=0.5)


def _places_beside(note: Note, canvas: Canvas) -> Iterator[Text]:
    """The best first."""
    ((x, y),) = canvas.place(note.x, note.y).tolist()
    words = [lettering.shortened(note.text, SMALL_SIZE, 0.45 * canvas.box.width)]
    above, below = y - 9, y + 9
    places = [(x, above, 0.5), (x + 6.5, y, 0), (x - 6.5, y, 1), (x, below, 0.5)]
    places += [(x + 3, above, 0), (x - 3, above, 1), (x + 3, below, 0), (x - 3, below, 1)]
    if canvas.y.start > canvas.y.end:  # among rows with names, words far off would seem to be another's
        places += [(x, y + away, align) for away in (-18, 18, -28, 28) for align in (0.5, 0.2, 0.8)]
    for start, middle, align in places:
        yield from stacked(words, start, middle, legible(note.colour), align)
