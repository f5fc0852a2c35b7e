"""Tests of a threshold: two inputs that lie close to it, one on each side, and what comes of each."""

import pytest

from regreport import thresholds

NUDGE = 1.25  # Moving a threshold by this factor, either way, must change one of the two outcomes.


def either_side(name, below, above):
    """Makes a test of a function from one number to an outcome. `below` and `above` are (number, outcome).

    The function makes its table from the number and runs regreport on it. A small whole threshold is
    nudged by at least one.
    """

    def decorate(outcome_of):
        def holds():
            return all(outcome_of(number) == outcome for number, outcome in (below, above))

        def test(monkeypatch):
            assert below[1] != above[1]
            assert (outcome_of(below[0]), outcome_of(above[0])) == (below[1], above[1])
            for nudged in _nudged(getattr(thresholds, name)):
                monkeypatch.setattr(thresholds, name, nudged)
                assert not holds(), f"{name} = {nudged} would pass too"

        return pytest.mark.threshold(name)(test)

    return decorate


def _nudged(value):
    if isinstance(value, int):
        return min(round(value / NUDGE), value - 1), max(round(value * NUDGE), value + 1)
    return value / NUDGE, value * NUDGE
