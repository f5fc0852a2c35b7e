"""Each row's fitted value and residual, for a caller in Python. No file ever holds them."""

import math
from dataclasses import dataclass

import numpy as np

from regreport.answer.response import split_transform, to_original_scale
from regreport.arrays import Floats, Integers
from regreport.engine.tasks import Local
from regreport.errors import Refusal
from regreport.model.fit import FittedBatch
from regreport.model.study import Study


@dataclass(frozen=True)
class FittedRows(Local):
    study: Study

    def __call__(self) -> dict[str, Floats | Integers]:
        """Columns in the order of the source. It takes a pass over the rows."""
        fit, design = self.study.fit, self.study.design
        table = np.hstack(fit.rows.sum(_columns).result())
        numbers, observed, fitted, errors, residuals = table[:, np.argsort(table[0], kind="stable")]
        if len(numbers) != fit.n or not math.isclose(residuals @ residuals, fit.ss_residual, rel_tol=1e-4):
            raise Refusal("The data has changed since the model was fitted. Run it again.")
        columns = {"row": numbers.astype(int), "observed": observed, "fitted": fitted, "residual": errors}
        if split_transform(design.response)[0]:
            columns["original_fitted"] = to_original_scale(design, fitted)
        return columns


def _columns(batch: FittedBatch) -> list[Floats]:
    return [np.array([batch.source.table.row_numbers, batch.y, batch.fitted, batch.errors, batch.residuals])]
