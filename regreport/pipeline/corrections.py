"""Turns the refusal of a config that lacks quotes or backticks into its corrected lines."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from regreport.config.corrections import corrections
from regreport.config.document import InvalidYaml, write_document
from regreport.config.loading import BadSetting
from regreport.config.settings import Data
from regreport.errors import Refusal

_CAUSE = "A column name with spaces or symbols goes between backticks, and some values go in quotes."


@contextmanager
def correcting(
    config: Path | Mapping[str, Any], data: Path | None = None, frame: object = None
) -> Iterator[None]:
    """`data` or `frame` stands in for the config's own data."""

    def columns_of(settings: Data) -> Collection[str]:
        from regreport.reading import open_source

        if data:
            settings = settings.model_copy(update={"path": str(data.absolute()), "sql": None})
        if settings.sql and frame is None:  # an error message is not worth a query
            return ()
        return open_source(settings, config.parent if isinstance(config, Path) else Path(), frame).names

    try:
        yield
    except (InvalidYaml, BadSetting) as refusal:
        blamed = refusal.setting if isinstance(refusal, BadSetting) else ()
        found = list(corrections(_text_of(config), blamed, columns_of))
        if not found:
            raise
        if not isinstance(config, Path):
            raise Refusal(
                "\n".join([f"config: {_CAUSE} As YAML, write:", *(line for _, line in found)])
            ) from None
        needs_backticks = any("`" in line for _, line in found)
        cause = _CAUSE if needs_backticks or blamed else "This is not valid YAML."
        advice = (f"Replace {_place(numbers)} with:\n{line}" for numbers, line in found)
        raise Refusal("\n".join([f"{config.name}, {_place(found[0][0])}: {cause}", *advice])) from None


def _text_of(config: Path | Mapping[str, Any]) -> str:
    if not isinstance(config, Path):
        return write_document(json.loads(json.dumps(dict(config), default=str, skipkeys=True)))
    try:
        return config.read_text(encoding="utf-8-sig") if config.is_file() else ""
    except UnicodeError:
        return ""


def _place(numbers: range) -> str:
    return f"lines {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else f"line {numbers[0]}"
