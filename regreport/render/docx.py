"""report.docx and index.docx: page 1 and the results, to be edited. They lack the record and the working."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

import docx
import docx.document
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.image.image import Image
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.shared import Emu, Inches, Mm

from regreport.config import Config
from regreport.plots import catalogue
from regreport.plots.style import Plot
from regreport.render import templating
from regreport.render.docx_blocks import (
    FIELD,
    TEXT_WIDTH,
    Body,
    add_image,
    add_text,
    add_with_fields,
    legible,
)
from regreport.render.first_page import room_for_chart
from regreport.render.logo import Logo
from regreport.render.page import composed
from regreport.report import outline
from regreport.report.blocks import Notice, Picture
from regreport.report.document import Document, Masthead, Summary
from regreport.report.index.layout import IndexLayout
from regreport.report.names import shortened
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter
from regreport.results.index import Index
from regreport.results.root import Results

LEFT_OUT = {*outline.RECORD, *outline.WORKING}
PAPERS = {"A4": (Mm(210), Mm(297)), "Letter": (Inches(8.5), Inches(11))}
MARGIN, EDGE_TO_HEADER = Mm(16), Mm(9)
LOGO_WIDTH, LOGO_HEIGHT = Mm(60), Mm(12)
TIGHTER_THAN_PDF = 12  # mm that page 1 saves at least, by its margins and lines
PROPERTIES = "docProps/core.xml"
# The other parts of python-docx's empty file describe the machine that once made it.
KEPT_PARTS = {
    RELATIONSHIP_TYPE.OFFICE_DOCUMENT,
    RELATIONSHIP_TYPE.CORE_PROPERTIES,
    RELATIONSHIP_TYPE.STYLES,
    RELATIONSHIP_TYPE.SETTINGS,
    RELATIONSHIP_TYPE.NUMBERING,
}
# Without this, Word opens the file in the compatibility mode.
CURRENT_WORD = f"""<w:compat {nsdecls("w")}>
<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>
</w:compat>"""


def report_docx(results: Results, wording: Wording, logo: Logo | None) -> bytes:
    w, document, plots = composed(results, wording, catalogue.plan(results, wording), logo is not None)
    return _docx(w, results.config, document, plots, logo, results.provenance.run_time)


def index_docx(index: Index, wording: Wording, logo: Logo | None) -> bytes:
    layout = IndexLayout(index, wording)
    chart = layout.overview.chart
    document = layout.document(chart.picture("index", is_numbered=False) if chart else None, "report.docx")
    plots = {"index": chart} if chart else {}
    return _docx(layout.w, index.config, document, plots, logo, layout.first.provenance.run_time)


def _docx(
    w: TextWriter,
    config: Config,
    document: Document,
    plots: Mapping[str, Plot],
    logo: Logo | None,
    run_time: str,
) -> bytes:
    file = _empty_file(w.wording.language)
    _describe(file, config, document, run_time)
    _set_up_pages(file, w, config.report.paper, document.masthead.running_title)
    body = Body(file, w, plots)
    if logo:
        _add_logo(body, logo, w.say("common.logo"))
    summary, *sections = (section for section in document.sections if section.name not in LEFT_OUT)
    assert isinstance(summary, Summary)
    charts = [plots[block.uri] for block in summary.blocks if isinstance(block, Picture)]
    summary = _within_one_page(summary, document.masthead, charts, config.report.paper, logo is not None)
    _add_first_page(body, document.masthead, summary)
    for section in sections:
        heading = body.line(section.title, "Heading 1")
        if section is sections[0]:
            heading.paragraph_format.page_break_before = True
        for block in section.blocks:
            body.add(block)
    return _packed(file)


def _empty_file(language: str) -> docx.document.Document:
    file = docx.Document()
    for relationships in (file.part.package.rels, file.part.rels):
        for key in [key for key, each in relationships.items() if each.reltype not in KEPT_PARTS]:
            del relationships[key]
    styles = templating.render("word_styles.xml", None, {"language": language})
    file.styles.element[:] = parse_xml(styles.strip())
    file.settings.element[:] = [parse_xml(CURRENT_WORD)]
    return file


def _describe(file: docx.document.Document, config: Config, document: Document, run_time: str) -> None:
    """With the day alone, which page 1 shows too."""
    properties = file.core_properties
    properties.title = legible(document.masthead.title)
    properties.author = legible(shortened(config.author or "", 200))  # a property holds 255 characters
    properties.comments = ""
    properties.language = config.language
    properties.identifier = f"regreport-fingerprint: {document.fingerprint}"
    properties.created = properties.modified = datetime.fromisoformat(run_time[:10])


def _set_up_pages(file: docx.document.Document, w: TextWriter, paper: str, running_title: str) -> None:
    (pages,) = file.sections
    width, height = PAPERS[paper]
    pages.page_width, pages.page_height = width, height
    pages.left_margin = pages.right_margin = Emu((width - TEXT_WIDTH) // 2)
    pages.top_margin = pages.bottom_margin = MARGIN
    pages.header_distance = pages.footer_distance = EDGE_TO_HEADER
    pages.different_first_page_header_footer = True
    add_text(pages.header.paragraphs[0], running_title)
    for footer in (pages.first_page_footer, pages.footer):
        (line,) = footer.paragraphs
        line.paragraph_format.tab_stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT)
        add_text(line, w.say("word.not_a_record") + "\t")
        counter = w.say("common.page", page=f"{FIELD}0", pages=f"{FIELD}1")
        add_with_fields(line, counter, {"PAGE": "1", "NUMPAGES": "1"})


def _add_logo(body: Body, logo: Logo, alt: str) -> None:
    image = Image.from_blob(logo.content)
    width = min(LOGO_WIDTH, LOGO_HEIGHT * image.px_width // image.px_height)
    add_image(body.line("", "Logo"), logo.content, alt, Emu(width))


def _within_one_page(
    summary: Summary, masthead: Masthead, charts: Sequence[Plot], paper: str, has_logo: bool
) -> Summary:
    """As in the PDF, the minor results give way from their end. Later sections hold them all."""
    needed = sum(chart.height for chart in charts) - TIGHTER_THAN_PDF
    while (minor := summary.parts.get("more")) and room_for_chart(
        summary, masthead, paper, has_logo
    ) < needed:
        summary = replace(summary, parts={**summary.parts, "more": minor[:-1]})
    return summary


def _add_first_page(body: Body, masthead: Masthead, summary: Summary) -> None:
    body.line(masthead.title, "Title")
    body.line("\n".join(filter(None, [masthead.byline, masthead.purpose])), "Subtitle")
    parts = dict(summary.parts)
    for block in parts.pop("review", ()):
        body.add(block)
    body.line(summary.headline, f"Headline {summary.tone}")
    for name, part in parts.items():
        for block in part:
            if name == "reliability" and isinstance(block, Notice):
                body.notice(block, "Reason", "\t")
            else:
                body.add(block, f"Answer {summary.tone}" if name == "answer" else "Body Text")


def _packed(file: docx.document.Document) -> bytes:
    """Without the clock's time, and with the properties uncompressed.

    So a later run can read the fingerprint, and knows the file for its own. A word processor compresses
    them when it saves, so a file that someone has edited is not taken for ours, and is never written over.
    """
    saved, packed = io.BytesIO(), io.BytesIO()
    file.save(saved)
    with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(packed, "w") as archive:
        for name in parts.namelist():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0  # the same on every system
            compression = zipfile.ZIP_STORED if name == PROPERTIES else zipfile.ZIP_DEFLATED
            archive.writestr(entry, parts.read(name), compression)
    return packed.getvalue()
