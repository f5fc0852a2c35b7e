"""Accounts for every row below the header: it is data, empty, the header again, or a note at the foot."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from regreport.config.settings import Data
from regreport.errors import Refusal
from regreport.findings import Finding
from regreport.reading.cells.spelling import Markers
from regreport.reading.formats.header import YEAR, is_blank, is_value, read_header
from regreport.reading.grid import Grid, Row, repair
from regreport.text import STORED, tidy

_NOTE_HEADING = re.compile(
    r"(?i)(?:(?:data )?sources?|notes?|quelle|자료|출처|주|단위|비고) ?\d?[:)]|[*※†©]|# |```|\[\w+\]$|\+--"
)


class Record(NamedTuple):
    number: int
    cells: Row
    end: int = 0  # in a text file, the byte after it
    lines: Sequence[str] = ()  # as they are written, if a quoted cell makes them several


class Body:
    def __init__(self, grid: Grid, settings: Data, formula: str) -> None:
        self._source, self.last_row = grid.name, settings.last_row
        self.numeric = read_header(grid, settings, formula)
        self.names = [tidy(cell) for cell in grid.top_rows[grid.header_index]]
        first = next((row for row in grid.top_rows[grid.rows_above :] if not is_blank(row)), [])
        self._has_sections = _is_note(first, set_apart=True)  # so a heading between rows is no new table
        rows = (row for row in grid.top_rows[grid.rows_above :] if not _is_note(row, set_apart=True))
        self._cells = {(at, cell) for row in rows for at, cell in enumerate(row) if at and cell.strip()}
        self._repeats: set[int] = set()
        self._first_note: int | None = None

    def data(self, records: Iterable[Record], from_top: bool = True) -> Iterator[Record]:
        notes: list[Record] = []
        previous: Row = ()  # the last row of data
        after_gap, is_spaced = False, from_top  # a gap means nothing below the header, or after each row
        for record in records:
            number, row = record.number, record.cells
            if self.last_row and number > self.last_row:
                break
            is_break = bool(notes) or after_gap
            may_start_table = is_break and not is_spaced
            if not is_break and self._is_plainly_data(row):
                yield record
                previous, is_spaced = row, False
            elif is_blank(row):
                after_gap = True
            elif self._repeats_names(row):
                if may_start_table:
                    self._refuse_second_table(notes[0] if notes else record)
                self._repeats.add(number)
            elif len(self.names) > 1 and _is_note(row, set_apart=is_break) and not self._shares_a_label(row):
                notes.append(record)
            else:
                is_titled = after_gap and notes and not self._has_sections
                if may_start_table and (is_titled or self._is_other_header(row, previous)):
                    self._refuse_second_table(notes[0] if notes else record)
                yield from notes  # data follows them, so they are rows of the table after all
                yield record
                notes, previous = [], row
                is_spaced, after_gap = after_gap, False
        self._first_note = notes[0].number if notes else None

    def repairs(self) -> Iterator[Finding]:
        """What reading all the rows has shown."""
        if self._repeats:
            rows = tuple(map(str, sorted(self._repeats)))
            yield repair("repeated_header", rows=rows, count=len(rows))
        if self._first_note:
            yield repair("footnotes", row=str(self._first_note))

    def _is_plainly_data(self, row: Row) -> bool:
        """A shortcut for the usual row."""
        if len(row) < 2 or not row[1].lstrip(f"{STORED}-")[:1].isalnum():
            return False
        return row[0].strip(f' \ufeff"{STORED}') != self.names[0] and not _NOTE_HEADING.match(row[0])

    def _shares_a_label(self, row: Row) -> bool:
        """With a row of data, past the first column: *Bob, male, yes is no footnote."""
        return any((at, cell) in self._cells and not is_value(cell) for at, cell in enumerate(row))

    def _repeats_names(self, row: Row) -> bool:
        return len(row) > 1 and all(tidy(cell) == name for cell, name in zip(row, self.names, strict=False))

    def _is_other_header(self, row: Row, previous: Row) -> bool:
        """Whether there are words, or all at once years, where the numbers should be."""
        cells = {at: tidy(cell) for at, cell in enumerate(row) if cell not in Markers()}
        over_numbers = [cells[at] for at in self.numeric & cells.keys()]
        if len(over_numbers) > 1 and all(map(YEAR.fullmatch, over_numbers)):
            return not any(YEAR.fullmatch(tidy(cell)) for cell in previous)
        return bool(over_numbers) and len(set(cells.values())) > 1 and not any(map(is_value, row))

    def _refuse_second_table(self, first: Record) -> None:
        if not self.last_row:
            number, row = first.number, first.cells
            start = ", ".join(filter(None, map(tidy, row)))[:80]
            first_step = "delete the titles between them and " if _is_note(row, set_apart=True) else ""
            raise Refusal(
                f"{self._source}, row {number} ('{start}') seems to start a second table. For the first one, "
                f"set data.last_row: {number - 1}. For the second, set data.header_row. If all the rows are "
                f"one table, {first_step}set data.last_row to the last of them."
            )


def _is_note(row: Row, set_apart: bool) -> bool:
    cells = [cell for cell in row if cell.strip()]
    if not cells:
        return False
    text = cells[0].strip()
    if _NOTE_HEADING.match(text):
        values = [cell.strip() for cell in cells[1:] if is_value(cell)]
        is_citation = text[0].isalpha() and len(values) == 1 and bool(YEAR.fullmatch(tidy(values[0])))
        return not values or is_citation  # Source: a survey, 2026
    is_prose = set_apart or text.count(" ") > 1 or ": " in text or text.startswith(("(", "#"))
    return is_prose and is_blank(cells[1:]) and not is_value(text)
