"""The fonts that come with the package's dependencies, and which characters they can show."""

import hashlib
import math
import unicodedata
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from regreport.errors import EnvironmentFailure

if TYPE_CHECKING:
    import uharfbuzz as hb

# The CJK font makes these signs as wide as a Hangul syllable, and sets the bar of x̄ beside the x.
ILL_FITTING = frozenset("×÷±≤≥≈≠√∑∞→…†\u0304")
LINE_CONTROLS = frozenset("\t\n\r\xad\u200b\u2060")
# Noto Sans CJK 2.004. The packages that bring it are not its makers'.
_NOTO_SHA256 = {
    "NotoSansCJKjp-Regular.otf": "68a3fc98800b2a27b371f2fb79991daf3633bd89309d4ffaa6946fd587f375b5",
    "NotoSansCJKjp-Bold.otf": "e53dcb0dcb2922e45d01aae1ebd2f382bb81d4229b18b6b883bd170678af1f76",
}


@dataclass(frozen=True)
class Face:
    family: str
    package: str
    file: str
    weight: int = 400
    style: str = "normal"
    declines: frozenset[str] = frozenset()

    @property
    def path(self) -> Path:
        return _font_file(self.package, self.file)

    def has(self, character: str) -> bool:
        return character not in self.declines and bool(load(self).get_nominal_glyph(ord(character)))


SANS = Face("Report Sans", "noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf", declines=ILL_FITTING)
SYMBOLS = Face("Report Symbols", "matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf")
FACES = (
    SANS,
    Face("Report Sans", "noto_cjk_sans_jp_bold", "NotoSansCJKjp-Bold.otf", 700, declines=ILL_FITTING),
    SYMBOLS,
    Face("Report Symbols", "matplotlib", "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf", 700),
    Face("Report Math", "matplotlib", "mpl-data/fonts/ttf/STIXGeneral.ttf"),
    Face("Report Math", "matplotlib", "mpl-data/fonts/ttf/STIXGeneralItalic.ttf", style="italic"),
    Face("Report Mono", "matplotlib", "mpl-data/fonts/ttf/DejaVuSansMono.ttf"),
)
# They are cut apart from the page's, since the pages are laid out before the plots' words are known.
PLOT_FACES = (replace(SANS, family="Plot Sans"), replace(SYMBOLS, family="Plot Symbols"))


@cache
def _font_file(package: str, file: str) -> Path:
    """The package is found but not imported, so none of its code runs."""
    spec = find_spec(package)
    path = Path(spec.origin).parent / file if spec and spec.origin else None
    if path and path.is_file() and _is_genuine(path):
        return path
    raise EnvironmentFailure(
        f"The font {file} is missing or altered. Run `pip uninstall {package}`, and install regreport again."
    )


def _is_genuine(font: Path) -> bool:
    if font.name not in _NOTO_SHA256:  # matplotlib's own change with its version, which a report records
        return True
    with font.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == _NOTO_SHA256[font.name]


@cache
def load(face: Face) -> "hb.Font":
    import uharfbuzz as hb  # here, since a run without pages imports this module too

    return hb.Font(hb.Face(hb.Blob.from_file_path(face.path)))


@cache
def glyph_of(face: Face, character: str) -> int:
    """For a Han character, its Korean form. The font's own choice would be Japan's."""
    font = load(face)
    if not is_han(character):
        return font.get_nominal_glyph(ord(character))
    import uharfbuzz as hb

    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.language = "ko"
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return buffer.glyph_infos[0].codepoint


def is_han(character: str) -> bool:
    return unicodedata.name(character, "").startswith(("CJK UNIFIED", "CJK COMPATIBILITY"))


def width_em(text: str) -> float:
    """In the regular text faces, without kerning. That of the widest line."""
    lines = text.split("\n")
    return max(math.fsum(map(_advance_em, line)) for line in lines)  # sum() rounds differently from 3.12 on


@cache
def _advance_em(character: str) -> float:
    if not (face := face_for(character)):
        return 0.0
    font = load(face)
    return font.get_glyph_h_advance(glyph_of(face, character)) / font.face.upem


@cache
def face_for(character: str) -> Face | None:
    """The text face that shows this character, if one can show it properly."""
    invisible = unicodedata.category(character) in ("Cc", "Cf", "Cn", "Co", "Cs", "Zl", "Zp")
    # Right-to-left scripts need joining and reordering, which the cut fonts and the plots do not do.
    if invisible or unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return None
    return next((face for face in (SANS, SYMBOLS) if face.has(character)), None)


def lacking(text: str) -> list[str]:
    return sorted(character for character in set(text) - LINE_CONTROLS if not face_for(character))


def spell_out(text: str) -> str:
    """Name what no font can show by its code, as in [U+0E01]. Unlike boxes, codes keep names apart."""
    for character in lacking(text):
        text = text.replace(character, f"[U+{ord(character):04X}]")
    return text
