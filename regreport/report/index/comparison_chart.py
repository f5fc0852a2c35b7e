"""The reports' answers side by side, as the index's chart."""

from collections.abc import Sequence
from itertools import groupby

from regreport.plots.scales import Scale
from regreport.plots.style import Plot
from regreport.report import phrases
from regreport.report.amounts import Amounts
from regreport.report.index.comparisons import Comparison, is_one_question
from regreport.report.index.overview import MOST_BARS, Panel, bar, chart, ranked, scale_of, where
from regreport.report.writer import joined


def comparison_chart(comparisons: Sequence[Comparison], reports: int) -> Plot | None:
    """Groups share their units. Outcomes share an axis in percent, unless all are stated in one unit."""
    shown = [each for each in comparisons if each.verdict != "unreliable"]
    if not shown:
        return None
    w, is_alike, reference = shown[0].w, is_one_question(comparisons), _only_reference(shown)
    label = w.say("index.columns.difference")
    if is_alike:
        label = shown[0].measure or phrases.opening(w, shown[0].what)
    elif reference:
        label = w.say("index.chart.against", reference=reference)

    def panel(scale: Scale, own: Sequence[Comparison], sizes: Sequence[Amounts]) -> Panel:
        names = [each.arms[1].strip("“”") if reference else each.what for each in own]
        return _panel(scale, own, sizes, None if is_alike else names)

    percents = [each.percent for each in shown if each.percent]
    has_one_unit = len({scale_of(each.size) for each in shown}) == 1
    is_in_units = all(each.size.unit and each.answer.scale != "percent" for each in shown)
    keeps_unit, axes = has_one_unit and (is_in_units or shown[0].size.in_points), ""
    if len(percents) == len(shown) and not keeps_unit:
        scale = scale_of(percents[0], w.say("index.chart.relative", comparison=label))
        panels = [panel(scale, shown, percents)]
    elif has_one_unit and (keeps_unit or not shown[0].line.entry.outcome):
        panels = [panel(scale_of(shown[0].size, label), shown, [each.size for each in shown])]
    else:
        in_order = sorted(shown[:MOST_BARS], key=lambda each: _first_place(each, shown))
        groups = (list(alike) for _, alike in groupby(in_order, lambda each: _first_place(each, shown)))
        panels = [panel(scale_of(own[0].size), own, [each.size for each in own]) for own in groups]
        compared = w.say("index.chart.of", comparison=label) if is_alike or reference else ""
        axes = joined(compared, w.say("index.chart.own_axes"))
    clear = sum(each.verdict == "clear" for each in comparisons)
    title = w.say(f"index.chart.title.{phrases.portion(clear, len(shown))}", count=clear, total=len(shown))
    lines = list({each.line.entry.part: each.line for each in shown}.values())
    if len(lines) < reports:  # a count would match neither the chart nor the table
        title = w.say("index.chart.title.only", where=where(lines, reports))
    caption = joined(axes, w.say("index.chart.look"), w.say("index.chart.solid") if clear else "")
    return chart(w, title, caption, panels, len(shown))


def _only_reference(shown: Sequence[Comparison]) -> str:
    references = {each.arms[0] if each.lift and each.is_against_reference else "" for each in shown}
    return references.pop() if len(references) == 1 else ""


def _panel(
    scale: Scale, own: Sequence[Comparison], sizes: Sequence[Amounts], what: list[str] | None
) -> Panel:
    """`what` tells each comparison from the others of its report, if a report has several."""
    w, reports, is_of_groups = own[0].w, [each.line.name for each in own], not own[0].line.entry.outcome
    names = what or reports
    if what and is_of_groups:  # which are ranked, and so cannot stand under headings
        names = [
            w.say("index.bar", name=name, comparison=each) for name, each in zip(reports, what, strict=True)
        ]
    solid = (each.verdict == "clear" for each in own)
    bars = list(map(bar, names, sizes, solid))
    return (
        Panel(scale, ranked(bars))
        if is_of_groups
        else Panel(scale, bars[:MOST_BARS], reports if what else ())
    )


def _first_place(comparison: Comparison, every: Sequence[Comparison]) -> int:
    """Of the comparisons that have the same outcome and scale."""
    own = comparison.line.entry.outcome, scale_of(comparison.size)
    return next(
        place for place, each in enumerate(every) if (each.line.entry.outcome, scale_of(each.size)) == own
    )
