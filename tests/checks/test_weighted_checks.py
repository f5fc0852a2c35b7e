"""What docs/methods.md says of weighted checks and lmtest."""

import shutil
import subprocess

import pytest
from support import fit, survey

SCRIPT = """
if (!requireNamespace("lmtest", quietly = TRUE)) quit(status = 77)
d <- read.csv("d.csv"); d <- d[order(d$t), ]; s <- sqrt(d$w)
weighted <- lm(y ~ x, d, weights = w); scaled <- lm(I(s * y) ~ 0 + s + I(s * x), d)
f <- fitted(weighted)
cat(sprintf("%.15g", c(
  lmtest::bptest(scaled, ~x, data = d)$statistic,
  anova(weighted, update(weighted, . ~ . + I(f^2) + I(f^3)))$F[2],
  lmtest::dwtest(scaled)$statistic,
  lmtest::bgtest(scaled)$statistic
)))
"""


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_weighted_checks_are_those_of_the_scaled_model(tmp_path):
    table = survey(60)
    table.to_csv(tmp_path / "d.csv")
    run = subprocess.run(["Rscript", "-e", SCRIPT], cwd=tmp_path, capture_output=True, text=True)
    if run.returncode == 77:
        pytest.skip("needs lmtest")
    checks = fit(table, "y ~ x", {"weights": "w"}, data={"order_by": "t"}).checks
    ours = [checks[name].statistic for name in ("breusch_pagan", "reset", "durbin_watson", "breusch_godfrey")]
    assert ours == pytest.approx([float(number) for number in run.stdout.split()], rel=1e-8), run.stderr
