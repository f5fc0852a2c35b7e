"""The methods that releases have changed, and the statistics that depend on each.

A stored statistic that differs from the recomputed one is a mismatch, unless a change made since the report's
release applies to its analysis and affects that statistic. Whoever changes a method adds it here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from regreport.results import Results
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
_PREDICTION_INTERVALS = rf"(predictions|predicted_file|calibration)\b.*\.{_UNCERTAINTY}"
_ROW_COUNTS = r"rows\.(read|dropped|lost_contrasts).*"


@dataclass(frozen=True)
class Runs:
    """One config on one file: as the report records it, and as this release computes it."""

    recorded: Results
    fresh: Results
    have_other_values: bool  # of the variables, and another fit to go with them


@dataclass(frozen=True)
class MethodChange:
    release: str  # the first with the new method
    method: str
    applies: Callable[[Runs], bool]
    affected: str

    def affects(self, kind: str) -> bool:
        return bool(re.fullmatch(self.affected, kind))


def changes_since(release: str, runs: Runs) -> list[MethodChange]:
    """Those that apply to this analysis. Of a later release, only least squares is known to be the same."""
    changes = [change for change in _CHANGES if release_number(change.release) > release_number(release)]
    if is_later_release(release):
        changes = [
            MethodChange(release, _READING, _have_other_values, _EVERYTHING),
            MethodChange(release, "methods that are not known here", _always, _all_but(_LEAST_SQUARES)),
        ]
    return [change for change in changes if change.applies(runs)]


def is_derived(kind: str) -> bool:
    """Whether a statistic restates others, so that any change that reaches those can reach it."""
    return kind.startswith(("criteria.", "changes.criteria.", "changes.answer.", "changes.differences."))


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


def _is_untidy_and_read_otherwise(runs: Runs) -> bool:
    return _is_untidy(runs) and runs.have_other_values


def _has_zoned_dates(runs: Runs) -> bool:
    return "utc_offset" in runs.fresh.provenance.reading


def _has_other_coding(runs: Runs) -> bool:
    """Whether the coefficients are others, and a term wraps a column that declares its reference."""
    if {each.name for each in runs.recorded.coefficients} == {each.name for each in runs.fresh.coefficients}:
        return False
    variables = runs.fresh.config.variables
    declared = [name for name, variable in variables.items() if variable.reference is not None]
    factors = {factor.name for each in runs.fresh.coefficients for factor in each.factors if factor.level}
    return any(name in factor and name != factor for name in declared for factor in factors)


def _reduces_bias(runs: Runs) -> bool:
    return runs.recorded.model.covariance in ("CR2", "CR3")


def _has_own_degrees_of_freedom(runs: Runs) -> bool:
    return any(each.df != runs.fresh.fit.df_resid for each in runs.fresh.coefficients)


def _chose_other_errors(runs: Runs) -> bool:
    then, now = runs.recorded.model, runs.fresh.model
    is_other = (then.covariance, then.clusters, then.lags) != (now.covariance, now.clusters, now.lags)
    return is_other and runs.fresh.config.model.covariance == "auto"


def _has_averages(runs: Runs) -> bool:
    return any(each.is_partial or each.is_interaction for each in runs.fresh.coefficients)


def _has_weights(runs: Runs) -> bool:
    return runs.fresh.model.weights is not None


def _matched_other_rows(runs: Runs) -> bool:
    then, now = runs.recorded.row_changes, runs.fresh.row_changes
    if then is None or now is None:
        return False
    return (then.added, then.removed, then.revised) != (now.added, now.removed, now.revised)


_READING = "the reading of the file"
_CHANGES = (
    MethodChange("0.2.0", _READING, _have_other_values, _EVERYTHING),
    MethodChange(
        "0.2.0", "the counts of rows left out, and criteria", _always, rf"{_ROW_COUNTS}|criteria\..*"
    ),
    MethodChange("0.3.0", _READING, _is_untidy_and_read_otherwise, _EVERYTHING),
    MethodChange("0.3.0", "the counts of rows left out", _is_untidy, _ROW_COUNTS),
    MethodChange("0.3.0", "the calendar of dates with a time zone", _has_zoned_dates, _EVERYTHING),
    MethodChange("0.3.0", "the reference level of a term", _has_other_coding, _all_but(_THE_FIT)),
    MethodChange("0.3.0", "averaged comparisons", _always, r".*\(averaged\).*"),
    MethodChange("0.3.0", "averaged comparisons", _has_averages, r".*\.holm_p_value"),
    MethodChange("0.3.0", "the choice of standard errors", _chose_other_errors, _INFERENCE),
    MethodChange("0.3.0", "CR2 and CR3", _reduces_bias, _INFERENCE),
    MethodChange("0.3.0", "CR2 and CR3", _always, rf".*\(CR[23]\).*\.{_UNCERTAINTY}"),
    MethodChange("0.3.0", "the intervals of predictions", _has_own_degrees_of_freedom, _PREDICTION_INTERVALS),
    MethodChange("0.3.0", "how rows are told apart", _matched_other_rows, r"(row_changes|new_rows)\..*"),
    MethodChange("0.3.0", "adjusted means", _has_weights, r".*\.means\.adjusted"),
)
