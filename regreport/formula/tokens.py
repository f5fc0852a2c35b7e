"""Text to tokens."""

import re
import unicodedata
from dataclasses import dataclass

from regreport.errors import Refusal
from regreport.formula.syntax import KEYWORDS

# Everything but space and ASCII punctuation, since \w leaves out the vowel signs of many scripts.
_WORD = r"[^\s!-\-/:-@\[-^`{-~]"
_TOKEN = re.compile(
    rf"""(?P<number>(?>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?))(?!{_WORD})
      | (?P<word>{_WORD}+)
      | `(?P<name>[^`]+)`
      | (?P<text>"[^"]*"|'[^']*')
      | (?P<operator>\*\*|[<>=!]=|[-+*/^:~()\[\],<>=|])
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_SYNONYMS = {"^": "**", "=": "=="}
_MENDS = {"&": "Write 'and'.", "!": "Write 'not'."}
_MENDS |= dict.fromkeys("`\"'", "It is never closed.")
BACKTICKS = "A column name with spaces or symbols goes between backticks, like `net sales ($)`."


@dataclass(frozen=True)
class Token:
    kind: str  # number, name, text, operator or end
    text: str
    position: int


def tokenize(source: str) -> list[Token]:
    return [*(_token(match, source) for match in _TOKEN.finditer(source)), Token("end", "", len(source))]


def _token(match: re.Match[str], source: str) -> Token:
    kind = str(match.lastgroup)
    text, position = match[kind], match.start()
    if kind in ("word", "stray"):
        for offset, letter in enumerate(text):
            if letter not in "._" and unicodedata.category(letter)[0] not in "LMN":
                problem = f"'{letter}' cannot stand here. {_MENDS.get(letter, BACKTICKS)}"
                raise syntax_error(problem, source, position + offset)
        kind = "operator" if text in KEYWORDS else "name"
    if kind == "operator":
        text = _SYNONYMS.get(text, text).lower()
    return Token(kind, text[1:-1] if kind == "text" else text, position)


def syntax_error(problem: str, source: str, position: int) -> Refusal:
    """The problem, then the text around it with a caret under the place."""
    start = max(0, position - 60)
    excerpt = re.sub(r"\s", " ", source[start : position + 30])
    width = sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in source[start:position])
    return Refusal(f"{problem}\n    {excerpt}\n    {' ' * width}^")
