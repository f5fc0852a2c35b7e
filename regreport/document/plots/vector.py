"""A finished plot as bare outlines, which become SVG for the page and drawing operators for the PDF.

WeasyPrint could read the SVG, but would take longer over the plots than over all of the text.
"""

import base64
import re
from dataclasses import dataclass

UNITS_PER_INCH = 720
UNITS_PER_MM = UNITS_PER_INCH / 25.4

Colour = tuple[float, float, float]


@dataclass(frozen=True)
class Shape:
    outline: str  # SVG path data, of M, L, C and Z alone
    places: list[tuple[int, int]]  # where its copies go
    colour: Colour
    opacity: float
    line_width: float | None = None  # None fills the outline
    dashes: str = ""
    scale: float = 1  # of the outline and its places: letters come in thousandths of their size


@dataclass(frozen=True)
class VectorImage:
    """The origin is at the bottom left."""

    width: int
    height: int
    shapes: list[Shape]

    def svg(self) -> str:
        outlines = dict.fromkeys(shape.outline for shape in self.shapes)
        ids = {outline: f"s{index}" for index, outline in enumerate(outlines)}
        definitions = "".join(f'<path id="{name}" d="{outline}"/>' for outline, name in ids.items())
        body = "".join(_svg_shape(shape, ids[shape.outline]) for shape in self.shapes)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'width="{self.width / UNITS_PER_MM:.1f}mm" height="{self.height / UNITS_PER_MM:.1f}mm">'
            f'<defs>{definitions}</defs><rect width="100%" height="100%" fill="#fff"/>'
            f'<g transform="matrix(1 0 0 -1 0 {self.height})" stroke-linejoin="round">{body}</g></svg>'
        )

    def uri(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg().encode()).decode()


def _svg_shape(shape: Shape, name: str) -> str:
    colour = "#" + bytes(round(255 * channel) for channel in shape.colour).hex()
    kind = "fill" if shape.line_width is None else "stroke"
    paint = f'{kind}="{colour}"' + (f' {kind}-opacity="{shape.opacity:g}"' if shape.opacity < 1 else "")
    if shape.line_width is not None:
        paint += f' fill="none" stroke-width="{shape.line_width:g}" stroke-dasharray="{shape.dashes or 0}"'
    copies = "".join(f'<use href="#{name}" x="{x}" y="{y}"/>' for x, y in shape.places)
    return f'<g {paint} transform="scale({shape.scale:g})">{copies}</g>'


def pdf_operators(shape: Shape) -> bytes:
    """Everything but the opacity, which a PDF keeps outside its stream of operators."""
    steps = re.findall("([MLCZ])([^MLCZ]*)", shape.outline)
    outline = " ".join(f"{numbers} {_OPERATORS[command]}" for command, numbers in steps)
    colour = " ".join(f"{channel:.3f}" for channel in shape.colour)
    if shape.line_width is None:
        state, paint = f"{colour} rg", "f"
    else:
        state, paint = f"{colour} RG {shape.line_width:g} w 1 j [{shape.dashes}] 0 d", "S"
    size = f"{shape.scale:g} 0 0 {shape.scale:g}"
    copies = (
        f"q {size} {shape.scale * x:.1f} {shape.scale * y:.1f} cm {outline} {paint} Q"
        for x, y in shape.places
    )
    return "\n".join([state, *copies]).encode()


_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
