"""Findings about the rows and the make-up of the model, as opposed to its assumptions."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from regreport.analysis.description import lost_share
from regreport.findings import Fact, Finding, Level, RowNames, Statement
from regreport.formula.evaluate import Dates, iso_date, matching_level, numbers
from regreport.formula.syntax import Chain, Name, Text, walk
from regreport.model.factors import Category
from regreport.model.study import Study
from regreport.model.values import is_binary
from regreport.reading.table import Categories

FEW_CLUSTERS = 20
WORRYING_LOSS = 0.2


def notices(study: Study) -> list[Finding]:
    sources = (
        _missing_rows,
        _unmatched_labels,
        _dates,
        _order_gaps,
        _lost_levels,
        _aliased,
        _model_form,
        _errors,
    )
    return [finding for source in sources for finding in source(study)]


def notice(key: str, level: Level, suggestion: str | None = None, /, **facts: Fact) -> Finding:
    """`key` is the finding's code, with the name of a wording after a dot if it has several."""
    return Finding(key.split(".")[0], level, Statement(f"findings.{key}", facts), suggestion)


def _missing_rows(study: Study) -> Iterator[Finding]:
    dropped = study.sample.dropped
    if columns := tuple(str(column) for reason, column in dropped if reason == "missing"):
        count, share = len(study.sample.incomplete), lost_share(study)
        facts: dict[str, Fact] = {
            "count": count,
            "total": count + len(study.sample),
            "share": share,
            "columns": columns,
        }
        if share >= WORRYING_LOSS:
            yield notice("missing_rows.many", "warning", **facts)
        else:
            yield notice("missing_rows.few", "note", **facts)
    for (reason, column), count in dropped.items():
        if reason in ("where_undecided", "zero_weight"):
            yield notice(reason, "note", count=count, column=str(column))


def _unmatched_labels(study: Study) -> Iterator[Finding]:
    """A misspelt label in `where` would keep or drop rows without a word."""
    for part in walk(study.plan.where) if study.plan.where else ():
        match part:
            case Chain(("==" | "!=" | "in" | "not in",), (Name(name), other)):
                column, match_case = study.sample.table.columns[name], study.plan.variable(name).match_case
                for text in (item.value for item in walk(other) if isinstance(item, Text)):
                    if isinstance(column, Categories) and not matching_level(text, column.levels, match_case):
                        yield notice("unmatched_label", "note", column=name, label=text)


def _dates(study: Study) -> Iterator[Finding]:
    as_numbers = {
        name for term in study.design.coding.terms for factor in term.numeric for name in factor.variables
    }
    for name in study.design.formula.columns:
        series = study.sample.frame[name]
        if isinstance(series, Dates) and (name in as_numbers or name not in study.design.coding.variables):
            yield notice("date_as_days", "note", column=name, origin=iso_date(series.origin))


def _order_gaps(study: Study) -> Iterator[Finding]:
    if study.sample.order is None or not study.has_strict_order:
        return
    steps = np.diff(study.sample.order)
    if len(gaps := np.flatnonzero(steps > 1.5 * np.quantile(steps, 0.5, method="lower"))):
        before = RowNames((study.sample.row_name(int(gaps[0])),))
        yield notice("order_gaps", "note", count=len(gaps), column=str(study.plan.order_by), row=before)


def _lost_levels(study: Study) -> Iterator[Finding]:
    for category in study.design.coding.categories:
        if category.unused:
            yield from _unused_levels(study, category)
        if len(category.levels) == 1:
            yield notice("aliased.one_level", "warning", column=category.name, level=category.levels[0])


def _unused_levels(study: Study, category: Category) -> Iterator[Finding]:
    """Of the levels that only other groups have, just the reference is named: its loss changes every gap."""
    name = category.variables[0]
    column, variable = study.sample.table.columns[name], study.plan.variable(name)
    assert isinstance(column, Categories)
    declared = variable.reference and matching_level(variable.reference, column.levels, variable.match_case)
    named = {declared or column.levels[0], *compress(column.levels, np.bincount(column.codes + 1)[1:])}
    if lost := tuple(level for level in category.unused if level in named):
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
    is_empty = involved.sum(axis=1) == 1
    for wording, relations in (("empty", involved[is_empty]), ("redundant", involved[~is_empty])):
        if lost := sorted(int(np.flatnonzero(relation)[-1]) for relation in relations):
            partners = np.setdiff1d(np.flatnonzero(relations.any(axis=0)), lost)
            dropped, others = tuple(names[i] for i in lost), tuple(names[i] for i in partners)
            yield notice(f"aliased.{wording}", "warning", count=len(lost), names=dropped, others=others)


def _model_form(study: Study) -> Iterator[Finding]:
    fit = study.fit
    if fit.is_perfect:
        yield notice("perfect_fit", "warning")
    if not fit.problem.has_intercept:
        yield notice("no_intercept", "note")
    if is_binary(fit.problem.y):
        yield notice("binary_response", "note")


def _errors(study: Study) -> Iterator[Finding]:
    clusters = study.inference.covariance.cluster_count
    if 0 < clusters < FEW_CLUSTERS:
        yield notice("few_clusters", "warning", count=clusters, column=str(study.plan.cluster))
    if clusters and (confined := tuple(_levels_in_one_cluster(study))):
        yield notice("single_cluster", "warning", names=confined, column=str(study.plan.cluster))
    errors = zip(study.names, study.inference.coefficients.std_errors, strict=True)
    if unknown := tuple(name for name, error in errors if np.isnan(error)):
        yield notice("undefined_errors", "warning", names=unknown)


def _levels_in_one_cluster(study: Study) -> Iterator[str]:
    """Such a level's residuals sum to zero in its cluster, which is all that clustered errors look at."""
    frame, clusters = study.sample.frame, study.sample.clusters
    assert clusters is not None
    for factor in dict.fromkeys(factor for term in study.terms for factor in term.factors):
        if isinstance(factor, Category):
            codes, levels = factor.codes(frame), factor.levels
        elif is_binary(values := numbers(factor.node, frame)):
            codes, levels = values.astype(int), ("0", "1")
        else:
            continue
        home = np.zeros(len(levels), dtype=clusters.dtype)
        home[codes] = clusters  # any one of each level's clusters
        elsewhere = np.bincount(codes, clusters != home[codes])
        for code in np.flatnonzero((elsewhere == 0) & (np.bincount(codes) > 0)):
            yield f"{study.factor_label(factor)}[{levels[code]}]"
