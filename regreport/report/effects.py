"""The sentences for effects, turning points and the intercept."""

from dataclasses import replace

from regreport.findings import Fact
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Paragraph
from regreport.report.grammar import multiplier
from regreport.report.names import REGULAR_PLURAL
from regreport.report.writer import Writer, joined
from regreport.results.answer import Effect, Size, TurningPoint, Unreadable
from regreport.results.data import Value

MOST_PER_VARIABLE = 12


def effect_sentence(w: Writer, effect: Effect) -> Paragraph:
    if effect.assumed_zero:
        assumption = w.say("effects.assumed", variable=w.names.term(effect.variable))
        return Paragraph(assumption, lead=_condition(w, effect))
    direction = _direction(w, effect)
    amount, interval = _size(w, effect, direction)
    if interval and effect.p_value is not None:
        inference = w.say("effects.inference.test", interval=interval, p=effect.p_value)
    else:
        inference = w.say(f"effects.inference.{'exact' if w.results.model.perfect else 'undefined'}")
    facts = _named(w, effect) | _comparison(w, effect)
    sentence = w.say(f"effects.{_kind(w, effect)}.{direction}", amount=amount, inference=inference, **facts)
    return Paragraph(sentence, lead=_condition(w, effect))


def turning_sentence(w: Writer, turn: TurningPoint) -> Paragraph:
    sentence = w.say(
        f"effects.turning.{turn.kind}",
        variable=w.names.term(turn.variable),
        value=w.names.value(turn.variable, turn.value),
    )
    return Paragraph(sentence, lead=w.say("effects.at", point=w.names.point(turn.at)) if turn.at else "")


def unreadable_sentence(w: Writer, unreadable: Unreadable) -> Paragraph:
    return w.paragraph(f"effects.unreadable.{unreadable.reason}", variable=w.names.term(unreadable.variable))


def intercept_sentence(w: Writer) -> str:
    model, first = w.results.model, w.results.coefficients[0]
    if not model.has_intercept:
        return w.say("effects.intercept.absorbed" if w.results.absorbed else "effects.intercept.absent")
    estimate = w.resolved(first.estimate, first.ci_low, first.ci_high)
    is_line = model.shape == "line"
    if not w.results.fit.df_model:
        form = "alone"
    elif not model.zero_in_data:
        form = "outside_line" if is_line else "outside"
    elif any(coefficient.levels for coefficient in w.results.coefficients):
        form = "at_reference"
    else:
        form = "inside_line" if is_line else "inside"
    if model.perfect:
        inference = w.say("effects.inference.exact")
    else:
        interval = w.interval(first.ci_low, first.ci_high, suffix=multiplier(w.names.response_unit))
        inference = w.say("effects.inference.interval", interval=interval)
    return w.say(
        f"effects.intercept.{form}",
        predictor=w.names.term(w.results.coefficients[-1].name),
        estimate=estimate,
        amount=w.names.amount(estimate, w.names.response_unit),
        inference=inference,
    )


def _named(w: Writer, effect: Effect) -> dict[str, Fact]:
    if effect.scale == "percent":
        outcome = w.say("effects.outcome.typical", name=phrases.outcome(w))
    elif w.results.model.response.event is not None:
        outcome = phrases.outcome(w)
    else:
        outcome = w.say("effects.outcome.average", name=phrases.outcome(w, is_original=False))
    return {"variable": phrases.variable(w, effect.variable), "outcome": outcome}


def _direction(w: Writer, effect: Effect) -> str:
    if effect.estimate == 0 and not effect.p_value:
        return "none"
    if w.results.is_untested(effect):
        return "untested"
    if effect.significant is False:
        return "unclear"
    return "higher" if effect.estimate > 0 else "lower"


def _kind(w: Writer, effect: Effect) -> str:
    if effect.kind == "step" and w.names.is_date(effect.variable):
        return "later"
    return "step" if effect.kind == "segment" else effect.kind


def _comparison(w: Writer, effect: Effect) -> dict[str, Fact]:
    if effect.kind == "level":
        return {
            "level": phrases.group(w, effect.variable, effect.level),
            "reference": phrases.group(w, effect.variable, effect.reference),
        }
    step, unit = numbers.exact(effect.step), w.names.unit(effect.variable)
    if effect.period:
        return {"step": w.say(f"effects.periods.{effect.period}")}
    if not unit:
        return {"step": w.say("effects.units", number=step, count=effect.step)}
    if effect.step == 1 and len(unit) > 3 and unit.endswith("s") and not REGULAR_PLURAL.match(unit):
        return {"step": w.say("effects.one_unit_of", unit=unit)}  # not "1 inches"
    return {"step": w.names.difference(step, unit)}


def _size(w: Writer, effect: Effect, direction: str) -> tuple[str, str]:
    """The amount and its interval: sizes if the sentence says "lower", signed if it has no direction."""
    size = Size(effect.estimate, effect.ci_low, effect.ci_high)
    sized = amounts.of_change(w, size, is_percent=effect.scale == "percent")
    is_signed = direction in ("unclear", "untested")
    return sized.estimate(is_signed), amounts.range_of(w, sized.ends(is_signed))


def _condition(w: Writer, effect: Effect) -> str:
    """Where the sentence holds, as a label to go before it."""
    parts = [_placed(w, effect, name) for name in effect.at]
    if effect.segment and any(end is not None for end in effect.segment):
        parts.append(_segment(w, effect.variable, *effect.segment))
    return w.say("effects.at", point=", ".join(parts)) if parts else ""


def _segment(w: Writer, variable: str, low: Value | None, high: Value | None) -> str:
    ends = {}
    if low is not None:
        ends["low"] = w.names.value(variable, low)
    if high is not None:
        ends["high"] = w.names.value(variable, high)
    form = "between"
    if low is None:
        form = "below"
    elif high is None:
        form = "above"
    return w.say(f"effects.segment.{form}", variable=w.names.term(variable), **ends)


def _placed(w: Writer, effect: Effect, name: str) -> str:
    """Age = 37 years (its mean). Where one number is low or high, the others stay at their means."""
    value, stated = effect.at[name], w.names.point({name: effect.at[name]})
    spread = w.names.spread(name)
    if isinstance(value, str) or spread is None or effect.position is None:
        return stated
    is_mean = effect.position == "mean" or abs(value - spread.mean) <= 1e-9 * spread.sd
    return w.say(f"effects.position.{'mean' if is_mean else effect.position}", stated=stated)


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
    sentences = [effect_sentence(w, effect) for effect in varying]
    if doubt := _doubt_of_difference(w, varying):
        sentences[-1] = replace(sentences[-1], text=joined(sentences[-1].text, doubt))
    for turn in results.turning_points:
        if turn.variable == variable:
            sentences.append(turning_sentence(w, turn))
    for unreadable in results.unreadable:
        is_absorbed = bool(results.absorbed) and unreadable.reason == "not_separable"  # a finding says so
        if unreadable.variable == variable and not is_absorbed:
            sentences.append(unreadable_sentence(w, unreadable))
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
        if is_their_interaction and term.significant is False and term.p_value is not None:
            return w.say("effects.same_slopes", p=term.p_value)
    return ""
