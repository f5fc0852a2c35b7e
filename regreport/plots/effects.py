"""The response along each predictor. With one predictor this is the fitted line."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.findings import undermining
from regreport.plots import off_scale
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, band, legend, ring, scatter
from regreport.plots.scales import Scale, name_columns, name_rows, set_x, set_y, text_width, wrapped
from regreport.plots.style import AMBER, BLUE, FONT_SIZE, GREEN, PURPLE, Plot
from regreport.report import phrases
from regreport.report.numbers import steady
from regreport.results.answer import Answer
from regreport.results.plot_data import (
    MOST_EFFECT_PLOTS,
    Band,
    Cloud,
    Curve,
    Density,
    EffectPlot,
    Line,
    PlotData,
)
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


# Curves differ in dash and marker too, so colour is never needed to tell them apart.
GROUP_STYLES = ((BLUE, "-", "o"), (AMBER, "--", "s"), (GREEN, ":", "^"), (PURPLE, "-.", "D"))
MOST_LEVELS, MOST_LEVELS_SMALL = 10, 7
MARGIN = 0.02  # of an axis, beyond the values that are possible
MOST_HELD = 3  # predictors whose values a caption lists
FOCUS_HEIGHT, PANEL_HEIGHT, TALLEST = 92, 45, 215  # mm


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    effects = drawable(plot_data)
    is_sum_of_lags = bool(results.answer and results.answer.lags)
    is_only_one = len(effects) == 1 and not is_sum_of_lags
    if is_only_one or (effects and _is_of_answer(effects[0], results.answer)):
        focus = effects.pop(0)
        if not plot_data.gap:  # which shows the same levels along the same moderator
            yield "effect", focus_plot(results, focus, labels)
            effects = [effect for effect in effects if not _mirrors(effect, focus)]
    if effects:
        is_cut = len(plot_data.effects) == MOST_EFFECT_PLOTS < len(labels.names.predictors)
        yield "other_effects", _small_multiples(effects, is_cut, labels)


def _mirrors(effect: EffectPlot, other: EffectPlot) -> bool:
    """Whether the two show one interaction, with their roles swapped."""
    return effect.variable in other.curves[0].group and other.variable in effect.curves[0].group


def drawable(plot_data: PlotData) -> list[EffectPlot]:
    return [effect for effect in plot_data.effects if _estimates(effect).size]


def _is_of_answer(effect: EffectPlot, answer: Answer | None) -> bool:
    return answer is not None and effect.variable == answer.variable


def focus_plot(results: Results, effect: EffectPlot, labels: PlotLabels, is_brief: bool = False) -> Plot:
    """`is_brief` keeps the caption to what page 1 has room for."""
    if labels.is_yes_no:  # its rows all lie at 0 and 1, and no single row lies in a band
        curves = [replace(curve, prediction=None) for curve in effect.curves]
        effect = replace(effect, points=None, curves=curves)
    if not _is_bent(results, effect, labels):
        effect = replace(effect, local_average=None)
    title = _title(results, effect, labels)
    if is_brief:
        effect = _without_lone_levels(effect, labels)
        effect = replace(effect, points=effect.points and labels.ringed_for_page_one(effect.points))
        effect = replace(
            effect, curves=[_without_idle_ranges(each, results, labels) for each in effect.curves]
        )
    effect, far = _without_far_rows(_with_few_levels(effect, MOST_LEVELS), results)
    caption = [
        _what_is_drawn(effect, labels),
        labels.say("effect.looks_bent") if _looks_bent(results, effect) else "",
        *_levels_left_out(effect, labels),
        off_scale.caption(far, labels),
    ]
    if is_brief:
        text = labels.caption(*caption, points=effect.points)
    else:
        typical = labels.say("effect.median") if results.model.response.transform else ""
        text = labels.caption(*caption, _held(effect, labels), typical, points=effect.points)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        scale = labels.response_scale(effect.log_y)
        if effect.points and _is_adjusted(effect, labels):  # which can take them where no row lies
            scale = replace(scale, label=labels.say("effect.adjusted_axis", label=scale.label))
        legend(figure, _draw_effect(axes, effect, scale, labels))
        off_scale.mark(axes, far, labels)
        if not (effect.levels or effect.log_y or far):
            _keep_to_possible_values(axes, effect, labels)

    return Plot(title, text, draw, FOCUS_HEIGHT)


def _keep_to_possible_values(axes: "Axes", effect: EffectPlot, labels: PlotLabels) -> None:
    """A straight line and its band can run below zero or above 100%, where no row lies."""
    low, high = axes.get_ylim()
    if not labels.are_possible(low) and not (effect.points and effect.points.y.min(initial=0) < 0):
        low = max(low, -MARGIN * high)
    axes.set_ylim(low, min(high, 1 + MARGIN) if labels.is_yes_no else high)


def rows_plot(results: Results, effect: EffectPlot, labels: PlotLabels) -> Plot:
    """For rows that decide the answer. They can make the line's band so wide that it flattens them."""
    if effect.points and not effect.levels:
        bare = [replace(curve, confidence=None, prediction=None) for curve in effect.curves]
        effect = replace(effect, curves=bare)
    return focus_plot(results, effect, labels, is_brief=True)


def _looks_bent(results: Results, effect: EffectPlot) -> bool:
    answer = results.answer if _is_of_answer(effect, results.answer) else None
    is_straight = answer and answer.kind == "step" and answer.is_coefficient and not answer.joint_test
    return bool(is_straight and effect.log_x and not results.model.response.transform)


def _is_bent(results: Results, effect: EffectPlot, labels: PlotLabels) -> bool:
    """Whether page 1 warns of a curve that the line misses, and this plot can show it."""
    label = labels.names.term(effect.variable)
    is_hinted = results.reliability and any(each.reason == "may_bend" for each in results.reliability.doubts)
    return bool(is_hinted) or any(
        finding.statement.key != "findings.curvature.moves"
        and (not effect.held or label in str(finding.statement.facts.get("name", "")))
        for finding in undermining(results.findings, "shape")
    )


def _without_idle_ranges(curve: Curve, results: Results, labels: PlotLabels) -> Curve:
    """Where nobody asked for predictions, ranges distract if they are impossible or ignore what was found."""
    ranges = curve.prediction
    if results.is_applied:
        return curve
    if _has_odd_band(results):
        return replace(curve, prediction=None, confidence=None)
    is_sound = (
        ranges
        and results.model.covariance == "classical"
        and labels.are_possible(ranges.low.min(), ranges.high.max())
    )
    return curve if is_sound else replace(curve, prediction=None)


def _has_odd_band(results: Results) -> bool:
    """Clusters with levels of their own pinch it to a point, and a wandering level makes it lumpy."""
    answer, facts = results.answer, results.model.covariance_facts
    if answer is None or answer.level is not None:
        return False
    is_pinched = not set(answer.adjusted_for).isdisjoint([facts.get("cluster"), *results.config.clusters])
    return is_pinched or "order_by" in facts


def _without_far_rows(effect: EffectPlot, results: Results) -> tuple[EffectPlot, Cloud | None]:
    if effect.levels or effect.points is None or results.plot_data is None:
        return effect, None
    near, far = off_scale.set_apart(
        effect.points, off_scale.is_far(effect.points, results.plot_data, effect.log_y)
    )
    return replace(effect, points=near), far


def _small_multiples(effects: Sequence[EffectPlot], is_cut: bool, labels: PlotLabels) -> Plot:
    widest = max(effects, key=lambda effect: steady(float(np.ptp(_estimates(effect)))))
    bare = (replace(effect, points=None, local_average=None) for effect in effects)
    effects = [_with_few_levels(effect, MOST_LEVELS_SMALL) for effect in bare]
    heights = np.concatenate([_heights(effect) for effect in effects])
    response = labels.response_scale(bool(labels.log_base))
    columns = min(len(effects), 2 if len(effects) <= 4 else 3)
    rows = math.ceil(len(effects) / columns)

    def draw(figure: "Figure") -> None:
        for index, effect in enumerate(effects):
            axes = figure.add_subplot(rows, columns, index + 1)
            entries = _draw_effect(axes, effect, response, labels, span=(heights.min(), heights.max()))
            is_upright = not axes.yaxis_inverted()
            if index % columns and is_upright and not figure.axes[index - 1].yaxis_inverted():
                axes.set_ylabel("")  # its neighbour's serves
                axes.tick_params(labelleft=False)
            if len(effect.curves) > 1:
                names = [wrapped(label, 0.7 * axes.bbox.width, most_lines=1) for _, label in entries]
                axes.legend([handle for handle, _ in entries], names, loc="lower left", bbox_to_anchor=(0, 1))

    name = labels.phrase(widest.variable)
    low, high = float(_estimates(widest).min()), float(_estimates(widest).max())
    if len(effects) > 1:
        title = labels.say("other_effects.title.widest", name=name)
    elif labels.are_possible(low, high):
        title = labels.say("other_effects.title.only", name=name, **labels.span(low, high))
    else:
        title = labels.say("effect.title.plain", predictor=name)
    caption = labels.caption(
        labels.say("other_effects.look", count=len(effects)),
        labels.say("other_effects.cut") if is_cut else "",
        *(sentence for effect in effects for sentence in _levels_left_out(effect, labels)),
    )
    key_height = 4 * max(len(effect.curves) for effect in effects) - 4
    return Plot(title, caption, draw, min(max(rows * (PANEL_HEIGHT + key_height), 64), TALLEST))


def _title(results: Results, effect: EffectPlot, labels: PlotLabels) -> str:
    predictor = labels.phrase(effect.variable)
    answer = results.answer if _is_of_answer(effect, results.answer) else None
    if answer is None:
        is_lone = any(each.reason == "single_row" for each in results.unanswered)
        return labels.say("effect.title.single_row" if is_lone else "effect.title.plain", predictor=predictor)
    if effect.local_average:
        return labels.say(f"effect.title.{'bends' if undermining(results.findings, 'shape') else 'may_bend'}")
    if answer.status == "unreliable":
        return labels.say("effect.title.unreliable", predictor=predictor)
    if labels.writer.results.is_untested(answer):
        return labels.say("untested")
    for reservation in answer.reservations:
        if reservation.kind in ("varies", "reverses") and reservation.variable in effect.curves[0].group:
            moderator = labels.phrase(reservation.variable or "")
            return labels.say("effect.title.depends", predictor=predictor, moderator=moderator)
    is_clear_curve = not effect.levels and answer.joint_test is not None and answer.joint_test.significant
    if (answer.status == "unclear" or answer.significant is False) and not is_clear_curve:
        is_seen = any(each.scenario == "classical" and each.flips for each in answer.retests)
        return labels.say(f"effect.title.{'may_be_chance' if is_seen else 'unclear'}", predictor=predictor)
    finding = _comparison(effect, labels) if effect.levels else _course(effect, answer, labels)
    return (
        labels.say("fragile", finding=finding)
        if answer.status == "fragile" and not answer.resizing_retest
        else finding
    )


def _comparison(effect: EffectPlot, labels: PlotLabels) -> str:
    if len(effect.levels or ()) == 2:
        return labels.say("effect.title.two_groups")
    ends = _with_few_levels(_without_lone_levels(effect, labels), 2).levels or [""]
    if len(effect.curves) > 1 or len(ends) < 2:
        return labels.say("effect.title.plain", predictor=labels.phrase(effect.variable))
    heights = dict(zip(effect.levels or (), effect.curves[0].line.y, strict=True))
    lowest, highest = (labels.level(effect.variable, each) for each in sorted(ends, key=heights.__getitem__))
    return labels.say("effect.title.ends", highest=highest, lowest=lowest)


def _course(effect: EffectPlot, answer: Answer, labels: PlotLabels) -> str:
    predictor = labels.phrase(effect.variable)
    if len(effect.curves) > 1:
        return _direction(answer, answer.estimate > 0, "on_average", labels)
    y = _estimates(effect)
    edge = int(phrases.EDGE * len(y))
    steps = np.diff(y[edge : len(y) - edge])
    directions = np.sign(steps[np.abs(steps) > 1e-9 * np.ptp(y)])
    turns = np.count_nonzero(np.diff(directions))
    is_slope_in_doubt = not turns and answer.status == "unclear"  # though the curve as a whole is clear
    if turns > 1 or not len(directions) or is_slope_in_doubt:
        return labels.say("effect.title.plain", predictor=predictor)
    if turns == 1:
        shape = "peak" if directions[0] > 0 else "trough"
        return labels.say(f"effect.title.{shape}", predictor=predictor)
    return _direction(
        answer, directions[0] > 0, "adjusted" if _is_adjusted(effect, labels) else "on_average", labels
    )


def _direction(answer: Answer, rises: bool, basis: str, labels: PlotLabels) -> str:
    if phrases.period(labels.writer, answer):
        return labels.say(f"effect.title.{'rose' if rises else 'fell'}_over_time")
    way = "rises" if rises else "falls"
    return labels.say(f"effect.title.{way}_{basis}", predictor=labels.phrase(answer.variable))


def _is_adjusted(effect: EffectPlot, labels: PlotLabels) -> bool:
    return bool(effect.held or labels.writer.results.absorbed)


def _what_is_drawn(effect: EffectPlot, labels: PlotLabels) -> str:
    dots = ""
    if effect.points:
        dots = labels.say("effect.adjusted_rows" if _is_adjusted(effect, labels) else "effect.rows")
    if not effect.curves[0].confidence:
        return dots
    if effect.levels:
        is_transformed = labels.writer.results.model.response.transform
        key = "bars_of_several" if len(effect.curves) > 1 else "bars_typical" if is_transformed else "bars"
        return labels.caption(dots, labels.say(f"effect.{key}"))
    return labels.caption(dots, labels.say("effect.band", count=len(effect.curves)))


def _held(effect: EffectPlot, labels: PlotLabels) -> str:
    if len(effect.held) > MOST_HELD:
        return labels.say("effect.held_many", count=len(effect.held))
    return labels.say("effect.held", settings=labels.names.point(effect.held)) if effect.held else ""


def _levels_left_out(effect: EffectPlot, labels: PlotLabels) -> Iterator[str]:
    drawn = {effect.variable: len(effect.levels or ())}
    drawn |= dict.fromkeys(effect.curves[0].group, len(effect.curves))
    for variable, count in drawn.items():
        total = len(labels.variables[variable].level_counts) if variable in labels.variables else 0
        if 0 < count < total:
            yield labels.say("effect.cut", count=count, total=total, name=labels.phrase(variable))


def _estimates(effect: EffectPlot) -> Floats:
    y = np.concatenate([curve.line.y for curve in effect.curves])
    return y[np.isfinite(y)]


def _heights(effect: EffectPlot) -> Floats:
    bands = [curve.confidence for curve in effect.curves if curve.confidence]
    limits = [limit for band in bands for limit in (band.low, band.high)]
    heights = np.concatenate([_estimates(effect), *limits])
    return heights[np.isfinite(heights)]


def _with_few_levels(effect: EffectPlot, most: int) -> EffectPlot:
    """Of too many levels, the highest and the lowest, in that order and without their rows."""
    if not effect.levels or len(effect.levels) <= most:
        return effect
    known = np.flatnonzero(np.isfinite(effect.curves[0].line.y))
    heights = [steady(height) for height in effect.curves[0].line.y[known]]
    ranked = known[np.argsort(np.negative(heights), kind="stable")]
    if len(ranked) > most:
        ranked = np.append(ranked[: most - most // 2], ranked[-(most // 2) :])
    return _at_levels(effect, ranked)


def _without_lone_levels(effect: EffectPlot, labels: PlotLabels) -> EffectPlot:
    """Page 1 gives no estimate that rests on a single row."""
    counts = labels.names.levels(effect.variable)
    kept = [index for index, level in enumerate(effect.levels or ()) if counts.get(level) != 1]
    if effect.levels and 0 < len(kept) < len(effect.levels):
        effect = _at_levels(effect, np.array(kept))
    curves = [
        curve
        for curve in effect.curves
        if all(labels.names.levels(name).get(str(level)) != 1 for name, level in curve.group.items())
    ]
    return replace(effect, curves=curves or effect.curves)


def _at_levels(effect: EffectPlot, kept: Integers) -> EffectPlot:
    levels = effect.levels or []
    curves = [
        replace(
            curve,
            line=Line(np.arange(float(len(kept))), curve.line.y[kept]),
            confidence=curve.confidence and Band(curve.confidence.low[kept], curve.confidence.high[kept]),
        )
        for curve in effect.curves
    ]
    return replace(effect, levels=[levels[index] for index in kept], curves=curves, points=None)


def _draw_effect(
    axes: "Axes", effect: EffectPlot, response: Scale, labels: PlotLabels, span: tuple[float, ...] = ()
) -> list[Entry]:
    """The response's axis takes in `span`, so that several panels can share one scale."""
    levels = effect.levels or []
    widest = max(map(text_width, levels), default=0)
    lies_down = len(levels) * (widest + FONT_SIZE) > axes.bbox.width  # the names would not fit side by side
    entries = _level_means(axes, effect, labels, lies_down) if levels else _curves(axes, effect, labels)
    if lies_down:
        axes.update_datalim([(height, 0) for height in span], updatey=False)
        share = name_rows(axes, levels, labels.with_unit(effect.variable))
        set_x(axes, response, share)
        return entries
    axes.update_datalim([(0, height) for height in span], updatex=False)
    if levels:
        name_columns(axes, levels, labels.with_unit(effect.variable))
    else:
        set_x(axes, labels.scale(effect.variable, effect.log_x))
    set_y(axes, response)
    return entries


def _group_labels(effect: EffectPlot, labels: PlotLabels) -> Iterator[str]:
    for curve in effect.curves:
        if not curve.group:
            yield ""
        for variable, value in curve.group.items():
            is_level = isinstance(value, str) and not labels.names.is_date(variable)
            yield labels.level(variable, str(value)) if is_level else labels.names.point(curve.group)


def _curves(axes: "Axes", effect: EffectPlot, labels: PlotLabels) -> list[Entry]:
    if effect.points:
        scatter(axes, effect.points, faint=bool(effect.held))
        ring(axes, labels.named_rows(effect.points))
    entries: list[Entry] = []
    groups = zip(effect.curves, _group_labels(effect, labels), GROUP_STYLES, strict=False)
    for curve, label, (color, dashes, _) in groups:
        x = curve.line.x
        if curve.confidence:
            band(axes, x, curve.confidence.low, curve.confidence.high, color, 0.14 if curve.group else 0.22)
        (line,) = axes.plot(x, curve.line.y, color=color, linestyle=dashes)
        if curve.prediction and effect.points:
            low = curve.prediction.low
            if effect.log_y:  # near the foot of a log axis, the lower limit runs off towards zero
                low = np.where(low > effect.points.y.min() / 2, low, np.nan)
            edge, _ = axes.plot(x, np.column_stack([low, curve.prediction.high]), "--", color=color, lw=0.8)
            entries += [(line, labels.say("key.fit")), (edge, labels.say("key.prediction"))]
        else:
            entries.append((line, label))
    if average := effect.local_average:
        (running,) = axes.plot(average.x, average.y, "-.", color=AMBER, linewidth=1.8)
        entries = [(entries[0][0], labels.say("key.fit")), (running, labels.say("key.average")), *entries[1:]]
    return entries


def _level_means(axes: "Axes", effect: EffectPlot, labels: PlotLabels, lies_down: bool) -> list[Entry]:
    def oriented(level: Floats, height: Floats) -> tuple[Floats, Floats]:
        return (height, level) if lies_down else (level, height)

    if effect.points:
        points = _transposed(effect.points) if lies_down else effect.points
        scatter(axes, points, faint=True)
        ring(axes, labels.named_rows(points))
    entries: list[Entry] = []
    groups = zip(effect.curves, _group_labels(effect, labels), GROUP_STYLES, strict=False)
    for index, (curve, label, (color, _, marker)) in enumerate(groups):
        x = curve.line.x + 0.2 * (index - (len(effect.curves) - 1) / 2)
        if effect.points:  # beside the rows, which would hide it
            x = x + 0.26
        if interval := curve.confidence:
            ends = oriented(np.array([x, x]), np.array([interval.low, interval.high]))
            cap = "|" if lies_down else "_"  # which shows even where the dot hides the bar
            axes.plot(*ends, color=color, linewidth=1.8, solid_capstyle="butt", marker=cap, markersize=11)
        entries.append((axes.plot(*oriented(x, curve.line.y), marker, color=color)[0], label))
    return entries


def _transposed(points: Cloud) -> Cloud:
    density = points.density
    if density:
        density = Density(density.counts.T, density.y_edges, density.x_edges)
    return Cloud(points.y, points.x, density, [(name, y, x) for name, x, y in points.named], points.rows)
