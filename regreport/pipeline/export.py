"""`regreport export`: the columns in use as they were read, in a plain CSV file for the report's R code."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from regreport.config import LoadedConfig
from regreport.errors import EnvironmentFailure, Refusal
from regreport.formula.evaluate import EPOCH
from regreport.model.plan import make_plan
from regreport.reading import open_source
from regreport.reading.table import Batches, Categories, Column, Table


def export_rows(loaded: LoadedConfig, path: Path, frame: object = None, also: Sequence[str] = ()) -> int:
    """Writes every row but totals, each after its id or number, never over a file, and counts them."""
    with loaded.locating():
        source = open_source(loaded.config.data, loaded.folder, frame, loaded.config.model.formula)
        batches = make_plan(loaded.config, source).scan(source)
        further = [name for name in map(source.resolve, also) if name not in _columns(batches.template)]
    if further:
        whole = batches.whole()
        batches = Batches.of(
            replace(whole, columns={**whole.columns, **source.peek(further, whole.row_numbers)})
        )
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(["", *map(_as_text, _columns(batches.template))])
            for part in batches.parts:
                for table in part.batches():
                    names = (_as_text(table.row_name(row)) for row in range(len(table)))
                    writer.writerows(zip(names, *map(_cells, _columns(table).values()), strict=True))
    except FileExistsError:
        raise Refusal(f"{path} already exists and was left as it is. Rename or remove it first.") from None
    except OSError as error:
        raise EnvironmentFailure(f"{path} cannot be written: {error.strerror}.") from None
    return len(batches)


def _columns(table: Table) -> dict[str, Column]:
    return {**table.groupings, **table.columns}


def _cells(column: Column) -> Iterator[str]:
    if isinstance(column, Categories):
        labels = [*map(_as_text, column.levels), ""]
        yield from (labels[code] for code in column.codes.tolist())
        return
    for value in column.values.tolist():
        if value != value:
            yield ""
        elif column.is_date:
            moment = EPOCH + timedelta(milliseconds=round(value * 86_400_000))
            yield moment.isoformat(" ").removesuffix(" 00:00:00")
        else:
            yield repr(value)


def _as_text(text: str) -> str:
    """So that no spreadsheet takes it for a formula. The R code removes the mark."""
    return "'" + text if text.startswith(("=", "+", "-", "@", "'")) else text
