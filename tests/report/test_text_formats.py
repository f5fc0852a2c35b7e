"""report.md, the index, the terminal summary, results.json and predictions.csv."""

import csv
import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import inert
from markdown_it import MarkdownIt
from report.own_templates import made_from
from report.page_reading import text_of
from report.page_samples import HOSTILE, NAMES, SAMPLES, analysed, reported, sample, sample_file
from support import ROOT, fit, invoke, printed, survey, written

JOINER = "\u2060"  # unseen, it keeps GitHub from linking a mention
GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", NAMES)
def test_the_summary_is_short_timeless_and_carries_the_fingerprint(name, language):
    results, text = sample(name, language), sample_file("md", name, language)
    assert len(text) < 60_000
    assert results.provenance.run_time[:10] not in text
    assert text.startswith(f"<!-- regreport-fingerprint: {results.provenance.fingerprint} -->\n")


def test_the_summary_counts_the_findings_that_it_does_not_list():
    table = survey(30)[["x", "y"]].round(2).assign(name=[f"case {row}" for row in range(30)])
    table.loc[30] = table.x.sum(), table.y.sum(), "Total"
    files = reported(["md", "json"], table, {"data": {"id": "name"}, "model": {"formula": "y ~ x"}})
    assert "total_row" in [finding["code"] for finding in json.loads(files["results.json"])["findings"]]
    assert b"One more is in the full report." in files["report.md"]


def test_the_summary_has_verdict_conclusions_coefficients_and_changes():
    text = text_of(GITHUB.render(sample_file("md", "revised")))
    assert text.split()[:2] == ["Criteria:", "Passed"]
    for part in ("most strongly linked to", "Since last time", "Can I rely on it?", "Next:", "Std. error"):
        assert part in text


def test_a_diff_names_the_conclusion_that_changed(tmp_path):
    table = survey()
    for name, rows in (("old", table), ("new", table.assign(y=table.y + 9 * table.w))):
        (tmp_path / name).write_text(json.dumps(fit(rows, "y ~ x + w").to_dict()))
    assert "Conclusion w" in text_of(GITHUB.render(printed("diff", "old", "new", cwd=tmp_path)))


def test_an_oversized_summary_is_cut_and_says_so():
    page = "<details>\n\n" + 200 * f"{'x' * 500}\n" + "\n</details>"
    text = made_from({"report.md": page}, "md").decode()
    assert text.count("<details>") == text.count("</details>")
    assert len(text) < 60_000
    assert "cut short" in text


def test_names_of_rows_are_withheld_from_the_pull_request():
    table, config = SAMPLES["one_point_decides"]()
    named = {"data": {"id": "who"}, "report": {"row_details": True}}
    table = table.assign(who=[f"person-{i}" for i in range(11)])
    assert "person-10" in repr(analysed(table, config | named))
    assert b"person" not in reported(["md"], table, config | named)["report.md"]


def test_users_text_is_inert_in_markdown():
    text = sample_file("md", "hostile")
    html = GITHUB.render(text)
    assert not re.search(r"<(b|a|em)\b|<code>c<", html)
    assert not re.search(r"@octocat|#1|http://|(?<!<span>)\$", text)
    assert f"Met {HOSTILE} ({HOSTILE}): " in text_of(html).replace(JOINER, "")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>&|~$#@!-+=.: \nab1", "123", "&lt;", "가"]), max_size=8).map(
        "".join
    )
)
def test_any_text_renders_as_itself(text):
    html = GITHUB.render(inert(text))
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "span"}
    assert text_of(html).replace(JOINER, "").split() == text.split()


@pytest.mark.parametrize("text", ["+0.000133", "3.62\xa0~\xa05.00", "loq <= 1", "a * b", "R&D"])
def test_what_is_no_markup_is_not_escaped(text):
    assert inert(text) == text


def test_the_index_in_every_format(tmp_path):
    x = np.tile(np.arange(24.0), 3)
    wobble = np.resize([0.14, -0.14], 72)
    table = pd.DataFrame({"site": np.repeat(["서울 1", HOSTILE, "C"], 24), "x": x, "y": x + wobble})
    table.loc[24:47, "y"] += (x[:24] - 12) ** 2 / 6
    table.loc[51:, "x"] = None
    table.loc[[48, 49], "site"] = None
    table.to_csv(tmp_path / "data.csv", index=False)
    config = {"data": {"path": "data.csv"}, "by": "site", "model": {"formula": "y ~ x"}}
    config["criteria"] = [{"name": "Fit", "require": "r_squared > 0.9"}]
    (tmp_path / "config.yaml").write_text(json.dumps(config))
    terminal = invoke("run", "config.yaml", "--out", "out", "--format", "html,md,json", cwd=tmp_path).stdout
    html, text, stored = (
        (tmp_path / f"out/index.{kind}").read_text("utf-8") for kind in ("html", "md", "json")
    )
    index = json.loads(stored)
    (reason,) = (group["refusal"] for group in index["groups"] if group["refusal"])
    assert 'href="%EC%84%9C%EC%9A%B8%201/report.html"' in html
    assert "C/report.html" not in html
    assert HOSTILE in text_of(html)
    assert reason in text_of(html)
    assert reason not in text_of(GITHUB.render(text))  # it may quote a row
    for page in (html, text):
        assert " does not meet a criterion. Fit" in page and "C could not be analysed." in page
        assert "0.9996" in page
        assert index["fingerprint"] in page
    assert re.search(rf"(?m)^{re.escape(HOSTILE)}  .*Not met: Fit\n .*curvature", terminal)


def test_an_index_leads_with_its_answers(tmp_path):
    terminal = invoke(
        "run", ROOT / "configs/energy.yaml", "--out", tmp_path / "energy", "--format", "md"
    ).stdout
    lead = "Workshop: Monthly energy use ran 39.5% above"
    assert lead in (tmp_path / "energy/index.md").read_text("utf-8").split("\n")[1]
    assert terminal.startswith(lead)

    random = np.random.default_rng(0)
    table = {"g": np.repeat(np.arange(20), 30), "x": random.normal(size=600), "y": random.normal(size=600)}
    pd.DataFrame(table).to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "config.yaml").write_text("{data: {path: data.csv}, by: g, model: {formula: y ~ x}}")
    terminal = printed("run", "config.yaml", "--out", "out", "--format", "json", cwd=tmp_path)
    index = json.loads((tmp_path / "out/index.json").read_bytes())
    assert index["clear_by_chance"] == pytest.approx(1)
    by_chance = "chance alone would give about one clear answer in the 20 groups that could be tested"
    assert by_chance in terminal
    assert all("95% interval" in group["answer"]["sentence"] for group in index["groups"])


def test_the_terminal_summary_is_plain_text():
    table, settings = SAMPLES["review"]()
    variables = {name: {"label": "\x1b[31m\rred"} for name in settings["variables"]}
    text = repr(analysed(table, settings | {"variables": variables}))
    assert all(line.isprintable() for line in text.split("\n"))
    assert "Not met: Gap" in text
    assert repr(sample("delivery")).startswith("Delivery time is about 43 minutes higher")


def terminal_of(tmp_path, table, **config):
    table.to_csv(tmp_path / "data.csv", index=False)
    text = json.dumps({"data": {"path": "data.csv"}, **config})
    (tmp_path / "config.yaml").write_text(text)
    return printed("run", "config.yaml", "--out", "out", "--format", "json", cwd=tmp_path)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_terminal_aligns_a_table_whose_names_are_of_double_width(tmp_path, language):
    x, z, noise = np.random.default_rng(0).normal(size=(3, 200))
    table = pd.DataFrame({"온라인광고": x, "price": z, "y": 3 * x + z + noise})
    config = {"goal": "drivers", "language": language, "model": {"formula": "y ~ 온라인광고 + price"}}
    lines = terminal_of(tmp_path, table, **config).splitlines()
    rule = next(place for place, line in enumerate(lines) if line.startswith("---"))
    cells = {len(line) + len(re.findall("[가-힣]", line)) for line in lines[rule - 1 : rule + 3]}
    assert cells == {len(lines[rule])}
    assert lines[rule + 1].startswith("온라인광고") and lines[rule + 2].lower().startswith("price")


def test_the_terminal_gives_a_note_on_several_columns_once(tmp_path):
    numbers = np.random.default_rng(0).uniform(1000, 9000, size=(60, 4))
    table = pd.DataFrame(numbers, columns=list("yabc")).map("{:,.2f}".format)
    page, advice = terminal_of(tmp_path, table, model={"formula": "y ~ a + b + c"}).split("For the analyst\n")
    assert "thousands" not in page and advice.count("thousands separators") == 1
    note = next(line for line in advice.splitlines() if "thousands" in line)
    named = re.search(r"commas in (\w) .* The same goes for (\w), (\w) and (\w)\.", note)
    assert sorted(named.groups()) == list("abcy")


def test_results_json_differs_between_languages_in_its_sentences_alone():
    def without_sentences(record):
        said.extend(record.pop(key) for key in ("message", "sentence") if record.get(key))
        return record

    said = []
    english, in_korean = sample("review"), sample("review", "ko")
    korean = json.loads(json.dumps(in_korean.to_dict()), object_hook=without_sentences)
    assert said and all("니다" in sentence for sentence in said)
    stored = json.loads(json.dumps(english.to_dict()), object_hook=without_sentences)
    assert korean["config"] == stored["config"] | {"language": "ko"}
    assert korean == stored | {key: korean[key] for key in ("config", "provenance")}


def test_no_cell_of_predictions_csv_is_a_formula(tmp_path):
    labels = ["=1+1", "@SUM(A1)", "-x", "+1+1", 'a,"b"\nc', None]
    new = pd.DataFrame({"=name": labels, "x": [-1.5, 0.25, None, 1, 2, 3]})
    new.to_parquet(tmp_path / "new.parquet")
    table = {"=name": list("abcd"), "x": [1, 2, 3, 4], "y": [1, 2, 3, 4]}
    settings = {"data": {"id": "=name"}, "predict": {"path": tmp_path / "new.parquet"}}
    content = written(["json"], table, "y ~ x", **settings)["predictions.csv"].decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(content)))
    assert [row["'=name"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-x", "'+1+1", 'a,"b"\nc', ""]
    assert [float(row["estimate"]) for row in rows[:2]] == pytest.approx([-1.5, 0.25])
    assert rows[2]["estimate"] == ""
    assert [row["row"] for row in rows[-2:]] == ["5", "6"]
