"""The rows and variables, described."""

import numpy as np

from regreport.analysis.estimates import without_noise
from regreport.arrays import Floats
from regreport.formula.evaluate import Dates, Labels, iso_date, numbers
from regreport.formula.syntax import Name, names_in
from regreport.model.study import Study
from regreport.model.values import kind_of
from regreport.reading.table import Categories, Numbers
from regreport.results.data import Correlations, Dropped, LostRowsContrast, Rows, Spread, VariableSummary
from regreport.stats.blocks import gram, side_by_side, sum_over_blocks

MANY_LOST = 0.1
MAX_CORRELATED = 30
_MAX_CONTRASTS = 30


def account_for_rows(study: Study) -> Rows:
    sample = study.sample
    dropped = [Dropped(reason, column, count) for (reason, column), count in sample.dropped.items()]
    contrasts = _lost_contrasts(study) if lost_share(study) >= MANY_LOST else []
    return Rows(sample.read, len(sample), dropped, contrasts)


def lost_share(study: Study) -> float:
    lost = len(study.sample.incomplete)
    return lost / (lost + len(study.sample))


def _lost_contrasts(study: Study) -> list[LostRowsContrast]:
    sample, contrasts = study.sample, []
    for name in study.design.formula.columns[:_MAX_CONTRASTS]:
        column = sample.table.columns[name]
        if isinstance(column, Categories):
            kept, lost = (
                np.bincount(column.codes[rows] + 1, minlength=len(column.levels) + 1)[1:]
                for rows in (sample.positions, sample.incomplete)
            )
            if known := int(lost.sum()):
                level = int(np.abs(kept / len(sample) - lost / known).round(12).argmax())
                shares = float(kept[level] / len(sample)), float(lost[level] / known)
                contrasts.append(LostRowsContrast(name, column.levels[level], *shares, known))
        elif not column.is_date:
            values = column.values[sample.incomplete]
            if len(values := values[~np.isnan(values)]):
                means = float(column.values[sample.positions].mean()), float(values.mean())
                contrasts.append(LostRowsContrast(name, None, *means, len(values)))
    return contrasts


def describe_variables(study: Study) -> list[VariableSummary]:
    return list(side_by_side(lambda name: _describe(study, name), study.design.formula.columns))


def _describe(study: Study, name: str) -> VariableSummary:
    column, series = study.sample.table.columns[name], study.sample.frame[name]
    return VariableSummary(
        name=name,
        label=study.label(name),
        unit=study.plan.variable(name).unit or (column.unit if isinstance(column, Numbers) else None),
        kind=kind_of(column),
        role="response" if name in names_in(study.design.formula.response) else "predictor",
        spread=None if isinstance(series, Labels) else _spread(numbers(Name(name), study.sample.frame)),
        origin=iso_date(series.origin) if isinstance(series, Dates) else None,
        level_counts=_level_counts(study, name, series) if isinstance(series, Labels) else {},
    )


def _spread(values: Floats) -> Spread:
    low, high = float(values.min()), float(values.max())
    sd = float(values.std(ddof=1)) if low < high else 0.0
    return Spread(without_noise(values.mean(), high - low), sd, low, float(np.median(values)), high)


def _level_counts(study: Study, name: str, labels: Labels) -> dict[str, int]:
    counts = {
        labels.levels[code]: int(count) for code, count in enumerate(np.bincount(labels.codes)) if count
    }
    references = (
        category.levels[0] for category in study.design.coding.categories if category.variables == [name]
    )
    return {level: counts[level] for level in [*filter(counts.__contains__, references), *counts]}


def correlations(study: Study, variables: list[VariableSummary]) -> Correlations | None:
    spreads = {variable.name: variable.spread for variable in variables if variable.spread}
    if not 2 <= len(spreads) <= MAX_CORRELATED:
        return None
    columns = [numbers(Name(name), study.sample.frame) for name in spreads]
    means, sds = np.array([(spread.mean, spread.sd) for spread in spreads.values()]).T
    products = sum_over_blocks(study.fit.n, lambda rows: gram(np.array([c[rows] for c in columns]).T - means))
    sizes = np.where(sds > 0, np.sqrt(products.diagonal()), np.nan)
    matrix = (products / np.outer(sizes, sizes)).round(14).clip(-1, 1)
    return Correlations(list(spreads), [[None if np.isnan(r) else float(r) for r in row] for row in matrix])
