"""R that reads the data file into `d`, and leaves out the rows that go by number."""

from collections.abc import Iterator

from regreport.findings import Fact, RowNames
from regreport.report.r_code.columns import Columns
from regreport.report.r_code.syntax import text, vector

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
    reading, file = provenance.reading, text(provenance.data_name)
    header = int(reading.get("header_row", 0))
    markers = vector(map(text, _markers(columns)))
    if reading["format"] in _WORKBOOKS:
        place = f"sheet = {text(str(reading['sheet']))}, skip = {header - 1}"
        yield f"d <- readxl::read_excel({file}, {place}, na = {markers}, guess_max = 1e6)"
        yield 'names(d) <- gsub("[[:space:]]+", " ", names(d))'
        yield from _without_rows(columns, offset=header)
    elif reader := _READERS.get(str(reading["format"])):
        yield f"d <- as.data.frame({reader.format(file)})"
        yield from _without_rows(columns, offset=0)
    else:
        if reading["format"] != "csv":
            yield "# First save the data, rows in the same order, as data.csv in UTF-8."
            file = text("data.csv")
        options = ", ".join([file, "header = FALSE", *_csv_options(columns), f"na.strings = {markers}"])
        yield f"d <- read.csv({options}, {_AS_WRITTEN})"
        yield 'names(d) <- gsub("[[:space:]]+", " ", trimws(d[1, ]))'
        yield "d <- d[-1, , drop = FALSE]"
        yield from _without_rows(columns, offset=header)


def _csv_options(columns: Columns) -> Iterator[str]:
    reading = columns.results.provenance.reading
    if (delimiter := str(reading.get("delimiter", ","))) != ",":
        yield "sep = " + {"\t": r'"\t"', " ": '""'}.get(delimiter, text(delimiter))
    if (encoding := str(reading.get("encoding", "utf-8"))) != "utf-8":
        yield f"fileEncoding = {text(_ENCODINGS.get(encoding, encoding.upper().replace('_', '-')))}"
    if (header := int(reading.get("header_row", 1))) > 1:
        yield f"skip = {header - 1}"


def _markers(columns: Columns) -> list[str]:
    if not columns.blamed("missing", "where_undecided"):
        return [""]
    declared = columns.results.config.data.missing
    met = [marker for facts in columns.repairs("marker_missing") for marker in _names(facts["markers"])]
    kept = [facts["marker"] for facts in columns.repairs("marker_kept")]
    markers = dict.fromkeys(["", *(_DEFAULT_MARKERS if declared is None else declared), *met])
    return [marker for marker in markers if marker not in kept]


def _without_rows(columns: Columns, offset: int) -> Iterator[str]:
    """`offset` is the number, in the file, of the row before the first one of `d`."""
    data = columns.results.config.data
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
