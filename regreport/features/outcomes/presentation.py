"""What several outcomes show together, the lesson on Holm's method, and what one's own report says of it."""

from collections.abc import Iterator, Sequence
from functools import reduce

from regreport.findings import Fact
from regreport.report import numbers, phrases
from regreport.report.blocks import Block, Calculation, Lesson, Paragraph
from regreport.report.formulas import calculation
from regreport.report.index.comparisons import Comparison, direction_clause, is_one_question
from regreport.report.index.overview import Line, listed, named, where
from regreport.report.page_one.answer import lead_of, likely_range, statement
from regreport.report.writer import Writer, joined

MOST_SPELT_OUT, MOST_WORKED = 3, 12
LONGEST_SUBJECT = 70  # characters
MOST_IN_HEADLINE = 3  # names; more outcomes are counted
DOUBTS = ("clear_alone", "fragile_alone", "fragile", "unreliable", "untested", "varies", "unclear")
FORMULA = "q_i = min(1, max(q_{i − 1}, (m − i + 1) × p_i))"


def among_outcomes(w: Writer) -> Iterator[Block]:
    """For page 1 of an outcome whose clear answer the index may not uphold."""
    outcome = w.results.outcome
    if outcome and outcome.may_be_chance and w.results.leading_answer:
        yield w.paragraph("outcomes.judged_alone", count=outcome.among)


def news(answers: Sequence[Comparison], every: Sequence[Comparison]) -> tuple[str, list[str]]:
    """The headline, and the sentences under it. `every` has the other pairs of arms too."""
    w = answers[0].w
    clear = _clear(answers, every)
    if len(clear) == 1:
        headline, sentences = clear[0].line.of_its_group(_statement(clear[0])), [_size(clear[0])]
    elif clear:
        headline, sentences = _several_clear(clear, every, len(answers))
    elif any(each.verdict == "fragile" for each in answers):
        headline, sentences = _not_firm(answers)
    elif leaning := _leaning(answers):
        return leaning
    else:
        headline, sentences = _none_clear(answers, every), []
    if clear:
        sentences += _idle_arms(every)
    is_told = not clear and bool(sentences)  # the sizes of the doubtful ones
    tested = sum(each.line.entry.holm_p_value is not None for each in answers)
    for verdict in DOUBTS:
        doubted = [each for each in answers if _doubt(each) == verdict]
        if lines := [each.line for each in doubted]:
            key = (
                "outcomes.doubt.all_unclear" if verdict == "unclear" and len(lines) == len(answers) else None
            )
            has_sizes = verdict in ("clear_alone", "unclear", "fragile", "fragile_alone") and not is_told
            text = w.say(
                key or f"outcomes.doubt.{verdict}",
                total=tested,
                names=_with_sizes(doubted) if has_sizes else named(w, lines)["names"],
                count=len(lines),
            )
            sentences.append(phrases.opening(lines[0].w, text))
    if {each.verdict for each in answers} in ({"clear_alone"}, {"clear_alone", "unclear"}):
        sentences.append(w.say("outcomes.doubt.all_unclear"))
    return headline, sentences


def _leaning(answers: Sequence[Comparison]) -> tuple[str, list[str]] | None:
    """Where all point one way and most are borderline, "no clear difference" would be taken for none."""
    w, verdicts = answers[0].w, [each.verdict for each in answers]
    directions = {"higher" if each.difference.estimate >= 0 else "lower" for each in answers}
    is_mostly_borderline = 2 * verdicts.count("clear_alone") >= len(answers)
    if len(directions) > 1 or not is_mostly_borderline or not set(verdicts) <= {"clear_alone", "unclear"}:
        return None
    if answers[0].answer.kind != "level" or not (clause := _clause(answers, len(answers))):
        return None
    return w.say("outcomes.headline.leaning", clause=clause), [_sizes(answers), w.say("outcomes.leaning")]


def _with_sizes(comparisons: Sequence[Comparison]) -> str:
    """Visits (+0.9) and spend (−$3). With several arms a size alone would not say which it is of."""
    w = comparisons[0].w
    return listed(
        w,
        [
            each.line.phrase
            if each.line.entry.lifts[1:]
            else w.say("common.labelled", label=each.line.phrase, unit=each.size.estimate(signed=True))
            for each in comparisons
        ],
    )


def _idle_arms(every: Sequence[Comparison]) -> Iterator[str]:
    """A lead about the arms that differ would leave the reader wondering about the others."""
    lifted = [each for each in every if each.lift and each.is_against_reference]
    telling = {each.arms for each in lifted if each.verdict != "unclear"}
    idle = list(dict.fromkeys(each.arms for each in lifted if each.arms not in telling))
    if len({reference for reference, _ in idle}) == 1:
        w, arms = every[0].w, [arm for _, arm in idle]
        yield w.say("outcomes.idle_arms", arms=listed(w, arms), reference=idle[0][0])


def _doubt(answer: Comparison) -> str:
    return "fragile_alone" if answer.verdict == "fragile" and answer.is_lost_to_holm else answer.verdict


def _not_firm(answers: Sequence[Comparison]) -> tuple[str, list[str]]:
    """Which way the doubtful differences point and how large they are, or else the first one's own words."""
    w = answers[0].w
    found = [
        each for each in answers if each.verdict in ("fragile", "clear_alone") and each.difference.significant
    ]
    directions = {"higher" if each.difference.estimate >= 0 else "lower" for each in found}
    if len(directions) == 1 and 1 < len(found) <= MOST_IN_HEADLINE:
        clause = direction_clause(found, directions.pop(), named(w, [each.line for each in found]))
        if clause and found[0].answer.kind == "level":
            return w.say("outcomes.headline.not_firm", clause=clause), [_sizes(found)]
    first = next(each for each in (*found, *answers) if each.verdict == "fragile")
    return first.line.of_its_group(_statement(first)), [_size(first)]


def _clear(answers: Sequence[Comparison], every: Sequence[Comparison]) -> list[Comparison]:
    """For each outcome with a clear answer, the arms that differ from the reference, or else that answer."""
    found = []
    for answer in (each for each in answers if each.verdict == "clear"):
        own = (each for each in every if each.line is answer.line and each.is_against_reference)
        found += [each for each in own if each.verdict == "clear"] or [answer]
    return found


def _sizes(comparisons: Sequence[Comparison], is_named: bool = False) -> str:
    """As the table has them, on the scale of each one's own report."""
    w = comparisons[0].w
    sizes = [(each.percent if each.answer.scale == "percent" else None) or each.size for each in comparisons]
    amounts = [size.estimate(signed=True) for size in sizes]
    if len(comparisons) == 1 and not is_named:
        return w.say("outcomes.estimate", size=amounts[0])
    each = [
        w.say("index.each", amount=amount, name=comparison.line.phrase)
        for amount, comparison in zip(amounts, comparisons, strict=True)
    ]
    if len(each) == 1:
        return w.say("outcomes.estimate", size=each[0])
    return w.say("outcomes.estimates", sizes=listed(w, each))


def _statement(comparison: Comparison) -> str:
    w = comparison.w
    if comparison.is_answer:
        return lead_of(w, comparison.answer).headline
    return phrases.opening(w, statement(w, comparison.difference))


def _size(comparison: Comparison) -> str:
    """Its interval, and the same in percent."""
    w, percent = comparison.w, comparison.percent
    interval = (
        lead_of(w, comparison.answer).interval
        if comparison.is_answer
        else likely_range(w, comparison.difference)
    )
    if percent is None or comparison.answer.scale == "percent":
        return interval
    direction = "higher" if percent.size.estimate >= 0 else "lower"
    return joined(interval, w.say(f"outcomes.in_percent.{direction}", amount=percent.estimate()))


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


def _several_clear(
    clear: Sequence[Comparison], every: Sequence[Comparison], total: int
) -> tuple[str, list[str]]:
    """The comparison that is clear for most outcomes leads. Each other has a sentence."""
    w = clear[0].w
    by_question: dict[str, list[Comparison]] = {}
    for each in clear:
        by_question.setdefault(each.what, []).append(each)
    first, *others = sorted(by_question.values(), key=len, reverse=True)
    if others and all(_pattern(own) == _pattern(first) for own in others) and len(others) < MOST_SPELT_OUT:
        arms = [own[0].arms[1] for own in (first, *others)]
        if headline := _clause(first, total, level=listed(w, arms)):
            sizes = zip(arms, map(_sizes, (first, *others)), strict=True)
            return headline, [
                w.say("outcomes.for_arm", arm=arm, sizes=text[0].lower() + text[1:]) for arm, text in sizes
            ]
    if others and len(others) < MOST_SPELT_OUT and (told := _arm_by_arm([first, *others], total)):
        return told
    if (
        clear[0].answer.kind == "level"
        and len(others) < MOST_SPELT_OUT
        and (headline := _clause(first, total))
    ):
        sentences = [_sizes(first)]
        for own in others:
            sentences += [f"{_clause(own, total) or _statement(own[0])}.", _sizes(own)]
        return headline, sentences
    form, facts = _question(clear, every)
    lines = list({each.line.entry.part: each.line for each in clear}.values())
    key = f"outcomes.headline.some.{form.replace('pair', 'any')}"
    headline = _clause(clear, total) or phrases.opening(w, w.say(key, **facts, **_subject(lines, total)))
    return headline, [each.line.of_its_group(f"{_statement(each)}.") for each in clear[:MOST_SPELT_OUT]]


def _arm_by_arm(arms: Sequence[Sequence[Comparison]], total: int) -> tuple[str, list[str]] | None:
    """A headline that left out an arm with a clear result would say that it had none."""
    w, clauses, sentences = arms[0][0].w, [], []
    if not all(each.lift and each.is_against_reference for own in arms for each in own):
        return None
    for own in arms:
        arm, directions = own[0].arms[1], {each.difference.estimate >= 0 for each in own}
        form = "differ" if len(directions) > 1 else "higher" if directions.pop() else "lower"
        clauses.append(
            w.say(f"outcomes.of_arm.{form}", arm=arm, **_subject([each.line for each in own], total))
        )
        sizes = _sizes(own, is_named=True)
        sentences.append(w.say("outcomes.for_arm", arm=arm, sizes=sizes[0].lower() + sizes[1:]))

    def and_also(first: str, second: str) -> str:
        return w.say("outcomes.of_arm.and", first=first, second=second)

    headline = w.say(
        "outcomes.headline.arms", reference=arms[0][0].arms[0], clauses=reduce(and_also, clauses)
    )
    return headline, sentences


def _pattern(clear: Sequence[Comparison]) -> list[tuple[str, str, bool]]:
    """Which outcomes differ from which reference, and which way."""
    return [
        (each.line.name, each.arms[0] if each.lift else each.what, each.difference.estimate >= 0)
        for each in clear
    ]


def _clause(clear: Sequence[Comparison], total: int, **facts: Fact) -> str:
    """Visits are higher for offer than for control, and returns are lower."""
    higher = [each.line for each in clear if each.difference.estimate >= 0]
    lower = [each.line for each in clear if each.difference.estimate < 0]
    w = (higher or lower)[0].w
    clause = direction_clause(
        clear, "higher" if higher else "lower", _subject(higher or lower, total) | facts
    )
    if clause and higher and lower:
        clause = w.say("outcomes.headline.both_ways", clause=clause, **_subject(lower, total))
    return phrases.opening(w, clause) if clause else ""


def _subject(lines: Sequence[Line], total: int) -> dict[str, Fact]:
    """Their names, or their number where the names would fill a headline."""
    w, facts = lines[0].w, named(lines[0].w, lines)
    if len(lines) == 1 or (len(lines) <= MOST_IN_HEADLINE and len(str(facts["names"])) <= LONGEST_SUBJECT):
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
