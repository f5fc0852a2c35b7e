"""Whether a comparison is a staggered adoption: a 0/1 treatment that units take up at different times."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.column_roles.names import are_periods, is_named_as_time, years_in
from regreport.contrasts.averaging import AveragedContrast
from regreport.contrasts.grid import LevelAxis, ReferenceGrid
from regreport.contrasts.row_means import averaging_weights, values_in
from regreport.engine.workers import current_workers
from regreport.errors import Refusal
from regreport.features.adoption.panel import Panel
from regreport.formula.algebra import joined_by, unwrapped
from regreport.formula.evaluate import Dates, Labels, evaluate, numbers
from regreport.formula.syntax import (
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    Prefix,
    TextLiteral,
    is_condition,
    names_in,
)
from regreport.model.batch import Batch
from regreport.model.coding import Coding, Term
from regreport.model.factors import Category
from regreport.model.fixed_effects import level_keys, numbered
from regreport.model.study import Study
from regreport.model.time_order import days_of_labels, times_of_labels
from regreport.results.data import Value

_BYTES_PER_CELL = 16  # at least: the rows in their pieces, and joined


@dataclass(frozen=True, eq=False)
class Effect:
    """Absorbed, or written as dummies."""

    columns: tuple[str, ...]
    keys: Callable[[Batch], Integers]
    labels: Sequence[str] = ()  # by key, for a single column
    term: Term | None = None

    def codes(self, rows: Batch) -> Integers:
        return numbered(self.keys(rows))[1]


@dataclass(frozen=True, eq=False)
class Rollout:
    treated: Node  # a condition
    never_adopting: Node | None  # a unit is untreated after all if this holds in every row of it
    in_relative_time: bool
    unit: Effect
    time: Effect
    rows: Batch
    panel: Panel  # clustered by unit


@dataclass(frozen=True)
class _Histories:
    """Each unit's treatment through time. The arrays have a place for each unit."""

    first_on: Floats  # the period; infinite if there is none
    last_off_before: Floats
    first_off_after: Floats
    turns_on_again: Booleans

    @staticmethod
    def of(units: Integers, periods: Floats, is_on: Booleans) -> "_Histories":
        def first(rows: Booleans, times: Floats) -> Floats:
            found = np.full(units.max() + 1, np.inf)
            np.minimum.at(found, units[rows], times[rows])
            return found

        first_on = first(is_on, periods)
        is_later = periods > first_on[units]
        first_off_after = first(~is_on & is_later, periods)
        again = first(is_on & (periods > first_off_after[units]), periods)
        return _Histories(first_on, -first(~is_on & ~is_later, -periods), first_off_after, np.isfinite(again))

    @property
    def adopts(self) -> Booleans:
        """Seen untreated, then treated, and that in one stretch."""
        return np.isfinite(self.first_on) & np.isfinite(self.last_off_before) & ~self.turns_on_again

    @property
    def is_staggered(self) -> bool:
        """No one date of adoption fits all the treated units, whatever periods each of them lacks."""
        is_ever_on = np.isfinite(self.first_on)
        return bool(self.adopts.any() and self.last_off_before[is_ever_on].max() >= self.first_on.min())

    @property
    def switches(self) -> bool:
        """As a promotion does, which comes and goes. That is no adoption, and has no time since."""
        others = np.count_nonzero(np.isfinite(self.first_off_after) & ~self.adopts)
        return bool(others > thresholds.MOST_SWITCHING * (others + np.count_nonzero(self.adopts)))


async def find_rollout(grid: ReferenceGrid, contrast: AveragedContrast) -> Rollout | None:
    """It takes a pass only if the excerpt of a large table looks like one."""
    study = grid.study
    treated = _condition(grid, contrast)
    if treated is None or study.fit.is_perfect:
        return None
    for unit, time, times, is_named in _layouts(study, treated):
        excerpt = study.excerpt.source
        if not _is_by_cell(unit.codes(excerpt), time.codes(excerpt), numbers(treated, excerpt.frame)):
            continue
        if not study.fit.absorbed and len(excerpt) < study.fit.n:
            cells = study.fit.n * len(study.plan.needed)
            current_workers().expect_all_rows("staggered adoption", _BYTES_PER_CELL * cells)
        rows = await study.sample.all_rows
        periods = np.unique(times[time.keys(rows)], return_inverse=True)[1]
        if rollout := _rollout(grid, contrast, treated, (unit, time), rows, periods, is_named):
            return rollout
    return None


def _rollout(
    grid: ReferenceGrid,
    contrast: AveragedContrast,
    treated: Node,
    effects: tuple[Effect, Effect],
    rows: Batch,
    periods: Integers,
    is_named: bool,
) -> Rollout | None:
    unit, time = effects
    units, values = unit.codes(rows), numbers(treated, rows.frame)
    if not _is_by_cell(units, periods, values):
        return None
    is_on, sign, since, never_adopting = values == 1, 1, None, None
    if contrast.periods:
        treated, never_adopting, since = _in_relative_time(contrast, rows, units)
        is_on = (numbers(treated, rows.frame) == 1) & ~np.isnan(since)
    histories = _Histories.of(units, periods.astype(float), is_on)
    if histories.switches and since is None and len(contrast.axes) == 1:
        treated, is_on, sign = Prefix("not", (treated,)), ~is_on, -1
        histories = _Histories.of(units, periods.astype(float), is_on)
    if histories.switches or not histories.is_staggered:
        return None
    if not is_named and np.count_nonzero(histories.adopts) < thresholds.FEWEST_ADOPTERS_FOR_A_TIME:
        return None
    if since is None:
        since = periods - histories.first_on[units]
    has_ended = ~is_on & (periods > histories.first_on[units])
    since = np.where(np.isfinite(since) & ~has_ended, since, np.nan)

    study = grid.study
    others = [each for each in _effects(study, treated) if each.columns != unit.columns]
    weights = np.ones(len(rows)) if rows.weights is None else rows.weights
    panel = Panel(
        y=study.design.at(rows).y,
        controls=_controls(study, treated, rows),
        units=units,
        periods=periods,
        effects=tuple(each.codes(rows) for each in others),
        clusters=units,
        weights=weights,
        averaging_weights=averaging_weights(grid.row_means.is_weighted, rows),
        is_treated=is_on,
        since=since,
        sign=sign,
    )
    return Rollout(treated, never_adopting, bool(contrast.periods), unit, time, rows, panel)


def _is_by_cell(units: Integers, periods: Integers, values: Floats) -> bool:
    """Whether they are 0 or 1, and the same in all the rows of one unit and period."""
    if not np.isin(values, (0, 1)).all():
        return False
    cells = numbered(units * (periods.max() + 1) + periods)[1]
    ones = np.bincount(cells, values)
    return bool(np.all((ones == 0) | (ones == np.bincount(cells))))


# The treatment


def _condition(grid: ReferenceGrid, contrast: AveragedContrast) -> Node | None:
    """That the rows on the far side of the comparison meet. None unless all others are on its near side."""
    if contrast.column:
        factors = (
            factor for factor in grid.study.design.coding.factors if is_condition(unwrapped(factor.node))
        )
        return next((unwrapped(each.node) for each in factors if contrast.column.startswith(each.name)), None)
    if contrast.at or contrast.change.lags or contrast.change.kind not in _KINDS:
        return None
    frame, parts = grid.study.excerpt.source.frame, []
    for axis, (_reference, *levels) in contrast.groups.items():
        if len(axis.levels) > 2 and not contrast.periods:
            return None
        if isinstance(evaluate(axis.classifier.node, frame), Dates):
            return None
        parts.append(_is_among(axis, [level.value for level in levels], grid.study.excerpt.source))
    return joined_by("and", parts)


_KINDS = ("level", "difference_in_differences")


def _is_among(axis: LevelAxis, levels: Sequence[Value], rows: Batch) -> Node:
    node = unwrapped(axis.classifier.node)
    keys = [axis.classifier.keys[axis.places[level]] for level in levels]
    if is_condition(node):
        return node if keys == [1] else Prefix("not", (node,))
    column = evaluate(node, rows.frame)
    literals = tuple(
        TextLiteral(column.levels[int(key)]) if isinstance(column, Labels) else NumberLiteral(key)
        for key in keys
    )
    if len(literals) == 1:
        return Chain(("==",), (node, literals[0]))
    return Chain(("in",), (node, Choices(literals)))


def _in_relative_time(
    contrast: AveragedContrast, rows: Batch, units: Integers
) -> tuple[Node, Node | None, Floats]:
    """The conditions of `Rollout`, and the focus as a time since adoption.

    A unit whose count stands still never adopts, unless it stands at a late count that others reach.
    """
    axis = next(axis for axis in contrast.groups if len(axis.levels) > 2)
    times = np.array([contrast.periods.get(str(level.value), np.nan) for level in axis.levels])
    keys, values = np.array(axis.classifier.keys), values_in(axis.classifier.node, rows)
    order = np.argsort(keys)
    places = order[np.searchsorted(keys[order], values)]
    any_place = np.zeros(units.max() + 1, dtype=int)
    any_place[units] = places
    counts_on = (np.bincount(units, places != any_place[units]) > 0)[units]

    first_treated = times[axis.places[contrast.groups[axis][1].value]]
    is_reached = np.bincount(places[counts_on], minlength=len(times)) > 0
    is_late = is_reached & (times >= first_treated)
    late = [level.value for level, chosen in zip(axis.levels, is_late, strict=True) if chosen]
    groups = [
        _is_among(each, [levels[1].value], rows)
        for each, levels in contrast.groups.items()
        if each is not axis
    ]
    is_counted = counts_on | (is_late & (times != 0))[places]
    for group in groups:
        is_counted &= numbers(group, rows.frame) == 1
    zero = [level.value for level, time in zip(axis.levels, times, strict=True) if time == 0]
    never_adopting = _is_among(axis, zero, rows) if zero else None
    return (
        joined_by("and", [*groups, _is_among(axis, late, rows)]),
        never_adopting,
        np.where(is_counted, times[places], np.nan),
    )


def _holds(term: Term, treated: Node) -> bool:
    return term.variables.issuperset(names_in(treated))


def _controls(study: Study, treated: Node, rows: Batch) -> Floats:
    """The design's columns, but for those of the treatment and of the effects."""
    effects = [each.term for each in _effects(study, treated)]
    terms: list[Term] = []
    for term in study.design.coding.terms:
        if term.factors and term not in effects and not _holds(term, treated):
            terms.append(replace(term, start=terms[-1].columns.stop if terms else 0))
    return Coding(tuple(terms)).matrix(rows.frame, len(rows))


# Unit and time


def _effects(study: Study, treated: Node) -> list[Effect]:
    found = [_absorbed(study, columns) for columns in study.design.formula.absorbed]
    for term in study.design.coding.terms:
        match term.factors:
            case (Category() as category,) if isinstance(unwrapped(category.node), Name):
                if not _holds(term, treated):
                    keys = partial(_category_codes, category)
                    found.append(Effect(tuple(category.variables), keys, category.levels, term))
    return found


def _absorbed(study: Study, columns: tuple[str, ...]) -> Effect:
    labels = study.sample.table.groupings[columns[0]].levels if len(columns) == 1 else ()
    return Effect(columns, lambda rows: level_keys(columns, rows.table), labels)


def _category_codes(category: Category, rows: Batch) -> Integers:
    return category.codes(rows.frame)


def _layouts(study: Study, treated: Node) -> Iterator[tuple[Effect, Effect, Floats, bool]]:
    """A unit effect and a time effect, each level's time, and whether it is known for a time.

    The time may be crossed with something else, as in region:year. The unit with most levels comes first.
    """
    effects = _effects(study, treated)
    if len(effects) < 2:
        return
    crossed = (name for each in effects if len(each.columns) > 1 for name in each.columns)
    singles = {name: _absorbed(study, (name,)) for name in crossed}
    singles |= {each.columns[0]: each for each in effects if len(each.columns) == 1}
    timed = [(time, *found) for time in singles.values() if (found := _times(study, time))]
    if not timed:
        return
    excerpt = study.excerpt.source
    units = sorted(effects, key=lambda each: (each.columns != (study.plan.unit,), -each.codes(excerpt).max()))
    is_any_named = any(is_named for _, _, is_named in timed)
    for time, times, is_named in timed:
        for unit in units:
            if is_named == is_any_named and time.columns[0] not in unit.columns:
                yield unit, time, times, is_named


def _times(study: Study, effect: Effect) -> tuple[Floats, bool] | None:
    """By key, if its labels can be put in order, and whether they are sure to be times."""
    (name,), labels = effect.columns, tuple(effect.labels)
    if name == study.plan.unit:
        return None
    is_named = name == study.plan.order_by or is_named_as_time(name)
    with suppress(ValueError):
        values = np.array([float(label.replace("−", "-")) for label in labels])
        return values, is_named or are_periods(values.tolist(), in_panel=False)
    if not is_named and len(years_in(labels)) < len(labels):
        return None
    with suppress(Refusal):
        days = days_of_labels(labels, study.plan.variable(name))
        if np.isfinite(days).all():
            return days, True
    with suppress(Refusal):
        return times_of_labels(name, labels), True
    return None
