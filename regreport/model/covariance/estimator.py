"""What an estimator of the covariance is given, and what it gives back.

It works in an orthonormal basis Q, where only the middle M of the sandwich is left to estimate: the
covariance of the coefficients is T·M·Tᵀ. A contrast is a direction in that basis.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, Protocol, Self

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.engine.passes import RowStream
from regreport.errors import ConfigKey, Refusal
from regreport.model.batch import Batch
from regreport.model.fixed_effects import FixedEffects
from regreport.model.plan import Plan
from regreport.model.sample import Sample
from regreport.results.checks import Reason

Departure = Literal["heteroskedasticity", "groups", "serial_correlation"]


class ProjectedBatch(Protocol):
    """Rows of the weighted problem, so an estimator need not know of weights."""

    def __len__(self) -> int: ...

    @property
    def source(self) -> Batch: ...

    @property
    def q(self) -> Floats: ...

    @property
    def residuals(self) -> Floats: ...

    @property
    def leverage(self) -> Floats:
        """Exactly 1 for a row that alone decides a coefficient."""


class Projection(Protocol):
    """A fit, or some columns that a check adds to one."""

    @property
    def rows(self) -> RowStream[ProjectedBatch]: ...

    @property
    def n(self) -> int: ...

    @property
    def k(self) -> int:
        """The columns of Q. With absorbed effects, there are n − df_resid parameters in all."""

    @property
    def df_resid(self) -> int: ...

    @property
    def ms_residual(self) -> float: ...

    @property
    def to_coefficients(self) -> Floats:
        """T."""

    @property
    def absorbed(self) -> FixedEffects | None: ...

    def swept_rows(self, positions: Integers) -> tuple[Floats, Floats]: ...


class Undefined(Refusal):
    """The estimator cannot be used on these rows. That refuses a run only if it was declared."""

    def __init__(self, reason: Reason, message: str, key: ConfigKey = ("model", "covariance")) -> None:
        super().__init__(message, key)
        self.reason = reason


@dataclass(frozen=True, eq=False)
class Covariance:
    middle: Floats
    df: float  # of every contrast, unless a subclass knows better
    facts: Mapping[str, int | float | str] = field(default_factory=dict)  # for its wording
    most_restrictions: float = np.inf  # that it can test at once
    stand_in: str | None = None  # the name of the estimator that gave it, if not the one that was asked

    def variances(self, directions: Floats) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", self.times_middle(directions), directions))

    def times_middle(self, directions: Floats) -> Floats:
        return directions @ self.middle

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        """For the t test of each direction, which has length 1."""
        return np.full(len(directions), self.df)

    def degrees_of_freedom_among(self, directions: Floats, count: int) -> Floats:
        """For some of `count` directions, which may be too many to work out exactly."""
        return self.degrees_of_freedom(directions)

    def degrees_of_freedom_of_scatter(self, own: Floats) -> Floats:
        """Those of σ in the interval of a prediction that has its `own`."""
        return own

    def f_test(self, wald: float, directions: Floats) -> tuple[float, float]:
        """F and its denominator's degrees of freedom, from the Wald statistic of orthonormal directions."""
        return wald / len(directions), self.df


@dataclass(frozen=True, eq=False)
class Estimator(ABC):
    """Every subclass in this package is found by its `names`."""

    names: ClassVar[tuple[str, ...]]  # by which a config declares it
    allows_for: ClassVar[frozenset[Departure]]

    name: str

    @classmethod
    async def declared(cls, name: str, plan: Plan, sample: Sample) -> Self:
        """For an estimator that has fields to fill from the config."""
        return cls(name)

    @property
    def robustness(self) -> float:
        """A conclusion is fragile if it fails under an estimator that ranks higher than its own."""
        return len(self.allows_for)

    @abstractmethod
    async def covariance(self, fit: Projection) -> Covariance:
        """Raises `Undefined` where it cannot be used."""
