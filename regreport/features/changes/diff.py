"""What changed between two runs."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from regreport import conclusion
from regreport.features.changes.counterparts import (
    StoredContrast,
    comparisons_of,
    counterpart,
    method_has_changed,
)
from regreport.features.changes.records import (
    Changes,
    CoefficientChange,
    ConclusionChange,
    CriterionChange,
    DifferenceChange,
    FindingChange,
    WhatIfChange,
)
from regreport.features.changes.settings import (
    has_same_coding,
    has_same_response,
    relaxations,
    setting_changes,
)
from regreport.findings import LEVELS, Level
from regreport.results.answer import Size
from regreport.results.model import Coefficient
from regreport.results.root import Results

T = TypeVar("T")


def changes_between(old: Results, new: Results) -> Changes:
    same_response = has_same_response(old, new)
    settings = setting_changes(old.config, new.config)
    differences = list(_differences(old, new))
    old_verdicts, new_verdicts = ({each.name: each.passed for each in run.criteria} for run in (old, new))
    return Changes(
        baseline_fingerprint=old.provenance.fingerprint,
        data_changed=old.provenance.data_sha256 != new.provenance.data_sha256,
        config_changed=list(dict.fromkeys(setting.key for setting in settings)),
        software_changed=software_changes(old, new),
        same_response=same_response,
        rows_used=(old.fit.n, new.fit.n),
        r_squared=(old.fit.r_squared, new.fit.r_squared),
        coefficients=list(_coefficients(old, new, same_response)),
        conclusions=list(_conclusions(differences)),
        findings=[FindingChange(*change) for change in _differing(_alarms(old), _alarms(new))],
        criteria=[CriterionChange(*change) for change in _differing(old_verdicts, new_verdicts)],
        relaxations=relaxations(old, new),
        settings=settings,
        answer=differences[0] if new.answer else None,
        answer_status=(
            old.answer.status if old.answer and _asks_the_same(old, new) else None,
            new.answer.status if new.answer else None,
        ),
        differences=differences,
        validation=(old.validation, new.validation),
        first_driver=(next(iter(old.drivers), None), next(iter(new.drivers), None)),
        what_if=list(_what_ifs(old, new)) if same_response else [],
        method_changed=method_has_changed(old, new),
    )


def against(old: Results, new: Results) -> Results:
    """A stored run with its changes since any other. Its new rows are new only to its own baseline."""
    if not new.changes or new.changes.baseline_fingerprint != old.provenance.fingerprint:
        new = replace(new, row_changes=None, new_rows=None)
    return replace(new, changes=changes_between(old, new))


def software_changes(old: Results, new: Results) -> dict[str, tuple[str | None, str | None]]:
    """Of what both runs record."""
    versions = _differing(old.provenance.versions, new.provenance.versions)
    return {name: (was, now) for name, was, now in versions if was and now}


def _differing(old: Mapping[str, T], new: Mapping[str, T]) -> Iterator[tuple[str, T | None, T | None]]:
    return ((key, old.get(key), new.get(key)) for key in {**new, **old} if old.get(key) != new.get(key))


def _asks_the_same(old: Results, new: Results) -> bool:
    if not (old.answer and new.answer and StoredContrast.of(old.answer) in comparisons_of(old, like=new)):
        return False
    return counterpart(StoredContrast.of(new.answer), [StoredContrast.of(old.answer)]) is not None


def _differences(old: Results, new: Results) -> Iterator[DifferenceChange]:
    before = comparisons_of(old, like=new)
    after = comparisons_of(new)
    for comparison in after:
        yield comparison.as_change(old=counterpart(comparison, before), new=comparison)
    for comparison in before:
        if counterpart(comparison, after) is None:
            yield comparison.as_change(old=comparison, new=None)


def _what_ifs(old: Results, new: Results) -> Iterator[WhatIfChange]:
    earlier = zip(old.config.model.what_if, old.what_if, strict=True)
    by_settings = {(str(sorted(entry.set.items())), entry.where): found for entry, found in earlier}
    for entry, now in zip(new.config.model.what_if, new.what_if, strict=True):
        was = by_settings.get((str(sorted(entry.set.items())), entry.where))
        is_lone = any(each and each.n == 1 for each in (was, now))
        weights = was.weight if was else 1, now.weight
        yield WhatIfChange(now.name, was.size if was else None, now.size, is_lone, weights)


def _conclusions(differences: list[DifferenceChange]) -> Iterator[ConclusionChange]:
    for place, difference in enumerate(differences):
        if difference.old and difference.new:
            was, now = map(_conclusion, (difference.old, difference.new), difference.untested)
            name = f"{difference.variable}[{difference.level}]" if difference.level else difference.variable
            if conclusion.has_changed(was, now):
                yield ConclusionChange(name, was, now, place)


def _conclusion(size: Size, is_untested: bool) -> conclusion.Conclusion:
    return "untested" if is_untested else conclusion.of_interval(size.ci_low, size.ci_high)


def _coefficients(old: Results, new: Results, same_response: bool) -> Iterator[CoefficientChange]:
    before, after = ({each.name: each for each in run.coefficients} for run in (old, new))
    same_coding = has_same_coding(old, new)
    for name in after | before:
        was, now = before.get(name), after.get(name)
        change = in_std_errors = None
        if was and now and same_response and _means_the_same(was, now, same_coding):
            is_unmoved = math.isclose(was.estimate, now.estimate, rel_tol=1e-11)
            change = 0.0 if is_unmoved else now.estimate - was.estimate
            in_std_errors = change / was.std_error if was.std_error else None
        is_lone = any(each and each.rests_on_one_row for each in (was, now))
        old_estimate, new_estimate = (each.estimate if each else None for each in (was, now))
        yield CoefficientChange(name, old_estimate, new_estimate, change, in_std_errors, is_lone)


def _means_the_same(old: Coefficient, new: Coefficient, same_coding: bool) -> bool:
    """A whole slope or difference keeps its meaning whatever else is in the model. 0.1.0 has no factors."""
    if not (old.factors and new.factors):
        return same_coding
    references_agree = {each.reference for each in old.factors} == {each.reference for each in new.factors}
    stands_alone = old.factors == new.factors and not (old.is_partial or new.is_partial)
    return stands_alone or (same_coding and references_agree)


def _alarms(run: Results) -> dict[str, Level]:
    """The gravest level of each code."""
    mildest_first = sorted(run.findings, key=lambda finding: LEVELS.index(finding.level))
    return {finding.code: finding.level for finding in mildest_first}
