"""The parts of page 1 in their order, within its limit of words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from regreport import slices
from regreport.features.calibration.presentation import calibration_lead
from regreport.features.changes.presentation.review import alert, review
from regreport.features.changes.presentation.since import since
from regreport.features.criteria import presentation as criteria
from regreport.features.drift import presentation as drift
from regreport.features.experiment.presentation import arms_table
from regreport.features.outcomes.presentation import among_outcomes
from regreport.features.prediction.presentation import beside_the_lead
from regreport.features.what_if import presentation as what_if
from regreport.findings import Finding
from regreport.report.blocks import (
    Block,
    Equation,
    Heading,
    Notice,
    Paragraph,
    Picture,
    SignOff,
    Table,
    cell_text,
)
from regreport.report.document import Summary, report_masthead
from regreport.report.page_one import answer, concerns, further, others, reliability
from regreport.report.page_one.answer import Lead
from regreport.report.page_one.reliability import next_steps
from regreport.report.tables import equation
from regreport.report.writer import Writer, joined
from regreport.results.answer import Difference

MOST_WORDS = 300
WORDS_IN_CHART = 40  # its ticks and labels, with the page's footer
MOST_OTHER_RESULTS = 4
MOST_HYPOTHESES = 2


def summary(w: Writer) -> Summary:
    results = w.results
    opening, fault = lead(w), _fault(w)
    chart = w.picture("answer")
    parts: dict[str, list[Block]] = {
        "review": list(review(w)),
        "answer": list(_answer(w, opening, is_withheld=fault is not None)),
        "criteria": list(criteria.lines(w)),
        "changes": list(since(w)),
        "chart": [chart] if chart else [],
        "reliability": list(reliability.assessment(w)),
        "next": [next_steps(w, criteria.next_step(w))],
        "more": [],
        "sign_off": [SignOff(results.config.report.sign_off)] if results.config.report.sign_off else [],
    }
    if fault is None:
        head = report_masthead(w)
        used = len(joined(head.title, head.byline, head.purpose, opening.headline).split())
        used += WORDS_IN_CHART + sum(map(word_count, parts.values()))
        told = []
        for difference, sentence in further.sentences(w):
            if used + len(sentence.split()) <= MOST_WORDS:
                used += len(sentence.split())
                parts["answer"].append(Paragraph(sentence))
                told.append(difference)
        parts["more"] = _minor_results(w, opening, MOST_WORDS - used, told)
    return Summary.of(
        w.say("common.sections.summary"),
        opening.headline,
        opening.tone,
        criteria.verdict(w),
        parts,
        alert(w),
    )


def lead(w: Writer) -> Lead:
    """That of the goal, unless a fault, a calibration, drift or a criterion is more urgent."""
    results = w.results
    if fault := _fault(w):
        return answer.withheld(w, fault, results.leading_answer)
    if results.calibration:
        return calibration_lead(w, results.calibration)
    presentation = slices.presenting(results.goal)
    opening: Lead = (presentation and presentation.lead(w)) or what_if.leading(w, answer.lead(w))
    if drift.told(results):
        return drift.lead(w, opening)
    if (failure := criteria.failure(w)) and not w.reliability.departs_from_forecast:
        return replace(opening, headline=failure, interval=opening.sentence, tone="warning")
    return opening


def _fault(w: Writer) -> Finding | None:
    """The serious finding that takes the headline."""
    code = w.reliability.withheld_by
    return concerns.with_code(w, code) if code else None


def _answer(w: Writer, opening: Lead, is_withheld: bool) -> Iterator[Block]:
    if text := joined(opening.interval, *opening.details):
        yield Paragraph(text)
    yield from among_outcomes(w)
    yield from opening.blocks
    if not is_withheld and (verdicts := list(answer.hypotheses(w))[:MOST_HYPOTHESES]):
        yield Paragraph("", lead=" ".join(verdicts))
    if not (is_withheld or opening.tells_what_if):
        yield from what_if.statements(w)


def _minor_results(w: Writer, opening: Lead, most_words: int, told: Sequence[Difference]) -> list[Block]:
    """As many as the page's words allow, the weightiest first. Later sections hold them all."""
    blocks: list[Block] = []
    for block in _asides(w):
        if word_count([*blocks, block]) <= most_words:
            blocks.append(block)
    if w.results.calibration or w.results.only_predicts or opening.tells_what_if:
        return blocks
    if w.results.answer and w.results.answer.status == "fragile" and not w.results.further_answers:
        return blocks  # the other results come from the same doubtful fit
    if w.results.experiment and told and not w.results.further_answers:
        return blocks  # every arm has been answered for, and nothing else was assigned
    for rows in range(MOST_OTHER_RESULTS, 0, -1):
        table = list(others.other_results(w, rows, told))
        if word_count([*blocks, *table]) <= most_words:
            return [*blocks, *table]
    return blocks


def _asides(w: Writer) -> Iterator[Block]:
    results = w.results
    if results.experiment:
        yield arms_table(w, results.experiment)
    if results.is_applied and results.answer and not (results.calibration or results.only_predicts):
        yield Paragraph(answer.lead(w).sentence, lead=w.say("summary.predicted.model"))
    yield from beside_the_lead(w)
    # Elsewhere the lead has given the slope, and the equation would round it another way.
    is_plain_line = results.model.shape in ("line", "origin_line") and results.model.response.is_column
    is_used = results.calibration or results.goal == "predict"
    if (
        is_used
        and is_plain_line
        and results.answer
        and results.answer.kind == "step"
        and not results.answer.period
    ):
        yield Equation(equation(w))


def word_count(blocks: Iterable[Block]) -> int:
    return sum(len(text.split()) for block in blocks for text in texts(block))


def texts(block: Block) -> Iterable[str]:
    match block:
        case Paragraph():
            return block.lead, block.text
        case Heading() | Equation():
            return (block.text,)
        case Notice():
            return block.mark.text, block.text
        case Table():
            return *block.head, *(cell_text(cell) for row in block.rows for cell in row), block.note
        case Picture():
            return block.title, block.caption
        case SignOff():
            return *block.roles, "role name signature date"
    return ()
