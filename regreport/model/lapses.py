"""Why a computed column lacks a sound value in a row. A fault is refused only if its row is wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from regreport.arrays import Booleans, Integers
from regreport.model.values import LARGEST, is_missing, refuse_bad_cells, refuse_missing_codes
from regreport.reading.table import Categories, Lapse, Table


def lapses_of(table: Table, name: str) -> Sequence[Lapse]:
    """Those that a column passes on to whatever is computed from it."""
    column = table.columns[name]
    if name in table.lapses or isinstance(column, Categories):
        return table.lapses.get(name, [])
    is_faulty = (np.abs(column.values) >= LARGEST) | np.isin(column.values, column.suspects)
    is_faulty[list(column.unreadable)] = True
    if not is_faulty.any():
        return []
    culprits = replace(table, columns={name: column}, lapses={}).take(np.flatnonzero(is_faulty))
    return [Lapse(culprits.row_numbers, culprits.row_numbers, partial(_refuse_cells, name, culprits))]


def _refuse_cells(name: str, culprits: Table, row_numbers: Integers) -> None:
    is_wanted = np.isin(culprits.row_numbers, row_numbers)
    refuse_bad_cells(culprits, name, is_wanted)
    refuse_missing_codes(culprits, name, is_wanted)


def moved(lapse: Lapse, table: Table, sources: Integers) -> Lapse:
    """To the rows that take their values from these positions. The table is in the file's order."""
    causes = np.full(len(table) + 1, -1)
    causes[np.searchsorted(table.row_numbers, lapse.row_numbers)] = lapse.causes
    inherited = causes[sources]
    return replace(lapse, row_numbers=table.row_numbers[inherited >= 0], causes=inherited[inherited >= 0])


def lacks_period(table: Table, name: str) -> Booleans:
    """Where the column has no value because a lag reaches for a period that has no row."""
    gaps = (lapse for lapse in table.lapses.get(name, ()) if lapse.refuse is None)
    return _among(table, gaps) & is_missing(table.columns[name])


def is_faulty(table: Table, name: str) -> Booleans:
    return _among(table, _faults(table, name))


def refuse_faults(table: Table, name: str, wanted: Booleans) -> None:
    for lapse in _faults(table, name):
        causes = lapse.causes[np.isin(lapse.row_numbers, table.row_numbers[wanted])]
        if len(causes) and lapse.refuse:
            lapse.refuse(causes)


def _faults(table: Table, name: str) -> Iterator[Lapse]:
    return (lapse for lapse in table.lapses.get(name, ()) if lapse.refuse)


def _among(table: Table, lapses: Iterator[Lapse]) -> Booleans:
    found = np.zeros(len(table), dtype=bool)
    for lapse in lapses:
        found |= np.isin(table.row_numbers, lapse.row_numbers, kind="table")
    return found
