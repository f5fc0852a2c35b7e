"""Text as a reader sees it: without padding, invisible characters or differences of Unicode form."""

import re
import unicodedata

# Leads the text of a number or a date that a workbook stores as such, so that no spelling is in doubt.
# Unicode keeps this character for a program's own use.
STORED = "\ufdd0"
WITHHELD = "(withheld)"  # in a group's config, any label or id that is not its own; it equals no value

_TERMINAL_COLOURS = r"\x1b\[[0-9;]*m"
_UNSEEN = rf"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff{STORED}]"
_INVISIBLE = re.compile(f"{_TERMINAL_COLOURS}|{_UNSEEN}")


def tidy(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def plain_form(text: str) -> str:
    """Tidy, and with full-width letters, ㎡ and the like as ordinary characters."""
    return tidy(unicodedata.normalize("NFKC", text))


def loose_form(text: str, match_case: bool | None = False) -> str:
    """What two spellings of one name or label have in common."""
    return plain_form(text) if match_case else plain_form(text).casefold()


def name_key(name: str) -> str:
    """Spaces do not count in a name, nor does numpy's comment mark."""
    return loose_form(name).removeprefix("# ").replace(" ", "")


def spreadsheet_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
