"""The charts of what failed, and of what the goal follows."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regreport.arrays import Floats
from regreport.features.criteria import presentation as criteria
from regreport.features.criteria.records import CriterionResult, Quantity, Requirement
from regreport.features.history.presentation.measures import (
    comparable_misses,
    day,
    has_drifted,
    has_latest_response,
    measure,
    question,
    ranking,
    reliable_estimate,
)
from regreport.features.history.presentation.news import MOST_FAILURES
from regreport.features.history.presentation.runs import LONGEST_VALUE
from regreport.features.history.records import Run, Series
from regreport.features.validation import presentation as validation
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, band, bars, legend, size_columns
from regreport.plots.scales import Scale, label_sequence, set_y
from regreport.plots.style import AMBER, BLUE, GREEN, INK, MUTED, PURPLE, Plot
from regreport.report.names import shortened
from regreport.report.wording import Wording

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_APART = 60  # runs, beyond which they are drawn as a line with a band
MOST_MARKED = 24  # changes, beyond which their lines would hide the chart
LOW_CHART = 62  # mm
DRIVER_LINES = (("o", BLUE), ("D", AMBER), ("s", GREEN), ("^", PURPLE))
VERDICTS = {"fine": ("o", BLUE), "warned": ("D", AMBER), "failed": ("s", INK)}


def history_plots(series: Series, wording: Wording) -> Iterator[tuple[str, Plot]]:
    labels, runs = PlotLabels(series.latest, wording), series.runs
    if len(runs) < 2:
        return
    failed = _failed_criteria(runs)[:MOST_FAILURES]
    yield from ((f"criterion-{place}", _criterion(runs, each, labels)) for place, each in enumerate(failed))
    if any(map(has_drifted, runs)):
        yield "new-rows", _new_rows(series, labels)
    if measure(series) == "miss":
        if all(each.requirement.quantity.name != "validation.mae" for each in failed):
            yield "miss", _misses(series, labels)
    elif measure(series) == "leader" and series.latest.drivers:
        yield "drivers", _drivers(series, labels)
    elif any(map(reliable_estimate, runs)):
        yield "answer", _answers(series, labels)


class Limit(NamedTuple):
    """One side of a criterion, as the latest run that failed it had it."""

    criterion: CriterionResult
    requirement: Requirement


def _failed_criteria(runs: Sequence[Run]) -> list[Limit]:
    """Those that hold a number against a limit. The most recent failure comes first."""
    found: dict[str, Limit] = {}
    for criterion in (each for run in reversed(runs) for each in run.results.criteria if not each.passed):
        missed = [each for each in criterion.requirements if not each.passed and each.value is not None]
        if missed:
            found.setdefault(criterion.name, Limit(criterion, missed[0]))
    return list(found.values())


def _same_requirement(run: Run, limit: Limit) -> Requirement | None:
    def identity(requirement: Requirement) -> tuple[object, ...]:
        quantity = requirement.quantity
        return quantity.kind, quantity.name, quantity.part, quantity.absolute, requirement.relation[0]

    named = (each for each in run.results.criteria if each.name == limit.criterion.name)
    requirements = (requirement for each in named for requirement in each.requirements)
    return next((each for each in requirements if identity(each) == identity(limit.requirement)), None)


def _criterion(runs: Sequence[Run], limit: Limit, labels: PlotLabels) -> Plot:
    """Each run is drawn against its own limit, so that a limit that was moved shows as a step."""
    judged = [_same_requirement(run, limit) for run in runs]
    values = np.array([each and each.value for each in judged], dtype=float)
    limits = np.array([each and each.limit for each in judged], dtype=float)
    is_missed = np.array([each is not None and not each.passed for each in judged]) & np.isfinite(values)
    x, scale = np.arange(float(len(runs))), _scale_of(limit.requirement.quantity, labels)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        steps = np.stack([x - 0.5, x + 0.5], axis=1).ravel()
        (bound,) = axes.plot(steps, np.repeat(limits, 2), color=AMBER, linewidth=1.3)
        axes.plot(x, values, color=BLUE, linewidth=1)
        entries: list[Entry] = [(bound, labels.say("history.key.limit"))]
        for chosen, key, verdict in ((~is_missed, "within", "fine"), (is_missed, "beyond", "failed")):
            entries += _markers(
                axes, np.where(chosen, values, np.nan), verdict, labels.say(f"history.key.{key}")
            )
        _finish(figure, axes, runs, scale, entries, labels)

    name, total = shortened(limit.criterion.name, LONGEST_VALUE), int(np.isfinite(values).sum())
    title = labels.say("history.title.criterion", name=name, count=int(is_missed.sum()), total=total)
    return Plot(title, labels.say("history.look_criterion"), draw, LOW_CHART)


def _scale_of(quantity: Quantity, labels: PlotLabels) -> Scale:
    words = labels.opening(criteria.in_words(labels.writer, quantity).removesuffix(",")) or quantity.name
    return Scale(words, "share" if criteria.is_share(quantity) else "amount")


def _new_rows(series: Series, labels: PlotLabels) -> Plot:
    runs = series.runs
    scored = [run.new_rows if has_latest_response(series, run) else None for run in runs]
    excess = -np.array([each and each.bias for each in scored], dtype=float)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, color=MUTED, linewidth=0.8)
        axes.plot(excess, color=BLUE, linewidth=1)
        scale = _in_outcome_units(series, "history.excess_axis", labels)
        _finish(figure, axes, runs, scale, _mark_verdicts(axes, runs, excess, labels), labels)

    return Plot(labels.say("history.title.new_rows"), labels.say("history.look_new_rows"), draw, LOW_CHART)


def _misses(series: Series, labels: PlotLabels) -> Plot:
    runs = series.runs
    tried = [comparable_misses(series, run) for run in runs]
    misses = np.array([each and each.mae for each in tried], dtype=float)
    guesses = np.array([each and each.benchmark.mae for each in tried], dtype=float)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        (guess,) = axes.plot(guesses, "_-", color=MUTED, linewidth=1)
        axes.plot(misses, color=BLUE, linewidth=1)
        entries = [*_mark_verdicts(axes, runs, misses, labels), (guess, labels.say("history.key.guess"))]
        axes.set_ylim(0, 1.1 * np.nanmax([misses, guesses]) or 1)
        _finish(figure, axes, runs, _in_outcome_units(series, "history.miss_axis", labels), entries, labels)

    assert series.latest.validation is not None
    amount = validation.miss(labels.writer, series.latest.validation.mae)
    return Plot(labels.say("history.title.miss", amount=amount), labels.say("history.look_miss"), draw)


def _in_outcome_units(series: Series, key: str, labels: PlotLabels) -> Scale:
    if labels.is_yes_no:
        return Scale(labels.say(key), "share")
    unit = labels.names.unit(series.latest.model.response.inner)
    return Scale(labels.names.with_unit(labels.say(key), unit), "amount")


def _drivers(series: Series, labels: PlotLabels) -> Plot:
    runs, largest = series.runs, series.latest.drivers
    shares = [{each.variable: each.share for each in ranking(series, run)} for run in runs]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        entries: list[Entry] = []
        for driver, (marker, color) in zip(largest, DRIVER_LINES, strict=False):
            own = np.array([each.get(driver.variable) for each in shares], dtype=float)
            size = 0 if len(runs) > MOST_APART else 4
            (line,) = axes.plot(own, marker=marker, markersize=size, color=color, linewidth=1.2)
            entries.append((line, labels.name(driver.variable)))
        axes.set_ylim(bottom=0)
        _finish(figure, axes, runs, Scale(labels.say("history.share_axis"), "share"), entries, labels)

    title = labels.say("history.title.drivers", name=labels.phrase(largest[0].variable))
    return Plot(title, labels.say("history.look_drivers"), draw)


def _finish(
    figure: "Figure",
    axes: "Axes",
    runs: Sequence[Run],
    scale: Scale,
    entries: list[Entry],
    labels: PlotLabels,
) -> None:
    changes = _mark_changes(axes, runs, labels)
    label_sequence(axes, [day(run) for run in runs])
    set_y(axes, scale)
    legend(figure, [*entries, *changes])


def _answers(series: Series, labels: PlotLabels) -> Plot:
    runs = series.runs
    x = np.arange(float(len(runs)))
    estimates, low, high = size_columns(map(reliable_estimate, runs))
    if series.scale == "percent" or labels.is_yes_no:
        scale = Scale(labels.say("history.axis"), "percent" if series.scale == "percent" else "share")
    else:
        scale = Scale(labels.names.with_unit(labels.say("history.axis"), labels.names.response_unit))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        if len(runs) > MOST_APART:
            band(axes, x, low, high)
            axes.plot(x, estimates, color=BLUE, linewidth=1)
        else:
            bars(axes, x, low, high, color=BLUE)
        entries = _mark_verdicts(axes, runs, estimates, labels)
        axes.set_ylim(axes.get_ylim())  # zero is shown only if it is near
        axes.axhline(0, color=MUTED, linewidth=0.8)
        _finish(figure, axes, runs, scale, entries, labels)

    title = labels.say("history.title.answer", question=question(labels.writer, series))
    return Plot(title, labels.say("history.look"), draw)


def _mark_verdicts(axes: "Axes", runs: Sequence[Run], y: Floats, labels: PlotLabels) -> list[Entry]:
    verdicts = np.array([_chart_verdict(run) for run in runs])
    entries: list[Entry] = []
    for verdict in VERDICTS:
        own = np.where(verdicts == verdict, y, np.nan)
        entries += _markers(axes, own, verdict, labels.say(f"history.key.{verdict}"))
    return entries


def _markers(axes: "Axes", y: Floats, verdict: str, name: str) -> list[Entry]:
    """On the runs that have a value. Among very many runs, only what is amiss is marked."""
    x, is_crowded = np.flatnonzero(np.isfinite(y)), len(y) > MOST_APART
    if not len(x) or (is_crowded and verdict == "fine"):
        return []
    marker, color = VERDICTS[verdict]
    (markers,) = axes.plot(x, y[x], marker, color=color, markersize=2.5 if is_crowded else 5)
    return [(markers, name)]


def _chart_verdict(run: Run) -> str:
    if run.has_failed:
        return "failed"
    return "warned" if run.warnings else "fine"


def _mark_changes(axes: "Axes", runs: Sequence[Run], labels: PlotLabels) -> list[Entry]:
    """A line just before each run that has other settings, or other software."""
    config = [place - 0.55 for place, run in enumerate(runs) if run.config_changed]
    software = [place - 0.45 for place, run in enumerate(runs) if run.software_changed]
    entries: list[Entry] = []
    for key, places, dashes in (("config", config, "--"), ("software", software, ":")):
        lines = [axes.axvline(x, color=MUTED, linewidth=0.8, linestyle=dashes) for x in places[-MOST_MARKED:]]
        if lines:
            entries.append((lines[0], labels.say(f"history.key.{key}")))
    return entries
