"""pydantic's errors, reworded for someone who is editing a YAML file."""

from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from regreport.config.settings import Config
from regreport.errors import ConfigKey, Refusal, did_you_mean

_SHAPES = {
    "model_type": "This needs keys under it, each as 'key: value'.",
    "dict_type": "This needs keys under it, each as 'key: value'.",
    "list_type": "This needs a list, like [first, second].",
    "string_type": "This needs one piece of text. Put it in single quotes if it holds ': ' or brackets.",
    "string_too_short": "This needs a value.",
    "string_pattern_mismatch": "This needs the name of an environment variable, not the URL itself.",
}


def complaint(error: ValidationError) -> Refusal:
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    key, kind, given = first["loc"], first["type"], first["input"]
    if kind == "extra_forbidden":
        return Refusal(f"There is no such key. {_mend_key(key)}", key)
    if kind == "missing":
        return Refusal("This key is required." + (" Add model.formula." if key == ("model",) else ""), key)
    if given is None:
        return Refusal("This needs a value.", key)
    if kind in _SHAPES:
        return Refusal(_SHAPES[kind], key)
    if key[:2] == ("calibration", "sigma"):
        return Refusal(f"'{given}' is not intercept, residual or a positive number.", key[:2])
    rule = first["msg"].replace("Input", "It", 1)
    return Refusal(f"'{given}' is not valid. {rule}.", key)


def _mend_key(key: ConfigKey) -> str:
    name = str(key[-1])
    homes = [f"{top}.{name}" for top in Config.model_fields if name in _keys_under((top,))]
    if name in Config.model_fields:
        homes.append(f"{name} at the top level")
    if homes and name.casefold() not in _keys_under(key[:-1]):
        return f"Did you mean {' or '.join(homes)}? Check the indentation."
    return did_you_mean(name, _keys_under(key[:-1]))


def _keys_under(key: ConfigKey) -> list[str]:
    section: type[BaseModel] | None = Config
    if key[:1] == ("variables",):  # a column may be named like a key
        key = key[:1]
    for part in key:
        if section and part in section.model_fields:
            section = _section_in(section.model_fields[str(part)].annotation)
    return list(section.model_fields) if section else []


def _section_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)
