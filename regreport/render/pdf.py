"""HTML to tagged PDF/A-3a, through WeasyPrint."""

import io
import logging
import os
import textwrap
import warnings
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from datetime import datetime
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from regreport.document.korean import WORD_JOINER
from regreport.errors import EnvironmentFailure

PIXELS_PER_MM, POINTS_PER_MM = 96 / 25.4, 72 / 25.4
COMPRESSION = 4  # several times as fast as level 9, for files a tenth larger
PAGE_PLACEHOLDER = "000"  # as in print.css
MEDIA_TYPES = {
    ".csv": "text/csv",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".yaml": "application/yaml",
    ".zip": "application/zip",
}
NO_PANGO = """\
The PDF needs the Pango library, which could not be loaded. Install it with
  Debian, Ubuntu:  sudo apt install libpango-1.0-0 libpangoft2-1.0-0
  macOS:           brew install pango
                   export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib   (on Apple Silicon)
  Windows:         pacman -S mingw-w64-ucrt-x86_64-pango   (in MSYS2, from msys2.org)
or write the other formats with --format html,md,json"""

Operators = list[tuple[float, bytes]]  # that draw a plot, in points from its top left, each with its opacity


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes
    relationship: str  # to the document, in PDF/A's terms: Source, Data or Supplement


@dataclass(frozen=True)
class Manuscript:
    html: str
    fonts: Mapping[str, bytes]  # by the address that stands in the HTML
    plot_sizes: Mapping[str, tuple[float, float]]  # in mm, likewise
    fingerprint: str
    run_time: str


@dataclass(frozen=True)
class Enclosures:
    """What the PDF needs only once its pages are laid out."""

    plots: Mapping[str, Operators] = field(default_factory=dict)
    attachments: Sequence[Attachment] = ()


Typesetter = Callable[[Manuscript, Callable[[], Enclosures]], bytes]


def typeset(manuscript: Manuscript, get_enclosures: Callable[[], Enclosures]) -> bytes:
    """The enclosures are asked for only after layout, so another process has that long to make them."""
    weasyprint = load_weasyprint()
    plots = {address: _Plot(*size) for address, size in manuscript.plot_sizes.items()}
    with _logged_faults_raised():
        with _no_system_fonts():
            fonts = weasyprint.text.fonts.FontConfiguration()
        page = weasyprint.HTML(string=manuscript.html, url_fetcher=_fetcher(weasyprint, manuscript.fonts))
        framed = weasyprint.CSS(string="img { overflow: hidden }")  # else an SVG logo can paint over the text
        document = page.render(font_config=fonts, stylesheets=[framed], cache=dict(plots))
        _number_contents(document.pages)
        enclosures = get_enclosures()
        for address, operators in enclosures.plots.items():
            plots[address].operators = operators
        return _write(weasyprint, document, manuscript, enclosures.attachments)


def load_weasyprint() -> Any:
    try:
        # It prints advice of its own, and warns of what we do without: system fonts and its subsetter.
        with _no_system_fonts(), redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            import weasyprint
    except OSError as error:
        raise EnvironmentFailure(NO_PANGO) from error
    return weasyprint


def _fetcher(weasyprint: Any, fonts: Mapping[str, bytes]) -> Any:
    """It gives the fonts and what `data:` addresses hold, and refuses everything else."""

    class Fetcher(weasyprint.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url in fonts:
                return weasyprint.urls.URLFetcherResponse(url, fonts[url])
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols=["data"])


def _number_contents(pages: Sequence[Any]) -> None:
    """Write the page of each link's target over its placeholder, flush right. Digits are all of one width."""
    numbers: dict[str, str] = {}
    for count, page in enumerate(pages, 1):
        for anchor in page.anchors:  # a section is listed on every page that it runs over
            numbers.setdefault(f"#{anchor}", str(count))
    for page in pages:
        if not page.links:
            continue
        for box in page._page_box.descendants(placeholders=True):
            if getattr(box, "text", None) == PAGE_PLACEHOLDER and box.element_tag == "a::after":
                number = numbers.get(box.element.get("href"), "")
                box.position_x += box.width * (1 - len(number) / len(PAGE_PLACEHOLDER))
                box.text = box.pango_layout.text = number


def _write(weasyprint: Any, document: Any, manuscript: Manuscript, files: Sequence[Attachment]) -> bytes:
    document.metadata.created = document.metadata.modified = manuscript.run_time
    document.metadata.keywords = [f"regreport-fingerprint:{manuscript.fingerprint}"]
    for page in document.pages:
        page.bookmarks = [(level, text.replace(WORD_JOINER, ""), *to) for level, text, *to in page.bookmarks]
    time = datetime.fromisoformat(manuscript.run_time)
    # A PDF lists its files in the order of their names, and WeasyPrint does not sort them.
    in_order = sorted(files, key=lambda attached: attached.name)
    attachments = [_embedded(weasyprint, attached, time) for attached in in_order]
    pdf: bytes = document.write_pdf(
        pdf_variant="pdf/a-3a",
        attachments=attachments,
        full_fonts=True,  # they are cut already
        finisher=_finish,
    )
    return pdf


def _embedded(weasyprint: Any, attached: Attachment, time: datetime) -> Any:
    file = io.BytesIO(attached.content)
    embedded = weasyprint.Attachment(
        file_obj=file, name=attached.name, relationship=attached.relationship, created=time, modified=time
    )
    # Left to itself, WeasyPrint asks Python and the system, whose answers differ from machine to machine.
    media_type = MEDIA_TYPES.get(Path(attached.name).suffix.lower(), "application/octet-stream")
    embedded.source = nullcontext((file, None, None, media_type))
    return embedded


def _finish(_document: Any, pdf: Any) -> None:
    for item in pdf.objects:
        extra = getattr(item, "extra", {})
        if "Interpolate" in extra:  # PDF/A forbids it, and CSS cannot reach a raster inside an SVG logo
            extra["Interpolate"] = "false"
        if extra.get("Type") == "/Metadata":  # so that a later run finds the fingerprint without parsing
            item.compress = False
    pdf.objects[:] = map(_serialised, pdf.objects)


def _serialised(item: Any) -> Any:
    """Left to itself, pydyf serialises each object twice, and compresses streams at zlib's slowest level."""
    import pydyf

    if item.free == "f":
        return item
    if isinstance(item, pydyf.Stream) and item.compress:
        content = pydyf.Stream(item.stream).data.partition(b"\nstream\n")[2].removesuffix(b"\nendstream")
        item.stream, item.compress = [zlib.compress(content, COMPRESSION)], False
        item.extra["Filter"] = "/FlateDecode"
    return _Serialised(item.number, item.generation, item.compressible, item.data)


@dataclass
class _Serialised:
    """What pydyf asks of an object when it writes the file."""

    number: int
    generation: int
    compressible: bool
    data: bytes
    free: str = "n"
    offset: int = 0

    @property
    def indirect(self) -> bytes:
        return b"%d %d obj\n%b\nendobj" % (self.number, self.generation, self.data)


@dataclass
class _Plot:
    """An image as WeasyPrint's cache holds them: layout asks for its size, and only painting for more."""

    width_mm: float
    height_mm: float
    operators: Operators = field(default_factory=list)

    def get_intrinsic_size(self, _resolution: float, _font_size: float) -> tuple[float, float, float]:
        return self.width_mm * PIXELS_PER_MM, self.height_mm * PIXELS_PER_MM, self.width_mm / self.height_mm

    def draw(self, stream: Any, width: float, height: float, _style: Any) -> None:
        stream.transform(
            a=width / (self.width_mm * POINTS_PER_MM), d=height / (self.height_mm * POINTS_PER_MM)
        )
        for opacity, operators in self.operators:
            stream.set_alpha(opacity, stroke=True, fill=True)
            stream.stream.append(operators)


@contextmanager
def _no_system_fonts() -> Iterator[None]:
    """Give Fontconfig empty settings, so that neither a machine's fonts nor its rules reach the PDF."""
    before = os.environ.get("FONTCONFIG_FILE")
    with TemporaryDirectory() as folder:
        settings = Path(folder, "fonts.conf")
        settings.write_text(f"<fontconfig><cachedir>{escape(folder)}</cachedir></fontconfig>", "utf-8")
        os.environ["FONTCONFIG_FILE"] = str(settings)
        try:
            yield
        finally:
            del os.environ["FONTCONFIG_FILE"]
            if before is not None:
                os.environ["FONTCONFIG_FILE"] = before


@contextmanager
def _logged_faults_raised() -> Iterator[None]:
    """WeasyPrint only logs a lost image, font or glyph, and goes on to write a PDF without it."""
    faults: list[str] = []

    def note(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if record.levelno >= logging.ERROR or message.startswith((".notdef", "Font-face")):
            faults.append(textwrap.shorten(message, 200))
        return False  # the rest is about CSS meant for browsers

    logger = logging.getLogger("weasyprint")
    level = logger.level
    logger.setLevel(logging.WARNING)
    logger.addFilter(note)
    try:
        yield
    finally:
        logger.removeFilter(note)
        logger.setLevel(level)
    if faults:
        raise EnvironmentFailure(f"The PDF would be incomplete. WeasyPrint says: {faults[0]}")
