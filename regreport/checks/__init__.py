"""One rule for each assumption. A rule weighs size and consequence, not the p-value alone."""

from collections.abc import Callable

from regreport.checks import collinearity, independence, influence, linearity, normality, spread
from regreport.checks.assessment import Assessment
from regreport.model.study import Study
from regreport.results.checks import Topic

RULES: dict[Topic, Callable[[Study], Assessment]] = {
    "linearity": linearity.assess,
    "equal_variance": spread.assess,
    "normality": normality.assess,
    "independence": independence.assess,
    "collinearity": collinearity.assess,
    "influence": influence.assess,
}
