"""The answer in words: a headline, and the sentences that qualify it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from regreport.features.adoption import presentation as adoption
from regreport.findings import Fact, Finding, undermining
from regreport.report import amounts, numbers, phrases
from regreport.report.amounts import Amounts
from regreport.report.blocks import Block
from regreport.report.names import shortened
from regreport.report.page_one import concerns, others, reversal
from regreport.report.sections.sensitivity import analysis_phrase
from regreport.report.writer import Writer, joined
from regreport.results.answer import Answer, Change, Difference, Retest, Size
from regreport.results.model import LOG_BASES

MOST_NAMED = 4
LONGEST_LIST = 110  # characters, within which more than that are named
GROUP_WORDS = ("group", "arm", "집단", "그룹")
MOST_EXTRA_DIGITS = 2
FAR_WIDER = 1.1  # a ratio of gaps that shows on a chart
MANIFOLD = 300  # percent, from which a ratio is easier to picture


@dataclass(frozen=True)
class Lead:
    """What a report says first."""

    headline: str  # without a full stop
    interval: str = ""  # the sentence without which the headline should not be quoted
    details: list[str] = field(default_factory=list)
    tone: str = "plain"
    blocks: list[Block] = field(default_factory=list)
    tells_what_if: bool = False

    @property
    def sentence(self) -> str:
        return joined(f"{self.headline}.", self.interval)


def lead(w: Writer) -> Lead:
    answer = w.results.answer
    if answer:
        return lead_of(w, answer)
    if finding := fault(w, None):
        return withheld(w, finding, None)
    return _without_answer(w)


def lead_of(w: Writer, answer: Answer) -> Lead:
    if finding := fault(w, answer):
        return withheld(w, finding, answer)
    details = list(_details(w, answer))
    turned = reversal.reversal_of(w.results, answer)
    if w.results.is_untested(answer) and not turned:
        return Lead(_untested(w, answer), _best_estimate(w, answer), [_few_groups(w), *details], "warning")
    if turned and turned.kind == "sharpens":
        return _sharpened(w, answer, turned.retest)
    if turned:
        as_modelled = w.say(f"answer.reversal.{_as_modelled(turned)}", statement=statement(w, answer))
        details = [_other_estimate(w, answer, turned.retest), adjusted_for(w, answer)]
        details += adoption.details(w, answer)
        interval = joined(as_modelled, likely_range(w, answer))
        return Lead(reversal.headline(w, answer, turned), interval, details, tone="warning")
    if shape := _hidden_by_average(w, answer):
        is_flat_hump = not answer.significant and phrases.turns(w, answer.variable)
        return Lead(phrases.opening(w, shape), "" if is_flat_hump else _best_estimate(w, answer), details)
    bend, is_turned = concerns.bend_in(w, answer.variable), w.reliability.verdict == "misses_pattern"
    is_turned |= any(each.overturns for each in undermining(w.results.findings, "shape")) and bool(bend)
    if answer.level is None and (
        (answer.status == "fragile" and is_turned) or (bend and not answer.significant)
    ):
        key = "answer.shaped_curve" if bend else "answer.curve"
        curve = phrases.opening(w, w.say(key, bend=bend, count=_count(w, answer), **_form(w, answer)[1]))
        average = w.say("answer.straight_line", statement=statement(w, answer))
        interval = joined(average, likely_range(w, answer) if answer.significant else "")
        if concerns.goes_both_ways(w, answer.variable):
            interval = w.say("answer.no_one_slope")
        return Lead(curve, joined(interval, _both_drift(w, answer)), details, tone="warning")
    return _with_estimate(w, answer, details)


def _sharpened(w: Writer, answer: Answer, retest: Retest) -> Lead:
    """The same estimate is clear in an analysis that leaves less noise, as by pairs."""
    facts = {"analysis": analysis_phrase(w, retest), "statement": statement(w, answer, retest)}
    sized = amounts.of_difference(w, answer)
    low, high = replace(sized, size=retest.per_step, shared_place=sized.place()).ends() or ("", "")
    wide = amounts.range_of(w, sized.ends(signed=True))
    details = [w.say("answer.reversal.as_given", range=wide), adjusted_for(w, answer)]
    interval = w.say("answer.range.one_way", low=low, high=high)
    return Lead(w.say("answer.reversal.restated", **facts), interval, details, tone="warning")


def _with_estimate(w: Writer, answer: Answer, details: list[str]) -> Lead:
    is_shown = _is_shown(answer)
    headline = statement(w, answer) if is_shown else _nothing_clear(w, answer)
    is_stated = is_shown or (_is_lost_to_dependence(w, answer) and _form(w, answer)[0] == "trend")
    interval = likely_range(w, answer) if is_stated else _best_estimate(w, answer)
    interval = joined(interval, _for_twice_as_much(w, answer))
    if _is_lost_to_dependence(w, answer):
        details.insert(0, _both_drift(w, answer) or _few_groups(w))
    if _form(w, answer)[0] == "interaction":
        interval = joined(_size_of_interaction(w, answer), likely_range(w, answer))
    if answer.status == "fragile" and not is_shown:
        undecided = w.say("answer.undecided", link=phrases.link(w, answer))
        return Lead(undecided, interval, details, tone="warning")
    if answer is w.results.answer and w.reliability.verdict == "in_direction" and answer.resizing_retest:
        other = _other_size(w, answer, answer.resizing_retest)
        headline = phrases.opening(w, w.say("answer.resized.headline", statement=headline))
        return Lead(headline, joined(interval, other), details, tone="warning")
    if answer.status == "fragile":
        return Lead(w.say("answer.fragile", statement=headline), interval, details, tone="warning")
    if is_shown and (column := _may_explain(w, answer)):
        details.append(w.say("answer.but_not_beside", column=phrases.variable(w, column)))
        return Lead(w.say("answer.qualified.overall", statement=headline), interval, details, "warning")
    if is_shown and (overall := _of_all_groups(w, answer)):
        headline, interval = overall, joined(w.say("answer.clearest_pair", statement=headline), interval)
    elif is_shown:
        headline = _qualified(w, answer, headline)
    elif answer.unadjusted and answer.unadjusted.significant and answer.significant is False:
        is_clause = is_stated or _is_lost_to_dependence(w, answer) or is_borderline(w, answer)
        headline = w.say(f"answer.{'qualified' if is_clause else 'unclear'}.adjusted", statement=headline)
    return Lead(phrases.opening(w, headline), interval, details)


def _other_size(w: Writer, answer: Answer, retest: Retest) -> str:
    sized = amounts.of_difference(w, answer)
    amount = sized.written(retest.per_step.estimate, most_digits=amounts.MOST_HEADLINE_DIGITS)
    return w.say("answer.resized.alternative", analysis=analysis_phrase(w, retest), amount=amount)


def _may_explain(w: Writer, answer: Answer) -> str | None:
    """The unused column beside which the link is no longer clear."""
    if answer is not w.results.answer or w.reliability.verdict != "with_caution":
        return None
    return answer.unused_column.column if answer.unused_column else None


def _count(w: Writer, answer: Answer) -> int:
    return 1 + phrases.is_plural(phrases.compared(w, answer))


def _of_all_groups(w: Writer, answer: Answer) -> str:
    """A headline in place of that of the clearest pair, where that would be an odd one."""
    facts = _form(w, answer)[1] | {"count": _count(w, answer)}
    if ends := _ends_of_wider_gap(w, answer):
        return w.say("answer.ends", **ends, **facts)
    are_many = len(w.names.levels(answer.variable)) > MOST_NAMED and not w.results.experiment
    is_lesser = _is_one_of_pairs(w, answer) and not _is_widest(w, answer)
    return w.say("answer.differs", **facts) if are_many and is_lesser and answer.status == "clear" else ""


def _ends_of_wider_gap(w: Writer, answer: Answer) -> dict[str, Fact]:
    """The highest and the lowest group, where the clearest pair is not the one that the eye picks."""
    pairs = [each for each in w.results.contrasts if each.variable == answer.variable]
    levels = {level for each in pairs for level in (each.level, each.reference)}
    if not _is_one_of_pairs(w, answer) or len(pairs) != math.comb(len(levels), 2) or w.results.experiment:
        return {}
    widest = max(pairs, key=lambda each: numbers.steady(abs(each.modelled.estimate)))
    is_another = abs(widest.modelled.estimate) > FAR_WIDER * abs(answer.modelled.estimate)
    if not (is_another and widest.significant and widest.fewest_rows > 1) or answer.status != "clear":
        return {}
    lowest, highest = _groups(w, widest)[:: 1 if widest.estimate > 0 else -1]
    return {"lowest": lowest, "highest": highest}


def _is_widest(w: Writer, answer: Answer) -> bool:
    pairs = [each for each in w.results.contrasts if each.variable == answer.variable]
    gaps = (numbers.steady(abs(each.modelled.estimate)) for each in pairs)
    has_all_pairs = len(pairs) == math.comb(len(w.names.levels(answer.variable)), 2)
    return has_all_pairs and numbers.steady(abs(answer.modelled.estimate)) >= max(gaps)


def _qualified(w: Writer, answer: Answer, clause: str) -> str:
    """With the words that a headline would mislead without, since it is often quoted alone."""
    plain = answer.unadjusted
    is_comparable = _form(w, answer)[0] in ("verb", "comparable")
    if plain and plain.estimate * answer.estimate < 0 and not is_comparable:
        return w.say("answer.qualified.adjusted", statement=clause)
    if answer.level is None and concerns.bend_in(w, answer.variable) and not answer.averaged_over:
        return w.say("answer.qualified.on_average", statement=clause)
    is_guessed = w.names.is_guessed(w.results.model.response.inner)
    if is_guessed and re.match(r"“|[a-z]\w", phrases.opening(w, clause)):  # pH takes no capital
        return w.say("answer.qualified.on_average", statement=clause)
    return clause


def _other_estimate(w: Writer, answer: Answer, retest: Retest) -> str:
    return reversal.other_estimate(w, answer, retest, statement(w, answer, retest))


def _as_modelled(turned: reversal.Reversal) -> str:
    return "with_all_rows" if turned.kind == "rows" else "at_face_value"


def _is_shown(answer: Answer) -> bool:
    return answer.significant is not False and answer.status != "unclear"


def fault(w: Writer, answer: Answer | None) -> Finding | None:
    """The serious finding that makes the answer unreliable."""
    for finding in concerns.serious(w):
        if answer is None or finding.code in answer.undermined_by:
            return finding
    return None


def withheld(w: Writer, finding: Finding, answer: Answer | None) -> Lead:
    """The problem in place of the number."""
    problem = concerns.problem(w, finding).removesuffix(".")
    outcome = phrases.outcome(w)
    if answer is None:
        asked = w.say("answer.withheld.any", outcome=outcome)
    else:
        asked = w.say("answer.withheld.link", outcome=outcome, variable=phrases.variable(w, answer.variable))
    return Lead(w.say("answer.unreliable", problem=problem), asked, tone="serious")


def statement(w: Writer, difference: Difference, retest: Retest | None = None) -> str:
    """The estimate, or that of a retest, as a clause: men are paid about 1.7% more than comparable women."""
    form, facts = _form(w, difference)
    sized = amounts.of_difference(w, difference)
    if retest:
        sized = replace(sized, size=retest.per_step, shared_place=sized.place())
    if form in ("interaction", "term"):
        return w.say(f"answer.{form}.clear", amount=sized.estimate(signed=True), **facts)
    direction = "higher" if (retest or difference).estimate >= 0 else "lower"
    clause = w.say(f"answer.{form}.{direction}", amount=sized.estimate(), **facts)
    if difference.scale == "percent" and sized.size.estimate >= MANIFOLD:
        times = numbers.written(numbers.honest(1 + sized.size.estimate / 100, 2, []))
        clause = w.say("answer.times", statement=clause, times=times)
    if place := phrases.place(w, difference):
        return w.say("answer.placed", place=place, statement=clause)
    return clause


def likely_range(w: Writer, difference: Difference) -> str:
    sized, size = amounts.of_difference(w, difference), difference.per_step
    if size.ci_low is None or size.ci_high is None or w.results.model.perfect:
        return w.say("answer.range.exact" if w.results.model.perfect else "answer.range.undefined")
    if w.results.is_untested(difference):
        low, high = sized.ends(signed=True) or ("", "")
        return w.say("answer.range.untested", low=low, high=high)
    is_signed = _form(w, difference)[0] in ("interaction", "term")
    if size.ci_low <= 0 <= size.ci_high and not is_signed:
        low, high = sized.ends(signed=True) or ("", "")
        return w.say("answer.range.both_ways", low=low, high=high)
    low, high = sized.ends(is_signed) or ("", "")
    return w.say("answer.range.one_way", low=low, high=high)


def _size_of_interaction(w: Writer, answer: Answer) -> str:
    comparisons = "; ".join(others.comparison(w, part) for part in answer.parts)
    amount = amounts.of_difference(w, answer).estimate(signed=True)
    return w.say("answer.interaction.size", amount=amount, comparisons=comparisons)


def _best_estimate(w: Writer, answer: Answer) -> str:
    return joined(w.say("answer.best_estimate", statement=statement(w, answer)), likely_range(w, answer))


def _untested(w: Writer, answer: Answer) -> str:
    return phrases.opening(w, w.say("answer.untested", **_form(w, answer)[1]))


def _nothing_clear(w: Writer, answer: Answer) -> str:
    form, facts = _form(w, answer)
    if answer.chosen_by == "strongest" and answer.candidates > 1 and answer.status == "unclear":
        form = "any"
    elif _has_contrasts(w, answer):
        form = "levels"
    elif _is_lost_to_dependence(w, answer) and form != "interaction":
        if form == "trend":
            return w.say("answer.may_be_swing", statement=statement(w, answer))
        return w.say(
            "answer.curve" if w.reliability.verdict == "misses_pattern" else "answer.may_be_chance", **facts
        )
    elif is_borderline(w, answer) and form != "interaction":
        return w.say("answer.borderline", link=phrases.link(w, answer))
    elif form in ("verb", "level", "comparable", "groups"):
        form = "pair"
    elif answer.kind == "level":
        form = "levels"
    elif form not in ("trend", "double", "interaction"):
        form = "link"
    return w.say(f"answer.unclear.{form}", **facts | {"variable": phrases.control(w, answer.variable)})


def _is_lost_to_dependence(w: Writer, answer: Answer) -> bool:
    """The chart shows a pattern, which would be clear if the rows were unrelated."""
    is_related = not {"cluster", "order_by"}.isdisjoint(w.results.model.covariance_facts)
    is_seen = any(each.scenario == "classical" and each.flips for each in answer.retests)
    return is_related and is_seen and answer.status == "unclear" and answer.significant is False


def _both_drift(w: Writer, answer: Answer) -> str:
    time = w.results.model.covariance_facts.get("order_by")
    is_of_two_series = time not in (None, answer.variable) and not phrases.trend_period(w, answer)
    return w.say("answer.both_drift") if is_of_two_series and not answer.significant else ""


def _few_groups(w: Writer) -> str:
    facts = w.results.model.covariance_facts
    if "cluster" not in facts or "east" in facts:
        return ""
    return w.say(
        "answer.few_groups", column=phrases.variable(w, str(facts["cluster"])), count=facts["clusters"]
    )


def is_borderline(w: Writer, answer: Answer) -> bool:
    """Robust errors that nobody asked for leave open what classical ones would call clear."""
    is_robust = w.results.model.covariance_reason in ("few_rows_decide", "uneven_spread")
    return (
        is_robust
        and answer.status == "unclear"
        and any(each.scenario == "classical" and each.flips for each in answer.retests)
    )


def _has_contrasts(w: Writer, answer: Answer) -> bool:
    return any(contrast.variable == answer.variable for contrast in w.results.contrasts)


def _is_one_of_pairs(w: Writer, answer: Answer) -> bool:
    """An average over several levels, as in an event study, is none."""
    compared = (answer.variable, {answer.level, answer.reference})
    return any((pair.variable, {pair.level, pair.reference}) == compared for pair in w.results.contrasts)


def _form(w: Writer, difference: Difference) -> tuple[str, dict[str, Fact]]:
    """Which sentence suits the comparison, and the words for its placeholders."""
    outcome = phrases.compared(w, difference)
    facts: dict[str, Fact] = {
        "outcome": outcome,
        "subject": phrases.subject(w, outcome),
        "variable": phrases.variable(w, difference.variable),
    }
    parts = difference.parts
    if difference.kind == "difference_in_differences" and len(parts) == 2:
        time, treatment = phrases.time_first(parts)
        before, after = _groups(w, time)
        reference, level = _groups(w, treatment)
        return "double", facts | {"before": before, "after": after, "level": level, "reference": reference}
    if parts:
        first, *rest = (phrases.variable(w, part.variable) for part in parts)
        return "interaction", facts | {"variable": first, "others": tuple(rest)}
    if difference.kind == "level":
        form, words = _level_form(w, difference)
        if (
            w.results.model.response.is_column
            and w.results.model.response.event is None
            and "평균" not in outcome
        ):
            words["subject"] = phrases.subject(w, outcome, "mean_subject")
        return form, facts | words
    if difference.kind in ("one_percent", "term"):
        return difference.kind, facts
    if period := phrases.trend_period(w, difference):
        return "trend", facts | {"period": period}
    if ends := phrases.only_two_values(w, difference):
        form = "in_year" if phrases.are_years(ends) else "coded"
        return form, facts | {"reference": ends[0], "level": ends[1]}
    form, words = phrases.slope(w, difference)
    return form, facts | words


def _level_form(w: Writer, difference: Difference) -> tuple[str, dict[str, Fact]]:
    levels = (difference.reference or "", difference.level or "")
    reference, level = _groups(w, difference)
    if all(phrases.noun(w, difference.variable, each) for each in levels):
        is_adjusted = len(w.names.predictors) > 1
        facts: dict[str, Fact] = {"level": level, "reference": reference}
        is_measured = w.results.model.response.is_column or difference.scale == "percent"
        if is_measured and (verb := phrases.verb(w)):
            compared = w.say("answer.comparable_group", group=reference) if is_adjusted else reference
            return "verb", facts | {"verb": verb, "others": compared}
        return "comparable" if is_adjusted else "level", facts
    if flag := phrases.flag(w, difference):
        is_adjusted = flag[0] == "being" and len(w.names.predictors) > 1  # perhaps for a sister column
        return "being_comparable" if is_adjusted else flag[0], {"flag": flag[1]}
    if phrases.are_years(levels):
        return "in_year", {"level": levels[1], "reference": levels[0]}
    # A level can be any word or code, and "higher for white" is no sentence.
    are_names = all(phrases.speaks_for_itself(each) and not each[0].isdecimal() for each in levels)
    is_group = phrases.variable(w, difference.variable).casefold() in GROUP_WORDS
    if are_names or (is_group and not levels[0].isdecimal()):
        reference, level = phrases.as_adjectives(w, levels)
        return "groups", {"level": level, "reference": reference}
    if w.wording.language != "ko" and " = " not in level + reference:
        return "level", dict(zip(("level", "reference"), phrases.pair(w, difference), strict=True))
    reference, level = (phrases.as_value(w, each) for each in levels)
    return "coded", {"level": level, "reference": reference}


def _groups(w: Writer, change: Change) -> tuple[str, str]:
    name = change.variable
    return phrases.group(w, name, change.reference), phrases.group(w, name, change.level)


def _hidden_by_average(w: Writer, answer: Answer) -> str:
    """Slopes or gaps that cancel on average still matter, so that "no clear link" would be wrong."""
    if answer.parts:
        return ""
    facts = _form(w, answer)[1]
    reversing = [each.variable for each in answer.reservations if each.kind == "reverses"]
    if answer.variable in reversing and answer.variable in answer.averaged_over:
        return w.say("answer.curve", **facts)
    if answer.significant is not False:
        return ""
    is_curved = answer.is_jointly_clear and answer.level is None
    varying = [each.variable for each in answer.reservations if each.kind == "varies" and each.variable]
    if is_curved and answer.lags:
        return w.say("terms.lags.passing", **facts)
    if is_curved or answer.variable in varying:
        return w.say("answer.curve", **facts)
    if varying:
        moderators = tuple(phrases.variable(w, name) for name in varying[:MOST_NAMED])
        return w.say("answer.interaction.clear", **(facts | {"others": moderators}))
    return ""


def _details(w: Writer, answer: Answer) -> Iterator[str]:
    is_yes_no = w.results.model.response.event is not None
    if answer.kind == "difference_in_differences":
        yield w.say("answer.is_double")
    is_adjusted = bool(answer.adjusted_for or w.results.absorbed)
    has_means = answer.kind == "level" and len(answer.means) == 2 and (_is_shown(answer) or is_yes_no)
    if has_means and not is_adjusted:  # adjusted means would be taken for those of the table
        yield _means(w, answer)
    if _is_one_of_pairs(w, answer):
        yield from _among_pairs(w, answer)
    subject = phrases.subject(w, phrases.variable(w, answer.variable))
    for turn in phrases.turns(w, answer.variable)[:2]:
        value = w.names.value(turn.variable, turn.value)
        yield w.say(f"answer.turn.{turn.kind}", subject=subject, value=value)
    if is_adjusted:
        yield _adjustment(w, answer)
    yield from _unclear_interaction(w, answer)
    yield from adoption.details(w, answer)
    if answer.chosen_by == "strongest" and answer.candidates > 1:
        may_be_chance = answer.significant and answer.status == "unclear"
        key = "answer.picked.by_chance" if may_be_chance else "answer.picked.strongest"
        yield w.say(key, count=answer.candidates)


def _for_twice_as_much(w: Writer, answer: Answer) -> str:
    """What goes with 1% more is too small to picture, unless it is a percentage too."""
    spread = w.names.spread(answer.variable)
    is_plain = answer.kind == "one_percent" and answer.scale == "units" and not answer.averaged_over
    if not (is_plain and answer.significant and spread and spread.maximum >= 2 * spread.minimum):
        return ""
    steps = math.log(2) / math.log(1.01)
    size = Size(steps * answer.estimate, steps * (answer.ci_low or 0), steps * (answer.ci_high or 0))
    amount = amounts.of_difference(w, answer, size).estimate()
    direction = "higher" if answer.estimate > 0 else "lower"
    return w.say(f"answer.doubled.{direction}", amount=amount, **_form(w, answer)[1])


def _among_pairs(w: Writer, answer: Answer) -> Iterator[str]:
    """The clearest pair of groups may be far from the one that the eye picks on the chart."""
    if _is_widest(w, answer):
        yield w.say("answer.widest_of_all")
    elif not _of_all_groups(w, answer):
        yield w.say("answer.best_established" if answer.significant else "answer.closest_pair")


def _unclear_interaction(w: Writer, answer: Answer) -> Iterator[str]:
    """The formula asked about it. A clear one is among the reservations."""
    terms = [term for term in w.results.terms if term.is_interaction and answer.variable in term.variables]
    names = dict.fromkeys(name for term in terms for name in term.variables if name != answer.variable)
    is_told = answer.parts or any(each.variable in names for each in answer.reservations)
    if names and not is_told and all(term.significant is False for term in terms):
        moderators = tuple(phrases.variable(w, name) for name in names)
        yield w.say("answer.interaction.unclear", others=w.wording.listing(moderators, MOST_NAMED))


def _means(w: Writer, answer: Answer) -> str:
    reference, level = (mean.adjusted for mean in answer.means)
    size = Size(answer.estimate, answer.ci_low, answer.ci_high)
    if answer.scale == "percent" and answer.ci_low is not None and answer.ci_high is not None:
        size = Size(level, reference * answer.ci_low / 100, reference * answer.ci_high / 100)  # for its width
    written = amounts.of_outcome(w, size)
    if w.results.model.response.event is not None:
        key = "shares"
        if not 0 <= min(level, reference) <= max(level, reference) <= 1:
            return ""  # a straight line can leave the range of a share
    elif answer.scale == "percent":
        key = "typical"
    elif w.results.model.response.transform:
        return ""
    else:
        key = "average"
    if answer.scale != "percent":
        written = _adding_up(written, level, reference, amounts.of_difference(w, answer))
    other, group = (_in_brief(w, answer, each) for each in (answer.reference, answer.level))
    return w.say(
        f"answer.means.{key}",
        level=written.value(level),
        reference=written.value(reference),
        group=group,
        other=other,
    )


def _in_brief(w: Writer, answer: Answer, level: str | None) -> str:
    """A level, where the headline has named its variable."""
    if called := phrases.noun(w, answer.variable, level):
        return called
    if flag := phrases.flag(w, answer):
        return w.say(
            f"answer.means.{flag[0]}.{'level' if level == answer.level else 'reference'}", flag=flag[1]
        )
    is_bare = (level or "").isdecimal() and not phrases.speaks_for_itself(level or "")
    return (
        phrases.group(w, answer.variable, level) if is_bare else shortened(level or "", phrases.LONGEST_LABEL)
    )


def _adding_up(means: Amounts, level: float, reference: float, gap: Amounts) -> Amounts:
    """With the fewest digits at which a reader who subtracts the means gets the headline's number."""
    for digits in range(MOST_EXTRA_DIGITS):
        finer = replace(means, extra_digits=digits)
        subtracted = float(finer.rounded(level) - finer.rounded(reference)) / finer.factor
        if gap.written(subtracted, most_digits=amounts.MOST_HEADLINE_DIGITS) == gap.estimate():
            return finer
    return means


def adjusted_for(w: Writer, answer: Answer) -> str:
    absorbed = [name for effect in w.results.absorbed for name in effect.variables]
    names = tuple(phrases.control(w, name) for name in dict.fromkeys([*absorbed, *answer.adjusted_for]))
    if len(names) > MOST_NAMED and len(", ".join(names)) > LONGEST_LIST:
        return w.say("answer.adjusted.many", count=len(names))
    return w.say("answer.adjusted.named", names=w.wording.listing(names, len(names))) if names else ""


def _adjustment(w: Writer, answer: Answer) -> str:
    allowed, plain = adjusted_for(w, answer), answer.unadjusted
    if plain is None or answer.kind in ("interaction", "term") or plain.step != answer.step:
        return allowed
    if plain.significant is False and answer.significant is False:
        return allowed
    if _for_twice_as_much(w, answer) and plain.estimate * answer.estimate > 0:
        return allowed  # a figure for 1% would be read against that for a doubling
    sized = amounts.of_difference(w, answer)  # rounded alike, so that the two can be compared
    if sized.is_negligible(plain.per_step.estimate):
        return joined(allowed, w.say("answer.unadjusted.none"))
    amount = sized.written(plain.per_step.estimate, most_digits=amounts.MOST_HEADLINE_DIGITS)
    form = "same" if amount == sized.estimate() else "same_way"
    if plain.estimate * answer.estimate < 0:
        form = "other_way"
    elif plain.significant and answer.significant is False:
        form = "clear"
    elif plain.significant is False and answer.significant:
        form = "unclear"
    return joined(allowed, w.say(f"answer.unadjusted.{form}", amount=amount))


def _without_answer(w: Writer) -> Lead:
    unanswered = w.results.unanswered[0] if w.results.unanswered else None
    if not w.results.fit.df_model:
        return _average(w)
    if unanswered is None or unanswered.variable is None:
        return Lead(w.say("answer.unanswered.any", outcome=phrases.outcome(w)), tone="warning")
    variable = phrases.variable(w, unanswered.variable)
    return Lead(w.say(f"answer.unanswered.{unanswered.reason}", variable=variable), tone="warning")


def _average(w: Writer) -> Lead:
    """A model without predictors estimates the mean alone."""
    mean, response = w.results.coefficients[0], w.results.model.response
    size, key = Size(mean.estimate, mean.ci_low, mean.ci_high), "answer.average.mean"
    base = LOG_BASES.get(response.transform or "")
    if base and mean.ci_low is not None and mean.ci_high is not None:
        size = Size(*(math.pow(base, value) for value in (mean.estimate, mean.ci_low, mean.ci_high)))
        key = "answer.average.typical"
    is_own_scale = response.transform is None or key == "answer.average.typical"
    written = amounts.of_outcome(w, size) if is_own_scale else Amounts(w, size, None)
    subject = phrases.subject(w, phrases.outcome(w, is_own_scale))
    headline = phrases.opening(w, w.say(key, subject=subject, amount=written.value(size.estimate)))
    ends = written.ends(signed=True, plus=False)
    if ends is None:
        return Lead(headline, w.say("answer.range.exact"))
    return Lead(headline, w.say("answer.range.one_way", low=ends[0], high=ends[1]))


def hypotheses(w: Writer) -> Iterator[str]:
    """The verdict on each stated hypothesis, without its code or its test."""
    for number, test in enumerate(w.results.hypotheses, 1):
        if test.rejected is None:
            yield w.say("answer.hypothesis.untested", number=number)
            continue
        verdict = "rejected" if test.rejected else "kept"
        if test.elasticity_of and test.value == 1 and test.difference:
            if test.rejected:
                verdict = "falls" if test.difference.estimate < 0 else "rises"
            variable = phrases.variable(w, test.elasticity_of)
            sentence = w.say(f"answer.proportion.{verdict}", outcome=phrases.outcome(w), variable=variable)
            yield phrases.opening(w, sentence)
        elif test.form:
            names = tuple(
                phrases.coefficient(w, w.results.coefficients[place]) for place in test.coefficients
            )
            value = numbers.exact(test.value or 0)
            claim = w.say(
                f"answer.claim.{test.form}", names=w.wording.listing(names, MOST_NAMED), value=value
            )
            yield w.say(f"answer.stated.{verdict}", claim=claim)
        else:
            yield w.say(f"answer.hypothesis.{verdict}", number=number)
