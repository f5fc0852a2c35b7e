"""What a plot is before it is drawn. Planning one does not import matplotlib."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from regreport.document.blocks import Picture
from regreport.document.plots.style import HEIGHT, WIDTH

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Plot:
    title: str  # what it shows in this run
    caption: str  # what to look for
    draw: Callable[["Figure"], None]  # on an empty figure of the size below
    height: float = HEIGHT  # mm
    width: float = WIDTH

    def picture(self, address: str, is_numbered: bool = True) -> Picture:
        """The block that stands for it in a document."""
        alt = f"{self.title}. {self.caption}".strip()
        return Picture(address, alt, self.caption, self.width, self.title, is_numbered)
