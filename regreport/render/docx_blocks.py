"""Each kind of block as Word's own paragraphs, tables and pictures, in the styles of word_styles.xml."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import assert_never

import docx.document
import docx.table
import docx.text.paragraph
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Emu, Length, Mm, Pt
from docx.text.run import Run

from regreport.plots.png import png
from regreport.plots.style import Plot
from regreport.render.page import CONTROL_CHARACTERS
from regreport.render.tables import column_shares, decimal_padding
from regreport.report.blocks import (
    Block,
    Bullets,
    Cell,
    Code,
    Entries,
    Equation,
    Heading,
    Lesson,
    Link,
    Mark,
    Notice,
    Paragraph,
    Picture,
    PicturePair,
    SignOff,
    Table,
)
from regreport.report.writer import TextWriter

WordParagraph = docx.text.paragraph.Paragraph
Container = docx.document.Document | docx.table._Cell

TEXT_WIDTH = Mm(170)
TABLE_TYPE_SIZE = 8  # points, as in the style Table Text
MOST_ROWS_KEPT_TOGETHER = 12
SIGNATURE_HEIGHT = Mm(6.5)
COLOURED = ("fine", "warning", "serious")
NOT_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")
FIELD = "\0"  # in a text of the wording, the place of a number that Word keeps up to date


def legible(text: str) -> str:
    """With a replacement character for each that XML cannot hold, or that would turn the text around."""
    return NOT_XML.sub("\ufffd", CONTROL_CHARACTERS.sub("\ufffd", text.replace("\r\n", "\n")))


def add_text(paragraph: WordParagraph, text: str, style: str | None = None) -> Run:
    return paragraph.add_run(legible(text), style)


def add_with_fields(
    paragraph: WordParagraph, text: str, fields: Mapping[str, str], style: str | None = None
) -> None:
    """`fields` are Word's instructions, with what each shows until Word updates it.

    The first stands in the text as FIELD and 0, the second as FIELD and 1.
    """
    opening, *rest = text.split(FIELD)
    add_text(paragraph, opening, style)
    for piece in rest:
        instruction, shown = list(fields.items())[int(piece[0])]
        _wrap(add_text(paragraph, shown, style), _element("w:fldSimple", {"w:instr": instruction}))
        add_text(paragraph, piece[1:], style)


def add_image(paragraph: WordParagraph, content: bytes, alt: str, width: Length) -> None:
    shape = paragraph.add_run().add_picture(io.BytesIO(content), width)
    shape._inline.docPr.set("descr", legible(alt))
    for side in "LR":  # or LibreOffice leaves a gap, which pushes a picture out of its cell
        shape._inline.set(f"dist{side}", "0")


def _element(tag: str, attributes: Mapping[str, str] | None = None) -> BaseOxmlElement:
    """For what python-docx has no call."""
    return OxmlElement(tag, {qn(name): value for name, value in (attributes or {}).items()})


def _wrap(run: Run, wrapper: BaseOxmlElement) -> None:
    run.element.addprevious(wrapper)
    wrapper.append(run.element)


def _tone(mark: Mark) -> str:
    return mark.status if mark.status in COLOURED else "note"


class Body:
    """It adds blocks to the end of a Word file. `plots` go by their pictures' addresses."""

    def __init__(self, file: docx.document.Document, w: TextWriter, plots: Mapping[str, Plot]) -> None:
        self._file, self._w, self._plots = file, w, plots
        self._counts: Counter[str] = Counter()

    def line(self, text: str, style: str) -> WordParagraph:
        return self._file.add_paragraph(legible(text), style)

    def add(self, block: Block, text_style: str = "Body Text") -> None:  # noqa: C901 (a case for each kind)
        match block:
            case Heading():
                self.line(block.text, "Heading 2")
            case Paragraph():
                self._paragraph(block, "Small Text" if block.small else text_style)
            case Bullets():
                for item in block.items:
                    self._paragraph(item, "List Bullet")
            case Notice():
                self.notice(block, f"Notice {_tone(block.mark)}", "\u2002")
            case Equation():
                self.line(block.text, "Equation")
            case Table():
                self._table(block)
            case Picture():
                self._picture(block, self._file)
            case PicturePair():
                self._side_by_side(block.pictures)
            case SignOff():
                self._signatures(block.roles)
            case Lesson() | Code() | Entries():
                pass  # they belong to the working and the record
            case _:
                assert_never(block)

    def _paragraph(self, block: Paragraph, style: str) -> None:
        paragraph = self._file.add_paragraph(style=style)
        if block.lead:
            add_text(paragraph, f"{block.lead} ", "Strong")
        add_text(paragraph, block.text)

    def notice(self, block: Notice, style: str, gap: str) -> None:
        paragraph = self._file.add_paragraph(style=style)
        add_text(paragraph, block.mark.text, f"Mark {_tone(block.mark)}").bold = True
        add_text(paragraph, gap + block.text)
        if block.suggestion:
            add_text(paragraph, f"\n{self._w.say('common.try')} ")
            add_text(paragraph, block.suggestion, "Setting")

    def _caption(self, container: Container, text: str, kind: str | None) -> None:
        """A table or a figure is numbered, and Word can number them again once one is deleted."""
        paragraph = container.add_paragraph(style="Caption")
        if kind:
            self._counts[kind] += 1
            label = self._w.say(f"common.numbered.{kind}", number=f"{FIELD}0") + "\u2002"
            add_with_fields(paragraph, label, {f"SEQ {kind.title()}": str(self._counts[kind])}, "Label")
        add_text(paragraph, text)

    def _picture(self, picture: Picture, container: Container) -> None:
        self._caption(container, picture.title, "figure" if picture.is_numbered else None)
        paragraph = container.add_paragraph(style="Picture")
        add_image(paragraph, png(self._plots[picture.uri]), picture.alt, Mm(picture.width_mm))
        if picture.caption:
            paragraph.paragraph_format.keep_with_next = True
            container.add_paragraph(legible(picture.caption), "Small Text")

    def _side_by_side(self, pictures: Sequence[Picture]) -> None:
        (row,) = self._grid(1, [1 / 2, 1 / 2], "Side by Side")
        for picture, cell in zip(pictures, row.cells, strict=False):
            cell._tc.remove(cell.paragraphs[0]._p)
            self._picture(picture, cell)
        self._end_table()

    def _table(self, table: Table) -> None:
        if table.caption:
            self._caption(self._file, table.caption, "table")
        head, *rows = self._grid(1 + len(table.rows), column_shares(table), "Results Table")
        self._head(head, table.head, table.align)
        for row, contents, paddings in zip(rows, table.rows, decimal_padding(table), strict=True):
            stays_with_next = bool(table.note) if row is rows[-1] else len(rows) <= MOST_ROWS_KEPT_TOGETHER
            for cell, content, align, padding in zip(row.cells, contents, table.align, paddings, strict=True):
                layout = self._fill(cell, content, align, "Table Text").paragraph_format
                layout.keep_with_next = stays_with_next or None
                layout.right_indent = Pt(padding * TABLE_TYPE_SIZE) if padding else None
        self._end_table(table.note)

    def _signatures(self, roles: Sequence[str]) -> None:
        keys = ["common.columns.role", *(f"audit.sign_off.{name}" for name in ("name", "signature", "date"))]
        self._end_table()
        head, *rows = self._grid(1 + len(roles), [1 / len(keys)] * len(keys), "Signatures")
        self._head(head, [self._w.say(key) for key in keys], "l" * len(keys))
        for row, role in zip(rows, roles, strict=True):
            row.height = SIGNATURE_HEIGHT
            row.cells[0].vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            self._fill(row.cells[0], role, "l", "Table Text")
        self._end_table()

    def _grid(self, row_count: int, shares: Sequence[float], style: str) -> list[docx.table._Row]:
        """The rows of an empty table. None splits across pages."""
        table = self._file.add_table(0, len(shares), style)
        table.autofit = False
        for column, share in zip(table.columns, shares, strict=True):
            column.width = Emu(round(share * TEXT_WIDTH))
        rows = [table.add_row() for _ in range(row_count)]
        for row in rows:
            row._tr.get_or_add_trPr().append(_element("w:cantSplit"))
        return rows

    def _head(self, row: docx.table._Row, headings: Sequence[str], aligns: str) -> None:
        row._tr.get_or_add_trPr().append(_element("w:tblHeader"))
        for cell, heading, align in zip(row.cells, headings, aligns, strict=True):
            cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
            self._fill(cell, heading, align, "Table Heading")

    def _fill(self, cell: docx.table._Cell, content: Cell, align: str, style: str) -> WordParagraph:
        (paragraph,) = cell.paragraphs
        paragraph.style = style
        if align == "r":
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        if isinstance(content, Link):
            target = self._file.part.relate_to(content.address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            _wrap(add_text(paragraph, content.text, "Hyperlink"), _element("w:hyperlink", {"r:id": target}))
        elif isinstance(content, Mark):
            add_text(paragraph, content.text, None if content.status == "plain" else f"Mark {_tone(content)}")
        else:
            add_text(paragraph, content)
        return paragraph

    def _end_table(self, note: str = "") -> None:
        """Word joins two tables that have no paragraph between them."""
        self.line(note, "Small Text" if note else "Table End")
