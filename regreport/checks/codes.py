"""Is a predictor that is fitted as a number really a code for categories?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from regreport.checks.assessment import ALARM_P
from regreport.checks.columns import FileColumn, is_named_as_amount
from regreport.checks.inquiry import BENDS, Inquiry, Pattern, is_bent
from regreport.checks.regression import Regression, indicators, powers
from regreport.config import config_line
from regreport.findings import notice, overturning
from regreport.formula.syntax import Call, Name

MOST_LEVELS = 60
_ROWS_FOR_A_LEVEL = 3
_MATERIAL_SHARE = 0.02  # of the residual variance


@dataclass(frozen=True, eq=False)
class Code:
    column: FileColumn
    share: float  # of the residual variance, that separate levels would explain
    refit: Regression


def patterns(inquiry: Inquiry) -> Iterator[Pattern]:
    study, evidence = inquiry.study, inquiry.evidence
    uses = Counter(name for term in study.terms for name in term.variables)
    positions = {
        term.name: own[0]
        for term, own in study.terms.items()
        if len(term.factors) == 1 and isinstance(term.factors[0].written, Name) and uses[term.name] == 1
    }
    for column in evidence.columns:
        if column.role == "number" and column.name in positions:
            slope = float(study.fit.estimates.high[positions[column.name]]) / evidence.unit
            if code := find_code(evidence.regression, column, slope):
                yield _pattern(inquiry, code)


def _pattern(inquiry: Inquiry, code: Code) -> Pattern:
    column, formula = code.column, inquiry.study.design.formula
    is_asked_about = inquiry.concerns([column.name])
    trial = None if is_asked_about else inquiry.try_adding(indicators(column.codes))
    bears = is_asked_about or inquiry.predicts or bool(trial and trial.moves)
    terms = tuple((Call("C", term),) if term == (Name(column.name),) else term for term in formula.terms)
    finding = notice(
        "coded_category",
        "warning" if bears else "note",
        config_line("formula", replace(formula, terms=terms).spell()),
        column=inquiry.study.label(column.name),
        count=column.count,
        share=code.share,
    )
    explains = frozenset() if is_bent(code.refit, inquiry.evidence.regression.fitted) else BENDS
    overturns = is_asked_about or bool(trial and trial.overturns)
    return Pattern("linearity", overturning(finding, overturns), explains)


def find_code(fit: Regression, column: FileColumn, slope: float) -> Code | None:
    """Separate levels fit far better than the line, and they go up and down as no quantity's would."""
    if not _could_be_code(column):
        return None
    refit = fit.adding(indicators(column.codes))
    share = 1 - (refit.sigma / fit.sigma) ** 2
    if share < _MATERIAL_SHARE or fit.p_value_against(refit) >= ALARM_P:
        return None
    if column.is_named_as_code or _has_no_order(fit, refit, column, slope):
        return Code(column, share, refit)
    return None


def _could_be_code(column: FileColumn) -> bool:
    most_levels = min(MOST_LEVELS, len(column.values) // _ROWS_FOR_A_LEVEL)
    if column.kind != "number" or not column.is_whole or not 3 <= column.count <= most_levels:
        return False
    if column.is_named_as_code:
        return True
    if is_named_as_amount(column.name):
        return False
    is_numbering = column.distinct[0] == 1 and column.distinct[-1] == column.count
    return bool(is_numbering and (column.is_in_blocks or not column.tapers))


def _has_no_order(fit: Regression, levels: Regression, column: FileColumn, slope: float) -> bool:
    """With a few levels, that they change direction; with more, that no smooth curve follows them."""
    if column.count >= 5:
        curve = fit.adding(powers(column.values, 2 if column.count == 5 else 3))
        return curve.p_value_against(levels) < ALARM_P and curve.ss - levels.ss > 0.5 * (fit.ss - levels.ss)
    steps = np.diff(np.bincount(column.codes, fit.residuals / fit.root_weights) / column.sizes) + slope
    return bool(steps.min() < 0 < steps.max())
