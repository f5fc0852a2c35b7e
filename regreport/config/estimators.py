"""The kinds of standard errors that a config can name: those that the packaged wording describes."""

from importlib.resources import files

import yaml

from regreport.config.document import TextLoader

_FILE = files("regreport.templates").joinpath("text/en/estimators.yaml")
_ENTRIES = yaml.load(_FILE.read_bytes(), TextLoader)

ESTIMATORS: dict[str, dict[str, str]] = {name: entry for name, entry in _ENTRIES.items() if "label" in entry}


def needs(estimator: str) -> str | None:
    """What the config must declare beside it: order, cluster (one column) or clusters (one or two)."""
    return ESTIMATORS.get(estimator, {}).get("needs")
