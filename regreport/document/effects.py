"""What the model says, in sentences: its equation, and what goes with each predictor."""

import math
from collections.abc import Sequence

from regreport.document import numbers
from regreport.document.blocks import Paragraph
from regreport.document.korean import multiplier
from regreport.document.names import REGULAR_PLURAL
from regreport.document.shortlist import shortlist
from regreport.document.writer import Writer
from regreport.findings import Fact
from regreport.formula.terms import INTERCEPT
from regreport.results import Results
from regreport.results.conclusions import Effect, TurningPoint, Unreadable
from regreport.results.model import Coefficient

MOST_TERMS = 10


def equation(w: Writer, most: int = MOST_TERMS) -> str:
    """Predicted Time = −27.8 + 0.426 × Distance."""
    coefficients, digits = w.results.coefficients, _equation_digits(w)
    most += len(coefficients) == most + 1  # the term is shorter than a note that it is missing
    terms = []
    for coefficient in shortlist(coefficients, most, first=_interacting(coefficients)):
        size = w.number(coefficient.estimate, digits).lstrip(numbers.MINUS)
        factor = "" if coefficient.name == INTERCEPT else f"\xa0×\xa0{w.names.term(coefficient.name)}"
        terms.append(f"{numbers.MINUS if coefficient.estimate < 0 else '+'}\xa0{size}{factor}")
    terms[0] = terms[0].replace("\xa0", "", 1).removeprefix("+")
    if len(coefficients) > most:
        return w.say("effects.equation_cut", terms=" ".join(terms), count=len(coefficients) - most)
    return w.say("effects.equation", terms=" ".join(terms))


def has_conditional_coefficients(results: Results) -> bool:
    """Whether some coefficient is only a part of a predictor's slope."""
    has_products = any(":" in each.name or "**" in each.name for each in results.coefficients)
    return has_products and any(effect.at for effect in results.effects)


def _interacting(coefficients: Sequence[Coefficient]) -> set[str]:
    """A predictor's own coefficient can have the wrong sign without the interaction that goes with it."""
    products = [coefficient.name for coefficient in coefficients if ":" in coefficient.name]
    return {INTERCEPT, *products, *(part for name in products for part in name.split(":"))}


def _equation_digits(w: Writer) -> int:
    """Where large terms nearly cancel, three digits would give an equation that predicts nonsense."""
    row = w.results.working.row
    allowed = max(w.results.fit.rmse / 10, math.sqrt(w.results.fit.ss_total / w.results.fit.n) / 1e4)
    pairs = list(zip(w.results.coefficients, row.columns, strict=True))
    for digits in range(3, 15):
        errors = (abs((float(numbers.rounded(c.estimate, digits)) - c.estimate) * x) for c, x in pairs if x)
        if sum(errors) <= allowed:
            return digits
    return 15


def effect_sentence(w: Writer, effect: Effect) -> Paragraph:
    if effect.assumed_zero:
        assumption = w.say("effects.assumed", variable=w.names.term(effect.variable))
        return Paragraph(assumption, lead=_condition(w, effect))
    direction = _direction(effect)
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


def reading_note(w: Writer) -> Paragraph | None:
    """What holds for all the sentences, such as the kind of standard errors."""
    results, notes = w.results, []
    if len(w.names.predictors) > 1 and results.effects:
        notes.append(w.say("effects.note.held_fixed"))
    if any(effect.scale == "percent" for effect in results.effects):
        notes.append(w.say("effects.note.typical"))
    if has_conditional_coefficients(results):
        notes.append(w.say("effects.note.conditional"))
    dates = (variable for variable in results.variables if variable.origin)
    notes += (w.say("effects.note.date", variable=date.label, origin=date.origin or "") for date in dates)
    if not results.model.perfect:
        notes.append(w.say("effects.note.errors"))
    if results.effects:
        notes.append(w.say("effects.note.not_cause"))
    return Paragraph(" ".join(notes), small=True) if notes else None


def intercept_sentence(w: Writer) -> Paragraph | None:
    model, first = w.results.model, w.results.coefficients[0]
    if not model.has_intercept:
        return w.paragraph("effects.intercept.absent")
    estimate = w.resolved(first.estimate, first.ci_low, first.ci_high)
    is_line, predictor = model.shape == "line", w.names.term(w.results.coefficients[-1].name)
    if w.results.fit.df_model and not model.zero_in_data:
        key = "effects.intercept.outside_line" if is_line else "effects.intercept.outside"
        return w.paragraph(key, estimate=estimate, predictor=predictor)
    interval = w.interval(first.ci_low, first.ci_high, suffix=multiplier(w.names.response_unit))
    has_levels = any(effect.kind == "level" for effect in w.results.effects)
    form = "at_reference" if has_levels else "inside_line" if is_line else "inside"
    return w.paragraph(
        f"effects.intercept.{form if w.results.fit.df_model else 'alone'}",
        predictor=predictor,
        amount=w.names.amount(estimate, w.names.response_unit),
        inference=w.say("effects.inference.exact")
        if model.perfect
        else w.say("effects.inference.interval", interval=interval),
    )


def levels_sentence(w: Writer, levels: Sequence[Effect]) -> Paragraph:
    """Several levels of one category, each against the reference."""

    def difference(effect: Effect) -> str:
        amount, interval = _size(w, effect, "unclear")
        key = "effects.levels.clear" if effect.significant else "effects.levels.unclear"
        level = effect.level or ""
        if not any(map(str.isalpha, level)):  # a bare 2 would be lost among the other numbers
            level = f"{w.names.term(effect.variable)}\xa0{level}"
        return w.say(key, level=level, amount=amount, interval=interval)

    first, differences = levels[0], w.say("common.list.comma").join(map(difference, levels))
    sentence = w.say(
        "effects.levels.sentence",
        reference=first.reference or "",
        differences=differences,
        **_named(w, first),
    )
    return Paragraph(sentence, lead=_condition(w, first))


def difference_at(w: Writer, effect: Effect) -> str:
    """For a list: the point, the signed estimate and its interval."""
    amount, interval = _size(w, effect, "unclear")
    return w.say("effects.difference_at", point=w.names.point(effect.at), amount=amount, interval=interval)


def _named(w: Writer, effect: Effect) -> dict[str, Fact]:
    is_percent = effect.scale == "percent"
    centre, name = ("typical", w.names.original_response) if is_percent else ("average", w.names.response)
    return {
        "variable": w.names.term(effect.variable),
        "outcome": w.say(f"effects.outcome.{centre}", name=name),
    }


def _direction(effect: Effect) -> str:
    if effect.estimate == 0 and not effect.p_value:
        return "none"
    if effect.significant is False:
        return "unclear"
    return "higher" if effect.estimate > 0 else "lower"


def _kind(w: Writer, effect: Effect) -> str:
    if effect.kind == "step" and w.names.is_date(effect.variable):
        return "later"
    return "step" if effect.kind == "segment" else effect.kind


def _comparison(w: Writer, effect: Effect) -> dict[str, Fact]:
    if effect.kind == "level":
        return {"level": effect.level or "", "reference": effect.reference or ""}
    step, unit = numbers.exact(effect.step), w.names.unit(effect.variable)
    if w.names.is_date(effect.variable):
        return {"step": w.say("effects.days", number=step, count=effect.step)}
    if not unit:
        return {"step": w.say("effects.units", number=step, count=effect.step)}
    if effect.step == 1 and len(unit) > 3 and unit.endswith("s") and not REGULAR_PLURAL.match(unit):
        return {"step": w.say("effects.one_unit_of", unit=unit)}  # not "1 inches"
    return {"step": w.names.difference(step, unit)}


def _size(w: Writer, effect: Effect, direction: str) -> tuple[str, str]:
    """The amount and its interval: sizes if the sentence says "lower", signed if it has no direction."""
    low, high = effect.ci_low, effect.ci_high
    suffix = "%" if effect.scale == "percent" else ""

    def written(value: float) -> str:
        text = w.resolved(value, low, high)
        if suffix and text == "−100":  # a fall can come near 100%, but never reach it
            text = numbers.number(value, limits=[-100])
        return (
            numbers.signed(text + suffix) if direction == "unclear" else text.lstrip(numbers.MINUS) + suffix
        )

    amount = written(effect.estimate)
    amount = amount if suffix else w.names.difference(amount, w.names.response_unit)
    if low is None or high is None:
        return amount, ""
    near, far = (high, low) if direction == "lower" else (low, high)
    scale = "" if suffix else multiplier(w.names.response_unit)
    return amount, w.say("common.range", low=written(near) + scale, high=written(far) + scale)


def _condition(w: Writer, effect: Effect) -> str:
    """Where the sentence holds, as a label to go before it."""
    parts = [_placed(w, effect, name) for name in effect.at]
    if effect.segment and any(end is not None for end in effect.segment):
        low, high = ("" if end is None else w.names.value(effect.variable, end) for end in effect.segment)
        form = "between" if low and high else "above" if low else "below"
        parts.append(
            w.say(f"effects.segment.{form}", variable=w.names.term(effect.variable), low=low, high=high)
        )
    return w.say("effects.at", point=", ".join(parts)) if parts else ""


def _placed(w: Writer, effect: Effect, name: str) -> str:
    """Age = 37 years (its mean). Where one number is low or high, the others stay at their means."""
    value, stated = effect.at[name], w.names.point({name: effect.at[name]})
    spread = w.names.spread(name)
    if isinstance(value, str) or spread is None or effect.position is None:
        return stated
    is_mean = effect.position == "mean" or abs(value - spread.mean) <= 1e-9 * spread.sd
    return w.say(f"effects.position.{'mean' if is_mean else effect.position}", stated=stated)
