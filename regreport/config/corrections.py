"""The lines of a refused config as they should be, where quotes or backticks are all that they lack."""

import math
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile

import yaml

from regreport.config.document import InvalidYaml, TextLoader, read_document, write_document, yaml_text
from regreport.config.settings import Data
from regreport.config.validation import check_formula
from regreport.errors import ConfigKey, Refusal
from regreport.formula.functions import RESULT_FUNCTIONS, ROW_FUNCTIONS
from regreport.formula.parser import parse, parse_sides
from regreport.formula.quoting import with_backticks
from regreport.formula.syntax import Node, TextLiteral, names_in, walk
from regreport.text import name_key

# The settings that name columns, by how they do it.
_SETTINGS = {
    "formula": r"model\.(formula|compare\..*)",
    "expression": r"model\.(focus|weights|what_if\.(where|set\..*))|data\.(where|derive\..*)",
    "condition": r"model\.hypotheses|criteria\.require",
    "name": r"model\.cluster|data\.(id|order_by|unit)|by",
}
_MOST_LINES = 20  # that are mended as YAML, each at the cost of reading the whole config again
_LONGEST_LINE = 5_000
_UP_TO_COMMENT = re.compile(r"(?:`[^`]*`|(?!\s+#).)*")
_ENTRY = re.compile(r"(\s*(?:- +)?(?:[\w .-]+: +)?)(.+)")
_AWKWARD_KEY = re.compile(r"(\s*)([`%@&*\[].*?)(:(?: +[{#].*)?\s*)")
_IN_BRACES = re.compile(
    r"""(?:'[^']*'|"[^"]*")(?=\s*[,:}\]])"""  # is quoted already
    r"|(?P<loose>(?<=: )(?![{\[\s])(?:`[^`]*`|[^`}])+?(?=\s*(?:}|,[^,:]+: ))|`[^`]+`)"
)


def corrections(
    text: str, blamed: ConfigKey, columns_of: Callable[[Data], Collection[str]]
) -> Iterator[tuple[range, str]]:
    """The numbers of some lines, and the one line to put in their place. `blamed` is the setting refused."""
    written = re.split(r"\r\n?|\n", text)
    lines = _as_valid_yaml(written)
    if lines is None or (lines == written and not _kind_of(blamed)):
        return
    mended: list[str | None] = list(lines)
    columns = _Columns(_column_names("\n".join(lines), columns_of))
    for key, node in reversed(list(_scalars(yaml.compose("\n".join(lines), TextLoader)))):
        if kind := _kind_of(key):
            _put_backticks(mended, node, kind, columns, key == blamed)
    for place, line in enumerate(mended):
        if line is not None and line != written[place]:
            joined = len(list(takewhile(lambda each: each is None, mended[place + 1 :])))
            yield range(place + 1, place + joined + 2), line


def _kind_of(key: ConfigKey) -> str | None:
    dotted = ".".join(part for part in key if isinstance(part, str))
    return next((kind for kind, keys in _SETTINGS.items() if re.fullmatch(keys, dotted)), None)


def _as_valid_yaml(written: list[str]) -> list[str] | None:
    lines = list(written)
    for _ in range(_MOST_LINES):
        place = _first_bad_line(lines)
        if place == math.inf:
            return lines
        if not 0 <= place < len(lines) or len(lines[at := int(place)]) > _LONGEST_LINE:
            return None
        tried = ([*lines[:at], line, *lines[at + 1 :]] for line in _respellings(lines[at]))
        lines = next((each for each in tried if _first_bad_line(each) > place), [])
        if not lines:
            return None
    return None


def _first_bad_line(lines: list[str]) -> float:
    try:
        read_document("\n".join(lines), "")
    except InvalidYaml as error:
        return error.line - 1
    except Refusal:  # past a limit, or with a key twice
        return -1
    return math.inf


def _respellings(line: str) -> Iterator[str]:
    if (len(line) - len(line.lstrip(" "))) % 2:  # a comment's # was deleted, and its space was not
        yield line[1:]
    if key := _AWKWARD_KEY.fullmatch(line):
        yield key[1] + yaml_text(_unticked(key[2])) + key[3]
    if not (entry := _ENTRY.fullmatch(line)):
        return
    value, comment = _without_comment(entry[2])
    if value.startswith("{") or (value.startswith("[") and "~" not in value):
        yield entry[1] + _IN_BRACES.sub(_quoted_if_awkward, value) + comment
    elif entry[1].strip():
        yield entry[1] + _block_text(_unticked(value)) + comment


def _quoted_if_awkward(found: re.Match[str]) -> str:
    is_awkward = found["loose"] and re.search(r"""[`%@\[,"]|: """, found[0])
    return yaml_text(_unticked(found[0])) if is_awkward else found[0]


def _without_comment(text: str) -> tuple[str, str]:
    value = next(_UP_TO_COMMENT.finditer(text))[0].rstrip()
    return value, text[len(value) :].rstrip()


def _unticked(text: str) -> str:
    """A lone name needs none."""
    return text[1:-1] if re.fullmatch(r"`[^`]+`", text) else text


def _block_text(text: str) -> str:
    return write_document([text]).strip().removeprefix("- ")


def _column_names(text: str, columns_of: Callable[[Data], Collection[str]]) -> list[str]:
    """None, if the config or its data has another fault."""
    try:
        data = Data.model_validate(read_document(text, "")[0].get("data"))
        return [*columns_of(data), *data.derive]
    except (Refusal, ValueError, AttributeError):
        return []


def _scalars(node: yaml.Node | None, key: ConfigKey = ()) -> Iterator[tuple[ConfigKey, yaml.ScalarNode]]:
    if isinstance(node, yaml.ScalarNode):
        yield key, node
    elif isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            yield from _scalars(item, (*key, index))
    elif node:
        for label, item in node.value:
            yield from _scalars(item, (*key, label.value))


@dataclass(frozen=True)
class _Columns:
    names: list[str]

    def faults(self, text: str, kind: str, counts_text: bool) -> float:
        """How many of its names are no columns. `counts_text` adds the columns that stand in quotes."""
        known = set(map(name_key, self.names))
        if kind != "formula" and name_key(text) in known:
            return 0
        if kind == "name":
            return math.inf
        try:
            nodes = (
                [parse(text, {**ROW_FUNCTIONS, **RESULT_FUNCTIONS})] if kind != "formula" else _parts_of(text)
            )
        except Refusal:
            return math.inf
        texts = [part.value for node in nodes for part in walk(node) if isinstance(part, TextLiteral)]
        in_quotes = sum(name_key(each) in known for each in texts) if counts_text else 0
        return in_quotes + sum(name_key(name) not in known for name in names_in(*nodes))


def _parts_of(formula: str) -> list[Node]:
    check_formula(formula)
    return list(filter(None, parse_sides(formula)))


def _put_backticks(
    lines: list[str | None], node: yaml.ScalarNode, kind: str, columns: _Columns, is_blamed: bool
) -> None:
    first, last, end = node.start_mark.line, node.end_mark.line, node.end_mark.column
    if last > first and not end:  # a block of text ends where the next line starts
        last, end = last - 1, len(lines[last - 1] or "")
    before, after = (lines[first] or "")[: node.start_mark.column], (lines[last] or "")[end:]
    text = " ".join(node.value.split("\n")).strip()
    readings = [(each, after) for each in (text, _unticked(text), *with_backticks(text, columns.names))]
    if after.lstrip().startswith("#") and (text or is_blamed):  # YAML took a part of a name for a comment
        whole = (text + after).strip()
        ticked = map(_without_comment, with_backticks(whole, columns.names))
        readings += [(_unticked(value), comment) for value, comment in ticked]
    counts_text = is_blamed and kind != "condition"
    best, rest = min(readings, key=lambda reading: columns.faults(reading[0], kind, counts_text))
    if best != text:
        quoted = yaml_text(best) if re.search(r"[{\[]", before) else _block_text(best)
        lines[first : last + 1] = [re.sub(":$", ": ", before) + quoted + rest, *[None] * (last - first)]
