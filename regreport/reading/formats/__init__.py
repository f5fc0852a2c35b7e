"""Opens a file with the reader that its name calls for, once its first bytes agree."""

import re
from pathlib import Path

from regreport.config.settings import Data
from regreport.errors import Refusal, did_you_mean, require_packages
from regreport.reading.formats.delimited import Delimited
from regreport.reading.formats.typed import open_arrow_file
from regreport.reading.grid import Grid, start_of

_TEXT, _WORKBOOK, _PARQUET, _ARROW = "text", "a workbook or zip file", "Parquet", "Arrow"
_GZIP, _STATISTICS = "gzip", "a Stata, SPSS or SAS file"
_SUFFIXES = {
    _TEXT: (".csv", ".tsv", ".txt", ".tab", ".dat"),
    _GZIP: (".gz",),
    _WORKBOOK: (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".zip"),
    _PARQUET: (".parquet", ".pq", ".parq"),
    _ARROW: (".arrow", ".arrows", ".feather", ".ipc"),
    _STATISTICS: (".dta", ".sav", ".zsav", ".sas7bdat"),
}
_URL_SCHEME = re.compile(r"[a-z][a-z0-9+]+:")  # a drive has one letter
_BINARY = "binary data"
_SIGNATURES = {
    _GZIP: rb"\x1f\x8b",
    _WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    _PARQUET: rb"PAR1[\x00-\x08\x15]",
    _ARROW: rb"ARROW1\x00|\xff{4}",
    _STATISTICS: rb"<stata_dta>|\$FL[23]@|\x00{12}\xc2\xea\x81\x60|[\x66-\x73][\x01\x02]\x01",
    "a PDF document": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "an SQLite database, which data.sql reads": rb"SQLite format 3\x00",
    "a web page or XML": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table|head|meta)",
    "JSON": rb'\s*(?:\[\s*)?\{\s*"',
    "a Git LFS pointer (git lfs pull fetches the data)": rb"version https://git-lfs",
    _BINARY: rb"(?!\xff\xfe|\xfe\xff)(?:[^\x01-\x08]*[\x01-\x08]){6}(?<!\x00.)",
}


def open_file(path: Path, settings: Data, formula: str) -> Grid:
    if any(map(_URL_SCHEME.fullmatch, path.parts[:-1])) and not path.exists():
        raise Refusal(
            f"{path.name} is named by a URL, but only files on this machine are read. Download it and name "
            "the copy, or in Python pass a DataFrame to regreport.run."
        )
    try:
        kind = _PARQUET if path.is_dir() else _checked_kind(path)
        if kind == _PARQUET or path.suffix.lower() == ".zip":
            from regreport.reading.formats.parquet import Parquet

            return Parquet(path)
    except FileNotFoundError:
        nearby = [file.name for file in path.parent.glob("*") if _kind_by_name(file)]
        raise Refusal(f"There is no file {path}. {did_you_mean(path.name, nearby)}".strip()) from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if kind == _WORKBOOK:
        from regreport.reading.formats.workbook import Workbook

        return Workbook(path, settings, formula)
    if kind == _STATISTICS:
        require_packages(f"Reading {path.name}", "pyreadstat")
        from regreport.reading.formats.stats_files import open_stats_file

        return open_stats_file(path, settings.encoding)
    return open_arrow_file(path) if kind == _ARROW else Delimited(path, settings, formula)


def _kind_by_name(path: Path) -> str | None:
    return next((kind for kind, suffixes in _SUFFIXES.items() if path.suffix.lower() in suffixes), None)


def _checked_kind(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a regular file. Save the data to one.")
    start = start_of(path)
    if not start:
        raise Refusal(f"{path.name} is empty.")
    found = next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, start)), _TEXT)
    named = _kind_by_name(path)
    if found == _PARQUET and named in (None, _GZIP):  # as x.parquet.gzip and Spark's part-00000 are
        return found
    may_be_as_named = found == named or (found == _BINARY and named != _TEXT)
    if named and may_be_as_named:
        return named
    if found not in _SUFFIXES:
        raise Refusal(f"{path.name} is not a table that can be read: it is {found}. Export the table as CSV.")
    raise Refusal(
        f"The name of {path.name} does not fit its content, which is {found}. "
        f"Give it the right ending ({', '.join(_SUFFIXES[found])}), or export the table again."
    )
