"""Descriptive statistics: the rows used and lost, each variable, their correlations, and the fitted rows."""

import math
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, defined, gram, side_by_side, without_noise
from regreport.contrasts.response import split_transform, to_original_scale
from regreport.engine.quantiles import median
from regreport.engine.tasks import Local, together
from regreport.errors import Refusal
from regreport.formula.evaluate import Dates, Labels, iso_date, numbers
from regreport.formula.syntax import Name, names_in
from regreport.model.batch import Batch
from regreport.model.fit import FittedBatch
from regreport.model.sample import Sample
from regreport.model.study import Study
from regreport.model.values import kind_of
from regreport.reading.table import Categories, Numbers
from regreport.results.data import Correlations, Dropped, LostRowsContrast, Rows, Spread, VariableSummary

MAX_CORRELATED = 30
_MAX_CONTRASTS = 30


def account_for_rows(study: Study) -> Rows:
    sample = study.sample
    dropped = []
    for (reason, column), count in sample.dropped.items():
        compared_model = study.plan.only_compared.get(column or "") if reason in ("missing", "lag") else None
        dropped.append(Dropped(reason, column, count, compared_model))
    contrasts = []
    if sample.lost_share >= thresholds.NOTABLE_LOSS:
        found = (_lost_contrast(sample, name) for name in study.design.formula.columns[:_MAX_CONTRASTS])
        contrasts = [contrast for contrast in found if contrast]
    return Rows(sample.read, len(sample), dropped, contrasts, sample.before_repeating)


def _lost_contrast(sample: Sample, name: str) -> LostRowsContrast | None:
    column = sample.table.columns[name]
    if isinstance(column, Categories):
        known = int(sample.lost.labels[name].sum())
        if not known:
            return None
        kept, lost = sample.used.labels[name] / len(sample), sample.lost.labels[name] / known
        level = int(np.abs(kept - lost).round(12).argmax())
        return LostRowsContrast(name, column.levels[level], float(kept[level]), float(lost[level]), known)
    moments = sample.lost.numbers[name]
    if column.is_date or not moments.count:
        return None
    return LostRowsContrast(name, None, sample.used.numbers[name].mean, moments.mean, moments.count)


async def descriptive_statistics(sample: Sample, names: list[str]) -> dict[str, Spread]:
    """Of the numbers and dates among these columns. It needs no fit, so it can share the solver's pass."""
    numeric = [name for name in names if name in sample.used.numbers]
    described = await together(_descriptives(sample, Name(name)) for name in numeric)
    return dict(zip(numeric, described, strict=True))


async def _descriptives(sample: Sample, column: Name) -> Spread:
    moments = await sample.moments(column)
    middle = await median(sample.rows, lambda batch: numbers(column, batch.frame), len(sample))
    mean = without_noise(moments.mean, moments.range)
    return Spread(mean, moments.sd, moments.minimum, middle, moments.maximum)


def describe_variables(study: Study, descriptives: dict[str, Spread]) -> list[VariableSummary]:
    return [_describe(study, name, descriptives.get(name)) for name in study.design.formula.columns]


def _describe(study: Study, name: str, spread: Spread | None) -> VariableSummary:
    column, series = study.sample.table.columns[name], study.sample.template[name]
    written_unit = column.unit if isinstance(column, Numbers) else None
    return VariableSummary(
        name=name,
        label=study.label(name),
        unit=study.plan.variable(name).unit or written_unit,
        kind=kind_of(column),
        role="response" if name in names_in(study.design.formula.response) else "predictor",
        spread=spread,
        origin=iso_date(series.origin) if isinstance(series, Dates) else None,
        level_counts=_level_counts(study, name, series) if isinstance(series, Labels) else {},
    )


def _level_counts(study: Study, name: str, labels: Labels) -> dict[str, int]:
    """The reference first."""
    by_code = study.sample.used.labels[name].tolist()
    counts = {level: count for level, count in zip(labels.levels, by_code, strict=True) if count}
    categories = (category for category in study.design.coding.categories if category.variables == [name])
    ordered = [level for category in categories for level in category.levels if level in counts]
    return {level: counts[level] for level in [*ordered, *counts]}


async def correlations(sample: Sample, names: list[str]) -> Correlations | None:
    """Pearson's r = Sxy/√(Sxx·Syy) of each pair of numeric columns, unweighted, as cor()."""
    numeric = [name for name in names if name in sample.used.numbers]
    if not 2 <= len(numeric) <= MAX_CORRELATED:
        return None
    moments = await together(sample.moments(Name(name)) for name in numeric)
    means = [each.mean for each in moments]

    def cross_products(batch: Batch) -> Floats:
        columns = (numbers(Name(name), batch.frame) for name in numeric)
        return gram(side_by_side(*columns) - means)

    products = await sample.rows.sum(cross_products)
    sizes = np.where([each.sd > 0 for each in moments], np.sqrt(products.diagonal()), np.nan)
    matrix = (products / np.outer(sizes, sizes)).round(14).clip(-1, 1)
    return Correlations(numeric, [[defined(r) for r in row] for row in matrix])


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
