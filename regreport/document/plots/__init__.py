"""The report's plots. They are planned first and drawn later, so that the PDF can be laid out meanwhile."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from regreport.document.blocks import Picture
from regreport.document.plots import calibration, diagnostics, effects, explained, inference
from regreport.document.plots.labels import Labels
from regreport.document.plots.plot import HALF_WIDTH, Plot
from regreport.document.plots.vector import VectorImage
from regreport.document.wording import Wording
from regreport.results import Results


@dataclass(frozen=True)
class Figure:
    """What a page needs of a plot. The addresses are placeholders, which `fill_in` replaces."""

    uri: str
    narrow_uri: str | None  # a wide plot again, for phones
    alt: str
    caption: str
    width_mm: float
    height_mm: float
    plot: Plot

    @property
    def picture(self) -> Picture:
        """The block that stands for it in the document."""
        return Picture(self.uri, self.narrow_uri, self.alt, self.caption, self.width_mm, self.height_mm)


def plan(results: Results, wording: Wording) -> dict[str, Figure]:
    """Every plot that applies to this run, by name."""
    if results.drawings is None:
        return {}
    labels = Labels(results, wording)
    return {
        # The fingerprint is a hash of the user's text, which therefore cannot hold such an address.
        name: _figure(plot, f"data:,{results.provenance.fingerprint}-{name}")
        for topic in (effects, explained, inference, diagnostics, calibration)
        for name, plot in topic.plots(results, results.drawings, labels)
    }


def _figure(plot: Plot, address: str) -> Figure:
    width, height = plot.size
    narrow = f"{address}-narrow" if width > HALF_WIDTH else None
    return Figure(f"{address}-plot", narrow, plot.alt, plot.caption, width, height, plot)


def draw(figures: Iterable[Figure], page: str) -> dict[str, VectorImage]:
    """The images that the page refers to, by address."""
    from regreport.document.plots.frame import house_style, vector_image

    with house_style():
        return {
            address: vector_image(figure.plot, width)
            for figure in figures
            for address, width in ((figure.uri, figure.width_mm), (figure.narrow_uri, HALF_WIDTH))
            if address and address in page
        }


def fill_in(page: str, images: Mapping[str, VectorImage]) -> str:
    return re.sub(
        r"data:,[\w-]+", lambda found: images[found[0]].uri() if found[0] in images else found[0], page
    )
