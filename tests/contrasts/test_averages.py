"""An averaged comparison is the mean of each row's own, found here by predicting every row twice."""

import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from support import column, survey

import regreport

WEIGHTS = [None, "precision", "sampling", "frequency"]
STEP = 1e-4


def table_of(seed, rows=150):
    table = survey(rows, seed)
    return table.assign(
        z=table.z.abs() + 1, w=np.ceil(table.w * (1 + 3 * (table.g == "a"))), firm=table.firm % 6
    )


def run(table, formula, weights=None, **model):
    weighting = {"weights": "w", "weights_are": weights} if weights else {}
    return regreport.run({"model": {"formula": formula, "covariance": "HC1", **weighting, **model}}, table)


def natural_spline(values, fitted):
    """Spans what ns(x, 3) does: Hastie, Tibshirani and Friedman, equations 5.4 and 5.5."""
    knots = np.quantile(fitted, [0, 1 / 3, 2 / 3, 1])
    d = [((values - k).clip(0) ** 3 - (values - knots[3]).clip(0) ** 3) / (knots[3] - k) for k in knots[:3]]
    return [values, d[0] - d[2], d[1] - d[2]]


def forms_of(name, fitted):
    """Each way for a number to enter: as the formula has it, and as columns."""
    return [
        (name, lambda t: [t[name]]),
        (f"log({name})", lambda t: [np.log(t[name])]),
        (f"sqrt({name})", lambda t: [np.sqrt(t[name])]),
        (f"({name} + I({name}**2) + I({name}**3))", lambda t: [t[name], t[name] ** 2, t[name] ** 3]),
        (f"ns({name}, 3)", lambda t: natural_spline(t[name], fitted[name])),
        (f"({name} + max(0, {name} - 5.5))", lambda t: [t[name], (t[name] - 5.5).clip(0)]),
    ]


def crossed(*parts):
    columns = [1.0]
    for part in parts:
        columns += [old * new for old in columns for new in part]
    return columns[1:]


class BruteForce:
    def __init__(self, table, columns_of, weights):
        self.table, self.columns_of = table, columns_of
        w = table.w.to_numpy() if weights in ("precision", "sampling") else np.ones(len(table))
        self.shares = w / w.sum() if weights == "sampling" else np.full(len(table), 1 / len(table))
        x = self.matrix() * np.sqrt(w)[:, None]
        inverse = np.linalg.pinv(x)
        self.estimates = inverse @ (table.y * np.sqrt(w))
        residuals = table.y.to_numpy() * np.sqrt(w) - x @ self.estimates
        self.influence = inverse * residuals * np.sqrt(len(x) / (len(x) - x.shape[1]))

    def matrix(self, **values):
        return np.column_stack([np.ones(len(self.table)), *self.columns_of(self.table.assign(**values))])

    def check(self, difference):
        name = difference.variable
        if difference.kind == "level":
            rows = self.matrix(**{name: difference.level}) - self.matrix(**{name: difference.reference})
        elif difference.kind == "one_percent":
            rows = self.matrix(**{name: self.table[name] * 1.01}) - self.matrix()
        else:
            above, below = (self.matrix(**{name: self.table[name] + step}) for step in (STEP, -STEP))
            rows = (above - below) / (2 * STEP)
        row = self.shares @ rows
        error = np.linalg.norm(row @ self.influence)
        assert difference.estimate == pytest.approx(row @ self.estimates, abs=1e-6 * error)
        assert difference.modelled.std_error == pytest.approx(error, rel=1e-6)


@pytest.mark.parametrize("seed", range(36))
def test_every_comparison_is_the_mean_of_the_rows_own(seed):
    rng, table, weights = np.random.default_rng(seed), table_of(seed), WEIGHTS[seed % 4]
    rows = table.loc[table.index.repeat(table.w)] if weights == "frequency" else table
    (x_term, x), (z_term, z) = forms_of("x", rows)[seed % 6], forms_of("z", rows)[seed // 6]
    absorbs, with_levels = rng.random(2) < 0.5
    formula = f"y ~ {x_term} * {z_term} + {x_term} * h{' * g' if with_levels else ' + g'}"

    def columns_of(t):
        h, g = [1.0 * (t.h == "yes")], [1.0 * (t.g == level) for level in "bc"]
        products = crossed(x(t), h, g) if with_levels else [*crossed(x(t), h), *g]
        firms = [1.0 * (t.firm == firm) for firm in range(1, 6) if absorbs]
        return [*products, *crossed(x(t), z(t))[len(x(t)) :], *firms]

    results = run(table, formula + (" | firm" if absorbs else ""), weights, focus=["h", "g"])
    expected = BruteForce(rows, columns_of, weights)
    differences = [results.answer, *results.contrasts, *results.other_differences]
    assert sorted(column(differences, "variable")) == ["g", "g", "g", "h", "x", "z"]
    for difference in differences:
        expected.check(difference)
    margins = [expected.shares @ expected.matrix(h=level) @ expected.estimates for level in ("no", "yes")]
    assert column(results.answer.means, "adjusted") == pytest.approx(margins, rel=1e-8)


@pytest.mark.parametrize("weights", WEIGHTS[:3])
@pytest.mark.parametrize(
    ("formula", "columns_of"),
    [
        ("y ~ x + z + I(x * z * z)", lambda t: [t.x, t.z, t.x * t.z**2]),
        ("y ~ x + z + log(x + z)", lambda t: [t.x, t.z, np.log(t.x + t.z)]),
        ("y ~ x + z + I(x / z)", lambda t: [t.x, t.z, t.x / t.z]),
        ("y ~ x + z + square + product", lambda t: [t.x, t.z, t.x**2, t.x * t.z]),
    ],
)
def test_variables_that_share_a_factor(formula, columns_of, weights):
    table = table_of(1).eval("square = x**2").eval("product = x * z")
    results = run(table, formula, weights, focus="x")
    assert column(results.other_differences, "variable") == ["z"]
    for difference in (results.answer, *results.other_differences):
        BruteForce(table, columns_of, weights).check(difference)


def test_a_large_table_is_averaged_over_all_its_batches():
    table = table_of(2, rows=150_000).sort_values("x")
    results = run(table, "y ~ (x + I(x**2)) * h", "sampling", focus="x")
    expected = BruteForce(table, lambda t: crossed([t.x, t.x**2], [1.0 * (t.h == "yes")]), "sampling")
    for difference in (results.answer, *results.other_differences):
        expected.check(difference)


def test_a_huge_offset_changes_no_average():
    table = table_of(3).assign(x=lambda t: (8 * t.x).round() / 8)
    near, far = (
        run(table.assign(x=table.x + by), "y ~ (x + I(x**2)) * h", focus=["h", "x"]) for by in (0, 1e7)
    )
    for found, expected in zip(*([each.answer, *each.further_answers] for each in (far, near)), strict=True):
        assert (found.estimate, found.ci_low) == pytest.approx((expected.estimate, expected.ci_low), rel=1e-6)


def test_a_root_has_no_slope_at_zero_so_the_answer_is_a_chord():
    table = table_of(4).assign(x=lambda t: t.x.round() - 1)
    results = run(table, "y ~ sqrt(x)")
    low, high = results.answer.segment
    assert (low, high) == tuple(np.quantile(table.x, [0.1, 0.9], method="nearest"))
    slope = results.coefficients[1].estimate * (high**0.5 - low**0.5) / (high - low)
    assert results.answer.estimate == pytest.approx(slope)


def test_a_criterion_and_an_effect_use_the_answers_definition_and_step():
    table = table_of(5).eval("x = 100 * x")
    config = {
        "model": {"formula": "y ~ x * log(z)"},
        "criteria": [{"name": "a", "require": 'effect("x") > 0'}],
    }
    results = regreport.run(config, table)
    _, slope, _, product = column(results.coefficients, "estimate")
    assert results.criteria[0].value == pytest.approx(slope + product * np.log(table.z).mean())
    assert results.criteria[0].value == results.answer.estimate
    assert (
        {effect.step for effect in results.effects if effect.variable == "x"}
        == {results.answer.step}
        == {100}
    )


def test_against_differences_of_predictions_in_r(tmp_path):
    if not shutil.which("Rscript"):
        pytest.skip("needs R")
    table = table_of(6)
    table.to_csv(tmp_path / "data.csv", index=False)
    script = """
    d <- read.csv("data.csv")
    fit <- lm(y ~ splines::ns(x, 3) * h + log(z) * (h + g), d, weights = w)
    at <- function(...) predict(fit, transform(d, ...))
    rows <- cbind(at(h = "yes") - at(h = "no"), (at(x = d$x + 1e-5) - at(x = d$x - 1e-5)) / 2e-5,
                  at(z = d$z * 1.01) - at(z = d$z))
    write.csv(cbind(precision = colMeans(rows), sampling = apply(rows, 2, weighted.mean, d$w)))
    """
    printed = subprocess.run(
        ["Rscript", "-e", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    expected = pd.read_csv(io.StringIO(printed.stdout))
    for weights in ("precision", "sampling"):
        results = run(table, "y ~ ns(x, 3) * h + log(z) * (h + g)", weights, focus=["h", "x", "z"])
        found = column([results.answer, *results.further_answers], "estimate")
        assert found == pytest.approx(expected[weights].tolist(), rel=1e-7)


def test_a_hypothesis_on_the_intercept():
    results = run(table_of(7), "y ~ x", hypotheses=['coef("Intercept") = 0'])
    assert results.hypotheses[0].f_statistic == pytest.approx(results.coefficients[0].t ** 2)


def test_levels_nested_in_others_have_no_joint_test_if_none_can_be_compared_with_the_reference():
    table = table_of(8).assign(region=lambda t: np.where(t.g == "a", "east", "west"))
    results = run(table, "y ~ region + g", focus="g")
    means = table.groupby("g").y.mean()
    assert (results.answer.estimate, results.answer.joint_test) == (pytest.approx(means.c - means.b), None)
