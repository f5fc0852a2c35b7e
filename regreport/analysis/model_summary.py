"""What kind of model this is, and the sums that let a reader redo it by hand."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from regreport.analysis.estimates import defined, without_noise
from regreport.answer.response import describe_response
from regreport.arrays import Floats
from regreport.formula.algebra import multiplicands
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import spell
from regreport.model.factors import Category
from regreport.model.study import Study
from regreport.model.values import kind_of
from regreport.results.model import LineSums, ModelSummary, WorkedRow, Working
from regreport.stats import distributions
from regreport.stats.blocks import row_squares

MAX_WORKED_ROWS = 10


def shape_of(study: Study) -> Literal["line", "polynomial", "multiple", "origin_line"]:
    terms = list(study.terms)
    if not terms or any(term.skipped or len(term.factors) > 1 for term in terms):
        return "multiple"
    if len(terms) == 1:
        return "line" if study.design.formula.has_intercept else "origin_line"
    bases = {base for term in terms for base in multiplicands(term.factors[0].node)}
    return "polynomial" if len(bases) == 1 else "multiple"


def line_column(study: Study) -> Floats | None:
    """The one predictor column of a straight line."""
    if shape_of(study) not in ("line", "origin_line"):
        return None
    return numbers(next(iter(study.terms)).factors[0].node, study.sample.frame)


def summarise_model(study: Study) -> ModelSummary:
    inference, covariance, fit = study.inference, study.inference.covariance, study.fit
    f_critical = (
        distributions.f_critical(inference.confidence, fit.df_model, inference.df) if fit.df_model else None
    )
    return ModelSummary(
        formula=study.design.formula.spell(),
        response=describe_response(study.design),
        shape=shape_of(study),
        has_intercept=study.design.formula.has_intercept,
        weights=spell(study.plan.weights) if study.plan.weights else None,
        covariance=study.plan.config.model.covariance,
        clusters=covariance.cluster_count or None,
        lags=covariance.lags if covariance.kind == "HAC" else None,
        confidence=inference.confidence,
        df_inference=inference.df,
        t_critical=inference.t_critical,
        f_critical=f_critical,
        perfect=fit.is_perfect,
        zero_in_data=_zero_in_data(study),
        kinds={name: kind_of(column) for name, column in study.sample.table.columns.items()},
        spellings=study.plan.spellings,
    )


def _zero_in_data(study: Study) -> bool:
    """Whether every predictor can be zero, and the point where all are lies among the rows."""
    fit = study.fit
    numeric = [factor for factor in study.design.coding.factors if not isinstance(factor, Category)]
    columns = (numbers(factor.node, study.sample.frame) for factor in numeric)
    if not fit.problem.has_intercept or not all(values.min() <= 0 <= values.max() for values in columns):
        return False
    return bool(row_squares(fit.basis.transform.high[:1])[0] <= fit.reach * (1 + 1e-9))


def show_working(study: Study) -> Working:
    fit, line, estimates = study.fit, _line_sums(study), study.inference.coefficients
    residual_sum = float(fit.problem.weigh(fit.residuals).sum())
    is_noise = abs(residual_sum) <= 1e-9 * np.abs(fit.problem.weigh(fit.residuals)).sum()
    ms_regression = fit.ss_regression / fit.df_model if fit.df_model else None
    is_short_line = line and fit.n <= MAX_WORKED_ROWS
    return Working(
        y_mean=_mean(study, fit.problem.y),
        y_mean_unweighted=without_noise(float(fit.problem.y.mean()), float(np.ptp(fit.problem.y))),
        ss_residual_unweighted=float(fit.errors @ fit.errors),
        residual_sum=0.0 if fit.problem.has_intercept or is_noise else residual_sum,
        ms_regression=ms_regression,
        ms_residual=fit.ms_residual,
        f_classical=defined(study.under["classical"].test_model().statistic),
        inverse_diagonal=estimates.leverage.tolist(),
        sandwich_sums=[defined(root * root) for root in (estimates.std_errors / estimates.leverage).tolist()],
        row=replace(_worked_row(study, 0), name=""),
        all_rows=[_worked_row(study, row) for row in range(fit.n)] if is_short_line else [],
        line=line,
    )


def _mean(study: Study, values: Floats) -> float:
    return without_noise(study.fit.problem.mean(values), float(np.ptp(values)))


def _worked_row(study: Study, row: int) -> WorkedRow:
    fit, weights = study.fit, study.sample.weights
    columns = study.design.rows(slice(row, row + 1))[0, fit.basis.kept]
    observed = float(fit.problem.y[row])
    residual = without_noise(float(fit.errors[row]), float(np.ptp(fit.errors)))
    fitted = without_noise(observed - residual, abs(observed))
    return WorkedRow(
        study.sample.row_name(row),
        columns.tolist(),
        observed,
        fitted,
        residual,
        1.0 if weights is None else float(weights[row]),
    )


def _line_sums(study: Study) -> LineSums | None:
    x, fit = line_column(study), study.fit
    if x is None or not fit.problem.has_intercept:
        return None
    deviations = x - fit.problem.mean(x)
    deviations = fit.problem.weigh(deviations - fit.problem.mean(deviations))
    sxx = float(deviations @ deviations)
    sxy = float(fit.estimates.high[1]) * sxx
    r = math.copysign(math.sqrt(fit.r_squared), sxy)
    return LineSums(_mean(study, x), sxx, sxy, sxx / (fit.n - 1), sxy / (fit.n - 1), r, sxy / fit.ss_total)
