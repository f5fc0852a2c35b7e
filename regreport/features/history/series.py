"""Many stored runs as series: the answer, the fit and the verdict, and what changed between them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from regreport.features.changes.counterparts import StoredContrast, comparisons_of, counterpart
from regreport.features.changes.diff import software_changes
from regreport.features.changes.settings import relaxations, setting_changes
from regreport.features.history.records import Run, Series
from regreport.findings import standing
from regreport.results.index import BriefAnswer, Part
from regreport.results.root import Results

_Filed = tuple[str, Results]  # a run and its folder


def series_of(runs: Mapping[str, Results], superseded: Collection[str]) -> list[Series]:
    """`runs` go by their folders, oldest first. A run that was copied to a second folder counts once."""
    distinct: dict[tuple[str, str], _Filed] = {}
    for folder, run in runs.items():
        identity = run.provenance.run_time, run.provenance.fingerprint
        if identity in distinct and distinct[identity][0] in superseded:
            del distinct[identity]
        distinct.setdefault(identity, (folder, run))
    by_part: dict[Part, list[_Filed]] = {}
    for folder, run in distinct.values():
        by_part.setdefault(Part(run.config.group, run.config.outcome), []).append((folder, run))
    return [_series(part, by_part[part], superseded) for part in sorted(by_part, key=str)]


def _series(part: Part, filed: Sequence[_Filed], superseded: Collection[str]) -> Series:
    runs = [run for _, run in filed]
    latest = next((run for run in reversed(runs) if _answer_of(run)), runs[-1])
    question = _answer_of(latest)
    entries = [
        replace(_entry(folder, run, previous, question, latest), is_superseded=folder in superseded)
        for (folder, run), previous in zip(filed, [runs[0], *runs], strict=False)
    ]
    if question is None:
        return Series(*part, entries, latest)
    return Series(*part, entries, latest, question.what, question.scale)


def _answer_of(run: Results) -> StoredContrast | None:
    """0.1.0 named no answer, so its clearest comparison stands in."""
    if run.watch:
        return StoredContrast.of(run.answer) if run.answer else None
    return min(
        comparisons_of(run), key=lambda each: 1 if each.p_value is None else each.p_value, default=None
    )


def _run_answer(run: Results, answer: StoredContrast) -> BriefAnswer:
    what, status = answer.what, run.answer.status if run.answer else None
    numbers: dict[str, Any] = {**vars(answer.per_unit), "p_value": answer.p_value}
    return BriefAnswer(status, what.variable, what.level, what.reference, answer.scale, **numbers)


def _entry(
    folder: str, run: Results, previous: Results, question: StoredContrast | None, latest: Results
) -> Run:
    followed = counterpart(question, comparisons_of(run, like=latest)) if question else None
    own = _answer_of(run) if run.watch or not followed else followed
    return Run(
        run_time=run.provenance.run_time,
        group=run.config.group,
        outcome=run.config.outcome,
        folder=folder,
        fingerprint=run.provenance.fingerprint,
        answer=_run_answer(run, own) if own else None,
        followed=followed.for_step(question.what.step) if followed and question else None,
        rows_used=run.rows.used,
        r_squared=run.fit.r_squared,
        status=run.status,
        failed_criteria=[criterion.name for criterion in run.criteria if not criterion.passed],
        warnings=list(dict.fromkeys(each.code for each in standing(run.findings, "warning", "serious"))),
        serious=list(dict.fromkeys(each.code for each in standing(run.findings, "serious"))),
        new_rows=run.new_rows,
        validation=run.validation,
        config_changed=setting_changes(previous.config, run.config),
        software_changed=software_changes(previous, run),
        relaxations=relaxations(previous, run),
        results=run,
    )
