"""YAML to validated settings, with line numbers."""

from regreport.config.settings import Config

__all__ = ["Config"]
