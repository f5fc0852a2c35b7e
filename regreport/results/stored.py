"""Open the JSON files of this or an earlier release, whole.

A field that is only added needs no step here: its default stands for it in older files.
"""

import inspect
import json
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from regreport.config import Config
from regreport.errors import Refusal
from regreport.findings import Statement
from regreport.results.index import Index
from regreport.results.provenance import SCHEMA_VERSION
from regreport.results.root import Results

Record = TypeVar("Record", Results, Index)

_FILE_KINDS = {Results: "a results.json", Index: "an index.json"}
_validators: dict[type, TypeAdapter[Any]] = {}

_STORED = {"results": Results, "index": Index}
_COMMENTED_FIELD = re.compile(r"(?m)^    (\w+): .*?  # (.*)$")

Content = dict[str, Any]


def open_results(path: Path) -> Results:
    if path.is_dir() or path.name == "index.json":
        raise Refusal(
            f"{path} is not a results.json. Name the one in a report's folder, or in a group's or outcome's."
        )
    return parse(Results, _read(path), str(path))


def open_index(path: Path) -> Index:
    return parse(Index, _read(path), str(path))


def open_earlier_index(path: Path) -> Index:
    if path.name != "index.json":
        raise Refusal(
            "With by or several outcomes, the baseline is the folder of an earlier run or its index.json, "
            f"not {path}."
        )
    return open_index(path)


def time_of(run: Results) -> datetime:
    try:
        return datetime.fromisoformat(run.provenance.run_time).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refusal("Its run time is damaged.") from None


def parse(record: type[Record], content: bytes, name: str) -> Record:
    """`name` is what a refusal calls the file."""
    try:
        stored = json.loads(content)
        version = stored["schema_version"]
        if version > SCHEMA_VERSION:
            raise Refusal(f"{name} has schema version {version}, from a newer regreport. Upgrade to read it.")
        return validator(record).validate_python(migrate(stored))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        fault = f"{where}: {first['msg']}"
    except KeyError as error:
        fault = f"it lacks {error}"
    except (ValueError, RecursionError):
        fault = "it is not valid JSON"
    except (TypeError, AttributeError):
        fault = "it has another structure"
    raise Refusal(f"{name} is not {_FILE_KINDS[record]} from regreport ({fault}).")


def validator(record: type) -> TypeAdapter[Any]:
    """Built on first use, so that a run that only writes does not pay for it."""
    if record not in _validators:
        _validators[record] = TypeAdapter(record)
    return _validators[record]


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def json_schema(file: str) -> dict[str, Any]:
    """Of `config`, `results` or `index`."""
    if file == "config":
        schema = Config.model_json_schema()
    else:
        schema = validator(_STORED[file]).json_schema(schema_generator=_DescribedByComments)
    return {"$schema": GenerateJsonSchema.schema_dialect} | schema


class _DescribedByComments(GenerateJsonSchema):
    """A field is documented once, in the comment beside it."""

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
        described = super().dataclass_schema(schema)
        record = schema["cls"]
        is_generated = str(record.__doc__).startswith(f"{record.__name__}(")
        if not is_generated:
            described["description"] = inspect.getdoc(record)
        for name, comment in _COMMENTED_FIELD.findall(inspect.getsource(record)):
            if name in described["properties"]:
                described["properties"][name]["description"] = comment
        return described

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def migrate(content: Content) -> Content:
    """Changes `content`, which is a results.json or an index.json, in place."""
    is_index = "groups" in content  # whose fields have not changed
    if not is_index:
        for version in range(content["schema_version"], SCHEMA_VERSION):
            _RESULTS_FROM[version](content)
    content["schema_version"] = SCHEMA_VERSION
    return content


def _results_from_1(results: Content) -> None:
    settings, model = results["config"]["model"], results["model"]
    settings.setdefault("covariance", "classical")
    if settings.get("weights"):
        settings.setdefault("weights_are", "precision")
    if model["covariance"] == "cluster":
        model["covariance_facts"] = {"cluster": settings["cluster"], "clusters": model["clusters"]}
    elif model["covariance"] == "HAC":
        model["covariance_facts"] = {"lags": model["lags"]}

    # Version 1 stored the keys of its own wording. They are kept with their facts, but no longer have a text.
    for finding in results["findings"]:
        finding["statement"] = Statement(**finding["statement"])
    for verdict in results["verdicts"].values():
        verdict["statements"] = [Statement(**statement) for statement in verdict["statements"]]
        told = [finding for finding in results["findings"] if finding["statement"] in verdict["statements"]]
        verdict["message"] = " ".join(finding["message"] for finding in told)


def _results_from_2(results: Content) -> None:
    """Version 2 stored hashes of the rows' ids and values, from which both can be recovered."""
    if results.get("watch"):
        results["watch"].pop("rows", None)


_RESULTS_FROM: dict[int, Callable[[Content], None]] = {1: _results_from_1, 2: _results_from_2}
