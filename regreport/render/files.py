"""Results to the files of a report. Each format imports only what it needs."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from regreport.config import Config, config_yaml
from regreport.document.korean import keep_words_whole
from regreport.document.wording import Wording
from regreport.render.data_files import index_json, predictions_csv, results_json
from regreport.render.pdf import Attachment, Manuscript, Operators, Typesetter, typeset
from regreport.results import Results
from regreport.results.record import GroupIndex

if TYPE_CHECKING:
    from regreport.render.logo import Logo


@dataclass(frozen=True)
class Extras:
    """What a report needs from the user's folders, which the results do not record."""

    templates: Path | None = None
    logo: Path | None = None
    data: tuple[str, bytes] | None = None  # name and content, to attach to the PDF
    has_index: bool = False  # it is one of the groups of a run with `by`


def needs_pages(formats: Collection[str]) -> bool:
    """Whether any of these formats is laid out, with plots."""
    return "html" in formats or "pdf" in formats


def render(
    results: Results, formats: Collection[str], extras: Extras, typesetter: Typesetter = typeset
) -> dict[str, bytes]:
    """File names and their content. By default all the work is done in this process."""
    wording = Wording.for_config(results.config, extras.templates)
    files: dict[str, bytes] = {}
    if needs_pages(formats):
        files |= _pages(results, formats, extras, wording, typesetter)
    if "md" in formats:
        from regreport.render.markdown import summary_markdown

        files["report.md"] = summary_markdown(results, wording).encode()
    if "json" in formats:
        files["results.json"] = results_json(results, wording)
    if results.prediction_columns:
        files["predictions.csv"] = predictions_csv(results.prediction_columns)
    return files


def render_index(
    index: GroupIndex, config: Config, formats: Collection[str], extras: Extras
) -> dict[str, bytes]:
    """The index of a run with `by`. It has no PDF, so the HTML serves the readers of PDFs too."""
    wording = Wording.for_config(config, extras.templates)
    files: dict[str, bytes] = {}
    if needs_pages(formats):
        from regreport.render.fonts import embed_fonts
        from regreport.render.logo import read_logo
        from regreport.render.page import index_html

        logo = read_logo(extras.logo).uri if extras.logo else None
        files["index.html"] = embed_fonts(index_html(index, config, wording, logo)).encode()
    if "md" in formats:
        from regreport.render.markdown import index_markdown

        files["index.md"] = index_markdown(index, config, wording).encode()
    if "json" in formats:
        files["index.json"] = index_json(index)
    return files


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


@_collector_paused()
def _pages(
    results: Results, formats: Collection[str], extras: Extras, wording: Wording, typesetter: Typesetter
) -> dict[str, bytes]:
    from regreport.document import plots
    from regreport.document.typefaces import spell_out
    from regreport.render.fonts import embed_fonts
    from regreport.render.logo import read_logo
    from regreport.render.page import ReportPage
    from regreport.render.plots import with_plots

    logo = read_logo(extras.logo) if extras.logo else None
    figures = plots.plan(results, wording)
    page = ReportPage(results, wording, figures, logo.uri if logo else None, extras.has_index)
    files = {}

    def html(on_screen: bool) -> str:
        return embed_fonts(_with_font_note(page.html(on_screen), wording), logo.text if logo else "")

    def write_html() -> None:
        if "html" in formats:
            files["report.html"] = with_plots(html(on_screen=True), figures.values(), wording).encode()

    if "pdf" not in formats:
        write_html()
        return files
    printed = keep_words_whole(spell_out(html(on_screen=False)))
    placed = {figure.picture.uri: figure for figure in figures.values() if figure.picture.uri in printed}

    def during_layout() -> dict[str, Operators]:
        write_html()
        return {address: figure.image.pdf_operators() for address, figure in placed.items()}

    manuscript = Manuscript(
        html=printed,
        plot_sizes={
            address: (each.picture.width_mm, each.picture.height_mm) for address, each in placed.items()
        },
        attachments=_attachments(results, extras, wording, logo),
        fingerprint=results.provenance.fingerprint,
        run_time=results.provenance.run_time,
    )
    files["report.pdf"] = typesetter(manuscript, during_layout)
    return files


def _attachments(results: Results, extras: Extras, wording: Wording, logo: "Logo | None") -> list[Attachment]:
    attachments = [
        Attachment("config.yaml", config_yaml(results.config).encode(), "Source"),
        Attachment("results.json", results_json(results, wording), "Data"),
    ]
    if extras.data:
        attachments.append(Attachment(*extras.data, "Source"))
    if logo:  # so that the pages can be made again from the PDF and the data
        attachments.append(Attachment(logo.name, logo.content, "Supplement"))
    return attachments


def _with_font_note(page: str, wording: Wording) -> str:
    from regreport.document.typefaces import lacking

    if not (missing := lacking(page)):
        return page
    note = wording.say("html.font_note", code=f"[U+{ord(missing[0]):04X}]")
    return page.replace("</body>", f'<p class="font-note">{escape(note)}</p></body>', 1)
