"""What the run is for, which decides what page 1 leads with."""

from regreport.config.settings import Goal
from regreport.contrasts.focus import FocusResolver, declared_foci, whole_variables
from regreport.contrasts.grid import ReferenceGrid
from regreport.errors import Refusal


def choose_goal(grid: ReferenceGrid) -> Goal:
    """The config's `goal`, or else the first that the rest of the config calls for."""
    config = grid.study.plan.config
    has_several_predictors = len(whole_variables(grid, grid.axes)) > 1
    if config.goal == "drivers" and not has_several_predictors:
        raise Refusal(
            "Ranking the drivers takes two or more predictors. Add some, or remove goal.", ("goal",)
        )
    if config.goal:
        return config.goal
    if declared_foci(FocusResolver(grid)):
        return "effect"
    if config.predict.periods:
        return "forecast"
    if config.predict.rows or config.predict.path:
        return "predict"
    return "drivers" if has_several_predictors else "effect"
