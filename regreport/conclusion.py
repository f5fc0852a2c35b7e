"""What an estimate lets one conclude, and when another analysis or another run concludes otherwise."""

import math
from typing import Literal, Protocol

from regreport import thresholds

Conclusion = Literal["positive", "negative", "unclear", "untested"]


class Tested(Protocol):
    """An estimate with its test."""

    @property
    def value(self) -> float: ...

    @property
    def std_error(self) -> float: ...

    @property
    def p_value(self) -> float: ...

    @property
    def df(self) -> float: ...

    def margin_of_error(self, alpha: float) -> float: ...


def can_be_made(p_value: float | None, df: float) -> bool:
    """A test with no value, or with too few degrees of freedom, is neither clear nor unclear."""
    if p_value is None or math.isnan(p_value):
        return False
    return round(df, 6) >= thresholds.FEWEST_DF_FOR_TEST  # an estimated 2 can fall short by rounding


def is_significant(p_value: float | None, alpha: float, df: float) -> bool | None:
    """Whether p < α. None if the test could not be made."""
    if p_value is None or not can_be_made(p_value, df):
        return None
    return bool(p_value < alpha)


def of_test(estimate: float, p_value: float | None, alpha: float, df: float) -> Conclusion | None:
    """The estimate's sign where p < α, and else unclear or untested. None if there is nothing to go by."""
    if p_value is None or math.isnan(p_value):
        return None
    if not can_be_made(p_value, df):
        return "untested"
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

    An analysis that gives no value changes nothing.
    """
    return (
        before is not None and after is not None and before != after and any(map(is_clear, (before, after)))
    )


def flips(before: Tested, after: Tested, alpha: float) -> bool:
    """The conclusion is another, however narrowly. One at p = 0.049 flips at any touch."""
    return has_changed(*(of_test(each.value, each.p_value, alpha, each.df) for each in (before, after)))


def moves(before: Tested, after: Tested, std_errors: float) -> bool:
    """By so many of the first one's standard errors, and by a fair part of it, as those can be tiny."""
    least = max(std_errors * before.std_error, thresholds.MATERIAL_CHANGE * abs(before.value))
    return abs(after.value - before.value) >= least


def overturns(before: Tested, after: Tested, alpha: float) -> bool:
    """The one definition of another conclusion: it flips, and not narrowly.

    The estimates are a standard error apart, or one interval is materially wider than the other. The two
    can change places, so a result that some rows hide counts like one that they make.
    """
    if not flips(before, after, alpha):
        return False
    shift = thresholds.MATERIAL_SHIFT
    narrower, wider = sorted(each.margin_of_error(alpha) for each in (before, after))
    are_apart = moves(before, after, shift) or moves(after, before, shift)
    return are_apart or wider >= thresholds.MATERIAL_WIDENING * narrower
