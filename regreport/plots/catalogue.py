"""Which plots a run gets, and which of them page 1 shows. They are planned first and drawn later."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from regreport import slices
from regreport.features.calibration.presentation import samples_on_line
from regreport.findings import undermining
from regreport.plots import coefficients, differences, effects, lags, limits, teaching
from regreport.plots.labels import PlotLabels
from regreport.plots.style import Plot
from regreport.report.page_one.reversal import jump, leading_reversal
from regreport.report.wording import Wording
from regreport.results.answer import Answer
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

TOPICS = (effects, differences, lags, coefficients, teaching)  # beside those of the checks and features

MOST_PAIRS = 6

# A chart, and the name of the plot inside the report that it would repeat.
Choice = tuple[Plot | None, str | None]


def plan(results: Results, wording: Wording) -> dict[str, Plot]:
    """Every plot that applies to this run, by name."""
    if results.plot_data is None:
        return {}
    labels = PlotLabels(results, wording)
    of_slices = [each for each in slices.modules("*/*/presentation.py") if hasattr(each, "plots")]
    topics = [teaching, *of_slices] if results.only_predicts else [*TOPICS, *of_slices]
    inside = {
        name: plot for topic in topics for name, plot in topic.plots(results, results.plot_data, labels)
    }
    return with_answer(results, results.plot_data, labels, inside)


def with_answer(
    results: Results, plot_data: PlotData, labels: PlotLabels, inside: Mapping[str, Plot]
) -> dict[str, Plot]:
    """The plots, with the first of the choices that applies as `answer`."""
    for plot, repeated in _choices(results, plot_data, labels, inside):
        if plot:
            others = {name: each for name, each in inside.items() if name != repeated}
            return {"answer": plot} | others
    return dict(inside)


def _choices(
    results: Results, plot_data: PlotData, labels: PlotLabels, inside: Mapping[str, Plot]
) -> Iterator[Choice]:
    line = None
    if "effect" in inside:
        line = effects.focus_plot(results, effects.drawable(plot_data)[0], labels, is_brief=True)
    if results.calibration and line:
        yield samples_on_line(results.calibration, plot_data.effects[0], labels), "effect"
        yield inside.get("calibration"), "calibration"
    presentation = slices.presenting(results.goal)
    names = [*(presentation.CHARTS if presentation else ()), "what_if"]
    if undermining(results.findings, "stability") or results.fails_on_new_rows:
        names.insert(0, "new_rows")
    else:
        yield limits.missed_limit(results, labels), None
    yield from ((inside.get(name), name) for name in names)
    turned = leading_reversal(results)
    if line and turned and turned.kind == "rows" and not results.criteria:
        title = labels.writer.say("answer.reversal.chart.rows", count=turned.retest.rows_left_out)
        among_rows = effects.rows_plot(results, effects.drawable(plot_data)[0], labels)
        yield replace(among_rows, title=title), "effect"
    if line and turned and results.answer and (step := jump(labels.writer, results.answer, turned)):
        title = labels.writer.say("answer.reversal.chart.jump", when=labels.writer.when(step))
        yield replace(line, title=title), "effect"
    if answer := results.answer:
        yield from _differences(results, answer, labels, inside)
    yield line, "effect"
    if answer:
        yield differences.against_limits(results, answer, labels), None


def _differences(
    results: Results, answer: Answer, labels: PlotLabels, inside: Mapping[str, Plot]
) -> Iterator[Choice]:
    """Charts that say more about this answer than its line would."""
    if all(criterion.passed for criterion in results.criteria):
        yield differences.under_other_analysis(results, answer, labels), None
    if results.adoption_behind(answer):
        yield inside.get("adoption"), "adoption"
    yield inside.get("event_study"), "event_study"
    yield inside.get("lags"), "lags"
    if answer.kind == "difference_in_differences":
        yield differences.parallel_paths(answer, labels), None
    yield inside.get("gap"), "gap"
    has_limits = bool(differences.answer_limits(results, answer))
    pairs = [pair for pair in results.contrasts if pair.variable == answer.variable]
    is_plain = not answer.adjusted_for and "effect" in inside  # whose means and rows say more than pairs
    if 1 < len(pairs) <= MOST_PAIRS and not (has_limits or is_plain):
        yield differences.pairs(answer, pairs, labels), None
    is_adjusted_pair = answer.kind == "level" and answer.adjusted_for and not answer.joint_test
    if (has_limits or is_adjusted_pair) and answer.status != "unreliable":
        yield differences.against_limits(results, answer, labels), None
