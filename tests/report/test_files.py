import base64
import gc
import io
import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest
import yaml
from PIL import Image
from pypdf import PdfReader
from support import attachments, written

import regreport
from regreport import Refusal

FORMATS = ["html", "pdf", "md", "json"]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10" {}</svg>'


def files_of(formats, columns, **settings):
    return written(formats, columns, "y ~ x", **{"report": {"detail": "brief"}} | settings)


def delivery(formats, **settings):
    return files_of(formats, {"x": [100, 200, 300, 400, 500], "y": [28, 56, 76, 142, 198]}, **settings)


@pytest.fixture
def config(tmp_path):
    (tmp_path / "data.csv").write_text("거리,y\n100,28\n200,56\n300,76\n400,142\n500,198\n", "utf-8")
    path = tmp_path / "config.yaml"
    path.write_text("{language: ko, data: {path: data.csv}, model: {formula: y ~ 거리}}", "utf-8")
    return path


def test_the_pdf_carries_its_config_and_results_but_not_the_data():
    files = delivery(FORMATS)
    assert set(files) == {"report.html", "report.pdf", "report.md", "results.json"}
    assert gc.isenabled()
    attached = attachments(files["report.pdf"])
    assert set(attached) == {"config.yaml", "refit.R", "results.json"}
    assert attached["results.json"] == files["results.json"]
    assert yaml.safe_load(attached["config.yaml"]) == json.loads(files["results.json"])["config"]
    addresses = re.findall(r'(?:src|srcset|href)="(#|[^",]*)', files["report.html"].decode())
    assert set(addresses) == {"#", "data:", "data:text/csv;charset=utf-8"}


def test_the_contents_give_the_page_on_which_each_section_starts():
    pdf = PdfReader(io.BytesIO(delivery(["pdf"], report={})["report.pdf"]))
    sections = [entry for entry in pdf.outline[1] if not isinstance(entry, list) and entry.title[0].isdigit()]
    assert len(sections) > 8
    contents = " ".join(pdf.pages[1].extract_text().split())
    for entry in sections:
        title, page = " ".join(entry.title.split()), pdf.get_destination_page_number(entry) + 1
        assert re.search(rf"{re.escape(title)} ?{page}\b", contents), title


def test_the_data_and_the_logo_are_attached_when_given(tmp_path, config):
    Image.new("CMYK", (30, 10)).save(tmp_path / "mark.jpg")
    report = {"detail": "brief", "logo": tmp_path / "mark.jpg", "embed_data": True}
    settings = {"data": {"path": tmp_path / "data.csv"}, "model": {"formula": "y ~ 거리"}, "report": report}
    regreport.run(settings, out=tmp_path, formats=["pdf"])
    pdf = (tmp_path / "report.pdf").read_bytes()
    assert attachments(pdf)["data.csv"] == (tmp_path / "data.csv").read_bytes()
    assert Image.open(io.BytesIO(attachments(pdf)["logo.png"])).size == (30, 10)
    (image,) = PdfReader(io.BytesIO(pdf)).pages[0].images
    raster = image.indirect_reference.get_object()
    assert (raster["/ColorSpace"], raster["/Interpolate"].value) == ("/DeviceRGB", False)


def test_another_process_folder_zone_locale_and_matplotlibrc_give_the_same_bytes(config, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    here = {path.name: path.read_bytes() for path in regreport.run(config, out=config.parent / "here").files}
    assert len(here) == len(FORMATS)
    elsewhere = config.parent / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "matplotlibrc").write_text("font.size: 20\nlines.linewidth: 5\ntimezone: Asia/Seoul\n")
    subprocess.run(
        [sys.executable, "-c", "import regreport; regreport.run('../config.yaml')"],
        cwd=elsewhere,
        env=os.environ | {"TZ": "Asia/Seoul", "LC_ALL": "C", "LANGUAGE": "tr", "PYTHONHASHSEED": "7"},
        check=True,
    )
    for name, content in here.items():
        assert (config.parent / "config_report" / name).read_bytes() == content, name


def test_json_and_markdown_load_no_drawing_library(config):
    program = (
        "import json, sys, regreport; results = regreport.run(sys.argv[1], formats=['json', 'md']);"
        "print(json.dumps([sorted(path.name for path in results.files), list(sys.modules)]))"
    )
    names, modules = json.loads(subprocess.check_output([sys.executable, "-c", program, config]))
    assert names == ["report.md", "results.json"]
    assert not {"matplotlib", "weasyprint", "uharfbuzz", "PIL"} & set(modules)
    assert not [name for name in modules if name.endswith(".forecaster")]  # which is slow to import


def test_a_file_named_in_a_users_text_is_not_read(tmp_path):
    """To ask for a file at all would end the run, as test_pdf.py shows."""
    Image.new("RGB", (4, 4)).save(tmp_path / "private.png")
    text = f'"></style><img src="{(tmp_path / "private.png").as_uri()}">'
    columns = {"x": [text, "b"] * 3, "y": [1, 5, 2, 7, 4, 6]}
    files = files_of(["pdf"], columns, title=text, variables={"y": {"label": text}})
    pages = PdfReader(io.BytesIO(files["report.pdf"])).pages
    assert "<img" in pages[0].extract_text()
    assert not any(page.images for page in pages)


def test_a_character_that_no_font_has_is_named_and_explained():
    files = delivery(["html", "pdf"], title="Launch 🚀")
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(files["report.pdf"])).pages]
    assert "Launch [U+1F680]" in pages[0]
    assert "Unicode number" in pages[-1].replace("\n", " ")
    assert "Launch 🚀" in files["report.html"].decode()


@pytest.mark.parametrize("rows", [2_000, 20_000], ids=["most dots", "ragged density"])
def test_the_files_stay_small(rows):
    x, noise = np.random.default_rng(0).uniform(size=(2, rows))
    columns = {"x": x, "y": x / 100 + noise, "t": np.arange(rows)}
    files = files_of(["html", "pdf"], columns, data={"order_by": "t"}, report={}, language="ko")
    assert max(map(len, files.values())) < 2_400_000


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("logo.png", "not a picture", "not a readable image"),
        ("logo.svg", "<svg", "not a readable SVG"),
        ("logo.svg", "<html/>", "not an SVG"),
        ("logo.svg", SVG.format('><image href="other.png"/>'), "another file"),
        ("logo.svg", SVG.format("><style>a { fill: url( 'other.svg') }</style>"), "another file"),
        ("logo.svg", SVG.format("><text>ก</text>"), r"U\+0E01"),
        ("absent.png", None, "cannot be read"),
    ],
)
def test_a_logo_that_cannot_be_shown_is_refused(tmp_path, name, content, fault):
    if content:
        (tmp_path / name).write_text(content, "utf-8")
    with pytest.raises(Refusal, match=fault) as refusal:
        delivery(["html"], report={"logo": tmp_path / name})
    assert "(report.logo)" in str(refusal.value)


def test_a_logo_loses_its_metadata_and_reads_the_same_a_second_time(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "private"  # the artist
    Image.effect_noise((2000, 500), 40).save(tmp_path / "photo.jpg", exif=exif)
    drawing = 'xmlns:e="urn:editor" e:file="private"><metadata>private</metadata><rect fill="url(#a)"/>'
    (tmp_path / "drawing.svg").write_text(SVG.format(drawing))

    def shown(name):
        html = delivery(["html"], report={"detail": "brief", "logo": tmp_path / name})["report.html"]
        return base64.b64decode(re.search(rb'class="logo" src="data:[^,]*,([^"]*)', html)[1])

    for name, again in (("photo.jpg", "logo.png"), ("drawing.svg", "logo.svg")):
        logo = shown(name)
        assert b"private" not in logo
        (tmp_path / again).write_bytes(logo)
        assert shown(again) == logo
    assert Image.open(tmp_path / "logo.png").size == (800, 200)
