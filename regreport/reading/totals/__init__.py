"""Rows that sum up other rows: left out if label and numbers prove it, refused if they leave a doubt."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

import numpy as np

from regreport import arrow, thresholds
from regreport.arrays import Integers
from regreport.config.settings import Data
from regreport.errors import Refusal, listing
from regreport.findings import Fact, Finding, RowNames, Statement
from regreport.formula.parser import parse
from regreport.formula.syntax import COMPARISON, TextLiteral, names_in, precedence, walk
from regreport.reading.grid import Grid, RawRows, repair
from regreport.reading.table import Categories, Column, DataTable
from regreport.reading.totals.labels import kind_of_label, without_total_word
from regreport.reading.totals.search import Search
from regreport.text import loose_form, name_key, tidy


class Totals(NamedTuple):
    """Rows go by their position."""

    dropped: list[int]
    doubtful: list[int]
    findings: list[Finding]


def find_totals(
    grid: Grid, rows: RawRows, columns: Mapping[int, Column], used: Sequence[int], settings: Data
) -> Totals:
    after_gaps = np.flatnonzero(np.diff(rows.row_numbers) > 1) + 1
    search = Search(columns, used, after_gaps)
    settled = _settled_by_name(search, grid, rows.row_numbers, settings)
    dropped, doubtful = search.proven - settled, search.doubtful - settled
    if settings.totals == "drop":
        dropped, doubtful = dropped | doubtful, set()
    findings = list(_findings(search, grid, rows.row_numbers, sorted(dropped)))
    return Totals(sorted(dropped), sorted(doubtful), findings)


def raises_suspicion(edges: DataTable) -> bool:
    """Whether a label in a large table, or the size of its last row, is a reason to search it."""
    for column in [*edges.columns.values(), *edges.groupings.values()]:
        texts = column.levels if isinstance(column, Categories) else column.unreadable.values()
        if any(kind_of_label(text) in ("sum", "mean", "phrase") for text in texts if not text.isdigit()):
            return True
        if not isinstance(column, Categories):
            sizes = np.abs(np.nan_to_num(column.values))
            if sizes[-1] > thresholds.OUTSIZE_LAST_ROW * sizes[:-1].max(initial=0):
                return True
    return False


def doubt(source: str, rows: RawRows) -> Refusal:
    cells = (arrow.to_texts(rows.columns[position][:1])[0].as_py() for position in sorted(rows.columns))
    shown = ", ".join(map(tidy, filter(None, cells)))[:80]
    others = f" The same goes for row {listing(rows.row_numbers[1:])}." if len(rows) > 1 else ""
    return Refusal(
        f"{source}, row {rows.row_numbers[0]} ({shown}) may be a total or another summary of the other "
        f"rows.{others} Set data.totals to drop if it is, or to keep if it is an observation.",
        ("data", "totals"),
    )


def count_left_out(repairs: Iterable[Finding]) -> int:
    return sum(cast(int, facts["count"]) for _, facts in _about_totals(repairs))


def of_group(repairs: Iterable[Finding], rows: RawRows, by: int, group: str) -> Iterator[Finding]:
    """The findings, narrowed to the totals whose cell in the column `by` is North, say, or North Total."""
    for code, facts in _about_totals(repairs):
        left_out = rows.among(np.array(cast(RowNames, facts["rows"]).names, dtype=np.int64))
        cells = {at: arrow.to_texts(column).to_pylist() for at, column in left_out.columns.items()}
        groups = [loose_form(without_total_word(tidy(cell or ""))) for cell in cells[by]]
        own = [place for place, name in enumerate(groups) if name == loose_form(group)]
        if not own:
            continue
        narrowed = {**facts, "rows": RowNames(tuple(map(str, left_out.row_numbers[own].tolist())))}
        if isinstance(labels := facts.get("labels"), tuple):
            texts = {loose_form(tidy(column[place] or "")) for column in cells.values() for place in own}
            narrowed["labels"] = tuple(label for label in labels if loose_form(label) in texts)
        yield Finding(code, "note", Statement(f"repairs.{code}", {**narrowed, "count": len(own)}))


def _about_totals(repairs: Iterable[Finding]) -> Iterator[tuple[str, Mapping[str, Fact]]]:
    for found in repairs:
        if found.code in ("total_row", "unlabelled_total") and found.statement:
            yield found.code, found.statement.facts


def _settled_by_name(search: Search, grid: Grid, row_numbers: Integers, settings: Data) -> set[int]:
    """The rows that the config deals with: it excludes them, or `where` names each of their labels."""
    ids, totals = {exclusion.id.strip() for exclusion in settings.exclude}, search.proven | search.doubtful
    excluded = {row for row in totals if not settings.id and str(row_numbers[row]) in ids}
    compared, named, unnamed = set(_labels_compared(settings.where)), set(), set()
    for label in search.labels:
        if label.text in ids:
            excluded.update(label.rows)
        elif (name_key(grid.headers[label.column].name), loose_form(label.text)) in compared:
            named.update(label.rows)
        elif totals.issuperset(label.rows):
            unnamed.update(label.rows)
    return excluded | (named - unnamed)


def _labels_compared(where: str | None) -> Iterator[tuple[str, str]]:
    """Each column that `where` compares with a text, and that text."""
    with suppress(Refusal):  # a lone column's name need not parse
        for node in walk(parse(where or "")):
            if precedence(node) == COMPARISON:
                texts = [loose_form(part.value) for part in walk(node) if isinstance(part, TextLiteral)]
                yield from ((name_key(name), text) for name in names_in(node) for text in texts)


def _findings(search: Search, grid: Grid, row_numbers: Integers, dropped: list[int]) -> Iterator[Finding]:
    labels = {row: label for label in reversed(search.labels) for row in label.rows}

    def names(rows: Iterable[int]) -> RowNames:
        return RowNames(tuple(str(row_numbers[row]) for row in rows))

    def column_of(row: int) -> str:
        return grid.headers[labels[row].column].name or str(labels[row].column + 1)

    if rows := [row for row in dropped if row in labels]:
        texts = tuple(dict.fromkeys(labels[row].text for row in rows))
        yield repair("total_row", rows=names(rows), count=len(rows), labels=texts, column=column_of(rows[0]))
    if rows := [row for row in dropped if row not in labels]:
        yield repair("unlabelled_total", rows=names(rows), count=len(rows))
