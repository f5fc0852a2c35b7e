"""history.html, history.md and history.json."""

from collections.abc import Mapping

from regreport.config.settings import Language
from regreport.document.plots.history import history_plots
from regreport.document.sections.history import MOST_IN_DIGEST, history_document
from regreport.document.wording import Wording
from regreport.document.writer import TextWriter
from regreport.render.data_files import history_json
from regreport.render.fonts import embed_fonts
from regreport.render.markdown import history_markdown
from regreport.render.page import history_html
from regreport.render.plots import PagePlots, plot_address
from regreport.results.history import History


def history_files(history: History, links: Mapping[str, str], language: Language | None) -> dict[str, bytes]:
    """`links` are the addresses of the runs' reports, by folder."""
    config = max(history.series, key=lambda series: series.runs[-1].run_time).latest.config
    config = config.model_copy(update={"language": language or config.language, "group": None})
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
