"""The laws that `auto` obeys about structure that was not declared, on seeded random tables."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from support import codes, fit, printed

SEEDS = range(4)


def grouped(rng, rows=240, size=8):
    """In groups of uneven sizes, which share a part of x and of the error."""
    count = rows // size
    group = rng.integers(count, size=rows)
    x, y = rng.normal(size=(2, count))[:, group] + rng.normal(size=(2, rows))
    return pd.DataFrame({"x": x, "y": y + 0.2 * x, "k": group})


def series(rng, rows=120):
    """Some days come twice."""
    x, y = lfilter([1], [1, -0.7], rng.normal(size=(2, rows)))
    days = np.cumsum(rng.random(rows) > 0.1)
    return pd.DataFrame({"x": x, "y": y + 0.2 * x, "k": np.datetime64("2001-01-01T00:00") + 1440 * days})


def panel(rng, firms=20, years=12):
    firm, year = np.divmod(np.arange(firms * years), years)
    of_firms, of_years = rng.normal(size=(2, firms))[:, firm], rng.normal(size=(2, years))[:, year]
    x, y = of_firms + of_years + rng.normal(size=(2, len(firm)))
    return pd.DataFrame({"x": x, "y": y + 0.2 * x, "k": [f"f{each}" for each in firm], "year": 2000 + year})


def coarse_series(rng):
    """Some rows of one day have the same x, too."""
    table = series(rng)
    return table.assign(x=table.x.round(), y=(table.y / 2).round())


def on_a_map(rng, rows=200):
    places = rng.random((rows, 2))
    waves = np.sin(places @ rng.normal(0, 5, (2, 30)) + rng.uniform(0, 7, 30))
    x, y = (waves @ rng.normal(0, 0.3, (30, 2))).T + rng.normal(0, 0.5, (2, rows))
    return pd.DataFrame({"x": x, "y": y, "lon": places[:, 0], "lat": places[:, 1]})


def two_against_two(rng, size=25):
    school = np.repeat(range(4), size)
    y = np.array([0, 1, 0.5, 1.5])[school] + rng.normal(size=len(school))
    return pd.DataFrame({"x": school // 2, "y": y, "k": np.array(list("abcd"))[school]})


def unrelated(rng, rows=100):
    x, y = rng.normal(size=(2, rows))
    return pd.DataFrame({"x": x, "y": y + 0.3 * x, "k": rng.choice(list("abcdefghijkl"), rows)})


KINDS = [grouped, series, coarse_series, panel, on_a_map, two_against_two, unrelated]
every_table = pytest.mark.parametrize(("kind", "seed"), [(kind, seed) for kind in KINDS for seed in SEEDS])


def width(results):
    return results.answer.ci_high - results.answer.ci_low


def verdict(results):
    return results.model.covariance_reason, results.answer.status, pytest.approx(width(results), rel=1e-7)


def further_columns(table, rng):
    """Noise, and columns that restate some of the table's own structure."""
    rows = len(table)
    first = pd.factorize(table.iloc[:, 2], sort=True)[0]
    return {
        "updated": np.datetime64("2025-01-01T00:00:00") + rng.integers(10**7, size=rows),
        "entered_by": rng.choice(list("abcdefgh"), rows),
        "batch": rng.integers(20, size=rows),
        "coarser": [f"c{each}" for each in first * 10 // (first.max() + 1)],
        "finer": [f"f{each}" for each in 2 * first + rng.integers(2, size=rows)],
        "t": np.argsort(np.argsort(first)),
    }


# ---- What is declared stands -------------------------------------------------------------------------------


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("declared", [{"model": {"cluster": "k"}}, {"data": {"unit": "k"}}])
def test_no_other_grouping_replaces_a_declared_one(seed, declared):
    table = panel(rng := np.random.default_rng(seed))
    alone = fit(table[["x", "y", "k"]], "y ~ x", **declared)
    beside = fit(table.assign(**further_columns(table, rng)), "y ~ x", **declared)
    assert (beside.model.covariance_facts["cluster"], width(beside)) == ("k", pytest.approx(width(alone)))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_other_time_replaces_a_declared_one(seed):
    table = series(rng := np.random.default_rng(seed)).assign(entered=rng.permutation(120))
    table = table.assign(year=2000 + table.index // 10, t=table.index)
    assert fit(table, "y ~ x", data={"order_by": "entered"}).model.covariance in ("classical", "HC3")


@pytest.mark.parametrize(
    ("of_districts", "written", "is_fragile"),
    [(1, "d{}".format, True), (0, "d{}".format, False), (1, lambda district: district + 0.5, False)],
)
def test_a_coarser_label_makes_the_answer_fragile_if_the_clusters_are_alike_in_it(
    of_districts, written, is_fragile
):
    rng, school = np.random.default_rng(0), np.repeat(range(120), 10)
    x, shared = rng.normal(size=(2, 12))[:, school // 10]
    y = of_districts * shared + rng.normal(size=120)[school] + rng.normal(size=1200)
    table = pd.DataFrame({"x": x, "y": y, "school": school, "k": map(written, school // 10)})
    flat = fit(table, "y ~ x", {"cluster": "school"}).answer
    table["y"] += (2.6 * flat.modelled.std_error - flat.estimate) * table.x
    results = fit(table, "y ~ x", {"cluster": "school"})
    assert any(each.overturns for each in results.findings if each.code == "clustered_rows") == is_fragile


# ---- Evidence only widens ----------------------------------------------------------------------------------


@every_table
def test_adding_a_column_never_narrows_the_interval(kind, seed):
    whole = kind(rng := np.random.default_rng(seed))
    whole = whole.assign(**further_columns(whole, rng))
    added = rng.permutation(whole.columns[2:])
    widths = [width(fit(whole[["x", "y", *added[:count]]], "y ~ x")) for count in range(0, len(added) + 1, 2)]
    assert np.all(np.diff(widths) >= -1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_of_two_groupings_the_one_with_the_wider_interval_is_used(seed):
    table = panel(np.random.default_rng(seed))
    declared = [width(fit(table, "y ~ x", {"cluster": column})) for column in ("k", "year")]
    assert width(fit(table, "y ~ x")) == pytest.approx(max(declared))


def test_groups_that_would_narrow_the_answer_are_not_used_but_another_predictor_is_warned_of():
    rng, person = np.random.default_rng(1), np.repeat(range(30), 10)
    dose, (z, own) = np.tile(range(10), 30), rng.normal(size=(2, 30))[:, person]
    z = z - np.polyfit(own, z, 1)[0] * own
    table = {"dose": dose, "z": z, "y": dose + 0.2 * z + own + rng.normal(0, 0.3, 300), "person": person}
    results = fit(table, "y ~ dose + z")
    assert width(results) > width(fit(table, "y ~ dose + z", {"cluster": "person"}))
    (warning,) = (each for each in results.to_dict()["findings"] if each["code"] == "clustered_rows")
    assert (warning["level"], warning["suggestion"]) == ("warning", "cluster: person")
    assert "the one for z should be" in warning["message"]
    assert "clustered_rows" not in codes(fit(table, "y ~ dose + z", {"focus": "dose"}))


@pytest.mark.parametrize("declared", [{}, {"unit": "state"}])
def test_regions_that_drift_together_are_found_beside_the_effects_of_their_states(declared):
    rng, (state, year) = np.random.default_rng(0), np.divmod(np.arange(720), 10)
    x, y = rng.normal(size=(2, 12, 10)).cumsum(axis=2)[:, state // 6, year] + rng.normal(size=(2, 720))
    table = {"x": x, "y": y, "state": state, "k": [f"r{each}" for each in state // 6]}
    results = fit(table, "y ~ x | state", data=declared)
    assert "cluster: k" in [each.suggestion for each in results.findings]
    assert results.model.covariance_facts["cluster"] == ("state" if declared else "k")


def test_pairs_are_named_though_they_would_narrow_the_interval():
    person, arm = np.divmod(np.arange(20), 2)
    y = np.linspace(-1, 1, 10)[person] + 0.27 * (-1) ** (person + arm)
    results = fit({"arm": arm, "y": y, "subject": person}, "y ~ arm")
    assert (results.model.clusters, "clustered_rows" in codes(results, "note")) == (None, True)


def test_blocks_that_are_too_few_to_cluster_by_still_show_what_they_hide():
    subject, arm = np.divmod(np.arange(16), 4)
    y = 10 * np.array([0, 3, 1, 2])[subject] + 4 * (arm % 2) + np.random.default_rng(0).normal(size=16)
    results = fit({"arm": arm % 2, "y": y, "subject": subject}, "y ~ arm")
    assert (results.model.clusters, results.answer.status) == (None, "fragile")
    assert "between_groups" in codes(results)


def test_where_predictions_are_the_answer_it_is_their_interval_that_counts():
    rng, person = np.random.default_rng(1), np.repeat(range(30), 10)
    table = {"x": np.tile(range(10), 30), "person": person}
    table["y"] = table["x"] + rng.normal(size=30)[person] + rng.normal(0, 0.3, 300)
    assert fit(table, "y ~ x").model.clusters is None
    results = fit(table, "y ~ x", predict={"rows": [{"x": 4}]})
    assert (results.model.clusters, results.validation.method) == (30, "leave_group_out")


# ---- A name can add a candidate, and never remove one ------------------------------------------------------


@every_table
def test_no_name_gives_a_narrower_interval_than_one_that_says_nothing(kind, seed):
    table = kind(np.random.default_rng(seed))
    table.columns = ["x", "y", "k", *table.columns[3:]]
    unnamed = width(fit(table, "y ~ x"))
    for name in ("pay_rank", "age", "school_id", "week"):
        assert width(fit(table.rename(columns={"k": name}), "y ~ x")) >= unnamed - 1e-9


def test_numbers_are_ids_if_each_is_followed_along_a_predictor_though_the_response_goes_with_them():
    k, x = np.divmod(np.arange(280), 14)
    y = (1 + k / 10) * x + np.random.default_rng(0).normal(size=280)
    table = pd.DataFrame({"x": x, "y": y, "k": k})[x < 14 - k % 4]
    assert verdict(fit(table, "y ~ x"))[2] == width(fit(table, "y ~ x", {"cluster": "k"}))


def test_a_count_is_no_grouping_unless_it_is_named_like_one():
    rng = np.random.default_rng(0)
    count = rng.poisson(12, 600)
    x, y = rng.normal(size=(2, 40))[:, count] + rng.normal(size=(2, 600))
    reasons = [fit({"x": x, "y": y, name: count}, "y ~ x").model.covariance_reason for name in ("k", "site")]
    assert [reason == "groups" for reason in reasons] == [False, True]


# ---- Row order and size change nothing ---------------------------------------------------------------------


@every_table
def test_the_order_of_rows_and_columns_changes_nothing(kind, seed):
    table = kind(rng := np.random.default_rng(seed))
    table = table.assign(**further_columns(table, rng))
    plain = verdict(fit(table, "y ~ x"))
    for rows in (table.sample(frac=1, random_state=rng), table.sort_values("y")):
        assert verdict(fit(rows[rng.permutation(table.columns)], "y ~ x")) == plain


@pytest.mark.parametrize(
    ("kind", "declared"),
    [
        (lambda rng, rows: grouped(rng, rows, size=4), {"model": {"cluster": "k"}}),
        (lambda rng, rows: grouped(rng, rows, size=10_000), {"model": {"cluster": "k"}}),
        (
            lambda rng, rows: series(rng, rows).drop(columns="k").assign(t=range(rows)),
            {"model": {"covariance": "AR"}, "data": {"order_by": "t"}},
        ),
    ],
    ids=["small groups", "large groups", "series"],
)
def test_half_a_million_rows_get_the_declared_interval_in_any_order(kind, declared):
    table = kind(rng := np.random.default_rng(0), 500_000)
    expected = fit(table, "y ~ x", **declared)
    name = table.columns[2]
    in_order = fit(table.sort_values(name), "y ~ x")
    shuffled = table.sample(frac=1, random_state=rng).assign(entered_by=rng.choice(list("abcdefgh"), 500_000))
    shuffled = fit(shuffled.rename(columns={"k": "pay_rank"}), "y ~ x")
    assert verdict(shuffled) == verdict(in_order)
    assert (in_order.answer.status, width(in_order)) == (
        expected.answer.status,
        pytest.approx(width(expected)),
    )


def test_a_declared_grouping_stands_in_half_a_million_rows():
    table = grouped(np.random.default_rng(0), 500_000, size=1_000)
    table["team"] = table.k * 10 + np.arange(500_000) % 10
    alone, beside = (fit(rows, "y ~ x", {"cluster": "team"}) for rows in (table.drop(columns="k"), table))
    assert (beside.model.covariance_facts["cluster"], width(beside)) == ("team", pytest.approx(width(alone)))


def test_a_large_tables_sample_is_the_same_rows_in_any_order():
    table = unrelated(rng := np.random.default_rng(0), 150_000).eval("y = y * exp(x / 3)")
    ratios = [
        next(each.statement.facts for each in fit(rows, "y ~ x").findings if each.code == "unequal_variance")
        for rows in (table, table.sample(frac=1, random_state=rng))
    ]
    assert ratios[0]["ratio"] == pytest.approx(ratios[1]["ratio"], rel=1e-9)  # of the sample's spreads


def coarse(rng, rows=150_000):
    """The model's columns tell only six kinds of row apart."""
    shop, age = rng.integers(40, size=rows), rng.integers(20, 80, rows)
    x = rng.binomial(2, 0.2 + age / 200 + rng.uniform(0, 0.2, 40)[shop])
    y = rng.random(rows) < 0.1 + 0.02 * x + age / 300 + rng.uniform(0, 0.2, 40)[shop]
    return pd.DataFrame({"x": x, "y": y * 1, "k": shop, "age": age})


def wide(rng, rows=70_000):
    """With so many coefficients that the checks search fewer rows."""
    return coarse(rng, rows).assign(kind=rng.integers(135, size=rows))


def numbers_of_the_checks(results):
    """Equal rows can lie in other clusters, so it matters to an interval which of them are left out."""
    retests = [each.estimate for each in results.answer.retests]
    retests += [each.ci_low for each in results.answer.retests if not each.rows_left_out]
    facts = [value for each in results.findings for value in each.statement.facts.values()]
    return [value for value in retests + facts if isinstance(value, float)]


@pytest.mark.parametrize(
    ("kind", "formula", "model"),
    [
        (coarse, "y ~ x", {}),
        (coarse, "y ~ x", {"cluster": "k"}),
        (lambda rng: coarse(rng).assign(pair=np.arange(150_000) // 2), "y ~ x", {"cluster": "pair"}),
        (wide, "y ~ x + C(kind)", {"focus": "x"}),
    ],
    ids=["coarse", "large groups", "small groups", "wide"],
)
def test_the_checks_of_a_large_coarse_table_give_the_same_numbers_in_any_order(kind, formula, model):
    table = kind(rng := np.random.default_rng(0))
    shuffled = table.sample(frac=1, random_state=rng)[table.columns[::-1]]
    one, other = (
        fit(rows.assign(number=range(len(rows))), formula, model)
        for rows in (table.sort_values(["age", "k"]), shuffled)
    )
    assert verdict(other) == verdict(one)
    assert "age" in [each.column for each in one.answer.retests]
    assert numbers_of_the_checks(other) == pytest.approx(numbers_of_the_checks(one), rel=1e-6)


def test_no_other_column_changes_the_evidence_for_groups_in_a_large_coarse_table():
    table = coarse(rng := np.random.default_rng(0))
    alone, beside = (
        next(each.statement.facts for each in fit(rows, "y ~ x").findings if each.code == "clustered_rows")
        for rows in (table[["x", "y", "k"]], table.assign(noise=rng.normal(size=len(table))))
    )
    assert beside == pytest.approx(alone)


def test_a_predictors_place_in_the_formula_changes_nothing():
    rng, group = np.random.default_rng(0), np.arange(240) % 6
    x, y = rng.normal(size=(2, 6))[:, group] + rng.normal(0, 0.5, (2, 240))
    table = pd.DataFrame({"x": x, "y": y, "k": group})
    others = {f"z{place}": rng.normal(size=len(table)) for place in range(25)}
    first, last = (
        fit(table.assign(**others), "y ~ " + " + ".join(names), {"focus": "x"})
        for names in (["x", *others], [*others, "x"])
    )
    assert verdict(first) == verdict(last)
    assert last.model.clusters == 6


def test_the_robust_fit_is_the_same_in_any_order():
    table = unrelated(rng := np.random.default_rng(0), 1_000)
    table["y"] = np.where(table.index % 2, 3, -3) * table.x + 0.2 * table.y  # two lines fit equally well
    estimates = [
        next(each.estimate for each in fit(rows, "y ~ x").answer.retests if each.scenario == "robust_fit")
        for rows in (table.sample(frac=1, random_state=rng) for _ in range(6))
    ]
    assert estimates == pytest.approx([estimates[0]] * 6)


def test_of_two_replicates_that_pull_alike_the_same_is_left_out_in_any_order():
    table = pd.DataFrame({"x": np.repeat(range(5), 2), "y": [1, -1, 1.1, 0.9, 2.1, 1.9, 3.1, 2.9, 4.1, 3.9]})
    one, other = (
        [each.estimate for each in fit(rows, "y ~ x").answer.retests if each.rows_left_out]
        for rows in (table, table[::-1])
    )
    assert len(one) == 1 and one == pytest.approx(other)


def test_levels_with_equal_means_go_neither_up_nor_down_in_any_order():
    table = pd.DataFrame({"x": np.repeat([1, 2, 3], [14, 8, 33])}).eval("y = x // 3")
    orders = (table.sample(frac=1, random_state=seed) for seed in range(8))
    assert not any("coded_category" in codes(fit(rows, "y ~ x")) for rows in orders)


def trial(seed=0, rows=200):
    """Sound, with an answer that errors along age would not leave clear."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x": np.arange(rows) % 2, "age": rng.uniform(20, 80, rows)})
    table["site"] = rng.choice(["north", "east", "south"], rows)
    table["y"] = 0.1 * table.age + rng.normal(size=rows)
    flat = fit(table, "y ~ x").answer
    return table.assign(y=table.y + (3 * flat.modelled.std_error - flat.estimate) * table.x)


@pytest.mark.parametrize("keys", [["x", "age"], ["site", "x", "age"], ["y"]])
def test_a_file_that_is_sorted_by_its_columns_is_not_doubted(keys):
    results = fit(trial().sort_values(keys, ascending=False), "y ~ x")
    assert (results.answer.status, codes(results)) == ("clear", set())


@pytest.mark.parametrize(
    ("further", "is_doubted"),
    [
        ({}, True),
        ({"number": np.arange(400)}, True),
        ({"arm": np.arange(400) % 2, "size": np.arange(400) // 2 + 1000.5 * (np.arange(400) % 2)}, False),
        ({"day": np.random.default_rng(1).permutation(400)}, False),
    ],
    ids=["nothing", "a running number", "sorted within levels", "a time"],
)
def test_order_casts_doubt_only_where_nothing_in_the_file_accounts_for_it(further, is_doubted):
    x, y = lfilter([1], [1, -0.85], np.random.default_rng(0).normal(size=(2, 400)))
    table = {"x": x, "y": y + (0.15 - np.polyfit(x, y, 1)[0]) * x, **further}
    assert ("serial_correlation" in codes(fit(table, "y ~ x"))) == is_doubted


# ---- The two further candidates ----------------------------------------------------------------------------


def test_two_schools_against_two_are_four_clusters():
    table = two_against_two(np.random.default_rng(0))
    results = fit(table, "y ~ x")
    assert (results.model.clusters, results.answer.status) == (4, "unclear")
    assert width(results) == pytest.approx(width(fit(table, "y ~ x", {"cluster": "k"})))


@pytest.mark.parametrize(
    ("change", "formula", "model"),
    [
        (lambda table: table.assign(x=table.index % 2), "y ~ x", {}),  # it varies within them
        (lambda table: table.assign(x=table.index // 25), "y ~ x", {}),  # it has as many levels
        (lambda table: table.assign(z=table.index % 7), "y ~ x + z", {"focus": "z"}),  # x is not the focus
        (
            lambda table: table.assign(z=table.index // 25 % 2),
            "y ~ x + z",
            {"focus": "x"},
        ),  # the model's cells
        (lambda table: table.assign(k=table.k.replace("b", "a")), "y ~ x", {}),  # a placebo and two doses
    ],
)
def test_other_labels_with_few_groups_are_no_clusters(change, formula, model):
    assert fit(change(two_against_two(np.random.default_rng(0))), formula, model).model.clusters is None


@pytest.mark.parametrize(
    "names", [("lon", "lat"), ("Easting", "Northing"), ("plot_x", "plot_y"), ("경도", "위도")]
)
def test_a_map_gets_the_jackknife_over_its_quarters(names):
    table = on_a_map(np.random.default_rng(0))
    is_east = table.lon > table.lon.median()
    quarter = 2 * is_east + (table.lat > table.lat.groupby(is_east).transform("median"))
    declared = fit(table.assign(quarter=quarter), "y ~ x", {"cluster": "quarter", "covariance": "CR3"})
    results = fit(table.rename(columns={"lon": names[0], "lat": names[1]}), "y ~ x")
    facts = results.model.covariance_facts
    assert (results.model.covariance_reason, facts["east"], facts["north"]) == ("regions", *names)
    assert width(results) == pytest.approx(width(declared))


def test_coordinates_that_the_residuals_do_not_follow_change_nothing():
    table = on_a_map(rng := np.random.default_rng(0))
    assert fit(table.assign(y=table.x + rng.normal(size=200)), "y ~ x").model.clusters is None


# ---- It is said --------------------------------------------------------------------------------------------


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("kind", "column", "key"),
    [
        (grouped, "tutor", "cluster: tutor"),
        (two_against_two, "tutor", "cluster: tutor"),
        (series, "tutor", "order_by: tutor"),
        (on_a_map, "lon", "model.cluster"),
    ],
)
def test_the_terminal_gives_the_key_and_page_1_names_the_column(tmp_path, language, kind, column, key):
    kind(np.random.default_rng(0)).rename(columns={"k": column}).to_csv(tmp_path / "d.csv", index=False)
    config = f"data: {{path: d.csv}}\nmodel: {{formula: y ~ x}}\nlanguage: {language}"
    (tmp_path / "c.yaml").write_text(config)
    lines = printed("run", "c.yaml", "--out", "out", "--format", "md", cwd=tmp_path)
    assert key in lines
    page_1 = (tmp_path / "out/report.md").read_text("utf-8").split("<details>")[0]
    assert column in page_1.replace("\\", "")


def test_a_year_is_not_offered_as_the_order_of_months():
    table = series(np.random.default_rng(1)).drop(columns="k")
    said = str(fit(table.assign(year=2000 + table.index // 12, month=1 + table.index % 12), "y ~ x"))
    assert "year and month were allowed for" in said and "order_by: year" not in said


def test_a_file_with_its_zero_counts_first_is_not_doubted():
    rng = np.random.default_rng(0)
    x = rng.normal(size=400)
    table = pd.DataFrame({"x": x, "y": (rng.random(400) < 0.3 + 0.06 * x) * rng.integers(3, 12, 400)})
    in_two_parts = pd.concat([table[table.y == 0], table[table.y > 0]])
    assert fit(in_two_parts, "y ~ x").answer.status == fit(table, "y ~ x").answer.status == "clear"
