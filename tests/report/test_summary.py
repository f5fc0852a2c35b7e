"""Page 1: its sentences against independent numbers, and what it must never say."""

import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pypdf
import pytest
import statsmodels.formula.api as smf
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import (
    Amounts,
    Extras,
    Finding,
    Notice,
    RowNoun,
    Size,
    Wording,
    Writer,
    catalogue,
    counted,
    judge_reliability,
    prepared,
    read_texts,
    render,
    state,
    summary,
    summary_markdown,
    texts,
    with_sentences,
)
from report.page_reading import text_of
from report.page_samples import NAMES, analysed, page_of, pay, sample
from support import DELIVERY, ROOT, fit, written

import regreport

CODE = re.compile(r"\bp\s[=<]|p-value|p값|\w_\w|\*\*|[<>]=|\w\[|coef\(|effect\(|~\s\w+\s\+")


def writer(results):
    return Writer(results, Wording.for_config(results.config))


def page(results):
    return summary(writer(results))


def text(results, part=None):
    written = page(results)
    blocks = written.parts[part] if part else written.blocks
    return " ".join(filter(None, (each for block in blocks for each in texts(block)))).replace("\xa0", " ")


def headline(results):
    return page(results).headline.replace("\xa0", " ")


def noise(n, seed=0):
    return np.random.default_rng(seed).normal(size=n)


def test_a_slope_is_given_for_a_round_step_and_rounded_to_its_interval():
    labels = {"distance": {"label": "Distance", "unit": "km"}, "time": {"label": "Time", "unit": "minutes"}}
    results = fit(DELIVERY, "time ~ distance", variables=labels)
    low, high = 100 * smf.ols("time ~ distance", DELIVERY).fit().conf_int().loc["distance"]
    assert headline(results) == "Time is about 43 minutes higher for each extra 100 km of distance"
    assert f"between {low:.0f} and {high:.0f} minutes (95% interval)" in text(results, "answer")
    assert "Only roughly" in text(results, "reliability")


def test_a_warning_among_few_rows_or_a_missed_curve_is_never_a_yes():
    quartet = pd.read_csv(ROOT / "configs/data/anscombe.csv")
    assert "Only with care" in text(fit(quartet[quartet["set"] == "III"], "y ~ x"), "reliability")
    x = np.linspace(0, 10, 200)
    bent = fit({"x": x, "y": x + 0.03 * x**2 + np.random.default_rng(0).normal(0, 0.4, 200)}, "y ~ x")
    assert [each.level for each in bent.findings if each.code == "curvature"] == ["warning"]
    assert "Only as a rough average" in text(bent, "reliability")


def test_a_gap_reads_as_a_person_would_say_it_beside_the_unadjusted_one():
    table = pay()
    adjusted, plain = (
        100 * np.expm1(smf.ols(f"np.log(wage) ~ {terms}", table).fit().params["sex[T.Male]"])
        for terms in ("sex + education", "sex")
    )
    nouns = {"sex": {"nouns": {"Female": "women", "Male": "men"}}, "wage": {"verb": "are paid"}}
    results = fit(table, "log(wage) ~ sex + education", {"focus": "sex"}, variables=nouns)
    assert headline(results) == f"Men are paid about {adjusted:.0f}% more than comparable women"
    assert f"Before adjustment: {plain:.0f}% higher." in text(results, "answer")
    stored = with_sentences(results, Wording("en")).answer.sentence
    assert stored.startswith(headline(results)) and "Likely between" in stored


def test_the_same_gap_in_korean():
    nouns = {"sex": {"nouns": {"Female": "여성", "Male": "남성"}}, "wage": {"label": "임금"}}
    results = fit(pay(), "log(wage) ~ sex", variables=nouns, language="ko")
    assert headline(results) == f"남성은 여성보다 임금이 약 {results.answer.estimate:.0f}% 높습니다"


def test_a_yes_no_response_reads_in_points_with_both_shares():
    table = {"name": ["A"] * 2000 + ["Other"] * 2000, "call": ["yes"] * 194 + ["no"] * 3678 + ["yes"] * 128}
    results = fit(table, "call ~ name")
    assert "3.3 percentage points lower" in headline(results)
    assert "6.4% against 9.7%" in text(results, "answer")


def test_a_difference_in_differences_runs_from_before_to_after_whatever_the_order():
    table = pd.DataFrame({"shop": ["new", "old"] * 200, "period": ["early"] * 200 + ["late"] * 200})
    table["sales"] = 50 + 8 * ((table.shop == "old") & (table.period == "late")) + noise(400)
    cells = table.groupby(["shop", "period"]).sales.mean()
    expected = cells["old", "late"] - cells["old", "early"] - cells["new", "late"] + cells["new", "early"]
    results = fit(table, "sales ~ shop * period", {"focus": "shop:period"})
    assert (
        headline(results)
        == f"From early to late, sales rose by about {expected:.2f} for old, relative to new"
    )


def test_a_trend_is_per_year_not_per_day():
    days = pd.date_range("2000-01-01", periods=240, freq="MS")
    table = {"day": days.strftime("%Y-%m-%d"), "level": -3 * (days - days[0]).days / 365.25 + noise(240)}
    assert re.fullmatch(r"level fell by about [23]\.\d+ a year", headline(fit(table, "level ~ day")))


def test_a_curve_that_is_flat_at_the_mean_is_not_called_no_link():
    x = np.linspace(-3, 3, 80)
    errors = noise(40)
    results = fit({"x": x, "y": -(x**2) + np.r_[errors, errors[::-1]]}, "y ~ x + I(x**2)")
    assert "along a curve" in headline(results)
    assert "peaks near" in text(results, "answer")


def test_an_unclear_answer_gives_both_ends_and_never_says_none():
    table = pd.DataFrame({"x": noise(200, 1), "y": noise(200, 2)})
    results = fit(table, "y ~ x")
    low, high = results.answer.step * smf.ols("y ~ x", table).fit().conf_int().loc["x"]
    assert headline(results) == "No clear link between x and y"
    assert f"from {-low:.2f} lower to {high:.2f} higher" in text(results, "answer")


def test_fifty_predictors_of_noise_give_no_answer_and_a_flattered_r_squared():
    table = pd.DataFrame(np.random.default_rng(4).normal(size=(90, 51))).add_prefix("x")
    results = fit(table, "x0 ~ .")
    assert headline(results) == "No single predictor is clearly linked to x0"
    assert "seems to account for" in text(results, "reliability")


def test_a_model_without_predictors_gives_the_mean():
    values = 5 + noise(50)
    assert headline(fit({"y": values}, "y ~ 1")) == f"y is about {values.mean():.2f} on average"


def test_a_serious_finding_takes_the_headline_and_no_estimate_or_green_is_shown():
    x = np.arange(1.0, 41)
    criteria = [{"name": "Rises", "require": 'ci_low("x") > 0'}]
    results = fit({"x": x, "y": x**2 + noise(40)}, "y ~ x", criteria=criteria)
    written = page(results)
    assert results.answer.status == "unreliable" and results.criteria[0].passed
    assert written.headline.startswith("No reliable answer.") and "curve" in written.headline
    assert not re.search(r"\d", text(results))
    assert written.verdict is None
    assert "fine" not in [block.mark.status for block in written.blocks if isinstance(block, Notice)]


def test_a_fragile_answer_says_so_first():
    results = sample("multiple")
    fragile = replace(results, answer=replace(results.answer, status="fragile"))
    fragile = replace(fragile, reliability=judge_reliability(fragile))
    assert headline(fragile).startswith("Not firm:")
    assert "Not on its own" in text(fragile, "reliability")
    assert "before acting" in text(fragile, "next")


def test_criteria_are_sentences_with_units_and_failures_come_first():
    criteria = [
        {"name": "Enough", "require": "n >= 100"},
        {"name": "Fit", "require": "r_squared >= 0.9", "source": "Plan 2"},
        {"name": "Gap", "require": 'effect_low("sex[Male]") > -5 and effect_high("sex[Male]") < 5'},
    ]
    reference = smf.ols("np.log(wage) ~ sex", pay()).fit()
    low, high = 100 * np.expm1(reference.conf_int().loc["sex[T.Male]"])
    results = fit(pay(), "log(wage) ~ sex", {"covariance": "classical"}, criteria=criteria)
    assert text(results, "criteria") == (
        f"Not met Fit (Plan 2): the share of variation explained is {100 * reference.rsquared:#.3g}% "
        "(required: at least 90%). "
        f"Not met Gap: the likely range, {low:.1f}% to {high:.0f}%, must lie between −5% and 5%. "
        "Met Enough: the number of rows is 300 (required: at least 100)."
    )
    assert page(results).parts["criteria"][-1].mark.status != "fine"
    assert "\n## Criteria: Failed · " in summary_markdown(results, Wording("en"))


def test_a_forecast_leads_with_actual_against_expected():
    results = analysed(pay(), {"model": {"formula": "wage ~ education"}, "predict": {"path": "next.csv"}})
    new = pay(seed=5, n=30)
    ratio = new.wage.mean() / smf.ols("wage ~ education", pay()).fit().predict(new).mean()
    side = "above" if ratio > 1 else "below"
    assert headline(results) == f"wage ran {100 * abs(ratio - 1):.1f}% {side} what the model expected"


def test_a_forecast_is_called_a_departure_about_as_often_as_it_should_be_and_logs_do_not_bias_it(tmp_path):
    def accuracy(seed, factor):
        random = np.random.default_rng(seed)
        x = random.uniform(0, 1, 80)
        table = pd.DataFrame({"x": x, "y": np.exp(x + random.normal(0, 0.8, 80))})
        table[40:].assign(y=lambda rows: rows.y * factor).to_csv(tmp_path / "new.csv", index=False)
        results = fit(table[:40], "log(y) ~ x", predict={"path": str(tmp_path / "new.csv")})
        return results.predicted_file.accuracy

    unchanged = [accuracy(seed, 1) for seed in range(30)]
    assert sum(each.is_shifted for each in unchanged) <= 3
    assert abs(np.mean([each.gap for each in unchanged])) < 0.1  # plain means would give +38%
    assert accuracy(0, 3).is_shifted


def test_a_calibration_leads_with_its_samples_and_gives_no_number_for_one_out_of_range():
    results = sample("calibration")
    assert headline(results) == "1 of 2 samples could be measured"
    assert re.search(r"detects from .* ng/mL.* B Not detected –", text(results, "answer"))
    assert "cause" not in text(results)


def test_no_estimate_rests_on_a_single_row():
    table = pay().assign(region=lambda rows: ["Solo", *rows.region[1:]])
    table.loc[0, "wage"] = 54321
    solo = {"education": table.education[0], "region": "Solo"}
    for focus in ("education", "region"):
        files = written(
            ["md"], table, "wage ~ education + region", {"focus": focus}, predict={"rows": [solo]}
        )
        assert not re.search(r"54,?[23]\d\d|Solo", files["report.md"].decode().split("All findings")[0])


def test_an_accepted_finding_stays_beside_its_reason():
    results = sample("delivery")
    finding = Finding("curvature", "serious", state("findings.curvature"), accepted="Known saturation")
    assert "misses. Accepted: Known saturation." in text(replace(results, findings=[finding]), "reliability")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_finding_that_can_warn_has_a_problem_and_a_next_step(language):
    named = [key.split(".")[-1] for key in read_texts(language, "common", None) if ".findings." in key]
    wording = Wording(language)
    assert [
        c for c in named if not (wording.has(f"concerns.{c}.problem") and wording.has(f"concerns.{c}.next"))
    ] == []


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("hostile", "crowded")])
def test_page_one_is_short_and_holds_no_code(name, language):
    words = text(sample(name, language))
    assert len(words.split()) <= 250  # the masthead and the chart need the rest
    assert not CODE.search(words)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/*.yaml")), ids=lambda path: path.stem)
def test_page_one_of_an_example_has_at_most_300_words_with_its_chart(path, language, monkeypatch, tmp_path):
    monkeypatch.chdir(path.parent)
    settings = yaml.safe_load(path.read_text("utf-8")) | {"language": language}
    groups = [None]
    if by := settings.get("by"):
        groups = pd.read_csv(path.parent / settings["data"]["path"])[by].unique().tolist()
    for group in groups:
        results = regreport.run(settings | {"group": group}, out=tmp_path / str(group), formats=["json"])
        words = text_of(page_of(results).partition("<body")[2].partition(">")[2].partition("<nav")[0])
        _, lettering = prepared(catalogue.plan(results, Wording(language))["answer"])
        assert 80 < len(words.split()) + len(lettering.split()) <= 300
        assert not CODE.search(text(results))


def test_a_full_page_loses_minor_results_in_the_pdf_alone():
    report = {"paper": "Letter", "sign_off": ["Author", "Checker", "Reviewer", "Approver"], "detail": "brief"}
    criteria = [{"name": f"Rule {number}", "require": "n > 1"} for number in range(3)]
    model = {"formula": "log(wage) ~ sex + education + age + I(age**2)", "focus": "sex"}
    results = analysed(
        pay(),
        {
            "title": "W" * 60,
            "purpose": "Wwwwwwwwwwwwwww " * 8,
            "model": model,
            "criteria": criteria,
            "report": report,
        },
    )
    files = render(results, ["pdf", "html"], Extras())
    first = pypdf.PdfReader(io.BytesIO(files["report.pdf"])).pages[0].extract_text()
    minor = page(results).parts["more"][-1].rows[-1][0]
    caption = catalogue.plan(results, Wording("en"))["answer"].caption
    assert minor in text_of(files["report.html"].decode()).replace("\xa0", " ")
    assert minor not in first
    assert caption[:20] in first and "Next:" in first and "Approver" in first


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.floats(-1e6, 1e6), st.floats(1e-4, 1e5), st.floats(-1e6, 1e6))
def test_rounding_stays_within_the_interval_s_precision_and_crosses_no_limit(value, width, limit):
    w = writer(sample("delivery"))
    written = Amounts(w, Size(value, value - width / 2, value + width / 2), None, limits=[limit]).value(value)
    if "×" not in written:
        shown = float(written.replace(",", "").replace("−", "-"))
        assert abs(shown - value) <= width / 19
        assert np.sign(shown) == np.sign(value)
        assert value == limit or np.sign(shown - limit) == np.sign(value - limit)


def test_a_fraction_of_a_korean_multiple_is_given_in_won():
    assert Amounts(writer(sample("delivery")), Size(0.675, 0.65, 0.7), "만 원").estimate() == "6,750원"


@pytest.mark.parametrize(
    ("noun", "count", "expected"),
    [
        ("employee", 1630, "1,630 employees"),
        ("employees", 1, "one employee"),
        ("delivery", 5, "5 deliveries"),
        ("batch", 2, "2 batches"),
        (RowNoun(one="mouse", other="mice"), 2, "2 mice"),
        ("직원", 630, "직원 630명"),
        ("병원", 12, "12개 병원"),
        ("월", 6, "6개월"),
    ],
)
def test_rows_are_counted_in_the_user_s_word(noun, count, expected):
    assert counted(noun, count).replace("\xa0", " ") == expected


@pytest.mark.parametrize(
    ("language", "noun", "expected"), [("ko", "point", "관측값 1개"), ("en", "직원", "one row")]
)
def test_a_row_noun_in_the_other_language_is_not_used(language, noun, expected):
    results = fit(DELIVERY, "time ~ distance", language=language, report={"row_noun": noun})
    assert writer(results).rows(1) == expected
