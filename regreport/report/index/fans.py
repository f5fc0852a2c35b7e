"""The index's chart of a few forecasts: each one's history and fan, side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from regreport.features.forecast.presentation import draw_fan
from regreport.plots.marks import legend
from regreport.plots.scales import Scale, set_y, wrapped
from regreport.plots.style import FONT_SIZE, Plot
from regreport.report.index.overview import Line

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_FANS, COLUMNS, MOST_TIME_LABELS = 6, 2, 3
LEGEND_HEIGHT, ROW_HEIGHT = 8, 38  # mm


def fans(lines: Sequence[Line]) -> Plot | None:
    """None where they are too many to be read."""
    drawn = [(line, each, each.fan) for line in lines if (each := line.w.results.forecast) and each.fan]
    if not len(lines) == len(drawn) <= MOST_FANS:
        return None
    columns = min(len(drawn), COLUMNS)
    rows = -(-len(drawn) // columns)

    def draw(figure: "Figure") -> None:
        for place, (line, forecast, fan) in enumerate(drawn, 1):
            axes, w = figure.add_subplot(rows, columns, place), line.w
            entries = draw_fan(axes, w, forecast, fan, MOST_TIME_LABELS)
            set_y(axes, Scale(w.names.unit(w.results.model.response.inner) or "", "amount"))
            axes.locator_params(axis="y", nbins=4, min_n_ticks=2)
            axes.set_title(wrapped(line.name, axes.bbox.width, 1), loc="left", fontsize=FONT_SIZE)
        legend(figure, entries)

    w = lines[0].w
    height = LEGEND_HEIGHT + ROW_HEIGHT * max(rows, 1.5)
    return Plot(w.say("index.forecast.fans.title"), w.say("index.forecast.fans.look"), draw, height)
