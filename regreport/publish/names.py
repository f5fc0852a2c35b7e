"""The names that regreport uses in an output folder."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

SUPERSEDED = "superseded"
PREDICTIONS = "predictions.csv"
INDEX = "index.json"
REPORT_FILES = ("report.html", "report.pdf", "report.md", "results.json", PREDICTIONS)
INDEX_FILES = ("index.html", "index.md", INDEX)

_LONGEST = 48  # characters, of up to four bytes each; file systems allow 255 bytes
_TAG_DIGITS = 10
_TAGGED = re.compile(rf".*-[0-9a-f]{{{_TAG_DIGITS}}}")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")


def group_folders(names: Sequence[str]) -> dict[str, str]:
    """A folder for each group: its name where that is safe, else a likeness tagged with the name's hash.

    Other groups have no say in it, unless one differs from it only in case.
    """
    alike = Counter(map(_folded, set(names)))
    return {name: name if _is_safe(name) and alike[_folded(name)] == 1 else _tagged(name) for name in names}


def _is_safe(name: str) -> bool:
    folded = _folded(name)
    reserved = folded in (SUPERSEDED, *REPORT_FILES, *INDEX_FILES) or _WINDOWS_DEVICE.fullmatch(folded)
    return name == _likeness(name) and not reserved and not _TAGGED.fullmatch(folded)


def _tagged(name: str) -> str:
    tag = hashlib.sha256(name.encode()).hexdigest()[:_TAG_DIGITS]
    return f"{_likeness(name).replace('.', '_')}-{tag}"  # Windows reads nul.x-1f as the device


def _likeness(name: str) -> str:
    letters = (
        letter if letter in " .-" or unicodedata.category(letter)[0] in "LMN" else "_"
        for letter in unicodedata.normalize("NFC", name)[:_LONGEST]
    )
    return "".join(letters).strip(" .-") or "group"


def _folded(name: str) -> str:
    """Equal for names that some file system cannot tell apart."""
    return unicodedata.normalize("NFKC", name).upper().casefold()
