"""The config's expressions, parsed and tied to the columns of the data."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from regreport.config import Config
from regreport.config.settings import Variable
from regreport.errors import Refusal, blame
from regreport.formula.parser import parse
from regreport.formula.syntax import Call, Name, Node, names_in, walk
from regreport.formula.terms import Formula, parse_formula, respell
from regreport.reading import Source
from regreport.reading.batches import Batches

WITHHELD = "(withheld)"  # in a group's config, any label that only other groups have


@dataclass(frozen=True)
class Plan:
    """Every column goes by its spelling in the data."""

    config: Config
    formula: Formula
    alternatives: dict[str, Formula]
    weights: Node | None
    where: Node | None
    id: str | None
    order_by: str | None
    clusters: tuple[str, ...]
    by: str | None
    variables: dict[str, Variable]
    spellings: dict[str, str]  # the config's names, where they differ

    @property
    def formulas(self) -> list[Formula]:
        return [self.formula, *self.alternatives.values()]

    @cached_property
    def needed(self) -> list[str]:
        """The columns in which a row must have a value."""
        others = (name for formula in self.alternatives.values() for name in formula.columns)
        weights = names_in(self.weights) if self.weights else []
        return list(dict.fromkeys([*self.formula.columns, *weights, *filter(None, [self.order_by]), *others]))

    @cached_property
    def groupings(self) -> list[str]:
        """The columns of fixed effects and clusters: read as labels, and needed in every row."""
        absorbed = (name for formula in self.formulas for name in formula.absorbed_columns)
        return list(dict.fromkeys([*absorbed, *self.clusters]))

    @cached_property
    def only_compared(self) -> dict[str, str]:
        """The columns that the main model could do without, each with the first comparison that needs it."""
        weights = names_in(self.weights) if self.weights else []
        own = {*self.formula.columns, *self.formula.absorbed_columns, *weights, *self.clusters, self.order_by}
        columns: dict[str, str] = {}
        for name, formula in self.alternatives.items():
            for column in (*formula.columns, *formula.absorbed_columns):
                if column not in own:
                    columns.setdefault(column, name)
        return columns

    @property
    def hides_order(self) -> bool:
        """Where the ids give the order, a row's place in time would name it."""
        return self.id is not None and self.order_by == self.id and not self.config.shows_ids

    def variable(self, name: str) -> Variable:
        return self.variables.get(name) or Variable()

    def scan(self, source: Source) -> Batches:
        labelled = self._always_categories()
        columns = {}
        for name in dict.fromkeys(self.needed + (names_in(self.where) if self.where else [])):
            variable = self.variable(name)
            is_category = not variable.type and (name in labelled or variable.reference)
            columns[name] = variable.model_copy(update={"type": "category"}) if is_category else variable
        groupings = {name: self.variable(name) for name in (*self.groupings, self.by) if name}
        return source.scan(columns, groupings, self.id, group=self.config.group)

    def unused(self, source: Source) -> list[str]:
        """The columns that the fit does not read. The id is one of them."""
        used = {*self.needed, *self.groupings, self.by}
        return [name for name in source.names if name not in used]

    def _always_categories(self) -> set[str]:
        """Columns used only as C(column), where a label such as 3+ among numbers is no fault."""
        roots = [node for formula in self.formulas for node in (formula.response, *formula.factors)]
        wrapped = [node for node in roots if is_forced_column(node)]
        others = [node for node in (*roots, self.weights, self.where) if node and not is_forced_column(node)]
        return set(names_in(*wrapped)) - set(names_in(*others)) - {self.order_by}


def is_forced_column(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("C", "factor") and isinstance(node.operands[0], Name)


def make_plan(config: Config, source: Source) -> Plan:
    spellings = {}

    def resolve(written: str) -> str:
        if (name := source.resolve(written)) != written:
            spellings[written] = name
        return name

    def column(name: str | None, *key: str) -> str | None:
        with blame(*key):
            return resolve(name) if name else None

    def expression(text: str | None, *key: str) -> Node | None:
        if not text:
            return None
        with blame(*key):
            with suppress(Refusal):  # a lone column name needs no backticks
                return Name(resolve(text))
            return respell(parse(text), resolve)

    def formula(text: str, *key: str) -> Formula:
        with blame(*key):
            parsed = parse_formula(text, [name for name in source.names if name not in reserved], resolve)
            _check_categories_stand_alone([parsed.response], parsed.factors)
        return parsed

    data, model = config.data, config.model
    id_column, order_by = column(data.id, "data", "id"), column(data.order_by, "data", "order_by")
    clusters = tuple(str(column(name, "model", "cluster")) for name in model.clusters)
    by = column(config.by, "by")
    weights = expression(model.weights, "model", "weights")
    reserved = {id_column, order_by, *clusters, by, *(names_in(weights) if weights else [])}
    return Plan(
        config,
        formula(model.formula, "model", "formula"),
        {name: formula(text, "model", "compare", name) for name, text in model.compare.items()},
        weights,
        expression(data.where, "data", "where"),
        id_column,
        order_by,
        clusters,
        by,
        _variables(config, resolve),
        spellings,
    )


def _variables(config: Config, resolve: Callable[[str], str]) -> dict[str, Variable]:
    variables = {}
    for written, variable in config.variables.items():
        with blame("variables", written):
            if (name := resolve(written)) in variables:
                raise Refusal(f"The column '{name}' is described twice. Keep one.")
            variables[name] = variable
    return variables


def _check_categories_stand_alone(numeric: Iterable[Node], factors: Iterable[Node]) -> None:
    inner = [operand for factor in factors for operand in getattr(factor, "operands", ())]
    for part in (part for node in (*numeric, *inner) for part in walk(node)):
        if isinstance(part, Call) and part.function in ("C", "factor"):
            raise Refusal(
                f"{part.function}() makes a category, which can only be a term or part of an interaction."
            )
