"""What the results say about the columns of the data, by the data's spelling of their names."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from regreport.config.settings import ColumnKind, Variable
from regreport.errors import Refusal
from regreport.findings import DropReason
from regreport.formula.dates import offset_seconds
from regreport.formula.definitions import Definitions, lag_of
from regreport.formula.parser import parse
from regreport.formula.syntax import Name, Node, title
from regreport.formula.terms import Term, respell
from regreport.results import Results


@dataclass(frozen=True)
class Columns:
    results: Results

    def spelling(self, written: str) -> str:
        return self.results.model.spellings.get(written, written)

    @cached_property
    def definitions(self) -> Definitions:
        definitions = Definitions(self._is_column)
        for name, written in self.results.config.data.derive.items():
            definitions.derive(name, self._parsed(written))
        for name in self.results.model.computed:
            if name not in definitions.nodes:
                definitions.factor(parse(name))
        return definitions

    def expression(self, written: str) -> Node:
        return self.definitions.expression(self._parsed(written))

    def _is_column(self, name: str) -> bool:
        model = self.results.model
        return name in self.results.config.data.derive or (name in model.kinds and name not in model.computed)

    def _parsed(self, written: str) -> Node:
        with suppress(Refusal):
            if not self._is_column(self.spelling(written)):
                return respell(parse(written), self.spelling)
        return Name(self.spelling(written))  # a lone name needs no backticks

    @property
    def utc_offset(self) -> int | None:
        """Seconds, of the clock that R holds zoned dates on. None where R reads the file's UTC by itself."""
        reading = self.results.provenance.reading
        if "utc_offset" in reading and "cells" in reading:
            return offset_seconds(str(reading["utc_offset"]))
        return None

    def local(self, column: str) -> str:
        """The column of `d` that has these dates on their own clocks."""
        return column if self.utc_offset is None else f"{column} (local)"

    def kind(self, node: Node) -> ColumnKind:
        return self.results.model.kinds[node.name] if isinstance(node, Name) else "number"

    def setting(self, column: str) -> Variable:
        declared = {self.spelling(written): each for written, each in self.results.config.variables.items()}
        return declared.get(column) or declared.get(lag_of(self.definitions.nodes, column)[0]) or Variable()

    def levels(self, column: str) -> list[str]:
        return [
            level for known in self.results.variables if known.name == column for level in known.level_counts
        ]

    def against_reference(self, term: Term) -> list[Node]:
        """The term's categories whose reference level has no column in it."""
        name = ":".join(map(title, term))
        factors = next((each.factors for each in self.results.coefficients if each.term == name), [])
        return [node for node, factor in zip(term, factors, strict=False) if factor.reference is not None]

    def blamed(self, *reasons: DropReason) -> list[str]:
        """The columns on whose account rows were left out."""
        return [lost.column for lost in self.results.rows.dropped if lost.reason in reasons and lost.column]
