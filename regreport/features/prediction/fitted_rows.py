"""Which of the rows to predict are rows that the model was fitted to."""

from collections.abc import Sequence

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.features.prediction.rows import RowsToPredict
from regreport.formula.evaluate import Frame
from regreport.formula.syntax import names_in
from regreport.model.batch import Batch
from regreport.model.study import Study
from regreport.model.values import stored


async def were_fitted(study: Study, rows: RowsToPredict) -> Booleans:
    """Those that agree with the fitted rows of the same number, if all do. Else those whose values a fitted
    row has, if the values tell rows apart and most of the one table lies in the other."""
    names = [*names_in(study.design.response), *study.design.coding.variables]
    if not len(rows) or not set(names) <= rows.frame.keys():
        return np.zeros(len(rows), dtype=bool)
    keys, numbers = _keys(rows.frame, names), rows.table.row_numbers[rows.positions]
    distinct = np.unique(keys[~np.isnan(keys)])

    def matches(batch: Batch) -> tuple[Integers, Booleans, Floats]:
        own = _keys(batch.frame, names)
        _, places, theirs = np.intersect1d(numbers, batch.table.row_numbers, return_indices=True)
        return places, keys[places] == own[theirs], np.intersect1d(distinct, own)

    pieces = await study.sample.rows.sum(lambda batch: [matches(batch)])
    places, agree, found = map(np.concatenate, zip(*pieces, strict=True))
    if len(places) > 1 and agree.all():
        return np.isin(np.arange(len(rows)), places)
    found, known = np.unique(found), keys[~np.isnan(keys)]
    are_telling = _are_distinct(known) and _are_distinct(_keys(study.excerpt.source.frame, names))
    return np.isin(keys, found) & (are_telling and 2 * len(found) > min(len(distinct), study.fit.n))


def _are_distinct(keys: Floats) -> bool:
    return len(np.unique(keys)) >= thresholds.TELLING_DISTINCT_ROWS * len(keys)


def _keys(frame: Frame, names: Sequence[str]) -> Floats:
    """A number for each row, the same for rows with the same values and almost never otherwise."""
    mix = np.random.default_rng(0).uniform(1, 2, len(names))
    return np.asarray(sum(factor * stored(frame[name]) for factor, name in zip(mix, names, strict=True)))
