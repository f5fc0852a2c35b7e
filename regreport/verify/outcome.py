"""What a verification found."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from regreport.errors import printable

Status = Literal["ok", "MISMATCH", "NOT CHECKED", "note"]

_CONFIRMED, _MISMATCH, _NOT_CONFIRMED = 0, 1, 4  # exit statuses
_VERDICTS = {
    _CONFIRMED: "Confirmed: the report is what regreport makes from this data and the config attached to it.",
    _MISMATCH: "Mismatch: the report does not agree with this data and the config attached to it.",
    _NOT_CONFIRMED: "Not confirmed: nothing wrong was found, but not everything could be checked.",
}


@dataclass(frozen=True)
class VerificationStep:
    """A `note` names something outside the analysis, which no verification covers."""

    status: Status
    subject: str
    detail: str


@dataclass(frozen=True)
class Verification:
    checks: list[VerificationStep]

    @property
    def exit_status(self) -> int:
        statuses = {check.status for check in self.checks}
        if "MISMATCH" in statuses:
            return _MISMATCH
        return _NOT_CONFIRMED if "NOT CHECKED" in statuses else _CONFIRMED

    @property
    def lines(self) -> list[str]:
        # Details quote the PDF, which must not be able to add a line or move the cursor.
        lines = [f"{check.status:<12}{check.subject}: {printable(check.detail)}" for check in self.checks]
        return [*lines, _VERDICTS[self.exit_status]]


def verdict(subject: str, faults: Iterable[str], agreed: str) -> VerificationStep:
    """A mismatch that names the first faults or, if there are none, says what `agreed`."""
    first = list(islice(faults, 3))
    if first:
        return VerificationStep("MISMATCH", subject, "; ".join(first) + ".")
    return VerificationStep("ok", subject, agreed)
