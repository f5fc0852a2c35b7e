"""Records as the dicts and lists that the JSON files hold."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from regreport.config import Config
from regreport.results.root import Results
from regreport.storage import UNSTORED, WORDED


def stored_form(results: Results, worded: bool = False) -> dict[str, Any]:
    """The content of results.json. Its sentences, which depend on the templates, only if `worded`."""
    return {name: plain(getattr(results, name), worded) for name in stored_fields(Results, worded)}


def plain(value: Any, worded: bool = False) -> Any:
    match value:
        case float():
            return float(value) + 0.0  # no numpy scalars, no negative zero
        case Config():
            return value.as_dict()
        case Mapping():
            return {key: plain(item, worded) for key, item in value.items()}
        case list() | tuple():
            return [plain(item, worded) for item in value]
    record: Any = type(value)
    if is_dataclass(value):
        return {name: plain(getattr(value, name), worded) for name in stored_fields(record, worded)}
    return value


@cache
def stored_fields(record: Any, worded: bool = False) -> tuple[str, ...]:
    left_out = (UNSTORED,) if worded else (UNSTORED, WORDED)
    names = []
    for field in fields(record):
        marks = getattr(field.type, "__metadata__", ())
        if not any(mark in left_out for mark in marks):
            names.append(field.name)
    return tuple(names)
