"""Find the earlier run that a job is compared with."""

import base64
import glob
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from regreport.config import Config
from regreport.config.outcomes import outcome_config, outcomes_of
from regreport.errors import Refusal
from regreport.features.changes.baseline import LEDGER, Baseline, abridged
from regreport.features.drift.records import PassedOver, StoredKeys
from regreport.features.groups.privacy import group_config
from regreport.model.plan import Plan
from regreport.pipeline.job import DATE, Job
from regreport.publish.ownership import INDEX, REPORT_FILES, RESULTS, is_own, shelves
from regreport.reading.table import DataTable, Origin
from regreport.results.index import Index, Part
from regreport.results.root import Results
from regreport.results.stored import open_earlier_index, open_results, time_of
from regreport.text import name_key

_ANY_DAY = "[0-9]" * 4 + "-[0-9][0-9]" * 2


@dataclass(frozen=True)
class _Filed:
    run: Results
    path: Path

    def as_baseline(self, passed_over: PassedOver | None = None) -> Baseline:
        ledger = None
        with suppress(OSError):  # it was not kept, or is another user's
            ledger = self.path.with_name(LEDGER).read_bytes()
        keys = None if ledger else _stored_keys(self.path)
        return Baseline(abridged(self.run), ledger, passed_over, stored_keys=keys)


def _stored_keys(results: Path) -> StoredKeys | None:
    """They are left out when the file is opened, so that no report passes them on."""
    try:
        rows = json.loads(results.read_bytes())["watch"]["rows"]
        every_key, last_key = (base64.b64decode(rows[name]) for name in ("keys", "last_key"))
        columns = list(map(str, rows["key_columns"]))
    except (OSError, KeyError, TypeError, ValueError):
        return None
    are_whole = len(every_key) % 4 == 0 and len(last_key) in (0, 8)
    return StoredKeys(columns, every_key, last_key) if columns and are_whole else None


@dataclass(frozen=True)
class Baselines:
    job: Job
    data: Origin
    _indexes: dict[Path, Index] = field(default_factory=dict)

    def find(self, part: Part | None = None) -> Baseline:
        """`part` is one of the reports of a run with an index."""
        job, found = self.job, Baseline()
        if job.baseline_file and (filed := self._open(job.baseline_file, part)):
            found = filed.as_baseline()
        elif job.follows_previous:
            if job.folder is None:
                message = "The previous run is looked for in the output folder, so name one."
                raise Refusal(message, ("baseline",))
            previous = self._of_earlier_day if job.is_dated else self._in_same_folder
            found = previous(job.folder, part)
        return found.as_stated(job.stated) if job.stated else found

    def _of_earlier_day(self, today: Path, part: Part | None) -> Baseline:
        """A run that today's folder holds already is replaced, and is no baseline."""
        passed_over = None
        for folder in self._earlier_days:
            found = self._look_in(folder, part)
            if isinstance(found, _Filed):
                return found.as_baseline(passed_over)
            passed_over = passed_over or found
        replaced = self._look_in(today, part)
        if passed_over or not isinstance(replaced, _Filed):
            return Baseline(passed_over=passed_over)
        if replaced.run.changes:  # it had a baseline, which is gone
            return Baseline(passed_over="unreadable")
        has_other_data = replaced.run.provenance.data_sha256 != self.data.sha256
        return Baseline(passed_over=replaced.run.passed_over or ("same_day" if has_other_data else None))

    def _in_same_folder(self, folder: Path, part: Part | None) -> Baseline:
        latest = self._look_in(folder, part)
        if not isinstance(latest, _Filed):
            shelved = next(self._shelved(folder, part), None)
            return shelved.as_baseline(latest) if shelved else Baseline(passed_over=latest)
        run = latest.run
        if not self._is_rerun_of(run):
            return latest.as_baseline()
        if run.changes is None:
            return Baseline(passed_over=run.passed_over) if run.passed_over else latest.as_baseline()
        for shelved in self._shelved(folder, part):
            if shelved.run.provenance.fingerprint == run.changes.baseline_fingerprint:
                return shelved.as_baseline(run.passed_over)
        return latest.as_baseline("unreadable" if _has_failed(run) else None)

    def _is_rerun_of(self, run: Results) -> bool:
        """In a folder without a date, where a job may well bring new rows several times a day."""
        now = self.job.time
        is_same_day = time_of(run).astimezone(now.tzinfo).date() == now.date()
        return is_same_day and (_has_failed(run) or run.provenance.data_sha256 == self.data.sha256)

    def _shelved(self, folder: Path, part: Part | None) -> Iterator[_Filed]:
        """The runs of this analysis under superseded/, the latest first."""
        for shelf in reversed(shelves(folder)):
            if isinstance(found := self._look_in(shelf, part), _Filed):
                yield found

    def _look_in(self, folder: Path, part: Part | None) -> _Filed | PassedOver | None:
        """The folder's run, or why it cannot serve. None if there is none, or none of this part."""
        file, of_other_kind = (RESULTS, INDEX) if part is None else (INDEX, RESULTS)
        if not (folder / file).exists():
            if is_own(folder / of_other_kind):
                return "other_analysis"
            return "unreadable" if any(is_own(folder / name) for name in REPORT_FILES) else None
        try:
            filed = self._open(folder / file, part)
            if filed is None:
                return None if self._is_split_alike(self._indexes[folder / file]) else "other_analysis"
            time_of(filed.run)
        except Refusal:
            return "unreadable"
        return filed if self._is_of_this_analysis(filed.run, part) else "other_analysis"

    def _open(self, file: Path, part: Part | None) -> _Filed | None:
        if part is None:
            return _Filed(open_results(file), file)
        if file not in self._indexes:
            self._indexes[file] = open_earlier_index(file)
        for entry in self._indexes[file].entries:
            if entry.part == part and entry.fingerprint:
                path = file.parent / entry.folder / RESULTS
                return _Filed(open_results(path), path)
        return None

    def _is_split_alike(self, index: Index) -> bool:
        """If so, a part that it lacks is new, and this is its first run."""
        config = self.job.loaded.config
        lists_outcomes = bool(outcomes_of(config)) and not config.outcome
        return (name_key(index.by or ""), bool(index.outcomes)) == (name_key(config.by or ""), lists_outcomes)

    @cached_property
    def _earlier_days(self) -> list[Path]:
        """The output folder's siblings, the latest first."""
        every_day = _ANY_DAY.join(map(glob.escape, str(self.job.folder_pattern).split(DATE)))
        days = glob.glob(every_day)  # noqa: PTH207 (it may be absolute)
        return [Path(day) for day in sorted(days, reverse=True) if day < str(self.job.folder)]

    def _is_of_this_analysis(self, run: Results, part: Part | None) -> bool:
        """A config is edited over time, so it is known by its response, or else by its title and file."""
        then, now = run.config, self.job.loaded.config
        group, outcome = part or Part()
        if chosen := outcome or now.outcome:
            now = outcome_config(now, chosen)
        if (then.by, then.group) != (now.by, now.group or group):
            return False
        if then.outcome and now.outcome:  # the outcomes of one config share their title and file
            return then.outcome == now.outcome
        has_same_names = (then.title, run.provenance.data_name) == (now.title, self.data.name)
        return _response(then) == _response(now) or has_same_names


def _has_failed(run: Results) -> bool:
    return run.status == "failed" or any(finding.code == "drift" for finding in run.findings)


def _response(config: Config) -> str:
    return "".join((config.outcome or config.model.formula.partition("~")[0]).split())


def for_group(baseline: Baseline, plan: Plan, own: DataTable) -> Baseline:
    """Earlier releases left others' labels in a group's config, and a member may have left it since."""
    run = baseline.run
    if run is None:
        return baseline
    then, now = run.config, plan.config
    config = group_config(replace(plan, config=then), then.group or str(now.group), None, own, None)
    rows = then.predict.rows
    if run.watch is None:  # 0.1.0 gave every group the rows to predict of all
        rows = [row for row in rows if row in now.predict.rows]
    config = config.model_copy(update={"predict": config.predict.model_copy(update={"rows": rows})})
    criteria = [
        judged
        if judged.require == criterion.require
        else replace(judged, require=criterion.require, values={}, effects={}, requirements=[])
        for judged, criterion in zip(run.criteria, config.criteria, strict=False)
    ]
    return replace(baseline, run=replace(run, config=config, criteria=criteria))
