"""Within groups, with a control as a curve or as levels, and with each unused column as a control."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Integers, row_keys
from regreport.checks.context import CheckContext, lone_predictors, with_power
from regreport.checks.regression import Regression, effective_rows, indicators, powers
from regreport.checks.sensitivity.trials import (
    Analysis,
    Change,
    Trial,
    level_of,
    set_aside,
    share_explained,
    try_on_targets,
    weightiest,
    with_term,
)
from regreport.column_roles.controls import Relation, could_be_control, is_band_of, relations
from regreport.column_roles.indicators import IndicatorSet, indicator_sets
from regreport.column_roles.values import FileColumn, could_be_category_code
from regreport.config import config_line
from regreport.findings import Finding, Level, notice, overturning
from regreport.formula.syntax import Call, Name, Node, spell
from regreport.model.distributions import f_tail

UNUSED = ("with_column", "with_log_column")
_ROUNDING = 0.05  # of a standard error, which rounding or a few faulty rows leave of an identity
_MOST_INDICATORS = 12  # More levels are swept out, which is faster.


def analyses(context: CheckContext) -> Iterator[Analysis]:
    yield from _as_levels(context)
    if not context.targets:
        return
    yield from _with_curves(context)
    if not context.study.plan.config.model.randomized:  # lots leave nothing to be confounded with
        within = list(_within_groups(context))
        yield from within
        yield from _with_unused_columns(context, {each.column: bool(each.trials) for each in within})


def limits(context: CheckContext) -> Iterator[Finding]:
    """A note for each limit that cuts the list short."""
    study = context.study
    for kind, count, limit in (
        ("columns", len(study.unused.names), thresholds.MOST_UNUSED_COLUMNS),
        ("curves", len(lone_predictors(study)), thresholds.MOST_SQUARES_TRIED),
        ("targets", len(context.every_target), thresholds.MOST_TARGETS),
    ):
        if count > limit:
            yield notice(f"limited_search.{kind}", "note", count=count - limit, limit=limit)


def _within_groups(context: CheckContext) -> Iterator[Analysis]:
    """Clustered errors widen an interval, but cannot tell if it rests on how the groups differ otherwise.

    Groups that plainly differ can also hide a result without moving it, as pairs do.
    """
    fit, found, formula = context.structure.regression, context.structure.groups, context.study.design.formula
    candidates = [found] if found else []
    if not candidates and not context.targets[0].is_clear:
        candidates = context.structure.groupings
    p_values = {
        each: fit.p_value_against(fit.within(each.codes))
        for each in candidates
        if each.name not in {*formula.columns, *formula.absorbed_columns}
        if not _cuts_up_trend(context, each)
    }
    if not p_values:
        return
    groups = min(p_values, key=lambda each: (p_values[each], each.name))
    do_differ = p_values[groups] * len(p_values) < thresholds.PRECAUTION_P
    if not do_differ and not found:
        return
    change, finding = Change(levels=groups.codes), None
    trials = [
        trial if do_differ and not trial.target.is_clear else trial.if_beyond_chance()
        for trial in try_on_targets(context, change)
        if _varies_within_several(context.focused(trial.target), groups.codes)
    ]
    trials = [replace(each, counts=False) if _fades_along_curve(context, each) else each for each in trials]
    if (trial := weightiest(trials)) and trial.overturns:
        absorbing = replace(formula, absorbed=(*formula.absorbed, (groups.name,)))
        key = "between_groups.makes" if trial.target.is_clear else "between_groups.hides"
        suggestion = config_line("formula", absorbing.spell())
        finding = overturning(notice(key, "warning", suggestion, column=groups.name, **trial.facts))
    yield Analysis("within_groups", trials, groups.name, change, finding, "independence")


def _fades_along_curve(context: CheckContext, trial: Trial) -> bool:
    """Each group covers its own stretch of a curve, so one straight line can fail within all of them."""
    bends = (
        share for factor, share in context.squares.items() if trial.target.variables == set(factor.variables)
    )
    is_same_way = trial.after.value * trial.target.value > 0
    return trial.target.is_clear and is_same_way and max(bends, default=0) >= thresholds.NOTABLE_BEND


def _cuts_up_trend(context: CheckContext, column: FileColumn) -> bool:
    """Where the focus is the time, comparing within years or other stretches of it shows only the seasons."""
    timeline = context.structure.timeline
    foci = (each for each in context.structure.predictors if context.concerns([each.name]))
    clocks = (each for each in foci if timeline and timeline.is_told_by(each.values))
    return any(is_band_of(column, clock) for clock in clocks)


def _varies_within_several(fit: Regression, groups: Integers) -> bool:
    """A trait of whole groups may differ within one or two by a slip, and those then carry the estimate."""
    weights = np.sqrt(np.bincount(groups, fit.within(groups).focus ** 2))
    return bool(effective_rows(weights) >= min(thresholds.FEWEST_DF_FOR_TEST, len(weights) / 2))


def _with_curves(context: CheckContext) -> Iterator[Analysis]:
    """A curve in a target's own predictor asks another question, and is the linearity check's to find."""
    shares = {each: share for each, share in context.squares.items() if not context.concerns(each.variables)}
    df = context.structure.regression.df - 1
    for factor, share in shares.items():
        if (
            share < max(shares.values())
            and f_tail(df * share / (1 - share), 1, df) >= thresholds.PRECAUTION_P
        ):
            continue  # it shows no sign of one
        change = Change(added=context.power_of(context.values_of(factor), 2))
        trials = [trial.if_beyond_chance(len(shares)) for trial in try_on_targets(context, change)]
        trial, finding = weightiest(trials), None
        if trial and trial.matters and level_of(context, trial, share):
            remedy = with_power(context, factor.written, factor.node, 2)
            facts = {"column": context.study.factor_label(factor), "share": float(share), **trial.facts}
            finding = overturning(
                notice("curvature.moves", "warning", remedy.suggestion, **facts), trial.overturns
            )
        yield Analysis("with_curve", trials, factor.name, change, finding, "linearity")


def _as_levels(context: CheckContext) -> Iterator[Analysis]:
    """Whole numbers that the model takes for an amount, but that behave like codes."""
    study, structure, formula = context.study, context.structure, context.study.design.formula
    uses = Counter(name for term in study.terms for name in term.variables)
    for column in structure.columns:
        plain = (Name(column.name),)
        if column.role != "number" or uses[column.name] != 1 or plain not in formula.terms:
            continue
        if not could_be_category_code(column) or not _behaves_like_codes(context, column):
            continue
        change, is_asked_about = Change(added=indicators(column.codes)), context.concerns([column.name])
        trials = [] if is_asked_about else try_on_targets(context, change)
        trial, share = weightiest(trials), share_explained(context, change)
        terms = tuple((Call("C", term),) if term == plain else term for term in formula.terms)
        finding = notice(
            "coded_category",
            "warning" if is_asked_about else level_of(context, trial, share) or "note",
            config_line("formula", replace(formula, terms=terms).spell()),
            column=study.label(column.name),
            count=column.count,
            share=share,
        )
        finding = overturning(finding, is_asked_about or bool(trial and trial.overturns))
        yield Analysis("as_levels", trials, column.name, change, finding, "linearity")


def _behaves_like_codes(context: CheckContext, column: FileColumn) -> bool:
    """Separate levels fit far better than the line, and go up and down as no quantity's would."""
    fit = context.structure.regression
    levels = fit.adding(indicators(column.codes))
    is_better = fit.share_explained_by(levels) >= thresholds.MATERIAL_CODING
    if not is_better or fit.p_value_against(levels) >= thresholds.ALARM_P:
        return False
    if column.is_named_as_code:
        return True
    if column.count < thresholds.FEWEST_LEVELS_FOR_CURVE:
        place = context.study.names.index(spell(Name(column.name)))
        slope = float(context.study.fit.estimates.high[place]) / context.structure.unit
        steps = np.diff(np.bincount(column.codes, fit.residuals / fit.root_weights) / column.sizes) + slope
        return bool(round(steps.min(), 9) < 0 < round(steps.max(), 9))
    curve = fit.bent(column.values, 2 if column.count == thresholds.FEWEST_LEVELS_FOR_CURVE else 3)
    misses_most = curve.ss - levels.ss > thresholds.MOSTLY_GONE * (fit.ss - levels.ss)
    return misses_most and curve.p_value_against(levels) < thresholds.ALARM_P


def _with_unused_columns(context: CheckContext, groups: Mapping[str | None, bool]) -> Iterator[Analysis]:
    """Only a column that goes with the focus can move its estimate, so only those count as tries.

    One is named: a common cause goes closely with the focus, and a result of the response less so.
    """
    controls = _controls(context, groups)
    every = ((_with_column(context, column), relation) for column, relation in controls.items())
    made = ((each, relation) for each, relation in every if not _completes_response(context, each))
    tried = [
        each
        for each, relation in made
        if relation == "separate"
        or any(_turns_round(trial) or _only_sharpens(context, trial) for trial in each.trials)
    ]
    tries = Counter(trial.target for each in tried for trial in each.trials if _overlaps(context, trial))
    judged = []
    for analysis in tried:
        trials = [trial.if_beyond_chance(max(tries[trial.target], 1)) for trial in analysis.trials]
        trials = [
            replace(trial, counts=True) if _plainly_confounds(context, analysis, trial, len(tried)) else trial
            for trial in trials
        ]
        column = next(each for each in controls if each.name == analysis.column)
        finding = _omitted_column(context, column, analysis, trials)
        judged.append(replace(analysis, trials=trials, finding=finding))
    named = max((each for each in judged if each.finding), key=_claim_to_be_named, default=None)
    for each in judged:
        yield set_aside(each) if each.finding and each is not named else each


def _completes_response(context: CheckContext, analysis: Analysis) -> bool:
    """With the model's own columns it gives the response exactly, as a last weight does a gain in weight."""
    return any(each.after.std_error < _ROUNDING * each.target.std_error for each in analysis.trials)


def _takes_most_of_open_link(trial: Trial) -> bool:
    """The rows show a link that related errors leave unproven, and more data would not make it real."""
    target = trial.target
    is_seen = abs(target.value) > thresholds.GROSS_SHIFT * target.classical_error and not target.is_clear
    return trial.counts and is_seen and trial.after.value / target.value <= thresholds.MOSTLY_GONE


def _claim_to_be_named(analysis: Analysis) -> tuple[bool, bool, float]:
    counted = [trial for trial in analysis.trials if trial.matters or _takes_most_of_open_link(trial)]
    return max((trial.undoes, trial.halves, round(trial.inflation, 9)) for trial in counted)


def _turns_round(trial: Trial) -> bool:
    """Another measure of the response can take a link away, but cannot show the opposite one."""
    is_opposite = (
        trial.after.value / trial.target.value <= -thresholds.TURNED_ROUND if trial.halves else False
    )
    return is_opposite and trial.after.p_value < trial.target.alpha


def _only_sharpens(context: CheckContext, trial: Trial) -> bool:
    """A column that has nothing to do with the focus can only take noise out of the response."""
    return trial.overturns and not trial.target.is_clear and not _overlaps(context, trial)


def _controls(context: CheckContext, groups: Mapping[str | None, bool]) -> dict[FileColumn, Relation]:
    """Without the time and the groups, which have analyses of their own.

    `groups` says of each whether the focus varies within it. If so, one of numbers may do better as a line.
    """
    study, structure, timeline = context.study, context.structure, context.structure.followed_time
    foci = [column for column in structure.columns if context.concerns([column.name])]
    used = [column for column in structure.columns if column.name in study.design.formula.columns]
    unused = [
        column
        for column in structure.columns
        if column.role == "unused" and could_be_control(column, study.sample.read)
    ]
    taken = {*study.design.formula.columns, *study.plan.clusters, study.plan.id}
    groupings = [column for column in structure.columns if column.name in groups]
    unused += list(indicator_sets(unused))
    found = relations(sorted(unused, key=lambda column: column.name), structure.response, foci, used)
    return {
        column: relation
        for column, relation in found.items()
        if relation != "copy" and column.name not in taken
        if groups.get(column.name, True)
        if not (column.holds_levels and any(_splits_alike(column, each) for each in groupings))
        if not (timeline and timeline.is_told_by(column.values)) and not _cuts_up_trend(context, column)
    }


def _splits_alike(column: FileColumn, other: FileColumn) -> bool:
    """As a country's name and its code do."""
    return column.count == other.count and len(np.unique(row_keys([column.codes, other.codes]))) == len(
        np.unique(other.codes)
    )


def _with_column(context: CheckContext, column: FileColumn) -> Analysis:
    """On the rows that have it. A size, such as a population, often belongs in a model as its logarithm."""
    is_missing = np.isnan(column.values)
    left_out = is_missing if is_missing.any() else None
    values = np.where(is_missing, np.nanmean(column.values), column.values)
    scaled = powers(values, 1)[:, 1]
    scenario, change = "with_column", Change(added=scaled, left_out=left_out)
    if column.holds_levels and column.count > _MOST_INDICATORS:
        change = Change(levels=column.codes, left_out=left_out)
    elif column.holds_levels:
        change = Change(added=indicators(column.codes), left_out=left_out)
    elif column.kind == "number" and values.min() > 0:
        logs = powers(np.log(values), 1)[:, 1]
        plain, logged = context.structure.regression.shares_of(np.column_stack([scaled, logs]))
        if logged - plain >= thresholds.MATERIAL_PATTERN:
            scenario, change = "with_log_column", replace(change, added=logs)
    count = round(float(is_missing.mean()) * context.study.fit.n)
    return Analysis(scenario, try_on_targets(context, change), column.name, change, rows_left_out=count)


def _overlaps(context: CheckContext, trial: Trial) -> bool:
    """By F = (VIF − 1)·df, the test of the partial correlation between the column and the focus."""
    df = context.structure.regression.df
    return f_tail(max(trial.inflation - 1, 0) * df, 1, df) < thresholds.PRECAUTION_P


def _plainly_confounds(context: CheckContext, analysis: Analysis, trial: Trial, tries: int) -> bool:
    """It halves the answer and goes with both sides. Robust errors can be too wide to show the shift."""
    change = analysis.change
    if trial.counts or change is None or not (trial.halves and _overlaps(context, trial)):
        return False
    fit = context.structure.regression
    same_rows = Change(left_out=change.left_out).apply(fit)
    return same_rows.p_value_against(change.apply(fit)) * tries < thresholds.ALARM_P


def _omitted_column(
    context: CheckContext, column: FileColumn, analysis: Analysis, trials: list[Trial]
) -> Finding | None:
    """The status stays, since the data cannot tell a cause of the focus from a result of it."""
    undone = weightiest([trial for trial in trials if trial.undoes])
    hidden = weightiest([trial for trial in trials if trial.overturns and not trial.target.is_clear])
    shrunk = weightiest([trial for trial in trials if trial.halves and trial.matters])
    grown = weightiest([trial for trial in trials if trial.doubles and trial.matters])
    if grown and analysis.change and share_explained(context, analysis.change) > thresholds.DOMINANT_SHARE:
        grown = None  # it is most of the response, as savings are of what is not spent
    moved = weightiest([trial for trial in trials if _takes_most_of_open_link(trial)])
    trial = undone or shrunk or hidden or grown or moved
    if trial is None:
        return None
    wording = "reverses" if trial.after.p_value < trial.target.alpha else "removes"
    if not undone:  # the conclusion stands, and page 1 gives both numbers
        wording = "hides" if hidden and not shrunk else "grows" if trial is grown else "shrinks"
    level: Level = "warning" if undone else "note"
    suggestion = with_term(context, _as_term(column, analysis.scenario))
    return notice(f"omitted_column.{wording}", level, suggestion, column=column.name, **trial.facts)


def _as_term(column: FileColumn, scenario: str) -> str:
    if isinstance(column, IndicatorSet):
        return " + ".join(spell(Name(each)) for each in column.parts)
    term: Node = Name(column.name)
    if scenario == "with_log_column":
        term = Call("log", (term,))
    elif column.holds_levels and column.kind == "number":
        term = Call("C", (term,))
    return spell(term)
