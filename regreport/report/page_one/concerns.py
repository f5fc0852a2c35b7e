"""Findings in a few plain words, with what to do about each. The texts are under `concerns`."""

from regreport import findings, slices
from regreport.findings import Fact, Finding, RowNames, Statement
from regreport.report import amounts, phrases
from regreport.report.sections.sensitivity import both_numbers
from regreport.report.writer import Writer, joined
from regreport.results.answer import Size
from regreport.results.model import LOG_BASES

NAMING_FACTS = ("name", "names", "column", "columns", "highest", "lowest")
# Facts that may have texts of their own.
PARTICULARS = ("cutoff", "bend", "highest", "lowest", "columns", "column")
MOST_NAMED = 3


def standing(w: Writer) -> list[Finding]:
    """The gravest finding of each code that is above a note and has not been accepted."""
    return findings.gravest_of_each_code(findings.standing(w.results.findings, "serious", "warning"))


def with_code(w: Writer, code: str | None) -> Finding:
    """The standing finding that a stored doubt or next step names."""
    return next(finding for finding in standing(w) if finding.code == code)


def serious(w: Writer) -> list[Finding]:
    return [finding for finding in standing(w) if finding.level == "serious"]


def accepted(w: Writer) -> list[Finding]:
    return list(
        {finding.code: finding for finding in reversed(w.results.findings) if finding.accepted}.values()
    )


def drifts(w: Writer) -> bool:
    return bool(findings.undermining(w.results.findings, "stability"))


def problem(w: Writer, finding: Finding) -> str:
    said = _said(w, finding, "problem")
    is_of_one_row = "row" in finding.statement.facts and finding.level == "warning"
    if (
        is_of_one_row
        and w.results.goal == "effect"
        and len(set((both := both_numbers(w, finding)).values())) > 1
    ):
        return joined(said, w.say("summary.without_row", **both))
    return said


def next_step(w: Writer, finding: Finding) -> str:
    return _said(w, finding, "next")


def bend(w: Writer, statement: Statement) -> str:
    """Of the curve that it speaks of, if that is known."""
    return w.say(f"concerns.curvature.bends.{statement.facts['bend']}") if "bend" in statement.facts else ""


def bend_in(w: Writer, variable: str) -> str:
    """The shape of a curve in this predictor, if a warning tells of one."""
    return next((bend(w, each) for each in _curves_in(w, variable)), "")


def goes_both_ways(w: Writer, variable: str) -> bool:
    return any(each.facts.get("bend") in ("peak", "trough") for each in _curves_in(w, variable))


def _curves_in(w: Writer, variable: str) -> list[Statement]:
    curves = (each.statement for each in standing(w) if each.code == "curvature")
    return [each for each in curves if each.facts.get("name") in (variable, w.names.term(variable))]


def names_rows_by_id(w: Writer, finding: Finding) -> bool:
    """Whether its full message could hold an id, which report.md must not."""
    config = w.results.config
    names_rows = any(isinstance(fact, RowNames) for fact in finding.statement.facts.values())
    is_of_fitted_rows = finding.statement.key.startswith("findings.")
    return names_rows and (config.shows_ids if is_of_fitted_rows else bool(config.data.id))


def _said(w: Writer, finding: Finding, text: str) -> str:
    """The most particular text whose placeholders this finding can fill: its variant's, or its code's."""
    facts = _facts(w, finding)
    variant = finding.statement.key.split(".")[1:]
    stems = [f"concerns.{'.'.join(variant[:length])}" for length in range(len(variant), 1, -1)]
    stems += (f"concerns.{finding.code}.with_{fact}" for fact in PARTICULARS if fact in facts)
    if w.results.is_applied:
        stems.insert(0, f"concerns.{'.'.join(variant)}.when_applied")
    if w.results.goal == "predict":
        stems.insert(0, f"concerns.{finding.code}.of_past_cases")
        if side := _side_of_predictions(w):
            stems[:0] = (f"concerns.{finding.code}.{side}.{way}" for way in ("rising", "falling"))
    if variant[-1:] == ["predictions"]:
        stems.append(f"concerns.{finding.code}.for_predictions")
    stems.append(f"concerns.{finding.code}")
    keys = (key for stem in stems for key in (f"{stem}.{text}_in_detail", f"{stem}.{text}"))
    for key in keys:
        if w.wording.can_say(key, {*facts, "confidence", "n"}):
            return phrases.opening(w, w.say(key, **facts))
    return w.say(f"concerns.any.{text}", finding=w.finding_name(finding.code))


def _side_of_predictions(w: Writer) -> str:
    """Whether all lie above the usual value or all below, so that a caution can speak of them."""
    results, file = w.results, w.results.predicted_file
    asked = [*results.predictions, *filter(None, (file.lowest, file.highest) if file else ())]
    usual = w.names.spread(results.model.response.inner)
    sides = {(each.original or each).estimate > usual.median for each in asked} if usual else set()
    return ("all_high" if sides.pop() else "all_low") if len(sides) == 1 else ""


def _facts(w: Writer, finding: Finding) -> dict[str, Fact]:
    facts: dict[str, Fact] = {"outcome": phrases.outcome(w), **both_numbers(w, finding)}
    facts["subject"] = phrases.subject(w, phrases.variable(w, w.results.model.response.inner))
    for name, fact in finding.statement.facts.items():
        if not (isinstance(fact, RowNames) and names_rows_by_id(w, finding)):
            facts[name] = _in_words(w, name, fact)
    if "bend" in facts:
        facts["bend"] = bend(w, finding.statement)
    if "when" in facts:
        facts["when"] = w.when(finding.statement)
    count = facts.get("count")
    if isinstance(count, int):
        facts |= {"counted": w.rows(count), "so_many": w.so_many(count)}
    if isinstance(total := facts.get("total"), int):
        facts["all_rows"] = w.rows(total)
    return facts


def _in_words(w: Writer, name: str, fact: Fact) -> Fact:
    response, forecast = w.results.model.response, w.results.forecast
    if name in NAMING_FACTS and isinstance(fact, str):
        return named(w, fact)
    if name in NAMING_FACTS and isinstance(fact, tuple):
        return w.wording.listing(tuple(dict.fromkeys(named(w, each) for each in fact)), MOST_NAMED)
    if name == "period" and forecast and (presentation := slices.presenting("forecast")):
        return str(presentation.time_of(w, forecast, fact, in_sentence=True))
    if name == "limit" and isinstance(fact, float) and response.is_column:
        return w.names.value(response.inner, fact, as_given=True)
    return _difference(w, fact) if name == "difference" and isinstance(fact, float) else fact


def _difference(w: Writer, size: float) -> str:
    """In the response, as page 1 gives differences, to two digits."""
    is_percent = w.results.model.response.transform in LOG_BASES
    return amounts.of_change(w, Size(size, 0, size), is_percent).written(size)


def named(w: Writer, name: str) -> str:
    """A coefficient goes by its variables, since its own name is code."""
    by_label = {each.label: each.name for each in w.results.variables}  # or it would be labelled twice
    for coefficient in w.results.coefficients:
        is_labelled = name not in by_label and name == w.names.term(coefficient.name)  # log(Output)
        if (coefficient.name == name or is_labelled) and coefficient.variables:
            return w.wording.listing(tuple(phrases.variable(w, each) for each in coefficient.variables))
    return phrases.variable(w, name if w.names.is_variable(name) else by_label.get(name, name))
