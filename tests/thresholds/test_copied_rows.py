"""When repeated rows count as copies, and not as ties by chance."""

import numpy as np
import pandas as pd
from either_side import either_side
from support import fit


def has_copies(table):
    return any(each.code == "duplicate_rows" for each in fit(table, "y ~ x").findings)


def shuffled(table):
    return table.iloc[np.random.default_rng(0).permutation(len(table))]


def overlapping_exports(rows, copies):
    """The last rows repeat the first ones in order."""
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(rows - copies, 2)), columns=["x", "y"])
    return pd.concat([table, table.head(copies)])


@either_side("MATERIAL_COPIES", below=(0.045, False), above=(0.055, True))
def test_a_few_copies_do_no_harm(share):
    return has_copies(overlapping_exports(400, round(400 * share)))


@either_side("FEWEST_REPEATED", below=(4, False), above=(5, True))
def test_a_handful_of_repeated_rows_may_be_chance(count):
    return has_copies(overlapping_exports(40, count))


def coarse(once, twice, thrice):
    """So many kinds of row occur so often. Their values are coarse enough to tie by chance."""
    kind = np.repeat(np.arange(once + twice + thrice), [2] * twice + [3] * thrice + [1] * once)
    return pd.DataFrame({"x": kind // 10, "y": kind % 10})


@either_side("COPIES_SPIKE", below=(2.3, False), above=(2.7, True))
def test_pairs_are_copies_if_they_far_outnumber_what_singles_and_triples_allow(ratio):
    allowed = 60  # √(3/2 · 600 · 4)
    return has_copies(shuffled(coarse(599, round(ratio * allowed), 3)))


def pairs_stand_out_among(singles):
    """Chance gives 32 pairs with p = 0.00009 beside 66 singles, and with p = 0.00011 beside 67."""
    return has_copies(shuffled(coarse(singles, 32, 0)))


test_a_spike_must_be_beyond_doubt = either_side("COPIES_P", (66, True), (67, False))(pairs_stand_out_among)
test_the_count_that_chance_allows_is_itself_in_doubt = either_side(
    "COPIES_ALLOWANCE", (62, True), (72, False)
)(pairs_stand_out_among)


@either_side("COPIES_IN_ORDER", below=(0.45, False), above=(0.55, True))
def test_pairs_are_copies_if_most_come_again_in_the_same_order(share):
    table, rows_in_runs = coarse(599, 100, 3), 2 * round(100 * share)
    run = table[:rows_in_runs:2]
    return has_copies(pd.concat([run, shuffled(table[rows_in_runs:]), run]))


def detailed(kinds=200, x_values=None, y_values=None):
    """Distinct rows, of which no two are close in x and equal in y."""
    row = np.arange(kinds)
    return pd.DataFrame({"x": row % (x_values or kinds), "y": 7 * row % (y_values or kinds)})


def repeating(table, kinds):
    """These kinds of row come 2 to 9 times, out of order: only their detail can show that they are copies."""
    return shuffled(pd.concat([table, table.iloc[np.repeat(np.arange(kinds), 1 + np.arange(kinds) % 8)]]))


@either_side("TIES_PER_COLUMN", below=(3.8, False), above=(4.2, True))
def test_two_columns_must_tie_more_often_than_related_ones_would(factor):
    by_chance = 2  # 200² / 2 pairs of rows, over 200 · 50 combinations
    return has_copies(repeating(detailed(y_values=50), round(by_chance * factor**2)))


@either_side("COPIES_BEYOND_CHANCE", below=(180, False), above=(220, True))
def test_many_columns_need_tie_only_so_much_more_often(factor):
    by_chance = 0.1  # 200² / 2 pairs of rows, over 200 · 10 · 10 · 10 combinations
    table = detailed(y_values=10).eval("a = x // 20\nb = x // 10 % 10")
    return has_copies(repeating(table, round(by_chance * factor)))


@either_side("DETAILED_SHARE", below=(0.45, False), above=(0.55, True))
def test_some_column_must_be_too_fine_for_ties(share):
    return has_copies(repeating(detailed(x_values=round(200 * share), y_values=83), 60))


def with_near_misses(count, steps):
    """Beside 40 repeated rows, so many pairs are equal in y and so many steps apart in x."""
    table, first = detailed(), 10 * np.arange(count)
    table.loc[first + steps, "y"] = table.y[first].to_numpy()
    return repeating(table, 40)


@either_side("NEAR_MISS", below=(2, False), above=(3, True))
def test_rows_that_nearly_tie_show_that_ties_are_chance(steps):
    return has_copies(with_near_misses(20, steps))


@either_side("NEAR_MISSES_PER_COPY", below=(0.22, True), above=(0.28, False))
def test_a_few_near_misses_do_not_explain_many_ties(ratio):
    return has_copies(with_near_misses(round(40 * ratio), 1))
