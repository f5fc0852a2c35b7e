"""When the rows that were added since the baseline depart from its model."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from either_side import either_side
from exact_tables import flat_noise
from scipy import signal, stats

import regreport


def line(rows):
    x = flat_noise(rows)
    return pd.DataFrame({"x": x, "y": 2 * x + flat_noise(rows, seed=1)})


def last_of_runs(table, changes, **settings):
    """Each change makes the next table from the last one and its results, which are the next baseline."""
    config = {"model": {"formula": "y ~ x"}, **settings}
    with tempfile.TemporaryDirectory() as folder:
        baseline = None
        for number, change in enumerate([lambda table, _: table, *changes]):
            table = change(table, baseline)
            out, before = Path(folder, str(number)), baseline and Path(folder, str(number - 1))
            baseline = regreport.run(config, table, out=out, formats=["json"], baseline=before)
        return baseline


def adding(misses):
    """Rows at the mean of x that miss the last model by so many residual SDs."""

    def change(table, results):
        added = pd.DataFrame({"x": 0.0, "y": table.y.mean() + results.fit.sigma * np.asarray(misses)})
        longer = pd.concat([table, added], ignore_index=True)
        return longer.assign(t=longer.index) if "t" in table else longer

    return change


def adding_a_row(z):
    """Its miss is as unlikely as that value of a standard normal."""

    def change(table, results):
        t = stats.t.isf(stats.norm.sf(z), results.fit.df_resid)
        return adding([t * np.sqrt(1 + 1 / len(table) + 0.1**2)])(table, results)

    return change


def drift_in(results):
    keys = [finding.statement.key for finding in results.findings if finding.code == "drift"]
    return keys[0].split(".")[2] if keys else "none"


def drift_after(*standard_errors):
    """One run for each."""
    return drift_in(last_of_runs(line(40), map(adding_a_row, standard_errors)))


@either_side("SUDDEN_DRIFT", below=(3.2, "none"), above=(3.4, "sudden"))
def test_one_run_far_from_the_model_is_drift(z):
    return drift_after(z)


@either_side("SLIGHTEST_DRIFT", below=(0.32, "none"), above=(0.38, "sudden"))
def test_many_rows_cannot_flag_a_trifle(residual_sds):
    return drift_in(last_of_runs(line(2000), [adding(residual_sds + flat_noise(2000))]))


@either_side("CUSUM_LIMIT", below=(3.9, "none"), above=(4.1, "lasting"))
def test_misses_add_up_from_run_to_run(total):
    return drift_after(3, total - 2)


@either_side("CUSUM_ALLOWANCE", below=(0.45, "none"), above=(0.55, "lasting"))
def test_a_small_miss_adds_nothing(beyond_2_in_each_run):
    return drift_after(2 + beyond_2_in_each_run, 2 + beyond_2_in_each_run)


@either_side("LARGEST_CUSUM_STEP", below=(1.4, "none"), above=(1.6, "lasting"))
def test_one_wild_run_needs_another_to_be_lasting(z_of_the_next):
    return drift_after(6, z_of_the_next)


@either_side("CUSUM_CEILING", below=(-0.6, "none"), above=(-0.4, "lasting"))
def test_an_alarm_soon_falls_quiet(z_after_the_alarm):
    return drift_after(3.4, 3.4, 3.4, z_after_the_alarm)


@either_side("LONGEST_STREAK", below=(8, "none"), above=(9, "lasting"))
def test_many_runs_on_one_side_are_drift(runs):
    return drift_after(*[0.3] * runs)


@either_side("SLIGHTEST_STREAK_STEP", below=(0.09, "none"), above=(0.11, "lasting"))
def test_a_run_very_near_the_model_ends_a_streak(z):
    return drift_after(*[0.3] * 8, z)


def swinging():
    table = line(200).assign(t=range(200))
    return table.assign(y=table.y + 2 * np.sin(table.t / 20))


@either_side("RUNS_TO_BUILD_UP", below=(4.7, "sudden"), above=(5.3, "lasting"))
def test_errors_that_carry_over_add_up_more_slowly(residual_sds):
    return drift_in(last_of_runs(swinging(), [adding([residual_sds])] * 2, data={"order_by": "t"}))


def test_the_mean_of_rows_that_carry_over_has_the_variance_of_an_autoregression():
    settings = {"data": {"order_by": "t"}}
    table = line(200).assign(t=range(200))
    table["y"] = 2 * table.x + signal.lfilter([1], [1, -0.5], np.random.default_rng(0).normal(size=200))
    effect = last_of_runs(table, [], **settings).watch.design_effect
    correlations = ((effect - 1) / (effect + 1)) ** np.abs(np.subtract.outer(range(10), range(10)))
    t = 2 / np.sqrt(correlations.mean() * (1 + 10 / 200) + 0.1**2)
    results = last_of_runs(table, [adding([2] * 10)], **settings)
    assert effect > 2
    assert results.new_rows.drift == pytest.approx(stats.norm.isf(stats.t.sf(t, 198)) / 3.3, rel=1e-3)


def test_errors_that_carry_over_make_streaks_by_themselves():
    assert drift_in(last_of_runs(swinging(), [adding([0.5])] * 9, data={"order_by": "t"})) == "none"


@either_side("MOST_REVISED", below=(0.45, "position"), above=(0.55, None))
def test_a_table_that_mostly_differs_is_not_matched_by_position(share_revised):
    def revise(table, _):
        return table.assign(y=table.y + 0.01 * (table.index < round(40 * share_revised)))

    return last_of_runs(line(40), [revise]).row_changes.matched_by
