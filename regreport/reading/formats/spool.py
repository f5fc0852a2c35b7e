"""Keeps the parsed rows of a text file, so that it is parsed once: in memory, or on disk."""

import pickle
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import pyarrow as pa

from regreport.reading.grid import Piece, RawRows


def spooled(stretches: Iterable[RawRows], size: int, on_disk: bool) -> Iterator[Piece]:
    """Pieces of at least this many rows, but for the last."""
    file = tempfile.TemporaryFile() if on_disk else None  # noqa: SIM115 (it lasts as long as its pieces)
    waiting: list[RawRows] = []
    for rows in stretches:
        waiting.append(rows)
        if sum(map(len, waiting)) >= size:
            yield _Spilled(RawRows.joined(waiting), file) if file else RawRows.joined(waiting)
            waiting = []
    if waiting:
        yield RawRows.joined(waiting)


class _Spilled:
    _lock = threading.Lock()

    def __init__(self, rows: RawRows, file: IO[bytes]) -> None:
        self._file, self._length, self._starts = file, len(rows), {}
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
        yield RawRows(self._load(None), {position: self._load(position) for position in positions})

    def _load(self, position: int | None) -> pa.Array:
        with self._lock:
            self._file.seek(self._starts[position])
            return pickle.load(self._file)
