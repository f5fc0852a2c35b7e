"""R that adds the derived columns, lags, bands and parts of dates to `d`."""

from collections.abc import Iterator

from regreport.document.r_code import cells
from regreport.document.r_code.columns import Columns
from regreport.document.r_code.syntax import Translator, name, text, vector
from regreport.formula import calendar
from regreport.formula.definitions import is_shift
from regreport.formula.functions import band_names, listed_numbers, periods_back
from regreport.formula.syntax import Call, Name, Node, Number, is_condition, names_in, spell
from regreport.formula.terms import respell
from regreport.time_step import TimeStep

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
            breaks = vector(spell(Number(edge)).replace("inf", "Inf") for edge in edges)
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
    if step.clock != "number" and "label" not in step.clock and step.size >= 1:  # hours go by the instant
        time = f"d${name(columns.local(columns.spelling(data.order_by)))}"
    yield from _clock(step, time)
    yield _EARLIER.format(unit=unit_numbers, size=step.size)


def _clock(step: TimeStep, time: str) -> Iterator[str]:
    if step.clock in _CLOCKS:
        yield f"time <- {_CLOCKS[step.clock].format(time=time)}"
        return
    if step.clock == "week_label":
        count = _ISO_WEEK
    elif step.per_year:
        count = f"{step.per_year} * part[1] + part[2]"
    else:
        count = "part"
    yield from cells.numbers_in_labels(time)
    yield f"time <- sapply(parts, function(part) {count})"
