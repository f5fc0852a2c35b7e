"""The parts of the index in their order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from urllib.parse import quote

from regreport.features.criteria.presentation import line as criterion_line
from regreport.features.criteria.presentation import outcome
from regreport.features.groups import presentation as groups
from regreport.features.outcomes import presentation as outcomes
from regreport.features.what_if import presentation as what_if
from regreport.report import phrases
from regreport.report.blocks import (
    Block,
    Bullets,
    Cell,
    Heading,
    Link,
    Mark,
    Notice,
    Paragraph,
    Picture,
    Section,
    Table,
    cell_text,
)
from regreport.report.document import Document, Summary, masthead
from regreport.report.index import comparisons, goals, outcome_by_outcome
from regreport.report.index.comparison_chart import comparison_chart
from regreport.report.index.overview import MOST_NAMED, Line, Overview, lines_of, listed
from regreport.report.page_one import concerns
from regreport.report.page_one.reliability import allowed_for
from regreport.report.wording import Wording
from regreport.report.writer import UNDEFINED, TextWriter, joined
from regreport.results.index import Entry, Index

MOST_IN_DIGEST = 200
CHART_AND_TABLE = {"A4": 150, "Letter": 132}  # mm of the first page
ROW_PADDING, LINE_HEIGHT = 2, 4  # mm
LETTERS_IN_LINE, LETTERS_IN_HEADLINE = 90, 45
LEAST_CHART_SHARE = 0.55  # of its own height, below which its names would collide
MOST_CHART_SHARE = 1.3
LEAST_LOSS_TOLD = 0.1
MOST_BOXES = 2  # more warnings than this lose their boxes, to stay on the page
MOST_PROBLEMS = 4  # spelt out in an index of groups


class IndexLayout:
    """For an index whose entries have their results and headlines."""

    def __init__(self, index: Index, wording: Wording) -> None:
        self._index, self.w = index, TextWriter(wording)
        self._lines = lines_of(index, wording)
        self._kind = self._lines[0].kind
        self._by_part = {line.entry.part: line for line in self._lines}
        self.first = self._lines[0].w.results

    @cached_property
    def overview(self) -> Overview:
        """With a chart that is low enough to leave its table on the page, where that can be done."""
        found = self._overview()
        if found.chart is None:
            return found
        room, least = self._room_beside_table(found), LEAST_CHART_SHARE * found.chart.height
        if least <= room or found.more or found.details:
            height = min(max(room, least), MOST_CHART_SHARE * found.chart.height)
            return replace(found, chart=replace(found.chart, height=height))
        return found

    def _room_beside_table(self, found: Overview) -> float:
        """In mm of the first page, by an estimate of the lines that the rest takes."""
        rows = [row for of_report in found.rows.values() for row in of_report]
        rows += [row for table in found.more for row in (table.head, *table.rows)]
        lines = sum(1 + max(cell_text(cell).count("\n") for cell in row) for row in rows)
        told = [each for block in found.details for each in getattr(block, "items", [block])]
        lines += sum(1 + len(joined(each.lead, each.text)) // LETTERS_IN_LINE for each in told)
        lines += len(joined(*found.sentences)) // LETTERS_IN_LINE + len(found.headline) // LETTERS_IN_HEADLINE
        if found.details:  # a cell's unit wraps, and a next step follows
            lines += len(found.rows) + 3 * bool(self._index.config.criteria) + 2
            lines += len(joined(self._index.config.purpose or "", *found.notes)) // LETTERS_IN_LINE
        lines += 2 * sum(bool(entry.warnings) for entry in self._index.entries[:MOST_PROBLEMS])
        page = CHART_AND_TABLE[self._index.config.report.paper]
        return page - ROW_PADDING * len(rows) - LINE_HEIGHT * lines

    def _overview(self) -> Overview:
        if by_goal := goals.overview(self._lines):
            return by_goal
        every = comparisons.comparisons_of(self._lines)
        answers = [each for each in every if each.is_answer]
        if not answers or self.first.calibration:
            return goals.headlines(self._lines)
        chart = comparison_chart(every, len(self._index.entries))
        if not self._index.outcomes:
            return replace(comparisons.overview(*groups.news(self._index, answers), every), chart=chart)
        found = comparisons.overview(outcomes.headline(answers, every), [], every)
        return replace(found, chart=chart, details=list(outcome_by_outcome.blocks(answers, every)))

    def document(self, chart: Picture | None, linked_file: str | None) -> Document:
        listing = [*self._listing(self._index.entries, linked_file), *self._refusals()]
        provenance = self.first.provenance
        return self._document(self.summary(chart, listing), provenance.data_name, provenance.run_time[:10])

    def digest(self) -> Document:
        """For a pull request. Why a report was refused is left out, since the message may quote a row."""
        w, every = self.w, self._index.entries
        shown = sorted(every, key=_urgency)[:MOST_IN_DIGEST] if len(every) > MOST_IN_DIGEST else every
        listing = self._listing(shown)
        if len(shown) < len(every):
            listing.append(w.paragraph(f"{self._kind}.cut", shown=len(shown), total=len(every)))
        if any(entry.refusal for entry in every):
            listing.append(w.paragraph("groups.see_index"))
        return self._document(self.summary(None, listing))

    def _document(self, summary: Summary, *details: str) -> Document:
        sections: list[Section] = [summary]
        if (
            self._lines[0].w.teaches
            and self.overview.is_adjusted
            and (lesson := outcomes.holm_lesson(self._lines))
        ):
            sections.append(Section("working", 2, self.w.say("index.working"), [lesson]))
        config = self._index.config
        if self._index.outcomes and not config.title:
            config = config.model_copy(update={"title": self._title_of_outcomes()})
        return Document(masthead(self._lines[0].w, config, *details), sections, self._index.fingerprint)

    def _title_of_outcomes(self) -> str:
        w, answer = self._lines[0].w, self.first.answer
        if answer and self.first.goal == "effect":
            return w.say("outcomes.title.effect", variable=phrases.variable(w, answer.variable))
        names = dict.fromkeys(phrases.outcome(line.w) for line in self._lines)
        return w.say("outcomes.title.other", names=listed(w, list(names)))

    def summary(self, chart: Picture | None = None, listing: Sequence[Block] | None = None) -> Summary:
        w, overview = self.w, self.overview
        headline, sentences = overview.headline, [*overview.sentences, *self._what_it_shows()]
        if urgent := self._urgent_headline():
            headline, sentences = urgent, [*([] if overview.details else [f"{headline}."]), *sentences]
        review = list(self._review())
        parts: dict[str, Sequence[Block]] = {
            "review": review,
            "answer": [*overview.details, *([Paragraph(text)] if (text := joined(*sentences)) else [])],
            "criteria": [*self._tally(), *self._of_groups()],
            "next": list(self._next_step()),
            "chart": [chart] if chart else [],
            "groups": self._listing(self._index.entries) if listing is None else listing,
            "method": [Paragraph(joined(*self._method()), small=True)],
        }
        if overview.details and overview.chart and overview.chart.height > self._room_beside_table(overview):
            parts["chart"] = parts.pop("chart")  # the table is the deliverable, so the chart may go overleaf
        tone = "warning" if urgent or self._needs_attention else "plain"
        alert = w.say("changes.alert.groups") if review else ""
        return Summary.of(w.say("common.sections.summary"), headline, tone, self._verdict(), parts, alert)

    def _urgent_headline(self) -> str:
        """Drift and a failed criterion come before any result, unless the result is that very miss."""
        if goals.with_accuracy(self._lines):
            return ""
        w = self.w
        if drifting := [line for line in self._lines if line.entry.departs]:
            return w.say(
                "groups.headline.one_group", group=drifting[0].name, headline=drifting[0].entry.headline
            )
        failed = [line for line in self._lines if line.entry.failed_criteria]
        criteria = tuple(dict.fromkeys(name for line in failed for name in line.entry.failed_criteria))
        if not failed:
            return ""
        names = self._names([line.entry for line in failed])
        return w.say(f"{self._kind}.headline.failed", names=names, criteria=criteria, count=len(criteria))

    def _review(self) -> Iterator[Block]:
        w, mark = self.w, Mark(self.w.say("changes.review.mark"), "warning")
        if relaxed := [entry for entry in self._index.entries if entry.is_relaxed]:
            key = "outcomes.relaxed" if self._index.outcomes else "changes.review.groups"
            yield Notice(mark, w.say(key, count=len(relaxed), names=self._names(relaxed)))
        if dropped := self._index.dropped_outcomes:
            yield Notice(mark, w.say("outcomes.dropped", names=tuple(dropped)))

    @property
    def _needs_attention(self) -> bool:
        return any(entry.serious or entry.departs for entry in self._index.entries)

    def _verdict(self) -> Mark | None:
        statuses = {entry.status for entry in self._index.entries}
        if statuses & {"failed", "refused"}:
            return outcome(self.w, passed=False)
        if "passed" in statuses and not (self._needs_attention or any(self._review())):
            return outcome(self.w, passed=True)
        return None

    def _name(self, entry: Entry) -> str:
        return self._by_part[entry.part].name if entry.results else str(entry.part)

    def _names(self, entries: Sequence[Entry]) -> str:
        names = (self._by_part[each.part].phrase if each.results else str(each.part) for each in entries)
        return listed(self.w, list(names))

    def _tally(self) -> Iterator[Block]:
        """Which of the reports have something to tell."""
        w, index, entries = self.w, self._index, self._index.entries
        tallies = {
            **{
                key: [each for each in entries if each.status == key]
                for key in ("failed", "refused", "passed")
            },
            "serious": [each for each in entries if each.serious],
            "warned": [each for each in entries if each.warnings != each.serious],
            "unanswered": [each for each in entries if self._is_unanswered(each)],
            "passed_over": [each for each in entries if each.passed_over],
        }
        if index.outcomes or len(self._groups_by_problem) <= MOST_PROBLEMS:  # all are spelt out
            del tallies["serious"], tallies["warned"]
        if index.groups:
            tallies["unanswered"] = [each for each in tallies["unanswered"] if not each.warnings]
        sentences = [self._tallied(key, found) for key, found in tallies.items() if found]
        if index.unmatched_labels_in:
            sentences.append(w.say("groups.unmatched_labels", columns=tuple(index.unmatched_labels_in)))
        if index.rows_without_group:
            sentences.append(w.say("groups.ungrouped", by=str(index.by), count=index.rows_without_group))
        verdict, text = self._verdict(), joined(*sentences)
        if text:
            yield Notice(verdict, text) if verdict else Paragraph(text)

    def _tallied(self, key: str, found: Sequence[Entry]) -> str:
        """A lone criterion is given with its figure and its limit."""
        criteria = [each for entry in found for each in (entry.results.criteria if entry.results else ())]
        if key == "passed" and self._index.outcomes and len(criteria) == 1:
            return criterion_line(self._by_part[found[0].part].w, criteria[0]).text
        if key == "failed" and self._index.groups and len(found) == len(found[0].failed_criteria) == 1:
            line = self._by_part[found[0].part]
            missed = next(each for each in line.w.results.criteria if not each.passed)
            return self.w.say("groups.lone_miss", name=line.phrase, miss=criterion_line(line.w, missed).text)
        return self.w.say(f"{self._kind}.{key}", count=len(found), names=self._names(found))

    def _is_unanswered(self, entry: Entry) -> bool:
        return bool(entry.results) and not entry.serious and entry.part not in self.overview.rows

    def _next_step(self) -> Iterator[Block]:
        verdicts = {entry.verdict for entry in self._index.entries}
        key = f"outcomes.next.{'clear' if 'clear' in verdicts else 'open'}"
        if not self._index.config.model.randomized:
            key = "summary.next.try_first" if "clear" in verdicts else "summary.next.if_it_matters"
        if self.overview.details and not self._urgent_headline():
            text = self.w.say(key)
            yield Paragraph(text, lead=self.w.say("summary.next.lead"))

    def _method(self) -> Iterator[str]:
        w, index = self.w, self._index
        counts = Counter(entry.group for entry in index.entries)
        if index.by:
            yield w.say("groups.intro", by=index.by, count=len(counts))
        if index.outcomes:
            yield w.say("outcomes.intro")
        if self.first.goal == "effect" and not self.first.config.clusters:
            grouped = (line.w for line in self._lines if "cluster" in line.w.results.model.covariance_facts)
            yield from list(dict.fromkeys(map(allowed_for, grouped)))[:1]

    def _what_it_shows(self) -> Iterator[str]:
        """What the answers allow for, and whether they can show a cause."""
        w, index, own = self.w, self._index, self._lines[0].w
        if self.first.goal != "effect" or not (answer := self.first.leading_answer):
            return
        if names := tuple(phrases.variable(own, name) for name in answer.adjusted_for):
            key = "named" if len(names) <= MOST_NAMED else "many"
            yield w.say(f"answer.adjusted.{key}", names=names, count=len(names))
        clear = [line for line in self._lines if line.entry.verdict == "clear"]
        if clear and all(line.w.reliability.shows_cause for line in clear):
            worst = max(clear, key=_share_lost)
            if _share_lost(worst) >= LEAST_LOSS_TOLD:
                yield w.say("index.cause.with_loss", name=worst.phrase, share=round(_share_lost(worst), 2))
            else:
                yield w.say("index.cause.randomized")
        elif clear and not index.config.model.randomized:
            yield w.say("index.cause.observed")

    def _listing(self, entries: Sequence[Entry], linked_file: str | None = None) -> list[Block]:
        """The outcomes' table is wide already, so what their checks found stands under it."""
        blocks: list[Block] = [self._table(entries, linked_file)]
        if self._index.outcomes:
            blocks += self._of_outcomes(entries)
        blocks += self.overview.more
        sound = [self._by_part[each.part] for each in entries if each.results and not each.serious]
        if not self.overview.tells_what_if:
            blocks += what_if.side_by_side([(line.name, line.w) for line in sound], self._first_column)
        return blocks

    @property
    def _first_column(self) -> str:
        if self._index.outcomes:
            return self.w.say("outcomes.column")
        return self._by_name

    @property
    def _by_name(self) -> str:
        w = self._lines[0].w
        return phrases.opening(w, w.names.term(str(self._index.by)))

    def _problems(self, entry: Entry) -> list[str]:
        """What its warnings mean for its result, in the words of its own page 1."""
        if not entry.results:
            return []
        w = self._by_part[entry.part].w
        return list(dict.fromkeys(concerns.problem(w, finding) for finding in concerns.standing(w)))

    def _of_outcomes(self, entries: Sequence[Entry]) -> Iterator[Block]:
        """Outcomes with the same problems share a box."""
        having: dict[tuple[str, bool], list[Entry]] = {}
        for entry in entries:
            if entry.failed_criteria or entry.warnings:
                found = self._problems(entry)
                if len(found) == 1 and not entry.failed_criteria:
                    own = self._by_part[entry.part].w
                    found.append(concerns.next_step(own, concerns.standing(own)[0]))
                elif not found:
                    found = [cell_text(self._checks(entry)).replace("\n", ". ") + "."]
                elif entry.failed_criteria:
                    found.insert(0, self.w.say("groups.not_met", names=tuple(entry.failed_criteria)) + ".")
                having.setdefault((joined(*found), entry.has_failure), []).append(entry)
        for (text, has_failed), found_in in having.items():
            names = listed(self.w, list(map(self._name, found_in)))
            if has_failed or len(having) <= MOST_BOXES:
                yield Notice(Mark(names, "serious" if has_failed else "warning"), text)
            else:
                yield Paragraph(text, lead=self.w.say("common.lead", title=names))

    @cached_property
    def _groups_by_problem(self) -> dict[str, list[Entry]]:
        having: dict[str, list[Entry]] = {}
        for entry in sorted(self._index.groups, key=_urgency):
            for problem in self._problems(entry):
                having.setdefault(problem, []).append(entry)
        return having

    def _of_groups(self) -> Iterator[Block]:
        """The table only names the warnings. Groups with the same problem share its sentence."""
        for problem, found in list(self._groups_by_problem.items())[:MOST_PROBLEMS]:
            names = listed(self.w, list(map(self._name, found)))
            lead = (
                self.w.say("groups.each_of", names=names)
                if found[1:]
                else self.w.say("common.lead", title=names)
            )
            yield Paragraph(problem, lead=lead)

    def _table(self, entries: Sequence[Entry], linked_file: str | None = None) -> Table:
        w, overview = self.w, self.overview
        has_warnings = any(each.warnings for each in self._index.groups)
        has_checks = has_warnings or any(each.status != "no_criteria" for each in self._index.groups)
        counts = ["rows_used", *["r_squared"] * bool(self._index.groups)] if overview.shows_fit else []
        head = [self._first_column, *overview.head]
        head += [w.say(f"common.columns.{name}") for name in counts]
        if has_checks:
            head.append(w.say("index.columns.checks" if has_warnings else "groups.criteria"))
        rows: list[Sequence[Cell]] = []
        for entry in entries:
            name: Cell = self._name(entry)
            if linked_file and entry.results:
                name = Link(cell_text(name), f"{quote(entry.folder)}/{linked_file}")
            used = UNDEFINED if entry.rows_used is None else f"{entry.rows_used:,}"
            ending: list[Cell] = [*(used, w.share(entry.r_squared))[: len(counts)]]
            ending += [self._checks(entry)] * has_checks
            first, *rest = overview.rows.get(entry.part) or [self._without_numbers(entry)]
            rows += [[name, *first, *ending], *(["", *cells, *[""] * len(ending)] for cells in rest)]
        align = f"l{overview.align}{'r' * len(counts)}{'l' * has_checks}"
        return Table("", head, rows, align, joined(*overview.notes), stacks=True)

    def _without_numbers(self, entry: Entry) -> list[Cell]:
        key = "index.verdict.unreliable" if entry.serious else "index.verdict.unanswered"
        mark = Mark(self.w.say(key), "serious" if entry.has_failure else "inconclusive")
        return [*[UNDEFINED] * (len(self.overview.head) - 1), mark]

    def _checks(self, entry: Entry) -> Cell:
        """Its criteria, over its warnings."""
        w = self.w
        if entry.status == "refused":
            return Mark(w.say("common.status.refused"), "serious")
        verdicts = {
            "failed": w.say("groups.not_met", names=tuple(entry.failed_criteria)),
            "passed": outcome(w, passed=True).text,
        }
        names = [w.finding_name(code) for code in entry.warnings]
        marked = [
            w.say("groups.marked", name=name) if code in entry.serious else name
            for code, name in zip(entry.warnings, names, strict=True)
        ]
        found = w.say("index.warned", names=", ".join(marked), count=len(marked)) if marked else ""
        text = "\n".join(filter(None, [verdicts.get(entry.status), found]))
        if entry.has_failure or entry.departs:
            return Mark(text, "serious" if entry.has_failure else "warning")
        is_sound = entry.status == "passed" and not (entry.warnings or entry.is_relaxed)
        return Mark(text, "fine") if is_sound else text or w.say("groups.no_warning")

    def _refusals(self) -> list[Block]:
        reasons = [
            Paragraph(entry.refusal, self.w.say("common.lead", title=str(entry.part)))
            for entry in self._index.entries
            if entry.refusal
        ]
        return [Heading(self.w.say(f"{self._kind}.refusals")), Bullets(reasons)] if reasons else []


def _share_lost(line: Line) -> float:
    """Of the arm that lost most. The lot does not decide which are lost."""
    arms = line.w.results.experiment.arms if line.w.results.experiment else []
    return max((arm.lost / (arm.lost + arm.rows) for arm in arms if arm.lost), default=0)


def _urgency(entry: Entry) -> tuple[bool, bool]:
    return not entry.has_failure, not entry.warnings
