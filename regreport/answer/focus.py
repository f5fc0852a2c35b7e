"""What the reader asked about: a variable, one of its levels, an interaction or a term."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from regreport.answer.averaging import (
    AveragedContrast,
    against,
    all_pairs,
    coefficient_contrast,
    contrasts_along,
    interaction_contrasts,
    sums_of_lags,
)
from regreport.answer.differences import Family
from regreport.answer.effects.grid import Axis, LevelAxis, NumberAxis, ReferenceGrid
from regreport.answer.lags import lagged_variables
from regreport.answer.multiplicity import Multiplicity

MOST_LEVELS_FOR_ALL_PAIRS = 12


@dataclass(frozen=True)
class Focus:
    name: str
    axes: tuple[Axis, ...]  # several for an interaction, or for a sum of lags
    levels: Mapping[str, str] = field(default_factory=dict)  # by axis, where a level is named
    columns: tuple[str, ...] = ()  # coefficients that are read as they stand, for want of a plainer reading
    lags: tuple[int, ...] = ()  # of each axis, if they are to be summed

    @property
    def category(self) -> LevelAxis | None:
        """The focus as a variable with over two levels."""
        axis = self.axes[0]
        is_one_variable = len(self.axes) == 1 and not self.columns
        return axis if is_one_variable and isinstance(axis, LevelAxis) and len(axis.levels) > 2 else None

    def curve(self, grid: ReferenceGrid) -> NumberAxis | None:
        """The focus as a number with several coefficients of its own, which leave its shape to the data."""
        axis = self.axes[0]
        if len(self.axes) > 1 or self.columns or not isinstance(axis, NumberAxis):
            return None
        own_terms = [term for term in grid.terms_with(axis.variables) if term.variables == axis.variables]
        return axis if len(grid.coefficients_of(own_terms)) > 1 else None


def whole_variables(grid: ReferenceGrid, axes: Sequence[Axis]) -> list[Focus]:
    """One for each axis, but one for all the lags of a variable."""
    sums = {
        axis: Focus(name, tuple(lags.values()), lags=tuple(lags))
        for name, lags in lagged_variables(grid).items()
        for axis in lags.values()
    }
    foci = (sums.get(axis) or Focus(axis.name, (axis,)) for axis in axes)
    return list({focus.name: focus for focus in foci}.values())


def contrasts_of(grid: ReferenceGrid, focus: Focus) -> list[AveragedContrast]:
    """With levels compared against their reference."""
    if focus.columns:
        return [coefficient_contrast(name, focus.axes) for name in focus.columns]
    if focus.lags:
        contrasts = sums_of_lags(grid, focus.name, dict(zip(focus.lags, focus.axes, strict=True)))
    elif len(focus.axes) > 1:
        contrasts = interaction_contrasts(grid, focus.name, focus.axes)
    else:
        contrasts = contrasts_along(grid, focus.axes[0])

    def has_named_levels(contrast: AveragedContrast) -> bool:
        parts = contrast.change.parts or [contrast.change]
        return all(focus.levels.get(part.variable, part.level) == part.level for part in parts)

    return list(filter(has_named_levels, contrasts))


def family_of(grid: ReferenceGrid, focus: Focus) -> Family:
    """Every comparison that the focus leaves open, with the allowance for their number."""
    axis = None if focus.levels else focus.category
    if axis and len(axis.levels) <= MOST_LEVELS_FOR_ALL_PAIRS:
        return Family(grid, all_pairs(axis), Multiplicity("tukey", len(axis.levels)))
    has_lone_reference = axis and axis.counts[0] == 1
    contrasts = against(axis, axis.usual) if axis and has_lone_reference else contrasts_of(grid, focus)
    return Family(grid, contrasts, Multiplicity("bonferroni", len(contrasts)) if len(contrasts) > 1 else None)
