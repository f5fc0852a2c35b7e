"""The routines that round numbers, each against exact arithmetic."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import Amounts, Size, Wording, Writer, calculation, numbers
from report.page_reading import evaluate, last_place, read_number
from report.page_samples import sample
from support import DELIVERY, written

pytestmark = pytest.mark.quick

seeded = settings(derandomize=True, deadline=None, max_examples=200)
finite = st.floats(
    allow_nan=False, allow_infinity=False, allow_subnormal=False, min_value=-1e300, max_value=1e300
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.426, "0.426"),
        (-27.79999999999994, "−27.8"),
        (19064.0, "19,064"),
        (0.5, "0.5"),
        (0.49999, "0.500"),
        (-0.0, "0"),
        (-0.00001234, "−0.0000123"),
        (999.96, "1,000"),
        (1.234e-9, "1.23\xa0×\xa010⁻⁹"),
        (-1.234e15, "−1.23\xa0×\xa010¹⁵"),
    ],
)
def test_numbers_in_prose(value, text, tmp_path):
    (tmp_path / "report.md").write_text(f"<{{{{ number({value!r}) | safe }}}}>", "utf-8")
    files = written(["md"], DELIVERY, "time ~ distance", report={"templates": str(tmp_path)})
    assert f"<{text}>" in files["report.md"].decode()


def test_shares_are_one_only_if_they_are():
    assert [numbers.share(value) for value in (0.9996, 1.0, -0.99996)] == ["0.9996", "1", "−0.99996"]
    assert [numbers.percent(value) for value in (0.952, 0.9996, 1.0, 0.0)] == [
        "95.2%",
        "99.96%",
        "100%",
        "0%",
    ]


def test_p_values():
    assert numbers.p_equation(0.004539, 0.05) == "p\xa0=\xa00.00454"
    assert numbers.p_equation(0.0, 0.05) == "p\xa0<\xa00.0001"
    assert numbers.p_equation(0.99998, 0.05) == "p\xa0>\xa00.999"
    assert numbers.p_value(0.049996, 0.05) == "0.049996"
    assert numbers.p_value(0.00005, 0.00001) == "0.00005"


@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_what_is_no_number_is_never_printed(value):
    with pytest.raises(ValueError, match="cannot be printed"):
        numbers.number(value)


@seeded
@given(finite)
def test_the_text_reads_back_to_three_digits(value):
    assert float(read_number(numbers.number(value))) == pytest.approx(value, rel=0.005, abs=0)


@seeded
@given(st.sampled_from([0.05, 0.8, 0.12345, 25.0, -1.5]), st.floats(-1e-3, 1e-3))
def test_rounding_stays_on_its_side_of_a_limit(limit, gap):
    value = limit * (1 + gap)
    shown = float(read_number(numbers.number(value, limits=[limit])))
    assert (shown > limit, shown < limit) == (value > limit, value < limit)


@seeded
@given(st.floats(-1e9, 1e9), st.floats(1e-3, 1e3), st.floats(-1e3, -1e-3))
def test_a_worked_formula_gives_its_result_even_where_digits_cancel(offset, gap, divisor):
    a = offset + gap
    worked = calculation(
        "z", "(a - b) / c**2", (a - offset) / divisor**2, {"a": a, "b": offset, "c": divisor}
    )
    assert abs(evaluate(worked.expression) - read_number(worked.result)) <= last_place(worked.result) / 2


def test_a_formula_that_does_not_hold_is_not_worked():
    assert calculation("z", "a / b", 0.6, {"a": 1, "b": 2}) is None


@seeded
@given(finite, st.integers(-12, 6))
def test_rounding_at_a_place_is_at_least_that_exact_and_never_loses_the_sign(value, place):
    shown = float(read_number(numbers.to_place(value, place)))
    assert abs(shown - value) <= max(0.5001 * 10.0**place, 1e-11 * abs(value))
    assert (shown > 0, shown < 0) == (value > 0, value < 0)


def test_a_tie_rounds_alike_whatever_its_last_bit():
    assert {numbers.number(math.nextafter(0.3125, side)) for side in (0, 1)} == {numbers.number(0.3125)}


def test_a_carry_keeps_its_decimals():
    assert numbers.to_place(0.0996, -3) == "0.100"


@seeded
@given(st.floats(-1e6, 1e6), st.floats(1e-4, 1e5), st.floats(-1e6, 1e6))
def test_rounding_stays_within_the_interval_s_precision_and_crosses_no_limit(value, width, limit):
    w = Writer(sample("delivery"), Wording("en"))
    text = Amounts(w, Size(value, value - width / 2, value + width / 2), None, limits=[limit]).value(value)
    if "×" not in text:
        shown = float(read_number(text))
        assert abs(shown - value) <= width / 19
        assert np.sign(shown) == np.sign(value)
        assert value == limit or np.sign(shown - limit) == np.sign(value - limit)
