"""Linear regression reports that explain themselves."""

from typing import TYPE_CHECKING, Any

from regreport.errors import EnvironmentFailure, Refusal

if TYPE_CHECKING:
    from regreport.api import Results, export, run

__all__ = ["EnvironmentFailure", "Refusal", "Results", "export", "run"]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that the command line starts without them."""
    if name not in __all__:
        raise AttributeError(f"module 'regreport' has no attribute '{name}'")
    from regreport import api

    return getattr(api, name)
