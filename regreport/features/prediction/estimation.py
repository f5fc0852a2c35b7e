"""predict.rows and predict.path, as results and findings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from regreport import thresholds
from regreport.arrays import defined
from regreport.contrasts.predictions import INTERVAL_FIELDS, Forecast
from regreport.contrasts.response import split_transform
from regreport.errors import Refusal, blame, listing
from regreport.features.prediction.records import PredictedFile, Prediction, PredictionColumns
from regreport.features.prediction.rows import NewRows, adopt_rows
from regreport.findings import Finding, notice
from regreport.formula.evaluate import iso_date
from regreport.model.distributions import binomial_at_most
from regreport.model.study import Study
from regreport.plot_data.clouds import Points, cloud_of_points
from regreport.reading.table import Categories, Column, Table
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


async def predict_listed(study: Study, table: Table | None) -> list[Prediction]:
    if table is None:
        return []
    with blame("predict", "rows"):
        rows, forecast = await _forecast(study, table)
        if len(rows) < len(table):
            raise Refusal("Every row to predict needs a value for each predictor.")
    matrix, _ = study.design.coding.trial_matrix(rows.frame, len(rows))
    marks = (await study.influence.rests_on_one_row(matrix.high[:, study.fit.basis.kept])).tolist()
    return [replace(forecast.record(row), rests_on_one_row=mark) for row, mark in enumerate(marks)]


async def predict_file(
    study: Study, table: Table | None
) -> tuple[PredictedFile | None, PredictionColumns | None]:
    if table is None:
        return None, None
    with blame("predict", "path"):
        rows, forecast = await _forecast(study, table)
    summary = PredictedFile(
        name=table.origin.name,
        sha256=table.origin.sha256,
        rows=len(table),
        incomplete=len(table) - len(rows),
        extrapolating=int(forecast.extrapolates.sum()),
        accuracy=forecast.accuracy(),
        first_rows=[_file_row(rows, forecast, row) for row in range(min(len(rows), ROWS_SHOWN))],
        total_rows=table.total_rows,
    )
    return summary, _columns(study, rows, forecast)


def _file_row(rows: NewRows, forecast: Forecast, row: int) -> Prediction:
    name = None if rows.table.ids is None else rows.table.row_name(int(rows.positions[row]))
    observed = None if forecast.observed is None else defined(forecast.observed[row])
    return replace(forecast.record(row), id=name, observed=observed)


async def _forecast(study: Study, table: Table) -> tuple[NewRows, Forecast]:
    rows = adopt_rows(table, study)
    forecast = await Forecast.at(study, rows.frame, len(rows), rows.levels)
    if (unknown := np.isnan(forecast.intervals[0])).any():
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
    return rows, forecast


def _columns(study: Study, rows: NewRows, forecast: Forecast) -> PredictionColumns:
    table = rows.table

    def spread_out(values: Any, empty: Any) -> Any:
        full = np.full(len(table), empty)
        full[rows.positions] = values
        return full

    outputs = dict(zip(INTERVAL_FIELDS, forecast.intervals, strict=True))
    if split_transform(study.design.response)[0]:
        outputs |= zip(_ORIGINAL_FIELDS, forecast.original_intervals, strict=True)
    computed = {name: spread_out(values, np.nan) for name, values in outputs.items()}
    computed["extrapolates"] = spread_out(np.where(forecast.extrapolates, "true", "false"), None).tolist()
    ids = None if table.ids is None else table.ids.to_pylist()
    observed = None if forecast.observed is None else spread_out(forecast.observed, np.nan)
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
        p_value = binomial_at_most(round(coverage * accuracy.n), accuracy.n, confidence)
        if p_value < thresholds.ALARM_P and coverage < confidence - thresholds.MATERIAL_SHORTFALL:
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
