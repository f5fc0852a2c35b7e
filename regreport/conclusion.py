"""What an estimate lets one conclude, and when another analysis or another run concludes otherwise."""

import math
from typing import Literal, Protocol

import numpy as np

from regreport.arrays import Booleans, Floats

Conclusion = Literal["positive", "negative", "unclear"]


class Tested(Protocol):
    @property
    def values(self) -> Floats: ...

    @property
    def p_values(self) -> Floats: ...


def of_test(estimate: float, p_value: float | None, alpha: float) -> Conclusion | None:
    """The estimate's sign where p < α, and else unclear. None if the test could not be made."""
    if p_value is None or math.isnan(p_value):
        return None
    if p_value >= alpha or not estimate:
        return "unclear"
    return "positive" if estimate > 0 else "negative"


def of_interval(low: float | None, high: float | None) -> Conclusion:
    """The same from a confidence interval, which leaves out zero just where p < α."""
    if low is not None and low > 0:
        return "positive"
    if high is not None and high < 0:
        return "negative"
    return "unclear"


def is_clear(conclusion: Conclusion | None) -> bool:
    return conclusion in ("positive", "negative")


def has_changed(before: Conclusion | None, after: Conclusion | None) -> bool:
    """A clear result is no longer clear, or is clear the other way; or an unclear one has become clear.

    A test that could not be made changes nothing.
    """
    return before is not None and after is not None and before != after


def which_changed(before: Tested, after: Tested, alpha: float) -> Booleans:
    """`has_changed` for each of several estimates."""

    def conclusions(tested: Tested) -> list[Conclusion | None]:
        pairs = zip(tested.values.tolist(), tested.p_values.tolist(), strict=True)
        return [of_test(estimate, p_value, alpha) for estimate, p_value in pairs]

    return np.array(list(map(has_changed, conclusions(before), conclusions(after))), dtype=bool)
