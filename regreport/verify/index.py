"""Verify an index.pdf: each report beside it, and then that the index is what those reports give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from regreport.analysis.index import entry_of
from regreport.config.outcomes import outcomes_of
from regreport.pipeline.index import Ungrouped, index_of
from regreport.render.files import Extras, render_index
from regreport.results.index import Entry, Index, Part
from regreport.results.plain import plain
from regreport.results.root import Results
from regreport.verify import software
from regreport.verify.outcome import VerificationStep, verdict
from regreport.verify.pages import check_pages
from regreport.verify.received import ReceivedIndex, open_pdf, refusing_damage
from regreport.verify.statistics import differences

# A report's steps, and its recomputed results with what its pages were made with, if they got that far.
Audited = tuple[Sequence[VerificationStep], tuple[Results, Extras] | None]


def check_index(received: ReceivedIndex, audit: Callable[[Path], Audited]) -> Iterator[VerificationStep]:
    claimed = received.index
    entries, extras = [], None
    notes: list[VerificationStep] = []
    for entry in claimed.entries:
        steps, found = _check_report(received.path, entry, audit)
        notes += (step for step in steps if step.status == "note")
        yield from _in_brief(entry, steps)
        if found:
            results, extras = found
            entries.append(
                entry_of(Part(results.config.group, _listed_outcome(entry, results)), entry.folder, results)
            )
        elif entry.status == "refused":
            entries.append(
                Entry(**entry.part._asdict(), folder=entry.folder, status="refused", refusal=entry.refusal)
            )
    yield from dict.fromkeys(notes)
    if extras is None or len(entries) < len(claimed.entries):
        yield VerificationStep(
            "NOT CHECKED", "Index", "it follows from its reports, which were not all confirmed."
        )
        return

    ungrouped = Ungrouped(claimed.rows_without_group, claimed.unmatched_labels_in)
    fresh = index_of(entries, claimed.by, ungrouped, extras)
    faults = [*_omissions(fresh), *differences(received.content, plain(fresh, worded=True))]
    yield verdict("Index", faults, "index.json follows from those reports.")
    if faults:
        return
    if claimed.by:
        yield VerificationStep("note", "Taken as stated", "that every group is listed, and the rows in none.")
    other_software = software.other_software(
        next(each.results for each in entries if each.results).provenance.versions
    )
    content = render_index(fresh, ["pdf"], extras)["index.pdf"]
    with refusing_damage(received.path):
        of_pages = check_pages(received.pdf, open_pdf(content), other_software)
    yield from of_pages


def _listed_outcome(entry: Entry, results: Results) -> str | None:
    """An index of groups names none, though the config may have chosen one."""
    return entry.outcome and results.config.outcome


def _check_report(index: Path, entry: Entry, audit: Callable[[Path], Audited]) -> Audited:
    if entry.status == "refused":
        return [
            VerificationStep("NOT CHECKED", "Report", "there is none. The index says that it was refused.")
        ], None
    is_beside = entry.folder in (path.name for path in index.parent.iterdir())  # and nowhere else
    report = index.parent / entry.folder / "report.pdf"
    if not (is_beside and report.is_file()):
        return [
            VerificationStep("NOT CHECKED", "Report", f"put {entry.folder}/report.pdf beside the index.")
        ], None
    return audit(report)


def _in_brief(entry: Entry, steps: Sequence[VerificationStep]) -> list[VerificationStep]:
    doubts = [step for step in steps if step.status not in ("ok", "note")]
    named = [replace(step, subject=f"{step.subject} of '{entry.folder}'") for step in doubts]
    return named or [
        VerificationStep("ok", f"Report of '{entry.folder}'", "its results and pages are confirmed.")
    ]


def _omissions(index: Index) -> Iterator[str]:
    """Reports of different runs could be put together, or an outcome left out to flatter the others."""
    fitted = [entry.results for entry in index.entries if entry.results]
    if len({each.provenance.data_sha256 for each in fitted}) > 1:
        yield "its reports are of different data"
    if len({entry.part for entry in index.entries}) < len(index.entries):
        yield "it lists a report twice"
    for group in dict.fromkeys(entry.group for entry in index.outcomes):
        listed = [entry for entry in index.outcomes if entry.group == group]
        configs = [entry.results.config for entry in listed if entry.results]
        own = {"outcome": True, "criteria": True, "model": {"compare"}}
        if any(each.model_dump(exclude=own) != configs[0].model_dump(exclude=own) for each in configs):  # type: ignore[arg-type]
            yield "its reports are of different configs"
        if configs and [entry.outcome for entry in listed] != list(outcomes_of(configs[0])):
            yield "it does not list the outcomes of the formula"
