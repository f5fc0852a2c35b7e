"""The parts of a term: numbers, or categories with their levels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.errors import Refusal, did_you_mean
from regreport.formula.evaluate import Dates, Frame, Labels, evaluate, iso_date, matching_level, numbers
from regreport.formula.syntax import Call, Node, Number, is_condition, names_in, spell, title
from regreport.formula.terms import MAX_COEFFICIENTS
from regreport.model.plan import Plan
from regreport.model.sample import Sample
from regreport.model.values import bind, refuse_undefined

_IDENTIFIER_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Factor:
    written: Node
    node: Node  # with center() and scale() written out

    @cached_property
    def name(self) -> str:
        return title(self.written)

    @cached_property
    def variables(self) -> list[str]:
        return names_in(self.written)


@dataclass(frozen=True, eq=False)
class Category(Factor):
    levels: tuple[str, ...]  # the reference first
    keys: Floats  # what each level is in the data: a number, or the code of a label
    examples: Integers  # for each level, a row that has it
    unused: tuple[str, ...]  # labels that the table has but the rows in use do not

    def codes(self, frame: Frame) -> Integers:
        """Positions in `levels`; -1 for any other value."""
        if isinstance(labels := evaluate(self.node, frame), Labels):  # the usual case, and much the fastest
            return self._by_code[np.minimum(labels.codes, len(self._by_code) - 1)]
        keys = _keys(self.node, frame)
        found = self._by_key[np.minimum(np.searchsorted(self.keys[self._by_key], keys), len(self.keys) - 1)]
        return np.where(self.keys[found] == keys, found, -1)

    @cached_property
    def _by_code(self) -> Integers:
        positions = np.full(int(self.keys.max()) + 2, -1)
        positions[self.keys.astype(int)] = range(len(self.keys))
        return positions

    @cached_property
    def _by_key(self) -> Integers:
        return np.argsort(self.keys)


def make_factor(written: Node, plan: Plan, sample: Sample) -> Factor:
    node = bind(written, sample.frame)
    refuse_undefined(node, sample.frame, sample.place)
    value = evaluate(node, {name: sample.frame[name][:1] for name in names_in(node)})
    forced = isinstance(written, Call) and written.function in ("C", "factor")
    if not (forced or is_condition(written) or isinstance(value, Labels)):
        return Factor(written, node)

    keys, examples = _distinct(_keys(node, sample.frame))
    _check_level_count(title(written), len(keys), sample)
    unused: tuple[str, ...] = ()
    if isinstance(value, Labels):
        levels = tuple(value.levels[int(key)] for key in keys)
        unused = tuple(np.delete(np.array(value.levels, dtype=object), keys.astype(int)))
    elif is_condition(written):
        levels = tuple(str(bool(key)) for key in keys)
    else:
        levels = tuple(iso_date(key) if isinstance(value, Dates) else spell(Number(key)) for key in keys)
    first = 0 if is_condition(written) else _reference(plan, names_in(written)[0], levels, unused)
    order = [first, *range(first), *range(first + 1, len(keys))]
    return Category(written, node, tuple(levels[i] for i in order), keys[order], examples[order], unused)


def _keys(node: Node, frame: Frame) -> Floats:
    value = evaluate(node, frame)
    if isinstance(value, Labels):
        return value.codes.astype(float)
    return value.days if isinstance(value, Dates) else numbers(node, frame)


def _distinct(keys: Floats) -> tuple[Floats, Integers]:
    """The sorted values and a row for each, without the cost of a stable sort of every row."""
    values = np.unique(keys)
    early, examples = np.unique(keys[:100_000], return_index=True)
    return (values, examples) if len(early) == len(values) else np.unique(keys, return_index=True)


def _check_level_count(name: str, levels: int, sample: Sample) -> None:
    if levels > 2 and levels >= _IDENTIFIER_SHARE * len(sample):
        raise Refusal(
            f"'{name}' has {levels:,} different labels in {len(sample):,} rows, so it is an identifier, not "
            f"a predictor. Take it out of the formula; to name rows by it, set data.id. If it holds dates, "
            f"give it a date_format under variables. {sample.account()}"
        )
    if levels > MAX_COEFFICIENTS:
        raise Refusal(
            f"'{name}' has {levels:,} levels, and the limit is {MAX_COEFFICIENTS:,} coefficients. "
            "If it is an identifier, take it out of the formula."
        )


def _reference(plan: Plan, column: str, levels: tuple[str, ...], unused: tuple[str, ...]) -> int:
    variable = plan.variable(column)
    if (wanted := variable.reference) is None:
        return 0
    if (level := matching_level(wanted, levels + unused, variable.match_case)) is None:
        message = f"'{column}' has no level '{wanted}'. {did_you_mean(wanted, levels)}"
        raise Refusal(message, ("variables", column, "reference"))
    return levels.index(level) if level in levels else 0
