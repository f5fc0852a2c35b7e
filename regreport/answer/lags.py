"""A variable that the model holds at several lags, which is read as their sum."""

from collections import defaultdict
from collections.abc import Mapping

from regreport.answer.effects.grid import Axis, LevelAxis, ReferenceGrid
from regreport.answer.effects.shapes import shape_along
from regreport.formula.definitions import lag_of

Lags = Mapping[int, Axis]  # by how many periods each goes back, the nearest first


def lagged_variables(grid: ReferenceGrid) -> dict[str, Lags]:
    """Leads are no part of a sum, since they come before the change."""
    found: dict[str, dict[int, Axis]] = defaultdict(dict)
    for axis in grid.axes:
        source, periods = lag_of(grid.study.plan.computed, axis.name)
        if periods >= 0:
            found[source].setdefault(periods, axis)
    return {
        source: dict(sorted(lags.items()))
        for source, lags in found.items()
        if len(lags) > 1 and _can_be_added(grid, list(lags.values()))
    }


def _can_be_added(grid: ReferenceGrid, axes: list[Axis]) -> bool:
    """All must enter in the same straight way, and none multiply another."""
    names = {axis.name for axis in axes}
    if not all(axis.varies and axis.variables == {axis.name} for axis in axes):
        return False
    if any(len(term.variables & names) > 1 for term in grid.coding.terms):
        return False
    forms = {
        tuple(level.value for level in axis.levels)
        if isinstance(axis, LevelAxis)
        else shape_along(grid, axis).kind
        for axis in axes
    }
    return len(forms) == 1 and forms.isdisjoint({"local", "segment", "complex"})
