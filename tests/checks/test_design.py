"""What holds the checks together: declarations, shared formulas and the stored verdict."""

import json
import subprocess
import sys
from dataclasses import replace
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from internals import (
    Action,
    Judgement,
    Regression,
    Wording,
    conclusion,
    declared_kinds,
    regression,
    slices,
    validate_config,
    warning_codes,
)
from support import fit, survey

import regreport

pytestmark = pytest.mark.quick


def test_checking_what_a_config_accepts_loads_no_numpy():
    script = (
        f"import sys; from {validate_config.__module__} import validate_config\n"
        "accept = [{'finding': code, 'reason': 'Known'} for code in ('drift', 'outlier', 'marker_kept')]\n"
        "validate_config({'model': {'formula': 'y ~ x'}, 'accept': accept})\n"
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_no_code_is_declared_twice():
    modules = [*slices.packages("checks"), *slices.packages("features"), *slices.modules("*/findings.py")]
    codes = [kind.code for module in modules for kind in getattr(module, "KINDS", ())]
    assert sorted(codes) == sorted(declared_kinds())


def test_the_warnings_that_are_declared_are_those_that_page_1_has_words_for():
    assert set(warning_codes()) == set(Wording("en").names("concerns")) - {"any"}


def test_every_verdict_and_plain_next_step_has_its_words():
    actions = set(get_args(Action)) - {"review_changes", "settle_finding", "explain_departure"}
    keys = [f"summary.rely.{verdict}" for verdict in get_args(Judgement)]
    keys += [f"summary.next.{action}" for action in actions]
    assert [key for key in keys if not Wording("en").has(key)] == []


@pytest.mark.parametrize(
    ("before", "after", "has_changed"),
    [
        ((2, 0.01), (9, 0.049), False),
        ((2, 0.01), (2, 0.05), True),
        ((2, 0.2), (2, 0.01), True),
        ((2, 0.01), (-2, 0.01), True),
        ((2, 0.2), (-2, 0.9), False),
        ((2, 0.01), (2, np.nan), False),
        ((2, None), (2, 0.01), False),
    ],
)
def test_a_conclusion_changes_with_its_clearness_or_its_clear_sign(before, after, has_changed):
    assert (
        conclusion.has_changed(*(conclusion.of_test(*each, 0.05) for each in (before, after))) == has_changed
    )


def test_an_interval_and_its_test_give_the_same_conclusion():
    found = set()
    for seed in range(6):
        for each in fit(survey(40, seed), "y ~ x + z + I(-w) + I(-x**2)").coefficients:
            by_interval = conclusion.of_interval(each.ci_low, each.ci_high)
            assert by_interval == conclusion.of_test(each.estimate, each.p_value, 0.05)
            found.add(by_interval)
    assert found == {"positive", "negative", "unclear"}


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
