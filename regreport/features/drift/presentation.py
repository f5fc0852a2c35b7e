"""Page 1's lead where the rows added since the baseline drift, and the plot of those rows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.findings import Finding, standing, undermining
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, bars, dots, hollow, legend
from regreport.plots.predicted import BARS_WIDTH, scattered, side_of_range
from regreport.plots.scales import label_sequence, set_y
from regreport.plots.style import AMBER, BLUE, INK, MUTED, PALE_BLUE, Plot
from regreport.report import phrases
from regreport.report.blocks import Paragraph
from regreport.report.page_one import concerns
from regreport.report.page_one.answer import Lead
from regreport.report.writer import Writer, joined
from regreport.results.plot_data import AddedRows, Band, PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


STEPS = {"above": "findings.structural_break.recent.rises", "below": "findings.structural_break.recent.falls"}


def lead(w: Writer, usual: Lead) -> Lead:
    """Since when, and to which side. What would have led follows it."""
    drift, *rest = told(w.results)
    dated, side = _dated(w.results), _side(drift)
    headline, size = concerns.problem(w, drift).removesuffix("."), ""
    if dated:
        outcome = phrases.outcome(w)
        count = 2 if phrases.is_plural(outcome) else 1
        headline = w.say(
            f"summary.drift.since.{side}", when=w.when(dated.statement), outcome=outcome, count=count
        )
    if rest and w.results.model.response.is_column:
        facts = w.facts_of(rest[0].statement)
        size = w.say(f"summary.drift.step.{side}", rows=w.rows(int(str(facts["count"]))), size=facts["size"])
    model = Paragraph(joined(usual.sentence, *usual.details), lead=w.say("summary.drift.model"))
    return replace(
        usual, headline=headline, interval=size, details=[], tone="warning", blocks=[model, *usual.blocks]
    )


def told(results: Results) -> list[Finding]:
    """What the lead tells: the drift, if any, and then a recent step to the same side, if any."""
    if results.calibration:  # which leads even then
        return []
    drifts = undermining(results.findings, "stability")[:1]
    keys = [STEPS.get(_side(each)) for each in drifts]
    return drifts + [each for each in standing(results.findings, "warning") if each.statement.key in keys]


def _side(drift: Finding) -> str:
    return drift.statement.key.rpartition(".")[2]


def _dated(results: Results) -> Finding | None:
    """A step dates the change better than the first of the misses that built up to the alarm."""
    return next((each for each in reversed(told(results)) if "when" in each.statement.facts), None)


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if isinstance(plot_data.added, AddedRows):
        dated = _dated(results)
        start = str(dated.statement.facts["when"]) if dated else ""
        yield "new_rows", _row_by_row(plot_data.added, _title(results, labels), start, labels)
    elif plot_data.added:
        yield "new_rows", scattered(plot_data.added, _title(results, labels), labels)


def _title(results: Results, labels: PlotLabels) -> str:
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


def _row_by_row(rows: AddedRows, title: str, start: str, labels: PlotLabels) -> Plot:
    """Beside earlier rows it draws the misses, since a drift would be lost in the expected swings."""
    x, is_added = np.arange(float(len(rows.names))), rows.is_added
    scale = labels.response_scale()
    if not is_added.all():
        misses = Band(rows.band.low - rows.expected, rows.band.high - rows.expected)
        rows = replace(rows, band=misses, observed=rows.observed - rows.expected)
        scale = replace(scale, label=labels.say("new_rows.miss_axis", label=scale.label))
    bar = min(BARS_WIDTH / len(x), 9)
    size = float(np.clip(bar, 2.6, 4.6))
    has_range = bool(np.isfinite(rows.band.low).any()) and not labels.is_yes_no
    is_outside = is_added & ((rows.observed > rows.band.high) | (rows.observed < rows.band.low)) & has_range

    first = next((place for place, name in enumerate(rows.names) if start in (name, f"{name}-01")), None)
    # The earlier model was then fitted to some of the changed rows, so zero is not the level before them.
    is_absorbed = bool(first and not is_added[first])

    kinds = (
        (~is_added, "earlier", {"color": MUTED, "markeredgewidth": 0.8, **hollow()}),
        (is_added & ~is_outside, "new", {"color": INK}),
        (is_outside, "outside", {"color": AMBER, "marker": "D"}),
    )

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        entries: list[Entry] = []
        if first is not None:
            span = axes.axvspan(first - 0.5, x[-1] + 0.5, color=AMBER, alpha=0.12, linewidth=0, zorder=0)
            entries.append((span, labels.say("new_rows.key.since")))
        if has_range:
            low, high = rows.band.low[is_added], rows.band.high[is_added]
            ranges = bars(axes, x[is_added], low, high, color=PALE_BLUE, linewidth=bar)
            entries.append((ranges, labels.say("key.expected_range")))
        if is_added.all():
            (expected,) = axes.plot(x, rows.expected, "s", color=BLUE, markersize=0.8 * size)
        else:
            expected = axes.axhline(0, color=BLUE, linewidth=1.1)
        entries.append((expected, labels.say("key.expected")))
        if is_absorbed:
            for part in (slice(first), slice(first, None)):
                ends, level = x[part][[0, -1]] + [-0.5, 0.5], rows.observed[part].mean()
                (average,) = axes.plot(ends, [level, level], "--", color=INK, linewidth=1)
            entries.append((average, labels.say("new_rows.key.average")))
        for chosen, key, style in kinds:
            if chosen.any():
                actual = dots(
                    axes, x[chosen], rows.observed[chosen], rows.rows[chosen], markersize=size, **style
                )
                entries.append((actual, labels.say(f"new_rows.key.{key}")))
        order = labels.names.term(rows.order_name) if rows.order_name else labels.say("new_rows.axis")
        label_sequence(axes, rows.names, order)
        set_y(axes, scale)
        legend(figure, entries)

    look = "look_since" if is_absorbed else "look" if has_range else "look_plain"
    return Plot(title, labels.say(f"new_rows.{look}"), draw)
