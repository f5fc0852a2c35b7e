"""A whole run, from a job to files in their folder."""

from dataclasses import replace

from regreport.engine.workers import current_workers
from regreport.features.changes.baseline import LEDGER
from regreport.pipeline.job import Completed, Job
from regreport.publish import publish
from regreport.render.files import render, require_writable
from regreport.render.typesetter import typesetter_for
from regreport.results.index import Index
from regreport.results.root import Results


def run_job(job: Job) -> Completed:
    found: Results | Index
    with job.loaded.locating():
        require_writable(job.formats, job.extras())
        if job.has_index:
            from regreport.pipeline.index import report_parts

            found, files = report_parts(job)
        else:
            found, files = _report(job)
    if job.folder is None:
        return Completed(found, [])
    current_workers().progress.step("Writing the files")
    fingerprint = found.fingerprint if isinstance(found, Index) else found.provenance.fingerprint
    is_series = job.follows_previous or job.is_dated
    written = publish(job.folder, files, fingerprint, job.input_paths, keeps_replaced=is_series)
    return Completed(found, [path for path in written if path.name != LEDGER])


def _report(job: Job) -> tuple[Results, dict[str, bytes]]:
    progress = current_workers().progress
    with typesetter_for(job.formats) as typesetter:  # first, so that it starts up while numpy does
        progress.step("Reading the data")
        from regreport.pipeline.stages import compute, read

        inputs, extras = read(job)
        progress.step(f"Fitting and checking the model on {len(inputs.batches):,} rows")
        results = compute(inputs, job.draws)
        del inputs
        progress.step("Drawing and typesetting")
        return replace(results, ledger=None), render(results, job.formats, extras, typesetter)
