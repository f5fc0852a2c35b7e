"""predictions.csv. Arrow writes the numbers, which would take Python most of a large run."""

import csv
import io
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regreport import arrow
from regreport.features.prediction.records import PredictionColumns
from regreport.text import spreadsheet_text


def predictions_csv(predicted: PredictionColumns) -> bytes:
    header = io.StringIO()
    csv.writer(header, lineterminator="\n").writerow(map(spreadsheet_text, predicted.columns))
    content = io.BytesIO()
    content.write(header.getvalue().encode("utf-8-sig"))  # Excel garbles Hangul without the mark
    table = pa.table({name: _cells(values) for name, values in predicted.columns.items()})
    pa.csv.write_csv(table, content, pa.csv.WriteOptions(include_header=False))
    return content.getvalue()


def _cells(values: Any) -> pa.Array:
    if not isinstance(values, list):
        return arrow.from_numbers(values, is_empty=np.isnan(values))
    places: dict[str | None, int] = {None: 0}
    codes = np.array([places.setdefault(text, len(places)) for text in values], int)
    texts = arrow.from_texts([spreadsheet_text(text or "") for text in places])
    return texts.take(arrow.from_numbers(codes, is_empty=codes == 0))
