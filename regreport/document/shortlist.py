"""Which few of many coefficients or terms a table shows."""

from collections.abc import Collection, Sequence
from typing import Protocol, TypeVar

MOST_COEFFICIENTS = 40


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasName)


def shortlist(items: Sequence[Named], most: int, first: Collection[str] = ()) -> list[Named]:
    """Up to `most` items in their order: those named in `first`, then those that are no category's level."""
    ranked = sorted(range(len(items)), key=lambda i: (items[i].name not in first, "[" in items[i].name))
    return [items[position] for position in sorted(ranked[:most])]
