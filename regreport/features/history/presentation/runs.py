"""The table with a line for each run."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from regreport.features.changes.presentation.review import alert_of
from regreport.features.criteria.presentation import outcome
from regreport.features.history.presentation.measures import (
    day,
    estimate_text,
    followed_amount,
    leading_names,
    measure,
    question,
    ranking,
)
from regreport.features.history.records import Run, Series
from regreport.report import phrases
from regreport.report.blocks import (
    Cell,
    Link,
    Mark,
    Table,
)
from regreport.report.names import shortened
from regreport.report.writer import UNDEFINED, Writer, joined

if TYPE_CHECKING:
    pass

MOST_SETTINGS = 3
LONGEST_VALUE = 60


def run_table(w: Writer, series: Series, links: Mapping[str, str], most: int | None) -> Table:
    days = [day(run) for run in series.runs]
    needs_time = len(set(days)) < len(days)

    def line(run: Run) -> list[Cell]:
        when = run.run_time[:16].replace("T", " ") if needs_time else day(run)
        return [
            Link(when, links[run.folder]) if run.folder in links else when,
            _followed(w, series, run),
            f"{run.rows_used:,}",
            w.share(run.r_squared),
            _verdict(w, run),
            _changes(w, run, was_rerun=run.is_superseded and days.count(day(run)) > 1),
        ]

    rows = [line(run) for run in series.runs[::-1][:most]]
    head = [w.say(f"history.columns.{name}") for name in ("run", measure(series))]
    head += [w.say(f"common.columns.{name}") for name in ("rows_used", "r_squared", "verdict")]
    head.append(w.say("history.columns.changed"))
    cut = w.say("history.cut", shown=len(rows), total=len(days)) if len(rows) < len(days) else ""
    about = ""
    if measure(series) == "answer" and series.question:
        about = w.say("history.same_question", question=question(w, series))
    note = joined(w.say("history.note"), about, w.dash_note("history.dash", rows), cut)
    shown = len(head) if any(row[-1] for row in rows) else len(head) - 1
    return Table("", head[:shown], [row[:shown] for row in rows], "llrrll"[:shown], note, stacks=True)


def _followed(w: Writer, series: Series, run: Run) -> str:
    if run.serious:
        return w.say("summary.others.unreliable")
    match measure(series):
        case "miss":
            return followed_amount(w, series, run) or UNDEFINED
        case "leader" if ranking(series, run):
            return phrases.opening(w, w.wording.listing(leading_names(w, run)) or w.say("history.no_leader"))
        case "leader":
            return UNDEFINED
    return estimate_text(w, series, run)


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
