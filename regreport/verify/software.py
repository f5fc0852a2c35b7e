"""The software that made a report, against that which is installed here."""

import re
from collections.abc import Mapping

from packaging.version import Version

from regreport.analysis.provenance import PACKAGES, versions
from regreport.pango import VERSION_FUNCTIONS
from regreport.shell import command_line

_VERSION = re.compile(r"[0-9][0-9A-Za-z.+]{0,39}")


def plausible_versions(claimed: Mapping[str, str]) -> dict[str, str]:
    """Those that name our software and look like versions: they go on pages, and into a command."""
    known = (*PACKAGES, "python", *VERSION_FUNCTIONS)
    return {name: claimed[name] for name in known if _VERSION.fullmatch(claimed.get(name, ""))}


def other_software(recorded: Mapping[str, str]) -> list[str]:
    """What is installed in another version than the recorded one."""
    return [name for name, version in plausible_versions(recorded).items() if versions().get(name) != version]


def is_later_release(release: str) -> bool:
    return release_number(release) > release_number(versions()["regreport"])


def release_number(release: str) -> Version:
    """Without a build's local label. Text that is no version comes before every release."""
    try:
        return Version(Version(release).public)
    except ValueError:
        return Version("0")


def rebuilding_advice(recorded: Mapping[str, str]) -> str:
    """regreport is on no package index, so it comes from a clone."""
    pins = plausible_versions(recorded)
    release = pins.pop("regreport", "")
    from_conda = [f"{name}={pins[name]}" for name in ("python", "pango") if name in pins]
    from_pypi = [f"{name}=={pins[name]}" for name in PACKAGES if name in pins]
    create = command_line(
        "micromamba", "create", "-y", "-p", "./recorded", "-c", "conda-forge", "pip", *from_conda
    )
    inside = "micromamba run -p ./recorded"
    install = command_line("pip", "install", ".[stats-files]", *from_pypi)
    caution = ""
    if release == "0.1.0":
        caution = "0.1.0 did not record Pango, and can call its own pages altered under another. "
    return (
        f"{caution}To verify with the recorded software, as `{inside} regreport`, run in a clone "
        f"of regreport {release}: {create} && {inside} {install}"
    )
