"""Columns of 0 and 1 that together are one category, as `north` and `south` are a region."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import row_keys
from regreport.column_roles.values import FileColumn


@dataclass(frozen=True, eq=False)
class IndicatorSet(FileColumn):
    parts: tuple[str, ...] = ()


def indicator_sets(columns: Sequence[FileColumn]) -> Iterator[IndicatorSet]:
    """No row has a 1 in two of a set's columns, though chance would have given many."""
    flags = [each for each in columns if each.is_complete and each.kind == "number" and _is_flag(each)]
    flags.sort(key=lambda each: (-each.sizes[1], row_keys([each.values]).sum()))
    while flags:
        parts = [flags.pop(0)]
        codes = parts[0].values.copy()
        for flag in list(flags):
            by_chance = np.mean(codes > 0) * flag.sizes[1]
            if not codes @ flag.values and np.exp(-by_chance) < thresholds.STRICT_P:
                flags.remove(flag)
                parts.append(flag)
                codes += len(parts) * flag.values
        if len(parts) > 1:
            names = tuple(each.name for each in parts)
            yield IndicatorSet("/".join(names), codes, "label", parts=names)


def _is_flag(column: FileColumn) -> bool:
    return column.count == 2 and column.distinct.tolist() == [0, 1]
