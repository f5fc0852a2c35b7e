"""The parts of the history in their order, the gravest news first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from regreport.config import Config
from regreport.features.history.presentation.measures import day
from regreport.features.history.presentation.news import headline_and_tone, latest_faults, story
from regreport.features.history.presentation.runs import run_table
from regreport.features.history.records import History
from regreport.report import phrases
from regreport.report.blocks import (
    Block,
    Bullets,
    Heading,
    Mark,
    Notice,
    Paragraph,
    Picture,
    Section,
    Table,
)
from regreport.report.document import Document, Summary, masthead
from regreport.report.names import shortened
from regreport.report.writer import TextWriter, Writer, joined
from regreport.results.index import Part

if TYPE_CHECKING:
    pass

MOST_IN_DIGEST = 60  # runs, shared among the groups
FEWEST_IN_DIGEST = 3
MOST_SKIPPED = 50
MOST_IN_TITLE = 3  # outcomes
TONES = ("serious", "warning", "plain")  # the gravest news comes first


def history_document(
    w: TextWriter,
    history: History,
    config: Config,
    pictures: Sequence[Sequence[Picture]],
    links: Mapping[str, str],
    most_runs: int | None = None,
) -> Document:
    shown = most_runs and max(most_runs // len(history.series), FEWEST_IN_DIGEST)
    summaries = []
    for place, (series, charts) in enumerate(zip(history.series, pictures, strict=True)):
        own = Writer(series.latest, w.wording)
        headline, tone = headline_and_tone(own, series)
        parts: dict[str, Sequence[Block]] = {
            "review": [],
            "answer": [Paragraph(joined(*story(own, series)))],
            "criteria": list(latest_faults(own, series.runs[-1])),
            "chart": charts,
            "runs": [Heading(w.say("history.runs")), run_table(own, series, links, shown)],
        }
        title = shortened(str(Part(series.group, series.outcome)), 80) or w.say("common.sections.summary")
        summaries.append(replace(Summary.of(title, headline, tone, None, parts), name=f"runs-{place}"))
    summaries.sort(key=lambda summary: TONES.index(summary.tone))
    sections: list[Section] = [*summaries]
    if len(summaries) > 1:
        sections.insert(0, _overview(w, history, summaries))
    if history.skipped:
        sections.insert(1, Section("skipped", 0, w.say("history.skipped.title"), _skipped(w, history)))
    sections = [replace(section, number=number) for number, section in enumerate(sections, 1)]
    span = w.say("common.range", low=day(history.runs[0]), high=day(history.runs[-1]))
    writers = [Writer(series.latest, w.wording) for series in history.series]
    head = masthead(writers[0], config, span)
    subject = head.title
    if history.outcomes and not config.title:
        subject = w.wording.listing(tuple(dict.fromkeys(map(phrases.outcome, writers))), MOST_IN_TITLE)
    head = replace(head, title=w.say("history.title", title=subject))
    return Document(head, sections, history.fingerprint)


def _skipped(w: TextWriter, history: History) -> list[Block]:
    files = [
        Paragraph(each.reason, w.say("common.lead", title=each.file))
        for each in history.skipped[:MOST_SKIPPED]
    ]
    return [
        Notice(w.mark("warning"), w.say("history.skipped.intro", count=len(history.skipped))),
        Bullets(files),
    ]


def _overview(w: TextWriter, history: History, summaries: Sequence[Summary]) -> Summary:
    failing = tuple(each.title for each in summaries if each.tone == "serious")
    warned = tuple(each.title for each in summaries if each.tone == "warning")
    form = "failing" if failing else "warned" if warned else "quiet"
    headline = w.say(f"history.overview.{form}", names=failing or warned)
    head = [
        w.say(f"history.columns.{'group' if history.groups else 'outcome'}"),
        w.say("history.columns.news"),
    ]
    rows = [
        [Mark(each.title, "plain", f"#{each.name}"), Mark(each.headline, each.tone)] for each in summaries
    ]
    parts: dict[str, Sequence[Block]] = {"review": [], "answer": [], "groups": [Table("", head, rows, "ll")]}
    return Summary.of(w.say("common.sections.summary"), headline, summaries[0].tone, None, parts)
