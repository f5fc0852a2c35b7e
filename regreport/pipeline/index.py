"""A report for each group of `by` and each outcome, and their index."""

import gc
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from regreport.analysis.assembly import Inputs
from regreport.analysis.index import clear_by_chance, dropped_outcomes, entry_of, exceeds_chance, side_by_side
from regreport.analysis.provenance import digest
from regreport.arrays import Integers
from regreport.config import Config
from regreport.config.outcomes import outcome_config, outcomes_of
from regreport.engine.workers import CORES, current_workers
from regreport.errors import EnvironmentFailure, Refusal
from regreport.features.groups.privacy import columns_with_unmatched_labels
from regreport.features.groups.split import chosen_group
from regreport.formula.syntax import names_in
from regreport.model.plan import make_plan
from regreport.pipeline.baseline import Baselines
from regreport.pipeline.job import Job
from regreport.pipeline.stages import Opened, compute, open_data, source_of
from regreport.pipeline.workers import map_in_processes
from regreport.publish import group_folders
from regreport.render.data_files import with_headlines
from regreport.render.files import Extras, needs_pages, render, render_index
from regreport.report.wording import Wording
from regreport.results.index import Entry, Index, Part
from regreport.results.root import Results

_MANY_GROUPS = 30  # these repay the start of processes even if no page is laid out
_ONE_REPORT_AT_A_TIME = threading.Lock()  # a Dask worker has several threads, and Pango's fonts are shared
MAX_REPORTS = 1_000


@dataclass(frozen=True)
class _Task:
    analysis: Inputs | Results  # a whole table is analysed where it lies, and only rendered elsewhere
    formats: Sequence[str]
    extras: Extras


@dataclass(frozen=True)
class _Report:
    results: Results
    files: dict[str, bytes]


@dataclass(frozen=True)
class Ungrouped:
    """What the index says of the table as a whole, which no group's report knows."""

    rows_without_group: int = 0
    unmatched_labels_in: list[str] = field(default_factory=list)


def report_parts(job: Job) -> tuple[Index, dict[str, bytes]]:
    current_workers().progress.step("Reading the data")
    split = _Split(job)
    folders = _folders(split.parts, job.loaded.config)
    entries, refusals = [], []
    files: dict[str, bytes] = {}
    for part, report in zip(split.parts, _reports(job, split), strict=True):
        folder = folders[part]
        if isinstance(report, Refusal):
            refusals.append(_in_whole_config(report, job.loaded.config, part))
            reason = str(job.loaded.locate(refusals[-1]))
            entries.append(Entry(**part._asdict(), folder=folder, status="refused", refusal=reason))
        else:
            entries.append(entry_of(part, folder, report.results))
            files |= {f"{folder}/{name}": content for name, content in report.files.items()}
    if len(refusals) == len(entries):
        raise _none_fitted(split.parts[0], refusals[0], split.by)

    index = index_of(entries, split.by, split.ungrouped, job.extras())
    # index.json is how a later run knows which folders are regreport's.
    return index, files | render_index(index, {*job.formats, "json"}, job.extras())


def index_of(entries: Sequence[Entry], by: str | None, ungrouped: Ungrouped, extras: Extras) -> Index:
    """At least one of the entries has its results."""
    fitted = [entry.results for entry in entries if entry.results]
    alpha = round(1 - fitted[0].model.confidence, 15)
    entries = side_by_side(entries, alpha)
    groups, outcomes = ([], entries) if entries[0].outcome else (entries, [])
    of_reports = [[*filter(None, entry.part), entry.fingerprint] for entry in entries]
    index = Index(
        by=by,
        groups=groups,
        outcomes=outcomes,
        **vars(ungrouped),
        fingerprint=digest([fitted[0].provenance.data_sha256, of_reports]),
        clear_by_chance=clear_by_chance(groups, alpha),
        exceeds_chance=exceeds_chance(groups, alpha),
        dropped_outcomes=list(dict.fromkeys(name for each in fitted for name in dropped_outcomes(each))),
    )
    return with_headlines(index, Wording.for_config(fitted[0].config, extras.templates))


class _Split:
    """A job's table, which is opened once, as the parts that each get a report."""

    def __init__(self, job: Job) -> None:
        self._job, self._source = job, source_of(job)
        config = job.loaded.config
        self._outcomes: list[str | None] = [None] if config.outcome else [*outcomes_of(config)] or [None]
        self.by = make_plan(config, self._source).by  # a misspelt name refuses the run, not one report
        self._groups: Mapping[str, Integers] = {}
        self._opened: dict[str | None, Opened | Refusal] = {}
        self.ungrouped = Ungrouped()
        if self.by:
            self._find_groups()
        groups: list[str | None] = [*self._groups] or [None]
        self.parts = [Part(group, outcome) for group in groups for outcome in self._outcomes]
        if len(self.parts) > MAX_REPORTS:
            counts = (
                f"{len(groups):,} groups of {len(self._outcomes)} outcomes make {len(self.parts):,} reports"
            )
            raise Refusal(f"{counts}; the limit is {MAX_REPORTS:,}.", ("by",))

    def _find_groups(self) -> None:
        self._opened = {outcome: self._open(outcome) for outcome in self._outcomes}
        readable = (each for each in self._opened.values() if isinstance(each, Opened))
        if (opened := next(readable, None)) is None:
            refusal = self._opened[self._outcomes[0]]
            assert isinstance(refusal, Refusal)
            raise refusal
        plan, batches = opened.inputs.plan, opened.inputs.batches
        self._groups = groups = opened.groups()
        if plan.config.group:
            chosen = chosen_group(plan, batches.template, groups)
            self._groups = {chosen: groups[chosen]}
        else:
            without_group = len(batches) - sum(map(len, groups.values()))
            self.ungrouped = Ungrouped(without_group, columns_with_unmatched_labels(plan, batches.template))

    def _open(self, outcome: str | None) -> Opened | Refusal:
        try:
            return open_data(self._job, self._source, outcome)
        except Refusal as refusal:
            return refusal

    def tasks(self) -> Iterator[_Task | Refusal]:
        """Each is made when it is asked for, so that without groups one outcome is held at a time."""
        job, baselines = self._job, None
        for part in self.parts:
            opened = self._opened.get(part.outcome) or self._open(part.outcome)
            if isinstance(opened, Refusal):
                yield opened
                continue
            baselines = baselines or Baselines(job, opened.inputs.batches.template.origin)
            baseline = baselines.find(part)  # one that is named and cannot be read refuses the whole run
            analysis: Inputs | Results
            try:
                if part.group is None:
                    analysis = compute(replace(opened.inputs, baseline=baseline), needs_pages(job.formats))
                    gc.collect()  # an analysis has few objects, so its arrays would wait long to be freed
                else:
                    opened = opened.only(part.group, self._groups[part.group], baseline)
                    analysis = opened.inputs
            except Refusal as refusal:
                yield refusal
            else:
                yield _Task(analysis, job.formats, replace(opened.extras(job), has_index=True))


def _folders(parts: Sequence[Part], config: Config) -> dict[Part, str]:
    """An outcome's is named for its column, unless another has the same: spend, for log(spend)."""
    columns = {name: "-".join(names_in(node)) for name, node in outcomes_of(config).items()}
    uses = Counter(columns.values())
    short = {name: column if uses[column] == 1 else name for name, column in columns.items()}
    names = [" - ".join(filter(None, [group, short.get(outcome or "")])) for group, outcome in parts]
    is_repeated = {name: count > 1 for name, count in Counter(names).items()}
    names = [
        repr(tuple(part)) if is_repeated[name] else name for part, name in zip(parts, names, strict=True)
    ]
    folders = group_folders(names)
    return {part: folders[name] for part, name in zip(parts, names, strict=True)}


def _in_whole_config(refusal: Refusal, config: Config, part: Part) -> Refusal:
    """An outcome's own config has fewer criteria, so they stand at other places."""
    match refusal.key:
        case ("criteria", int(place), *rest) if part.outcome:
            name = outcome_config(config, part.outcome).criteria[place].name
            whole_place = [criterion.name for criterion in config.criteria].index(name)
            return Refusal(str(refusal), ("criteria", whole_place, *rest))
    return refusal


def _none_fitted(first: Part, refusal: Refusal, by: str | None) -> Refusal:
    what = "outcome" if first.outcome else f"group of '{by}'"
    return Refusal(f"No {what} could be fitted. For '{first}': {refusal}", refusal.key)


def _reports(job: Job, split: _Split) -> Iterator[_Report | Refusal]:
    workers, count = current_workers(), len(split.parts)
    reports: Iterable[_Report | Refusal]
    if workers.is_remote and split.by:
        reports = workers.distribute(_report_on_cluster, split.tasks())
    else:
        has_many_groups = bool(split.by) and count >= _MANY_GROUPS
        is_worth_processes = job.may_spawn and (needs_pages(job.formats) or has_many_groups)
        reports = map_in_processes(_report, split.tasks(), min(CORES, count) if is_worth_processes else 1)
    kind = "outcome" if split.parts[0].outcome else "group"
    workers.progress.step(f"Reporting on each {kind}")
    with workers.progress.counting(count, f"{kind}s") as advance:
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
    results = task.analysis
    if isinstance(results, Inputs):
        try:
            results = compute(results, needs_pages(task.formats))
        except Refusal as refusal:
            return refusal
    files = render(results, task.formats, task.extras)
    # These are in the files now, and would be slow to send back.
    lighter = replace(results, plot_data=None, prediction_columns=None, baseline=None, ledger=None)
    return _Report(lighter, files)
