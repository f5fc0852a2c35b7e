"""What a matplotlib Figure shows, and what a page says of it."""

import re

from matplotlib.colors import same_color
from matplotlib.text import Text
from report.page_reading import text_of


def texts(figure):
    """Those that are drawn. matplotlib keeps ticks beyond the ends of an axis too."""
    hidden = set()
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(axis.get_view_interval())
            axis.get_ticklabels()
            in_use = [tick for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
            hidden |= {tick.label1 for tick in (*axis.majorTicks, *axis.minorTicks) if tick not in in_use}
    return [
        text for text in figure.findobj(Text) if text.get_visible() and text.get_text() and text not in hidden
    ]


def words(figure):
    return [" ".join(text.get_text().split()) for text in texts(figure)]


def lines(figure, marker):
    return [line for axes in figure.axes for line in axes.lines if line.get_marker() == marker]


def row_dots(figure):
    return [line for line in lines(figure, "o") if hasattr(line, "rows")]


def rings(figure):
    hollow = [line for line in lines(figure, "o") if line.get_markerfacecolor() == "none"]
    return [point for line in hollow for point in line.get_xydata().tolist()]


def entry(figure, label):
    """The first line that looks as the legend shows this label."""
    (legend,) = figure.legends
    sample = legend.legend_handles[[text.get_text() for text in legend.get_texts()].index(label)]

    def look(line):
        return line.get_linestyle(), line.get_linewidth(), line.get_marker()

    every = (line for axes in figure.axes for line in axes.lines)
    return next(
        line
        for line in every
        if look(line) == look(sample) and same_color(line.get_color(), sample.get_color())
    )


def captions(html):
    """Of the plots, by their titles, in the page's order."""
    found = {}
    for figure in re.findall(r"(?s)<figure.*?</figure>", html):
        title = re.search(r'<p class="title">(?:<b>.*?</b>)?(.*?)</p>', figure)[1]
        caption = "".join(re.findall(r"(?s)<figcaption>.*?</figcaption>", figure))
        found[text_of(title).strip()] = text_of(caption).strip()
    return found
