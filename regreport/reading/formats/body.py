"""The rows below a text file's header, in a form that pyarrow parses: one to a line, all of one width."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, filterfalse, pairwise

import numpy as np
import pyarrow as pa

from regreport.arrays import Integers
from regreport.errors import Refusal
from regreport.findings import Finding
from regreport.reading.formats import layout
from regreport.reading.formats.dialect import records, split
from regreport.reading.grid import Grid, Row, repair

_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Body:
    text: pa.Buffer
    row_numbers: Integers
    repairs: list[Finding]
    block_bytes: int = _BLOCK_BYTES


class BodyFinder:
    """`start` is the first byte below the grid's header, and `first_row` that row's number."""

    def __init__(self, grid: Grid, text: bytes, delimiter: str, start: int, first_row: int) -> None:
        self._name, self._names = grid.name, [header.name for header in grid.headers]
        self._text, self._delimiter, self._start, self._first_row = text, delimiter, start, first_row
        self._forms = [self._as_it_is, self._with_cells_on_one_line, self._rewritten]
        self._named_width = max((at for at, name in enumerate(self._names, 1) if name), default=1)
        self.width = self._usual_width(list(filterfalse(layout.is_blank, grid.top_rows[first_row - 1 :])))

    def next_try(self) -> Body:
        """The cheapest form not yet tried. Another is asked for if pyarrow finds other rows in it."""
        while self._forms:
            body = self._forms[0](self._text)
            del self._forms[0]  # only now, so that a refusal comes again at the next reading
            if body:
                return body
        raise Refusal(f"{self._name} cannot be read as a table. Export it again as CSV.")

    def _usual_width(self, rows: list[Row]) -> int:
        """The header's number of cells, or that of the rows if they differ only by empty cells at the end."""
        fitting = (len(r) for r in rows if self._named_width <= len(r) and not any(r[len(self._names) :]))
        width, count = next(iter(Counter(fitting).most_common(1)), (0, 0))
        return width if 2 * count > len(rows) else len(self._names)

    def _as_it_is(self, text: bytes) -> Body | None:
        """The file's own bytes less empty rows and footnotes, unless they are plainly irregular."""
        start, first = self._start, self._first_row
        end, notes_start = self._end_of_data(text)
        if not end or self._is_irregular(text, end):
            return None
        notes_row = first + text.count(b"\n", start, notes_start)
        notes = [repair("footnotes", row=str(notes_row))] if notes_start else []
        row_numbers = np.arange(first, first + text.count(b"\n", start, end - 1) + 1)
        blank_line = re.compile(rb'\n[ \t"\xc2\xa0%s]*\r?(?=\n)' % re.escape(self._delimiter.encode()))
        if blanks := [match.start() for match in blank_line.finditer(text, start - 1, end)]:
            gaps = (text.count(b"\n", *span) for span in pairwise([start - 1, *blanks]))
            data = pa.py_buffer(blank_line.sub(b"", text[start - 1 : end])).slice(1)
            return Body(data, np.delete(row_numbers, list(accumulate(gaps))), notes)
        return Body(pa.py_buffer(text).slice(start, end - start), row_numbers, notes)

    def _end_of_data(self, text: bytes) -> tuple[int, int]:
        """The bytes at which the data ends and the footnotes start; 0 where there is no such plain place."""
        end, notes_start = len(text), 0
        while end > self._start:
            cut = text.rfind(b"\n", 0, end - 1) + 1
            line = text[cut:end].decode().rstrip("\r\n")
            if "\r" in line or line.count('"') % 2:
                break
            row = next(split([line], self._delimiter))
            if self.width > 1 and layout.is_note(row):
                notes_start = cut
            elif not layout.is_blank(row):
                return (0 if layout.is_note(row, set_apart=True) else end), notes_start
            end = cut
        return 0, 0

    def _is_irregular(self, text: bytes, end: int) -> bool:
        start, delimiter = self._start, self._delimiter.encode()
        header_line = text[text.rfind(b"\n", 0, start - 1) + 1 : start]
        return (
            delimiter == b" "
            or not header_line.endswith(b"\n")
            or text.find(header_line, start) >= 0
            or (self.width > len(self._names) and not _all_end_with(text, start, end, delimiter))
            or (b'"' in text and text.find(delimiter + b' "', start) >= 0 and not self._is_well_quoted(text))
        )

    def _is_well_quoted(self, text: bytes) -> bool:
        """Whether all quotes open and close at the very edge of a cell."""
        edge = re.escape(self._delimiter.encode()) + rb"\r\n"
        pattern = re.compile(rb'(?:[^"]++|(?<![^%s])"(?:[^"]++|"")*+"(?![^%s]))*+' % (edge, edge))
        return bool(pattern.fullmatch(text, self._start))

    def _with_cells_on_one_line(self, text: bytes) -> Body | None:
        if b'"' not in text or not self._is_well_quoted(text):
            return None
        joined = bytearray(text)
        data = np.frombuffer(joined, np.uint8)[self._start :]
        is_quoted = np.logical_xor.accumulate(data == ord('"'))
        data[is_quoted & ((data == ord("\n")) | (data == ord("\r")))] = ord(" ")
        return self._as_it_is(bytes(joined))

    def _rewritten(self, text: bytes) -> Body:
        out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
        writer = csv.writer(out, delimiter=self._delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
        below = records(text, self._delimiter, self._name, self._start, self._first_row)
        row_numbers, longest = [], 0
        repairs: list[Finding] = []
        for number, row in layout.data_rows(self._names, ((r.number, r.cells) for r in below), repairs):
            longest = max(longest, writer.writerow(self._squared(number, row)))
            row_numbers.append(number)
        if not row_numbers:
            raise Refusal(f"{self._name} has a header but no rows of data.")
        data = pa.py_buffer(out.detach().getbuffer())
        return Body(data, np.array(row_numbers), repairs, max(_BLOCK_BYTES, 8 * longest))

    def _squared(self, number: int, row: Row) -> Row:
        """The row at the table's width. Any other number of cells means that some have slipped."""
        if len(row) == self.width and not any(row[len(self._names) :]):
            return row
        if len(row) == self._named_width and row[-1]:  # only the separator at the end is lacking
            return [*row, *[""] * (self.width - len(row))]
        expected = len(self._names) if len(row) == self.width else self.width
        mend = (
            "Add the missing cells. If the file was cut short, fetch it again."
            if len(row) < expected
            else f"Put quotes around cells that contain {self._delimiter!r}, or set data.delimiter."
        )
        raise Refusal(
            f"{self._name}, row {number} is ragged: it has {len(row)} cells where {expected} are expected "
            f"('{self._delimiter.join(map(str, row))[:80]}'). {mend}"
        )


def _all_end_with(text: bytes, start: int, end: int, delimiter: bytes) -> bool:
    closed = sum(text.count(delimiter + line_end, start, end) for line_end in (b"\n", b"\r\n"))
    return closed == text.count(b"\n", start, end) and text.endswith((delimiter, b"\n"), start, end)
