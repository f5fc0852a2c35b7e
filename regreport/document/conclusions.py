"""Sentences on the differences that depend on where they are measured, as under a curve or an interaction."""

from dataclasses import replace

from regreport.document import effects
from regreport.document.blocks import Paragraph
from regreport.document.writer import Writer, joined
from regreport.results.conclusions import Effect

MOST_PER_VARIABLE = 12


def conclusions(w: Writer, most: int) -> tuple[list[Paragraph], int]:
    """Up to about `most` sentences, and the number left out.

    A variable's are given together or not at all: a slope for women without the one for men would mislead.
    """
    given: list[Paragraph] = []
    left_out = 0
    for variable in _variables(w):
        sentences = _sentences(w, variable)
        shown = sentences[:MOST_PER_VARIABLE] if len(given) < most else []
        given += shown
        left_out += len(sentences) - len(shown)
    return given, left_out


def _variables(w: Writer) -> list[str]:
    """The focus comes first."""
    results = w.results
    names = [results.answer.variable] if results.answer else []
    names += [effect.variable for effect in results.effects]
    names += [turn.variable for turn in results.turning_points]
    names += [unreadable.variable for unreadable in results.unreadable]
    return list(dict.fromkeys(names))


def _sentences(w: Writer, variable: str) -> list[Paragraph]:
    results = w.results
    varying = [effect for effect in results.effects if effect.variable == variable and _varies(w, effect)]
    sentences = [effects.effect_sentence(w, effect) for effect in varying]
    if doubt := _doubt_of_difference(w, varying):
        sentences[-1] = replace(sentences[-1], text=joined(sentences[-1].text, doubt))
    for turn in results.turning_points:
        if turn.variable == variable:
            sentences.append(effects.turning_sentence(w, turn))
    for unreadable in results.unreadable:
        is_absorbed = bool(results.absorbed) and unreadable.reason == "not_separable"  # a finding says so
        if unreadable.variable == variable and not is_absorbed:
            sentences.append(effects.unreadable_sentence(w, unreadable))
    return sentences


def _varies(w: Writer, effect: Effect) -> bool:
    """The table of averaged differences stands for what holds everywhere, and for the middle of a range."""
    if effect.segment or effect.assumed_zero:
        return True
    is_for_a_level = any(
        isinstance(value, str) and not w.names.is_date(name) for name, value in effect.at.items()
    )
    return bool(effect.at) and (is_for_a_level or effect.position != "mean")


def _doubt_of_difference(w: Writer, slopes: list[Effect]) -> str:
    """Slopes for women and for men, side by side, read as different even if their interaction is in doubt."""
    if len(slopes) < 2 or any(slope.level or slope.position or len(slope.at) != 1 for slope in slopes):
        return ""
    pair = {slopes[0].variable, *slopes[0].at}
    for term in w.results.terms:
        is_their_interaction = term.is_interaction and set(term.variables) == pair
        if is_their_interaction and term.p_value is not None and term.p_value >= w.wording.alpha:
            return w.say("effects.same_slopes", p=term.p_value)
    return ""
