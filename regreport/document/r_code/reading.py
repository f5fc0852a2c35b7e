"""R that reads the data into `d`: the file itself if it needed no repair, else its exported rows."""

import shlex
from collections.abc import Iterator, Mapping

from regreport.config.settings import ColumnKind
from regreport.document.r_code.columns import Columns
from regreport.document.r_code.syntax import name, text, vector
from regreport.document.shortlist import MOST_ENTRIES
from regreport.errors import printable

EXPORT = "clean.csv"
_WORKBOOKS = ("xlsx", "xlsm", "xls")
_READERS = {
    "parquet": "dplyr::collect(arrow::open_dataset({}))",
    "dta": "haven::read_dta({})",
    "sav": "haven::read_sav({})",
    "sas7bdat": "haven::read_sas({})",
}
_AS_WRITTEN = 'header = FALSE, colClasses = "character"'
_ENCODINGS = {"utf-8-sig": "UTF-8-BOM", "utf-16-le": "UTF-16", "utf-16-be": "UTF-16"}
_DATE_FUNCTIONS = """Sys.setenv(TZ = "UTC")
moment <- function(iso) {  # with or without a time
  whole <- paste0(sub("T", " ", iso), substring("0000-00-00 00:00:00", nchar(iso) + 1))
  as.POSIXct(whole, format = "%Y-%m-%d %H:%M:%OS")
}
days <- function(time, ...) as.numeric(time - min(time, ...), units = "days")"""
_INSTANT = """instant <- function(iso) {{  # on one clock, whatever offset each has
  offset <- sub("^.{{19,}}([-+]..:..).*|.*", "\\\\1", iso)
  seconds <- as.numeric(paste0(substr(offset, 1, 1), "1")) *
    (3600 * as.numeric(substr(offset, 2, 3)) + 60 * as.numeric(substr(offset, 5, 6)))
  moment(iso) + ifelse(is.na(seconds), 0, {offset} - seconds)
}}"""


def read_data(
    columns: Columns, kinds: Mapping[str, ColumnKind], found: Mapping[str, ColumnKind]
) -> Iterator[str]:
    """Leaves these columns as numbers, times and text, without the rows that the config excludes.

    The `found` ones are not in the config, so nothing has recorded how their dates are written.
    """
    reading = columns.results.provenance.reading
    is_readable = reading["format"] in ("csv", *_WORKBOOKS, *_READERS)
    is_exported = "cells" in reading or not is_readable or "date" in found.values()
    kinds = {**kinds, **found}
    yield from _read_export(columns, list(found)) if is_exported else _read_file(columns)
    if "date" in kinds.values():
        yield _DATE_FUNCTIONS
    has_zones = "date" in kinds.values() and (columns.utc_offset is not None or "date" in found.values())
    if has_zones:
        yield _INSTANT.format(offset=columns.utc_offset or 0)
    for column, kind in kinds.items():
        cells = f"d${name(column)}"
        if kind == "number":
            yield f"{cells} <- as.numeric({cells})"
        elif kind == "date" and columns.utc_offset is not None:
            yield f"d${name(columns.local(column))} <- moment({cells})"
            yield f"{cells} <- instant({cells})"
        elif kind == "date" and column in found:
            yield f"{cells} <- instant({cells})"
        elif kind == "date":
            is_text = is_exported or reading["format"] == "csv"
            yield f"{cells} <- {'moment' if is_text else 'as.POSIXct'}({cells})"


def _read_export(columns: Columns, also: list[str]) -> Iterator[str]:
    if columns.results.provenance.reading["format"] == "dataframe":
        further = f", also=[{', '.join(map(text, also))}]" if also else ""
        yield f'# First, in Python: regreport.export(config, "{EXPORT}", data{further})'
    else:
        further = "".join(f" --also {shlex.quote(printable(column))}" for column in also)
        yield f"# First write the rows as regreport read them: regreport export CONFIG {EXPORT}{further}"
    yield f'd <- read.csv("{EXPORT}", {_AS_WRITTEN}, na.strings = "", encoding = "UTF-8")'
    yield """d[] <- lapply(d, sub, pattern = "^'", replacement = "")  # a guard for spreadsheets"""
    yield "d <- setNames(d[-1, ], d[1, ])"
    if excluded := _excluded(columns):
        yield f"d <- d[!d[[1]] %in% {excluded}, ]  # excluded"


def _read_file(columns: Columns) -> Iterator[str]:
    provenance = columns.results.provenance
    reading, file = provenance.reading, text(provenance.data_name)
    header_row = int(reading.get("header_row", 0))
    if reading["format"] == "csv":
        options = ", ".join([file, _AS_WRITTEN, *_dialect(reading), 'na.strings = c("", "NA")'])
        yield f"d <- read.csv({options}, strip.white = TRUE, blank.lines.skip = FALSE)"
        yield 'd <- setNames(d[-1, , drop = FALSE], gsub("[[:space:]]+", " ", trimws(d[1, ])))'
    elif reading["format"] in _WORKBOOKS:
        place = f"sheet = {text(str(reading['sheet']))}, skip = {header_row - 1}"
        yield f'd <- readxl::read_excel({file}, {place}, na = c("", "NA"), guess_max = 1e6)'
        yield 'names(d) <- gsub("[[:space:]]+", " ", names(d))'
    else:
        yield f"d <- as.data.frame({_READERS[str(reading['format'])].format(file)})"
        if columns.blamed("missing", "where_undecided"):
            blanked = 'replace(x, x %in% c("", "NA"), NA)'
            yield f"d[] <- lapply(d, function(x) if (is.character(x)) {blanked} else x)"
    excluded, id_column = _excluded(columns), columns.results.config.data.id
    if excluded and id_column:
        yield f"d <- subset(d, !{name(columns.spelling(id_column))} %in% {excluded})  # excluded"
    elif excluded:
        yield f"d <- d[-(as.integer({excluded}) - {header_row}), , drop = FALSE]  # excluded"


def _excluded(columns: Columns) -> str | None:
    """R for the ids or numbers of the excluded rows, as text. A long list would fill pages."""
    exclusions = columns.results.config.data.exclude
    if len(exclusions) > MOST_ENTRIES:
        return 'trimws(jsonlite::fromJSON("results.json")$config$data$exclude$id)'
    return vector(text(exclusion.id.strip()) for exclusion in exclusions) if exclusions else None


def _dialect(reading: Mapping[str, str | int]) -> Iterator[str]:
    delimiter, encoding = str(reading["delimiter"]), str(reading["encoding"])
    if delimiter != ",":
        yield "sep = " + {"\t": r'"\t"', " ": '""'}.get(delimiter, text(delimiter))
    if encoding != "utf-8":
        yield f"fileEncoding = {text(_ENCODINGS.get(encoding, encoding.upper().replace('_', '-')))}"
    if reading["header_row"] != 1:
        yield f"skip = {int(reading['header_row']) - 1}"
