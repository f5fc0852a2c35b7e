"""A comparison that turns out to be a staggered adoption, with the estimator that it then gets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from regreport.contrasts.averaging import AveragedContrast
from regreport.contrasts.grid import ReferenceGrid
from regreport.engine.tasks import start
from regreport.features.adoption.detection import Rollout, find_rollout
from regreport.model.covariance.clustered import Clustered
from regreport.model.fixed_effects import numbered
from regreport.model.study import Study

if TYPE_CHECKING:
    from regreport.features.adoption.imputation import Imputation


@dataclass(frozen=True, eq=False)
class Staggered:
    study: Study
    rollout: Rollout

    @cached_property
    def imputation(self) -> "Imputation | None":
        """None where it cannot be made, so that the formula's estimate has to stand."""
        return self._clustered[1] if self.by_unit.can_be_made else None

    @property
    def cluster(self) -> tuple[str, ...]:
        return self._clustered[0]

    @cached_property
    def by_unit(self) -> "Imputation":
        from regreport.features.adoption.imputation import Imputation  # scipy.sparse is slow to import

        return Imputation(self.rollout.panel)

    @cached_property
    def _clustered(self) -> tuple[tuple[str, ...], "Imputation"]:
        """By unit, or by clusters of whole units: declared ones always, and found ones if they widen it."""
        by_unit, estimator, panel = self.by_unit, self.study.estimator, self.rollout.panel
        for grouping in estimator.groupings if isinstance(estimator, Clustered) else ():
            clusters = numbered(grouping.codes(self.rollout.rows))[1]
            if clusters.max() < panel.units.max() and panel.is_constant_in_units(clusters):
                coarser = replace(by_unit, panel=replace(panel, clusters=clusters))
                if grouping.name in self.study.plan.clusters or self._margin(coarser) > self._margin(by_unit):
                    return (grouping.name,), coarser
        return self.rollout.unit.columns, by_unit

    def _margin(self, imputation: "Imputation") -> float:
        return imputation.estimate.margin_of_error(self.study.inference.alpha)


async def as_staggered(grid: ReferenceGrid, contrast: AveragedContrast) -> Staggered | None:
    """Once for each comparison, however many places ask for it."""
    key = repr(contrast.change), bool(contrast.at), bool(contrast.periods)
    if key not in grid.staggered:
        grid.staggered[key] = start(_find(grid, contrast))
    found: Staggered | None = await grid.staggered[key]
    return found


async def _find(grid: ReferenceGrid, contrast: AveragedContrast) -> Staggered | None:
    rollout = await find_rollout(grid, contrast)
    return rollout and Staggered(grid.study, rollout)
