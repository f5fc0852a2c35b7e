"""A finished plot as bare shapes, which become SVG for the page and drawing operators for the PDF.

WeasyPrint could read the SVG, but would take longer over the plots than over all of the text.
Lengths are in points, from the top left corner.
"""

import base64
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from regreport.document.plots import lettering
from regreport.document.plots.style import SMALL_SIZE, Dashes

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
POINTER_REACH = 4  # the width of the unseen rim that makes a dot easier to point at
_PDF_COMMANDS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def padded(self, across: float, up: float) -> "Box":
        return Box(self.left - across, self.top - up, self.right + across, self.bottom + up)

    def overlaps(self, other: "Box") -> bool:
        is_level = self.top < other.bottom and other.top < self.bottom
        return is_level and self.left < other.right and other.left < self.right

    def holds(self, other: "Box") -> bool:
        is_level = self.top <= other.top and other.bottom <= self.bottom
        return is_level and self.left <= other.left and other.right <= self.right


@dataclass(frozen=True)
class Path:
    outline: str  # SVG path data, of M, L, C and Z alone
    colour: str
    opacity: float = 1
    line_width: float | None = None  # None fills the outline
    dashes: Dashes = ()
    clip: Box | None = None


@dataclass(frozen=True)
class Dots:
    centres: Sequence[tuple[float, float]]
    diameter: float
    colour: str
    opacity: float = 1
    rows: Sequence[int] | None = None  # told to whoever points at one


@dataclass(frozen=True)
class Text:
    text: str
    x: float
    baseline: float
    colour: str
    size: float = SMALL_SIZE
    opacity: float = 1

    @property
    def box(self) -> Box:
        right = self.x + lettering.width(self.text, self.size)
        return Box(self.x, self.baseline - 0.82 * self.size, right, self.baseline + 0.18 * self.size)


Shape = Path | Dots | Text
RowLabel = Callable[[int], str]  # a row number to markup


@dataclass(frozen=True)
class VectorImage:
    width: float
    height: float
    shapes: list[Shape]

    @property
    def texts(self) -> list[Text]:
        return [shape for shape in self.shapes if isinstance(shape, Text)]

    @property
    def svg_attributes(self) -> str:
        return f'viewBox="0 0 {self.width:.1f} {self.height:.1f}" stroke-linejoin="round"'

    def svg_content(self, row_label: RowLabel) -> str:
        """It refers to `glyph_definitions`, which the plots of one page share."""
        return "".join(_svg_shape(shape, row_label) for shape in self.shapes)

    def uri(self) -> str:
        """As a file of its own, for an <img>."""
        size = f'width="{self.width:.1f}pt" height="{self.height:.1f}pt"'
        content = glyph_definitions([self]) + self.svg_content(str)
        svg = f'<svg xmlns="{SVG_NAMESPACE}" {size} {self.svg_attributes}>{content}</svg>'
        return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()

    def pdf_operators(self) -> list[tuple[float, bytes]]:
        """Each with its opacity, which a PDF keeps outside its stream of operators."""
        return [(shape.opacity, "\n".join(["q", *_pdf_shape(shape), "Q"]).encode()) for shape in self.shapes]


def glyph_definitions(images: Iterable[VectorImage]) -> str:
    texts = dict.fromkeys(text.text for image in images for text in image.texts)
    outlines = {glyph.name: glyph.outline for text in texts for glyph in lettering.glyphs(text)}
    paths = "".join(f'<path id="{name}" d="{outline}"/>' for name, outline in outlines.items())
    return f"<defs>{paths}</defs>"


def _svg_shape(shape: Shape, row_label: RowLabel) -> str:
    if isinstance(shape, Text):
        return _svg_text(shape)
    if isinstance(shape, Dots):
        return _svg_dots(shape, row_label)
    paint = f'fill="{shape.colour}"'
    if shape.line_width is not None:
        paint = f'fill="none" stroke="{shape.colour}" stroke-width="{shape.line_width:g}"'
    if shape.dashes:
        paint += f' stroke-dasharray="{_spaced(shape.dashes)}"'
    if shape.opacity < 1:
        paint += f' opacity="{shape.opacity:g}"'
    path = f'<path {paint} d="{shape.outline}"/>'
    if not (clip := shape.clip):
        return path
    x, y, width, height = (f"{length:.1f}" for length in (clip.left, clip.top, clip.width, clip.height))
    window = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    return f"<svg {window}>{path}</svg>"


def _svg_text(text: Text) -> str:
    glyphs = lettering.glyphs(text.text)
    uses = "".join(f'<use href="#{glyph.name}" x="{glyph.x}"/>' for glyph in glyphs)
    transform = f"translate({text.x:.1f} {text.baseline:.1f})scale({text.size / lettering.EM:g})"
    return f'<g fill="{text.colour}" transform="{transform}">{uses}</g>'


def _svg_dots(dots: Dots, row_label: RowLabel) -> str:
    radius = f"{dots.diameter / 2:g}"
    circles = [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}"' for x, y in dots.centres]
    paint = f'fill="{dots.colour}" fill-opacity="{dots.opacity:g}"'
    if dots.rows is None:
        return f"<g {paint}>{'/>'.join(circles)}/></g>"
    titled = (
        f"{circle}><title>{row_label(row)}</title></circle>"
        for circle, row in zip(circles, dots.rows, strict=True)
    )
    return f'<g class="rows" {paint} stroke="#0000" stroke-width="{POINTER_REACH}">{"".join(titled)}</g>'


def _pdf_shape(shape: Shape) -> Iterator[str]:
    colour = _pdf_colour(shape.colour)
    if isinstance(shape, Text):
        scale = shape.size / lettering.EM
        yield f"{colour} rg {scale:g} 0 0 {scale:g} {shape.x:.1f} {shape.baseline:.1f} cm"
        for glyph in lettering.glyphs(shape.text):
            yield f"q 1 0 0 1 {glyph.x} 0 cm {_pdf_outline(glyph.outline)} f Q"
    elif isinstance(shape, Dots):
        yield f"{colour} RG {shape.diameter:g} w 1 J"  # a stroke of almost no length, with round ends
        for x, y in shape.centres:
            yield f"{x:.2f} {y:.1f} m {x + 0.02:.2f} {y:.1f} l S"
    else:
        if clip := shape.clip:
            yield f"{clip.left:.1f} {clip.top:.1f} {clip.width:.1f} {clip.height:.1f} re W n"
        if shape.line_width is None:
            yield f"{colour} rg {_pdf_outline(shape.outline)} f"
        else:
            yield f"{colour} RG {shape.line_width:g} w 1 j [{_spaced(shape.dashes)}] 0 d"
            yield f"{_pdf_outline(shape.outline)} S"


@lru_cache(1024)
def _pdf_outline(outline: str) -> str:
    steps = re.findall("([MLCZ])([^MLCZ]*)", outline)
    return " ".join(f"{numbers} {_PDF_COMMANDS[command]}" for command, numbers in steps)


@cache
def _pdf_colour(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour.removeprefix("#")))


def _spaced(lengths: Dashes) -> str:
    return " ".join(f"{length:g}" for length in lengths)
