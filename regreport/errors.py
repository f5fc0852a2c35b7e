"""The exceptions that the command line turns into exit statuses."""

import difflib
import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

ConfigKey = tuple[str | int, ...]
_SHORTAGES = (errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.EIO)
_NO_THREAD = ("Failed to launch worker thread", "can't start new thread")  # Arrow's words, and Python's
_PYPI_NAMES = {"docx": "python-docx"}  # where a package is imported by another name


class Refusal(Exception):
    """The command line, config or data cannot be used as given (exit status 2).

    `key` names the setting at fault, so that its file and line can be put before the message.
    """

    def __init__(self, message: str, key: ConfigKey = ()) -> None:
        super().__init__(message)
        self.key = key


class EnvironmentFailure(Exception):
    """The input is fine but the machine is not: no Pango, a full disk, no database (exit status 3)."""


def require_packages(use: str, *packages: str) -> None:
    if missing := " ".join(_PYPI_NAMES.get(name, name) for name in packages if not find_spec(name)):
        raise EnvironmentFailure(f"{use} needs more than is installed. Run: pip install {missing}")


def shortage_behind(error: BaseException | None) -> str | None:
    """What the machine lacked, if that began it. A reader may have taken it for a damaged file."""
    while error is not None:
        if isinstance(error, MemoryError):
            return "The machine ran out of memory."
        if isinstance(error, OSError) and error.errno in _SHORTAGES:
            return f"The machine failed: {error}."
        if any(words in str(error) for words in _NO_THREAD):
            return "The machine could not start a thread."
        error = error.__context__
    return None


@contextmanager
def blame(*key: str | int) -> Iterator[None]:
    """Lay refusals raised inside at the door of this config key, unless they name their own."""
    try:
        yield
    except Refusal as refusal:
        refusal.key = refusal.key or key
        raise


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists the names if none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    but_for_unit = [each for each in by_folded if each.partition("(")[0].strip() == name.casefold() != each]
    if nearest := difflib.get_close_matches(name.casefold(), by_folded, n=1) or but_for_unit:
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return f"The choices are: {listing(by_folded.values(), most=20)}." if by_folded else ""


def printable(text: str) -> str:
    """The text on one line, with a space for each control character: users' text must not move a cursor."""
    return "".join(letter if letter.isprintable() or letter == "\xa0" else " " for letter in text)


def listing(names: Iterable[object], most: int = 5) -> str:
    """The first few names, for an error message."""
    everything = [str(name) for name in names]
    first = ", ".join(everything[:most])
    if len(everything) > most:
        return f"{first} and {len(everything) - most:,} more"
    return first
