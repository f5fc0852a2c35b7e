"""What the HTML offers beyond the PDF, as far as that can be seen without a browser."""

import csv
import io
import re
from decimal import Decimal
from urllib.parse import unquote

import numpy as np
import pandas as pd
from report.own_templates import made_from
from report.page_reading import read_number, text_of
from report.page_samples import sample_file
from support import survey, written

import regreport


def saved_tables(html):
    """Each table's cells as printed, paired with those of its CSV file."""
    for table, address in re.findall(r'(?s)(<table>.*?</table>).*?charset=utf-8,([^"]*)', html):
        printed = [text_of(cell).strip() for cell in re.findall(r"(?s)<t[dh]\b.*?</t[dh]>", table)]
        rows = csv.reader(io.StringIO(unquote(address).removeprefix("\ufeff")))
        yield from zip(printed, (cell for row in rows for cell in row), strict=True)


def test_a_saved_number_is_one_that_a_spreadsheet_reads():
    pages = [sample_file("html", name) for name in ("calibration", "huge_offset", "near_perfect")]
    cells = [cell for html in pages for cell in saved_tables(html)]
    for kind in (r"−[\d,]+,\d{3}[.\d]*", r"\+[.\d]+%", r"[.\d]+ × 10⁻[⁰¹²³⁴⁵⁶⁷⁸⁹]+"):
        numbers = [(printed, saved) for printed, saved in cells if re.fullmatch(kind, printed)]
        assert numbers, kind
        for printed, saved in numbers:
            assert re.fullmatch(r"-?[.\d]+(E-\d+|%)?", saved)
            assert Decimal(saved.rstrip("%")) == read_number(printed.rstrip("%").replace(" ", "\xa0"))
            assert saved.endswith("%") == printed.endswith("%")
    assert ("< 0.0001", "< 0.0001") in cells


def test_a_saved_text_is_never_a_formula():
    texts = ['=HYPERLINK("x")', "+1+1", "-2+3", "@SUM(A1)", "\t=1", "＝1"]
    settings = {
        "variables": {"x": {"label": "=head"}},
        "criteria": [{"name": text, "require": "r_squared > 0"} for text in texts],
        "predict": {"rows": [{"x": 2}]},
    }
    html = written(["html"], survey(), "y ~ x", **settings)["report.html"].decode()
    cells = [saved for _, saved in saved_tables(html)]
    assert {f"'{text}" for text in [*texts, "=head"]} <= set(cells)
    assert not set(texts) & set(cells)


def explained(*texts, language="en"):
    page = "\n".join(f'{{{{ explained("{text}") }}}}' for text in texts)
    return made_from({"report.html": page}, "html", language=language).decode().split("\n")


def test_a_term_is_explained_once_whole_and_escaped():
    text = "<b> Robust standard errors, a standard error, another standard error; intercepted"
    marked, again = explained(text, "standard error")
    assert re.findall(r'">([^<]*)</span>', marked) == ["Robust standard errors", "standard error"]
    assert text_of(marked) == text
    assert again == "standard error"


def test_each_section_explains_its_terms_afresh():
    sections = sample_file("html", "delivery").split("<section")
    counts = [len(re.findall(r'(?i)">residuals?</span>', section)) for section in sections]
    assert max(counts) == 1 < sum(counts)


def test_a_korean_term_is_found_before_its_particle_but_not_inside_a_word():
    (marked,) = explained("프로그램의 잔차는 신뢰구간을", language="ko")
    assert re.findall(r'">([^<]*)</span>', marked) == ["잔차", "신뢰구간"]


def test_a_lead_that_another_analysis_reverses_links_to_that_analysis(tmp_path):
    age, noise, error = np.random.default_rng(0).normal(size=(3, 400))
    table = pd.DataFrame({"age": age, "x": age + 0.5 * noise, "y": 3 * age - 0.5 * noise + error})
    results = regreport.run({"model": {"formula": "y ~ x"}}, table, out=tmp_path, formats=["html"])
    assert re.search(r'class="evidence" href="#(.*?)"', results.files[0].read_text("utf-8"))[1] == "survival"


def test_only_a_groups_report_links_to_an_index(tmp_path):
    config = {"model": {"formula": "y ~ x"}, "by": "h", "output": {"formats": ["html"]}}
    regreport.run(config, data=survey(), out=tmp_path)
    assert 'href="../index.html"' in (tmp_path / "yes/report.html").read_text("utf-8")
    assert (tmp_path / "index.html").exists()
    assert "index.html" not in sample_file("html", "delivery")


def test_a_template_that_takes_a_plot_by_its_address_gets_an_image(tmp_path):
    pictures = "{% for s in sections %}{% for p in s.blocks if p.uri is defined %}"
    page = f'<head></head>{pictures}<img src="{{{{ p.uri }}}}">{{% endfor %}}{{% endfor %}}'
    (tmp_path / "report.html").write_text(page)
    html = sample_file("html", "delivery", templates=tmp_path)
    assert set(re.findall(r'src="([^,]*)', html)) == {"data:image/svg+xml;base64"}
