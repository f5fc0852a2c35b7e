"""Each arm's size, mean and loss, and the balance of the other predictors, from one pass."""

import math
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, without_noise
from regreport.checks.rows.loss import where_known
from regreport.contrasts.answer import Questions
from regreport.contrasts.grid import Axis, LevelAxis, NumberAxis, ReferenceGrid
from regreport.contrasts.response import to_original_scale
from regreport.contrasts.row_means import averaging_weights, values_in
from regreport.engine.summaries import Moments
from regreport.features.experiment.records import Arm, Balance, Experiment
from regreport.findings import Finding, notice
from regreport.formula.syntax import Node
from regreport.model.batch import Batch
from regreport.model.distributions import f_tail
from regreport.model.study import Study

MOST_DOSES = 12  # More are described by their quarters.
MOST_ARMS = 100
MOST_LEVELS_IN_BALANCE = 8
MOST_LINES_IN_BALANCE = 30

ArmOf = Callable[[Batch], Integers]  # each row's place among the arms, or −1


@dataclass(frozen=True)
class _Measure:
    """What is averaged in each arm: an expression, or whether it has one value."""

    name: str
    node: Node
    level: str | None = None
    key: float | None = None

    def values(self, batch: Batch) -> Floats:
        values = np.broadcast_to(values_in(self.node, batch), len(batch))
        return values if self.key is None else np.asarray(values == self.key, dtype=float)


@dataclass(frozen=True)
class _ByArm:
    moments: list[list[Moments]]  # by measure, then by arm

    @staticmethod
    def of(arm_of: ArmOf, arms: int, measures: list[_Measure], is_weighted: bool, batch: Batch) -> "_ByArm":
        places, weights = arm_of(batch), averaging_weights(is_weighted, batch)
        members = [np.flatnonzero(places == arm) for arm in range(arms)]
        columns = (measure.values(batch) for measure in measures)
        return _ByArm([[Moments.of(values[own], weights[own]) for own in members] for values in columns])

    def __add__(self, other: "_ByArm") -> "_ByArm":
        pairs = zip(self.moments, other.moments, strict=True)
        return _ByArm([[a + b for a, b in zip(own, theirs, strict=True)] for own, theirs in pairs])


async def describe_experiment(grid: ReferenceGrid, due: Awaitable[Questions]) -> Experiment | None:
    """None unless the first focus is one variable, and was assigned by lot."""
    study, question = grid.study, (await due).lead
    if not study.plan.config.model.randomized or question is None or len(question.focus.axes) > 1:
        return None
    (axis,) = question.focus.axes
    arm_of, count = _arms(study, axis)
    if count > MOST_ARMS:
        return None
    node = axis.classifier.node if isinstance(axis, LevelAxis) else axis.node
    others = list(_other_predictors(grid, axis))[:MOST_LINES_IN_BALANCE]
    measures = [_Measure(axis.name, node), _Measure("response", study.design.response), *others]
    used = study.sample.rows.sum(partial(_ByArm.of, arm_of, count, measures, grid.row_means.is_weighted))
    lost = np.zeros(count, dtype=int)
    if study.sample.lost.count:
        lost = await study.sample.lost_rows.sum(partial(_count_lost, node, arm_of, count))
    foci, responses, *described = (await used).moments
    means = np.array([without_noise(each.mean, each.range) for each in responses])
    arms = [
        Arm(_name(axis, place, foci[place]), foci[place].count, int(lost[place]), mean)
        for place, mean in enumerate(to_original_scale(study.design, means).tolist())
    ]
    return Experiment(axis.name, arms, list(map(partial(_balance, study), others, described)))


def _arms(study: Study, axis: Axis) -> tuple[ArmOf, int]:
    if isinstance(axis, LevelAxis):
        return axis.classifier.places_in, len(axis.levels)
    doses = values_in(axis.node, study.excerpt.source)
    tops = np.unique(doses)
    if len(tops) > MOST_DOSES:
        tops = np.unique(np.quantile(doses, [0.25, 0.5, 0.75, 1], method="lower"))
    return partial(_dose_places, axis.node, tops[:-1]), len(tops)


def _dose_places(node: Node, limits: Floats, batch: Batch) -> Integers:
    return np.searchsorted(limits, values_in(node, batch))


def _count_lost(node: Node, arm_of: ArmOf, arms: int, lost: Batch) -> Integers:
    places = arm_of(where_known(lost, [node]))
    return np.bincount(places[places >= 0], minlength=arms)


def _name(axis: Axis, place: int, focus: Moments) -> str:
    if isinstance(axis, LevelAxis):
        return str(axis.levels[place].value)
    ends = (axis.at(end).value for end in (focus.minimum, focus.maximum))
    return " – ".join(dict.fromkeys(end if isinstance(end, str) else f"{end:g}" for end in ends))


def _other_predictors(grid: ReferenceGrid, focus: Axis) -> Iterator[_Measure]:
    for axis in grid.axes:
        if axis is focus or not axis.varies:
            continue
        if isinstance(axis, NumberAxis):
            if not axis.is_date:
                yield _Measure(axis.name, axis.node)
        elif len(axis.levels) <= MOST_LEVELS_IN_BALANCE:
            levels = list(zip(axis.levels, axis.classifier.keys, strict=True))
            for level, key in levels[1:] if len(levels) == 2 else levels:
                yield _Measure(axis.name, axis.classifier.node, str(level.value), key)


def _balance(study: Study, measure: _Measure, arms: list[Moments]) -> Balance:
    """(Largest mean − smallest) / √(mean of the arms' variances), as in Austin (2009).

    The p-value is that of the one-way analysis of variance, oneway.test(var.equal = TRUE).
    """
    whole = sum(arms, Moments())
    means = [without_noise(arm.mean, whole.range) for arm in arms]
    sd = math.sqrt(np.mean([arm.sd**2 for arm in arms]))
    within, p_value = sum(arm.sum_of_squares for arm in arms), None
    if _can_be_tested(study, whole):
        df, df_within = len(arms) - 1, whole.count - len(arms)
        between = max(whole.sum_of_squares - within, 0)
        p_value = f_tail((between / df) / (within / df_within), df, df_within) if within else 0.0
    difference = (max(means) - min(means)) / sd if sd else None
    return Balance(measure.name, measure.level, means, difference, p_value)


def _can_be_tested(study: Study, predictor: Moments) -> bool:
    """Not where whole groups may have been assigned, or shares may differ by block, or a level is rare."""
    are_related = study.estimator.allows_for - {"heteroskedasticity"}
    if are_related or study.fit.absorbed or study.plan.config.model.weights_are == "sampling":
        return False
    rarer_share = min(predictor.mean, 1 - predictor.mean) if predictor.is_binary else 1
    return rarer_share * predictor.count >= thresholds.FEW_ROWS


def experiment_findings(study: Study, experiment: Experiment | None) -> Iterator[Finding]:
    """By Bonferroni's rule over the predictors."""
    tested = [each for each in experiment.balance if each.p_value is not None] if experiment else []
    worst = min(tested, key=lambda each: each.p_value or 0, default=None)
    if worst and (p_value := len(tested) * (worst.p_value or 0)) < thresholds.STRICT_P:
        is_column = worst.variable in study.design.coding.variables
        column = study.label(worst.variable) if is_column else worst.variable
        yield notice("unbalanced_arms", "warning", column=column, p=p_value)
