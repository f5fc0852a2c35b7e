"""Findings about the rows and the make-up of the model, as opposed to its assumptions."""

from collections.abc import Awaitable, Iterator
from functools import partial
from itertools import compress

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.checks.assessment import Assessment
from regreport.checks.context import CheckContext
from regreport.engine.tasks import start, together
from regreport.findings import Fact, Finding, Level, RowNames, notice
from regreport.formula.evaluate import Dates, iso_date, matching_level, numbers
from regreport.formula.syntax import Chain, Name, TextLiteral, walk
from regreport.model.batch import Batch
from regreport.model.covariance.bias_reduced import BiasReduced
from regreport.model.covariance.clustered import Clustered, Grouping
from regreport.model.factors import Category, Factor
from regreport.model.study import Study
from regreport.model.time_order import times_of
from regreport.reading.table import Categories
from regreport.text import WITHHELD


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    sources = (_missing_rows, _unmatched_labels, _dates, _lost_levels, _aliased, _model_form)
    gaps, errors = start(_order_gaps(study)), start(_standard_errors(study, due))
    findings = [finding for source in sources for finding in source(study)]
    return Assessment(None, findings=[*findings, *await gaps, *await errors])


def _missing_rows(study: Study) -> Iterator[Finding]:
    dropped, only_compared = study.sample.dropped, study.plan.only_compared
    lost = {str(column): count for (reason, column), count in dropped.items() if reason == "missing"}
    total = len(study.sample) + sum(lost.values())
    for is_for_comparison in (False, True):
        columns = tuple(column for column in lost if (column in only_compared) == is_for_comparison)
        if not columns:
            continue
        count = sum(lost[column] for column in columns)
        facts: dict[str, Fact] = {"count": count, "total": total, "share": count / total, "columns": columns}
        level: Level = "warning" if count / total >= thresholds.WORRYING_LOSS else "note"
        if is_for_comparison:
            models = tuple(dict.fromkeys(only_compared[column] for column in columns))
            yield notice("missing_rows.comparison", level, models=models, **facts)
        else:
            yield notice("missing_rows.many" if level == "warning" else "missing_rows.few", level, **facts)
    for (reason, column), count in dropped.items():
        if reason in ("where_undecided", "zero_weight"):
            yield notice(reason, "note", count=count, column=str(column))


def _unmatched_labels(study: Study) -> Iterator[Finding]:
    """A misspelt label in `where` would keep or drop rows without a word."""
    for part in walk(study.plan.where) if study.plan.where else ():
        match part:
            case Chain(("==" | "!=" | "in" | "not in",), (Name(name), other)):
                column, match_case = study.sample.table.columns[name], study.plan.variable(name).match_case
                for text in (item.value for item in walk(other) if isinstance(item, TextLiteral)):
                    if not isinstance(column, Categories) or text == WITHHELD:
                        continue
                    if not matching_level(text, column.levels, match_case):
                        yield notice("unmatched_label", "note", column=name, label=text)


def _dates(study: Study) -> Iterator[Finding]:
    as_numbers = {
        name for term in study.design.coding.terms for factor in term.numeric for name in factor.variables
    }
    for name in study.design.formula.columns:
        series = study.sample.template[name]
        if isinstance(series, Dates) and (name in as_numbers or name not in study.design.coding.variables):
            yield notice("date_as_days", "note", column=name, origin=iso_date(series.origin))


async def _order_gaps(study: Study) -> list[Finding]:
    sample = study.sample
    if sample.order is None or not sample.has_strict_order:
        return []
    steps = np.diff(sample.order)
    usual = np.quantile(steps, 0.5, method="lower")
    gaps = np.flatnonzero(steps > thresholds.ORDER_GAP * usual)
    if len(gaps) and sample.lost.count:  # the rows that lack a value have their own note
        bounds = sample.order[gaps], sample.order[gaps + 1]
        lost = await sample.lost_rows.sum(partial(_count_between, str(study.plan.order_by), *bounds))
        gaps = gaps[steps[gaps] - lost * usual > thresholds.ORDER_GAP * usual]
    if not len(gaps):
        return []
    before = RowNames(((await sample.rows_at(gaps[:1])).row_name(0),))
    return [notice("order_gaps", "note", count=len(gaps), column=str(study.plan.order_by), row=before)]


def _count_between(time: str, starts: Floats, ends: Floats, batch: Batch) -> Integers:
    times = np.sort(times_of(batch.table, time))
    return np.searchsorted(times, ends) - np.searchsorted(times, starts, "right")


def _lost_levels(study: Study) -> Iterator[Finding]:
    for category in study.design.coding.categories:
        if category.unused:
            yield from _unused_levels(study, category)
        if len(category.levels) == 1:
            yield notice("aliased.one_level", "warning", column=category.name, level=category.levels[0])


def _unused_levels(study: Study, category: Category) -> Iterator[Finding]:
    """Of the levels that only other groups have, just the reference is noted: its loss changes every gap."""
    variable = study.plan.variable(category.variables[0])
    declared = variable.reference and matching_level(variable.reference, category.unused, variable.match_case)
    if lost := tuple(level for level in category.unused if level != WITHHELD or level == declared):
        yield notice(
            "unused_levels",
            "warning" if declared in lost else "note",
            count=len(lost),
            column=category.name,
            levels=lost,
            reference=category.levels[0],
        )


def _aliased(study: Study) -> Iterator[Finding]:
    names, involved = study.design.coding.names, study.fit.basis.dependencies != 0
    if study.fit.absorbed:  # it is usual for them to hold a term, or one level of it
        if lost := _dropped_columns(involved):
            yield notice("aliased.absorbed", "note", count=len(lost), names=tuple(names[i] for i in lost))
        return
    is_empty = involved.sum(axis=1) == 1
    for wording, relations in (("empty", involved[is_empty]), ("redundant", involved[~is_empty])):
        if lost := _dropped_columns(relations):
            partners = np.setdiff1d(np.flatnonzero(relations.any(axis=0)), lost)
            dropped, others = tuple(names[i] for i in lost), tuple(names[i] for i in partners)
            yield notice(f"aliased.{wording}", "warning", count=len(lost), names=dropped, others=others)


def _dropped_columns(relations: Booleans) -> list[int]:
    """Each linear dependency costs the last column that has a part in it."""
    return sorted(int(np.flatnonzero(relation)[-1]) for relation in relations)


def _model_form(study: Study) -> Iterator[Finding]:
    fit = study.fit
    if fit.is_perfect:
        yield notice("perfect_fit", "warning")
    if not study.design.formula.has_intercept:
        yield notice("no_intercept", "note")
    if study.design.y.is_binary:
        yield notice("binary_response", "note")


async def _standard_errors(study: Study, due: Awaitable[CheckContext]) -> list[Finding]:
    findings = []
    if isinstance(study.estimator, Clustered):
        for found in await together(_of_clusters(study, due, each) for each in study.estimator.groupings):
            findings += found
    std_errors = (await study.inferred).coefficients.std_errors
    if unknown := tuple(compress(study.names, np.isnan(std_errors))):
        context = await due
        bears = not context.targets or any(np.isnan(target.std_error) for target in context.targets)
        findings.append(notice("undefined_errors", "warning" if bears else "note", names=unknown))
    return findings


async def _of_clusters(study: Study, due: Awaitable[CheckContext], grouping: Grouping) -> list[Finding]:
    findings = []
    confined = await _levels_in_one_cluster(study, grouping)
    fewest = int((await study.inferred).covariance.facts["clusters"])  # of any grouping
    if fewest < thresholds.FEW_CLUSTERS and not isinstance(
        study.estimator, BiasReduced
    ):  # its df allow for that
        codes = await study.sample.rows.summarise(partial(_cluster_codes, grouping), np.union1d)
        if len(codes) < thresholds.FEW_CLUSTERS:
            findings.append(notice("few_clusters", "warning", count=len(codes), column=grouping.name))
    if confined:
        findings.append(_single_cluster(await due, grouping, confined))
    return findings


def _cluster_codes(grouping: Grouping, batch: Batch) -> Integers:
    return np.unique(grouping.codes(batch))


def _single_cluster(context: CheckContext, grouping: Grouping, confined: list[tuple[Factor, str]]) -> Finding:
    def is_compared(factor: Factor, level: str) -> bool:
        targets = [target for target in context.targets if target.variables.intersection(factor.variables)]
        if not isinstance(factor, Category):
            return bool(targets)
        return any(target.groups is None or level in target.groups.names for target in targets)

    compared = [each for each in confined if is_compared(*each)]
    names = tuple(f"{context.study.factor_label(factor)}[{level}]" for factor, level in compared or confined)
    return notice("single_cluster", "serious" if compared else "note", names=names, column=grouping.name)


async def _levels_in_one_cluster(study: Study, grouping: Grouping) -> list[tuple[Factor, str]]:
    """Such a level's residuals sum to zero in its cluster, which is all that clustered errors look at."""
    levels: dict[Factor, tuple[str, ...]] = {}
    for factor in (factor for term in study.terms for factor in term.factors):
        if isinstance(factor, Category):
            levels[factor] = factor.levels
        elif (await study.sample.moments(factor.node)).is_binary:
            levels[factor] = ("0", "1")
    rows = study.sample.rows
    due = {
        factor: rows.summarise(partial(_cluster_bounds, factor, len(own), grouping), np.maximum)
        for factor, own in levels.items()
    }
    found = []
    for factor, bounds in due.items():
        highest, lowest_negated = await bounds
        confined = compress(levels[factor], highest == -lowest_negated)
        found += [(factor, level) for level in confined]
    return found


def _cluster_bounds(factor: Factor, level_count: int, grouping: Grouping, batch: Batch) -> Floats:
    """For each level, its highest cluster code and its lowest one negated, so that both merge by maximum."""
    if isinstance(factor, Category):
        levels = factor.codes(batch.frame)
    else:
        levels = numbers(factor.node, batch.frame).astype(int)
    clusters = grouping.codes(batch).astype(float)
    bounds = np.full((2, level_count), -np.inf)
    np.maximum.at(bounds[0], levels, clusters)
    np.maximum.at(bounds[1], levels, -clusters)
    return bounds
