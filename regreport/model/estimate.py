"""One estimate with its standard error, in the form in which two analyses are compared."""

import math
from dataclasses import dataclass

import numpy as np

from regreport import conclusion
from regreport.conclusion import Conclusion
from regreport.model.distributions import t_critical, t_two_sided
from regreport.model.inference import Estimates


@dataclass(frozen=True)
class Estimate:
    value: float
    std_error: float
    df: float

    @staticmethod
    def each_of(found: Estimates) -> list["Estimate"]:
        return list(map(Estimate, found.values.tolist(), found.std_errors.tolist(), found.df.tolist()))

    @property
    def t(self) -> float:
        if self.std_error:  # also where it is undefined
            return self.value / self.std_error
        return math.copysign(math.inf, self.value) if self.value else 0.0

    @property
    def p_value(self) -> float:
        return float(t_two_sided(np.asarray(self.t), self.df))

    def margin_of_error(self, alpha: float) -> float:
        return t_critical(1 - alpha, self.df) * self.std_error

    def conclusion(self, alpha: float) -> Conclusion | None:
        return conclusion.of_test(self.value, self.p_value, alpha, self.df)

    def confirms(self, other: "Estimate", alpha: float) -> bool:
        """Whether this estimate is clearly on the same side of zero as the other."""
        return conclusion.is_clear(self.conclusion(alpha)) and self.value * other.value > 0
