"""The one look at a grid, which makes every decision about its rows and columns, or refuses."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from regreport.arrays import Booleans, Integers
from regreport.config.settings import Data, Variable
from regreport.errors import Refusal, listing
from regreport.findings import Finding, RowNames
from regreport.formula.parser import parse
from regreport.formula.syntax import COMPARISON, Text, names_in, precedence, walk
from regreport.reading import arrow
from regreport.reading.batches import HELD_BYTES
from regreport.reading.cells import codes
from regreport.reading.cells.kinds import ColumnSpec, look_at_column, rough_column
from regreport.reading.cells.labels import look_at_labels
from regreport.reading.cells.markers import Markers
from regreport.reading.cells.numbers import Decimals, NumberSpec, may_be_grouped, proven_marks
from regreport.reading.cells.survey import Survey
from regreport.reading.formats.header import is_value
from regreport.reading.grid import Grid, Piece, RawRows, Request, repair
from regreport.reading.names import Names, name_key
from regreport.reading.spec import ReadSpec
from regreport.reading.table import Categories, Column, Origin
from regreport.reading.totals import LABEL, Totals
from regreport.text import loose_form, tidy

_SMALL_TABLE = 1_000_000  # cells; a larger one is searched for totals only if its edges raise a suspicion
_EDGE_ROWS = 1_000
_HARMLESS = ("encoding", "title_rows", "sheet_chosen", "name_matched")  # any program can be told these
_KEEP, _DROP = "data: {totals: keep}", "data: {totals: drop}"


class Look:
    def __init__(
        self,
        grid: Grid,
        settings: Data,
        columns: Mapping[str, Variable],
        groupings: Mapping[str, Variable],
        id_column: str | None,
        like: Origin | None,
    ) -> None:
        self._grid, self._settings, self._like = grid, settings, grid.extracted_from or like
        self._columns, self._groupings, self._id_column = columns, groupings, id_column
        names = Names(grid)
        self._positions = {
            name: names.position(name) for name in [*columns, *groupings, *filter(None, [id_column])]
        }
        for name, position in self._positions.items():
            if fault := grid.headers[position].fault:
                raise Refusal(f"{grid.name}, column '{name}': {fault}")
        measured = [self._positions[name] for name, column in columns.items() if column.type != "category"]
        self._decimals = likely_decimals(grid, settings, measured, self._like)
        worded = [
            name
            for name, column in columns.items()
            if column.type in ("category", "date") or column.date_format
        ]
        self._request = Request(
            sorted(set(self._positions.values())) or [0],
            self._decimals.for_parser,
            verbatim={self._positions[name] for name in [*worded, *groupings]},
            ids=self._positions[id_column] if id_column else None,
        )
        self.pieces: Sequence[Piece] = grid.pieces(self._request)
        self._length = sum(map(len, self.pieces))
        self.is_held = 8 * self._length * len(self._request.positions) <= HELD_BYTES
        if self.is_held:
            self.pieces = list(self._fetch(self._request.positions))
        self._totals: Integers = np.empty(0, np.int64)

    def spec(self, group: str | None = None) -> ReadSpec:
        """With `group`, a doubt about a row of another group is let pass."""
        repairs = [*self._grid.repairs, *self._leave_out_totals(group)]
        for name, position in self._positions.items():
            header = self._grid.headers[position]
            repairs += [repair("name_matched", column=name, header=header.name)] * (header.name != name)
            repairs += [repair(header.repair, column=header.name)] if header.repair else []
        surveys = {name: self._survey(name, variable) for name, variable in self._columns.items()}
        columns = {name: self._column(survey) for name, survey in surveys.items()}
        of_groups = {name: self._survey(name, variable) for name, variable in self._groupings.items()}
        groupings = {name: look_at_labels(survey) for name, survey in of_groups.items()}
        all_surveys = [*surveys.values(), *of_groups.values()]
        self._refuse_markers_of_two_meanings(all_surveys)
        repairs += [found for survey in all_surveys for found in survey.repairs]
        is_plain = all(survey.is_plain for survey in all_surveys) and all(
            found.code in _HARMLESS for found in repairs
        )
        origin = self._origin({**groupings, **columns}, is_plain)
        distinct = tuple({repr(found): found for found in repairs}.values())
        return ReadSpec(origin, self._positions, columns, groupings, self._id_column, self._totals, distinct)

    def _fetch(self, positions: Sequence[int]) -> Iterator[RawRows]:
        return (rows for piece in self.pieces for rows in piece.fetch(positions))

    def _cells(self, position: int) -> Iterator[tuple[Integers, pa.Array]]:
        for rows in self._fetch([position]):
            rows = RawRows(rows.row_numbers, {position: rows.columns[position]}).without(self._totals)
            yield rows.row_numbers, rows.columns[position]

    def _survey(self, name: str, variable: Variable) -> Survey:
        position, markers = self._positions[name], Markers.of(self._settings, variable)
        precedent = self._like.conventions.get(name) if self._like else None
        header = self._grid.headers[position]
        return Survey(
            self._grid.name, name, header, variable, markers, partial(self._cells, position), precedent
        )

    def _column(self, survey: Survey) -> ColumnSpec:
        spec, position = look_at_column(survey, self._decimals), self._positions[survey.name]
        if not isinstance(spec, NumberSpec):
            return spec
        survey.is_plain &= not spec.markers.numbers
        if survey.top.type == pa.float64() and self._request.decimal in _marks_in(self._grid, [position]):
            spec = replace(spec, decimal=self._request.decimal)  # the parser has converted these
            if spec.decimal == ",":
                survey.report("decimal_comma")
        if survey.precedent or survey.variable.missing is not None:
            return replace(spec, suspects=survey.precedent.suspects if survey.precedent else ())
        extremes = self._grid.extremes(position)
        if extremes and not any(map(codes.looks_like_a_code, extremes)):
            return spec
        return replace(
            spec,
            suspects=codes.suspects_in(lambda: (spec.read(cells).values for _, cells in survey.batches())),
        )

    def _refuse_markers_of_two_meanings(self, surveys: list[Survey]) -> None:
        """NA was kept as a label. Does a column of numbers use it for a missing value?"""
        for survey in surveys:
            for found in survey.repairs:
                if found.code != "marker_kept" or survey.precedent:
                    continue
                marker, positions = str(found.statement.facts["marker"]), self._request.positions
                for piece in self._grid.pieces(Request(positions, verbatim=positions)):
                    for cells in (
                        cells for rows in piece.fetch(positions) for cells in rows.columns.values()
                    ):
                        texts = arrow.encode(cells)[1].to_pylist()
                        if any(map(is_value, texts[:20])) and marker in map(tidy, texts):
                            raise survey.refusal(
                                f"'{marker}' could be one of its labels, but other columns use it for a "
                                f"missing value. If it does so here too, set data.missing: [{marker}]. "
                                f"If it is a label, set {survey.setting('missing: []')}."
                            )

    def _origin(self, specs: Mapping[str, ColumnSpec], is_plain: bool) -> Origin:
        grid = self._grid
        if whole := grid.extracted_from:
            return replace(whole, reading={**whole.reading, "rows_sha256": grid.sha256()})
        conventions = {name: spec.convention for name, spec in specs.items()}
        reading = dict(grid.reading)
        marks = {convention.decimal for convention in conventions.values() if convention.decimal}
        if len(marks) == 1:
            reading["decimal"] = marks.pop()
        header = grid.top_rows[int(reading["header_row"]) - 1] if grid.top_rows else []
        names = {" ".join(cell.split()) for cell in header}
        if not is_plain or self._settings.last_row or (header and not names >= self._positions.keys()):
            reading["cells"] = "repaired"
        return Origin(grid.name, grid.sha256(), reading, conventions)

    def _leave_out_totals(self, group: str | None) -> Iterator[Finding]:
        grid, settings = self._grid, self._settings
        positions = [at for at, header in enumerate(grid.headers) if not header.fault]
        if self._length * len(positions) > _SMALL_TABLE:  # labels of totals stand in the first columns
            positions = sorted({*positions[:3], *self._request.positions})
        if settings.totals == "keep" or grid.extracted_from or not self._may_have_totals(positions):
            return
        rows = RawRows.joined(list(self._fetch(self._request.positions)))
        unused = Request([at for at in positions if at not in rows.columns], self._request.decimal)
        if unused.positions:
            rows = RawRows(
                rows.row_numbers, {**rows.columns, **grid.rows_at(unused, rows.row_numbers).columns}
            )
        columns = rough_columns(grid, rows, settings, self._decimals)
        used = [self._positions[name] for name, column in self._columns.items() if column.type != "category"]
        totals = Totals(columns, used, rows.row_numbers)
        is_open = ~self._settled_by_name(totals, rows.row_numbers)
        dropped = totals.proven & is_open
        doubtful, kept = totals.doubtful & is_open & ~dropped, totals.look_alike & is_open & ~dropped
        if group is not None:
            of_groups = (rows.columns[self._positions[name]] for name in self._groupings)
            texts = [
                [loose_form(text or "") for text in arrow.to_texts(cells).to_pylist()] for cells in of_groups
            ]
            doubtful &= (np.array(texts) == loose_form(group)).any(axis=0)
        if settings.totals == "drop":
            dropped, kept = dropped | doubtful | kept, np.zeros_like(kept)
        elif doubtful.any():
            raise self._doubt(rows.where(np.flatnonzero(doubtful)))
        self._totals = rows.row_numbers[dropped]
        yield from self._findings(totals, rows.row_numbers, dropped, kept, used)

    def _may_have_totals(self, positions: list[int]) -> bool:
        if self._length * len(self._grid.headers) <= _SMALL_TABLE:
            return True
        first = next(self._fetch(self._request.positions[:1])).row_numbers[:_EDGE_ROWS]
        *_, last = self.pieces[-1].fetch(self._request.positions[:1])
        edges = np.union1d(first, last.row_numbers[-_EDGE_ROWS:])
        rows = self._grid.rows_at(Request(positions, self._request.decimal), edges)
        for column in rough_columns(self._grid, rows, self._settings, self._decimals).values():
            texts = column.levels if isinstance(column, Categories) else column.unreadable.values()
            if any((match := LABEL.match(text)) and match.lastgroup != "statistic" for text in texts):
                return True
            sizes = np.empty(0) if isinstance(column, Categories) else np.abs(np.nan_to_num(column.values))
            if len(sizes) > 2 and max(sizes[0], sizes[-1]) > 20 * max(sizes[1:-1]):
                return True
        return False

    def _settled_by_name(self, totals: Totals, row_numbers: Integers) -> Booleans:
        """The rows that the config deals with: it excludes them, or `where` names each of their labels."""
        excluded = {exclusion.id.strip() for exclusion in self._settings.exclude}
        numbers = [
            int(name) for name in excluded if re.fullmatch("[0-9]{1,18}", name) and not self._settings.id
        ]
        is_excluded = np.isin(row_numbers, numbers)
        is_named, is_unnamed = np.zeros_like(is_excluded), np.zeros_like(is_excluded)
        compared = set(_labels_compared(self._settings.where))
        for label in totals.labels:
            is_excluded[label.rows] |= label.text in excluded
            if (name_key(self._grid.headers[label.column].name), loose_form(label.text)) in compared:
                is_named[label.rows] = True
            elif (totals.proven | totals.doubtful)[label.rows].all():
                is_unnamed[label.rows] = True
        return is_excluded | (is_named & ~is_unnamed)

    def _doubt(self, rows: RawRows) -> Refusal:
        cells = (tidy(arrow.to_texts(rows.columns[at][:1])[0].as_py() or "") for at in sorted(rows.columns))
        others = f" The same goes for row {listing(rows.row_numbers[1:])}." if len(rows) > 1 else ""
        return Refusal(
            f"{self._grid.name}, row {rows.row_numbers[0]} ({', '.join(filter(None, cells))[:80]}) may be a "
            f"total or another summary of the other rows.{others} Set data.totals to drop if it is, or to "
            "keep if it is an observation.",
            ("data", "totals"),
        )

    def _findings(
        self, totals: Totals, row_numbers: Integers, dropped: Booleans, kept: Booleans, used: list[int]
    ) -> Iterator[Finding]:
        def names(rows: Iterable[int]) -> RowNames:
            return RowNames(tuple(str(row_numbers[row]) for row in rows))

        def columns(positions: Iterable[int]) -> tuple[str, ...]:
            return tuple(self._grid.headers[position].name or str(position + 1) for position in positions)

        labels = {row: label for label in reversed(totals.labels) for row in label.rows.tolist()}
        if rows := [row for row in np.flatnonzero(dropped).tolist() if row in labels]:
            texts, [column] = (
                tuple(dict.fromkeys(labels[row].text for row in rows)),
                columns([labels[rows[0]].column]),
            )
            yield repair("total_row", rows=names(rows), count=len(rows), labels=texts, column=column)
        if rows := [row for row in np.flatnonzero(dropped).tolist() if row not in labels]:
            summed = columns(totals.summed_columns.get(rows[0], used))
            yield repair(
                "unlabelled_total", "warning", _KEEP, rows=names(rows), count=len(rows), columns=summed
            )
        for row in np.flatnonzero(kept).tolist():
            if row in totals.summed_columns:
                yield repair(
                    "equals_sum",
                    "note",
                    _DROP,
                    rows=names([row]),
                    column=columns(totals.summed_columns[row])[0],
                )
            else:
                text, [column] = labels[row].text, columns([labels[row].column])
                yield repair(
                    "named_like_total", "warning", _DROP, rows=names([row]), label=text, column=column
                )


def _labels_compared(where: str | None) -> Iterator[tuple[str, str]]:
    """Each column that `where` compares with a text, and that text."""
    with suppress(Refusal):  # a lone column's name need not parse
        for node in walk(parse(where)) if where else ():
            for part in walk(node) if precedence(node) == COMPARISON else ():
                if isinstance(part, Text):
                    yield from ((name_key(name), loose_form(part.value)) for name in names_in(node))


def rough_columns(grid: Grid, rows: RawRows, settings: Data, decimals: Decimals) -> dict[int, Column]:
    """The columns as well as they can be read without a refusal."""
    markers, columns = Markers.of(settings, Variable()), {}
    for position, cells in sorted(rows.columns.items()):
        if arrow.family(cells.type) != "other":
            header, batches = grid.headers[position], partial(iter, [(rows.row_numbers, cells)])
            columns[position] = rough_column(
                Survey(grid.name, header.name, header, Variable(), markers, batches), decimals
            )
    return columns


def likely_decimals(grid: Grid, settings: Data, used: Sequence[int], like: Origin | None) -> Decimals:
    """What 1.234 and 1,234 mean, by the best evidence that there is."""
    marks = {settings.decimal} if settings.decimal else _marks_in(grid, used)
    if not marks and like and "decimal" in like.reading:
        marks = {str(like.reading["decimal"])}
    if marks:
        return Decimals(settings.decimal, dict.fromkeys(".,", marks.pop()) if len(marks) == 1 else {})
    marks, delimiter = _marks_in(grid, range(len(grid.headers))), grid.reading.get("delimiter")
    if "," not in marks and any(re.search("[가-힣]", header.name) for header in grid.headers):
        return Decimals(None, dict.fromkeys(".,", "."))  # Korea has no decimal comma
    if marks == {","} and delimiter != ",":  # else an unused "1,2" is likelier a list than a number
        return Decimals(None, dict.fromkeys(".,", ","))
    # An unused 8.30 or 1.1 may be a time or an item's number, so it cannot outweigh such signs.
    if delimiter == ";" or any(may_be_grouped(_top_of(grid, position)) for position in used):
        return Decimals(None, {})
    if marks == {"."}:
        return Decimals(None, dict.fromkeys(".,", "."))
    return Decimals(None, {".": "."} if delimiter == "," or not marks else {})


def _top_of(grid: Grid, position: int) -> list[str]:
    return [row[position] for row in grid.top_rows[grid.rows_above :] if position < len(row)]


def _marks_in(grid: Grid, positions: Iterable[int]) -> set[str]:
    return {mark for position in positions for mark in proven_marks(_top_of(grid, position))}
