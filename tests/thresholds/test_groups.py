"""When rows count as grouped, and which standard errors then allow for it."""

import numpy as np
import pandas as pd
import pytest
from either_side import either_side
from scipy import stats
from support import codes, fit

SIZE = 10  # rows in a group


def directions(group):
    """Orthonormal and centred: two columns that differ only between groups, and two only within them."""
    rng = np.random.default_rng(0)
    dummies = np.eye(group.max() + 1)[group]
    between = np.column_stack([np.ones(len(group)), dummies @ rng.normal(size=(dummies.shape[1], 2))])
    within = np.column_stack([dummies, rng.normal(size=(len(group), 2))])
    return *np.linalg.qr(between)[0].T[1:], *np.linalg.qr(within)[0].T[-2:]


def schools(sizes, f_ratio, between_share):
    """The residuals have this F between schools, and this share of x's variance lies between them."""
    school = np.repeat(np.arange(len(sizes)), sizes)
    x_between, y_between, x_within, y_within = directions(school)
    df_between = len(sizes) - 1 - between_share
    df_within = len(school) - 2 - df_between
    x = between_share**0.5 * x_between + (1 - between_share) ** 0.5 * x_within
    y = (f_ratio * df_between) ** 0.5 * y_between + df_within**0.5 * y_within
    return pd.DataFrame({"x": x, "y": y, "school": [f"s{each}" for each in school]})


def correlated(count, correlation=0.5, between_share=1):
    return schools([SIZE] * count, 1 + SIZE * correlation / (1 - correlation), between_share)


def alike_at(p_value, between_share=1):
    f_ratio = stats.f.isf(p_value, 7 - between_share, 8 * SIZE - 9 + between_share)
    return schools([SIZE] * 8, f_ratio, between_share)


def is_clustered(table, formula="y ~ x"):
    """Whether the groups are supported, though other errors may be wider still."""
    found = [each for each in fit(table, formula).findings if each.code == "clustered_rows"]
    return any(not each.statement.key.endswith(".kinds") for each in found)


def uneven(count, between_share, name="school"):
    return schools(range(7, 7 + count), 10, between_share).rename(columns={"school": name})


@either_side("FEWEST_GROUPS", below=(4, False), above=(5, True))
def test_errors_are_clustered_only_by_enough_groups_to_estimate_from(count):
    return is_clustered(correlated(count))


@either_side("ENOUGH_GROUPS", below=(9, False), above=(10, True))
def test_groups_that_the_slope_does_not_rest_on_count_only_if_they_are_many(count):
    return is_clustered(uneven(count, between_share=0))


@either_side("SLIGHTEST_CORRELATION", below=(0.045, False), above=(0.055, True))
def test_a_certain_but_slight_likeness_is_passed_over(correlation):
    return is_clustered(correlated(150, correlation, between_share=0))


@either_side("MATERIAL_DESIGN_EFFECT", below=(1.22, False), above=(1.28, True))
def test_a_slight_likeness_counts_if_it_inflates_the_slopes_variance(design_effect):
    return is_clustered(correlated(300, (design_effect - 1) / (SIZE - 1)))


def test_weak_evidence_is_enough_only_if_the_predictor_was_given_to_whole_groups():
    assert [is_clustered(alike_at(0.1, between_share)) for between_share in (0.99, 1)] == [False, True]


@either_side("ASSIGNED_P", below=(0.23, True), above=(0.27, False))
def test_even_a_predictor_given_to_whole_groups_needs_some_evidence(p_value):
    return is_clustered(alike_at(p_value))


@either_side("BETWEEN_SHARE_BY_DESIGN", below=(0.23, False), above=(0.27, True))
def test_a_few_groups_count_if_the_slope_rests_on_them(between_share):
    return is_clustered(uneven(6, between_share))


@either_side("BETWEEN_SHARE", below=(0.55, False), above=(0.65, True))
def test_it_must_rest_on_them_more_if_neither_name_nor_balance_marks_them(between_share):
    return is_clustered(uneven(6, between_share, "colour"))


def test_a_link_that_shows_within_a_few_kinds_is_not_put_in_doubt_by_them():
    kinds = uneven(6, 0.7, "type")
    linked = kinds.assign(y=kinds.y + 20 * kinds.x)
    assert [is_clustered(each) for each in (kinds, linked)] == [True, False]
    assert fit(linked, "y ~ x").verdicts["independence"].status == "note"
    assert is_clustered(linked.rename(columns={"type": "store"}))


def test_many_kinds_count_as_few_if_two_of_them_hold_most_rows():
    tables = (schools(sizes, 10, 0.7) for sizes in (range(20, 32), [120, 120, *range(2, 12)]))
    linked = (each.assign(y=each.y + 30 * each.x).rename(columns={"school": "colour"}) for each in tables)
    assert [is_clustered(each) for each in linked] == [True, False]


def test_a_few_units_with_slopes_of_their_own_are_groups_though_x_is_the_same_in_each():
    tree, age = np.repeat(np.arange(1, 6), 7), np.tile(np.arange(1, 8), 5)
    growth = np.array([8, 12, 7, 13, 10])[tree - 1]
    girth = growth * age + np.random.default_rng(0).normal(0, 2, 35)
    slope = fit({"T": tree, "age": age, "girth": girth}, "girth ~ age").coefficients[1]
    own_slopes = [np.polyfit(age[tree == each], girth[tree == each], 1)[0] for each in range(1, 6)]
    assert slope.std_error == pytest.approx(stats.sem(own_slopes))


def test_a_likeness_that_bears_on_no_slope_is_not_paid_for_with_all_degrees_of_freedom():
    """Eleven groups, of which two hold nearly all the rows."""
    table = schools([200, 200, *range(3, 12)], 6, between_share=0)
    assert fit(table, "y ~ x").model.covariance == "classical"
    assert [is_clustered(each) for each in (table, schools(range(36, 47), 6, 0))] == [False, True]


@either_side("FEWEST_ROWS_IN_REGION", below=(95, False), above=(96, True))
def test_a_map_is_searched_down_to_regions_of_a_few_rows(rows):
    """Rows are alike in the 32 regions that five splits make, and in no larger ones."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.random((rows, 2)), columns=["lon", "lat"])
    region = np.zeros(rows, dtype=int)
    for axis in ("lon", "lat", "lon", "lat", "lon"):
        region = 2 * region + (table[axis] > table[axis].groupby(region).transform("median"))
    x, y = rng.normal(size=(2, 16))[:, region // 2] * (-1.0) ** region.to_numpy()
    return is_clustered(table.assign(x=x, y=y + rng.normal(0, 0.1, rows)))


@either_side("FEWEST_SAMPLED_OF_GROUP", below=(15, True), above=(17, False))
def test_small_groups_of_a_large_table_are_sampled_whole(size):
    """Half of the rows are in the excerpt. Only whole groups show that they are balanced, and so ids."""
    rng, rows = np.random.default_rng(0), np.arange(131_072)
    small = 131_072 // size // 4 * (size // 3)  # the rows of a quarter of the groups, at one end
    group = np.where(rows < small, -1 - rows // (size // 3), (rows - small) // (size + size // 4))
    x, y = rng.normal(size=(2, len(rows)))[:, group] + rng.normal(size=(2, len(rows)))
    return is_clustered({"x": x, "y": y, "k": group})


@either_side("FEW_CLUSTERS", below=(19, True), above=(20, False))
def test_plain_clustered_errors_are_warned_of_with_few_clusters(count):
    results = fit(correlated(count), "y ~ x", {"cluster": "school", "covariance": "cluster"})
    return "few_clusters" in codes(results)


def covariance_with_rare_levels(clusters, levels, scatter=30):
    """A level's four rows scatter this much. The jackknife allows more for their leverage of ¼."""
    row = np.arange(2 * clusters)
    is_rare = row < 4 * levels
    sign = (-1) ** row
    table = {
        "x": sign * (-1) ** (row // 2),
        "y": sign * np.where(is_rare, scatter, 1),
        "level": np.where(is_rare, row // 4, -1),
        "school": row % clusters,
    }
    return fit(table, "y ~ x + C(level)", {"cluster": "school", "focus": "x"}).model.covariance


@either_side("JACKKNIFE_WIDENING", below=(2, "CR2"), above=(6, "CR3"))
def test_the_jackknife_is_taken_where_it_is_clearly_wider(scatter):
    return covariance_with_rare_levels(100, 10, scatter)


@either_side("MANY_CLUSTERS", below=(950, "CR3"), above=(1050, "CR2"))
def test_the_jackknife_is_not_tried_on_many_small_clusters(clusters):
    return covariance_with_rare_levels(clusters, 26)


@either_side("SMALL_CLUSTER", below=(0.009, "CR2"), above=(0.011, "CR3"))
def test_the_jackknife_is_tried_if_one_of_many_clusters_is_large(share_of_leverage):
    return covariance_with_rare_levels(1050, round(0.25 / share_of_leverage) - 2)


@either_side("MOST_IN_ONE_GROUP", below=(0.76, True), above=(0.84, False))
def test_a_value_that_nearly_all_rows_share_makes_no_groups(share):
    rng, rest = np.random.default_rng(0), round(500 * (1 - share))
    firm = np.append(np.zeros(500 - rest, int), 1 + np.arange(rest) % 20)
    x, y = rng.normal(size=(2, 500)) + 2 * rng.normal(size=(2, 21))[:, firm]
    return (
        "cluster"
        in fit({"x": x, "y": y, "firm": [f"F{each}" for each in firm]}, "y ~ x").model.covariance_facts
    )
