"""The config's expressions, parsed and tied to the columns of the data."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from regreport.config import Config
from regreport.config.outcomes import outcomes_of, own_response
from regreport.config.settings import Variable, WhatIfEntry
from regreport.errors import ConfigKey, Refusal, blame
from regreport.formula import calendar
from regreport.formula.definitions import (
    Definitions,
    calendar_call,
    in_computing_order,
    lag_of,
    over_time,
    with_inputs,
)
from regreport.formula.functions import our_way_to_name
from regreport.formula.parser import parse
from regreport.formula.responses import responses_of, with_response
from regreport.formula.syntax import Call, Chain, Name, Node, Prefix, is_condition, names_in, walk
from regreport.formula.terms import Formula, parse_formula, respell
from regreport.reading import Source
from regreport.reading.table import Batches
from regreport.text import name_key


@dataclass(frozen=True)
class Setting:
    """A value in model.what_if. Only the column's kind tells whether it is a level or an expression."""

    written_column: str
    text: str
    expression: Node | None
    fault: str = ""  # why it is none


@dataclass(frozen=True)
class Supposition:
    """An entry of model.what_if."""

    name: str
    settings: dict[str, Setting]  # by column
    where: Node | None

    @property
    def expressions(self) -> list[Node]:
        return list(filter(None, [self.where, *(setting.expression for setting in self.settings.values())]))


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
    unit: str | None = None
    frequencies: Node | None = None  # how many times each row counts, in which case there are no `weights`
    computed: dict[str, Node] = field(default_factory=dict)  # the columns that the data lacks, in order
    suppositions: tuple[Supposition, ...] = ()
    outcome_columns: tuple[str, ...] = ()  # of all the outcomes, if the formula lists several

    @property
    def formulas(self) -> list[Formula]:
        return [self.formula, *self.alternatives.values()]

    @cached_property
    def weight_columns(self) -> list[str]:
        return names_in(*filter(None, [self.weights, self.frequencies]))

    @cached_property
    def needed(self) -> list[str]:
        """The columns in which a row must have a value."""
        others = (name for formula in self.alternatives.values() for name in formula.columns)
        order = filter(None, [self.order_by])
        return list(dict.fromkeys([*self.formula.columns, *self.weight_columns, *order, *others]))

    @cached_property
    def groupings(self) -> list[str]:
        """The columns of fixed effects, clusters and units: read as labels, and needed in every row."""
        absorbed = (name for formula in self.formulas for name in formula.absorbed_columns)
        return list(dict.fromkeys([*absorbed, *self.clusters, *filter(None, [self.unit])]))

    @cached_property
    def only_compared(self) -> dict[str, str]:
        """The columns that the main model could do without, each with the first comparison that needs it."""
        own = {*self.formula.columns, *self.formula.absorbed_columns, *self.weight_columns, *self.clusters}
        own |= set(filter(None, [self.order_by, self.unit]))
        columns: dict[str, str] = {}
        for name, formula in self.alternatives.items():
            for column in (*formula.columns, *formula.absorbed_columns):
                if column not in own:
                    columns.setdefault(column, name)
        return columns

    def is_private_id(self, column: str) -> bool:
        """Where such a column gives the order, a row's place in time would name it."""
        return column == self.id and not self.config.shows_ids

    @property
    def hides_order(self) -> bool:
        return self.order_by is not None and self.is_private_id(self.order_by)

    @cached_property
    def in_use(self) -> list[str]:
        """The columns that the fit, its condition and the what-ifs name, other than as groupings."""
        supposed = (node for each in self.suppositions for node in each.expressions)
        return list(dict.fromkeys(self.needed + names_in(*filter(None, [self.where, *supposed]))))

    @cached_property
    def as_labels(self) -> set[str]:
        """The computed columns that are wanted as labels, whatever they hold."""
        grouped = {*self.groupings, self.by}
        return {name for name in self.computed if name in grouped or self.is_declared_category(name)}

    def variable(self, name: str) -> Variable:
        """A lag has the settings of its column, but for the label."""
        if name in self.variables:
            return self.variables[name]
        source = self.variables.get(lag_of(self.computed, name)[0])
        return source.model_copy(update={"label": None}) if source else Variable()

    def is_declared_category(self, name: str) -> bool:
        """A column with a reference stays a number if it must, and is a category only as a term."""
        variable = self.variable(name)
        if variable.type:
            return variable.type == "category"
        return bool(variable.reference) and name not in self._used_as_numbers

    @cached_property
    def _used_as_numbers(self) -> set[str]:
        roots = [node for formula in self.formulas for node in (formula.response, *formula.factors)]
        names = in_arithmetic(*roots, *self.computed.values(), *filter(None, [self.where]))
        names |= set(self.weight_columns)
        return names | {lag_of(self.computed, name)[0] for name in names}

    def key_of(self, computed: str) -> ConfigKey:
        """The setting to blame for a computed column."""
        return ("data", "derive", computed) if computed in self.config.data.derive else ("model", "formula")

    def scan(self, source: Source) -> Batches:
        """The columns that the data has. `with_computed` adds the others."""
        labelled, columns = self._always_categories(), {}
        for name in with_inputs(self.computed, [*self.in_use, *self.computed]):
            variable = self.variable(name)
            is_category = not variable.type and (name in labelled or self.is_declared_category(name))
            if name not in self.computed:
                columns[name] = variable.model_copy(update={"type": "category"}) if is_category else variable
        grouped = (name for name in (*self.groupings, self.by) if name and name not in self.computed)
        groupings = {name: self.variable(name) for name in grouped}
        return source.scan(columns, groupings, self.id, group=self.config.group)

    def unused(self, source: Source) -> list[str]:
        """The columns that the fit does not read. The id is one of them, and other outcomes are not."""
        used = {*self.needed, *self.groupings, self.by, *self.outcome_columns}
        return [name for name in source.names if name not in used]

    def _always_categories(self) -> set[str]:
        """Columns used only as C(column), where a label such as 3+ among numbers is no fault."""
        roots = [node for formula in self.formulas for node in (formula.response, *formula.factors)]
        wrapped = [node for node in roots if is_forced_column(node)]
        others = [node for node in (*roots, self.where) if node and not is_forced_column(node)]
        others += self.computed.values()
        return set(names_in(*wrapped)) - set(names_in(*others)) - {self.order_by, *self.weight_columns}


def is_forced_column(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("C", "factor") and isinstance(node.operands[0], Name)


def in_arithmetic(*expressions: Node) -> set[str]:
    """The columns that are computed with, and not just compared, shifted in time or passed on."""
    names = set()
    for part in (part for node in expressions for part in walk(node)):
        passes_on = isinstance(part, Call) and part.function in ("C", "factor", "I", "lag", "lead")
        if isinstance(part, Call | Chain | Prefix) and not (passes_on or is_condition(part)):
            names |= {operand.name for operand in part.operands if isinstance(operand, Name)}
    return names


def has_column(source: Source, written: str) -> bool:
    with suppress(Refusal):
        return bool(source.resolve(written))
    return False


class _Resolver:
    """Ties the config's names and expressions to the data's columns and to the computed ones."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.spellings: dict[str, str] = {}
        self.definitions = Definitions(self.is_in_source)

    def is_in_source(self, written: str) -> bool:
        return has_column(self.source, written)

    def resolve(self, written: str) -> str:
        name = computed_named(self.definitions.nodes, written) or self._in_source(written)
        if name != written:
            self.spellings[written] = name
        return name

    def resolve_in_expression(self, written: str) -> str:
        is_constant = written == "pi" and not self.is_in_source(written)
        return written if is_constant else self.resolve(written)

    def _in_source(self, written: str) -> str:
        if (our_way := our_way_to_name(written)) and not self.is_in_source(written):
            raise Refusal(
                f"There is no column '{written}', and Stata's prefixes mean nothing here. {our_way}"
            )
        return self.source.resolve(written)

    def column(self, name: str | None, *key: str) -> str | None:
        with blame(*key):
            return self.resolve(name) if name else None

    def expression(self, text: str | None, *key: str) -> Node | None:
        with blame(*key):
            return self.definitions.expression(self._parsed(text)) if text else None

    def derive(self, name: str, text: str) -> None:
        with blame("data", "derive", name):
            if self.is_in_source(name) or computed_named(self.definitions.nodes, name):
                raise Refusal(f"There is already a column '{name}'. Give the new one another name.")
            self.definitions.derive(name, self._parsed(text))

    def formula(self, text: str, others: list[str], *key: str) -> Formula:
        with blame(*key):
            parsed = parse_formula(text, others, self.resolve_in_expression)
            _check_categories_stand_alone([parsed.response], parsed.factors)
            return self.definitions.formula(parsed)

    def supposition(self, entry: WhatIfEntry, index: int) -> Supposition:
        settings: dict[str, Setting] = {}
        for written, text in entry.set.items():
            with blame("model", "what_if", index, "set", written):
                if (column := self.resolve(written)) in settings:
                    raise Refusal(f"The column '{column}' is set twice. Keep one.")
            try:
                settings[column] = Setting(written, text, self.expression(text))
            except Refusal as refusal:
                settings[column] = Setting(written, text, None, str(refusal))
        with blame("model", "what_if", index, "where"):
            return Supposition(entry.name, settings, self.expression(entry.where))

    def _parsed(self, text: str) -> Node:
        with suppress(Refusal):  # a lone column name needs no backticks
            return Name(self.resolve(text))
        return respell(parse(text), self.resolve_in_expression)


def computed_named(definitions: dict[str, Node], written: str) -> str | None:
    """The computed column that a name means, whatever its case and spacing."""
    if written in definitions:
        return written
    key = name_key(written).replace(",1)", ")")
    return next((name for name in definitions if name_key(name) == key), None)


def make_plan(config: Config, source: Source) -> Plan:
    data, model, names = config.data, config.model, _Resolver(source)
    id_column = names.column(data.id, "data", "id")
    for name, text in data.derive.items():
        names.derive(name, text)
    order_by, unit = names.column(data.order_by, "data", "order_by"), names.column(data.unit, "data", "unit")
    clusters = tuple(str(names.column(name, "model", "cluster")) for name in config.clusters)
    by = names.column(config.by, "by")
    weights = names.expression(model.weights, "model", "weights")
    reserved = {id_column, order_by, unit, *clusters, by, *(names_in(weights) if weights else [])}
    with blame("model", "formula"):
        outcome_columns = tuple(map(names.resolve_in_expression, names_in(*outcomes_of(config).values())))
    reserved.update(outcome_columns)
    others = [name for name in (*source.names, *data.derive) if name not in reserved]
    are_frequencies = model.weights_are == "frequency"
    plan = Plan(
        config=config,
        formula=names.formula(with_response(model.formula, own_response(config)), others, "model", "formula"),
        alternatives={
            name: names.formula(with_response(text, responses_of(text)[0]), others, "model", "compare", name)
            for name, text in model.compare.items()
        },
        weights=None if are_frequencies else weights,
        where=names.expression(data.where, "data", "where"),
        id=id_column,
        order_by=order_by,
        clusters=clusters,
        by=by,
        variables=_variables(config, names),
        spellings=names.spellings,
        unit=unit,
        frequencies=weights if are_frequencies else None,
        suppositions=tuple(names.supposition(entry, index) for index, entry in enumerate(model.what_if)),
        outcome_columns=outcome_columns,
    )
    wanted = [*plan.in_use, *plan.groupings, *filter(None, [by])]
    plan = replace(plan, computed=in_computing_order(names.definitions.nodes, wanted))
    _check_computed(plan, source)
    return plan


def _check_computed(plan: Plan, source: Source) -> None:
    lagged = over_time(plan.computed)
    for name in plan.computed:
        key = plan.key_of(name)
        if name in source.names:
            raise Refusal(f"'{name}' is both a column and a function's result. Rename the column.", key)
        if name in lagged and not plan.order_by:
            raise Refusal(f"{name} goes by time. Set data.order_by to the column that gives it.", key)
    needed_by_lags = {("data", "order_by"): plan.order_by, ("data", "unit"): plan.unit, ("by",): plan.by}
    for key, column in needed_by_lags.items():
        if column in lagged:
            raise Refusal(f"'{column}' is made from a lag, and lags need this column first.", key)


def _variables(config: Config, names: _Resolver) -> dict[str, Variable]:
    variables = {}
    for written, variable in config.variables.items():
        with blame("variables", written):
            if (name := names.resolve(written)) in variables:
                raise Refusal(f"The column '{name}' is described twice. Keep one.")
            is_about_reading = variable.missing is not None or variable.date_format or variable.type == "date"
            if name in names.definitions.nodes and is_about_reading:
                raise Refusal(f"'{name}' is computed, not read. Say this of the columns that it comes from.")
            call = calendar_call(names.definitions.nodes, Name(name))
            if call and (number := calendar.number_of(call.function, variable.reference or "")):
                level = calendar.LEVELS[call.function][config.language][number - 1]
                variable = variable.model_copy(update={"reference": level})
            variables[name] = variable
    return variables


def _check_categories_stand_alone(numeric: Iterable[Node], factors: Iterable[Node]) -> None:
    inner = [operand for factor in factors for operand in getattr(factor, "operands", ())]
    for part in (part for node in (*numeric, *inner) for part in walk(node)):
        if isinstance(part, Call) and part.function in ("C", "factor"):
            raise Refusal(
                f"{part.function}() makes a category, which can only be a term or part of an interaction."
            )
