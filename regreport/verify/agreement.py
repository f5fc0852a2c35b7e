"""Hold stored results against recomputed ones, allowing for another machine's rounding."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from regreport.results.plain import stored_fields

TOLERANCE = 1e-8  # relative

# Where a number is zero in theory, all its digits are rounding, so it is judged against its natural size.
_OF_SIZE_ONE = {
    *("t", "statistic", "f_statistic", "f_classical", "studentized", "cooks_distance", "in_std_errors"),
    *("r", "r_squared", "adj_r_squared", "matrix", "autocorrelation", "skewness", "excess_kurtosis"),
    *("percent_error", "max_abs_percent_error", "relative_bias", "gap", "drift", "total"),
}
_OF_THE_SIZE_OF = {
    "mean": "sd",
    "bias": "rmse",
    "ss_regression": "ss_total",
    "ms_regression": "ms_residual",
    "ss_gain": "ss_left",
    "fitted": "residual",
}
_WITHIN_AN_INTERVAL = ("estimate", "ci_low", "ci_high")


def differences(stored: Any, fresh: Any, path: str = "", size: float = 0.0) -> Iterator[str]:
    """Both are plain data, as in results.json."""
    if isinstance(fresh, dict) and isinstance(stored, dict):
        for key in fresh | stored:
            inner = f"{path}.{key}".lstrip(".")
            if key not in fresh:
                yield f"{inner} is added"
            elif key not in stored:
                yield f"{inner} is missing"
            else:
                yield from differences(stored[key], fresh[key], inner, natural_size(key, fresh))
    elif isinstance(fresh, list) and isinstance(stored, list):
        if len(stored) != len(fresh):
            yield f"{path} has {len(stored)} entries, recomputed {len(fresh)}"
            return
        for index, item in enumerate(fresh):
            yield from differences(stored[index], item, f"{path}[{index}]", size)
    elif not _is_same(stored, fresh, size):
        yield describe_difference(path, stored, fresh)


def describe_difference(path: str, stored: Any, fresh: Any) -> str:
    return f"{path} is {stored!r:.70}, recomputed {fresh!r:.70}"


def _is_same(stored: Any, fresh: Any, size: float) -> bool:
    if type(stored) is not type(fresh):
        return False
    if isinstance(fresh, float):
        return is_close(stored, fresh, size)
    return bool(stored == fresh)


def is_close(stored: float, fresh: float, size: float, tolerance: float = TOLERANCE) -> bool:
    return abs(stored - fresh) <= tolerance * max(abs(fresh), size)


def natural_size(key: str, record: Mapping[str, Any]) -> float:
    low, high = record.get("ci_low"), record.get("ci_high")
    if key in _WITHIN_AN_INTERVAL and isinstance(low, float) and isinstance(high, float):
        return high - low
    value = record.get(key)
    if key.endswith("p_value") and isinstance(value, float) and value > 0:
        return value * -2 * math.log(value)  # far in the tail, so much more than its statistic's error
    neighbour = record.get(_OF_THE_SIZE_OF.get(key, ""))
    if isinstance(neighbour, float):
        return abs(neighbour)
    return 1.0 if key in _OF_SIZE_ONE else 0.0


def without_sentences(stored: Any, record: Any) -> Any:
    """`stored` without its `Worded` fields. `record`, of the same shape, tells which those are."""
    if isinstance(stored, list) and isinstance(record, list) and len(stored) == len(record):
        return list(map(without_sentences, stored, record))
    if isinstance(stored, dict) and isinstance(record, Mapping):
        return {key: without_sentences(item, record.get(key)) for key, item in stored.items()}
    kind: Any = type(record)
    if not (isinstance(stored, dict) and is_dataclass(record)):
        return stored
    sentences = set(stored_fields(kind, worded=True)) - set(stored_fields(kind))
    kept = (key for key in stored if key not in sentences)
    return {key: without_sentences(stored[key], vars(record).get(key)) for key in kept}


def with_stored_digits(fresh: Any, stored: Any) -> Any:
    """Results with each number as the first run had it. The two must have no `differences`."""
    if isinstance(fresh, float):
        return stored
    if isinstance(fresh, list | tuple):
        return type(fresh)(map(with_stored_digits, fresh, stored))
    if isinstance(fresh, Mapping):
        return {key: with_stored_digits(value, stored[key]) for key, value in fresh.items()}
    if is_dataclass(fresh) and not isinstance(fresh, type) and isinstance(stored, dict):
        values = {name: with_stored_digits(getattr(fresh, name), item) for name, item in stored.items()}
        return replace(fresh, **values)
    return fresh
