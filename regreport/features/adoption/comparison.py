"""A comparison that turns out to be a staggered adoption, with the estimator that it then gets."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from regreport.contrasts.averaging import AveragedContrast
from regreport.contrasts.grid import ReferenceGrid
from regreport.engine.tasks import start
from regreport.features.adoption.detection import Rollout, find_rollout
from regreport.model.covariance.clustered import Clustered, Grouping
from regreport.model.covariance.estimator import Estimator
from regreport.model.fixed_effects import numbered
from regreport.model.plan import Plan

if TYPE_CHECKING:
    from regreport.features.adoption.imputation import Imputation


@dataclass(frozen=True, eq=False)
class Staggered:
    plan: Plan
    rollout: Rollout
    _by_cluster: dict[str, "Imputation | None"] = field(default_factory=dict)

    @cached_property
    def by_unit(self) -> "Imputation":
        from regreport.features.adoption.imputation import Imputation  # scipy.sparse is slow to import

        return Imputation(self.rollout.panel)

    def under(self, estimator: Estimator) -> "Imputation | None":
        """None where it cannot be made, so that the formula's estimate has to stand."""
        if not self.by_unit.can_be_made:
            return None
        grouping = self.clusters_under(estimator)
        return self._clustered_by(grouping) if grouping else self.by_unit

    def clusters_under(self, estimator: Estimator) -> Grouping | None:
        """Those of whole units take the units' place: declared ones always, and found ones if wider."""
        alpha = 1 - self.plan.config.model.confidence
        for grouping in estimator.groupings if isinstance(estimator, Clustered) else ():
            if coarser := self._clustered_by(grouping):
                if grouping.name in self.plan.clusters:
                    return grouping
                if coarser.estimate.margin_of_error(alpha) > self.by_unit.estimate.margin_of_error(alpha):
                    return grouping
        return None

    def _clustered_by(self, grouping: Grouping) -> "Imputation | None":
        if grouping.name not in self._by_cluster:
            panel, clusters = self.rollout.panel, numbered(grouping.codes(self.rollout.rows))[1]
            holds_units = clusters.max() < panel.units.max() and panel.is_constant_in_units(clusters)
            coarser = replace(self.by_unit, panel=replace(panel, clusters=clusters))
            self._by_cluster[grouping.name] = coarser if holds_units else None
        return self._by_cluster[grouping.name]


async def as_staggered(grid: ReferenceGrid, contrast: AveragedContrast) -> Staggered | None:
    """Once for each comparison, however many places ask for it, and under whatever standard errors."""
    study = grid.study
    key = study.design, repr(contrast.change), bool(contrast.at), bool(contrast.periods)
    if key not in study.staggered:
        study.staggered[key] = start(_find(grid, contrast))
    found: Staggered | None = await study.staggered[key]
    return found


async def _find(grid: ReferenceGrid, contrast: AveragedContrast) -> Staggered | None:
    rollout = await find_rollout(grid, contrast)
    return Staggered(grid.study.plan, rollout) if rollout else None
