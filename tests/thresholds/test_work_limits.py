"""Where a check stops looking: a fault is found at the last place within its limit, and not at the next."""

import numpy as np
from either_side import either_side
from exact_tables import flat_noise, normal_noise, permuted
from support import codes, fit

ROWS = 120


def unrelated_columns(count, rows=ROWS):
    return {f"z{place}": flat_noise(rows, 10 + place) for place in range(count)}


def on_all(columns):
    return "y ~ " + " + ".join(columns)


@either_side("MOST_TARGETS", below=(8, "found"), above=(9, "missed"))
def test_a_far_row_is_weighed_for_the_first_targets(place_in_focus):
    x = np.append(flat_noise(ROWS - 1), 50)
    columns = unrelated_columns(place_in_focus - 1) | {"x": x}
    results = fit(columns | {"y": x + flat_noise(ROWS, 1)}, on_all(columns), {"focus": list(columns)})
    return "found" if "influential_row" in codes(results) else "missed"


def search_for_groups(columns, groups):
    """The rows of a group are much alike, and have the same x."""
    count = groups.max() + 1
    x = flat_noise(count, 1)[groups]
    y = x + flat_noise(count, 2)[groups] + 0.3 * flat_noise(ROWS, 3)
    results = fit(columns | {"zz": [f"group {group}" for group in groups], "x": x, "y": y}, "y ~ x")
    return "found" if results.model.covariance_reason == "groups" else "missed"


@either_side("MOST_UNUSED_COLUMNS", below=(60, "found"), above=(61, "missed"))
def test_the_first_unused_columns_are_tried_as_controls(place_by_name):
    cause = flat_noise(ROWS, 1)
    table = {"zz": cause, "x": cause + flat_noise(ROWS, 2), "y": cause + flat_noise(ROWS, 3)}
    results = fit(unrelated_columns(place_by_name - 1) | table, "y ~ x")
    return "found" if "omitted_column" in codes(results) else "missed"


def test_groups_are_found_among_many_more_columns():
    assert search_for_groups(unrelated_columns(150), permuted(ROWS) % 12) == "found"


@either_side("MOST_SQUARES_TRIED", below=(50, "found"), above=(51, "missed"))
def test_the_first_predictors_are_tried_for_a_bend(place_by_name):
    x = flat_noise(150)
    columns = {"zz": x} | unrelated_columns(place_by_name - 1, 150)
    y = 50 * columns["z0"] + x**2 + flat_noise(150, 1)
    found = codes(fit(columns | {"y": y}, on_all(columns)), "note", "warning", "serious")
    assert ("limited_search" in found) != ("curvature" in found)
    return "found" if "curvature" in found else "missed"


@either_side("MOST_REPLICATE_GROUPS", below=(255_000, "all rows"), above=(275_000, "a sample"))
def test_lack_of_fit_is_tested_on_a_sample_of_very_many_groups(rows):
    x = np.floor(0.99 * np.arange(rows))
    parts = fit({"x": x, "y": normal_noise(rows)}, "y ~ x").checks["lack_of_fit"].parts
    return "all rows" if parts["df"] + parts["df_left"] + 2 == rows else "a sample"


@either_side("MOST_COLUMNS_FOR_CR2", below=(50, "CR2"), above=(51, "cluster"))
def test_a_large_wide_model_in_many_like_clusters_gets_the_plain_sandwich(coefficients):
    rows = np.arange(66_000)
    table = {"level": [f"level {row % coefficients}" for row in rows], "site": rows // 60}
    return fit(table | {"y": flat_noise(len(rows))}, "y ~ level", {"cluster": "site"}).model.covariance
