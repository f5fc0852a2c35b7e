"""Stata, SPSS and SAS files, with their labels and declared missing values."""

import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa

from regreport.arrow import text_of
from regreport.errors import Refusal
from regreport.reading.formats.typed import Typed, array_of
from regreport.reading.grid import Header, damaged
from regreport.text import tidy

# Display formats, of which pyreadstat knows only the commonest. Under any other, a date would be a count.
_MOMENTS = re.compile(r"%-?t[cC].*|(?:DATETIME|DATEAMPM|DT[A-Z]+|[EB]8601D[TZNX]|MDYAMPM|NLDATM\w*)[\d.]*")
_DAYS = re.compile(
    r"%-?t?d.*|(?:DATE|(?:DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|JULIAN|WEEK[UVW]"
    r"|(?:WORD|WEEK)DAT[EX]|(?:[EB]|IS)8601DA|NLDATE\w*|EURDF(?!DT)\w+|MINGUO|NENGO|YEAR|QTRR?|MONTH|MONNAME"
    r"|DAY|DOWNAME|WEEKDAY|JULDAY)[\d.]*"
)
_SPSS_PERIODS = re.compile(r"(?:MOYR|QYR|WKYR)\d+")


def open_stats_file(path: Path, encoding: str | None) -> Typed:
    """ReadStat crashes on some damaged files, so it runs in a process of its own."""
    content = path.read_bytes()
    if content.startswith(b"<stata_dta>") and b"</stata_dta>" not in content[-64:]:
        raise damaged(path.name, "its end is missing")  # ReadStat would do without the value labels there
    job = pickle.dumps((path, encoding))
    reader = subprocess.run([sys.executable, "-P", "-m", __name__], input=job, capture_output=True)
    if reader.returncode:
        reason = reader.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "the reader crashed"
        cause = reason.split(": ", 1)[-1]
        raise Refusal(f"{damaged(path.name, cause)} If its text is at fault, set data.encoding.")
    table, headers = pickle.loads(reader.stdout)
    grid = Typed(path.name, _format_of(path), table, path)
    grid.headers = headers
    return grid


def _format_of(path: Path) -> str:
    return path.suffix.lower()[1:].replace("zsav", "sav")


def _read(path: Path, encoding: str | None) -> tuple[pa.Table, list[Header]]:
    import pyreadstat

    file_format = _format_of(path)
    read = getattr(pyreadstat, f"read_{file_format}")
    options: dict[str, Any] = {"output_format": "dict", "encoding": encoding}
    _, declared = read(path, metadataonly=True, user_missing=True, **options)
    formats = set(filter(None, declared.original_variable_types.values()))
    moments = set(filter(_MOMENTS.fullmatch, formats))
    days = set(filter((_SPSS_PERIODS if file_format == "sav" else _DAYS).fullmatch, formats - moments))
    date_formats = {"extra_date_formats": list(days), "extra_datetime_formats": list(moments)}
    # Stata and SAS tag the cell itself, as .a, and pyreadstat lists the tags only if it keeps them.
    columns, about = read(path, user_missing=file_format != "sav", **date_formats, **options)
    about.missing_ranges = declared.missing_ranges
    for name, tags in about.missing_user_values.items():
        columns[name] = [None if value in tags else value for value in columns[name]]
    catalogs = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))  # SAS's value labels
    if file_format == "sas7bdat" and (catalog := next(filter(Path.is_file, catalogs), None)):
        labels = pyreadstat.read_sas7bcat(catalog, **options)[1].value_labels
        named = about.variable_to_label.items()
        about.variable_value_labels = {name: labels.get(sas_format, {}) for name, sas_format in named}
    arrays = {name: array_of(values) for name, values in columns.items()}
    for name, array in arrays.items():
        if about.readstat_variable_types[name] == "float" and array.type == pa.float64():  # Stata's default
            arrays[name] = array.cast(pa.float32())
    return pa.table(arrays), [_header(name, about, days | moments) for name in columns]


def _header(name: str, about: Any, date_formats: set[str]) -> Header:
    value_labels = about.variable_value_labels.get(name, {})
    display = about.original_variable_types[name]
    repair = None
    if name in about.missing_ranges or name in about.missing_user_values:
        repair = "declared_missing"
    elif display in date_formats and not display.startswith("DATE") and display not in ("%td", "%tc"):
        repair = "dates_spelt"
    return Header(
        tidy(name),
        label=tidy(about.column_names_to_labels.get(name) or "") or None,
        value_labels={text_of(value): tidy(label) for value, label in value_labels.items() if tidy(label)},
        repair=repair,
    )


if __name__ == "__main__":
    pickle.dump(_read(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
