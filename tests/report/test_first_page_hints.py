"""What page 1 adds so that a reader who looks at its chart or its figures is not misled."""

import numpy as np
import pandas as pd
import pytest

import regreport


def run(tmp_path, formula, table, **settings):
    config = {"model": {"formula": formula}, **settings}
    results = regreport.run(config, pd.DataFrame(table), out=tmp_path, formats=["md"])
    return results, (tmp_path / "report.md").read_text(encoding="utf-8")


def test_under_fixed_effects_the_dots_are_adjusted_as_the_line_is(tmp_path):
    rng, shop = np.random.default_rng(0), np.arange(200) // 10
    x = shop + rng.normal(size=200)
    y = 3 * shop - 2 * x + rng.normal(0, 0.1, 200)
    results, _ = run(tmp_path, "y ~ x | shop", {"x": x, "y": y, "shop": shop})
    (effect,) = results.plot_data.effects
    assert np.polyfit(effect.points.x, effect.points.y, 1)[0] == pytest.approx(-2, abs=0.02)


@pytest.mark.parametrize(("language", "ratio"), [("en", "about 50 times as high"), ("ko", "약 50배")])
def test_a_huge_percentage_is_also_a_ratio(tmp_path, language, ratio):
    is_star = np.arange(60) % 2
    pay = 50.0**is_star * np.exp(np.tile([-0.1, -0.1, 0.1, 0.1], 15))
    assert ratio in run(tmp_path, "log(pay) ~ star", {"pay": pay, "star": is_star}, language=language)[1]


def test_a_band_is_cut_off_where_no_row_can_lie(tmp_path):
    x = np.arange(12.0)
    y = np.array([1, 0.5, 2, 1, 3, 2, 9, 4, 20, 8, 40, 22])
    results, _ = run(tmp_path, "y ~ x", {"x": x, "y": y})
    assert results.plot_data.effects[0].curves[0].confidence.low.min() < -5
    assert -1.5 < results.figure("answer").axes[0].get_ylim()[0] <= 0


def test_a_floor_too_slight_for_a_warning_is_still_mentioned(tmp_path):
    rng = np.random.default_rng(3)
    x = rng.uniform(0, 10, 80)
    y = 4 + 0.3 * x + rng.normal(size=80)
    assert "exactly 0" not in run(tmp_path, "y ~ x", {"x": x, "y": y})[1]
    y[rng.permutation(80)[:16]] = 0
    assert "exactly 0 in 20" in run(tmp_path, "y ~ x", {"x": x, "y": y})[1]


def test_a_warning_of_lopsided_errors_does_not_hide_the_far_row(tmp_path):
    rng = np.random.default_rng(146)
    x = rng.lognormal(size=25)
    results, text = run(tmp_path, "y ~ x", {"x": x, "y": 5 * x + rng.exponential(size=25) ** 2})
    assert [each.finding for each in results.reliability.doubts] == ["non_normal", "outlier"]
    assert "far from the pattern of the rest" in text.partition("<details")[0]
