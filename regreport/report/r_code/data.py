"""R that reads the data into `d`, and adds its factors, time order and computed columns."""

from collections.abc import Iterator, Mapping

from regreport.config.settings import ColumnKind
from regreport.formula import calendar
from regreport.formula.calendar import TimeStep
from regreport.formula.definitions import is_shift
from regreport.formula.functions import band_names, listed_numbers, periods_back
from regreport.formula.syntax import Call, Name, Node, NumberLiteral, is_condition, names_in, spell
from regreport.formula.terms import respell
from regreport.report.r_code.syntax import Columns, Translator, is_number, name, text, vector
from regreport.report.tables import MOST_ENTRIES
from regreport.shell import command_line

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

_DAYS = "as.numeric({time}) / 86400"
_WEEKS = "(floor(as.numeric({time}) / 86400) + 3) %/% 7"
_WEEKDAY = ' + as.numeric(format({time}, "%u"))'
_CLOCKS = {
    "number": "{time}",
    "day": _DAYS,
    "week": _WEEKS,
    "weekday": f"5 * ({_WEEKS}){_WEEKDAY}",
    "day_but_sunday": f"6 * ({_WEEKS}){_WEEKDAY}",
    "month": '12 * as.numeric(format({time}, "%Y")) + as.numeric(format({time}, "%m"))',
}
_ISO_WEEK = "(as.numeric(as.Date(ISOdate(part[1], 1, 4))) + 3) %/% 7 + part[2]"
_EARLIER = """unit <- {unit}
count <- function(t) cumsum(c(0, round(diff(sort(t)) / {size:.15g})))[rank(t)]
period <- ave(time, unit, FUN = count)
earlier <- function(x, k) x[match(paste(unit, period - k), paste(unit, period))]"""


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
        flags = [word for column in also for word in ("--also", column)]
        # A report is the same wherever it is made.
        export = command_line("regreport", "export", "CONFIG", EXPORT, *flags, for_windows=False)
        yield f"# First write the rows as regreport read them: {export}"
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


def in_time_order(column: str, kind: ColumnKind) -> Iterator[str]:
    cells = f"d${name(column)}"
    if kind != "category":
        yield f"d <- d[order({cells}), ]"
        return
    yield from numbers_in_labels(cells)
    yield "d <- d[do.call(order, as.data.frame(do.call(rbind, parts))), ]"


def numbers_in_labels(cells: str) -> Iterator[str]:
    yield f'parts <- regmatches(as.character({cells}), gregexpr("[0-9]+", {cells}))'
    yield "parts <- lapply(parts, function(part) as.numeric(part[order(nchar(part) != 4)]))  # year first"


def factor(columns: Columns, column: str) -> str:
    """Any label that the fit did not see becomes missing."""
    cells, levels = f"d${name(column)}", columns.levels(column)
    if all(map(is_number, levels)) and len(set(map(float, levels))) == len(levels):
        return f"{cells} <- factor(as.numeric(as.character({cells})), levels = {vector(levels)})"
    return f"{cells} <- factor({cells}, levels = {vector(map(text, levels))})"


def add_columns(columns: Columns, definitions: dict[str, Node]) -> Iterator[str]:
    r, has_periods = Translator(columns, counts_from_1970=True), False
    for column, node in definitions.items():
        if is_shift(node) and not has_periods:
            yield from _periods(columns)
            has_periods = True
        value = _value(r, node)
        if names_in(node):
            value = f"with(d, {value})"
        yield f"d${name(column)} <- {value}"
        if columns.utc_offset is not None and columns.results.model.kinds.get(column) == "date":
            yield f"d${name(columns.local(column))} <- with(d, {_value(r, respell(node, columns.local))})"


def _value(r: Translator, node: Node) -> str:
    match node:
        case Name(column):
            return name(column)
        case Call("lag" | "lead", (operand, *_)):
            return f"earlier({_value(r, operand)}, {periods_back(node)})"
        case Call("cut", (operand, listed)):
            edges = listed_numbers(listed)
            breaks = vector(spell(NumberLiteral(edge)).replace("inf", "Inf") for edge in edges)
            labels = vector(map(text, band_names(edges)))
            return f"cut({r.value(operand)}, {breaks}, {labels}, include.lowest = TRUE)"
        case Call(part) if part in calendar.LEVELS:
            levels = calendar.LEVELS[part][r.columns.results.config.language]
            return f"{vector(map(text, levels))}[{r.value(node)}]"
    return f"as.numeric({r.value(node)})" if is_condition(node) else r.value(node)


def _periods(columns: Columns) -> Iterator[str]:
    """Lags go by time within a unit, so that they never cross a gap."""
    data, step = columns.results.config.data, columns.results.model.time_step
    assert step is not None and data.order_by
    time = f"d${name(columns.spelling(data.order_by))}"
    keys, unit_numbers = time, "rep(1, nrow(d))"
    if data.unit:
        unit = f"d${name(columns.spelling(data.unit))}"
        keys, unit_numbers = f"{time}, {unit}", f"match({unit}, unique({unit}))"
    yield f"d <- d[complete.cases({keys}), ]"
    yield from clock(columns, step)
    yield _EARLIER.format(unit=unit_numbers, size=step.size)


def clock(columns: Columns, step: TimeStep) -> Iterator[str]:
    """Sets `time` to what the periods of data.order_by are counted in."""
    column = columns.spelling(columns.results.config.data.order_by or "")
    if step.clock != "number" and "label" not in step.clock and step.size >= 1:  # hours go by the instant
        column = columns.local(column)
    time = f"d${name(column)}"
    if step.clock in _CLOCKS:
        yield f"time <- {_CLOCKS[step.clock].format(time=time)}"
        return
    if step.clock == "week_label":
        count = _ISO_WEEK
    elif step.per_year:
        count = f"{step.per_year} * part[1] + part[2]"
    else:
        count = "part"
    yield from numbers_in_labels(time)
    yield f"time <- sapply(parts, function(part) {count})"
