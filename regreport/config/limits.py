"""How long a config's texts and lists may be. They are checked apart from the settings' types, so that the
results of a release with other limits still open."""

from typing import Any

from pydantic import BaseModel

from regreport.errors import ConfigKey, Refusal

# Both go by the name of the setting. One that is not named here has the usual limit.
_USUAL_CHARACTERS = 2_000
_MOST_CHARACTERS = {
    **dict.fromkeys(("title", "author", "label", "unit", "name", "sign_off"), 500),
    **dict.fromkeys(("purpose", "path", "dir", "logo", "templates"), 5_000),
    **dict.fromkeys(("formula", "compare", "where", "hypotheses", "query"), 100_000),
}
_USUAL_ITEMS = 1_000
_MOST_ITEMS = {
    "compare": 20,
    "sign_off": 20,
    "criteria": 100,
    "hypotheses": 100,
    "exclude": 10_000,
    "variables": 10_000,
}


def check_limits(value: Any, key: ConfigKey = (), setting: str = "") -> None:
    if isinstance(value, BaseModel):
        for name, inner in value:
            check_limits(inner, (*key, name), name)
    elif isinstance(value, str):
        _check_length(value, _MOST_CHARACTERS.get(setting, _USUAL_CHARACTERS), key)
    elif isinstance(value, list):
        _check_count(len(value), setting, key)
        for index, item in enumerate(value):
            check_limits(item, (*key, index), setting)
    elif isinstance(value, dict):
        _check_count(len(value), setting, key)
        for name, item in value.items():
            _check_length(name, _USUAL_CHARACTERS, key)
            check_limits(item, (*key, name), setting)


def _check_length(text: str, most: int, key: ConfigKey) -> None:
    if len(text) > most:
        raise Refusal(f"The text '{text[:20]}…' has {len(text):,} characters; the limit is {most:,}.", key)


def _check_count(count: int, setting: str, key: ConfigKey) -> None:
    most = _MOST_ITEMS.get(setting, _USUAL_ITEMS)
    if count > most:
        advice = {"exclude": " Use data.where.", "rows": " Put the rows in a file, as predict.path."}
        raise Refusal(f"This has {count:,} entries; the limit is {most:,}.{advice.get(setting, '')}", key)
