"""Formulas in a small notation, set as HTML.

A Latin letter on its own is italic, and a word is upright. `_` and `^` lower or raise the next word,
or what follows in braces. `{a // b}` is a stacked fraction.
"""

import re
import unicodedata

from markupsafe import Markup, escape

SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|([A-Za-z]+|\d+))")
FRACTION = re.compile(r"\{([^{}]*) // ([^{}]*)\}")
TAG_OR_LETTER = re.compile(r"(<[^>]*>|&\w+;)|(?<![A-Za-z])([A-Za-z]\u0304?|[ŷȳē])(?![A-Za-z])")
MACRON = "\u0304"
TAGS = {"_": "sub", "^": "sup"}


def formula_html(notation: str) -> Markup:
    html = str(escape(notation.replace("^2", "²")))
    html = SCRIPT.sub(lambda match: f"<{TAGS[match[1]]}>{match[2] or match[3]}</{TAGS[match[1]]}>", html)
    html = FRACTION.sub(_stacked, html)
    return Markup(TAG_OR_LETTER.sub(_italic, html))


def _stacked(match: re.Match[str]) -> str:
    """What is in <b> is hidden from the eye, and makes the formula right when it is copied or read aloud."""
    above, below = (f"<b>(</b>{part}<b>)</b>" if " " in part else part for part in match.groups())
    return f'<span class="fraction"><span>{above}</span><b> / </b><span class="below">{below}</span></span>'


def _italic(match: re.Match[str]) -> str:
    if match[1]:
        return match[1]
    letter = unicodedata.normalize("NFD", match[2])
    if letter.endswith(MACRON):  # the italic face has none, so the style sheet draws it
        return f'<i class="bar">{letter[0]}<b>{MACRON}</b></i>'
    return f"<i>{match[2]}</i>"
