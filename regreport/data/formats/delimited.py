"""CSV and its relatives. pyarrow parses them; only an irregular file is first rewritten row by row."""

import csv
import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regreport.arrays import Integers
from regreport.config.settings import ColumnKind, Data
from regreport.data import arrow
from regreport.data.cells.missing import DEFAULT_MARKERS
from regreport.data.formats import layout
from regreport.data.formats.dialect import choose_delimiter, lines_of, split, to_utf8
from regreport.data.grid import Block, Grid, Header, Kinds, Row, repair
from regreport.errors import Refusal

_TEXT = pa.dictionary(pa.int32(), pa.string())
_BLOCK_BYTES = 1 << 20
_SAMPLE_CHARACTERS = 20_000
_PLAIN_NUMBER = {
    mark: re.compile(rf"[-+]?(?!0\d)(?:\d+[{mark}]?\d*|[{mark}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)
    for mark in ".,"
}
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:.]+)?", re.ASCII)


@dataclass(frozen=True)
class _Body:
    """The rows of data, one to a line."""

    text: pa.Buffer
    row_numbers: Integers
    block_bytes: int = _BLOCK_BYTES


class Delimited(Grid):
    def __init__(self, name: str, content: bytes, settings: Data) -> None:
        super().__init__(name, "csv", content)
        self._text, encoding = to_utf8(_decompressed(content, name), settings.encoding, name)
        self._markers = ["", *(DEFAULT_MARKERS if settings.missing is None else settings.missing)]
        skipped = (settings.header_row or 1) - 1
        lines = list(islice(lines_of(self._text), skipped + layout.TOP_ROWS))
        self._delimiter = choose_delimiter(_sample(lines[skipped:]), settings.delimiter)
        self.reading |= {"encoding": encoding, "delimiter": self._delimiter}
        if not settings.encoding and not encoding.startswith("utf"):
            self.repairs.append(repair("encoding", encoding=encoding))
        top = list(islice(self._records(0, 1), skipped + max(len(_sample(lines[skipped:])), 1)))
        self.top_rows = [row for _, row, _ in top]
        self._rows_above = layout.read_header(self, settings.header_row)
        self._start = sum(size for _, _, size in top[: self._rows_above])
        if self._has_row_names(lines):
            self.headers.insert(0, Header(""))
        self._header_width = len(self.headers)
        self._named_width = max((at for at, header in enumerate(self.headers, 1) if header.name), default=1)
        self._width = self._usual_width()
        self.headers = (self.headers + [Header("")] * self._width)[: self._width]
        self._rewritten = False
        self._body = self._as_it_is() or self._rewrite()

    def fetch(self, kinds: Kinds, decimal: str | None = None) -> Block:
        expected = {position: self._likely_type(position, kind, decimal) for position, kind in kinds.items()}
        table = self._read(expected, decimal or ".")
        columns = {}
        for position in expected:
            column, table = table[str(position)], table.drop_columns(str(position))
            kind = pa.string() if column.type == _TEXT else column.type
            columns[position] = arrow.to_raw(kind, column.chunks, len(column))
            pa.default_memory_pool().release_unused()  # or the table would be held twice
        return Block(self._body.row_numbers, columns)

    def texts(self, position: int) -> pa.Array:
        return arrow.to_texts(self._read({position: pa.string()}, ".").column(0).chunks)

    def _likely_type(self, position: int, kind: ColumnKind | None, decimal: str | None) -> pa.DataType:
        """The type that pyarrow can give the column by itself, if the rest is like the top."""
        rows = self.top_rows[self._rows_above :]
        sample = {str(row[position]).strip() for row in rows if len(row) == self._width} - set(self._markers)
        if sample and kind in (None, "date") and all(map(_ISO_DATE.fullmatch, sample)):
            return pa.timestamp("us")
        if sample and kind in (None, "number") and decimal:
            return pa.float64() if all(map(_PLAIN_NUMBER[decimal].fullmatch, sample)) else _TEXT
        return _TEXT

    def _read(self, types: Mapping[int, pa.DataType], decimal: str) -> pa.Table:
        # Without a type, pyarrow falls back on text for just those columns that hold something else.
        for attempt in (types, {position: kind for position, kind in types.items() if kind == _TEXT}):
            try:
                table = self._parse(list(types), attempt, decimal)
            except pa.ArrowInvalid:
                continue
            if len(table) == len(self._body.row_numbers):
                return table
            break
        if self._rewritten:
            raise Refusal(f"{self.name} cannot be read as a table. Export it again as CSV.")
        self._body = self._rewrite()
        return self._read(types, decimal)

    def _parse(self, positions: list[int], types: Mapping[int, pa.DataType], decimal: str) -> pa.Table:
        return pa.csv.read_csv(
            pa.BufferReader(self._body.text),
            pa.csv.ReadOptions(
                column_names=list(map(str, range(self._width))), block_size=self._body.block_bytes
            ),
            pa.csv.ParseOptions(delimiter=self._delimiter),
            pa.csv.ConvertOptions(
                include_columns=list(map(str, positions)),
                column_types={str(position): kind for position, kind in types.items()},
                null_values=self._markers,
                decimal_point=decimal,
            ),
        )

    def _has_row_names(self, lines: list[str]) -> bool:
        """R's write.table starts each row with a quoted name, for which the header has no cell."""
        rows = self.top_rows[1:]
        one_longer = bool(rows) and all(len(row) == len(self.headers) + 1 and row[-1] for row in rows)
        return one_longer and self._delimiter != "," and all(line.startswith('"') for line in lines)

    def _usual_width(self) -> int:
        """The header's number of cells, or that of the rows if they differ only by empty cells at the end."""
        rows = [row for row in self.top_rows[self._rows_above :] if not layout.is_blank(row)]
        fitting = (
            len(row) for row in rows if self._named_width <= len(row) and not any(row[self._header_width :])
        )
        width, count = next(iter(Counter(fitting).most_common(1)), (0, 0))
        return width if 2 * count > len(rows) else self._header_width

    def _as_it_is(self) -> _Body | None:
        """The file's own bytes less empty rows and footnotes, unless they are plainly irregular."""
        text, start, delimiter = self._text, self._start, self._delimiter.encode()
        if delimiter == b" " or text[start - 1 : start] != b"\n":
            return None
        end, notes = len(text), []
        while end > start:
            cut = text.rfind(b"\n", 0, end - 1) + 1
            line = text[cut:end].decode().rstrip("\r\n")
            if "\r" in line or line.count('"') % 2:
                return None
            if not layout.is_blank(row := next(split([line], self._delimiter))):
                if not layout.is_note(row):
                    break
                notes.append(cut)
            end = cut
        if (
            end == start
            or (self._width == 1 and notes)
            or layout.is_note(row, set_apart=True)
            or (self._width > self._header_width and not _all_end_with(text, start, end, delimiter))
            or (b'"' in text and text.find(delimiter + b' "', start) >= 0)
            or text.find(text[text.rfind(b"\n", 0, start - 1) + 1 : start], start) >= 0  # the header again
        ):
            return None
        first = self._rows_above + 1
        if notes:
            self.repairs.append(repair("footnotes", row=str(first + text.count(b"\n", start, notes[-1]))))
        row_numbers = np.arange(first, first + text.count(b"\n", start, end - 1) + 1)
        blank_line = re.compile(rb'\n[ \t"\xc2\xa0%s]*\r?(?=\n)' % re.escape(delimiter))
        if blanks := [match.start() for match in blank_line.finditer(text, start - 1, end)]:
            gaps = (text.count(b"\n", *span) for span in pairwise([start - 1, *blanks]))
            row_numbers = np.delete(row_numbers, list(accumulate(gaps)))
            return _Body(pa.py_buffer(blank_line.sub(b"", text[start - 1 : end])).slice(1), row_numbers)
        return _Body(pa.py_buffer(text).slice(start, end - start), row_numbers)

    def _rewrite(self) -> _Body:
        self.repairs = [found for found in self.repairs if found.code != "footnotes"]
        out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
        writer = csv.writer(out, delimiter=self._delimiter, lineterminator="\n", quoting=csv.QUOTE_ALL)
        records = ((number, row) for number, row, _ in self._records(self._start, self._rows_above + 1))
        row_numbers, longest = [], 0
        for number, row in layout.data_rows(self, records):
            longest = max(longest, writer.writerow(self._squared(number, row)))
            row_numbers.append(number)
        if not row_numbers:
            raise Refusal(f"{self.name} has a header but no rows of data.")
        self._rewritten = True
        text = pa.py_buffer(out.detach().getbuffer())
        return _Body(text, np.array(row_numbers), max(_BLOCK_BYTES, 8 * longest))

    def _squared(self, number: int, row: Row) -> Row:
        """The row at the table's width. Any other number of cells means that some have slipped."""
        if len(row) == self._width and not any(row[self._header_width :]):
            return row
        if len(row) == self._named_width and row[-1]:  # only the separator at the end is lacking
            return [*row, *[""] * (self._width - len(row))]
        expected = self._header_width if len(row) == self._width else self._width
        mend = (
            "Add the missing cells. If the file was cut short, fetch it again."
            if len(row) < expected
            else f"Put quotes around cells that contain {self._delimiter!r}, or set data.delimiter."
        )
        raise Refusal(
            f"{self.name}, row {number} is ragged: it has {len(row)} cells where {expected} are expected "
            f"('{self._delimiter.join(map(str, row))[:80]}'). {mend}"
        )

    def _records(self, start: int, first_number: int) -> Iterator[tuple[int, list[str], int]]:
        """Each row's number, its cells and its size in bytes."""
        lines: list[str] = []

        def remembered() -> Iterator[str]:
            for line in lines_of(self._text, start):
                lines.append(line)
                yield line

        for number, row in enumerate(split(remembered(), self._delimiter), first_number):
            if len(lines) > 1 or lines[0].count('"') % 2:
                self._check_quotes(number, lines)
                row = [" ".join(cell.splitlines()) for cell in row]
            yield number, row, len("".join(lines).encode())
            lines.clear()

    def _check_quotes(self, number: int, lines: list[str]) -> None:
        """A quote that is never closed would swallow the rows below it."""
        try:
            next(split(lines, self._delimiter, strict=True))
        except csv.Error:
            raise Refusal(
                f"{self.name}, row {number}: a quotation mark is not closed in '{lines[0].strip()[:60]}'. "
                "Close or remove it. If the file was cut short, fetch it again."
            ) from None


def _all_end_with(text: bytes, start: int, end: int, delimiter: bytes) -> bool:
    closed = sum(text.count(delimiter + line_end, start, end) for line_end in (b"\n", b"\r\n"))
    return closed == text.count(b"\n", start, end) and text.endswith((delimiter, b"\n"), start, end)


def _sample(lines: list[str]) -> list[str]:
    """Fewer lines of a very wide file."""
    sizes = np.cumsum([len(line) for line in lines])
    return lines[: max(30, int(np.searchsorted(sizes, _SAMPLE_CHARACTERS)))]


def _decompressed(content: bytes, name: str) -> bytes:
    if not name.lower().endswith(".gz"):
        return content
    try:
        return gzip.decompress(content)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"{name} is cut short or damaged: {error}. Fetch it again.") from None
