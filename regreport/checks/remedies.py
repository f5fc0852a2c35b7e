"""Other formulas, fitted to the excerpt, so that none is suggested unless it cures the fault."""

from dataclasses import dataclass, replace

import numpy as np

from regreport.checks.inquiry import Inquiry
from regreport.checks.regression import Regression, powers
from regreport.config import config_line
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Call, Chain, Name, Node, Number, spell
from regreport.formula.terms import Formula
from regreport.model.factors import Factor


@dataclass(frozen=True, eq=False)
class Remedy:
    formula: str
    fit: Regression

    @property
    def suggestion(self) -> str:
        return config_line("formula", self.formula)


def with_power(inquiry: Inquiry, base: Node, evaluable: Node, power: int) -> Remedy | None:
    values = numbers(evaluable, inquiry.evidence.rows.source.frame)
    fit = inquiry.evidence.regression
    # Beside the lower powers and an intercept, the centred power adds the same and rounds less.
    is_centred = power <= 3 and inquiry.study.design.formula.has_intercept
    column = powers(values, power)[:, -1] if is_centred else (values / np.abs(values).max()) ** power
    term = Call("I", (Chain(("**",), (base, Number(power))),))
    return Remedy(inquiry.study.design.formula.spell(spell(term)), fit.adding(column))


def with_log_predictor(inquiry: Inquiry, factor: Factor, and_response: bool = False) -> Remedy | None:
    """For a column that is a term of its own, and in no other."""
    study, evidence = inquiry.study, inquiry.evidence
    terms = [term for term in study.terms if factor in term.factors]
    if not isinstance(factor.written, Name) or [len(term.factors) for term in terms] != [1]:
        return None
    if not isinstance(study.sample.template[factor.written.name], np.ndarray):  # a date
        return None
    if study.sample.used.numbers[factor.written.name].minimum <= 0:
        return None
    logs = np.log(numbers(factor.node, evidence.rows.source.frame))
    fit = evidence.regression.dropping(evidence.coefficient_weights(study.terms[terms[0]][0])).adding(logs)
    plain, logged = (factor.written,), (Call("log", (factor.written,)),)
    formula = study.design.formula
    formula = replace(formula, terms=tuple(logged if term == plain else term for term in formula.terms))
    return _logging_response(inquiry, formula, fit) if and_response else Remedy(formula.spell(), fit)


def with_log_response(inquiry: Inquiry) -> Remedy | None:
    if not inquiry.evidence.is_usable:
        return None
    return _logging_response(inquiry, inquiry.study.design.formula, inquiry.evidence.regression)


def _logging_response(inquiry: Inquiry, formula: Formula, fit: Regression) -> Remedy | None:
    study = inquiry.study
    if not isinstance(formula.response, Name) or study.design.y.minimum <= 0 or study.plan.config.calibration:
        return None
    logged = replace(formula, response=Call("log", (formula.response,)))
    return Remedy(logged.spell(), fit.explaining(np.log(inquiry.evidence.rows.y)))
