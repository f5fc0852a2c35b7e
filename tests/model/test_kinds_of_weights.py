"""Frequency weights against the repeated rows, and sampling weights against statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from support import codes, column, fit, survey

from regreport import Refusal

pytestmark = pytest.mark.quick

FREQUENCY = {"weights": "count", "weights_are": "frequency"}


def counted(most=5, seed=0):
    return survey(60).assign(count=np.random.default_rng(seed).integers(1, most, 60))


def leaves(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from leaves(inner)
    elif isinstance(value, int | float):
        yield value


@pytest.mark.parametrize(
    ("formula", "covariance", "most"),
    [
        ("log(y) ~ ns(x, 3) + center(z) * g", "HC3", 5),
        ("y ~ x + h | firm", "classical", 4),
        ("y ~ x * h", "HC1", 3000),  # several batches
    ],
)
def test_frequencies_give_every_statistic_of_the_repeated_rows(formula, covariance, most):
    table, model = counted(most), {"covariance": covariance}
    ours = fit(table, formula, model | FREQUENCY)
    repeated = fit(table.loc[table.index.repeat(table["count"])], formula, model)
    for field in (
        "fit",
        "coefficients",
        "terms",
        "variables",
        "effects",
        "standardized",
        "collinearity",
        "checks",
    ):
        mine, theirs = (list(leaves(each.to_dict()[field])) for each in (ours, repeated))
        assert mine == pytest.approx(theirs, rel=1e-7, abs=1e-10), field
    assert ours.answer.ci_low == pytest.approx(repeated.answer.ci_low)
    assert "duplicate_rows" not in codes(ours)
    assert (ours.rows.before_repeating, ours.rows.read) == (60, table["count"].sum())


def test_a_column_that_names_the_rows_does_not_group_their_copies():
    table = counted(30).assign(cell_id=[f"c{row}" for row in range(60)])[["y", "x", "count", "cell_id"]]
    assert fit(table, "y ~ x", FREQUENCY).model.clusters is None


def test_sampling_weights_imply_robust_errors_whatever_their_scale():
    table = survey().assign(y=np.random.default_rng(3).normal(size=120))[["y", "x", "w"]]
    predict = {"rows": [{"x": 3}]}
    small, large = (
        fit(table, "y ~ x", {"weights": w, "weights_are": "sampling"}, predict=predict)
        for w in ("w", "900 * w")
    )
    expected = smf.wls("y ~ x", table, weights=table.w).fit(cov_type="HC3").bse
    assert column(small.coefficients, "std_error") == pytest.approx(list(expected))
    assert small.predictions[0].pi_high == pytest.approx(large.predictions[0].pi_high)
    assert "unequal_variance" not in codes(small)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ({"weights": "count"}, "looks like a count"),
        (FREQUENCY | {"weights": "w"}, "not whole"),
        (FREQUENCY | {"weights": "count - 2"}, "negative"),
        (FREQUENCY | {"weights": "count * 1e9"}, "the limit is 100,000,000"),
        ({"weights_are": "sampling"}, "needs weights"),
        ({"weights": "w", "weights_are": "sampling", "covariance": "classical"}, "wrong under sampling"),
    ],
)
def test_refusals(model, message):
    with pytest.raises(Refusal, match=message):
        fit(counted(), "y ~ x", model)


def test_a_count_can_be_declared_a_precision():
    assert fit(counted(), "y ~ x", {"weights": "count", "weights_are": "precision"}).fit.n == 60
