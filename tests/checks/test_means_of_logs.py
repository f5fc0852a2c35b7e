"""The means of a logged response, against plain averages and statsmodels' gamma model."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from support import codes, fit, written


def spending(typical=-0.15, spread=1.2, rows=3_000, seed=0):
    """In arm b the logarithm is higher by `typical`, and has this SD against 0.6."""
    rng = np.random.default_rng(seed)
    is_b, z = np.arange(rows) % 2, rng.normal(size=rows)
    logs = 3 + typical * is_b + 0.3 * z + rng.normal(size=rows) * np.where(is_b, spread, 0.6)
    others = {"z": z, "shop": rng.integers(12, size=rows), "w": rng.uniform(1, 3, rows)}
    return pd.DataFrame({"arm": np.where(is_b, "b", "a"), "spend": np.exp(logs), **others})


def of_means(results):
    return next((each for each in results.answer.retests if each.scenario == "of_means"), None)


@pytest.mark.parametrize("logarithm", ["log", "log10"])
def test_two_groups_give_the_ratio_of_their_averages_and_the_status_stays(logarithm):
    table = spending()
    results, means = fit(table, f"{logarithm}(spend) ~ arm"), table.groupby("arm").spend.mean()
    assert of_means(results).estimate == pytest.approx(100 * (means.b / means.a - 1), rel=1e-5)
    assert results.answer.estimate < 0 < of_means(results).ci_low
    assert ("means_differ" in codes(results), results.answer.status) == (True, "clear")


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("shops", ["+ C(shop)", "| shop"])
def test_with_controls_it_is_the_gamma_model(shops, weighted):
    table, model = spending(), {"focus": "arm"}
    if weighted:
        model |= {"weights": "w", "weights_are": "sampling"}
    family, weights = sm.families.Gamma(sm.families.links.Log()), table.w if weighted else None
    expected = smf.glm("spend ~ arm + z + C(shop)", table, family=family, var_weights=weights).fit(
        cov_type="HC0"
    )
    found = of_means(fit(table, f"log(spend) ~ arm + z {shops}", model)).modelled
    assert found.estimate == pytest.approx(expected.params["arm[T.b]"], rel=1e-4)
    assert found.std_error == pytest.approx(expected.bse["arm[T.b]"], rel=0.05)


@pytest.mark.parametrize(("language", "said"), [("en", "for the mean"), ("ko", "평균의 차이는")])
def test_page_one_gives_both(language, said):
    table = spending()[["arm", "spend"]]
    means, typical = table.groupby("arm").spend.mean(), np.exp(np.log(table.spend).groupby(table.arm).mean())
    files = written(["md", "html"], table, "log(spend) ~ arm", language=language)
    line = next(line for line in files["report.md"].decode().splitlines() if said in line)
    assert f"+{means.b / means.a - 1:.0%}" in line
    assert f"−{1 - typical.b / typical.a:.0%}" in line


def test_nothing_is_said_where_both_tell_one_story():
    alike = [fit(spending(0.1, 0.6, 300, seed), "log(spend) ~ arm") for seed in range(20)]
    assert not any(map(of_means, [*alike, fit(spending(1.5), "log(spend) ~ arm")]))


def test_one_huge_value_tells_no_story():
    table = spending(0, 0.6)
    table.loc[1, "spend"] = 1e30
    assert of_means(fit(table, "log(spend) ~ arm + z", {"focus": "arm"})) is None
