"""Puts plots where a page holds their addresses."""

import base64
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from regreport.plots.style import Plot
from regreport.render.fonts import embedded_rules, linked_rules
from regreport.report.typefaces import PLOT_FACES
from regreport.report.wording import Wording

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from regreport.plots.svg import Drawing

# An <svg> whose drawing goes inside it, or the bare address of an <img>.
PLACEHOLDER = re.compile(r'data-drawing="(data:,[\w-]+)">|(data:,[\w-]+)')
ROW = "\0"


def plot_address(fingerprint: str, name: str) -> str:
    """The fingerprint is a hash of the user's text, which therefore cannot hold such an address."""
    return f"data:,{fingerprint}-{name}"


def frame(address: str, width_mm: float, height_mm: float) -> bytes:
    """An SVG of a plot's size that refers to its drawing. WeasyPrint fetches that only when it paints."""
    size = f'width="{width_mm}mm" height="{height_mm}mm"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image href="{address}.svg" {size}/></svg>'.encode()
    )


class PagePlots:
    """The plots of one document, by their addresses. Each is drawn once, and as late as can be."""

    def __init__(self, plots: Mapping[str, Plot], wording: Wording) -> None:
        self._plots, self._wording = plots, wording
        self._drawings: dict[str, Drawing] = {}

    @cached_property
    def _figures(self) -> dict[str, tuple["Figure", str]]:
        from regreport.plots.svg import prepared

        return {address: prepared(plot) for address, plot in self._plots.items()}

    @property
    def _text(self) -> str:
        return "".join(words for _, words in self._figures.values())

    def _drawing(self, address: str) -> "Drawing":
        from regreport.plots.svg import saved

        if address not in self._drawings:
            figure, _ = self._figures[address]
            self._drawings[address] = saved(figure, f"plot {list(self._plots).index(address)}")
        return self._drawings[address]

    def frames(self) -> dict[str, bytes]:
        """Enough to lay out the PDF's pages."""
        return {address: frame(address, plot.width, plot.height) for address, plot in self._plots.items()}

    def fonts(self) -> tuple[str, dict[str, bytes]]:
        """Their CSS rules, and the fonts by their addresses."""
        return linked_rules(PLOT_FACES, self._text)

    def images(self) -> Iterator[tuple[str, bytes]]:
        """What the frames refer to, each saved only when it is asked for."""
        return ((f"{address}.svg", self._drawing(address).file()) for address in self._plots)

    def put_into(self, page: str) -> str:
        if not any(address in page for address in self._plots):  # a template may leave them all out
            return page
        style = f"<style>\n{embedded_rules(PLOT_FACES, self._text)}\n</style>\n"

        def drawn(found: re.Match[str]) -> str:
            of_svg, of_img = found.groups()
            if (of_svg or of_img) not in self._plots:
                return found[0]
            drawing = self._drawing(of_svg or of_img)
            if of_img:  # an image cannot use the page's fonts
                return f"data:image/svg+xml;base64,{base64.b64encode(drawing.file(style)).decode()}"
            return (
                f'viewBox="0 0 {drawing.width} {drawing.height}">{drawing.content}{self._row_tips(drawing)}'
            )

        return PLACEHOLDER.sub(drawn, page).replace("</head>", f"{style}</head>", 1)

    def _row_tips(self, drawing: "Drawing") -> str:
        """An unseen circle on each dot, which names its row when it is pointed at."""
        label = escape(self._wording.say("html.row", row=ROW))
        circles = "".join(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3"><title>{label.replace(ROW, str(row))}</title></circle>'
            for x, y, row in drawing.rows
        )
        return f'<g class="rows" fill-opacity="0">{circles}</g>' if circles else ""
