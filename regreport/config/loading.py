"""A config together with where it came from."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from regreport.config.document import Lines, read_document, write_document
from regreport.config.settings import Config
from regreport.config.validation import check_consistency, check_limits, complaint
from regreport.errors import ConfigKey, Refusal
from regreport.shell import command_line

MAX_CONFIG_BYTES = 1_000_000
# Text copied from a web page has no-break spaces, which YAML does not take for indentation.
_PASTED_SPACE = re.compile(rb"(?m)(?:^|[:,-])(?: |\xc2\xa0)+")
_FORMULA_KEY = re.compile(rb"formula['\"]? *:")


class BadSetting(Refusal):
    """A refusal whose message already starts with the setting's place."""

    def __init__(self, message: str, setting: ConfigKey = ()) -> None:
        super().__init__(message)
        self.setting = setting


@dataclass(frozen=True)
class LoadedConfig:
    config: Config
    folder: Path  # what its paths are relative to
    name: str
    sha256: str | None = None
    lines: Lines = field(default_factory=dict)

    def with_settings(self, **changes: Any) -> Self:
        """Top-level values replace the config's; a dict updates the section of that name."""
        settings = self.config.as_dict()
        for key, value in changes.items():
            settings[key] = settings.get(key, {}) | value if isinstance(value, dict) else value
        return replace(self, config=_validated(settings, self.name, self.lines))

    def path(self, written: str | None) -> Path | None:
        return self.folder / written if written else None

    def locate(self, refusal: Refusal) -> Refusal:
        return _located(refusal, self.name, self.lines)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Give refusals that blame a key its file and line."""
        try:
            yield
        except Refusal as refusal:
            raise self.locate(refusal) from None


def load_config(path: Path) -> LoadedConfig:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        if path.is_dir():  # as a Parquet table may be
            raise _not_a_config(path) from None
        raise Refusal(f"The config {path} cannot be read: {error.strerror}.") from None
    if path.suffix.lower() not in (".yaml", ".yml") and not _FORMULA_KEY.search(content):
        raise _not_a_config(path)
    return parse_config(content, path.name, path.parent)


def starter_path(data: Path) -> Path:
    """Where `init` writes the config for this table."""
    named = data.resolve() if data.name in ("", "..") else data
    return Path(str(named).removesuffix(".gz")).with_suffix(".yaml")


def _not_a_config(path: Path) -> Refusal:
    starter = starter_path(path) if path.resolve().name else path
    advice = f"If it is your data, this writes one for it:\n    {command_line('regreport', 'init', path)}"
    if starter.is_file():
        advice += f"\nOr run the one that is there already:\n    {command_line('regreport', 'run', starter)}"
    return Refusal(f"{path} is not a config. {advice}")


def parse_config(content: str | bytes, name: str, folder: Path) -> LoadedConfig:
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    if len(raw) > MAX_CONFIG_BYTES:
        raise Refusal(f"{name} is over 1 MB, which is the limit for a config. Is it the data file?")
    with_plain_spaces = _PASTED_SPACE.sub(lambda found: found[0].replace(b"\xc2\xa0", b" "), raw)
    settings, lines = read_document(with_plain_spaces, name)
    if not isinstance(settings, dict):
        raise Refusal(
            f"{name} is not a config: it needs data.path and model.formula. 'regreport init' writes one."
        )
    config = _validated(settings, name, lines)
    return LoadedConfig(config, folder, name, hashlib.sha256(raw).hexdigest(), lines)


def validate_config(settings: Mapping[str, Any]) -> LoadedConfig:
    """A config given from Python. Its paths are relative to the working directory."""
    return LoadedConfig(_validated(dict(settings), "config", {}), Path(), "config")


def config_yaml(config: Config) -> str:
    return write_document(config.as_dict())


def config_excerpt(config: Config, most: int) -> tuple[str, bool]:
    """The config for a page, with at most so many entries of each list, and whether any was cut."""
    settings = config.as_dict()
    excerpt = _cut(settings, most)
    return write_document(excerpt, in_braces=None), excerpt != settings


def _cut(setting: Any, most: int) -> Any:
    if isinstance(setting, list):
        first = [_cut(item, most) for item in setting[:most]]
        return [*first, "…"] if len(setting) > most else first
    if isinstance(setting, dict):
        named = {name: _cut(item, most) for name, item in islice(setting.items(), most)}
        return named | {"…": "…"} if len(setting) > most else named
    return setting


def config_line(key: str, value: str) -> str:
    """One setting as a user would type it, quoted where YAML needs that."""
    return write_document({key: value}).strip()


def _validated(settings: dict[str, Any], name: str, lines: Lines) -> Config:
    try:
        config = Config.model_validate(settings)
        check_limits(config)
        check_consistency(config)
    except ValidationError as error:
        raise _located(complaint(error), name, lines) from None
    except Refusal as refusal:
        raise _located(refusal, name, lines) from None
    return config


def _located(refusal: Refusal, name: str, lines: Lines) -> Refusal:
    key = refusal.key
    if not key:
        return refusal
    written = key
    while written and written not in lines:  # a key that is missing is placed at its section
        written = written[:-1]
    place = f"{name}, line {lines[written]}" if written else name
    dotted = ".".join(part for part in key if isinstance(part, str))
    return BadSetting(f"{place} ({dotted}): {refusal}", key)
