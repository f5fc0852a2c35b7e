"""The names that regreport uses in a folder, which files are its own, and which analysis each belongs to."""

import hashlib
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from regreport.errors import EnvironmentFailure
from regreport.features.changes.baseline import LEDGER

SUPERSEDED = "superseded"
PREDICTIONS = "predictions.csv"
RESULTS = "results.json"
INDEX = "index.json"
REPORT_FILES = ("report.html", "report.pdf", "report.docx", "report.md", RESULTS, PREDICTIONS, LEDGER)
INDEX_FILES = ("index.html", "index.pdf", "index.docx", "index.md", INDEX)

_LONGEST = 48  # characters, of up to four bytes each; file systems allow 255 bytes
_TAG_DIGITS = 10
_TAGGED = re.compile(rf".*-[0-9a-f]{{{_TAG_DIGITS}}}")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")
_SHELF = re.compile(rf"(?:^|/){SUPERSEDED}(?:/([0-9]+))?(?:/|$)")

_MARK = re.compile(rb'regreport-fingerprint(?:" content="|: ?)([0-9a-f]{64})')
_PREDICTIONS_HEADER = re.compile(rb"\xef\xbb\xbf[^\r]*pi_low,[^\r]*extrapolates")
_PDF_SIGNATURE = b"/ByteRange"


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
    """A folder for each group or outcome: its name if that is safe, else a likeness tagged with its hash.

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


def stale_files(folder: Path, files: Mapping[str, bytes], fingerprint: str) -> list[str]:
    """Own files of another analysis that `files` do not replace.

    Sub-folders count only if an index names them: any other may hold a report that is none of our business.
    """
    groups = _groups(files.get(INDEX, b""))
    group_folders = set(groups)
    if (folder / INDEX).is_file():
        group_folders.update(_groups((folder / INDEX).read_bytes()))
    present = {entry.name for entry in folder.iterdir()}  # so that an index cannot point outside the folder

    candidates = [*REPORT_FILES, *INDEX_FILES]
    for group_folder in sorted(group_folders & present):
        candidates += [f"{group_folder}/{name}" for name in REPORT_FILES]
    left_over = [name for name in candidates if name not in files and is_own(folder / name)]
    current = {fingerprint, *groups.values()} - {None}
    return [name for name in left_over if _fingerprint(folder / name) not in current]


def replaced_files(folder: Path, files: Mapping[str, bytes], fingerprint: str, keeps_any: bool) -> list[str]:
    """Of the files that `files` replace, those of a run that stays on record: one that failed, or any."""
    present = [name for name in files if (folder / name).is_file()]
    records = {name: (folder / name).read_bytes() for name in present if Path(name).name in (RESULTS, INDEX)}
    if keeps_any:
        return present if any(content != files[name] for name, content in records.items()) else []
    stored = _mapping(records.get(INDEX) or records.get(RESULTS, b""))
    return present if _records_failure(stored) and _stored_fingerprint(stored) != fingerprint else []


def _records_failure(stored: dict[str, Any]) -> bool:
    """Whether a results.json or index.json, of any release, is that of a run which ended with status 1."""
    try:
        criteria, findings = (stored.get(key, []) for key in ("criteria", "findings"))
        return (
            any(
                entry["status"] in ("failed", "refused") or entry.get("serious") for entry in _entries(stored)
            )
            or any(not criterion["passed"] for criterion in criteria)
            or any(finding["level"] == "serious" and not finding.get("accepted") for finding in findings)
        )
    except (KeyError, TypeError):
        return False


def must_be_kept(path: Path) -> bool:
    """Whether writing over this file would lose what no run can make again."""
    if not path.is_file():
        return False
    if not is_own(path):
        return True
    return path.suffix == ".pdf" and _PDF_SIGNATURE in path.read_bytes()


def is_own(path: Path) -> bool:
    if not path.is_file():
        return False
    if path.name == LEDGER:
        return True
    if path.name == PREDICTIONS:  # a CSV has no room for a fingerprint
        with path.open("rb") as file:
            return bool(_PREDICTIONS_HEADER.match(file.readline()))
    return _fingerprint(path) is not None


def _fingerprint(path: Path) -> str | None:
    if path.name == LEDGER:  # it goes wherever its results go
        results = path.with_name(RESULTS)
        return _fingerprint(results) if results.is_file() else None
    if path.suffix == ".json":
        return _stored_fingerprint(_mapping(path.read_bytes()))
    if path.suffix == ".csv":
        return None
    found = _MARK.search(path.read_bytes())
    return found[1].decode() if found else None


def _stored_fingerprint(stored: dict[str, Any]) -> str | None:
    if "schema_version" not in stored:
        return None
    record = stored.get("provenance", stored)  # an index has it at the top
    if isinstance(record, dict) and "fingerprint" in record:
        return str(record["fingerprint"])
    return None


def _groups(index: bytes) -> dict[str, str | None]:
    """The folders that an index.json names, each with its report's fingerprint."""
    try:
        return {entry["folder"]: entry["fingerprint"] for entry in _entries(_mapping(index))}
    except (KeyError, TypeError):
        return {}


def _entries(stored: dict[str, Any]) -> list[Any]:
    return [*stored.get("groups", []), *stored.get("outcomes", [])]


def _mapping(content: bytes) -> dict[str, Any]:
    try:
        stored = json.loads(content)
    except ValueError:
        return {}
    return stored if isinstance(stored, dict) else {}
