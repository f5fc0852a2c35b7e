"""What only looks like a rival column, a grouping, a copy or firm evidence, and what really is one."""

import numpy as np
import pandas as pd
import pytest
from exact_tables import finding, normal_noise, scattered, wording_of
from support import codes, fit

ROWS = 400
X = 10 * scattered(ROWS)
ERRORS = normal_noise(ROWS, seed=1)


@pytest.mark.parametrize(("events", "is_few"), [(5, True), (60, False)])
def test_a_yes_no_response_has_as_few_rows_as_its_rarer_outcome(events, is_few):
    happened = np.random.default_rng(0).permutation(ROWS) < events
    verdict = fit({"x": X, "y": happened.astype(int)}, "y ~ x").reliability.verdict
    assert (verdict in ("roughly", "few_rows_and_doubts")) == is_few


def test_a_column_that_completes_the_response_is_not_tried_as_a_control():
    before = 50 + 3 * X + 5 * normal_noise(ROWS, seed=2)
    after = before + 2 * X + ERRORS
    results = fit({"gain": after - before, "before": before, "x": X, "after": after}, "gain ~ x + before")
    assert "after" not in [each.column for each in results.answer.retests]


@pytest.mark.parametrize(("suffix", "is_map"), [("_km", True), ("_rain", False)])
def test_an_east_and_a_north_of_something_else_are_no_map(suffix, is_map):
    east, north = np.random.default_rng(0).uniform(0, 100, (2, ROWS))
    field = 3 * np.sin(east / 12) * np.cos(north / 12)
    table = {"x": X + field, "y": X + 2 * field + ERRORS, f"east{suffix}": east, f"north{suffix}": north}
    assert bool(fit(table, "y ~ x").model.covariance_facts.keys() & {"cluster", "coordinates"}) == is_map


def test_neighbours_in_the_file_that_would_widen_a_clear_range_are_warned_of():
    walks = np.sin(np.arange(ROWS) / 25), np.sin(np.arange(ROWS) / 21 + 1)
    x = walks[0] + 0.05 * normal_noise(ROWS, seed=2)
    table = pd.DataFrame({"x": x, "y": 30 * x + walks[1] + 0.3 * ERRORS})
    assert wording_of(fit(table, "y ~ x"), "serial_correlation") == "file_order_widens"
    assert "serial_correlation" not in codes(fit(table.sample(frac=1, random_state=0), "y ~ x"))


def test_columns_that_are_one_category_are_tried_together():
    region = np.random.default_rng(0).choice(3, ROWS, p=[0.2, 0.4, 0.4])
    x = X + 6 * (region > 0)
    table = pd.DataFrame(
        {"x": x, "y": 4 * (region > 0) + 2 * ERRORS, "north": region == 1, "south": region == 2}
    )
    results = fit(table.astype(float), "y ~ x")
    together = np.linalg.lstsq(np.column_stack([np.ones(ROWS), x, table.north, table.south]), table.y)[0][1]
    assert results.answer.unused_column.estimate == pytest.approx(together)
    assert finding(results, "omitted_column").level == "warning"
    assert {"north", "south"} <= set(finding(results, "omitted_column").suggestion.split())


def test_a_second_name_for_the_groups_is_not_tried_again():
    group = np.arange(ROWS) % 20
    x = X + group
    table = pd.DataFrame({"x": x, "y": x + 3 * normal_noise(20)[group] + ERRORS})
    table = table.assign(country=[f"Land {each}" for each in group], iso=[f"L{each}x" for each in group])
    tried = {each.column for each in fit(table, "y ~ x").answer.retests}
    assert len(tried & {"country", "iso"}) == 1


def test_levels_that_are_the_clusters_cannot_be_tested_against_each_other():
    site = np.arange(ROWS) % 10
    table = {"x": X, "site": [f"S{each}" for each in site], "y": X + site + ERRORS}
    results = fit(table, "y ~ x + site", {"cluster": "site", "focus": "x"}, goal="drivers")
    assert {each.variable: each.evidence for each in results.drivers} == {"x": "clear", "site": "untested"}


def test_the_luckiest_of_many_small_pairs_is_not_firm():
    variety, errors = np.arange(200) // 4, normal_noise(200, seed=3)
    y = errors * (1 + 2 * (variety % 2))
    y[:4], y[8:12] = 0.1 * errors[:4], 1.5 + 0.1 * errors[8:12]  # two whose few rows happen to agree
    results = fit({"variety": [f"V{each:02}" for each in variety], "y": y}, "y ~ variety")
    assert (results.model.covariance, results.answer.significant) == ("HC3", True)
    assert results.answer.status == "fragile"


def test_coarse_rows_beside_their_own_products_are_no_copies():
    rng = np.random.default_rng(0)
    height, distance = rng.choice(15, ROWS) * 0.305 + 0.9, rng.geometric(0.15, ROWS) * 1.61 - 1.45
    flew = rng.random(ROWS) < 1 / (1 + distance / 10)
    table = {"height": height, "distance": distance, "flew": flew.astype(int), "product": height * distance}
    table |= {"is_high": (height > 3).astype(int), "band": np.digitize(distance, [5, 10, 20])}
    assert "duplicate_rows" not in codes(fit(table, "flew ~ height + distance"))


def test_a_sister_of_the_response_is_no_rival_explanation():
    weather = X + 2 * normal_noise(ROWS, seed=2)
    table = {"x": X, "east_rain": 50 + weather + 4 * ERRORS, "west_rain": 50 + 1.3 * weather}
    assert "omitted_column" not in codes(fit(table, "east_rain ~ x"))
    renamed = pd.DataFrame(table).rename(columns={"west_rain": "wind"})
    assert "omitted_column" in codes(fit(renamed, "east_rain ~ x"))


def test_the_files_order_does_not_choose_between_twin_rows_of_two_clusters():
    school = np.arange(100) % 10
    x, y = (
        normal_noise(10)[school] + normal_noise(100, seed=2),
        2 * normal_noise(10, seed=3)[school] + ERRORS[:100],
    )
    x[:2], y[:2] = 5, 9
    table = pd.DataFrame({"x": x, "y": y, "school": [f"S{each}" for each in school]})
    found = [fit(each, "y ~ x") for each in (table, table[::-1])]
    assert [each.model.covariance_facts["cluster"] for each in found] == ["school", "school"]
    first, second = (
        next(each.ci_low for each in results.answer.retests if each.is_without_outlying_rows)
        for results in found
    )
    assert first == pytest.approx(second)


@pytest.mark.parametrize(("name", "evidence"), [("finish", "clear"), ("school", "untested")])
def test_a_ranking_compares_a_few_kinds_and_allows_for_units(name, evidence):
    kind = np.arange(ROWS) % 10
    y = (1 + 0.5 * normal_noise(10)[kind]) * 3 * (X - 5) + 2 * kind + ERRORS
    drivers = fit({"x": X, name: [f"K{each}" for each in kind], "y": y}, f"y ~ x + {name}").drivers
    assert {each.variable: each.evidence for each in drivers}[name] == evidence


def test_a_stage_between_before_and_after_leaves_before_the_reference():
    period = np.resize(["with fine", "after fine", "before fine"], ROWS)
    names = [each.name for each in fit({"period": period, "y": ERRORS}, "y ~ period").coefficients]
    assert names[1:] == ["period[with fine]", "period[after fine]"]


def test_an_identity_with_a_faulty_row_is_still_one():
    age, schooling = 30 + 2 * normal_noise(ROWS, seed=2), 8 + X + ERRORS
    working = np.append(age[:-1] - schooling[:-1], age[-1] - schooling[-1] + 0.5)
    results = fit({"x": X, "age": age, "schooling": schooling, "working": working}, "schooling ~ x + age")
    assert "omitted_column" not in codes(results)
