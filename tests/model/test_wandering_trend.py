"""The trend of a series that may wander, against nlme, n × n matrices and the report's own R code."""

import html
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from internals import restricted_likelihood
from scipy import linalg
from scipy.signal import lfilter
from support import column, fit, written

import regreport

needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
AR = {"model": {"covariance": "AR"}, "data": {"order_by": "t"}}


def series(seed, rows=60, carried=(1,)):
    rng, t = np.random.default_rng(seed), np.arange(rows)
    y = lfilter([1], np.append(1, -np.array(carried)), rng.normal(size=rows))
    others = {"x": rng.normal(size=rows), "w": rng.uniform(1, 3, rows), "part": t % 4, "spell": t // 12}
    return pd.DataFrame({"t": t, "y": y, **others})


def run_r(folder, script):
    done = subprocess.run(["Rscript", "-e", script], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()]


@needs_r
def test_the_restricted_likelihood_is_that_of_nlme(tmp_path):
    table, places = series(0), [0, 7, 15, 30, 60, 120]
    table.to_csv(tmp_path / "d.csv")
    profile = restricted_likelihood(np.column_stack([np.ones(60), table.t, table.x]), table.y.to_numpy())
    script = f"""d <- read.csv("d.csv")
        for (r in c({", ".join(map(str, profile.correlations[places]))})) {{
          m <- nlme::gls(y ~ t + x, d, correlation = nlme::corAR1(r, fixed = TRUE))
          cat(sprintf("%.12g", c(logLik(m), m$sigma^2 * (1 - r^2))), "\\n") }}"""
    likelihoods, variances = np.transpose(run_r(tmp_path, script))
    assert np.diff(profile.log_likelihoods[places]) == pytest.approx(np.diff(likelihoods), abs=1e-6)
    assert profile.shock_variances[places] == pytest.approx(variances, rel=1e-6)


def test_under_a_random_walk_the_error_is_that_of_its_changes():
    table = series(3)
    results = fit(table, "y ~ t", **AR)
    assert (results.model.lags, results.model.covariance_facts["highest_correlation"]) == (1, 1)
    weights = (table.t - table.t.mean()) / (table.t.var() * 59)
    variance = table.y.diff().var() * weights @ np.minimum.outer(*[np.arange(60)] * 2) @ weights
    assert results.coefficients[1].std_error == pytest.approx(variance**0.5, rel=1e-6)


def test_otherwise_it_is_that_of_the_highest_correlation_and_only_the_trend_gets_it():
    table = series(1, 120, [0.6])
    results = fit(table, "y ~ t", **AR)
    rho = results.model.covariance_facts["highest_correlation"]
    errors, x = linalg.toeplitz(rho ** np.arange(120)), np.column_stack([np.ones(120), table.t])
    root = np.linalg.cholesky(errors)
    variance = np.linalg.lstsq(np.linalg.solve(root, x), np.linalg.solve(root, table.y))[1][0] / 118
    weights = np.linalg.pinv(x)[1]
    assert 0.5 < rho < 0.85
    assert results.coefficients[1].std_error ** 2 == pytest.approx(variance * weights @ errors @ weights)
    assert "highest_correlation" not in fit(table, "y ~ x", **AR).model.covariance_facts


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize(("slopes", "effect"), [("t + x", "part"), ("x", "spell")])
def test_absorbed_effects_count_as_their_dummies(slopes, effect, weights):
    table = series(3, 96).sample(frac=1, random_state=0)
    settings = AR | {"model": {"covariance": "AR", "weights": weights}}
    absorbed = fit(table, f"y ~ {slopes} | {effect}", **settings)
    dummies = fit(table, f"y ~ {slopes} + C({effect})", **settings).coefficients[1:]
    assert "highest_correlation" in absorbed.model.covariance_facts
    for field in ("std_error", "df"):
        found = column(absorbed.coefficients, field)
        assert found == pytest.approx(column(dummies, field)[: len(found)], rel=1e-7)


@needs_r
@pytest.mark.parametrize(
    ("carried", "formula", "weights"),
    [([1], "y ~ t", None), ([0.6], "y ~ t + x", "w"), ([1.5, -0.5], "y ~ t + I(t**2) | part", None)],
)
def test_the_reports_r_code_gives_the_same(carried, formula, weights, tmp_path):
    series(3, 96, carried).to_csv(tmp_path / "d.csv", index=False)
    config = {
        "data": {"path": tmp_path / "d.csv", "order_by": "t"},
        "model": {"formula": formula, "covariance": "AR", "weights": weights},
    }
    results = regreport.run(config, out=tmp_path / "out", formats=["html"])
    assert "highest_correlation" in results.model.covariance_facts
    listings = re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", (tmp_path / "out/report.html").read_text("utf-8"))
    (code,) = (html.unescape(each) for each in listings if "fit &lt;-" in each)
    (tmp_path / "fit.R").write_text(code, "utf-8")
    script = 'x <- capture.output(source("fit.R")); cat(sprintf("%.12g", c(tail(se, 2), tail(df, 2))))'
    last = results.coefficients[-2:]
    assert run_r(tmp_path, script) == [
        pytest.approx(column(last, "std_error") + column(last, "df"), rel=1e-6)
    ]


def test_random_walks_are_seldom_called_trends_and_a_real_drift_is():
    answers = [fit(series(seed)[["t", "y"]], "y ~ t").answer for seed in range(50)]
    assert sum(column(answers, "significant")) <= 9  # 12% would exceed this once in fourteen such samples
    assert fit(series(3).eval("y = y + t")[["t", "y"]], "y ~ t").answer.significant


@pytest.mark.parametrize("y", ["t**2", "(t > 20) * 1.0", "t + (-1)**t", "2 * t"])
def test_a_series_without_noise_still_gets_its_estimate(y):
    table = series(0).eval(f"y = {y}")
    slope = fit(table, "y ~ t", **AR).coefficients[1]
    assert slope.estimate == pytest.approx(np.polyfit(table.t, table.y, 1)[0])


@pytest.mark.parametrize(("language", "said"), [("en", "is a random walk"), ("ko", "확률보행")])
def test_the_lesson_says_so(language, said):
    assert said in written(["html"], series(3), "y ~ t", language=language, **AR)["report.html"].decode()
