"""The HTML in a real Chromium. REGREPORT_AXE names axe-core's axe.min.js."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from report.page_samples import sample

from regreport.render.files import Extras, render

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AXE = os.environ.get("REGREPORT_AXE")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(
    scope="module", params=[("review", "en"), ("calibration", "ko"), ("hostile", "en")], ids="-".join
)
def visit(request, browser, tmp_path_factory):
    """The report's tab, and every address that it asked for."""
    path = tmp_path_factory.mktemp("browser") / "report.html"
    path.write_bytes(render(sample(*request.param), ["html"], Extras())["report.html"])
    tab, requested = browser.new_page(viewport=PHONE, offline=True), []
    tab.on("request", lambda sent: requested.append(sent.url))
    tab.goto(path.as_uri())
    yield tab, [address for address in requested if address != path.as_uri()]
    tab.close()


def test_no_request_leaves_the_page_and_every_picture_shows(visit):
    tab, requested = visit
    assert [address for address in requested if not address.startswith("data:")] == []
    widths = tab.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) > 5
    assert all(widths)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_page_does_not_scroll_sideways(visit, viewport):
    tab, _ = visit
    tab.set_viewport_size(viewport)
    assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    hidden = tab.locator("#summary .table").evaluate_all("all => all.map(t => t.scrollWidth - t.clientWidth)")
    assert set(hidden) == {0}


@pytest.mark.skipif(not AXE, reason="REGREPORT_AXE is not set")
def test_axe_finds_nothing_serious(visit):
    tab, _ = visit
    tab.set_viewport_size(PHONE)
    tab.add_script_tag(content=Path(AXE).read_text(encoding="utf-8"))
    violations = tab.evaluate("axe.run({resultTypes: ['violations']}).then(outcome => outcome.violations)")
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert [(found["id"], found["nodes"][0]["html"][:200]) for found in serious] == []
