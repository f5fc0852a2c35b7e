"""Keeps the parsed rows of a text file, so that it is parsed once: in memory, and past a size on disk."""

import pickle
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from regreport.reading.batches import HELD_BYTES
from regreport.reading.grid import Piece, RawRows


def spool(stretches: Iterable[RawRows], rows_at_a_time: int, expected_rows: int) -> list[Piece]:
    pieces: list[Piece] = []
    file, lock = None, threading.Lock()
    for rows in _gathered(stretches, rows_at_a_time):
        if not file and 8 * len(rows.columns) * max(expected_rows, sum(map(len, pieces))) > HELD_BYTES:
            file = tempfile.TemporaryFile()  # noqa: SIM115 (it has no name, and lasts as long as its pieces)
        pieces.append(_Spilled(rows, file, lock) if file else rows)
    return pieces


def _gathered(stretches: Iterable[RawRows], size: int) -> Iterator[RawRows]:
    waiting: list[RawRows] = []
    for rows in stretches:
        waiting.append(rows)
        if sum(map(len, waiting)) >= size:
            yield RawRows.joined(waiting)
            waiting = []
    if waiting:
        yield RawRows.joined(waiting)


class _Spilled:
    def __init__(self, rows: RawRows, file: IO[bytes], lock: threading.Lock) -> None:
        self._file, self._lock, self._length = file, lock, len(rows)
        self._starts = {}
        for position, array in [(None, rows.row_numbers), *rows.columns.items()]:
            self._starts[position] = file.tell()
            pickle.dump(array, file, pickle.HIGHEST_PROTOCOL)

    def __len__(self) -> int:
        return self._length

    def __reduce__(self) -> tuple[object, ...]:
        """Another machine cannot open the file, so it gets the rows."""
        rows = next(self.fetch([position for position in self._starts if position is not None]))
        return RawRows, (rows.row_numbers, rows.columns)

    def fetch(self, positions: Sequence[int]) -> Iterator[RawRows]:
        arrays = []
        with self._lock:
            for position in (None, *positions):
                self._file.seek(self._starts[position])
                arrays.append(pickle.load(self._file))
        yield RawRows(arrays[0], dict(zip(positions, arrays[1:], strict=True)))
