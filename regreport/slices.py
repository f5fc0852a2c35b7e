"""Finds the modules that slices have in common by their names, so that no list of slices is kept."""

import importlib
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

_ROOT = Path(__file__).parent


@cache
def modules(pattern: str) -> list[ModuleType]:
    """Those whose path in the package matches, as "checks/*/rules.py". They are imported now."""
    paths = sorted(path.relative_to(_ROOT).with_suffix("") for path in _ROOT.glob(pattern))
    return [importlib.import_module(".".join(("regreport", *path.parts))) for path in paths]


def presenting(goal: str) -> ModuleType | None:
    """The presentation whose `GOAL` this is. It gives page 1's `lead`, and names its `CHARTS`, best first."""
    serving = (each for each in modules("features/*/presentation.py") if getattr(each, "GOAL", None) == goal)
    return next(serving, None)


def packages(parent: str) -> list[ModuleType]:
    """The slices in checks/ or features/."""
    folders = sorted(path.parent.name for path in _ROOT.glob(f"{parent}/*/__init__.py"))
    return [importlib.import_module(f"regreport.{parent}.{folder}") for folder in folders]


def of_checks(name: str) -> list[tuple[str | None, ModuleType]]:
    """Each check's module of this name, if any, with its package's `TOPIC`, in the order of `PLACE`."""
    found = [(sys.modules[str(module.__package__)], module) for module in modules(f"checks/*/{name}.py")]
    found.sort(key=lambda each: each[0].PLACE)
    return [(package.TOPIC, module) for package, module in found]
