"""What identifies a run."""

import hashlib
import json
import os
import platform
import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from typing import Any

from regreport.errors import Refusal
from regreport.pango import library_versions

# What decides the numbers and the pages. matplotlib brings some fonts; the others are pinned.
PACKAGES = (
    *("regreport", "numpy", "scipy", "pyarrow"),
    *("matplotlib", "weasyprint", "pydyf", "fonttools", "uharfbuzz", "pillow"),
)
_FINGERPRINT_DIGITS = 9  # coarse enough that another machine's last bits rarely show


def run_time() -> datetime:
    """In UTC if SOURCE_DATE_EPOCH fixes it, else in local time, whose date names the output folder."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.now().astimezone().replace(microsecond=0)
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        raise Refusal(f"SOURCE_DATE_EPOCH is '{epoch}', not a whole number of seconds since 1970.") from None


@cache
def versions() -> dict[str, str]:
    found = {}
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = _version(name)
    return found | {"python": platform.python_version()} | library_versions()


def _version(package: str) -> str:
    """The standard call parses the package's whole description, which takes longer than a small fit."""
    line = re.search(r"(?m)^Version: (\S+)", metadata.distribution(package).read_text("METADATA") or "")
    return line[1] if line else metadata.version(package)


def digest(value: Any) -> str:
    """SHA-256 of plain data, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, allow_nan=False).encode()).hexdigest()


def fingerprint(data_sha256: str, config_sha256: str, stored: dict[str, Any]) -> str:
    results = {key: value for key, value in stored.items() if key not in ("provenance", "config")}
    return digest([data_sha256, config_sha256, _rounded(results)])


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return float(f"{value:.{_FINGERPRINT_DIGITS}g}") if isinstance(value, float) else value
