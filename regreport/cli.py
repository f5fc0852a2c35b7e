"""The command line: arguments, progress, messages and exit statuses. Each command imports what it needs."""

import gc
import json
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from regreport.errors import EnvironmentFailure, Refusal, printable, require_packages, shortage_behind
from regreport.process import (
    BROKEN,
    FAILED,
    INTERRUPTED,
    REFUSED,
    libraries_silenced,
    memory_advice,
    run_and_exit,
    tune_memory,
)
from regreport.progress import Progress, on_terminal
from regreport.shell import command_line

if TYPE_CHECKING:
    from regreport.pipeline.job import Completed, Job

PATH = click.Path(path_type=Path)
LANGUAGE = click.Choice(["en", "ko"], case_sensitive=False)
SCHEDULER = click.option("--scheduler", metavar="ADDRESS", help="A Dask scheduler whose workers do the work.")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin, and take a core from us
    tune_memory()
    run_and_exit(_exit_status)


def _exit_status() -> int:
    try:
        return int(commands(prog_name="regreport", standalone_mode=False, windows_expand_args=False) or 0)
    except click.ClickException as error:
        error.show()
        return REFUSED
    except (click.Abort, KeyboardInterrupt):
        _complain("Interrupted.")
        return INTERRUPTED
    except Exception as error:
        return _explain(error)
    finally:
        gc.freeze()  # spares the exit a last search for garbage


def _explain(error: Exception) -> int:
    if shortage := shortage_behind(error):
        _complain(f"Error: {shortage} {memory_advice()}".rstrip())
    elif isinstance(error, Refusal):
        _complain(f"Error: {error}")
        return REFUSED
    elif isinstance(error, EnvironmentFailure | OSError):
        _complain(f"Error: {error}")
    else:
        cause = memory_advice() or "This is a fault in regreport, not in your input."
        _complain(f"{traceback.format_exc()}\n{cause}")
    return BROKEN


def _complain(message: str) -> None:
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="regreport")
def commands() -> None:
    """Linear regression reports that explain themselves."""


def _formats(context: click.Context, option: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    choice = click.Choice(["html", "pdf", "docx", "md", "json"], case_sensitive=False)
    return [choice.convert(part.strip(), option, context) for part in text.split(",")]


@commands.command()
@click.argument("config", type=PATH)
@click.option("--out", type=PATH, metavar="DIR", help="Folder to write to, instead of output.dir.")
@click.option("--format", "formats", callback=_formats, metavar="LIST", help="Any of html,pdf,docx,md,json.")
@click.option("--data", type=PATH, help="Data to read, instead of the config's.")
@click.option("--language", type=LANGUAGE, help="The report's language.")
@click.option("--baseline", metavar="RUN", help="An earlier results.json to compare with, or previous.")
@SCHEDULER
@click.option("--quiet", is_flag=True, help="Print only errors, and why the run failed.")
def run(
    config: Path,
    out: Path | None,
    formats: list[str] | None,
    data: Path | None,
    language: str | None,
    baseline: str | None,
    scheduler: str | None,
    quiet: bool,
) -> int:
    """Fit the model in CONFIG and write its report."""
    from regreport.config import load_config
    from regreport.pipeline.corrections import correcting

    overrides: dict[str, Any] = {}
    if formats:
        overrides["output"] = {"formats": formats}
    if data:
        overrides["data"] = {"path": data.absolute(), "sql": None}
    if language:
        overrides["language"] = language
    with correcting(config, data):
        loaded = load_config(config).with_settings(**overrides)

        from regreport.pipeline.job import Job
        from regreport.pipeline.run import run_job

        job = Job(loaded, out=out, baseline=baseline, may_spawn=True)
        with _working(scheduler, quiet):
            outcome = run_job(job)
    _summarise(job, outcome, quiet, config)
    return FAILED if outcome.has_failure else 0


@contextmanager
def _working(scheduler: str | None, quiet: bool = False) -> Iterator[Progress]:
    """Within it, passes run on the cluster or on this machine's threads, and a terminal shows how far."""
    from regreport.engine.workers import Workers, working_with

    with ExitStack() as stack:
        progress = Progress()
        if quiet:
            stack.enter_context(libraries_silenced())
        elif sys.stderr.isatty():
            progress = stack.enter_context(on_terminal())
        workers = Workers(progress)
        if scheduler is not None:
            require_packages("--scheduler", "distributed")
            from regreport.engine.cluster import connected

            progress.step("Connecting to the scheduler")
            workers = stack.enter_context(connected(scheduler, progress))
        with working_with(workers):
            yield progress


def _summarise(job: "Job", outcome: "Completed", quiet: bool, config_file: Path) -> None:
    from regreport.config.placement import with_lines_to_paste
    from regreport.pipeline.corrections import text_of
    from regreport.render import terminal
    from regreport.report.wording import Wording
    from regreport.results.index import Index

    found, written = outcome.found, text_of(config_file)
    if isinstance(found, Index) and (refused := [entry for entry in found.entries if entry.refusal]):
        errors = (
            f"Error in {'outcome' if it.outcome else 'group'} '{it.part}': {it.refusal}" for it in refused
        )
        _complain(with_lines_to_paste("\n".join(errors), written, config_file.name))
    if quiet and not outcome.has_failure:
        return
    config = job.loaded.config
    wording = Wording.for_config(config, job.extras().templates)
    if quiet:
        for line in terminal.failures(found, wording):
            click.echo(line, err=True)
        return
    if isinstance(found, Index):
        click.echo(terminal.terminal_index(found, wording))
    else:
        click.echo(terminal.terminal_summary(found, wording, written))
    click.echo("\n" + "\n".join(str(path) for path in outcome.files if path.parent == job.folder))


@commands.command()
@click.argument("data", type=PATH)
@click.option("--response", metavar="COLUMN", help="The column to explain.")
@click.option("--focus", metavar="COLUMN", help="The column whose effect on it you want to know.")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet to read.")
def init(data: Path, response: str | None, focus: str | None, sheet: str | None) -> None:
    """Write a starter config for DATA, and never over a file. On a terminal, it asks for the columns."""
    from regreport.init import omissions, write_starter_config

    is_attended = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    path, proposal = write_starter_config(data, response, focus, sheet, may_ask=is_attended and not response)
    click.echo(f"Wrote {command_line(path)} with this formula:\n    {printable(proposal.formula)}")
    for line in omissions(proposal):
        click.echo(printable(line))
    click.echo("Open it in a text editor, check the lines marked CHECK THIS GUESS, then make the report:")
    click.echo(f"    {command_line('regreport', 'run', path)}")


@commands.command()
@click.argument("config", type=PATH)
@click.argument("file", type=PATH)
@click.option("--data", type=PATH, help="Data to read, instead of the config's.")
@click.option(
    "--also", multiple=True, metavar="COLUMN", help="A column to write though CONFIG does not use it."
)
def export(config: Path, file: Path, data: Path | None, also: tuple[str, ...]) -> None:
    """Write the columns that CONFIG uses, as they are read, to the CSV FILE. It never overwrites a file."""
    from regreport.config import load_config
    from regreport.pipeline.corrections import correcting
    from regreport.pipeline.export import export_rows

    with correcting(config, data):
        loaded = load_config(config)
        if data:
            loaded = loaded.with_settings(data={"path": data.absolute(), "sql": None})
        click.echo(f"Wrote {export_rows(loaded, file, also=also):,} rows to {file}.")


@commands.command()
@click.argument("report", type=PATH)
@click.option("--data", type=PATH, help="The data that the report was made from.")
@click.option("--templates", type=PATH, metavar="DIR", help="The custom templates that it was made with.")
@click.option(
    "--baseline", type=PATH, metavar="RESULTS.json", help="Your own copy of the baseline that it carries."
)
@click.option("--predict", type=PATH, help="The file of rows that it predicted.")
@SCHEDULER
def verify(
    report: Path,
    data: Path | None,
    templates: Path | None,
    baseline: Path | None,
    predict: Path | None,
    scheduler: str | None,
) -> int:
    """Recompute the PDF REPORT, or an index with its reports, from its data, and compare."""
    from regreport.verify import verify as verify_report

    with _working(scheduler) as progress:
        progress.step("Recomputing the report")
        verification = verify_report(report, data, templates, baseline, predict)
    click.echo("\n".join(verification.lines))
    return verification.exit_status


@commands.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@click.option("--language", type=LANGUAGE, help="By default, that of NEW.")
def diff(old: Path, new: Path, language: Any) -> None:
    """Print, as Markdown, what changed between two results.json files."""
    from regreport.features.changes.diff import against
    from regreport.render.markdown import changes_markdown
    from regreport.report.wording import Wording
    from regreport.results.stored import open_results

    before, after = open_results(old), open_results(new)
    config = after.config.model_copy(update={"language": language or after.config.language})
    click.echo(changes_markdown(against(before, after), Wording.for_config(config)))


@commands.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--out", type=PATH, metavar="DIR", help="Folder to write to, instead of the one searched.")
@click.option("--language", type=LANGUAGE, help="By default, that of the latest run.")
@click.option("--quiet", is_flag=True, help="Print only the files that were skipped.")
def history(folder: Path, out: Path | None, language: Any, quiet: bool) -> None:
    """Chart and list every run under DIR, as history.html, history.md and history.json."""
    from regreport.features.history.run import write_history

    found, files = write_history(folder, out or folder, language)
    for skipped in found.skipped:
        _complain(f"Skipped {folder / skipped.file}. {skipped.reason}")
    if not quiet:
        click.echo("\n".join(map(str, files)))


@commands.command()
@click.argument("file", type=click.Choice(["config", "results", "index"]), default="config")
def schema(file: str) -> None:
    """Print the JSON Schema of the config (for editors), of results.json or of index.json."""
    from regreport.results.stored import json_schema

    click.echo(json.dumps(json_schema(file), indent=2, ensure_ascii=False))
