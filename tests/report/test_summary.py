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
from matplotlib import rc_context
from report.page_reading import first_page, headline_of, text_of
from report.page_samples import NAMES, analysed, page_of, pay, reported, sample
from support import DELIVERY, ROOT, fit, written

import regreport

CODE = re.compile(r"\bp\s[=<]|p-value|p값|\w_\w|\*\*|[<>]=|\w\[|coef\(|effect\(|~\s\w+\s\+")


def text(results, part=None):
    return first_page(page_of(results), part)


def headline(results):
    return headline_of(page_of(results))


def marks(results):
    """The status of each notice on page 1."""
    return re.findall(r'class="notice (\w+)', page_of(results).partition("<nav")[0])


def lettering(figure):
    svg = io.StringIO()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    words = text_of(" ".join(re.findall(r"(?s)<text.*?</text>", svg.getvalue())))
    return words.replace(text_of(figure.get_suptitle()), "")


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
    assert round(plain) == round(adjusted) and "the same without that adjustment" in text(results, "answer")
    stored = results.to_dict()["answer"]["sentence"].replace("\xa0", " ")
    assert stored.startswith(headline(results)) and "Likely between" in stored


def test_the_same_gap_in_korean():
    nouns = {"sex": {"nouns": {"Female": "여성", "Male": "남성"}}, "wage": {"label": "임금"}}
    results = fit(pay(), "log(wage) ~ sex", variables=nouns, language="ko")
    assert headline(results) == f"남성은 여성보다 임금이 약 {results.answer.estimate:.0f}% 더 높습니다"


def test_a_yes_no_response_reads_in_points_with_both_shares():
    table = {"name": ["A"] * 2000 + ["Other"] * 2000, "call": ["yes"] * 194 + ["no"] * 3678 + ["yes"] * 128}
    results = fit(table, "call ~ name")
    assert "3.3 percentage points lower" in headline(results)
    assert "6.4% (Other) and 9.7% (A)" in text(results, "answer")


def test_a_difference_in_differences_runs_from_before_to_after_whatever_the_order():
    table = pd.DataFrame({"shop": ["new", "old"] * 200, "period": ["early"] * 200 + ["late"] * 200})
    table["sales"] = 50 + 8 * ((table.shop == "old") & (table.period == "late")) + noise(400)
    cells = table.groupby(["shop", "period"]).sales.mean()
    expected = cells["old", "late"] - cells["old", "early"] - cells["new", "late"] + cells["new", "early"]
    results = fit(table, "sales ~ shop * period", {"focus": "shop:period"})
    assert (
        headline(results)
        == f"Sales rose by about {expected:.2f} for old, relative to new (late against early)"
    )


def test_a_trend_is_per_year_not_per_day():
    days = pd.date_range("2000-01-01", periods=240, freq="MS")
    table = {"day": days.strftime("%Y-%m-%d"), "level": -3 * (days - days[0]).days / 365.25 + noise(240)}
    assert re.fullmatch(r"Level fell by about [23]\.\d+ a year", headline(fit(table, "level ~ day")))


def test_a_curve_that_is_flat_at_the_mean_is_not_called_no_link():
    x = np.linspace(-3, 3, 80)
    errors = noise(40)
    results = fit({"x": x, "y": -(x**2) + np.r_[errors, errors[::-1]]}, "y ~ x + I(x**2)")
    assert "along a curve" in headline(results)
    assert "peaks where x is about 0" in text(results, "answer")


def test_an_unclear_answer_gives_both_ends_and_never_says_none():
    table = pd.DataFrame({"x": noise(200, 1), "y": noise(200, 2)})
    results = fit(table, "y ~ x")
    low, high = results.answer.step * smf.ols("y ~ x", table).fit().conf_int().loc["x"]
    assert headline(results) == "No clear link between x and y"
    assert f"−{-low:.2f} to +{high:.2f} (95% interval), includes zero" in text(results, "answer")


def test_fifty_predictors_of_noise_give_no_answer_and_a_flattered_r_squared():
    table = pd.DataFrame(np.random.default_rng(4).normal(size=(90, 51))).add_prefix("x")
    results = fit(table, "x0 ~ .", goal="effect")
    assert headline(results) == "No single predictor is clearly linked to x0"
    assert "no better than the average" in text(results, "reliability")


def test_a_model_without_predictors_gives_the_mean():
    values = 5 + noise(50)
    assert headline(fit({"y": values}, "y ~ 1")) == f"y is about {values.mean():.2f} on average"


def test_a_serious_finding_takes_the_headline_and_no_estimate_or_green_is_shown():
    x = np.arange(1.0, 41)
    criteria = [{"name": "Rises", "require": 'ci_low("x") > 0'}]
    table = {"x": x, "y": x**2 + noise(40)}
    results = fit(table, "y ~ x", criteria=criteria)
    assert results.answer.status == "unreliable" and results.criteria[0].passed
    assert headline(results).startswith("No reliable answer.") and "curve" in headline(results)
    assert not re.search(r"\d", text(results))
    assert (
        "\n## No reliable answer." in written(["md"], table, "y ~ x", criteria=criteria)["report.md"].decode()
    )
    assert marks(results) and "fine" not in marks(results)


def test_a_fragile_answer_says_so_first():
    x = np.linspace(-1, 1, 200)
    errors = np.resize([1, -1, -1, 1], 200) * x**2
    fragile = fit({"x": x, "y": errors + 0.125 * x}, "y ~ x", {"covariance": "classical"})
    assert fragile.answer.status == "fragile"
    assert headline(fragile).startswith("Not firm:")
    assert "Not without more evidence" in text(fragile, "reliability")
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
        f"Not met Fit (Plan 2): the share of variation explained is {100 * reference.rsquared:.1f}% "
        "(required: at least 90%). "
        f"Not met Gap: the likely range ({low:.1f}% to {high:.0f}%) "
        "is not inside the limit of 5% either way. "
        "Met Enough: the number of rows is 300 (required: at least 100)."
    )
    assert marks(results)[2] != "fine"
    files = written(["md"], pay(), "log(wage) ~ sex", {"covariance": "classical"}, criteria=criteria)
    assert "\n## Criteria: Failed · " in files["report.md"].decode()


def test_a_forecast_leads_with_actual_against_expected():
    results = analysed(pay(), {"model": {"formula": "wage ~ education"}, "predict": {"path": "next.csv"}})
    new = pay(seed=5, n=30)
    ratio = new.wage.mean() / smf.ols("wage ~ education", pay()).fit().predict(new).mean()
    side = "above" if ratio > 1 else "below"
    assert headline(results) == f"Wage ran {100 * abs(ratio - 1):.1f}% {side} what the model expected"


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
    assert re.search(r"detection limit is .* ng/mL.* B Not detected –", text(results, "answer"))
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
    x = np.arange(1.0, 41)
    results = fit(
        {"x": x, "y": x**2 + noise(40)},
        "y ~ x",
        accept=[{"finding": "curvature", "reason": "Known saturation"}],
    )
    assert "a steeper one. Accepted: Known saturation." in text(results, "reliability")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_finding_that_can_warn_has_a_problem_and_a_next_step(language):
    named, concerns, findings = set(), {}, {}
    for path in (ROOT / "templates/text" / language).rglob("*.yaml"):
        texts = yaml.safe_load(path.read_text("utf-8"))
        namespaces = {path.stem: texts} if path.parent.name == language else texts
        named |= set(namespaces.get("common", {}).get("findings", {}))
        concerns |= namespaces.get("concerns", {})
        findings |= namespaces.get("findings", {})

    def has(code, text):
        """For the finding as a whole, or for each of its variants."""
        own, variants = concerns.get(code, {}), findings.get(code)
        return text in own or (
            isinstance(variants, dict) and all(text in own.get(each, {}) for each in variants)
        )

    assert "curvature" in named
    named -= {"limited_search", "named_like_total", "unlabelled_total"}  # only notes, in this release
    assert [code for code in named if not (has(code, "problem") and has(code, "next"))] == []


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
    if outcomes := re.match(r"c\(([^,]+),", settings["model"]["formula"]):
        settings["outcome"] = outcomes[1]
    groups = [None]
    if by := settings.get("by"):
        groups = pd.read_csv(path.parent / settings["data"]["path"])[by].unique().tolist()
    for group in groups:
        results = regreport.run(settings | {"group": group}, out=tmp_path / str(group), formats=["json"])
        printed = re.sub(r'<a class="evidence".*?</a>', "", page_of(results))  # links for the screen
        words = text_of(printed.partition("<body")[2].partition(">")[2].partition("<nav")[0])
        assert 80 < len(words.split()) + len(lettering(results.figure("answer")).split()) <= 300
        assert not CODE.search(text(results))


def test_a_full_page_loses_minor_results_in_the_pdf_alone():
    report = {"paper": "Letter", "sign_off": ["Author", "Checker", "Reviewer", "Approver"], "detail": "brief"}
    criteria = [{"name": f"Rule {number}", "require": "n > 1"} for number in range(3)]
    model = {"formula": "log(wage) ~ sex + education + age + I(age**2)", "focus": "sex"}
    head = {"title": "W" * 60, "purpose": "Wwwwwwwwwwwwwww " * 8}
    files = reported(["pdf", "html"], pay(), head | {"model": model, "criteria": criteria, "report": report})
    first = pypdf.PdfReader(io.BytesIO(files["report.pdf"])).pages[0].extract_text()
    on_screen = files["report.html"].decode().partition("<nav")[0]
    minor = re.findall(
        r"<tr><td[^>]*>(.*?)</td>", on_screen.partition('class="part-more')[2].partition("</table>")[0]
    )[-1]
    caption = text_of(re.search(r"<figcaption>(.*?)</figcaption>", on_screen)[1])
    assert text_of(minor) not in text_of(first)
    assert caption[:20] in first and "Next:" in first and "Approver" in first


def with_answer(results, value, width):
    size = replace(
        results.answer.per_step, estimate=value, ci_low=value - width / 2, ci_high=value + width / 2
    )
    return replace(results, answer=replace(results.answer, per_step=size))


def test_a_fraction_of_a_korean_multiple_is_given_in_won():
    results = fit(DELIVERY, "time ~ distance", language="ko", variables={"time": {"unit": "만 원"}})
    assert "6,750원" in headline(with_answer(results, 0.675, 0.05))


def rows_counted(noun, count, language):
    """The byline counts the rows, and the changes count the one that is new."""
    table = pd.DataFrame({"y": np.arange(count) ** 2.0})
    settings = {"model": {"formula": "y ~ 1"}, "language": language, "report": {"row_noun": noun}}
    files = reported(["md"], table, settings, baseline=analysed(table[:-1], settings))
    return files["report.md"].decode().replace("\xa0", " ")


@pytest.mark.parametrize(
    ("noun", "count", "language", "expected"),
    [
        ("employee", 1630, "en", "1,630 employees"),
        ("employees", 9, "en", "(?i)one employee\\b"),
        ("delivery", 5, "en", "5 deliveries"),
        ("batch", 4, "en", "4 batches"),
        ({"one": "mouse", "other": "mice"}, 4, "en", "4 mice"),
        ("직원", 630, "ko", "직원 630명"),
        ("병원", 12, "ko", "병원 12곳"),
        ("월", 6, "ko", "6개월"),
        ("point", 6, "ko", "관측값 6개"),
        ("직원", 6, "en", "6 rows"),
    ],
)
def test_rows_are_counted_in_the_user_s_word_if_it_is_in_the_report_s_language(
    noun, count, language, expected
):
    assert re.search(expected, rows_counted(noun, count, language))
