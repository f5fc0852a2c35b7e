"""Which files in a folder are regreport's own, and which analysis each belongs to."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regreport.publish.names import INDEX, INDEX_FILES, PREDICTIONS, REPORT_FILES, RESULTS
from regreport.results.baseline import LEDGER

_MARK = re.compile(rb'regreport-fingerprint(?:" content="|: ?)([0-9a-f]{64})')
_PREDICTIONS_HEADER = re.compile(rb"\xef\xbb\xbf[^\r]*pi_low,[^\r]*extrapolates")
_PDF_SIGNATURE = b"/ByteRange"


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
        groups, criteria, findings = (stored.get(key, []) for key in ("groups", "criteria", "findings"))
        return (
            any(group["status"] in ("failed", "refused") or group.get("serious") for group in groups)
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
        return {group["folder"]: group["fingerprint"] for group in _mapping(index)["groups"]}
    except (KeyError, TypeError):
        return {}


def _mapping(content: bytes) -> dict[str, Any]:
    try:
        stored = json.loads(content)
    except ValueError:
        return {}
    return stored if isinstance(stored, dict) else {}
