"""The methods that releases have changed, and the statistics that depend on each.

A stored statistic that differs from the recomputed one is a mismatch, unless a change made since the report's
release applies to its analysis and affects that statistic. Whoever changes a method adds it here.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from regreport.config.settings import Variable
from regreport.model.sample import EXCERPT_ROWS
from regreport.model.time_order import in_order_of_time
from regreport.results.checks import WITHOUT_ROWS, Scenario
from regreport.results.model import ModelSummary
from regreport.results.root import Results
from regreport.verify.software import is_later_release, release_number

# Patterns of a Statistic's `kind`.
_EVERYTHING = r".*"
_THE_FIT = (
    r"rows\.used|(variables|correlations)\..*"
    r"|fit\.(n|df_model|df_resid|\w*r_squared|sigma|\w*rmse|ss_\w+|log_likelihood|aic|bic|press)"
)
_LEAST_SQUARES = rf"{_THE_FIT}|coefficients\.estimate"
_UNCERTAINTY = (
    r"(\w*std_errors?|t|\w*critical|\w*p_value|[cp]i_low|[cp]i_high|coverage|f_statistic"
    r"|df|df_inference|\w*df_denominator|sandwich_sums|value_for_interval)"
)
_INFERENCE = rf"(?!checks|collinearity).*\.{_UNCERTAINTY}|model\.(clusters|lags|covariance_facts\..*)"
_NO_STANDARD_ERROR = r"(?!.*\.(std_error|t)$)"
_JOINT_TESTS = (
    r"(fit|model)\.f_\w+|.*\.holm_p_value"
    r"|(terms|hypotheses|comparison|event_study\.before|.*\.joint_test)\.(f_statistic|p_value|df_denominator)"
)
_PREDICTION_INTERVALS = r"(predictions|predicted_file|calibration)\b.*\.([cp]i_low|[cp]i_high|coverage)"
_COMPARISONS = r"(answer|further_answers|other_differences|comparison\.answers|event_study)\b.*"
_SERIAL_TESTS = r"checks\.(durbin_watson|breusch_godfrey)\..*"
_ROW_COUNTS = r"rows\.(read|dropped|lost_contrasts).*"


@dataclass(frozen=True)
class Runs:
    """One config on one file: as the report records it, and as this release computes it."""

    recorded: Results
    fresh: Results
    have_other_values: bool  # of the variables, and another fit to go with them
    is_of_attached_rows: bool  # a group's own, in place of the whole source


@dataclass(frozen=True)
class MethodChange:
    method: str
    applies: Callable[[Runs], bool]
    affected: str

    def affects(self, kind: str) -> bool:
        return bool(re.fullmatch(self.affected, kind))


def changes_since(release: str, runs: Runs) -> list[MethodChange]:
    """Those that apply to this analysis. Of a later release, only least squares is known to be the same."""
    later = (each for each in _CHANGES if release_number(each) > release_number(release))
    changes = [change for each in later for change in _CHANGES[each]]
    if is_later_release(release):
        changes = [
            MethodChange(_READING, _have_other_values, _EVERYTHING),
            MethodChange("perhaps any method but least squares", _always, _all_but(_LEAST_SQUARES)),
        ]
    return [change for change in changes if change.applies(runs)]


def is_derived(kind: str) -> bool:
    """Whether a statistic restates others, so that any change that reaches those can reach it."""
    return kind.startswith(
        ("criteria.", "changes.criteria.", "changes.answer.", "changes.differences.", "changes.what_if.")
    )


def _all_but(pattern: str) -> str:
    return rf"(?!(?:{pattern})$).*"


def _always(runs: Runs) -> bool:
    return True


def _have_other_values(runs: Runs) -> bool:
    return runs.have_other_values


def _is_untidy(runs: Runs) -> bool:
    """A plain table is read alike by all. A group's record does not tell whether its rows were one."""
    reading = runs.fresh.provenance.reading
    return reading != runs.recorded.provenance.reading or "cells" in reading or "rows_sha256" in reading


def _has_zoned_dates(runs: Runs) -> bool:
    """A group's attached rows bring their record of the reading, which told of no zone before 0.3.0."""
    may_hide_a_zone = runs.is_of_attached_rows and "date" in runs.fresh.model.kinds.values()
    return may_hide_a_zone or "utc_offset" in runs.fresh.provenance.reading


def _has_other_references(runs: Runs) -> bool:
    """Whether as many coefficients have other names or places, and some category gives a reason for that."""
    then, now = _coefficient_names(runs.recorded), _coefficient_names(runs.fresh)
    return len(then) == len(now) and then != now and _may_be_recoded(runs.fresh)


def _coefficient_names(run: Results) -> list[str]:
    compared = (each for model in run.comparison for each in model.coefficients)
    return [each.name for each in (*run.coefficients, *compared)]


def _may_be_recoded(run: Results) -> bool:
    """A declared reference was always honoured where its column stood by itself, without fixed effects."""
    compared = (each for model in run.comparison for each in model.coefficients)
    levels: dict[str, set[str]] = defaultdict(set)
    for coefficient in (*run.coefficients, *compared):
        for factor in coefficient.factors:
            levels[factor.name].update(filter(None, (factor.level, factor.reference)))
    for column, variable in run.config.variables.items():
        is_wrapped = any(column in name and column != name and levels[name] for name in levels)
        if variable.reference is not None and (is_wrapped or run.absorbed):
            return True
    settings = run.config.variables
    categories = (name for name in levels if len(levels[name]) > 1)
    return any(in_order_of_time(sorted(levels[name]), settings.get(name, Variable())) for name in categories)


def _has_effects_or_sampling_weights(runs: Runs) -> bool:
    return _has_effects(runs) or runs.fresh.config.model.weights_are == "sampling"


def _has_effects(runs: Runs) -> bool:
    return bool(runs.fresh.absorbed or any(model.absorbed for model in runs.fresh.comparison))


def _has_errors(*names: str) -> Callable[[Runs], bool]:
    return lambda runs: runs.recorded.model.covariance in names


def _both(first: Callable[[Runs], bool], second: Callable[[Runs], bool]) -> Callable[[Runs], bool]:
    return lambda runs: first(runs) and second(runs)


def _chose_other_errors(runs: Runs) -> bool:
    def choice(model: ModelSummary) -> tuple[object, ...]:
        found = map(model.covariance_facts.get, ("cluster", "order_by", "order_kind", "ties_by", "ties_by_2"))
        return model.covariance, model.clusters, model.lags, *found

    is_other = choice(runs.recorded.model) != choice(runs.fresh.model)
    return is_other and runs.fresh.config.model.covariance == "auto"


def _allows_for_drift(runs: Runs) -> bool:
    return "highest_correlation" in runs.fresh.model.covariance_facts


def _chose_other_answer(runs: Runs) -> bool:
    then, now = runs.recorded.answer, runs.fresh.answer
    return bool(then and now and now.chosen_by == "strongest" and then.variable != now.variable)


def _has_excerpt(runs: Runs) -> bool:
    return runs.fresh.fit.n > EXCERPT_ROWS


def _has_no_declared_order(runs: Runs) -> bool:
    return runs.fresh.config.data.order_by is None


def _has_averages(runs: Runs) -> bool:
    return any(each.is_partial or each.is_interaction for each in runs.fresh.coefficients)


def _has_weights(runs: Runs) -> bool:
    return runs.fresh.model.weights is not None


def _is_staggered(runs: Runs) -> bool:
    return runs.fresh.adoption is not None


def _matched_other_rows(runs: Runs) -> bool:
    then, now = runs.recorded.row_changes, runs.fresh.row_changes
    if then is None or now is None:
        return False
    return (then.added, then.removed, then.revised) != (now.added, now.removed, now.revised)


def _watches_related_rows(runs: Runs) -> bool:
    baseline = runs.fresh.baseline
    return bool(baseline and baseline.watch and baseline.watch.design_effect > 1)


def _left_out_other_rows(runs: Runs) -> bool:
    then, now = (
        [row for each in run.sensitivity if isinstance(each, Scenario) for row in each.rows_left_out]
        for run in (runs.recorded, runs.fresh)
    )
    return then != now


def _predicts_fitted_and_new_rows(runs: Runs) -> bool:
    file = runs.fresh.predicted_file
    return bool(file and file.fitted and file.new_rows)


_READING = "the reading of the file"
_CHANGES = {  # by the first release with the new method
    "0.2.0": [
        MethodChange(_READING, _have_other_values, _EVERYTHING),
        MethodChange("the counts of rows left out, and criteria", _always, rf"{_ROW_COUNTS}|criteria\..*"),
    ],
    "0.3.0": [
        MethodChange("the calendar of dates with a time zone", _has_zoned_dates, _EVERYTHING),
        MethodChange(_READING, _both(_is_untidy, _have_other_values), _EVERYTHING),
        MethodChange("the counts of rows left out", _is_untidy, _ROW_COUNTS),
        MethodChange("reference levels", _has_other_references, _all_but(_THE_FIT)),
        MethodChange("averaged comparisons", _always, r".*\(averaged\).*"),
        MethodChange("averaged comparisons", _has_averages, r".*\.holm_p_value"),
        MethodChange("adjusted means", _has_weights, r".*\.means\.adjusted"),
        MethodChange("the choice of standard errors", _chose_other_errors, _INFERENCE),
        MethodChange("the choice of a time order", _has_no_declared_order, _SERIAL_TESTS),
        MethodChange("the sample of a large table", _has_excerpt, r"(checks|working\.row)\..*"),
        MethodChange(
            "CR2 and CR3", _both(_has_errors("CR2", "CR3"), _has_effects_or_sampling_weights), _INFERENCE
        ),
        MethodChange("CR2 and CR3", _has_effects_or_sampling_weights, rf".*\(CR[23]\).*\.{_UNCERTAINTY}"),
        MethodChange(
            "CR3's degrees of freedom", _has_errors("CR3"), rf"{_NO_STANDARD_ERROR}(?:{_INFERENCE})"
        ),
        MethodChange(
            "CR3's degrees of freedom", _always, rf"{_NO_STANDARD_ERROR}.*\(CR3\).*\.{_UNCERTAINTY}"
        ),
        MethodChange("AR under fixed effects", _both(_has_errors("AR"), _has_effects), _INFERENCE),
        MethodChange("AR under fixed effects", _has_effects, rf".*\(AR\).*\.{_UNCERTAINTY}"),
        MethodChange("AR errors of a trend", _both(_has_errors("AR"), _allows_for_drift), _INFERENCE),
        MethodChange("AR errors of a trend", _always, rf".*\(AR\).*\.{_UNCERTAINTY}"),
        MethodChange("AR errors of a trend", _has_errors("AR"), rf"comparison\b.*\.{_UNCERTAINTY}"),
        MethodChange("joint tests under CR2", _has_errors("CR2"), _JOINT_TESTS),
        MethodChange("the intervals of predictions", _has_errors("CR2", "CR3", "AR"), _PREDICTION_INTERVALS),
        MethodChange("the choice of the answer", _chose_other_answer, rf"{_COMPARISONS}|contrasts\b.*"),
        MethodChange("staggered adoption", _is_staggered, _COMPARISONS),
        MethodChange("fitted rows in a predicted file", _predicts_fitted_and_new_rows, r"predicted_file\..*"),
        MethodChange("drift among related rows", _watches_related_rows, r"new_rows\.drift"),
        MethodChange(
            "the choice among equally influential rows", _left_out_other_rows, rf".*\({WITHOUT_ROWS}\b.*"
        ),
        MethodChange("the robust fit", _always, r".*\(robust_fit\).*"),
        MethodChange("how rows are told apart", _matched_other_rows, r"(row_changes|new_rows)\..*"),
    ],
}
