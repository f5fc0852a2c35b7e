"""Numbers that are probably a code for "missing": a classic one that lies far from the rest."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats
from regreport.engine.summaries import Extent
from regreport.reading.cells.numbers import NumberSpec
from regreport.reading.cells.survey import Survey

_NINES = re.compile(r"-?99+(?:\.9+)?|-9\.99+")
_ROUND_NEGATIVE = re.compile(r"-[1-9]00+")
_BESIDE_NINES = re.compile(r"-?9+[678]")  # surveys add 98 and 97, which must not hide their 99
_LONG_RUN = "999"  # one such value is enough for a doubt
_ENDS = 12  # the distinct values that are kept from each end of a column
_MOST_CODES = 5  # at each end
_FEWEST_FOR_A_RANGE = 5  # distinct values; a few doses say little about where others may lie
_FAR_FROM_FEW = 5  # times their range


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
    return any(pattern.fullmatch(written_code(value)) for pattern in (_NINES, _ROUND_NEGATIVE))


def written_code(value: float) -> str:
    """Without the error of a 32-bit float."""
    return f"{value:.0f}" if value % 1 == 0 else f"{value:.7g}"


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
        repeats = sum(counts[code] for code in codes) > 1 or _LONG_RUN in written_code(codes[0])
        are_codes = all(
            _looks_like_a_code(code) or _BESIDE_NINES.fullmatch(written_code(code)) for code in codes
        )
        if repeats and are_codes and _looks_like_a_code(codes[0]) and _is_far(codes[-1], others):
            return codes
    return []


def _is_far(code: float, others: list[float]) -> bool:
    """By a gap wider than the others' range. They start with the nearest."""
    gap, span = abs(code - others[0]), abs(others[-1] - others[0])
    if 0 < code < others[0]:  # the least price may be 99
        return False
    if len(others) < _FEWEST_FOR_A_RANGE:
        return gap > _FAR_FROM_FEW * span
    is_lone_negative = code < 0 <= others[0] and _NINES.fullmatch(written_code(code))  # as among incomes
    return gap > span or bool(is_lone_negative)
