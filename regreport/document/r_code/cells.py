"""R that puts rows in time order and turns labels into factors."""

from collections.abc import Iterator

from regreport.config.settings import ColumnKind
from regreport.document.r_code.columns import Columns
from regreport.document.r_code.syntax import is_number, name, text, vector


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
