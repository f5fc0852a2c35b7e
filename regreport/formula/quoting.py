"""Puts backticks around the column names that an expression spells without them."""

import difflib
import re
from collections.abc import Collection, Iterator

from regreport.errors import Refusal
from regreport.formula.parser import parse
from regreport.formula.syntax import KEYWORDS, Name, spell
from regreport.text import name_key

_QUOTED = r"""`[^`]*`|"[^"]*"|'[^']*'"""
_LONE_TERM = re.compile(r"(?:^|(?<=[~+]))(\s*)(?!\w+\()([^\s~+*:|^`][^~+*:|^`]*?)(?=\s*(?:[~+]|$))")
_NEAR = 0.7  # difflib's ratio, by which `Sale price` is near `Sale price ($)`


def with_backticks(text: str, columns: Collection[str]) -> Iterator[str]:
    """Ways to read the text, the most cautious first."""
    loose = name_key(text)
    present = [name for name in columns if name_key(name) in loose and "`" not in name]
    awkward = [name for name in present if spell(Name(name)) != name]
    sure = [name for name in awkward if name not in KEYWORDS and not re.fullmatch(r"[\d.]+", name)]
    yield _ticked(text, sure)
    yield _ticked(text, awkward)
    yield _ticked(text, sure, in_quotes=present)
    yield _LONE_TERM.sub(lambda term: term[1] + _if_near(term[2], columns), _ticked(text, sure))


def _ticked(text: str, names: Collection[str], in_quotes: Collection[str] = ()) -> str:
    """Whatever their case and spacing. Those `in_quotes` are also found as "name" and [name]."""
    patterns = {
        rf"(?<![\w.]){_spelling(name)}(?![\w.])": name for name in sorted(names, key=len, reverse=True)
    }
    patterns |= {rf"""(?<![\w`])["'\[]{_spelling(name)}["'\]]""": name for name in in_quotes}
    meant = list(patterns.values())
    any_name = re.compile("|".join([*(f"({pattern})" for pattern in patterns), _QUOTED]), re.IGNORECASE)
    return any_name.sub(
        lambda found: spell(Name(meant[found.lastindex - 1])) if found.lastindex else found[0], text
    )


def _spelling(name: str) -> str:
    return r"\s*".join(map(re.escape, re.findall(r"\w+|\S", name)))


def _if_near(term: str, columns: Collection[str]) -> str:
    """A name that is misspelt too. Once it has its backticks, the nearest one is offered."""
    try:
        parse(term)
    except Refusal:
        if difflib.get_close_matches(name_key(term), list(map(name_key, columns)), 1, _NEAR):
            return f"`{term}`"
    return term
