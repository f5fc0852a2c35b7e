"""Under the headline of several outcomes: a sentence or two on each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from regreport.report import amounts, phrases
from regreport.report.blocks import Block, Bullets, Paragraph
from regreport.report.index.comparisons import Comparison, is_one_question
from regreport.report.index.overview import listed
from regreport.report.writer import joined

MOST_TOLD = 6  # Of more outcomes, those with something to show. The table has them all.
WITH_A_SIZE = ("clear", "clear_alone", "fragile")
VERDICTS = (*WITH_A_SIZE, "unclear", "varies", "untested", "unreliable")


def blocks(answers: Sequence[Comparison], every: Sequence[Comparison]) -> Iterator[Block]:
    w = answers[0].w
    told = list(answers)
    if len(told) > MOST_TOLD:
        ranked = sorted(answers, key=lambda each: VERDICTS.index(each.verdict))
        told = [each for each in ranked if each.verdict != "unclear"][:MOST_TOLD]
    by_outcome = [_of_outcome(answer, every) for answer in told]
    shown = [each for own in by_outcome for each in own]
    if shown:
        intro, is_named = _what_is_compared(every)
        tested = sum(each.line.entry.holm_p_value is not None for each in answers)
        yield from [Paragraph(intro)] * bool(intro)
        yield Bullets([_point(own, is_named, tested) for own in by_outcome])
    remarks = []
    if told and len(told) < len(answers):
        remarks.append(w.say("outcomes.others", count=len(answers) - len(told)))
    if any({"clear", "unclear"} <= {each.verdict for each in own} for own in by_outcome):
        remarks.append(w.say("outcomes.not_a_contrast"))
    if all(each.verdict != "clear" for each in answers) and any(
        each.verdict == "unclear" for each in answers
    ):
        remarks.append(w.say("outcomes.not_none"))
    if remarks:
        yield Paragraph(joined(*remarks))


def _of_outcome(answer: Comparison, every: Sequence[Comparison]) -> list[Comparison]:
    """Each arm against the reference, and the clearest pair too if only that has something to show."""
    own = [each for each in every if each.line is answer.line and each.is_against_reference]
    is_news = all(VERDICTS.index(answer.verdict) < VERDICTS.index(each.verdict) for each in own)
    return [*own, answer] if is_news else own


def _what_is_compared(every: Sequence[Comparison]) -> tuple[str, bool]:
    """What all have in common, and whether that leaves nothing for each to say of itself."""
    first, w = every[0], every[0].w
    references = {each.arms[0] for each in every if each.lift and each.is_against_reference}
    if first.lift and is_one_question(every):
        return phrases.opening(
            w, w.say("outcomes.intro_of.pair", level=first.arms[1], reference=first.arms[0])
        ), True
    if is_one_question(every):
        return w.say("outcomes.intro_of.step", comparison=first.what), True
    if len(references) == 1 and all(each.lift for each in every):
        return w.say("outcomes.intro_of.arms", reference=references.pop()), False
    return "", False


def _point(own: Sequence[Comparison], is_named: bool, tested: int) -> Paragraph:
    w, sentences = own[0].w, []
    for verdict in VERDICTS:
        if alike := [each for each in own if each.shown_verdict == verdict]:
            sizes = listed(w, [_size(each, is_named) for each in alike])
            form = "unclear_for" if verdict == "unclear" and not is_named else verdict
            sentences.append(w.say(f"outcomes.point.{form}", sizes=sizes, total=tested))
    return Paragraph(joined(*sentences), lead=w.say("common.lead", title=own[0].line.name))


def _size(comparison: Comparison, is_named: bool) -> str:
    """As the table rounds it, on the scale of its own report."""
    w, lift, verdict = comparison.w, comparison.lift, comparison.verdict
    size = (comparison.percent if comparison.answer.scale == "percent" else None) or comparison.size
    text = size.estimate(signed=True)
    if verdict in WITH_A_SIZE:
        text = w.say(
            f"outcomes.size.{comparison.direction}", amount=size.estimate(), name=comparison.line.name
        )
    if lift and is_named:
        written = replace(amounts.of_outcome(w, lift.units), shared_place=comparison.size.shared_place)
        level, reference = written.value(lift.level_mean), written.value(lift.reference_mean)
        means = w.say("outcomes.size.means", level=level, reference=reference)
        if verdict == "clear" and comparison.percent and size is not comparison.percent:  # as on the chart
            means = w.say(
                "outcomes.size.relative", means=means, percent=comparison.percent.estimate(signed=True)
            )
        return w.say("common.labelled", label=text, unit=means) if verdict in WITH_A_SIZE else means
    if is_named:
        return text
    name = comparison.arms[1] if lift and comparison.is_against_reference else comparison.what
    return w.say(
        f"outcomes.size.{'of_arm' if verdict in WITH_A_SIZE else 'of_idle_arm'}", size=text, name=name
    )
