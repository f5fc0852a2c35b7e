"""report.md, the index, the terminal summary, results.json and predictions.csv."""

import csv
import io
import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import (
    JOINER,
    GroupIndex,
    GroupOutcome,
    PredictionColumns,
    Wording,
    changes_markdown,
    index_html,
    index_json,
    index_markdown,
    inert,
    predictions_csv,
    summary_markdown,
    terminal_index,
)
from markdown_it import MarkdownIt
from report.page_reading import text_of
from report.page_samples import HOSTILE, NAMES, SAMPLES, analysed, reported, sample, sample_file
from support import ROOT, survey

import regreport

ENGLISH = Wording("en")
GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
INDEX = GroupIndex(
    "site",
    [
        GroupOutcome("서울 1", "서울 1", "passed", 24, 0.9996, [], [], "a" * 64, None),
        GroupOutcome(HOSTILE, "b", "failed", 24, 0.5, ["Fit"], ["curvature"], "b" * 64, None),
        GroupOutcome("C", "C", "refused", None, None, [], [], None, "Row 7 holds 'secret'."),
    ],
    rows_without_group=2,
    fingerprint="f" * 64,
)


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
    for part in ("higher for each extra", "Since last time", "Can I rely on it?", "Next:", "Std. error"):
        assert part in text
    assert "Conclusion noise" in text_of(GITHUB.render(changes_markdown(sample("revised"), ENGLISH)))


def test_an_oversized_summary_is_cut_and_says_so():
    results = sample("review")
    long = replace(results.hypotheses[0], hypothesis="x" * 500, form=None)
    text = summary_markdown(replace(results, hypotheses=[long] * 200), ENGLISH)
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


def test_the_index_in_every_format():
    config = sample("delivery").config
    html, text = index_html(INDEX, config, ENGLISH), index_markdown(INDEX, config, ENGLISH)
    assert 'href="%EC%84%9C%EC%9A%B8%201/report.html"' in html
    assert "C/report.html" not in html
    assert HOSTILE in text_of(html)
    assert "secret" in html
    assert "secret" not in text
    for page in (html, text):
        assert "One group fails a criterion. One group could not be analysed." in page
        assert "0.9996" in page
        assert INDEX.fingerprint in page
    assert terminal_index(INDEX, ENGLISH).split("\n")[2] == f"  {HOSTILE}: Not met: Fit; curvature"
    assert json.loads(index_json(INDEX))["fingerprint"] == INDEX.fingerprint


def test_an_index_leads_with_its_answers(tmp_path):
    energy = regreport.run(ROOT / "configs/energy.yaml", out=tmp_path / "energy", formats=["md"])
    lead = "Workshop: Monthly energy use ran 39.5% above"
    assert lead in (tmp_path / "energy/index.md").read_text("utf-8").split("\n")[1]
    assert terminal_index(energy, ENGLISH).startswith(lead)

    random = np.random.default_rng(0)
    table = {"g": np.repeat(np.arange(20), 30), "x": random.normal(size=600), "y": random.normal(size=600)}
    index = regreport.run({"by": "g", "model": {"formula": "y ~ x"}}, data=pd.DataFrame(table))
    assert index.clear_by_chance == pytest.approx(1)
    by_chance = "chance alone would give about one clear answer in the 20 groups that could be tested"
    assert by_chance in terminal_index(index, ENGLISH)
    assert all(
        "95% interval" in group["answer"]["sentence"] for group in json.loads(index_json(index))["groups"]
    )


def test_the_terminal_summary_is_plain_text():
    results = sample("review")
    variables = [replace(variable, label="\x1b[31m\rred") for variable in results.variables]
    text = repr(replace(results, variables=variables))
    assert all(line.isprintable() for line in text.split("\n"))
    assert "Not met: Gap" in text
    assert repr(sample("delivery")).startswith("Delivery time is about 43 minutes higher")


def test_results_json_differs_between_languages_in_its_sentences_alone():
    def without_sentences(record):
        said.extend(record.pop(key) for key in ("message", "sentence") if record.get(key))
        return record

    said = []
    english = sample("review")
    in_korean = replace(english, config=english.config.model_copy(update={"language": "ko"}))
    korean = json.loads(json.dumps(in_korean.to_dict()), object_hook=without_sentences)
    assert said and all("니다" in sentence for sentence in said)
    stored = json.loads(json.dumps(english.to_dict()), object_hook=without_sentences)
    assert korean == stored | {"config": stored["config"] | {"language": "ko"}}


def test_no_cell_of_predictions_csv_is_a_formula():
    labels = ["=1+1", " @SUM(A1)", "-x", "\t+1", 'a,"b"\n', None]
    columns = {"=name": labels, "estimate": np.array([-1.5, 0.1, np.nan, 1, 2, 3]), "row": np.arange(6)}
    rows = list(csv.reader(io.StringIO(predictions_csv(PredictionColumns(columns)).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["'=name", "'=1+1", "' @SUM(A1)", "'-x", "'\t+1", 'a,"b"\n', ""]
    assert [row[1] for row in rows[1:4]] == ["-1.5", "0.1", ""]
    assert [row[2] for row in rows[-2:]] == ["4", "5"]
