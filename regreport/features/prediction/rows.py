"""Rows to predict at, put in the terms of the fitted design."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.config.settings import ColumnKind, Data, Variable
from regreport.engine.summaries import Extent
from regreport.errors import Refusal, blame, did_you_mean, listing
from regreport.features.groups.split import with_known_groups
from regreport.features.prediction.records import Obstacle, Unpredicted
from regreport.formula.definitions import is_shift, with_inputs
from regreport.formula.evaluate import Dates, Frame, Labels, Series, evaluate, matching_level
from regreport.formula.syntax import Node, names_in
from regreport.model.computed import table_with_computed
from regreport.model.plan import Plan, computed_named, has_column
from regreport.model.study import Study
from regreport.model.values import (
    LARGEST,
    cells,
    is_faulty,
    is_missing,
    kind_of,
    place,
    refuse_bad_cells,
    refuse_faults,
    refuse_undefined,
    series_of,
    shown,
)
from regreport.reading import Source, open_source, read_records
from regreport.reading.cells.spelling import symbol_of
from regreport.reading.table import Categories, Column, DataTable, Numbers


@dataclass(frozen=True, eq=False)
class RowsToPredict:
    table: DataTable
    positions: Integers  # of the rows that can be predicted
    frame: Frame  # of those rows; columns other than predictors may have missing values
    levels: list[Integers] | None = None  # of each absorbed effect
    unpredicted: list[Unpredicted] = field(default_factory=list)  # the table's other rows

    def __len__(self) -> int:
        return len(self.positions)

    def place(self, row: int) -> str:
        return place(self.table, int(self.positions[row]))

    def without(
        self,
        is_blocked: Booleans,
        reason: Obstacle,
        column: str | None = None,
        cell_at: Callable[[int], str | None] = lambda row: None,
    ) -> "RowsToPredict":
        """`cell_at` takes a place among these rows."""
        if not is_blocked.any():
            return self
        numbers, kept = self.table.row_numbers[self.positions], np.flatnonzero(~is_blocked)
        blocked = np.flatnonzero(is_blocked).tolist()
        return RowsToPredict(
            self.table,
            self.positions[kept],
            {name: series[kept] for name, series in self.frame.items()},
            self.levels and [codes[kept] for codes in self.levels],
            self.unpredicted
            + [Unpredicted(int(numbers[row]), reason, column, cell_at(row)) for row in blocked],
        )


@dataclass(frozen=True)
class _Supply:
    """Which columns new rows give, and which are computed from those."""

    plan: Plan
    is_given: Callable[[str], bool]

    def inputs(self, names: Iterable[str]) -> list[str]:
        """The columns to read for these. A lag must be given, since new rows have no neighbours."""
        read = [name for name, node in self.plan.computed.items() if self.is_given(name) or is_shift(node)]
        found = with_inputs(self.plan.computed, names, known=read)
        return [name for name in found if name in read or name not in self.plan.computed]

    def has(self, name: str) -> bool:
        return all(map(self.is_given, self.inputs([name])))

    @property
    def lacking(self) -> list[str]:
        formula = self.plan.formula
        inputs = self.inputs([*formula.predictors, *formula.absorbed_columns])
        return [name for name in inputs if not self.is_given(name)]

    @property
    def wanted(self) -> list[str]:
        """The predictors, any response and weights that the rows have, and groupings that are computed."""
        optional = names_in(self.plan.formula.response, *filter(None, [self.plan.weights]))
        computed_groupings = filter(self._is_computed, self.grouped)
        return [*self.plan.formula.predictors, *filter(self.has, optional), *computed_groupings]

    @property
    def grouped(self) -> list[str]:
        """The absorbed effects, and the groups of `by` where the new rows have them."""
        return [*self.plan.formula.absorbed_columns, *filter(self.has, filter(None, [self.plan.by]))]

    def columns(self, fitted: DataTable) -> dict[str, Variable]:
        return {name: self._typed(name, kind_of(fitted.columns[name])) for name in self.inputs(self.wanted)}

    def groupings(self) -> dict[str, Variable]:
        return {name: self._typed(name, "category") for name in self.grouped if not self._is_computed(name)}

    def completed(self, table: DataTable) -> DataTable:
        needed = with_inputs(self.plan.computed, self.wanted, known=table.columns)
        definitions = {
            name: node
            for name, node in self.plan.computed.items()
            if name in needed and name not in table.columns
        }
        return table_with_computed(self.plan, definitions, table)

    def _is_computed(self, name: str) -> bool:
        return name in self.plan.computed and not self.is_given(name)

    def _typed(self, name: str, kind: ColumnKind) -> Variable:
        return self.plan.variable(name).model_copy(update={"type": kind})


class _FutureSupply(_Supply):
    """The coming values for a forecast, which continues the time and the lags itself."""

    @property
    def lacking(self) -> list[str]:
        return []

    @property
    def wanted(self) -> list[str]:
        plan = self.plan
        names = with_inputs(plan.computed, [*plan.formula.predictors, *filter(None, [plan.order_by])])
        return [name for name in names if self.is_given(name) and not is_shift(plan.computed.get(name))]

    def completed(self, table: DataTable) -> DataTable:
        return table


def _supply(plan: Plan, is_given: Callable[[str], bool]) -> _Supply:
    return _FutureSupply(plan, is_given) if plan.config.predict.periods else _Supply(plan, is_given)


def _about_lags(plan: Plan, lacking: Iterable[str]) -> str:
    lag = next((name for name in lacking if is_shift(plan.computed.get(name))), None)
    return f" New rows are no part of the series, so give a lag under its own name, '{lag}'." if lag else ""


def read_listed_rows(plan: Plan, fitted: DataTable, source: Source) -> DataTable | None:
    """predict.rows, typed like the fitted columns."""

    def resolve(name: str) -> str:
        return computed_named(plan.computed, name) or source.resolve(name)

    records = []
    for index, row in enumerate(plan.config.predict.rows):
        with blame("predict", "rows", index):
            records.append({resolve(name): value for name, value in row.items()})
            if lacking := _supply(plan, records[-1].__contains__).lacking:
                raise Refusal(f"This row needs a value for {listing(lacking)}.{_about_lags(plan, lacking)}")
    if not records:
        return None
    supply = _supply(plan, {name for record in records for name in record}.__contains__)
    columns, labelled = supply.columns(fitted), supply.groupings()
    with blame("predict", "rows"):
        texts = [{name: record.get(name, "") for name in columns | labelled} for record in records]
        labels = read_records(texts, labelled).columns if labelled else {}
        table = replace(read_records(texts, columns, fitted), groupings=labels)  # type: ignore[arg-type]
        return with_known_groups(supply.completed(table), fitted, plan)


def read_prediction_file(plan: Plan, fitted: DataTable, folder: Path) -> DataTable | None:
    config = plan.config
    if not config.predict.path:
        return None
    with blame("predict", "path"):
        data = config.data
        settings = Data(
            path=config.predict.path,
            missing=data.missing,
            flags=data.flags,
            decimal=data.decimal,
            totals=data.totals,
        )
        source = open_source(settings, folder, formula=config.model.formula)
        supply = _supply(plan, partial(has_column, source))
        if advice := _about_lags(plan, supply.lacking):
            raise Refusal(
                f"{Path(config.predict.path).name} has no column for {listing(supply.lacking)}.{advice}"
            )
        has_response = all(map(supply.has, names_in(plan.formula.response)))
        if not has_response:  # scenarios, where Average is one to predict
            source = source.keeping_totals()
        id_column = plan.id if plan.id and has_column(source, plan.id) else None
        table = source.read(supply.columns(fitted), supply.groupings(), id_column, like=fitted)
        return with_known_groups(supply.completed(table), fitted, plan)


def adopt_rows(table: DataTable, study: Study, is_strict: bool) -> RowsToPredict:
    """A row that cannot be predicted is set aside with its cell. If `is_strict`, only an incomplete one is,
    and any other is refused."""
    design, template = study.design, study.design.sample.template
    inputs = with_inputs(study.plan.computed, design.coding.variables)
    every_row: Booleans = np.ones(len(table), dtype=bool)
    for name in table.columns:
        if is_strict or name not in inputs:
            refuse_bad_cells(table, name, every_row)
        refuse_other_unit(table, name, study)
    for name in design.coding.variables if is_strict else ():
        refuse_faults(table, name, every_row)

    written = {
        name: series_of(column, slice(None), None)
        for name, column in table.columns.items()
        if name in template
    }
    frame = {name: _like(template[name], series) for name, series in written.items()}
    rows = RowsToPredict(table, np.arange(len(table)), frame)
    for name in filter(table.columns.__contains__, inputs):
        rows = _with_readable(rows, name)
    for name in [*design.coding.variables, *design.formula.absorbed_columns]:
        rows = _with_a_value(rows, name, {**table.groupings, **table.columns}[name])
    for factor in design.coding.factors:
        rows = _with_defined(rows, factor.node, is_strict)
    for category in design.coding.categories:
        unseen, name = category.codes(rows.frame) < 0, category.variables[0]
        if is_strict and unseen.any():
            row = int(unseen.argmax())
            value = _cell(written[name], rows.positions, row)
            raise Refusal(
                f"{rows.place(row)}: the fitted rows have no '{value}' in '{category.name}', so the model "
                f"cannot predict there. {did_you_mean(value, category.levels)}"
            )
        rows = rows.without(unseen, "new_level", name, partial(_cell, written[name], rows.positions))
    return _with_fitted_levels(rows, study, is_strict) if study.fit.absorbed else rows


def _cell(series: Series, positions: Integers, row: int) -> str:
    value = shown(series, int(positions[row]))
    return value if isinstance(value, str) else f"{value:.15g}"


def _with_readable(rows: RowsToPredict, name: str) -> RowsToPredict:
    column, positions = rows.table.columns[name], rows.positions
    if isinstance(column, Categories):
        return rows
    is_bad = np.isin(positions, list(column.unreadable)) | (np.abs(column.values[positions]) >= LARGEST)

    def cell_at(row: int) -> str:
        return column.unreadable.get(int(positions[row])) or f"{column.values[positions[row]]:g}"

    return rows.without(is_bad, "unreadable", name, cell_at)


def _with_a_value(rows: RowsToPredict, name: str, column: Column) -> RowsToPredict:
    rows = rows.without(is_faulty(rows.table, name)[rows.positions], "undefined", name)
    return rows.without(is_missing(column)[rows.positions], "missing", name)


def _with_defined(rows: RowsToPredict, node: Node, is_strict: bool) -> RowsToPredict:
    if not len(rows):
        return rows
    if is_strict:
        refuse_undefined(node, rows.frame, rows.place)
    values = evaluate(node, rows.frame)
    if not isinstance(values, np.ndarray) or not (names := names_in(node)):
        return rows

    def cells_at(row: int) -> str:
        return ", ".join(_cell(rows.frame[name], np.array([row]), 0) for name in names)

    return rows.without(~(np.abs(values) < LARGEST), "undefined", ", ".join(names), cells_at)


def _with_fitted_levels(rows: RowsToPredict, study: Study, is_strict: bool) -> RowsToPredict:
    table, effects = rows.table.take(rows.positions), study.fit.absorbed
    assert effects is not None
    recoded = {}
    for name in study.design.formula.absorbed_columns:
        new, fitted = table.groupings[name], study.sample.table.groupings[name].levels
        known = {level: code for code, level in enumerate(fitted)}
        match_case = study.plan.variable(name).match_case
        meant = [
            level if level in known else matching_level(level, fitted, match_case) for level in new.levels
        ]
        codes = np.array([known.get(level, -1) if level else -1 for level in meant], dtype=int)
        recoded[name] = Categories(codes[new.codes], fitted)
    rows = replace(rows, levels=effects.codes_of(replace(table, groupings=recoded)))
    for position, effect in enumerate(effects.absorbed):
        assert rows.levels is not None
        unseen, level_at = rows.levels[position] < 0, partial(_level, rows, effect)
        if is_strict and unseen.any():
            row = int(unseen.argmax())
            raise Refusal(
                f"{rows.place(row)}: the fitted rows have no '{level_at(row)}' in '{':'.join(effect)}', so "
                "its fixed effect is unknown and the model cannot predict there."
            )
        rows = rows.without(unseen, "new_level", ":".join(effect), level_at)
    return rows


def _level(rows: RowsToPredict, effect: Iterable[str], row: int) -> str:
    columns = (rows.table.groupings[name] for name in effect)
    return ":".join(column.levels[column.codes[rows.positions[row]]] for column in columns)


def refuse_other_unit(table: DataTable, name: str, study: Study) -> None:
    fitted = study.sample
    old, new = fitted.table.columns[name], table.columns[name]
    if not (isinstance(old, Numbers) and isinstance(new, Numbers)) or old.unit == new.unit:
        return
    start = f"{table.origin.name}: '{name}' is in {new.unit or 'bare numbers'}, but the fitted rows are in"
    if old.unit and new.unit:
        if symbol_of(old.unit) != symbol_of(new.unit):
            raise Refusal(f"{start} {old.unit}. Convert it.")
        return
    old_values = fitted.used.numbers.get(name) or Extent.of(_some_values(study, name))
    new_values = Extent.of(new.values)
    bare, marked = (new_values, old_values) if old.unit else (old_values, new_values)
    if "%" in (old.unit, new.unit) and 0 < bare.maximum <= 1 < marked.minimum:
        raise Refusal(
            f"{start} {old.unit or 'bare numbers'}. The bare ones may be fractions, as a workbook stores 12% "
            "as 0.12. Write the new rows as the fitted ones are written."
        )


def _some_values(study: Study, name: str) -> Floats:
    """Of a column that the fit only computes others from."""
    return np.asarray(cells(study.excerpt.source.table.columns[name]), dtype=float)


def _like(fitted: Series, new: Series) -> Series:
    if isinstance(fitted, Dates) and isinstance(new, Dates):
        return replace(new, origin=fitted.origin, utc_offset=fitted.utc_offset)
    if isinstance(fitted, Labels) and isinstance(new, Labels):
        meant = list(map(fitted.meant_by, new.levels))
        codes = {level: code for code, level in enumerate(dict.fromkeys([*fitted.levels, *meant]))}
        recoded = np.array([*(codes[level] for level in meant), -1])[new.codes]
        return replace(fitted, codes=recoded, levels=tuple(codes))
    return new
