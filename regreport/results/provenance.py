"""What identifies a run."""

from dataclasses import dataclass

from pydantic import ConfigDict

SCHEMA_VERSION = 3
STRICT_JSON = ConfigDict(allow_inf_nan=False)


@dataclass(frozen=True)
class Provenance:
    data_name: str
    data_sha256: str
    config_sha256: str  # of the effective config
    config_file_sha256: str | None  # of the file as written; None for a config given from Python
    reading: dict[str, str | int]
    versions: dict[str, str]
    run_time: str  # ISO 8601, in UTC
    fingerprint: str  # SHA-256 over data, effective config and results
