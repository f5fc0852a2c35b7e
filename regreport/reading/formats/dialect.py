"""The separator of a text file, and its rows as the csv module splits them."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from regreport.errors import Refusal
from regreport.reading.formats.layout import is_value

_DELIMITERS = "\t;|,"  # a comma is the likeliest to be part of a cell, so it loses a tie
_DELIMITER_NAMES = {"\\t": "\t", "tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}

csv.field_size_limit(2**31 - 1)  # a long cell in an unused column is no reason to refuse a file


class Record(NamedTuple):
    number: int
    cells: list[str]
    size: int  # in bytes


def lines_of(content: bytes, start: int = 0) -> Iterator[str]:
    stream = io.BytesIO(content)
    stream.seek(start)
    return io.TextIOWrapper(stream, "utf-8", newline="")


def split(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    if delimiter == " ":
        lines = (line.strip() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def records(text: bytes, delimiter: str, name: str, start: int = 0, first: int = 1) -> Iterator[Record]:
    lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines_of(text, start):
            lines.append(line)
            yield line

    for number, row in enumerate(split(remembered(), delimiter), first):
        if len(lines) > 1 or lines[0].count('"') % 2:
            _check_quotes(lines, delimiter, f"{name}, row {number}")
            row = [" ".join(cell.splitlines()) for cell in row]
        yield Record(number, row, len("".join(lines).encode()))
        lines.clear()


def _check_quotes(lines: list[str], delimiter: str, place: str) -> None:
    """A quote that is never closed would swallow the rows below it."""
    try:
        next(split(lines, delimiter, strict=True))
    except csv.Error:
        raise Refusal(
            f"{place}: a quotation mark is not closed in '{lines[0].strip()[:60]}'. "
            "Close or remove it. If the file was cut short, fetch it again."
        ) from None


def choose_delimiter(lines: list[str], declared: str | None) -> str:
    """The separator that yields the most numbers and dates: titles and decimal commas mislead a count."""
    if declared:
        delimiter = _DELIMITER_NAMES.get(declared.lower(), declared)
        if len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0':
            message = f"""data.delimiter must be one character, such as ";" or "\\t", not '{declared}'."""
            raise Refusal(message, ("data", "delimiter"))
        return delimiter
    merits = {delimiter: _merit(lines, delimiter) for delimiter in _DELIMITERS}
    if any(values and rows > merits[","][1] for values, rows in merits.values()):
        del merits[","]  # it splits cells, and not the header
    best = max(merits, key=merits.__getitem__)
    values, split_rows = merits[best]
    if not values and 2 * split_rows < len(lines) and _is_spaced_table(lines):
        return " "
    return best if split_rows else ","


def _is_spaced_table(lines: list[str]) -> bool:
    rows = [row for row in split(lines, " ") if row]
    has_header = any(len(row) > 1 and not any(map(is_value, row)) for row in rows)
    return has_header and sum(len(row) > 1 and any(map(is_value, row)) for row in rows) >= len(rows) / 2


def _merit(lines: list[str], delimiter: str) -> tuple[int, int]:
    rows = [row for row in split(lines, delimiter) if len(row) > 1]
    return sum(len(cell.strip()) for row in rows for cell in row if is_value(cell)), len(rows)
