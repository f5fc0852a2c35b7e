"""The report's plots. They are planned first and drawn later, so that the PDF can be laid out meanwhile."""

from dataclasses import dataclass
from functools import cached_property

from regreport.document.blocks import Picture
from regreport.document.plots import (
    calibration,
    diagnostics,
    differences,
    effects,
    event_study,
    explained,
    inference,
    lags,
    new_rows,
    predicted,
)
from regreport.document.plots.answer import with_answer
from regreport.document.plots.frame import draw
from regreport.document.plots.labels import Labels
from regreport.document.plots.plot import Plot
from regreport.document.plots.style import HALF_WIDTH
from regreport.document.plots.vector import VectorImage
from regreport.document.wording import Wording
from regreport.results import Results

TOPICS = (
    effects,
    differences,
    event_study,
    lags,
    explained,
    inference,
    diagnostics,
    predicted,
    new_rows,
    calibration,
)


@dataclass(frozen=True)
class Figure:
    """A plot, and the block that stands for it in the document. That block's addresses are placeholders."""

    plot: Plot
    picture: Picture

    @cached_property
    def image(self) -> VectorImage:
        return draw(self.plot, self.plot.width)

    @cached_property
    def narrow_image(self) -> VectorImage:
        """For a phone."""
        return draw(self.plot, HALF_WIDTH)


def plan(results: Results, wording: Wording) -> dict[str, Figure]:
    """Every plot that applies to this run, by name."""
    if results.drawings is None:
        return {}
    labels = Labels(results, wording)
    inside = {name: plot for topic in TOPICS for name, plot in topic.plots(results, results.drawings, labels)}
    return {
        # The fingerprint is a hash of the user's text, which therefore cannot hold such an address.
        name: figure(plot, f"data:,{results.provenance.fingerprint}-{name}", is_numbered=name != "answer")
        for name, plot in with_answer(results, results.drawings, labels, inside).items()
    }


def figure(plot: Plot, address: str, is_numbered: bool = True) -> Figure:
    picture = Picture(
        uri=f"{address}-plot",
        narrow_uri=f"{address}-narrow" if plot.width > HALF_WIDTH else None,
        alt=f"{plot.title}. {plot.caption}".strip(),
        caption=plot.caption,
        width_mm=plot.width,
        height_mm=plot.height_at(plot.width),
        title=plot.title,
        is_numbered=is_numbered,
    )
    return Figure(plot, picture)
