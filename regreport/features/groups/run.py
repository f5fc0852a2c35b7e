"""A report for each group of `by`, and their index."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace

from regreport.analysis.assembly import Inputs
from regreport.analysis.provenance import digest
from regreport.arrays import Integers
from regreport.config.settings import Output
from regreport.engine.workers import CORES, current_workers
from regreport.errors import EnvironmentFailure, Refusal
from regreport.features.groups.privacy import columns_with_unmatched_labels
from regreport.features.groups.records import GroupAnswer, GroupIndex, GroupOutcome
from regreport.findings import standing
from regreport.pipeline.baseline import Baselines
from regreport.pipeline.job import Job
from regreport.pipeline.stages import Opened, compute, open_data
from regreport.pipeline.workers import map_in_processes
from regreport.publish import group_folders
from regreport.render.data_files import with_sentences
from regreport.render.files import Extras, needs_pages, render, render_index
from regreport.report.page_one.layout import lead
from regreport.report.wording import Wording
from regreport.report.writer import Writer
from regreport.results.root import Results

_MANY_GROUPS = 30  # these repay the start of processes even if no page is laid out
_ONE_REPORT_AT_A_TIME = threading.Lock()  # a Dask worker has several threads, and Pango's fonts are shared


@dataclass(frozen=True)
class _Task:
    inputs: Inputs
    formats: Sequence[str]
    extras: Extras


@dataclass(frozen=True)
class _Report:
    results: Results
    files: dict[str, bytes]


def report_groups(job: Job) -> tuple[GroupIndex, dict[str, bytes]]:
    progress = current_workers().progress
    progress.step("Reading the data")
    opened = open_data(job)
    by, batches = str(opened.inputs.plan.by), opened.inputs.batches
    groups = opened.groups()
    folders = group_folders(list(groups))

    wording = Wording.for_config(job.loaded.config, job.extras().templates)
    outcomes, refusals = [], {}
    files: dict[str, bytes] = {}
    for group, report in zip(groups, _reports(job, opened, groups), strict=True):
        folder = folders[group]
        if isinstance(report, Refusal):
            refusals[group] = report
            outcomes.append(GroupOutcome(group, folder, "refused", refusal=str(job.loaded.locate(report))))
        else:
            outcomes.append(_fitted(group, folder, report.results, wording))
            files |= {f"{folder}/{name}": content for name, content in report.files.items()}
    if len(refusals) == len(groups):
        group, refusal = next(iter(refusals.items()))
        raise Refusal(f"No group of '{by}' could be fitted. For '{group}': {refusal}", refusal.key)

    without_group = len(batches) - sum(map(len, groups.values()))
    of_groups = [[outcome.group, outcome.fingerprint] for outcome in outcomes]
    fingerprint = digest([batches.template.origin.sha256, of_groups])
    unmatched = columns_with_unmatched_labels(opened.inputs.plan, batches.template)
    by_chance = _clear_by_chance(outcomes, wording.alpha)
    index = GroupIndex(by, outcomes, without_group, fingerprint, by_chance, unmatched)
    return index, files | _index_files(index, job)


def _index_files(index: GroupIndex, job: Job) -> dict[str, bytes]:
    config = job.loaded.config
    output = Output(formats=config.output.formats)  # the index links to a format that was written
    # index.json is how a later run knows which folders are regreport's.
    formats = {*job.formats, "json"}
    return render_index(index, config.portable().model_copy(update={"output": output}), formats, job.extras())


def _reports(job: Job, opened: Opened, groups: Mapping[str, Integers]) -> Iterator[_Report | Refusal]:
    baselines = Baselines(job, opened.inputs.batches.template.origin)

    def task(group: str) -> _Task | Refusal:
        baseline = baselines.find(group)
        try:
            own = opened.only(group, groups[group], baseline)
        except Refusal as refusal:
            return refusal
        extras = replace(own.extras(job), has_index=True)
        return _Task(own.inputs, job.formats, extras)

    workers = current_workers()
    if workers.is_remote:
        reports = workers.distribute(_report_on_cluster, map(task, groups))
    else:
        is_worth_processes = job.may_spawn and (needs_pages(job.formats) or len(groups) >= _MANY_GROUPS)
        processes = min(CORES, len(groups)) if is_worth_processes else 1
        reports = map_in_processes(_report, map(task, groups), processes)
    workers.progress.step("Reporting on each group")
    with workers.progress.counting(len(groups), "groups") as advance:
        for report in reports:
            advance(1)
            yield report


def _report_on_cluster(task: _Task | Refusal) -> _Report | Refusal:
    templates = task.extras.templates if isinstance(task, _Task) else None
    if templates and not templates.is_dir():  # the packaged ones would silently take their place
        raise EnvironmentFailure(f"There is no folder {templates}.")
    with _ONE_REPORT_AT_A_TIME:
        return _report(task)


def _report(task: _Task | Refusal) -> _Report | Refusal:
    if isinstance(task, Refusal):
        return task
    try:
        results = compute(task.inputs, needs_pages(task.formats))
    except Refusal as refusal:
        return refusal
    files = render(results, task.formats, task.extras)
    # These are in the files now, and would be slow to send back.
    return _Report(replace(results, plot_data=None, prediction_columns=None, baseline=None), files)


def _clear_by_chance(outcomes: list[GroupOutcome], alpha: float) -> float | None:
    answered = sum(outcome.answer is not None for outcome in outcomes)
    return alpha * answered if answered else None


def _fitted(group: str, folder: str, results: Results, wording: Wording) -> GroupOutcome:
    answer = None
    if worded := with_sentences(results, wording).answer:
        answer = GroupAnswer(**{key.name: getattr(worded, key.name) for key in fields(GroupAnswer)})
    return GroupOutcome(
        group,
        folder,
        results.status,
        rows_used=results.rows.used,
        r_squared=results.fit.r_squared,
        failed_criteria=[criterion.name for criterion in results.criteria if not criterion.passed],
        warnings=list(dict.fromkeys(finding.code for finding in results.findings if finding.level != "note")),
        serious=list(dict.fromkeys(finding.code for finding in standing(results.findings, "serious"))),
        fingerprint=results.provenance.fingerprint,
        headline=lead(Writer(results, wording)).headline,
        answer=answer,
        accuracy=results.predicted_file.accuracy if results.predicted_file else None,
        is_relaxed=bool(results.changes and results.changes.relaxations),
        passed_over=results.passed_over,
    )
