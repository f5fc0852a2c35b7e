"""The fit as records: its statistics, its terms, its kind, and the sums that let a reader redo it by hand."""

import math
from dataclasses import replace

import numpy as np

from regreport.arrays import defined, row_squares, without_noise
from regreport.contrasts.response import describe_response
from regreport.engine.summaries import Moments
from regreport.engine.tasks import together
from regreport.formula.syntax import Name, spell
from regreport.model import distributions
from regreport.model.factors import Category
from regreport.model.study import Study
from regreport.model.values import kind_of
from regreport.results.model import (
    AbsorbedEffect,
    CovarianceReason,
    FitStatistics,
    LineSums,
    ModelSummary,
    StandardizedCoefficient,
    TermTest,
    WorkedRow,
    Working,
)

MAX_WORKED_ROWS = 10


def fit_statistics(study: Study) -> FitStatistics:
    """Those of `Fit`, with RMSE = √(Σe²/n) and CV(RMSE) = √(Σe²/(n − k))/ȳ, both unweighted.

    The second is that of ASHRAE Guideline 14.
    """
    fit, overall = study.fit, study.inference.overall
    sums = fit.residual_sums.result()
    unweighted_ss, mean = sums.unweighted_squares, study.design.y.mean
    has_cv = isinstance(study.design.response, Name) and mean > 1e-12 * math.sqrt(fit.ss_total / fit.n)
    p_value = defined(overall.p_value)
    return FitStatistics(
        n=fit.n,
        df_model=fit.df_model,
        df_resid=fit.df_resid,
        r_squared=fit.r_squared,
        adj_r_squared=fit.adj_r_squared,
        sigma=fit.sigma,
        rmse=math.sqrt(unweighted_ss / fit.n),
        cv_rmse=math.sqrt(unweighted_ss / fit.df_resid) / mean if has_cv else None,
        f_statistic=defined(overall.statistic),
        f_p_value=p_value,
        f_significant=overall.is_significant(study.inference.alpha),
        ss_total=fit.ss_total,
        ss_regression=fit.ss_regression,
        ss_residual=fit.ss_residual,
        log_likelihood=defined(fit.log_likelihood),
        aic=defined(fit.aic),
        bic=defined(fit.bic),
        press=defined(sums.press) if sums.predictable == fit.n else None,
        predicted_r_squared=defined(fit.predicted_r_squared),
        f_df_denominator=defined(overall.df_denominator),
        within_r_squared=defined(fit.within_r_squared),
    )


def term_tests(study: Study) -> list[TermTest]:
    """A type II Wald F test of each term, as car::Anova with vcov. = V."""
    tests = []
    for term, positions in study.terms.items():
        larger = [other for other in study.terms if other.contains(term)]
        containing = [position for other in larger for position in study.terms[other]]
        test = study.inference.test_zero(positions, containing)
        significant = test.is_significant(study.inference.alpha)
        statistic, p_value = defined(test.statistic), defined(test.p_value)
        tests.append(TermTest(term.name, test.df, statistic, p_value, significant=significant))
    return tests


def summarise_model(study: Study, reason: CovarianceReason) -> ModelSummary:
    inference, fit = study.inference, study.fit
    facts = inference.covariance.facts
    f_critical = None
    if fit.df_model:
        df_denominator = inference.overall.df_denominator
        f_critical = distributions.f_critical(inference.confidence, fit.df_model, df_denominator)
    return ModelSummary(
        formula=study.design.formula.spell(),
        response=describe_response(study.design),
        shape=study.shape,
        has_intercept=study.design.has_intercept,
        weights=spell(study.plan.weights) if study.plan.weights else None,
        covariance=inference.name,
        covariance_facts=dict(facts),
        covariance_reason=reason,
        clusters=int(facts["clusters"]) if "clusters" in facts else None,
        lags=int(facts["lags"]) if "lags" in facts else None,
        confidence=inference.confidence,
        df_inference=inference.df,
        t_critical=inference.t_critical,
        f_critical=f_critical,
        perfect=fit.is_perfect,
        zero_in_data=_zero_in_data(study),
        kinds={name: kind_of(column) for name, column in study.sample.table.columns.items()},
        spellings=study.plan.spellings,
        computed=list(study.plan.computed),
        time_step=study.sample.table.time_step,
        knots={spline.name: list(spline.basis.knots) for spline in study.design.coding.splines},
    )


def absorbed_effects(study: Study) -> list[AbsorbedEffect]:
    effects = study.fit.absorbed
    if effects is None:
        return []
    sizes = zip(effects.absorbed, effects.absorption.sizes, strict=True)
    return [
        AbsorbedEffect(":".join(columns), size, list(columns), list(map(study.label, columns)))
        for columns, size in sizes
    ]


def _zero_in_data(study: Study) -> bool:
    """Whether every predictor can be zero, and the point where all are lies among the rows."""
    fit, coding = study.fit, study.design.coding
    if not fit.problem.has_intercept or coding.splines:  # a spline's columns are zero at its lowest value
        return False
    numeric = [factor for factor in coding.factors if not isinstance(factor, Category)]
    ranges = [study.sample.moments(factor.node).result() for factor in numeric]
    if not all(each.minimum <= 0 <= each.maximum for each in ranges):
        return False
    leverage_at_zero = row_squares(fit.to_coefficients[:1])[0]
    return bool(leverage_at_zero <= fit.residual_sums.result().reach * (1 + 1e-9))


async def show_working(study: Study) -> Working:
    fit, y = study.fit, study.design.y
    weighted_y = study.sample.moments(study.design.response, weighted=True)
    line, sums = await _line_sums(study), await fit.residual_sums
    estimates = (await study.inferred).coefficients
    sums_to_zero = study.design.formula.has_intercept or abs(sums.weighted_sum) <= 1e-9 * sums.weighted_sizes
    is_short_line = line and fit.n <= MAX_WORKED_ROWS
    return Working(
        y_mean=_mean(await weighted_y),
        y_mean_unweighted=_mean(y),
        ss_residual_unweighted=sums.unweighted_squares,
        residual_sum=0.0 if sums_to_zero else sums.weighted_sum,
        ms_regression=fit.ss_slopes / fit.df_model if fit.df_model else None,
        ms_residual=fit.ms_residual,
        f_classical=defined(study.classical.overall.statistic),
        inverse_diagonal=estimates.leverage.tolist(),
        sandwich_sums=[defined(root * root) for root in (estimates.std_errors / estimates.leverage).tolist()],
        row=replace(_worked_row(study, 0), name=""),
        all_rows=[_worked_row(study, row) for row in range(fit.n)] if is_short_line else [],
        line=line,
        ss_slopes=fit.ss_slopes if fit.absorbed else None,
    )


def _mean(moments: Moments) -> float:
    return without_noise(moments.mean, moments.range)


def _worked_row(study: Study, row: int) -> WorkedRow:
    rows = study.excerpt  # which starts with the first rows
    observed, weights = float(rows.y[row]), rows.source.weights
    residual = without_noise(float(rows.errors[row]), float(np.ptp(rows.errors)))
    columns = study.design.at(rows.source.take(slice(row, row + 1))).x[0, study.fit.basis.kept]
    from_slopes = float(columns @ study.fit.estimates.high)
    return WorkedRow(
        name=rows.source.row_name(row),
        columns=columns.tolist(),
        fixed_effect=observed - residual - from_slopes if study.fit.absorbed else None,
        observed=observed,
        fitted=without_noise(observed - residual, abs(observed)),
        residual=residual,
        weight=1.0 if weights is None else float(weights[row]),
    )


async def _line_sums(study: Study) -> LineSums | None:
    """Sxx = Σw(x − x̄)², Sxy = b·Sxx and r = ±√R², for one predictor with an intercept."""
    fit = study.fit
    if study.line_factor is None or not fit.problem.has_intercept:
        return None
    x = await study.sample.moments(study.line_factor.node, weighted=True)
    sxx = x.sum_of_squares
    sxy = float(fit.estimates.high[1]) * sxx
    r = math.copysign(math.sqrt(fit.r_squared), sxy)
    return LineSums(_mean(x), sxx, sxy, sxx / (fit.n - 1), sxy / (fit.n - 1), r, sxy / fit.ss_total)


async def standardized_coefficients(study: Study) -> list[StandardizedCoefficient]:
    """b·sd(x)/sd(y) for a number, and b/sd(y) for a level: those of lm() once the numbers are scale()d.

    Empty where centring would change the model, as it does for x:z without x and z.
    """
    numeric = [factor.node for term in study.terms for factor in term.numeric]
    nodes = [study.design.response, *numeric]
    moments = await together(study.sample.moments(node, weighted=True) for node in nodes)
    sd = {node: each.sd for node, each in zip(nodes, moments, strict=True)}
    centred = await study.centred
    if centred is None:
        return []
    scales = np.full(study.fit.k, 1 / sd[study.design.response])
    if centred is study:  # it was not refitted, so its columns are still in their own units
        for term, positions in study.terms.items():
            scales[positions] *= math.prod(sd[factor.node] for factor in term.numeric)
    estimates = (await centred.inferred).coefficients
    scaled = np.array([estimates.values, estimates.low, estimates.high]) * scales
    records = [
        StandardizedCoefficient(name, float(value), defined(low), defined(high))
        for name, value, low, high in zip(study.names, *scaled, strict=True)
    ]
    of_splines = {place for term, own in study.terms.items() if term.splines for place in own}  # have no unit
    return [records[place] for place in range(study.fit.k)[study.slopes] if place not in of_splines]
