"""A lagged response beside fixed effects."""

import pytest
from checks.dynamic_panels import PANEL, found, panel
from support import codes, fit, written


@pytest.mark.parametrize("persistence", [-0.3, 0, 0.5])
def test_the_corrected_estimate_is_the_true_persistence(persistence):
    results = fit(panel(3_000, 6, persistence), "y ~ lag(y) | firm", **PANEL)
    assert results.answer.ci_high < persistence - 0.1
    assert (found(results).level, results.answer.status) == ("serious", "unreliable")
    assert found(results).statement.facts["after"] == pytest.approx(persistence, abs=0.03)


def test_the_bias_reaches_a_lasting_predictor():
    results = fit(panel(3_000, 5, 0.5, 0.3, lasting=0.95), "y ~ x + lag(y) | firm", {"focus": "x"}, **PANEL)
    assert not results.answer.ci_low < 0.3 < results.answer.ci_high
    assert found(results).level != "note"
    assert found(results).statement.facts["after"] == pytest.approx(0.3, abs=0.02)


@pytest.mark.parametrize(
    ("formula", "settings"),
    [
        ("y ~ earlier | firm", {}),
        ("y ~ earlier + C(firm)", {}),
        ("y ~ lag(y) | firm + year", PANEL),
        ("y ~ lag(y, 2) | firm", PANEL),
        ("diff(y) ~ lag(y) | firm", PANEL),
        ("log(e) ~ log(lag(e)) | firm", PANEL),
        ("y ~ lag(y) | firm", PANEL | {"model": {"weights": "1 + firm"}}),
    ],
)
def test_it_is_found_however_it_is_written_in_shuffled_rows_with_gaps(formula, settings):
    table = panel(100, 7).eval("e = exp(y)").sample(frac=0.85, random_state=0)
    model = {"focus": "earlier"} if "earlier" in formula else settings.get("model")
    assert found(fit(table, formula, model, data=settings.get("data", {}))).level == "serious"


def test_a_yes_no_response_is_found_and_a_yes_no_predictor_is_not_mistaken_for_it():
    table = panel().eval("y = (y > 0) * 1\nx = (x > 0) * 1")
    assert found(fit(table, "y ~ lag(y) | firm", **PANEL)).level == "serious"
    assert found(fit(table, "y ~ x | firm", **PANEL)) is None


def test_it_is_a_note_beside_an_answer_that_it_spares():
    results = fit(panel(slope=0.2), "y ~ x + lag(y) | firm", {"focus": "x"}, **PANEL)
    assert (found(results).level, results.answer.status) == ("note", "clear")


@pytest.mark.parametrize(
    ("years", "formula"), [(40, "y ~ lag(y) | firm"), (5, "y ~ lag(y) | year"), (5, "y ~ lag(x) | firm")]
)
def test_long_panels_and_other_lags_are_not_alarmed(years, formula):
    assert "dynamic_panel" not in codes(fit(panel(100, years, 0.5), formula, **PANEL))


@pytest.mark.parametrize(("language", "said"), [("en", "With so few periods"), ("ko", "시점이 적은데")])
def test_page_one_says_it(language, said):
    files = written(["md", "html"], panel(), "y ~ lag(y) | firm", language=language, **PANEL)
    assert said.lower() in files["report.md"].decode().lower()
    assert "Nickell" in files["report.html"].decode()
