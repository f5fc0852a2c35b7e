"""The kinds of standard errors that a config can name: those that the packaged wording describes."""

from importlib.resources import files

import yaml

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML can be built without libyaml
_ENTRIES = yaml.load(files("regreport.templates").joinpath("text/en/estimators.yaml").read_bytes(), _Loader)

ESTIMATORS: dict[str, dict[str, str]] = {name: entry for name, entry in _ENTRIES.items() if "label" in entry}


def needs(estimator: str) -> str | None:
    """What the config must declare beside it: order, cluster (one column) or clusters (one or two)."""
    return ESTIMATORS.get(estimator, {}).get("needs")
