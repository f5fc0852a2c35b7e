"""The answer under other analyses of the same table."""

import math
from dataclasses import replace

from regreport.findings import Fact, Finding
from regreport.report import amounts, phrases
from regreport.report.blocks import Cell, Mark, Number, Paragraph, Table, Text
from regreport.report.sections import differences
from regreport.report.tables import coefficient_label
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.answer import Answer, Retest
from regreport.results.checks import WITHOUT_ROWS, Scenario, SkippedScenario

# There can be dozens of each of these kinds, of which the table shows the one that matters most.
_MANY = {"columns": ("with_column", "with_log_column"), "curves": ("with_curve",)}


def section(w: Writer) -> Blocks:
    results = w.results
    if not results.fit.df_model:
        return
    if results.model.perfect:
        yield w.paragraph("survival.perfect")
        return
    scenarios = [each for each in results.sensitivity if isinstance(each, Scenario)]
    skipped = [each for each in results.sensitivity if isinstance(each, SkippedScenario)]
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
    hidden = {kind: _lesser(answer, among) for kind, among in _MANY.items()}
    for retest in answer.retests:
        if any(retest in lesser for lesser in hidden.values()):
            continue
        retested = differences.cells(w, answer, retest.per_step, retest.p_value)
        rows.append([_treatment(w, retest), *retested, _conclusion(w, retest)])
    facts = {"outcome": differences.outcome(w, answer), "comparison": differences.label(w, answer)}
    if adoption := w.results.adoption_behind(answer):
        facts["errors"] = w.say("adoption.errors", clusters=adoption.clusters)
    subject = w.say("survival.subject", **facts)
    notes = [subject, differences.unit_note(w, answer)]
    for scenario in scenarios:
        if scenario.scenario == WITHOUT_ROWS:
            left_out = scenario.rows_left_out
            notes.append(w.say("survival.rows_intro", rows=", ".join(left_out), count=len(left_out)))
    for kind, lesser in hidden.items():
        if names := tuple(_column(w, retest) for retest in lesser):
            notes.append(w.say(f"survival.not_shown.{kind}", names=w.wording.listing(names, len(names))))
    columns = [Text("treatment"), *map(Number, ("difference", "lower", "upper", "p")), Text("conclusion")]
    return w.table(w.say("survival.caption"), columns, rows, *notes)


def _is_estimator(w: Writer, scenario: str) -> bool:
    return w.wording.has(f"estimators.{scenario}.label")


def _lesser(answer: Answer, scenarios: tuple[str, ...]) -> list[Retest]:
    """Of these, all but those that raise a finding or else the one that differs most."""

    def weight(retest: Retest) -> tuple[bool, bool, float]:
        shift = abs(retest.modelled.estimate - answer.modelled.estimate)
        return retest.differs_most, retest.counts and retest.flips, shift

    alike = [retest for retest in answer.retests if retest.scenario in scenarios]
    shown = [retest for retest in alike if retest.finding] or sorted(alike, key=weight)[-1:]
    return [retest for retest in alike if retest not in shown]


def _column(w: Writer, retest: Retest) -> str:
    return phrases.variable(w, retest.column) if retest.column else ""


def _treatment(w: Writer, retest: Retest) -> str:
    if _is_estimator(w, retest.scenario):
        key = f"estimators.{retest.scenario}"
        return w.say("survival.errors", label=w.say(f"{key}.label"), allows=w.say(f"{key}.allows"))
    key = f"survival.scenarios.{retest.scenario}.name"
    name = w.say(key, count=retest.rows_left_out, column=_column(w, retest))
    if retest.column and retest.rows_left_out:
        return w.say("survival.on_fewer_rows", analysis=name, count=w.results.fit.n - retest.rows_left_out)
    return name


def analysis_phrase(w: Writer, retest: Retest) -> str:
    """To open a sentence that goes on to give its estimate."""
    if _is_estimator(w, retest.scenario):
        return w.say("survival.errors_phrase", label=w.say(f"estimators.{retest.scenario}.label"))
    key = f"survival.scenarios.{retest.scenario}.phrase"
    return w.say(key, count=retest.rows_left_out, column=_column(w, retest))


def both_numbers(w: Writer, finding: Finding) -> dict[str, Fact]:
    """The answer as page 1 gives it, and under the analysis that raised this finding on it."""
    answer = w.results.answer
    before, after = (finding.statement.facts.get(name) for name in ("before", "after"))
    if not answer or before != answer.modelled.estimate or not isinstance(after, float):
        return {}
    raising = (each for each in answer.retests if each.finding == finding.code)
    alike = (each for each in answer.retests if math.isclose(each.modelled.estimate, after, rel_tol=1e-6))
    if (retest := next(raising, None) or next(alike, None)) is None:
        return {}
    sized = amounts.of_difference(w, answer)
    adjusted = sized.written(retest.per_step.estimate, signed=True, most_digits=amounts.MOST_HEADLINE_DIGITS)
    return {"reported": sized.estimate(signed=True), "adjusted": adjusted}


def _conclusion(w: Writer, retest: Retest) -> Cell:
    if retest.overturns:
        return Mark(w.say("survival.conclusion.overturns"), "warning")
    if retest.finding == "means_differ":
        return w.say("survival.conclusion.other_question")
    if not retest.flips:
        return w.say("survival.conclusion.holds")
    if not retest.counts:
        return w.say("survival.conclusion.not_called_for")
    return w.say(f"survival.conclusion.{'depends' if retest.scenario in _MANY['columns'] else 'flips'}")


def _verdict(w: Writer, answer: Answer, is_misshapen: bool) -> str:
    if any(retest.overturns for retest in answer.retests):
        return w.say("survival.answer.overturns")
    if answer.status in ("fragile", "unreliable"):
        return w.say("survival.answer.not_overturned" if is_misshapen else "survival.answer.other_fault")
    if omitted := next((each for each in answer.retests if each.finding == "omitted_column"), None):
        return w.say("survival.answer.depends", column=_column(w, omitted))
    if any(retest.finding == "means_differ" for retest in answer.retests):
        return w.say("survival.answer.means_differ")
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
