"""Finds and reads the templates and texts, with the user's laid over the packaged ones.

A key starts with its namespace, as `findings.outlier.slight` does. A file in a language's folder holds the
namespace of its name. The subfolders hold topic files, such as checks/influence.yaml, whose top-level keys
are namespaces, so that all the words of one topic can stand together.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import yaml

from regreport.config.document import TextLoader
from regreport.errors import EnvironmentFailure, Refusal, did_you_mean

TEMPLATES_KEY = ("report", "templates")


class MissingText(EnvironmentFailure):
    """The packaged wording lacks a key. A user's own texts can only replace others, so cannot cause this."""


def missing_text(language: str, key: str) -> MissingText:
    stem, _, name = key.partition(".")
    return MissingText(f"regreport's templates/text/{language}/{stem}.yaml has no text '{name}'.")


@dataclass(frozen=True)
class Message:
    pattern: str
    file: str
    line: int
    is_custom: bool = False


def read_texts(language: str, namespace: str, overrides: Path | None) -> dict[str, Message]:
    """The texts of one namespace, by dotted key."""
    texts = dict(_packaged_texts(language, namespace))
    for name, packaged in _topic_files(language).items():
        if namespace in packaged and (node := _custom_topic(overrides, name, packaged).get(namespace)):
            _overlay(texts, node, namespace, name)
    name = f"text/{language}/{namespace}.yaml"
    if root := _custom_file(overrides, name):
        _overlay(texts, root, namespace, name)
    return texts


@cache
def _packaged_texts(language: str, namespace: str) -> dict[str, Message]:
    own_file = f"text/{language}/{namespace}.yaml"
    nodes = {own_file: _packaged_file(own_file)}
    nodes |= {name: topic.get(namespace) for name, topic in _topic_files(language).items()}
    texts: dict[str, Message] = {}
    for name, node in nodes.items():
        for key, text in _flattened(node, namespace, name):
            if key in texts:
                raise EnvironmentFailure(f"regreport has the text '{key}' in {texts[key].file} and {name}.")
            texts[key] = text
    return texts


@cache
def _topic_files(language: str) -> dict[str, dict[str, yaml.Node]]:
    """By file name, then by namespace."""
    folder = f"text/{language}"
    names = [
        f"{folder}/{subfolder.name}/{file.name}"
        for subfolder in files("regreport.templates").joinpath(folder).iterdir()
        if subfolder.is_dir()
        for file in subfolder.iterdir()
        if file.name.endswith(".yaml")
    ]
    return {name: _children(_packaged_file(name)) for name in sorted(names)}


def _packaged_file(name: str) -> yaml.Node | None:
    root: yaml.Node | None = yaml.compose(packaged(name) or "", TextLoader)
    return root


def _children(node: yaml.Node | None) -> dict[str, yaml.Node]:
    return {label.value: child for label, child in node.value} if node else {}


def _flattened(node: yaml.Node | None, key: str, name: str) -> Iterator[tuple[str, Message]]:
    if isinstance(node, yaml.ScalarNode):
        yield key, Message(node.value, name, node.start_mark.line + 1)
        return
    for label, child in _children(node).items():
        yield from _flattened(child, f"{key}.{label}", name)


def _custom_file(overrides: Path | None, name: str) -> yaml.Node | None:
    content = custom(overrides, name)
    try:
        return yaml.compose(content, yaml.BaseLoader) if content else None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise broken(name, line, f"this is not valid YAML ({error.problem}).") from None
    except (yaml.YAMLError, RecursionError):
        raise broken(name, 1, "this is not valid YAML.") from None


def _custom_topic(overrides: Path | None, name: str, namespaces: Collection[str]) -> dict[str, yaml.Node]:
    root = _custom_file(overrides, name)
    complaint = f"its top-level keys must be among {', '.join(namespaces)}."
    if root and not isinstance(root, yaml.MappingNode):
        raise broken(name, 1, complaint)
    for label, _ in root.value if root else ():
        if str(label.value) not in namespaces:
            raise broken(name, label.start_mark.line + 1, complaint)
    return _children(root)


def _overlay(texts: dict[str, Message], node: yaml.Node, key: str, name: str) -> None:
    line = node.start_mark.line + 1
    has_children = any(known.startswith(f"{key}.") for known in texts)
    if isinstance(node, yaml.ScalarNode) and (key in texts or f"{key}.other" in texts):
        texts[key] = Message(node.value, name, line, is_custom=True)
    elif isinstance(node, yaml.MappingNode) and has_children:
        for label, child in node.value:
            _overlay(texts, child, f"{key}.{label.value}", name)
    elif key in texts:
        raise broken(name, line, f"'{key}' must be one text. Put quotes around it.")
    elif has_children:
        raise broken(name, line, f"'{key}' must hold named texts, as in the packaged file.")
    else:
        raise broken(name, line, f"there is no text '{key}'. {did_you_mean(key, texts)}")


def packaged(name: str) -> str | None:
    parts = name.split("/")
    if any(part in ("", "..") or "\\" in part or ":" in part for part in parts):
        return None
    file = files("regreport.templates").joinpath(*parts)
    return file.read_text(encoding="utf-8") if file.is_file() else None


def custom(folder: Path | None, name: str) -> str | None:
    if folder is None:
        return None
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise Refusal(f"The template '{name}' lies outside the templates folder. Copy it in.", TEMPLATES_KEY)
    try:
        return path.read_text(encoding="utf-8-sig") if path.is_file() else None
    except UnicodeDecodeError:
        raise Refusal(f"The template '{name}' is not UTF-8. Save it as UTF-8.", TEMPLATES_KEY) from None


def broken(name: str, line: int, problem: str) -> Refusal:
    return Refusal(f"Template {name}, line {line}: {problem}", TEMPLATES_KEY)
