"""The rows of a staggered adoption, as plain arrays."""

from dataclasses import dataclass, replace

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, Selection
from regreport.model.fixed_effects import numbered


@dataclass(frozen=True, eq=False)
class Panel:
    """All codes count from 0, without gaps."""

    y: Floats
    controls: Floats
    units: Integers
    periods: Integers  # in their order
    effects: tuple[Integers, ...]  # the time effect, and any further ones
    clusters: Integers  # each holds whole units
    weights: Floats  # of the fit
    averaging_weights: Floats
    is_treated: Booleans
    since: Floats  # periods since adoption, negative before; NaN if the unit never adopts, or has ended it
    sign: int  # −1 where it is the reference level that the units adopt

    @property
    def cluster_count(self) -> int:
        return int(self.clusters.max()) + 1

    @property
    def is_before(self) -> Booleans:
        """The adopters' rows before they adopt."""
        return ~self.is_treated & ~np.isnan(self.since)

    @property
    def has_ended(self) -> Booleans:
        """The untreated rows that follow treated ones."""
        adopts = np.bincount(self.units, self.is_treated) > 0
        return ~self.is_treated & np.isnan(self.since) & adopts[self.units]

    def is_constant_in_units(self, codes: Integers) -> bool:
        of_unit = np.zeros(self.units.max() + 1, dtype=codes.dtype)
        of_unit[self.units] = codes
        return np.array_equal(of_unit[self.units], codes)

    def at(self, rows: Selection) -> "Panel":
        return replace(
            self,
            y=self.y[rows],
            controls=self.controls[rows],
            units=numbered(self.units[rows])[1],
            periods=numbered(self.periods[rows])[1],
            effects=tuple(numbered(codes[rows])[1] for codes in self.effects),
            clusters=numbered(self.clusters[rows])[1],
            weights=self.weights[rows],
            averaging_weights=self.averaging_weights[rows],
            is_treated=self.is_treated[rows],
            since=self.since[rows],
        )
