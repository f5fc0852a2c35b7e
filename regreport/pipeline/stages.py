"""Reading and computing: the two stages that need numpy."""

from dataclasses import replace

from threadpoolctl import threadpool_limits

from regreport.analysis.assembly import Inputs, analyse_inputs
from regreport.model.exclusions import check_exclusions
from regreport.model.groups import one_group, rows_for_group
from regreport.model.new_rows import read_listed_rows, read_prediction_file
from regreport.model.plan import make_plan
from regreport.model.unused import HeldColumns, UnusedColumns
from regreport.pipeline.job import Job
from regreport.reading import open_source
from regreport.reading.batches import Batches
from regreport.reading.table import Table
from regreport.render.files import Extras
from regreport.results import Results
from regreport.results.stored import open_results


def read(job: Job) -> tuple[Inputs, Extras]:
    loaded, config = job.loaded, job.loaded.config
    baseline = open_results(job.baseline) if job.baseline and not job.has_groups else None
    source = open_source(config.data, loaded.folder, job.frame)
    plan = make_plan(config, source)
    batches = plan.scan(source)
    check_exclusions(plan, batches)
    inputs = Inputs(
        plan,
        batches,
        job.time,
        UnusedColumns(plan.unused(source), source.peek),
        read_listed_rows(plan, batches.template, source),
        read_prediction_file(plan, batches.template, loaded.folder),
        baseline,
        loaded.sha256,
    )
    if plan.by and config.group:
        inputs = for_group(inputs, config.group, one_group(batches.whole(), plan.by, config.group))
    embeds = config.report.embed_data and "pdf" in job.formats
    return inputs, job.extras(source.attachment() if embeds else None)


def for_group(inputs: Inputs, group: str, table: Table) -> Inputs:
    plan = inputs.plan
    listed_rows, prediction_file = (
        None if rows is None else rows_for_group(rows, str(plan.by), group)
        for rows in (inputs.listed_rows, inputs.prediction_file)
    )
    plan = replace(plan, config=plan.config.model_copy(update={"group": group}))
    names = inputs.unused.names
    row_numbers = table.row_numbers
    unused = UnusedColumns(names, HeldColumns(row_numbers, inputs.unused.peek(names, row_numbers)))
    return replace(
        inputs,
        plan=plan,
        batches=Batches.of(table),
        unused=unused,
        listed_rows=listed_rows,
        prediction_file=prediction_file,
    )


def compute(inputs: Inputs, draw: bool) -> Results:
    # Batches already run side by side, and a threaded BLAS rounds differently with each thread count.
    with threadpool_limits(1, "blas"):
        return analyse_inputs(inputs, draw)
