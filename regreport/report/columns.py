"""The columns of a table, by what they hold."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Column:
    name: str  # of its heading, a text under common.columns
    align: ClassVar[str]  # as in Table


class Text(Column):
    align = "l"


class Number(Column):
    align = "r"
