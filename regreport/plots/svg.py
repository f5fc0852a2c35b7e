"""A plot saved as SVG: the same bytes on every run, fit to stand in a page, and quick to typeset."""

import io
import re
from dataclasses import dataclass
from xml.etree import ElementTree

import matplotlib
import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from regreport.plots.artists import Dots
from regreport.plots.figures import drawn, fix_ticks, report_style, visible_ticks
from regreport.plots.style import Plot

NAMESPACE = "http://www.w3.org/2000/svg"
NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
DOT_LAYERS = 5  # dots of one path do not darken where they overlap, but those of different layers do
LONG_DECIMAL = re.compile(r"-?\d+\.\d{3,}")
COORDINATES = ("d", "x", "y", "width", "height")


@dataclass(frozen=True)
class Drawing:
    """Lengths are in points, from the top left."""

    width: float
    height: float
    content: str  # what goes inside <svg>
    rows: list[tuple[float, float, int]]  # where each row's dot is, and the row's number

    def file(self, style: str = "") -> bytes:
        size = f'width="{self.width}pt" height="{self.height}pt" viewBox="0 0 {self.width} {self.height}"'
        return f'<svg xmlns="{NAMESPACE}" {size}>{style}{self.content}</svg>'.encode()


def prepared(plot: Plot) -> tuple[Figure, str]:
    """Its figure, ready for `saved`, and all the words in it."""
    with report_style():
        figure = drawn(plot)
        words = []
        for artist in (*figure.legends, *(child for axes in figure.axes for child in axes.get_children())):
            if isinstance(artist, Axis):
                marks = visible_ticks(artist)
                fix_ticks(artist, marks)  # ticks out of view would cost as much as the others
                words += [*marks.values(), artist.get_label_text()]
            else:
                words += [text.get_text() for text in artist.findobj(Text)]
    return figure, " ".join(words)


def saved(figure: Figure, name: str) -> Drawing:
    """It uses the figure up. `name` keeps its ids apart from those of the page's other plots."""
    file = io.StringIO()
    with report_style(), matplotlib.rc_context({"svg.hashsalt": name}):
        rows = _row_places(figure)
        _join_dots(figure)
        for axes in figure.axes:
            for line in (*axes.get_xgridlines(), *axes.get_ygridlines()):
                line.set_clip_on(False)  # clipping is slow to typeset
        figure.savefig(file, format="svg", metadata=NO_METADATA)
    root = ElementTree.fromstring(file.getvalue())
    group = ElementTree.Element("g", {"stroke-linejoin": "round"})
    group.extend(_plain_children(root))
    width, height = round(figure.bbox.width, 2), round(figure.bbox.height, 2)
    return Drawing(width, height, ElementTree.tostring(group, "unicode"), rows)


def _all_dots(figure: Figure) -> list[Dots]:
    return [line for axes in figure.axes for line in axes.lines if isinstance(line, Dots)]


def _row_places(figure: Figure) -> list[tuple[float, float, int]]:
    places = []
    for dots in _all_dots(figure):
        if dots.rows is not None:
            points = dots.get_transform().transform(dots.get_xydata())
            for (x, y), row in zip(points.tolist(), np.asarray(dots.rows).tolist(), strict=True):
                if figure.bbox.contains(x, y):
                    places.append((x, figure.bbox.height - y, row))
    return places


def _join_dots(figure: Figure) -> None:
    """Round dots become strokes of no length with round caps. WeasyPrint is slow over a marker for each."""
    for dots in _all_dots(figure):
        if dots.get_marker() != "o" or dots.get_markeredgewidth():
            continue
        assert dots.axes
        points = np.asarray(dots.get_xydata())
        for layer in range(min(DOT_LAYERS, len(points))):
            own = points[layer::DOT_LAYERS]
            x, y = np.stack([own, own, np.full_like(own, np.nan)], axis=1).reshape(-1, 2).T
            strokes = Line2D(x, y, lw=dots.get_markersize(), color=dots.get_color(), solid_capstyle="round")
            strokes.set(alpha=dots.get_alpha(), zorder=dots.get_zorder())
            dots.axes.add_artist(strokes)
        dots.remove()


def _plain_children(parent: ElementTree.Element) -> list[ElementTree.Element]:
    """Without what would clash in a page (a style sheet, the groups' ids), and with styles as attributes."""
    children = []
    for element in parent:
        element.tag = element.tag.rpartition("}")[2]
        element[:] = _plain_children(element)
        if element.tag == "g" and set(element.attrib) <= {"id"}:
            children += list(element)
        elif element.tag != "style":
            element.attrib = _plain_attributes(element.attrib)
            element.text, element.tail = element.text if element.tag == "text" else None, None
            children.append(element)
    return children


def _plain_attributes(attributes: dict[str, str]) -> dict[str, str]:
    plain = {name.rpartition("}")[2]: value for name, value in attributes.items()}
    for declaration in filter(None, plain.pop("style", "").split("; ")):
        name, _, value = declaration.partition(": ")
        plain[name] = value
    if plain.get("transform", "").startswith("rotate(-0 "):
        del plain["transform"]
    for name in plain.keys() & COORDINATES:
        plain[name] = LONG_DECIMAL.sub(lambda found: f"{float(found[0]):.2f}", " ".join(plain[name].split()))
    return plain
