"""Verify a report that another release made: its record and every statistic, but not its pages."""

import copy
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from regreport.analysis import provenance
from regreport.config import Config, validate_config
from regreport.config.document import read_document
from regreport.errors import Refusal, listing
from regreport.formula.responses import is_sum_of_columns, responses_of, with_response
from regreport.formula.syntax import Call
from regreport.results.plain import stored_form
from regreport.results.root import Results
from regreport.results.stored import migrate, parse
from regreport.verify import rerun
from regreport.verify.methods import MethodChange, Runs, changes_since, is_derived
from regreport.verify.outcome import VerificationStep, verdict
from regreport.verify.received import CONFIG, RESULTS, Received
from regreport.verify.software import is_later_release
from regreport.verify.statistics import TOLERANCE, StatisticsComparison, compare_statistics, without_sentences


def check_other_release(report: Received, files: rerun.Files) -> Iterator[VerificationStep]:
    ours = provenance.versions()["regreport"]
    detail = (
        f"regreport {report.release} made the report, and this is {ours}, which judges, words and lays out "
        "results differently. Findings, verdicts and pages are not compared."
    )
    yield VerificationStep("NOT CHECKED", "Version", detail)

    is_later = is_later_release(report.release)
    try:
        recorded = parse(Results, report.attachments[RESULTS], RESULTS)
    except Refusal as refusal:
        yield VerificationStep("NOT CHECKED" if is_later else "MISMATCH", "Statistics", str(refusal))
        return
    if not is_later:  # how a later release takes its fingerprint is not known
        yield _check_fingerprint(report, recorded)
    if recorded.predicted_file and not files.predict:
        yield VerificationStep(
            "NOT CHECKED", "Predictions", f"give {recorded.predicted_file.name} with --predict."
        )
    if recorded.changes and not files.baseline:
        yield VerificationStep("NOT CHECKED", "Changes", "give the baseline's results.json with --baseline.")
    yield from check_statistics(report.results, recorded, files)


def _check_fingerprint(report: Received, recorded: Results) -> VerificationStep:
    """It covers the judgements too, so it shows that they are as that release made them."""
    record, stored = recorded.provenance, report.results
    faults = []
    if not _is_same_config(report.attachments[CONFIG], stored["config"]):
        faults.append(f"{CONFIG} is not the config in {RESULTS}")
    if provenance.digest(stored["config"]) != record.config_sha256:
        faults.append("the config lacks the recorded SHA-256")
    due = provenance.fingerprint(
        record.data_sha256, record.config_sha256, without_sentences(stored, recorded)
    )
    if record.fingerprint != due:
        faults.append(f"it is {record.fingerprint}, but should be {due}")
    return verdict("Fingerprint", faults, f"{due} follows from the data, config and stored results.")


def _is_same_config(attached: bytes, stored: dict[str, Any]) -> bool:
    try:
        return Config.model_validate(read_document(attached, CONFIG)[0]) == Config.model_validate(stored)
    except (Refusal, ValueError):
        return False


def check_statistics(
    stored: dict[str, Any], recorded: Results, files: rerun.Files
) -> Iterator[VerificationStep]:
    """`stored` is the results.json as it was written, and `recorded` the same when opened."""
    stored = migrate(copy.deepcopy(stored))
    settings = _as_it_was_meant(recorded)
    try:
        fresh = _recompute(settings, files)
    except Refusal as refusal:
        try:
            settings = _with_recorded_reading(settings, recorded)
            fresh = _recompute(settings, files)
        except Refusal:
            yield VerificationStep(
                "NOT CHECKED", "Statistics", f"this release does not run the config: {refusal}"
            )
            return
        doubt = f"the data was read as the report records, but this release would have asked: {refusal}"
        yield VerificationStep("note", "Reading", doubt)
    if references := _other_references(recorded, fresh):
        with suppress(Refusal):  # a level that the data lacks: the coefficients will show it
            fresh = _recompute(_with_references(settings, references), files)
    if files.is_export and rerun.excludes_other_rows(fresh):
        yield VerificationStep("NOT CHECKED", "Statistics", rerun.OTHER_ROW_NUMBERS)
        return

    parts = [part for part in stored if _can_be_recomputed(part, files)]
    found = compare_statistics(stored, stored_form(fresh), parts)
    release = recorded.provenance.versions.get("regreport", "")
    runs = Runs(recorded, fresh, found.has_other_values, files.is_of_group)
    yield from _checks_of(found, changes_since(release, runs))


def _can_be_recomputed(part: str, files: rerun.Files) -> bool:
    if files.is_export:
        return part in rerun.MAIN_RESULTS
    if part == "changes":
        return files.baseline is not None
    return part != "predicted_file" or files.predict is not None


def _as_it_was_meant(recorded: Results) -> dict[str, Any]:
    settings = recorded.config.as_dict()
    if recorded.provenance.versions.get("regreport") == "0.1.0":  # which always named rows by their ids
        settings.setdefault("report", {})["row_details"] = True
    model = settings["model"]
    model["formula"] = _with_sum_spelt_out(model["formula"])
    model["compare"] = {name: _with_sum_spelt_out(text) for name, text in model.get("compare", {}).items()}
    return settings


def _with_sum_spelt_out(formula: str) -> str:
    """Before 0.3.0, a + b ~ x was a sum."""
    with suppress(Refusal):  # running it will say what is wrong
        if is_sum_of_columns(response := responses_of(formula)[0]):
            return with_response(formula, Call("I", (response,)))
    return formula


def _with_recorded_reading(settings: dict[str, Any], recorded: Results) -> dict[str, Any]:
    """The settings with the keys that settle this release's doubts as the other one settled them."""
    settled = copy.deepcopy(settings)
    data, variables = settled.setdefault("data", {}), settled.setdefault("variables", {})
    for key in ("encoding", "delimiter", "decimal", "header_row"):
        if recorded.provenance.reading.get(key):
            data.setdefault(key, recorded.provenance.reading[key])
    had_totals = any(lost.reason == "total_row" for lost in recorded.rows.dropped)
    data.setdefault("totals", "drop" if had_totals else "keep")
    as_written = {column: name for name, column in recorded.model.spellings.items()}
    for column, kind in recorded.model.kinds.items():
        variable = variables.setdefault(as_written.get(column, column), {})
        variable.setdefault("type", kind)
        if "missing" not in data:
            variable.setdefault("missing", [])
    return settled


def _other_references(recorded: Results, fresh: Results) -> dict[str, str]:
    """By column, the levels that the other release took as references by default, and this one does not."""
    then, now = _references(recorded), _references(fresh)
    declared = {name for name, each in fresh.config.variables.items() if each.reference is not None}
    columns = (then.keys() & now.keys() & fresh.model.kinds.keys()) - declared
    return {column: then[column] for column in columns if then[column] != now[column]}


def _references(run: Results) -> dict[str, str]:
    factors = (factor for coefficient in run.coefficients for factor in coefficient.factors)
    return {factor.name: factor.reference for factor in factors if factor.reference}


def _with_references(settings: dict[str, Any], references: dict[str, str]) -> dict[str, Any]:
    settled = copy.deepcopy(settings)
    for column, level in references.items():
        settled.setdefault("variables", {}).setdefault(column, {})["reference"] = level
    return settled


def _recompute(settings: dict[str, Any], files: rerun.Files) -> Results:
    return rerun.recompute(replace(validate_config(settings), name=CONFIG), files)


def _checks_of(found: StatisticsComparison, changes: list[MethodChange]) -> Iterator[VerificationStep]:
    unexplained, unmatched = dict(found.differing), list(found.unmatched)
    for change in changes:
        names = [name for name, each in unexplained.items() if change.affects(each.kind)]
        if names:
            first, *_ = [unexplained.pop(name).description for name in names]
            detail = f"{change.method}, in {len(names):,} of the statistics. For example, {first}."
            yield VerificationStep("NOT CHECKED", "Changed method", detail)
    if unmatched or len(unexplained) < len(found.differing):
        derived = [name for name, each in unexplained.items() if is_derived(each.kind)]
        unmatched += derived
        unexplained = {name: each for name, each in unexplained.items() if name not in derived}
    if unmatched:
        detail = f"this release does not compute {listing(unmatched, most=3)} as that one did."
        yield VerificationStep("NOT CHECKED", "Some statistics", detail)
    which = "the other" if found.unmatched or found.differing else "all"
    agreed = f"{which} {len(found.agreeing):,} that it stores agree to within a relative {TOLERANCE:g}."
    yield verdict("Statistics", (each.description for each in unexplained.values()), agreed)
