"""predict.rows and predict.path, as results and findings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from regreport.arrays import Booleans, Integers, defined
from regreport.contrasts.predictions import INTERVAL_FIELDS, Predictions
from regreport.contrasts.response import split_transform
from regreport.errors import Refusal, blame, listing
from regreport.features.prediction.fitted_rows import were_fitted
from regreport.features.prediction.records import Accuracy, PredictedFile, Prediction, PredictionColumns
from regreport.features.prediction.rows import RowsToPredict, adopt_rows
from regreport.features.validation.scoring import falls_short
from regreport.findings import Fact, Finding, notice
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
_OBSTACLES = {
    "missing": "{column} is missing",
    "unreadable": "{column} is '{cell}', which cannot be read as the fitted rows were",
    "undefined": "the formula is undefined for this value of {column}",
    "new_level": "{column} is '{cell}', which no fitted row has",
    "new_combination": "the fitted rows have no such combination of values",
}

MAX_IN_SEQUENCE = 120


async def predict_listed(study: Study, table: DataTable | None) -> list[Prediction]:
    if table is None:
        return []
    with blame("predict", "rows"):
        rows, predictions = await _predict_at(study, table, is_strict=True)
        if len(rows) < len(table):
            raise Refusal("Every row to predict needs a value for each predictor.")
    return await _records(rows, predictions, np.arange(len(rows)))


async def predict_file(
    study: Study, table: DataTable | None
) -> tuple[PredictedFile | None, PredictionColumns | None]:
    if table is None:
        return None, None
    with blame("predict", "path"):
        rows, predictions = await _predict_at(study, table, is_strict=False)
        if not len(rows):  # then it is the file that is wrong, and the user is told how
            rows, predictions = await _predict_at(study, table, is_strict=True)
    is_fitted = await were_fitted(study, rows)
    new = np.flatnonzero(~is_fitted)
    shown = (new if len(new) else np.arange(len(rows)))[:ROWS_SHOWN]
    lowest = highest = None
    if len(new):
        estimates = predictions.intervals[0, new]
        lowest, highest = await _file_records(
            rows, predictions, new[[estimates.argmin(), estimates.argmax()]]
        )
    summary = PredictedFile(
        name=table.origin.name,
        sha256=table.origin.sha256,
        rows=len(table),
        incomplete=len(table) - len(rows),
        extrapolating=int(predictions.extrapolates.sum()),
        accuracy=_accuracy(predictions, is_fitted),
        first_rows=await _file_records(rows, predictions, shown),
        total_rows=table.total_rows,
        fitted=len(rows) - len(new),
        unpredicted=sorted(rows.unpredicted, key=lambda each: each.row)[:ROWS_SHOWN],
        lowest=lowest,
        highest=highest,
    )
    return summary, _columns(study, rows, predictions, is_fitted)


def _accuracy(predictions: Predictions, is_fitted: Booleans) -> Accuracy | None:
    if of_new_rows := predictions.accuracy(~is_fitted):
        return of_new_rows
    of_fitted_rows = predictions.accuracy(is_fitted)
    return of_fitted_rows and replace(of_fitted_rows, is_shifted=False, is_of_fitted_rows=True)


async def _records(rows: RowsToPredict, predictions: Predictions, chosen: Integers) -> list[Prediction]:
    if not len(chosen):
        return []
    study = predictions.study
    frame = {name: series[chosen] for name, series in rows.frame.items()}
    matrix, _ = study.design.coding.trial_matrix(frame, len(chosen))
    marks = await study.influence.rests_on_one_row(matrix.high[:, study.fit.basis.kept])
    return [
        replace(predictions.record(row), rests_on_one_row=mark)
        for row, mark in zip(chosen.tolist(), marks.tolist(), strict=True)
    ]


async def _file_records(rows: RowsToPredict, predictions: Predictions, chosen: Integers) -> list[Prediction]:
    def with_its_cells(row: int, record: Prediction) -> Prediction:
        name = None if rows.table.ids is None else rows.table.row_name(int(rows.positions[row]))
        observed = None if predictions.observed is None else defined(predictions.observed[row])
        number = int(rows.table.row_numbers[rows.positions[row]])
        return replace(record, row=number, id=name, observed=observed)

    return list(map(with_its_cells, chosen.tolist(), await _records(rows, predictions, chosen)))


async def _predict_at(study: Study, table: DataTable, is_strict: bool) -> tuple[RowsToPredict, Predictions]:
    rows = adopt_rows(table, study, is_strict)
    predictions = await Predictions.at(study, rows.frame, len(rows), rows.levels)
    unknown = np.isnan(predictions.intervals[0])
    if not unknown.any():
        return rows, predictions
    if is_strict:
        raise Refusal(f"{rows.place(int(unknown.argmax()))}: {_why_unknown(study)}")
    rows = rows.without(unknown, "new_combination")
    return rows, await Predictions.at(study, rows.frame, len(rows), rows.levels)


def _why_unknown(study: Study) -> str:
    if study.aliased:
        return (
            "the fitted rows have no such combination of values, so the model cannot predict there "
            f"(it could not estimate {listing(study.aliased)})."
        )
    if study.fit.absorbed:
        return "the fitted rows have no such combination of levels, nor any that links them."
    return "a product of its values is beyond 1e100, the limit."


def _columns(
    study: Study, rows: RowsToPredict, predictions: Predictions, is_fitted: Booleans
) -> PredictionColumns:
    table = rows.table

    def for_every_row(values: Any, empty: Any) -> Any:
        full = np.full(len(table), empty)
        full[rows.positions] = values
        return full

    def as_words(flags: Booleans) -> Any:
        return for_every_row(np.where(flags, "true", "false"), None).tolist()

    actual = np.nan if predictions.observed is None else predictions.observed
    residuals = {"residual": actual - predictions.original_intervals[0]}
    outputs = dict(zip(INTERVAL_FIELDS, predictions.intervals, strict=True))
    if split_transform(study.design.response)[0]:
        outputs = (
            dict(zip(_ORIGINAL_FIELDS, predictions.original_intervals, strict=True)) | residuals | outputs
        )
    computed = {name: for_every_row(values, np.nan) for name, values in (outputs | residuals).items()}
    computed["extrapolates"] = as_words(predictions.extrapolates)
    if is_fitted.any():
        computed["was_fitted"] = as_words(is_fitted)
    if rows.unpredicted:
        notes = {each.row: _OBSTACLES[each.reason].format(**vars(each)) for each in rows.unpredicted}
        computed["not_predicted"] = list(map(notes.get, table.row_numbers.tolist()))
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
        outside = (name for each in (*listed, *(file.first_rows if file else ())) for name in each.outside)
        facts: dict[str, Fact] = {"count": count, "total": total}
        if columns := tuple(dict.fromkeys(outside)):
            facts["columns"] = columns
        yield notice("extrapolation", "warning", **facts)
    if file and file.incomplete:
        columns = tuple(dict.fromkeys(each.column for each in file.unpredicted if each.column))
        key = "unpredicted_rows.cells" if columns else "unpredicted_rows.combination"
        yield notice(key, "note", count=file.incomplete, file=file.name, columns=columns)
    if file and file.total_rows:
        yield notice("unpredicted_totals", "note", count=file.total_rows, file=file.name)
    if (
        file
        and (accuracy := file.accuracy)
        and accuracy.coverage is not None
        and not accuracy.is_of_fitted_rows
    ):
        coverage, confidence = accuracy.coverage, study.inference.confidence
        if falls_short(coverage, accuracy.n, confidence):
            yield notice("poor_coverage", "warning", coverage=coverage, confidence=confidence, file=file.name)


def predicted(file: PredictionColumns) -> PredictedRows | Cloud | None:
    names = ("estimate", "pi_low", "pi_high")
    if "original_median" in file.columns:  # the response is transformed
        names = ("original_median", "original_pi_low", "original_pi_high")
    expected, low, high = (np.asarray(file.columns[name], float) for name in names)
    rows, ids = np.asarray(file.columns["row"], int), file.ids
    observed = file.observed
    if "was_fitted" in file.columns:
        is_new = np.array(file.columns["was_fitted"]) != "true"
        expected, low, high, rows = (values[is_new] for values in (expected, low, high, rows))
        observed = None if observed is None else observed[is_new]
        ids = ids and list(compress(ids, is_new))
    if observed is not None and np.isnan(observed + expected).all():
        observed = None
    if np.isfinite(expected).sum() < 2:
        return None
    if len(rows) <= MAX_IN_SEQUENCE:
        labels = [name or str(row) for name, row in zip(ids or [None] * len(rows), rows, strict=True)]
        return PredictedRows(labels, rows, expected, Band(low, high), observed)
    if observed is None:
        return None
    known = np.isfinite(observed + expected)
    return cloud_of_points(Points(expected[known], observed[known], rows[known]))
