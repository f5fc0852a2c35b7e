"""What changed between two runs."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, Literal, TypeVar

from regreport.findings import LEVELS, Level
from regreport.formula.terms import INTERCEPT
from regreport.results import Results
from regreport.results.conclusions import Effect
from regreport.results.model import Coefficient
from regreport.results.record import (
    Changes,
    CoefficientChange,
    ConclusionChange,
    CriterionChange,
    FindingChange,
)

T = TypeVar("T")
Estimate = Coefficient | Effect
Direction = Literal["positive", "negative", "unclear"]


def changes_between(old: Results, new: Results) -> Changes:
    same_response = old.model.response.name == new.model.response.name
    before, after = (
        {coefficient.name: coefficient for coefficient in run.coefficients} for run in (old, new)
    )
    criteria = ({criterion.name: criterion.passed for criterion in run.criteria} for run in (old, new))
    conclusions = _differing(_conclusions(old), _conclusions(new)) if same_response else ()
    software = _differing(old.provenance.versions, new.provenance.versions)
    return Changes(
        baseline_fingerprint=old.provenance.fingerprint,
        data_changed=old.provenance.data_sha256 != new.provenance.data_sha256,
        config_changed=[key for key, _, _ in _differing(_settings(old), _settings(new))],
        software_changed={name: (was, now) for name, was, now in software},
        same_response=same_response,
        rows_used=(old.fit.n, new.fit.n),
        r_squared=(old.fit.r_squared, new.fit.r_squared),
        coefficients=[
            _moved(name, before.get(name), after.get(name), same_response) for name in after | before
        ],
        conclusions=[ConclusionChange(name, was, now) for name, was, now in conclusions if was and now],
        findings=[FindingChange(*change) for change in _differing(_alarms(old), _alarms(new))],
        criteria=[CriterionChange(*change) for change in _differing(*criteria)],
    )


def _differing(old: Mapping[str, T], new: Mapping[str, T]) -> Iterator[tuple[str, T | None, T | None]]:
    return ((key, old.get(key), new.get(key)) for key in {**new, **old} if old.get(key) != new.get(key))


def _settings(run: Results) -> dict[str, Any]:
    """By dotted key. The data file's name is left out: its hash says whether it changed."""

    def flatten(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
        if isinstance(value, dict) and value:
            for key, item in value.items():
                yield from flatten(item, (*path, key))
        elif path != ("data", "path"):
            yield ".".join(path), value

    return dict(flatten(run.config.as_dict(), ()))


def _moved(
    name: str, old: Coefficient | None, new: Coefficient | None, comparable: bool
) -> CoefficientChange:
    is_lone = any(each and each.rests_on_one_row for each in (old, new))
    if not (old and new and comparable):
        return CoefficientChange(
            name, old.estimate if old else None, new.estimate if new else None, None, None, is_lone
        )
    change = 0.0 if math.isclose(old.estimate, new.estimate, rel_tol=1e-11) else new.estimate - old.estimate
    return CoefficientChange(
        name, old.estimate, new.estimate, change, change / old.std_error if old.std_error else None, is_lone
    )


def _conclusions(run: Results) -> dict[str, Direction]:
    """Those of the coefficients, and of the effects at the means, which interactions hide from them."""
    estimates: dict[str, Estimate] = {c.name: c for c in run.coefficients if c.name != INTERCEPT}
    for effect in run.effects:
        if effect.at and effect.position in (None, "mean"):
            level = f"[{effect.level}]" if effect.level else ""
            within = "".join(
                f", {name}[{at}]"
                for name, at in effect.at.items()
                if isinstance(at, str) and name != effect.variable
            )
            estimates[f"effect({effect.variable}{level}{within})"] = effect
    return {name: _direction(estimate) for name, estimate in estimates.items()}


def _direction(estimate: Estimate) -> Direction:
    return (
        "positive" if (estimate.ci_low or 0) > 0 else "negative" if (estimate.ci_high or 0) < 0 else "unclear"
    )


def _alarms(run: Results) -> dict[str, Level]:
    """The gravest level of each code."""
    return {
        finding.code: finding.level for finding in sorted(run.findings, key=lambda f: LEVELS.index(f.level))
    }
