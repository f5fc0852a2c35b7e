"""What the look has decided, and the reader of batches that follows it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from regreport.arrays import Integers
from regreport.findings import Finding
from regreport.reading import arrow
from regreport.reading.batches import BATCH_ROWS
from regreport.reading.cells.kinds import ColumnSpec
from regreport.reading.cells.labels import LabelSpec
from regreport.reading.grid import Piece, RawRows
from regreport.reading.table import Origin, Table
from regreport.text import STORED


@dataclass(frozen=True)
class ReadSpec:
    origin: Origin  # with the dialect, the sheet and the header's row
    positions: Mapping[str, int]
    columns: Mapping[str, ColumnSpec]
    groupings: Mapping[str, LabelSpec]
    id_column: str | None
    totals: Integers  # the numbers of the rows to skip
    repairs: tuple[Finding, ...]

    def read(self, rows: RawRows) -> Table:
        """Decides nothing and refuses nothing: a cell that does not fit its column is `unreadable`."""
        rows = rows.without(self.totals)
        cells = {name: rows.columns[position] for name, position in self.positions.items()}
        return Table(
            self.origin,
            rows.row_numbers,
            {name: spec.read(cells[name]) for name, spec in self.columns.items()},
            {name: spec.read(cells[name]) for name, spec in self.groupings.items()},
            _ids(cells[self.id_column]) if self.id_column else None,
            len(self.totals),
            self.repairs,
        )


@dataclass(frozen=True)
class StreamedPart:
    spec: ReadSpec
    piece: Piece

    def __len__(self) -> int:
        return self._length

    @cached_property
    def _length(self) -> int:
        return sum(map(len, self.batches())) if len(self.spec.totals) else len(self.piece)

    def batches(self) -> Iterator[Table]:
        for rows in self.piece.fetch(sorted(set(self.spec.positions.values()))):
            table = self.spec.read(rows)
            count = max(1, round(len(table) / BATCH_ROWS))
            bounds = np.linspace(0, len(table), count + 1).astype(int).tolist()
            yield from filter(len, map(table.take, map(slice, bounds, bounds[1:])))


def _ids(cells: pa.Array) -> pa.Array:
    import pyarrow.compute as pc

    return pc.utf8_trim(arrow.to_texts(cells).cast(pa.large_string()), f" \t\xa0\u3000{STORED}")
