"""The gap between two arms on both scales: that of the model, and the other of units and percent."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from regreport import conclusion
from regreport.arrays import Floats
from regreport.config.outcomes import outcomes_of
from regreport.contrasts.answer import Question
from regreport.contrasts.differences import Family, adjusted_means
from regreport.contrasts.focus import family_of
from regreport.contrasts.response import to_original_scale
from regreport.engine.tasks import together
from regreport.features.outcomes.records import Lift, OneOutcome
from regreport.model.fit import FittedBatch
from regreport.results.answer import Difference, Size
from regreport.results.root import Results

MOST_ARMS = 12  # beyond these, only the answer's pair is given
_SLOPE_STEP = 1e-4  # in standard errors, for the slope of a transform's inverse


class _Margins(NamedTuple):
    """The reference's and the level's adjusted means on the modelled scale, and their covariance."""

    values: Floats
    covariance: Floats


async def as_part_of_index(results: Results, question: Question | None) -> Results:
    """With what an index needs of this report, if it is one outcome or one group of an experiment."""
    config = results.config
    if config.outcome:
        results = replace(results, outcome=_one_outcome(results, config.outcome))
    if question and (config.outcome or (config.by and config.model.randomized)):
        results = replace(results, lifts=await _lifts(results, question))
    return results


def _one_outcome(results: Results, name: str) -> OneOutcome:
    """Holm's p-value is at most Bonferroni's. A group's report does not know how many groups there are."""
    answer, config, among = results.answer, results.config, len(outcomes_of(results.config))
    if answer is None or answer.status != "clear":
        return OneOutcome(name, among, may_be_chance=False)
    p_values = [each.p_value or 0 for each in (answer, *results.contrasts) if each.significant]
    at_most = among * answer.candidates * max(p_values, default=0)
    may_be_chance = bool(config.by and p_values) or at_most >= round(1 - config.model.confidence, 15)
    return OneOutcome(name, among, may_be_chance)


async def _lifts(results: Results, question: Question) -> list[Lift]:
    """Each level against the reference, and the answer's pair if that is another."""
    answer = results.answer
    if answer is None or len(answer.means) != 2 or answer.estimate != question.difference.estimate:
        return []
    family = await family_of(question.comparison.grid, question.focus)
    changes = [contrast.change for contrast in family.contrasts]
    places = [place for place, change in enumerate(changes) if change.reference == changes[0].reference]
    pairs = [family.only(place) for place in places if len(places) < MOST_ARMS]
    if question.comparison.contrasts[0].change not in (pair.contrasts[0].change for pair in pairs):
        pairs.append(question.comparison)
    return list(filter(None, await together(_lift(results, pair) for pair in pairs)))


async def _lift(results: Results, pair: Family) -> Lift | None:
    (difference,), means = pair.differences(), await adjusted_means(pair)
    if difference is None or difference.fewest_rows < 2 or len(means) != 2:
        return None
    reference, level = means
    margins = await _margins(pair, difference, results)
    own = Size(difference.estimate, difference.ci_low, difference.ci_high)
    units, percent = own, None
    if results.model.response.transform:
        units = _back_transformed(pair, difference, level.adjusted - reference.adjusted, margins)
        percent = own if difference.scale == "percent" else None
    elif reference.adjusted > 0 and _has_no_negative_value(results):
        percent = _relative(difference, reference.adjusted, margins)
    answer = results.answer
    assert answer
    return Lift(
        level=str(difference.level),
        reference=str(difference.reference),
        level_rows=level.rows,
        reference_rows=reference.rows,
        level_mean=level.adjusted,
        reference_mean=reference.adjusted,
        units=units,
        percent=percent,
        p_value=difference.p_value,
        significant=difference.significant,
        is_answer=(difference.level, difference.reference) == (answer.level, answer.reference),
    )


def _has_no_negative_value(results: Results) -> bool:
    """A percentage of a change, a balance or a score about zero would mean nothing."""
    response = results.model.response
    if response.event is not None:
        return True
    spreads = [each.spread for each in results.variables if each.role == "response"]
    has_subtraction = not response.is_column and "-" in response.name
    return not has_subtraction and all(spread and spread.minimum >= 0 for spread in spreads)


async def _margins(pair: Family, difference: Difference, results: Results) -> _Margins | None:
    """Under fixed effects a margin is the overall mean, whose variance is taken as s²/n, and a contrast.

    That is exact for classical errors. With weights as well, there are none.
    """
    grid, error = pair.grid, difference.modelled.std_error
    if not error or (results.absorbed and results.model.weights):
        return None
    points = [point for _, point in pair.contrasts[0].points]
    rows, _ = await grid.row_means.of(grid.coding.terms, points, {})
    overall, of_overall = 0.0, 0.0
    if results.absorbed:
        as_observed, _ = await grid.row_means.of(grid.coding.terms, [{}], {})
        rows, fit = rows - as_observed, grid.study.fit
        overall = await fit.rows.sum(_sum_of_fitted) / results.fit.n
        of_overall = results.fit.sigma**2 / results.fit.n
    found = pair.inference.combinations(rows)
    first, second = found.std_errors**2 + of_overall
    between = (first + second - error**2) / 2
    covariance = np.array([[first, between], [between, second]])
    return _Margins(overall + found.values, covariance) if np.isfinite(covariance).all() else None


def _sum_of_fitted(batch: FittedBatch) -> float:
    return float(batch.fitted.sum())


def _relative(difference: Difference, base: float, margins: _Margins | None) -> Size:
    """100·d/m₀, with Fieller's (1954) interval: all ρ with (d − ρ·m₀)² ≤ t²·Var(d − ρ·m₀).

    It allows for the error of the reference's mean m₀, and leaves out zero exactly when d's interval does.
    There is none if m₀ is not itself clearly above zero.
    """
    gap, t_squared = difference.estimate, difference.modelled.critical**2
    percent = 100 * gap / base
    if margins is None:
        return Size(percent, None, None)
    (of_base, between), (_, of_level) = margins.covariance
    a = base**2 - t_squared * of_base
    b = gap * base - t_squared * (between - of_base)
    c = gap**2 - t_squared * (of_base + of_level - 2 * between)
    if a <= 0:
        return Size(percent, None, None)
    reach = math.sqrt(max(b * b - a * c, 0))
    return Size(percent, max(100 * (b - reach) / a, -100.0), 100 * (b + reach) / a)


def _back_transformed(pair: Family, difference: Difference, gap: float, margins: _Margins | None) -> Size:
    """g⁻¹(m₁) − g⁻¹(m₀), with the delta method's interval, as emmeans gives after regrid().

    That is an approximation, so it is not given where it would contradict the test on the modelled scale.
    """
    if margins is None:
        return Size(gap, None, None)
    design, step = pair.grid.study.design, _SLOPE_STEP * (difference.modelled.std_error or 0)
    above, below = (to_original_scale(design, margins.values + shift) for shift in (step, -step))
    gradient = np.array([-1, 1]) * (above - below) / (2 * step)
    reach = difference.modelled.critical * math.sqrt(max(gradient @ margins.covariance @ gradient, 0))
    is_clear = conclusion.is_clear(conclusion.of_interval(gap - reach, gap + reach))
    if not math.isfinite(reach) or is_clear != difference.significant:
        return Size(gap, None, None)
    return Size(gap, gap - reach, gap + reach)
