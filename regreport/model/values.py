"""Expressions on real rows: constants fixed from the data, undefined values traced to their row."""

import operator
from collections.abc import Callable

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, Selection
from regreport.compensated import Pair
from regreport.config.settings import ColumnKind
from regreport.errors import Refusal
from regreport.formula.algebra import is_whole_power
from regreport.formula.evaluate import Dates, Frame, Labels, Series, evaluate, iso_date, numbers
from regreport.formula.syntax import Call, Chain, Node, Number, Prefix, names_in, rewrite, spell
from regreport.reading.table import Categories, Column, Table

LARGEST = 1e100  # squares and their sums must stay inside floating point
_NUMBER_MEND = "If the column holds labels, give it type: category under variables."
_DATE_MEND = "If the dates are written in another way, give the column a date_format under variables."
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def series_of(column: Column, rows: Selection, match_case: bool | None) -> Series:
    if isinstance(column, Categories):
        return Labels(column.codes[rows], column.levels, match_case)
    values = column.values[rows]
    return Dates(values, float(np.fmin.reduce(values, initial=np.inf))) if column.is_date else values


def kind_of(column: Column) -> ColumnKind:
    return "category" if isinstance(column, Categories) else "date" if column.is_date else "number"


def stored(series: Series) -> Floats | Integers:
    """The array that tells the rows' values apart: codes, days since the epoch, or the numbers."""
    return (
        series.codes if isinstance(series, Labels) else series.days if isinstance(series, Dates) else series
    )


def is_binary(values: Floats | Integers) -> bool:
    return all(((part == 0) | (part == 1)).all() for part in (values[:100], values))


def is_missing(column: Column) -> Booleans:
    return column.codes < 0 if isinstance(column, Categories) else np.isnan(column.values)


def shown(series: Series, position: int) -> float | str:
    if isinstance(series, Labels):
        return series.levels[series.codes[position]]
    return iso_date(series.days[position]) if isinstance(series, Dates) else float(series[position])


def place(table: Table, position: int) -> str:
    return f"{table.origin.name}, row {table.row_numbers[position]}"


def refuse_bad_cells(table: Table, name: str, wanted: Booleans) -> None:
    column = table.columns[name]
    if isinstance(column, Categories):
        return
    if bad := sorted(position for position in column.unreadable if wanted[position]):
        kind = "date" if column.is_date else "number"
        setting = _DATE_MEND if column.is_date else _NUMBER_MEND
        others = f" ({len(bad) - 1:,} more rows have the same fault)" if len(bad) > 1 else ""
        raise Refusal(
            f"{place(table, bad[0])}: '{column.unreadable[bad[0]]}' in column '{name}' is not a {kind}"
            f"{others}. Correct the cell, list the text under data.missing, or leave the row out with "
            f"data.exclude. {setting}"
        )
    if (vast := ((column.values >= LARGEST) | (column.values <= -LARGEST)) & wanted).any():
        value = column.values[position := int(vast.argmax())]
        fault = "infinite" if np.isinf(value) else "beyond 1e100, the limit"
        raise Refusal(
            f"{place(table, position)}: column '{name}' is {fault} ({value:g}). "
            "Correct the cell, rescale the column, or leave the row out with data.exclude."
        )


def refuse_undefined(node: Node, frame: Frame, place_of: Callable[[int], str]) -> None:
    """The frame has no missing values, so NaN can only come from the expression itself."""
    values = evaluate(node, frame)
    if not isinstance(values, np.ndarray) or -LARGEST < values.min() <= values.max() < LARGEST:
        return
    undefined = np.atleast_1d(~(np.abs(values) < LARGEST))
    position = int(undefined.argmax())
    inputs = ", ".join(f"{name} is {_typed(shown(frame[name], position))}" for name in names_in(node))
    if not np.isnan(np.atleast_1d(values)[position]):
        raise Refusal(
            f"{place_of(position)}: {spell(node)} is beyond 1e100, the limit ({inputs}). Rescale it."
        )
    raise Refusal(
        f"{place_of(position)}: {spell(node)} is undefined where {inputs} "
        f"({np.count_nonzero(undefined):,} of {len(undefined):,} rows). "
        "Correct the value, change the expression, or leave such rows out with data.where."
    )


def _typed(value: float | str) -> str:
    return value if isinstance(value, str) else spell(Number(value))


def bind(node: Node, frame: Frame) -> Node:
    """Write center() and scale() out with these rows' mean and SD, so that new rows get the same."""

    def fix(part: Node) -> Node:
        if not (isinstance(part, Call) and part.function in ("center", "scale")):
            return part
        values = np.atleast_1d(numbers(part.operands[0], frame))
        known = values[np.isfinite(values)]
        sd = float(known.std(ddof=1)) if part.function == "scale" and len(known) > 1 else 1.0
        return shifted(part.operands[0], float(known.mean()) if len(known) else 0.0, sd)

    return rewrite(node, fix)


def shifted(node: Node, centre: float, scale: float) -> Node:
    centred = Chain(("-",), (node, Number(centre)))
    return centred if scale in (0, 1) else Chain(("/",), (centred, Number(scale)))


def precise(node: Node, frame: Frame) -> Pair:
    """Sums, products and whole powers keep their low digits: rounding x¹⁰ halves a fit's accuracy."""
    match node:
        case Call("I", (operand,)):
            return precise(operand, frame)
        case Prefix("-", (operand,)):
            return -precise(operand, frame)
        case Chain(("**",), (base, Number(exponent))) if is_whole_power(node):
            return precise(base, frame) ** int(exponent)
        case Chain(operators, (first, *rest)) if operators[0] in _ARITHMETIC:
            result = precise(first, frame)
            for symbol, operand in zip(operators, rest, strict=True):
                result = _ARITHMETIC[symbol](result, precise(operand, frame))
            return result
    return Pair.of(numbers(node, frame))
