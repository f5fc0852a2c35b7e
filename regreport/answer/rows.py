"""What the answer needs to know of the rows beyond the first pass. All else works from the fit alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.engine.quantiles import nearest_quantile
from regreport.engine.summaries import Moments
from regreport.engine.tasks import start
from regreport.formula.evaluate import Frame, evaluate
from regreport.formula.syntax import Name, Node
from regreport.model.batch import Batch
from regreport.model.sample import Sample
from regreport.model.values import stored


@dataclass(frozen=True)
class Levels:
    """An expression and the values that it can take: numbers, days, or the codes of labels."""

    node: Node
    keys: tuple[float, ...]


def moments(sample: Sample, node: Node) -> Moments:
    """Of a number, or of a date as days since 1970."""
    return sample.used.numbers[node.name] if isinstance(node, Name) else sample.moments(node).result()


def nearest_quantiles(sample: Sample, node: Node, shares: Sequence[float]) -> list[float]:
    if isinstance(node, Name):
        due = [sample.quantile(node.name, share) for share in shares]
    else:
        values = partial(values_in, node)
        due = [start(nearest_quantile(sample.rows, values, len(sample), share)) for share in shares]
    return [quantile.result() for quantile in due]


def count_below(sample: Sample, node: Node, limits: Sequence[float]) -> list[int]:
    def counts(batch: Batch) -> Integers:
        values = values_in(node, batch)
        return np.array([np.count_nonzero(values < limit) for limit in limits])

    return [int(count) for count in sample.rows.sum(counts).result()]


def count_cells(sample: Sample, classifiers: Sequence[Levels]) -> Integers:
    """The rows in each combination of levels, as a table with a dimension for each classifier."""
    shape = [len(levels.keys) for levels in classifiers]

    def counts(batch: Batch) -> Integers:
        cells = np.zeros(len(batch), dtype=int)
        for levels in classifiers:
            order = np.argsort(levels.keys)
            ranks = np.searchsorted(np.array(levels.keys)[order], values_in(levels.node, batch))
            cells = cells * len(levels.keys) + order[ranks]
        return np.bincount(cells, minlength=math.prod(shape))

    return sample.rows.sum(counts).result().reshape(shape)


def some_rows(sample: Sample, most: int) -> Frame:
    """The same rows on every run, from all over the table."""
    excerpt = sample.excerpt.result()
    chosen = np.linspace(0, len(excerpt) - 1, min(most, len(excerpt))).round().astype(int)
    return excerpt.take(chosen).frame


def values_in(node: Node, batch: Batch) -> Floats:
    series = evaluate(node, batch.frame)
    assert not isinstance(series, str)
    return np.asarray(stored(series), dtype=float)
