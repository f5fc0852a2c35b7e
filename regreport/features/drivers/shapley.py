"""A sum of squares, split among variables by their mean gain over the orders of entry.

This is the Shapley value of SSR (Lindeman, Merenda and Gold 1980), as relaimpo's "lmg". Everything is in the
fit's orthonormal basis, so no row is read. Where z is the response and P_S projects on the columns of a set S
of variables, SSR(S) = zᵀP_S·z. So each variable's part is zᵀg, where g is the mean of (P_after − P_before)·z.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats, Integers

MOST_EXACT = 12  # variables, which have 4,096 subsets
_MOST_ORDERS, _FEWEST_ORDERS = 1_000, 20
_SAMPLING_WORK = 1e9  # orders × columns³: under a second
_MOST_CELLS = 2**21  # of the subsets that are worked on together
_RIDGE = 1e-12  # with it, a column that adds nothing gains nothing, and needs no case of its own

# The columns, orthonormal within each entry, by the variables that must be in before they are.
Columns = Mapping[frozenset[int], Floats]


@dataclass(frozen=True)
class Split:
    gains: Floats  # a row g for each variable
    by_place: Floats  # for each variable and place in the order, its mean gain in SSR; no columns if sampled
    orders_sampled: int | None


def split(columns: Columns, response: Floats, count: int) -> Split:
    """The variables are numbered from 0 to count − 1. It is quickest if the widest come first."""
    if count > MOST_EXACT:
        return _over_sampled_orders(columns, response, count)
    gains, by_place = np.zeros((count, len(response))), np.zeros((count, count))
    subsets_of_size = np.array([math.comb(count - 1, size) for size in range(count)])
    for subsets, projections in _every_subset(columns, response, count):
        is_in = (subsets[:, None] >> np.arange(count)) & 1
        # A subset is the state after each of its variables has entered, and before any other does.
        others_in = is_in.sum(axis=1, keepdims=True) - is_in
        weights = (2 * is_in - 1) / subsets_of_size[others_in]
        gains += weights.T @ projections / count
        np.add.at(by_place, (np.arange(count), others_in), weights * (projections @ response)[:, None])
    return Split(gains, np.maximum(by_place, 0), None)


def _every_subset(columns: Columns, response: Floats, count: int) -> Iterator[tuple[Integers, Floats]]:
    """Subsets as bit masks, with P_S·z. Each step doubles them, with one more variable out and in."""
    entries = sorted(columns, key=max)
    needs = np.repeat([sum(1 << each for each in entry) for entry in entries], _widths(columns, entries))

    def extend(
        variable: int, subsets: Integers, fitted: Floats, waiting: Floats
    ) -> Iterator[tuple[Integers, Floats]]:
        if variable == count:
            yield subsets, fitted
            return
        own_needs = needs[needs >> variable == 1]
        larger = subsets | (1 << variable)
        is_due = (own_needs & larger[:, None]) == own_needs
        entering, rest = np.split(waiting, [len(own_needs)], axis=2)
        basis = _orthonormal(entering * is_due[:, None, :])
        fitted_with = fitted + np.einsum("sij,sj->si", basis, response @ basis)
        rest_with = rest - basis @ (basis.mT @ rest)
        if rest.size < _MOST_CELLS:
            both = np.vstack([fitted, fitted_with]), np.vstack([rest, rest_with])
            yield from extend(variable + 1, np.append(subsets, larger), *both)
        else:
            yield from extend(variable + 1, subsets, fitted, rest)
            yield from extend(variable + 1, larger, fitted_with, rest_with)

    every_column = np.hstack([columns[entry] for entry in entries])
    return extend(0, np.zeros(1, dtype=int), np.zeros((1, len(response))), every_column[None])


def _over_sampled_orders(columns: Columns, response: Floats, count: int) -> Split:
    """Each seeded order is also taken backwards, which cancels most of the sampling error."""
    entries = list(columns)
    every_column, widths = np.hstack(list(columns.values())), _widths(columns, entries)
    needs = np.repeat([[each in entry for each in range(count)] for entry in entries], widths, axis=0)
    pairs = int(np.clip(_SAMPLING_WORK / len(needs) ** 3, _FEWEST_ORDERS, _MOST_ORDERS)) // 2
    forwards = np.random.default_rng(0).permuted(np.tile(np.arange(count), (pairs, 1)), axis=1)
    gains = np.zeros((count, len(response)))
    for places in np.vstack([forwards, count - 1 - forwards]):
        completed_by = np.argmax(needs * (places + 1), axis=1)
        in_order = np.argsort(places[completed_by], kind="stable")
        basis = _orthonormal(every_column[:, in_order])
        np.add.at(gains, completed_by[in_order], (basis * (response @ basis)).T)
    return Split(gains / (2 * pairs), np.zeros((count, 0)), 2 * pairs)


def _widths(columns: Columns, entries: list[frozenset[int]]) -> list[int]:
    return [columns[entry].shape[1] for entry in entries]


def _orthonormal(columns: Floats) -> Floats:
    """Gram–Schmidt in the columns' order, of one matrix or a stack. A dependent column becomes zero."""
    width = columns.shape[-1]
    ridge = np.broadcast_to(math.sqrt(_RIDGE) * np.eye(width), (*columns.shape[:-2], width, width))
    return np.linalg.qr(np.concatenate([columns, ridge], axis=-2)).Q[..., : columns.shape[-2], :]
