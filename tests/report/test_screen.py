"""What the HTML offers beyond the PDF, as far as that can be seen without a browser."""

import csv
import io
import re
from urllib.parse import unquote

import pytest
from internals import Table, Terms, Wording, csv_address
from report.page_reading import text_of
from report.page_samples import sample_file
from support import survey

import regreport


def saved(cell, align):
    address = csv_address(Table("", ["=head"], [[cell]], align))
    head, row = csv.reader(io.StringIO(unquote(address.partition(",")[2], "utf-8").removeprefix("\ufeff")))
    assert head == ["'=head"]
    return row[0]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("−1,234.50", "-1234.50"),
        ("+1.7%", "1.7%"),
        ("2.5\xa0×\xa010⁻⁹", "2.5E-9"),
        ("<\xa00.0001", "< 0.0001"),
    ],
)
def test_a_saved_number_is_one_that_a_spreadsheet_reads(cell, expected):
    assert saved(cell, "r") == expected


@pytest.mark.parametrize("align", "lr")
@pytest.mark.parametrize("text", ['=HYPERLINK("x")', "+1+1", "-2+3", "@SUM(A1)", "\t=1", "＝1"])
def test_a_saved_text_is_never_a_formula(text, align):
    assert saved(text, align) == f"'{text}"


def test_a_term_is_explained_once_whole_and_escaped():
    terms = Terms(Wording("en"))
    text = "<b> Robust standard errors, a standard error, another standard error; intercepted"
    marked = terms.explain(text)
    assert re.findall(r'">([^<]*)</span>', marked) == ["Robust standard errors", "standard error"]
    assert text_of(marked) == text
    assert "<span" not in terms.explain("standard error")
    terms.forget()
    assert "<span" in terms.explain("standard error")


def test_a_korean_term_is_found_before_its_particle_but_not_inside_a_word():
    marked = Terms(Wording("ko")).explain("프로그램의 잔차는 신뢰구간을")
    assert re.findall(r'">([^<]*)</span>', marked) == ["잔차", "신뢰구간"]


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
