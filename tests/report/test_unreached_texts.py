"""Every packaged text has a key that the source can build.

A key counts as built if it is a string in the source, or is put together from such strings as an f-string, a
`+=` or a join does it. That admits more keys than runs reach, so it finds only those that are plainly dead.
"""

import ast
import re
from functools import cache
from pathlib import Path

import regreport.templates
from report.test_texts import placeholders

import regreport

SOURCE, TEMPLATES = Path(regreport.__file__).parent, Path(regreport.templates.__file__).parent
KEYS = list(placeholders("en"))
KEY_LIKE = re.compile(r"[\w.-]+")
LISTED_WHOLE = ("glossary.",)  # the code goes through every entry of these
FIELD_NAMES = {"used", "no_untreated_period", "no_untreated_unit"}  # keys that are taken from records


def pattern_of(node):
    """Its fixed parts, with None for each gap."""
    match node:
        case ast.JoinedStr(values):
            return tuple(part.value if isinstance(part, ast.Constant) else None for part in values)
        case ast.AugAssign(value=ast.Constant(str(ending))):
            return None, ending
        case ast.Attribute(ast.Constant("_"), "join"):
            return None, "_", None
    return ()


@cache
def source_pieces():
    nodes = [node for path in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    for path in (*TEMPLATES.glob("*.html"), *TEMPLATES.glob("*.md")):
        strings.update(re.findall(r"""(?<=["'])[\w.]+(?=["'])""", path.read_text("utf-8")))
    patterns = [
        parts for parts in set(map(pattern_of, nodes)) if KEY_LIKE.fullmatch("".join(filter(None, parts)))
    ]
    return strings | FIELD_NAMES, patterns


@cache
def can_build(text):
    strings, patterns = source_pieces()
    return text in strings or text.isdecimal() or any(fits(text, parts) for parts in patterns)


def fits(text, parts):
    if not parts:
        return not text
    first, *rest = parts
    if first is not None:
        return text.startswith(first) and fits(text[len(first) :], rest)
    if not all(part is None or part in text for part in rest):
        return False
    return any(fits(text[end:], rest) and can_build(text[:end]) for end in range(len(text) + 1))


def is_concern_of_a_finding(key):
    """Page 1 also tries each shorter form of a finding's key."""
    stem, ending = key.replace("concerns.", "findings.", 1).rsplit(".", 1)
    is_of_one = any(each.startswith(f"{stem}.") for each in KEYS)
    return key.startswith("concerns.") and ending in ("problem", "next") and is_of_one


def test_every_text_can_be_reached():
    doubtful = [key for key in KEYS if not key.startswith(LISTED_WHOLE) and not can_build(key)]
    assert [key for key in doubtful if not is_concern_of_a_finding(key)] == []


def test_a_key_that_nothing_builds_is_noticed():
    assert not can_build("findings.curvature.wobbly")
