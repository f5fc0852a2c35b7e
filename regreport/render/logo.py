"""The user's logo as a data URI that is small, fit for PDF/A, and free of its author's metadata."""

import base64
import io
import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from regreport.errors import Refusal
from regreport.report.typefaces import lacking

KEY = ("report", "logo")
LARGEST_RASTER = (800, 320)  # pixels: over 300 an inch at the printed size
LARGEST_SVG = 500_000  # bytes
SVG = "{http://www.w3.org/2000/svg}"
OUTSIDE_URL = re.compile(r"""url\(\s*+["']?+(?!#|data:)|@import""")


@dataclass(frozen=True)
class Logo:
    name: str
    media_type: str
    content: bytes  # reading this again gives the same
    text: str = ""  # what an SVG spells with fonts

    @property
    def uri(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.content).decode()}"


def read_logo(path: Path) -> Logo:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"The logo {path.name} cannot be read: {error.strerror}.", KEY) from error
    return _vector(content, path.name) if path.suffix.lower() == ".svg" else _raster(content, path.name)


def _raster(content: bytes, name: str) -> Logo:
    from PIL import Image, ImageOps

    try:
        original = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
        image = ImageOps.exif_transpose(original)
        if image.mode == "I;16":  # converting would clip 16-bit greys to white
            image = image.point(lambda grey: grey / 257)
        image = image.convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise Refusal(
            f"The logo {name} is not a readable image. Use a PNG, JPEG or SVG file.", KEY
        ) from error
    image.thumbnail(LARGEST_RASTER)
    image.info.clear()
    png = io.BytesIO()
    image.save(png, "PNG")
    return Logo("logo.png", "image/png", png.getvalue())


def _vector(content: bytes, name: str) -> Logo:
    def refusal(fault: str) -> Refusal:
        return Refusal(f"The logo {name} {fault}. Export it as a PNG file.", KEY)

    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError) as error:
        raise refusal(f"is not a readable SVG image ({error})") from error
    if root.tag != f"{SVG}svg":
        raise refusal("is not an SVG image")
    _drop_editor_notes(root)
    content = ElementTree.tostring(root)
    if len(content) > LARGEST_SVG:
        raise refusal(f"is larger than {LARGEST_SVG // 1000} kB")
    if any(_points_outside(element) for element in root.iter()):
        raise refusal("refers to another file, which a report never loads")
    text = "".join(piece for element in root.iter(f"{SVG}text") for piece in element.itertext())
    if missing := lacking(text):
        raise refusal(f"holds the character U+{ord(missing[0]):04X}, which the report's fonts lack")
    return Logo("logo.svg", "image/svg+xml", content, text)


def _drop_editor_notes(element: ElementTree.Element) -> None:
    """Drawing programs record their user's name and folders, under namespaces of their own."""
    element[:] = [child for child in element if child.tag.startswith(SVG) and child.tag != f"{SVG}metadata"]
    element.attrib = {
        name: value
        for name, value in element.attrib.items()
        if not name.startswith("{") or name.startswith("{http://www.w3.org/")
    }
    for child in element:
        _drop_editor_notes(child)


def _points_outside(element: ElementTree.Element) -> bool:
    links = [value for name, value in element.attrib.items() if name.endswith("href")]
    if element.tag != f"{SVG}a" and any(not link.startswith(("#", "data:")) for link in links):
        return True
    return any(OUTSIDE_URL.search(value) for value in (element.text or "", *element.attrib.values()))
