"""What the rules for one column need to know beyond its cells, and where they leave their findings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from regreport.arrays import Integers
from regreport.config.document import yaml_text
from regreport.config.settings import Variable
from regreport.errors import ConfigKey, Refusal
from regreport.findings import Fact, Finding, Level
from regreport.reading.grid import Cells, Header, as_text, repair

_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Conventions:
    """What the config and the rest of the file say about how values are written."""

    missing: list[str] | None
    decimal: str | None
    # The decimal mark to assume for 1.234 (key ".") and for 1,234 (key ","), if the column leaves it open.
    likely_decimal: Mapping[str, str]
    likely_date_orders: Mapping[str, str]  # by column
    marks_missing_with: Callable[[str], bool]


@dataclass
class Context:
    source: str
    name: str
    header: Header
    variable: Variable
    row_numbers: Integers
    conventions: Conventions
    repairs: list[Finding] = field(default_factory=list)
    decimal: str | None = None  # the mark that the column's numbers were read with

    def report(self, code: str, level: Level = "note", suggestion: str | None = None, **facts: Fact) -> None:
        self.repairs.append(repair(code, level, suggestion, column=self.name, **facts))

    def refusal(self, problem: str, key: ConfigKey = ()) -> Refusal:
        return Refusal(f"{self.source}, column '{self.name}': {problem}", key)

    def quote(self, cells: Cells, code: int) -> str:
        """A value and the first row that holds it."""
        text = as_text(cells.values[code])[:_LONGEST_QUOTE]
        return f"'{text}' (row {self.row_numbers[(cells.codes == code).argmax()]})"

    def setting(self, line: str) -> str:
        """A line for the config that applies to this column."""
        return f"variables: {{{yaml_text(self.name)}: {{{line}}}}}"
