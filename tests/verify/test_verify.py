import gzip
import json
import mimetypes
import re
import shutil
import sqlite3
import subprocess
import zlib
from contextlib import closing
from dataclasses import replace

import jinja2
import pytest
from internals import Extras, procedure, provenance, render, software, stored_form
from PIL import Image
from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)
from support import command, refusal, statuses, verify

import regreport

pytestmark = pytest.mark.xdist_group("verify")

MODEL = {"model": {"formula": "sold ~ spend"}, "report": {"detail": "brief"}}
RENDERED, PAGE_TEXTS = {}, {}
EXTRACT_TEXT = PageObject.extract_text


def write_report(folder, table, settings=(), **options):
    table.to_csv(folder / "sales.csv", index=False)
    config = {"data": {"path": folder / "sales.csv"}} | MODEL | dict(settings)
    return regreport.run(config, out=folder, formats=["pdf", "json"], **options)


def mismatch(verification):
    assert verification.exit_status == 1
    return " ".join(f"{c.subject}: {c.detail}" for c in verification.checks if c.status == "MISMATCH")


class Original:
    def __init__(self, folder, table):
        self.results = write_report(folder, table)
        self.pdf, self.data = folder / "report.pdf", folder / "sales.csv"
        self.copy = folder / "copy.pdf"

    def save_edited(self, edit):
        writer = PdfWriter(self.pdf, incremental=True)
        edit(writer)
        writer.write(self.copy)
        return self.copy

    def edited(self, edit):
        return verify(self.save_edited(edit), self.data)

    def with_attachment(self, name, edit):
        def change(writer):
            (file,) = (file for file in writer.attachment_list if file.name == name)
            stream = file.pdf_object["/EF"]["/F"]
            content = edit(stream.get_data().decode())
            assert content.encode() != stream.get_data()
            stream.set_data(content.encode())

        return self.edited(change)

    def forged(self, **changes):
        """A whole report, consistent in itself, from results that the data does not give."""
        results = replace(self.results, **changes)
        record = results.provenance
        mark = provenance.fingerprint(record.data_sha256, record.config_sha256, stored_form(results))
        results = replace(results, provenance=replace(record, fingerprint=mark))
        self.copy.write_bytes(render(results, ["pdf"], Extras())["report.pdf"])
        return verify(self.copy, self.data)


@pytest.fixture(scope="module")
def made(tmp_path_factory, sales):
    return Original(tmp_path_factory.mktemp("report"), sales())


@pytest.fixture
def original(made, monkeypatch):
    """Many tests edit one report, whose fresh rendering need only be made and read once."""

    def remembered(results, formats, extras, typesetter):
        key = json.dumps(stored_form(results))
        if key not in RENDERED:
            RENDERED[key] = render(results, formats, extras, typesetter)
        return RENDERED[key]

    def remembered_text(page, **options):
        if options:
            return EXTRACT_TEXT(page, **options)
        key = hash(page.pdf.stream.getvalue()), page.page_number
        if key not in PAGE_TEXTS:
            PAGE_TEXTS[key] = EXTRACT_TEXT(page)
        return PAGE_TEXTS[key]

    monkeypatch.setattr(procedure, "render", remembered)
    monkeypatch.setattr(PageObject, "extract_text", remembered_text)
    return made


@pytest.mark.quick
def test_an_untouched_report_is_confirmed_later_and_under_other_names(original, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "2000000000")
    verification = verify(original.pdf, shutil.copy(original.data, tmp_path / "upload.bin"))
    assert verification.exit_status == 0, verification.lines
    passed = dict.fromkeys(["Data", "Results", "Fingerprint", "Attachments", "Pages"], "ok")
    assert statuses(verification) == passed | {"Taken as stated": "note"}


def test_saving_the_file_again_changes_nothing(original):
    PdfWriter(clone_from=original.pdf).write(original.copy)
    assert verify(original.copy, original.data).exit_status == 0


@pytest.mark.parametrize(("change", "status"), [(4e-6, 0), (1e-3, 4)])
def test_only_the_rounding_of_a_saved_number_is_let_through(original, change, status):
    def heighten(writer):
        box = writer.pages[0]["/MediaBox"]
        box[3] = FloatObject(box[3] + change)

    assert original.edited(heighten).exit_status == status


def test_without_data_nothing_is_confirmed(original):
    assert verify(original.pdf).exit_status == 4


@pytest.mark.parametrize("cell", ["North", "unused-9f3a", ".1"])
def test_one_changed_cell_is_a_mismatch(original, tmp_path, cell):
    (tmp_path / "sales.csv").write_text(original.data.read_text().replace(cell, "x", 1))
    assert "SHA-256" in mismatch(verify(original.pdf, tmp_path / "sales.csv"))


@pytest.mark.parametrize(
    ("name", "old", "new", "named"),
    [
        ("results.json", '"r_squared": 0.9', '"r_squared": 0.8', "fit.r_squared"),
        ("results.json", '"significant": true', '"significant": 1', "significant"),
        ("results.json", '"fit": {', '"fit": {"approved": true,', "fit.approved is added"),
        ("results.json", '"fit": {', '"fit": {"n": 400,', "results.json was changed"),
        ("results.json", '"fingerprint": "', '"fingerprint": "0', "Fingerprint"),
        ("results.json", '"run_time": "', '"run_time": "Approved ', "run_time"),
        ("results.json", '"numpy": "', '"numpy": "approved ', "versions.numpy"),
        ("refit.R", "lm(", "glm(", "refit.R was changed"),
        ("results.json", '"changes": null', '"changes": []', "Changes"),
        ("config.yaml", "~ spend", "~ spend + region", "Results"),
        ("config.yaml", "~ spend", "~ absent", "does not run"),
        ("config.yaml", "model:", "title: Approved\nmodel:", "config.title"),
        ("config.yaml", "model:", "# Approved\nmodel:", "config.yaml was changed"),
    ],
)
def test_a_changed_attachment_is_a_mismatch(original, name, old, new, named):
    assert named in mismatch(original.with_attachment(name, lambda text: text.replace(old, new, 1)))


def test_a_forgery_that_agrees_with_itself_is_a_mismatch(original):
    intercept, slope = original.results.coefficients
    doctored = [intercept, replace(slope, p_value=slope.p_value / 1000)]
    assert "coefficients[1].p_value" in mismatch(original.forged(coefficients=doctored))


def test_another_machines_rounding_is_let_through(original):
    fit = original.results.fit
    assert original.forged(fit=replace(fit, sigma=fit.sigma * (1 + 3e-9))).exit_status == 0


def test_another_releases_report_needs_no_typesetter(original, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    verification = original.with_attachment(
        "results.json", lambda text: text.replace('"regreport": "', '"regreport": "9')
    )
    assert verification.exit_status == 4


def test_another_version_is_never_confirmed_and_cannot_hide_other_estimates(original):
    def older(text):
        return text.replace('"regreport": "', '"regreport": "0.')

    verification = original.with_attachment("results.json", older)
    assert (verification.exit_status, statuses(verification)["Version"]) == (4, "NOT CHECKED")
    doctored = original.with_attachment(
        "results.json", lambda text: older(text).replace('"n": 40', '"n": 41')
    )
    assert "fit.n" in mismatch(doctored)


@pytest.mark.parametrize("edit", ["number", "sentence"])
def test_a_doctored_page_is_a_mismatch_although_the_attachments_are_intact(original, tmp_path, sales, edit):
    share = f"{original.results.fit.r_squared:.1%}"
    old, new = (share, "99.9%") if edit == "number" else ("associated with", "the cause of")
    filled = jinja2.Template.render
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            jinja2.Template, "render", lambda *args, **names: filled(*args, **names).replace(old, new)
        )
        write_report(tmp_path, sales())
    verification = verify(tmp_path / "report.pdf", original.data)
    assert statuses(verification)["Attachments"] == "ok"
    assert re.search(r"page \d reads", mismatch(verification)) and new in mismatch(verification)


def overlay(writer):
    stream = writer.pages[0]["/Contents"]
    stream.set_data(stream.get_data() + b"\n1 g 50 200 400 40 re f")


def sticker(writer):
    writer.add_annotation(0, FreeText(text="R² = 0.99", rect=(50, 600, 200, 640)))


def replacement_form(writer):
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/XFA"): ArrayObject()})


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (lambda writer: writer.add_blank_page(), "pages, where"),
        (lambda writer: writer.remove_page(2), "pages, where"),
        (lambda writer: writer.add_attachment("more.txt", b"Approved"), "more.txt"),
        (overlay, "added to or changed"),
        (sticker, "page 1 has an added annotation"),
        (replacement_form, "added to or changed"),
    ],
)
def test_additions_and_removals_are_mismatches(original, edit, named):
    assert named in mismatch(original.edited(edit))


FLATE = NameObject("/FlateDecode")
PREDICTOR = DictionaryObject({NameObject("/Predictor"): NumberObject(1)})


def encoding(encode, **entries):
    """Stores page 1's own drawing in another way."""

    def edit(writer):
        stream = StreamObject()
        stream.set_data(encode(writer.pages[0]["/Contents"].get_data()))
        stream.update({NameObject(f"/{key}"): value for key, value in entries.items()})
        writer.pages[0][NameObject("/Contents")] = writer._add_object(stream)

    return edit


ODD_ENCODINGS = {
    "JPEG 2000": encoding(bytes, Filter=NameObject("/JPXDecode")),
    "JPEG": encoding(bytes, Filter=NameObject("/DCTDecode")),
    "a second filter": encoding(zlib.compress, Filter=ArrayObject([FLATE, NameObject("/JPXDecode")])),
    "a filter in a string": encoding(zlib.compress, Filter=TextStringObject(FLATE)),
    "a filter without its parameters": encoding(bytes, Filter=FLATE, DecodeParms=ArrayObject()),
    "parameters": encoding(zlib.compress, Filter=FLATE, DecodeParms=PREDICTOR),
    "gzip": encoding(gzip.compress, Filter=FLATE),
    "no checksum": encoding(lambda data: zlib.compress(data)[:-4], Filter=FLATE),
    "another file": encoding(bytes, F=TextStringObject("page.bin")),
}


@pytest.mark.parametrize("name", ODD_ENCODINGS)
def test_a_page_that_viewers_may_decode_otherwise_is_a_mismatch(original, name):
    assert "added to or changed" in mismatch(original.edited(ODD_ENCODINGS[name]))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize(
    ("edit", "is_shown"),
    [
        (encoding(bytes), True),
        (encoding(lambda data: zlib.compress(data, 1), Filter=ArrayObject([FLATE])), True),
        (ODD_ENCODINGS["JPEG 2000"], False),
        (ODD_ENCODINGS["gzip"], False),
    ],
)
def test_a_page_is_confirmed_only_if_a_viewer_shows_it(original, edit, is_shown):
    status = original.edited(edit).exit_status
    shown = subprocess.run(["pdftotext", "-l", "1", original.copy, "-"], capture_output=True).stdout
    assert (b"spend" in shown, status == 0) == (is_shown, is_shown)


def test_a_string_does_not_pass_for_a_name(original):
    def misname(writer):
        font = next(iter(writer.pages[0]["/Resources"]["/Font"].values())).get_object()
        font[NameObject("/Subtype")] = TextStringObject(font["/Subtype"])

    assert original.edited(misname).exit_status == 1


def test_an_update_that_viewers_cannot_decode_hides_nothing(original):
    """pypdf reads the last cross-reference stream, where a viewer may fall back on an earlier one."""
    assert original.edited(encoding(bytes)).exit_status == 0
    before, _, after = original.copy.read_bytes().rpartition(b"/Filter /FlateDecode")
    original.copy.write_bytes(before + b"/Filter [/FlateDecode /JPXDecode]" + after)
    assert "viewers may read others" in mismatch(verify(original.copy, original.data))


def whiten(writer):
    stream = writer.pages[0]["/Contents"]
    stream.set_data(stream.get_data().replace(b"\n0.", b"\n1.", 1))


def test_text_in_another_colour_is_not_confirmed(original):
    assert original.edited(whiten).exit_status == 4


def edit_plots(pattern, replacement):
    def edit(writer):
        forms = writer.pages[0]["/Resources"]["/XObject"].get_object().values()
        for stream in (writer.pages[0]["/Contents"], *(form.get_object() for form in forms)):
            stream.set_data(re.sub(pattern, replacement, stream.get_data()))

    return edit


def test_an_edited_plot_is_not_confirmed(original):
    moved_dots = edit_plots(rb"(?m)^(\S+) (\S+) m\n\1 \2 l$", rb"\1 99 m\n\1 99 l")
    assert original.edited(moved_dots).exit_status == 4
    lettered_zero = edit_plots(rb"\[<00[0-9a-f]{2}>0\] TJ", b"[<0011>0] TJ")  # a plot sets each letter alone
    assert " instead of " in mismatch(original.edited(lettered_zero))


def test_another_matplotlib_may_letter_the_plots_otherwise(original, monkeypatch):
    recorded = original.results.provenance.versions
    monkeypatch.setattr(software, "versions", lambda: recorded | {"matplotlib": "99.0"})

    def relabel(writer):
        forms = writer.pages[0]["/Resources"]["/XObject"].get_object().values()
        for form in (form.get_object() for form in forms):
            form.set_data(re.sub(rb"<00[0-9a-f]{2}>", b"<0011>", form.get_data()))

    assert original.edited(relabel).exit_status == 4


def test_the_machines_table_of_media_types_decides_nothing(made, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/x-local", None))
    monkeypatch.setattr(mimetypes.MimeTypes, "guess_type", lambda *_, **__: ("text/x-local", None))
    assert verify(made.pdf, made.data).exit_status == 0


def test_a_changed_media_type_is_a_mismatch(original):
    def as_a_page(writer):
        next(iter(writer.attachment_list)).pdf_object["/EF"]["/F"][NameObject("/Subtype")] = NameObject(
            "/text/html"
        )

    assert original.edited(as_a_page).exit_status == 1


def rename_fonts(writer, swapped=False):
    """As another Pango would name them."""
    fonts = writer.pages[0]["/Resources"]["/Font"]
    by_new_name = {"/" + name[:0:-1]: fonts.raw_get(name) for name in fonts}
    fonts.clear()
    chosen = list(by_new_name.values())
    fonts.update(
        zip(map(NameObject, by_new_name), chosen[1:] + chosen[:1] if swapped else chosen, strict=True)
    )
    for font in fonts.values():
        font.get_object()[NameObject("/BaseFont")] = NameObject("/QQQQQQ" + font["/BaseFont"][7:])
    forms = writer.pages[0]["/Resources"].get("/XObject", DictionaryObject()).get_object().values()
    for stream in [each["/Contents"] for each in writer.pages] + [form.get_object() for form in forms]:
        stream.set_data(
            re.sub(rb"/([A-Z]{6})(?= \S+ Tf)", lambda name: b"/" + name[1][::-1], stream.get_data())
        )


def test_the_names_of_fonts_do_not_matter_but_the_fonts_do(original):
    assert (verification := original.edited(rename_fonts)).exit_status == 0, verification.lines
    assert original.edited(lambda writer: rename_fonts(writer, swapped=True)).exit_status == 1


def test_pango_is_recorded_as_weasyprint_sees_it(made):
    from weasyprint.text.ffi import pango

    major, minor, patch = map(int, made.results.provenance.versions["pango"].split("."))
    assert pango.pango_version() == 10_000 * major + 100 * minor + patch


@pytest.mark.parametrize("name", ["pango", "scipy", "uharfbuzz"])
def test_other_software_excuses_only_what_it_can_cause(original, monkeypatch, name):
    recorded = original.results.provenance.versions
    monkeypatch.setattr(software, "versions", lambda: recorded | {name: "99.0"})
    assert verify(original.pdf, original.data).exit_status == 0
    assert "added to or changed" in mismatch(original.edited(overlay))

    verification = original.edited(whiten)
    assert verification.exit_status == 4
    details = {check.subject: check.detail for check in verification.checks}
    assert details["Figures and layout"].endswith(f"another version of {name}.")
    assert f"python={recorded['python']} pango={recorded['pango']} " in details["Software"]
    assert f" scipy=={recorded['scipy']} " in details["Software"]


@pytest.mark.parametrize(
    ("sizes", "named"),
    [
        ({"data.csv": 900}, "200 MB"),
        ({"a.csv": 120, "b.csv": 120}, "200 MB"),
        ({"results.json": 30}, "25 MB"),
    ],
)
def test_attachments_that_expand_too_far_are_refused_in_little_memory(sizes, named, tmp_path):
    resource = pytest.importorskip("resource")
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    for name, megabytes in sizes.items():
        packer = zlib.compressobj()
        first, later = (packer.compress(bytes(10**6)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
        checksum = ((megabytes * 10**6 % 65521) << 16 | 1).to_bytes(4)  # Adler's, of so many zeros
        packed = first + later * (megabytes - 1) + b"\x03\x00" + checksum
        stream = writer.add_attachment(name, packed).pdf_object["/EF"]["/F"]
        stream[NameObject("/Filter")] = NameObject("/FlateDecode")
    writer.write(tmp_path / "small.pdf")

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))

    run = command("verify", "small.pdf", cwd=tmp_path, preexec_fn=cap_memory)
    assert run.returncode == 2 and named in run.stderr, run.stderr


def test_a_page_that_expands_too_far_is_refused(original):
    def pad(writer):
        stream = writer.pages[0]["/Contents"]
        stream.set_data(stream.get_data() + b" " * 26_000_000)

    assert "limit of 25 MB" in refusal("verify", original.save_edited(pad), "--data", original.data)


def test_columns_named_like_worded_fields_are_compared_like_any(tmp_path, sales):
    table = sales().rename(columns={"spend": "message", "region": "sentence"})
    write_report(tmp_path, table, {"model": {"formula": "sold ~ message * sentence"}})
    assert (verification := verify(tmp_path / "report.pdf", tmp_path / "sales.csv")).exit_status == 0, (
        verification.lines
    )


def test_signatures_do_not_stand_in_the_way_unless_they_could_cover_something(original, sign):
    twice = sign(sign(original.pdf, "once.pdf"), "twice.pdf", "Review")
    verification = verify(twice, original.data)
    assert verification.exit_status == 0, verification.lines
    assert statuses(verification)["Signatures"] == "note"
    stamped = sign(original.pdf, "stamped.pdf", "1/50,600,300,660/Stamp")
    assert verify(stamped, original.data).exit_status == 4


def test_a_file_that_is_no_report_is_refused(original, tmp_path):
    blank = PdfWriter()
    blank.add_blank_page(100, 100)
    blank.write(tmp_path / "blank.pdf")
    (tmp_path / "cut.pdf").write_bytes(original.pdf.read_bytes()[:30_000])
    causes = {"blank.pdf": "not a report", "cut.pdf": "damaged", "absent.pdf": "cannot be read"}
    for name, cause in (causes | {original.data: "not a PDF"}).items():
        assert cause in refusal("verify", tmp_path / name, "--data", original.data)
    assert "absent.csv cannot be read" in refusal("verify", original.pdf, "--data", tmp_path / "absent.csv")


def test_paths_in_the_attached_config_are_not_followed(original, tmp_path, monkeypatch):
    opened, real = [], procedure.rerun.analyse
    monkeypatch.setattr(
        procedure.rerun, "analyse", lambda loaded, **_: opened.append(loaded.config) or real(loaded)
    )
    named = {
        "data": {"sql": {"url_env": "SALES_URL", "query": "select 1"}},
        "predict": {"path": str(original.data)},
        "report": {"logo": str(tmp_path), "templates": str(tmp_path)},
    }
    assert original.with_attachment("config.yaml", lambda _: json.dumps(MODEL | named)).exit_status == 4
    assert [config.as_dict() for config in opened] == [
        {"data": {"path": str(original.data)}, "model": MODEL["model"]}
    ]


def test_each_further_input_must_be_given_and_must_be_the_right_one(tmp_path, sales):
    earlier, templates = tmp_path / "earlier", tmp_path / "templates"
    for folder in (earlier, templates):
        folder.mkdir()
    regreport.run(MODEL, sales(30), out=earlier, formats=["json"])
    (templates / "custom.css").write_text("h1::after { content: ' (draft)' }")
    Image.linear_gradient("L").save(tmp_path / "logo.jpg")
    sales(5).assign(spend=[20, 30, None, 40, 50]).to_csv(tmp_path / "next.csv", index=False)
    report = {"detail": "brief", "templates": templates, "logo": tmp_path / "logo.jpg"}
    settings = {"report": report, "predict": {"path": tmp_path / "next.csv"}, "language": "ko"}
    settings["title"] = "Sales,\xa0by region"
    write_report(tmp_path, sales(), settings, baseline=earlier / "results.json")
    (tmp_path / "logo.jpg").unlink()
    renamed = (tmp_path / "next.csv").rename(tmp_path / "upload.bin")
    given = {"templates": templates, "baseline": earlier / "results.json", "predict": renamed}

    def check(**changes):
        return verify(tmp_path / "report.pdf", tmp_path / "sales.csv", **given | changes)

    assert (verification := check()).exit_status == 0, verification.lines
    assert check(baseline=None).exit_status == 0  # the PDF carries it
    for flag in ("templates", "predict"):
        verification = check(**{flag: None})
        assert verification.exit_status == 4 and f"--{flag}" in "".join(verification.lines)
    assert "baseline_fingerprint" in mismatch(check(baseline=tmp_path / "results.json"))
    assert "Prediction file" in mismatch(check(predict=tmp_path / "sales.csv"))


def test_a_group_of_a_dataframe_is_confirmed_from_its_embedded_data(tmp_path, sales):
    settings = MODEL | {"by": "region", "report": {"detail": "brief", "embed_data": True}}
    table = sales().assign(spend=lambda table: table.spend.astype(str).str.replace(".", ","))
    regreport.run(settings, table, out=tmp_path, formats=["pdf"])
    verification = verify(tmp_path / "South" / "report.pdf")
    assert verification.exit_status == 0, verification.lines

    writer = PdfWriter(tmp_path / "South" / "report.pdf", incremental=True)
    (data,) = (file for file in writer.attachment_list if file.name == "rows.arrow")
    data.pdf_object["/EF"]["/F"].set_data(data.content.replace(b"unused", b"UNUSED"))
    writer.write(tmp_path / "copy.pdf")
    assert "rows.arrow is not the data" in mismatch(verify(tmp_path / "copy.pdf"))


def test_a_report_from_a_query_is_checked_against_an_export_without_the_database(
    tmp_path, sales, monkeypatch
):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as connection:
        sales().to_sql("sales", connection)
    monkeypatch.setenv("SALES_URL", f"sqlite:///{tmp_path}/shop.db")
    query = {"sql": {"url_env": "SALES_URL", "query": "select sold, spend from sales"}}
    regreport.run(MODEL | {"data": query}, out=tmp_path, formats=["pdf"])
    assert PdfReader(tmp_path / "report.pdf").attachments.keys() == {"config.yaml", "refit.R", "results.json"}
    assert statuses(verify(tmp_path / "report.pdf")) == {"Data, results and pages": "NOT CHECKED"}

    sales().to_csv(tmp_path / "export.csv")
    verification = verify(tmp_path / "report.pdf", tmp_path / "export.csv")
    assert (verification.exit_status, statuses(verification)["Main results"]) == (4, "ok")
    sales().assign(spend=lambda table: table.spend.round()).to_csv(tmp_path / "export.csv")
    assert "Main results" in mismatch(verify(tmp_path / "report.pdf", tmp_path / "export.csv"))


def test_an_export_whose_rows_have_other_numbers_is_no_mismatch(tmp_path, sales):
    settings = MODEL | {"data": {"exclude": [{"id": 5, "reason": "Returned"}]}}
    regreport.run(settings, sales(), out=tmp_path, formats=["pdf"])
    sales().to_csv(tmp_path / "export.csv")
    assert verify(tmp_path / "report.pdf", tmp_path / "export.csv").exit_status == 4
    sales().to_parquet(tmp_path / "export.parquet")
    assert statuses(verify(tmp_path / "report.pdf", tmp_path / "export.parquet"))["Main results"] == "ok"


def test_a_parquet_folder_and_a_drawn_logo_are_confirmed(tmp_path, sales):
    sales().to_parquet(tmp_path / "sales.parquet", partition_cols=["region"])
    drawing = '<rect width="9" height="9" fill="teal"/><text x="10" y="8" font-size="8">Zq Ltd</text>'
    (tmp_path / "logo.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 10">{drawing}</svg>'
    )
    report = {"detail": "brief", "logo": tmp_path / "logo.svg", "embed_data": True}
    settings = {"data": {"path": tmp_path / "sales.parquet"}, "report": report}
    regreport.run(MODEL | settings, out=tmp_path, formats=["pdf"])
    for data in (tmp_path / "sales.parquet", None):
        assert (verification := verify(tmp_path / "report.pdf", data)).exit_status == 0, verification.lines
