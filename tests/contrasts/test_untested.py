"""The third outcome of a test: with no value, or under two degrees of freedom, it could not be made."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import changes_since, fit, written

THREE = {"x": [1, 2, 4], "y": [1, 3, 2]}
FOUR = {"x": [1, 2, 3, 4], "y": [1, 2.1, 2.9, 4]}
CLUSTERED = {"covariance": "CR2", "cluster": "firm"}
NO_LINK = {
    "en": [
        "no clear link between",
        "No clear link",
        "not rule out",
        "no better than chance",
    ],
    "ko": ["관련성은 뚜렷하지", "관련성이 뚜렷하지", "배제할 수 없", "기각되지 않"],
}


def firms(treated):
    """Thirty firms, of which so few are treated."""
    rng, firm = np.random.default_rng(1), np.repeat(np.arange(30), 6)
    table = pd.DataFrame({"firm": firm, "x": 1.0 * (firm < treated), "z": rng.normal(size=180)})
    return table.assign(y=3 * table.z + rng.normal(size=180))


def test_two_degrees_of_freedom_are_enough():
    assert fit(FOUR, "y ~ x").answer.significant is True


@pytest.mark.parametrize("y", [[1, 3, 2], [1, 2.001, 4]])
def test_the_numbers_stay_and_only_the_conclusion_goes(y):
    results = fit(THREE | {"y": y}, "y ~ x", {"hypotheses": ['coef("x") = 0']})
    assert results.answer.p_value == pytest.approx(stats.linregress(THREE["x"], y).pvalue)
    tests = results.answer, results.coefficients[1], results.terms[0], results.effects[0]
    assert {each.significant for each in tests} == {None}
    assert (results.fit.f_significant, results.hypotheses[0].rejected) == (None, None)
    assert results.answer.status != "clear"


@pytest.mark.parametrize(("language", "said"), [("en", "too few independent"), ("ko", "검정할 수 없습니다")])
@pytest.mark.parametrize(
    ("table", "model"), [(THREE, {}), (firms(2), CLUSTERED), (firms(2), CLUSTERED | {"focus": "x"})]
)
def test_it_is_never_worded_as_no_link(table, model, language, said):
    model = model | {"hypotheses": ['coef("x") = 0']}
    files = written(["json", "md", "html"], table, "y ~ x", model, language=language)
    assert said in json.loads(files["results.json"])["answer"]["sentence"]
    for name in ("report.md", "report.html"):
        assert not [words for words in NO_LINK[language] if words in files[name].decode()], name


def test_another_predictor_that_could_not_be_tested_is_not_listed_as_unlinked():
    page = written(["md"], firms(2), "y ~ z + x", CLUSTERED | {"focus": "z"})["report.md"].decode()
    assert "Could not be tested: x" in page
    assert "no clear link" not in page.lower() and "no better than chance" not in page


@pytest.mark.parametrize("quantity", ['p_value("x")', "f_p_value", "answer.p_value"])
def test_its_p_value_meets_no_criterion(quantity):
    (criterion,) = fit(
        THREE, "y ~ x", criteria=[{"name": "No link", "require": f"{quantity} > 0.05"}]
    ).criteria
    assert (criterion.passed, criterion.value) == (False, None)


def test_a_diff_tells_a_lost_test_from_a_lost_link():
    (change,) = changes_since(fit(FOUR, "y ~ x"), THREE, "y ~ x").conclusions
    assert (change.old, change.new) == ("positive", "untested")
