"""YAML text to plain dicts, lists and strings that remember their lines, and back.

Scalars stay text, so that NO and 010 survive; the settings convert them where a number is meant.
"""

import sys
from typing import Any

import yaml

from regreport.errors import ConfigKey, Refusal
from regreport.formula.parser import MAX_NESTING

Lines = dict[ConfigKey, int]
_NULLS = ("", "~", "null")
TextLoader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML can be built without libyaml
_QUOTE = "Put the whole value in single quotes if it starts with ` % @ * & or a quote, or holds ': ' or ' #'."


class InvalidYaml(Refusal):
    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def read_document(content: str | bytes, name: str) -> tuple[Any, Lines]:
    lines: Lines = {}
    try:
        _check_limits(content, name)
        root = yaml.compose(content, TextLoader)
    except yaml.MarkedYAMLError as error:
        line = _line(error.problem_mark)
        advice = f"Indent with spaces, not tabs. {_QUOTE}"
        raise InvalidYaml(
            f"{name}, line {line}: this is not valid YAML ({error.problem}). {advice}", line
        ) from None
    except (yaml.YAMLError, UnicodeError):
        raise Refusal(f"{name} is not YAML text in UTF-8. Save it as UTF-8.") from None
    settings = None if root is None else _plain(root, (), lines, name)
    return settings, lines


def yaml_text(text: str) -> str:
    """Quoted where YAML needs that, even between braces."""
    return write_document([text], in_braces=True).strip()[1:-1]


def write_document(settings: object, in_braces: bool | None = False) -> str:
    """`in_braces=None` puts only the innermost mappings and lists on one line."""
    text = yaml.dump(
        settings,
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        width=sys.maxsize,
        default_flow_style=in_braces,
    )
    return text.replace("\xa0", r"\_")  # its escape: loading may take a bare no-break space for a plain one


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        # Outside double quotes, PyYAML writes U+0085 as a line break, which reads back as a space.
        return super().represent_scalar(tag, value, style if value.isprintable() else '"')


def _line(mark: Any) -> int:
    return int(mark.line) + 1


def _check_limits(content: str | bytes, name: str) -> None:
    depth = 0
    for event in yaml.parse(content, TextLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        place = f"{name}, line {_line(event.start_mark)}"
        if isinstance(event, yaml.AliasEvent):
            raise Refusal(f"{place}: YAML aliases (*name) are not allowed. Write the value out. {_QUOTE}")
        if depth > MAX_NESTING:
            raise Refusal(f"{place}: this is nested more than {MAX_NESTING} deep, which is the limit.")


def _plain(node: yaml.Node, key: ConfigKey, lines: Lines, name: str) -> Any:
    lines.setdefault(key, _line(node.start_mark))
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*key, index), lines, name) for index, item in enumerate(node.value)]
    if isinstance(node, yaml.ScalarNode):
        return node.value
    mapping = {}
    for label, value in node.value:
        line = _line(label.start_mark)
        if not isinstance(label, yaml.ScalarNode):
            raise Refusal(f"{name}, line {line}: a key must be plain text. Put the value in single quotes.")
        child = (*key, label.value)
        if first := lines.get(child):
            raise Refusal(f"{name}, line {line}: '{label.value}' is repeated from line {first}. Keep one.")
        lines[child] = line
        left_blank = isinstance(value, yaml.ScalarNode) and not value.style and value.value in _NULLS
        mapping[label.value] = None if left_blank else _plain(value, child, lines, name)
    return mapping
