"""The index of a run with `by`: one line for each group."""

from collections import Counter
from dataclasses import replace
from urllib.parse import quote

from regreport.document.blocks import Bullets, Cell, Heading, Link, Mark, Notice, Paragraph, Table
from regreport.document.sections.criteria import outcome
from regreport.document.writer import UNDEFINED, Blocks, TextWriter
from regreport.results.record import GroupIndex, GroupOutcome


def overview(w: TextWriter, index: GroupIndex) -> Notice | Paragraph:
    statuses = Counter(group.status for group in index.groups)
    sentences = [w.say("groups.intro", by=index.by, count=len(index.groups))]
    sentences += [
        w.say(f"groups.{status}", count=statuses[status])
        for status in ("failed", "refused", "passed")
        if statuses[status]
    ]
    if serious := sum(bool(group.serious) for group in index.groups):
        sentences.append(w.say("groups.serious", count=serious))
    if warned := sum(group.warnings != group.serious for group in index.groups):
        sentences.append(w.say("groups.warned", count=warned))
    if index.rows_without_group:
        sentences.append(w.say("groups.ungrouped", by=index.by, count=index.rows_without_group))
    text = " ".join(sentences)
    if statuses["failed"] or statuses["refused"] or statuses["passed"]:
        return Notice(outcome(w, not statuses["failed"] and not statuses["refused"]), text)
    return Paragraph(text)


def table(w: TextWriter, groups: list[GroupOutcome], report_file: str | None = None) -> Table:
    def line(group: GroupOutcome) -> list[Cell]:
        no_warning = "" if group.status == "refused" else w.say("groups.no_warning")
        is_linked = report_file and group.status != "refused"
        return [
            Link(group.group, f"{quote(group.folder)}/{report_file}") if is_linked else group.group,
            status(w, group),
            UNDEFINED if group.rows_used is None else f"{group.rows_used:,}",
            w.share(group.r_squared),
            ", ".join(group.failed_criteria),
            _findings(w, group) or no_warning,
        ]

    columns = ["group", "result", "#rows_used", "#r_squared", "failed_criteria", "warnings"]
    rows = [dict(zip(columns, line(group), strict=True)) for group in groups]
    if not any(group.failed_criteria for group in groups):
        columns.remove("failed_criteria")
    if all(group.status == "no_criteria" for group in groups):
        columns.remove("result")
    cells = ([row[column] for column in columns] for row in rows)
    return replace(w.table("", " ".join(columns), cells), stacks=True)


def _findings(w: TextWriter, group: GroupOutcome) -> Cell:
    names = (
        w.say("groups.marked", name=w.finding_name(code)) if code in group.serious else w.finding_name(code)
        for code in group.warnings
    )
    return Mark(", ".join(names), "serious") if group.serious else ", ".join(names)


def refusals(w: TextWriter, index: GroupIndex) -> Blocks:
    if refused := [group for group in index.groups if group.refusal]:
        yield Heading(w.say("groups.refusals"))
        yield Bullets(
            [Paragraph(group.refusal or "", w.say("common.lead", title=group.group)) for group in refused]
        )


def status(w: TextWriter, group: GroupOutcome) -> Cell:
    if group.status == "refused":
        return Mark(w.say("common.status.refused"), "serious")
    return (
        w.say("common.status.no_criteria")
        if group.status == "no_criteria"
        else outcome(w, group.status == "passed")
    )
