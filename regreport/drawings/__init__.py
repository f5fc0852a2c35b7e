"""The coordinates behind the plots."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from regreport.answer.effects.axes import Space
from regreport.drawings import diagnostics, teaching
from regreport.drawings.effect_plots import effect_plots
from regreport.engine.tasks import Later, start
from regreport.formula.evaluate import Dates
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.results.drawings import Drawings

T = TypeVar("T")


async def make_drawings(space: Space, marked: Awaitable[FittedBatch]) -> Drawings:
    """One pass finds the plots' ranges and the next their densities. `marked` gives the rows to name."""
    study = space.study

    def of_residuals(
        draw: Callable[[Study, Awaitable[FittedBatch]], Coroutine[Any, Any, T]],
    ) -> Later[T | None]:
        return start(_nothing() if study.fit.is_perfect else draw(study, marked))

    split = start(teaching.split(study, marked))
    effects = start(effect_plots(space, marked, None))
    residuals = of_residuals(diagnostics.residuals)
    scale_location = of_residuals(diagnostics.scale_location)
    quantiles = of_residuals(diagnostics.quantiles)
    leverage = of_residuals(diagnostics.leverage)
    in_order = of_residuals(diagnostics.in_order)
    await study.inferred

    order = None if study.plan.hides_order else study.sample.template.get(study.plan.order_by or "")
    return Drawings(
        effects=await effects,
        gap=None,
        predicted=None,
        split=await split,
        bells=teaching.bells(study, (await split).points.log_x),
        t_density=teaching.t_density(study),
        f_density=teaching.f_density(study),
        residuals=await residuals,
        scale_location=await scale_location,
        quantiles=await quantiles,
        leverage=await leverage,
        cook_contours=diagnostics.cook_contours(study),
        in_order=await in_order,
        order_is_date=isinstance(order, Dates),
        order_labels=diagnostics.order_labels(study),
    )


async def _nothing() -> None:
    return None
