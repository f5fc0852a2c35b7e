"""How small a p-value must be, and how few rows are few."""

import numpy as np
from either_side import either_side
from exact_tables import evenly, level_of, mix, replicated, second_predictor, shuffled, straight_line
from scipy import stats
from support import fit


def widening_spread(p_value, df):
    """The squared residuals rise with x, so that n·R² has this p-value on so many degrees of freedom."""
    x = evenly(100)
    r_squared = stats.chi2.isf(p_value, df) / 200
    sizes = np.sqrt(1 + 0.5 * mix(r_squared, x, second_predictor(100, x, x**2, abs(x))))
    return shuffled(x=np.tile(x, 2), y=np.append(x + sizes, x - sizes))


@either_side("ALARM_P", below=(0.0045, "note"), above=(0.0055, None))
def test_a_failed_test_is_a_finding(p_value):
    return level_of(fit(widening_spread(p_value, df=1), "y ~ x"), "unequal_variance")


@either_side("STRICT_P", below=(0.0009, "warning"), above=(0.0011, None))
def test_lack_of_fit_needs_stronger_evidence(p_value):
    table = replicated([4] * 10, stats.f.isf(p_value, 8, 30))
    return level_of(fit(table, "y ~ x"), "lack_of_fit")


@either_side("PRECAUTION_P", below=(0.045, "HC3"), above=(0.055, "classical"))
def test_weaker_evidence_is_enough_for_robust_errors(p_value):
    return fit(widening_spread(p_value, df=2), "y ~ x").model.covariance


@either_side("FEW_ROWS", below=(29, True), above=(30, False))
def test_a_check_passed_on_few_rows_says_that_it_had_little_power(rows):
    verdict = fit(straight_line(rows), "y ~ x").verdicts["linearity"]
    return verdict.statements[-1].key == "findings.little_power.mild"


@either_side("FEW_RESIDUAL_DF", below=(9, ("inconclusive", "roughly")), above=(10, ("fine", "yes")))
def test_nothing_is_vouched_for_on_few_degrees_of_freedom(df):
    results = fit(straight_line(df + 2), "y ~ x")
    return results.verdicts["linearity"].status, results.reliability.verdict
