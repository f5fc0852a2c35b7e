"""Whether values are the sum or another statistic of others, to the last digit that they show."""

import numpy as np

from regreport.arrays import Booleans, Floats

_FINEST_PLACE = 9  # decimals
_FLOAT_ERROR = 1e-11  # relative, of a long sum
_TELLING_SIZE = 100  # in units of the last place: numbers of one or two digits often agree by chance


def last_place(values: Floats) -> Floats:
    """1 for 1200, and 0.01 for 3.25."""
    places = np.full(np.shape(values), 10.0**-_FINEST_PLACE)
    for decimals in reversed(range(_FINEST_PLACE)):
        places[np.round(values, decimals) == values] = 10.0**-decimals
    return places


def agree(values: Floats, computed: Floats) -> Booleans:
    """Whether each value is the computed one, rounded as it is written."""
    return np.asarray(np.abs(values - computed) <= last_place(values) / 2 + _FLOAT_ERROR * np.abs(values))


def are_telling(values: Floats) -> Booleans:
    return np.asarray(np.abs(values) >= _TELLING_SIZE * last_place(values))


def statistics_of(parts: Floats) -> Floats:
    """A row each for the sum, mean, median, minimum, maximum, SD and count of every column."""
    statistics = np.full((7, parts.shape[1]), np.nan)
    counts = np.count_nonzero(~np.isnan(parts), axis=0)
    if (has_several := counts > 1).any():
        known = parts[:, has_several]
        of_columns = [f(known, axis=0) for f in (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax)]
        statistics[:, has_several] = [*of_columns, np.nanstd(known, axis=0, ddof=1), counts[has_several]]
    return statistics
