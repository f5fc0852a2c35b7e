"""All that the answer needs to know of the rows. Everything else works from the fit alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.formula.evaluate import Frame, Series, evaluate
from regreport.formula.syntax import Node
from regreport.model.coding import Coding
from regreport.model.factors import Category
from regreport.model.study import Study
from regreport.model.values import stored
from regreport.results.checks import Reason
from regreport.stats.blocks import sum_over_blocks
from regreport.stats.inference import Inference
from regreport.stats.influence import largest
from regreport.stats.solver import solve


@dataclass(frozen=True)
class NumberSummary:
    """Of a number, or of a date as days since the epoch."""

    minimum: float
    maximum: float
    mean: float
    sd: float
    rows_at_minimum: int
    rows_at_maximum: int


@dataclass(frozen=True)
class Levels:
    """An expression and the values that it can take: numbers, days, or the codes of labels."""

    node: Node
    keys: tuple[float, ...]


def empty_column(study: Study, name: str) -> Series:
    """No rows, but the column's kind with its labels or its origin."""
    return study.sample.frame[name][:0]


def summarise_number(study: Study, node: Node) -> NumberSummary:
    values = _values(study, node)
    minimum, maximum = float(values.min()), float(values.max())
    return NumberSummary(
        minimum=minimum,
        maximum=maximum,
        mean=float(values.mean()),
        sd=float(values.std()),
        rows_at_minimum=int(np.count_nonzero(values == minimum)),
        rows_at_maximum=int(np.count_nonzero(values == maximum)),
    )


def is_whole(study: Study, node: Node) -> bool:
    return not (_values(study, node) % 1).any()


def nearest_quantiles(study: Study, node: Node, shares: Sequence[float]) -> list[float]:
    return [float(value) for value in np.quantile(_values(study, node), shares, method="nearest")]


def count_below(study: Study, node: Node, limit: float) -> int:
    return int(np.count_nonzero(_values(study, node) < limit))


def count_cells(study: Study, classifiers: Sequence[Levels]) -> Integers:
    """The rows in each combination of levels, as a table with a dimension for each classifier."""
    shape = [len(levels.keys) for levels in classifiers]
    cells = np.zeros((), dtype=int)
    for levels in classifiers:
        order = np.argsort(levels.keys)
        ranks = np.searchsorted(np.array(levels.keys)[order], _values(study, levels.node))
        cells = cells * len(levels.keys) + order[ranks]
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape)


def level_examples(study: Study, category: Category) -> list[dict[str, float]]:
    """For each level, the values of the category's variables in a row that has it."""
    columns = {name: stored(study.sample.frame[name]) for name in category.variables}
    return [{name: float(values[row]) for name, values in columns.items()} for row in category.examples]


def some_rows(study: Study, names: Sequence[str], most: int) -> Frame:
    """The same rows on every run, from all over the table."""
    rows = np.linspace(0, study.fit.n - 1, min(most, study.fit.n)).round().astype(int)
    return {name: study.sample.frame[name][rows] for name in names}


def weighted_means(study: Study, coding: Coding) -> tuple[float, Floats]:
    """Of the response, and of the columns of `coding`, which holds some of the model's terms."""
    problem, frame = study.fit.problem, study.sample.frame

    def sums(rows: slice) -> Floats:
        count = len(problem.y[rows])
        matrix = coding.matrix({name: frame[name][rows] for name in coding.variables}, count)
        return np.asarray(matrix.sum(axis=0) if problem.weights is None else problem.weights[rows] @ matrix)

    total_weight = study.fit.n if problem.weights is None else problem.weights.sum()
    return problem.mean(problem.y), sum_over_blocks(study.fit.n, sums) / total_weight


def refit_without_influential_rows(study: Study, count: int) -> tuple[Inference, list[str]] | Reason:
    """The fit without the rows of largest Cook's distance, and their names."""
    fit, declared = study.fit, study.inference
    rows = largest(study.influence.cooks_distance, count)
    if fit.df_model == 1 and fit.leverage.max() == 1:
        return "coefficient_lost"
    covariance = declared.covariance.without(rows)
    if fit.df_resid <= len(rows) or covariance.cluster_count == 1:
        return "too_few_rows"
    refit = solve(fit.problem.without(rows))
    if not np.array_equal(refit.basis.kept, fit.basis.kept):
        return "coefficient_lost"
    if covariance.needs_leverage and refit.leverage.max() == 1:
        return "leverage_one"
    return Inference(refit, covariance, declared.confidence), [study.sample.row_name(row) for row in rows]


def _values(study: Study, node: Node) -> Floats | Integers:
    series = evaluate(node, study.sample.frame)
    assert not isinstance(series, str)
    return stored(series)
