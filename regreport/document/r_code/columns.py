"""What the results say about the columns of the data, by the data's spelling of their names."""

from dataclasses import dataclass

from regreport.config.settings import ColumnKind, Variable
from regreport.findings import DropReason
from regreport.formula.parser import parse
from regreport.formula.syntax import Name, Node
from regreport.formula.terms import respell
from regreport.results import Results


@dataclass(frozen=True)
class Columns:
    results: Results

    def spelling(self, written: str) -> str:
        return self.results.model.spellings.get(written, written)

    def expression(self, written: str) -> Node:
        if self.spelling(written) in self.results.model.kinds:  # a lone name needs no backticks
            return Name(self.spelling(written))
        return respell(parse(written), self.spelling)

    def kind(self, node: Node) -> ColumnKind:
        return self.results.model.kinds[node.name] if isinstance(node, Name) else "number"

    def setting(self, column: str) -> Variable:
        declared = self.results.config.variables.items()
        return next((found for written, found in declared if self.spelling(written) == column), Variable())

    def levels(self, column: str) -> list[str]:
        return [
            level for known in self.results.variables if known.name == column for level in known.level_counts
        ]

    def blamed(self, *reasons: DropReason) -> list[str]:
        """The columns on whose account rows were left out."""
        return [lost.column for lost in self.results.rows.dropped if lost.reason in reasons and lost.column]
