"""The index of a run with `by`: what the groups show together, and one line for each."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote

from regreport.config import Config
from regreport.features.criteria.presentation import outcome
from regreport.features.groups.records import GroupIndex, GroupOutcome
from regreport.report.blocks import Block, Bullets, Cell, Heading, Link, Mark, Notice, Paragraph, Table
from regreport.report.document import Document, Summary, masthead
from regreport.report.names import shortened
from regreport.report.writer import UNDEFINED, TextWriter, joined

MOST_IN_DIGEST = 200


def index_document(w: TextWriter, index: GroupIndex, config: Config) -> Document:
    reports = (f"report.{kind}" for kind in ("html", "pdf", "md") if kind in config.output.formats)
    linked_file = next(reports, None)
    listing = [_table(w, index.groups, linked_file), *_refusals(w, index)]
    return Document(masthead(w, config), [summary(w, index, listing)], index.fingerprint)


def digest(w: TextWriter, index: GroupIndex, config: Config) -> Document:
    """For a pull request. Why a group was refused is left out, since the message may quote a row."""
    shown = index.groups
    if len(shown) > MOST_IN_DIGEST:
        shown = sorted(shown, key=_urgency)[:MOST_IN_DIGEST]
    listing: list[Block] = [_table(w, shown)]
    if len(shown) < len(index.groups):
        listing.append(w.paragraph("groups.cut", shown=len(shown), total=len(index.groups)))
    if any(group.refusal for group in index.groups):
        listing.append(w.paragraph("groups.see_index"))
    return Document(masthead(w, config), [summary(w, index, listing)], index.fingerprint)


def _urgency(group: GroupOutcome) -> tuple[bool, bool]:
    return group.status not in ("failed", "refused"), not group.warnings


def summary(w: TextWriter, index: GroupIndex, listing: Sequence[Block] = ()) -> Summary:
    forecasts = [group for group in index.groups if group.accuracy and not group.serious]
    headline, explanation = _of_forecasts(w, forecasts) if forecasts else _of_answers(w, index)
    relaxed = _relaxed(index)
    mark = Mark(w.say("changes.review.mark"), "warning")
    parts: dict[str, Sequence[Block]] = {
        "review": [Notice(mark, w.say("changes.review.groups", count=relaxed))] if relaxed else [],
        "answer": [Paragraph(explanation)] if explanation else [],
        "criteria": [_overview(w, index)],
        "groups": listing,
    }
    tone = "warning" if _needs_attention(index) else "plain"
    alert = w.say("changes.alert.groups") if relaxed else ""
    return Summary.of(w.say("common.sections.summary"), headline, tone, _verdict(w, index), parts, alert)


def _of_forecasts(w: TextWriter, groups: list[GroupOutcome]) -> tuple[str, str]:
    """The group that lies furthest from its forecast leads."""

    def distance(group: GroupOutcome) -> tuple[bool, float]:
        gap = group.accuracy.gap if group.accuracy else None
        return group.departs, abs(gap or 0)

    headline = _of_one_group(w, max(groups, key=distance))
    if len(groups) == 1:
        return headline, ""
    departing = sum(group.departs for group in groups)
    tally = w.say("groups.departing" if departing else "groups.as_expected", count=departing)
    return headline, joined(w.say("groups.furthest", count=len(groups)), tally)


def _of_answers(w: TextWriter, index: GroupIndex) -> tuple[str, str]:
    count = len(index.groups)
    statuses = [group.answer.status for group in index.groups if group.answer]
    if count == 1 and index.groups[0].headline:
        return _of_one_group(w, index.groups[0]), ""
    if not statuses or index.clear_by_chance is None:
        return w.say("groups.headline.plain", count=count), ""
    clear = statuses.count("clear")
    key = "groups.headline.clear" if clear else "groups.headline.none_clear"
    headline = w.say(key, clear=clear, count=count)
    return headline, w.say("groups.by_chance", count=round(index.clear_by_chance, 2), groups=len(statuses))


def _of_one_group(w: TextWriter, group: GroupOutcome) -> str:
    return w.say("groups.headline.one_group", group=shortened(group.group, 60), headline=group.headline)


def _needs_attention(index: GroupIndex) -> bool:
    return any(group.serious or group.departs for group in index.groups)


def _relaxed(index: GroupIndex) -> int:
    return sum(group.is_relaxed for group in index.groups)


def _verdict(w: TextWriter, index: GroupIndex) -> Mark | None:
    statuses = {group.status for group in index.groups}
    if statuses & {"failed", "refused"}:
        return outcome(w, passed=False)
    if "passed" in statuses and not (_needs_attention(index) or _relaxed(index)):
        return outcome(w, passed=True)
    return None


def _overview(w: TextWriter, index: GroupIndex) -> Notice | Paragraph:
    statuses = Counter(group.status for group in index.groups)
    sentences = [w.say("groups.intro", by=index.by, count=len(index.groups))]
    for status in ("failed", "refused", "passed"):
        if statuses[status]:
            sentences.append(w.say(f"groups.{status}", count=statuses[status]))
    if serious := sum(bool(group.serious) for group in index.groups):
        sentences.append(w.say("groups.serious", count=serious))
    if warned := sum(group.warnings != group.serious for group in index.groups):
        sentences.append(w.say("groups.warned", count=warned))
    if passed_over := sum(bool(group.passed_over) for group in index.groups):
        sentences.append(w.say("groups.passed_over", count=passed_over))
    if index.unmatched_labels_in:
        sentences.append(w.say("groups.unmatched_labels", columns=tuple(index.unmatched_labels_in)))
    if index.rows_without_group:
        sentences.append(w.say("groups.ungrouped", by=index.by, count=index.rows_without_group))
    verdict, text = _verdict(w, index), " ".join(sentences)
    return Notice(verdict, text) if verdict else Paragraph(text)


def _table(w: TextWriter, groups: list[GroupOutcome], linked_file: str | None = None) -> Table:
    head = [w.say("common.columns.group"), w.say("groups.answer")]
    has_results = any(group.status != "no_criteria" for group in groups)
    if has_results:
        head.append(w.say("groups.criteria"))
    head += [w.say(f"common.columns.{name}") for name in ("warnings", "rows_used", "r_squared")]

    def line(group: GroupOutcome) -> list[Cell]:
        is_refused = group.status == "refused"
        cells: list[Cell] = [group.group, group.headline or UNDEFINED]
        if linked_file and not is_refused:
            cells[0] = Link(group.group, f"{quote(group.folder)}/{linked_file}")
        if group.departs:
            cells[1] = Mark(group.headline, "warning")
        if has_results:
            cells.append(status(w, group))
        cells.append("" if is_refused else _findings(w, group))
        cells.append(UNDEFINED if group.rows_used is None else f"{group.rows_used:,}")
        return [*cells, w.share(group.r_squared)]

    return Table("", head, [line(group) for group in groups], "l" * (len(head) - 2) + "rr", stacks=True)


def _findings(w: TextWriter, group: GroupOutcome) -> Cell:
    def name(code: str) -> str:
        words = w.finding_name(code)
        return w.say("groups.marked", name=words) if code in group.serious else words

    names = ", ".join(map(name, group.warnings)) or w.say("groups.no_warning")
    return Mark(names, "serious") if group.serious else names


def _refusals(w: TextWriter, index: GroupIndex) -> list[Block]:
    reasons = [
        Paragraph(group.refusal, w.say("common.lead", title=group.group))
        for group in index.groups
        if group.refusal
    ]
    return [Heading(w.say("groups.refusals")), Bullets(reasons)] if reasons else []


def status(w: TextWriter, group: GroupOutcome) -> Cell:
    if group.status == "refused":
        return Mark(w.say("common.status.refused"), "serious")
    if group.status == "no_criteria":
        return w.say("common.status.no_criteria")
    if group.status == "failed":
        return Mark(w.say("groups.not_met", names=tuple(group.failed_criteria)), "serious")
    passed = outcome(w, passed=True)
    return passed.text if group.serious or group.departs or group.is_relaxed else passed
