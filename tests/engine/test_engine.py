"""Passes and merges: no result depends on how the rows are cut into batches."""

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import (
    GroupSums,
    Moments,
    basis,
    clouds,
    diagnostic_plot_data,
    passes,
    quantiles,
    start,
    stream,
    thresholds,
    together,
)
from support import fit, survey

from regreport import Refusal

pytestmark = pytest.mark.quick


class Part:
    def __init__(self, values):
        self.values = values

    def __len__(self):
        return len(self.values)

    def batches(self):
        yield self.values


def rows_of(values, parts=7):
    return passes.RowStream(
        passes.Engine([Part(piece) for piece in np.array_split(np.asarray(values), parts)])
    )


def leaves(value, path=""):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, f"{path}.{key}")
    else:
        yield path, value


@pytest.fixture
def pass_count(monkeypatch):
    made, make_pass = [], passes.Engine._make_pass
    monkeypatch.setattr(passes.Engine, "_make_pass", lambda engine: (made.append(1), make_pass(engine)))
    return made


def test_everything_that_is_due_shares_a_pass():
    rows = rows_of(np.arange(100.0))

    async def centred_sum(power):
        mean = await rows.sum(np.sum) / 100
        return await rows.sum(lambda batch: ((batch - mean) ** power).sum())

    assert start(together(map(centred_sum, [1, 2, 3]))).result() == [0, 83_325, 0]
    assert rows.engine.passes == 2


def test_an_error_reaches_only_those_who_wait_for_it():
    rows = rows_of(np.arange(10.0))

    async def failing():
        await rows.sum(len)
        raise Refusal("no")

    bad, good = start(failing()), rows.sum(np.sum)
    assert good.result() == 45
    with pytest.raises(Refusal):
        bad.result()


def test_a_task_cannot_make_a_pass_for_itself():
    rows = rows_of(np.arange(10.0))

    async def impatient():
        return rows.sum(len).result()

    with pytest.raises(RuntimeError, match="inside a task"):
        start(impatient()).result()
    assert rows.engine.passes == 0
    assert rows.sum(np.sum).result() == 45


def test_reading_an_unfinished_value_makes_no_pass():
    rows = rows_of(np.arange(10.0))
    total = rows.sum(np.sum)
    with pytest.raises(RuntimeError, match="before it was ready"):
        _ = total.value
    assert rows.engine.passes == 0
    assert total.result() == total.value == 45


def test_a_plain_model_takes_four_passes_with_every_check_and_plot(pass_count):
    rng = np.random.default_rng(0)
    x, z, noise = rng.normal(size=(3, 100_000))
    fit({"x": x, "z": z, "g": rng.choice(["a", "b"], len(x)), "y": x + z + noise}, "y ~ x + z + g")
    assert len(pass_count) == 4


def test_an_experiment_with_lost_rows_takes_no_more_passes(pass_count):
    x, noise = np.random.default_rng(0).normal(size=(2, 100_000))
    table = {"arm": ["a", "b"] * 50_000, "x": x, "y": np.where(x + noise < -3, np.nan, x + noise)}
    fit(pd.DataFrame(table).dropna(), "y ~ arm + x", {"focus": "arm"})
    usual = len(pass_count)
    fit(table, "y ~ arm + x", {"focus": "arm", "randomized": True})
    assert len(pass_count) == 2 * usual


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(["normal", "ties", "sorted", "periodic"]), st.floats(0, 1))
def test_order_statistics_are_exact(seed, kind, share):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(1, 20_000))
    values = {
        "normal": rng.normal(size=n),
        "ties": rng.integers(4, size=n).astype(float),
        "sorted": np.sort(rng.lognormal(size=n)),
        "periodic": np.arange(n) % -(-n // 64) + rng.uniform(size=n),
    }[kind]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quantiles, "VALUES_KEPT", 64)
        assert start(quantiles.median(rows_of(values), np.asarray, n)).result() == np.median(values)
        found = start(quantiles.nearest_quantile(rows_of(values), np.asarray, n, share)).result()
    assert found == np.quantile(values, share, method="nearest")


def test_moments_keep_their_digits_beside_an_offset():
    values = np.arange(1000.0) % 7
    moments = rows_of(values + 1e9).sum(Moments.of).result()
    assert (moments.mean - 1e9, moments.sd) == pytest.approx((values.mean(), values.std(ddof=1)), rel=1e-7)


def test_group_sums_match_one_count():
    keys = np.random.default_rng(1).integers(50, size=1000)
    found = rows_of(keys, 30).sum(lambda batch: GroupSums.of(batch, np.ones((len(batch), 1)))).result()
    assert found.totals()[1][:, 0].tolist() == np.bincount(keys).tolist()


@pytest.mark.parametrize(
    ("formula", "model", "data"),
    [
        ("y ~ x + z + g", {}, {}),
        (
            "log(y) ~ center(x) * g + I(z > 5)",
            {"weights": "w", "covariance": "HC3"},
            {"where": "scale(z) > -1"},
        ),
        ("y ~ x + I(x**2)", {"covariance": "HAC", "compare": {"line": "y ~ x"}}, {"order_by": "t"}),
        ("y ~ x + h", {"covariance": "cluster", "cluster": ["firm", "g"]}, {}),
        ("y ~ x + z | firm + g", {"covariance": "cluster", "cluster": "firm"}, {}),
    ],
)
def test_no_result_depends_on_the_size_of_a_batch(formula, model, data, monkeypatch):
    table = survey(200)
    table.loc[[3, 77, 78], "z"] = np.nan
    table.loc[150, "y"] *= 5
    whole = dict(leaves(fit(table, formula, model, data=data).to_dict() | {"provenance": None}))
    monkeypatch.setattr(stream, "BATCH_ROWS", 13)
    cut = dict(leaves(fit(table, formula, model, data=data).to_dict() | {"provenance": None}))
    close = {
        path: pytest.approx(value, rel=1e-8, abs=1e-11)
        for path, value in whole.items()
        if type(value) is float
    }
    assert cut == whole | close


def test_a_refusal_counts_the_rows_of_every_batch(monkeypatch):
    monkeypatch.setattr(stream, "BATCH_ROWS", 13)
    table = survey(100)
    table.loc[[20, 21, 90], "x"] = 0
    with pytest.raises(Refusal, match=r"row 21: log\(x\) is undefined where x is 0 \(2 more rows"):
        fit(table, "y ~ log(x)")


def test_densities_hold_every_row_and_the_quantile_plot_is_within_a_bin(monkeypatch):
    table = survey(1_500)
    exact = fit(table, "y ~ x").plot_data
    monkeypatch.setattr(stream, "BATCH_ROWS", 100)
    monkeypatch.setattr(clouds, "MAX_POINTS", 50)
    monkeypatch.setattr(diagnostic_plot_data, "MAX_POINTS", 50)
    binned = fit(table, "y ~ x").plot_data
    assert binned.residuals.points.density.counts.sum() == 1_500
    assert binned.residuals.points.y.max() == pytest.approx(exact.residuals.points.y.max())
    truth = np.interp(binned.quantiles.points.x, exact.quantiles.points.x, exact.quantiles.points.y)
    assert np.abs(binned.quantiles.points.y - truth).max() <= np.ptp(truth) / 16_000


def test_lack_of_fit_on_a_sample_of_the_groups_agrees_with_all(monkeypatch):
    rng = np.random.default_rng(2)
    x = np.repeat(rng.normal(size=10_000), 2)
    table = {"x": x, "y": x + np.repeat(rng.normal(size=10_000), 2) + rng.normal(size=20_000)}
    whole = fit(table, "y ~ x").checks["lack_of_fit"]
    monkeypatch.setattr(thresholds, "MOST_REPLICATE_GROUPS", 4_000)
    sampled = fit(table, "y ~ x").checks["lack_of_fit"]
    assert sampled.parts["df"] == pytest.approx(4_000, rel=0.05)
    assert sampled.statistic == pytest.approx(whole.statistic, rel=0.1)


def test_reset_keeps_its_digits_where_the_model_nearly_holds_the_powers():
    x = np.arange(1.0, 41)
    y = x + 1e-4 * x**2 + np.random.default_rng(3).normal(0, 1e-3, 40)

    def residuals(columns):
        matrix, observed = mpmath.matrix(columns).T, mpmath.matrix(y.tolist())
        return observed - matrix * mpmath.lu_solve(matrix.T * matrix, matrix.T * observed)

    with mpmath.workdps(80):
        columns = [(x**power).tolist() for power in range(3)]
        straight = residuals(columns)
        fitted = [observed - error for observed, error in zip(y.tolist(), straight, strict=True)]
        bent = residuals([*columns, *([value**power for value in fitted] for power in (2, 3))])
        exact = float((mpmath.norm(straight) ** 2 / mpmath.norm(bent) ** 2 - 1) * 35 / 2)
    found = fit({"x": x, "y": y}, "y ~ x + I(x**2)").checks["reset"]
    assert (found.parts["df"], found.statistic) == (2, pytest.approx(exact, rel=1e-9))


@pytest.mark.parametrize("offset", [0, 30, 1e6])
def test_a_tall_block_is_factorised_as_accurately_as_by_reflections(offset):
    block = np.random.default_rng(4).normal(offset, 1, (40_000, 4)) * [1, 1e-8, 1e8, 1]
    assert (basis._r_by_cholesky(block) is None) == (offset == 1e6)
    found, expected = np.abs(basis._tall_r_factor(block)), np.abs(np.linalg.qr(block, mode="r"))
    assert (np.abs(found - expected) <= 1e-14 * np.linalg.norm(block, axis=0)).all()
