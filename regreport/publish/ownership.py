"""Which files in a folder are regreport's own, and which analysis each belongs to."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regreport.publish.names import INDEX, INDEX_FILES, PREDICTIONS, REPORT_FILES

_MARK = re.compile(rb'regreport-fingerprint(?:" content="|: ?)([0-9a-f]{64})')
_PREDICTIONS_HEADER = re.compile(rb"\xef\xbb\xbf[^\r]*pi_low,[^\r]*extrapolates")
_PDF_SIGNATURE = b"/ByteRange"


def stale_files(folder: Path, files: Mapping[str, bytes], fingerprint: str) -> list[str]:
    """Own files of another analysis that `files` do not replace.

    Sub-folders count only if an index names them: any other may hold a report that is none of our business.
    """
    groups = _groups(files.get(INDEX, b""))
    earlier_groups = _groups((folder / INDEX).read_bytes()) if (folder / INDEX).is_file() else {}
    current = {fingerprint, *groups.values()} - {None}
    places = sorted({*groups, *earlier_groups} & {entry.name for entry in folder.iterdir()})
    candidates = [*REPORT_FILES, *INDEX_FILES, *(f"{at}/{name}" for at in places for name in REPORT_FILES)]
    return [
        name
        for name in candidates
        if name not in files and is_own(folder / name) and _fingerprint(folder / name) not in current
    ]


def must_be_kept(path: Path) -> bool:
    """Whether writing over this file would lose what no run can make again."""
    if not path.is_file():
        return False
    return not is_own(path) or (path.suffix == ".pdf" and _PDF_SIGNATURE in path.read_bytes())


def is_own(path: Path) -> bool:
    if not path.is_file():
        return False
    if path.name == PREDICTIONS:  # a CSV has no room for a fingerprint
        with path.open("rb") as file:
            return bool(_PREDICTIONS_HEADER.match(file.readline()))
    return _fingerprint(path) is not None


def _fingerprint(path: Path) -> str | None:
    if path.suffix == ".json":
        stored = _mapping(path.read_bytes())
        record = stored.get("provenance", stored) if "schema_version" in stored else None
        return str(record["fingerprint"]) if isinstance(record, dict) and "fingerprint" in record else None
    if path.suffix == ".csv":
        return None
    found = _MARK.search(path.read_bytes())
    return found[1].decode() if found else None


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
