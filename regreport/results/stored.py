"""Open a results.json from this or an earlier release, as far as comparing two runs needs it."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from regreport.errors import Refusal
from regreport.findings import Level
from regreport.results import SCHEMA_VERSION


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class Estimate(_Part):
    estimate: float
    ci_low: float | None
    ci_high: float | None


class StoredCoefficient(Estimate):
    name: str
    std_error: float | None


class StoredEffect(Estimate):
    variable: str
    at: dict[str, float | str]
    level: str | None
    position: str | None


class _Finding(_Part):
    code: str
    level: Level


class _Criterion(_Part):
    name: str
    passed: bool


class _Fit(_Part):
    n: int
    r_squared: float


class _Response(_Part):
    name: str


class _Model(_Part):
    response: _Response


class _Provenance(_Part):
    data_sha256: str
    versions: dict[str, str]
    fingerprint: str


class _Versioned(_Part):
    schema_version: int


class StoredResults(_Versioned):
    config: dict[str, Any]
    model: _Model
    fit: _Fit
    coefficients: list[StoredCoefficient]
    effects: list[StoredEffect]
    findings: list[_Finding]
    criteria: list[_Criterion]
    provenance: _Provenance


def open_results(path: Path) -> StoredResults:
    if path.is_dir() or path.name == "index.json":
        raise Refusal(f"{path} is not a results.json. Name the one in a report's folder, or in a group's.")
    try:
        content = path.read_bytes()
        if (version := _Versioned.model_validate_json(content).schema_version) > SCHEMA_VERSION:
            raise Refusal(f"{path} has schema version {version}, from a newer regreport. Upgrade to read it.")
        return StoredResults.model_validate_json(content)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise Refusal(f"{path} is not a results.json from regreport ({where}: {first['msg']}).") from None
