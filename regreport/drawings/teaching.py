"""Coordinates for the pictures that explain the sums of squares and the tests."""

import math

import numpy as np

from regreport.analysis.model_summary import line_column
from regreport.arrays import Floats, Integers
from regreport.drawings.clouds import RowMarks, cloud, has_log_response, spans_decades
from regreport.model.study import Study
from regreport.results.drawings import Bells, Line, Split, TestDensity
from regreport.stats import distributions

ROWS_SPLIT = 12


def split(study: Study, marks: RowMarks) -> Split:
    fit, x, y = study.fit, _across(study), study.fit.problem.y
    log_log = _is_log_log(study)
    ends = np.array([x.argmin(), x.argmax()])
    rows = np.arange(fit.n) if fit.n <= ROWS_SPLIT else _spaced_rows(x, 8, 0.02, log_log)
    line = Line(x[ends], fit.fitted[ends])
    points = cloud(x, y, marks, log_x=log_log, log_y=log_log)
    return Split(points, line, fit.baseline, x[rows], y[rows], fit.fitted[rows])


def _is_log_log(study: Study) -> bool:
    """Both axes or neither, so that a proportional line stays straight. Zero has no place on them."""
    fit = study.fit
    if has_log_response(study) or not fit.problem.has_intercept or fit.fitted.min() <= 0:
        return False
    return spans_decades(_across(study)) and spans_decades(fit.problem.y)


def bells(study: Study) -> Bells | None:
    fit, x = study.fit, _across(study)
    if not fit.ss_regression:
        return None
    rows = _spaced_rows(x, 4, 0.1, _is_log_log(study))
    weights = np.ones(len(rows)) if fit.problem.weights is None else fit.problem.weights[rows]
    return Bells(x[rows], fit.fitted[rows], fit.sigma / np.sqrt(weights))


def t_density(study: Study) -> TestDensity | None:
    inference = study.inference
    position = _plainest_slope(study)
    statistic = float(inference.coefficients.t[position])
    if math.isnan(statistic):
        return None
    t = np.linspace(-1, 1, 201) * _reach(abs(statistic), inference.t_critical)
    density = Line(t, distributions.t_density(t, inference.df))
    return TestDensity(density, statistic, inference.t_critical, study.names[position])


def _plainest_slope(study: Study) -> int:
    """One that is tested as it is read: under an interaction or a power, a slope holds only at zero."""
    terms = study.terms
    plain = (term for term in terms if all(term is t or not term.variables & t.variables for t in terms))
    return next((terms[term][0] for term in plain), study.slopes.start if study.fit.df_model else 0)


def f_density(study: Study) -> TestDensity | None:
    test = study.inference.test_model()
    if math.isnan(test.statistic):
        return None
    critical = distributions.f_critical(study.inference.confidence, test.df, test.df_denominator)
    f = np.linspace(0.004, 1, 200) * _reach(test.statistic, critical)
    density = Line(f, distributions.f_density(f, test.df, test.df_denominator))
    return TestDensity(density, test.statistic, critical, None)


def _reach(statistic: float, critical: float) -> float:
    return max(1.8 * critical, 1.15 * statistic) if statistic < 3 * critical else 2 * critical


def _across(study: Study) -> Floats:
    x = line_column(study)
    return study.fit.fitted if x is None else x


def _spaced_rows(x: Floats, count: int, margin: float, is_log: bool) -> Integers:
    """Rows at about even steps across the range of x."""
    stride = max(len(x) // 50_000, 1)
    some = np.log(x[::stride]) if is_log else x[::stride]
    some = ((some - some.min()) / (np.ptp(some) or 1)).round(9)  # or rounding noise would pick among equals
    targets = np.linspace(margin, 1 - margin, count)
    return np.unique([np.abs(some - target).argmin() for target in targets]) * stride
