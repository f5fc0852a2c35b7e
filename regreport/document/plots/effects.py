"""The response along each predictor. With one predictor this is the fitted line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.document.numbers import steady
from regreport.document.plots import lettering
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Curve, Mark, Markers, Points, Strokes, Symbol, ribbon
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import (
    AMBER,
    BLUE,
    DASH_DOT,
    DASHED,
    DOTTED,
    GREEN,
    PURPLE,
    SMALL_SIZE,
    Dashes,
)
from regreport.results import Results
from regreport.results.answer import Answer
from regreport.results.drawings import MOST_EFFECT_PLOTS, Band, Cloud, Density, Drawings, EffectPlot, Line

# Curves differ in dash and marker too, so colour is never needed to tell them apart.
GROUP_STYLES: tuple[tuple[str, Dashes, Symbol], ...] = (
    (BLUE, (), "circle"),
    (AMBER, DASHED, "square"),
    (GREEN, DOTTED, "triangle"),
    (PURPLE, DASH_DOT, "diamond"),
)
PHONE_ROOM, SMALL_ROOM = 195, 85  # points across a plot on a phone, and across one of several panels
MOST_LEVELS, MOST_LEVELS_SMALL = 10, 7
MOST_HELD = 3  # predictors whose values a caption lists
HEIGHT, SMALL_HEIGHT = 54, 40


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    effects = drawable(drawings)
    is_sum_of_lags = bool(results.answer and results.answer.lags)
    is_only_one = len(effects) == 1 and not is_sum_of_lags
    if is_only_one or (effects and _is_of_answer(effects[0], results.answer)):
        focus = effects.pop(0)
        if not drawings.gap:  # which shows the same levels along the same moderator
            yield "effect", focus_plot(results, focus, labels)
            effects = [effect for effect in effects if not _mirrors(effect, focus)]
    if effects:
        is_cut = len(drawings.effects) == MOST_EFFECT_PLOTS < len(labels.names.predictors)
        yield "other_effects", _small_multiples(effects, is_cut, labels)


def _mirrors(effect: EffectPlot, other: EffectPlot) -> bool:
    """Whether the two show one interaction, with their roles swapped."""
    return effect.variable in other.curves[0].group and other.variable in effect.curves[0].group


def drawable(drawings: Drawings) -> list[EffectPlot]:
    return [effect for effect in drawings.effects if _estimates(effect).size]


def _is_of_answer(effect: EffectPlot, answer: Answer | None) -> bool:
    return answer is not None and effect.variable == answer.variable


def focus_plot(results: Results, effect: EffectPlot, labels: Labels, is_brief: bool = False) -> Plot:
    """`is_brief` keeps the caption to what page 1 has room for."""
    if labels.is_yes_no:  # its rows all lie at 0 and 1, and no single row lies in a band
        curves = [replace(curve, prediction=None) for curve in effect.curves]
        effect = replace(effect, points=None, curves=curves)
    is_sound = results.answer is not None and results.answer.status in ("clear", "unclear")
    if is_brief and is_sound and effect.points:  # rings would cast a doubt that the answer does not have
        effect = replace(effect, points=replace(effect.points, named=[]))
    title = _title(results, effect, labels)
    if is_brief:
        effect = _without_lone_levels(effect, labels)
    effect = _with_few_levels(effect, MOST_LEVELS)
    caption = [_what_is_drawn(effect, labels), *_levels_left_out(effect, labels)]
    if is_brief:
        text = labels.caption(*caption, points=effect.points)
    else:
        typical = labels.say("effect.median") if results.model.response.transform else ""
        text = labels.caption(*caption, _held(effect, labels), typical, points=effect.points)
    panel = _panel(effect, labels.response_axis(effect.log_y), labels, PHONE_ROOM)
    return Plot(title, text, [panel], HEIGHT)


def _small_multiples(effects: Sequence[EffectPlot], is_cut: bool, labels: Labels) -> Plot:
    widest = max(effects, key=lambda effect: steady(float(np.ptp(_estimates(effect)))))
    effects = [_with_few_levels(replace(effect, points=None), MOST_LEVELS_SMALL) for effect in effects]
    heights = np.concatenate([_heights(effect) for effect in effects])
    response = replace(labels.response_axis(bool(labels.log_base)), includes=[heights.min(), heights.max()])
    room = SMALL_ROOM if len(effects) > 1 else PHONE_ROOM
    panels = [_panel(effect, response, labels, room) for effect in effects]
    has_key = any(len(effect.curves) > 1 for effect in effects)

    name = labels.phrase(widest.variable)
    if len(effects) > 1:
        title = labels.say("other_effects.title.widest", name=name)
    else:
        low, high = float(_estimates(widest).min()), float(_estimates(widest).max())
        title = labels.say("other_effects.title.only", name=name, **labels.span(low, high))
    caption = labels.caption(
        labels.say("other_effects.look", count=len(effects)),
        labels.say("other_effects.cut") if is_cut else "",
        *(sentence for effect in effects for sentence in _levels_left_out(effect, labels)),
    )
    return Plot(title, caption, panels, SMALL_HEIGHT + (10 if has_key else 0))


def _title(results: Results, effect: EffectPlot, labels: Labels) -> str:
    predictor = labels.phrase(effect.variable)
    answer = results.answer if _is_of_answer(effect, results.answer) else None
    if answer is None:
        is_lone = any(each.reason == "single_row" for each in results.unanswered)
        return labels.say("effect.title.single_row" if is_lone else "effect.title.plain", predictor=predictor)
    if answer.status == "unreliable":
        return labels.say("effect.title.unreliable", predictor=predictor)
    for reservation in answer.reservations:
        if reservation.kind in ("varies", "reverses") and reservation.variable in effect.curves[0].group:
            moderator = labels.phrase(reservation.variable or "")
            return labels.say("effect.title.depends", predictor=predictor, moderator=moderator)
    is_clear_curve = not effect.levels and answer.joint_test is not None and answer.joint_test.significant
    if (answer.status == "unclear" or answer.significant is False) and not is_clear_curve:
        return labels.say("effect.title.unclear", predictor=predictor)
    finding = _comparison(effect, answer, labels) if effect.levels else _course(effect, answer, labels)
    return labels.say("fragile", finding=finding) if answer.status == "fragile" else finding


def _comparison(effect: EffectPlot, answer: Answer, labels: Labels) -> str:
    pair = [labels.level(effect.variable, level or "") for level in (answer.level, answer.reference)]
    higher, lower = pair if answer.estimate > 0 else pair[::-1]
    key = "higher" if len(effect.levels or ()) == 2 else "clearest_pair"
    return labels.say(f"effect.title.{key}", higher=higher, lower=lower)


def _course(effect: EffectPlot, answer: Answer, labels: Labels) -> str:
    predictor = labels.phrase(effect.variable)
    if len(effect.curves) > 1:
        way = "rises" if answer.estimate > 0 else "falls"
        return labels.say(f"effect.title.{way}_on_average", predictor=predictor)
    y = _estimates(effect)
    steps = np.diff(y)
    directions = np.sign(steps[np.abs(steps) > 1e-9 * np.ptp(y)])
    turns = np.count_nonzero(np.diff(directions))
    is_slope_in_doubt = not turns and answer.status == "unclear"  # though the curve as a whole is clear
    if turns > 1 or not len(directions) or is_slope_in_doubt:
        return labels.say("effect.title.plain", predictor=predictor)
    if turns == 1:
        shape = "peak" if directions[0] > 0 else "trough"
        return labels.say(f"effect.title.{shape}", predictor=predictor)
    way = "rises" if directions[0] > 0 else "falls"
    if effect.held:
        return labels.say(f"effect.title.{way}_adjusted", predictor=predictor)
    return labels.say(f"effect.title.{way}", predictor=predictor, **labels.span(float(y[0]), float(y[-1])))


def _what_is_drawn(effect: EffectPlot, labels: Labels) -> str:
    dots = ""
    if effect.points:
        dots = labels.say("effect.adjusted_rows" if effect.held else "effect.rows")
    if not effect.curves[0].confidence:
        return dots
    if effect.levels:
        return labels.caption(dots, labels.say("effect.bars"))
    return labels.caption(dots, labels.say("effect.band", count=len(effect.curves)))


def _held(effect: EffectPlot, labels: Labels) -> str:
    if len(effect.held) > MOST_HELD:
        return labels.say("effect.held_many", count=len(effect.held))
    return labels.say("effect.held", settings=labels.names.point(effect.held)) if effect.held else ""


def _levels_left_out(effect: EffectPlot, labels: Labels) -> Iterator[str]:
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


def _without_lone_levels(effect: EffectPlot, labels: Labels) -> EffectPlot:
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


def _panel(effect: EffectPlot, response: Axis, labels: Labels, room: float) -> Panel:
    if not effect.levels:
        return Panel(labels.axis(effect.variable, effect.log_x), response, list(_curves(effect, labels)))
    levels = Axis(labels.with_unit(effect.variable), names=effect.levels)
    widest = max(lettering.width(level, SMALL_SIZE) for level in effect.levels)
    lies_down = len(effect.levels) * (widest + SMALL_SIZE) > room  # the names would not fit side by side
    marks = list(_level_means(effect, labels, lies_down))
    return Panel(response, levels, marks) if lies_down else Panel(levels, response, marks)


def _group_labels(effect: EffectPlot, labels: Labels) -> Iterator[str]:
    for curve in effect.curves:
        if not curve.group:
            yield ""
        for variable, value in curve.group.items():
            is_level = isinstance(value, str) and not labels.names.is_date(variable)
            yield labels.level(variable, str(value)) if is_level else labels.names.point(curve.group)


def _curves(effect: EffectPlot, labels: Labels) -> Iterator[Mark]:
    if effect.points:
        yield Points(effect.points, faint=bool(effect.held))
    groups = zip(effect.curves, _group_labels(effect, labels), GROUP_STYLES, strict=False)
    for curve, label, (colour, dashes, _) in groups:
        x = curve.line.x
        if curve.confidence:
            yield ribbon(x, curve.confidence, colour, 0.14 if curve.group else 0.22)
        if curve.prediction and effect.points:
            # Near the foot of a log axis, the lower limit runs off towards zero.
            edge = Curve(x, curve.prediction.high, 0.7, DASHED, spanned=not effect.log_y)
            yield replace(edge, label=labels.say("key.prediction"))
            yield replace(edge, y=curve.prediction.low)
            label = labels.say("key.fit")
        yield Curve(x, curve.line.y, 1.5, dashes, colour=colour, label=label)
    if effect.points:
        yield from labels.ringed_rows(effect.points)


def _level_means(effect: EffectPlot, labels: Labels, lies_down: bool) -> Iterator[Mark]:
    def oriented(level: Floats, height: Floats) -> tuple[Floats, Floats]:
        return (height, level) if lies_down else (level, height)

    if effect.points:
        points = _transposed(effect.points) if lies_down else effect.points
        yield Points(points, faint=True)
        yield from labels.ringed_rows(points)
    groups = zip(effect.curves, _group_labels(effect, labels), GROUP_STYLES, strict=False)
    for index, (curve, label, (colour, _, symbol)) in enumerate(groups):
        x = curve.line.x + 0.2 * (index - (len(effect.curves) - 1) / 2)
        if band := curve.confidence:
            yield Strokes(oriented(x, band.low), oriented(x, band.high), 1.6, colour=colour)
        yield Markers(*oriented(x, curve.line.y), symbol, 4.4, colour=colour, label=label)


def _transposed(points: Cloud) -> Cloud:
    density = points.density
    if density:
        density = Density(density.counts.T, density.y_edges, density.x_edges)
    return Cloud(points.y, points.x, density, [(name, y, x) for name, x, y in points.named], points.rows)
