"""The inside of the report: what it teaches, and that a reader can redo it by hand."""

import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from report.page_reading import evaluate, last_place, read_number, section_of, table_of, text_of, worked_lines
from report.page_samples import DELIVERY, NAMES, analysed, page, page_of, pay, sample

# As statsmodels prints them for the five deliveries.
TEXTBOOK = {
    "slope": "0.426",
    "intercept": "−27.8",
    "SST": "19064",
    "SSR": "18147.6",
    "R²": "0.9519",
    "adjusted R²": "0.936",
    "F": "59.41",
    "slope's standard error": "0.055",
    "intercept's standard error": "18.331",
    "slope's t": "7.708",
    "intercept's t": "−1.517",
    "slope's lower end": "0.250",
    "slope's upper end": "0.602",
    "intercept's lower end": "−86.136",
    "intercept's upper end": "30.536",
}


def is_within_rounding(printed, value):
    return abs(read_number(printed) - Decimal(value)) <= last_place(printed) / 2


def by_symbol(html):
    return {line[0]: line[1:] for line in worked_lines(html)}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_textbook_figure_is_printed_and_can_be_redone_by_hand(language):
    html = page("delivery", language)
    printed = {read_number(number) for number in re.findall(r"−?\d[\d,]*\.?\d*(?<![.,])", text_of(html))}
    redone = [evaluate(line[-2]) for line in worked_lines(html) if len(line) > 2]
    redone += [read_number(cell) for cell in table_of(html, "(ŷ − ȳ)²")[-1][1:] if cell]
    for name, figure in TEXTBOOK.items():
        assert read_number(figure) in printed, name
        assert any(is_within_rounding(figure, value) for value in redone), name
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


@pytest.mark.parametrize(
    ("english", "korean", "samples"),
    [
        (
            "Regression describes how the average",
            "반응변수의 평균이 설명변수에 따라",
            ["delivery", "multiple"],
        ),
        ("∂SSE/∂b", "∂SSE/∂b", ["delivery", "multiple"]),
        ("normal equations", "정규방정식", ["delivery", "multiple"]),
        ("so the line passes through the point of means", "평균점을 지납니다", ["delivery"]),
        ("every x are at their means", "모든 x가 평균인 점을 지납니다", ["multiple"]),
        ("polynomial", "다항회귀", ["delivery"]),
        ("one-sample t test", "일표본 t 검정", ["delivery", "multiple"]),
        ("an R² of 0.25 is r = 0.5", "R²이 0.25이면 r은 0.5", ["delivery", "multiple"]),
        ("Seen from the side", "옆에서 바라보면", ["delivery", "multiple"]),
    ],
)
def test_the_ideas_are_taught_in_both_languages(english, korean, samples):
    for name in samples:
        assert english in text_of(page(name))
        assert korean in text_of(page(name, "ko"))


def test_what_needs_an_intercept_is_not_said_without_one():
    text = text_of(page("no_intercept"))
    for claim in ("passes through the point", "R² of 0.25", "Seen from the side", "The parts add up"):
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
    assert "the coefficient of noise" in section_of(html, "chance")
    assert is_within_rounding(by_symbol(section_html(html, "chance"))["t"][-1], results.coefficients[-1].t)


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
    chance = section_of(html, "chance")
    assert chance.index("The joint test") < chance.index("Tukey")
    assert "Tests of whole terms" not in chance
    assert "The t test" not in chance
    _, *rows = table_of(section_html(html, "chance"), "Comparison")
    assert len(rows) == 6
    for row, contrast in zip(rows, results.contrasts, strict=True):
        assert is_within_rounding(row[2], contrast.ci_low)


def test_the_sensitivity_table_holds_the_answer_under_each_treatment():
    answer = sample("review").answer
    _, reported, *retested = table_of(page("review"), "Treatment")
    for row, size in zip([reported, *retested], [answer, *answer.retests], strict=True):
        for cell, value in zip(row[1:4], vars(size.per_step).values(), strict=True):
            assert is_within_rounding(cell.rstrip("%"), value)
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
