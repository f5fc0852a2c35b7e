"""The reports' answers side by side, as the index's table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from regreport.features.experiment.records import Arm
from regreport.findings import Fact
from regreport.report import amounts, numbers, phrases
from regreport.report.amounts import Amounts
from regreport.report.blocks import Cell, Mark
from regreport.report.index.overview import (
    Line,
    Overview,
    named,
    with_range,
)
from regreport.report.page_one import others
from regreport.report.writer import UNDEFINED, Writer
from regreport.results.answer import Answer, Difference
from regreport.results.index import ListedLift, Part

WIDEST_PERCENT = 500
SMALLEST_P = 0.001
MOST_IN_TWO_LINES = 4
RATING = re.compile("points?|점")
# A clear difference may be bad news, so it is not green.
TONES = {"clear": "plain", "fragile": "warning", "unreliable": "serious"}


@dataclass(frozen=True)
class Comparison:
    """A report's answer or, where the focus has levels, one pair of them."""

    line: Line
    answer: Answer
    lift: ListedLift | None = None
    percent_place: int | None = None

    @property
    def w(self) -> Writer:
        return self.line.w

    @property
    def is_answer(self) -> bool:
        return self.lift is None or self.lift.is_answer

    @property
    def is_against_reference(self) -> bool:
        return self.lift is None or self.lift.reference == self.line.entry.lifts[0].reference

    @property
    def difference(self) -> Difference:
        """As its own report has it."""
        if self.lift is None or self.lift.is_answer:
            return self.answer
        pair = self.answer.variable, self.lift.level, self.lift.reference
        contrasts = self.w.results.contrasts
        return next(each for each in contrasts if (each.variable, each.level, each.reference) == pair)

    @property
    def verdict(self) -> str:
        """A stored verdict, or what else keeps an unclear one from being read as "no difference"."""
        verdict = str((self.lift or self.line.entry).verdict)
        if verdict in ("unclear", "fragile") and self.w.results.is_untested(self.answer):
            return "untested"
        if verdict != "unclear":
            return verdict
        varies = any(each.kind in ("varies", "reverses") for each in self.answer.reservations)
        is_curved = self.answer.is_jointly_clear and self.answer.level is None
        return "varies" if self.is_answer and (varies or is_curved) else verdict

    @property
    def shown_verdict(self) -> str:
        """A fragile one that Holm's method leaves open is called as any other with that p-value."""
        return "clear_alone" if self.verdict == "fragile" and self.is_lost_to_holm else self.verdict

    @property
    def direction(self) -> str:
        return "higher" if self.difference.estimate >= 0 else "lower"

    @property
    def is_lost_to_holm(self) -> bool:
        """Its own test finds a difference, but not once the other outcomes are allowed for."""
        return bool(self.difference.significant) and (self.lift or self.line.entry).is_lost_to_holm

    @property
    def what(self) -> str:
        """offer against control; distance, per 100 km."""
        if self.answer.kind != "level":
            return others.comparison(self.w, self.answer)
        reference, level = self.arms
        return self.w.say("plots.difference.levels", level=level, reference=reference)

    @property
    def measure(self) -> str:
        """Difference in pay for each extra year of service. Empty unless it is a plain slope in a group."""
        w, each = self.w, "" if self.line.entry.outcome else others.each_extra(self.w, self.answer)
        return each and w.say("index.measure", outcome=phrases.compared(w, self.answer), each=each)

    @property
    def arms(self) -> tuple[str, str]:
        if flag := phrases.flag(self.w, self.answer):
            return self.w.say("index.flag.rest"), self.w.say("index.flag.group", flag=flag[1])
        pair, name = self.lift or self.answer, self.answer.variable
        return phrases.arm(self.w, name, pair.reference), phrases.arm(self.w, name, pair.level)

    @property
    def stated(self) -> Amounts:
        """On the scale of its own report."""
        return amounts.of_difference(self.w, self.difference)

    @cached_property
    def size(self) -> Amounts:
        if self.lift is None:
            return self.stated
        return replace(amounts.of_miss(self.w, self.lift.units), shared_place=_place(self.line))

    @cached_property
    def percent(self) -> Amounts | None:
        """A percentage that has no interval, or one from a fall to a manifold rise, could be anything."""
        if self.lift is None:
            return self.size if self.answer.scale == "percent" else None
        size = self.lift.percent
        is_known = size and (size.ci_low is not None or self.w.results.model.perfect)
        if size and (size.ci_low or 0) < 0 and (size.ci_high or 0) > WIDEST_PERCENT:
            return None
        return Amounts(self.w, size, "%", shared_place=self.percent_place) if size and is_known else None


def _arms(w: Writer, lift: ListedLift) -> tuple[Arm, Arm]:
    """The reference and the level, with means that are adjusted as their difference is."""
    lost = {arm.level: arm.lost for arm in w.results.experiment.arms} if w.results.experiment else {}
    return (
        Arm(lift.reference, lift.reference_rows, lost.get(lift.reference, 0), lift.reference_mean),
        Arm(lift.level, lift.level_rows, lost.get(lift.level, 0), lift.level_mean),
    )


def _place(line: Line) -> int | None:
    """One for its means and differences: a finer one, if then a reader's own subtraction comes out."""
    lifts = line.entry.lifts
    sized = amounts.of_miss(line.w, max((each.units for each in lifts), key=lambda size: abs(size.estimate)))
    place = sized.place()
    if place is None:
        return None
    if sized.in_points:  # rates are quoted to a tenth
        return min(place, -1)
    if (sized.size.ci_low or 0) * (sized.size.ci_high or 0) > 0:  # a clear difference gets two digits
        place = max(place - 1, min(place, numbers.place_of(sized.size.estimate, 2)))
    if largest := max(abs(each.reference_mean) for each in lifts):  # and so does a mean
        place = min(place, numbers.place_of(largest, 2))
    finer = range(place, min(place - 1, max(place - 2, 0)) - 1, -1)
    return next((each for each in finer if _adds_up(line, each)), place)


def _adds_up(line: Line, place: int | None) -> bool:
    """Whether each printed difference is the gap between the printed means."""

    def is_gap(lift: ListedLift) -> bool:
        rounded = replace(amounts.of_miss(line.w, lift.units), shared_place=place).rounded
        gap = rounded(lift.units.estimate, amounts.MOST_HEADLINE_DIGITS)
        return rounded(lift.level_mean) - rounded(lift.reference_mean) == gap

    return all(map(is_gap, line.entry.lifts))


def comparisons_of(lines: Sequence[Line]) -> list[Comparison]:
    found = []
    for line in lines:
        if answer := line.entry.comparable_answer:
            found += [Comparison(line, answer, lift) for lift in line.entry.lifts] or [
                Comparison(line, answer)
            ]
    place = _percent_place(found)
    return [replace(each, percent_place=place) for each in found]


def _percent_place(comparisons: Sequence[Comparison]) -> int | None:
    """One for the column: the coarsest of theirs, if that leaves the narrowest interval a digit."""
    own = (each.percent.place() for each in comparisons if each.lift and each.percent)
    places = [place for place in own if place is not None]
    return min(max(places), min(places) + 1, 0) if places else None


def is_one_question(comparisons: Sequence[Comparison]) -> bool:
    return len({each.what for each in comparisons}) == 1


def direction_clause(comparisons: Sequence[Comparison], direction: str, names: dict[str, Fact]) -> str | None:
    """Visits are higher for offer than for control. None unless all answer one question with such words."""
    first = comparisons[0]
    w, answer = first.w, first.answer
    facts = names | {"variable": phrases.variable(w, answer.variable)}
    questions = {(each.answer.variable, each.arms if each.answer.level else ()) for each in comparisons}
    if len(questions) > 1 or any(each.answer.parts or each.answer.segment for each in comparisons):
        return None
    if answer.kind == "level":
        reference, level = first.arms
        return w.say(f"index.clause.level.{direction}", **{"level": level, "reference": reference} | facts)
    if answer.kind == "term":
        return None
    form = "trend" if phrases.period(w, answer) else "step"
    return w.say(f"index.clause.{form}.{direction}", **facts)


def overview(headline: str, sentences: Sequence[str], comparisons: Sequence[Comparison]) -> Overview:
    w, lifted = comparisons[0].w, [each for each in comparisons if each.lift]
    is_tall = len(comparisons) > MOST_IN_TWO_LINES and not is_one_question(comparisons)
    is_rating = all(RATING.fullmatch(each.size.unit or "") for each in lifted)  # whose zero means nothing
    has_percent = any(each.percent for each in lifted) and not is_rating
    if not lifted:
        first = _what_is_compared(comparisons)
    elif is_one_question(comparisons):
        first = _two_arms(comparisons)
    else:
        first = _arm_by_arm(comparisons)
    last = ["difference", *["percent"] * has_percent, "verdict"]
    head = [*first.head, *(w.say(f"index.columns.{name}") for name in last)]
    rows: dict[Part, list[list[Cell]]] = {}
    for line, cells, each in first.rows:
        rest = _result_cells(each, has_percent) if each else [""] * len(last)
        if is_tall and not has_percent:
            rest = list(map(_on_one_line, rest))
        rows.setdefault(line.entry.part, []).append([*cells, *rest])
    is_adjusted = sum(each.line.entry.holm_p_value is not None for each in comparisons if each.is_answer) > 1
    return Overview(
        headline,
        sentences,
        head,
        first.align + "r" * (len(last) - 1) + "l",
        rows,
        [*first.notes, *_notes(comparisons, is_adjusted)],
        shows_fit=not lifted,
        is_adjusted=is_adjusted,
    )


class _FirstColumns(NamedTuple):
    """Those that say what is compared. A row without a comparison is that of a reference."""

    head: list[str]
    align: str
    rows: list[tuple[Line, list[str], Comparison | None]]
    notes: list[str]


def _what_is_compared(comparisons: Sequence[Comparison]) -> _FirstColumns:
    w = comparisons[0].w
    if is_one_question(comparisons):
        first = comparisons[0]
        note = f"{first.measure}." if first.measure else w.say("index.note.comparison", comparison=first.what)
        return _FirstColumns([], "", [(each.line, [], each) for each in comparisons], [note])
    head = [w.say("common.columns.comparison")]
    return _FirstColumns(head, "l", [(each.line, [each.what], each) for each in comparisons], [])


def _two_arms(comparisons: Sequence[Comparison]) -> _FirstColumns:
    w = comparisons[0].w

    def cells(each: Comparison) -> list[str]:
        if each.lift is None:
            return [UNDEFINED] * 2
        return [
            w.say(
                f"index.arm.{'with_lost' if arm.lost else 'whole'}",
                mean=mean,
                rows=w.rows(arm.rows),
                count=arm.lost,
            )
            for arm, mean in _with_means(each, each.lift)
        ]

    head = [phrases.opening(w, arm.strip("“”")) for arm in comparisons[0].arms]
    if any(name[:1].islower() for name in head):  # such as patchOnly, so the other keeps its case too
        head = [arm.strip("“”") for arm in comparisons[0].arms]
    rows = [(each.line, cells(each), each) for each in comparisons]
    return _FirstColumns(head, "rr", [*rows], [])


def _arm_by_arm(comparisons: Sequence[Comparison]) -> _FirstColumns:
    """The reference, each arm against it, and the clearest pair if that is another."""
    w = comparisons[0].w
    rows: list[tuple[Line, list[str], Comparison | None]] = []
    for _, of_report in groupby(comparisons, lambda each: each.line.entry.part):
        own = list(of_report)
        for each in own:
            if not (each.lift and each.is_against_reference):
                rows.append((each.line, [each.what, "", ""], each))
                continue
            reference, level = ([_size(w, arm), mean] for arm, mean in _with_means(each, each.lift))
            if each is own[0]:
                rows.append((each.line, [_in_column(each.arms[0], each.lift.reference), *reference], None))
            rows.append((each.line, [_in_column(each.arms[1], each.lift.level), *level], each))
    head = [
        phrases.opening(w, w.names.term(comparisons[0].answer.variable)),
        w.say("index.columns.size"),
        w.say("common.columns.mean"),
    ]
    note = w.say("index.note.means.against_first", reference=comparisons[0].arms[0])
    return _FirstColumns(head, "lrr", rows, [note])


def _in_column(arm: str, level: str) -> str:
    """The column's head has named the variable: F10, not fertiliser F10."""
    return level if re.search(rf"(^|[ “]){re.escape(level)}([ ”]|$)", arm) else arm


def _size(w: Writer, arm: Arm) -> str:
    return w.say("index.lost", rows=f"{arm.rows:,}", count=arm.lost) if arm.lost else f"{arm.rows:,}"


def _with_means(comparison: Comparison, lift: ListedLift) -> list[tuple[Arm, str]]:
    """The reference and the level."""
    w = comparison.w
    written = replace(amounts.of_outcome(w, lift.units), shared_place=comparison.size.shared_place)
    return [(arm, written.value(arm.mean)) for arm in _arms(w, lift)]


def _result_cells(comparison: Comparison, has_percent: bool) -> list[Cell]:
    sizes = [comparison.size, *[comparison.percent] * has_percent]
    is_withheld = comparison.verdict == "unreliable"
    numbers = (UNDEFINED if is_withheld or size is None else with_range(size) for size in sizes)
    return [*numbers, _verdict_cell(comparison)]


def _on_one_line(cell: Cell) -> Cell:
    if isinstance(cell, Mark):
        return replace(cell, text=cell.text.replace("\n", ", "))
    return cell.replace("\n", " ") if isinstance(cell, str) else cell


def _verdict_cell(comparison: Comparison) -> Cell:
    w, verdict = comparison.w, comparison.shown_verdict
    text, p_value = w.say(f"index.verdict.{verdict}"), (comparison.lift or comparison.line.entry).holm_p_value
    if verdict == "clear" and p_value is None and comparison.line.entry.warnings:
        return Mark(w.say("index.verdict.with_warning"), "warning")
    if p_value is not None and verdict not in ("unreliable", "untested"):
        text += "\n" + _short_p(p_value, w.wording.alpha)
    return Mark(text, TONES.get(verdict, "inconclusive"))


def _short_p(p_value: float, alpha: float) -> str:
    floor = min(SMALLEST_P, alpha)
    if p_value < floor:
        return f"p\xa0<\xa0{numbers.exact(floor)}"
    return "p\xa0>\xa00.99" if p_value > 0.99 else f"p\xa0=\xa0{numbers.number(p_value, 2, [alpha])}"


def _notes(comparisons: Sequence[Comparison], is_by_holm: bool) -> Iterator[str]:
    first, lifted = comparisons[0], [each for each in comparisons if each.lift]
    w = first.w
    if lifted:
        if any(each.answer.adjusted_for for each in lifted):
            yield w.say("index.note.means.adjusted")
        transformed = {
            each.line.entry.part: each.line for each in lifted if each.w.results.model.response.transform
        }
        if transformed and first.line.entry.outcome:
            yield w.say("index.note.typical", **named(w, list(transformed.values())))
        elif transformed:
            yield w.say("index.note.typical", names=phrases.outcome(w), count=1)
    if not all(_adds_up(each.line, each.size.shared_place) for each in lifted):
        yield w.say("index.note.rounded")
    yield w.say("index.note.range")
    if is_by_holm:
        yield w.say("index.note.holm")
        if any(each.is_lost_to_holm for each in comparisons):
            yield w.say("index.note.stricter")
