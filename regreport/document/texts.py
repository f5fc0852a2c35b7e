"""Reads a text file of templates/text/, with the user's texts laid over the packaged ones."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from regreport.config.document import TextLoader
from regreport.document import sources
from regreport.errors import EnvironmentFailure, did_you_mean


class MissingText(EnvironmentFailure):
    """The packaged wording lacks a key. A user's own texts can only replace others, so cannot cause this."""


def missing_text(language: str, key: str) -> MissingText:
    stem, _, name = key.partition(".")
    return MissingText(f"regreport's templates/text/{language}/{stem}.yaml has no text '{name}'.")


@dataclass(frozen=True)
class Text:
    pattern: str
    file: str
    line: int
    is_custom: bool = False


def read_texts(language: str, stem: str, overrides: Path | None) -> dict[str, Text]:
    """The texts of one file, by dotted key."""
    name = f"text/{language}/{stem}.yaml"
    texts = dict(_packaged_texts(name, stem))
    try:
        root = yaml.compose(sources.custom(overrides, name) or "", yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise sources.broken(name, line, f"this is not valid YAML ({error.problem}).") from None
    except (yaml.YAMLError, RecursionError):
        raise sources.broken(name, 1, "this is not valid YAML.") from None
    if root is not None:
        _overlay(texts, root, stem, name)
    return texts


@cache
def _packaged_texts(name: str, stem: str) -> dict[str, Text]:
    def flatten(node: yaml.Node, key: str) -> dict[str, Text]:
        if isinstance(node, yaml.ScalarNode):
            return {key: Text(node.value, name, node.start_mark.line + 1)}
        children = (flatten(child, f"{key}.{label.value}") for label, child in node.value)
        return {key: text for child in children for key, text in child.items()}

    root = yaml.compose(sources.packaged(name) or "", TextLoader)
    return flatten(root, stem) if root else {}


def _overlay(texts: dict[str, Text], node: yaml.Node, key: str, name: str) -> None:
    line = node.start_mark.line + 1
    has_children = any(known.startswith(f"{key}.") for known in texts)
    if isinstance(node, yaml.ScalarNode) and (key in texts or f"{key}.other" in texts):
        texts[key] = Text(node.value, name, line, is_custom=True)
    elif isinstance(node, yaml.MappingNode) and has_children:
        for label, child in node.value:
            _overlay(texts, child, f"{key}.{label.value}", name)
    elif key in texts:
        raise sources.broken(name, line, f"'{key}' must be one text. Put quotes around it.")
    elif has_children:
        raise sources.broken(name, line, f"'{key}' must hold named texts, as in the packaged file.")
    else:
        raise sources.broken(name, line, f"there is no text '{key}'. {did_you_mean(key, texts)}")
