"""predict.rows and predict.path, as results and findings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from regreport.arrays import defined
from regreport.contrasts.predictions import INTERVAL_FIELDS, Predictions
from regreport.contrasts.response import split_transform
from regreport.errors import Refusal, blame, listing
from regreport.features.prediction.records import PredictedFile, Prediction, PredictionColumns
from regreport.features.prediction.rows import RowsToPredict, adopt_rows
from regreport.features.validation.scoring import falls_short
from regreport.findings import Finding, notice
from regreport.formula.evaluate import iso_date
from regreport.model.study import Study
from regreport.plot_data.clouds import Points, cloud_of_points
from regreport.reading.table import Categories, Column, DataTable
from regreport.results.plot_data import Band, Cloud, PredictedRows

ROWS_SHOWN = 12
_ORIGINAL_FIELDS = (
    "original_median",
    "original_ci_low",
    "original_ci_high",
    "original_pi_low",
    "original_pi_high",
)

MAX_IN_SEQUENCE = 120


async def predict_listed(study: Study, table: DataTable | None) -> list[Prediction]:
    if table is None:
        return []
    with blame("predict", "rows"):
        rows, predictions = await _predict_at(study, table)
        if len(rows) < len(table):
            raise Refusal("Every row to predict needs a value for each predictor.")
    matrix, _ = study.design.coding.trial_matrix(rows.frame, len(rows))
    marks = (await study.influence.rests_on_one_row(matrix.high[:, study.fit.basis.kept])).tolist()
    return [replace(predictions.record(row), rests_on_one_row=mark) for row, mark in enumerate(marks)]


async def predict_file(
    study: Study, table: DataTable | None
) -> tuple[PredictedFile | None, PredictionColumns | None]:
    if table is None:
        return None, None
    with blame("predict", "path"):
        rows, predictions = await _predict_at(study, table)
    summary = PredictedFile(
        name=table.origin.name,
        sha256=table.origin.sha256,
        rows=len(table),
        incomplete=len(table) - len(rows),
        extrapolating=int(predictions.extrapolates.sum()),
        accuracy=predictions.accuracy(),
        first_rows=[_file_row(rows, predictions, row) for row in range(min(len(rows), ROWS_SHOWN))],
        total_rows=table.total_rows,
    )
    return summary, _columns(study, rows, predictions)


def _file_row(rows: RowsToPredict, predictions: Predictions, row: int) -> Prediction:
    name = None if rows.table.ids is None else rows.table.row_name(int(rows.positions[row]))
    observed = None if predictions.observed is None else defined(predictions.observed[row])
    return replace(predictions.record(row), id=name, observed=observed)


async def _predict_at(study: Study, table: DataTable) -> tuple[RowsToPredict, Predictions]:
    rows = adopt_rows(table, study)
    predictions = await Predictions.at(study, rows.frame, len(rows), rows.levels)
    if (unknown := np.isnan(predictions.intervals[0])).any():
        place = rows.place(int(unknown.argmax()))
        if study.fit.absorbed and not study.aliased:
            raise Refusal(
                f"{place}: the fitted rows have no such combination of levels, nor any that links them."
            )
        if not study.aliased:
            raise Refusal(f"{place}: a product of its values is beyond 1e100, the limit.")
        raise Refusal(
            f"{place}: the fitted rows have no such combination of values, so "
            f"the model cannot predict there (it could not estimate {listing(study.aliased)})."
        )
    return rows, predictions


def _columns(study: Study, rows: RowsToPredict, predictions: Predictions) -> PredictionColumns:
    table = rows.table

    def for_every_row(values: Any, empty: Any) -> Any:
        full = np.full(len(table), empty)
        full[rows.positions] = values
        return full

    outputs = dict(zip(INTERVAL_FIELDS, predictions.intervals, strict=True))
    if split_transform(study.design.response)[0]:
        outputs |= zip(_ORIGINAL_FIELDS, predictions.original_intervals, strict=True)
    computed = {name: for_every_row(values, np.nan) for name, values in outputs.items()}
    computed["extrapolates"] = for_every_row(
        np.where(predictions.extrapolates, "true", "false"), None
    ).tolist()
    ids = None if table.ids is None else table.ids.to_pylist()
    observed = None if predictions.observed is None else for_every_row(predictions.observed, np.nan)
    given = {} if ids is None else {str(study.plan.id): ids}
    given |= {name: _cells(column) for name, column in table.columns.items()}
    given |= {name: _cells(table.groupings[name]) for name in study.design.formula.absorbed_columns}
    taken = {"row", *computed}
    inputs = {f"{name} (input)" if name in taken else name: cells for name, cells in given.items()}
    return PredictionColumns({"row": table.row_numbers, **inputs, **computed}, ids, observed)


def _cells(column: Column) -> Any:
    if isinstance(column, Categories):
        return np.array([*column.levels, None], dtype=object)[column.codes].tolist()
    if not column.is_date:
        return column.values
    days, codes = np.unique(column.local_days(), return_inverse=True)
    dates = [None if np.isnan(day) else iso_date(day) for day in days.tolist()]
    return np.array(dates, dtype=object)[codes].tolist()


def prediction_findings(
    study: Study, listed: list[Prediction], file: PredictedFile | None
) -> Iterator[Finding]:
    count, total = sum(prediction.extrapolates for prediction in listed), len(listed)
    if file:
        count += file.extrapolating
        total += file.rows - file.incomplete
    if count:
        yield notice("extrapolation", "warning", count=count, total=total)
    if file and file.incomplete:
        yield notice("unpredicted_rows", "note", count=file.incomplete, file=file.name)
    if file and file.total_rows:
        yield notice("unpredicted_totals", "note", count=file.total_rows, file=file.name)
    if file and (accuracy := file.accuracy) and accuracy.coverage is not None:
        coverage, confidence = accuracy.coverage, study.inference.confidence
        if falls_short(coverage, accuracy.n, confidence):
            yield notice("poor_coverage", "warning", coverage=coverage, confidence=confidence, file=file.name)


def predicted(file: PredictionColumns) -> PredictedRows | Cloud | None:
    names = ("estimate", "pi_low", "pi_high")
    if "original_median" in file.columns:  # the response is transformed
        names = ("original_median", "original_pi_low", "original_pi_high")
    expected, low, high = (np.asarray(file.columns[name], float) for name in names)
    rows = np.asarray(file.columns["row"], int)
    observed = file.observed
    if observed is not None and np.isnan(observed + expected).all():
        observed = None
    if np.isfinite(expected).sum() < 2:
        return None
    if len(rows) <= MAX_IN_SEQUENCE:
        ids = file.ids or [None] * len(rows)
        labels = [name or str(row) for name, row in zip(ids, rows, strict=True)]
        return PredictedRows(labels, rows, expected, Band(low, high), observed)
    if observed is None:
        return None
    known = np.isfinite(observed + expected)
    return cloud_of_points(Points(expected[known], observed[known], rows[known]))
