"""Estimators for independent rows: the classical one, and White's with its corrections."""

from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats, gram
from regreport.errors import listing
from regreport.model.covariance.estimator import Covariance, Estimator, ProjectedBatch, Projection, Undefined

_LEVERAGE_POWER = {"HC2": 0.5, "HC3": 1.0}  # residuals are divided by (1 − h) to this power
_ROWS_NAMED = 100


class _Spherical(Covariance):
    def times_middle(self, directions: Floats) -> Floats:
        return directions * self.middle[0, 0]


class Classical(Estimator):
    names = ("classical",)
    allows_for = frozenset()

    async def covariance(self, fit: Projection) -> Covariance:
        """V = MSE·(XᵀWX)⁻¹, as vcov() of an lm."""
        return _Spherical(np.eye(fit.k) * fit.ms_residual, fit.df_resid)


@dataclass(frozen=True)
class _Meat:
    products: Floats
    alone: list[str]  # rows with leverage 1

    def __add__(self, later: "_Meat") -> "_Meat":
        return _Meat(self.products + later.products, (self.alone + later.alone)[:_ROWS_NAMED])


class HeteroscedasticityConsistent(Estimator):
    names = ("HC0", "HC1", "HC2", "HC3")
    allows_for = frozenset({"heteroskedasticity"})

    @property
    def robustness(self) -> float:
        return 1 + self.names.index(self.name) / len(self.names)

    async def covariance(self, fit: Projection) -> Covariance:
        """Σ q·qᵀe², as sandwich::vcovHC. HC1 is times n/(n − k); HC2 and HC3 divide e² by 1 − h and its
        square (MacKinnon and White 1985)."""
        meat = await fit.rows.sum(self._meat)
        if meat.alone and fit.ms_residual:
            raise Undefined(
                "leverage_one",
                f"{self.name} is undefined for a row with leverage 1, which alone decides a coefficient (as "
                f"the only row of a level does). Rows: {listing(meat.alone)}. "
                "Merge the rare level with another, or use HC1.",
            )
        correction = fit.n / fit.df_resid if self.name == "HC1" else 1
        return Covariance(meat.products * correction, fit.df_resid)

    def _meat(self, batch: ProjectedBatch) -> _Meat:
        residuals, alone = batch.residuals, []
        if power := _LEVERAGE_POWER.get(self.name):
            free = 1 - batch.leverage
            rows_alone = np.flatnonzero(free == 0)
            free[rows_alone] = 1
            residuals = residuals / free**power
            alone = [batch.source.row_name(row) for row in rows_alone[:_ROWS_NAMED].tolist()]
        return _Meat(gram(batch.q * residuals[:, None]), alone)


CLASSICAL = Classical("classical")
HC1, HC3 = HeteroscedasticityConsistent("HC1"), HeteroscedasticityConsistent("HC3")
