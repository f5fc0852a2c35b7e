"""The one look at a grid, which makes every decision about its rows and columns, or refuses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from regreport import arrow
from regreport.config.settings import Data, Variable
from regreport.engine.workers import current_workers
from regreport.findings import Finding
from regreport.formula.dates import offset_seconds, offset_text
from regreport.reading import totals
from regreport.reading.cells.dates import DateSpec
from regreport.reading.cells.decimals import find_decimals
from regreport.reading.cells.kinds import ColumnSpec, look_at_column, rough_columns
from regreport.reading.cells.labels import LabelSpec, look_at_labels
from regreport.reading.cells.spelling import Markers, spelling_of
from regreport.reading.cells.survey import Survey
from regreport.reading.grid import Grid, Piece, RawRows, Request, fetch, repair
from regreport.reading.table import HELD_BYTES, Batches, DataTable, Origin
from regreport.text import STORED, loose_form, tidy

_SMALL_TABLE = 1_000_000  # cells; a larger one is searched for totals only on suspicion
_LABEL_COLUMNS = 3  # where the labels of a large table's totals are looked for
_EDGE_ROWS = 1_000  # at each end of a large table, which may raise that suspicion


@dataclass(frozen=True)
class Wanted:
    columns: Mapping[str, Variable]
    groupings: Mapping[str, Variable]  # read as labels, whatever they hold
    id_column: str | None
    positions: Mapping[str, int]  # of all three


@dataclass(frozen=True)
class ReadSpec:
    wanted: Wanted
    origin: Origin  # with the dialect, the sheet and the header's row
    columns: Mapping[str, ColumnSpec]
    groupings: Mapping[str, LabelSpec]
    total_rows: int  # how many were left out
    repairs: tuple[Finding, ...]

    def read(self, rows: RawRows) -> DataTable:
        """Decides nothing and refuses nothing: a cell that does not fit its column is `unreadable`."""
        cells = {name: rows.columns[position] for name, position in self.wanted.positions.items()}
        columns = {name: spec.read(cells[name]) for name, spec in self.columns.items()}
        groupings = {name: spec.read(cells[name]) for name, spec in self.groupings.items()}
        ids = _trimmed(cells[self.wanted.id_column]) if self.wanted.id_column else None
        return DataTable(
            self.origin, rows.row_numbers, columns, groupings, ids, self.total_rows, self.repairs
        )


@dataclass(frozen=True)
class _StreamedPart:
    spec: ReadSpec
    piece: Piece

    def __len__(self) -> int:
        return len(self.piece)

    def batches(self) -> Iterator[DataTable]:
        for rows in self.piece.fetch(sorted(set(self.spec.wanted.positions.values()))):
            yield from self.spec.read(rows).batches()


class Look:
    """Where a spelling has two readings, it is read as it was in the table that this one is `like`."""

    def __init__(self, grid: Grid, settings: Data, wanted: Wanted, like: Origin | None) -> None:
        self._grid, self._settings, self._wanted, self._like = grid, settings, wanted, like
        at = wanted.positions
        self._positions = sorted(set(at.values())) or [0]
        self._measured = [at[name] for name, each in wanted.columns.items() if each.type != "category"]
        self._decimals = find_decimals(grid, self._measured, settings.decimal, like)
        self._pieces: Sequence[Piece] = grid.pieces(self._request())
        self._length = sum(map(len, self._pieces))
        self._is_held = 8 * self._length * len(self._positions) <= HELD_BYTES
        if self._is_held:
            self._pieces = list(fetch(self._pieces, self._positions))

    def batches(self, group: str | None) -> Batches:
        """A doubt about a total in any other group than this one is let pass."""
        may_have_totals = self._settings.totals != "keep" and not self._grid.extracted_from
        every_column = range(len(self._grid.headers))
        if may_have_totals and self._length * len(every_column) <= _SMALL_TABLE:
            spec = self._spec(self._leave_out_totals(every_column, group))
        else:
            spec = self._spec([])
            if may_have_totals and totals.raises_suspicion(spec.read(self._edges())):
                spec = self._spec(self._leave_out_totals(every_column[:_LABEL_COLUMNS], group))
        if self._is_held:
            return Batches.of(*map(spec.read, fetch(self._pieces, self._positions)))
        parts = [_StreamedPart(spec, piece) for piece in self._pieces]
        return Batches(next(parts[0].batches()).take(np.arange(0)), parts)

    def _request(self) -> Request:
        at = self._wanted.positions
        verbatim = {at[name] for name in self._wanted.groupings}
        for name, variable in self._wanted.columns.items():
            if variable.type in ("category", "date") or variable.date_format:
                verbatim.add(at[name])
        ids = at.get(self._wanted.id_column or "")
        return Request(self._positions, self._decimals.mark, verbatim, ids)

    def _edges(self) -> RawRows:
        first = next(fetch(self._pieces, self._positions))
        *_, last = self._pieces[-1].fetch(self._positions)
        top, foot = first.row_numbers[:_EDGE_ROWS], last.row_numbers[-_EDGE_ROWS:]
        return RawRows.joined([first.among(top), last.among(foot)])

    def _leave_out_totals(self, also_searched: Sequence[int], group: str | None) -> list[Finding]:
        """The label of a total is often in a column that the analysis does not use."""
        if not self._is_held:
            reason = "a row that looks like a total (data.totals: keep skips the search)"
            current_workers().expect_all_rows(reason, 16 * self._length * len(self._positions))
        grid, rows = self._grid, RawRows.joined(list(fetch(self._pieces, self._positions)))
        cells = dict(rows.columns)
        if unused := [at for at in also_searched if at not in cells and not grid.headers[at].fault]:
            cells |= grid.rows_at(Request(unused, self._decimals.mark), rows.row_numbers).columns
        searched = RawRows(rows.row_numbers, cells)
        columns = rough_columns(searched, grid, self._settings, self._decimals)
        found = totals.find_totals(grid, searched, columns, self._measured, self._settings)
        doubtful = found.doubtful
        if group:
            labels = [arrow.to_texts(cells[self._wanted.positions[name]]) for name in self._wanted.groupings]
            own = loose_form(group)
            doubtful = [row for row in doubtful if any(loose_form(str(each[row])) == own for each in labels)]
        if doubtful:
            raise totals.doubt(grid.name, searched.take(np.array(doubtful)))
        self._pieces, self._is_held = [rows.among(rows.row_numbers[found.dropped], invert=True)], True
        return found.findings

    def _spec(self, about_totals: list[Finding]) -> ReadSpec:
        of_columns = [self._survey(*column) for column in self._wanted.columns.items()]
        of_groupings = [self._survey(*column) for column in self._wanted.groupings.items()]
        columns = {survey.name: look_at_column(survey, self._decimals) for survey in of_columns}
        columns = self._on_one_clock(columns)
        groupings = {survey.name: look_at_labels(survey) for survey in of_groupings}
        surveys = [*of_columns, *of_groupings]
        repairs = [*self._grid.repairs, *about_totals, *self._repairs_of_headers()]
        repairs += [found for survey in surveys for found in survey.repairs]
        are_harmless = all(found.kind.leaves_file_plain for found in repairs)
        is_plain = are_harmless and all(survey.is_plain for survey in surveys)
        origin = self._origin({**groupings, **columns}, is_plain)
        total_rows = totals.count_left_out(repairs)
        distinct_repairs = tuple({repr(found): found for found in repairs}.values())
        return ReadSpec(self._wanted, origin, columns, groupings, total_rows, distinct_repairs)

    def _on_one_clock(self, specs: dict[str, ColumnSpec]) -> dict[str, ColumnSpec]:
        """Zoned dates take the clock of the table that this one is like, or else of its first such column."""
        zoned = _zoned(specs)
        if not zoned:
            return specs
        offset = next(iter(zoned.values())).utc_offset
        if self._like and "utc_offset" in self._like.reading:
            offset = offset_seconds(str(self._like.reading["utc_offset"]))
        return specs | {name: replace(spec, utc_offset=offset) for name, spec in zoned.items()}

    def _survey(self, name: str, variable: Variable) -> Survey:
        position, markers = self._wanted.positions[name], Markers.of(self._settings, variable)
        precedent = self._like.conventions.get(name) if self._like else None
        scales = [tuple(map(tidy, scale)) for scale in self._settings.scales]
        return Survey(
            self._grid, self._pieces, position, name, variable, markers, precedent, self._numbers_hold, scales
        )

    def _numbers_hold(self, marker: str) -> bool:
        """Whether a column of numbers that is in use has this marker. The parser leaves no trace of one."""
        pieces = self._grid.pieces(Request(self._measured or [0], verbatim=self._measured))
        for cells in (cells for rows in fetch(pieces, self._measured) for cells in rows.columns.values()):
            texts = [tidy(text) for text in arrow.encode(cells)[1].to_pylist()]
            if marker in texts and any(map(spelling_of, texts[:20])):
                return True
        return False

    def _repairs_of_headers(self) -> Iterator[Finding]:
        for name, position in self._wanted.positions.items():
            header = self._grid.headers[position]
            if header.name != name:
                yield repair("name_matched", column=name, header=header.name)
            if header.repair:
                yield repair(header.repair, column=header.name)

    def _origin(self, specs: Mapping[str, ColumnSpec], is_plain: bool) -> Origin:
        grid, reading, names = self._grid, dict(self._grid.reading), self._wanted.positions.keys()
        if whole := grid.extracted_from:
            return replace(whole, reading={**whole.reading, "rows_sha256": grid.sha256()})
        conventions = {name: spec.convention for name, spec in specs.items()}
        marks = {convention.decimal for convention in conventions.values() if convention.decimal}
        if len(marks) == 1:
            reading["decimal"] = marks.pop()
        for spec in _zoned(specs).values():
            reading["utc_offset"] = offset_text(spec.utc_offset or 0)
        header = grid.top_rows[grid.header_index] if grid.top_rows else names
        are_named_as_written = names <= {" ".join(cell.split()) for cell in header}
        if not is_plain or not are_named_as_written or self._settings.last_row:
            reading["cells"] = "repaired"
        # The passes over a large table start while it is still being hashed.
        return Origin(grid.name, grid.sha256() if self._is_held else grid.sha256, reading, conventions)


def _zoned(specs: Mapping[str, ColumnSpec]) -> dict[str, DateSpec]:
    dates = {name: spec for name, spec in specs.items() if isinstance(spec, DateSpec)}
    return {name: spec for name, spec in dates.items() if spec.utc_offset is not None}


def _trimmed(cells: pa.Array) -> pa.Array:
    import pyarrow.compute as pc

    return pc.utf8_trim(arrow.to_texts(cells).cast(pa.large_string()), f" \t\xa0\u3000{STORED}")
