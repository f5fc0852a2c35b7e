import re
from dataclasses import replace
from html import escape

import numpy as np
import pytest
from report.page_reading import evaluate, last_place, read_number, section_of, table_of, text_of, worked_lines
from report.page_samples import HOSTILE, NAMES, SAMPLES, analysed, page, page_of, pay, sample

RESULTS = ["data", "explained", "model", "chance", "trust", "survival", "limits"]
OUTLINE = ["summary", *RESULTS, "audit", "working", "glossary"]
TEXTBOOK = "0.426 −27.8 0.055 18.331 7.708 59.41 0.00454 19,064 18,147.6 0.952 0.936"
NONSENSE = re.compile(r"\b(nan|inf|None)\b(?! of)|p = 0(\.0+)?(?![.\d])|−0(\.0+)?(?![.\d])|R² = 1\.0+\b")


def in_language(name, language):
    """The same analysis, worded in another language."""
    results = sample(name)
    return replace(results, config=results.config.model_copy(update={"language": language}))


def test_the_delivery_report_has_every_section_and_the_textbook_numbers():
    html = page("delivery")
    assert re.findall(r'<section id="(\w+)"', html) == OUTLINE
    assert re.findall(r'<a href="#(\w+)"', html.partition("<nav")[2].partition("</nav>")[0]) == OUTLINE
    for number in TEXTBOOK.split():
        assert number in text_of(html)
    assert "18,147.6 / 19,064 = 0.9519" in text_of(html)
    assert (
        "95.2% of the variation in Delivery time, compared with always guessing the mean of 100 minutes"
        in (text_of(html))
    )
    assert '<meta name="generator" content="regreport' in html
    assert (
        f'<meta name="regreport-fingerprint" content="{sample("delivery").provenance.fingerprint}">' in html
    )


@pytest.mark.parametrize("name", NAMES)
def test_worked_formulas_give_their_printed_results(name):
    sums = [line for line in worked_lines(page(name)) if len(line) > 2]
    assert len(sums) >= 4 or sample(name).config.report.detail == "brief"
    for *_, expression, result in sums:
        assert abs(evaluate(expression) - read_number(result)) <= last_place(result) / 2, (expression, result)


@pytest.mark.parametrize(
    "name", ["delivery", "calibration", "multiple", "no_intercept", "hinge", "near_perfect"]
)
def test_no_formula_goes_unworked_for_want_of_holding(name):
    results = sample(name)
    unworked = {line[0] for line in worked_lines(page(name)) if len(line) == 2}
    from_every_row = {"SSE", "Σ e", "Σ w e", *(["ln L"] if results.model.weights else [])}
    from_matrices = set() if results.model.covariance == "classical" else {"M"}
    assert unworked <= from_every_row | from_matrices


@pytest.mark.parametrize("name", NAMES)
def test_both_languages_print_no_nonsense(name):
    for html in (page(name), page_of(in_language(name, "ko"))):
        prose = text_of(re.sub(r"(?s)<pre.*?</pre>", "", html))
        assert NONSENSE.search(prose) is None
        assert not re.search(r"\{\w*[:}]|\[w\]| // ", prose)


def test_formulas_appear_only_where_they_hold():
    robust, uncentred, perfect = (text_of(page(name)) for name in ("review", "no_intercept", "perfect"))
    assert "F = MSR / MSE" in text_of(page("delivery"))
    assert "F = MSR" not in robust
    assert "Fclassical = MSR" in robust
    assert "SST = Σ y²" in uncentred
    assert "need not sum to zero" in uncentred
    assert "The t test" not in perfect
    assert "Σ w e = 0" in text_of(page("calibration"))
    assert "R² =" not in section_of(page("mean_only"), "explained")


@pytest.mark.parametrize("covariance", ["HC0", "HC1", "HC2", "HC3", "cluster", "HAC"])
def test_the_sum_in_a_robust_error_is_what_its_formula_says(covariance):
    rows = pay(n=60)
    model = {
        "formula": "wage ~ age + education",
        "focus": "age",
        "weights": "education",
        "covariance": covariance,
    }
    model |= {"cluster": {"cluster": "firm"}, "HAC": {"lags": 1}}.get(covariance, {})
    html = page_of(analysed(rows, {"model": model, "data": {"order_by": "day"}}))
    w, x = rows.education.to_numpy(), np.column_stack([np.ones(60), rows.education, rows.age])
    others, hat = (m @ np.linalg.solve(m.T * w @ m, m.T * w) for m in (x[:, :2], x))
    u = w * (x[:, 2] - others @ x[:, 2]) * (rows.wage.to_numpy() - hat @ rows.wage.to_numpy())
    h, groups = hat.diagonal(), rows.firm.nunique()
    expected = {
        "HC0": u @ u,
        "HC1": 60 / 57 * u @ u,
        "HC2": sum(u**2 / (1 - h)),
        "HC3": sum(u**2 / (1 - h) ** 2),
        "cluster": groups / (groups - 1) * 59 / 57 * sum(np.bincount(rows.firm, u) ** 2),
        "HAC": 60 / 57 * (u @ u + u[1:] @ u[:-1]),
    }[covariance]
    lines = {line[0]: line[1:] for line in worked_lines(html)}
    assert abs(float(read_number(lines["M"][0])) - expected) <= last_place(lines["M"][0]) / 2
    assert len(lines["SE(b)"]) == 2


def test_the_wald_test_of_one_slope_is_worked():
    html = page_of(analysed(pay(), {"model": {"formula": "wage ~ age", "covariance": "HC3"}}))
    [(expression, result)] = [line[2:] for line in worked_lines(html) if line[:2] == ["F", "t²"]]
    assert abs(evaluate(expression) - read_number(result)) <= last_place(result) / 2


def test_the_kind_of_standard_errors_is_named_wherever_their_numbers_are():
    for name in ("model", "chance", "survival", "predictions", "comparison"):
        assert "robust (HC3) standard errors" in section_of(page("review"), name)
    assert "clustered by firm (30 clusters)" in section_of(page("clustered"), "model")


def test_the_audit_record_gives_each_criterion_with_its_code():
    review, audit = sample("review"), section_of(page("review"), "audit")
    assert f"Fit r_squared >= 0.4 {review.fit.r_squared:.3f} Passed Review plan 4.2" in audit


def test_a_finding_comes_with_its_config_line():
    results = analysed(pay(), {"model": {"formula": "wage ~ age"}})
    [curvature] = [finding for finding in results.findings if finding.code == "curvature"]
    assert "age" in curvature.suggestion
    assert f"Try in the config: {curvature.suggestion}" in section_of(page_of(results), "trust")


def test_a_value_just_short_of_its_limit_never_looks_like_the_limit():
    table, settings = SAMPLES["delivery"]()
    results = analysed(table, settings | {"criteria": [{"name": "Fit", "require": "r_squared >= 0.952"}]})
    html = page_of(results)
    assert "0.9519 Failed" in section_of(html, "audit")
    assert "95.19% of the variation" in section_of(html, "explained")


def test_brief_keeps_results_and_drops_the_teaching():
    html = page("polynomial")
    assert 'class="steps"' not in html
    assert 'id="glossary"' not in html
    assert "normal equations" not in html
    for result in ("Adjusted R²", "explains more than chance", "Equal variance", "peaks where Age"):
        assert result in text_of(html)


def test_users_text_stays_text():
    html = page("hostile")
    assert HOSTILE not in html
    assert "<b>a|b" not in html
    assert text_of(html).count(HOSTILE) > 10


def test_many_coefficients_are_all_listed_once_and_crowd_nothing_out():
    results, html = sample("crowded"), page("crowded")
    assert len(table_of(html.partition('id="appendix"')[2], "Std. error")) == len(results.coefficients) + 1
    assert len(table_of(html, "Std. error")) == 11
    assert "x13" in section_of(html, "model")


@pytest.mark.parametrize("name", NAMES)
def test_every_finding_is_told_after_the_summary(name):
    later = text_of(page(name).partition("</nav>")[2])
    names = "|".join(re.escape(variable.name) for variable in sample(name).variables)
    for finding in sample(name).to_dict()["findings"]:
        pieces = re.split(rf"\b(?:{names})\b", finding["message"])  # the page has labels in their place
        assert all(text_of(escape(piece)) in later for piece in pieces)
    assert "Audit record" in later


def test_notes_explain_only_what_is_in_their_table():
    assert "A dash marks" not in text_of(page("revised"))
    assert "A dash marks what" in section_of(page("review"), "comparison")
    assert "HAC" not in section_of(page("delivery"), "survival")
    assert "Newey–West" in section_of(page("hinge"), "survival")


def test_a_weighted_line_claims_nothing_that_needs_equal_weights():
    weighted, plain = text_of(page("calibration")), text_of(page("delivery"))
    for claim in ("Cov / Var", "makes the residuals sum to zero"):
        assert (claim in plain, claim in weighted) == (True, False)


def test_r_squared_never_becomes_itself():
    [adjusted] = [line[-1] for line in worked_lines(page("calibration")) if line[0] == "R²adj"]
    assert float(adjusted) < round(sample("calibration").fit.r_squared, len(adjusted) - len("0."))
