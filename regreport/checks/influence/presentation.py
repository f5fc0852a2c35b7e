"""Influence in the report: the lesson on Cook's distance, the most influential rows, the leverage plot."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.plots.labels import PlotLabels
from regreport.plots.marks import legend, ring, scatter
from regreport.plots.residuals import verdict_title
from regreport.plots.scales import Scale, set_x, set_y
from regreport.plots.style import AMBER, HALF_HEIGHT, HALF_WIDTH, MUTED, Plot
from regreport.report.blocks import Block, Calculation, Number, Paragraph, Table, Text, minor
from regreport.report.writer import Blocks, Writer
from regreport.results.checks import InfluentialRow
from regreport.results.plot_data import Cloud, PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_ROWS = 5


def blocks(w: Writer) -> Blocks:
    if w.results.verdicts["influence"].status in ("warning", "serious"):
        yield minor(w.picture("leverage"))
        yield minor(_influential_rows(w))


def lessons(w: Writer) -> Blocks:
    for row in w.results.influence.rows:
        if row.cooks_distance is not None:
            yield _influence_lesson(w, row, row.cooks_distance)
            break


def _influential_rows(w: Writer) -> Table | None:
    rows = w.results.influence.rows[:MOST_ROWS]
    if not rows:
        return None
    lines = [
        [
            row.name,
            w.number(row.residual),
            w.share(row.leverage),
            w.number(row.studentized, 3),
            w.number(row.cooks_distance, 3),
        ]
        for row in rows
    ]
    dash = w.dash_note("checks.influence.undefined", lines)
    columns = [Text("row"), *map(Number, ("residual", "leverage", "studentized", "cooks_distance"))]
    return w.table(w.say("checks.influence.caption"), columns, lines, dash)


def _influence_lesson(w: Writer, row: InfluentialRow, distance: float) -> Block:
    fit, influence = w.results.fit, w.results.influence
    values = {
        "e": row.residual,
        "h": row.leverage,
        "k": fit.n - fit.df_resid,
        "df": fit.df_resid,
        "sse": fit.ss_residual,
        "mse": w.results.working.ms_residual,
    }
    worked: list[Calculation | Paragraph] = [
        w.paragraph("checks.influence.here", row=row.name),
        w.work("D", "e**2 * h / (k * mse * (1 - h)**2)", distance, 3, **values),
    ]
    meaning = []
    if influence.rows[0].cooks_distance is None:
        meaning.append(w.say("checks.influence.unmeasured", row=influence.rows[0].name))
    sizes = {"distance": distance, "leverage": row.leverage, "mean": influence.mean_leverage}
    meaning.append(w.say("checks.influence.meaning", row=row.name, **sizes))
    if row.studentized is not None:
        pattern = "e / sqrt((1 - h) * (sse - e**2 / (1 - h)) / (df - 1))"
        worked.append(w.work("t", pattern, row.studentized, 3, **values))
        meaning.append(w.say("checks.influence.studentized", size=abs(row.studentized)))
    formulas = [
        "D = {e^2 h // k MSE (1 − h)^2},\u2003t = {e // s_{(i)} √(1 − h)},\u2003"
        "s_{(i)}^2 = {SSE − e^2 / (1 − h) // n − k − 1}"
    ]
    return w.lesson("checks.influence", formulas, worked, meaning)


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if plot_data.leverage:
        yield "leverage", _leverage(results, plot_data, plot_data.leverage, labels)


def _leverage(results: Results, plot_data: PlotData, points: Cloud, labels: PlotLabels) -> Plot:
    reach = max(2.5, 1.15 * float(np.abs(points.y).max()))
    dashed = zip(plot_data.cook_contours.items(), ("--", "-"), strict=True)
    contours = [(distance, line, dashes) for (distance, line), dashes in dashed if line.y.min() < reach]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, color=MUTED, linewidth=0.8)
        scatter(axes, points)
        ring(axes, labels.named_rows(points))
        entries = []
        for distance, contour, dashes in contours:
            branches = np.column_stack([contour.y, -contour.y])
            upper, _ = axes.plot(contour.x, branches, dashes, color=AMBER, linewidth=1)
            entries.append((upper, labels.say("key.cook", distance=distance)))
        left = points.x.min() / 1.3 if points.log_x else 0
        axes.set(xlim=(left, min(1.1 * points.x.max(), 1.04)), ylim=(-reach, reach))
        set_x(axes, labels.numeric_scale(labels.say("leverage.axis"), points.log_x))
        set_y(axes, Scale(labels.say("standardized_axis")))
        legend(figure, entries)

    has_undefined = any(row.cooks_distance is None for row in results.influence.rows)
    caption = labels.caption(
        labels.say("leverage.look"),
        labels.say("leverage.contours") if contours else "",
        labels.say("leverage.undefined") if has_undefined else "",
        points=points,
    )
    title = verdict_title("leverage", results.verdicts["influence"], labels)
    return Plot(title, caption, draw, HALF_HEIGHT, HALF_WIDTH)
