"""From a folder of runs to the files of their history."""

import math
import os
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from regreport.analysis.provenance import digest
from regreport.config.settings import Language
from regreport.errors import Refusal
from regreport.features.changes.baseline import abridged
from regreport.features.history.presentation.charts import history_plots
from regreport.features.history.presentation.document import MOST_IN_DIGEST, history_document
from regreport.features.history.records import History, Skipped
from regreport.features.history.series import series_of
from regreport.publish import publish_beside
from regreport.publish.ownership import RESULTS, shelf_number
from regreport.render.data_files import history_json
from regreport.render.fonts import embed_fonts
from regreport.render.markdown import history_markdown
from regreport.render.page import history_html
from regreport.render.plots import PagePlots, plot_address
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter
from regreport.results.root import Results
from regreport.results.stored import open_results, time_of


def write_history(folder: Path, out: Path, language: Language | None = None) -> tuple[History, list[Path]]:
    history = read_history(folder)
    has_page = {run.folder for run in history.runs if (folder / run.folder / "report.html").is_file()}
    links = {name: _address(folder / name / "report.html", out) for name in has_page}
    return history, publish_beside(out, history_files(history, links, language))


def _address(page: Path, seen_from: Path) -> str:
    try:
        return quote(Path(os.path.relpath(page, seen_from)).as_posix())
    except ValueError:  # no relative path leads to another drive
        return page.absolute().as_uri()


def read_history(folder: Path) -> History:
    if not folder.is_dir():
        raise Refusal(f"There is no folder {folder}. Name the one that holds the runs' folders.")
    found: dict[str, Results] = {}
    skipped = []
    for path in sorted(_results_under(folder)):
        name = path.relative_to(folder)
        try:
            run = open_results(path)
            time_of(run)
        except Refusal as refusal:
            skipped.append(Skipped(name.as_posix(), str(refusal).replace(str(path), "It")))
        else:
            found[name.parent.as_posix()] = abridged(run)
    if not found:
        first = f" {skipped[0].file}: {skipped[0].reason}" if skipped else " Runs need the json format."
        raise Refusal(f"{folder} holds no {RESULTS} that can be read.{first}")

    def age(name: str) -> tuple[datetime, float, str]:
        """Runs of the same second are told apart by the order in which they were superseded."""
        return time_of(found[name]), shelf_number(name) or math.inf, name

    superseded = set(filter(shelf_number, found))
    series = series_of({name: found[name] for name in sorted(found, key=age)}, superseded)
    runs = sorted((run for each in series for run in each.runs), key=lambda run: age(run.folder))
    groups = [each for each in series if each.group is not None]
    outcomes = [each for each in series if each.outcome is not None]
    return History(runs, groups, outcomes, skipped, digest([run.fingerprint for run in runs]), series)


def _results_under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]  # a run may be writing in one
        if RESULTS in files:
            yield Path(parent) / RESULTS


def history_files(history: History, links: Mapping[str, str], language: Language | None) -> dict[str, bytes]:
    """`links` are the addresses of the runs' reports, by folder."""
    config = max(history.series, key=lambda series: series.runs[-1].run_time).latest.config
    config = config.model_copy(
        update={"language": language or config.language, "group": None, "outcome": None}
    )
    wording = Wording.for_config(config)
    w = TextWriter(wording)
    plots = [
        {
            plot_address(history.fingerprint, f"{place}-{name}"): plot
            for name, plot in history_plots(series, wording)
        }
        for place, series in enumerate(history.series)
    ]
    pictures = [[plot.picture(address, is_numbered=False) for address, plot in own.items()] for own in plots]
    every_plot = PagePlots({address: plot for own in plots for address, plot in own.items()}, wording)
    page = embed_fonts(history_html(w, config, history_document(w, history, config, pictures, links)))
    digest = history_document(w, history, config, [[] for _ in plots], {}, MOST_IN_DIGEST)
    return {
        "history.html": every_plot.put_into(page).encode(),
        "history.md": history_markdown(w, digest).encode(),
        "history.json": history_json(history),
    }
