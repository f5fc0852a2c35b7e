"""What becomes of the rows that look like totals: left out, kept or asked about, and always reported."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.config.settings import Data
from regreport.errors import Refusal, listing
from regreport.findings import Finding, RowNames
from regreport.reading.grid import Block, Cells, Grid, Raw, as_text, repair
from regreport.reading.totals.edges import search_edges
from regreport.reading.totals.labels import Label
from regreport.reading.totals.search import Search
from regreport.reading.totals.sums import stands_out
from regreport.reading.totals.within import search_within

_CELLS_WORTH_A_LOOK = 1_000_000  # in a larger table, unused columns are read only on suspicion
_LABEL_COLUMNS = 3
_KEEP, _DROP = "data: {totals: keep}", "data: {totals: drop}"


def total_rows(
    grid: Grid, block: Block, amounts: Mapping[int, Floats], settings: Data, decimal: str | None
) -> tuple[list[int], list[Finding]]:
    """The positions to leave out, given the numeric columns in use."""
    if settings.totals == "keep" or not amounts:
        return [], []
    witnesses = _witnesses(grid, block, amounts, decimal)
    totals = Search(amounts, witnesses, block.row_numbers)
    with np.errstate(all="ignore"):  # sums of huge values overflow, and then match nothing
        search_within(totals)
        search_edges(totals)

    def unsettled(rows: set[int]) -> list[int]:
        return [
            r for r in sorted(rows) if not _is_settled(block.row_numbers[r], totals.labels.get(r), settings)
        ]

    dropped, doubtful = unsettled(totals.certain), unsettled(totals.doubtful - totals.certain)
    kept = unsettled(totals.look_alikes - totals.certain - totals.doubtful)
    if settings.totals == "drop":
        dropped, kept = sorted(dropped + doubtful + kept), []
    elif doubtful:
        raise _doubt(grid, block.row_numbers[doubtful], doubtful[0], witnesses)
    return dropped, list(_findings(grid, block, totals, amounts, dropped, kept))


def _findings(
    grid: Grid, block: Block, totals: Search, amounts: Iterable[int], dropped: list[int], kept: list[int]
) -> Iterator[Finding]:
    def names(*rows: int) -> RowNames:
        return RowNames(tuple(str(block.row_numbers[row]) for row in rows))

    def summed(row: int) -> tuple[str, ...]:
        return tuple(_column_name(grid, position) for position in totals.summed_columns.get(row, amounts))

    if labelled := [row for row in dropped if row in totals.labels]:
        labels = tuple(dict.fromkeys(totals.labels[row].text for row in labelled))
        column = _column_name(grid, totals.labels[labelled[0]].column)
        yield repair("total_row", rows=names(*labelled), count=len(labelled), labels=labels, column=column)
    if bare := [row for row in dropped if row not in totals.labels]:
        yield repair(
            "unlabelled_total", "warning", _KEEP, rows=names(*bare), count=len(bare), columns=summed(bare[0])
        )
    for row in kept:
        if row in totals.summed_columns:
            yield repair("equals_sum", "note", _DROP, rows=names(row), column=summed(row)[0])
        else:
            text, column = totals.labels[row].text, _column_name(grid, totals.labels[row].column)
            yield repair("named_like_total", "warning", _DROP, rows=names(row), label=text, column=column)


def _witnesses(
    grid: Grid, block: Block, amounts: Mapping[int, Floats], decimal: str | None
) -> dict[int, Raw]:
    """The label of a total is often in a column that the analysis does not use."""
    positions = range(len(grid.headers))
    if len(block.row_numbers) * len(positions) > _CELLS_WORTH_A_LOOK:
        suspect = any(stands_out(values, row) for values in amounts.values() for row in (0, -1))
        positions = positions[: _LABEL_COLUMNS if suspect else 0]
    unused = dict.fromkeys(position for position in positions if position not in block.columns)
    fetched = grid.fetch(unused, decimal).columns if unused else {}
    return dict(sorted({**block.columns, **fetched}.items()))


def _is_settled(row_number: int, label: Label | None, settings: Data) -> bool:
    """Whether the config deals with this row by name."""
    excluded = {exclusion.id for exclusion in settings.exclude}
    if settings.id is None and str(row_number) in excluded:
        return True
    where = settings.where or ""
    return label is not None and (label.text in excluded or any(q + label.text + q in where for q in "\"'"))


def _column_name(grid: Grid, position: int) -> str:
    return grid.headers[position].name or str(position + 1)


def _doubt(grid: Grid, row_numbers: Integers, row: int, columns: Mapping[int, Raw]) -> Refusal:
    cells = (
        raw.values[raw.codes[row]] if isinstance(raw, Cells) else float(raw.values[row])
        for raw in columns.values()
    )
    shown = ", ".join(text for cell in cells if cell == cell and (text := as_text(cell)))
    others = f" The same goes for row {listing(row_numbers[1:])}." if len(row_numbers) > 1 else ""
    return Refusal(
        f"{grid.name}, row {row_numbers[0]} ({shown[:80]}) may be a total or another summary of the other "
        f"rows.{others} Set data.totals to drop if it is, or to keep if it is an observation.",
        ("data", "totals"),
    )
