"""The encoding and the separator of a text file."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from regreport.data.formats.layout import is_value
from regreport.errors import Refusal

_DELIMITERS = "\t;|,"  # a comma is the likeliest to be part of a cell, so it loses a tie
_DELIMITER_NAMES = {"\\t": "\t", "tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}

csv.field_size_limit(2**31 - 1)  # a long cell in an unused column is no reason to refuse a file


def to_utf8(content: bytes, declared: str | None, name: str) -> tuple[bytes, str]:
    """The content in UTF-8 without a byte-order mark, and the encoding that it had."""
    if not declared and content.isascii() and b"\0" not in content[:8]:
        return content, "utf-8"
    try:
        encoding = codecs.lookup(declared or _detect_encoding(content, name)).name
        return content.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except LookupError:
        message = f"'{declared}' is not a text encoding. Common ones are utf-8, utf-16, cp949 and cp1252."
        raise Refusal(message, ("data", "encoding")) from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"{name}, line {line}: the text is not {declared}. Correct or remove data.encoding."
        raise Refusal(message, ("data", "encoding")) from None


def lines_of(content: bytes, start: int = 0) -> Iterator[str]:
    stream = io.BytesIO(content)
    stream.seek(start)
    return io.TextIOWrapper(stream, "utf-8", newline="")


def split(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    if delimiter == " ":
        lines = (line.strip() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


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


def _detect_encoding(content: bytes, name: str) -> str:
    with suppress(UnicodeError):
        if "\0" not in content.decode()[:8]:
            return "utf-8"
    import charset_normalizer

    if match := charset_normalizer.from_bytes(content, cp_isolation=_candidates(content), threshold=1).best():
        return match.encoding
    raise Refusal(
        f"{name} is not text in UTF-8, UTF-16, cp949 or cp1252. If it is text, set data.encoding; "
        "if not, export the table as CSV."
    )


def _candidates(content: bytes) -> list[str]:
    if b"\0" in content[:200]:
        return ["utf_16", "utf_16_le", "utf_16_be"]
    # µg and °C in cp1252 are valid cp949 too, but everyday Hangul never has a lone high byte.
    runs = [len(run[0]) for run in islice(re.finditer(rb"[\x80-\xff]+", content), 1000)]
    return ["cp1252"] if 2 * runs.count(1) >= len(runs) else ["cp949", "cp1252"]
