"""The index of reports that rank their predictors."""

from collections.abc import Sequence

from regreport.features.drivers.presentation import leaders, row_of, share_of
from regreport.plots.scales import Scale
from regreport.report import phrases
from regreport.report.index.overview import Line, Overview, Panel, chart, from_zero, listed, where

MOST_IN_HEADLINE = 3
MOST_ROWS, MOST_OF_EACH = 12, 3  # of the table


def overview(lines: Sequence[Line]) -> Overview:
    w = lines[0].w
    depth = min(max(MOST_ROWS // len(lines), 1), MOST_OF_EACH)
    shown = [(line, line.w.results.drivers[:depth]) for line in lines]
    rows = {line.entry.part: [row_of(line.w, each)[:3] for each in drivers] for line, drivers in shown}
    bars = [
        from_zero(
            w.say("index.bar", name=line.name, comparison=phrases.variable(line.w, each.variable)),
            100 * each.share,
            share_of(each.share),
            each.evidence == "clear",
        )
        for line, drivers in shown
        for each in drivers
    ]
    panel = Panel(Scale(w.say("drivers.share"), "percent"), bars[: 2 * MOST_ROWS])
    drawn = chart(w, w.say("index.drivers.title"), w.say("index.drivers.look"), [panel], len(bars))
    head = [w.say(key) for key in ("drivers.predictor", "drivers.share", "index.columns.difference")]
    headline, sentences = _news(lines)
    return Overview(headline, sentences, head, "lrr", rows, [w.say("index.drivers.note")], drawn, False)


def _news(lines: Sequence[Line]) -> tuple[str, list[str]]:
    """A predictor that leads in every report is the headline. Otherwise the news is that they differ."""
    if len(lines) == 1:
        return lines[0].own_headline, []
    w = lines[0].w
    led: dict[tuple[str, ...], list[Line]] = {}
    for line in lines:
        led.setdefault(_leading(line), []).append(line)
    unled = led.pop((), [])
    sentences = [w.say("index.drivers.unled", where=where(unled, len(lines)))] if unled and led else []
    leads = [
        phrases.opening(
            w,
            w.say(
                "index.drivers.leads",
                name=listed(w, names),
                where=where(found, len(lines)),
                count=len(names) + phrases.is_plural(names[0]),
            ),
        )
        for names, found in sorted(led.items(), key=lambda each: -len(each[1]))[:MOST_IN_HEADLINE]
    ]
    if len(leads) < 2:
        return leads[0] if leads else w.say("index.drivers.none"), sentences
    sentences[:0] = [f"{each}." for each in leads]
    shared = sorted(set.intersection(*map(set, led)))
    if shared and not unled:
        facts = {"name": listed(w, shared), "where": where(lines, len(lines))}
        count = len(shared) + phrases.is_plural(shared[0])
        return phrases.opening(w, w.say("index.drivers.among", count=count, **facts)), sentences
    return w.say("index.drivers.differ"), sentences


def _leading(line: Line) -> tuple[str, ...]:
    """As its own page 1 has them. None lead if the largest share has no clear link."""
    drivers = line.w.results.drivers
    found = leaders(drivers) if drivers[0].evidence == "clear" else []
    return tuple(sorted(phrases.variable(line.w, each.variable) for each in found))
