"""The history of a model: for each group a summary, its charts, and a line for each run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

from regreport.config import Config
from regreport.document.blocks import (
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
from regreport.document.masthead import masthead
from regreport.document.names import shortened
from regreport.document.sections.changes import with_interval
from regreport.document.sections.criteria import outcome
from regreport.document.structure import Document
from regreport.document.summary import amounts, changes, others, phrases
from regreport.document.writer import UNDEFINED, TextWriter, Writer, joined
from regreport.results.answer import Size
from regreport.results.history import History, Run, Series

MOST_IN_DIGEST = 60  # runs, shared among the groups
FEWEST_IN_DIGEST = 3
MOST_SETTINGS = 3
MOST_SKIPPED = 50
LONGEST_VALUE = 60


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
        title = w.say("history.runs") if series.group is None else shortened(series.group, 80)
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
    texts = [w.say("history.replaced") if was_rerun else "", changes.alert_of(w, run.relaxations)]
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
