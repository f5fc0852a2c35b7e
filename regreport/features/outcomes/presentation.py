"""What several outcomes show together, the lesson on Holm's method, and what one's own report says of it."""

from collections.abc import Iterator, Sequence

from regreport.findings import Fact
from regreport.report import numbers, phrases
from regreport.report.blocks import Block, Calculation, Lesson, Paragraph
from regreport.report.formulas import calculation
from regreport.report.index.comparisons import Comparison, direction_clause, is_one_question
from regreport.report.index.overview import Line, listed, named, where
from regreport.report.names import shortened
from regreport.report.page_one.answer import lead_of, statement
from regreport.report.writer import Writer, joined

MOST_WORKED = 12
LONGEST_SUBJECT = 70  # characters
MOST_IN_HEADLINE = 3  # names; more outcomes are counted
FORMULA = "q_i = min(1, max(q_{i − 1}, (m − i + 1) × p_i))"


def among_outcomes(w: Writer) -> Iterator[Block]:
    """For page 1 of an outcome whose clear answer the index may not uphold."""
    outcome = w.results.outcome
    if outcome and outcome.may_be_chance and w.results.leading_answer:
        yield w.paragraph("outcomes.judged_alone", count=outcome.among)


def headline(answers: Sequence[Comparison], every: Sequence[Comparison]) -> str:
    """`every` has the other pairs of arms too."""
    clear = _clear(answers, every)
    if len(clear) == 1:
        is_of_arms = clear[0].lift and clear[0].line.entry.group is None  # whose size stands just below
        return (is_of_arms and _clause(clear, len(answers))) or _statement(clear[0])
    if clear:
        return _several_clear(clear, every, len(answers))
    if any(each.verdict == "fragile" for each in answers):
        return _not_firm(answers)
    return _leaning(answers) or _none_clear(answers, every)


def _leaning(answers: Sequence[Comparison]) -> str:
    """Where all point one way and most are borderline, "no clear difference" would be taken for none."""
    w, verdicts = answers[0].w, [each.verdict for each in answers]
    is_one_way = len({each.direction for each in answers}) == 1
    is_mostly_borderline = 2 * verdicts.count("clear_alone") >= len(answers)
    if not (is_one_way and is_mostly_borderline and set(verdicts) <= {"clear_alone", "unclear"}):
        return ""
    clause = _clause(answers, len(answers)) if answers[0].answer.kind == "level" else ""
    return clause and w.say("outcomes.headline.leaning", clause=clause)


def _not_firm(answers: Sequence[Comparison]) -> str:
    """Which way the doubtful differences point, or else the first one's own words."""
    found = [
        each for each in answers if each.verdict in ("fragile", "clear_alone") and each.difference.significant
    ]
    if len({each.direction for each in found}) == 1 and 1 < len(found) <= MOST_IN_HEADLINE:
        w, lines = found[0].w, [each.line for each in found]
        clause = direction_clause(found, found[0].direction, named(w, lines))
        if clause and found[0].answer.kind == "level":
            return w.say("outcomes.headline.not_firm", clause=clause)
    return _statement(next(each for each in (*found, *answers) if each.verdict == "fragile"))


def _clear(answers: Sequence[Comparison], every: Sequence[Comparison]) -> list[Comparison]:
    """For each outcome with a clear answer, the arms that differ from the reference, or else that answer."""
    found = []
    for answer in (each for each in answers if each.verdict == "clear"):
        own = (each for each in every if each.line is answer.line and each.is_against_reference)
        found += [each for each in own if each.verdict == "clear"] or [answer]
    return found


def _statement(comparison: Comparison) -> str:
    w = comparison.w
    if comparison.is_answer:
        return comparison.line.of_its_group(lead_of(w, comparison.answer).headline)
    return comparison.line.of_its_group(phrases.opening(w, statement(w, comparison.difference)))


def _question(answers: Sequence[Comparison], every: Sequence[Comparison]) -> tuple[str, dict[str, Fact]]:
    """Which words suit what was asked of all the outcomes, and their facts."""
    first = answers[0]
    if len({each.answer.variable for each in answers}) > 1:
        return "any", {}
    facts: dict[str, Fact] = {"variable": phrases.variable(first.w, first.answer.variable)}
    if first.answer.kind != "level":
        return "link", facts
    if not is_one_question(every):
        return "levels", facts
    reference, level = first.arms
    return "pair", {"level": level, "reference": reference}


def _none_clear(answers: Sequence[Comparison], every: Sequence[Comparison]) -> str:
    w = answers[0].w
    if not any(each.verdict in ("unclear", "clear_alone") for each in answers):
        return w.say("outcomes.headline.no_answer")
    form, facts = _question(answers, every)
    is_open = any(each.verdict in ("varies", "unreliable", "untested") for each in answers)
    return w.say("outcomes.headline.none_firm" if is_open else f"outcomes.headline.none.{form}", **facts)


def _several_clear(clear: Sequence[Comparison], every: Sequence[Comparison], total: int) -> str:
    """A headline that left out an arm with a clear result would say that it had none."""
    w = clear[0].w
    by_question: dict[str, list[Comparison]] = {}
    for each in clear:
        by_question.setdefault(each.what, []).append(each)
    first, *others = sorted(by_question.values(), key=len, reverse=True)
    if len(others) < MOST_IN_HEADLINE and all(_pattern(own) == _pattern(first) for own in others):
        arms = {"level": listed(w, [own[0].arms[1] for own in (first, *others)])} if others else {}
        if clause := _clause(first, total, **arms):
            return clause
    is_of_arms = all(each.lift and each.is_against_reference for each in clear)
    if is_of_arms and len(others) < MOST_IN_HEADLINE and (clause := _clause(first, total)):
        return w.say(
            "outcomes.headline.and_others", clause=clause, arms=listed(w, [own[0].arms[1] for own in others])
        )
    form, facts = _question(clear, every)
    lines = list({each.line.entry.part: each.line for each in clear}.values())
    key = f"outcomes.headline.some.{form.replace('pair', 'any')}"
    return phrases.opening(w, w.say(key, **facts, **_subject(lines, total)))


def _pattern(clear: Sequence[Comparison]) -> list[tuple[str, str, str]]:
    """Which outcomes differ from which reference, and which way."""
    return [(each.line.name, each.arms[0] if each.lift else each.what, each.direction) for each in clear]


def _clause(clear: Sequence[Comparison], total: int, **facts: Fact) -> str:
    """Visits are higher for offer than for control, and returns are lower."""
    higher = [each.line for each in clear if each.difference.estimate >= 0]
    lower = [each.line for each in clear if each.difference.estimate < 0]
    w = (higher or lower)[0].w
    clause = direction_clause(
        clear, "higher" if higher else "lower", _subject(higher or lower, total) | facts
    )
    if clause and higher and lower and len(clear) > 2:  # too many to take in at once; the main one is first
        return _clause(clear[:1], total, **facts)
    if clause and higher and lower and clear[0].lift:
        up, down = (
            w.say(f"outcomes.is.{way}", **_subject(own, total))
            for way, own in (("higher", higher), ("lower", lower))
        )
        arms = {"reference": clear[0].arms[0], "level": clear[0].arms[1]} | facts
        clause = w.say("outcomes.headline.arms", higher=up, lower=down, **arms)
    elif clause and higher and lower:
        clause = w.say("outcomes.headline.both_ways", clause=clause, **_subject(lower, total))
    return phrases.opening(w, clause) if clause else ""


def _subject(lines: Sequence[Line], total: int) -> dict[str, Fact]:
    """Their names, or their number where the names would fill a headline."""
    w, facts = lines[0].w, named(lines[0].w, lines)
    names = str(facts["names"])
    is_short = shortened(names, LONGEST_SUBJECT) == names and (len(lines) < total or total < MOST_IN_HEADLINE)
    if len(lines) == 1 or (len(lines) <= MOST_IN_HEADLINE and is_short):
        return facts
    portion = "both" if len(lines) == total == 2 else phrases.portion(len(lines), total)
    return {"names": w.say(f"outcomes.counted.{portion}", count=len(lines), total=total), "count": len(lines)}


def holm_lesson(lines: Sequence[Line]) -> Lesson | None:
    """None with fewer than two tests, where there is nothing to allow for."""
    p_values = {line.entry.part: line.entry.tested_p_value or 0 for line in lines}
    tested = [line for line in lines if line.entry.holm_p_value is not None]
    tested.sort(key=lambda line: p_values[line.entry.part])
    if len(tested) < 2:
        return None
    w, total = tested[0].w, len(tested)
    worked: list[Calculation | Paragraph] = []
    for place, line in enumerate(tested[:MOST_WORKED], 1):
        p_value, adjusted = p_values[line.entry.part], line.entry.holm_p_value or 0
        worked += _step(line, place, total - place + 1, p_value, adjusted)
    if total > MOST_WORKED:
        worked.append(w.paragraph("outcomes.lesson.rest", count=total - MOST_WORKED))

    verdicts = {
        key: [line for line in tested if line.entry.verdict == key] for key in ("clear", "clear_alone")
    }
    meaning = [w.say("outcomes.lesson.meaning")]
    if verdicts["clear"]:
        meaning.append(w.say("outcomes.lesson.clear", where=where(verdicts["clear"], total)))
    if verdicts["clear_alone"]:
        meaning.append(w.say("outcomes.lesson.clear_alone", **named(w, verdicts["clear_alone"])))
    of_pairs = [lift.verdict for line in tested for lift in line.entry.lifts]
    if not verdicts["clear_alone"] and "clear_alone" not in of_pairs:
        meaning.append(w.say("outcomes.lesson.unchanged"))
    facts: dict[str, Fact] = {
        "total": total,
        "risk": 1 - (1 - w.wording.alpha) ** total,
        "each": w.wording.alpha,
    }
    title, question, legend = (
        w.say(f"outcomes.lesson.{key}", **facts) for key in ("title", "question", "legend")
    )
    if any(line.entry.lifts[1:] for line in tested):
        legend = joined(legend, w.say("outcomes.lesson.pairs"))
    return Lesson(title, question, [FORMULA], legend, worked, joined(*meaning))


def _step(
    line: Line, place: int, factor: int, p_value: float, adjusted: float
) -> list[Calculation | Paragraph]:
    """The product, in the digits of the table, and why the adjusted p-value is another if it is."""
    w, product = line.w, factor * p_value
    symbol, limits = f"{factor} × p_{place}", [w.wording.alpha]
    worked = calculation(symbol, "m * p", product, {"m": factor, "p": p_value}, 3, limits)
    steps: list[Calculation | Paragraph] = [Paragraph(w.say("outcomes.lesson.step.name", name=line.name))]
    steps.append(worked or Calculation(symbol, "", numbers.number(product, 3, limits)))
    if product < adjusted:
        steps.append(w.paragraph("outcomes.lesson.step.raised", p=adjusted))
    elif product > 1:
        steps.append(w.paragraph("outcomes.lesson.step.capped"))
    return steps
