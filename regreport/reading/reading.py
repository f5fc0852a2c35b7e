"""One reading of a grid: fetches the columns in use, interprets them and leaves out rows of totals."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from regreport.config.settings import ColumnKind, Data, Variable
from regreport.findings import Finding
from regreport.reading import arrow
from regreport.reading.cells.columns import read_column, read_grouping
from regreport.reading.cells.context import Context, Conventions
from regreport.reading.cells.numbers import may_be_grouped, proven_marks
from regreport.reading.formats.layout import is_value
from regreport.reading.grid import Block, Cell, Cells, Grid, as_text, repair
from regreport.reading.names import Names
from regreport.reading.table import Column, Numbers, Origin, Table
from regreport.reading.totals import total_rows

_HANGUL = re.compile("[가-힣]")


class Reading:
    def __init__(
        self,
        grid: Grid,
        names: Names,
        settings: Data,
        columns: Mapping[str, Variable],
        groupings: Mapping[str, Variable],
        id_column: str | None,
        like: Table | None,
    ) -> None:
        self._grid, self._settings = grid, settings
        self._columns, self._groupings, self._id_column = columns, groupings, id_column
        wanted = [*columns, *groupings, *filter(None, [id_column])]
        self._positions = {name: names.position(name) for name in wanted}
        self._conventions = Conventions(
            settings.missing,
            settings.decimal,
            self._likely_decimal(str(like.origin.reading.get("decimal", "")) if like is not None else None),
            like.date_orders() if like is not None else {},
            self._marks_missing_with,
        )
        marks = self._conventions.likely_decimal
        self._decimal = next((mark for mark in ",." if marks.get(mark) == mark), None)

    def table(self) -> Table:
        block = self._grid.fetch(self._kinds() or {0: "category"}, self._decimal)
        ids = self._grid.texts(self._positions[self._id_column]) if self._id_column else None
        columns, contexts = self._read_columns(block)
        amounts = {
            self._positions[name]: column.values
            for name, column in columns.items()
            if isinstance(column, Numbers) and not column.is_date
        }
        totals, findings = total_rows(self._grid, block, amounts, self._settings, self._decimal)
        if totals:
            ids = ids and arrow.take(ids, np.delete(np.arange(len(ids)), totals))
            block = block.without(totals)
            columns, contexts = self._read_columns(block)
        groupings = {}
        for name, variable in self._groupings.items():
            contexts.append(self._context(name, variable, block))
            groupings[name] = read_grouping(block.columns[self._positions[name]], contexts[-1])
        marks = {context.decimal for context in contexts} - {None}
        decimal = {"decimal": str(marks.pop())} if len(marks) == 1 else {}
        origin = Origin(self._grid.name, self._grid.sha256(), {**self._grid.reading, **decimal})
        repairs = self._all_repairs([*block.repairs, *findings], contexts)
        return Table(origin, block.row_numbers, columns, groupings, ids, len(totals), repairs)

    def _kinds(self) -> dict[int, ColumnKind | None]:
        kinds: dict[int, ColumnKind | None] = {}
        for name, variable in self._columns.items():
            position = self._positions[name]
            needs_cells = variable.date_format or self._grid.headers[position].value_labels
            kinds[position] = "category" if needs_cells or position in kinds else variable.type
        return kinds | {self._positions[name]: "category" for name in self._groupings}

    def _context(self, name: str, variable: Variable, block: Block) -> Context:
        header = self._grid.headers[self._positions[name]]
        return Context(self._grid.name, name, header, variable, block.row_numbers, self._conventions)

    def _read_columns(self, block: Block) -> tuple[dict[str, Column], list[Context]]:
        contexts = [self._context(name, variable, block) for name, variable in self._columns.items()]
        columns = {}
        for context in contexts:
            position = self._positions[context.name]
            columns[context.name] = read_column(raw := block.columns[position], context)
            if isinstance(raw, Numbers) and self._decimal in self._marks_in([position]):
                context.decimal = self._decimal
                if self._decimal == ",":
                    context.report("decimal_comma")
        return columns, contexts

    def _all_repairs(self, of_rows: list[Finding], contexts: list[Context]) -> tuple[Finding, ...]:
        repairs = [*self._grid.repairs, *of_rows]
        for name, position in self._positions.items():
            header = self._grid.headers[position]
            if header.name != name:
                repairs.append(repair("name_matched", column=name, header=header.name))
            repairs += header.repairs
        repairs += [found for context in contexts for found in context.repairs]
        return tuple({repr(found): found for found in repairs}.values())

    def _top_of(self, position: int) -> list[Cell]:
        rows = self._grid.top_rows[int(self._grid.reading.get("header_row", 0)) :]
        return [row[position] for row in rows if position < len(row)]

    def _marks_in(self, positions: Iterable[int]) -> set[str]:
        return {mark for position in positions for mark in proven_marks(self._top_of(position))}

    def _likely_decimal(self, usual: str | None) -> dict[str, str]:
        """What 1.234 and 1,234 mean, by the best evidence that there is."""
        used = [self._positions[name] for name, v in self._columns.items() if v.type != "category"]
        marks = {self._settings.decimal} if self._settings.decimal else self._marks_in(used)
        if len(marks) > 1:
            return {}
        if mark := next(iter(marks), usual):
            return dict.fromkeys(".,", mark)
        marks = self._marks_in(range(len(self._grid.headers)))
        delimiter = self._grid.reading.get("delimiter")
        if "," not in marks and any(_HANGUL.search(header.name) for header in self._grid.headers):
            return dict.fromkeys(".,", ".")  # Korea has no decimal comma
        if marks == {","} and delimiter != ",":  # else an unused "1,2" is likelier a list than a number
            return dict.fromkeys(".,", ",")
        # An unused 8.30 or 1.1 may be a time or an item's number, so it cannot outweigh such signs.
        if delimiter == ";" or any(may_be_grouped(self._top_of(position)) for position in used):
            return {}
        if marks == {"."}:
            return dict.fromkeys(".,", ".")
        return {".": "."} if delimiter == "," or not marks else {}

    def _marks_missing_with(self, marker: str) -> bool:
        """Whether a column of numbers holds this marker."""
        positions = {self._positions[name] for name in self._columns}
        for cells in self._grid.fetch(dict.fromkeys(positions, "category")).columns.values():
            values = cells.values if isinstance(cells, Cells) else []
            if any(map(is_value, values[:20])) and marker in map(as_text, values):
                return True
        return False
