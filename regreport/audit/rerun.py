"""Run a report's config again on the files that the auditor gave, and on nothing that the PDF names."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from regreport.analysis import provenance
from regreport.audit.received import CONFIG, RESULTS, Received
from regreport.config import Config, LoadedConfig
from regreport.config.settings import Data
from regreport.data import open_source
from regreport.errors import Refusal
from regreport.pipeline import analyse
from regreport.results import Results

LOGOS = ("logo.png", "logo.svg")
_VERSION = re.compile(r"[0-9][0-9A-Za-z.+!]{0,39}")
_SHA256 = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class Scratch:
    """Attachments become files here, under names of our own."""

    folder: Path

    def write(self, stem: str, named_like: str, content: bytes) -> Path:
        suffix = PurePosixPath(named_like).suffix
        path = self.folder / (stem + (suffix if re.fullmatch(r"\.[A-Za-z0-9]{1,10}", suffix) else ""))
        path.write_bytes(content)
        return path


def embedded_data(report: Received) -> tuple[str, bytes] | None:
    return next(
        (file for file in report.attachments.items() if file[0] not in (CONFIG, RESULTS, *LOGOS)), None
    )


def is_snapshot(report: Received) -> bool:
    """Whether the data was never a file, so that an export of the same rows has another hash."""
    return report.claims.reading.get("format") in ("sql", "dataframe")


def sha256_of(path: Path) -> str:
    if path.is_dir():
        return hashlib.sha256(open_source(Data(path=str(path)), Path()).attachment()[1]).hexdigest()
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def recompute(attached: LoadedConfig, data: Path, predict: Path | None) -> Results:
    ours = attached.with_settings(
        data={"path": data.absolute(), "sql": None},
        predict={"path": predict.absolute() if predict else None},
        report={"logo": None, "templates": None, "embed_data": False},
    )
    return analyse(ours)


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
        versions={
            name: claimed if _VERSION.fullmatch(claimed := claims.versions.get(name, "")) else installed
            for name, installed in fresh.provenance.versions.items()
        },
        fingerprint=claims.fingerprint,
    )
    if is_snapshot(report) and record.reading == {"format": "arrow"}:
        record = replace(record, reading={"format": claims.reading["format"]})
    predicted = fresh.predicted_file
    if predicted and config.predict.path:
        predicted = replace(predicted, name=config.predict.path)
    return replace(fresh, config=config, provenance=record, predicted_file=predicted)


def _is_time(text: str) -> bool:
    try:
        datetime.strptime(text, "%Y-%m-%dT%H:%M:%SZ")
    except ValueError:
        return False
    return True
