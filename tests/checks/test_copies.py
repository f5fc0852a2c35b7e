"""Copies of rows, in any order and at any size; and coarse rows that only agree."""

import numpy as np
import pandas as pd
import pytest
from support import fit


def copies_found(table, formula="y ~ x"):
    """How many, in the table's rows shuffled."""
    findings = fit(table.sample(frac=1, random_state=0), formula).findings
    return next((each.statement.facts["count"] for each in findings if each.code == "duplicate_rows"), 0)


def ratings(rows, values=5, seed=0, names="xy"):
    return pd.DataFrame(
        np.random.default_rng(seed).integers(values, size=(rows, len(names))), columns=[*names]
    )


@pytest.mark.parametrize("values", [3, 5, 10])
@pytest.mark.parametrize("times", [5, 12])
def test_many_copies_of_a_few_coarse_rows(values, times):
    assert copies_found(pd.concat([ratings(30, values)] * times)) == 30 * (times - 1)


@pytest.mark.parametrize("times", [2, 5, 9, 40])
def test_some_rows_copied_any_number_of_times(times):
    table = ratings(100, 8, names="xyz").drop_duplicates()
    assert copies_found(pd.concat([table, *[table.head(60)] * (times - 1)])) == 60 * (times - 1)


def test_a_few_copies_of_detailed_rows_beside_a_running_number():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 3)).round(3), columns=["x", "y", "z"])
    assert copies_found(pd.concat([table, table.tail(8)]).assign(number=range(128))) == 8


@pytest.mark.parametrize("kind", ["detailed", "coarse beside an id", "coarse", "many coarse columns"])
def test_a_large_table_that_was_appended_to_itself(kind):
    rng = np.random.default_rng(1)
    table = ratings(100_000, names="xyabcdefgh" if kind == "many coarse columns" else "xy")
    if kind == "detailed":
        table += rng.normal(size=table.shape)
    if kind == "coarse beside an id":
        table["visitor"] = rng.permutation(10**7)[:100_000]
    assert copies_found(table) == 0
    assert copies_found(pd.concat([table, table])) == pytest.approx(100_000, rel=0.02)


@pytest.mark.parametrize("rows", [30, 150, 2_000])
def test_coarse_rows_tie_by_chance(rows):
    tables = [ratings(rows, values, seed, "xyz") for values in (2, 3, 5, 10) for seed in range(4)]
    assert not any(map(copies_found, tables))


@pytest.mark.parametrize("replicates", [4, 20])
def test_replicates_of_a_design_with_a_rare_event_are_no_copies(replicates):
    plot = np.repeat(np.arange(60), replicates)
    has_event = np.random.default_rng(0).uniform(size=len(plot)) < 0.3 / replicates
    assert not copies_found(pd.DataFrame({"x": plot // 6, "kind": plot % 6, "y": 1 * has_event}))
