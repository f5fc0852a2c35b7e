"""The pieces that a page is made of. They hold plain text; templates/blocks.html gives them their markup."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, TypeVar


@dataclass(frozen=True)
class Mark:
    """A word in the colour of its status: fine, inconclusive, not_assessed, note, warning or serious.

    With the status plain it has no colour, and is a link for as long as the page has its address.
    """

    text: str
    status: str
    address: str = ""  # where a click leads: #trust-linearity


@dataclass(frozen=True)
class Link:
    text: str
    address: str  # relative, and already percent-encoded


Cell = str | Mark | Link


@dataclass(frozen=True)
class Heading:
    text: str
    anchor: str = ""  # by which a Mark's address or a `see` leads here: trust-linearity
    is_major: ClassVar[bool] = False  # a user's copy of 0.2.0's blocks.html asks for it


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""  # set in bold before the text
    small: bool = False
    see: str = ""  # a section's name or a heading's anchor, to which a link follows the text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Paragraph]
    is_minor: bool = False  # as in Table
    title: str = ""  # by which a note names them, if they give way


@dataclass(frozen=True)
class Notice:
    """A verdict or finding, with a config line to try."""

    mark: Mark
    text: str
    suggestion: str | None = None


@dataclass(frozen=True)
class Equation:
    text: str


@dataclass(frozen=True)
class Table:
    caption: str  # a table without one is not numbered
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str  # a letter for each column: l for words, r for numbers
    note: str = ""
    stacks: bool = False  # on a phone, each row becomes a list of headings and values
    see: str = ""  # as in Paragraph; the link follows the note
    is_minor: bool = False  # it gives way on paper if the results would run over their pages


@dataclass(frozen=True)
class Picture:
    uri: str
    alt: str
    caption: str  # what to look for
    width_mm: float
    title: str = ""  # what it shows in this run
    is_numbered: bool = True
    is_minor: bool = False  # as in Table
    height_mm: float = 0
    narrow_uri: ClassVar[None] = None  # a user's copy of 0.2.0's blocks.html asks for it

    @property
    def is_narrow(self) -> bool:
        return self.width_mm < 100


@dataclass(frozen=True)
class PicturePair:
    pictures: Sequence[Picture]


@dataclass(frozen=True)
class Calculation:
    """symbol = expression = result. The symbol is in the notation of formulas.py."""

    symbol: str
    expression: str
    result: str


@dataclass(frozen=True)
class Lesson:
    """A statistic in its four steps."""

    title: str
    question: str
    formulas: Sequence[str]  # in the notation of formulas.py
    legend: str
    worked: Sequence[Calculation | Paragraph]
    meaning: str
    anchor: str = ""  # as in Heading: lesson-chance-t


@dataclass(frozen=True)
class Code:
    text: str
    folded: str = ""  # a title under which it is folded on screen; paper leaves it out
    is_minor: bool = False  # as in Table
    title: str = ""  # as in Bullets

    @property
    def lines(self) -> list[tuple[str, str]]:
        """Each line's indentation, and the rest of it."""
        return [(line[: -len(line.lstrip(" "))], line.lstrip(" ")) for line in self.text.split("\n")]


@dataclass(frozen=True)
class Entries:
    """Names and values, one pair a line."""

    pairs: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class SignOff:
    roles: Sequence[str]


Block = (
    Heading
    | Paragraph
    | Bullets
    | Notice
    | Equation
    | Table
    | Picture
    | PicturePair
    | Lesson
    | Code
    | Entries
    | SignOff
)


@dataclass(frozen=True)
class Section:
    name: str
    number: int
    title: str
    blocks: Sequence[Block]


Exhibit = TypeVar("Exhibit", Table, Picture)


def minor(block: Exhibit | None) -> Exhibit | None:
    return block and replace(block, is_minor=True)


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text


@dataclass(frozen=True)
class Column:
    name: str  # of its heading, a text under common.columns
    align: ClassVar[str]  # as in Table


class Text(Column):
    align = "l"


class Number(Column):
    align = "r"
