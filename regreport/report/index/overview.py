"""The pieces that every kind of index is made of."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from regreport.findings import Fact
from regreport.plots.marks import NamedInterval, forest
from regreport.plots.scales import Scale
from regreport.plots.style import Plot
from regreport.report import amounts, phrases
from regreport.report.amounts import Amounts
from regreport.report.blocks import Block, Cell, Table
from regreport.report.names import shortened
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter, Writer
from regreport.results.index import Entry, Index, Part

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FLAGS = ("yes", "no", "true", "false", "0", "1", "예", "아니요")
MOST_NAMED = 4
LONGEST_NAME = 60
MOST_BARS, MOST_PANELS = 20, 8
AXIS_HEIGHT, PANEL_HEIGHT, TALLEST = 15, 7, 104  # mm
HEADED_BAR_HEIGHT = 6
BAR_HEIGHT = 9.5  # mm, which leaves room for its number


@dataclass(frozen=True)
class Line:
    """A report that could be made, and what the index calls it."""

    entry: Entry
    w: Writer
    phrase: str  # inside a sentence: North; visits; visits (North)
    name: str  # on its own

    @property
    def kind(self) -> str:
        """The namespace of the texts that speak of it."""
        return "outcomes" if self.entry.outcome else "groups"

    @property
    def own_headline(self) -> str:
        return self.of_its_group(self.entry.headline)

    def of_its_group(self, text: str) -> str:
        """What its report says names the outcome, but not the group."""
        if self.entry.group is None:
            return text
        group = shortened(self.entry.group, LONGEST_NAME)
        return self.w.say("groups.headline.one_group", group=group, headline=text)


@dataclass(frozen=True)
class Overview:
    """What the reports show together."""

    headline: str
    sentences: Sequence[str]
    head: Sequence[str]  # of the table's columns after the name
    align: str
    rows: Mapping[Part, Sequence[Sequence[Cell]]]  # a report may have several, or none
    notes: Sequence[str] = field(default_factory=list)
    chart: Plot | None = None
    shows_fit: bool = True  # the table ends with the rows used and R²
    is_adjusted: bool = False  # by Holm's method
    tells_what_if: bool = False
    more: Sequence[Table] = ()  # under the table
    details: Sequence[Block] = ()  # under the headline, before the sentences


class Panel(NamedTuple):
    scale: Scale
    bars: Sequence[NamedInterval]
    headings: Sequence[str] = ()  # for each bar, that of the group which it belongs to

    @property
    def rows(self) -> list[NamedInterval | str]:
        rows: list[NamedInterval | str] = []
        for place, each in enumerate(self.bars):
            if self.headings and (not place or self.headings[place] != self.headings[place - 1]):
                rows.append(self.headings[place])
            rows.append(each)
        return rows


def lines_of(index: Index, wording: Wording) -> list[Line]:
    writers = {each.part: Writer(each.results, wording) for each in index.entries if each.results}
    outcomes = {part.outcome: phrases.outcome(w) for part, w in writers.items()}
    uses = Counter(outcomes.values())

    def line(entry: Entry) -> Line:
        w, group = writers[entry.part], shortened(entry.group or "", LONGEST_NAME)
        name = str(entry.group)
        if group.casefold() in FLAGS and index.by:  # which says nothing on its own
            group = w.say("index.bar", name=phrases.variable(w, index.by), comparison=group)
            name = phrases.opening(w, group)
        if not entry.outcome:
            return Line(entry, w, group, name)
        phrase = outcomes[entry.outcome]
        if uses[phrase] > 1:  # spend beside log(spend)
            phrase = phrases.outcome(w, is_original=False)
        if group:
            phrase = w.say("common.labelled", label=phrase, unit=group)
        return Line(entry, w, phrase, phrases.opening(w, phrase.removeprefix("the ")))

    return [line(entry) for entry in index.entries if entry.results]


def listed(w: TextWriter, names: Sequence[str]) -> str:
    return w.wording.listing(tuple(names), MOST_NAMED)


def named(w: TextWriter, lines: Sequence[Line]) -> dict[str, Fact]:
    """The facts `names` and `count`, by which a verb is plural: pay is, but visits are."""
    names = listed(w, [line.phrase for line in lines])
    is_plural = len(lines) == 1 and bool(lines[0].entry.outcome) and phrases.is_plural(names)
    return {"names": names, "count": len(lines) + is_plural}


def where(lines: Sequence[Line], total: int) -> str:
    """In North and South; in 7 of 20 groups; for every outcome."""
    w, key = lines[0].w, "named"
    if len(lines) == total > 1:
        key = "both" if total == 2 else "all"
    elif len(lines) >= MOST_NAMED:
        key = "some"
    return w.say(
        f"{lines[0].kind}.where.{key}", names=named(w, lines)["names"], count=len(lines), total=total
    )


def with_range(sized: Amounts, signed: bool = True) -> str:
    """A cell: the estimate and, beneath it, its interval."""
    size, w = sized.size, sized.w
    estimate = sized.estimate(signed=True) if signed else sized.value(size.estimate)
    if sized.in_points:  # its unit is as long as the interval
        estimate = estimate.replace(" ", "\n", 1)
    if size.ci_low is None or size.ci_high is None or w.results.model.perfect:
        return estimate
    write = sized.bare if sized.has_word_for_unit() else sized.written
    low, high = (write(end, signed=True) for end in (size.ci_low, size.ci_high))
    ends = (low, high) if signed else (low.removeprefix("+"), high.removeprefix("+"))
    return f"{estimate}\n({amounts.range_of(w, ends)})"


def bar(name: str, sized: Amounts, is_solid: bool, signed: bool = True) -> NamedInterval:
    """On the scale on which its numbers are written. Without an interval it is a dot."""
    size = sized.size
    ends = (size.estimate if end is None else end for end in (size.ci_low, size.ci_high))
    low, high = (sized.factor * end for end in ends)
    note = sized.estimate(signed=True) if signed else sized.value(size.estimate)
    if sized.has_word_for_unit():  # which the axis gives
        note = sized.bare(size.estimate, True, amounts.MOST_HEADLINE_DIGITS).removeprefix(
            "" if signed else "+"
        )
    return NamedInterval(name, sized.factor * size.estimate, low, high, note, is_solid)


def from_zero(name: str, value: float, note: str, is_solid: bool) -> NamedInterval:
    """A number without an interval."""
    return NamedInterval(name, value, min(value, 0), max(value, 0), note, is_solid)


def scale_of(sized: Amounts, label: str = "") -> Scale:
    w = sized.w
    if sized.unit == "%" and not sized.in_points:
        return Scale(label, "percent")
    unit = w.say("plots.points_unit") if sized.in_points else sized.unit
    return Scale(w.names.with_unit(label, unit) if label else unit or "", "amount")


def ranked(bars: Iterable[NamedInterval]) -> list[NamedInterval]:
    """The largest first. Of very many, those at either end."""
    every = sorted(bars, key=lambda each: -each.estimate)
    return every if len(every) <= MOST_BARS else [*every[: MOST_BARS // 2], *every[-MOST_BARS // 2 :]]


def chart(w: TextWriter, title: str, caption: str, panels: Sequence[Panel], total: int) -> Plot | None:
    """Intervals against zero. Several panels each have an axis of their own, and their zeros line up."""
    panels = [panel for panel in panels if panel.bars][:MOST_PANELS]
    count = sum(len(panel.bars) for panel in panels)
    if not count:
        return None

    is_centred = any(each.low < 0 for panel in panels for each in panel.bars)

    def draw(figure: "Figure") -> None:
        grid = figure.subplots(len(panels), squeeze=False, height_ratios=[len(each.rows) for each in panels])
        for axes, panel in zip(grid[:, 0], panels, strict=True):
            if len(panels) > 1 and is_centred:
                reach = 1.1 * max(max(abs(each.low), abs(each.high)) for each in panel.bars) or 1
                axes.set_xlim(-reach, reach)
            has_room = len(panels) == 1  # else a number would lie on its bar, and the table has it
            bars = [each if has_room else each._replace(note="") for each in panel.bars]
            forest(axes, panel._replace(bars=bars).rows, panel.scale)

    if count < total:
        caption = f"{caption} {w.say('index.chart.cut', shown=count, total=total)}"
    axes_height = AXIS_HEIGHT if len(panels) == 1 else PANEL_HEIGHT * len(panels)
    rows = sum(len(panel.rows) for panel in panels)
    height = BAR_HEIGHT * max(count, 2) if rows == count else HEADED_BAR_HEIGHT * rows
    return Plot(title, caption, draw, min(axes_height + height, TALLEST))
