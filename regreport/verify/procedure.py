"""The steps of a verification, in order. A step is taken only if it can still mean something."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from regreport.analysis import provenance
from regreport.config import Config, parse_config
from regreport.errors import Refusal, listing
from regreport.features.changes.baseline import LEDGER
from regreport.features.changes.diff import changes_between
from regreport.render.files import Extras, render
from regreport.render.pdf import Typesetter
from regreport.render.typesetter import typesetter_for
from regreport.results.plain import stored_form
from regreport.results.root import Results
from regreport.results.stored import open_results
from regreport.verify import rerun, software
from regreport.verify.index import Audited, check_index
from regreport.verify.other_release import check_other_release
from regreport.verify.outcome import Status, Verification, VerificationStep, verdict
from regreport.verify.pages import check_pages, check_signatures
from regreport.verify.received import (
    BASELINE,
    CONFIG,
    Received,
    ReceivedIndex,
    attachments_of,
    open_pdf,
    receive,
    refusing_damage,
)
from regreport.verify.statistics import (
    TOLERANCE,
    compare_statistics,
    differences,
    with_stored_digits,
    without_sentences,
)


def verify(
    pdf: Path,
    data: Path | None = None,
    templates: Path | None = None,
    baseline: Path | None = None,
    predict: Path | None = None,
) -> Verification:
    received = receive(pdf)
    if templates and not templates.is_dir():
        raise Refusal(f"There is no folder {templates}.")
    if isinstance(received, ReceivedIndex) and baseline:
        raise Refusal(
            "Each report has a baseline of its own. Give --baseline with a report.pdf, not the index."
        )

    with TemporaryDirectory() as scratch:

        def audited(report: Received | ReceivedIndex) -> Audited:
            if isinstance(report, ReceivedIndex):
                raise Refusal(f"{report.path} is an index, where a report should be.")
            formats = ["pdf"] if report.is_of_this_release else []  # only then are its pages made again
            with typesetter_for(formats) as typesetter:
                audit = _Audit(report, rerun.Scratch(Path(scratch)), templates, typesetter)
                confirmed = audit.run(data, predict, baseline)
            return [*audit.checks, *_signatures(report)], confirmed

        if isinstance(received, Received):
            return Verification(list(audited(received)[0]))
        return Verification(
            [*check_index(received, lambda path: audited(receive(path))), *_signatures(received)]
        )


def _signatures(received: Received | ReceivedIndex) -> list[VerificationStep]:
    with refusing_damage(received.path):
        return list(check_signatures(received.pdf))


@dataclass(frozen=True)
class _Audit:
    """Each step records its checks, and returns what the next one needs, or None if there is none to take."""

    report: Received
    scratch: rerun.Scratch
    templates: Path | None
    typesetter: Typesetter
    checks: list[VerificationStep] = field(default_factory=list)

    def run(
        self, data: Path | None, predict: Path | None, baseline: Path | None
    ) -> tuple[Results, Extras] | None:
        """Returns the results if they are confirmed, with what their pages are made from."""
        files = self._check_data(data)
        if files and predict:
            files = self._check_prediction_file(files, predict)
        if files:
            files = self._check_baseline(files, baseline)
        if not files:
            return None
        if not self.report.is_of_this_release:
            self.checks.extend(check_other_release(self.report, files))
            self._advise_rebuilding()
            return None

        results = self._check_results(files)
        if results:
            results = self._check_changes(results)
        if not (results and self._check_fingerprint(results)):
            return None
        self._check_pdf(results)
        lacks_templates = results.config.report.templates and not self.templates
        return None if lacks_templates else (results, self._extras(results.config))

    def _check_data(self, given: Path | None) -> rerun.Files | None:
        claims, embedded = self.report.claims, rerun.embedded_data(self.report)
        group_sha256 = claims.reading.get("rows_sha256")  # a group embeds only its own rows
        if embedded and hashlib.sha256(embedded.content).hexdigest() != (group_sha256 or claims.data_sha256):
            detail = f"{embedded.name} is not the data that the report records."
            self._record("MISMATCH", "Attachments", detail)
            return None
        if given:
            data, name = given, given.name
        elif embedded:
            data, name = self.scratch.write("data", *embedded), "the embedded data"
        else:
            self._record("NOT CHECKED", "Data, results and pages", f"give {claims.data_name} with --data.")
            return None

        sha256 = rerun.sha256_of(data)
        if sha256 == group_sha256:
            self._record("ok", "Data", f"{name} has the SHA-256 recorded for the group's rows, {sha256}.")
            detail = f"the rows are those of this group in {claims.data_name}. Give it with --data to check."
            self._record("note", "Taken as stated", detail)
            return rerun.Files(self.scratch.with_ending_of("rows.arrow", data, "data"), is_of_group=True)
        if sha256 == claims.data_sha256:
            self._record("ok", "Data", f"{name} has the recorded SHA-256, {sha256}.")
            first_name = embedded.name if embedded and not group_sha256 else claims.data_name
            return rerun.Files(self.scratch.with_ending_of(first_name, data, "data"))
        if rerun.is_snapshot(self.report):
            detail = "it came from a query or a DataFrame, and only report.embed_data keeps its exact bytes."
            self._record("NOT CHECKED", "Data", detail)
            return rerun.Files(data, is_export=True)
        detail = f"{name} has the SHA-256 {sha256}, but the report records {claims.data_sha256}."
        self._record("MISMATCH", "Data", detail)
        return None

    def _check_prediction_file(self, files: rerun.Files, given: Path) -> rerun.Files | None:
        recorded = self.report.results.get("predicted_file")
        if not isinstance(recorded, dict):
            return files
        if rerun.sha256_of(given) != recorded.get("sha256"):
            self._record("MISMATCH", "Prediction file", f"{given.name} lacks the recorded SHA-256.")
            return None
        first_name = str(recorded.get("name"))
        return replace(files, predict=self.scratch.with_ending_of(first_name, given, "predict"))

    def _check_baseline(self, files: rerun.Files, given: Path | None) -> rerun.Files | None:
        claimed, attached = self.report.results.get("changes"), self.report.attachments.get(BASELINE)
        stated = rerun.stated_by(self.report)
        files = replace(files, stated=stated)
        if stated and stated.passed_over:
            self._record("note", "Taken as stated", "that the previous run could not be the baseline.")
        if not isinstance(claimed, dict):
            return files
        is_privately_matched = stated and stated.row_changes and stated.row_changes.added_runs
        if is_privately_matched and not (given and os.access(given.with_name(LEDGER), os.R_OK)):
            detail = f"which rows are new or revised. Only the {LEDGER} beside the baseline can confirm that."
            self._record("note", "Taken as stated", detail)
        if given:
            found, recorded = open_results(given).provenance.fingerprint, claimed.get("baseline_fingerprint")
            if found == recorded:
                return replace(files, baseline=given)
            detail = (
                f"{given.name} has the fingerprint {found}, but changes.baseline_fingerprint is {recorded}."
            )
            self._record("MISMATCH", "Baseline", detail)
            return None
        if attached is None:
            return files
        detail = "the attached baseline. Give your own with --baseline to check it."
        self._record("note", "Taken as stated", detail)
        return replace(files, baseline=self.scratch.write("baseline", BASELINE, attached))

    def _check_results(self, files: rerun.Files) -> Results | None:
        """Returns the recomputed results, down to their last digit as the first run had them."""
        try:
            attached = parse_config(self.report.attachments[CONFIG], CONFIG, self.scratch.folder)
            fresh = rerun.recompute(attached, files)
        except Refusal as refusal:
            status: Status = "NOT CHECKED" if files.is_export else "MISMATCH"
            self._record(status, "Results and pages", f"the attached config does not run: {refusal}")
            return None
        lacks_file = attached.config.predict.path and not files.predict
        if lacks_file:
            self._record("NOT CHECKED", "Predictions", f"give {attached.config.predict.path} with --predict.")
        if lacks_file or files.is_export:
            self._check_main_results(fresh, files)
            return None

        fresh = replace(rerun.as_first_run(fresh, attached.config, self.report), changes=None)
        stored = without_sentences(self.report.results, fresh) | {"changes": None}
        agreed = f"recomputed from the attached config, all agree to within a relative {TOLERANCE:g}."
        if not self._passes("Results", differences(stored, stored_form(fresh)), agreed):
            return None
        results: Results = with_stored_digits(fresh, stored)
        return results

    def _check_main_results(self, fresh: Results, files: rerun.Files) -> None:
        if files.is_export and rerun.excludes_other_rows(fresh):
            self._record("NOT CHECKED", "Results and pages", rerun.OTHER_ROW_NUMBERS)
            return
        found = compare_statistics(self.report.results, stored_form(fresh), rerun.MAIN_RESULTS)
        self._passes("Main results", found.faults, "the fit and the coefficients agree.")
        self._record("NOT CHECKED", "Other results and pages", "for the reason above.")

    def _check_changes(self, results: Results) -> Results | None:
        """Returns the results with their changes since the baseline, if they have any."""
        claimed: Any = self.report.results.get("changes")
        if claimed is None and not results.baseline:
            return results
        if not results.baseline:
            self._record("MISMATCH", "Changes", "they are recorded, but their baseline is not attached.")
            return None
        results = replace(results, changes=changes_between(results.baseline, results))
        claimed = without_sentences(claimed, results.changes)
        found = differences(claimed, stored_form(results)["changes"], "changes")
        return results if self._passes("Changes", found, "those since the baseline agree.") else None

    def _check_fingerprint(self, results: Results) -> bool:
        record = results.provenance
        due = provenance.fingerprint(record.data_sha256, record.config_sha256, stored_form(results))
        faults = [] if record.fingerprint == due else [f"it is {record.fingerprint}, but should be {due}"]
        return self._passes("Fingerprint", faults, f"{due} follows from the data, config and results.")

    def _check_pdf(self, results: Results) -> None:
        if results.config.report.templates and not self.templates:
            self._record(
                "NOT CHECKED", "Pages and attachments", "give the custom templates with --templates."
            )
            return
        try:
            content = render(results, ["pdf"], self._extras(results.config), self.typesetter)["report.pdf"]
        except Refusal as refusal:
            self._record("NOT CHECKED", "Pages and attachments", f"they cannot be made again: {refusal}")
            return

        other_software = software.other_software(results.provenance.versions)
        with refusing_damage(self.report.path):
            fresh = open_pdf(content)
            self._check_attachments(attachments_of(fresh, len(content)))
            of_pages = check_pages(self.report.pdf, fresh, other_software)
        self.checks.extend(of_pages)
        if other_software and any(check.status != "ok" for check in of_pages):
            self._advise_rebuilding()
        logo = ", the logo" if results.config.report.logo else ""
        trusted = f"run time, versions, file names, the config file's hash{logo} and the PDF's properties"
        self._record("note", "Taken as stated", f"{trusted}. Read the config: it decides what was analysed.")

    def _check_attachments(self, due: dict[str, bytes]) -> None:
        found = self.report.attachments
        names = [name for name in due | found if name not in rerun.LOGOS]
        changed = [f"{name} was changed" for name in names if due.get(name) != found.get(name)]
        self._passes("Attachments", changed, f"{listing(due)} are as a fresh run attaches them.")

    def _extras(self, config: Config) -> Extras:
        attachments, settings = self.report.attachments, config.report
        logo = None
        for name in rerun.LOGOS:
            if settings.logo and name in attachments:
                logo = self.scratch.write("logo", name, attachments[name])
        return Extras(
            templates=self.templates if settings.templates else None,
            logo=logo,
            data=rerun.embedded_data(self.report) if settings.embed_data else None,
        )

    def _advise_rebuilding(self) -> None:
        self._record("note", "Software", software.rebuilding_advice(self.report.claims.versions))

    def _passes(self, subject: str, faults: Iterable[str], agreed: str) -> bool:
        self.checks.append(verdict(subject, faults, agreed))
        return self.checks[-1].status == "ok"

    def _record(self, status: Status, subject: str, detail: str) -> None:
        self.checks.append(VerificationStep(status, subject, detail))
