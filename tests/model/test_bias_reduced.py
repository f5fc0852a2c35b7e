"""CR2 and the cluster jackknife against n × n matrices, refits, clubSandwich and the report's own R code."""

import re
import shutil
import subprocess
from html import unescape

import numpy as np
import pandas as pd
import pytest
from internals import bias_reduced, r_fixed_effects, satterthwaite
from report.page_reading import evaluate, last_place, read_number, worked_lines
from report.page_samples import reported
from scipy import stats
from support import column, fit

import regreport

needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
EFFECTS = ["firm + year", "year", "", "firm", "plant + year + shift", "firm + plant"]
WEIGHTS = [
    {},
    {"weights": "w", "weights_are": "sampling"},
    {"weights": "w"},
    {},
    {"weights": "w", "weights_are": "sampling"},
]


def panel(seed, firms=None, dominance=None):
    """No effect of x, gaps, and a first firm whose x may vary far more than the others'."""
    rng = np.random.default_rng(seed)
    firms, years = firms or rng.integers(5, 25), rng.integers(3, 7)
    cells = [(firm, year, half) for firm in range(firms) for year in range(years) for half in range(2)]
    table = pd.DataFrame(cells, columns=["firm", "year", "half"]).sample(frac=0.85, random_state=seed)
    n, dominance = len(table), dominance or rng.choice([1, 10, 300])
    table = table.assign(
        plant=2 * table.firm + table.half,
        shift=rng.integers(3, size=n),
        x=rng.normal(size=n) * np.where(table.firm == 0, dominance, 1),
        z=rng.normal(size=n),
        w=rng.lognormal(0, 0.7, n),
        y=rng.normal(size=n) + rng.normal(size=firms)[table.firm],
    )
    return table[table.groupby("plant").y.transform("size") > 1].reset_index(drop=True)


def case(seed, covariance):
    effects = EFFECTS[seed % len(EFFECTS)]
    model = {"covariance": covariance, "cluster": "firm", **WEIGHTS[seed % len(WEIGHTS)]}
    return panel(seed), "y ~ x + z" + (f" | {effects}" if effects else ""), model


def design(table, formula):
    effects = formula.partition("| ")[2].split(" + ") if "|" in formula else []
    dummies = [pd.get_dummies(table[effect]).to_numpy(float) for effect in effects]
    return np.column_stack([table.x, table.z, np.ones(len(table)), *dummies])


def power(matrix, exponent):
    values, axes = np.linalg.eigh(matrix)
    return axes * np.where(values > 1e-10, np.abs(values) + 1e-300, np.inf) ** exponent @ axes.T


def textbook(table, formula, model, contrasts=None):
    """For each cluster, the weights of all the errors in its term of the sandwich; and the terms."""
    x, y = design(table, formula), table.y.to_numpy()
    roots = np.sqrt(table.w.to_numpy()) if "weights" in model else np.ones(len(y))
    if model.get("weights_are") != "sampling":
        x, y, roots = x * roots[:, None], y * roots, np.ones(len(y))
    contrasts = np.eye(x.shape[1])[:2] if contrasts is None else contrasts

    def estimator(is_used):
        return np.linalg.pinv(x * (roots * is_used)[:, None], 1e-11) * roots * is_used

    whole = estimator(1)
    residual_maker, weights = np.eye(len(y)) - x @ whole, []
    for firm in table.firm.unique():
        own = (table.firm == firm).to_numpy()
        if model["covariance"] == "CR2":
            rows = residual_maker[own]
            weights.append(contrasts @ whole[:, own] @ power(rows @ rows.T, -0.5) @ rows)
        else:
            weights.append(contrasts @ (whole - estimator(~own)) * np.sqrt(1 - 1 / table.firm.nunique()))
    return np.array(weights), np.array(weights) @ y


def satterthwaite_df(weights):
    products = np.einsum("gsi,hsi->sgh", weights, weights)
    return np.trace(products, axis1=1, axis2=2) ** 2 / (products**2).sum(axis=(1, 2))


@pytest.mark.parametrize("covariance", ["CR2", "CR3"])
@pytest.mark.parametrize("seed", range(18))
def test_errors_and_degrees_of_freedom_are_those_of_the_model_with_dummy_columns(seed, covariance):
    table, formula, model = case(seed, covariance)
    results = fit(table, formula, model)
    weights, terms = textbook(table, formula, model)
    slopes = results.coefficients[-2:]
    assert results.model.covariance == covariance
    assert column(slopes, "std_error") == pytest.approx(np.sqrt((terms**2).sum(axis=0)), rel=1e-6)
    assert column(slopes, "df") == pytest.approx(satterthwaite_df(weights), rel=1e-6)


def run_r(folder, script):
    (folder / "all.R").write_text(script)
    done = subprocess.run(["Rscript", "all.R"], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()]


@needs_r
def test_cr2_and_its_joint_test_are_those_of_club_sandwich(tmp_path):
    script, ours = "suppressMessages(library(clubSandwich))\n", []
    for seed in (0, 1, 3, 5, 6, 8, 13, 14, 16, 26):
        table, formula, model = case(seed, "CR2")
        results = fit(table, formula, model)
        slopes, whole = results.coefficients[-2:], results.fit
        ours.append(
            [*column(slopes, "std_error"), *column(slopes, "df"), whole.f_statistic, whole.f_df_denominator]
        )
        table.to_csv(tmp_path / f"{seed}.csv")
        dummies = "".join(f" + factor({each})" for each in EFFECTS[seed % 6].split(" + ") if each)
        script += f"""d <- read.csv("{seed}.csv")
            m <- lm(y ~ x + z{dummies}, d{", weights = w" * ("weights" in model)})
            V <- vcovCR(m, d$firm, "CR2", inverse_var = FALSE)
            each <- coef_test(m, V)[2:3, ]
            joint <- Wald_test(m, constrain_zero(2:3), V, test = "HTZ")
            cat(sprintf("%.12g", c(each$SE, each$df_Satt, joint$Fstat, joint$df_denom)), "\\n")\n"""
    np.testing.assert_allclose(ours, run_r(tmp_path, script), rtol=1e-5)


def against_own_r_code(folder, seeds, monkeypatch):
    """The report's numbers and those of its R code, for each seed."""
    script, ours = "", []
    for seed in seeds:
        table, formula, model = case(seed, ["CR2", "CR3", "CR2", "auto", "CR3A", "CR2", "CR3A"][seed % 7])
        table.to_csv(folder / f"{seed}.csv", index=False)
        config = {"data": {"path": str(folder / f"{seed}.csv")}, "model": {"formula": formula, **model}}
        monkeypatch.setattr(r_fixed_effects, "MOST_DUMMIES_FOR_CLUB_SANDWICH", 0 if seed % 7 == 2 else 150)
        results = regreport.run(
            config | {"report": {"detail": "brief"}}, out=folder / str(seed), formats=["html"]
        )
        code = re.findall(r"(?s)<pre.*?</pre>", (folder / str(seed) / "report.html").read_text())[-1]
        (folder / f"{seed}.R").write_text(unescape(re.sub(r"<[^>]*>", "", code)))
        slopes = results.coefficients[-2:]
        ours.append([value for field in ("estimate", "std_error", "df") for value in column(slopes, field)])
        script += f"""run <- new.env(); printed <- capture.output(source("{seed}.R", run))
            cat(sprintf("%.12g", with(run, c(tail(b, 2), tail(se, 2), tail(df, 2)))), "\\n")\n"""
    return ours, run_r(folder, script)


@needs_r
def test_the_reports_r_code_gives_its_estimates_errors_and_degrees_of_freedom(tmp_path, monkeypatch):
    np.testing.assert_allclose(*against_own_r_code(tmp_path, range(24), monkeypatch), rtol=1e-5)


@pytest.mark.parametrize("spare, expected", [(0, "CR2"), (-1, "CR3A")])
@pytest.mark.parametrize("limit", ["MOST_DUMMY_CELLS", "MOST_DUMMY_ROWS"])
def test_the_approximate_jackknife_is_named_where_it_stands_in(limit, spare, expected, monkeypatch):
    table, formula, model = case(0, "CR2")
    sizes = {"MOST_DUMMY_CELLS": len(table) * table.year.nunique(), "MOST_DUMMY_ROWS": len(table)}
    monkeypatch.setattr(bias_reduced, limit, sizes[limit] + spare)
    assert fit(table, formula, model).model.covariance == expected


@pytest.mark.parametrize("seed", range(12))
def test_the_approximate_jackknife_is_close_to_the_true_one(seed):
    table, formula, model = case(seed, "CR3")
    true, approximate = (
        fit(table, formula, model | {"covariance": name}).coefficients for name in ("CR3", "CR3A")
    )
    tolerance = 0.03 if "+ year" in formula else 1e-6  # exact for a single crossing effect
    assert column(approximate, "std_error") == pytest.approx(column(true, "std_error"), rel=tolerance)


@pytest.mark.parametrize("covariance", ["CR2", "CR3", "CR3A"])
def test_two_treated_clusters_give_about_one_degree_of_freedom(covariance):
    table = pd.DataFrame([(firm, year) for firm in range(30) for year in range(6)], columns=["firm", "year"])
    table["x"] = 1.0 * ((table.firm < 2) & (table.year > 2))
    table["y"] = np.random.default_rng(1).normal(size=len(table))
    results = fit(table, "y ~ x | firm + year", {"covariance": covariance, "cluster": "firm"})
    assert 1 <= results.coefficients[0].df < 1.2


def regions():
    """The second region has only two firms."""
    table = panel(3, firms=40, dominance=1)
    return table.assign(z=1.0 * (table.firm < 2))


ROWS = [{"x": 0.5, "z": 0}, {"x": 0.5, "z": 1}, {"x": 3, "z": 0}]


@pytest.mark.parametrize("covariance", ["CR2", "CR3"])
def test_each_prediction_has_its_own_degrees_of_freedom(covariance):
    table, model = regions(), {"covariance": covariance, "cluster": "firm"}
    results = fit(table, "y ~ x + z", model, predict={"rows": ROWS})
    weights, terms = textbook(table, "y ~ x + z", model, np.array([[*row.values(), 1] for row in ROWS]))
    df = satterthwaite_df(weights)
    for_mean = stats.t.ppf(0.975, df) * np.sqrt((terms**2).sum(axis=0))
    for_row = np.hypot(for_mean, stats.t.ppf(0.975, 39) * results.fit.sigma)
    assert df[1] < 1.5 and df[0] > 30
    assert column(results.predictions, "df") == pytest.approx(df)
    assert [each.ci_high - each.estimate for each in results.predictions] == pytest.approx(for_mean)
    assert [each.pi_high - each.estimate for each in results.predictions] == pytest.approx(for_row)


@pytest.mark.parametrize("products, least_share", [(10_000, 0.85), (300, 0.25), (1, 0.02)])
def test_too_many_predictions_get_a_lower_bound_of_their_degrees_of_freedom(
    products, least_share, monkeypatch
):
    def degrees():
        results = fit(
            regions(), "y ~ x + z", {"covariance": "CR2", "cluster": "firm"}, predict={"rows": ROWS}
        )
        return np.array(column(results.predictions, "df"))

    exact = degrees()
    monkeypatch.setattr(satterthwaite, "MOST_PRODUCTS", products)
    shares = degrees() / exact
    assert least_share < shares.min() and shares.max() < 1


def test_too_large_a_joint_test_gets_fewer_degrees_of_freedom(monkeypatch):
    arguments = panel(2, firms=30, dominance=1), "y ~ x + z | year", {"covariance": "CR2", "cluster": "firm"}
    exact = fit(*arguments).fit.f_df_denominator
    monkeypatch.setattr(satterthwaite, "MOST_PRODUCTS", 1)
    assert 0.85 * exact < fit(*arguments).fit.f_df_denominator < exact


@pytest.mark.parametrize(
    "covariance, language", [("CR2", "en"), ("CR3", "ko"), ("CR3A", "en"), ("CR3A", "ko")]
)
def test_the_worked_formulas_give_the_printed_numbers(covariance, language):
    model = {"formula": "y ~ x + z | year", "covariance": covariance, "cluster": "firm"}
    rows = [{"x": 1, "z": 1, "year": 1}]
    config = {"model": model, "predict": {"rows": rows}, "language": language}
    page = reported(["html"], panel(2, 12, 1), config)["report.html"].decode()
    lines = [line for line in worked_lines(page) if len(line) > 2]
    assert len(lines) > 8
    for *_, expression, printed in lines:
        assert abs(evaluate(expression) - read_number(printed)) <= last_place(printed), expression
