"""What a plot is before it is drawn, and the sizes and colours that all plots share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from regreport.report.blocks import Picture
from regreport.report.typefaces import PLOT_FACES

if TYPE_CHECKING:
    from matplotlib.figure import Figure


# In mm. A plot is drawn once, so it is no wider than a phone can shrink and still be read.
WIDTH, HEIGHT = 140.0, 82.0
HALF_WIDTH, HALF_HEIGHT = 82.0, 62.0
SQUARE_HEIGHT = 76.0  # of the residuals and the Q-Q plot, which stand side by side

FONT_SIZE, LINE_HEIGHT = 8.5, 11.0  # points

# Blue and amber differ in lightness as well as in hue, for grey print and colour blindness.
INK, MUTED, RULE, GRID, WHITE = "#1c2430", "#5b6573", "#aab2bd", "#e7eaee", "#ffffff"
BLUE, AMBER, DARK_AMBER, GREEN, PURPLE = "#1f5a8c", "#d98a1c", "#94500a", "#1d7a63", "#8f4580"
PALE_BLUE = "#cfdeeb"
SHADES = ("#e3e6ea", "#d2d7de", "#bec5cf", "#a7b0bc", "#8e99a8", "#727e8f")  # of a density, thin to thick

RC_PARAMS: dict[str, Any] = {
    "font.family": [face.family for face in PLOT_FACES],
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,  # a user's $ is a dollar sign
    "text.hinting": "no_hinting",
    "axes.edgecolor": RULE,
    "axes.linewidth": 0.6,
    "axes.labelcolor": INK,
    "axes.titlesize": FONT_SIZE,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.facecolor": "none",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.xmargin": 0.04,
    "axes.ymargin": 0.07,
    "grid.color": GRID,
    "grid.linewidth": 0.5,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "lines.linewidth": 1.5,
    "lines.markersize": 5,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0.4,
    "legend.columnspacing": 1.4,
    "legend.handlelength": 1.8,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "path.simplify": False,
    "svg.fonttype": "none",  # text stays text, and is set in the page's fonts
}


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
        return Picture(address, alt, self.caption, self.width, self.title, is_numbered, height_mm=self.height)
