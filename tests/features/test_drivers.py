"""R² split among the predictors, against refitting in every order."""

import html
import re
import shutil
import subprocess
from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from support import fit, survey, written

import regreport


def by_refitting(table, terms, weights=None, always=()):
    """`terms` gives the columns that enter once all the named predictors are in."""
    root = np.sqrt(np.ones(len(table)) if weights is None else np.asarray(weights))
    names = sorted({name for needs in terms for name in needs.split()})

    def sse(*columns):
        x, y = np.column_stack([np.ones(len(table)), *columns]) * root[:, None], table.y * root
        return float(((y - x @ np.linalg.lstsq(x, y)[0]) ** 2).sum())

    @cache
    def left(entered):
        return sse(*always, *(columns for needs, columns in terms.items() if set(needs.split()) <= entered))

    orders, gains = list(permutations(names)), dict.fromkeys(names, 0.0)
    for order in orders:
        for place, name in enumerate(order):
            gains[name] += left(frozenset(order[:place])) - left(frozenset(order[: place + 1]))
    return {name: gain / len(orders) / sse() for name, gain in gains.items()}


def shares(results):
    return {driver.variable: driver.share for driver in results.drivers}


def dummies(column):
    return pd.get_dummies(column).to_numpy(float)


def related(seed, count, rows=150):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, count)) + 0.7 * rng.normal(size=(rows, 1))
    table = pd.DataFrame(x, columns=[f"x{place:02}" for place in range(count)])
    return table.assign(y=x @ rng.normal(size=count) + rng.normal(size=rows))


def page_one(table, formula, **settings):
    return written(["md"], table, formula, **settings)["report.md"].decode().partition("<details")[0]


@pytest.mark.parametrize("seed", range(6))
def test_shares_are_the_mean_over_all_orders(seed):
    table = survey(seed=seed)
    x, z, g = table.x.to_numpy(), table.z.to_numpy(), dummies(table.g)
    terms = {"x": np.column_stack([x, x**2]), "z": z, "g": g, "h": dummies(table.h), "x g": g * x[:, None]}
    has_weights, has_effects = seed % 2, seed % 3 == 0
    formula = "y ~ x * g + I(x**2) + z + h" + " | firm" * has_effects
    table = table.assign(firm=np.arange(len(table)) % 12)
    results = fit(table, formula, {"weights": "w"} if has_weights else {})
    expected = by_refitting(
        table, terms, table.w if has_weights else None, [dummies(table.firm)] * has_effects
    )
    assert shares(results) == pytest.approx(expected, rel=1e-8)
    assert list(shares(results)) == sorted(expected, key=expected.get, reverse=True)
    assert (results.goal, results.answer.variable) == ("drivers", results.drivers[0].variable)
    assert np.mean(results.drivers[0].gain_by_place) == pytest.approx(results.drivers[0].share)


def test_a_predictor_that_the_others_determine_still_has_its_share():
    table = survey().assign(total=lambda table: table.x + 2 * table.z)
    expected = by_refitting(table, {"x": table.x, "z": table.z, "total": table.total})
    assert shares(fit(table, "y ~ x + z + total")) == pytest.approx(expected, rel=1e-8)


def test_neither_an_offset_nor_the_coding_of_the_constant_changes_a_share():
    table = survey()
    plain = shares(fit(table, "y ~ g + x + I(x**2) + z + x:z"))
    assert shares(fit(table.assign(x=table.x + 2000), "y ~ g + x + I(x**2) + z + x:z")) == pytest.approx(
        plain
    )
    assert shares(fit(table, "y ~ 0 + g + x + I(x**2) + z + x:z")) == pytest.approx(plain)


def test_twelve_are_exact_and_thirteen_are_sampled_alike_in_any_order():
    table = related(1, 12)
    exact = fit(table, "y ~ .")
    assert exact.drivers[0].orders_sampled is None
    # A column that is orthogonal to all else takes nothing from any of them.
    given = np.column_stack([np.ones(len(table)), table])
    idle = np.random.default_rng(2).normal(size=len(table))
    wider = table.assign(idle=idle - given @ np.linalg.lstsq(given, idle)[0])
    sampled = fit(wider, "y ~ .")
    assert sampled.drivers[0].orders_sampled == 1_000
    assert shares(sampled) == pytest.approx(shares(exact) | {"idle": 0}, abs=0.004)
    assert sum(shares(sampled).values()) == pytest.approx(sampled.fit.r_squared)
    assert shares(fit(wider[wider.columns[::-1]], "y ~ .")) == pytest.approx(shares(sampled))


def test_wide_categories_are_split_exactly():
    rng = np.random.default_rng(3)
    table = pd.DataFrame({f"c{place}": rng.integers(14, size=900).astype(str) for place in range(12)}).radd(
        "L"
    )
    results = fit(table.assign(y=rng.normal(size=900) + (table.c3 == "L1")), "y ~ .")
    assert sum(shares(results).values()) == pytest.approx(results.fit.r_squared)
    assert results.drivers[0].variable == "c3"


def two(first, second, seed=0, rows=300):
    a, b, noise = np.linalg.qr(np.random.default_rng(seed).normal(size=(rows, 3))).Q.T * rows**0.5
    return pd.DataFrame({"price": a, "range": b, "y": first * a + second * b + noise})


def test_equal_predictors_are_ranked_as_rarely_as_chance_allows():
    def is_ranked(seed):
        table = two(0, 0, seed, rows=100)
        noise = np.random.default_rng(1_000 + seed).normal(size=100)
        return fit(table.assign(y=table.price + table.range + noise), "y ~ .").drivers[1].trails_first

    assert 1 <= sum(map(is_ranked, range(80))) <= 10


@pytest.mark.parametrize(
    ("first", "second", "lead"),
    [
        (0.3, -1, "most strongly linked to y is range"),
        (1, 0.97, "clear links between y and each of price and range"),
        (0.01, 0.02, "No factor has a clear link with y"),
    ],
)
def test_the_lead_says_what_the_shares_show(first, second, lead):
    page = page_one(two(first, second), "y ~ price + range")
    assert lead in page
    assert ("not certain which link is the strongest" in page) == (second == 0.97)
    assert bool(re.search(r"y is about [\d.]+ lower for each .* range", page)) == (second == -1)


def test_twins_are_not_ranked():
    table = two(1, 0)
    page = page_one(table.assign(range=table.price + 0.01 * table.range), "y ~ price + range")
    assert "but none has a clear link of its own" in page


def test_a_hump_is_not_given_as_a_slope():
    table = two(0, 0.5)
    page = page_one(table.assign(y=table.y - (table.price - 0.1) ** 2), "y ~ price + I(price**2) + range")
    assert re.search(r"until price reaches about 0\.(1|09)", page)
    assert re.search(r"Price \| [\d.]+% \| rises, then falls ", page)


def test_a_focus_leads_unless_the_goal_is_stated_and_is_then_still_told():
    table = two(0.3, -1)
    assert fit(table, "y ~ price + range", {"focus": "price"}).drivers == []
    page = page_one(table, "y ~ price + range", model={"focus": "price"}, goal="drivers")
    assert "most strongly linked to y is range" in page
    assert re.search(r"higher for each [^.]*price", page)


def test_a_change_of_the_first_is_told_and_a_criterion_can_name_its_share(tmp_path):
    fit(two(1, 0.3), "y ~ price + range", output={"dir": tmp_path, "formats": ["json"]})
    settings = {"baseline": str(tmp_path / "results.json")}
    assert "is now that of range" in page_one(two(0.3, 1), "y ~ price + range", **settings)
    assert "is still that of price" in page_one(two(1, 0.4), "y ~ price + range", **settings)
    criteria = [{"name": name, "require": f"drivers.0.share {name} 0.6"} for name in "<>"]
    results = fit(two(1, 0.3), "y ~ price + range", criteria=criteria)
    assert [each.passed for each in results.criteria] == [True, False]


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
@pytest.mark.parametrize(
    ("table", "formula", "model", "within"),
    [
        (survey(), "log(y) ~ x * g + I(x**2) + z", {"weights": "w"}, 1e-9),
        (survey(), "y ~ x + z + h | g", {}, 1e-9),
        (survey(), "y ~ 0 + g + x", {}, 1e-9),
        (survey(), "y ~ 0 + z + x", {}, 1e-9),
        (related(1, 13), "y ~ .", {}, 0.02),
    ],
)
def test_the_r_code_gives_the_shares(table, formula, model, within, tmp_path):
    table.to_csv(tmp_path / "data.csv", index=False)
    config = {"data": {"path": tmp_path / "data.csv"}, "model": {"formula": formula, **model}}
    results = regreport.run(config, out=tmp_path / "out", formats=["html"])
    blocks = re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", (tmp_path / "out/report.html").read_text("utf-8"))
    (code,) = (html.unescape(block) for block in blocks if "fit &lt;-" in block)
    (tmp_path / "fit.R").write_text(code + '\nwriteLines(sprintf("%.17g", shares), "shares")', "utf-8")
    subprocess.run(["Rscript", "fit.R"], cwd=tmp_path, check=True, capture_output=True)
    assert np.loadtxt(tmp_path / "shares") == pytest.approx(list(shares(results).values()), abs=within)
