"""Finds the table among the rows of a sheet or text file: titles above it, notes below, gaps within."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from regreport.errors import Refusal
from regreport.findings import Finding
from regreport.reading.cells.date_spelling import readings_of
from regreport.reading.cells.missing import Markers
from regreport.reading.cells.spelling import UNIT, spelling_of
from regreport.reading.grid import Cell, Grid, Header, Row, as_text, repair

TOP_ROWS = 200  # the header is looked for among these

NumberedRow = tuple[int, Row]

_UNIT_CELL = re.compile(rf"[(\[].+[)\]]|{UNIT.pattern}|1/\w+|mAU|cps|counts")
_NOTE_HEADING = re.compile(
    r"(?i)(?:(?:data )?sources?|notes?|quelle|자료|출처|주|단위|비고) ?\d?[:)]|[*※†©]|# |```"
    r"|\[\w+\]$|\+--"
)
_COMMENT = re.compile(r"#|.*:$")
_DEFAULT_MARKERS = Markers(None)


def is_value(cell: Cell) -> bool:
    """Whether a cell is a number or a date, as opposed to words."""
    if not isinstance(cell, str):
        return True
    spelling = spelling_of(cell)
    return bool((spelling and not spelling.word) or readings_of(cell))


def is_blank(row: Row) -> bool:
    return not any(map(as_text, row))


def read_header(grid: Grid, header_row: int | None) -> int:
    """Gives the grid its headers from its top rows, and returns how many rows precede the data."""
    rows = grid.top_rows
    if all(map(is_blank, rows)):
        raise Refusal(f"{grid.name} is empty.")
    if header_row and (header_row > len(rows) or is_blank(rows[header_row - 1])):
        raise Refusal(
            f"Row {header_row} of {grid.name} is empty, so it is no header.", ("data", "header_row")
        )
    index = header_row - 1 if header_row else find_header(rows)
    if index is None:
        raise Refusal(
            f"{grid.name} has no header: its first row holds only numbers or dates. Add a row of column "
            "names, or, if those are the names, say which row holds them with data.header_row."
        )
    names = [as_text(cell) for cell in rows[index]]
    units = dict(enumerate(map(as_text, rows[index + 1]))) if _is_units(rows, index + 1) else {}
    skips_row = bool(units) or _numbers_the_columns(rows, index + 1)
    grid.headers = [
        Header(name, unit=units.get(position, "").strip("()[]-+:=") or None)
        for position, name in enumerate(names)
    ]
    grid.reading["header_row"] = index + 1
    if not header_row and not all(map(is_blank, rows[:index])):
        grid.repairs.append(repair("title_rows", row=str(index + 1)))
    if skips_row:
        grid.repairs.append(repair("units_row", row=str(index + 2)))
    return index + 1 + skips_row


def find_header(rows: Sequence[Row]) -> int | None:
    """The fullest row of words above the first row of data."""
    filled = {index: cells for index, row in enumerate(rows) if (cells := _filled(row))}
    values = {
        index: {place for place, cell in cells.items() if is_value(cell)} for index, cells in filled.items()
    }
    body = [index for index in filled if values[index]] or list(filled)
    body = body[len(body) // 2 :]
    columns, numeric = _usual(filled[index] for index in body), _usual(values[index] for index in body)

    def spans_table(index: int) -> bool:
        return 2 * len(columns & filled[index].keys()) > len(columns)

    def is_data(index: int) -> bool:
        return spans_table(index) and 2 * len(values[index] & numeric) > len(numeric)

    def is_words(index: int) -> bool:
        return not values[index] & numeric and 2 * len(columns & filled[index].keys()) >= len(columns)

    first = next((index for index in filled if is_data(index)), None)
    if first is None:
        return next(filter(spans_table, filled), min(filled))
    # "Samples, 12" above a narrow table looks like data, but a gap and a whole header follow it.
    wordy = [index for index in filled if is_words(index) and index <= body[0]]
    later = next((index for index in wordy if index > first and columns <= filled[index].keys()), None)
    has_earlier = any(index < first and spans_table(index) for index in wordy)
    if later is not None and later - 1 not in filled and not has_earlier:
        return later
    above = [index for index in filled if index < first and (spans_table(index) or len(columns) == 2)]
    if above:
        return max(above, key=lambda index: (_header_merit(rows, index, columns), index))
    return first if len(values[first]) < len(filled[first]) else None


def data_rows(names: list[str], rows: Iterable[NumberedRow], repairs: list[Finding]) -> Iterator[NumberedRow]:
    """The rows below the header, less empty ones, repeats of the header and the notes at the foot."""
    notes: list[NumberedRow] = []
    repeats, after_gap = [], False
    for number, row in rows:
        if not notes and _is_plainly_data(row, names[0]):
            yield number, row
            after_gap = False
        elif is_blank(row):
            after_gap = True
        elif all(as_text(cell) == name for cell, name in zip(row, names, strict=False)) and len(row) > 1:
            repeats.append(str(number))
        elif len(names) > 1 and is_note(row, set_apart=after_gap or bool(notes)):
            notes.append((number, row))
        else:
            yield from notes  # data follows them, so they are rows of the table after all
            yield number, row
            notes, after_gap = [], False
    if repeats:
        repairs.append(repair("repeated_header", rows=tuple(repeats), count=len(repeats)))
    if notes:
        repairs.append(repair("footnotes", row=str(notes[0][0])))


def _is_plainly_data(row: Row, first_name: str) -> bool:
    """A shortcut for the usual row."""
    if len(row) < 2 or not str(row[1])[:1].isalnum():
        return False
    first = str(row[0])
    return first.strip(' \ufeff"') != first_name and not _NOTE_HEADING.match(first)


def is_note(row: Row, set_apart: bool = False) -> bool:
    cells = [cell for cell in row if cell != ""]
    if not cells or not isinstance(cells[0], str):
        return False
    if _NOTE_HEADING.match(text := cells[0].strip()):
        return sum(map(is_value, cells[1:])) <= (":" in text)  # Source: a survey, 2026
    is_prose = set_apart or text.count(" ") > 1 or ": " in text or text.startswith(("(", "#"))
    return is_prose and is_blank(cells[1:]) and not is_value(text)


def _filled(row: Row) -> dict[int, Cell]:
    return {place: cell for place, cell in enumerate(row) if as_text(cell)}


def _usual(places: Iterable[Iterable[int]]) -> set[int]:
    """The columns that occur in at least half of the rows."""
    rows = [set(row) for row in places]
    counts = Counter(place for row in rows for place in row)
    return {place for place, count in counts.items() if 2 * count >= len(rows)}


def _header_merit(rows: Sequence[Row], index: int, columns: set[int]) -> tuple[bool, int, bool]:
    cells = _texts(rows, index)
    is_data = any(text in _DEFAULT_MARKERS or text[0] in "<>" or is_value(text) for text in cells.values())
    is_second_line = index > 0 and len(_filled(rows[index - 1])) >= max(2, len(cells))
    is_subordinate = is_second_line and (is_data or _is_units(rows, index) or _recurs(rows, index))
    is_plain = not is_data and not _COMMENT.match(cells[min(cells)])
    return not is_subordinate, len(columns & cells.keys()), is_plain


def _recurs(rows: Sequence[Row], index: int) -> bool:
    """Labels and marks such as ND come again, in their row or their column. Names do not."""
    cells = _filled(rows[index])
    others = (row for row in rows if row != rows[index])
    in_column = any(cell == cells.get(place) for row in others for place, cell in enumerate(row))
    return in_column or len(set(cells.values())) < len(cells)


def _is_units(rows: Sequence[Row], index: int) -> bool:
    """Whether a row has mostly units above the numbers, or else nothing but dashes."""
    cells = _texts(rows, index)
    texts = {place: text for place, text in cells.items() if text.strip("-+:=")}
    if not texts or any(map(is_value, texts.values())):
        return bool(cells) and not texts
    above_numbers = [text for at, text in texts.items() if any(map(is_value, _below(rows, index, at)))]
    units = [text for text in above_numbers if _UNIT_CELL.fullmatch(text) and text not in _DEFAULT_MARKERS]
    return 2 * len(units) > len(above_numbers) and 2 * len(units) >= len(texts)


def _numbers_the_columns(rows: Sequence[Row], index: int) -> bool:
    """(1), (2), (3), as official tables have. Bare, they are data unless one stands above words."""
    cells = _texts(rows, index)
    if len(cells) < 2 or any(text.strip("()") != str(count) for count, text in enumerate(cells.values(), 1)):
        return False
    below = (_below(rows, index, place) for place in cells)
    is_above_words = any(len(column) > 1 and not any(map(is_value, column)) for column in below)
    return (is_above_words and len(cells) > 2) or all(text.startswith("(") for text in cells.values())


def _texts(rows: Sequence[Row], index: int) -> dict[int, str]:
    return {place: as_text(cell) for row in rows[index : index + 1] for place, cell in _filled(row).items()}


def _below(rows: Sequence[Row], index: int, place: int) -> list[Cell]:
    cells = (row[place] for row in rows[index + 1 : index + 20] if place < len(row))
    return [cell for cell in cells if cell not in _DEFAULT_MARKERS]
