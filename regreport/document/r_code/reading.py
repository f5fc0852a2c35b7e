"""R that reads the data file into `d`, and leaves out the rows that go by number."""

from collections.abc import Iterator
from pathlib import PurePath

from regreport.document.r_code.columns import Columns
from regreport.document.r_code.syntax import text, vector
from regreport.findings import Fact, RowNames

_DEFAULT_MARKERS = ("NA", "N/A", "NaN", "NULL", "#N/A", ".")
_WORKBOOKS = ("xlsx", "xlsm", "xls")
_READERS = {
    "parquet": "dplyr::collect(arrow::open_dataset({}))",
    "arrow": "arrow::read_feather({})",
    "dta": "haven::read_dta({})",
    "sav": "haven::read_sav({})",
    "sas7bdat": "haven::read_sas({})",
}
_AS_WRITTEN = 'colClasses = "character", strip.white = TRUE, blank.lines.skip = FALSE'
_ENCODINGS = {"utf-8-sig": "UTF-8-BOM", "utf-16-le": "UTF-16LE", "utf-16-be": "UTF-16BE"}


def read_file(columns: Columns) -> Iterator[str]:
    provenance = columns.results.provenance
    file_format, file = provenance.reading["format"], text(provenance.data_name)
    if file_format in _WORKBOOKS:
        yield from _read_workbook(columns, file)
    elif file_format in _READERS:
        yield from _read_typed(columns, file)
    elif file_format == "csv":
        yield from _read_csv(columns, file)
    else:
        yield "# First save the data as data.csv: UTF-8, rows in the same order, true as 1, false as 0."
        yield from _read_csv(columns, text("data.csv"))
    yield from _without_rows(columns)


def _read_workbook(columns: Columns, file: str) -> Iterator[str]:
    sheet = text(str(columns.results.provenance.reading["sheet"]))
    place = f"sheet = {sheet}, skip = {_header_row(columns) - 1}"
    yield f"d <- readxl::read_excel({file}, {place}, na = {_markers(columns)}, guess_max = 1e6)"
    yield 'names(d) <- gsub("[[:space:]]+", " ", names(d))'


def _read_typed(columns: Columns, file: str) -> Iterator[str]:
    provenance = columns.results.provenance
    file_format, arguments = str(provenance.reading["format"]), file
    if file_format == "sas7bdat" and columns.repairs("value_labels"):  # they are in a file beside the data
        catalogs = (PurePath(provenance.data_name).with_suffix(".sas7bcat").name, "formats.sas7bcat")
        arguments += f", Find(file.exists, {vector(map(text, catalogs))})"
    yield f"d <- as.data.frame({_READERS[file_format].format(arguments)})"
    if columns.blamed("missing", "where_undecided"):
        blanked = f"replace(x, trimws(x) %in% {_markers(columns)}, NA)"
        yield f"d[] <- lapply(d, function(x) if (is.character(x)) {blanked} else x)"


def _read_csv(columns: Columns, file: str) -> Iterator[str]:
    options = [file, "header = FALSE", *_csv_options(columns), f"na.strings = {_markers(columns)}"]
    yield f"d <- read.csv({', '.join(options)}, {_AS_WRITTEN})"
    yield 'names(d) <- gsub("[[:space:]]+", " ", trimws(d[1, ]))'
    yield "d <- d[-1, , drop = FALSE]"


def _header_row(columns: Columns) -> int:
    """The number of the row before the first one of `d`: 0 where the names are not in a row."""
    return int(columns.results.provenance.reading.get("header_row", 0))


def _csv_options(columns: Columns) -> Iterator[str]:
    reading = columns.results.provenance.reading
    if (delimiter := str(reading.get("delimiter", ","))) != ",":
        yield "sep = " + {"\t": r'"\t"', " ": '""'}.get(delimiter, text(delimiter))
    if (encoding := str(reading.get("encoding", "utf-8"))) != "utf-8":
        yield f"fileEncoding = {text(_ENCODINGS.get(encoding, encoding.upper().replace('_', '-')))}"
    if (header := _header_row(columns)) > 1:
        yield f"skip = {header - 1}"


def _markers(columns: Columns) -> str:
    if not columns.blamed("missing", "where_undecided"):
        return text("")
    declared = columns.results.config.data.missing
    met = [marker for facts in columns.repairs("marker_missing") for marker in _names(facts["markers"])]
    kept = [facts["marker"] for facts in columns.repairs("marker_kept")]
    markers = dict.fromkeys(["", *(_DEFAULT_MARKERS if declared is None else declared), *met])
    return vector(text(marker) for marker in markers if marker not in kept)


def _without_rows(columns: Columns) -> Iterator[str]:
    data, offset = columns.results.config.data, _header_row(columns)
    not_data = columns.repairs("units_row", "repeated_header", "total_row", "unlabelled_total")
    rows = [row for facts in not_data for row in _names(facts.get("rows") or facts["row"])]
    excluded = [] if data.id else [exclusion.id for exclusion in data.exclude]
    for facts in columns.repairs("footnotes"):
        yield f"d <- head(d, {int(str(facts['row'])) - offset - 1})  # notes follow"
    if rows or excluded:
        reasons = ["not data"] * bool(rows) + ["excluded"] * bool(excluded)
        numbers = vector(map(str, sorted({int(row) for row in (*rows, *excluded)})))
        positions = f"({numbers} - {offset})" if offset else numbers
        yield f"d <- d[-{positions}, , drop = FALSE]  # {' or '.join(reasons)}"


def _names(fact: Fact) -> tuple[str, ...]:
    if isinstance(fact, RowNames):
        return fact.names
    return fact if isinstance(fact, tuple) else (str(fact),)
