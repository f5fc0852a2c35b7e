"""The rows that the checks search, and the file's columns at them, in use or not."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Integers, row_keys
from regreport.column_roles.names import is_named_as_code, is_named_as_time
from regreport.column_roles.times import may_be_time
from regreport.column_roles.values import FileColumn, Kind, LabelsByCode, Role
from regreport.engine.workers import current_workers
from regreport.errors import Refusal
from regreport.formula.syntax import names_in
from regreport.model.batch import Batch
from regreport.model.fit import FittedBatch
from regreport.model.sample import EXCERPT_ROWS, MOST_ROWS_RANKED
from regreport.model.study import Study
from regreport.model.time_order import times_of_column
from regreport.model.values import cells
from regreport.reading.table import Categories, Column

_BYTES_PER_GATHERED_ROW = 32  # at least: its number, its value and its code
_WORK = 2**30  # rows × columns², for a refit
_MOST_CELLS_RANKED = 2**25


async def rows_to_search(study: Study) -> tuple[FittedBatch, dict[str, FileColumn]]:
    """The excerpt, or fewer rows for a wide design. If they are coarse, also each column drawn alone."""
    sample, k = study.sample, study.fit.k
    if len(sample) <= EXCERPT_ROWS:
        return study.excerpt, {}
    size = min(max(_WORK // k**2, 10 * k), EXCERPT_ROWS)
    if picked := await sample.picked_by_value(size):
        return study.excerpt if size == EXCERPT_ROWS else study.fit.at(picked), {}
    if len(sample) > MOST_ROWS_RANKED:
        return study.fit.at(await sample.picked_by_rank(None, size)), {}
    return await _coarse_rows(study, size)


async def _coarse_rows(study: Study, size: int) -> tuple[FittedBatch, dict[str, FileColumn]]:
    """Rows that the model cannot tell apart are ranked by the unused columns, and not by their place.

    One more column then changes which of them are picked. So each column is also drawn as if it were the
    only one. That gives the same values of the model's columns, so it fits the same rows.
    """
    sample, n = study.sample, len(study.sample)
    unused = (each for each in read_columns(study, study.excerpt.source) if each.role == "unused")
    names = [each.name for each in unused if each.name in study.unused.names and not _names_rows(each)]
    names = names[: _MOST_CELLS_RANKED // n]
    columns = _read_unused(study, names, await sample.rows.gather(lambda batch: batch.table.row_numbers))
    columns.sort(key=lambda column: (row_keys([column.values]).sum(), column.name))  # names only break ties
    kinds = np.unique(await sample.keys, return_inverse=True)[1]
    order = np.lexsort((row_keys([kinds, *(each.values for each in columns)]), kinds))
    rows = await sample.picked_by_rank(order, size)
    ranks = np.argsort(order)[rows.indices]

    def drawn_alone(column: FileColumn) -> FileColumn:
        codes = np.sort(kinds * n + column.codes)[ranks] % n
        return replace(column, values=np.append(column.distinct, math.nan)[codes], shifts=None)

    telling = (each for each in columns if each.is_whole or each.kind == "date")
    return study.fit.at(rows), {each.name: drawn_alone(each) for each in telling}


def _names_rows(column: FileColumn) -> bool:
    """Such a column tells the checks nothing, and may only be the rows' places over again."""
    return column.count == len(column.values) and column.is_whole and not may_be_time(column)


def read_columns(study: Study, rows: Batch) -> list[FileColumn]:
    """The file's columns at these rows, in use or not. The unused ones are read from the source."""
    names = _unused_names(study)[: thresholds.MOST_UNUSED_COLUMNS]
    unused = study.unused.peek(names, rows.table.row_numbers)
    columns = {**unused, **rows.table.groupings, **rows.table.columns}
    roles = _roles(study)
    return [_file_column(name, column, roles) for name, column in columns.items()]


def read_further_columns(study: Study, rows: Batch) -> list[FileColumn]:
    """Of a table that is not long, those beyond the limit on unused columns."""
    most = thresholds.MOST_UNUSED_COLUMNS * EXCERPT_ROWS // len(rows)
    names = _unused_names(study)[thresholds.MOST_UNUSED_COLUMNS : most]
    return _read_unused(study, names, rows.table.row_numbers)


async def read_whole(study: Study, name: str) -> FileColumn:
    """At every row of the sample."""
    rows, reason = study.sample.rows, f"standard errors that allow for '{name}'"
    current_workers().expect_all_rows(reason, _BYTES_PER_GATHERED_ROW * len(study.sample))
    if name in study.unused.names:
        return _read_unused(study, [name], await rows.gather(lambda batch: batch.table.row_numbers))[0]
    pieces = await rows.sum(lambda batch: [{**batch.table.groupings, **batch.table.columns}[name]])
    return _file_column(name, _joined(pieces), _roles(study))


def _read_unused(study: Study, names: Sequence[str], row_numbers: Integers) -> list[FileColumn]:
    roles = _roles(study)
    return [_file_column(name, each, roles) for name, each in study.unused.peek(names, row_numbers).items()]


def _file_column(name: str, column: Column, roles: dict[str, Role]) -> FileColumn:
    role = roles.get(name, "unused")
    if not isinstance(column, Categories):
        values = np.where(np.isfinite(column.values), column.values, math.nan)
        return FileColumn(name, values, "date" if column.is_date else "number", role, shifts=column.shifts)
    values = np.arange(len(column.levels), dtype=float)
    kind: Kind = "label"
    labels: Mapping[float, str] = LabelsByCode(column.levels)
    if is_named_as_time(name):
        with suppress(Refusal):  # labels such as 2024Q1 tell their order
            values = times_of_column(name, replace(column, codes=np.arange(len(values))))
            kind, labels = "number", dict(zip(values.tolist(), column.levels, strict=True))
    return FileColumn(name, np.append(values, math.nan)[column.codes], kind, role, labels)


def _roles(study: Study) -> dict[str, Role]:
    plan, coding = study.plan, study.design.coding
    roles: dict[str, Role] = dict.fromkeys(plan.weight_columns, "measurement")
    roles |= dict.fromkeys(names_in(plan.formula.response), "measurement")
    roles |= dict.fromkeys(coding.variables, "number")
    roles |= dict.fromkeys(plan.formula.absorbed_columns, "category")
    for category in coding.categories:
        if category.is_column and len(category.levels) > 2:
            roles[category.variables[0]] = "category"
    return roles


def _unused_names(study: Study) -> list[str]:
    return sorted(sorted(study.unused.names), key=_is_unpromising)


def _is_unpromising(name: str) -> bool:
    return not (is_named_as_code(name) or is_named_as_time(name))


def _joined(pieces: list[Column]) -> Column:
    first = pieces[0]
    if isinstance(first, Categories):
        return replace(first, codes=np.concatenate([cells(piece) for piece in pieces]))
    return replace(first, values=np.concatenate([cells(piece) for piece in pieces]), shifts=None)
