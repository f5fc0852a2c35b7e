"""Several outcomes of one formula, and their index."""

import gc
import json
import re
import shutil
import subprocess
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader, PdfWriter
from report.page_reading import evaluate, read_number, table_of, text_of, worked_lines
from scipy import optimize, stats
from support import attachments, column, fit, invoke, printed, refusal, statuses, verify

import regreport
from regreport import Refusal

FORMULA = "c(visits, log(spend), rating, bought) ~ arm"
CLASSICAL = {"covariance": "classical", "randomized": True}


def trial(rows=200, seed=3, arms=("control", "offer")):
    """Visits rise clearly under the last arm, and the rating just enough to look clear on its own."""
    rng = np.random.default_rng(seed)
    arm = rng.permutation(np.resize(arms, rows))
    is_last = arm == arms[-1]

    def noise():
        drawn = pd.Series(rng.normal(size=rows))
        return (drawn - drawn.groupby(arm).transform("mean")).to_numpy()

    table = pd.DataFrame(
        {"arm": arm, "age": rng.integers(20, 70, rows), "site": rng.choice(["N", "S"], rows)}
    )
    table["visits"] = 6 + 0.9 * is_last + noise()
    table["spend"] = np.exp(3 + 0.03 * is_last + 0.5 * noise())
    table["rating"] = 7 + 0.32 * is_last + noise()
    table["bought"] = np.where(table.groupby("arm").cumcount() % 5 < 2, "yes", "no")
    return table


def job(folder, table, formula=FORMULA, model=None, **settings):
    table.to_csv(folder / "data.csv", index=False)
    config = {"data": {"path": "data.csv"}, "model": {"formula": formula, **(model or CLASSICAL)}, **settings}
    (folder / "config.yaml").write_text(yaml.safe_dump(config, allow_unicode=True, sort_keys=False), "utf-8")
    return folder / "config.yaml"


def run(folder, *options, formats="md,json"):
    return invoke("run", "config.yaml", "--out", "out", "--format", formats, *options, cwd=folder)


def stored(path):
    return json.loads(path.read_bytes())


def holm(p_values):
    """The smallest α at which the step-down procedure would reach each, and reject it."""
    return [
        min(1, max(other * sum(each >= other for each in p_values) for other in p_values if other <= p))
        for p in p_values
    ]


@pytest.mark.quick
def test_each_outcome_is_fitted_on_its_own_rows_as_it_would_be_alone():
    table = trial()
    table.loc[:9, "visits"], table.loc[5:24, "spend"] = np.nan, np.nan
    index = fit(table, FORMULA, CLASSICAL)
    assert column(index.outcomes, "outcome") == ["visits", "log(spend)", "rating", "bought"]
    assert column(index.outcomes, "folder") == ["visits", "spend", "rating", "bought"]
    assert column(index.outcomes, "rows_used") == [190, 180, 200, 200]
    for entry in index.outcomes:
        alone = fit(table, f"{entry.outcome} ~ arm", CLASSICAL).answer
        assert (entry.answer.estimate, entry.answer.p_value) == (alone.estimate, alone.p_value)


@settings(max_examples=12)
@given(st.integers(0, 10_000), st.integers(2, 6))
def test_holms_p_values_are_those_of_the_step_down_procedure(seed, count):
    rng = np.random.default_rng(seed)
    x = np.tile([0.0, 1], 20)
    table = {f"y{place}": rng.uniform(0, 1) * x + rng.normal(size=40) for place in range(count)}
    index = fit(table | {"x": x}, f"c({', '.join(table)}) ~ x", {"covariance": "classical"})
    own = [stats.ttest_ind(y[x == 1], y[x == 0]).pvalue for y in table.values()]
    assert column(index.outcomes, "holm_p_value") == pytest.approx(holm(own))


@pytest.mark.parametrize("covariance", ["classical", "HC2"])
def test_the_lift_in_percent_has_fiellers_interval(covariance):
    table = trial().assign(visits=lambda rows: rows.visits * np.where(rows.arm == "offer", 2, 1))
    (lift,) = fit(table, FORMULA, {"covariance": covariance}).outcomes[0].lifts
    control, offer = (table.visits[table.arm == arm] for arm in ("control", "offer"))
    variances = np.array([control.var(), offer.var()]) / 100
    if covariance == "classical":
        variances[:] = variances.mean()

    def t(percent):
        ratio = 1 + percent / 100
        return (offer.mean() - ratio * control.mean()) / np.sqrt(variances @ [ratio**2, 1])

    answer = fit(table, "visits ~ arm", {"covariance": covariance}).answer
    ends = [
        optimize.brentq(lambda p, c=c: t(p) - c, 0, 500) for c in np.array([1, -1]) * answer.modelled.critical
    ]
    assert (lift.reference_mean, lift.level_mean) == pytest.approx((control.mean(), offer.mean()))
    assert lift.percent.estimate == pytest.approx(100 * (offer.mean() / control.mean() - 1))
    assert [lift.percent.ci_low, lift.percent.ci_high] == pytest.approx(ends)


def test_a_logged_outcomes_lift_in_units_is_between_its_geometric_means():
    table = trial()
    (lift,) = fit(table, FORMULA, CLASSICAL).outcomes[1].lifts
    logs = np.log(table.spend).groupby(table.arm)
    typical = np.exp(logs.mean())
    reach = stats.t.ppf(0.975, 198) * np.sqrt(logs.var().mean() / 100 * (typical**2).sum())
    gap = typical.offer - typical.control
    assert vars(lift.units) == pytest.approx({"estimate": gap, "ci_low": gap - reach, "ci_high": gap + reach})
    assert lift.percent.estimate == pytest.approx(100 * np.expm1(0.03))


def test_absorbed_blocks_give_the_lifts_of_their_dummies():
    table = trial().assign(block=np.arange(200) % 8)
    absorbed, dummies = (
        fit(table, f"c(visits, log(spend)) ~ arm {blocks}", CLASSICAL | {"focus": "arm"}).outcomes
        for blocks in ("| block", "+ C(block)")
    )
    for one, other in zip(absorbed, dummies, strict=True):
        assert vars(one.lifts[0].percent) == pytest.approx(vars(other.lifts[0].percent))
        assert vars(one.lifts[0].units) == pytest.approx(vars(other.lifts[0].units))


def test_an_outcome_with_negative_values_has_no_lift_in_percent():
    index = fit(trial().assign(change=lambda rows: rows.visits - 5), "c(change, visits) ~ arm", CLASSICAL)
    assert [entry.lifts[0].percent is None for entry in index.outcomes] == [True, False]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    table = trial()
    table.loc[table.index[table.arm == "offer"][:3], "spend"] = np.nan
    folder = tmp_path_factory.mktemp("pages")
    regreport.run({"model": {"formula": FORMULA, **CLASSICAL}}, table, out=folder, formats=["html", "md"])
    files = (path for path in folder.rglob("*.*") if path.suffix in (".html", ".md"))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_the_index_gives_each_arms_size_and_mean_and_the_lift(pages):
    head, visits, spend, rating, bought = table_of(pages["index.html"], "Outcome")
    assert head == ["Outcome", "Control", "Offer", "Difference", "Relative change", "Verdict"]
    assert visits[:3] == ["Visits", "6.00 (100 rows)", "6.90 (100 rows)"]
    assert re.fullmatch(r"\+0\.90 \(\+0\.6\d to \+1\.1\d\)", visits[3])
    assert re.fullmatch(r"\+15(\.0)?% \(.*% to .*%\)", visits[4])
    assert spend[2].endswith("(97 rows, 3 missing)")
    assert bought[1] == "40.0% (100 rows)" and "percentage points" in bought[3]
    verdicts = [row[5].partition(" p ")[0] for row in (visits, spend, rating, bought)]
    assert verdicts == ["Clear", "Not clear", "Borderline", "Not clear"]
    assert 'href="spend/report.html"' in pages["index.html"]
    assert pages["index.html"].count('<svg class="plot"') == 1
    assert pages["index.md"].split("\n")[1].startswith("## Visits are higher for offer than for control")


def test_a_result_that_is_clear_only_alone_says_so_in_both_places(pages):
    assert re.search(r"Rating\. About [\d.]+ \w+ \(.*?\), but with 4 outcomes", text_of(pages["index.html"]))
    told = [
        name
        for name in ("visits", "spend", "rating")
        if "judged here on its own" in pages[f"{name}/report.md"]
    ]
    assert told == ["rating"]
    assert 'href="../index.html">← All outcomes' in pages["rating/report.html"]


def test_the_lesson_works_holms_method_to_the_p_values_of_the_table(pages):
    worked = worked_lines(pages["index.html"])
    assert [symbol[0] for symbol, *_ in worked] == list("4321")
    for _, expression, result in worked:
        assert float(evaluate(expression)) == pytest.approx(float(read_number(result)), rel=5e-3)
    assert table_of(pages["index.html"], "Outcome")[3][5].endswith(f"p = {float(worked[1][2]):.2g}")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_three_arms_are_each_held_against_the_reference(tmp_path, language):
    job(tmp_path, trial(300, arms=("control", "low", "top")), language=language)
    assert run(tmp_path).returncode == 0
    visits = stored(tmp_path / "out/index.json")["outcomes"][0]
    contrasts = stored(tmp_path / "out/visits/results.json")["contrasts"]
    pairs = {(each["level"], each["reference"]): each for each in contrasts}
    assert [(lift["level"], lift["verdict"]) for lift in visits["lifts"]][:2] == [
        ("low", "unclear"),
        ("top", "clear"),
    ]
    for lift in visits["lifts"]:
        own = pairs[lift["level"], lift["reference"]]
        assert lift["units"] == {key: own[key] for key in ("estimate", "ci_low", "ci_high")}
        assert lift["holm_p_value"] == pytest.approx(min(1, 4 * own["p_value"]))
    headline = (tmp_path / "out/index.md").read_text("utf-8").split("\n")[1]
    assert "top" in headline and "control" in headline and "low" not in headline


@pytest.mark.parametrize(
    ("formula", "headline"),
    [
        ("c(spend, bought) ~ arm", "No outcome differs clearly between offer and control"),
        (
            "c(visits, I(-visits)) ~ arm",
            "For offer, visits are higher and -visits are lower than for control",
        ),
        (
            "c(visits, I(2 * visits), I(3 * visits), exp(visits / 9)) ~ arm",
            "All 4 outcomes are higher for offer",
        ),
        ("c(spend, bought) ~ age", "No outcome is clearly linked to age"),
    ],
)
def test_the_lead_is_the_news(tmp_path, formula, headline):
    job(tmp_path, trial(), formula, {"covariance": "classical"})
    said = run(tmp_path).stdout
    assert said.startswith(headline)
    assert "assigned at random" not in said


def test_the_dot_and_the_checks_leave_out_every_outcome():
    table = trial()[["arm", "age", "visits", "spend"]]
    index = fit(
        table, "c(visits, log(spend)) ~ .", {"compare": {"all": "c(visits, log(spend)) ~ . + I(age**2)"}}
    )
    for entry in index.outcomes:
        assert entry.results.model.formula == f"{entry.outcome} ~ arm + age"
        assert entry.results.comparison[-1].formula == f"{entry.outcome} ~ arm + age + I(age**2)"


@pytest.mark.quick
@pytest.mark.parametrize(
    ("formula", "settings", "message"),
    [
        ("visits + rating ~ arm", {}, r"c\(visits, rating\).*I\(visits \+ rating\)"),
        ("c(visits + rating, spend) ~ arm", {}, r"I\(visits \+ rating\)"),
        ("c(visits, visits) ~ arm", {}, "'visits' stands twice"),
        ("c(visits, ratign) ~ arm", {}, "Did you mean 'rating'"),
        ("c(visits, 1) ~ arm", {}, "must name a column"),
        ("c(visits, rating ~ arm", {}, "bracket is still open"),
        (f"c({', '.join(f'y{n}' for n in range(101))}) ~ arm", {}, "101 outcomes; the limit is 100"),
        (FORMULA, {"outcome": "age"}, r"\(outcome\): The formula has no one outcome 'age'"),
        ("c(spend, log(spend), sqrt(spend)) ~ arm", {"outcome": "I(spend)"}, "no one outcome"),
        ("visits ~ arm", {"outcome": "visits"}, "needs several outcomes"),
        (
            FORMULA,
            {"criteria": [{"name": "a", "require": "n > 1", "outcome": "visit"}]},
            "Did you mean 'visits'",
        ),
        (
            "c(visits, spend) ~ age",
            {"calibration": {"unknowns": [{"name": "a", "signal": 1}]}},
            "one response",
        ),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(formula, settings, message):
    with pytest.raises(Refusal, match=message):
        fit(trial(), formula, **settings)


@pytest.mark.parametrize("response", ["I(visits + rating)", "visits - rating", "visits + 1", "c(visits)"])
def test_one_response_gives_one_report(response):
    assert fit(trial(), f"{response} ~ arm").answer.estimate > 0.5


def test_one_outcome_can_be_chosen_and_gives_the_report_of_its_folder():
    criteria = [{"name": "Rated", "require": "n > 1", "outcome": "rating"}]
    index = fit(trial(), FORMULA, CLASSICAL, criteria=criteria)
    chosen = fit(trial(), FORMULA, CLASSICAL, criteria=criteria, outcome="Spend")
    assert chosen.provenance.fingerprint == index.outcomes[1].fingerprint
    assert "residuals" in chosen.figure_names


def test_a_criterion_holds_for_all_outcomes_or_for_the_one_that_it_names(tmp_path):
    criteria = [
        {"name": "Enough", "require": "n >= 200"},
        {"name": "More spent", "require": 'effect_low("arm[offer]") > 0', "outcome": "spend"},
    ]
    job(tmp_path, trial(), criteria=criteria)
    done = run(tmp_path)
    assert done.returncode == 1
    assert done.stdout.startswith("Criterion not met for spend: “More spent”")
    assert [each["failed_criteria"] for each in stored(tmp_path / "out/index.json")["outcomes"]] == [
        [],
        ["More spent"],
        [],
        [],
    ]
    assert [each["name"] for each in stored(tmp_path / "out/visits/results.json")["criteria"]] == ["Enough"]
    job(tmp_path, trial(), criteria=criteria[:1])
    assert run(tmp_path).returncode == 0
    assert stored(tmp_path / "out/superseded/spend/results.json")["criteria"][1]["passed"] is False


def test_an_outcome_that_cannot_be_fitted_leaves_the_others_and_fails_the_run(tmp_path):
    job(tmp_path, trial())
    assert run(tmp_path).returncode == 0
    table = trial()
    table.loc[7, "spend"] = -123.5
    job(tmp_path, table)
    done = run(tmp_path, formats="html,md,json")
    assert done.returncode == 1
    assert done.stderr.startswith("Error in outcome 'log(spend)'")
    entries = stored(tmp_path / "out/index.json")["outcomes"]
    assert [each["status"] == "refused" for each in entries] == [False, True, False, False]
    tested = [each for each in entries if each["answer"]]
    assert [each["holm_p_value"] for each in tested] == pytest.approx(
        holm([each["answer"]["p_value"] for each in tested])
    )
    assert not (tmp_path / "out/spend/results.json").exists()  # the earlier one would pass for this run's
    assert "No report could be made for log(spend)" in (tmp_path / "out/index.md").read_text("utf-8")
    assert entries[1]["refusal"][:30] not in (tmp_path / "out/index.md").read_text("utf-8")


def test_nothing_is_written_if_no_outcome_can_be_fitted(tmp_path):
    job(tmp_path, trial().assign(visits=1, spend=2), "c(visits, spend) ~ arm")
    assert "No outcome could be fitted. For 'visits'" in refusal(
        "run", "config.yaml", "--out", "out", cwd=tmp_path
    )
    assert not (tmp_path / "out").exists()


def test_a_faulty_criterion_is_blamed_on_its_own_line(tmp_path):
    criteria = [
        {"name": "a", "require": "n > 1", "outcome": "visits"},
        {"name": "b", "require": "nonsense > 1", "outcome": "rating"},
    ]
    lines = job(tmp_path, trial(), criteria=criteria).read_text().split("\n")
    assert f"line {lines.index('  require: nonsense > 1') + 1} " in run(tmp_path).stderr


def test_names_are_text_in_folders_and_pages(tmp_path):
    names = ["../up", "<b>@x|*y*", "index.json", "con", "매출 (원)", "a~b"]
    table = trial().assign(**{name: lambda rows, n=n: rows.rating + n for n, name in enumerate(names)})
    job(tmp_path, table, f"c({', '.join(f'`{name}`' for name in names)}, spend, log(spend)) ~ arm")
    assert run(tmp_path, formats="md,json").returncode == 0
    entries = stored(tmp_path / "out/index.json")["outcomes"]
    assert [each["outcome"] for each in entries] == [*names, "spend", "log(spend)"]
    folders = {path.parent for path in tmp_path.rglob("results.json")}
    assert folders == {tmp_path / "out" / each["folder"] for each in entries}
    assert len(folders) == 8 and {folder.resolve().parent for folder in folders} == {tmp_path / "out"}
    assert not re.search(r"<b>|@x|(?<!\\)\*y", (tmp_path / "out/index.md").read_text("utf-8"))


def test_with_by_each_group_has_each_outcome_and_holm_goes_over_all(tmp_path):
    table = trial(400)
    job(tmp_path, table, "c(visits, rating) ~ arm", by="site")
    done = run(tmp_path)
    entries = stored(tmp_path / "out/index.json")["outcomes"]
    assert [each["folder"] for each in entries] == ["N - visits", "N - rating", "S - visits", "S - rating"]
    own = [
        stats.ttest_ind(
            *(rows[each["outcome"]] for _, rows in table[table.site == each["group"]].groupby("arm"))
        ).pvalue
        for each in entries
    ]
    assert [each["holm_p_value"] for each in entries] == pytest.approx(holm(own))
    assert "Visits (N)" in done.stdout
    assert column(fit(table, "c(visits, rating) ~ arm", by="site", group="S").outcomes, "group") == ["S", "S"]
    assert column(fit(table, "c(visits, rating) ~ arm", by="site", outcome="rating").groups, "folder") == [
        "N",
        "S",
    ]


def test_each_outcome_has_its_own_baseline_and_history(tmp_path, monkeypatch):
    def on(day, table, formula):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(86_400 * (20_000 + day)))
        config = job(tmp_path, table, formula, baseline="previous")
        return regreport.run(config, out=tmp_path / "runs/{date}", formats=["md"])

    first = on(0, trial()[:150], "c(visits, rating, spend) ~ arm")
    second = on(1, trial(), "c(rating, visits, age) ~ arm")
    earlier = {entry.outcome: entry.fingerprint for entry in first.outcomes}
    changes = {entry.outcome: entry.results.changes for entry in second.outcomes}
    assert {name: each and each.baseline_fingerprint for name, each in changes.items()} == {
        "rating": earlier["rating"],
        "visits": earlier["visits"],
        "age": None,
    }
    assert second.dropped_outcomes == ["spend"]
    assert "also reported spend" in max((tmp_path / "runs").glob("*/index.md")).read_text("utf-8")
    printed("history", tmp_path / "runs")
    series = stored(tmp_path / "runs/history.json")["outcomes"]
    assert {each["outcome"]: len(each["runs"]) for each in series} == {
        "age": 1,
        "rating": 2,
        "spend": 1,
        "visits": 2,
    }
    assert on(2, trial(), "visits ~ arm").passed_over == "other_analysis"


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("terms", "settings"),
    [
        ("age + arm", {}),
        ("age", {"predict": {"rows": [{"age": 40}]}}),
        ("day", {"data": {"order_by": "day"}, "predict": {"periods": 3}}),
        ("1", {}),
        ("age + arm", {"model": {"focus": "age", "weights": "age"}}),
    ],
    ids=["drivers", "predict", "forecast", "means", "slopes"],
)
def test_every_goal_has_an_index_that_names_each_outcome(tmp_path, terms, settings, language):
    table = trial(60).assign(day=pd.date_range("2020-01-01", periods=60, freq="MS"))
    model = {"formula": f"c(visits, log(spend)) ~ {terms}", **settings.get("model", {})}
    config = settings | {"model": model, "language": language, "report": {"detail": "brief"}}
    regreport.run(config, table, out=tmp_path, formats=["md", "html"][: 1 + (language == "en")])
    page = (tmp_path / "index.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| (\w+) \| [^–]", page.lower())[-2:] == ["visits", "spend"]
    if language == "en":
        assert ('<svg class="plot"' in (tmp_path / "index.html").read_text("utf-8")) == (terms != "1")


def test_the_export_holds_every_outcome(tmp_path):
    job(tmp_path, trial())
    printed("export", "config.yaml", "clean.csv", cwd=tmp_path)
    assert set(pd.read_csv(tmp_path / "clean.csv").columns[1:]) == {
        "arm",
        "visits",
        "spend",
        "rating",
        "bought",
    }


@pytest.fixture(scope="module")
def filed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filed")
    table = trial()[["arm", "visits", "spend"]]
    config = job(folder, table, "c(visits, log(spend)) ~ .", language="ko", report={"detail": "brief"})
    regreport.run(config, out=folder / "out", formats=["pdf", "json"])
    return folder


def test_the_index_is_a_pdf_that_verifies_with_its_reports(filed):
    pdf = filed / "out/index.pdf"
    assert attachments(pdf) == {"index.json": (filed / "out/index.json").read_bytes()}
    assert "visits" in PdfReader(pdf).pages[0].extract_text()
    verification = verify(pdf, filed / "data.csv")
    assert verification.exit_status == 0, verification.lines
    assert {"Report of 'visits'", "Report of 'spend'", "Index", "Pages"} <= set(statuses(verification))


def test_an_index_without_its_reports_is_not_confirmed(filed, tmp_path):
    shutil.copy(filed / "out/index.pdf", tmp_path)
    assert verify(tmp_path / "index.pdf", filed / "data.csv").exit_status == 4


@pytest.mark.parametrize(
    ("forge", "complaint"),
    [
        (lambda index: index["outcomes"][1].update(holm_p_value=0.001), "holm_p_value is 0.001"),
        (lambda index: index["outcomes"].pop(), "does not list the outcomes"),
    ],
)
def test_a_forged_index_is_a_mismatch(filed, tmp_path, forge, complaint):
    shutil.copytree(filed / "out", tmp_path / "out")
    index = stored(filed / "out/index.json")
    forge(index)
    forged = PdfWriter(filed / "out/index.pdf")
    next(iter(forged.attachment_list)).content = json.dumps(index).encode()
    forged.write(tmp_path / "out/index.pdf")
    verification = verify(tmp_path / "out/index.pdf", filed / "data.csv")
    assert verification.exit_status == 1
    assert complaint in " ".join(verification.lines)


@pytest.mark.skipif(not shutil.which("verapdf"), reason="no verapdf on PATH")
def test_the_index_is_valid_pdf_a(filed):
    line = ["verapdf", "--format", "text", "--flavour", "3a", filed / "out/index.pdf"]
    assert subprocess.run(line, capture_output=True, text=True).stdout.startswith("PASS")


def test_one_outcome_is_held_at_a_time():
    def peak(outcomes):
        rng = np.random.default_rng(0)
        table = {f"y{place}": rng.normal(size=20_000) for place in range(6)}
        formula = f"c({', '.join(list(table)[:outcomes])}) ~ x"
        gc.disable()  # the command collects garbage only after many objects, however large they are
        tracemalloc.start()
        try:
            regreport.run({"model": {"formula": formula}}, pd.DataFrame(table).assign(x=rng.random(20_000)))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
            gc.enable()

    peak(2)  # the imports
    assert peak(6) < 1.5 * peak(2)
