"""YAML to validated settings, with line numbers."""

from regreport.config.loading import (
    LoadedConfig,
    config_line,
    config_yaml,
    load_config,
    parse_config,
    validate_config,
)
from regreport.config.settings import Config

__all__ = [
    "Config",
    "LoadedConfig",
    "config_line",
    "config_yaml",
    "load_config",
    "parse_config",
    "validate_config",
]
