"""The misses on unseen rows, against refitting by brute force."""

import html
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from internals import bias_reduced, stream
from report.figure_reading import lines
from report.page_reading import evaluate, first_page, headline_of, last_place, read_number, worked_lines
from report.page_samples import page_of
from scipy import stats
from support import changes_since, fit, printed, verify, written

import regreport

RESPONSES = {
    "y": (lambda y: y, lambda y: y),
    "log(y)": (np.log, np.exp),
    "sqrt(y)": (np.sqrt, lambda y: y.clip(0) ** 2),
}


def table_of(seed, n=48):
    """Some levels have one row, and some lie in one firm."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "x": random.normal(size=n),
            "kind": random.choice(list("abc"), n),
            "site": random.choice(list("pqrs"), n),
            "shift": random.choice(list("uvw"), n),
            "firm": [f"f{each}" for each in random.integers(0, random.choice([6, 9, 20]), n)],
            "w": random.uniform(0.3, 4, n),
            "step": random.permutation(n),
        }
    )
    table.loc[0, "kind"] = "lone"
    table.loc[table.firm == table.firm[1], "site"] = "own"
    table.loc[2, ["site", "firm"]] = "own", table.firm[1]
    return table.assign(y=np.exp(2 + 0.3 * table.x + 0.3 * (table.site == "p") + random.normal(0, 0.3, n)))


def refitted(table, response, splits, weights_are):
    """For each row that can be predicted: its miss, if it is covered, the mean's miss, weight and value."""
    forth, back = RESPONSES[response]
    x = pd.get_dummies(table[["x", "kind", "site", "shift"]]).to_numpy(float)
    actual, w = table.y.to_numpy(), table.w.to_numpy() if weights_are else np.ones(len(table))
    counts = w if weights_are == "sampling" else np.ones(len(w))
    for seen, unseen in splits:
        weighted = x[seen] * np.sqrt(w[seen, None])
        rank, inverse = np.linalg.matrix_rank(weighted), np.linalg.pinv(weighted, 1e-10)
        b = inverse @ (np.sqrt(w) * forth(actual))[seen]
        df = len(seen) - rank
        variance = w[seen] @ (forth(actual) - x @ b)[seen] ** 2 / df
        for row in unseen:
            if np.linalg.matrix_rank(np.vstack([weighted, x[row]])) == rank:
                own = w.mean() if weights_are == "sampling" else w[row]
                margin = stats.t.ppf(0.975, df) * np.sqrt(
                    variance * (1 / own + np.sum((x[row] @ inverse) ** 2))
                )
                is_inside = abs(forth(actual[row]) - x[row] @ b) <= margin
                of_mean = actual[row] - np.average(actual[seen], weights=counts[seen])
                yield actual[row] - back(x[row] @ b), is_inside, of_mean, counts[row], actual[row]


def splits_of(table, method):
    rows = np.arange(len(table))
    if method == "leave_one_out":
        return [(np.delete(rows, row), [row]) for row in rows]
    if method == "leave_group_out":
        return [(rows[table.firm != firm], rows[table.firm == firm]) for firm in table.firm.unique()]
    order = np.argsort(table.step.to_numpy())
    return [(order[: part[0]], order[part]) for part in np.array_split(rows[len(rows) // 2 :], 10)]


DATA = {"leave_one_out": {}, "leave_group_out": {"unit": "firm"}, "rolling_origin": {"order_by": "step"}}


def job(seed, method):
    response = list(RESPONSES)[seed % 3]
    terms = ["x + kind + site + shift", "x + kind + shift | site", "x + kind | site + shift"][seed // 3 % 3]
    weights_are = [None, "precision", "sampling", None][seed % 4]
    model = {"formula": f"{response} ~ {terms}", "covariance": "HC1"}
    if weights_are:
        model |= {"weights": "w", "weights_are": weights_are}
    return {"goal": "predict", "model": model, "data": DATA[method]}, response, weights_are


def assert_equals_refitting(table, seed, method):
    config, response, weights_are = job(seed, method)
    found = regreport.run(config, table).validation
    splits = splits_of(table, method)
    misses, inside, of_mean, w, actual = np.array(list(refitted(table, response, splits, weights_are))).T
    assert (found.method, found.n) == (method, len(misses))
    assert found.unpredictable == sum(len(unseen) for _, unseen in splits) - len(misses)
    assert found.unpredictable or method == "rolling_origin"
    expected = [
        np.average(each, weights=w) for each in (abs(misses), misses**2, inside, abs(misses) / actual)
    ]
    assert [found.mae, found.rmse**2, found.coverage, found.mape] == pytest.approx(expected, rel=1e-9)
    by_mean = np.average(abs(of_mean), weights=w)
    if method != "rolling_origin":
        assert (found.benchmark.name, found.benchmark.mae) == ("mean", pytest.approx(by_mean, rel=1e-9))
    assert found.loses_to_benchmark == (found.benchmark.mae < found.mae)


@pytest.mark.parametrize("method", DATA)
@pytest.mark.parametrize("seed", range(12))
def test_validation_equals_refitting(seed, method):
    assert_equals_refitting(table_of(seed), seed, method)


@pytest.mark.parametrize("method", DATA)
def test_batches_change_nothing(method, monkeypatch):
    monkeypatch.setattr(stream, "BATCH_ROWS", 16)
    for seed in (1, 5):
        assert_equals_refitting(table_of(seed), seed, method)


@pytest.mark.parametrize("seed", [3, 5, 6])
def test_with_many_fixed_effects_up_to_ten_groups_are_still_left_out_one_by_one(seed, monkeypatch):
    monkeypatch.setattr(bias_reduced, "MOST_DUMMY_CELLS", 1)
    table = table_of(seed)
    assert_equals_refitting(table.assign(firm=table.firm.str[-1]), seed, "leave_group_out")


@pytest.mark.parametrize("formula", ["y ~ x | firm", "y ~ x + firm"])
def test_a_model_with_a_level_for_each_group_is_tried_on_single_rows(formula):
    table = table_of(0).assign(firm=np.resize(list("ABCDEF"), 48))
    found = fit(table, formula, goal="predict", data={"unit": "firm"}).validation
    assert (found.method, found.n) == ("leave_one_out", 48)


def test_groups_that_were_found_are_left_out_whole_and_their_intervals_judged():
    random, school = np.random.default_rng(0), np.repeat(np.arange(30), 20)
    of_schools = pd.DataFrame(random.normal(size=(30, 20))[school]).add_prefix("x")
    table = of_schools.assign(y=random.normal(size=30)[school] + random.normal(0, 0.3, 600))
    formula = "y ~ " + " + ".join(of_schools)
    found = fit(table.assign(school=[f"s{each}" for each in school]), formula, goal="predict").validation
    assert (found.method, found.group, found.groups) == ("leave_group_out", "school", 30)
    assert found.loses_to_benchmark and found.covers_too_few


def monthly(values):
    return pd.DataFrame({"day": pd.date_range("2015-01-01", periods=len(values), freq="MS"), "y": values})


def test_a_series_is_held_against_its_last_value_or_the_year_before():
    random = np.random.default_rng(0)
    seasonal = np.resize(random.normal(50, 10, 12), 96) + random.normal(size=96)
    walk = 50 + np.cumsum(random.normal(1, 0.1, 96))
    settings = {"goal": "predict", "data": {"order_by": "day"}}
    results = fit(monthly(seasonal), "y ~ day", **settings)
    guess = results.validation.benchmark
    assert (guess.name, guess.mae) == (
        "year_before",
        pytest.approx(abs(seasonal[48:] - seasonal[36:84]).mean()),
    )
    assert "the year before did better than the model" in first_page(page_of(results), "answer")
    guess = fit(monthly(walk), "y ~ 1", **settings).validation.benchmark
    from_origin = [walk[part] - walk[part[0] - 1] for part in np.array_split(np.arange(48, 96), 10)]
    assert (guess.name, guess.mae) == ("last_value", pytest.approx(abs(np.concatenate(from_origin)).mean()))


def test_many_predictors_of_noise_lose_to_the_average():
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(40, 21))).add_prefix("x")
    results = fit(table, "x0 ~ .", goal="predict")
    assert results.fit.predicted_r_squared < 0 < results.fit.r_squared - 0.3
    assert headline_of(page_of(results)) == "The model predicts x0 less well than a simple guess does"
    ratio = results.validation.rmse**2 / np.mean(((table.x0 - table.x0.mean()) * 40 / 39) ** 2)
    assert results.fit.predicted_r_squared == pytest.approx(1 - ratio)


def test_a_model_without_predictors_does_not_lose_to_the_mean():
    assert not fit(table_of(0), "y ~ 1", goal="predict").validation.loses_to_benchmark


def test_page_one_gives_the_miss_in_units_and_percent_and_the_lesson_adds_up():
    results = fit(table_of(0, 200), "log(y) ~ x + shift", goal="predict", variables={"y": {"unit": "$"}})
    found, page = results.validation, page_of(results)
    amount = f"${found.mae:.2f} ({100 * found.mape:.0f}%)"
    assert headline_of(page) == f"Predictions of y are off by {amount} on average"
    assert results.figure("answer").get_suptitle().endswith(f"off by ${found.mae:.2f} on average")
    [(expression, result)] = [line[1:] for line in worked_lines(page) if line[0] == "MAE"]
    assert abs(evaluate(expression) - read_number(result)) <= last_place(result) / 2
    assert float(result) == pytest.approx(found.mae, rel=1e-3)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_criteria_can_name_all_of_it(language):
    rules = [
        "validation.mae < validation.benchmark.mae",
        "validation.mape < 0.01",
        "validation.coverage > 0.5",
    ]
    criteria = [{"name": f"Rule {place}", "require": rule} for place, rule in enumerate(rules)]
    results = fit(table_of(0, 200), "y ~ x", goal="predict", criteria=criteria, language=language)
    assert [criterion.passed for criterion in results.criteria] == [True, False, True]
    assert f" {100 * results.validation.mape:.0f}%" in first_page(page_of(results), "criteria")


def test_the_diff_and_the_history_show_it_and_it_verifies(tmp_path):
    config = {"goal": "predict", "model": {"formula": "y ~ x"}, "data": {"path": str(tmp_path / "data.csv")}}
    runs = []
    for name, factor in (("old", 1), ("new", 3)):
        table_of(0).eval(f"y = y * {factor}").to_csv(tmp_path / "data.csv", index=False)
        runs.append(
            regreport.run(
                config, out=tmp_path / "runs" / name, formats=["json", "pdf"] if factor > 1 else ["json"]
            )
        )
    old, new = (run.validation.mae for run in runs)
    moved = f"The average miss on unseen rows went from {old:.1f} to {new:.1f}."
    assert moved in printed("diff", tmp_path / "runs/old/results.json", tmp_path / "runs/new/results.json")
    assert verify(tmp_path / "runs/new/report.pdf", tmp_path / "data.csv").exit_status == 0
    printed("history", tmp_path / "runs", "--out", tmp_path / "history")
    history = (tmp_path / "history/history.md").read_text("utf-8")
    assert all(f"| {miss:.1f} |" in history for miss in (old, new)) and "The average miss was" in history
    changes = changes_since(runs[0], table_of(1), "y ~ x", goal="predict")
    assert changes.validation[0].mae == old != changes.validation[1].mae


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
@pytest.mark.parametrize("method", DATA)
def test_the_r_code_repeats_it(method, tmp_path):
    expected = []
    for seed in (0, 1, 2, 5, 6):
        config, *_ = job(seed, method)
        table_of(seed).to_csv(tmp_path / f"{seed}.csv", index=False)
        config["data"] = config["data"] | {"path": str(tmp_path / f"{seed}.csv")}
        results = regreport.run(config)
        code = next(
            each for each in re.findall(r"(?s)<pre.*?>(.*?)</pre>", page_of(results)) if "lm(" in each
        )
        (tmp_path / f"{seed}.R").write_text(html.unescape(re.sub(r"</?span>", "", code)), "utf-8")
        expected += [results.validation.n, results.validation.mae, results.validation.rmse]
    script = """for (file in sort(Sys.glob("*.R"))) {
      capture.output(source(file)); cat(sprintf("%.15g", unseen_misses), "") }"""
    done = subprocess.run(
        ["Rscript", "-e", script], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert list(map(float, done.stdout.split())) == pytest.approx(expected, rel=1e-8), done.stderr


def test_yes_or_no_outcomes_are_drawn_as_rates_and_get_no_coverage():
    table = table_of(0, 400).assign(y=lambda rows: (rows.y > 8) * 1)
    results = fit(table, "y ~ x + shift", goal="predict")
    (dots,) = lines(results.figure("answer"), "o")
    assert len(dots.get_ydata()) == 10 and np.mean(dots.get_ydata()) == pytest.approx(table.y.mean())
    assert results.validation.coverage is None
    assert "Each outcome is a yes or a no" in first_page(page_of(results), "answer")


def test_each_group_of_by_has_its_own(tmp_path):
    table = table_of(0, 200)
    files = written(["md"], table[table["shift"] == "u"], "y ~ x", goal="predict")
    regreport.run(
        {"goal": "predict", "by": "shift", "model": {"formula": "y ~ x"}}, table, out=tmp_path, formats=["md"]
    )
    headline = re.search(r"## (Predictions of y are off by .*)", files["report.md"].decode())[1]
    assert headline in (tmp_path / "u/report.md").read_text("utf-8")
    miss = re.search(r"off by ([\d.]+)", headline)[1]
    assert f"| u | {miss} |" in (tmp_path / "index.md").read_text("utf-8")
