"""The answer under other standard errors, and without the most influential rows."""

from dataclasses import replace

from regreport.report.blocks import Cell, Mark, Number, Paragraph, Table, Text
from regreport.report.sections import differences
from regreport.report.tables import coefficient_label
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.answer import Answer, Retest
from regreport.results.checks import WITHOUT_ROWS, Scenario, SkippedScenario


def section(w: Writer) -> Blocks:
    results = w.results
    if not results.fit.df_model:
        return
    if results.model.perfect:
        yield w.paragraph("survival.perfect")
        return
    scenarios = [each for each in results.sensitivity if isinstance(each, Scenario)]
    skipped = [each for each in results.sensitivity if isinstance(each, SkippedScenario)]
    yield w.paragraph("survival.intro")
    if results.answer and results.answer.retests:
        yield _table(w, results.answer, scenarios)
    sentences = [_excuse(w, untried) for untried in skipped]
    is_lost = any(untried.not_assessed == "coefficient_lost" for untried in skipped)
    is_misshapen = results.verdicts["linearity"].status in ("warning", "serious")
    if results.answer and results.answer.retests and not is_lost:
        sentences.append(_verdict(w, results.answer, is_misshapen))
    sentences += _other_coefficients(w, scenarios)
    if sentences:
        yield Paragraph(joined(*sentences))
    if is_misshapen:
        yield replace(w.paragraph("survival.shape"), see="trust-linearity")


def _table(w: Writer, answer: Answer, scenarios: list[Scenario]) -> Table:
    conclusion = w.say("survival.conclusion.clear" if answer.significant else "survival.conclusion.unclear")
    if w.results.is_untested(answer):
        conclusion = w.say("survival.conclusion.untested")
    reported = differences.cells(w, answer, answer.per_step, answer.p_value)
    rows: list[list[Cell]] = [[w.say("survival.reported"), *reported, conclusion]]
    for retest in answer.retests:
        retested = differences.cells(w, answer, retest.per_step, retest.p_value)
        rows.append([_treatment(w, retest), *retested, _conclusion(w, retest)])
    subject = w.say(
        "survival.subject", outcome=differences.outcome(w, answer), comparison=differences.label(w, answer)
    )
    notes = [subject, differences.unit_note(w, answer)]
    for scenario in scenarios:
        if scenario.scenario == WITHOUT_ROWS:
            left_out = scenario.rows_left_out
            notes.append(w.say("survival.rows_intro", rows=", ".join(left_out), count=len(left_out)))
    columns = [Text("treatment"), *map(Number, ("difference", "lower", "upper", "p")), Text("conclusion")]
    return w.table(w.say("survival.caption"), columns, rows, *notes)


def _is_estimator(w: Writer, scenario: str) -> bool:
    return w.wording.has(f"estimators.{scenario}.label")


def _treatment(w: Writer, retest: Retest) -> str:
    if _is_estimator(w, retest.scenario):
        key = f"estimators.{retest.scenario}"
        return w.say("survival.errors", label=w.say(f"{key}.label"), allows=w.say(f"{key}.allows"))
    return w.say(f"survival.scenarios.{retest.scenario}.name", count=retest.rows_left_out)


def _conclusion(w: Writer, retest: Retest) -> Cell:
    if retest.overturns:
        return Mark(w.say("survival.conclusion.overturns"), "warning")
    return w.say("survival.conclusion.flips" if retest.flips else "survival.conclusion.holds")


def _verdict(w: Writer, answer: Answer, is_misshapen: bool) -> str:
    if any(retest.overturns for retest in answer.retests):
        return w.say("survival.answer.overturns")
    if answer.status in ("fragile", "unreliable"):
        return w.say("survival.answer.not_overturned" if is_misshapen else "survival.answer.other_fault")
    if any(retest.flips for retest in answer.retests):
        return w.say("survival.answer.flips")
    return w.say("survival.answer.holds")


def _other_coefficients(w: Writer, scenarios: list[Scenario]) -> list[str]:
    results = w.results
    fragile = {name for scenario in scenarios for name in scenario.fragile}
    flipped = {name for scenario in scenarios for name in scenario.flipped}
    slopes = w.slopes
    if results.answer and results.answer.is_coefficient:
        slopes = [slope for slope in slopes if slope is not results.coefficients[results.answer.coefficient]]
    sentences = []
    for key, names in (("fragile", fragile), ("drifting", flipped - fragile)):
        if labels := tuple(coefficient_label(w, slope) for slope in slopes if slope.name in names):
            sentences.append(w.say(f"survival.{key}", names=labels))
    return sentences


def _excuse(w: Writer, skipped: SkippedScenario) -> str:
    if _is_estimator(w, skipped.scenario):
        test = w.say("survival.estimator", name=w.say(f"estimators.{skipped.scenario}.label"))
    else:
        test = w.say(f"survival.scenarios.{skipped.scenario}.untried")
    return w.say(f"checks.not_assessed.{skipped.not_assessed}", test=test)
