"""The model's other results, as a short table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from regreport.report import amounts, phrases
from regreport.report.blocks import Block, Cell, Paragraph, Table
from regreport.report.names import shortened
from regreport.report.numbers import steady
from regreport.report.writer import UNDEFINED, Writer
from regreport.results.answer import Answer, Change, Difference, Size

MOST_UNCLEAR = 3
MOST_LEVELS = 12  # A control with more is a list of units, of which a few pairs tell nothing.
# The findings of a curve in one predictor, and the fact that names it.
CURVE_FACTS = {
    "findings.curvature.in_control": "name",
    "findings.curvature.along": "name",
    "findings.curvature.moves": "column",
}


def other_results(w: Writer, most: int, told: Sequence[Difference] = ()) -> Iterator[Block]:
    """What was asked for comes first, clear or not. Of the rest, only what is clear gets a number."""
    results = w.results
    if results.goal == "drivers":  # whose lead has them all
        return
    pairs = other_pairs(w)
    asked = [*results.further_answers, *(pair for pair in pairs if pair.significant)]
    asked_variables = {difference.variable for difference in (*asked, *pairs)}
    rest = [each for each in results.other_differences if each.variable not in asked_variables]
    rest = [each for each in rest if len(w.names.levels(each.variable)) <= MOST_LEVELS]
    clear = [difference for difference in rest if _is_clear(w, difference)]
    listed = [*asked, *clear]
    if len(pairs) <= MOST_UNCLEAR:
        listed += (pair for pair in pairs if not pair.significant)
    listed = [difference for difference in listed if difference not in told]

    notes = []
    if len(listed) > most:
        notes.append(w.say("summary.others.more"))
    linked = {difference.variable for difference in clear}
    untested = {each.variable for each in rest if results.is_untested(each)}
    by_chance = {each.variable for each in rest if each.significant}  # taken alone, as the tables inside do
    unlinked: dict[str, list[str]] = {"along_curve": [], "by_chance": [], "unclear": [], "untested": []}
    for name in dict.fromkeys(each.variable for each in rest if each.variable not in linked):
        outcome = "untested" if name in untested else "by_chance" if name in by_chance else "unclear"
        unlinked["along_curve" if has_missed_curve(w, name) else outcome].append(phrases.variable(w, name))
    for outcome, names in unlinked.items():
        if names:
            notes.append(
                w.say(f"summary.others.{outcome}", names=w.wording.listing(tuple(names), MOST_UNCLEAR))
            )
    if any(pair.adjustment and not pair.significant for pair in listed[:most]):
        notes.append(w.say("summary.others.all_pairs"))
    if listed:
        title = "summary.others.title" if len(listed) == len(clear) else "summary.others.asked"
        head = [
            w.say(title, outcome=phrases.outcome(w)),
            w.say("summary.others.difference"),
            w.say("summary.others.range"),
        ]
        yield Table("", head, [_line(w, difference) for difference in listed[:most]], "lrr", " ".join(notes))
    elif notes:
        yield Paragraph(" ".join(notes), small=True)


def other_pairs(w: Writer) -> list[Difference]:
    """The focus's levels against each other, the widest gap first, but for the pair in the headline."""
    answer = w.results.answer
    told = answer and (answer.variable, {answer.level, answer.reference})
    pairs = [each for each in w.results.contrasts if (each.variable, {each.level, each.reference}) != told]
    pairs.sort(key=lambda pair: -steady(abs(pair.modelled.estimate)))
    return [pair for pair in pairs if pair.fewest_rows > 1]


def _is_clear(w: Writer, difference: Difference) -> bool:
    """Among many results some look clear by chance, for which Holm's p-value allows."""
    if w.results.model.perfect:
        return True
    return bool(difference.significant) and not difference.is_lost_to_multiplicity


def _line(w: Writer, difference: Difference) -> list[Cell]:
    name = row_name(w, difference)
    status = difference.status if isinstance(difference, Answer) else None
    if status == "unreliable":
        return [name, w.say("summary.others.unreliable"), UNDEFINED]
    if status == "fragile":
        name = w.say("summary.others.fragile", comparison=name)
    elif difference.significant is False:
        name = w.say("summary.others.not_clear", comparison=name)
    elif w.results.is_untested(difference):
        name = w.say("summary.others.not_tested", comparison=name)
    return [name, *size_cells(w, difference)]


def row_name(w: Writer, difference: Difference) -> str:
    """With a word of caution where a note inside says not to read the slope on its own."""
    name = phrases.opening(w, comparison(w, difference))
    if has_missed_curve(w, difference.variable):
        return w.say("summary.others.curved", comparison=name)
    return name


def has_missed_curve(w: Writer, variable: str) -> bool:
    label = re.escape(w.names.term(variable))
    said = (each.statement for each in w.results.findings)
    curved = (str(each.facts[CURVE_FACTS[each.key]]) for each in said if each.key in CURVE_FACTS)
    return any(re.fullmatch(rf"{label}|\w+\({label}\)", each) for each in curved)


def size_cells(w: Writer, difference: Difference, size: Size | None = None) -> tuple[str, str]:
    """The estimate and its likely range, or those of another analysis."""
    sized = amounts.of_difference(w, difference, size)
    low, high = sized.size.ci_low, sized.size.ci_high
    if low is None or high is None or w.results.model.perfect:
        return sized.estimate(signed=True), UNDEFINED
    write = sized.bare if sized.has_word_for_unit() else sized.written
    likely = amounts.range_of(w, (write(low, signed=True), write(high, signed=True)))
    return sized.estimate(signed=True), likely


def by_group(w: Writer, average: Difference, moderator: str) -> str:
    """The same comparison in the two groups where it is smallest and largest."""
    compared = (average.variable, average.kind, average.level, average.reference, average.step, [moderator])
    effects = [
        each
        for each in w.results.effects
        if (each.variable, each.kind, each.level, each.reference, each.step, list(each.at)) == compared
        and each.position is None
        and each.fewest_rows != 1
    ]
    if len(effects) < 2:
        return ""
    lowest, *_, highest = sorted(effects, key=lambda each: each.estimate)
    sized, facts = amounts.of_difference(w, average), {}
    for end, effect in (("low", lowest), ("high", highest)):
        facts[end] = sized.written(effect.estimate, signed=True)
        level = str(effect.at[moderator])
        facts[f"{end}est"] = phrases.noun(w, moderator, level) or phrases.as_value(w, level)
    return w.say("summary.others.by_group", **facts)


def each_extra(w: Writer, change: Change) -> str:
    """For each extra m² of area. Empty unless it is a plain slope."""
    if change.kind != "step" or change.lags or phrases.period(w, change) or phrases.place(w, change):
        return ""
    form, words = phrases.slope(w, change)
    return w.say(f"summary.others.each_extra.{form}", **words)


def comparison(w: Writer, difference: Change) -> str:
    """What a number compares, in a few words: grade 4 against 1; distance, per 100 km."""
    if difference.lags:
        each = comparison(w, replace(difference, lags=[]))
        return w.say("summary.others.placed", comparison=each, place=phrases.place(w, difference))
    variable = phrases.variable(w, difference.variable, may_quote=w.names.is_guessed(difference.variable))
    if difference.parts or difference.kind == "term":
        return variable
    if difference.kind == "level":
        is_named = phrases.noun(w, difference.variable, difference.level)
        if not is_named and (flag := phrases.flag(w, difference)):
            return w.say("summary.others.flag", variable=variable if "“" in variable else flag[1].strip("“”"))
        level, reference = (
            phrases.noun(w, difference.variable, each) or shortened(each or "", 24)
            for each in (difference.level, difference.reference)
        )
        key = "summary.others.pair" if variable.casefold() == level.casefold() else "summary.others.level"
        return w.say(key, variable=variable, level=level, reference=reference)
    if difference.kind == "one_percent":
        return w.say("summary.others.one_percent", variable=variable)
    if period := phrases.period(w, difference, "per"):
        text = w.say("summary.others.trend", variable=variable, period=period)
    else:
        form, words = phrases.slope(w, difference, in_table=True)
        words["variable"] = variable
        text = w.say(f"summary.others.{form}", count=difference.step, **words)
    if place := phrases.place(w, difference):
        return w.say("summary.others.placed", comparison=text, place=place)
    return text
