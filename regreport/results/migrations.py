"""Bring the JSON of an earlier schema version up to this one, a version at a time.

A field that is only added needs no step here: its default stands for it in older files.
"""

from collections.abc import Callable
from typing import Any

from regreport.findings import Statement
from regreport.results.provenance import SCHEMA_VERSION

Content = dict[str, Any]


def migrate(content: Content) -> Content:
    """Changes `content`, which is a results.json or an index.json, in place."""
    is_index = "groups" in content  # whose fields have not changed
    if not is_index:
        for version in range(content["schema_version"], SCHEMA_VERSION):
            _RESULTS_FROM[version](content)
    content["schema_version"] = SCHEMA_VERSION
    return content


def _results_from_1(results: Content) -> None:
    settings, model = results["config"]["model"], results["model"]
    settings.setdefault("covariance", "classical")
    if settings.get("weights"):
        settings.setdefault("weights_are", "precision")
    if model["covariance"] == "cluster":
        model["covariance_facts"] = {"cluster": settings["cluster"], "clusters": model["clusters"]}
    elif model["covariance"] == "HAC":
        model["covariance_facts"] = {"lags": model["lags"]}

    # Version 1 stored the keys of its own wording. They are kept with their facts, but no longer have a text.
    for finding in results["findings"]:
        finding["statement"] = Statement(**finding["statement"])
    for verdict in results["verdicts"].values():
        verdict["statements"] = [Statement(**statement) for statement in verdict["statements"]]
        told = [finding for finding in results["findings"] if finding["statement"] in verdict["statements"]]
        verdict["message"] = " ".join(finding["message"] for finding in told)


def _results_from_2(results: Content) -> None:
    """Version 2 stored hashes of the rows' ids and values, from which both can be recovered."""
    if results.get("watch"):
        results["watch"].pop("rows", None)


_RESULTS_FROM: dict[int, Callable[[Content], None]] = {1: _results_from_1, 2: _results_from_2}
