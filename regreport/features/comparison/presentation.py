"""The table of specifications: the main model and the others, on the same rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from regreport.features.comparison.records import ComparedModel
from regreport.report.blocks import Bullets, Paragraph, Table, minor
from regreport.report.sections import differences
from regreport.report.tables import coefficient_label, rounded_at, rounding_places
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined
from regreport.results.answer import Answer, Difference
from regreport.results.model import Coefficient, FitStatistics, Response

MOST_COEFFICIENTS = 25
MOST_LEVELS_LISTED = 6  # of a control; one with more gets a single row
MOST_ON_ONE_LINE = 3  # models; with more, an error goes under its estimate
OTHERS_IN_A_TABLE = 4

Row = list[str]


@dataclass(frozen=True)
class Specification:
    """A column of the table."""

    name: str
    response: Response
    answers: Sequence[Difference | None]
    coefficients: dict[str, Coefficient]
    absorbed: Sequence[str]
    fit: FitStatistics | ComparedModel


def section(w: Writer, shows_coefficients: bool = True) -> Blocks:
    results = w.results
    if not results.comparison:
        return
    yield Paragraph(joined(w.say("comparison.intro"), _cost_in_rows(w)))
    main, *others = _specifications(w)
    for start in range(0, len(others), OTHERS_IN_A_TABLE):
        yield minor(_table(w, [main, *others[start : start + OTHERS_IN_A_TABLE]], shows_coefficients))
    yield Bullets([_with_own_errors(w, other, _verdict(w, other)) for other in results.comparison])


def _cost_in_rows(w: Writer) -> str:
    lost = w.results.rows.lost_to_comparison
    return w.say("comparison.cost", count=lost, alone=w.results.rows.used + lost) if lost else ""


def _answers(w: Writer) -> list[Answer]:
    return [answer for answer in (w.results.answer, *w.results.further_answers) if answer]


def _specifications(w: Writer) -> Iterator[Specification]:
    results = w.results
    response = results.model.response
    absorbed = [effect.name for effect in results.absorbed]
    yield Specification(
        w.say("comparison.main"), response, _answers(w), _by_name(results.coefficients), absorbed, results.fit
    )
    for other in results.comparison:
        is_comparable = other.relation != "other_response"
        answers = other.answers if is_comparable else [None] * len(other.answers)
        coefficients = _by_name(other.coefficients)
        yield Specification(
            other.name, other.response or response, answers, coefficients, other.absorbed, other
        )


def _by_name(coefficients: Sequence[Coefficient]) -> dict[str, Coefficient]:
    return {coefficient.name: coefficient for coefficient in coefficients}


def _table(w: Writer, models: Sequence[Specification], shows_coefficients: bool) -> Table:
    answer_rows = list(_answer_rows(w, models, is_alone=not shows_coefficients))
    listed, summarised = _coefficients(w, models) if shows_coefficients else ([], [])
    shown = listed[:MOST_COEFFICIENTS]
    term_rows = [
        *(_coefficient_row(w, models, coefficient) for coefficient in shown),
        *(_summarised_row(w, models, term) for term in summarised),
        *_fixed_effect_rows(w, models),
    ]
    fit_rows = _fit_rows(w, models)
    note = joined(
        w.say("comparison.notes.answer") if answer_rows else "",
        differences.unit_note(w, _answers(w)[0]) if answer_rows else "",
        w.say("comparison.notes.errors") if shown and not w.results.model.perfect else "",
        w.dash_note("comparison.notes.dash", [*answer_rows, *term_rows, *fit_rows]),
        w.say("comparison.notes.fit"),
        w.shortlisted(len(shown), len(listed)),
    )
    head = [w.say("comparison.corner"), *(model.name for model in models)]
    rows = [*_response_row(w, models), *answer_rows, *term_rows, *fit_rows]
    if len(models) <= MOST_ON_ONE_LINE:
        rows = [[cell.replace("\n", " ") for cell in row] for row in rows]
    return Table(w.say("comparison.caption"), head, rows, "l" + "r" * len(models), note)


def _response_row(w: Writer, models: Sequence[Specification]) -> list[Row]:
    names = [w.names.term(model.response.name) for model in models]
    return [[w.say("comparison.response"), *names]] if len(set(names)) > 1 else []


def _answer_rows(w: Writer, models: Sequence[Specification], is_alone: bool) -> Iterator[Row]:
    """Each answer as every model gives it, unless a row of coefficients says the same."""
    for place, answer in enumerate(_answers(w)):
        given = [model.answers[place] for model in models]
        known = [difference for difference in given if difference]
        if answer.is_coefficient and all(map(differences.is_a_coefficient, known)) and not is_alone:
            continue
        labels = [differences.label(w, difference) if difference else "" for difference in given]
        for label in dict.fromkeys(filter(None, labels)):  # a unit more in one model, 1% more in another
            cells = [
                _difference_cell(w, each if its == label else None)
                for each, its in zip(given, labels, strict=True)
            ]
            yield [w.say("comparison.answer", comparison=label), *cells]


def _difference_cell(w: Writer, difference: Difference | None) -> str:
    if difference is None:
        return UNDEFINED
    estimate, low, high, _ = differences.cells(w, difference, difference.per_step, p_value=None)
    if low == UNDEFINED:
        return estimate
    return f"{estimate}\n[{w.say('common.range', low=low, high=high)}]"


def _coefficients(w: Writer, models: Sequence[Specification]) -> tuple[list[Coefficient], list[str]]:
    """Those to list, the focus first and the intercept last; and the terms that have too many to list."""
    every: dict[str, Coefficient] = {}
    for model in models:
        every |= model.coefficients
    answers = _answers(w)
    leads = [w.results.coefficients[answer.coefficient] for answer in answers]
    focus = {variable for lead in leads for variable in lead.variables}
    widths = Counter(coefficient.term for coefficient in every.values())

    def is_summarised(coefficient: Coefficient) -> bool:
        return widths[coefficient.term] > MOST_LEVELS_LISTED and focus.isdisjoint(coefficient.variables)

    def rank(coefficient: Coefficient) -> tuple[bool, bool, bool]:
        is_lead = any(coefficient.term == lead.term for lead in leads)
        return not is_lead, focus.isdisjoint(coefficient.variables), not coefficient.variables

    listed = sorted((each for each in every.values() if not is_summarised(each)), key=rank)
    summarised = dict.fromkeys(each.term for each in every.values() if each.term and is_summarised(each))
    return listed, list(summarised)


def _coefficient_row(w: Writer, models: Sequence[Specification], coefficient: Coefficient) -> Row:
    def cell(found: Coefficient | None, place: int | None) -> str:
        if found is None:
            return UNDEFINED
        estimate = rounded_at(w, found.estimate, place)
        return f"{estimate}\n({rounded_at(w, found.std_error, place)})" if found.std_error else estimate

    row = [model.coefficients.get(coefficient.name) for model in models]
    cells = map(cell, row, rounding_places([each.std_error if each else None for each in row]))
    return [coefficient_label(w, coefficient), *cells]


def _summarised_row(w: Writer, models: Sequence[Specification], term: str) -> Row:
    terms = [{coefficient.term for coefficient in model.coefficients.values()} for model in models]
    return [w.names.term(term), *(_yes_or_no(w, term in its) for its in terms)]


def _fixed_effect_rows(w: Writer, models: Sequence[Specification]) -> Iterator[Row]:
    for name in dict.fromkeys(name for model in models for name in model.absorbed):
        label = w.say("comparison.fixed_effects", name=w.names.term(name))
        yield [label, *(_yes_or_no(w, name in model.absorbed) for model in models)]


def _yes_or_no(w: Writer, is_included: bool) -> str:
    return w.say("comparison.included" if is_included else "comparison.left_out")


def _fit_rows(w: Writer, models: Sequence[Specification]) -> list[Row]:
    fits = [model.fit for model in models]
    return [
        [w.say("comparison.rows"), *(f"{w.results.fit.n:,}" for _ in fits)],
        [w.say("common.columns.r_squared"), *(w.share(fit.r_squared) for fit in fits)],
        [w.say("common.columns.adj_r_squared"), *(w.share(fit.adj_r_squared) for fit in fits)],
        [w.say("common.columns.aic"), *(rounded_at(w, fit.aic, -1) for fit in fits)],
        [w.say("common.columns.bic"), *(rounded_at(w, fit.bic, -1) for fit in fits)],
    ]


def _with_own_errors(w: Writer, other: ComparedModel, verdict: Paragraph) -> Paragraph:
    if other.covariance in (None, w.results.model.covariance):
        return verdict
    own = w.say("comparison.own_errors", own=w.say(f"estimators.{other.covariance}.name"))
    return replace(verdict, text=joined(verdict.text, own))


def _verdict(w: Writer, other: ComparedModel) -> Paragraph:
    lead = w.say("common.lead", title=other.name)
    if other.relation not in ("smaller", "larger"):
        return Paragraph(w.say(f"comparison.{other.relation}"), lead)
    if other.f_statistic is None or other.p_value is None or other.df is None or other.significant is None:
        return Paragraph(w.say("comparison.untested"), lead)
    key = f"comparison.{other.relation}.{'clear' if other.significant else 'unclear'}"
    return Paragraph(w.say(key, f=other.f_statistic, q=other.df, p=other.p_value), lead)
