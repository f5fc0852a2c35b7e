"""The history of a model: for each group a summary, its charts, and a line for each run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import quote

import numpy as np

from regreport.arrays import Floats
from regreport.config import Config
from regreport.features.changes.presentation import alert_of, with_interval
from regreport.features.criteria.presentation import outcome
from regreport.features.history.records import History, Run, Series
from regreport.features.validation import presentation as validation
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, band, bars, legend, size_columns
from regreport.plots.scales import Scale, label_sequence, set_y
from regreport.plots.style import AMBER, BLUE, INK, MUTED, Plot
from regreport.report import amounts, phrases
from regreport.report.blocks import (
    Block,
    Bullets,
    Cell,
    Link,
    Mark,
    Notice,
    Paragraph,
    Picture,
    Section,
    Table,
)
from regreport.report.document import Document, masthead
from regreport.report.names import shortened
from regreport.report.page_one import others
from regreport.report.wording import Wording
from regreport.report.writer import UNDEFINED, TextWriter, Writer, joined
from regreport.results.answer import Size
from regreport.results.index import Part

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


MOST_IN_DIGEST = 60  # runs, shared among the groups
FEWEST_IN_DIGEST = 3
MOST_SETTINGS = 3
MOST_SKIPPED = 50
LONGEST_VALUE = 60

MOST_APART = 60  # runs, beyond which they are drawn as a line with a band
MOST_MARKED = 24  # changes, beyond which their lines would hide the chart
FIT_HEIGHT = 62  # mm
VERDICTS = {"fine": ("o", BLUE), "warned": ("D", AMBER), "failed": ("s", INK)}


def history_document(
    w: TextWriter,
    history: History,
    config: Config,
    pictures: Sequence[Sequence[Picture]],
    links: Mapping[str, str],
    most_runs: int | None = None,
) -> Document:
    shown = most_runs and max(most_runs // len(history.series), FEWEST_IN_DIGEST)
    sections: list[Section] = []
    if history.skipped:
        sections.append(Section("skipped", 1, w.say("history.skipped.title"), _skipped(w, history)))
    for place, (series, charts) in enumerate(zip(history.series, pictures, strict=True)):
        own = Writer(series.latest, w.wording)
        title = shortened(str(Part(series.group, series.outcome)), 80) or w.say("history.runs")
        blocks = [*_summary(own, series), *charts, _table(own, series, links, shown)]
        sections.append(Section(f"runs-{place}", len(sections) + 1, title, blocks))
    span = w.say("common.range", low=day(history.runs[0]), high=day(history.runs[-1]))
    head = masthead(w, config, span)
    head = replace(head, title=w.say("history.title", title=head.title))
    return Document(head, sections, history.fingerprint)


def day(run: Run) -> str:
    return run.run_time[:10]


def reliable_estimate(run: Run) -> Size | None:
    return None if run.serious else run.followed


def _skipped(w: TextWriter, history: History) -> list[Block]:
    files = [
        Paragraph(each.reason, w.say("common.lead", title=each.file))
        for each in history.skipped[:MOST_SKIPPED]
    ]
    return [
        Notice(w.mark("warning"), w.say("history.skipped.intro", count=len(history.skipped))),
        Bullets(files),
    ]


def _summary(w: Writer, series: Series) -> Iterator[Block]:
    runs, last = series.runs, series.runs[-1]
    if last.failed_criteria:
        text = w.say("history.latest.failed", day=day(last), names=tuple(last.failed_criteria))
        yield Notice(outcome(w, passed=False), text)
    if last.warnings:
        text = w.say("history.latest.warned", day=day(last), names=tuple(map(w.finding_name, last.warnings)))
        yield Notice(w.mark("serious" if last.serious else "warning"), text)
    counts = {
        "failed": sum(run.status == "failed" for run in runs),
        "drifted": sum("drift" in run.warnings for run in runs),
        "relaxed": sum(bool(run.relaxations) for run in runs),
    }
    tallies = (w.say(f"history.tally.{key}", count=count) for key, count in counts.items() if count)
    yield Paragraph(joined(w.say("history.count", count=len(runs)), _movement(w, series), *tallies))


def _movement(w: Writer, series: Series) -> str:
    if validated := [run.validation for run in series.runs if run.validation and series.latest.validation]:
        return validation.change(w, validated[0], validated[-1]) if len(validated) > 1 else ""
    known = [(run, size) for run in series.runs if (size := reliable_estimate(run))]
    if series.question is None or len(known) < 2:
        return ""
    (first, old), (last, new) = known[0], known[-1]
    was, now = (_amounts(w, series, size).estimate(signed=True) for size in (old, new))
    return w.say(
        "history.moved", question=question(w, series), old=was, new=now, first=day(first), last=day(last)
    )


def question(w: Writer, series: Series) -> str:
    assert series.question is not None
    return w.say(
        "history.question", outcome=phrases.outcome(w), comparison=others.comparison(w, series.question)
    )


def _amounts(w: Writer, series: Series, size: Size) -> amounts.Amounts:
    return amounts.of_change(w, size, series.scale == "percent")


def _table(w: Writer, series: Series, links: Mapping[str, str], most: int | None) -> Table:
    days = [day(run) for run in series.runs]
    needs_time = len(set(days)) < len(days)

    def line(run: Run) -> list[Cell]:
        when = run.run_time[:16].replace("T", " ") if needs_time else day(run)
        return [
            Link(when, quote(links[run.folder])) if run.folder in links else when,
            _estimate(w, series, run),
            f"{run.rows_used:,}",
            w.share(run.r_squared),
            _verdict(w, run),
            _changes(w, run, was_rerun=run.is_superseded and days.count(day(run)) > 1),
        ]

    rows = [line(run) for run in series.runs[::-1][:most]]
    head = [w.say(f"history.columns.{name}") for name in ("run", "answer")]
    head += [w.say(f"common.columns.{name}") for name in ("rows_used", "r_squared", "verdict")]
    head.append(w.say("history.columns.changed"))
    cut = w.say("history.cut", shown=len(rows), total=len(days)) if len(rows) < len(days) else ""
    note = joined(w.say("history.note"), w.dash_note("history.dash", rows), cut)
    return Table("", head, rows, "llrrll", note, stacks=True)


def _estimate(w: Writer, series: Series, run: Run) -> Cell:
    if run.serious:
        return w.say("summary.others.unreliable")
    if run.followed is None:
        return UNDEFINED
    text = with_interval(w, _amounts(w, series, run.followed))
    answer, followed = run.answer, series.question
    if answer and followed and answer.variable == followed.variable and answer.status == "fragile":
        return w.say("summary.others.fragile", comparison=text)
    return text


def _verdict(w: Writer, run: Run) -> Cell:
    remarks = [w.say("groups.not_met", names=tuple(run.failed_criteria))] if run.failed_criteria else []
    remarks += map(w.finding_name, run.warnings)
    if remarks:
        is_grave = run.failed_criteria or run.serious
        return Mark(phrases.opening(w, "; ".join(remarks)), "serious" if is_grave else "warning")
    if run.status == "no_criteria":
        return w.say("history.no_warning")
    passed = outcome(w, passed=True)
    return passed.text if run.relaxations else passed


def _changes(w: Writer, run: Run, was_rerun: bool) -> Cell:
    def change(name: str, *values: str | None) -> str:
        old, new = (shortened(value or w.say("changes.absent"), LONGEST_VALUE) for value in values)
        return w.say("history.change", name=name, old=old, new=new)

    settings = [each for each in run.config_changed if each.key != "data.exclude"]  # which would name rows
    texts = [w.say("history.replaced") if was_rerun else "", alert_of(w, run.relaxations)]
    if versions := run.software_changed.get("regreport"):
        texts.append(change("regreport", *versions))
    elif run.software_changed:
        texts.append(w.say("history.software", names=tuple(run.software_changed)))
    texts += [change(each.key, each.old, each.new) for each in settings[:MOST_SETTINGS]]
    if len(settings) < len(run.config_changed) and not run.relaxations:
        texts.append("data.exclude")
    if len(settings) > MOST_SETTINGS:
        texts.append(w.say("history.more_settings", count=len(settings) - MOST_SETTINGS))
    text = "; ".join(filter(None, texts))
    return Mark(text, "warning") if run.relaxations else text


def history_plots(series: Series, wording: Wording) -> Iterator[tuple[str, Plot]]:
    labels, runs = PlotLabels(series.latest, wording), series.runs
    if len(runs) < 2:
        return
    if any(map(reliable_estimate, runs)):
        yield "answer", _answers(series, labels)
    yield "fit", _fits(runs, labels)


def _answers(series: Series, labels: PlotLabels) -> Plot:
    runs = series.runs
    x = np.arange(float(len(runs)))
    estimates, low, high = size_columns(map(reliable_estimate, runs))
    if series.scale == "percent" or labels.is_yes_no:
        scale = Scale(labels.say("history.axis"), "percent" if series.scale == "percent" else "share")
    else:
        scale = Scale(labels.names.with_unit(labels.say("history.axis"), labels.names.response_unit))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        if len(runs) > MOST_APART:
            band(axes, x, low, high)
            axes.plot(x, estimates, color=BLUE, linewidth=1)
        else:
            bars(axes, x, low, high, color=BLUE)
        entries = [*_mark_verdicts(axes, runs, estimates, labels), *_mark_changes(axes, runs, labels)]
        axes.set_ylim(axes.get_ylim())  # zero is shown only if it is near
        axes.axhline(0, color=MUTED, linewidth=0.8)
        label_sequence(axes, [day(run) for run in runs])
        set_y(axes, scale)
        legend(figure, entries)

    title = labels.say("history.title.answer", question=question(labels.writer, series))
    return Plot(title, labels.say("history.look"), draw)


def _fits(runs: Sequence[Run], labels: PlotLabels) -> Plot:
    fits = np.array([run.r_squared for run in runs])

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.plot(fits, color=BLUE, linewidth=1)
        legend(figure, [*_mark_verdicts(axes, runs, fits, labels), *_mark_changes(axes, runs, labels)])
        label_sequence(axes, [day(run) for run in runs])
        set_y(axes, Scale("R²"))

    title = labels.say("history.title.fit", first=float(fits[0]), last=float(fits[-1]))
    return Plot(title, labels.say("history.look_fit"), draw, FIT_HEIGHT)


def _mark_verdicts(axes: "Axes", runs: Sequence[Run], y: Floats, labels: PlotLabels) -> list[Entry]:
    verdicts = np.array([_chart_verdict(run) for run in runs])
    is_crowded = len(runs) > MOST_APART
    entries: list[Entry] = []
    for verdict, (marker, color) in VERDICTS.items():
        x = np.flatnonzero((verdicts == verdict) & np.isfinite(y))
        if len(x) and not (is_crowded and verdict == "fine"):
            (markers,) = axes.plot(x, y[x], marker, color=color, markersize=2.5 if is_crowded else 5)
            entries.append((markers, labels.say(f"history.key.{verdict}")))
    return entries


def _chart_verdict(run: Run) -> str:
    if run.status == "failed" or run.serious:
        return "failed"
    return "warned" if run.warnings else "fine"


def _mark_changes(axes: "Axes", runs: Sequence[Run], labels: PlotLabels) -> list[Entry]:
    """A line just before each run that has other settings, or other software."""
    config = [place - 0.55 for place, run in enumerate(runs) if run.config_changed]
    software = [place - 0.45 for place, run in enumerate(runs) if run.software_changed]
    entries: list[Entry] = []
    for key, places, dashes in (("config", config, "--"), ("software", software, ":")):
        lines = [axes.axvline(x, color=MUTED, linewidth=0.8, linestyle=dashes) for x in places[-MOST_MARKED:]]
        if lines:
            entries.append((lines[0], labels.say(f"history.key.{key}")))
    return entries
