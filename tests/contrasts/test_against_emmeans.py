"""Averaged comparisons, group means and Tukey's contrasts, against R's emmeans."""

import io
import shutil
import subprocess

import pandas as pd
import pytest
from support import column, fit, survey

TABLE = survey(150)
SCRIPT = """
if (!requireNamespace("emmeans", quietly = TRUE)) quit(status = 77)
library(emmeans)
d <- read.csv("data.csv", stringsAsFactors = TRUE)
robust <- function(fit) sandwich::vcovHC(fit, "HC3")
show <- function(case, found, adjust = "none") {
  s <- as.data.frame(summary(found, infer = TRUE, adjust = adjust))
  estimate <- s[[which(names(s) == "SE") - 1]]
  cat(sprintf("%s,%.15g,%.15g,%.15g,%.15g\\n", case, estimate, s$lower.CL, s$upper.CL, s$p.value), sep = "")
}
means <- function(fit, ...) suppressMessages(emmeans(fit, ..., weights = "proportional"))

fit <- lm(y ~ h * (g + x) + z, d)
show("level", contrast(means(fit, "h", vcov. = robust(fit)), "revpairwise"))
fit <- lm(y ~ x * g * h + I(x^2), d)
show("slope", suppressMessages(emtrends(fit, ~1, "x", weights = "proportional", delta.var = 1e-7)))
fit <- lm(y ~ g * h + g:x + x, d)
show("reference", contrast(means(fit, "g", vcov. = robust(fit)), "trt.vs.ctrl1"))
show("pairs", contrast(means(fit, "g", vcov. = robust(fit)), "revpairwise"), "tukey")
fit <- lm(y ~ g + x + h, d)
show("means", means(fit, "h"))
d$high <- factor(d$z > 5)
fit <- lm(y ~ h * high * g, d)
show("twice", contrast(means(fit, c("h", "high")), interaction = "revpairwise"))
"""


@pytest.fixture(scope="module")
def emmeans(tmp_path_factory):
    if not shutil.which("Rscript"):
        pytest.skip("needs R")
    folder = tmp_path_factory.mktemp("emmeans")
    TABLE.to_csv(folder / "data.csv", index=False)
    (folder / "script.R").write_text(SCRIPT)
    run = subprocess.run(["Rscript", "script.R"], cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode == 77:
        pytest.skip("needs emmeans")
    assert run.returncode == 0, run.stderr
    return pd.read_csv(io.StringIO(run.stdout), names=["case", "estimate", "ci_low", "ci_high", "p_value"])


def agree(differences, emmeans, case, tolerance=1e-9):
    expected = emmeans[emmeans.case == case]
    for field in ("estimate", "ci_low", "ci_high", "p_value"):
        assert column(differences, field) == pytest.approx(expected[field].tolist(), rel=tolerance)


def test_a_level_is_averaged_over_a_category_and_a_number(emmeans):
    answer = fit(TABLE, "y ~ h * (g + x) + z", {"focus": "h", "covariance": "HC3"}).answer
    agree([answer], emmeans, "level")
    assert (answer.averaged_over, answer.at) == (["g", "x"], {})


def test_a_slope_is_averaged_over_the_joint_shares_of_two_categories(emmeans):
    answer = fit(TABLE, "y ~ x * g * h + I(x**2)", {"focus": "x", "covariance": "classical"}).answer
    agree([answer], emmeans, "slope", 1e-5)  # emtrends takes a one-sided difference


def test_pairs_get_tukeys_adjustment_under_robust_errors(emmeans):
    results = fit(TABLE, "y ~ g * h + g:x + x", {"focus": "g", "covariance": "HC3"})
    agree(results.contrasts, emmeans, "pairs", 1e-5)  # R's qtukey stops at four digits


def test_levels_outside_the_focus_are_held_against_the_reference(emmeans):
    results = fit(TABLE, "y ~ g * h + g:x + x", {"focus": "h", "covariance": "HC3"})
    levels = [each for each in results.other_differences if each.variable == "g"]
    agree(sorted(levels, key=lambda each: each.level), emmeans, "reference")


def test_adjusted_group_means(emmeans):
    means = fit(TABLE, "y ~ g + x + h", {"focus": "h"}).answer.means
    assert column(means, "adjusted") == pytest.approx(emmeans[emmeans.case == "means"].estimate.tolist())
    assert column(means, "rows") == TABLE.h.value_counts().sort_index().tolist()


def test_a_difference_in_differences_is_averaged_over_a_third_variable(emmeans):
    model = {"focus": "h:I(z > 5)", "covariance": "classical"}
    agree([fit(TABLE, "y ~ h * I(z > 5) * g", model).answer], emmeans, "twice")
