"""Finds the header among the top rows of a sheet or text file: one row of names, in a block of others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product, takewhile

from regreport.config.settings import Data, Variable
from regreport.errors import Refusal
from regreport.reading.cells.date_spelling import clock_in, pattern_of
from regreport.reading.cells.spelling import UNIT, Markers, shape_of, spelling_of
from regreport.reading.grid import Grid, Header, Row, names_of, repair
from regreport.text import name_key, tidy

TOP_ROWS = 200  # the header is looked for among these
MOST_ROWS_BELOW_NAMES = 8
_MOST_ROWS_OF_GROUPS = 3
_UNIT_CELL = re.compile(rf"[(\[].+[)\]]|{UNIT.pattern}|1/\w+|mAU|cps|counts")
YEAR = re.compile(r"(?:19|20)\d\d(?:\.0|[-–/]\d{2,4})?(?: ?[a-z*년])?")  # also 2010-2021, and 2021 a

Cells = dict[int, str]  # those of a row that are not empty, by position


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date or a duration, as opposed to words."""
    return len(cell) < 400 and _is_value(shape_of(cell))


@lru_cache(maxsize=4096)
def _is_value(shape: str) -> bool:
    spelling, pattern = spelling_of(shape), pattern_of(shape)
    return bool((spelling and not spelling.word) or (pattern and pattern.orders) or clock_in(shape.strip()))


def is_blank(row: Row) -> bool:
    return not any(map(tidy, filter(None, row)))


def read_header(grid: Grid, settings: Data, formula: str) -> set[int]:
    """Gives the grid its headers and `rows_above` from its top rows. Returns the columns of numbers."""
    rows, declared = grid.top_rows, settings.header_row
    if all(map(is_blank, rows)):
        raise Refusal(f"{grid.name} is empty.")
    if declared and (declared > len(rows) or is_blank(rows[declared - 1])):
        raise Refusal(f"Row {declared} of {grid.name} is empty, so it is no header.", ("data", "header_row"))
    top = _Top(rows, declared or 0, replace(Markers.of(settings, Variable()), has_defaults=True))
    used = {name_key(name.strip("`")) for name in re.findall(r"`[^`]+`|[^\W\d][\w.]*", formula)}
    names = declared - 1 if declared else top.row_of_names(used)
    if names is None:
        raise Refusal(
            f"{grid.name} has no header: no row of names stands above its numbers. Add one, or say which "
            "row holds the names with data.header_row."
        )
    below = top.block_below(names, settings.first_row, grid.name)
    grid.headers = top.headers(names, below, used)
    if any(header.name != tidy(header.name) for header in grid.headers):
        grid.reading["cells"] = "repaired"  # the R code that reads a plain file tidies its names
    grid.header_index, grid.reading["header_row"] = names, names + 1
    grid.rows_above = max([names, *below]) + 1
    if not declared and not all(map(is_blank, rows[:names])):
        grid.repairs.append(repair("title_rows", row=str(names + 1)))
    for index in below:
        grid.repairs.append(repair("units_row" if top.is_units(index) else "header_row", row=str(index + 1)))
    return top.numeric


class _Top:
    """Rows go by their index, and the later half of those from `start` on shows what data looks like."""

    def __init__(self, rows: Sequence[Row], start: int, markers: Markers) -> None:
        self.rows, self.markers = rows, markers
        self.cells = [{at: text for at, cell in enumerate(row) if (text := tidy(cell))} for row in rows]
        self.values = [{at for at in row if is_value(markers.without_flags(row[at]))} for row in self.cells]
        self.filled = [index for index, cells in enumerate(self.cells) if cells]
        body = [index for index in self.filled if index >= start and self.values[index]] or self.filled
        self.body = body[len(body) // 2 :]
        self.columns = _usual([self.cells[index] for index in self.body])
        self.numeric = _usual([self.values[index] for index in self.body])

    def row_of_names(self, used: set[str]) -> int | None:
        """The row with most of the formula's names; else the fullest one above the data.

        A wrong guess is harmless: the config's columns are then not found, and the refusal says why.
        """
        spanning = [index for index in self.filled if 2 * self._fullness(index) >= len(self.columns)]
        first = next(filter(self._has_numbers, spanning), None)
        if first is None:
            return max(self.filled, key=self._fullness)
        # A row of years, or "Samples, 12", looks like data, but a whole row of names may follow it.
        later = [
            index for index in spanning if first < index <= self.body[0] and not self._has_numbers(index)
        ]
        candidates = [*(index for index in self.filled if index <= first), *later]
        hits = {index: len(used & set(map(name_key, self.cells[index].values()))) for index in candidates}
        if any(hits.values()):
            return max(candidates, key=lambda index: (hits[index], index <= first, self._fullness(index)))
        if above := [index for index in spanning if index < first]:
            return max(above, key=self._merit_as_names)
        if headings := list(filter(self._is_heading, later)):
            return headings[0]
        words = self.cells[first].keys() - self.values[first]  # years can be names too, beside a word
        return first if words and not self._recurs(first, words) else None

    def block_below(self, names: int, first_row: int | None, source: str) -> list[int]:
        """The rows of units, questions, ids or years between the names and the data."""
        later = [index for index in self.filled if index > names]
        if first_row:
            return [index for index in later if index < first_row - 1]
        block = []
        for index in later[: min(MOST_ROWS_BELOW_NAMES, len(later) - 1)]:
            if self._is_header_row(names, index):
                block.append(index)
            elif self._may_be_header_row(index):
                raise Refusal(
                    f"{source}, row {index + 1} holds only years or ids, unlike the rows below. Set "
                    f"data.first_row: {index + 2} if it is part of the header, or {index + 1} if it is data."
                )
            else:
                break
        return block

    def headers(self, names: int, below: list[int], used: set[str]) -> list[Header]:
        """A column is called by its own cell, with the cells above and below if they are needed to tell it
        from another, or if the formula spells it so.
        """
        lowest = max((index for index in below if self._names_more_columns(names, index)), default=names)
        above = self._rows_of_groups(lowest)
        own = self._own_names(names, lowest, above)
        over = [_spread(self.cells[index], len(own)) for index in above]
        under = [self.cells[index] for index in below[:MOST_ROWS_BELOW_NAMES] if index > lowest]
        chosen = _as_in_formula(_told_apart(own, over, under), own, over, under, used)
        units = next((self.cells[index] for index in below if self.is_units(index)), {})
        return [
            Header(name, unit=units.get(at, "").strip("()[]-+:=") or None) for at, name in enumerate(chosen)
        ]

    def _rows_of_groups(self, lowest: int) -> list[int]:
        """The rows right above the names, nearest first. One with a single cell is a title, unless it
        starts further right.
        """
        above = range(lowest - 1, max(-1, lowest - 1 - _MOST_ROWS_OF_GROUPS), -1)
        return list(takewhile(lambda index: self.cells[index].keys() - {min(self.columns, default=0)}, above))

    def _own_names(self, names: int, lowest: int, above: list[int]) -> list[str]:
        """A name that is merged downwards is saved in its first row only."""
        upper, lower = self.cells[names], self.cells[lowest]
        own = dict(enumerate(names_of(self.rows[lowest])))
        for index in above:
            own |= {at: text for at, text in self.cells[index].items() if at < len(own) and not own[at]}
        if lowest != names:
            heads_group = {at for at in upper if {at, at + 1} <= lower.keys() and at + 1 not in upper}
            own |= {at: name for at, name in upper.items() if at not in heads_group}
        return [own.get(at, "") for at in range(max(own) + 1)]

    def _names_more_columns(self, names: int, index: int) -> bool:
        """Whether a row of the header has names for numbers that the row of names leaves without one."""
        unnamed = self.numeric - self.cells[names].keys()
        has_names = not self.is_units(index) and (not self.values[index] or self._is_years(index))
        return has_names and bool(unnamed & self.cells[index].keys())

    def _lacks_names(self, names: int) -> bool:
        """Whether this row leaves some columns of numbers without a name of their own."""
        return len({self.cells[names].get(at) for at in self.numeric} - {None}) < len(self.numeric)

    def _is_header_row(self, names: int, index: int) -> bool:
        cells = self.cells[index]
        repeats_name = any(self.cells[names].get(at) == text for at, text in cells.items())  # it is merged
        if self._is_years(index):
            is_no_data = self._lacks_names(names) or not self.values[index]  # 2010-2021 is no number
            return repeats_name or (is_no_data and not self._has_every_label(index))
        if self.is_units(index) or _counts_columns(cells, "({})"):
            return True
        if self._shares_a_label(index):
            return False
        if self._is_heading(index):
            return True
        # A logger's Avg, or the second line of one name: words, no number, and a gap that no data has.
        words = [text for at, text in cells.items() if at in self.numeric and not self._is_cell(text)]
        has_gap = any(all(at in self.cells[row] for row in self.body) for at in self.columns - cells.keys())
        return bool(words) and not self.values[index] and (repeats_name or has_gap)

    def _may_be_header_row(self, index: int) -> bool:
        if self._is_years(index):
            return len(self.values[index]) > 1 or not self._has_every_label(index)
        return self._is_series_ids(index) or self._is_numbering(index)

    def is_units(self, index: int) -> bool:
        """Whether a row has mostly units above the numbers, or else nothing but dashes."""
        texts = {at: text for at, text in self.cells[index].items() if text.strip("-+:=")}
        if not texts or self.values[index] & texts.keys():
            return not texts
        over_numbers = [text for at, text in texts.items() if at in self.numeric]
        units = [text for text in over_numbers if _UNIT_CELL.fullmatch(text) and text not in self.markers]
        return 2 * len(units) > len(over_numbers) and 2 * len(units) >= len(texts)

    def _fullness(self, index: int) -> int:
        return len(self.columns & self.cells[index].keys())

    def _has_numbers(self, index: int) -> bool:
        return 2 * len(self.values[index] & self.numeric) > len(self.numeric)

    def _has_every_label(self, index: int) -> bool:
        return self.columns - self.numeric <= self.cells[index].keys()

    def _shares_a_label(self, index: int) -> bool:
        """With a row of data, which makes it one too, whatever words it has in place of numbers."""
        labels = {at: text for at, text in self.cells[index].items() if at not in self.numeric}
        others = [self.cells[row] for row in self.filled if row > index and self._has_numbers(row)]
        return any(
            other.get(at) == text
            for at, text in labels.items()
            if text not in self.markers
            for other in others
        )

    def _is_heading(self, index: int) -> bool:
        """Whether a row has words over the numbers, and not the words of a cell such as NA, ND or <0.5."""
        words = [text for at, text in self.cells[index].items() if at in self.numeric]
        if not words or 2 * len(words) < len(self.numeric) or self.values[index] & self.numeric:
            return False
        longest_mark = 9 if len(words) == 1 else 4
        is_one_mark = len(set(words)) == 1 and words[0].isascii() and len(words[0]) <= longest_mark
        return not (is_one_mark or self._recurs(index, self.numeric) or any(map(self._is_cell, words)))

    def _is_cell(self, text: str) -> bool:
        has_words = any(map(str.isalpha, text)) or UNIT.fullmatch(text)
        return text in self.markers or text[0] in "<>" or not has_words or bool(spelling_of(text))

    def _recurs(self, index: int, columns: Iterable[int]) -> bool:
        """Labels and marks come again in their column. Names do not, unless the whole header does."""
        cells = self.cells[index]
        for at in cells.keys() & columns:
            others = self.cells if at in self.numeric else self.cells[index + 1 :]  # past a merged name
            if any(other.get(at) == cells[at] and other != cells for other in others):
                return True
        return False

    def _merit_as_names(self, index: int) -> tuple[bool, int, int]:
        """Names differ from each other, and are not units, questions, numbers or labels."""
        texts = list(self.cells[index].values())
        is_lesser = any(text in self.markers or text[0] in "<>#" or text[-1] in "?}:" for text in texts)
        is_lesser |= bool(self.values[index]) or self.is_units(index) or self._recurs(index, self.columns)
        return not is_lesser and len(set(texts)) > 1, self._fullness(index), index

    def _is_years(self, index: int) -> bool:
        """Whether a row's numbers are all years, mostly in columns that hold nothing of that size."""
        places = self.cells[index].keys() & self.numeric
        if len(self.body) < 3 or not all(YEAR.fullmatch(self.cells[index][at]) for at in places):
            return False
        below = self.cells[index + 1 :]
        unlike = [at for at in places if not any(_is_year_sized(cells.get(at, "")) for cells in below)]
        return 2 * len(unlike) > len(self.numeric)

    def _is_series_ids(self, index: int) -> bool:
        """1001, 1002, 1003, in a row that lacks the label which the others have."""
        texts = list(self.cells[index].values())
        if len(texts) < 2 or not re.fullmatch("[1-9][0-9]{2,8}", texts[0]) or self._has_every_label(index):
            return False
        return all(text == str(count) for count, text in enumerate(texts, int(texts[0])))

    def _is_numbering(self, index: int) -> bool:
        """1, 2, 3, of which one stands above words."""
        if len(self.cells[index]) < 3 or not _counts_columns(self.cells[index], "{}"):
            return False
        worded = (self.columns & self.cells[index].keys()).difference(*self.values[index + 1 :])
        return any(self.cells[self.body[0]].get(at, "") not in self.markers for at in worded)


def _counts_columns(cells: Cells, form: str) -> bool:
    """As (1), (2), (3) do in official tables."""
    return len(cells) > 1 and all(text == form.format(count) for count, text in enumerate(cells.values(), 1))


def _spread(groups: Cells, width: int) -> Cells:
    """A name that is merged sideways is saved in its first column only, and stands for those to its right."""
    spread, group = {}, ""
    for at in range(width):
        spread[at] = group = groups.get(at, group)
    return spread


def _joined(*parts: str) -> str:
    return " ".join(dict.fromkeys(filter(None, parts)))


def _told_apart(names: list[str], over: list[Cells], under: list[Cells]) -> list[str]:
    """Names that repeat take the cells of one more row, nearest first, wherever those differ."""
    for cells in over:
        names = _fuller_if_different(names, [_joined(cells[at], name) for at, name in enumerate(names)])
    for cells in under:
        names = _fuller_if_different(
            names, [_joined(name, cells.get(at, "")) for at, name in enumerate(names)]
        )
    return names


def _fuller_if_different(names: list[str], fuller: list[str]) -> list[str]:
    forms = defaultdict(set)
    for name, full in zip(names, fuller, strict=True):
        forms[name].add(full)
    return [full if name and len(forms[name]) > 1 else name for name, full in zip(names, fuller, strict=True)]


def _as_in_formula(
    names: list[str], own: list[str], over: list[Cells], under: list[Cells], used: set[str]
) -> list[str]:
    """A name of the formula that no column has goes to the one column whose adjoining cells spell it."""
    wanted = used - set(map(name_key, names))
    spelt: dict[str, Cells] = defaultdict(dict)
    for at, name in enumerate(own):
        if name and name_key(names[at]) not in used:
            before, after = [cells[at] for cells in reversed(over)], [cells.get(at, "") for cells in under]
            for start, end in product(range(len(before) + 1), range(len(after) + 1)):
                form = _joined(*before[start:], name, *after[:end])
                spelt[name_key(form)][at] = form
    renamed = {at: form for key in sorted(wanted) if len(spelt[key]) == 1 for at, form in spelt[key].items()}
    return [renamed.get(at, name) for at, name in enumerate(names)]


def _is_year_sized(cell: str) -> bool:
    spelling = spelling_of(cell)
    return spelling is not None and 1000 <= spelling.size < 4000


def _usual(rows: Sequence[Iterable[int]]) -> set[int]:
    """The columns that occur in at least half of the rows."""
    counts = Counter(column for row in rows for column in row)
    return {column for column, count in counts.items() if 2 * count >= len(rows)}
