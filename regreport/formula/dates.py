"""The calendar of dates that are held as days since 1970."""

import numpy as np

from regreport.arrays import Floats

_SINCE_MONDAY = 3  # day 0 was a Thursday


def part_of(part: str, days: Floats) -> Floats:
    """Counted from 1, and weekdays from Monday."""
    if part == "weekday":
        return (np.floor(days) + _SINCE_MONDAY) % 7 + 1
    years, months = np.divmod(months_since_1970(days), 12)
    if part == "year":
        return years + 1970
    return months + 1 if part == "month" else months // 3 + 1


def weeks_since_1970(days: Floats) -> Floats:
    """Each starts on a Monday."""
    return (np.floor(days) + _SINCE_MONDAY) // 7


def months_since_1970(days: Floats) -> Floats:
    dates = np.floor(np.nan_to_num(days)).astype(int).astype("M8[D]")
    return np.where(np.isnan(days), np.nan, dates.astype("M8[M]").astype(int))


def day_of_month(days: Floats) -> Floats:
    first_days = months_since_1970(days).astype(int).astype("M8[M]").astype("M8[D]")
    return np.asarray(np.floor(days) - first_days.astype(int) + 1)
