"""0.2.0 took comparisons at the means, and levels by the alphabet. Neither is a change in the data."""

import json

import pytest
from support import ROOT

import regreport

RELEASE = ROOT / "tests/releases/0.2.0"


def rerun(name, out, **model):
    baseline = RELEASE / name / "results.json"
    config = json.loads(baseline.read_text("utf-8"))["config"]
    config["data"]["path"] = str(RELEASE / "data" / config["data"]["path"])
    config["model"] |= model
    return regreport.run(config, baseline=baseline, out=out, formats=["json", "md"])


def test_an_answer_at_the_means_is_not_held_against_an_average(tmp_path):
    changes = rerun("sampling_weights", tmp_path).changes
    assert changes.method_changed and not changes.data_changed
    assert (changes.answer.old, changes.answer_status[0], changes.conclusions) == (None, None, [])
    assert "average differences in different ways" in (tmp_path / "report.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["pay_gap", "before_after", "speed_limit"])
def test_what_both_releases_define_alike_is_compared_and_has_not_moved(name, tmp_path):
    changes = rerun(name, tmp_path).changes
    assert changes.differences and not changes.method_changed and not changes.conclusions
    for difference in changes.differences:
        assert vars(difference.new) == pytest.approx(vars(difference.old))
    assert not any(coefficient.change for coefficient in changes.coefficients)


@pytest.mark.parametrize(
    ("formula", "is_the_same"),
    [
        ("log(pay) ~ sex * tenure", True),
        ("log(pay) ~ sex * log1p(tenure)", False),
        ("log(pay) ~ sex * (tenure + I(tenure**2))", False),
        ("log(pay) ~ sex * tenure * grade", False),
    ],
)
def test_only_a_difference_that_is_linear_in_one_number_was_its_average(formula, is_the_same, tmp_path):
    now = rerun("pay_gap", tmp_path / "now", formula=formula, compare={})
    stored = json.loads((tmp_path / "now/results.json").read_text("utf-8"))
    stored["provenance"]["versions"]["regreport"] = "0.2.0"
    (earlier := tmp_path / "earlier.json").write_text(json.dumps(stored), "utf-8")
    config = now.config.as_dict()
    config["data"]["path"] = str(RELEASE / "data/pay.csv")
    changes = regreport.run(config, baseline=earlier).changes
    assert "tenure" in now.answer.averaged_over
    assert (changes.answer.old is not None) == is_the_same
