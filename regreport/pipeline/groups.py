"""A report for each group of `by`, and their index."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from regreport.analysis.assembly import Inputs
from regreport.analysis.provenance import digest
from regreport.design.groups import group_rows, take
from regreport.errors import Refusal
from regreport.pipeline.job import Job
from regreport.pipeline.stages import compute, for_group, read
from regreport.pipeline.workers import map_in_processes
from regreport.publish import group_folders
from regreport.report.files import Extras, needs_pages, render, render_index
from regreport.results.record import GroupIndex, GroupOutcome
from regreport.results.stored import StoredResults, open_results


@dataclass(frozen=True)
class _Task:
    inputs: Inputs
    folder: str
    formats: Sequence[str]
    extras: Extras


def report_groups(job: Job) -> tuple[GroupIndex, dict[str, bytes]]:
    job.progress("Reading the data")
    inputs, extras = read(job)
    by = str(inputs.plan.by)
    groups = group_rows(inputs.table, by)
    folders = group_folders(list(groups))
    tasks = (
        _Task(
            replace(
                for_group(inputs, name, take(inputs.table, rows)),
                baseline=_baseline(job.baseline, folders[name]),
            ),
            folders[name],
            job.formats,
            extras,
        )
        for name, rows in groups.items()
    )
    files: dict[str, bytes] = {}
    outcomes, refusals = [], []
    processes = min(job.processes, len(groups)) if needs_pages(job.formats) else 1
    for name, (outcome, its_files) in zip(
        groups, map_in_processes(_report_group, tasks, processes), strict=True
    ):
        if isinstance(outcome, Refusal):
            refusals.append(outcome)
            outcome = GroupOutcome(
                name, folders[name], "refused", None, None, [], [], None, str(job.loaded.locate(outcome))
            )
        outcomes.append(outcome)
        files |= its_files
        job.progress(f"Group {len(outcomes):,} of {len(groups):,} done")
    if len(refusals) == len(groups):
        raise Refusal(
            f"No group of '{by}' could be fitted. For '{next(iter(groups))}': {refusals[0]}", refusals[0].key
        )
    without_group = len(inputs.table) - sum(map(len, groups.values()))
    fingerprint = digest([inputs.table.origin.sha256, [[each.group, each.fingerprint] for each in outcomes]])
    index = GroupIndex(by, outcomes, without_group, fingerprint)
    # index.json is how a later run knows which folders are regreport's.
    return index, files | render_index(index, job.loaded.config.portable(), {*job.formats, "json"}, extras)


def _baseline(earlier: Path | None, folder: str) -> StoredResults | None:
    """`earlier` is the folder of an earlier run with `by`, or its index.json. A new group has no baseline."""
    if earlier is None:
        return None
    index = earlier / "index.json" if earlier.is_dir() else earlier
    if index.name != "index.json" or not index.is_file():
        raise Refusal(
            f"With by, the baseline is the folder of an earlier run or its index.json, not {earlier}."
        )
    path = index.parent / folder / "results.json"
    return open_results(path) if path.parent.exists() else None


def _report_group(task: _Task) -> tuple[GroupOutcome | Refusal, dict[str, bytes]]:
    try:
        results = compute(task.inputs, needs_pages(task.formats))
    except Refusal as refusal:
        return refusal, {}
    outcome = GroupOutcome(
        group=str(results.config.group),
        folder=task.folder,
        status=results.status,
        rows_used=results.rows.used,
        r_squared=results.fit.r_squared,
        failed_criteria=[criterion.name for criterion in results.criteria if not criterion.passed],
        warnings=list(dict.fromkeys(finding.code for finding in results.findings if finding.level != "note")),
        fingerprint=results.provenance.fingerprint,
        refusal=None,
    )
    files = render(results, task.formats, task.extras)
    return outcome, {f"{task.folder}/{name}": content for name, content in files.items()}
