"""Coordinates for the rows of a predicted file: what was expected, and what came."""

import numpy as np

from regreport.drawings.clouds import Points, cloud_of_points
from regreport.results.conclusions import PredictionColumns
from regreport.results.drawings import Band, Cloud, PredictedRows

MAX_IN_SEQUENCE = 120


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
