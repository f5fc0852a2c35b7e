"""Results to the files of a report. Each format imports only what it needs."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from regreport.errors import Refusal, require_packages
from regreport.features.changes.baseline import LEDGER
from regreport.render.data_files import index_json, results_json
from regreport.render.pdf import Attachment, Typesetter, typeset
from regreport.report.wording import Wording
from regreport.results.index import Index
from regreport.results.root import Results

if TYPE_CHECKING:
    from regreport.render.logo import Logo


@dataclass(frozen=True)
class Extras:
    """What a report needs from the user's folders, which the results do not record."""

    templates: Path | None = None
    logo: Path | None = None
    data: tuple[str, bytes] | None = None  # name and content, to attach to the PDF
    has_index: bool = False  # it is one of several groups or outcomes


def needs_pages(formats: Collection[str]) -> bool:
    """Whether any of these formats is laid out, with plots."""
    return _needs_html(formats) or "docx" in formats


def _needs_html(formats: Collection[str]) -> bool:
    return "html" in formats or "pdf" in formats


def require_writable(formats: Collection[str], extras: Extras) -> None:
    """Raises if the Word file is asked for and cannot be made, so that no work is done in vain."""
    if "docx" not in formats:
        return
    require_packages("The Word file", "docx")
    if extras.logo and extras.logo.suffix.lower() == ".svg":
        problem = f"The logo {extras.logo.name} is an SVG image, which the Word file cannot take."
        raise Refusal(f"{problem} Export it as a PNG file.", ("report", "logo"))


def render(
    results: Results, formats: Collection[str], extras: Extras, typesetter: Typesetter = typeset
) -> dict[str, bytes]:
    """File names and their content. By default all the work is done in this process."""
    wording = Wording.for_config(results.config, extras.templates)
    if not _needs_html(formats):
        return _other_files(results, formats, wording, extras)
    from regreport.plots import catalogue
    from regreport.render.page import ReportPage
    from regreport.render.report_files import PageFiles, report_attachments

    with _collector_paused():
        logo = _logo(extras)
        page = ReportPage(
            results, wording, catalogue.plan(results, wording), logo.uri if logo else None, extras.has_index
        )
        pages = PageFiles(page, wording, logo)
        files: dict[str, bytes] = {}

        def write_the_rest() -> None:
            if "html" in formats:
                files["report.html"] = pages.html()
            files.update(_other_files(results, formats, wording, extras))

        if "pdf" in formats:
            attachments = partial(report_attachments, results, wording, extras.data)
            files["report.pdf"] = pages.pdf(attachments, typesetter, meanwhile=write_the_rest)
        else:
            write_the_rest()
    return dict(sorted(files.items(), key=lambda file: file[0] not in ("report.html", "report.pdf")))


def _other_files(
    results: Results, formats: Collection[str], wording: Wording, extras: Extras
) -> dict[str, bytes]:
    files = {}
    if "docx" in formats:
        from regreport.render.docx import report_docx

        files["report.docx"] = report_docx(results, wording, _logo(extras))
    if "md" in formats:
        from regreport.render.markdown import summary_markdown

        files["report.md"] = summary_markdown(results, wording).encode()
    if "json" in formats:
        files["results.json"] = results_json(results, wording)
    if "json" in formats and results.ledger:
        files[LEDGER] = results.ledger
    if results.prediction_columns:
        from regreport.features.prediction.csv_file import predictions_csv

        files["predictions.csv"] = predictions_csv(results.prediction_columns)
    return files


def render_index(index: Index, formats: Collection[str], extras: Extras) -> dict[str, bytes]:
    """Its entries have their results. index.pdf carries index.json, from which it can be verified."""
    wording = Wording.for_config(index.config, extras.templates)
    files: dict[str, bytes] = {}
    if _needs_html(formats):
        from regreport.render.page import IndexPage
        from regreport.render.report_files import PageFiles

        logo = _logo(extras)
        pages = PageFiles(IndexPage(index, wording, logo.uri if logo else None), wording, logo)
        if "html" in formats:
            files["index.html"] = pages.html()
        if "pdf" in formats:
            files["index.pdf"] = pages.pdf(
                lambda: [Attachment("index.json", index_json(index), "Data")], typeset
            )
    if "docx" in formats:
        from regreport.render.docx import index_docx

        files["index.docx"] = index_docx(index, wording, _logo(extras))
    if "md" in formats:
        from regreport.render.markdown import index_markdown

        files["index.md"] = index_markdown(index, wording).encode()
    if "json" in formats:
        files["index.json"] = index_json(index)
    return files


def _logo(extras: Extras) -> "Logo | None":
    from regreport.render.logo import read_logo

    return read_logo(extras.logo) if extras.logo else None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Plots and layout make a great many objects, and searching them for garbage meanwhile is slow."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
