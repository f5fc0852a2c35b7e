"""The pages as WeasyPrint lays them out."""

import re
from urllib.parse import quote

import pytest
from internals import ReportPage, Wording, catalogue, embed_fonts, keep_words_whole, load_weasyprint
from report.page_samples import NAMES, analysed, line, sample
from weasyprint import HTML

MM = 96 / 25.4


def laid_out(results, first_page_only=False):
    """Blank pictures of the right size stand in for the plots."""
    wording = Wording.for_config(results.config)
    page = ReportPage(results, wording, catalogue.plan(results, wording))
    html = page.html(on_screen=False)
    if first_page_only:
        html = html.partition("<nav")[0]
    for address, frame in page.plots.frames().items():
        blank = quote(re.sub(b"<image.*?/>", b"", frame))
        html = html.replace(f'src="{address}"', f'src="data:image/svg+xml,{blank}"')
    fonts = load_weasyprint().text.fonts.FontConfiguration()
    return HTML(string=embed_fonts(keep_words_whole(html))).render(font_config=fonts).pages


def texts(page):
    return [box for box in page._page_box.children[0].descendants() if hasattr(box, "text")]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        *((name, "en") for name in NAMES),
        *((name, "ko") for name in ("review", "multiple", "hostile", "crowded")),
    ],
)
def test_the_summary_fits_on_one_page(name, language):
    assert len(laid_out(sample(name, language), first_page_only=True)) == 1


@pytest.mark.parametrize("name", ["delivery", "calibration", "log_log", "hinge"])
def test_the_chart_of_page_one_takes_the_room_that_is_left(name):
    (page,) = laid_out(sample(name), first_page_only=True)
    (chart,) = (box for box in page._page_box.descendants() if box.element_tag == "img")
    left_over = page.height - 22 * MM - max(box.position_y + box.height for box in texts(page))
    assert chart.height > 80 * MM or left_over < 20 * MM


@pytest.mark.parametrize("name", ["huge_offset", "review"])
def test_nothing_is_clipped_and_no_heading_or_step_is_stranded(name):
    for page in laid_out(sample(name)):
        boxes = texts(page)
        assert max(box.position_x + box.width for box in boxes) <= page.width - 19.5 * MM
        assert not re.fullmatch(r"h\d|dt|th", boxes[-1].element_tag)
        steps = [box.text for box in boxes if box.element_tag == "dt"]
        assert steps.count("Question") == steps.count("Formula")  # a lesson may run on only after these


def test_yaml_keeps_its_indentation_before_hangul():
    variables = {"x": {"label": "a"}, "거리": {"label": "b"}}
    table = line([1, 2, 4, 5], [1, 3, 2, 6]).assign(거리=[1, 0, 2, 7])
    results = analysed(table, {"model": {"formula": "y ~ x + 거리"}, "variables": variables})
    boxes = [box for page in laid_out(results) for box in texts(page)]
    latin, hangul = (
        next(box for box in boxes if box.text.strip().startswith(key)) for key in ("x:", "거\u2060리\u2060:")
    )
    assert hangul.position_x - latin.position_x == pytest.approx(2 * latin.width / len(latin.text))
