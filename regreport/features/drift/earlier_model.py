"""The baseline's model, rebuilt from its stored coefficients so that it can be applied to this run's rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from regreport.arrays import Booleans, Floats, r_factor, side_by_side
from regreport.features.changes.settings import has_same_response, redefined_columns
from regreport.formula.dates import offset_seconds
from regreport.formula.evaluate import Dates, Frame, numbers
from regreport.formula.syntax import Node, NumberLiteral, is_condition, rewrite, title, walk
from regreport.model.batch import Batch
from regreport.model.coding import Coding, Term
from regreport.model.design import Design
from regreport.model.factors import Category, Factor
from regreport.model.fixed_effects import FixedEffects, level_keys
from regreport.model.sample import Sample
from regreport.reading.table import Numbers
from regreport.results.data import VariableSummary
from regreport.results.root import Results

_SECONDS_IN_DAY = 86_400
_UNRESOLVED = 1e-12  # a singular value, relative to the largest


def data_constants(design: Design) -> dict[str, list[float]]:
    """The numbers in each expression that takes some from the data."""
    bound = {title(design.formula.response): (design.formula.response, design.response)}
    bound |= {factor.name: (factor.written, factor.node) for factor in design.coding.factors}
    return {name: _numbers_in(node) for name, (written, node) in bound.items() if node != written}


def _numbers_in(node: Node) -> list[float]:
    return [float(part.value) for part in walk(node) if isinstance(part, NumberLiteral)]


@dataclass(frozen=True, eq=False)
class EarlierModel:
    coding: Coding  # with a column for every level, since the baseline's reference may be any of them
    columns: list[int]  # those of its coefficients
    estimates: Floats
    response: Node
    origins: dict[str, float]  # the day from which each date counted
    known_levels: dict[Category, Booleans]

    def frame(self, batch: Batch) -> Frame:
        frame = dict(batch.frame)
        for name, origin in self.origins.items():
            if isinstance(dates := frame.get(name), Dates):
                frame[name] = replace(dates, origin=origin)
        return frame

    def x(self, batch: Batch) -> Floats:
        with np.errstate(all="ignore"):
            matrix = self.coding.matrix(self.frame(batch), len(batch))[:, self.columns]
        return np.where(np.isfinite(matrix), matrix, np.nan)

    def y(self, batch: Batch) -> Floats:
        return numbers(self.response, self.frame(batch))

    def knows(self, batch: Batch) -> Booleans:
        """Whether the baseline had rows of each row's levels."""
        is_known = np.ones(len(batch), dtype=bool)
        for category, levels in self.known_levels.items():
            is_known &= np.append(levels, False)[category.codes(self.frame(batch))]
        return is_known


def earlier_model(baseline: Results, current: Results, design: Design) -> EarlierModel | None:
    """None unless this run has all its terms, with the same response, weights and fixed effects."""
    wanted = {term.name for term in baseline.terms}
    terms = [term for term in design.coding.terms if term.name in wanted]
    if len(terms) < len(wanted) or not _measures_alike(baseline, current):
        return None
    stored = baseline.watch.constants if baseline.watch else {}
    due = data_constants(design)
    used = {title(design.formula.response), *(factor.name for term in terms for factor in term.factors)}
    if any(len(stored.get(name, ())) != len(due[name]) for name in used & due.keys()):
        return None

    def as_it_was(name: str, node: Node) -> Node:
        constants = iter(stored[name] if name in due else _numbers_in(node))
        return rewrite(
            node, lambda part: NumberLiteral(next(constants)) if isinstance(part, NumberLiteral) else part
        )

    factors = {
        factor: replace(factor, node=as_it_was(factor.name, factor.node))
        for term in terms
        for factor in term.factors
    }
    coding = _every_level([tuple(factors[factor] for factor in term.factors) for term in terms])
    places = {name: place for place, name in enumerate(coding.names)}
    coefficients = [each for each in baseline.coefficients if each.name in places]  # a level may be gone
    if not coefficients:
        return None
    return EarlierModel(
        coding,
        [places[each.name] for each in coefficients],
        np.array([each.estimate for each in coefficients]),
        as_it_was(title(design.formula.response), design.response),
        {each.name: _origin(each, baseline, design) for each in baseline.variables if each.origin},
        {category: _known_levels(category, baseline) for category in coding.categories},
    )


def _measures_alike(baseline: Results, current: Results) -> bool:
    kinds = {variable.name: variable.kind for variable in current.variables}
    return (
        has_same_response(baseline, current)
        and baseline.model.weights == current.model.weights
        and [each.name for each in baseline.absorbed] == [each.name for each in current.absorbed]
        and all(kinds.get(each.name, each.kind) == each.kind for each in baseline.variables)
        and not redefined_columns(baseline.config, current.config)
    )


def _every_level(terms: list[tuple[Factor, ...]]) -> Coding:
    coded, start = [], 0
    for factors in [(), *terms]:  # the intercept has no factors
        coded.append(Term(factors, {each: 0 for each in factors if isinstance(each, Category)}, start))
        start += coded[-1].width
    return Coding(tuple(coded))


def _known_levels(category: Category, baseline: Results) -> Booleans:
    if is_condition(category.written):
        return np.ones(len(category.levels), dtype=bool)
    known: set[str | None] = set()
    for factor in (factor for each in baseline.coefficients for factor in each.factors):
        if factor.name == category.name:
            known |= {factor.level, factor.reference}
    for variable in baseline.variables:
        if [variable.name] == category.variables:
            known |= variable.level_counts.keys()
    return np.array([level in known for level in category.levels])


def _origin(variable: VariableSummary, baseline: Results, design: Design) -> float:
    """In days since 1970. Zoned dates are held on their table's clock, which may be another than it was."""
    seconds = datetime.fromisoformat(str(variable.origin)).replace(tzinfo=UTC).timestamp()
    column = design.sample.table.columns.get(variable.name)
    if isinstance(column, Numbers) and column.utc_offset is not None:
        offset_then = offset_seconds(str(baseline.provenance.reading.get("utc_offset", "+00:00")))
        seconds += column.utc_offset - offset_then
    return seconds / _SECONDS_IN_DAY


@dataclass(frozen=True)
class Expectations:
    """What the baseline's model expected of some rows, on the modelled scale. NaN where it cannot say."""

    observed: Floats
    expected: Floats
    root_weights: Floats
    directions: Floats  # an expectation's error is σ × these × independent standard normals
    effect_variances: Floats  # and that of its fixed effects, in units of σ²

    @property
    def is_scored(self) -> Booleans:
        return np.isfinite(self.observed + self.expected)

    @property
    def spreads(self) -> Floats:
        """The standard deviation of each row's miss, in units of σ."""
        leverage = np.square(self.directions).sum(axis=1) + self.effect_variances
        return np.asarray(np.sqrt(1 / self.root_weights**2 + leverage))

    def take(self, rows: Booleans) -> "Expectations":
        return Expectations(*(values[rows] for values in vars(self).values()))


@dataclass(frozen=True, eq=False)
class EarlierFit:
    """The baseline's coefficients. How precise they were is judged from the rows that it had."""

    model: EarlierModel
    whitening: Floats  # W, with W·Wᵀ = (XᵀX)⁻¹
    effects: FixedEffects | None  # not stored, so they are found again from the earlier rows

    def at(self, batch: Batch) -> Expectations:
        x = self.model.x(batch)
        offsets: Floats = np.zeros(len(batch))
        variances: Floats = np.zeros(len(batch))
        is_known = self.model.knows(batch)
        if self.effects:
            codes = self.effects.codes_of(batch.table)
            is_known &= np.min(codes, axis=0) >= 0
            absorbed = self.effects.at([np.maximum(each, 0) for each in codes], len(batch))
            x, offsets, variances = np.asarray(x - absorbed.x, float), absorbed.y, absorbed.variances
        expected = np.where(is_known, x @ self.model.estimates + offsets, np.nan)
        return Expectations(
            self.model.y(batch), expected, _root_weights(batch), x @ self.whitening, variances
        )


async def earlier_fit(
    model: EarlierModel, design: Design, is_added: Booleans, removed: int
) -> EarlierFit | None:
    """Rows that are gone are taken to have been spread like those that are there now."""
    sample = design.sample
    if design.formula.absorbed:
        if is_added.all():
            return None
        earlier = (await sample.all_rows).take(np.flatnonzero(~is_added))
        keys = [level_keys(effect, earlier.table) for effect in design.formula.absorbed]
        columns = side_by_side(model.x(earlier), model.y(earlier))
        effects = FixedEffects.of(design.formula.absorbed, keys, earlier.weights, columns)
        swept = effects.swept[:, :-1] * _root_weights(earlier)[:, None]
        return EarlierFit(model, _whitening(r_factor(swept)), effects)

    def counts(batch: Batch) -> Floats:
        return np.where(is_added[batch.indices], 0, 1) + removed / len(is_added)

    return EarlierFit(model, _whitening(await _triangular_factor(model, sample, counts)), None)


async def _triangular_factor(
    model: EarlierModel, sample: Sample, counts: Callable[[Batch], Floats]
) -> Floats:
    def of_batch(batch: Batch) -> Floats:
        scales = _root_weights(batch) * np.sqrt(counts(batch))
        return r_factor(np.nan_to_num(model.x(batch)) * scales[:, None])

    return await sample.rows.summarise(of_batch, lambda upper, lower: r_factor(np.vstack([upper, lower])))


def _whitening(r: Floats) -> Floats:
    norms = np.linalg.norm(r, axis=0)
    norms[norms == 0] = 1
    return np.asarray(np.linalg.pinv(r / norms, rcond=_UNRESOLVED) / norms[:, None])


def _root_weights(batch: Batch) -> Floats:
    return np.ones(len(batch)) if batch.weights is None else np.sqrt(batch.weights)
