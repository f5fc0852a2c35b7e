"""The one look at a grid, which makes every decision about its rows and columns, or refuses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regreport.arrays import Integers
from regreport.config.settings import Data, Variable
from regreport.engine.workers import current_workers
from regreport.findings import Finding
from regreport.reading import arrow, totals
from regreport.reading.batches import HELD_BYTES
from regreport.reading.cells.codes import with_suspects
from regreport.reading.cells.column import RawColumn
from regreport.reading.cells.decimals import find_decimals
from regreport.reading.cells.kinds import ColumnSpec, look_at_column, rough_columns
from regreport.reading.cells.labels import look_at_labels
from regreport.reading.cells.markers import Markers
from regreport.reading.cells.numbers import NumberSpec
from regreport.reading.cells.spelling import spelling_of
from regreport.reading.cells.survey import Survey
from regreport.reading.grid import Grid, Piece, RawRows, Request, repair
from regreport.reading.names import Names
from regreport.reading.spec import ReadSpec
from regreport.reading.table import Origin
from regreport.text import loose_form, tidy

_SMALL_TABLE = 1_000_000  # cells; a larger one is searched for totals only on suspicion
_LABEL_COLUMNS = 3  # where the labels of a large table's totals are looked for
_HARMLESS = ("encoding", "title_rows", "sheet_chosen", "name_matched")  # any program can be told these


@dataclass(frozen=True)
class Wanted:
    columns: Mapping[str, Variable]
    groupings: Mapping[str, Variable]  # read as labels, whatever they hold
    id_column: str | None
    like: Origin | None  # where a spelling has two readings, it is read as it was there
    group: str | None  # a doubt about a row of any other group is let pass


class Look:
    def __init__(self, grid: Grid, settings: Data, wanted: Wanted) -> None:
        self._grid, self._settings, self._wanted = grid, settings, wanted
        self._like = grid.extracted_from or wanted.like
        names = [*wanted.columns, *wanted.groupings, *filter(None, [wanted.id_column])]
        self._at = dict(zip(names, map(Names(grid).usable_position, names), strict=True))
        self.positions = sorted(set(self._at.values())) or [0]
        self._measured = [self._at[name] for name, each in wanted.columns.items() if each.type != "category"]
        self._decimals = find_decimals(grid, self._measured, settings.decimal, self._like)
        self.pieces: Sequence[Piece] = grid.pieces(self._request())
        self._length = sum(map(len, self.pieces))
        self.is_held = 8 * self._length * len(self.positions) <= HELD_BYTES
        if self.is_held:
            self.pieces = list(self.fetch(self.positions))

    def fetch(self, positions: Sequence[int]) -> Iterator[RawRows]:
        return (rows for piece in self.pieces for rows in piece.fetch(positions))

    def spec(self) -> ReadSpec:
        no_rows = np.empty(0, np.int64)
        if self._settings.totals == "keep" or self._grid.extracted_from:
            return self._spec_without(no_rows, [])
        positions = range(len(self._grid.headers))
        if self._length * len(positions) > _SMALL_TABLE:
            spec = self._spec_without(no_rows, [])
            *_, last = self.pieces[-1].fetch(self.positions)
            edges = RawRows.joined([next(self.fetch(self.positions))[:1000], last[-1000:]])
            if not totals.raises_suspicion(spec.read(edges)):
                return spec
            positions = positions[:_LABEL_COLUMNS]
            if not self.is_held:
                reason = "a row that looks like a total (data.totals: keep skips the search)"
                current_workers().expect_all_rows(reason, 16 * self._length * len(self.positions))
        return self._spec_without(*self._find_totals(positions))

    def _request(self) -> Request:
        verbatim = {self._at[name] for name in self._wanted.groupings}
        for name, variable in self._wanted.columns.items():
            if variable.type in ("category", "date") or variable.date_format:
                verbatim.add(self._at[name])
        ids = self._at.get(self._wanted.id_column or "")
        return Request(self.positions, self._decimals.for_parser, verbatim, ids)

    def _find_totals(self, witnesses: Sequence[int]) -> tuple[Integers, list[Finding]]:
        """The label of a total is often in a column that the analysis does not use."""
        grid, rows = self._grid, RawRows.joined(list(self.fetch(self.positions)))
        if unused := [at for at in witnesses if at not in rows.columns and not grid.headers[at].fault]:
            more = grid.rows_at(Request(unused, self._decimals.for_parser), rows.row_numbers)
            rows = RawRows(rows.row_numbers, {**rows.columns, **more.columns})
        columns = rough_columns(rows, grid, self._settings, self._decimals)
        row_numbers, findings, doubtful = totals.find_totals(
            grid, rows, columns, self._measured, self._settings
        )
        if group := self._wanted.group:
            labels = [arrow.to_texts(rows.columns[self._at[name]]) for name in self._wanted.groupings]
            own = loose_form(group)
            doubtful = [row for row in doubtful if any(loose_form(str(each[row])) == own for each in labels)]
        if doubtful:
            raise totals.doubt(grid.name, rows[np.array(doubtful)])
        return row_numbers, findings

    def _spec_without(self, skipped: Integers, about_totals: list[Finding]) -> ReadSpec:
        of_columns = [self._survey(*column, skipped) for column in self._wanted.columns.items()]
        of_groupings = [self._survey(*column, skipped) for column in self._wanted.groupings.items()]
        columns = {survey.name: self._column(survey) for survey in of_columns}
        groupings = {survey.name: look_at_labels(survey) for survey in of_groupings}
        surveys = [*of_columns, *of_groupings]
        repairs = [*self._grid.repairs, *about_totals, *self._repairs_of_headers()]
        for survey in surveys:
            repairs += survey.repairs
        is_plain = all(survey.is_plain for survey in surveys)
        is_plain &= all(found.code in _HARMLESS for found in repairs)
        origin = self._origin({**groupings, **columns}, is_plain)
        distinct = tuple({repr(found): found for found in repairs}.values())
        return ReadSpec(origin, self._at, columns, groupings, self._wanted.id_column, skipped, distinct)

    def _survey(self, name: str, variable: Variable, skipped: Integers) -> Survey:
        return Survey(
            source=self._grid.name,
            name=name,
            header=self._grid.headers[self._at[name]],
            variable=variable,
            markers=Markers.of(self._settings, variable),
            column=RawColumn(self.pieces, self._at[name], skipped),
            precedent=self._like.conventions.get(name) if self._like else None,
            numbers_hold=self._numbers_hold,
        )

    def _column(self, survey: Survey) -> ColumnSpec:
        spec = look_at_column(survey, self._decimals)
        survey.is_plain &= not any(map(str.isdigit, "".join(survey.markers.texts)))  # R would read -999
        if not isinstance(spec, NumberSpec):
            return spec
        return with_suspects(spec, survey, self._grid.extremes(self._at[survey.name]))

    def _numbers_hold(self, marker: str) -> bool:
        """Whether a column of numbers that is in use has this marker. The parser leaves no trace of one."""
        for piece in self._grid.pieces(Request(self._measured or [0], verbatim=self._measured)):
            for rows in piece.fetch(self._measured):
                for cells in rows.columns.values():
                    texts = [tidy(text) for text in arrow.encode(cells)[1].to_pylist()]
                    if marker in texts and any(map(spelling_of, texts[:20])):
                        return True
        return False

    def _repairs_of_headers(self) -> Iterator[Finding]:
        for name, position in self._at.items():
            header = self._grid.headers[position]
            if header.name != name:
                yield repair("name_matched", column=name, header=header.name)
            if header.repair:
                yield repair(header.repair, column=header.name)

    def _origin(self, specs: Mapping[str, ColumnSpec], is_plain: bool) -> Origin:
        grid, reading = self._grid, dict(self._grid.reading)
        if whole := grid.extracted_from:
            return replace(whole, reading={**whole.reading, "rows_sha256": grid.sha256()})
        conventions = {name: spec.convention for name, spec in specs.items()}
        marks = {convention.decimal for convention in conventions.values() if convention.decimal}
        if len(marks) == 1:
            reading["decimal"] = marks.pop()
        header = grid.top_rows[int(reading["header_row"]) - 1] if grid.top_rows else self._at
        has_plain_names = self._at.keys() <= {" ".join(cell.split()) for cell in header}
        if not (is_plain and has_plain_names) or self._settings.last_row:
            reading["cells"] = "repaired"
        # The passes over a large table start while it is still being hashed.
        return Origin(grid.name, grid.sha256() if self.is_held else grid.sha256, reading, conventions)
