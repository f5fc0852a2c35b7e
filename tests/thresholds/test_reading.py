"""The reader's judgements: totals, kinds of column, codes for a missing value, and stray quotes."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from either_side import either_side
from support import fit

import regreport
from regreport import Refusal

TOTAL = "may be a total"
CODE = "looks like a code"


def wobble(rows):
    return np.sin(np.arange(rows) * 2.3).round(3)


def is_refused(table, cause, formula="y ~ x"):
    """If it is not, every row is fitted."""
    try:
        results = fit(table, formula, {"covariance": "classical"})
    except Refusal as refusal:
        if cause not in str(refusal):
            raise
        return True
    assert results.fit.n == len(table["y"])
    return False


def with_sum(parts):
    return [*parts, sum(parts)]


@either_side("FEWEST_ROWS_OF_A_LEVEL", below=(2, True), above=(3, False))
def test_average_on_several_rows_of_one_block_is_a_rating(count):
    rating = ["Good"] * 6 + ["Average"] * count + ["Poor"] * (14 - count)
    return is_refused({"rating": rating, "x": np.arange(20), "y": wobble(20)}, TOTAL)


@either_side("SUMMARISED_SHARE", below=(0.7, False), above=(0.9, True))
def test_average_once_in_most_groups_may_be_their_summary(share):
    rows = []
    for group in range(10):
        middle = ["Average"] if group < round(10 * share) else []
        rows += [(f"g{group}", rating) for rating in ["Good", "Good", *middle, "Poor", "Poor"]]
    table = pd.DataFrame(rows, columns=["group", "rating"])
    return is_refused(table.assign(x=np.arange(len(rows)), y=wobble(len(rows))), TOTAL)


@either_side("FOOT_ROWS", below=(5, True), above=(6, False))
def test_a_sum_without_a_label_is_looked_for_only_at_the_foot(from_the_end):
    x = [*with_sum(range(100, 120)), *range(121, 120 + from_the_end)]
    return is_refused({"x": x, "y": wobble(len(x))}, TOTAL)


@either_side("FEWEST_PARTS", below=(2, False), above=(3, True))
def test_the_sum_of_two_rows_is_no_total(count):
    return is_refused({"x": with_sum([110, 170, 130][:count]), "y": with_sum([320, 240, 290][:count])}, TOTAL)


@either_side("SHARE_OF_SUMS", below=(0.09, False), above=(0.11, True))
def test_a_few_of_many_columns_add_up_by_chance(share):
    parts = [300, -250, 120, 40, -60, 75]
    summed = round(100 * share)
    others = {f"c{n}": with_sum(parts) if n < summed else [*parts, 10] for n in range(98)}
    return is_refused({"x": np.arange(7), "y": wobble(7), **others}, TOTAL)


@either_side("TOTAL_OVER_LARGEST", below=(3.6, False), above=(4.4, True))
def test_a_sum_in_one_column_alone_must_dwarf_its_parts(ratio):
    part = round(250 * (ratio - 1))
    return is_refused({"x": with_sum([1000, part - 3, part - 1, part + 1, part + 3]), "y": wobble(6)}, TOTAL)


@either_side("TELLING_SIZE", below=(90, False), above=(110, True))
def test_small_numbers_add_up_by_chance(total):
    x, y = [11, 19, 14, 17, total - 61], [21, 12, 18, 13, total - 64]
    return is_refused({"x": with_sum(x), "y": with_sum(y)}, TOTAL)


@either_side("OUTSIZE_LAST_ROW", below=(18, False), above=(22, True))
def test_a_large_table_is_searched_if_its_last_row_stands_out(ratio):
    x = with_sum([1000] * ratio + [0] * (2000 - ratio))
    unused = pd.DataFrame(np.zeros((len(x), 500), np.int8)).add_prefix("c")
    return is_refused(pd.concat([pd.DataFrame({"x": x, "y": wobble(len(x))}), unused], axis=1), TOTAL)


@either_side("MOST_TYPOS", below=(3, True), above=(4, False))
def test_whole_numbers_among_several_lettered_codes_are_codes(count):
    x = 3 * [*map(str, range(101, 107)), *(f"C{170 + n}" for n in range(count))]
    return is_refused({"x": x, "y": wobble(len(x))}, "is not a number")


@either_side("MOST_LEVELS_WITH_UNITS", below=(10, "category"), above=(11, "number"))
def test_a_few_repeated_doses_are_levels(count):
    x = 3 * [f"{5 * n} mg" for n in range(1, count + 1)]
    return fit({"x": x, "y": wobble(len(x))}, "y ~ x").model.kinds["x"]


@either_side("FEWEST_VALUES_FOR_A_RANGE", below=(4, False), above=(5, True))
def test_999_is_doubted_beyond_the_range_of_enough_values(count):
    x = [*np.repeat(np.linspace(0, 360, count), 3), 999]
    return is_refused({"x": x, "y": wobble(len(x))}, CODE)


@either_side("FAR_FROM_FEW_VALUES", below=(4.5, False), above=(5.5, True))
def test_999_is_doubted_far_beyond_a_few_values(ranges):
    x = [*np.repeat(np.linspace(0, 999 / (1 + ranges), 3).round(), 3), 999]
    return is_refused({"x": x, "y": wobble(len(x))}, CODE)


@either_side("FEWEST_NAMES", below=(20, True), above=(21, False))
def test_case_is_not_asked_about_among_many_names(count):
    x = [
        "LuLu",
        "Lulu",
        *np.resize([f"name {letter}" for letter in "abcdefghijklmnopqrstuvw"[: count - 1]], 28),
    ]
    return is_refused({"x": x, "y": wobble(len(x))}, "differ only in case")


@either_side("WHOLE_ROWS_IN_QUOTES", below=(0.6, False), above=(0.7, True))
def test_a_quoted_cell_of_mostly_whole_rows_is_two_stray_quotes(share):
    whole = round(10 * share)
    cell = "\n".join(["first", *["7,8,seen"] * (whole - 1), *["and more"] * (10 - whole)])
    rows = [f"{n},{n * n % 7},seen" for n in range(12)]
    rows[4] = f'4,2,"{cell}"'
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        path.write_text("\n".join(["x,y,remark", *rows, ""]))
        try:
            assert regreport.run({"data": {"path": str(path)}, "model": {"formula": "y ~ x"}}).fit.n == 12
        except Refusal as refusal:
            return "past whole rows" in str(refusal)
    return False
