"""R that turns a column's text into numbers, dates or labels, as the repairs say regreport did."""

from collections.abc import Iterator

from regreport.config.settings import ColumnKind
from regreport.document.r_code.columns import Columns
from regreport.document.r_code.syntax import is_number, name, text, vector

NUMBER_FUNCTION = r"""number <- function(text, decimal) {  # drops separators and currency; (12) is -12
  text <- gsub("[(\u2212\\p{Pd}]", "-", text, perl = TRUE)
  noise <- paste0("[eE](?![-+]?[0-9])|[^-\\p{N}eE\uff0c\uff0e", decimal, "]")
  as.numeric(sub(",", ".", gsub(noise, "", text, perl = TRUE)))
}"""
DATE_FUNCTIONS = """# Without format =, as.POSIXct() reads only year-month-day, and ignores time zones.
Sys.setenv(TZ = "UTC")
days <- function(time) as.numeric(time - min(time), units = "days")"""
_SPELLINGS = ("decimal_comma", "thousands_comma", "number_spelling", "bracketed_negatives", "unit_removed")
_DATE_SPELLINGS = ("dates_dmy", "dates_mdy", "dates_ymd", "dates_spelt", "dates_in_digits")


def conversions(columns: Columns, kinds: dict[str, ColumnKind]) -> Iterator[str]:
    if any(columns.repairs(*_SPELLINGS, column=column) for column in kinds):
        yield NUMBER_FUNCTION
    if "date" in kinds.values():
        yield DATE_FUNCTIONS
    convert = {"number": _number, "date": _date, "category": _labels}
    for column, kind in kinds.items():
        cells = f"d${name(column)}"
        if columns.repairs("merged_cells", column=column):
            yield "# R sees only the first cell of a merged range, so this fills every gap from above."
            yield f"{cells} <- zoo::na.locf({cells}, na.rm = FALSE)"
        yield from (f"{cells} <- {value}" for value in convert[kind](columns, column, cells))


def in_time_order(column: str, kind: ColumnKind) -> Iterator[str]:
    cells = f"d${name(column)}"
    if kind != "category":
        yield f"d <- d[order({cells}), ]"
        return
    yield f'parts <- regmatches(as.character({cells}), gregexpr("[0-9]+", {cells}))'
    yield "parts <- lapply(parts, function(part) as.numeric(part[order(nchar(part) != 4)]))  # year first"
    yield "d <- d[do.call(order, as.data.frame(do.call(rbind, parts))), ]"


def factor(columns: Columns, column: str) -> str:
    """Any label that the fit did not see becomes missing."""
    cells, levels = f"d${name(column)}", columns.levels(column)
    are_numbers = all(map(is_number, levels)) and len(set(map(float, levels))) == len(levels)
    if are_numbers and not columns.repairs("value_labels", column=column):
        return f"{cells} <- factor(as.numeric(as.character({cells})), levels = {vector(levels)})"
    written = [label(columns, column, level) for level in levels]
    labels = "" if written == levels else f", labels = {vector(map(text, levels))}"
    return f"{cells} <- factor({cells}, levels = {vector(map(text, written))}{labels})"


def label(columns: Columns, column: str, level: str) -> str:
    """A level as it stands in `d` after the conversions."""
    return level.lower() if _is_folded(columns, column) else level


def _is_folded(columns: Columns, column: str) -> bool:
    return columns.is_merged(column) and not columns.setting(column).match_case


def _number(columns: Columns, column: str, cells: str) -> Iterator[str]:
    if columns.repairs("truth_values", column=column):
        yield f"as.numeric(as.logical(toupper({cells})))"
    elif columns.repairs(*_SPELLINGS, column=column):
        for facts in columns.repairs("unit_removed", column=column):
            if any(letter in "0123456789.," for letter in str(facts["unit"])):
                yield f'sub({text(str(facts["unit"]))}, "", {cells}, fixed = TRUE)'
        yield f"number({cells}, {text(',' if columns.repairs('decimal_comma', column=column) else '.')})"
    else:
        yield f"as.numeric({cells})"
    codes = list(filter(is_number, columns.results.config.data.missing or ()))
    if codes and column in columns.blamed("missing", "where_undecided"):
        yield f"replace({cells}, {cells} %in% {vector(codes)}, NA)"


def _date(columns: Columns, column: str, cells: str) -> Iterator[str]:
    found = columns.repairs(*_DATE_SPELLINGS, column=column)
    detected = str(found[0]["date_format"]) if found else None
    if date_format := columns.setting(column).date_format or detected:
        yield _formatted_date(cells, date_format.replace("%S.%f", "%OS"))
    elif columns.repairs("serial_dates", column=column):
        yield f'as.POSIXct(86400 * as.numeric({cells}), origin = "1899-12-30")'
    else:
        yield f'as.POSIXct(sub("T", " ", {cells}))'


def _formatted_date(cells: str, date_format: str) -> str:
    """R cannot do without a day and a month, so the first of each is added where the format lacks it."""
    if "%d" not in date_format and "%j" not in date_format:
        has_month = any(field in date_format for field in ("%m", "%b", "%B"))
        firsts, fields = ("1", "%d") if has_month else ("1 1", "%d %m")
        cells, date_format = f"paste({cells}, {text(firsts)})", f"{date_format} {fields}"
    return f"as.POSIXct({cells}, format = {text(date_format)})"


def _labels(columns: Columns, column: str, cells: str) -> Iterator[str]:
    if columns.repairs("value_labels", column=column):
        yield f"as.character(haven::as_factor({cells}))"
    if columns.is_merged(column):
        yield f'trimws(gsub("[[:space:]\\u00a0]+", " ", {cells}))  # R merges no other Unicode forms'
    if _is_folded(columns, column):
        yield f"tolower({cells})"
