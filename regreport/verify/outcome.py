"""What a verification found."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "MISMATCH", "NOT CHECKED", "note"]

_VERDICTS = {
    0: "Confirmed: the report is what regreport makes from this data and the config attached to it.",
    1: "Mismatch: the report does not agree with this data and the config attached to it.",
    4: "Not confirmed: nothing wrong was found, but not everything could be checked.",
}


@dataclass(frozen=True)
class Check:
    """A `note` names something outside the analysis, which no verification covers."""

    status: Status
    subject: str
    detail: str


@dataclass(frozen=True)
class Verification:
    checks: list[Check]

    @property
    def exit_status(self) -> int:
        statuses = {check.status for check in self.checks}
        return 1 if "MISMATCH" in statuses else 4 if "NOT CHECKED" in statuses else 0

    @property
    def lines(self) -> list[str]:
        lines = (f"{check.status:<12}{check.subject}: {check.detail}" for check in self.checks)
        return [*map(_printable, lines), _VERDICTS[self.exit_status]]


def _printable(line: str) -> str:
    """Details quote the PDF, which must not be able to add a line or move the cursor."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
