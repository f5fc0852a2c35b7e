"""A staggered adoption in the report: its words on page 1, its periods, and its lesson."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.features.adoption.records import Adoption
from regreport.findings import Fact
from regreport.plots.differences import difference_scale, shown_factor
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import before_and_after, size_columns
from regreport.plots.scales import MOST_LABELS, label_places, set_y
from regreport.plots.style import BLUE, Plot
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Block, Calculation, Heading, Number, Paragraph, Table, Text, minor
from regreport.report.sections import differences
from regreport.report.writer import Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Answer
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def details(w: Writer, answer: Answer) -> Iterator[str]:
    """Under page 1's headline."""
    if adoption := w.results.adoption_behind(answer):
        yield w.say("adoption.page_one.method", **_facts(w, adoption))
        yield from _course(w, answer, adoption)
        if count := adoption.uncompared.count:
            yield w.say("adoption.page_one.left_out", rows=w.rows(count), count=count)


def _course(w: Writer, answer: Answer, adoption: Adoption) -> Iterator[str]:
    """The average misleads where the first and last periods are so unlike that their ranges do not meet."""
    ranged = [
        (size.estimate, size.ci_low, size.ci_high)
        for size in (each.difference for each in adoption.periods if not each.is_before)
        if size.ci_low is not None and size.ci_high is not None
    ]
    if len(ranged) < 2:
        return
    (first, first_low, first_high), (last, last_low, last_high) = ranged[0], ranged[-1]
    if first_high < last_low or last_high < first_low:
        sized = amounts.of_difference(w, answer)
        start, end = (sized.written(each, signed=True) for each in (first, last))
        yield w.say("adoption.page_one.course", first=start, last=end)


def section(w: Writer) -> Blocks:
    adoption = w.results.adoption
    if adoption is None:
        return
    yield Heading(w.say("adoption.title"), anchor="model-adoption")
    yield Paragraph(joined(*_why_they_differ(w, adoption)), see=lesson_anchor("adoption.lesson"))
    yield Paragraph(joined(*_rows(w, adoption)))
    yield minor(_periods_table(w, adoption))
    yield minor(w.picture("adoption"))
    yield Paragraph(joined(w.say("adoption.assumes"), _test_before(w, adoption)))


def _facts(w: Writer, adoption: Adoption) -> dict[str, Fact]:
    def named(columns: list[str]) -> str:
        return " × ".join(phrases.variable(w, column) for column in columns)

    return {
        "name": phrases.variable(w, adoption.difference.variable),
        "unit": named(adoption.unit),
        "time": named([adoption.time]),
        "cluster": named(adoption.cluster),
        "clusters": adoption.clusters,
    }


def _why_they_differ(w: Writer, adoption: Adoption) -> Iterator[str]:
    facts, difference = _facts(w, adoption), adoption.difference
    sized = amounts.of_difference(w, difference)
    yield w.say(
        f"adoption.found.{phrases.portion(adoption.adopters, adoption.units)}",
        adopters=adoption.adopters,
        units=adoption.units,
        **facts,
    )
    if adoption.is_reversed:
        yield w.say("adoption.reversed", level=difference.reference or "", **facts)
    yield w.say("adoption.estimate", amount=sized.estimate(signed=True), **facts)
    by_formula = sized.written(adoption.by_formula.estimate, True, amounts.MOST_HEADLINE_DIGITS)
    yield w.say(f"adoption.formula.{'periods' if adoption.in_relative_time else 'single'}", amount=by_formula)


def _rows(w: Writer, adoption: Adoption) -> Iterator[str]:
    yield w.say("adoption.rows.used", untreated=adoption.untreated_rows, compared=adoption.compared_rows)
    counts = vars(adoption.uncompared) | {"ended": adoption.rows_after_ending}
    yield from (w.say(f"adoption.rows.{key}", count=count) for key, count in counts.items() if count)


def _period_name(level: str) -> str:
    return level.replace("-", numbers.MINUS)


def _periods_table(w: Writer, adoption: Adoption) -> Table:
    difference = adoption.difference
    rows = [
        [_period_name(each.level), *differences.size_cells(w, difference, each.difference)]
        for each in adoption.periods
    ]
    columns = [Text("since_adoption"), Number("difference"), Number("lower"), Number("upper")]
    notes = (
        w.say("adoption.periods.before") if adoption.periods[0].is_before else "",
        w.say("fixed_effects.periods.note"),
        differences.unit_note(w, difference),
        w.dash_note("adoption.periods.dash", rows),
    )
    return w.table(w.say("adoption.periods.caption"), columns, rows, *notes)


def _test_before(w: Writer, adoption: Adoption) -> str:
    test = adoption.before
    if test is None or test.significant is None or test.f_statistic is None or test.p_value is None:
        return w.say("adoption.before.untested")
    facts = {"f": test.f_statistic, "q": test.df, "df": test.df_denominator, "p": test.p_value}
    return w.say(f"adoption.before.{'beyond' if test.significant else 'within'}", **facts)


def lesson(w: Writer) -> Block | None:
    adoption = w.results.adoption
    if adoption is None:
        return None
    difference, facts = adoption.difference, _facts(w, adoption)
    modelled = difference.modelled
    means = {"y": adoption.observed, "u": adoption.imputed}
    formula, arithmetic = ("ȳ_0 − ȳ_1", "u - y") if adoption.is_reversed else ("ȳ_1 − ȳ_0", "y - u")
    formulas = [f"ŷ = α_i + λ_t + b_1 x_1 + …,\u2003Δ = {formula}"]
    worked: list[Calculation | Paragraph] = [
        w.paragraph(
            "adoption.lesson.here", untreated=adoption.untreated_rows, compared=adoption.compared_rows
        ),
        w.work("Δ", arithmetic, modelled.estimate, 4, **means),
    ]
    estimate = w.resolved(modelled.estimate, 0, modelled.std_error)
    meaning = [w.say("adoption.lesson.meaning", difference=estimate)]
    if difference.scale == "percent":
        notation, undoing = differences.UNDOING[str(w.results.model.response.transform)]
        formulas[0] += f",\u2003P = 100 × ({notation} − 1)"
        worked.append(w.work("P", f"100 * ({undoing} - 1)", difference.estimate, 3, d=modelled.estimate))
        meaning.append(differences.as_percentage(w, difference))
    return w.lesson("adoption.lesson", formulas, worked, meaning, **facts)


def error_lesson(w: Writer, adoption: Adoption, error: float) -> Block:
    """In place of the lessons on a coefficient's standard error."""
    count, facts = adoption.clusters, _facts(w, adoption)
    squares = error**2 * count / (count - 1)
    worked = [w.given("S", squares), w.work("SE(b)", "sqrt((g - 1) / g * s)", error, 5, g=count, s=squares)]
    meaning = [w.say("adoption.error.meaning", error=error, df=adoption.difference.df, **facts)]
    formula = "SE(b) = √({G − 1 // G} S),\u2003S = Σ (b_g − b)^2"
    return w.lesson("adoption.error", [formula], worked, meaning, **facts)


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if results.adoption:
        yield "adoption", _by_time_since(results, results.adoption, labels)


def _by_time_since(results: Results, adoption: Adoption, labels: PlotLabels) -> Plot:
    difference, periods = adoption.difference, list(adoption.periods)
    while len(periods) > MOST_LABELS and (
        periods[-1].difference is None or periods[-1].difference.ci_low is None
    ):
        periods.pop()  # a dot without a bar would look like the surest
    is_before = np.array([period.is_before for period in periods])
    x = np.arange(float(len(periods)))
    sizes = size_columns(each.difference for each in periods) * shown_factor(difference, labels)
    average = difference.estimate * shown_factor(difference, labels)
    first, every = int(is_before.sum()), math.ceil(len(periods) / MOST_LABELS)
    onset, named = first - 0.5, list(range(first % every, len(periods), every))  # adoption has its tick
    axis = labels.say("adoption.axis", time=labels.phrase(adoption.time))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.plot([onset, x[-1] + 0.3], [average, average], color=BLUE, linewidth=0.9)
        before_and_after(axes, x, sizes, is_before, onset)
        label_places(axes, {place: _period_name(periods[place].level) for place in named}, axis)
        set_y(axes, difference_scale(difference, None, labels))

    outcomes = {True: "beyond", False: "within", None: "untested"}
    tested = labels.say(f"adoption.test.{outcomes[adoption.before.significant if adoption.before else None]}")
    title = labels.say(f"adoption.title.{_finding(results, adoption)}")
    return Plot(title, labels.caption(labels.say("adoption.look"), tested), draw)


def _finding(results: Results, adoption: Adoption) -> str:
    answer = results.answer
    if answer is None or not results.adoption_behind(answer) or answer.status in ("fragile", "unreliable"):
        return "plain"
    if adoption.before is None or adoption.before.significant is None:
        return "plain"
    if adoption.before.significant:
        return "earlier"
    return "later" if answer.status == "clear" else "neither"
