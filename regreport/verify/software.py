"""The software that made a report, against that which is installed here."""

import re
from collections.abc import Mapping

from regreport.analysis.provenance import LIBRARIES, PACKAGES, versions

_VERSION = re.compile(r"[0-9][0-9A-Za-z.+]{0,39}")
_STAGES = ("dev", "a", "b", "rc", "final", "post")
_RELEASE = re.compile(
    r"(?P<numbers>\d{1,9}(?:\.\d{1,9})*)(?:\.?(?P<stage>dev|a|b|rc|post)(?P<serial>\d{1,9}))?"
)


def plausible_versions(claimed: Mapping[str, str]) -> dict[str, str]:
    """Those that name our software and look like versions: they go on pages, and into a command."""
    known = (*PACKAGES, "python", *LIBRARIES)
    return {name: claimed[name] for name in known if _VERSION.fullmatch(claimed.get(name, ""))}


def other_software(recorded: Mapping[str, str]) -> list[str]:
    """What is installed in another version than the recorded one."""
    return [name for name, version in plausible_versions(recorded).items() if versions().get(name) != version]


def is_later_release(release: str) -> bool:
    return _rank(release) > _rank(versions()["regreport"])


def _rank(version: str) -> tuple[list[int], int, int]:
    """0.2.0.dev1 < 0.2.0a1 < 0.2.0rc1 < 0.2.0 = 0.2 = 0.2.0+local < 0.2.0.post1. Other text comes first."""
    parts = _RELEASE.match(version)
    if not parts:
        return [], 0, 0
    numbers = [int(number) for number in parts["numbers"].split(".")]
    while numbers and numbers[-1] == 0:
        numbers.pop()
    return numbers, _STAGES.index(parts["stage"] or "final"), int(parts["serial"] or 0)


def rebuilding_advice(recorded: Mapping[str, str]) -> str:
    """regreport is on no package index, so it comes from a clone."""
    pins = plausible_versions(recorded)
    release = pins.pop("regreport", "")
    from_conda = [f"{name}={pins[name]}" for name in ("python", "pango") if name in pins]
    from_pypi = [f"{name}=={pins[name]}" for name in PACKAGES if name in pins]
    create = " ".join(["micromamba create -y -p ./recorded -c conda-forge pip", *from_conda])
    install = " ".join(["./recorded/bin/pip install '.[stats-files]'", *from_pypi])
    caution = ""
    if release == "0.1.0":
        caution = "0.1.0 did not record Pango, and can call its own pages altered under another. "
    return (
        f"{caution}To verify with the recorded software, as ./recorded/bin/regreport, run in a clone "
        f"of regreport {release}: {create} && {install}"
    )
