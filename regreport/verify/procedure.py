"""The steps of a verification. Each goes on to the next only if that can still mean something."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pypdf import PdfReader

from regreport.analysis import provenance
from regreport.answer.changes import changes_between
from regreport.config import Config, parse_config
from regreport.errors import Refusal, listing
from regreport.render.files import Extras, render
from regreport.results import Results
from regreport.results.plain import stored_form
from regreport.results.record import Changes
from regreport.results.stored import open_results
from regreport.verify import rerun
from regreport.verify.agreement import TOLERANCE, differences, with_stored_digits
from regreport.verify.outcome import Check, Status, Verification
from regreport.verify.pages import check_pages, check_signatures
from regreport.verify.received import CONFIG, Received, open_pdf, reading, receive

_ESSENTIALS = {
    "fit": ("n", "r_squared", "sigma"),
    "coefficients": ("name", "estimate", "std_error"),
}


def verify(
    pdf: Path,
    data: Path | None = None,
    templates: Path | None = None,
    baseline: Path | None = None,
    predict: Path | None = None,
) -> Verification:
    report = receive(pdf)
    if templates and not templates.is_dir():
        raise Refusal(f"There is no folder {templates}.")
    earlier = open_results(baseline) if baseline else None
    with TemporaryDirectory() as folder:
        audit = _Audit(report, rerun.Scratch(Path(folder)), templates, earlier, predict)
        checks = list(audit.check_data(data))
    with reading(pdf):
        return Verification([*checks, *check_signatures(report.pdf)])


@dataclass(frozen=True)
class _Audit:
    report: Received
    scratch: rerun.Scratch
    templates: Path | None
    baseline: Results | None
    predict: Path | None

    def check_data(self, given: Path | None) -> Iterator[Check]:
        claims, embedded = self.report.claims, rerun.embedded_data(self.report)
        if embedded and hashlib.sha256(embedded[1]).hexdigest() != claims.data_sha256:
            yield Check("MISMATCH", "Attachments", f"{embedded[0]} is not the data that the report records.")
            return
        data = given or (embedded and self.scratch.write("data", *embedded))
        if not data:
            yield Check("NOT CHECKED", "Data, results and pages", f"give {claims.data_name} with --data.")
            return
        name, sha256 = given.name if given else "the embedded data", rerun.sha256_of(data)
        if sha256 == claims.data_sha256:
            yield Check("ok", "Data", f"{name} has the recorded SHA-256, {sha256}.")
            data = self.scratch.with_ending_of(embedded[0] if embedded else claims.data_name, data, "data")
            yield from self._check_prediction_file(data, is_original=True)
        elif rerun.is_snapshot(self.report):
            detail = "it came from a query or a DataFrame, and only report.embed_data keeps its exact bytes."
            yield Check("NOT CHECKED", "Data", detail)
            yield from self._check_prediction_file(data, is_original=False)
        else:
            detail = f"{name} has the SHA-256 {sha256}, but the report records {claims.data_sha256}."
            yield Check("MISMATCH", "Data", detail)

    def _check_prediction_file(self, data: Path, is_original: bool) -> Iterator[Check]:
        recorded = self.report.results.get("predicted_file")
        if not (self.predict and isinstance(recorded, dict)):
            yield from self._check_config(data, is_original, None)
        elif rerun.sha256_of(self.predict) == recorded.get("sha256"):
            predict = self.scratch.with_ending_of(str(recorded.get("name")), self.predict, "predict")
            yield from self._check_config(data, is_original, predict)
        else:
            yield Check("MISMATCH", "Prediction file", f"{self.predict.name} lacks the recorded SHA-256.")

    def _check_config(self, data: Path, is_original: bool, predict: Path | None) -> Iterator[Check]:
        theirs, ours = self.report.claims.versions.get("regreport"), provenance.versions()["regreport"]
        if theirs != ours:
            yield Check("NOT CHECKED", "Version", f"regreport {theirs} made the report, and this is {ours}.")
        comparable = is_original and theirs == ours
        try:
            attached = parse_config(self.report.attachments[CONFIG], CONFIG, self.scratch.folder)
            fresh = rerun.recompute(attached, data, predict)
        except Refusal as refusal:
            status: Status = "MISMATCH" if comparable else "NOT CHECKED"
            yield Check(status, "Results and pages", f"the attached config does not run: {refusal}")
            return
        if lacks_file := attached.config.predict.path and not predict:
            yield Check("NOT CHECKED", "Predictions", f"give {attached.config.predict.path} with --predict.")
        if comparable and not lacks_file:
            yield from self._check_results(rerun.as_first_run(fresh, attached.config, self.report))
        elif not is_original and rerun.excludes_other_rows(fresh):
            detail = "data.exclude goes by row number, which a header shifts. Export the rows as Parquet."
            yield Check("NOT CHECKED", "Results and pages", detail)
        else:
            yield from self._check_essentials(fresh)

    def _check_essentials(self, fresh: Results) -> Iterator[Check]:
        found = differences(_essentials(self.report.results), _essentials(stored_form(fresh)))
        yield _verdict("Main results", found, "n, R², σ, the coefficients and their standard errors agree.")
        yield Check("NOT CHECKED", "Other results and pages", "for the reason above.")

    def _check_results(self, fresh: Results) -> Iterator[Check]:
        stored = _without_messages(self.report.results)
        found = differences(stored | {"changes": None}, stored_form(fresh))
        agreed = f"recomputed from the attached config, all agree to within a relative {TOLERANCE:g}."
        yield (check := _verdict("Results", found, agreed))
        if check.status == "ok":
            yield from self._check_changes(with_stored_digits(fresh, stored), stored.get("changes"))

    def _check_changes(self, results: Results, claimed: Any) -> Iterator[Check]:
        if claimed is not None and self.baseline:
            changes = changes_between(self.baseline, results)
            results = replace(results, changes=changes)
            found = differences(claimed, stored_form(results)["changes"], "changes")
            yield (check := _verdict("Changes", found, "those since the baseline agree."))
            if check.status != "ok":
                return
        elif claimed is not None:
            yield Check("NOT CHECKED", "Changes", "give the baseline's results.json with --baseline.")
            try:
                results = replace(results, changes=TypeAdapter(Changes).validate_python(claimed))
            except ValidationError:
                yield Check("MISMATCH", "Changes", "they are not as regreport records them.")
                return
        yield from self._check_rendering(results)

    def _check_rendering(self, results: Results) -> Iterator[Check]:
        record = results.provenance
        due = provenance.fingerprint(record.data_sha256, record.config_sha256, stored_form(results))
        if record.fingerprint != due:
            yield Check("MISMATCH", "Fingerprint", f"it is {record.fingerprint}, but should be {due}.")
            return
        yield Check("ok", "Fingerprint", f"{due} follows from the data, config and results.")
        if results.config.report.templates and not self.templates:
            yield Check("NOT CHECKED", "Pages and attachments", "give the custom templates with --templates.")
            return
        try:
            fresh = open_pdf(render(results, ["pdf"], self._extras(results.config))["report.pdf"])
        except Refusal as refusal:
            yield Check("NOT CHECKED", "Pages and attachments", f"they cannot be made again: {refusal}")
            return
        yield from self._check_pdf(results, fresh)

    def _check_pdf(self, results: Results, fresh: PdfReader) -> Iterator[Check]:
        record, report, installed = results.provenance, self.report, provenance.versions()
        other_software = [
            name for name in ("matplotlib", "weasyprint") if record.versions[name] != installed[name]
        ]
        with reading(report.path):
            due_files = {file.name: file.content for file in fresh.attachment_list}
            names = (name for name in due_files | report.attachments if name not in rerun.LOGOS)
            changed = (
                f"{name} was changed" for name in names if due_files.get(name) != report.attachments.get(name)
            )
            yield _verdict("Attachments", changed, f"{listing(due_files)} are as a fresh run attaches them.")
            yield from check_pages(report.pdf, fresh, other_software)
        logo = ", the logo" if results.config.report.logo else ""
        trusted = f"run time, versions, file names, the config file's hash{logo} and the PDF's properties"
        yield Check("note", "Taken as stated", f"{trusted}. Read the config: it decides what was analysed.")

    def _extras(self, config: Config) -> Extras:
        attachments, settings = self.report.attachments, config.report
        logos = (
            self.scratch.write("logo", name, attachments[name]) for name in rerun.LOGOS if name in attachments
        )
        return Extras(
            templates=self.templates if settings.templates else None,
            logo=next(logos, None) if settings.logo else None,
            data=rerun.embedded_data(self.report) if settings.embed_data else None,
        )


def _verdict(subject: str, found: Iterable[str], agreed: str) -> Check:
    first = list(islice(found, 3))
    return Check("MISMATCH", subject, "; ".join(first) + ".") if first else Check("ok", subject, agreed)


def _essentials(stored: dict[str, Any]) -> dict[str, Any]:
    def keep(record: Any, keys: tuple[str, ...]) -> Any:
        if isinstance(record, list):
            return [keep(item, keys) for item in record]
        return {key: record.get(key) for key in keys} if isinstance(record, dict) else record

    return {part: keep(stored.get(part), keys) for part, keys in _ESSENTIALS.items()}


def _without_messages(stored: Any) -> Any:
    """Messages depend on the templates. They are compared later, with the whole attachment."""
    if isinstance(stored, list):
        return list(map(_without_messages, stored))
    if isinstance(stored, dict):
        return {k: _without_messages(v) for k, v in stored.items() if k not in ("message", "sentence")}
    return stored
