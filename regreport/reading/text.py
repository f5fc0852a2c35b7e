"""Text as a reader sees it: without padding, invisible characters or differences of Unicode form."""

import re
import unicodedata

_TERMINAL_COLOURS = r"\x1b\[[0-9;]*m"
_INVISIBLE = re.compile(_TERMINAL_COLOURS + r"|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")


def tidy(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def plain_form(text: str) -> str:
    """Full-width letters, ㎡ and the like as ordinary characters."""
    return unicodedata.normalize("NFKC", text)


def name_key(name: str) -> str:
    """What stays of a name when case, spacing and Unicode form are ignored, and numpy's comment mark."""
    return plain_form(tidy(name)).casefold().removeprefix("# ").replace(" ", "")
