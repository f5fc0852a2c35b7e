"""The fit's numbers as records: per model, per coefficient, per term."""

import math

from regreport.arrays import defined
from regreport.formula.syntax import Name
from regreport.model.study import Study
from regreport.results.model import FitStatistics, TermTest


def fit_statistics(study: Study) -> FitStatistics:
    fit, overall = study.fit, study.inference.overall
    sums = fit.residual_sums.result()
    unweighted_ss, mean = sums.unweighted_squares, study.design.y.mean
    has_cv = isinstance(study.design.response, Name) and mean > 1e-12 * math.sqrt(fit.ss_total / fit.n)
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
        f_p_value=defined(overall.p_value),
        ss_total=fit.ss_total,
        ss_regression=fit.ss_regression,
        ss_residual=fit.ss_residual,
        log_likelihood=defined(fit.log_likelihood),
        aic=defined(fit.aic),
        bic=defined(fit.bic),
        press=defined(sums.press),
        f_df_denominator=defined(overall.df_denominator),
        within_r_squared=defined(fit.within_r_squared),
    )


def term_tests(study: Study) -> list[TermTest]:
    tests = []
    for term, positions in study.terms.items():
        larger = [other for other in study.terms if other.contains(term)]
        containing = [position for other in larger for position in study.terms[other]]
        test = study.inference.test_zero(positions, containing)
        tests.append(TermTest(term.name, test.df, defined(test.statistic), defined(test.p_value)))
    return tests
