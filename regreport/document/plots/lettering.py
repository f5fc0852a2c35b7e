"""Text as outlines from the report's own fonts, so that a plot looks the same on every machine."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

import uharfbuzz as hb

from regreport.document.typefaces import Face, face_for, load, spell_out

EM = 1000  # outlines and positions are in thousandths of the font size
LONGEST = 200  # characters: more than any plot has room for


@dataclass(frozen=True)
class Lettering:
    glyphs: list[tuple[str, float, float]]  # outline, x, y
    width: float


@lru_cache(4096)
def letter(text: str) -> Lettering:
    glyphs, x = [], 0.0
    for face, run in groupby(spell_out(unicodedata.normalize("NFC", text)), face_for):
        if face is None:  # a soft hyphen, or another hint for line breaking
            continue
        font, buffer = load(face), hb.Buffer()
        buffer.add_str("".join(run))
        buffer.language = "en"  # else it is taken from the locale
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        scale = EM / font.face.upem
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if outline := _outline(face, glyph.codepoint):
                glyphs.append((outline, x + scale * place.x_offset, scale * place.y_offset))
            x += scale * place.x_advance
    return Lettering(glyphs, x)


def width(text: str, size: float) -> float:
    return letter(text).width * size / EM


def shortened(text: str, size: float, room: float) -> str:
    """One line that fits. The middle gives way, since long names tend to differ at their ends."""
    text = shown = " ".join(text.split())
    kept = min(len(text), LONGEST)
    while kept and (len(shown) > LONGEST or width(shown, size) > room):
        kept -= 1 + kept // 20
        shown = f"{text[: kept - kept // 2].rstrip()}…{text[len(text) - kept // 2 :].lstrip()}"
    return shown


@cache
def _outline(face: Face, glyph: int) -> str:
    pen = _Pen(EM / load(face).face.upem)
    load(face).draw_glyph_with_pen(glyph, pen)
    return "".join(pen.steps)


Point = tuple[float, float]


class _Pen:
    """The methods have the names that HarfBuzz calls."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.steps: list[str] = []
        self.last: Point = (0, 0)

    def _step(self, command: str, *points: Point) -> None:
        self.steps.append(command + " ".join(str(round(self.scale * v)) for point in points for v in point))
        self.last = points[-1]

    def moveTo(self, end: Point) -> None:  # noqa: N802
        self._step("M", end)

    def lineTo(self, end: Point) -> None:  # noqa: N802
        self._step("L", end)

    def curveTo(self, first: Point, second: Point, end: Point) -> None:  # noqa: N802
        self._step("C", first, second, end)

    def qCurveTo(self, control: Point, end: Point) -> None:  # noqa: N802
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self.last, end))
        self._step("C", first, second, end)

    def closePath(self) -> None:  # noqa: N802
        self.steps.append("Z")
