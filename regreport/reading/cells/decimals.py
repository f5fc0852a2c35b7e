"""What the config and the top rows of the file say about the decimal mark."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from regreport.reading.cells.spelling import shape_of, spelling_of
from regreport.reading.grid import Grid
from regreport.reading.table import Origin

_COMMA_CURRENCIES = ("€", "Rp", "Rp.", "₫", "R$")
_MONTH = re.compile(r"\d{1,3}\.(?:19|20)\d\d")  # 01.2024


@dataclass(frozen=True)
class Decimals:
    """What the config and the rest of the file say about the decimal mark."""

    declared: str | None
    likely: Mapping[str, str]  # for 1.234 (key ".") and for 1,234 (key ","), if the column leaves it open

    @property
    def for_parser(self) -> str | None:
        return next((mark for mark in ",." if self.likely.get(mark) == mark), None)

    def is_shown_in(self, cells: Sequence[str]) -> bool:
        return any(str(self.for_parser) in cell and spelling_of(cell) for cell in cells)


def find_decimals(grid: Grid, used: Iterable[int], declared: str | None, like: Origin | None) -> Decimals:
    """What 1.234 and 1,234 mean, by the best evidence that there is."""
    point, comma = dict.fromkeys(".,", "."), dict.fromkeys(".,", ",")
    tops = [grid.top_cells(position) for position in used]
    marks = {declared} if declared else {mark for top in tops for mark in _proven_marks(top)}
    if not marks and like and "decimal" in like.reading:
        marks = {str(like.reading["decimal"])}
    if marks:
        return Decimals(declared, dict.fromkeys(".,", *marks) if len(marks) == 1 else {})
    every_top = map(grid.top_cells, range(len(grid.headers)))
    marks = {mark for top in every_top for mark in _proven_marks(top)}
    delimiter = grid.reading.get("delimiter")
    if "," not in marks and any(re.search("[가-힣]", header.name) for header in grid.headers):
        return Decimals(None, point)  # Korea has no decimal comma
    if marks == {","} and delimiter != ",":  # else an unused "1,2" is likelier a list than a number
        return Decimals(None, comma)
    # An unused 8.30 or 1.1 may be a time or an item's number, so it cannot outweigh such signs.
    if delimiter == ";" or any(map(_may_be_grouped, tops)):
        return Decimals(None, {})
    if marks == {"."}:
        return Decimals(None, point)
    return Decimals(None, {".": "."} if delimiter == "," or not marks else {})


def _proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells show beyond doubt, if most are numbers."""
    # Of a number's digits, only a zero at its start can tell anything.
    shapes = Counter(cell[:2] + shape_of(cell[2:]) for cell in cells if cell and not _MONTH.fullmatch(cell))
    spellings = {shape: spelling_of(shape) for shape in shapes}
    numbers = {shape: spelling for shape, spelling in spellings.items() if spelling and not spelling.word}
    if 2 * sum(shapes[shape] for shape in numbers) <= shapes.total():
        return set()
    return {spelling.proven_mark for spelling in numbers.values() if spelling.proven_mark}


def _may_be_grouped(cells: Iterable[str]) -> bool:
    """Whether 1.200 may well be 1200: it is in euros, say, or it stands among numbers such as 950."""
    numbers = [spelling for spelling in map(spelling_of, cells) if spelling and spelling.value(".")]
    dotted = [spelling.size for spelling in numbers if spelling.is_ambiguous and spelling.size < 1000]
    bare = [spelling.size for spelling in numbers if not spelling.is_ambiguous]
    return bool(dotted) and (numbers[0].symbol in _COMMA_CURRENCIES or max(dotted) < min(bare, default=0))
