"""The names that regreport uses in an output folder."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from regreport.errors import EnvironmentFailure
from regreport.results.baseline import LEDGER

SUPERSEDED = "superseded"
PREDICTIONS = "predictions.csv"
RESULTS = "results.json"
INDEX = "index.json"
REPORT_FILES = ("report.html", "report.pdf", "report.md", RESULTS, PREDICTIONS, LEDGER)
INDEX_FILES = ("index.html", "index.md", INDEX)

_LONGEST = 48  # characters, of up to four bytes each; file systems allow 255 bytes
_TAG_DIGITS = 10
_TAGGED = re.compile(rf".*-[0-9a-f]{{{_TAG_DIGITS}}}")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")
_SHELF = re.compile(rf"(?:^|/){SUPERSEDED}(?:/([0-9]+))?(?:/|$)")


def shelves(folder: Path) -> list[Path]:
    """superseded, superseded/2 and so on, the oldest first. Each holds the files of one earlier run."""
    first = folder / SUPERSEDED
    if not any(first.glob("*")):
        return []
    numbered = (path for path in first.iterdir() if path.name.isdecimal())
    return [first, *sorted(numbered, key=lambda path: int(path.name))]


def shelf_number(name: str) -> int | None:
    """Of the shelf that a relative path with forward slashes leads through, if any."""
    found = _SHELF.search(name)
    return int(found[1] or 1) if found else None


def group_folders(names: Sequence[str]) -> dict[str, str]:
    """A folder for each group: its name where that is safe, else a likeness tagged with the name's hash.

    Other groups have no say in it, unless one differs from it only in case.
    """
    alike = Counter(map(_folded, set(names)))
    folders = {}
    for name in names:
        is_unique = alike[_folded(name)] == 1
        folders[name] = name if is_unique and _is_safe(name) else _tagged(name)
        _require_spellable(folders[name])
    return folders


def _require_spellable(folder: str) -> None:
    """Another name would do for this run, but a later one would not find its baseline there."""
    try:
        os.fsencode(folder)
    except UnicodeEncodeError:
        problem = f"This locale cannot spell the name of the folder {folder!a}."
        raise EnvironmentFailure(f"{problem} Set the environment variable PYTHONUTF8=1.") from None


def _is_safe(name: str) -> bool:
    folded = _folded(name)
    if folded in (SUPERSEDED, *REPORT_FILES, *INDEX_FILES):
        return False
    if _WINDOWS_DEVICE.fullmatch(folded) or _TAGGED.fullmatch(folded):
        return False
    return name == _likeness(name)


def _tagged(name: str) -> str:
    tag = hashlib.sha256(name.encode()).hexdigest()[:_TAG_DIGITS]
    return f"{_likeness(name).replace('.', '_')}-{tag}"  # Windows reads nul.x-1f as the device


def _likeness(name: str) -> str:
    start = unicodedata.normalize("NFC", name)[:_LONGEST]
    likeness = "".join(letter if _is_plain(letter) else "_" for letter in start)
    return likeness.strip(" .-") or "group"


def _is_plain(letter: str) -> bool:
    is_letter_mark_or_number = unicodedata.category(letter)[0] in "LMN"
    return is_letter_mark_or_number or letter in " .-"


def _folded(name: str) -> str:
    """Equal for names that some file system cannot tell apart."""
    return unicodedata.normalize("NFKC", name).upper().casefold()
