"""What is drawn from the measured results: the answer's status and heterogeneity, hypotheses and criteria."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regreport.analysis.heterogeneity import assess_heterogeneity
from regreport.analysis.weighing import weighed
from regreport.contrasts.answer import Question, Questions, in_view_of, other_differences, pairwise_contrasts
from regreport.contrasts.coefficients import describe_coefficients, describe_terms
from regreport.contrasts.focus import FocusResolver
from regreport.contrasts.grid import ReferenceGrid
from regreport.engine.tasks import start
from regreport.features.adoption.estimation import with_adoption
from regreport.features.criteria.evaluation import Quantities, judge_criteria, undermined
from regreport.features.criteria.hypotheses import assess_hypotheses
from regreport.features.criteria.records import CriterionResult
from regreport.features.drift.records import NewRows
from regreport.features.event_study.estimation import event_study_findings, periods_of
from regreport.findings import gravest_first
from regreport.formula.syntax import names_in
from regreport.results.answer import Answer, Composite
from regreport.results.model import Coefficient
from regreport.results.plain import plain, stored_fields, stored_form
from regreport.results.root import Results


def conclude(
    grid: ReferenceGrid, questions: Questions, answers: Sequence[Answer], measured: Results
) -> Results:
    measured = start(with_adoption(grid, questions.asked, measured)).result()
    if questions.lead:
        measured = start(_with_event_study(questions.lead, measured)).result()
    measured = weighed(measured, questions.lead)
    measured = replace(measured, findings=gravest_first(measured.findings))
    answers = [in_view_of(answer, measured.findings) for answer in answers]
    results = replace(
        measured,
        coefficients=describe_coefficients(grid, _with_lone_rows(grid, measured.coefficients)),
        terms=describe_terms(grid, measured.terms),
        unanswered=questions.unanswered,
        contrasts=start(pairwise_contrasts(grid, questions.asked)).result(),
        other_differences=start(other_differences(grid, questions.asked)).result(),
        composites=[
            Composite(product.column, [names_in(factor)[0] for factor in product.factors])
            for product in grid.stored_products
        ],
    )
    results = _judged(FocusResolver(grid), _with_answers(results, answers, questions))
    answers = [
        replace(each, reservations=start(assess_heterogeneity(question, results)).result())
        for question, each in zip(questions.asked, answers, strict=True)
    ]
    return _with_answers(results, answers, questions)


async def _with_event_study(question: Question, results: Results) -> Results:
    periods = await periods_of(question.comparison.grid, question.focus)
    if periods is None:
        return results
    study = await periods.record()
    if adoption := results.adoption_behind(question.difference):
        return replace(results, event_study=replace(study, periods=adoption.periods, before=adoption.before))
    return replace(results, event_study=study, findings=[*event_study_findings(study), *results.findings])


def _with_lone_rows(grid: ReferenceGrid, coefficients: Sequence[Coefficient]) -> list[Coefficient]:
    marks = start(grid.study.influence.rests_on_one_row(np.eye(len(coefficients)))).result().tolist()
    return [replace(each, rests_on_one_row=mark) for each, mark in zip(coefficients, marks, strict=True)]


def _with_answers(results: Results, answers: Sequence[Answer], questions: Questions) -> Results:
    if not questions.has_lead:
        return replace(results, further_answers=list(answers))
    return replace(results, answer=answers[0], further_answers=list(answers[1:]))


def _judged(names: FocusResolver, results: Results) -> Results:
    """Hypotheses and criteria can name any result that comes before them."""
    config = results.config
    if not config.model.hypotheses and not config.criteria:
        return results
    stored = stored_form(results)
    del stored["hypotheses"], stored["criteria"], stored["changes"], stored["watch"]
    lacks_last_run = results.passed_over in ("unreadable", "other_analysis")
    if lacks_last_run or stored["new_rows"] is None:
        stored["new_rows"] = dict.fromkeys(stored_fields(NewRows))
    hypotheses = assess_hypotheses(names.grid, Quantities(stored, names))
    stored["hypotheses"] = plain(hypotheses)
    rows = results.row_changes
    awaits_rows = not lacks_last_run and (rows is None or rows.added == 0 or not rows.model_is_comparable)
    criteria = judge_criteria(config.criteria, Quantities(stored, names), awaits_rows)
    criteria = [_as_last_judged(criterion, results) for criterion in criteria]
    criteria = [undermined(criterion, results.findings) for criterion in criteria]
    return replace(results, hypotheses=hypotheses, criteria=criteria)


def _as_last_judged(criterion: CriterionResult, results: Results) -> CriterionResult:
    """Running the same model again on the same rows does not make a failure go away."""
    baseline, rows = results.baseline, results.row_changes
    if not (criterion.is_pending and baseline and rows) or baseline.model.formula != results.model.formula:
        return criterion
    if rows.added != 0 or rows.removed or rows.revised:
        return criterion
    for earlier in baseline.criteria:
        if earlier.require == criterion.require and not earlier.passed:
            return replace(earlier, name=criterion.name, source=criterion.source)
    return criterion
