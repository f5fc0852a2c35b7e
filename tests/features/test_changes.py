"""What a reviewer is told about a pull request."""

import numpy as np
import pandas as pd
import pytest
from support import changes_since, fit, invoke, survey

import regreport

STAFF = {"sex": {"reference": "Male"}}


def staff():
    rng = np.random.default_rng(8)
    table = pd.DataFrame({"sex": rng.choice(["Female", "Male"], 400), "age": rng.uniform(25, 60, 400)})
    gap = 0.007 * table.age * (table.sex == "Female")
    return table.assign(wage=np.exp(2 + 0.02 * table.age - gap + rng.normal(0, 0.3, 400)))


def pull_request(folder, before, after, language="en"):
    """The pull request's report.md, and what `diff` prints."""
    base = {"model": {"formula": "log(wage) ~ sex + age", "focus": "sex"}, "variables": STAFF}
    regreport.run(base | before, staff(), out=folder / "old", formats=["json"])
    settings = base | after | {"language": language}
    new = regreport.run(
        settings, staff(), out=folder / "new", formats=["json", "md"], baseline=folder / "old"
    )
    printed = invoke("diff", "old/results.json", "new/results.json", cwd=folder)
    assert printed.returncode == 0, printed.stderr
    return new, (folder / "new/report.md").read_text("utf-8").split("\n", 1)[1], printed.stdout


def requiring(*conditions):
    return {"criteria": [{"name": f"C{place}", "require": text} for place, text in enumerate(conditions)]}


def test_adding_an_interaction_does_not_flip_the_gap(tmp_path):
    model = {"formula": "log(wage) ~ sex * age", "focus": "sex"}
    new, summary, diff = pull_request(tmp_path, {}, {"model": model})
    coefficient = next(each for each in new.coefficients if each.name == "sex[Female]")
    assert not coefficient.significant  # it is now the gap at age 0
    answer = new.changes.answer
    assert answer.old.estimate == pytest.approx(answer.new.estimate, abs=0.5) and answer.new.ci_high < -15
    assert new.changes.conclusions == []
    assert all(each.change is None for each in new.changes.coefficients)
    for text in (summary, diff):
        assert "zero not ruled out" not in text
        assert "| model.formula | log(wage) ~ sex + age | log(wage) ~ sex * age |" in text


@pytest.mark.parametrize(("language", "alert"), [("en", "a loosened criterion"), ("ko", "판정 기준 완화")])
def test_a_lowered_limit_leads_and_nothing_says_passed(tmp_path, language, alert):
    before, after = requiring("r_squared >= 0.38"), requiring("r_squared >= 0.2")
    new, summary, diff = pull_request(tmp_path, before, after, language)
    assert 0.2 < new.fit.r_squared < 0.38 and new.status == "passed"
    assert [(each.limits, each.would_fail) for each in new.changes.relaxations] == [((0.38, 0.2), True)]
    for text in (summary, diff):
        heading, first_line = text.split("\n\n")[:2]
        assert alert in heading and "0.38" in first_line and "0.2" in first_line
        assert "Passed" not in text and "판정: 충족" not in text


def test_a_new_exclusion_and_acceptance_lead_with_their_reasons(tmp_path):
    after = {
        "data": {"exclude": [{"id": "3", "reason": "Left in May"}, {"id": "9", "reason": "Left in May"}]},
        "accept": [{"finding": "curvature", "reason": "Known plateau"}],
    }
    _, summary, _ = pull_request(tmp_path, requiring("n > 9"), after | requiring("n > 9"))
    heading, lines = summary.split("\n\n")[:2]
    assert heading.startswith("## Review first") and "Passed" not in heading
    assert "Known plateau" in lines and "2 rows. The reason given: Left in May" in lines


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        (["r_squared > 0.3"], ["r_squared > 0.4"], []),
        (["r_squared >= 0.3"], ["0.3 < r_squared"], []),
        (["r_squared > 0.3"], ["r_squared >= 0.3"], ["loosened"]),
        (["1 < coef('x') < 3"], ["coef('x') < 3", 'coef("x") > 1'], []),
        (["-1 < coef('x') < 3"], ["-2 < coef('x') < 2"], ["loosened"]),
        (["n > 9 and sigma < 5"], ["n > 9"], ["loosened"]),
        (["sigma < 5"], ["sigma < 5 or n > 1"], ["rewritten"]),
        (["ci_low('x') > 0"], ["coef('x') > 0"], ["rewritten"]),
        (["n > 9", "sigma < 5"], ["n > 9"], ["removed"]),
        (["n > 9", "sigma < 5"], ["sigma < 5", "n > 9"], []),
    ],
)
def test_a_criterion_is_relaxed_unless_the_new_ones_demand_as_much(before, after, kinds):
    old = fit(survey(), "y ~ x", **requiring(*before))
    changes = changes_since(old, survey(), "y ~ x", **requiring(*after))
    assert [each.kind for each in changes.relaxations] == [f"criterion_{k}" for k in kinds]


def test_a_narrower_filter_and_a_lower_confidence_are_relaxations():
    relaxed = {"model": {"confidence": 0.8}, "data": {"where": "x > 2"}}
    changes = changes_since(fit(survey(), "y ~ x"), survey(), "y ~ x", **relaxed)
    assert [each.kind for each in changes.relaxations] == ["filter", "confidence"]
    assert [tuple(vars(each).values()) for each in changes.settings] == [
        ("data.where", None, "x > 2"),
        ("model.confidence", "0.95", "0.8"),
    ]
    assert changes_since(fit(survey(), "y ~ x", **relaxed), survey(), "y ~ x").relaxations == []


def test_another_reference_level_moves_nothing():
    model = staff(), "log(wage) ~ sex + age", {"focus": "sex"}
    changes = changes_since(fit(*model), *model, variables=STAFF)
    assert vars(changes.answer.old) == pytest.approx(vars(changes.answer.new))
    assert changes.conclusions == []
    assert {each.name for each in changes.coefficients if each.change is not None} == {"age"}


def test_a_column_that_is_derived_anew_is_not_compared():
    old = fit(staff(), "wage ~ t + sex", data={"derive": {"t": "age"}})
    changes = changes_since(old, staff(), "wage ~ t + sex", data={"derive": {"t": "12 * age"}})
    compared = [each.variable for each in changes.differences if each.old and each.new]
    assert compared == ["sex"]
