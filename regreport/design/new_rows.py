"""Rows to predict at, put in the terms of the fitted design."""

from dataclasses import dataclass

import numpy as np

from regreport.arrays import Booleans, Integers
from regreport.config.settings import Variable
from regreport.data.table import Table
from regreport.design.matrix import Design
from regreport.design.plan import Plan
from regreport.design.values import is_missing, place, refuse_bad_cells, refuse_undefined, series_of, shown
from regreport.errors import Refusal, did_you_mean
from regreport.expression.evaluate import Dates, Frame, Labels, Series, matching_level


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    positions: Integers  # of the rows that have every predictor
    frame: Frame  # of those rows; columns other than predictors may have missing values

    def __len__(self) -> int:
        return len(self.positions)

    def place(self, row: int) -> str:
        return place(self.table, int(self.positions[row]))


def read_like_fitted(name: str, plan: Plan, design: Design) -> Variable:
    """Settings that make a new file's column the same kind of thing as the fitted one."""
    fitted = design.sample.frame[name]
    kind = "category" if isinstance(fitted, Labels) else "date" if isinstance(fitted, Dates) else "number"
    return plan.variable(name).model_copy(update={"type": kind})


def adopt_rows(table: Table, design: Design) -> NewRows:
    complete: Booleans = np.ones(len(table), dtype=bool)
    for name in table.columns:
        refuse_bad_cells(table, name, complete)
    for name in design.coding.variables:
        complete &= ~is_missing(table.columns[name])
    positions = np.flatnonzero(complete)
    written = {name: series_of(column, positions) for name, column in table.columns.items()}
    frame = {name: _like(design.sample.frame[name], series) for name, series in written.items()}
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
    return rows


def _like(fitted: Series, new: Series) -> Series:
    if isinstance(fitted, Dates) and isinstance(new, Dates):
        return Dates(new.days, fitted.origin)
    if isinstance(fitted, Labels) and isinstance(new, Labels):
        meant = [matching_level(level, fitted.levels) or level for level in new.levels]
        codes = {level: code for code, level in enumerate(dict.fromkeys([*fitted.levels, *meant]))}
        return Labels(np.array([*(codes[level] for level in meant), -1])[new.codes], tuple(codes))
    return new
