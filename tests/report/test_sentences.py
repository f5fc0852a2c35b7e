"""Each sentence's number, worked out again from two predictions of an independent fit."""

import re
from dataclasses import replace

import numpy as np
import pytest
from report.page_reading import equation_of, evaluate, last_place, read_number, reading_of
from report.page_samples import analysed, page, page_of, pay, sample

pytestmark = pytest.mark.quick

ROWS = pay()
CLAIM = re.compile(
    r"(?:a (rise|fall) of (\S+?)%? in|is (\S+?)%? (higher|lower)|estimated(?: change of)? (\S+?)%? )"
)


def said(results):
    """A sentence for each of the effects, then the turning points.

    The report leaves to a table what holds everywhere or at the mean. Here each is made to hold in a stretch,
    if an endless one, and so gets its sentence.
    """
    effects = [replace(effect, segment=effect.segment or (None, None)) for effect in results.effects]
    return reading_of(page_of(replace(results, effects=effects)))[1:]


def sentences(formula):
    return said(analysed(ROWS, {"model": {"formula": formula}}))


def predictor(response, columns):
    """Predictions at the means, but for the values given."""
    usual = {"age": ROWS.age.mean(), "education": ROWS.education.mean(), "male": 0}
    male = (ROWS.sex == "Male") * 1.0
    matrix = np.column_stack(
        [np.ones(len(ROWS)), *columns(age=ROWS.age, education=ROWS.education, male=male)]
    )
    estimates = np.linalg.lstsq(matrix, response(ROWS.wage))[0]
    return lambda **values: estimates @ [1, *columns(**usual | values)]


def assert_claims(sentence, expected):
    way, size, other_size, other_way, signed = CLAIM.search(sentence).groups()
    printed = (size or other_size or signed).lstrip("+")
    value = read_number(printed) * (-1 if (way or other_way) in ("fall", "lower") else 1)
    assert abs(float(value) - expected) <= last_place(printed) / 2


def percent(difference, base=np.e):
    return 100 * (base**difference - 1)


def test_a_slope_in_units():
    f = predictor(lambda y: y, lambda education, **_: [education])
    [sentence] = sentences("wage ~ education")
    assert sentence.startswith("Each increase of 1 unit in education is associated with a rise")
    assert_claims(sentence, f(education=11) - f(education=10))


@pytest.mark.parametrize(
    ("name", "log", "base"), [("log", np.log, np.e), ("log10", np.log10, 10), ("log2", np.log2, 2)]
)
def test_a_log_response_reads_in_percent(name, log, base):
    f = predictor(log, lambda education, **_: [education])
    [sentence] = sentences(f"{name}(wage) ~ education")
    assert "% in typical wage" in sentence
    assert_claims(sentence, percent(f(education=11) - f(education=10), base))


@pytest.mark.parametrize(("name", "transform"), [("log1p", np.log1p), ("sqrt", np.sqrt)])
def test_other_transforms_get_no_percent_reading(name, transform):
    f = predictor(transform, lambda education, **_: [education])
    [sentence] = sentences(f"{name}(wage) ~ education")
    assert f"in average {name}(wage)" in sentence
    assert_claims(sentence, f(education=11) - f(education=10))


def test_logs_on_both_sides():
    f = predictor(np.log, lambda education, **_: [np.log(education)])
    [sentence] = sentences("log(wage) ~ log(education)")
    assert sentence.startswith("A 1% higher education")
    assert_claims(sentence, percent(f(education=10.1) - f(education=10)))


def test_an_interaction_is_read_at_the_mean_first():
    f = predictor(np.log, lambda education, male, **_: [male, education, male * education])
    found = sentences("log(wage) ~ sex * education")
    found = [
        *(each for each in found if "For Male" in each),
        *(each for each in found if "For Male" not in each),
    ]
    assert found[0].startswith(
        f"Where education = {ROWS.education.mean():.1f} (its mean): For Male, typical wage is"
    )
    assert_claims(found[0], percent(f(male=1) - f(male=0)))
    low = float(re.search(r"= (\d+) \(a low value\)", found[1])[1])
    assert_claims(found[1], percent(f(male=1, education=low) - f(male=0, education=low)))
    for_men = next(sentence for sentence in found if sentence.startswith("Where sex = Male:"))
    assert_claims(for_men, percent(f(male=1, education=11) - f(male=1, education=10)))


def test_a_curve_has_its_slopes_and_its_peak():
    f = predictor(lambda y: y, lambda age, **_: [age, age**2])
    found = sentences("wage ~ age + I(age**2)")
    high = float(re.search(r"= (\d+) \(a high value\)", found[-2])[1])
    assert "a fall of" in found[-2]
    assert_claims(found[-2], f(age=high + 0.5) - f(age=high - 0.5))
    peak = max(np.arange(20, 65, 0.01), key=lambda age: f(age=age))
    assert f"peaks where age is about {peak:.1f}:" in found[-1]


def test_a_hinge_says_where_it_holds_and_what_is_only_assumed():
    f = predictor(lambda y: y, lambda age, **_: [np.maximum(45 - age, 0)])
    below, above = sentences("wage ~ max(45 - age, 0)")
    assert below.startswith("Where age ≤ 45:")
    assert_claims(below, f(age=31) - f(age=30))
    assert above.startswith("Where age ≥ 45:")
    assert "assumption" in above


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("scale", ["units", "percent"])
@pytest.mark.parametrize("kind", ["step", "one_percent", "local", "segment", "level"])
def test_a_fall_gives_sizes_and_an_unclear_result_gives_signs(kind, scale, language):
    results = sample("delivery", language)
    fall = replace(results.effects[0], kind=kind, scale=scale, estimate=-2.5, ci_low=-4.5, ci_high=-1.5)
    unclear = replace(fall, ci_high=0.5, p_value=0.2, significant=False)
    of_fall, of_unclear = said(replace(results, effects=[fall, unclear]))
    assert re.findall(r"[−+]?\d\.5", of_fall) == ["2.5", "1.5", "4.5"]
    assert re.search("fall|lower|낮|감소", of_fall)
    assert re.findall(r"[−+]?\d\.5", of_unclear) == ["−2.5", "−4.5", "+0.5"]
    assert re.search("do not rule out zero|배제할 수 없", of_unclear)


def test_the_intercept_is_interpreted_only_where_zero_is_in_the_data():
    def opening(formula):
        return reading_of(page_of(analysed(ROWS, {"model": {"formula": formula}})))[0]

    assert "not interpreted" in opening("wage ~ age")
    assert "is the average of wage" in opening("wage ~ noise")
    assert f"is {ROWS.wage.mean():.1f} (" in opening("wage ~ 1")


def test_the_printed_equation_predicts_well_despite_a_huge_offset():
    results = sample("huge_offset")
    right_side = equation_of(page("huge_offset")).partition(" = ")[2]
    row = results.working.row
    printed = evaluate(
        right_side.replace("×\xa0x", f"× {row.columns[1]:.0f}")
        .replace("+\xa0", "+ ")
        .replace("\xa0× ", " × ")
    )
    assert float(printed) == pytest.approx(row.fitted, abs=results.fit.sigma / 5)
