"""The plots of the lessons: what the fit explains, what it takes the rest to be, and what chance could do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Booleans, Floats
from regreport.plots import off_scale
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, bars, hollow, legend, note, ring, scatter
from regreport.plots.scales import Scale, set_x, set_y, wrapped
from regreport.plots.style import AMBER, BLUE, DARK_AMBER, HALF_WIDTH, INK, MUTED, WHITE, Plot
from regreport.report.numbers import MINUS, number
from regreport.results.plot_data import Bells, Cloud, PlotData, Split, TestDensity
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


VISIBLE, MAGNIFIED = 0.04, 0.25  # shares of the axis: the least that shows, and the most after magnifying
MOST_WITH_MISSES = 300  # rows; of more, only a few have their misses drawn
BELL_REACH = 0.1  # of the x axis
SPLIT_HEIGHT, BELLS_HEIGHT, DENSITY_HEIGHT = 84, 58, 44  # mm


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    yield "fitted_vs_mean", _fitted_against_mean(results, plot_data, labels)
    if plot_data.bells and not labels.is_yes_no:
        yield "bells", _bells(results, plot_data, plot_data.bells, labels)
    if plot_data.t_density:
        yield "t_density", _t_density(plot_data.t_density, results, labels)


def _is_along_fitted(results: Results) -> bool:
    return results.model.shape not in ("line", "origin_line")


def _across(results: Results, x: Floats, labels: PlotLabels) -> Floats:
    return labels.own_units(x) if _is_along_fitted(results) else x


def _x_scale(results: Results, split: Split, labels: PlotLabels) -> Scale:
    if _is_along_fitted(results):
        return labels.fitted_scale(split.points.log_x)
    column = results.coefficients[-1].name
    origin = labels.variables[column].origin if labels.names.is_date(column) else None
    days = (np.datetime64(origin) - np.datetime64("1970")) / np.timedelta64(1, "D") if origin else 0
    return replace(labels.scale(column, split.points.log_x), origin=float(days))


def _rows(results: Results, split: Split, labels: PlotLabels) -> Cloud:
    return labels.cloud_in_own_units(split.points, x=_is_along_fitted(results), y=True)


def _without_far_rows(
    results: Results, plot_data: PlotData, split: Split, labels: PlotLabels
) -> tuple[Split, Cloud | None]:
    """And those rows, ready to be marked off the scale."""
    near, far = off_scale.set_apart(
        split.points, off_scale.is_far(split.points, plot_data, split.points.log_y)
    )
    return replace(split, points=near), far and _rows(results, replace(split, points=far), labels)


def _draw_fit(axes: "Axes", results: Results, split: Split, labels: PlotLabels) -> Entry:
    x, y = split.line.x, split.line.y
    if split.points.log_x:  # where a straight line bends
        x = np.geomspace(x[0], x[-1], 60)
        y = np.interp(x, split.line.x, split.line.y)
    (line,) = axes.plot(_across(results, x, labels), labels.own_units(y), color=BLUE)
    return line, labels.say("key.fit")


def _magnification(split: Split, start: Floats, end: Floats) -> int:
    """A round factor that brings strokes too short to see into view; 1 for the others."""
    place = np.log if split.points.log_y else np.asarray
    longest, height = np.abs(place(end) - place(start)).max(), np.ptp(place(split.points.y))
    if not 1e-10 * height < longest < VISIBLE * height:
        return 1
    factors = (multiple * 10**power for power in range(10) for multiple in (1, 2, 5))
    return max(factor for factor in factors if factor * longest <= MAGNIFIED * height)


def _stretched(start: Floats, end: Floats, factor: float, is_log: bool) -> Floats:
    """Where strokes end that are drawn so many times as long."""
    return start * (end / start) ** factor if is_log else start + factor * (end - start)


def _fitted_against_mean(results: Results, plot_data: PlotData, labels: PlotLabels) -> Plot:
    split = plot_data.split
    x, observed, fitted = split.x, split.observed, split.fitted
    if results.fit.n <= MOST_WITH_MISSES:
        x, observed = split.points.x, split.points.y
        fitted = np.interp(x, split.line.x, split.line.y)
    split, far = _without_far_rows(results, plot_data, split, labels)
    points = _rows(results, split, labels)
    is_near = (observed >= split.points.y.min()) & (observed <= split.points.y.max()) | (far is None)
    factor = 1 if results.model.perfect or far else _magnification(split, fitted, observed)
    tips = _stretched(fitted, observed, factor, split.points.log_y)
    centred = "mean" if results.is_centred else "zero"
    level = "geometric_mean" if labels.log_base and results.is_centred else centred
    centre = plot_data.effects[0].centre if plot_data.effects else None

    def draw(figure: "Figure") -> None:
        panels = figure.subplot_mosaic("LR;BB", height_ratios=[13, 1])
        left, right = panels["L"], panels["R"]
        right.sharey(left)
        across, baseline = _across(results, x, labels), float(labels.own_units(split.baseline))
        width = 1.6 if len(x) <= 30 else 0.5

        def strokes(chosen: Booleans) -> tuple["Artist", "Artist"]:
            value, start, end = labels.own_units([observed[chosen], fitted[chosen], tips[chosen]])
            return (
                bars(left, across[chosen], baseline, value, color=MUTED, linewidth=width),
                bars(right, across[chosen], start, end, color=AMBER, linewidth=width),
            )

        total, miss = strokes(is_near)
        miss_label = labels.say("key.residual") if factor == 1 else labels.say("key.magnified", factor=factor)
        entries: list[Entry] = [
            (left.axhline(baseline, color=INK, linewidth=0.8, linestyle="--"), labels.say(f"key.{level}")),
            (total, labels.say("key.total")),
            _draw_fit(right, results, split, labels),
            (miss, miss_label),
        ]
        for axes, key in ((left, f"from_{centred}"), (right, "from_fit")):
            scatter(axes, points, faint=len(x) < results.fit.n)
            if len(x) < results.fit.n:
                axes.plot(
                    across[is_near], labels.own_units(observed[is_near]), "o", color=INK, markersize=3.5
                )
            axes.set_title(labels.say(f"split.{key}"))
            set_x(axes, _x_scale(results, split, labels))
        ring(right, labels.named_rows(points))
        if centre and not labels.names.is_date(plot_data.effects[0].variable):
            (diamond,) = right.plot(*centre, "D", color=BLUE, **hollow())
            entries.append((diamond, labels.say("key.centre")))
        set_y(left, labels.observed_scale(split.points.log_y))
        if far:
            off_scale.mark(right, far, labels)
            off_scale.draw_triangles(left, replace(far, named=[]), [""] * len(far.y), labels)
            strokes(~is_near)  # now that the scale is fixed, they run off it
        right.tick_params(labelleft=False)
        _sums_of_squares(panels["B"], results, labels)
        legend(figure, entries)

    caption = labels.caption(
        labels.say(f"split.{centred}"),
        labels.say("split.some", count=len(x)) if len(x) < results.fit.n else "",
        labels.say("split.magnified", factor=factor) if factor > 1 else "",
        labels.say("split.transformed", response=labels.names.response) if labels.log_base else "",
        labels.say("weighted") if results.model.weights else "",
        off_scale.caption(far, labels),
        points=points,
    )
    return Plot(
        labels.say(f"split.title.{centred}", share=results.fit.r_squared), caption, draw, SPLIT_HEIGHT
    )


def _sums_of_squares(axes: "Axes", results: Results, labels: PlotLabels) -> None:
    """One bar, SST, split into SSR and SSE."""
    fit = results.fit
    share = min(max(fit.r_squared, 0), 1)
    axes.barh(0, [share, 1 - share], left=[0, share], height=1, color=[BLUE, AMBER], edgecolor=WHITE)
    axes.set(xlim=(0, 1), ylim=(-0.5, 0.5), xticks=[], yticks=[], xlabel=" ")  # room for the words below
    axes.spines["bottom"].set_visible(False)
    axes.set_title(labels.say("split.total", sum=number(fit.ss_total, 4)), pad=3)
    explained = f"{labels.say('key.explained')}: SSR = {number(fit.ss_regression, 4)}"
    unexplained = f"{labels.say('key.residual')}: SSE = {number(fit.ss_residual, 4)}"
    for x, side, text, color in ((0, "left", explained, BLUE), (1, "right", unexplained, DARK_AMBER)):
        axes.text(x, -0.7, wrapped(text, 0.55 * axes.bbox.width), ha=side, va="top", color=color)


def _bells(results: Results, plot_data: PlotData, bells: Bells, labels: PlotLabels) -> Plot:
    unnamed = replace(plot_data.split, points=replace(plot_data.split.points, named=[]))
    split, far = _without_far_rows(results, plot_data, unnamed, labels)
    factor = _magnification(split, bells.mean, bells.mean + 3 * bells.sigma)
    z = np.linspace(-3, 3, 41)
    places = np.log if split.points.log_x else np.asarray
    values = np.exp if split.points.log_x else np.asarray
    reach = BELL_REACH * np.ptp(places(split.line.x))
    points = _rows(results, split, labels)

    level = "mean" if results.is_centred else "zero"
    if labels.log_base and results.is_centred:
        level = "geometric_mean"

    def draw(figure: "Figure") -> None:
        front, side = figure.subplots(1, 2, sharey=True, width_ratios=[2, 1])
        scatter(front, points, faint=True)
        fit = _draw_fit(front, results, split, labels)
        baseline = float(labels.own_units(split.baseline))
        outline = np.exp(-(z**2) / 2)
        free_from, drawn = -np.inf, 0
        for x, mean, sigma in sorted(zip(places(bells.x), bells.mean, bells.sigma, strict=True)):
            if x < free_from:
                continue
            free_from, drawn = x + reach, drawn + 1
            heights = mean + sigma * z
            if split.points.log_y:
                heights = np.maximum(heights, mean / 10)
            heights = labels.own_units(_stretched(mean, heights, factor, split.points.log_y))
            across = _across(results, values(x + reach * outline), labels)
            for axes, widths in ((front, across), (side, outline)):
                (bell,) = axes.fill(
                    widths, heights, facecolor=(AMBER, 0.3), edgecolor=DARK_AMBER, linewidth=0.7
                )
            centre, beside = float(labels.own_units(mean)), 1.1 + 0.15 * drawn
            side.plot([0, beside], [centre, centre], ":", color=MUTED, linewidth=0.7)
            between = bars(side, beside, baseline, centre, color=INK, linewidth=2)
        flat = side.axhline(baseline, color=INK, linewidth=0.8, linestyle="--")
        set_x(front, _x_scale(results, split, labels))
        set_y(front, labels.observed_scale(split.points.log_y))
        off_scale.mark(front, far, labels)
        front.set_title(labels.say("bells.front"))
        side.set(title=labels.say("bells.side"), xlim=(0, 1.9), xticks=[])
        entries = [(bell, "bell"), (between, "between"), (flat, level)]
        legend(figure, [fit, *((mark, labels.say(f"key.{key}")) for mark, key in entries)])

    title = labels.say("bells.title", ratio=number(results.working.f_classical or 0))
    caption = labels.caption(
        labels.say("bells.look", response=labels.names.response),
        labels.say("bells.weighted") if results.model.weights else "",
        labels.say("bells.magnified", factor=factor) if factor > 1 else "",
        off_scale.caption(far, labels),
        points=points,
    )
    return Plot(title, caption, draw, BELLS_HEIGHT)


def _t_density(drawn: TestDensity, results: Results, labels: PlotLabels) -> Plot:
    x, y = drawn.density.x, drawn.density.y
    nearest_critical = -drawn.critical if drawn.statistic < 0 else drawn.critical
    statistic = number(drawn.statistic, limits=[nearest_critical])
    critical = number(nearest_critical, limits=[drawn.statistic]).lstrip(MINUS)
    top = float(y.max())
    is_off_scale = not x[0] <= drawn.statistic <= x[-1]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.plot(x, y, color=BLUE)
        for sign in (1, -1):
            tail = sign * np.linspace(drawn.critical, x[-1], 30)
            shade = axes.fill_between(tail, np.interp(tail, x, y), facecolor=AMBER, linewidth=0)
            bars(axes, tail[0], 0, 0.25 * top, color=AMBER, linewidth=1)
        entries: list[Entry] = [(shade, labels.say("key.t_tail", critical=critical))]
        found = f"t = {statistic}"
        if is_off_scale:
            edge = float(np.clip(drawn.statistic, x[0], x[-1]))
            axes.plot(edge, 0.5 * top, ">" if edge == x[-1] else "<", color=INK, clip_on=False)
            note(axes, edge, 0.5 * top, found)
        else:
            entries.append((axes.axvline(drawn.statistic, color=INK, linewidth=1), found))
        axes.set(xlim=(x[0], x[-1]), ylim=(0, 1.08 * top), yticks=[], ylabel=labels.say("density_axis"))
        df = round(drawn.df, 1) if drawn.df % 1 else round(drawn.df)
        set_x(axes, Scale(labels.say("t.axis", df=df)))
        legend(figure, entries)

    side = "beyond" if drawn.significant else "within"
    title = labels.say(f"t.title.{side}", statistic=statistic, critical=critical)
    caption = labels.caption(
        labels.say("t.look", alpha=1 - results.model.confidence),
        labels.say("off_scale") if is_off_scale else "",
    )
    return Plot(title, caption, draw, DENSITY_HEIGHT, HALF_WIDTH)
