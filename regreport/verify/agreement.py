"""Hold stored results against recomputed ones, allowing for another machine's rounding."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

TOLERANCE = 1e-8  # relative

# Where one of these is zero in theory, all its digits are rounding. It is judged against its natural size.
_OF_SIZE_ONE = {"t", "statistic", "f_statistic", "f_classical", "studentized", "cooks_distance"}
_OF_SIZE_ONE |= {"r", "r_squared", "adj_r_squared", "matrix", "autocorrelation"}
_OF_SIZE_ONE |= {"skewness", "excess_kurtosis", "percent_error"}
_WITHIN_AN_INTERVAL = ("estimate", "ci_low", "ci_high")


def differences(stored: Any, fresh: Any, path: str = "", size: float = 0.0) -> Iterator[str]:
    """Both are plain data, as in results.json."""
    if isinstance(fresh, dict) and isinstance(stored, dict):
        for key in fresh | stored:
            inner = f"{path}.{key}".lstrip(".")
            if key in stored and key in fresh:
                yield from differences(stored[key], fresh[key], inner, _natural_size(key, fresh))
            else:
                yield f"{inner} is {'added' if key in stored else 'missing'}"
    elif isinstance(fresh, list) and isinstance(stored, list):
        if len(stored) != len(fresh):
            yield f"{path} has {len(stored)} entries, recomputed {len(fresh)}"
        else:
            for index, item in enumerate(fresh):
                yield from differences(stored[index], item, f"{path}[{index}]", size)
    elif not _agree(stored, fresh, size):
        yield f"{path} is {stored!r:.70}, recomputed {fresh!r:.70}"


def _agree(stored: Any, fresh: Any, size: float) -> bool:
    if type(stored) is not type(fresh):
        return False
    if isinstance(fresh, float):
        return bool(abs(stored - fresh) <= TOLERANCE * max(abs(fresh), size))
    return bool(stored == fresh)


def _natural_size(key: str, record: dict[str, Any]) -> float:
    low, high = record.get("ci_low"), record.get("ci_high")
    if key in _WITHIN_AN_INTERVAL and isinstance(low, float) and isinstance(high, float):
        return high - low
    return float(key in _OF_SIZE_ONE)


def with_stored_digits(fresh: Any, stored: Any) -> Any:
    """Results with each number as the first run had it. The two must have no `differences`."""
    if isinstance(fresh, float):
        return stored
    if isinstance(fresh, list | tuple):
        return type(fresh)(map(with_stored_digits, fresh, stored))
    if isinstance(fresh, Mapping):
        return {key: with_stored_digits(value, stored[key]) for key, value in fresh.items()}
    if is_dataclass(fresh) and not isinstance(fresh, type) and isinstance(stored, dict):
        names = (field.name for field in fields(fresh) if field.name in stored)
        return replace(
            fresh, **{name: with_stored_digits(getattr(fresh, name), stored[name]) for name in names}
        )
    return fresh
