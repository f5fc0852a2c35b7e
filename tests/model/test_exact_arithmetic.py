"""The solver against the same problems solved with 120 digits."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from internals import Pair, solver, stream
from support import column, fit

pytestmark = pytest.mark.quick


def exact_fit(rows, y, weights=None):
    with mpmath.workdps(120):
        roots = [mpmath.sqrt(float(w)) for w in (np.ones(len(y)) if weights is None else weights)]
        x = mpmath.matrix([[root * value for value in row()] for row, root in zip(rows, roots, strict=True)])
        y = mpmath.matrix([root * float(value) for value, root in zip(y, roots, strict=True)])
        inverse = (x.T * x) ** -1
        estimates = inverse * (x.T * y)
        residuals = y - x * estimates
        variance = (residuals.T * residuals)[0] / (x.rows - x.cols)
        return (
            [float(value) for value in estimates],
            [float(mpmath.sqrt(variance * inverse[j, j])) for j in range(x.cols)],
            max(float((x[i, :] * inverse * x[i, :].T)[0]) for i in range(x.rows)),
        )


def polynomial(x, degree):
    rows = [lambda value=value: [mpmath.mpf(float(value)) ** p for p in range(degree + 1)] for value in x]
    return rows, "y ~ x" + "".join(f" + I(x**{p})" for p in range(2, degree + 1))


RNG = np.random.default_rng(0)
HARD = {
    "tenth power, far from zero": (RNG.uniform(-9, -3, 60), 10),
    "years to the fifth": (np.arange(1990.0, 2030), 5),
    "millisecond timestamps": (1_767_225_600_000 + 5_000.0 * np.arange(20), 1),
    "millisecond timestamps, squared": (1_767_225_600_000 + 5_000.0 * np.arange(20), 2),
    "timestamps with decimals, squared": ((1_767_225_600 + np.linspace(0, 95, 40)).round(3), 2),
    "won amounts, cubed": (RNG.uniform(1e9, 9e10, 30).round(), 3),
    "tiny values": (RNG.uniform(1e-12, 2e-12, 30), 4),
}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("case", HARD)
def test_ill_conditioned_polynomials_keep_their_digits(case, weighted):
    x, degree = HARD[case]
    rng = np.random.default_rng(1)
    y, w = np.sin(4 * (x - x.min()) / np.ptp(x)) + rng.normal(0, 0.05, len(x)), rng.uniform(1, 9, len(x))
    rows, formula = polynomial(x, degree)
    estimates, errors, leverage = exact_fit(rows, y, w if weighted else None)
    model = {"covariance": "classical"} | ({"weights": "w"} if weighted else {})
    results = fit({"x": x, "y": y, "w": w}, formula, model)
    assert results.aliased == []
    assert column(results.coefficients, "estimate") == pytest.approx(estimates, rel=1e-13, abs=0)
    assert column(results.coefficients, "std_error") == pytest.approx(errors, rel=1e-13, abs=0)
    assert results.influence.max_leverage == pytest.approx(leverage, rel=1e-10)


def test_small_estimates_survive_residuals_a_million_times_larger():
    x = np.arange(21.0)
    noise = np.random.default_rng(2).integers(-(10**7), 10**7, 21)
    y = sum(x**power for power in range(6)) + noise
    rows, formula = polynomial(x, 5)
    found = column(fit({"x": x, "y": y}, formula).coefficients, "estimate")
    assert found == pytest.approx(exact_fit(rows, y)[0], rel=1e-14, abs=0)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_large_problems_choose_their_route_by_conditioning(monkeypatch, offset):
    monkeypatch.setattr(solver, "ALWAYS_REFINED_CELLS", 0)
    monkeypatch.setattr(stream, "BATCH_ROWS", 16)
    rng = np.random.default_rng(3)
    x = offset + rng.uniform(0, 10, 100)
    y = 1 + (x - offset) + rng.normal(size=100)
    estimates, errors, _ = exact_fit(polynomial(x, 1)[0], y)
    results = fit({"x": x, "y": y}, "y ~ x")
    assert column(results.coefficients, "estimate") == pytest.approx(estimates, rel=1e-12)
    assert column(results.coefficients, "std_error") == pytest.approx(errors, rel=1e-12)


def test_a_huge_offset_in_the_response_changes_only_the_intercept():
    x, y = np.arange(12.0), np.random.default_rng(4).integers(0, 9, 12) + np.arange(12.0)
    near, far = fit({"x": x, "y": y}, "y ~ x"), fit({"x": x, "y": y + 1e12}, "y ~ x")
    assert far.fit.r_squared == pytest.approx(near.fit.r_squared, rel=1e-13)
    assert far.coefficients[1].t == pytest.approx(near.coefficients[1].t, rel=1e-13)


def test_robust_tests_do_not_depend_on_the_origin_of_a_timestamp():
    rng = np.random.default_rng(5)
    t = 5_000.0 * np.arange(30)
    y = (t / 1e5) ** 2 + rng.normal(0, 0.3, 30)
    near, far = (
        fit({"x": x, "y": y}, "y ~ x + I(x**2)", {"covariance": "HC3"}) for x in (t, t + 1_767_225_600_000)
    )
    assert far.fit.f_statistic == pytest.approx(near.fit.f_statistic, rel=1e-8)
    assert column(far.effects, "estimate") == pytest.approx(column(near.effects, "estimate"), rel=1e-7)
    assert column(far.effects, "ci_low") == pytest.approx(column(near.effects, "ci_low"), rel=1e-7)


@given(st.integers(0, 10**6))
def test_compensated_products_hold_27_digits(seed):
    rng = np.random.default_rng(seed)
    scales = 10.0 ** rng.integers(-30, 30, 6)
    a, b = rng.normal(size=(3, 6)) * scales, rng.normal(size=6) / scales
    product = Pair.of(a) @ Pair.of(b)
    for row, high, low in zip(a, product.high, product.low, strict=True):
        exact = sum(Fraction(left) * Fraction(right) for left, right in zip(row, b, strict=True))
        assert abs(Fraction(high) + Fraction(low) - exact) < 1e-27 * np.abs(a * b).max()


@pytest.mark.parametrize(("gap", "aliased"), [(0, ["sum", "C(g)[5]"]), (1e-12, ["C(g)[5]"])])
def test_large_problems_tell_aliasing_from_near_aliasing(monkeypatch, gap, aliased):
    rng = np.random.default_rng(6)
    x, z, w, y = rng.normal(size=(4, 90))
    g = np.arange(90) % 6
    table = {"x": x, "z": z, "sum": x + z + gap * w, "upper": 1 * (g > 2), "g": g, "y": y}
    formula = "y ~ x + z + sum + upper + C(g)"
    refined = fit(table, formula)
    monkeypatch.setattr(solver, "ALWAYS_REFINED_CELLS", 0)
    monkeypatch.setattr(stream, "BATCH_ROWS", 16)
    if not gap:
        monkeypatch.delattr(solver, "refined_basis")  # aliasing alone must not take the slow route
    results = fit(table, formula)
    assert (results.aliased, results.unreadable) == (aliased, refined.unreadable)
    assert column(results.coefficients, "t") == pytest.approx(column(refined.coefficients, "t"), rel=1e-9)


@pytest.mark.parametrize("covariance", ["classical", "HC3"])
def test_extreme_units_change_no_t_statistic(covariance):
    x, y = np.random.default_rng(7).normal(size=(2, 30))
    plain, extreme = (
        fit({"x": x * scale, "y": y / scale}, "y ~ x", {"covariance": covariance}) for scale in (1, 1e90)
    )
    assert column(extreme.coefficients, "t") == pytest.approx(column(plain.coefficients, "t"))
