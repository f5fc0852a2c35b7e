"""Results as the dicts and lists that results.json holds."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from regreport.config import Config
from regreport.findings import RowNames
from regreport.results import SCHEMA_VERSION, Results

UNSTORED = ("drawings", "prediction_columns")


def stored_form(results: Results) -> dict[str, Any]:
    """All of results.json but the findings' messages, which depend on the language."""
    kept = (field.name for field in fields(Results) if field.name not in UNSTORED)
    return {"schema_version": SCHEMA_VERSION} | {name: plain(getattr(results, name)) for name in kept}


def plain(value: Any) -> Any:
    match value:
        case Config():
            return value.as_dict()
        case RowNames():
            return list(value.names)
        case Mapping():
            return {key: plain(item) for key, item in value.items()}
        case list() | tuple():
            return [plain(item) for item in value]
        case float():
            return float(value) + 0.0  # no numpy scalars, no negative zero
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value
