"""Section 7: the coefficients under other standard errors, and without the most influential rows."""

from collections.abc import Sequence

from regreport.document.blocks import Cell, Heading, Mark, Paragraph, Table
from regreport.document.shortlist import shortlist
from regreport.document.writer import UNDEFINED, Blocks, Writer, joined
from regreport.formula.terms import INTERCEPT
from regreport.results.checks import WITHOUT_ROWS, Scenario, SkippedScenario
from regreport.results.model import Coefficient

MOST_COEFFICIENTS = 15


def section(w: Writer) -> Blocks:
    results = w.results
    scenarios = [scenario for scenario in results.sensitivity if isinstance(scenario, Scenario)]
    if results.model.perfect:
        yield w.paragraph("survival.perfect")
        return
    flipped = dict.fromkeys(name for scenario in scenarios for name in scenario.flipped)
    fragile = dict.fromkeys(name for scenario in scenarios for name in scenario.fragile)
    shown = shortlist(results.coefficients, MOST_COEFFICIENTS, first=fragile or flipped)
    yield w.paragraph("survival.intro")
    skipped = [scenario for scenario in results.sensitivity if isinstance(scenario, SkippedScenario)]
    for untried in sorted(skipped, key=lambda each: each.scenario != WITHOUT_ROWS):
        yield Paragraph(_excuse(w, untried))
    if scenarios and results.fit.df_model:
        drifting = tuple(name for name in flipped if name not in (*fragile, INTERCEPT))
        if fragile or drifting or all(each.not_assessed != "coefficient_lost" for each in skipped):
            yield _outcome(w, tuple(fragile), drifting, INTERCEPT in flipped)
        yield _effects_outcome(w, scenarios)
    if estimators := [s for s in scenarios if s.scenario not in (WITHOUT_ROWS, results.model.covariance)]:
        yield _errors_table(w, shown, estimators)
    for scenario in scenarios:
        if scenario.scenario == WITHOUT_ROWS:
            yield from _without_rows(w, shown, scenario)


def _outcome(
    w: Writer, fragile: tuple[str, ...], drifting: tuple[str, ...], intercept_flips: bool
) -> Paragraph:
    is_curved = w.results.verdicts["linearity"].status in ("warning", "serious")
    caveats = {"intercept": intercept_flips, "shape": is_curved}
    told = (w.say(f"survival.{key}") for key, applies in caveats.items() if applies)
    return Paragraph(joined(_verdict(w, "survival", fragile, drifting), *told))


def _effects_outcome(w: Writer, scenarios: Sequence[Scenario]) -> Paragraph | None:
    """Under a curve or an interaction, the summary's results are not lines of the tables."""
    if not any(effect.at for effect in w.results.effects):
        return None
    fragile = dict.fromkeys(name for scenario in scenarios for name in scenario.fragile_effects)
    flipped = dict.fromkeys(name for scenario in scenarios for name in scenario.flipped_effects)
    drifting = tuple(name for name in flipped if name not in fragile)
    verdict = _verdict(w, "survival.effects", tuple(fragile), drifting)
    return Paragraph(joined(w.say("survival.effects.intro"), verdict))


def _verdict(w: Writer, key: str, fragile: tuple[str, ...], drifting: tuple[str, ...]) -> str:
    groups = {"fragile": fragile, "drifting": drifting}
    sentences = [
        w.say(f"{key}.{kind}", names=tuple(map(w.names.term, names)))
        for kind, names in groups.items()
        if names
    ]
    return " ".join(sentences) or w.say(f"{key}.steady")


def _excuse(w: Writer, skipped: SkippedScenario) -> str:
    key = "survival.refit" if skipped.scenario == WITHOUT_ROWS else "survival.estimator"
    return w.say(f"checks.not_assessed.{skipped.not_assessed}", test=w.say(key, name=skipped.scenario))


def _flagged(text: str, name: str, scenario: Scenario) -> Cell:
    return Mark(f"{text}†", "warning") if name in scenario.flipped else text


def _marks_note(w: Writer, shown: Sequence[Coefficient], scenarios: Sequence[Scenario]) -> str:
    has_flips = any(coefficient.name in scenario.flipped for coefficient in shown for scenario in scenarios)
    dagger = w.say("survival.dagger") if has_flips else ""
    return joined(dagger, w.shortlisted(len(shown), len(w.results.coefficients)))


def _errors_table(w: Writer, shown: Sequence[Coefficient], estimators: Sequence[Scenario]) -> Table:
    gap = "\n" if len(estimators) > 2 else "\u2002"

    def error_and_p(c: Coefficient) -> str:
        return f"{w.number(c.std_error, 3)}{gap}({w.p(c.p_value)})"

    columns = [({c.name: c for c in scenario.coefficients}, scenario) for scenario in estimators]
    rows = [
        [
            w.names.coefficient(c.name),
            error_and_p(c),
            *(_flagged(error_and_p(named[c.name]), c.name, scenario) for named, scenario in columns),
        ]
        for c in shown
    ]
    declared = w.say("survival.declared", name=w.say(f"common.estimators.{w.results.model.covariance}"))
    head = [
        w.say("common.columns.coefficient"),
        declared,
        *(w.say(f"common.estimators.{s.scenario}") for s in estimators),
    ]
    kinds = [w.results.model.covariance, *(scenario.scenario for scenario in estimators)]
    dependent = [w.say(f"survival.allows.{kind}") for kind in ("cluster", "HAC") if kind in kinds]
    note = joined(w.say("survival.errors_note"), *dependent, _marks_note(w, shown, estimators))
    return Table(w.say("survival.errors_caption"), head, rows, "l" + "r" * (len(head) - 1), note)


def _without_rows(w: Writer, shown: Sequence[Coefficient], scenario: Scenario) -> Blocks:
    named, left_out = {c.name: c for c in scenario.coefficients}, scenario.rows_left_out

    def line(before: Coefficient) -> list[Cell]:
        start = [
            w.names.coefficient(before.name),
            w.resolved(before.estimate, before.ci_low, before.ci_high, 4),
            w.p(before.p_value),
        ]
        if (after := named.get(before.name)) is None:
            return [*start, UNDEFINED, UNDEFINED, UNDEFINED]
        estimate = w.resolved(after.estimate, after.ci_low, after.ci_high, 4)
        return [
            *start,
            estimate,
            w.interval(after.ci_low, after.ci_high),
            _flagged(w.p(after.p_value), after.name, scenario),
        ]

    yield Heading(w.say("survival.rows_title"))
    yield w.paragraph("survival.rows_intro", rows=", ".join(left_out), count=len(left_out))
    columns = "coefficient #estimate_all #p_all #estimate_without #interval_without #p_without"
    notes = w.errors_note(), _marks_note(w, shown, [scenario])
    yield w.table(w.say("survival.rows_caption"), columns, map(line, shown), *notes)
