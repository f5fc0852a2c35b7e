"""Rows to predict at, put in the terms of the fitted design."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from regreport.arrays import Booleans, Integers
from regreport.config.settings import Data, Variable
from regreport.engine.summaries import Extent
from regreport.errors import Refusal, blame, did_you_mean, listing
from regreport.formula.evaluate import Dates, Frame, Labels, Series, matching_level
from regreport.formula.syntax import names_in
from regreport.model.groups import with_known_groups
from regreport.model.plan import Plan
from regreport.model.sample import Sample
from regreport.model.study import Study
from regreport.model.values import (
    is_missing,
    kind_of,
    place,
    refuse_bad_cells,
    refuse_undefined,
    series_of,
    shown,
)
from regreport.reading import Source, open_source, read_records
from regreport.reading.cells.spelling import symbol_of
from regreport.reading.table import Categories, Numbers, Table


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    positions: Integers  # of the rows that have every predictor
    frame: Frame  # of those rows; columns other than predictors may have missing values
    levels: list[Integers] | None = None  # of each absorbed effect

    def __len__(self) -> int:
        return len(self.positions)

    def place(self, row: int) -> str:
        return place(self.table, int(self.positions[row]))


def read_listed_rows(plan: Plan, fitted: Table, source: Source) -> Table | None:
    """predict.rows, typed like the fitted columns."""
    records = []
    for index, row in enumerate(plan.config.predict.rows):
        with blame("predict", "rows", index):
            records.append({source.resolve(name): value for name, value in row.items()})
            needed = dict.fromkeys([*plan.formula.predictors, *plan.formula.absorbed_columns])
            if lacking := [name for name in needed if name not in records[-1]]:
                raise Refusal(f"This row needs a value for {listing(lacking)}.")
    if not records:
        return None
    given = {name for record in records for name in record}
    columns = _like_fitted(plan, fitted, given.__contains__)
    labelled = _like_groupings(plan, given.__contains__)
    with blame("predict", "rows"):
        cells = [{name: record.get(name, "") for name in columns | labelled} for record in records]
        labels = read_records(cells, labelled).columns if labelled else {}
        table = replace(read_records(cells, columns), groupings=labels)  # type: ignore[arg-type]
        return with_known_groups(table, fitted, plan)


def read_prediction_file(plan: Plan, fitted: Table, folder: Path) -> Table | None:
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

        def has(name: str | None) -> bool:
            with suppress(Refusal):
                return bool(name and source.resolve(name))
            return False

        if not all(map(has, names_in(plan.formula.response))):  # scenarios, where Average is one to predict
            source = source.keeping_totals()
        groupings = _like_groupings(plan, has)
        id_column = plan.id if has(plan.id) else None
        table = source.read(_like_fitted(plan, fitted, has), groupings, id_column, like=fitted)
        return with_known_groups(table, fitted, plan)


def _like_fitted(plan: Plan, fitted: Table, is_given: Callable[[str], bool]) -> dict[str, Variable]:
    """The predictors, and the columns of the response and the weights where the new rows have them."""
    optional = names_in(plan.formula.response, *filter(None, [plan.weights]))
    return {
        name: plan.variable(name).model_copy(update={"type": kind_of(fitted.columns[name])})
        for name in [*plan.formula.predictors, *filter(is_given, optional)]
    }


def _like_groupings(plan: Plan, is_given: Callable[[str], bool]) -> dict[str, Variable]:
    """The absorbed effects, and the groups of `by` where the new rows have them."""
    optional = [plan.by] if plan.by and is_given(plan.by) else []
    return {
        name: plan.variable(name).model_copy(update={"type": "category"})
        for name in [*plan.formula.absorbed_columns, *optional]
    }


def adopt_rows(table: Table, study: Study) -> NewRows:
    design = study.design
    complete: Booleans = np.ones(len(table), dtype=bool)
    for name in table.columns:
        refuse_bad_cells(table, name, complete)
        _refuse_other_unit(table, name, design.sample)
    for name in design.coding.variables:
        complete &= ~is_missing(table.columns[name])
    for name in design.formula.absorbed_columns:
        complete &= ~is_missing(table.groupings[name])
    positions = np.flatnonzero(complete)
    written = {name: series_of(column, positions, None) for name, column in table.columns.items()}
    frame = {name: _like(design.sample.template[name], series) for name, series in written.items()}
    rows = NewRows(table, positions, frame)
    for factor in design.coding.factors if len(rows) else []:
        refuse_undefined(factor.node, frame, rows.place)
    for category in design.coding.categories:
        if (unseen := category.codes(frame) < 0).any():
            row = int(unseen.argmax())
            value = str(shown(written[category.variables[0]], row))
            raise Refusal(
                f"{rows.place(row)}: the fitted rows have no '{value}' in '{category.name}', so the model "
                f"cannot predict there. {did_you_mean(value, category.levels)}"
            )
    return replace(rows, levels=_fitted_levels(rows, study)) if study.fit.absorbed else rows


def _fitted_levels(rows: NewRows, study: Study) -> list[Integers]:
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
    levels = effects.codes_of(replace(table, groupings=recoded))
    for effect, codes in zip(effects.absorbed, levels, strict=True):
        if (codes < 0).any():
            row = int(codes.argmin())
            value = ":".join(
                table.groupings[name].levels[table.groupings[name].codes[row]] for name in effect
            )
            raise Refusal(
                f"{rows.place(row)}: the fitted rows have no '{value}' in '{':'.join(effect)}', so its fixed "
                "effect is unknown and the model cannot predict there."
            )
    return levels


def _refuse_other_unit(table: Table, name: str, fitted: Sample) -> None:
    old, new = fitted.table.columns[name], table.columns[name]
    if not (isinstance(old, Numbers) and isinstance(new, Numbers)) or old.unit == new.unit:
        return
    start = f"{table.origin.name}: '{name}' is in {new.unit or 'bare numbers'}, but the fitted rows are in"
    if old.unit and new.unit:
        if symbol_of(old.unit) != symbol_of(new.unit):
            raise Refusal(f"{start} {old.unit}. Convert it.")
        return
    old_values, new_values = fitted.used.numbers[name], Extent.of(new.values)
    bare, marked = (new_values, old_values) if old.unit else (old_values, new_values)
    if "%" in (old.unit, new.unit) and 0 < bare.maximum <= 1 < marked.minimum:
        raise Refusal(
            f"{start} {old.unit or 'bare numbers'}. The bare ones may be fractions, as a workbook stores 12% "
            "as 0.12. Write the new rows as the fitted ones are written."
        )


def _like(fitted: Series, new: Series) -> Series:
    if isinstance(fitted, Dates) and isinstance(new, Dates):
        return Dates(new.days, fitted.origin)
    if isinstance(fitted, Labels) and isinstance(new, Labels):
        meant = list(map(fitted.meant_by, new.levels))
        codes = {level: code for code, level in enumerate(dict.fromkeys([*fitted.levels, *meant]))}
        recoded = np.array([*(codes[level] for level in meant), -1])[new.codes]
        return replace(fitted, codes=recoded, levels=tuple(codes))
    return new
