"""Which few of many coefficients a table shows."""

from collections.abc import Collection, Sequence

from regreport.results.model import Coefficient

MOST_ENTRIES = 30  # of the config's exclusions, or any other of its lists
MOST_COEFFICIENTS = 40


def shortlist(
    coefficients: Sequence[Coefficient], most: int, first: Collection[str] = ()
) -> list[Coefficient]:
    """Up to `most`, in their order: those named in `first`, then those that are no category's level."""

    def rank(place: int) -> tuple[bool, bool]:
        return coefficients[place].name not in first, bool(coefficients[place].levels)

    chosen = sorted(range(len(coefficients)), key=rank)[:most]
    return [coefficients[place] for place in sorted(chosen)]
