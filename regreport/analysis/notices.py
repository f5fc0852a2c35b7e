"""Findings about the rows and the make-up of the model, as opposed to its assumptions."""

from collections.abc import Iterator

import numpy as np

from regreport.analysis.description import lost_share
from regreport.analysis.study import Study
from regreport.data.table import Categories
from regreport.design.values import is_binary
from regreport.expression.evaluate import Dates, iso_date, matching_level
from regreport.expression.syntax import COMPARISONS, Chain, Name, Text, walk
from regreport.findings import Fact, Finding, Level, RowNames, Statement

FEW_CLUSTERS = 20
WORRYING_LOSS = 0.2


def notices(study: Study) -> list[Finding]:
    sources = (_missing_rows, _unmatched_labels, _dates, _order_gaps, _lost_terms, _model_form, _errors)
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
            case Chain((operator,), (Name(name), other)) if operator in set(COMPARISONS) - {
                "<",
                "<=",
                ">",
                ">=",
            }:
                column = study.sample.table.columns[name]
                for text in (item.value for item in walk(other) if isinstance(item, Text)):
                    if isinstance(column, Categories) and matching_level(text, column.levels) is None:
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


def _lost_terms(study: Study) -> Iterator[Finding]:
    coding, basis = study.design.coding, study.fit.basis
    for category in coding.categories:
        if category.unused:
            levels, reference = category.unused, category.levels[0]
            yield notice(
                "unused_levels",
                "note",
                count=len(levels),
                column=category.name,
                levels=levels,
                reference=reference,
            )
        if len(category.levels) == 1:
            yield notice("aliased.one_level", "warning", column=category.name, level=category.levels[0])
    is_empty = np.count_nonzero(basis.dependencies, axis=1) == 1
    for wording, dependencies in (
        ("empty", basis.dependencies[is_empty]),
        ("redundant", basis.dependencies[~is_empty]),
    ):
        if lost := [int(np.flatnonzero(dependency)[-1]) for dependency in dependencies]:
            partners = np.setdiff1d(np.flatnonzero(dependencies.any(axis=0)), lost)
            names, others = (
                tuple(coding.names[column] for column in columns) for columns in (sorted(lost), partners)
            )
            yield notice(f"aliased.{wording}", "warning", count=len(names), names=names, others=others)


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
    if unknown := tuple(
        np.array(study.names, dtype=object)[np.isnan(study.inference.coefficients.std_errors)]
    ):
        yield notice("undefined_errors", "warning", names=unknown)
