"""Each predictor's share of R², with its direction and the evidence for it."""

import math
from collections import defaultdict
from collections.abc import Awaitable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Floats, without_noise
from regreport.checks.sensitivity.analyses import retests_of
from regreport.checks.sensitivity.trials import Analysis
from regreport.config.settings import Goal
from regreport.contrasts.answer import Question, Questions, joint_test_of, pose
from regreport.contrasts.focus import Focus, FocusResolver, declared_foci, family_of, whole_variables
from regreport.contrasts.grid import ReferenceGrid
from regreport.contrasts.multiplicity import holm
from regreport.engine.tasks import together
from regreport.features.drivers.records import Driver, Evidence
from regreport.features.drivers.shapley import Columns, Split, split
from regreport.model.distributions import t_two_sided
from regreport.model.inference import Inference
from regreport.results.answer import Difference, Retest

_ROUNDING = 1e-13  # what is left of a column of length 1 that others explain
_TIE = 1e-10  # a gap between shares that only rounding makes


@dataclass(frozen=True)
class Shares:
    predictors: list[Focus]
    split: Split
    response: Floats  # in the orthonormal basis, in units of `scale`
    scale: float  # √SST

    @property
    def values(self) -> Floats:
        return np.maximum(self.split.gains @ self.response, 0)

    @property
    def order(self) -> list[int]:
        """The largest first. Shares that differ only by rounding go by name."""
        values = np.round(self.values / _TIE)
        return sorted(range(len(values)), key=lambda place: (-values[place], self.predictors[place].name))

    @property
    def ranking(self) -> list[str]:
        return [self.predictors[place].name for place in self.order]


def split_r_squared(grid: ReferenceGrid, goal: Goal) -> Shares | None:
    """None where there is nothing to rank, or the question is about one predictor or about predictions."""
    study, predictors = grid.study, whole_variables(grid, grid.axes)
    is_asked_for = goal == "drivers" or (goal == "effect" and not declared_foci(FocusResolver(grid)))
    if len(predictors) < 2 or not study.fit.df_model or not is_asked_for:
        return None
    predictors.sort(key=lambda each: (-_width(grid, each), each.name))
    fit, coordinates = study.fit, _centred_coordinates(grid)
    fitted = coordinates[:, fit.basis.kept] @ fit.estimates.high
    scale = math.sqrt(fit.ss_total if fit.absorbed else fitted @ fitted + fit.ss_residual)
    columns = _columns(grid, predictors, coordinates)
    return Shares(predictors, split(columns, fitted / scale, len(predictors)), fitted / scale, scale)


def _width(grid: ReferenceGrid, predictor: Focus) -> int:
    return sum(term.width for axis in predictor.axes for term in grid.terms_with(axis.variables))


def _centred_coordinates(grid: ReferenceGrid) -> Floats:
    """Every column of the design, aliased or not, in the orthonormal basis and less its mean.

    A model that cannot fit a constant stays uncentred, as its R² does.
    """
    basis = grid.study.fit.basis
    coordinates = np.zeros((len(basis.kept), basis.dependencies.shape[1]))
    coordinates[:, basis.kept] = np.linalg.inv(basis.transform.high)
    aliased = np.delete(np.arange(coordinates.shape[1]), basis.kept)
    relations = basis.dependencies
    coordinates[:, aliased] = -np.linalg.solve(relations[:, aliased], relations @ coordinates.T).T
    ones = next((term for term in grid.coding.terms if not term.numeric), None)
    if ones is None or grid.study.fit.absorbed:
        return coordinates
    constant = _span(coordinates[:, ones.columns].sum(axis=1, keepdims=True))
    return coordinates - constant @ (constant.T @ coordinates)


def _columns(grid: ReferenceGrid, predictors: Sequence[Focus], coordinates: Floats) -> Columns:
    """An interaction is taken beyond its parts, which are in before it: that keeps the digits."""
    number_of = {axis: number for number, each in enumerate(predictors) for axis in each.axes}
    places: dict[frozenset[int], list[int]] = defaultdict(list)
    for term in grid.coding.terms:
        if term.factors:
            places[frozenset(number_of[axis] for axis in grid.axes_in(term))] += term.columns
    lengths = np.linalg.norm(coordinates, axis=0)
    units = coordinates / np.where(lengths > 0, lengths, 1)
    columns = {}
    for entry, own in places.items():
        parts = _span(units[:, [place for other in places if other < entry for place in places[other]]])
        columns[entry] = _span(units[:, own] - parts @ (parts.T @ units[:, own]))
    return columns


def _span(columns: Floats) -> Floats:
    directions, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return directions[:, lengths > _ROUNDING]


async def describe_drivers(
    grid: ReferenceGrid, shares: Shares, due: Awaitable[Questions], tried: Awaitable[list[Analysis]]
) -> list[Driver]:
    questions, inference, order = await due, await grid.study.inferred, shares.order
    ranked = [shares.predictors[place] for place in order]
    posed = [each for each in (*questions.asked, *questions.rivals) if each.focus in ranked]
    unposed = [each for each in ranked if all(question.focus != each for question in posed)]
    by_name = {each.focus.name: each for each in (*posed, *(await pose(grid, unposed, "strongest")).asked)}
    p_values = await together(_p_value(by_name.get(predictor.name)) for predictor in ranked)
    drivers, analyses = [], await tried
    for place, predictor, evidence in zip(order, ranked, _evidence(p_values, inference.alpha), strict=True):
        question = by_name.get(predictor.name)
        driver = Driver(
            variable=predictor.name,
            share=without_noise(float(shares.values[place]), 1_000),
            gain_by_place=[without_noise(gain, 1_000) for gain in shares.split.by_place[place].tolist()],
            orders_sampled=shares.split.orders_sampled,
            evidence=_exact_evidence(question) if grid.study.fit.is_perfect else evidence,
            trails_first=_is_above(shares, order[0], place, inference),
            terms=_places_of_terms(grid, predictor),
            difference=question.difference if question else None,
            widest=await _widest_pair(question) if question else None,
            without_rows=_without_rows(question, analyses) if question else None,
        )
        drivers.append(driver)
    return drivers


async def _widest_pair(question: Question) -> Difference | None:
    if question.focus.category is None or question.difference.adjustment is None:
        return None
    pairs = (await family_of(question.comparison.grid, question.focus)).estimable_differences()
    widest = max(pairs, key=lambda each: float(f"{abs(each.modelled.estimate):.9g}"))
    has_all_pairs = len(question.focus.category.levels) <= thresholds.MOST_LEVELS_FOR_ALL_PAIRS
    return widest if has_all_pairs and widest.significant and widest.fewest_rows > 1 else None


def _without_rows(question: Question, analyses: list[Analysis]) -> Retest | None:
    retests = retests_of(question, analyses)
    return next((each for each in retests if each.counts and each.is_without_outlying_rows), None)


def _places_of_terms(grid: ReferenceGrid, predictor: Focus) -> list[int]:
    terms = (term for term in grid.coding.terms if term.factors)
    return [place for place, term in enumerate(terms) if set(grid.axes_in(term)) & set(predictor.axes)]


def _exact_evidence(question: Question | None) -> Evidence:
    return "clear" if question and question.difference.modelled.estimate else "unclear"


async def _p_value(question: Question | None) -> float | None:
    """Of the predictor as a whole, since a curve can be flat on average."""
    if question is None:
        return None
    is_curve = question.focus.curve(question.comparison.grid)
    test = await joint_test_of(question.comparison.grid, question.focus) if is_curve else None
    tested = test or question.difference
    return None if tested.significant is None else tested.p_value


def _evidence(p_values: Sequence[float | None], alpha: float) -> Iterator[Evidence]:
    """By Holm's rule; but the first is held to Bonferroni's, as the answer is."""
    tested = [p_value for p_value in p_values if p_value is not None]
    adjusted = iter(holm(tested))
    for place, p_value in enumerate(p_values):
        if p_value is None:
            yield "untested"
        elif max(next(adjusted), 0 if place else p_value * len(tested)) < alpha:
            yield "clear"
        else:
            yield "may_be_chance" if p_value < alpha else "unclear"


def _is_above(shares: Shares, larger: int, smaller: int, inference: Inference) -> bool:
    """The gap is zᵀ(A − B)z, whose gradient is 2(A − B)z. So its standard error is by the delta method."""
    half_gradient = shares.split.gains[larger] - shares.split.gains[smaller]
    gap, length = float(half_gradient @ shares.response), float(np.linalg.norm(half_gradient))
    if inference.fit.is_perfect or gap < _TIE:
        return gap >= _TIE
    direction = half_gradient[None] / length
    std_error = 2 * length * np.sqrt(inference.covariance.variances(direction)) / shares.scale
    df = inference.covariance.degrees_of_freedom(direction)
    p_value = float(t_two_sided(gap / std_error, df)[0])
    return conclusion.is_clear(conclusion.of_test(gap, p_value, inference.alpha, float(df[0])))
