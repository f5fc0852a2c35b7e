"""The estimators of the coefficients' covariance, one module for each family."""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any

from regreport.model.covariance.estimator import Estimator
from regreport.model.covariance.independent import CLASSICAL
from regreport.model.plan import Plan
from regreport.model.sample import Sample


async def declared_estimator(name: str, plan: Plan, sample: Sample) -> Estimator:
    if name == "auto":  # its rule is applied once there are residuals to look at
        return CLASSICAL
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    for family in _families(Estimator):
        if name in family.names:
            return await family.declared(name, plan, sample)
    raise LookupError(f"estimators.yaml describes {name}, but no class in {__name__} has it in `names`.")


def _families(parent: Any) -> Iterator[type[Estimator]]:
    for family in parent.__subclasses__():
        yield family
        yield from _families(family)
