"""The labels and ticks of axes. Call these after plotting, when the limits are known."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import TYPE_CHECKING, Literal

from regreport.plots.style import FONT_SIZE, INK
from regreport.report.typefaces import spell_out, width_em

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis


YEARS = (1000, 3000)  # an axis between these may hold years, so its ticks are whole and have no comma
EVEN_UP_TO = 6  # a log axis that spans a smaller ratio is marked in even steps
LOG_MULTIPLES = ((1, 2, 3, 5, 7), (1, 2, 5), (1, 3))  # of each power of ten, to be marked if there is room
POINTS_PER_X_TICK, POINTS_PER_Y_TICK = 36, 19  # at least
# As shares of the axes' length before the layout, which widens them.
LABEL_ROOM, NAME_ROOM = 1.08, 0.5
FEWEST_TICKS = 4
NARROW_PANEL = 170  # points
SHARED_KEPT = 3  # characters
MOST_LABELS = 13  # of a sequence


@dataclass(frozen=True)
class Scale:
    """A `share` of 0.05 and a `percent` of 5 are both marked 5%. A `ratio` is on a log axis: 1.05 is +5%.

    A `number` may be a year, and an `amount` is none.
    """

    label: str = ""
    kind: Literal["number", "amount", "log", "ratio", "date", "share", "percent"] = "number"
    origin: float = 0  # dates are days since 1970, unless they are counted from this day

    @property
    def is_log(self) -> bool:
        return self.kind in ("log", "ratio")


def set_x(axes: "Axes", scale: Scale, share: float = 1) -> None:
    """`share` is how much of the panel's width its row names leave."""
    if scale.is_log:
        axes.set_xscale("log")
    length = share * axes.bbox.width
    axes.set_xlabel(wrapped(scale.label, LABEL_ROOM * length))
    _set_ticks(axes.xaxis, scale, axes.get_xlim(), most=min(max(int(length / POINTS_PER_X_TICK), 5), 9))


def set_y(axes: "Axes", scale: Scale) -> None:
    if scale.is_log:
        axes.set_yscale("log")
    length = axes.bbox.height
    axes.set_ylabel(wrapped(scale.label, LABEL_ROOM * length, most_lines=3))
    _set_ticks(axes.yaxis, scale, axes.get_ylim(), most=min(max(int(length / POINTS_PER_Y_TICK), 6), 9))


def _set_ticks(axis: "Axis", scale: Scale, limits: tuple[float, float], most: int) -> None:
    from matplotlib import ticker

    from regreport.plots import artists

    if scale.kind == "date":
        axis.set_major_locator(artists.DayLocator(scale.origin, axis.axes.bbox.width < NARROW_PANEL))
        axis.set_major_formatter(artists.DayFormatter(scale.origin))
        return
    low, high = limits
    is_even = not scale.is_log or high <= EVEN_UP_TO * low
    may_be_years = scale.kind == "number" and YEARS[0] <= low and high < YEARS[1]
    if is_even:
        fewest = 2 if may_be_years else FEWEST_TICKS
        axis.set_major_locator(
            ticker.MaxNLocator(most, steps=[1, 2, 5, 10], integer=may_be_years, min_n_ticks=fewest)
        )
    else:
        decades = math.log10(high) - math.log10(low)
        multiples = next((each for each in LOG_MULTIPLES if len(each) * decades <= most + 1), (1,))
        axis.set_major_locator(ticker.LogLocator(subs=multiples, numticks=most + 2))
    axis.set_minor_locator(ticker.NullLocator())
    if scale.kind == "ratio":
        axis.set_major_formatter(artists.RatioFormatter(as_percent=is_even))
    elif scale.kind in ("share", "percent"):
        axis.set_major_formatter(artists.NumberFormatter(100 if scale.kind == "share" else 1, "%"))
    else:
        axis.set_major_formatter(artists.NumberFormatter(as_years=may_be_years))


def name_rows(axes: "Axes", names: Sequence[str], label: str = "") -> float:
    """The positions 0, 1, 2, ... from the top down. Returns the share of the width that they leave."""
    has_two_lines = axes.bbox.height / len(names) >= 2.5 * FONT_SIZE
    room = NAME_ROOM * axes.bbox.width
    shown = _distinct(names, room, 2 if has_two_lines else 1)
    axes.set_yticks(range(len(names)), shown, color=INK)
    axes.set_ylim(len(names) - 0.45, -0.65)
    axes.set_ylabel(wrapped(label, axes.bbox.height))
    return min(LABEL_ROOM - max(map(text_width, shown)) / axes.bbox.width, 1)


def name_columns(axes: "Axes", names: Sequence[str], label: str = "", margin: float = 0.55) -> None:
    """The positions 0, 1, 2, ... from the left."""
    room = axes.bbox.width / (len(names) - 1 + 2 * margin)
    axes.set_xticks(range(len(names)), _distinct(names, room, 2), color=INK)
    axes.set_xlim(-margin, len(names) - 1 + margin)
    axes.set_xlabel(wrapped(label, axes.bbox.width))
    axes.grid(False, axis="x")


def label_places(axes: "Axes", names: Mapping[float, str], label: str = "") -> None:
    """Rows, periods or runs along x, of whose names only some are shown."""
    places = list(names)[:: math.ceil(len(names) / MOST_LABELS)]
    axes.set_xticks(places, [wrapped(names[place], axes.bbox.width / 4, 1) for place in places])
    axes.set_xlabel(wrapped(label, axes.bbox.width))


def label_sequence(axes: "Axes", names: Sequence[str], label: str = "") -> None:
    """The same, for the positions 0, 1, 2, ..."""
    label_places(axes, dict(enumerate(names)), label)
    margin = max(0.6, len(names) / 50)
    axes.set_xlim(-margin, len(names) - 1 + margin)


def text_width(text: str) -> float:
    """In points."""
    return FONT_SIZE * width_em(text)


def wrapped(text: str, room: float, most_lines: int = 2) -> str:
    """Any text, made fit for a plot: no wider than `room` points, and cut in the middle if it must be."""
    text = spell_out(" ".join(text.replace("\xad", "").split()))
    if text_width(text) <= room:
        return text
    per_line = max(int(len(text) * room / text_width(text)), 2)
    for kept in range(min(len(text), most_lines * per_line), 1, -1):
        shown = text if kept == len(text) else f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
        lines = "\n".join(textwrap.wrap(shown, min(per_line, kept + 1), break_on_hyphens=False))
        if lines.count("\n") < most_lines and text_width(lines) <= room:
            return lines
        if lines.count("\n") < most_lines:
            per_line = max(per_line - 1, 2)
    return "…"


def _distinct(names: Sequence[str], room: float, most_lines: int) -> list[str]:
    """Names that would be cut to the same text lose the start that they share."""
    shown = [wrapped(name, room, most_lines) for name in names]
    distinct = []
    for name, text in zip(names, shown, strict=True):
        alike = sorted({other for other, cut in zip(names, shown, strict=True) if cut == text})
        shared = commonprefix(alike)[:-SHARED_KEPT] if len(alike) > 1 else ""  # noqa: RUF071
        distinct.append(wrapped(f"…{name[len(shared) :]}", room, most_lines) if shared else text)
    return distinct
