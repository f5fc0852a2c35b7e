"""Which level the others are compared with: the declared one, or the earlier of two times."""

import numpy as np
import pandas as pd
import pytest
from support import column

import regreport

YEARS = range(2016, 2021)


def run(table, formula, variables=None, data=None, **model):
    config = {"model": {"formula": formula, **model}, "variables": variables or {}, "data": data or {}}
    return regreport.run(config, table)


def trial(*times):
    rng = np.random.default_rng(1)
    rows = [(group, time, step) for group in "ab" for step, time in enumerate(times) for _ in range(6)]
    table = pd.DataFrame(rows, columns=["group", "time", "step"])
    return table.assign(y=4 * table.step * (table.group == "b") + rng.normal(size=len(table))).drop(
        columns="step"
    )


def panel():
    rng = np.random.default_rng(2)
    table = pd.DataFrame([(town, year) for town in range(10) for year in YEARS], columns=["town", "year"])
    table = table.assign(treated=table.town % 2, opened=2000 + rng.integers(9, size=10)[table.town])
    table["arm"] = np.where(table.treated, "yes", "no")
    return table.assign(y=table.town + 2 * table.treated * (table.year > 2018) + rng.normal(size=len(table)))


@pytest.mark.parametrize(
    "times",
    [
        ("Before", "After"),
        ("pre", "post"),
        ("Pretest", "Posttest"),
        ("score_pre", "score_post"),
        ("Pre-intervention", "Post"),
        ("Baseline", "12 weeks"),
        ("baseline", "Follow-up"),
        ("Start", "End"),
        ("사전", "사후"),
        ("전", "후"),
        ("교육 전", "교육 중"),
        ("Week 2", "Week 10"),
        ("3개월", "12개월"),
        ("Q4 2023", "Q1 2024"),
        ("Spring 2023", "Fall 2024"),
        ("March 2024", "April 2024"),
        ("25/03/2024", "14/09/2024"),
    ],
)
def test_two_times_are_compared_in_their_order(times):
    table = trial(*times)
    means = table.groupby(["group", "time"]).y.mean().unstack()
    changes = means[times[1]] - means[times[0]]
    results = run(table, "y ~ group * C(time)", focus="group:C(time)")
    assert results.answer.estimate == pytest.approx(changes.b - changes.a)
    assert results.coefficients[-1].estimate == pytest.approx(changes.b - changes.a)


@pytest.mark.parametrize("labels", [("Postal", "Premium"), ("S10", "S2"), ("노후", "대전"), ("Other", "Pre")])
def test_labels_that_are_no_times_keep_the_order_of_the_alphabet(labels):
    assert run(trial(*labels), "y ~ time").answer.reference == labels[0]


def test_three_stages_are_in_their_order_and_a_declared_reference_comes_first():
    table = trial("Pre", "Post", "Follow-up")
    pairs = [(each.reference, each.level) for each in run(table, "y ~ time").contrasts]
    assert pairs == [("Pre", "Post"), ("Pre", "Follow-up"), ("Post", "Follow-up")]
    declared = run(table, "y ~ time", {"time": {"reference": "Post"}})
    assert column(declared.coefficients, "name")[1:] == ["time[Pre]", "time[Follow-up]"]


@pytest.mark.parametrize(
    "terms",
    [
        "treated:C(year) | town + year",
        "factor(year):treated | town + year",
        "treated:year | town + year",
        "treated * C(year) | town + year",
        "arm:year | town + year",
        "C(town) + C(year) + treated:C(year)",
        "treated:C(year - 2000) | town + year",
    ],
)
def test_a_declared_reference_is_left_out_under_any_spelling(terms):
    table = panel()
    means = table.groupby(["treated", "year"]).y.mean()
    gaps = means[1] - means[0]
    results = run(table, f"y ~ {terms}", {"year": {"reference": 2018}})
    assert column(results.coefficients[-4:], "estimate") == pytest.approx(
        (gaps.drop(2018) - gaps[2018]).tolist()
    )


def test_a_slope_for_each_level_keeps_that_of_the_reference():
    results = run(panel(), "y ~ opened:year", {"year": {"reference": 2018}})
    assert column(results.coefficients, "name")[1:3] == ["opened:year[2018]", "opened:year[2016]"]


@pytest.mark.parametrize(
    ("terms", "derive"),
    [("treated:year + I((year - opened)**2)", {}), ("treated:C(year) + I(age**2)", {"age": "year - opened"})],
)
def test_a_column_with_a_reference_is_still_a_number(terms, derive):
    table = panel()
    found = run(table, f"y ~ {terms} | town + year", {"year": {"reference": 2018}}, {"derive": derive})
    columns = {f"in{year}": table.treated * (table.year == year) for year in YEARS if year != 2018}
    by_hand = table.assign(square=(table.year - table.opened) ** 2, **columns)
    expected = run(by_hand, f"y ~ square + {' + '.join(columns)} | town + year")
    assert column(found.coefficients, "estimate") == pytest.approx(column(expected.coefficients, "estimate"))


def test_a_group_without_the_reference_is_compared_with_its_first_level():
    table = pd.concat([panel().assign(region="all"), panel().query("year != 2018").assign(region="gappy")])
    model = {"formula": "y ~ year + I((year - opened)**2)", "focus": "year[2020]"}
    index = regreport.run({"model": model, "variables": {"year": {"reference": 2018}}, "by": "region"}, table)
    assert column(index.groups, "refusal") == [None, None]
    assert [group.answer.reference for group in index.groups] == ["2018", "2016"]
