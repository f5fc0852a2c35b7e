"""Results first and the working after: the three levels of detail, and their pages."""

import io
import re
from functools import cache

import job_generator
import numpy as np
import pandas as pd
import pytest
import yaml
from pypdf import PdfReader
from report.page_reading import section_of, table_of
from report.page_samples import SAMPLES, analysed, page, page_of, reported
from support import ROOT, statuses, verify

import regreport

MOST_PAGES = {"summary": 1, "brief": 6, "full": 11}
RESULTS = ["data", "explained", "model", "chance", "trust", "survival", "limits"]


def sections(html):
    return re.findall(r'<section id="(\w+)"', html)


def delivery(detail):
    table, settings = SAMPLES["delivery"]()
    return table, settings | {"report": {"detail": detail}}


@cache
def example(name, detail, language):
    config = yaml.safe_load((ROOT / f"configs/{name}.yaml").read_text("utf-8"))
    table = pd.read_csv(ROOT / "configs" / config["data"].pop("path"))
    config |= {"language": language, "report": config.get("report", {}) | {"detail": detail}}
    return PdfReader(io.BytesIO(reported(["pdf"], table, config)["report.pdf"]))


@pytest.mark.quick
@pytest.mark.parametrize(
    ("detail", "after_page_one"),
    [("summary", []), ("brief", [*RESULTS, "audit"]), ("full", [*RESULTS, "audit", "working", "glossary"])],
)
def test_each_detail_has_its_parts_and_no_dead_link(detail, after_page_one):
    html = page_of(analysed(*delivery(detail)))
    assert sections(html) == ["summary", *after_page_one]
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))
    assert 'class="steps"' not in html.partition('<section id="working">')[0]


@pytest.mark.quick
def test_one_block_gives_the_fit_and_each_statistic_leads_to_its_lesson():
    html = page("delivery")
    block = table_of(html, "What it means here")[1:]
    assert [value for _, value, _ in block] == ["5", "0.952", "0.936", "17.5", "59.41"]
    assert all(meaning.endswith(".") for *_, meaning in block)
    results, _, working = html.partition('<section id="working">')
    links = dict(re.findall(r'<td[^>]*><a href="#(lesson-[^"]+)">([^<]*)</a>', results))
    assert list(links.values()) == [
        "R²",
        "Adjusted R²",
        "Residual SE, s",
        "F",
        "Standard error",
        "95% interval",
        "t",
    ]
    assert all(f'id="{anchor}"' in working for anchor in links)


@pytest.mark.quick
def test_what_does_not_apply_is_not_said():
    html = page("multiple")
    assert "AIC" not in html.partition('<section id="glossary">')[0].partition("<main>")[2]
    results = html.partition("</nav>")[2].partition('<section id="audit">')[0]
    assert "nothing needs doing" not in results
    assert "Collinearity" not in section_of(page("delivery"), "trust")
    assert page("delivery").partition("</nav>")[2].partition('id="audit"')[0].count("<figure") == 3


@pytest.mark.quick
def test_of_many_pairs_only_the_clearest_are_listed():
    month = np.tile(np.arange(12), 8)
    y = 10 * (month == 7) + np.random.default_rng(1).normal(size=96)
    table = pd.DataFrame({"kind": [f"kind {chr(97 + each)}" for each in month], "y": y})
    html = page_of(analysed(table, {"model": {"formula": "y ~ kind"}}))
    pairs = table_of(html.partition('<section id="chance">')[2], "Comparison")[1:]
    assert len(pairs) == 10
    assert all("kind h" in comparison for comparison, *_ in pairs)
    assert "10 clearest of 66 pairs" in section_of(html, "chance")


@pytest.mark.parametrize(
    ("name", "detail", "language"),
    [
        ("pay_gap", "summary", "ko"),
        ("pay_gap", "brief", "en"),
        ("pay_gap", "full", "ko"),
        ("delivery", "full", "en"),
        ("calibration", "full", "en"),
        ("satisfaction", "brief", "ko"),
        ("speed_limit", "full", "en"),
    ],
)
def test_the_examples_keep_to_their_pages(name, detail, language):
    assert len(example(name, detail, language).pages) <= MOST_PAGES[detail]


def test_what_gives_way_on_paper_is_named():
    text = " ".join(" ".join(each.extract_text() for each in example("pay_gap", "brief", "en").pages).split())
    left_out = re.findall(
        "“(.*?)”", text.partition("only in the HTML report:")[2].partition("Audit record")[0]
    )
    assert "Numeric variables" in left_out
    assert all(text.count(name) == 1 for name in left_out)
    assert "The config" not in left_out


@pytest.mark.parametrize(("seed", "detail"), [(1, "full"), (2, "brief"), (7, "brief"), (9, "full")])
def test_generated_jobs_keep_to_their_pages(seed, detail, tmp_path, monkeypatch):
    job = job_generator.generate(seed)
    job.settings["report"]["detail"] = detail
    job.settings.pop("by", None)
    monkeypatch.setenv(job_generator.URL_VARIABLE, f"sqlite:///{tmp_path}/data.db")
    config, out = tmp_path / "config.yaml", tmp_path / "runs" / "{date}"
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    regreport.run(config, job_generator.write(job, tmp_path, without_last=9), out=out, formats=["json"])
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    regreport.run(config, job_generator.write(job, tmp_path), out=out, formats=["pdf"])
    assert len(PdfReader(max(tmp_path.rglob("report.pdf"))).pages) <= MOST_PAGES[detail]


def test_two_hundred_coefficients_add_only_their_table():
    random = np.random.default_rng(4)
    table = pd.DataFrame(random.normal(size=(600, 199)).round(3)).add_prefix("x")
    table["y"] = table.x0 + random.normal(size=600)
    settings = {"model": {"formula": "y ~ .", "focus": "x0"}, "report": {"detail": "brief"}}
    pdf = PdfReader(io.BytesIO(reported(["pdf"], table, settings)["report.pdf"]))
    texts = [each.extract_text() for each in pdf.pages]
    start = next(place for place, text in enumerate(texts) if "All 200 coefficients" in text)
    assert start <= MOST_PAGES["brief"]
    assert len(texts) - start <= 5


def test_the_r_code_is_attached_to_the_pdf_and_folded_in_the_html(tmp_path):
    table, settings = delivery("brief")
    table.to_csv(tmp_path / "data.csv", index=False)
    regreport.run(settings | {"data": {"path": tmp_path / "data.csv"}}, out=tmp_path, formats=["pdf", "html"])
    pdf = PdfReader(tmp_path / "report.pdf")
    assert b"lm(" in pdf.attachments["refit.R"][0]
    assert not any("lm(" in each.extract_text() for each in pdf.pages)
    assert re.search(
        r"(?s)<details.*?refit\.R.*?lm\(.*?</details>", (tmp_path / "report.html").read_text("utf-8")
    )


def test_page_one_alone_verifies(tmp_path):
    table, settings = delivery("summary")
    table.to_csv(tmp_path / "data.csv", index=False)
    regreport.run(settings | {"data": {"path": tmp_path / "data.csv"}}, out=tmp_path, formats=["pdf"])
    found = statuses(verify(tmp_path / "report.pdf", tmp_path / "data.csv"))
    assert (found["Attachments"], found["Pages"]) == ("ok", "ok")


def test_a_template_that_leaves_out_the_working_leaves_out_the_links_to_it(tmp_path):
    packaged = (ROOT / "templates/report.html").read_text("utf-8")
    own = packaged.replace("{% block main %}", "{% block main %}{% set sections = sections[:4] %}")
    (tmp_path / "report.html").write_text(own, "utf-8")
    html = page_of(analysed(*delivery("full")), tmp_path)
    assert sections(html) == ["summary", "data", "explained", "model"]
    assert set(re.findall(r'<a [^>]*href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))
