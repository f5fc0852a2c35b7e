"""The coordinates behind the plots."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from regreport.checks.structure import DetectedStructure
from regreport.contrasts.answer import Questions
from regreport.contrasts.grid import ReferenceGrid
from regreport.engine.tasks import Later, start
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.plot_data import diagnostics, teaching
from regreport.plot_data.effects import effect_plots, gap
from regreport.results.plot_data import MOST_EFFECT_PLOTS, PlotData

T = TypeVar("T")


async def make_plot_data(
    grid: ReferenceGrid,
    structure: DetectedStructure,
    marked: Awaitable[FittedBatch],
    questions: Awaitable[Questions],
    every_figure: bool,
) -> PlotData:
    """One pass finds the plots' ranges and the next their densities. `marked` gives the rows to name."""
    study = grid.study

    def of_residuals(
        draw: Callable[[Study, Awaitable[FittedBatch]], Coroutine[Any, Any, T]],
    ) -> Later[T | None]:
        return start(_nothing() if study.fit.is_perfect else draw(study, marked))

    split = start(teaching.split(study, marked))
    residuals = of_residuals(diagnostics.residuals)
    scale_location = of_residuals(diagnostics.scale_location)
    quantiles = of_residuals(diagnostics.quantiles)
    leverage = of_residuals(diagnostics.leverage)
    time = diagnostics.time_axis(structure)
    in_order = of_residuals(partial(diagnostics.in_order, time))
    lead = (await questions).lead
    imputed = bool(lead and lead.comparison.imputation)
    most = MOST_EFFECT_PLOTS if every_figure else 2  # a report shows one, and asks whether it is the only one
    effects = start(effect_plots(grid, marked, lead.focus if lead else None, imputed, most))
    answer = lead.difference if lead else None

    return PlotData(
        effects=await effects,
        gap=await gap(grid, answer) if answer and not imputed else None,
        predicted=None,
        split=await split,
        bells=teaching.bells(study, (await split).points.log_x),
        t_density=teaching.t_density(study, answer),
        residuals=await residuals,
        scale_location=await scale_location,
        quantiles=await quantiles,
        leverage=await leverage,
        cook_contours=await diagnostics.cook_contours(study),
        in_order=await in_order,
        order_is_date=time is not None and time.is_date,
        order_labels=time.labels if time else {},
        order_name=time.name if time else "",
    )


async def _nothing() -> None:
    return None
