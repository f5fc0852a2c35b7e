"""Run a report's config again on the files that the auditor gave, and on nothing that the PDF names."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from regreport.analysis import provenance
from regreport.config import Config, LoadedConfig
from regreport.config.settings import Data
from regreport.errors import Refusal
from regreport.features.drift.records import Stated
from regreport.findings import Finding, Statement
from regreport.pipeline import analyse
from regreport.reading import open_source
from regreport.report.r_code.script import R_SCRIPT
from regreport.results.root import Results
from regreport.results.stored import validator
from regreport.verify.received import BASELINE, CONFIG, RESULTS, Received
from regreport.verify.software import plausible_versions

LOGOS = ("logo.png", "logo.svg")
MAIN_RESULTS = ("fit", "coefficients")  # what can be compared without every input, byte for byte
OTHER_ROW_NUMBERS = "data.exclude goes by row number, which a header shifts. Export the rows as Parquet."
_SHA256 = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class Files:
    """What the config is run on again."""

    data: Path
    predict: Path | None = None
    is_export: bool = False  # the rows of a query or a DataFrame, saved since
    baseline: Path | None = None
    stated: Stated | None = None
    is_of_group: bool = False  # the data is the group's own rows, as its report attaches them


@dataclass(frozen=True)
class Scratch:
    """Attachments become files here, under names of our own."""

    folder: Path

    def write(self, stem: str, named_like: str, content: bytes) -> Path:
        suffix = PurePosixPath(named_like).suffix
        path = self.folder / (stem + (suffix if re.fullmatch(r"\.[A-Za-z0-9]{1,10}", suffix) else ""))
        path.write_bytes(content)
        return path

    def with_ending_of(self, name: str, file: Path, stem: str) -> Path:
        """The ending chooses the reader, so a file that was renamed is copied to get its own back."""
        if file.is_file() and file.suffix != PurePosixPath(name).suffix:
            return self.write(stem, name, file.read_bytes())
        return file


class EmbeddedFile(NamedTuple):
    name: str
    content: bytes


def embedded_data(report: Received) -> EmbeddedFile | None:
    for name, content in report.attachments.items():
        if name not in (CONFIG, RESULTS, BASELINE, R_SCRIPT, *LOGOS):
            return EmbeddedFile(name, content)
    return None


def stated_by(report: Received) -> Stated | None:
    """None if it is malformed, which the comparison of the results then shows."""
    try:
        stated: Stated = validator(Stated).validate_python(report.results)
    except ValueError:
        return None
    return stated


def is_snapshot(report: Received) -> bool:
    """Whether the data was never a file, so that an export of the same rows has another hash."""
    return report.claims.reading.get("format") in ("sql", "dataframe")


def excludes_other_rows(export: Results) -> bool:
    """A query's rows count from 1, but those of its export from below the header."""
    settings = export.config.data
    return bool(settings.exclude and not settings.id and export.provenance.reading.get("header_row"))


def sha256_of(path: Path) -> str:
    if path.is_dir():
        _, zipped = open_source(Data(path=str(path)), Path()).attachment()
        return hashlib.sha256(zipped).hexdigest()
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def recompute(attached: LoadedConfig, files: Files) -> Results:
    ours = attached.with_settings(
        data={"path": files.data.absolute(), "sql": None},
        predict={"path": files.predict.absolute() if files.predict else None},
        report={"logo": None, "templates": None, "embed_data": False},
        baseline=None,
    )
    return analyse(ours, baseline=files.baseline, stated=files.stated)


def as_first_run(fresh: Results, config: Config, report: Received) -> Results:
    """The results with what no second run can find out, such as file names and the time, as claimed."""
    claims, stored = report.claims, report.results["provenance"]
    file_hash = stored.get("config_file_sha256")
    record = replace(
        fresh.provenance,
        data_name=claims.data_name,
        config_sha256=provenance.digest(config.as_dict()),
        config_file_sha256=file_hash if _SHA256.fullmatch(str(file_hash)) else None,
        run_time=claims.run_time if _is_time(claims.run_time) else fresh.provenance.run_time,
        versions=plausible_versions(claims.versions),
        fingerprint=claims.fingerprint,
    )
    if is_snapshot(report) and record.reading["format"] == "arrow":
        record = replace(record, reading=record.reading | {"format": claims.reading["format"]})
    if fresh.predicted_file and (name := config.predict.path):
        findings = [_naming_file(finding, name) for finding in fresh.findings]
        fresh = replace(fresh, predicted_file=replace(fresh.predicted_file, name=name), findings=findings)
    return replace(fresh, config=config, provenance=record)


def _naming_file(finding: Finding, name: str) -> Finding:
    key, facts = finding.statement.key, finding.statement.facts
    return replace(finding, statement=Statement(key, {**facts, "file": name})) if "file" in facts else finding


def _is_time(text: str) -> bool:
    try:
        datetime.strptime(text, "%Y-%m-%dT%H:%M:%SZ")
    except ValueError:
        return False
    return True
