"""A text file as UTF-8 that can be read from any byte; its separator; its rows as the csv module splits."""

import codecs
import csv
import gzip
import re
import tempfile
import zlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import IO

import pyarrow as pa

from regreport.config.settings import Data
from regreport.errors import Refusal
from regreport.reading.formats.body import Record
from regreport.reading.formats.header import TOP_ROWS, is_value
from regreport.reading.grid import damaged, refuse_if_changed, stamp

_DELIMITERS = "\t;|,"  # a comma is the likeliest to be part of a cell, so it loses a tie
_DELIMITER_NAMES = {"\\t": "\t", "tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}
_ROW_OF_R = re.compile(r'"[^"]*" [^\s,;|]')  # as write.table starts one, whatever its cells hold
GAPS = "  "  # as a separator: two spaces or more, so that one may stand within a cell
# What Windows writes under these names has further signs, such as ㎡ and ①.
_WINDOWS_EXTENSIONS = {"shift_jis": "cp932", "euc_kr": "cp949", "gb2312": "gbk"}
_MEGABYTE = 1 << 20
_LONGEST_ROW = 16 * _MEGABYTE
_SAMPLE_BYTES = 20_000

csv.field_size_limit(2**31 - 1)  # a long cell in an unused column is no reason to refuse a file


class TextFile:
    def __init__(self, path: Path, settings: Data) -> None:
        self.name, self.encoding = path.name, "utf-8"
        self._path, self._stamp = path.absolute(), stamp(path)
        self._copy: pa.NativeFile | None = None  # UTF-8 is read where it is
        self.size: int = path.stat().st_size
        if path.suffix.lower() == ".gz":
            self._read_from(pa.PythonFile(_expanded(path), "r"))
        if settings.encoding or not self._is_utf8():
            text, self.encoding = _decoded(self.read(0, self.size), settings.encoding, self.name)
            self._read_from(pa.BufferReader(text.encode()))
        if b"\0" in (first := self.read(0, 2)):
            order = "le" if first[0] else "be"
            raise Refusal(f"{self.name} may be UTF-16 without its mark. Set data.encoding: utf-16-{order}.")
        self.start = 3 if self.read(0, 3) == codecs.BOM_UTF8 else 0
        if self.start and self.encoding == "utf-8":
            self.encoding = "utf-8-sig"
        skipped = (settings.header_row or 1) - 1
        sample = [line.decode() for line in islice(self.lines(self.start), skipped, skipped + TOP_ROWS)]
        self.sampled_lines = max(30, _SAMPLE_BYTES * len(sample) // sum(map(len, sample), 1))  # if it is wide
        sample = sample[: self.sampled_lines]
        self.delimiter = _choose_delimiter(sample, settings.delimiter)
        self.separator = _spacing(sample) if self.delimiter == " " else self.delimiter

    def _read_from(self, copy: pa.NativeFile) -> None:
        self._copy, self.size = copy, copy.size()

    def read(self, start: int, size: int) -> bytes:
        """The user's file is open only meanwhile: Windows lets nobody replace a file that is open."""
        try:
            with nullcontext(self._copy) if self._copy else pa.OSFile(str(self._path)) as file:
                return file.read_at(size, start)
        finally:
            refuse_if_changed(self._path, self._stamp)

    def lines(self, start: int) -> Iterator[bytes]:
        size = 1 << 16
        while start < self.size:
            lines = self.read(start, size).splitlines(keepends=True)
            if start + size < self.size:
                lines.pop()  # it may go on
            if not lines:
                size *= 2
            if size > _LONGEST_ROW:
                raise Refusal(f"{self.name} has a line of more than 16 MB, the limit.")
            yield from lines
            start += sum(map(len, lines))

    def records(self, start: int, first_row: int) -> Iterator[Record]:
        own_lines: list[str] = []
        end = start

        def remembered() -> Iterator[str]:
            nonlocal end
            for line in self.lines(start):
                if end - start > _LONGEST_ROW:
                    return
                end += len(line)
                own_lines.append(line.decode())
                yield own_lines[-1]

        for number, cells in enumerate(self.split(remembered()), first_row):
            lines = tuple(own_lines) if len(own_lines) > 1 else ()
            if lines or (end == self.size and own_lines[0].count('"') % 2):
                self._refuse_open_quote(number, own_lines)
                cells = [" ".join(cell.splitlines()) for cell in cells]
            own_lines.clear()
            start = end
            yield Record(number, cells, end, lines)

    def split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return _split(lines, self.separator)

    def _refuse_open_quote(self, number: int, lines: list[str]) -> None:
        """One that is not closed at the end of a cell swallows the rows below."""
        try:
            next(_split(lines, self.separator, strict=True))
        except csv.Error:
            raise Refusal(
                f"{self.name}, row {number}: a quotation mark in '{lines[0].strip()[:60]}' is not closed. "
                "Close or remove it. If the file was cut short, fetch it again."
            ) from None

    def _is_utf8(self) -> bool:
        blocks = (self.read(start, _MEGABYTE) for start in range(0, self.size, _MEGABYTE))
        try:
            deque(codecs.iterdecode(blocks, "utf-8"), maxlen=0)
        except UnicodeError:
            return False
        return True


def _decoded(content: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    from bs4.dammit import UnicodeDammit

    if not encoding:
        encoding = UnicodeDammit(content, user_encodings=["cp949", "cp1252"]).original_encoding or "utf-8"
    try:
        encoding = codecs.lookup(encoding).name
        encoding = _WINDOWS_EXTENSIONS.get(encoding, encoding)
        return content.decode(encoding), encoding
    except LookupError:
        message = f"'{encoding}' is not a text encoding. Common ones are utf-8, utf-16, cp949 and cp1252."
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"{name}, line {line}: the text is not {encoding}. Give its encoding in data.encoding."
    raise Refusal(message, ("data", "encoding"))


def _expanded(path: Path) -> IO[bytes]:
    out = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the source)
    with path.open("rb") as packed, gzip.open(packed) as file:
        try:
            while chunk := file.read(_MEGABYTE):
                out.write(chunk)
                refuse_if_inflated(path.name, packed.tell(), out.tell())
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise damaged(path.name, error) from None
    return out


def refuse_if_inflated(name: str, packed: int, expanded: int) -> None:
    if expanded > 100 * max(_MEGABYTE, packed):  # real tables shrink 3 to 30 times
        mend = "If you trust it, unpack it first."
        raise Refusal(f"{name} expands to over 100 MB and over 100 times its size, the limit. {mend}")


def _split(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif delimiter == GAPS:
        lines, delimiter = (re.sub(r"[ \t]{2,}", "\t", line.strip()) for line in lines), "\t"
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _choose_delimiter(lines: list[str], declared: str | None) -> str:
    """One that splits all rows alike; else the one that yields the most numbers and dates."""
    if declared:
        delimiter = _DELIMITER_NAMES.get(declared.lower(), declared)
        if len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0':
            message = f"""data.delimiter must be one character, such as ";" or "\\t", not '{declared}'."""
            raise Refusal(message, ("data", "delimiter"))
        return delimiter
    if 2 * sum(1 for line in lines if _ROW_OF_R.match(line)) > len(lines):
        return " "
    in_values, split_rows = {}, {}  # by separator: the characters in numbers and dates; the rows it splits
    for each in _DELIMITERS:
        rows = [row for row in _split(lines, each) if len(row) > 1]
        in_values[each] = sum(len(cell.strip()) for row in rows for cell in row if is_value(cell))
        split_rows[each] = len(rows)
    if any(split_rows[each] > split_rows[","] for each in _DELIMITERS if in_values[each] or each == "\t"):
        del split_rows[","]  # it splits cells, and not the header
    best = max(split_rows, key=lambda each: (_splits_evenly(lines, each), in_values[each], split_rows[each]))
    if _has_names_between_spaces(lines, rival=best):
        return " "
    if not in_values[best] and _has_numbers_between_spaces(lines, 2 * split_rows[best] < len(lines)):
        return " "
    return best if split_rows[best] else ","


def _splits_evenly(lines: list[str], separator: str) -> bool:
    """The header too, so that a list within a cell, such as 1;4;7, cannot outweigh it."""
    widths = {len(row) for row in _split(lines, separator) if row}
    return len(widths) == 1 and widths != {1}


def _spacing(lines: list[str]) -> str:
    """Any space, unless wider gaps alone make more rows of one width."""
    return max(" ", GAPS, key=lambda separator: len(_rows_of_usual_width(lines, separator)))


def _rows_of_usual_width(lines: list[str], separator: str) -> list[list[str]]:
    rows = [row for row in _split(lines, separator) if len(row) > 1]
    widths = Counter(map(len, rows))
    usual = max(widths, key=widths.__getitem__, default=0)
    return [row for row in rows if len(row) == usual]


def _has_names_between_spaces(lines: list[str], rival: str) -> bool:
    """Whether spaces make a table whose header lacks the rival, which is then part of cells such as 1,5."""
    spacing = _spacing(lines)
    every_row, rows = [row for row in _split(lines, spacing) if row], _rows_of_usual_width(lines, spacing)
    values = [sum(map(is_value, row)) for row in rows]
    worded = [row for row, count in zip(rows, values, strict=True) if count == min(values)]
    if 2 * len(rows) <= len(every_row) or not 0 < len(worded) < len(rows):
        return False
    is_title = not any(row in rows for row in every_row[every_row.index(worded[0]) + 1 :][:1])
    is_padded = any(cell.endswith(rival) for cell in rows[-1])  # 1, 2, 3
    has_tabs = rival == "\t" and any(rival in line for line in lines)
    return not (is_title or is_padded or has_tabs or any(rival in cell for row in worded for cell in row))


def _has_numbers_between_spaces(lines: list[str], is_unrivalled: bool) -> bool:
    """Where another separator splits most lines, spaces must yield names over mostly numbers."""
    rows = [row for row in _split(lines, " ") if row]
    numeric = [row for row in rows if len(row) > 1 and any(map(is_value, row))]
    widths_of_words = {len(row) for row in rows if len(row) > 1 and not any(map(is_value, row))}
    if not widths_of_words or 2 * len(numeric) < len(rows):
        return False
    last = numeric[-1]
    return is_unrivalled or (len(last) in widths_of_words and 2 * sum(map(is_value, last)) > len(last))
