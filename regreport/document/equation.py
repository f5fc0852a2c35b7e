"""The fitted equation, to enough digits to predict with."""

import math
from collections.abc import Sequence

from regreport.document import numbers
from regreport.document.shortlist import shortlist
from regreport.document.writer import Writer
from regreport.formula.terms import INTERCEPT
from regreport.results.model import Coefficient

MOST_TERMS = 10


def equation(w: Writer, most: int = MOST_TERMS) -> str:
    """Predicted Time = −27.8 + 0.426 × Distance."""
    coefficients, digits = w.results.coefficients, _equation_digits(w)
    if len(coefficients) == most + 1:  # the term is shorter than a note that it is missing
        most += 1
    terms = []
    for coefficient in shortlist(coefficients, most, first=_inseparable(coefficients)):
        sign = numbers.MINUS if coefficient.estimate < 0 else "+"
        term = f"{sign}\xa0{w.number(abs(coefficient.estimate), digits)}"
        if coefficient.name != INTERCEPT:
            term += f"\xa0×\xa0{w.names.term(coefficient.name)}"
        terms.append(term)
    if w.results.absorbed:
        terms.append("+\xa0" + w.say("effects.fixed_effects"))
    terms[0] = terms[0].replace("\xa0", "", 1).removeprefix("+")
    if len(coefficients) > most:
        return w.say("effects.equation_cut", terms=" ".join(terms), count=len(coefficients) - most)
    return w.say("effects.equation", terms=" ".join(terms))


def _inseparable(coefficients: Sequence[Coefficient]) -> set[str]:
    """A predictor's own coefficient can have the wrong sign without the interaction that goes with it."""
    return {INTERCEPT, *(c.name for c in coefficients if c.is_interaction or c.is_partial)}


def _equation_digits(w: Writer) -> int:
    """Where large terms nearly cancel, three digits would give an equation that predicts nonsense."""
    row = w.results.working.row
    allowed = max(w.results.fit.rmse / 10, math.sqrt(w.results.fit.ss_total / w.results.fit.n) / 1e4)
    terms = [(c.estimate, x) for c, x in zip(w.results.coefficients, row.columns, strict=True) if x]
    for digits in range(3, 15):
        errors = (abs((float(numbers.rounded(b, digits)) - b) * x) for b, x in terms)
        if sum(errors) <= allowed:
            return digits
    return 15
