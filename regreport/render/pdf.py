"""HTML to tagged PDF/A-3a, through WeasyPrint."""

import io
import logging
import os
import sys
import tempfile
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from datetime import datetime
from html import escape
from pathlib import Path
from typing import Any, Protocol

from regreport.errors import EnvironmentFailure
from regreport.pango import dll_search_settings
from regreport.report.grammar import WORD_JOINER

MEDIA_TYPES = {
    ".csv": "text/csv",
    ".json": "application/json",
    ".png": "image/png",
    ".r": "text/plain",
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
  conda:           conda install -c conda-forge pango   (on any system, without admin rights)
or write the other formats with --format html,md,json"""


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes
    relationship: str  # to the document, in PDF/A's terms: Source, Data or Supplement


@dataclass(frozen=True)
class Manuscript:
    html: str
    files: Mapping[str, bytes]  # fonts and images, by the address that stands in the HTML
    fingerprint: str
    run_time: str


@dataclass(frozen=True)
class Enclosures:
    """What the PDF needs only once its pages are laid out."""

    font_rules: str = ""  # CSS
    fonts: Mapping[str, bytes] = field(default_factory=dict)  # by their addresses in those rules
    images: Iterable[tuple[str, bytes]] = ()  # likewise; they are read as the pages are painted
    attachments: Sequence[Attachment] = ()


class Typesetter(Protocol):
    """It asks for the enclosures while it lays out, and has the caller do `meanwhile` while it paints."""

    def __call__(
        self,
        manuscript: Manuscript,
        get_enclosures: Callable[[], Enclosures],
        meanwhile: Callable[[], None] = ...,
    ) -> bytes: ...


def typeset(
    manuscript: Manuscript,
    get_enclosures: Callable[[], Enclosures],
    meanwhile: Callable[[], None] = lambda: None,
) -> bytes:
    """The `Typesetter` that works in this process."""
    weasyprint = load_weasyprint()
    files = _Files(dict(manuscript.files))
    fetcher = _fetcher(weasyprint, files)
    with _logged_faults_raised(), _fonts_in_plain_folder():
        with _no_system_fonts():
            fonts = weasyprint.text.fonts.FontConfiguration()
        page = weasyprint.HTML(string=manuscript.html, url_fetcher=fetcher)
        framed = weasyprint.CSS(string="img { overflow: hidden }")  # else an SVG logo can paint over the text
        document = page.render(font_config=fonts, stylesheets=[framed])
        enclosures = get_enclosures()
        files.at_hand |= enclosures.fonts
        files.to_come = iter(enclosures.images)
        weasyprint.CSS(string=enclosures.font_rules, font_config=fonts, url_fetcher=fetcher)
        pdf = _write(weasyprint, document, manuscript, enclosures.attachments)
    meanwhile()
    return pdf


def load_weasyprint() -> Any:
    try:
        # It prints advice of its own, and warns of what we do without: system fonts and its subsetter.
        with (
            _no_system_fonts(),
            _environment(dll_search_settings()),
            redirect_stdout(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            import weasyprint
    except OSError as error:
        raise EnvironmentFailure(NO_PANGO) from error
    return weasyprint


@dataclass
class _Files:
    at_hand: dict[str, bytes]
    to_come: Iterator[tuple[str, bytes]] = field(default_factory=lambda: iter(()))

    def get(self, address: str) -> bytes | None:
        while address not in self.at_hand and (arrived := next(self.to_come, None)):
            self.at_hand.update([arrived])
        return self.at_hand.get(address)


def _fetcher(weasyprint: Any, files: _Files) -> Any:
    """It gives those files and what `data:` addresses hold, and refuses everything else."""

    class Fetcher(weasyprint.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if content := files.get(url):
                return weasyprint.urls.URLFetcherResponse(url, content)
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols=["data"])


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


@contextmanager
def _no_system_fonts() -> Iterator[None]:
    """Give Fontconfig empty settings, so that neither a machine's fonts nor its rules reach the PDF."""
    with tempfile.TemporaryDirectory(dir=plain_temporary_folder()) as folder:
        settings = Path(folder, "fonts.conf")
        settings.write_text(f"<fontconfig><cachedir>{escape(folder)}</cachedir></fontconfig>", "utf-8")
        with _environment({"FONTCONFIG_FILE": str(settings)}):
            yield


def plain_temporary_folder() -> str:
    """The user's temporary folder if its path is ASCII, else the system's.

    WeasyPrint gives Fontconfig the path of each font in UTF-8 and in the locale's encoding. Where the two
    differ, as under a Korean user name on Windows, it fails or loses the font.
    """
    own = tempfile.gettempdir()
    system = str(Path(os.environ["SYSTEMROOT"], "Temp")) if sys.platform == "win32" else "/tmp"
    return own if own.isascii() or not os.access(system, os.W_OK) else system


@contextmanager
def _fonts_in_plain_folder() -> Iterator[None]:
    before, tempfile.tempdir = tempfile.tempdir, plain_temporary_folder()
    try:
        yield
    finally:
        tempfile.tempdir = before


@contextmanager
def _environment(settings: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            del os.environ[name]
        os.environ.update(before)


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
