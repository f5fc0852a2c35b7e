"""One module for each assumption: its statistics, and the rule that weighs size and consequence."""

from collections.abc import Callable, Coroutine
from typing import Any

from regreport.checks import collinearity, independence, influence, linearity, normality, spread
from regreport.checks.assessment import Assessment
from regreport.model.study import Study
from regreport.results.checks import Topic

RULES: dict[Topic, Callable[[Study], Coroutine[Any, Any, Assessment]]] = {
    "linearity": linearity.assess,
    "equal_variance": spread.assess,
    "normality": normality.assess,
    "independence": independence.assess,
    "collinearity": collinearity.assess,
    "influence": influence.assess,
}
