"""Find the earlier run that a job is compared with."""

import glob
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from regreport.config import Config
from regreport.errors import Refusal
from regreport.model.group_config import group_config
from regreport.model.plan import Plan
from regreport.pipeline.job import DATE, Job
from regreport.publish.names import INDEX, RESULTS
from regreport.reading.table import Origin, Table
from regreport.results import Results
from regreport.results.baseline import abridged
from regreport.results.stored import open_results, results_by_group, time_of

_ANY_DAY = "[0-9]" * 4 + "-[0-9][0-9]" * 2


@dataclass(frozen=True)
class Baselines:
    job: Job
    data: Origin
    _indexes: dict[Path, dict[str, Path]] = field(default_factory=dict)

    def find(self, group: str | None = None) -> Results | None:
        """`group` is one of a run with `by`."""
        found = None
        if file := self.job.baseline_file:
            found = self._open(file, group)
        elif self.job.follows_previous:
            found = self._previous(group)
        return abridged(found) if found else None

    def _open(self, file: Path, group: str | None) -> Results | None:
        if group is None:
            return open_results(file)
        if file not in self._indexes:
            self._indexes[file] = results_by_group(file)
        path = self._indexes[file].get(group)
        return open_results(path) if path else None

    def _previous(self, group: str | None) -> Results | None:
        repeated = None
        for folder in self._folders:
            with suppress(Refusal):  # a folder without a readable run is passed over
                run = self._open(folder / (RESULTS if group is None else INDEX), group)
                if run is None or time_of(run) > self.job.time or not self._is_of_this_config(run, group):
                    continue
                if folder != self.job.folder or run.provenance.data_sha256 != self.data.sha256:
                    return run
                repeated = run  # this run takes its place, and so its baseline too, if that is still there
        return repeated

    @cached_property
    def _folders(self) -> list[Path]:
        """The output folder and its siblings of other days, the latest first."""
        pattern = self.job.folder_pattern
        if pattern is None:
            raise Refusal("The previous run is looked for in the output folder, so name one.", ("baseline",))
        every_day = _ANY_DAY.join(map(glob.escape, str(pattern).split(DATE)))
        return sorted(map(Path, glob.glob(every_day)), reverse=True)  # noqa: PTH207 (it may be absolute)

    def _is_of_this_config(self, run: Results, group: str | None) -> bool:
        """A config is edited over time, so it is known by any two of its title, response and data's name."""
        then, now = run.config, self.job.loaded.config
        if (then.by, then.group) != (now.by, now.group if group is None else group):
            return False
        same_data = run.provenance.data_name == self.data.name
        return [then.title == now.title, _response(then) == _response(now), same_data].count(True) >= 2


def _response(config: Config) -> str:
    return "".join(config.model.formula.partition("~")[0].split())


def for_group(baseline: Results, plan: Plan, whole: Table, own: Table) -> Results:
    """0.1.0 gave every group the whole config, with the exclusions, labels and rows to predict of all."""
    if baseline.watch:
        return baseline
    then, now = baseline.config, plan.config
    config = group_config(replace(plan, config=then), then.group or str(now.group), whole, own, None)
    own_rows = [row for row in then.predict.rows if row in now.predict.rows]
    config = config.model_copy(update={"predict": config.predict.model_copy(update={"rows": own_rows})})
    criteria = [
        replace(judged, require=criterion.require, values={}, effects={})
        for judged, criterion in zip(baseline.criteria, config.criteria, strict=False)
    ]
    return replace(baseline, config=config, criteria=criteria)
