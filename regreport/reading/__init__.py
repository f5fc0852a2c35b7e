"""A file, query or DataFrame to typed columns, with source row numbers and repairs."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from regreport.reading.source import Source, open_source, read_records

__all__ = ["Source", "open_source", "read_records"]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that checking a config can read findings.py without them."""
    if name not in __all__:
        raise AttributeError(f"module 'regreport.reading' has no attribute '{name}'")
    from regreport.reading import source

    return getattr(source, name)
