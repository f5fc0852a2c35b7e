"""What the reader asked about: a variable, one of its levels, an interaction or a term.

First the contrasts that a focus stands for, then how a name in the config is resolved to a focus.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from regreport import thresholds
from regreport.contrasts.averaging import (
    AveragedContrast,
    against,
    all_pairs,
    coefficient_contrast,
    contrasts_along,
    interaction_contrasts,
    sums_of_lags,
)
from regreport.contrasts.coefficients import column_levels, powers_in
from regreport.contrasts.differences import Family
from regreport.contrasts.grid import Axis, LevelAxis, NumberAxis, ReferenceGrid, lagged_variables
from regreport.contrasts.multiplicity import Multiplicity
from regreport.errors import Refusal, blame, did_you_mean
from regreport.formula.definitions import with_inputs
from regreport.formula.functions import COEFFICIENT_FIELDS, EFFECT_FIELDS, LOGARITHMS, RESULT_FUNCTIONS
from regreport.formula.parser import parse
from regreport.formula.syntax import Call, Chain, Choices, TextLiteral, names_in, spell, title, walk
from regreport.model.coding import Term
from regreport.results.answer import ChosenBy
from regreport.text import loose_form

ESTIMATE_FUNCTIONS = COEFFICIENT_FIELDS.keys() | EFFECT_FIELDS.keys()
_IGNORED = re.compile(r"\s|`|\bnp\.")
_DEFAULT_LAG = re.compile(r"(?<=[\w)]),1\)")
_LAG_OF_LOG = re.compile(r"(lag|lead)\((log\d*)\(([^()]*)\)(,\d+)?\)")
_COLON_OUTSIDE_A_LEVEL = re.compile(r":(?![^\[]*\])")


@dataclass(frozen=True)
class Focus:
    name: str
    axes: tuple[Axis, ...]  # several for an interaction, or for a sum of lags
    levels: Mapping[str, str] = field(default_factory=dict)  # by axis, where a level is named
    columns: tuple[str, ...] = ()  # coefficients that are read as they stand, for want of a plainer reading
    lags: tuple[int, ...] = ()  # of each axis, if they are to be summed

    @property
    def variables(self) -> frozenset[str]:
        return frozenset(name for axis in self.axes for name in axis.variables)

    @property
    def category(self) -> LevelAxis | None:
        """The focus as a variable with over two levels."""
        axis = self.axes[0]
        is_one_variable = len(self.axes) == 1 and not self.columns
        return axis if is_one_variable and isinstance(axis, LevelAxis) and len(axis.levels) > 2 else None

    def curve(self, grid: ReferenceGrid) -> NumberAxis | None:
        """The focus as a number with several coefficients of its own, which leave its shape to the data."""
        axis = self.axes[0]
        if len(self.axes) > 1 or self.columns or not isinstance(axis, NumberAxis):
            return None
        own_terms = [term for term in grid.terms_with(axis.variables) if term.variables == axis.variables]
        return axis if len(grid.coefficients_of(own_terms)) > 1 else None


def whole_variables(grid: ReferenceGrid, axes: Sequence[Axis]) -> list[Focus]:
    """One for each axis, but one for all the lags of a variable."""
    sums = {
        axis: Focus(name, tuple(lags.values()), lags=tuple(lags))
        for name, lags in lagged_variables(grid).items()
        for axis in lags.values()
    }
    foci = (sums.get(axis) or Focus(axis.name, (axis,)) for axis in axes)
    return list({focus.name: focus for focus in foci}.values())


async def contrasts_of(grid: ReferenceGrid, focus: Focus) -> list[AveragedContrast]:
    """With levels compared against their reference."""
    if focus.columns:
        return [coefficient_contrast(name, focus.axes) for name in focus.columns]
    if focus.lags:
        contrasts = await sums_of_lags(grid, focus.name, dict(zip(focus.lags, focus.axes, strict=True)))
    elif len(focus.axes) > 1:
        contrasts = await interaction_contrasts(grid, focus.name, focus.axes)
    else:
        contrasts = await contrasts_along(grid, focus.axes[0])

    def has_named_levels(contrast: AveragedContrast) -> bool:
        parts = contrast.change.parts or [contrast.change]
        return all(focus.levels.get(part.variable, part.level) == part.level for part in parts)

    return list(filter(has_named_levels, contrasts))


async def family_of(grid: ReferenceGrid, focus: Focus) -> Family:
    """Every comparison that the focus leaves open, with the allowance for their number."""
    axis = None if focus.levels else focus.category
    if axis and len(axis.levels) <= thresholds.MOST_LEVELS_FOR_ALL_PAIRS:
        return await Family.of(grid, all_pairs(axis), Multiplicity("tukey", len(axis.levels)))
    if axis and axis.counts[0] == 1:  # a lone row is no reference
        contrasts = against(axis, axis.usual)
    else:
        contrasts = await contrasts_of(grid, focus)
    multiplicity = Multiplicity("bonferroni", len(contrasts)) if len(contrasts) > 1 else None
    return await Family.of(grid, contrasts, multiplicity)


@dataclass(frozen=True, eq=False)
class FocusResolver:
    grid: ReferenceGrid

    def focus(self, written: str) -> Focus:
        if found := self.effect(written):
            return found
        if column := self.match(written, list(self._inside_others)):
            holders = self._inside_others[column]
            if len(holders) == 1:
                return Focus(holders[0].name, (holders[0],))
            raise Refusal(
                f"'{written}' enters the model in {len(holders)} ways. Name one, such as {holders[0].name}."
            )
        if variable := _variable_of_several_terms(written):
            return self.focus(variable)
        if self.names_lost_level(written):
            raise Refusal(
                f"'{written}' has no rows here, or has become the reference. Name its variable alone."
            )
        if self.match(written, names_in(self.grid.study.design.formula.response)):
            raise Refusal(
                f"'{written}' is the response. The focus is the predictor that the question is about."
            )
        raise Refusal(f"The formula has no predictor or term '{written}'. {self.hint(written)}")

    def effect(self, written: str) -> Focus | None:
        name = self.match(written, list(self._foci))
        return self._foci[name] if name else None

    def first_part_of(self, whole: Focus) -> str:
        """The name of one of the comparisons that a focus stands for."""
        parts = (name for name, focus in self._foci.items() if focus.axes == whole.axes and focus.levels)
        return whole.columns[0] if whole.columns else next(parts, whole.name)

    def hint(self, written: str) -> str:
        if holders := self._inside_others.get(written):
            return f"It is read as part of '{holders[0].name}'."
        return did_you_mean(written, self._foci)

    def match(self, written: str, names: Sequence[str]) -> str | None:
        """The name itself, or the only one that is just spelt in another way."""
        if written in names:
            return written
        wanted = self._loosely(written)
        alike = {name for name in names if self._loosely(name) == wanted}
        return alike.pop() if len(alike) == 1 else None

    def names_lost_level(self, written: str) -> bool:
        """Such as g[c]: rightly spelt, but without a coefficient in this fit."""
        parts = self._loosely(written)
        return any(set(self._loosely(level)) <= set(parts) for level in self.grid.study.lost_levels)

    def _loosely(self, name: str) -> list[str]:
        """The factors of a name, without regard to their order, spacing, backticks or ^."""
        name = _IGNORED.sub("", loose_form(name, self._match_case)).replace("^", "**")
        name = _LAG_OF_LOG.sub(r"\2(\1(\3\4))", _DEFAULT_LAG.sub(")", name))
        return sorted(_COLON_OUTSIDE_A_LEVEL.split(name))

    @cached_property
    def _match_case(self) -> bool:
        plan = self.grid.study.plan
        return any(plan.variable(name).match_case for name in plan.formula.predictors)

    @cached_property
    def _foci(self) -> dict[str, Focus]:
        """By every name that they go by. A variable comes before the term of the same name."""
        foci: dict[str, Focus] = {}
        for name, focus in (*self._variable_foci(), *self._term_foci()):
            foci.setdefault(name, focus)
        for written, name in self.grid.study.plan.spellings.items():
            if name in foci:
                foci.setdefault(written, foci[name])
        return foci

    @cached_property
    def _sums(self) -> dict[str, Focus]:
        return {focus.name: focus for focus in whole_variables(self.grid, self.grid.axes) if focus.lags}

    def _variable_foci(self) -> Iterator[tuple[str, Focus]]:
        for name, total in self._sums.items():
            yield name, total
            yield from _each_level_of_sum(total)
        for axis in self.grid.axes:
            whole = Focus(axis.name, (axis,))
            yield axis.name, whole
            if axis.name in self.grid.quantities:
                yield spell(self.grid.quantities[axis.name]), whole
            for level in axis.levels[1:] if isinstance(axis, LevelAxis) else ():
                yield f"{axis.name}[{level.value}]", _with_levels(whole, {axis.name: str(level.value)})

    def _term_foci(self) -> Iterator[tuple[str, Focus]]:
        for term, written in self.grid.as_written.items():
            if not term.factors or not term.width:
                continue
            axes, columns = tuple(self.grid.axes_in(term)), written.column_names()
            if self._is_plain(term):
                whole = Focus(axes[0].name if len(axes) == 1 else written.name, axes)
            else:
                whole = Focus(written.name, axes, columns=tuple(columns))
            yield written.name, whole if whole.columns else self._sums.get(whole.name, whole)
            is_against_reference = all(term.skipped.values())
            for column, levels in zip(columns, column_levels(self.grid, term), strict=True):
                if is_against_reference and not whole.columns:
                    yield column, _with_levels(whole, levels)
                else:
                    yield column, Focus(column, axes, columns=(column,))

    def _is_plain(self, term: Term) -> bool:
        """Whether each of its variables enters the whole model in just the way that it enters this term."""
        axes = self.grid.axes_in(term)
        has_one_form = (self._forms[axis] == 1 or _has_two_levels(axis) for axis in axes)
        return len(powers_in(term)) == len(axes) and all(has_one_form)

    @cached_property
    def _forms(self) -> dict[Axis, int]:
        """In how many ways each axis enters: two for x in x + I(x**2)."""
        forms = {form for term in self.grid.coding.terms for form in powers_in(term).items()}
        counts: Counter[Axis] = Counter()
        for node, _ in forms:
            counts.update({self.grid.axis_of[name] for name in names_in(node)})
        return counts

    @cached_property
    def _inside_others(self) -> dict[str, list[Axis]]:
        """The columns that the model has only inside a ratio, a condition or a computed column."""
        holders: dict[str, list[Axis]] = {}
        for axis in self.grid.axes:
            quantity = self.grid.quantities.get(axis.name)
            names = names_in(quantity) if quantity else sorted(axis.variables)
            for name in with_inputs(self.grid.study.plan.computed, names):
                if name not in self._foci:
                    holders.setdefault(name, []).append(axis)
        return holders


def declared_foci(names: FocusResolver) -> tuple[list[Focus], ChosenBy] | None:
    """`model.focus`, or else what the first criterion or hypothesis names, or else what the what-ifs set."""
    config = names.grid.study.plan.config
    foci: list[Focus] = []
    for index, written in enumerate(config.model.focus):
        place = [index] if len(config.model.focus) > 1 else []
        with blame("model", "focus", *place):
            if (focus := names.focus(written)) in foci:
                raise Refusal(f"'{written}' is in the focus twice. Keep one.")
            foci.append(focus)
    if foci:
        return foci, "focus"
    for focus, source in named_in_conditions(names):
        return [focus], source
    if config.goal in (None, "effect") and not config.predicts:
        for supposition in names.grid.study.plan.suppositions:
            for column in supposition.settings:
                with suppress(Refusal):  # it may enter in several ways; the what-if reports its own faults
                    if (focus := names.focus(column)) not in foci:
                        foci.append(focus)
    return (foci, "what_if") if foci else None


def named_in_conditions(names: FocusResolver) -> Iterator[tuple[Focus, ChosenBy]]:
    """What the criteria name, and then what the hypotheses do."""
    config = names.grid.study.plan.config
    conditions: list[tuple[str, ChosenBy]] = [(each.require, "criterion") for each in config.criteria]
    conditions += [(hypothesis, "hypothesis") for hypothesis in config.model.hypotheses]
    for text, source in conditions:
        for part in walk(parse(text, RESULT_FUNCTIONS)):
            if isinstance(part, Call) and part.function in ESTIMATE_FUNCTIONS:
                with suppress(Refusal):  # the intercept is no focus, and the criterion reports its own faults
                    yield names.focus(argument(part)), source


def argument(call: Call) -> str:
    operand = call.operands[0]
    return operand.value if isinstance(operand, TextLiteral) else spell(operand)


def _variable_of_several_terms(written: str) -> str | None:
    """x, for poly(x, 2) or lag(log(x), 0:3)."""
    with suppress(Refusal):
        for part in walk(parse(written)):
            match part:
                case Call("poly", (operand, _)) | Call("lag", (operand, Choices())):
                    while isinstance(operand, Call) and operand.function in LOGARITHMS:
                        operand = operand.operands[0]
                    return title(Call("I", (operand,)) if isinstance(operand, Chain) else operand)
    return None


def _each_level_of_sum(total: Focus) -> Iterator[tuple[str, Focus]]:
    nearest = total.axes[0]
    for level in nearest.levels[1:] if isinstance(nearest, LevelAxis) else ():
        yield f"{total.name}[{level.value}]", replace(total, levels={total.name: str(level.value)})


def _has_two_levels(axis: Axis) -> bool:
    """Then every function of it makes the same comparison."""
    return isinstance(axis, LevelAxis) and len(axis.levels) == 2


def _with_levels(focus: Focus, levels: Mapping[str, str]) -> Focus:
    """The level of a variable with two says nothing more."""
    has_choice = {axis.name for axis in focus.axes if isinstance(axis, LevelAxis) and len(axis.levels) > 2}
    return replace(focus, levels={name: level for name, level in levels.items() if name in has_choice})
