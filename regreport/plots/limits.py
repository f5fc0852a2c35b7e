"""Page 1's chart for a criterion that is not met: the result beside its limit."""

from typing import TYPE_CHECKING

from regreport.features.criteria import presentation as criteria
from regreport.features.criteria.records import Requirement
from regreport.plots.differences import answer_requirements
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, legend, note
from regreport.plots.scales import Scale, set_x
from regreport.plots.style import AMBER, BLUE, INK, Plot
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HEIGHT = 50  # mm


def missed_limit(results: Results, labels: PlotLabels) -> Plot | None:
    """Of the first that page 1 gives in numbers, unless the answer's own chart shows that limit."""
    w, answer = labels.writer, results.answer
    if w.reliability.withheld_by or w.reliability.departs_from_forecast:
        return None
    failed = (each for each in results.criteria if not each.passed and not each.undermined_by)
    for requirement in (each for criterion in failed for each in criterion.requirements if not each.passed):
        if answer and results.goal == "effect" and requirement in answer_requirements(results, answer):
            return None
        said = criteria.told(w, requirement)
        if said and requirement.value is not None:
            return _plot(requirement, requirement.value, said, labels)
    return None


def _plot(requirement: Requirement, value: float, said: criteria.Told, labels: PlotLabels) -> Plot:
    sized, is_share = said.sized, criteria.is_share(requirement.quantity)
    size = sized.size if sized and not requirement.quantity.absolute else None
    factor = sized.factor if sized else 1
    limit = factor * requirement.limit
    scale = Scale(labels.opening(said.quantity.rstrip(",")), "share" if is_share else "amount")
    if sized and size:  # the axis holds the whole range, of which the quantity is one point
        unit = labels.say("points_unit") if sized.in_points else sized.unit
        scale = Scale(labels.names.with_unit(labels.say("criterion.axis"), unit), "amount")

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        entries: list[Entry] = []
        if size and size.ci_low is not None and size.ci_high is not None:
            (bar,) = axes.plot([factor * size.ci_low, factor * size.ci_high], [0, 0], color=BLUE, linewidth=2)
            (dot,) = axes.plot(factor * size.estimate, 0, "o", color=BLUE, markersize=6)
            entries += [(dot, labels.say("criterion.estimate")), (bar, labels.say("criterion.range"))]
        else:
            axes.barh(0, factor * value, height=0.12, color=BLUE)
        axes.plot(factor * value, 0, "|", color=INK, markersize=14, markeredgewidth=1.6)
        note(axes, factor * value, 0.25, said.value)
        rule = axes.axvline(limit, color=AMBER, linewidth=1.6)
        axes.margins(x=0.15)
        axes.set(xlim=axes.get_xlim(), ylim=(-1, 1), yticks=[])
        left, right = axes.get_xlim()
        if requirement.relation not in ("==", "!="):
            ruled_out = left if requirement.relation.startswith(">") else right
            axes.axvspan(limit, ruled_out, facecolor=(AMBER, 0.12), linewidth=0, zorder=0)
        set_x(axes, scale)
        legend(figure, [*entries, (rule, labels.say("criterion.required", demand=said.demand))])

    title = labels.say("criterion.title.missed", quantity=said.quantity)
    return Plot(title, labels.say("criterion.look"), draw, HEIGHT)
