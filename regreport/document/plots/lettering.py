"""Text as outlines from the report's own fonts, so that a plot looks the same on every machine."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from regreport.document.typefaces import FACES, Face, face_for, glyph_of, load, spell_out, width_em

EM = 1000  # outlines and positions are in thousandths of the font size, with y running down
LONGEST = 200  # characters: more than any plot has room for


class Glyph(NamedTuple):
    face: Face
    number: int
    x: int

    @property
    def name(self) -> str:
        return f"g{FACES.index(self.face)}-{self.number}"

    @property
    def outline(self) -> str:
        return _outline(self.face, self.number)


@lru_cache(4096)
def glyphs(text: str) -> list[Glyph]:
    placed, x = [], 0.0
    for character in _printable(text):
        face = face_for(character)
        if face and not character.isspace():
            placed.append(Glyph(face, glyph_of(face, character), round(EM * x)))
        x += width_em(character)
    return placed


def width(text: str, size: float) -> float:
    return width_em(_printable(text)) * size


@lru_cache(4096)
def _printable(text: str) -> str:
    return spell_out(unicodedata.normalize("NFC", text))


def wrapped(text: str, size: float, room: float, most_lines: int) -> list[str]:
    """Lines that fit, broken between words. The last is shortened if need be."""
    words = text.split()
    lines: list[str] = []
    while len(lines) < most_lines - 1:
        count = 0
        while count < len(words) and width(" ".join(words[: count + 1]), size) <= room:
            count += 1
        if count in (0, len(words)):
            break
        lines.append(" ".join(words[:count]))
        words = words[count:]
    return [*lines, shortened(" ".join(words), size, room)]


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
        coordinates = (f"{round(self.scale * x)} {round(-self.scale * y)}" for x, y in points)
        self.steps.append(command + " ".join(coordinates))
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
