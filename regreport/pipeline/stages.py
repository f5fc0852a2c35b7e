"""Reading and computing: the two stages that need numpy."""

import sys
from dataclasses import dataclass, replace

from threadpoolctl import threadpool_limits

from regreport.analysis.assembly import Inputs, analyse_inputs
from regreport.arrays import Integers
from regreport.config.outcomes import outcome_config
from regreport.features.changes.baseline import Baseline
from regreport.features.groups.privacy import group_config
from regreport.features.groups.split import chosen_group, group_rows, rows_for_group
from regreport.features.prediction.rows import read_listed_rows, read_prediction_file
from regreport.model.computed import with_computed
from regreport.model.exclusions import check_exclusions
from regreport.model.plan import Plan, make_plan
from regreport.model.scales import refuse_misread_comparisons
from regreport.model.stream import announce_holding, needs_all_rows
from regreport.model.study import UnusedColumns
from regreport.pipeline.baseline import Baselines, for_group
from regreport.pipeline.job import Job
from regreport.reading import Source, open_source
from regreport.reading.table import Batches
from regreport.render.files import Extras
from regreport.results.root import Results

# Up to here a ledger takes a few hundredths of a second and 4 MB, so a run keeps one in case it is wanted.
MOST_ROWS_REMEMBERED_UNASKED = 500_000


@dataclass(frozen=True)
class Opened:
    """A source, and the inputs of an analysis of all its rows."""

    source: Source
    inputs: Inputs

    def groups(self) -> dict[str, Integers]:
        return group_rows(self.inputs.batches, str(self.inputs.plan.by))

    def only(self, group: str, row_numbers: Integers, baseline: Baseline) -> "Opened":
        """One group of `by`, with nothing of the others: whatever is made from it can go to that group."""
        whole, by = self.inputs, str(self.inputs.plan.by)
        about_totals = self.source.totals_of_group(whole.batches.template, by, group)
        source = self.source.extract(row_numbers, whole.batches.template, about_totals)
        table = with_computed(whole.plan, whole.plan.scan(source)).whole()
        listed_rows = rows_for_group(whole.listed_rows, by, group)
        name = whole.plan.config.group or group
        config = group_config(whole.plan, name, whole.batches.template, table, listed_rows)
        plan = make_plan(config, source)
        inputs = replace(
            whole,
            plan=plan,
            batches=Batches.of(table),
            unused=UnusedColumns(plan.unused(source), source.peek),
            listed_rows=read_listed_rows(plan, table, source),
            prediction_file=rows_for_group(whole.prediction_file, by, group),
            baseline=for_group(baseline, plan, table),
        )
        return Opened(source, inputs)

    def extras(self, job: Job) -> Extras:
        embeds = job.loaded.config.report.embed_data and "pdf" in job.formats
        return job.extras(self.source.attachment() if embeds else None)


def source_of(job: Job) -> Source:
    config = job.loaded.config
    return open_source(config.data, job.loaded.folder, job.frame, config.model.formula)


def open_data(job: Job, source: Source, outcome: str | None = None) -> Opened:
    """As yet without a baseline. `outcome` is one of several, if the config itself chooses none."""
    loaded, config = job.loaded, job.loaded.config
    if outcome := outcome or config.outcome:
        config = outcome_config(config, outcome)
    plan = make_plan(config, source)
    batches = plan.scan(source)
    if plan.by and not batches.held:
        announce_holding(["by"], batches)
    elif not plan.by and (settings := needs_all_rows(plan)):
        announce_holding(settings, batches)
    check_exclusions(plan, batches)
    refuse_misread_comparisons(plan, batches.template)
    batches = with_computed(plan, batches, takes_lags=not plan.by)
    inputs = Inputs(
        plan,
        batches,
        job.time,
        UnusedColumns(plan.unused(source), source.peek),
        read_listed_rows(plan, batches.template, source),
        read_prediction_file(plan, batches.template, loaded.folder),
        config_file_sha256=loaded.sha256,
        keeps_rows=job.keeps_rows and not job.has_index,
        keeps_ledger=_keeps_ledger(job, plan, len(batches)),
    )
    return Opened(source, inputs)


def _keeps_ledger(job: Job, plan: Plan, rows: int) -> bool:
    """Any stored run may become a baseline, but a long table without keys is seldom one."""
    may_be_wanted = bool(plan.id or plan.order_by or rows <= MOST_ROWS_REMEMBERED_UNASKED)
    can_be_private = sys.platform != "win32"  # there, a file is as open as its folder
    return "json" in job.formats and (job.is_monitored or (may_be_wanted and can_be_private))


def read(job: Job) -> tuple[Inputs, Extras]:
    """For a single report."""
    opened = open_data(job, source_of(job))
    baseline = Baselines(job, opened.inputs.batches.template.origin).find()
    if job.loaded.config.group:
        groups = opened.groups()
        group = chosen_group(opened.inputs.plan, opened.inputs.batches.template, groups)
        opened = opened.only(group, groups[group], baseline)
        return opened.inputs, opened.extras(job)
    return replace(opened.inputs, baseline=baseline), opened.extras(job)


def compute(inputs: Inputs, draw: bool) -> Results:
    # Batches already run side by side, and a threaded BLAS rounds differently with each thread count.
    with threadpool_limits(1, "blas"):
        return analyse_inputs(inputs, draw)
