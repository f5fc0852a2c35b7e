"""Gives a refusal the lines to paste: those that lack quotes or backticks, or the keys that it names."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from regreport.config.corrections import corrections
from regreport.config.document import InvalidYaml, write_document
from regreport.config.loading import MAX_CONFIG_BYTES, BadSetting
from regreport.config.placement import with_lines_to_paste
from regreport.config.settings import Data
from regreport.errors import Refusal

_CAUSE = "A column name with spaces or symbols goes between backticks, and some values go in quotes."


@contextmanager
def correcting(
    config: Path | Mapping[str, Any], data: Path | None = None, frame: object = None
) -> Iterator[None]:
    """`data` or `frame` stands in for the config's own data."""
    try:
        with _quoting(config, data, frame):
            yield
    except Refusal as refusal:
        if isinstance(config, Path):
            refusal.args = (with_lines_to_paste(str(refusal), text_of(config), config.name),)
        raise


@contextmanager
def _quoting(config: Path | Mapping[str, Any], data: Path | None, frame: object) -> Iterator[None]:
    def columns_of(settings: Data) -> Collection[str]:
        from regreport.reading import open_source
        from regreport.reading.grid import SeveralSheets

        if data:
            settings = settings.model_copy(update={"path": str(data.absolute()), "sql": None})
        if settings.sql and frame is None:  # an error message is not worth a query
            return ()
        try:
            return open_source(settings, config.parent if isinstance(config, Path) else Path(), frame).names
        except SeveralSheets as choice:  # which the mended formula may settle
            names: list[str] = []
            for sheet in choice.sheets:
                with suppress(Refusal):
                    names += columns_of(settings.model_copy(update={"sheet": sheet}))
            return dict.fromkeys(names)

    try:
        yield
    except (InvalidYaml, BadSetting) as refusal:
        blamed = refusal.setting if isinstance(refusal, BadSetting) else ()
        found = list(corrections(text_of(config), blamed, columns_of))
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


def text_of(config: Path | Mapping[str, Any]) -> str:
    if not isinstance(config, Path):
        return write_document(json.loads(json.dumps(dict(config), default=str, skipkeys=True)))
    try:
        is_config = config.is_file() and config.stat().st_size <= MAX_CONFIG_BYTES
        return config.read_text(encoding="utf-8-sig") if is_config else ""
    except (OSError, UnicodeError):
        return ""


def _place(numbers: range) -> str:
    return f"lines {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else f"line {numbers[0]}"
