"""Frames of other libraries than pandas, on those libraries themselves."""

from datetime import date, time, timedelta
from decimal import Decimal

import duckdb
import numpy as np
import polars as pl
import pytest

import regreport
from regreport import Refusal

SITES = ["north", "a site with a name of more than twelve letters", "서울"]
TEXT_TYPES = {"text": pl.String, "categorical": pl.Categorical, "enum": pl.Enum(SITES)}


def sites(rows, text_type=pl.String):
    random = np.random.default_rng(rows)
    x, site = random.normal(size=rows), np.arange(rows) % 3
    columns = {"id": [f"person number {n}" for n in range(rows)], "x": x, "site": [SITES[n] for n in site]}
    frame = pl.DataFrame(columns | {"y": 2 * x + site + random.normal(size=rows)})
    frame = frame.with_columns(pl.col("site").cast(text_type))
    frame[4, "x"] = None
    return pl.concat([frame[: rows // 2], frame[rows // 2 :]], rechunk=False)


def slope_within_sites(frame):
    frame = frame.drop_nulls("x")
    dummies = [(frame["site"] == site).to_numpy() for site in frame["site"].unique()]
    return np.linalg.lstsq(np.column_stack([frame["x"], *dummies]), frame["y"].to_numpy())[0][0]


@pytest.mark.parametrize("rows", [60, 70_000])
@pytest.mark.parametrize("text_type", TEXT_TYPES)
def test_polars_text_under_where_and_a_missing_value(rows, text_type):
    frame = sites(rows, TEXT_TYPES[text_type])
    config = {"data": {"where": "site != 'north'", "id": "id"}, "model": {"formula": "y ~ x + site"}}
    results = regreport.run(config, data=frame)
    kept = frame.filter(pl.col("site") != "north")
    assert results.rows.used == len(kept) - 1
    assert results.coefficients[1].estimate == pytest.approx(slope_within_sites(kept))


@pytest.mark.parametrize("text_type", TEXT_TYPES)
def test_polars_text_as_groups_beside_columns_of_every_other_type(text_type):
    others = [[["a"]], [{"a": "b"}], [b"raw"], [None], [time(9)], [date(2026, 1, 5)], [Decimal("1.5")]]
    frame = sites(60, TEXT_TYPES[text_type]).with_columns(
        pl.Series(f"other {n}", cells * 60) for n, cells in enumerate(others)
    )
    config = {"by": "site", "group": "서울", "data": {"id": "id"}, "model": {"formula": "y ~ x"}}
    slope = regreport.run(config, data=frame).coefficients[1].estimate
    assert slope == pytest.approx(slope_within_sites(frame.filter(pl.col("site") == "서울")))


def test_the_attachment_of_a_filtered_frame_holds_nothing_of_the_other_rows(read):
    _, content = read(frame=sites(60)[:10]).source.attachment()
    assert b"person number 9" in content
    assert b"person number 10" not in content


def test_a_lazy_frame_is_told_to_collect(read):
    lazy = sites(9).lazy()
    assert ".collect()" in read.refusal(frame=lazy)
    assert read(frame=lazy.collect())["site"] == SITES * 3


def test_duckdb_intervals_are_seconds(read):
    relation = duckdb.sql("from (values (interval '1 day 1.5 seconds'), (null), (-interval 2 hour)) t(wait)")
    assert read(frame=relation)["wait"] == [timedelta(1, 1.5).total_seconds(), None, -7200]


def test_intervals_of_months_are_refused_only_in_use_and_the_advice_works(read):
    relation = duckdb.sql("select range as n, to_months(range::int) as age from range(3)")
    assert read(None, ["n"], frame=relation)["n"] == [0, 1, 2]
    with pytest.raises(Refusal, match="epoch"):
        read(frame=relation)
    assert read(frame=relation.select("epoch(age) as age"))["age"] == [0, 30 * 86_400, 60 * 86_400]


def test_a_duckdb_relation_in_groups():
    relation = duckdb.sql(
        "select to_minutes(range) as wait, 120 * range + range % 4 // 2 as y, "
        "(['a', 'b'][range % 2 + 1])::enum('a', 'b') as site from range(40)"
    )
    results = regreport.run({"by": "site", "group": "a", "model": {"formula": "y ~ wait"}}, data=relation)
    minutes = np.arange(0, 40, 2)
    expected = np.polyfit(60 * minutes, 120 * minutes + minutes % 4 // 2, 1)[0]
    assert results.coefficients[1].estimate == pytest.approx(expected)
