"""Results to the files of a report. Each format imports only what it needs."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

from regreport.config import Config, config_yaml
from regreport.document.korean import keep_words_whole
from regreport.document.wording import Wording
from regreport.render.data_files import index_json, predictions_csv, results_json
from regreport.render.pdf import Attachment, Manuscript, Typesetter, typeset
from regreport.results import Results
from regreport.results.record import GroupIndex


@dataclass(frozen=True)
class Extras:
    """What a report needs from the user's folders, which the results do not record."""

    templates: Path | None = None
    logo: Path | None = None
    data: tuple[str, bytes] | None = None  # name and content, to attach to the PDF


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
    from regreport.render.page import report_html

    logo = read_logo(extras.logo) if extras.logo else None
    figures = plots.plan(results, wording)
    page = report_html(results, wording, figures, logo.uri if logo else None)
    page = embed_fonts(_with_font_note(page, wording), logo.text if logo else "")
    images = cache(lambda: plots.draw(figures.values(), page))
    files = {}
    if "pdf" in formats:
        attachments = [
            Attachment("config.yaml", config_yaml(results.config).encode(), "Source"),
            Attachment("results.json", results_json(results, wording), "Data"),
        ]
        if extras.data:
            attachments.append(Attachment(*extras.data, "Source"))
        if logo:  # so that the pages can be made again from the PDF and the data
            attachments.append(Attachment(logo.name, logo.content, "Supplement"))
        manuscript = Manuscript(
            html=keep_words_whole(spell_out(page)),
            plot_sizes={figure.uri: (figure.width_mm, figure.height_mm) for figure in figures.values()},
            attachments=attachments,
            fingerprint=results.provenance.fingerprint,
            run_time=results.provenance.run_time,
        )
        files["report.pdf"] = typesetter(manuscript, images)
    if "html" in formats:
        files = {"report.html": plots.fill_in(page, images()).encode()} | files
    return files


def _with_font_note(page: str, wording: Wording) -> str:
    from regreport.document.typefaces import lacking

    if not (missing := lacking(page)):
        return page
    note = wording.say("plots.font_note", code=f"[U+{ord(missing[0]):04X}]")
    return page.replace("</body>", f'<p class="font-note">{escape(note)}</p></body>', 1)
