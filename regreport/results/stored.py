"""Open the JSON files of this or an earlier release, as far as comparing two runs needs them."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from regreport.errors import Refusal
from regreport.findings import Level
from regreport.results import SCHEMA_VERSION

Stored = TypeVar("Stored", bound="_Versioned")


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


class _Group(_Part):
    group: str
    folder: str
    fingerprint: str | None  # None if it was refused


class _Index(_Versioned):
    groups: list[_Group]


def open_results(path: Path) -> StoredResults:
    if path.is_dir() or path.name == "index.json":
        raise Refusal(f"{path} is not a results.json. Name the one in a report's folder, or in a group's.")
    return _open(path, StoredResults, "a results.json")


def results_by_group(index: Path) -> dict[str, Path]:
    """The results.json of each group that an earlier run with `by` could fit."""
    if index.name != "index.json":
        raise Refusal(
            f"With by, the baseline is the folder of an earlier run or its index.json, not {index}."
        )
    groups = _open(index, _Index, "an index.json").groups
    return {each.group: index.parent / each.folder / "results.json" for each in groups if each.fingerprint}


def _open(path: Path, shape: type[Stored], kind: str) -> Stored:
    try:
        content = path.read_bytes()
        if (version := _Versioned.model_validate_json(content).schema_version) > SCHEMA_VERSION:
            raise Refusal(f"{path} has schema version {version}, from a newer regreport. Upgrade to read it.")
        return shape.model_validate_json(content)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise Refusal(f"{path} is not {kind} from regreport ({where}: {first['msg']}).") from None
