"""The inside of the report: what it teaches, and that a reader can redo it by hand."""

import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from report.page_reading import evaluate, last_place, read_number, section_of, table_of, text_of, worked_lines
from report.page_samples import DELIVERY, NAMES, analysed, line, page, page_of, pay, sample

# As statsmodels prints them for the five deliveries.
TEXTBOOK = {
    "b1": "0.426",
    "b0": "−27.8",
    "SST": "19064",
    "R²": "0.9519",
    "r²": "0.952",
    "R²adj": "0.936",
    "F": "59.41",
    "SE(b1)": "0.055",
    "SE(b0)": "18.331",
    "t": "7.708",
    "t(b0)": "−1.517",
    "min b": "0.250",
    "max b": "0.602",
    "min b0": "−86.136",
    "max b0": "30.536",
}
# What a first course teaches, by the words that show it in English and in Korean.
IDEAS = {
    "what regression is for": ("an equation that can also predict", "그 식으로 예측하는"),
    "it is no study of causes": ("association, not cause", "인과관계가 아니라"),
    "what a cause takes": ("the cause comes first", "원인이 결과보다 앞서고"),
    "the order of reading": ("three questions follow", "차례로 살핍니다"),
    "the response's names": ("dependent, or endogenous", "종속변수, 내생변수"),
    "the predictor's names": ("independent or exogenous", "독립변수, 외생변수"),
    "parameters and estimates": ("unknown parameters", "알 수 없는 상수인 모수"),
    "bias and weights": ("the bias and the slopes weights", "편향(bias)"),
    "error and residual": ("stands in for it", "잔차 e로 대신"),
    "the assumptions": ("independent, normal and of equal variance", "독립성, 등분산성, 정규성"),
    "ordinary least squares": ("(OLS)", "최소자승법"),
    "the derivatives": ("∂SSE/∂b", "∂SSE/∂b"),
    "convexity": ("SSE is a bowl", "아래로 볼록"),
    "the normal equations": ("normal equations", "정규방정식"),
    "x is unrelated to the error": ("unrelated to the error", "오차와 무관"),
    "covariance over variance": ("Cov(x, y) = β₁ Var(x)", "Cov(x, y) = β₁ Var(x)"),
    "the fit passes through the means": ("passes through the point", "을 지납니다"),
    "the flat baseline": ("flat line at the mean", "평균을 지나는 수평선"),
    "the three sums": ("TSS = ESS + RSS", "회귀변동"),
    "why they add up": ("add up to the total because", "교차항이 0"),
    "goodness of fit": ("goodness of fit", "적합도"),
    "least SSE is most R²": ("smallest SSE is thus the largest R²", "SSE가 최소일 때 R²은 최대"),
    "a low R² can be useful": ("an R² of 0.25 is r = 0.5", "R²이 0.25이면 r은 0.5"),
    "why R² cannot fall": ("a coefficient of zero would keep the old SSE", "새 회귀계수를 0으로 두면"),
    "what k counts": ("n − k − 1", "n − k − 1"),
    "a method and its measures": ("MSE and RMSE measure", "오차를 재는 척도"),
    "F's hypothesis": ("every slope is zero", "모든 기울기가 0"),
    "F's critical value": ("F exceeds the critical value", "F가 임계값"),
    "F proves no model": ("no proof that the model is right", "모형이 옳다는 뜻은 아닙니다"),
    "degrees of freedom": ("the mean uses up one", "평균을 구하는 데 하나"),
    "F from the side": ("Seen from the side", "옆에서 바라보면"),
    "between and within": ("between the groups (MSR)", "집단 간 변동(MSR)"),
    "the estimate's distribution": ("normal about the true", "중심으로 정규분포"),
    "s for σ": ("because s is itself estimated", "σ 대신 추정값 s"),
    "the one-sample t test": ("one-sample t test", "일표본 t 검정"),
    "t shows no line and no cause": ("neither that the relation is a straight line", "직선이라거나 인과관계"),
}
IDEAS_OF_A_LINE = {
    "polynomials": ("polynomial", "다항회귀"),
    "the intercept from the means": ("even if no row lies there", "x = 0인 관측값이 없어도"),
    "correlation is symmetric": ("the same either way round", "맞바꾸어도 같지만"),
    "the slope's variance": ("Var(b1)", "Var(b1)"),
    "F is t squared": ("F is the square of its t", "F는 t의 제곱"),
    "t is exact": ("however few the rows", "표본이 작아도 정확"),
}


def is_within_rounding(printed, value):
    return abs(read_number(printed) - Decimal(value)) <= last_place(printed) / 2


def by_symbol(html):
    return {each[0]: each[1:] for each in worked_lines(html)}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_textbook_figure_is_printed_and_can_be_redone_by_hand(language):
    html = page("delivery", language)
    lines = worked_lines(html)
    for symbol, figure in TEXTBOOK.items():
        expression, result = next(line[-2:] for line in lines if line[0] == symbol)
        assert is_within_rounding(result, evaluate(expression)), symbol
        assert is_within_rounding(figure, evaluate(expression)), symbol
    assert table_of(html, "(ŷ − ȳ)²")[-1][-3:] == ["19,064", "18,147.6", "916.4"]
    _, *rows, _ = table_of(html, "x − x̄")
    assert [[int(cell) for cell in row[1:3]] for row in rows] == DELIVERY[
        ["distance", "time"]
    ].values.tolist()
    printed = {read_number(number) for number in re.findall(r"−?\d[\d,]*\.?\d*(?<![.,])", text_of(html))}
    assert {Decimal("0.952"), Decimal("0.00454"), Decimal("0.227")} <= printed


@pytest.mark.parametrize("weights", [None, "1 / distance"])
def test_the_tables_for_working_by_hand_add_up_to_the_sums(weights):
    html = page_of(analysed(DELIVERY, {"model": {"formula": "time ~ distance", "weights": weights}}))
    x, y = DELIVERY.distance.to_numpy(), DELIVERY.time.to_numpy()
    w = 1 / x if weights else np.ones(5)
    dx, dy = x - np.average(x, weights=w), y - np.average(y, weights=w)
    fit = dx * (w @ (dx * dy)) / (w @ dx**2)
    expected = {
        "x − x̄": dx,
        "y − ȳ": dy,
        "(x − x̄)(y − ȳ)": w * dx * dy,
        "(x − x̄)²": w * dx**2,
        "(y − ȳ)²": w * dy**2,
        "(ŷ − ȳ)²": w * fit**2,
        "e²": w * (dy - fit) ** 2,
    }
    for heading, values in expected.items():
        head, *rows, total = table_of(html, heading)
        column = head.index(heading)
        shown = [float(read_number(row[column])) for row in rows]
        assert shown == pytest.approx(values, abs=1e-5 * np.abs(values).sum())
        if heading.endswith(("²", ")")):
            assert is_within_rounding(total[column], values.sum()) or total[column] == f"{values.sum():,.6g}"


@pytest.mark.parametrize(("place", "language"), [(0, "en"), (1, "ko")])
@pytest.mark.parametrize(("name", "ideas"), [("delivery", IDEAS | IDEAS_OF_A_LINE), ("multiple", IDEAS)])
def test_the_ideas_are_taught_in_both_languages(name, ideas, place, language):
    text = text_of(page(name, language).partition('<section id="glossary"')[0])
    assert [idea for idea, words in ideas.items() if words[place] not in text] == []


def lessons_of(html):
    return re.findall(r'id="lesson-([^"]+)"', html)


def test_the_lessons_come_in_order_and_work_no_test_on_five_rows():
    assert sample("delivery").verdicts["influence"].is_flagged
    assert lessons_of(page("delivery")) == [
        "model-statement",
        "model-line",
        "explained-r_squared",
        "model-correlation",
        "explained-adjusted",
        "explained-error",
        "chance-f",
        "chance-error",
        "chance-t",
        "chance-interval",
    ]


@pytest.mark.parametrize(("rows", "is_worked"), [(11, False), (12, True)])
def test_a_finding_is_worked_from_ten_degrees_of_freedom(rows, is_worked):
    x = np.arange(rows)
    results = analysed(line(x, x**2 + x % 2), {"model": {"formula": "y ~ x"}})
    assert results.verdicts["linearity"].is_flagged
    assert ("checks-reset" in lessons_of(page_of(results))) == is_worked


def test_only_a_test_that_raised_a_finding_is_worked():
    flagged = [verdict for verdict in sample("multiple").verdicts.values() if verdict.is_flagged]
    worked = [name.removeprefix("checks-") for name in lessons_of(page("multiple")) if "checks-" in name]
    assert worked
    assert all(sample("multiple").checks[name].significant for name in worked)
    topics = [next(place for place, each in enumerate(flagged) if name in each.checks) for name in worked]
    assert len(set(topics)) == len(worked)


def test_aic_is_taught_only_where_models_are_compared():
    assert "AIC" not in text_of(page("multiple"))
    assert "explained-measures" in lessons_of(page("review"))


def test_what_needs_an_intercept_is_not_said_without_one():
    text = text_of(page("no_intercept"))
    for claim in ("passes through the point", "R² of 0.25", "Seen from the side", "parts add up"):
        assert claim not in text


def test_nothing_is_said_that_does_not_apply():
    assert "Collinearity" not in text_of(page("delivery"))
    assert "Collinearity" in text_of(page("multiple"))
    assert "causation" not in section_of(page("calibration"), "limits")
    assert "Reference level" not in section_of(page("delivery"), "glossary")
    assert "Reference level" in section_of(page("multiple"), "glossary")


def test_the_lessons_follow_the_focus():
    results = analysed(pay(), {"model": {"formula": "wage ~ education + age + noise", "focus": "noise"}})
    html = page_of(results)
    assert "the coefficient of noise" in section_of(html, "working")
    assert is_within_rounding(by_symbol(html)["t"][-1], results.coefficients[-1].t)


def section_html(html, name):
    return re.search(rf'(?s)<section id="{name}".*?</section>', html)[0]


def test_an_averaged_comparison_is_worked_from_the_coefficients():
    rows = pay()
    results = analysed(rows, {"model": {"formula": "log(wage) ~ sex * education", "focus": "sex"}})
    male = (rows.sex == "Male").to_numpy()
    women, men = (np.polyfit(rows.education[each], np.log(rows.wage[each]), 1) for each in (~male, male))
    gap = np.polyval(men - women, rows.education.mean())
    lines = by_symbol(page_of(results))
    assert lines["Δ"][0].count("×") == 2
    assert is_within_rounding(lines["Δ"][1], gap)
    assert is_within_rounding(lines["P"][1], 100 * np.expm1(gap))
    assert is_within_rounding(lines["min b"][1], np.log1p(results.answer.ci_low / 100))


def test_a_difference_in_differences_is_worked_from_its_four_groups():
    rows = pay().assign(after=np.resize([0, 1], 300), treated=np.resize([0, 0, 1, 1], 300))
    html = page_of(analysed(rows, {"model": {"formula": "wage ~ after * treated", "focus": "after:treated"}}))
    means = rows.groupby(["after", "treated"]).wage.mean()
    expression, result = by_symbol(html)["Δ"]
    assert [float(mean) for mean in re.findall(r"[\d.]+", expression)] == pytest.approx(means[::-1], abs=1e-4)
    assert is_within_rounding(result, means[1, 1] - means[1, 0] - means[0, 1] + means[0, 0])
    assert "after = 1, treated = 1; after = 1, treated = 0" in text_of(html)


def test_a_focus_with_many_levels_gets_its_joint_test_and_every_pair():
    results = analysed(pay(), {"model": {"formula": "wage ~ region + age", "focus": "region"}})
    html = page_of(results)
    working = section_of(html, "working")
    assert working.index("The joint test") < working.index("Tukey")
    assert "Tests of whole terms" not in section_of(html, "chance")
    assert "The t test" not in working
    _, *rows = table_of(section_html(html, "chance"), "Comparison")
    assert len(rows) == 6
    for row, contrast in zip(rows, results.contrasts, strict=True):
        assert is_within_rounding(row[2], contrast.ci_low)


def test_the_sensitivity_table_holds_the_answer_under_each_treatment():
    answer = sample("review").answer
    _, reported, *retested = table_of(page("review"), "Analysis")
    sizes = iter([answer, *answer.retests])  # in this order, less the minor ones that the table leaves out

    def shows(row, size):
        values = vars(size.per_step).values()
        return all(
            is_within_rounding(cell.rstrip("%"), value) for cell, value in zip(row[1:4], values, strict=True)
        )

    assert shows(reported, next(sizes))
    for row in retested:
        assert any(shows(row, size) for size in sizes), row
    assert len(retested) >= 2


def test_a_robust_error_stands_beside_the_classical_one():
    formula = "wage ~ education + age"
    classical, robust = (
        analysed(pay(), {"model": {"formula": formula, "focus": "age", "covariance": covariance}})
        for covariance in ("classical", "HC3")
    )
    errors = [line[-1] for line in worked_lines(page_of(robust)) if line[0] == "SE(b)"]
    for printed, results in zip(errors, (classical, robust), strict=True):
        assert is_within_rounding(printed, results.coefficients[-1].std_error)
    assert is_within_rounding(by_symbol(page_of(robust))["Fclassical"][-1], classical.fit.f_statistic)


def test_a_check_is_taught_from_its_parts_alone():
    results = analysed(pay(), {"model": {"formula": "wage ~ age"}})
    parts = {"ss_gain": 12.0, "df": 2, "ss_left": 10.0, "df_left": 10}
    check = replace(results.checks["reset"], statistic=6.0, parts=parts)
    lines = worked_lines(page_of(replace(results, checks=results.checks | {"reset": check})))
    assert ["(12 / 2) / (10 / 10)", "6"] in [line[-2:] for line in lines]


def test_tables_use_labels_and_name_the_reference_level():
    labels = [row[0] for row in table_of(page("review"), "Std. error")[1:]]
    assert labels == [
        "Intercept",
        "Sex: Male vs. Female",
        "Education (years)",
        "Age (years)",
        "Age²",
        "Sex: Male × Education",
    ]


def test_a_level_that_has_no_reference_is_given_none():
    html = page_of(analysed(pay(), {"model": {"formula": "wage ~ 0 + sex"}}))
    assert [row[0] for row in table_of(html, "Std. error")[1:]] == ["sex: Female", "sex: Male"]


def test_decimal_points_stand_under_each_other():
    """A digit is 0.556 em wide, and a point half of that. Only a lone number is padded."""
    padded = 0
    for table in re.findall(
        r"(?s)<tbody>.*?</tbody>", page("review").partition('class="sign-off"')[2].partition("</table>")[2]
    ):
        rows = [re.findall(r"(?s)<td([^>]*)>(.*?)</td>", row) for row in table.split("</tr>")[:-1]]
        for column in zip(*rows, strict=True):
            points = []
            for attributes, text in column:
                width = re.search(r"border-right:([\d.]+)em", attributes)
                number = re.fullmatch(r"(?:&[lg]t;\s)?[−+]?[\d,]+(?:\.(\d+))?", text)
                if number and 'class="r' in attributes:
                    tail = 0.556 * (len(number[1]) + 0.5) if number[1] else 0
                    points.append(tail + float(width[1] if width else 0))
                    padded += bool(width)
                elif not text.endswith("%"):
                    assert not width, text
            assert not points or np.ptp(points) <= 0.011, column
    assert padded > 10


@pytest.mark.parametrize("name", NAMES)
def test_links_lead_somewhere(name):
    html = page(name)
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r'id="([^"]+)"', html))
