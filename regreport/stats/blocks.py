"""Work on row blocks, side by side.

Block sizes depend on the data alone and results are merged in row order, so the number of workers
never changes a bit of the answer.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from regreport.arrays import Floats

BLOCK_ROWS = 8_192
WORKERS = min(os.cpu_count() or 1, 8)
_IN_FLIGHT = 32

Item = TypeVar("Item")
T = TypeVar("T")


def over_blocks(count: int, work: Callable[[slice], T]) -> Iterator[T]:
    blocks = [slice(start, min(start + BLOCK_ROWS, count)) for start in range(0, count, BLOCK_ROWS)]
    return side_by_side(work, blocks)


def side_by_side(work: Callable[[Item], T], items: Sequence[Item]) -> Iterator[T]:
    if len(items) == 1:
        yield work(items[0])
        return
    with ThreadPoolExecutor(WORKERS) as pool:
        for start in range(0, len(items), _IN_FLIGHT):
            yield from pool.map(work, items[start : start + _IN_FLIGHT])


def sum_over_blocks(count: int, work: Callable[[slice], Floats]) -> Floats:
    parts = over_blocks(count, work)
    return sum(parts, start=next(parts))


def per_row(count: int, work: Callable[[slice], Floats], width: int | None = None) -> Floats:
    result = np.empty(count if width is None else (count, width), order="F")

    def fill(rows: slice) -> None:
        result[rows] = work(rows)

    list(over_blocks(count, fill))
    return result


def gram(block: Floats) -> Floats:
    return block.T @ block


def r_factor(block: Floats) -> Floats:
    """The R of a QR factorisation."""
    return np.asarray(np.linalg.qr(block, mode="r"))


def row_squares(block: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->i", block, block)
    return squares
