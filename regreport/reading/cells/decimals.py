"""What the config and the top rows of the file say about the decimal mark."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from regreport.reading.cells.spelling import shape_of, spelling_of
from regreport.reading.grid import Grid
from regreport.reading.table import Origin

_COMMA_CURRENCIES = ("€", "Rp", "Rp.", "₫", "R$")
_MONTH = re.compile(r"\d{1,3}\.(?:19|20)\d\d")  # 01.2024


@dataclass(frozen=True)
class Decimals:
    """How to read 1.234 and 1,234 where a column's own cells leave it open."""

    mark: str | None
    is_declared: bool = False
    is_default: bool = False  # nothing shows it, so it settles 1.234 but not 1,234

    def is_shown_in(self, cells: Iterable[str]) -> bool:
        return any(self.mark and self.mark in cell and spelling_of(cell) for cell in cells)


def find_decimals(grid: Grid, used: Iterable[int], declared: str | None, like: Origin | None) -> Decimals:
    """By the best evidence that there is: the config, the columns in use, the table `like`, all columns."""
    if declared:
        return Decimals(declared, is_declared=True)
    tops = [grid.top_cells(position) for position in used]
    if marks := _proven_marks(tops):
        return Decimals(marks.pop() if len(marks) == 1 else None)
    if like and "decimal" in like.reading:
        return Decimals(str(like.reading["decimal"]))
    marks = _proven_marks(map(grid.top_cells, range(len(grid.headers))))
    delimiter = grid.reading.get("delimiter")
    if "," not in marks and any(re.search("[가-힣]", header.name) for header in grid.headers):
        return Decimals(".")  # Korea has no decimal comma
    if marks == {","} and delimiter != ",":  # else an unused "1,2" is likelier a list than a number
        return Decimals(",")
    # An unused 8.30 or 1.1 may be a time or an item's number, so it cannot outweigh such signs.
    if delimiter == ";" or any(map(_may_be_grouped, tops)):
        return Decimals(None)
    if marks == {"."}:
        return Decimals(".")
    return Decimals(".", is_default=True) if delimiter == "," or not marks else Decimals(None)


def _proven_marks(columns: Iterable[list[str]]) -> set[str]:
    """The decimal marks that are beyond doubt in those of these columns that are mostly numbers."""
    marks: set[str] = set()
    for cells in columns:
        # Of a number's digits, only a zero at its start can tell anything.
        shapes = [cell[:2] + shape_of(cell[2:]) for cell in cells if cell and not _MONTH.fullmatch(cell)]
        numbers = [spelling for spelling in map(spelling_of, shapes) if spelling and not spelling.word]
        if 2 * len(numbers) > len(shapes):
            marks.update(spelling.proven_mark for spelling in numbers if spelling.proven_mark)
    return marks


def _may_be_grouped(cells: Iterable[str]) -> bool:
    """Whether 1.200 may well be 1200: it is in euros, say, or it stands among numbers such as 950."""
    numbers = [spelling for spelling in map(spelling_of, cells) if spelling and spelling.value(".")]
    dotted = [spelling.size for spelling in numbers if spelling.is_ambiguous and spelling.size < 1000]
    bare = [spelling.size for spelling in numbers if not spelling.is_ambiguous]
    return bool(dotted) and (numbers[0].symbol in _COMMA_CURRENCIES or max(dotted) < min(bare, default=0))
