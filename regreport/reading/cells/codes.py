"""Numbers that are probably a code for "missing": they repeat, look like one, and lie far from the rest."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats
from regreport.engine.summaries import Extent
from regreport.reading.cells.numbers import NumberSpec
from regreport.reading.cells.survey import Survey

_NINES = r"9+[678]?(?:\.9+)?"
_POSITIVE = re.compile(rf"{_NINES}|999+\d|77+|88+|666+|3276[67]|6553[45]|[\d.]+e\+(?:[23]\d)")
_NEGATIVE = re.compile(rf"{_NINES}|(\d)\1*|[1-9]00+|999\.25|3276[78]|[\d.]+e\+(?:[23]\d)")
_ENDS = 12  # the distinct values that are kept from each end of a column
_MOST_CODES = 5  # at each end


def with_suspects(spec: NumberSpec, survey: Survey) -> NumberSpec:
    """Only a column whose least or greatest value looks like a code is sorted."""
    if survey.precedent:
        return replace(spec, suspects=survey.precedent.suspects)
    if survey.variable.missing is not None:
        return spec
    extremes = survey.grid.extremes(survey.position)
    if extremes is None or spec.markers.numbers:
        extents = survey.map(lambda _, cells: Extent.of(spec.read(cells).values))
        extent = sum(extents, start=Extent(0, 0))
        extremes = extent.minimum, extent.maximum
    if not any(map(_looks_like_a_code, extremes)):
        return spec
    counts: Counter[float] = Counter()
    for at_ends in survey.map(lambda _, cells: _counts_at_ends(spec.read(cells).values)):
        counts.update(at_ends)
    return replace(spec, suspects=_suspects_in(counts))


def _looks_like_a_code(value: float) -> bool:
    pattern = _NEGATIVE if value < 0 else _POSITIVE
    return bool(value and pattern.fullmatch(f"{abs(value):.7g}"))


def _counts_at_ends(values: Floats) -> dict[float, int]:
    distinct, repeats = np.unique(values[np.isfinite(values)], return_counts=True)
    at_ends = np.ones(len(distinct), bool)
    at_ends[_ENDS:-_ENDS] = False
    return dict(zip(distinct[at_ends].tolist(), repeats[at_ends].tolist(), strict=True))


def _suspects_in(counts: Counter[float]) -> tuple[float, ...]:
    ordered = sorted(counts)
    low = _far_codes(ordered, counts)
    high = _far_codes(ordered[len(low) :][::-1], counts)
    low = _far_codes(ordered[: len(ordered) - len(high)], counts)  # the high ones had widened the range
    return tuple(sorted(low + high))


def _far_codes(inwards: list[float], counts: Counter[float]) -> list[float]:
    """The longest run of codes at the start of these values that a gap sets apart from the others."""
    for length in range(min(_MOST_CODES, len(inwards) - 2), 0, -1):
        codes, others = inwards[:length], inwards[length:]
        repeats = sum(counts[code] for code in codes) > 1 or "-999" in str(codes[0])
        if repeats and all(map(_looks_like_a_code, codes)) and _is_far(codes[-1], others):
            return codes
    return []


def _is_far(code: float, others: list[float]) -> bool:
    gap, span = abs(code - others[0]), abs(others[-1] - others[0])
    if code > 0 and code < others[0]:  # the least dose may be 9, and the youngest patient 77
        return False
    if code < 0 <= others[0] and len(others) > 4:  # a negative height, however much the heights vary
        return code <= -9 or gap > 2 * abs(others[3] - others[0])
    if abs(code) < 10 and code % 1 == 0:  # 9 beside the answers 1 to 5, but not beside doses of 1 and 3
        return gap >= 4 and gap >= span and span == len(others) - 1
    return gap > span * (1 if len(others) > 4 else 5)
