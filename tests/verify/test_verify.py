import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import ArrayObject, DictionaryObject, NameObject

import regreport
from regreport import Refusal
from regreport.analysis import provenance
from regreport.config import validate_config
from regreport.pipeline import analyse
from regreport.render import page
from regreport.render.files import Extras, render
from regreport.results.plain import stored_form
from regreport.verify import procedure, verify
from regreport.verify.objects import same_objects

pytestmark = pytest.mark.xdist_group("verify")

MODEL = {"model": {"formula": "sold ~ spend"}, "report": {"detail": "brief"}}
RENDERED = {}


def write_report(folder, table, settings=(), **options):
    table.to_csv(folder / "sales.csv", index=False)
    config = {"data": {"path": folder / "sales.csv"}} | MODEL | dict(settings)
    regreport.run(config, out=folder, formats=["pdf", "json"], **options)
    return config


def statuses(verification):
    return {check.subject: check.status for check in verification.checks}


def mismatch(verification):
    assert verification.exit_status == 1
    return " ".join(f"{c.subject}: {c.detail}" for c in verification.checks if c.status == "MISMATCH")


class Original:
    def __init__(self, folder, table):
        self.results = analyse(validate_config(write_report(folder, table)))
        self.pdf, self.data = folder / "report.pdf", folder / "sales.csv"
        self.copy = folder / "copy.pdf"

    def edited(self, edit):
        writer = PdfWriter(self.pdf, incremental=True)
        edit(writer)
        writer.write(self.copy)
        return verify(self.copy, self.data)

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
    """Many tests edit one report, whose fresh rendering need only be made once."""

    def remembered(results, formats, extras):
        key = json.dumps(stored_form(results))
        if key not in RENDERED:
            RENDERED[key] = render(results, formats, extras)
        return RENDERED[key]

    monkeypatch.setattr(procedure, "render", remembered)
    return made


def test_an_untouched_report_is_confirmed_later_and_under_other_names(original, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "2000000000")
    verification = verify(original.pdf, shutil.copy(original.data, tmp_path / "upload.bin"))
    assert verification.exit_status == 0, verification.lines
    passed = dict.fromkeys(["Data", "Results", "Fingerprint", "Attachments", "Pages"], "ok")
    assert statuses(verification) == passed | {"Taken as stated": "note"}


def test_saving_the_file_again_changes_nothing(original):
    PdfWriter(clone_from=original.pdf).write(original.copy)
    assert verify(original.copy, original.data).exit_status == 0


@pytest.mark.parametrize(("height", "same"), [(1002.76192, True), (1002.7629, False)])
def test_only_the_rounding_of_a_saved_number_is_let_through(height, same):
    one, other = PdfWriter(), PdfWriter()
    one.add_blank_page(100, height)
    other.add_blank_page(100, 1002.761916)
    assert same_objects(one, other) == same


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
def test_a_doctored_page_is_a_mismatch_although_the_attachments_are_intact(original, monkeypatch, edit):
    share = f"{original.results.fit.r_squared:.1%}"
    old, new = (share, "99.9%") if edit == "number" else ("associated with", "the cause of")
    html = page.report_html
    with monkeypatch.context() as patch:
        patch.setattr(page, "report_html", lambda *given: html(*given).replace(old, new))
        original.copy.write_bytes(render(original.results, ["pdf"], Extras())["report.pdf"])
    verification = verify(original.copy, original.data)
    assert statuses(verification)["Attachments"] == "ok"
    assert "page 1 reads" in mismatch(verification) and new in mismatch(verification)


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


def test_text_in_another_colour_is_not_confirmed(original):
    def whiten(writer):
        stream = writer.pages[0]["/Contents"]
        stream.set_data(stream.get_data().replace(b"\n0.", b"\n1.", 1))

    assert original.edited(whiten).exit_status == 4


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
        with pytest.raises(Refusal, match=cause):
            verify(tmp_path / name, original.data)
    with pytest.raises(Refusal, match=r"absent\.csv cannot be read"):
        verify(original.pdf, tmp_path / "absent.csv")


def test_paths_in_the_attached_config_are_not_followed(original, tmp_path, monkeypatch):
    opened, real = [], procedure.rerun.analyse
    monkeypatch.setattr(
        procedure.rerun, "analyse", lambda loaded: opened.append(loaded.config) or real(loaded)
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
    for flag in given:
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
    (data,) = (file for file in writer.attachment_list if file.name == "dataframe.arrow")
    data.pdf_object["/EF"]["/F"].set_data(data.content.replace(b"unused", b"UNUSED"))
    writer.write(tmp_path / "copy.pdf")
    assert "dataframe.arrow is not the data" in mismatch(verify(tmp_path / "copy.pdf"))


def test_a_report_from_a_query_is_checked_against_an_export_without_the_database(
    tmp_path, sales, monkeypatch
):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as connection:
        sales().to_sql("sales", connection)
    monkeypatch.setenv("SALES_URL", f"sqlite:///{tmp_path}/shop.db")
    query = {"sql": {"url_env": "SALES_URL", "query": "select sold, spend from sales"}}
    regreport.run(MODEL | {"data": query}, out=tmp_path, formats=["pdf"])
    assert PdfReader(tmp_path / "report.pdf").attachments.keys() == {"config.yaml", "results.json"}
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
