"""Results to the files of a report. Each format imports only what it needs."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from regreport.config import Config
from regreport.features.changes.baseline import LEDGER
from regreport.features.groups.records import GroupIndex
from regreport.render.data_files import index_json, results_json
from regreport.render.pdf import Typesetter, typeset
from regreport.report.wording import Wording
from regreport.results.root import Results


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
    if not needs_pages(formats):
        return _plain_files(results, formats, wording)
    from regreport.render.report_files import ReportFiles

    with _collector_paused():
        pages = ReportFiles(results, wording, extras)
        files: dict[str, bytes] = {}

        def write_the_rest() -> None:
            if "html" in formats:
                files["report.html"] = pages.html()
            files.update(_plain_files(results, formats, wording))

        if "pdf" in formats:
            files["report.pdf"] = pages.pdf(typesetter, meanwhile=write_the_rest)
        else:
            write_the_rest()
    return dict(sorted(files.items(), key=lambda file: file[0] not in ("report.html", "report.pdf")))


def _plain_files(results: Results, formats: Collection[str], wording: Wording) -> dict[str, bytes]:
    files = {}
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
