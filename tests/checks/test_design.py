"""What holds the checks together: declarations, shared formulas and the stored verdict."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import yaml
from exact_tables import flat_noise, normal_noise
from internals import STEPS_WORDED_ELSEWHERE, Regression, conclusion, regression, slices
from support import DELIVERY, ROOT, changes_since, fit, printed, survey

import regreport

pytestmark = pytest.mark.quick


def english(namespace):
    """Its own file, and its part of each topic's."""
    folder = ROOT / "templates/text/en"
    texts = yaml.safe_load((folder / f"{namespace}.yaml").read_bytes())
    for path in folder.glob("*/*.yaml"):
        texts |= yaml.safe_load(path.read_bytes()).get(namespace, {})
    return texts


def declared_kinds():
    modules = [*slices.packages("checks"), *slices.packages("features"), *slices.modules("*/findings.py")]
    return [kind for module in modules for kind in getattr(module, "KINDS", ())]


def accepting(codes):
    return [{"finding": code, "reason": "Known"} for code in codes]


def test_checking_what_a_config_accepts_loads_no_numpy(tmp_path):
    accept = accepting(["drift", "outlier", "marker_kept", "curvatur"])
    config = {"data": {"path": "d.csv"}, "model": {"formula": "y ~ x"}, "accept": accept}
    (tmp_path / "c.yaml").write_text(yaml.safe_dump(config))
    line = [sys.executable, "-X", "importtime", "-m", "regreport", "run", "c.yaml"]
    log = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=False).stderr
    assert "No warning has the code 'curvatur'" in log
    assert "numpy" not in log


def test_no_code_is_declared_twice():
    codes = [kind.code for kind in declared_kinds()]
    assert len(codes) == len(set(codes))


def test_the_warnings_that_are_declared_are_those_that_page_1_has_words_for():
    worded = sorted(set(english("concerns")) - {"any"})
    only_in_stored_results = {"named_like_total", "unlabelled_total"}
    assert (
        sorted({kind.code for kind in declared_kinds() if kind.can_warn} - only_in_stored_results) == worded
    )
    assert len(fit(DELIVERY, "time ~ distance", accept=accepting(worded)).config.accept) == len(worded)


def test_every_verdict_and_plain_next_step_has_its_words():
    records, summary = json.loads(printed("schema", "results"))["$defs"], english("summary")
    actions = set(records["NextStep"]["properties"]["action"]["enum"])
    worded_elsewhere = {*STEPS_WORDED_ELSEWHERE, "settle_finding", "failed"}
    assert actions - set(summary["next"]) <= worded_elsewhere
    verdicts = records["Reliability"]["properties"]["verdict"]["enum"]
    worded = {{True: "yes", False: "no"}.get(key, key) for key in summary["rely"]}
    assert set(verdicts) <= worded


def with_t(t):
    """A slope with this t on 100 degrees of freedom, where 1.984 is just clear."""
    x = normal_noise(102)
    noise = flat_noise(102, unrelated_to=[x])
    std_error = np.linalg.norm(noise) / 10 / np.linalg.norm(x - x.mean())
    return {"x": x, "y": t * std_error * x + noise}


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        (9, 1.99, None),
        (3, 1.98, ("positive", "unclear")),
        (1, 3, ("unclear", "positive")),
        (3, -3, ("positive", "negative")),
        (1, -0.1, None),
    ],
)
def test_a_conclusion_changes_with_its_clearness_or_its_clear_sign(before, after, change):
    model = {"covariance": "classical"}
    changes = changes_since(fit(with_t(before), "y ~ x", model), with_t(after), "y ~ x", model)
    assert {(each.old, each.new) for each in changes.conclusions} == {change} - {None}


def test_a_test_that_cannot_be_made_changes_no_conclusion():
    assert not conclusion.has_changed(
        conclusion.of_test(2, 0.01, 0.05, 9), conclusion.of_test(2, np.nan, 0.05, 9)
    )
    assert not conclusion.has_changed(
        conclusion.of_test(2, None, 0.05, 9), conclusion.of_test(2, 0.01, 0.05, 9)
    )


@pytest.mark.parametrize(("t", "is_clear"), [(1.99, True), (1.98, False), (-1.98, False), (-1.99, True)])
def test_an_interval_and_its_test_give_the_same_conclusion(t, is_clear):
    answer = fit(with_t(t), "y ~ x", {"covariance": "classical"}).answer
    assert (answer.significant, answer.p_value < 0.05, answer.ci_low * answer.ci_high > 0) == (is_clear,) * 3


def in_memory(table, is_weighted):
    """y ~ z + x, with the slope of x as its focus."""
    roots = np.sqrt(table.w.to_numpy()) if is_weighted else np.ones(len(table))
    columns = np.column_stack([roots, roots * table.z])
    controls = Regression.of(columns / np.linalg.norm(columns, axis=0), roots * table.y.to_numpy(), roots)
    return controls.focusing_on(table.x.to_numpy())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("weighting", [{}, {"weights": "w", "weights_are": "precision"}])
def test_the_checks_own_regression_agrees_with_the_reports(seed, weighting):
    table = survey(seed=seed)
    own, n = in_memory(table, bool(weighting)), len(table)
    clustered = regression.clustered_estimate(own, table.firm.to_numpy())
    clustered = replace(clustered, std_error=clustered.std_error * np.sqrt((n - 1) / (n - 3)))
    for model, estimate in (
        ({"covariance": "classical"}, own.classical),
        ({"covariance": "HC3"}, regression.hc3_estimate(own)),
        ({"covariance": "cluster", "cluster": "firm"}, clustered),
    ):
        slope = fit(table, "y ~ z + x", model | weighting).coefficients[2]
        reported = slope.estimate, slope.std_error, slope.p_value
        assert (estimate.value, estimate.std_error, estimate.p_value) == pytest.approx(reported, rel=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_the_checks_own_autoregressive_error_agrees_with_the_reports(seed):
    table = survey(seed=seed).assign(t=range(120))
    table = table.assign(y=table.y.ewm(alpha=0.4).mean(), x=table.x.ewm(alpha=0.4).mean())
    estimate = regression.autoregressive_estimate(in_memory(table, is_weighted=False))
    slope = fit(table, "y ~ z + x", {"covariance": "AR"}, data={"order_by": "t"}).coefficients[2]
    assert (estimate.std_error, estimate.p_value) == pytest.approx((slope.std_error, slope.p_value), rel=1e-9)


def test_the_checks_own_refits_agree_with_the_reports():
    table = survey()
    own = in_memory(table, is_weighted=False)
    within = replace(own, effects=(table.firm.to_numpy(),)).at(slice(None))
    for refit, rows, formula in (
        (own.without(np.arange(7)), table[7:], "y ~ x + z"),
        (own.adding(table.w.to_numpy()), table, "y ~ x + z + w"),
        (within, table, "y ~ x + z + C(firm)"),
    ):
        slope = fit(rows, formula, {"covariance": "classical"}).coefficients[1]
        found = refit.classical.value, refit.classical.std_error
        assert found == pytest.approx((slope.estimate, slope.std_error), rel=1e-9)


def stored_reliability(table, folder):
    regreport.run({"model": {"formula": "y ~ x"}}, data=table, out=folder, formats=["json"])
    return json.loads((folder / "results.json").read_bytes())["reliability"]


def test_page_1s_verdict_is_stored(tmp_path):
    x, noise = np.random.default_rng(0).normal(size=(2, 200))
    sound = stored_reliability(pd.DataFrame({"x": x, "y": x + noise}), tmp_path / "sound")
    assert (sound["verdict"], sound["is_sound"], sound["doubts"]) == ("yes", True, [])
    assert [step["action"] for step in sound["next_steps"]] == ["use_range"]
    copied = stored_reliability(pd.concat([pd.DataFrame({"x": x, "y": x + noise})] * 2), tmp_path / "copied")
    assert (copied["verdict"], copied["is_sound"], copied["withheld_by"]) == ("no", False, "duplicate_rows")
    assert [step["finding"] for step in copied["next_steps"]] == ["duplicate_rows"]
