"""The files that programs read: results.json, index.json and predictions.csv."""

import csv
import io
import json
from typing import Any

from regreport.document.wording import Wording
from regreport.results import SCHEMA_VERSION, Results
from regreport.results.conclusions import PredictionColumns
from regreport.results.plain import plain, stored_form
from regreport.results.record import GroupIndex

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def results_json(results: Results, wording: Wording) -> bytes:
    stored = stored_form(results)
    for entry, finding in zip(stored["findings"], results.findings, strict=True):
        entry["message"] = wording.statement(finding.statement)
    return _strict_json(stored)


def index_json(index: GroupIndex) -> bytes:
    return _strict_json({"schema_version": SCHEMA_VERSION} | plain(index))


def predictions_csv(predicted: PredictionColumns) -> bytes:
    columns = (
        values if isinstance(values, list) else values.tolist() for values in predicted.columns.values()
    )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, predicted.columns))
    writer.writerows(zip(*(map(_cell, values) for values in columns), strict=True))
    return text.getvalue().encode("utf-8-sig")  # Excel garbles Hangul without the mark


def _strict_json(content: dict[str, Any]) -> bytes:
    return json.dumps(content, ensure_ascii=False, allow_nan=False, indent=1).encode() + b"\n"


def _cell(value: float | str | None) -> float | str:
    if isinstance(value, str):  # the apostrophe keeps a spreadsheet from running the text as a formula
        return f"'{value}" if value.lstrip().startswith(FORMULA_STARTS) else value
    return "" if value is None or value != value else value
