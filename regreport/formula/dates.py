"""The calendar of dates that are held as days since 1970."""

from datetime import datetime, timedelta, timezone

import numpy as np

from regreport.arrays import Floats, Integers

_SINCE_MONDAY = 3  # day 0 was a Thursday
_TICKS_PER_SECOND = 100_000  # a float of days holds a finer time, so rounding to these restores it exactly
_TICKS_PER_DAY = 86_400 * _TICKS_PER_SECOND


def later_by(days: Floats, seconds: Integers | int | None) -> Floats:
    """Without the rounding error that would put midnight on the day before."""
    if seconds is None or not np.any(seconds):
        return days
    ticks = np.rint(days * _TICKS_PER_DAY) + np.multiply(seconds, _TICKS_PER_SECOND, dtype=float)
    return np.where(np.equal(seconds, 0), days, ticks / _TICKS_PER_DAY)


def offset_text(seconds: int) -> str:
    """An offset from UTC, as in +09:00."""
    return datetime.min.replace(tzinfo=timezone(timedelta(seconds=seconds))).isoformat()[19:]


def offset_seconds(text: str) -> int:
    """The inverse of `offset_text`."""
    return int((datetime.strptime(text, "%z").utcoffset() or timedelta()).total_seconds())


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
