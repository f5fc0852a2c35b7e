"""CSV and its relatives. pyarrow parses the file block by block, straight to numbers and dates where the
cells are plain. A block that is not one row to a line, all of one width, is first tidied row by row.
"""

import csv
import io
import pickle
import re
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regreport import arrow, thresholds
from regreport.arrays import Integers
from regreport.config.settings import Data
from regreport.errors import Refusal
from regreport.reading.cells.spelling import DEFAULT_MARKERS
from regreport.reading.formats.body import Body, Record
from regreport.reading.formats.header import TOP_ROWS, is_blank, is_value
from regreport.reading.formats.text_file import GAPS, TextFile
from regreport.reading.grid import Grid, Header, Piece, RawRows, Request, Row, repair
from regreport.reading.table import HELD_BYTES

Types = Mapping[int, pa.DataType]

_BLOCK, _FOOT = 1 << 22, 1 << 16  # bytes. The foot is always tidied, since notes stand there
_ROWS_BETWEEN_BOOKMARKS = 2048
_DECIMAL = r"[-+]?(?!0\d)(?:\d+{0}?\d*|{0}\d+)(?:[eE][-+]?\d+)?"  # 007 is not plain, as it may be a code
_PLAIN_NUMBERS = {None: r"-?(?!0\d)\d+", ".": _DECIMAL.format(r"\."), ",": _DECIMAL.format(",")}
_PLAIN_DATE = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]+)?"
_IF_CUT = "If the file was cut short, fetch it again."


class _NotPlain(Exception):
    """These columns hold more than their top rows show."""


class Delimited(Grid):
    def __init__(self, path: Path, settings: Data, formula: str) -> None:
        super().__init__(path.name, "csv", [path])
        self._file = file = TextFile(path, settings)
        self._markers = ["", *(DEFAULT_MARKERS if settings.missing is None else settings.missing)]
        self.reading |= {"encoding": file.encoding, "delimiter": file.delimiter}
        if not settings.encoding and not file.encoding.startswith("utf"):
            self.repairs.append(repair("encoding", encoding=file.encoding))
        wanted = max(settings.header_row or 0, settings.first_row or 0) + min(file.sampled_lines, TOP_ROWS)
        top = list(islice(file.records(file.start, 1), min(wanted, settings.last_row or wanted)))
        self.top_rows = [record.cells for record in top]
        starts = [file.start, *(record.end for record in top)]
        self._body = Body(self, settings, formula)
        self._expected_rows = file.size * len(top) // starts[-1]
        self._bookmarks = {self.rows_above + 1: starts[self.rows_above]}  # the bytes where rows start
        self._header_line = next(file.lines(starts[self.header_index])).strip()
        self._fit_headers_to_rows([row for row in self.top_rows[self.rows_above :] if not is_blank(row)])
        for record in top[: self.rows_above]:
            self._refuse_quoted_rows(record)
        if file.separator == GAPS:
            self.reading["cells"] = "repaired"  # other programs split at every space
        self._short_rows: dict[int, Record] = {}  # by width, the first that is so short
        self._last_short_row = 0
        self._not_plain: set[int] = set()  # columns that have proved to hold more than their top rows show

    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        types = {position: self._likely_type(position, request) for position in request.positions}
        spans = [(self.rows_above + 1, self._file.size)] if around is None else self._spans_around(around)
        stretches = (rows for span in spans for rows in self._parse(*span, types, request.decimal))
        is_large = around is None and 8 * len(types) * self._expected_rows > HELD_BYTES
        try:
            pieces = list(spooled(stretches, request.rows_at_a_time, is_large))
        except _NotPlain as columns:
            self._not_plain.update(columns.args)
            return self.pieces(request, around)
        if not pieces:
            raise Refusal(f"{self.name} has a header but no rows of data.")
        repairs = list(self._body.repairs())
        if self._short_rows:
            self._refuse_short_rows(request)
            first = min(record.number for record in self._short_rows.values())
            repairs.append(repair("short_rows", row=str(first)))
        self.repairs += [found for found in repairs if found not in self.repairs]
        return pieces

    def top_cells(self, position: int) -> list[str]:
        rows = self.top_rows[self.rows_above :]
        return [row[position] for row in rows if len(row) > max(position, self._last_numeric)]

    @cached_property
    def _last_numeric(self) -> int:
        return max(self._body.numeric, default=0)

    def _refuse_short_rows(self, request: Request) -> None:
        """A short row is padded if it lacks only unused cells, unless the last line alone is short."""
        for record in self._short_rows.values():
            lacking = [self.headers[at].name for at in request.positions if at >= len(record.cells)]
            if lacking and request.in_use:
                mend = f"Column '{lacking[0]}' is in use: end the row with a separator for each empty cell."
                raise self._ragged(record, self._named, f"{mend} {_IF_CUT}")
            is_alone = len(self._short_rows) == 1 and record.number == self._last_short_row
            if is_alone and not self._file.read(record.end, _FOOT).strip():
                raise self._ragged(record, self._named, f"{_IF_CUT} If not, add the missing cells.")

    def _spans_around(self, row_numbers: Integers) -> list[tuple[int, int]]:
        """From the bookmarked row before each to the byte where the next one starts."""
        marked = sorted(self._bookmarks)
        ends = [*(self._bookmarks[row] for row in marked[1:]), self._file.size]
        return [(marked[n], ends[n]) for n in np.unique(np.searchsorted(marked, row_numbers, "right") - 1)]

    def _fit_headers_to_rows(self, rows: list[Row]) -> None:
        """R names no column of row names, numpy puts # before the names, and some rows end in a separator."""
        widths = Counter(map(len, rows))
        if widths.keys() == {len(self.headers) + 1} and self._has_row_names(rows):
            self.headers.insert(0, Header(""))
            self.repairs.append(repair("row_names"))
        elif self.headers[0].name == "#" and widths[len(self.headers) - 1] and self._file.delimiter == " ":
            del self.headers[0]
            self.repairs.append(repair("row_names"))
        self._cells_with_header = len(self.headers)
        self._named = max((at for at, header in enumerate(self.headers, 1) if header.name), default=1)
        fitting = (len(row) for row in rows if self._named <= len(row) and not any(row[len(self.headers) :]))
        for width, count in Counter(fitting).items():
            if 2 * count > len(rows):
                self.headers = (self.headers + [Header("")] * width)[:width]

    def _has_row_names(self, rows: list[Row]) -> bool:
        """As opposed to a name that is lacking at the end, or to a comma within a number."""
        names, has_commas = [row[0] for row in rows], self._file.delimiter == ","
        if not any(row[-1] for row in rows) or len(set(names)) < len(names):
            return False
        if self._header_line.startswith(b'"'):
            lines = islice(self._file.lines(self._file.start), len(rows))
            return all(line.startswith(b'"') for line in lines)
        splits_number = has_commas and all(re.search(r",\d+,\d", ",".join(row)) for row in rows)
        are_counted = not has_commas and names == [str(count + 1) for count in range(len(rows))]
        return are_counted or not (splits_number or any(map(is_value, names)))

    def _likely_type(self, position: int, request: Request) -> pa.DataType:
        """The type that pyarrow can give the column by itself, if the rest is like the top."""
        if position == request.ids:
            return pa.string()
        if position in request.verbatim:
            return arrow.LABELS
        sample = set(map(str.strip, self.top_cells(position))) - set(self._markers)
        if sample and position not in self._not_plain:
            if all(re.fullmatch(_PLAIN_NUMBERS[request.decimal], cell, re.ASCII) for cell in sample):
                return pa.float64() if request.decimal else pa.int64()
            if all(re.fullmatch(_PLAIN_DATE, cell, re.ASCII) for cell in sample):
                return pa.timestamp("us")
        return pa.string() if len(sample) > 100 else arrow.LABELS

    def _parse(self, row: int, end: int, types: Types, decimal: str | None) -> Iterator[RawRows]:
        start = self._bookmarks[row]
        while start < end:
            self._bookmarks[row] = start
            block_end = min(start + _BLOCK, end, self._file.size - _FOOT)
            block = self._file.read(start, max(0, block_end - start))
            line_break = ord("\n" if b"\n" in block else "\r")
            ends = np.flatnonzero(np.frombuffer(block, np.uint8) == line_break) + 1
            if columns := self._if_regular(block, ends, row, types, decimal):
                yield RawRows(np.arange(row, row + len(ends)), columns)
                for count in range(_ROWS_BETWEEN_BOOKMARKS, len(ends), _ROWS_BETWEEN_BOOKMARKS):
                    self._bookmarks[row + count] = start + int(ends[count - 1])
                start, row = start + int(ends[-1]), row + len(ends)
                continue
            stop = start + len(block) if len(ends) > 1 else min(end, start + _BLOCK)
            records = list(self._records(start, row, stop))
            if not records:
                return
            yield self._tidied(records, types, decimal)
            start, row = records[-1].end, records[-1].number + 1

    def _records(self, start: int, row: int, stop: int) -> Iterator[Record]:
        records = map(self._refuse_quoted_rows, self._file.records(start, row))
        for record in self._body.data(records, from_top=row == self.rows_above + 1):
            yield record
            if record.end >= stop:
                return

    def _refuse_quoted_rows(self, record: Record) -> Record:
        """Two stray quotes, such as ditto marks, make one valid cell of the rows between them."""
        if not record.lines or record.number > (self._body.last_row or np.inf):
            return record
        rows = list(self._file.split(line.replace('"', "'") for line in record.lines if line.strip()))
        if self._count_whole(rows) > max(1, thresholds.WHOLE_ROWS_IN_QUOTES * len(rows)):
            raise Refusal(
                f"{self.name}, row {record.number}: a quotation mark in '{record.lines[0].strip()[:60]}' is "
                f"closed only {len(record.lines) - 1} lines below, past whole rows. Remove both marks, or "
                "if they do enclose one cell, put its text on one line."
            )
        return record

    def _count_whole(self, rows: list[list[str]]) -> int:
        """How many fit the table, with a number or a marker wherever the table and the first have numbers."""
        numeric = {at for at in self._body.numeric if at < len(self.headers)}
        fitting = [
            row for row in rows if max(numeric, default=self._named - 1) < len(row) <= len(self.headers)
        ]
        if not fitting:
            return 0
        compared = {at for at in numeric if is_value(fitting[0][at])} or numeric
        return sum(all(self._may_be_number(row[at].strip("' ")) for at in compared) for row in fitting)

    def _may_be_number(self, cell: str) -> bool:
        return is_value(cell) or cell in self._markers or cell[0] in "<>"

    def _if_regular(
        self, block: bytes, ends: Integers, row: int, types: Types, decimal: str | None
    ) -> dict[int, pa.Array] | None:
        """The block's whole lines, if pyarrow reads each as a row of data, and as the csv module would."""
        delimiter = self._file.delimiter.encode()
        if len(ends) < 2 or delimiter == b" " or row + len(ends) > (self._body.last_row or np.inf):
            return None
        ends_within_quotes = block.count(b'"', ends[-2], ends[-1]) % 2
        has_padded_quotes = b" " in block and delimiter + b' "' in block  # the first search is the faster
        if ends_within_quotes or has_padded_quotes:
            return None
        spare = dict.fromkeys(range(self._cells_with_header, len(self.headers)), pa.null())  # must be empty
        columns = self._parsed(memoryview(block)[: ends[-1]], {**types, **spare}, decimal, 1 << 20)
        if columns is None or any(len(array) != len(ends) for array in columns.values()):
            return None
        # An empty row would leave a null in every typed column, and a header of words would not parse.
        typed = [array for array in columns.values() if arrow.family(array.type) != "text"]
        if all(array.null_count for array in typed) or any(map(is_value, self._body.names)):
            empty_row = rb'\n[ \t"\xc2\xa0%s]*\r?\n' % re.escape(delimiter)
            if self._header_line in block or re.search(empty_row, b"\n" + block):
                return None
        return {position: columns[position] for position in types}

    def _tidied(self, records: list[Record], types: Types, decimal: str | None) -> RawRows:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._file.delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
        writer.writerows(map(self._squared, records))
        data = text.getvalue().encode()
        if columns := self._parsed(data, types, decimal, len(data)):
            return RawRows(np.array([record.number for record in records]), columns)
        not_plain = {at for at in types if not self._parsed(data, {at: types[at]}, decimal, len(data))}
        if not_plain <= self._not_plain:
            raise Refusal(f"{self.name} cannot be read as a table. Export it again as CSV.")
        raise _NotPlain(*not_plain)

    def _squared(self, record: Record) -> Row:
        """The row at the table's width. More cells than that mean that some have slipped."""
        row, width, delimiter = record.cells, len(self.headers), self._file.delimiter
        is_long = len(row) > width or any(row[self._cells_with_header :])
        if delimiter == " " and (is_long or len(row) < self._named):  # no trace shows which cell is empty
            mend = "Put quotes around names and cells that contain spaces, and write NA in empty cells."
            raise self._ragged(record, self._named, f"{mend} {_IF_CUT}")
        if is_long:
            mend = f"Quote cells that contain {delimiter!r}, add any lacking name, or set data.delimiter."
            raise self._ragged(record, width if len(row) > width else self._cells_with_header, mend)
        if len(row) < self._named:
            self._short_rows.setdefault(len(row), record)
            self._last_short_row = max(self._last_short_row, record.number)
        return [*row, *[""] * (width - len(row))]

    def _ragged(self, record: Record, expected: int, mend: str) -> Refusal:
        number, row = record.number, record.cells
        limit = f"If the table ends above it, set data.last_row: {number - 1}."
        if all(map(is_blank, self.top_rows[self.rows_above : number - 1])):
            limit = f"If the data starts below it, set data.first_row: {number + 1}."
        return Refusal(
            f"{self.name}, row {number} is ragged: it has {len(row)} cells where {expected} are expected "
            f"('{self._file.delimiter.join(row)[:80]}'). {mend} {limit}"
        )

    def _parsed(
        self, data: bytes | memoryview, types: Types, decimal: str | None, block_size: int
    ) -> dict[int, pa.Array] | None:
        names = list(map(str, range(len(self.headers))))
        reading = pa.csv.ReadOptions(column_names=names, block_size=block_size)
        parsing = pa.csv.ParseOptions(delimiter=self._file.delimiter)
        conversion = pa.csv.ConvertOptions(
            include_columns=list(map(str, types)),
            column_types={str(position): kind for position, kind in types.items()},
            null_values=self._markers,
            decimal_point=decimal or ".",
        )
        try:
            table = pa.csv.read_csv(arrow.own_copy(data), reading, parsing, conversion)
        except pa.ArrowInvalid:
            return None
        return {position: arrow.joined(table[str(position)].chunks) for position in types}


def spooled(stretches: Iterable[RawRows], size: int, on_disk: bool) -> Iterator[Piece]:
    """Pieces of at least this many rows, but for the last."""
    file = tempfile.TemporaryFile() if on_disk else None  # noqa: SIM115 (it lasts as long as its pieces)
    waiting: list[RawRows] = []
    for rows in stretches:
        waiting.append(rows)
        if sum(map(len, waiting)) >= size:
            yield _Spilled(RawRows.joined(waiting), file) if file else RawRows.joined(waiting)
            waiting = []
    if waiting:
        yield RawRows.joined(waiting)


class _Spilled:
    _lock = threading.Lock()

    def __init__(self, rows: RawRows, file: IO[bytes]) -> None:
        self._file, self._length, self._starts = file, len(rows), {}
        for position, array in [(None, rows.row_numbers), *rows.columns.items()]:
            self._starts[position] = file.tell()
            pickle.dump(array, file, pickle.HIGHEST_PROTOCOL)

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[object, ...]:
        """Another machine cannot open the file, so it gets the rows."""
        rows = next(self.fetch([position for position in self._starts if position is not None]))
        return RawRows, (rows.row_numbers, rows.columns)

    def fetch(self, positions: Sequence[int]) -> Iterator[RawRows]:
        yield RawRows(self._load(None), {position: self._load(position) for position in positions})

    def _load(self, position: int | None) -> pa.Array:
        with self._lock:
            self._file.seek(self._starts[position])
            return pickle.load(self._file)
