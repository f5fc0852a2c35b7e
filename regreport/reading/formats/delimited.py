"""CSV and its relatives. pyarrow parses the file block by block, straight to numbers and dates where the
cells are plain. A block that is not one row to a line, all of one width, is first tidied row by row.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regreport.arrays import Integers
from regreport.config.settings import Data
from regreport.errors import Refusal
from regreport.reading import arrow
from regreport.reading.cells.markers import DEFAULT_MARKERS
from regreport.reading.formats.body import Body
from regreport.reading.formats.header import TOP_ROWS, is_blank, is_value
from regreport.reading.formats.spool import spool
from regreport.reading.formats.text_file import Records, TextFile, choose_delimiter
from regreport.reading.grid import Grid, Header, Piece, RawRows, Request, Row, repair

Types = Mapping[int, pa.DataType]

_SAMPLE_BYTES = 20_000
_SMALL_BLOCK, _LARGE_BLOCK = 1 << 16, 1 << 22
_ROWS_BETWEEN_BOOKMARKS = 2048
_PLAIN_NUMBERS = {  # by decimal mark; 007 is not plain, as it may be a code
    None: {r"-?(?!0\d)\d+": pa.int64()},
    ".": {r"[-+]?(?!0\d)(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?": pa.float64()},
    ",": {r"[-+]?(?!0\d)(?:\d+,?\d*|,\d+)(?:[eE][-+]?\d+)?": pa.float64()},
}
_PLAIN_DATES = {r"\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]+)?": pa.timestamp("us")}


class _NotPlain(Exception):
    """These columns hold more than their top rows show."""


class Delimited(Grid):
    def __init__(self, path: Path, settings: Data, formula: str) -> None:
        super().__init__(path.name, "csv", [path])
        self._file = file = TextFile(path, settings.encoding)
        self._markers = ["", *(DEFAULT_MARKERS if settings.missing is None else settings.missing)]
        skipped = (settings.header_row or 1) - 1
        lines = [line.decode() for line in islice(file.lines(file.start), skipped, skipped + TOP_ROWS)]
        sizes = np.cumsum([len(line) for line in lines])
        lines = lines[: max(30, int(np.searchsorted(sizes, _SAMPLE_BYTES)))]  # fewer of a very wide file
        self._delimiter = choose_delimiter(lines, settings.delimiter)
        self.reading |= {"encoding": file.encoding, "delimiter": self._delimiter}
        if not settings.encoding and not file.encoding.startswith("utf"):
            self.repairs.append(repair("encoding", encoding=file.encoding))
        records = Records(file, self._delimiter, file.start, 1)
        wanted = max(skipped + len(lines), (settings.first_row or 0) + 30)
        top = [(row, records.end) for _, row in islice(records, min(wanted, settings.last_row or wanted))]
        self.top_rows = [row for row, _ in top]
        self._body = Body(self, settings, formula)
        self._expected_rows = file.size * len(top) // records.end
        self._bookmarks = {self.rows_above + 1: top[self.rows_above - 1][1]}  # the bytes where rows start
        header_start = [file.start, *(end for _, end in top)][int(self.reading["header_row"]) - 1]
        self._header_line = next(file.lines(header_start)).strip()
        self._fit_headers_to_rows([row for row in self.top_rows[self.rows_above :] if not is_blank(row)])
        self.keep_top_cells()
        self._worded: set[int] = set()  # columns that have proved not to be plain
        self._is_read = False

    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        while True:
            types = {position: self._likely_type(position, request) for position in request.positions}
            try:
                if around is not None and self._is_read:
                    return list(self._stretches_around(around, types, request.decimal))
                first_row = self.rows_above + 1
                stretches = self._stretches(first_row, self._file.size, types, request.decimal)
                pieces = spool(stretches, request.rows_at_a_time, self._expected_rows)
                break
            except _NotPlain as columns:
                self._worded.update(columns.args)
        if not pieces:
            raise Refusal(f"{self.name} has a header but no rows of data.")
        if not self._is_read:
            self._is_read = True
            self.repairs += self._body.repairs()
        return pieces

    def _fit_headers_to_rows(self, rows: list[Row]) -> None:
        """R names no column of row names, numpy puts # before the names, and some rows end in a separator."""
        widths = Counter(map(len, rows))
        if widths.keys() == {len(self.headers) + 1} and self._has_row_names(rows):
            self.headers.insert(0, Header(""))
            self.repairs.append(repair("row_names"))
        elif self.headers[0].name == "#" and widths[len(self.headers) - 1] and self._delimiter == " ":
            del self.headers[0]
            self.repairs.append(repair("row_names"))
        self._cells_with_header = len(self.headers)
        self._named = max((at for at, header in enumerate(self.headers, 1) if header.name), default=1)
        fitting = (len(row) for row in rows if self._named <= len(row) and not any(row[len(self.headers) :]))
        width, count = max(Counter(fitting).items(), key=lambda item: item[1], default=(0, 0))
        if 2 * count > len(rows):
            self.headers = (self.headers + [Header("")] * width)[:width]

    def _has_row_names(self, rows: list[Row]) -> bool:
        """As opposed to a name that is lacking at the end, or to a comma within a number."""
        names = [row[0] for row in rows]
        if not any(row[-1] for row in rows) or len(set(names)) < len(names):
            return False
        if self._header_line.startswith(b'"'):
            return all(
                line.startswith(b'"') for line in islice(self._file.lines(self._file.start), len(rows))
            )
        splits_number = self._delimiter == "," and all(re.search(r",\d+,\d", ",".join(row)) for row in rows)
        are_counted = self._delimiter != "," and names == [str(count + 1) for count in range(len(rows))]
        return are_counted or not (splits_number or any(map(is_value, names)))

    def _likely_type(self, position: int, request: Request) -> pa.DataType:
        """The type that pyarrow can give the column by itself, if the rest is like the top."""
        if position == request.ids:
            return pa.string()
        sample = set(map(str.strip, self.headers[position].top)) - set(self._markers)
        if sample and position not in self._worded and position not in request.verbatim:
            for pattern, plain_type in (_PLAIN_NUMBERS[request.decimal] | _PLAIN_DATES).items():
                if all(map(re.compile(pattern, re.ASCII).fullmatch, sample)):
                    return plain_type
        return pa.string() if len(sample) > 100 and position not in request.verbatim else arrow.LABELS

    def _stretches_around(
        self, row_numbers: Integers, types: Types, decimal: str | None
    ) -> Iterator[RawRows]:
        marked = sorted(self._bookmarks)
        ends = [*(self._bookmarks[row] for row in marked[1:]), self._file.size]
        spans = np.unique(np.searchsorted(marked, row_numbers, "right") - 1)
        reached = 0
        for run in np.split(spans, np.flatnonzero(np.diff(spans) > 1) + 1):
            for rows in self._stretches(marked[run[0]], ends[run[-1]], types, decimal):
                if rows.row_numbers[-1] > reached:  # tidying may have read on past the last run's end
                    yield rows[np.flatnonzero(rows.row_numbers > reached)]
                    reached = rows.row_numbers[-1]

    def _stretches(self, row: int, end: int, types: Types, decimal: str | None) -> Iterator[RawRows]:
        """Blocks shrink where they are irregular. The last is always tidied, since notes stand there."""
        start, size = self._bookmarks[row], _LARGE_BLOCK
        while start < end:
            self._bookmarks[row] = start
            block = self._file.read(
                start, max(0, min(size, end - start, self._file.size - _SMALL_BLOCK - start))
            )
            line_end = b"\n" if b"\n" in block else b"\r"
            ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord(line_end)) + 1
            columns = self._if_regular(block, ends, row, types, decimal)
            if columns is not None:
                yield RawRows(np.arange(row, row + len(ends)), columns)
                for count in range(_ROWS_BETWEEN_BOOKMARKS, len(ends), _ROWS_BETWEEN_BOOKMARKS):
                    self._bookmarks[row + count] = start + int(ends[count - 1])
                start, row, size = start + int(ends[-1]), row + len(ends), min(2 * size, _LARGE_BLOCK)
            elif len(block) > _SMALL_BLOCK:
                size = max(len(block) // 8, _SMALL_BLOCK)
            else:
                records = Records(self._file, self._delimiter, start, row)
                yield from self._tidied(records, start + _SMALL_BLOCK, types, decimal)
                if self._body.last_row and records.number >= self._body.last_row:
                    return
                start, row = records.end, records.number + 1

    def _if_regular(
        self, block: bytes, ends: Integers, row: int, types: Types, decimal: str | None
    ) -> dict[int, pa.Array] | None:
        """The block's whole lines, if pyarrow reads each as a row of data, and as the csv module would."""
        delimiter = self._delimiter.encode()
        if len(ends) < 2 or delimiter == b" " or row + len(ends) > (self._body.last_row or np.inf):
            return None
        if block.count(b'"', ends[-2], ends[-1]) % 2 or (b'"' in block and delimiter + b' "' in block):
            return None
        spare = dict.fromkeys(range(self._cells_with_header, len(self.headers)), pa.null())  # must be empty
        columns = self._parsed(pa.py_buffer(block)[: ends[-1]], {**types, **spare}, decimal)
        if columns is None or any(len(array) != len(ends) for array in columns.values()):
            return None
        typed = [array for array in columns.values() if arrow.family(array.type) != "text"]
        if all(array.null_count for array in typed) or any(map(is_value, self._body.names)):
            empty_row = rb'\n[ \t"\xc2\xa0%s]*\r?\n' % re.escape(delimiter)
            if self._header_line in block or re.search(empty_row, b"\n" + block):
                return None
        return {position: columns[position] for position in types}

    def _tidied(self, records: Records, end: int, types: Types, decimal: str | None) -> Iterator[RawRows]:
        text, row_numbers = io.StringIO(), []
        writer = csv.writer(text, delimiter=self._delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
        for number, row in self._body.data(records, from_top=records.number == self.rows_above):
            writer.writerow(self._squared(number, row))
            row_numbers.append(number)
            if number == records.number and end <= records.end < self._file.size - _SMALL_BLOCK:
                break
        if not row_numbers:
            return
        data = pa.py_buffer(text.getvalue().encode())
        columns = self._parsed(data, types, decimal, len(data))
        if columns is None:
            worded = {at for at in types if not self._parsed(data, {at: types[at]}, decimal, len(data))}
            if worded <= self._worded:
                raise Refusal(f"{self.name} cannot be read as a table. Export it again as CSV.")
            raise _NotPlain(*worded)
        yield RawRows(np.array(row_numbers), columns)

    def _squared(self, number: int, row: Row) -> Row:
        """The row at the table's width. Any other number of cells means that some have slipped."""
        width = len(self.headers)
        if len(row) == width and not any(row[self._cells_with_header :]):
            return row
        if len(row) == self._named and row[-1]:  # only the separator at the end is lacking
            return [*row, *[""] * (width - len(row))]
        expected = self._cells_with_header if len(row) == width else width
        mend = f"Put quotes around cells that contain {self._delimiter!r}, or set data.delimiter."
        if len(row) < expected:
            mend = "Add the missing cells. If the file was cut short, fetch it again."
        raise Refusal(
            f"{self.name}, row {number} is ragged: it has {len(row)} cells where {expected} are expected "
            f"('{self._delimiter.join(row)[:80]}'). {mend} If the table ends above it, set data.last_row."
        )

    def _parsed(
        self, data: pa.Buffer, types: Types, decimal: str | None, block_size: int = 1 << 20
    ) -> dict[int, pa.Array] | None:
        conversion = pa.csv.ConvertOptions(
            include_columns=list(map(str, types)),
            column_types={str(position): kind for position, kind in types.items()},
            null_values=self._markers,
            decimal_point=decimal or ".",
        )
        reading = pa.csv.ReadOptions(
            column_names=list(map(str, range(len(self.headers)))), block_size=block_size
        )
        parsing = pa.csv.ParseOptions(delimiter=self._delimiter)
        try:
            table = pa.csv.read_csv(arrow.own_copy(data), reading, parsing, conversion)
        except pa.ArrowInvalid:
            return None
        return {position: arrow.joined(table[str(position)].chunks) for position in types}
