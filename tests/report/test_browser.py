"""The HTML in a real Chromium. REGREPORT_AXE names axe-core's axe.min.js."""

import csv
import io
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from pypdf import PdfReader
from report.page_samples import HOSTILE, sample, sample_file

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AXE = os.environ.get("REGREPORT_AXE")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
SMALL_PHONE, TABLET = {"width": 360, "height": 740}, {"width": 800, "height": 1000}
CASES = [("review", "en"), ("calibration", "ko"), ("hostile", "en")]

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH"),
    pytest.mark.xdist_group("browser"),
]
every_case = pytest.mark.parametrize("case", CASES, ids="-".join)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    paths = {case: tmp_path_factory.mktemp("browser") / "report.html" for case in CASES}
    for case, path in paths.items():
        path.write_text(sample_file("html", *case), "utf-8")
    return {case: path.as_uri() for case, path in paths.items()}


@pytest.fixture
def visit(browser, addresses):
    """Opens a report, by default with scripts off. The tab's `requested` is all else that it asked for."""
    tabs = []

    def open_tab(case=CASES[0], viewport=DESKTOP, scripts=False, theme="light"):
        tab = browser.new_page(
            viewport=viewport, offline=True, java_script_enabled=scripts, color_scheme=theme
        )
        tabs.append(tab)
        tab.requested = []
        tab.on("request", lambda sent: tab.requested.append(sent.url))
        tab.goto(addresses[case])
        tab.requested.remove(addresses[case])
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()


@every_case
def test_no_request_leaves_the_page_and_every_plot_shows_once(visit, case):
    tab = visit(case)
    assert [address for address in tab.requested if not address.startswith("data:")] == []
    assert tab.locator("script").count() == 0
    assert tab.locator("svg.plot:visible").count() == tab.locator("figure").count() > 5
    targets = tab.evaluate("[...document.querySelectorAll('use, a')].map(each => each.getAttribute('href'))")
    ids = tab.evaluate("[...document.querySelectorAll('[id]')].map(each => each.id)")
    assert len(set(ids)) == len(ids)
    assert {target[1:] for target in targets if target.startswith("#")} <= set(ids)


@every_case
@pytest.mark.parametrize("viewport", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_section_scrolls_sideways(visit, case, viewport):
    tab = visit(case, viewport)
    tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for name in tab.evaluate("[...document.querySelectorAll('section')].map(each => each.id)"):
        tab.evaluate("name => location.hash = name", name)
        assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
    hidden = tab.locator("#summary .table").evaluate_all("all => all.map(t => t.scrollWidth - t.clientWidth)")
    assert not any(hidden)


def test_on_a_phone_the_answer_is_on_the_first_screen_and_the_rest_is_a_tap_away(visit):
    tab = visit(viewport=PHONE)
    answer = tab.locator("#summary h2 + *").bounding_box()
    assert answer["y"] + answer["height"] < PHONE["height"]
    assert tab.evaluate("document.documentElement.scrollHeight") < 4 * PHONE["height"]
    plot = tab.locator("#trust svg.plot").first
    assert not plot.is_visible()
    tab.click("#trust h2 a")
    assert plot.is_visible()
    assert (
        plot.locator("text").last.evaluate("text => 8.5 * Math.hypot(text.getCTM().a, text.getCTM().b)") >= 8
    )


@pytest.mark.parametrize("viewport", [PHONE, TABLET, DESKTOP], ids=["phone", "tablet", "desktop"])
def test_the_contents_stay_within_reach(visit, viewport):
    tab = visit(viewport=viewport)
    tab.evaluate("location.hash = 'trust'")
    way = tab.locator(".to-contents:visible").or_(tab.locator("nav a:visible")).last
    assert 0 < way.bounding_box()["y"] < viewport["height"]


def test_lessons_are_folded_on_screen_and_open_in_print(visit):
    tab = visit()
    assert tab.locator(".lesson").count() > 10
    assert tab.locator(".worked:visible").count() == 0
    printed = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(tab.pdf())).pages)
    assert printed.count("This run") == tab.locator(".lesson").count()
    assert "Save as CSV" not in printed
    tab.locator(".lesson:has(.worked) summary").first.click()
    assert tab.locator(".worked:visible").count() > 0


def test_a_term_explains_itself_where_it_stands(visit):
    term = visit().locator("#trust .term", has_text="residual").first
    shown = "term => getComputedStyle(term, '::after').content"
    assert term.evaluate(shown) == "none"
    term.focus()
    assert "fitted" in term.evaluate(shown)


def test_pointing_at_a_point_gives_its_row_number(visit):
    tab, points = visit(), sample(*CASES[0]).plot_data.residuals.points
    highest = int(points.y.argmax())
    dot = tab.locator("figure:has-text('Residuals:') .rows circle").nth(highest)
    dot.hover()
    assert tab.evaluate("document.querySelector('circle:hover').textContent") == f"Row {points.rows[highest]}"


def test_a_table_is_saved_with_its_numbers_as_numbers(visit):
    tab, results = visit(CASES[2]), sample(*CASES[2])
    with tab.expect_download() as download:
        tab.locator("#model .save").first.click()
    _, *rows = csv.reader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig")))
    assert any(HOSTILE in row[0] for row in rows)
    saved = [float(row[1]) for row in rows if row[1][-1:].isdigit() and float(row[1])]
    assert saved == pytest.approx([each.estimate for each in results.coefficients], rel=1e-2)


def greys(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("L"))


def test_a_dark_theme_turns_the_page_and_its_plots_but_not_its_print(visit):
    light, dark = (greys(visit(theme=theme).locator("#summary svg.plot")) for theme in ("light", "dark"))
    assert light[-1, 0] == 255 and np.median(light) > 230 and light.min() < 70
    assert np.median(dark) < 40 and dark.max() > 180
    tab = visit(theme="dark")
    tab.emulate_media(media="print")
    assert np.median(greys(tab.locator("#summary"))) > 230


BROKEN_WORDS = """heading => {
  const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/[\\p{L}-]+/gu)) {
    const range = new Range();
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
  }
  return broken;
}"""


@every_case
def test_no_word_breaks_in_a_phones_table_header(visit, case):
    tab = visit(case, SMALL_PHONE)
    for name in tab.evaluate("[...document.querySelectorAll('section')].map(each => each.id)"):
        tab.evaluate("name => location.hash = name", name)
        assert tab.locator(f"#{name} th").evaluate_all(f"all => all.flatMap({BROKEN_WORDS})") == []


def test_every_statement_on_whether_to_rely_leads_to_its_evidence(visit):
    tab = visit(viewport=PHONE)
    assert tab.locator(".answer a.evidence").get_attribute("href") == "#model"
    statements = tab.locator(".part-reliability .notice")
    assert statements.locator("a.evidence").count() == statements.count() > 2
    statements.filter(has_text="accounts for").locator("a.evidence").click()
    assert tab.locator("#explained table").first.is_visible()


@pytest.mark.skipif(not AXE, reason="REGREPORT_AXE is not set")
@every_case
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, case, viewport, theme):
    tab = visit(case, viewport, scripts=True, theme=theme)
    tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    tab.add_script_tag(content=Path(AXE).read_text(encoding="utf-8"))
    violations = tab.evaluate("axe.run({resultTypes: ['violations']}).then(outcome => outcome.violations)")
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert [(found["id"], found["nodes"][0]["html"][:200]) for found in serious] == []
