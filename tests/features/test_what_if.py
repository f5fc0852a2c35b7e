"""model.what_if: its totals against least squares by hand and against R, its words, and its refusals."""

import html
import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from rollouts import gaps, rollout
from scipy import stats
from support import changes_since, codes, fit, survey, verify, written

import regreport
from regreport import Refusal

TABLE = survey(150).round(4)
RISE = {"name": "Rise", "set": {"x": "x * 1.05"}, "where": 'g == "b"'}
CLASSICAL = {"covariance": "classical"}


def what_if(formula, entry, table=TABLE, model=None, **settings):
    entries = {"what_if": [{"name": "It"} | entry]}
    (found,) = fit(table, formula, CLASSICAL | entries | (model or {}), **settings).what_if
    return found


def design(table):
    is_b, is_c = table.g == "b", table.g == "c"
    return np.column_stack(
        [np.ones(len(table)), table.x, table.x**2, is_b, is_c, table.x * is_b, table.x * is_c]
    )


FORMULA = "x * g + I(x**2)"
UNDONE = {
    "y": (lambda y: y, lambda z: z),
    "log(y)": (np.log, np.exp),
    "log10(y)": (np.log10, lambda z: 10**z),
    "log1p(y)": (np.log1p, np.expm1),
    "sqrt(y)": (np.sqrt, np.square),
}


@pytest.mark.parametrize("response", UNDONE)
@pytest.mark.parametrize("kind", [None, "precision", "sampling"])
def test_the_total_and_its_standard_error_equal_those_by_hand(response, kind):
    transform, undo = UNDONE[response]
    x, z, w = design(TABLE), transform(TABLE.y), TABLE.w.to_numpy() if kind else np.ones(len(TABLE))
    bread = np.linalg.inv(x.T @ (w[:, None] * x))
    b = bread @ x.T @ (w * z)
    scores = x * (w * (z - x @ b)).to_numpy()[:, None]
    picked = (TABLE.z > 4).to_numpy()
    moves = (design(TABLE.assign(x=TABLE.x * 0.9, g="b")) - x)[picked]
    shares = w[picked] if kind == "sampling" else np.ones(picked.sum())

    def total(coefficients):
        return shares @ (undo(z[picked] + moves @ coefficients) - TABLE.y[picked])

    gradient = np.array([total(b + 1e-6 * step) - total(b - 1e-6 * step) for step in np.eye(len(b))]) / 2e-6
    error = np.linalg.norm(scores @ bread @ gradient)
    model = {"covariance": "HC0"} | ({"weights": "w", "weights_are": kind} if kind else {})
    entry = {"set": {"x": "x * 0.9", "g": "b"}, "where": "z > 4"}
    found = what_if(f"{response} ~ {FORMULA}", entry, model=model)
    assert (found.n, found.total, found.mean) == pytest.approx(
        (picked.sum(), total(b), total(b) / shares.sum())
    )
    assert found.std_error == pytest.approx(error, rel=1e-6)
    if "log" not in response:
        assert found.total_high - found.total == pytest.approx(stats.t.ppf(0.975, 143) * error, rel=1e-6)


def test_one_ratio_for_all_rows_gives_the_answers_own_interval():
    entry = {"name": "All yes", "set": {"h": "yes"}, "where": 'h == "no"'}
    results = fit(TABLE, "log(y) ~ h + x", {"focus": "h", "what_if": [entry], "cluster": "firm"})
    (found,), answer, before = results.what_if, results.answer, TABLE.y[TABLE.h == "no"].sum()
    expected = [before * percent / 100 for percent in (answer.estimate, answer.ci_low, answer.ci_high)]
    assert [found.total, found.total_low, found.total_high] == pytest.approx(expected)


def test_fixed_effects_give_what_their_dummies_do():
    entry = {"set": {"x": "x + 1"}, "where": "firm < 10"}
    absorbed, dummies = (what_if(f"log(y) ~ x * h {end}", entry) for end in ("| firm", "+ C(firm)"))
    assert (absorbed.total, absorbed.total_low) == pytest.approx((dummies.total, dummies.total_low))


def test_frequencies_count_each_copy():
    table = TABLE.assign(w=np.ceil(TABLE.w))
    counted = what_if("log(y) ~ x", RISE, table, {"weights": "w", "weights_are": "frequency"})
    repeated = what_if("log(y) ~ x", RISE, table.loc[table.index.repeat(table.w)].reset_index(drop=True))
    assert (counted.n, counted.total_low) == pytest.approx((repeated.n, repeated.total_low))


def test_batches_add_up():
    table = survey(70_000)
    found = what_if("y ~ x", RISE, table)
    assert found.total == pytest.approx(
        np.polyfit(table.x, table.y, 1)[0] * 0.05 * table.x[table.g == "b"].sum()
    )


@pytest.mark.parametrize(
    ("formula", "data"),
    [
        ("y ~ x + square + h", {"derive": {"square": "x**2"}}),
        ("y ~ x + stored + h", {}),
        ("y ~ poly(x, 2) + h", {}),
        ("y ~ center(x) + I(center(x)**2) + h", {}),
    ],
)
def test_what_is_made_from_a_column_moves_with_it(formula, data):
    found = what_if(formula, RISE, TABLE.assign(stored=TABLE.x**2), data=data)
    assert found.total == pytest.approx(what_if("y ~ x + I(x**2) + h", RISE).total)


def test_bands_ratios_and_grades_follow():
    bands = fit(TABLE, "y ~ cut(x, [0, 5, inf])").coefficients[1].estimate
    assert what_if("y ~ cut(x, [0, 5, inf])", {"set": {"x": "9"}}).total == pytest.approx(
        bands * (TABLE.x <= 5).sum()
    )
    slope = fit(TABLE, "y ~ I(x / w)").coefficients[1].estimate
    assert what_if("y ~ I(x / w)", {"set": {"w": 2}}).total == pytest.approx(
        slope * (TABLE.x / 2 - TABLE.x / TABLE.w).sum()
    )
    graded = TABLE.assign(grade=TABLE.firm % 3)
    means = graded.groupby("grade").y.mean()
    found = what_if("y ~ C(grade)", {"set": {"grade": "grade + 1"}, "where": "grade < 2"}, graded)
    assert found.total == pytest.approx(graded.grade.map(means.shift(-1) - means).sum())


def test_values_may_be_dates_words_of_a_scale_or_other_columns():
    day = pd.Timestamp("2024-01-01") + pd.to_timedelta(TABLE.t, "D")
    table = TABLE.assign(
        day=day, use=TABLE.g.map({"a": "Never", "b": "Sometimes", "c": "Often"}), on=TABLE.h == "yes"
    )
    formula, scales = "y ~ day + use + x + on", {"scales": [["Never", "Sometimes", "Often"]]}
    b = {each.name: each.estimate for each in fit(table, formula, data=scales).coefficients}
    expected = [
        ({"day": "day + 7"}, 7 * b["day"]),
        ({"day": "2024-01-11"}, (10 - TABLE.t.mean()) * b["day"]),
        ({"use": "often"}, (3 - TABLE.g.map({"a": 1, "b": 2, "c": 3}).mean()) * b["use"]),
        ({"x": "z"}, (TABLE.z - TABLE.x).mean() * b["x"]),
        ({"on": True}, (1 - table.on.mean()) * b["on"]),
    ]
    for values, mean in expected:
        assert what_if(formula, {"set": values}, table, data=scales).mean == pytest.approx(mean)


def test_a_row_that_the_condition_cannot_decide_stays_in_the_fit_and_as_it_is():
    table = TABLE.assign(z=TABLE.z.where(TABLE.index >= 5))
    results = fit(table, "y ~ x", {"what_if": [RISE | {"where": "z > 4"}]})
    assert (results.fit.n, results.what_if[0].undecided, results.what_if[0].n) == (
        150,
        5,
        (table.z > 4).sum(),
    )


def test_under_staggered_adoption_it_uses_the_imputation_estimate():
    table = rollout()
    model = {"what_if": [{"name": "No policy", "set": {"policy": 0}}], "focus": "policy"}
    results = fit(table[["state", "year", "policy", "y"]], "y ~ policy | state + year", model)
    (found,), treated = results.what_if, table.policy.sum()
    assert (found.total, found.total_low) == pytest.approx(
        (-gaps(table).sum(), -treated * results.answer.ci_high)
    )
    model["what_if"][0]["set"]["x"] = 0
    with pytest.raises(Refusal, match="an entry of its own"):
        fit(table, "y ~ policy + x | state + year", model)


def page_one(formula, entries, table=TABLE, **settings):
    text = written(["md"], table, formula, CLASSICAL | {"what_if": entries}, **settings)["report.md"].decode()
    return text.partition("<details")[0].replace("\u2060", "").replace("\xa0", " ")


def test_page_1_states_each_by_name_with_its_numbers():
    found = what_if("y ~ x + g", RISE)
    text = page_one("sales ~ x + g", [RISE], TABLE.rename(columns={"y": "sales"}))
    assert re.search(rf"sales would be about {found.total:.0f} \([\d.]+%\) higher in total", text)
    before = round(TABLE.y[TABLE.g == "b"].sum())
    after = before + round(found.total)
    assert f"the {found.n} rows affected" in text and f"total would rise from {before:,} to {after:,}" in text
    assert f"between {found.total_low:.0f} and {found.total_high:.0f}" in text
    is_told = f"For {found.outside['x']} of the {found.n} rows, this takes x beyond the data" in text
    assert is_told == (found.outside["x"] >= found.n / 10)
    assert found.outside["x"] == ((TABLE.g == "b") & (TABLE.x * 1.05 > TABLE.x.max())).sum()


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("formula", ["log(y) ~ x + g", "h ~ x + g"])
@pytest.mark.parametrize("count", [2, 5])
def test_every_kind_of_result_has_its_words(language, formula, count):
    entries = [
        {"name": "Far", "set": {"x": 50}},
        {"name": "Nobody", "set": {"x": 1}, "where": "x < 0"},
        {"name": "Same", "set": {"x": "x"}},
        {"name": "Alone", "set": {"x": 1}, "where": "t == 3"},
        {"name": "Less", "set": {"x": "x - 0.1"}},
    ][:count]
    text = page_one(formula, entries, language=language)
    assert all(entry["name"] in text for entry in entries)
    page = written(["html"], TABLE, formula, {"what_if": entries}, language=language)["report.html"].decode()
    assert 'id="what_if"' in page


def test_a_setting_that_lies_mostly_outside_the_data_is_a_warning():
    assert "what_if_outside" in codes(fit(TABLE, "y ~ x", {"what_if": [RISE | {"set": {"x": "x * 10"}}]}))
    assert "what_if_outside" not in codes(fit(TABLE, "y ~ x", {"what_if": [RISE]}))


def test_criteria_name_it():
    found = what_if("y ~ x + g", RISE)
    criteria = [
        {"name": "Budget", "require": f'what_if_high("Rise") <= {found.total}'},
        {"name": "Worth it", "require": 'what_if_low("Rise") > 0 and what_if.0.n > 10'},
    ]
    results = fit(TABLE, "y ~ x + g", CLASSICAL | {"what_if": [RISE]}, criteria=criteria)
    assert [(each.value, each.passed) for each in results.criteria] == [
        (found.total_high, False),
        (found.total_low, True),
    ]
    assert "the high end for “Rise”" in page_one("y ~ x + g", [RISE], criteria=criteria)
    with pytest.raises(Refusal, match="Did you mean 'Rise'"):
        fit(
            TABLE,
            "y ~ x + g",
            {"what_if": [RISE]},
            criteria=[{"name": "c", "require": 'what_if("Rize") > 0'}],
        )


def test_the_diff_compares_the_same_settings_only():
    model = {"what_if": [RISE, {"name": "Other", "set": {"x": 2}}]}
    old = fit(TABLE[:100], "y ~ x + g", model)
    model["what_if"][1] = {"name": "Other", "set": {"x": 3}}
    same, other = changes_since(old, TABLE, "y ~ x + g", model).what_if
    assert (same.old.estimate, other.old) == (old.what_if[0].total, None)
    assert same.new.estimate == pytest.approx(what_if("y ~ x + g", RISE).total)


def test_each_group_has_its_own_and_learns_no_other_groups_labels(tmp_path):
    table = TABLE.assign(g=TABLE.g.replace("c", "secret"))
    table = table[(table.h == "yes") | (table.g != "secret")]
    entries = [
        RISE,
        {"name": "To", "set": {"g": "secret"}},
        {"name": "From", "set": {"x": 1}, "where": 'g == "secret"'},
    ]
    config = {"model": {"formula": "y ~ x + g", "what_if": entries}, "by": "h"}
    regreport.run(config, table, out=tmp_path, formats=["json", "html"])
    lacking, having = (json.loads((tmp_path / side / "results.json").read_bytes()) for side in ("no", "yes"))
    assert lacking["what_if"][0]["total"] == pytest.approx(
        what_if("y ~ x + g", RISE, table[table.h == "no"]).total
    )
    assert [each["total"] for each in lacking["what_if"][1:]] == [None, 0]
    assert all(each["total"] for each in having["what_if"])
    assert not any(b"secret" in path.read_bytes() for path in (tmp_path / "no").iterdir())


@pytest.mark.parametrize(
    ("formula", "entry", "message"),
    [
        ("y ~ x + g", {"set": {"g": "bb"}}, r"set\.g.*no level 'bb'. Did you mean 'b'"),
        ("y ~ x + g", {"set": {"x": 1}, "where": 'g == "d"'}, r"where.*no level 'd'"),
        ("y ~ x + g", {"set": {"xx": 1}}, "no column 'xx'"),
        ("y ~ x + g", {"set": {"z": 1}}, "does not use 'z'"),
        ("y ~ x + g", {"set": {"y": 1}}, "is the response"),
        ("y ~ x + g", {"set": {"x": "high"}}, "holds numbers.*no column 'high'"),
        ("y ~ x + g", {"set": {"x": "+5%"}}, r"such as x \* 1.05"),
        ("y ~ x + g", {"set": {"x": "g"}}, "holds labels"),
        ("y ~ x + g", {"set": {"x": 1, "X": 2}}, "set twice"),
        ("y ~ x + g", {"set": {}}, "at least 1"),
        ("y ~ x + g", {"set": {"x": 1}, "where": "z + 1"}, "not a condition"),
        ("y ~ x + g", {"set": {"x": "log(x - 5)"}}, r"row \d+: 'x' would be undefined"),
        ("y ~ log(x)", {"set": {"x": 0}}, "cannot tell what would follow where x is 0"),
        ("y ~ x | firm", {"set": {"firm": 1}}, "fixed effect"),
        ("y ~ x + big | firm", {"set": {"big": 1}}, "cannot tell"),
        ("y ~ x + square", {"set": {"square": 1}}, "moves with them. Set x"),
        ("y ~ x + lag(x)", {"set": {"x": 1}}, r"through lag\(x\)"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(formula, entry, message):
    table = TABLE.assign(big=(TABLE.firm > 12) * 1, square=TABLE.x**2)
    with pytest.raises(Refusal, match=message):
        what_if(formula, entry, table, data={"order_by": "t"})


def test_a_lasting_change_sets_the_lags_too():
    entry, data = {"set": {"x": "x + 1", "lag(x)": "lag(x) + 1"}}, {"order_by": "t"}
    results = fit(TABLE, "y ~ x + lag(x)", {"what_if": [entry | {"name": "It"}]}, data=data)
    assert results.what_if[0].mean == pytest.approx(results.answer.estimate)


def test_names_are_distinct():
    with pytest.raises(Refusal, match="'Rise' is repeated"):
        fit(TABLE, "y ~ x + g", {"what_if": [RISE, RISE]})


def test_the_report_verifies(tmp_path):
    TABLE.to_csv(tmp_path / "data.csv", index=False)
    model = {"formula": "log(y) ~ x + g", "what_if": [RISE]}
    config = {"data": {"path": str(tmp_path / "data.csv")}, "model": model, "report": {"detail": "brief"}}
    regreport.run(config, out=tmp_path / "out", formats=["pdf"])
    assert verify(tmp_path / "out/report.pdf", tmp_path / "data.csv").exit_status == 0


DATED = TABLE.assign(
    day=pd.Timestamp("2024-01-01") + pd.to_timedelta(2 * TABLE.t, "D"),
    stored=TABLE.x**2,
    grade=TABLE.firm % 3,
)
BOTH = {"set": {"x": "x * 0.9", "g": "b"}, "where": "z > 4"}


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
@pytest.mark.parametrize(
    ("table", "formula", "entry", "model"),
    [
        (DATED, "log(y) ~ ns(x, 3) + g", BOTH, {"weights": "w", "weights_are": "sampling"}),
        (DATED, "sqrt(y) ~ x + stored + g + cut(x, [0, 4, inf])", BOTH, CLASSICAL),
        (DATED, "log1p(y) ~ scale(x) * g | firm", BOTH, {"covariance": "CR2", "cluster": "firm"}),
        (DATED, "h ~ day + quarter(day)", {"set": {"day": "day + 20"}}, {"covariance": "HC3"}),
        (DATED, "y ~ C(grade)", {"set": {"grade": "grade + 1"}, "where": "grade < 2"}, CLASSICAL),
        (rollout().drop(columns="since"), "log(y) ~ policy | state + year", {"set": {"policy": 0}}, {}),
    ],
)
def test_the_r_code_gives_the_total_and_its_interval(tmp_path, table, formula, entry, model):
    table.to_csv(tmp_path / "data.csv", index=False)
    model = model | {"formula": formula, "what_if": [{"name": 'It "is"'} | entry]}
    config = {"data": {"path": str(tmp_path / "data.csv")}, "model": model}
    (found,) = regreport.run(config, out=tmp_path / "out", formats=["html"]).what_if
    blocks = re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", (tmp_path / "out/report.html").read_text("utf-8"))
    (code,) = (html.unescape(block) for block in blocks if "fit &lt;-" in block)
    (tmp_path / "script.R").write_text(code + '\ncat("\\n", sprintf("%.17g", what_if[[1]]))\n', "utf-8")
    done = subprocess.run(["Rscript", "script.R"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    theirs = list(map(float, done.stdout.split()[-3:]))
    assert theirs == pytest.approx([found.total, found.total_low, found.total_high], rel=1e-7)
