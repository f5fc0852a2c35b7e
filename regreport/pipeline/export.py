"""`regreport export`: the columns in use as they were read, in a plain CSV file for the report's R code."""

import csv
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from regreport.config import Config, LoadedConfig
from regreport.config.outcomes import outcome_config, outcomes_of
from regreport.formula.dates import offset_text
from regreport.formula.syntax import spell
from regreport.model.plan import make_plan
from regreport.publish import new_file
from regreport.reading import open_source
from regreport.reading.table import Batches, Categories, Column, DataTable

_YEAR_10000 = np.datetime64("10000-01-01", "ms")


def export_rows(loaded: LoadedConfig, path: Path, frame: object = None, also: Sequence[str] = ()) -> int:
    """Writes every row but totals, each after its id or number, never over a file, and counts them."""
    with loaded.locating():
        source = open_source(loaded.config.data, loaded.folder, frame, loaded.config.model.formula)
        batches = make_plan(_with_every_outcome(loaded.config), source).scan(source)
        further = [name for name in map(source.resolve, also) if name not in _columns(batches.template)]
    if further:
        whole = batches.whole()
        columns = {**whole.columns, **source.peek(further, whole.row_numbers)}
        batches = Batches.of(replace(whole, columns=columns))
    with new_file(path) as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["", *map(_as_text, _columns(batches.template))])
        for part in batches.parts:
            for table in part.batches():
                names = (_as_text(table.row_name(row)) for row in range(len(table)))
                writer.writerows(zip(names, *map(_cells, _columns(table).values()), strict=True))
    return len(batches)


def _with_every_outcome(config: Config) -> Config:
    """Their columns are read as those of compared models would be."""
    if config.outcome:
        return outcome_config(config, config.outcome)
    others = {f"outcome {name}": f"{spell(node)} ~ 1" for name, node in outcomes_of(config).items()}
    model = config.model.model_copy(update={"compare": config.model.compare | others})
    return config.model_copy(update={"model": model})


def _columns(table: DataTable) -> dict[str, Column]:
    return {**table.groupings, **table.columns}


def _cells(column: Column) -> Iterator[str]:
    if isinstance(column, Categories):
        labels = [*map(_as_text, column.levels), ""]
        yield from (labels[code] for code in column.codes.tolist())
        return
    for row, value in enumerate(column.local_days().tolist()):
        if math.isnan(value):
            yield ""
        elif column.utc_offset is not None and column.shifts is not None:
            yield _as_time(value) + offset_text(column.utc_offset + int(column.shifts[row]))
        elif column.is_date:
            yield _as_time(value).removesuffix(" 00:00:00")
        else:
            yield repr(value)


def _as_time(days: float) -> str:
    moment = np.datetime64(round(days * 86_400_000), "ms")
    if moment == _YEAR_10000:  # a database's "no end" is the last instant of 9999, which rounds up
        moment -= np.timedelta64(1, "ms")
    return str(moment).replace("T", " ").removesuffix(".000")


def _as_text(text: str) -> str:
    """So that no spreadsheet takes it for a formula. The R code removes the mark."""
    return "'" + text if text.startswith(("=", "+", "-", "@", "'")) else text
