"""The keys that a message names, as lines to paste, each with its place in the config that lacks them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, cast

import yaml

from regreport.config.document import TextLoader, read_document, yaml_text
from regreport.config.validation import keys_under
from regreport.errors import Refusal
from regreport.text import name_key

Key = tuple[str, ...]
Setting = tuple[Key, str]  # with its value as YAML

_HEADINGS = ("data", "model", "predict", "report", "output")
_VALUE = r"""\[[^\]\n]*\]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'|[\w-]+"""
_DOTTED = re.compile(rf"(?<![\w./\\])((?:{'|'.join(_HEADINGS)})(?:\.[a-z_]+)+)(?:: ({_VALUE}))?", re.ASCII)
_IN_BRACES = re.compile(rf"\b(?:{'|'.join(_HEADINGS)}|variables): \{{")
_UNDER_VARIABLES = re.compile(rf"([a-z_]+)(?:: ({_VALUE}))? under variables")
_COLUMN = re.compile(r"column '(.+?)'(?=[ :.,])")
_LONGEST_SETTING = 1_000
# Where the message gives no value. Only a choice has a real one, so that no example is taken for advice.
_STAND_INS = {
    "decimal": '"."',
    "totals": "drop",
    "embed_data": "true",
    "formula": "RESPONSE ~ PREDICTOR",
    "where": "CONDITION",
    "derive": "{NAME: EXPRESSION}",
    "exclude": "[{id: ROW, reason: WHY}]",
    "scales": "[[LOWEST, NEXT, HIGHEST]]",
    "rows": "[{COLUMN: VALUE}]",
    "what_if": "[{name: NAME, set: {COLUMN: VALUE}}]",
    "sql": "{url_env: VARIABLE, query: QUERY}",
    "path": "FILE",
    **dict.fromkeys(("missing", "flags"), "[TEXT]"),
    **dict.fromkeys(("id", "order_by", "unit", "cluster", "weights", "focus"), "COLUMN"),
    **dict.fromkeys(("header_row", "first_row", "last_row", "periods", "timeout"), "NUMBER"),
}


_PLACES = {  # errors are in English; the terminal's findings have these under `terminal.paste`
    "below": "Below line {line} ({heading}:), with the spaces in front:",
    "in_braces": "In line {line}, right after the opening brace of {heading}:",
    "at_end": "At the end, with the spaces in front:",
}


@dataclass(frozen=True)
class Insertion:
    place: Literal["below", "in_braces", "at_end"]
    heading: str
    line: int  # the heading's
    lines: list[str]


def with_lines_to_paste(message: str, config: str, name: str) -> str:
    """`config` is the text of the file called `name`."""
    found = insertions(config, settings_named(message))
    lines = [
        f"To set a key, paste its line into {name}. Change the value as needed, and any word in CAPITALS."
    ]
    for each in found:
        lines += [_PLACES[each.place].format(heading=each.heading, line=each.line), *each.lines]
    return "\n".join([message, "", *lines]) if found else message


def settings_named(message: str) -> Iterator[Setting]:
    """Written as data.decimal, as data.last_row: 9, as predict: {periods: 12}, or as type under variables."""
    for found in _DOTTED.finditer(message):
        key = tuple(found[1].split("."))
        if key[-1] in keys_under(key[:-1]):
            yield key, found[2] or _stand_in(key[-1])
    for found in _IN_BRACES.finditer(message):
        yield from _settings_in_braces(message[found.start() :][:_LONGEST_SETTING])
    for name, value in _UNDER_VARIABLES.findall(message):
        if name in keys_under(("variables",)):
            column = next(iter(_COLUMN.findall(message)), "COLUMN")
            yield ("variables", column, name), value or _stand_in(name)


def settings_suggested(line: str) -> Iterator[Setting]:
    """A finding's suggestion, such as cluster: firm, leaves out its heading."""
    name, _, written = line.partition(": ")
    headings = [heading for heading in _HEADINGS if name in keys_under((heading,))]
    if len(headings) != 1:
        yield from settings_named(line)
    elif value := _mapping_in(line).get(name):
        yield (headings[0], name), yaml_text(value) if isinstance(value, str) else written


def _mapping_in(text: str) -> dict[str, Any]:
    """Empty if it is none."""
    try:
        content = read_document(text, "")[0]
    except Refusal:
        return {}
    return content if isinstance(content, dict) else {}


def _nodes_of(mapping: str) -> yaml.Node:
    return cast(yaml.Node, yaml.compose(mapping, TextLoader))


def _stand_in(name: str) -> str:
    return _STAND_INS.get(name, name.upper())


def _settings_in_braces(text: str) -> Iterator[Setting]:
    starts = (text[: end.end()] for end in re.finditer("}", text))
    if setting := next(filter(_mapping_in, starts), None):
        yield from _leaves(_nodes_of(setting), (), setting)


def _leaves(node: yaml.Node, key: Key, text: str) -> Iterator[Setting]:
    if isinstance(node, yaml.MappingNode):
        for label, inner in node.value:
            yield from _leaves(inner, (*key, label.value), text)
    else:
        yield key, text[node.start_mark.index : node.end_mark.index]


def insertions(config: str, settings: Iterable[Setting]) -> list[Insertion]:
    """From the last line up, so that no paste moves the next. A key that is there needs no showing."""
    config, settings = config.replace("\xa0", " "), list(settings)  # as in loading
    if not settings or not _mapping_in(config):
        return []
    root = _nodes_of(config)
    lacking: dict[tuple[yaml.Node | None, yaml.Node], dict[str, Any]] = {}
    for key, value in settings:
        label, node, rest = _deepest(root, key)
        if rest and (isinstance(node, yaml.MappingNode) or not node.value):
            _put(lacking.setdefault((label, node), {}), rest, value)
    found = (_insertion(label, node, tree) for (label, node), tree in lacking.items())
    return sorted(found, key=lambda each: (each.place != "at_end", -each.line))


def _deepest(node: yaml.Node, key: Key) -> tuple[yaml.Node | None, yaml.Node, Key]:
    """The last heading of this key that the config has, what stands under it, and the rest of the key."""
    label = None
    while key and isinstance(node, yaml.MappingNode):
        entries = [entry for entry in node.value if name_key(entry[0].value) == name_key(key[0])]
        if not entries:
            break
        (label, node), key = entries[0], key[1:]
    return label, node, key


def _put(tree: dict[str, Any], key: Key, value: str) -> None:
    if len(key) == 1:
        tree.setdefault(key[0], value)
    elif isinstance(inner := tree.setdefault(key[0], {}), dict):
        _put(inner, key[1:], value)


def _insertion(label: yaml.Node | None, node: yaml.Node, tree: dict[str, Any]) -> Insertion:
    is_mapping = isinstance(node, yaml.MappingNode)
    if isinstance(node, yaml.MappingNode) and node.flow_style:
        lines = [f"{_on_one_line({name: inner})}," for name, inner in tree.items()]
        return Insertion("in_braces", label.value if label else "…", node.start_mark.line + 1, lines)
    indent = node.start_mark.column if is_mapping or not label else label.start_mark.column + 2
    lines = list(_indented(tree, indent))
    if label is None:
        return Insertion("at_end", "", 0, lines)
    return Insertion("below", label.value, label.start_mark.line + 1, lines)


def _on_one_line(tree: dict[str, Any]) -> str:
    values = (f"{{{_on_one_line(inner)}}}" if isinstance(inner, dict) else inner for inner in tree.values())
    return ", ".join(f"{yaml_text(name)}: {value}" for name, value in zip(tree, values, strict=True))


def _indented(tree: dict[str, Any], indent: int) -> Iterator[str]:
    for name, inner in tree.items():
        start = f"{' ' * indent}{yaml_text(name)}:"
        if isinstance(inner, dict):
            yield from (start, *_indented(inner, indent + 2))
        else:
            yield f"{start} {inner}"
