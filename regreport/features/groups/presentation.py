"""What the answers of the groups of `by` show together."""

from collections.abc import Iterator, Sequence

from regreport.findings import Fact
from regreport.report import phrases
from regreport.report.index.comparisons import Comparison, direction_clause, is_one_question
from regreport.report.index.overview import MOST_NAMED, listed, where
from regreport.report.page_one.answer import statement
from regreport.results.index import Index

LEAST_BY_CHANCE = 0.5  # fewer clear answers than this are not worth a sentence


def news(index: Index, answers: Sequence[Comparison]) -> tuple[str, list[str]]:
    """The headline, and the sentences under it."""
    return _headline(index, answers), list(_sentences(index, answers))


def _headline(index: Index, answers: Sequence[Comparison]) -> str:
    w, count = answers[0].w, len(index.groups)
    clear = [each for each in answers if each.verdict == "clear"]
    if count == 1:
        return answers[0].line.own_headline
    if not clear:
        return w.say("groups.headline.none_clear", count=count)
    if not index.exceeds_chance:
        return w.say("groups.headline.like_chance", clear=len(clear), count=count)
    higher = [each for each in clear if each.answer.estimate >= 0]
    lower = [each for each in clear if each.answer.estimate < 0]
    outcome = phrases.outcome(w)
    subject: dict[str, Fact] = {"names": outcome, "count": 1 + phrases.is_plural(outcome)}
    clause = direction_clause(clear, "higher" if higher else "lower", subject)
    if clause is None:
        return w.say("groups.headline.clear", clear=len(clear), count=count)
    if higher and lower:
        places = {"higher": _where(higher, count), "lower": _where(lower, count)}
        return phrases.opening(w, w.say("groups.headline.both_ways", clause=clause, **places))
    headline = w.say("groups.headline.one_way", clause=clause, where=_where(clear, count))
    usable = {each.line.entry.part for each in answers if each.verdict != "unreliable"}
    rest = [str(each.group) for each in index.groups if each.part not in usable]
    if rest and len(rest) + len(clear) == count <= MOST_NAMED:  # or they would seem to have no link
        headline = w.say("groups.headline.but_not", headline=headline, names=listed(w, rest))
    return phrases.opening(w, headline)


def _where(answers: Sequence[Comparison], total: int) -> str:
    return where([each.line for each in answers], total)


def _sentences(index: Index, answers: Sequence[Comparison]) -> Iterator[str]:
    w = answers[0].w
    usable = [each for each in answers if each.verdict != "unreliable"]
    clear = sum(each.verdict == "clear" for each in usable)
    if len(usable) > 1 and clear and is_one_question(usable):
        low, *_, high = sorted(usable, key=lambda each: each.answer.per_step.estimate)
        ends = {name: each.stated.estimate(signed=True) for name, each in (("low", low), ("high", high))}
        if ends["low"] == ends["high"]:
            places = _where(usable, len(index.groups))
            said = w.say("groups.alike", where=places, statement=statement(low.w, low.difference))
            yield phrases.opening(w, said)
        else:
            names = {"lowest": low.line.phrase, "highest": high.line.phrase}
            yield w.say("groups.span", comparison=low.what, **names, **ends)
    sound = [each for each in usable if not each.line.entry.warnings]
    if clear and 0 < len(sound) < len(usable) and len(index.groups) <= MOST_NAMED:
        yield w.say("groups.only_sound", where=_where(sound, len(index.groups)))
    if clear and any(each.verdict == "unclear" for each in usable):
        yield w.say("groups.not_a_contrast")
    expected = index.clear_by_chance or 0
    if len(index.groups) > 1 and (expected >= LEAST_BY_CHANCE or (clear and not index.exceeds_chance)):
        yield w.say("groups.by_chance", count=round(expected, 2), groups=len(answers))
