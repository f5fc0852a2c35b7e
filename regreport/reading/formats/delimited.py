"""CSV and its relatives. pyarrow parses them, straight to numbers and dates where the cells are plain."""

import gzip
import re
import zlib
from collections.abc import Mapping
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regreport.config.settings import ColumnKind, Data
from regreport.errors import Refusal
from regreport.reading import arrow
from regreport.reading.cells.missing import DEFAULT_MARKERS
from regreport.reading.formats import layout
from regreport.reading.formats.body import BodyFinder
from regreport.reading.formats.dialect import choose_delimiter, lines_of, records
from regreport.reading.formats.encoding import to_utf8
from regreport.reading.grid import Block, Grid, Header, Kinds, repair

_TEXT = pa.dictionary(pa.int32(), pa.string())
_SAMPLE_CHARACTERS = 20_000
_PLAIN_NUMBERS = {  # by decimal mark; 007 is not plain, as it may be a code
    None: {r"-?(?!0\d)\d+": pa.int64()},
    ".": {r"[-+]?(?!0\d)(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?": pa.float64()},
    ",": {r"[-+]?(?!0\d)(?:\d+,?\d*|,\d+)(?:[eE][-+]?\d+)?": pa.float64()},
}
_PLAIN_DATES = {
    r"\d{4}-\d\d-\d\d(?:[T ][\d:.]+)?": pa.timestamp("us"),
    r"\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[-+][\d:]+)": pa.timestamp("us", "UTC"),
}


class Delimited(Grid):
    def __init__(self, name: str, content: bytes, settings: Data) -> None:
        super().__init__(name, "csv", content)
        text, encoding = to_utf8(_decompressed(content, name), settings.encoding, name)
        self._markers = ["", *(DEFAULT_MARKERS if settings.missing is None else settings.missing)]
        skipped = (settings.header_row or 1) - 1
        lines = _sample(list(islice(lines_of(text), skipped, skipped + layout.TOP_ROWS)))
        self._delimiter = choose_delimiter(lines, settings.delimiter)
        self.reading |= {"encoding": encoding, "delimiter": self._delimiter}
        if not settings.encoding and not encoding.startswith("utf"):
            self.repairs.append(repair("encoding", encoding=encoding))
        top = list(islice(records(text, self._delimiter, name), skipped + max(len(lines), 1)))
        self.top_rows = [record.cells for record in top]
        self._rows_above = layout.read_header(self, settings.header_row)
        lacks_cells = len(top[-1].cells) < len(self.headers)
        if self._has_row_names(lines):
            self.headers.insert(0, Header(""))
        elif self.headers[0].name == "#" and lacks_cells and self._delimiter == " ":
            del self.headers[0]  # numpy's comment mark
        start = sum(record.size for record in top[: self._rows_above])
        self._finder = BodyFinder(self, text, self._delimiter, start, self._rows_above + 1)
        self.headers = (self.headers + [Header("")] * self._finder.width)[: self._finder.width]
        self._body = self._finder.next_try()

    def fetch(self, kinds: Kinds, decimal: str | None = None) -> Block:
        expected = {position: self._likely_type(position, kind, decimal) for position, kind in kinds.items()}
        chunks = dict(zip(expected, self._read(expected, decimal).columns, strict=True))
        columns = {}
        for position in expected:
            column = chunks.pop(position)
            kind = pa.string() if column.type == _TEXT else column.type
            columns[position] = arrow.to_raw(kind, column.chunks, len(column))
            pa.default_memory_pool().release_unused()  # or the table would be held twice
        return Block(self._body.row_numbers, columns, self._body.repairs)

    def texts(self, position: int) -> pa.Array:
        return arrow.to_texts(self._read({position: pa.string()}, ".").column(0).chunks)

    def _likely_type(self, position: int, kind: ColumnKind | None, decimal: str | None) -> pa.DataType:
        """The type that pyarrow can give the column by itself, if the rest is like the top."""
        rows = (row for row in self.top_rows[self._rows_above :] if len(row) == len(self.headers))
        sample = {str(row[position]).strip() for row in rows} - set(self._markers)
        numbers = _PLAIN_NUMBERS[decimal] if kind in (None, "number") else {}
        for pattern, plain_type in (numbers | (_PLAIN_DATES if kind in (None, "date") else {})).items():
            if sample and all(re.fullmatch(pattern, text, re.ASCII) for text in sample):
                return plain_type
        return _TEXT

    def _read(self, types: Mapping[int, pa.DataType], decimal: str | None) -> pa.Table:
        # Left to infer a type, pyarrow falls back on text for just those columns that hold something else.
        # It would also take 1.200 for 1.2, so without a known decimal mark all numbers fall back on text.
        relaxed = {at: _TEXT for at, kind in types.items() if kind == _TEXT or not decimal}
        while True:
            table = self._parse(list(types), types, decimal) or self._parse(list(types), relaxed, decimal)
            if table and len(table) == len(self._body.row_numbers):
                return table
            self._body = self._finder.next_try()

    def _parse(
        self, positions: list[int], types: Mapping[int, pa.DataType], decimal: str | None
    ) -> pa.Table | None:
        names = list(map(str, range(len(self.headers))))
        conversion = pa.csv.ConvertOptions(
            include_columns=[names[position] for position in positions],
            column_types={names[position]: kind for position, kind in types.items()},
            null_values=self._markers,
            decimal_point=decimal or ".",
        )
        try:
            return pa.csv.read_csv(
                pa.BufferReader(self._body.text),
                pa.csv.ReadOptions(column_names=names, block_size=self._body.block_bytes),
                pa.csv.ParseOptions(delimiter=self._delimiter),
                conversion,
            )
        except pa.ArrowInvalid:
            return None

    def _has_row_names(self, lines: list[str]) -> bool:
        """R's write.table starts each row with a quoted name or its number, and the header with neither."""
        rows = self.top_rows[1:]
        if self._delimiter == "," or {len(row) for row in rows} != {len(self.headers) + 1}:
            return False
        are_counted = all(row[0] == str(count) for count, row in enumerate(rows, 1))
        return any(row[-1] for row in rows) and (are_counted or all(line[0] == '"' for line in lines))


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
