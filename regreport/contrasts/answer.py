"""The answer to the reader's question: its estimate, what stands beside it, and its status.

The questions are chosen first, since the checks need them. They are answered once the other analyses are in.
"""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regreport import conclusion, thresholds
from regreport.conclusion import Conclusion
from regreport.contrasts.confounding import robustness
from regreport.contrasts.differences import (
    Family,
    adjusted_means,
    joint_test,
    joint_test_record,
    spans_constant,
    strongest_first,
)
from regreport.contrasts.focus import (
    Focus,
    FocusResolver,
    contrasts_of,
    declared_foci,
    family_of,
    whole_variables,
)
from regreport.contrasts.grid import Axis, LevelAxis, ReferenceGrid
from regreport.contrasts.multiplicity import holm
from regreport.engine.tasks import start, together
from regreport.errors import Refusal
from regreport.features.event_study.estimation import periods_of
from regreport.findings import Finding, standing
from regreport.model.covariance.estimator import Undefined
from regreport.model.study import make_study
from regreport.results.answer import (
    Answer,
    AtLag,
    ChosenBy,
    Difference,
    JointTest,
    LagCourse,
    Retest,
    Status,
    Unanswered,
)


@dataclass(frozen=True)
class Question:
    focus: Focus
    comparison: Family  # of the one contrast that answers it
    difference: Difference
    chosen_by: ChosenBy
    candidates: int = 1

    @property
    def alpha(self) -> float:
        """That the comparison's own p-value must be below, given all that it was picked from."""
        inference, adjusted_p = self.comparison.inference, self.difference.p_value
        if self.comparison.imputation:
            return inference.alpha / self.candidates
        own_p = float(inference.combinations(self.comparison.rows).p_values[0])
        alpha = inference.alpha / self.candidates
        return alpha * own_p / adjusted_p if adjusted_p and own_p > 0 else alpha


@dataclass(frozen=True)
class Questions:
    asked: list[Question]
    unanswered: list[Unanswered]
    has_lead: bool  # the first focus is among those asked: a lesser one never takes its place
    rivals: Sequence[Question] = ()  # that the strongest was picked from

    @property
    def lead(self) -> Question | None:
        return self.asked[0] if self.has_lead else None


async def choose_questions(grid: ReferenceGrid, ranking: Sequence[str]) -> Questions:
    """`ranking` names the predictors by their share of R². Without a focus, the first is asked about.

    Without a ranking either, the clearest is.
    """
    declared = declared_foci(FocusResolver(grid))
    await grid.study.inferred
    if declared:
        posed = await pose(grid, *declared)
        if declared[1] == "what_if" and posed.asked:  # one link stands for them all
            clearest = min(posed.asked, key=lambda each: strongest_first(each.difference))
            return Questions([clearest], [], has_lead=True)
        return posed
    if not grid.axes:
        return Questions([], [Unanswered(None, "no_predictors")], has_lead=False)
    every_predictor = whole_variables(grid, _comparable_axes(grid) or grid.axes)
    if grid.study.plan.config.model.randomized and len(every_predictor) > 1:
        message = f"Say which predictor was assigned by lot, as in focus: {every_predictor[0].name}."
        raise Refusal(message, ("model", "randomized"))
    candidates = await pose(
        grid, every_predictor, "only_predictor" if len(every_predictor) == 1 else "strongest"
    )
    if not candidates.asked:
        return candidates
    places = {name: place for place, name in enumerate(ranking)}
    if grid.study.plan.config.predict.periods:  # a forecast's own question is its trend
        places[grid.study.plan.order_by or ""] = -1
    strongest, *rivals = sorted(
        candidates.asked, key=lambda each: (places.get(each.focus.name, 0), strongest_first(each.difference))
    )
    return Questions([replace(strongest, candidates=len(candidates.asked))], [], has_lead=True, rivals=rivals)


def _comparable_axes(grid: ReferenceGrid) -> list[Axis]:
    """Not the category that the errors are clustered by."""
    clustered_by = grid.study.clustered_by
    return [
        axis for axis in grid.axes if not (isinstance(axis, LevelAxis) and axis.variables <= clustered_by)
    ]


async def pose(grid: ReferenceGrid, foci: Sequence[Focus], chosen_by: ChosenBy) -> Questions:
    asked, unanswered = [], []
    for focus in foci:
        periods = await periods_of(grid, focus) if chosen_by != "strongest" else None
        family = (periods and await periods.average_after()) or await family_of(grid, focus)
        if comparison := family.clearest():
            asked.append(Question(focus, comparison, next(comparison.estimable_differences()), chosen_by))
        elif family.contrasts and family.is_estimable.any():
            unanswered.append(Unanswered(focus.name, "single_row"))
        else:
            unanswered.append(Unanswered(focus.name, "not_separable"))
    return Questions(asked, unanswered, has_lead=bool(asked) and asked[0].focus is foci[0])


async def answer_questions(
    questions: Awaitable[Questions], retests: Awaitable[Sequence[list[Retest]]]
) -> list[Answer]:
    """As they stand before the findings are known. Start it early: the unadjusted comparison takes a pass."""
    asked = (await questions).asked
    return await together(_answer(question, place, retests) for place, question in enumerate(asked))


def in_view_of(answer: Answer, findings: Sequence[Finding]) -> Answer:
    if serious := standing(findings, "serious"):
        codes = list(dict.fromkeys(finding.code for finding in serious))
        return replace(answer, status="unreliable", undermined_by=codes, robustness=None, lag_course=None)
    if any(finding.overturns for finding in standing(findings, "warning", "note")):
        return replace(answer, status="fragile", robustness=None, lag_course=None)
    return answer


async def _answer(question: Question, place: int, due: Awaitable[Sequence[list[Retest]]]) -> Answer:
    unadjusted, means = start(_unadjusted(question.comparison)), start(adjusted_means(question.comparison))
    grid, difference = question.comparison.grid, question.difference
    if question.candidates > 1 and difference.p_value is not None:
        difference = _with_holm_p_value(grid, difference, min(1.0, question.candidates * difference.p_value))
    retests = (await due)[place]
    weights = question.comparison.rows.high[0, grid.study.fit.basis.kept]
    status = _status(question, retests)
    joint = None if question.comparison.imputation else await joint_test_of(grid, question.focus)
    lag_profile = await question.comparison.lag_profile()
    is_randomized = grid.study.plan.config.model.randomized
    return Answer(
        **vars(difference),
        status=status,
        chosen_by=question.chosen_by,
        candidates=question.candidates,
        coefficient=_main_coefficient(grid, weights.tolist()),
        weights=weights.tolist(),
        is_coefficient=int(np.count_nonzero(weights)) == 1 and not question.comparison.imputation,
        adjusted_for=_adjusted_for(grid, question.focus),
        unadjusted=await unadjusted,
        means=await means,
        joint_test=joint,
        is_jointly_clear=_is_jointly_clear(question, joint),
        retests=retests,
        lag_profile=lag_profile,
        lag_course=_lag_course(lag_profile) if lag_profile and status == "clear" else None,
        undermined_by=[],
        robustness=robustness(question.comparison) if status == "clear" and not is_randomized else None,
    )


def _lag_course(profile: Sequence[AtLag]) -> LagCourse | None:
    shares = [each.cumulative.estimate / profile[-1].cumulative.estimate for each in profile]
    if max(shares) > thresholds.OVERSHOOT:
        return "fades"
    if shares[0] < thresholds.SLOW_START:
        return "builds"
    return "at_once" if profile[0].lag == 0 else None


def _adjusted_for(grid: ReferenceGrid, focus: Focus) -> list[str]:
    others = whole_variables(grid, [axis for axis in grid.axes if axis not in focus.axes])
    predictors = [*(other.name for other in others), *grid.study.design.formula.absorbed_columns]
    own = {axis.name for axis in focus.axes}
    return [name for name in predictors if name not in own]


async def pairwise_contrasts(grid: ReferenceGrid, questions: Sequence[Question]) -> list[Difference]:
    foci = (question.focus for question in questions if not question.comparison.imputation)
    categories = dict.fromkeys(filter(None, (focus.category for focus in foci)))
    families = [await family_of(grid, Focus(axis.name, (axis,))) for axis in categories]
    return [difference for family in families for difference in family.estimable_differences()]


async def other_differences(grid: ReferenceGrid, questions: Sequence[Question]) -> list[Difference]:
    """One for each other number and level, the strongest first, with Holm's p-values."""
    asked_about = {axis.name for question in questions for axis in question.focus.axes}
    found: list[Difference] = []
    for other in whole_variables(grid, _comparable_axes(grid)):
        if asked_about.isdisjoint(axis.name for axis in other.axes):
            family = await Family.of(grid, await contrasts_of(grid, other))
            differences = family.estimable_differences()
            found += (difference for difference in differences if difference.fewest_rows > 1)
    found.sort(key=strongest_first)
    adjusted = iter(holm([each.p_value for each in found if each.p_value is not None]))
    return [
        each if each.p_value is None else _with_holm_p_value(grid, each, next(adjusted)) for each in found
    ]


def _with_holm_p_value(grid: ReferenceGrid, difference: Difference, p_value: float) -> Difference:
    is_lost = bool(p_value >= grid.study.inference.alpha)
    return replace(difference, holm_p_value=p_value, is_lost_to_multiplicity=is_lost)


def _is_jointly_clear(question: Question, test: JointTest | None) -> bool:
    """By Bonferroni's rule, if the question was picked from several."""
    if test is None or test.p_value is None or not test.significant:
        return False
    return test.p_value * question.candidates < question.comparison.grid.study.inference.alpha


def _status(question: Question, retests: Sequence[Retest]) -> Status:
    # Any other finding lowers the status later, unless it is accepted.
    if any(retest.overturns and retest.finding in (None, "fragile_conclusion") for retest in retests):
        return "fragile"
    difference = question.difference
    if difference.p_value is None and question.comparison.grid.study.fit.is_perfect:
        return "clear" if difference.modelled.estimate else "unclear"
    return "clear" if conclusion.is_clear(_conclusion(question, difference)) else "unclear"


def _conclusion(question: Question, difference: Difference) -> Conclusion | None:
    """By Bonferroni's rule, if the question was picked from several."""
    alpha = question.comparison.inference.alpha / question.candidates
    return conclusion.of_test(difference.modelled.estimate, difference.p_value, alpha, difference.df)


def _main_coefficient(grid: ReferenceGrid, weights: Sequence[float]) -> int:
    """The first that adds to the answer, in the simplest term that has a part in it."""
    term_of = {column: term for term in grid.coding.terms for column in term.columns}
    kept = grid.study.fit.basis.kept

    def rank(place: int) -> tuple[int, int, bool]:
        term = term_of[kept[place]]
        return len(term.variables), term.start, weights[place] < 0

    return min((place for place, weight in enumerate(weights) if weight), key=rank)


async def _unadjusted(comparison: Family) -> Difference | None:
    """From the terms that hold nothing but the focus."""
    grid, variables = comparison.grid, comparison.contrasts[0].variables
    study = grid.study
    own = [
        written for term, written in grid.as_written.items() if term.factors and term.variables <= variables
    ]
    formula = study.design.formula
    if comparison.imputation:
        return None
    if not own or (len(own) == len(formula.terms) and not formula.absorbed):
        return None
    terms = tuple(tuple(factor.written for factor in term.factors) for term in own)
    formula = replace(formula, terms=terms, absorbed=(), has_intercept=spans_constant(grid))
    try:
        alone = await make_study(formula, study.plan, study.sample, study.estimator)
        await alone.inferred
    except (Refusal, Undefined):  # the declared standard errors may be undefined for it
        return None
    return await comparison.in_model(await ReferenceGrid.of(alone))


async def joint_test_of(grid: ReferenceGrid, focus: Focus) -> JointTest | None:
    family = await Family.of(grid, await contrasts_of(grid, replace(focus, levels={})))
    if len(family.contrasts) > 1:
        if not family.is_estimable.any():
            return None
        test = joint_test(grid.study, family.rows.high[family.is_estimable])
    elif focus.lags or focus.curve(grid):
        terms = grid.terms_with([axis.name for axis in focus.axes])
        test = family.inference.test_zero(grid.coefficients_of(terms))
    else:
        return None
    return joint_test_record(grid.study, test)
