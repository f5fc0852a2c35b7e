"""history.html, history.md and history.json."""

from collections.abc import Mapping

from regreport.config.settings import Language
from regreport.document import plots
from regreport.document.plots.history import history_plots
from regreport.document.sections.history import MOST_IN_DIGEST, history_document
from regreport.document.wording import Wording
from regreport.document.writer import TextWriter
from regreport.render.data_files import history_json
from regreport.render.fonts import embed_fonts
from regreport.render.markdown import history_markdown
from regreport.render.page import history_html
from regreport.render.plots import with_plots
from regreport.results.history import History


def history_files(history: History, links: Mapping[str, str], language: Language | None) -> dict[str, bytes]:
    """`links` are the addresses of the runs' reports, by folder."""
    config = max(history.series, key=lambda series: series.runs[-1].run_time).latest.config
    config = config.model_copy(update={"language": language or config.language, "group": None})
    wording = Wording.for_config(config)
    w = TextWriter(wording)
    figures = [
        [
            plots.figure(plot, f"data:,{history.fingerprint}-{place}-{name}", is_numbered=False)
            for name, plot in history_plots(series, wording)
        ]
        for place, series in enumerate(history.series)
    ]
    pictures = [[figure.picture for figure in own] for own in figures]
    page = embed_fonts(history_html(w, config, history_document(w, history, config, pictures, links)))
    digest = history_document(w, history, config, [[] for _ in figures], {}, MOST_IN_DIGEST)
    return {
        "history.html": with_plots(page, (figure for own in figures for figure in own), wording).encode(),
        "history.md": history_markdown(w, digest).encode(),
        "history.json": history_json(history),
    }
