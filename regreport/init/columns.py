"""Which columns a starter formula can use, and which it prefers."""

from functools import cached_property

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans
from regreport.column_roles.controls import is_function_of
from regreport.column_roles.ids import is_named_as_kind, is_running_number, looks_like_id
from regreport.column_roles.names import is_named_as_outcome, is_named_as_response
from regreport.column_roles.times import looks_like_time
from regreport.column_roles.values import FileColumn
from regreport.config.placement import settings_named
from regreport.errors import Refusal, listing
from regreport.init.survey import Survey, has_only_stray_words
from regreport.model.sample import EXCERPT_ROWS, is_in_runs
from regreport.model.values import cells, is_missing
from regreport.reading.table import Categories, Column, Numbers

_MOST_PREDICTORS = 8
_MOST_LEVELS = 12
_MOST_TRAITS = 30  # columns that each is compared with, so that time does not go by their square
_SURE_REPEATS = 20  # that are expected, so that none at all is no chance
_MOSTLY_KNOWN = 0.8  # of the rows


class Columns:
    """A survey's columns. Of a large table, their roles are guessed from some stretches of rows."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._whole = survey.columns
        self._passed_over: dict[str, str] = {}
        count = max((len(cells(column)) for column in self._whole.values()), default=0)
        rows = np.flatnonzero(is_in_runs(np.arange(count), count, EXCERPT_ROWS))
        self._seen = {name: _file_column(name, column.take(rows)) for name, column in self._whole.items()}

    @cached_property
    def ids(self) -> set[str]:
        traits = list(self._seen.values())[:_MOST_TRAITS]
        seen = self._seen.items()
        return {name for name, column in seen if looks_like_id(column, traits) or _never_repeats(column)}

    @cached_property
    def _usable(self) -> list[str]:
        return [name for name in self._seen if not self._obstacle(name)]

    def _obstacle(self, name: str) -> str | None:
        """Why no starter formula uses this column."""
        if name in self._survey.faults:
            return "it cannot be read yet"
        column, seen = self._whole[name], self._seen[name]
        if name in self.ids:
            return "it seems only to name or count rows"
        if "`" in name or name == ".":
            return "a formula cannot name it"
        if isinstance(column, Numbers) and not has_only_stray_words(column):
            return f"it {self._survey.description(name)}"
        if isinstance(column, Numbers) and np.isinf(column.values).any():
            return "it has infinite values"
        if seen.count < 2:
            return "it does not vary"
        if self.is_category(name) and self._levels(name) > min(_MOST_LEVELS, seen.sizes.sum() / 2):
            return "it has too many different labels"
        return None

    def why_left_out(self, name: str) -> str:
        """Of a column that is not among the `predictors`."""
        column = self._whole.get(name)
        is_unreadable = column is None or (isinstance(column, Numbers) and column.unreadable)
        if not is_unreadable and (known := self._known(name).mean()) < 1 - _MOSTLY_KNOWN:
            return "it is mostly empty" if known else "it is empty"
        return self._obstacle(name) or self._passed_over.get(name, "the formula is kept short")

    def is_category(self, name: str) -> bool:
        return isinstance(self._whole[name], Categories) or self.holds_codes(name)

    def holds_codes(self, name: str) -> bool:
        """Numbers that stand for categories."""
        seen = self._seen[name]
        is_code = is_named_as_kind(name) or (name in self.ids and seen.is_named_as_code)
        return seen.kind == "number" and seen.is_whole and seen.count > 2 and is_code

    def _levels(self, name: str) -> int:
        column = self._whole[name]
        return len(column.levels) if isinstance(column, Categories) else self._seen[name].count

    def check_response(self, name: str) -> None:
        self._check(name)
        column = self._whole.get(name)
        if isinstance(column, Numbers) and column.is_date:
            raise Refusal(f"'{name}' holds dates. Choose a column of numbers, or of yes and no, to explain.")
        if isinstance(column, Categories) and len(column.levels) > _MOST_LEVELS:
            labels = listing(column.levels, 3)
            raise Refusal(f"'{name}' holds text ({labels}). Choose a column of numbers, or of yes and no.")

    def check_focus(self, name: str, response: str) -> None:
        self._check(name)
        if name == response:
            raise Refusal(f"'{name}' cannot explain itself. Choose another column as the focus.")

    def _check(self, name: str) -> None:
        if "`" in name or name == ".":
            raise Refusal(f"A formula cannot name the column '{name}'. Rename it in the file.")
        fault = self._survey.faults.get(name)
        if fault and not any(settings_named(fault)):  # so no line of a config would get it read
            raise Refusal(fault)
        if name in self._whole and not _varies(self._whole[name], ~is_missing(self._whole[name])):
            raise Refusal(
                f"'{name}' does not vary ({self._survey.description(name)}). Choose another column."
            )

    def likely_response(self, focus: str | None) -> str | None:
        """By preference one named like a response; else the last measurement that is mostly there."""

        def merit(name: str) -> tuple[bool, ...]:
            column = self._seen[name]
            is_number = not self.is_category(name)
            is_measured = is_number and column.count > 3 and name not in self._survey.type_in_doubt
            is_full = bool(column.sizes.sum() > _MOSTLY_KNOWN * len(column.values))
            return (
                is_named_as_response(name),
                not looks_like_time(column),
                is_full,
                not (column.is_balanced and column.sizes.min() > 1),  # as a design sets it
                is_measured,
                is_measured and is_named_as_outcome(name),
                is_number,
                column.count == 2,
            )

        names = [name for name in self._usable if name != focus and self._seen[name].kind != "date"]
        return max(reversed(names), key=merit, default=None)

    def commonest_level(self, name: str) -> str | None:
        """Of a response with more labels than yes and no."""
        column = self._whole.get(name)
        if not isinstance(column, Categories) or len(column.levels) <= 2:
            return None
        return column.levels[int(np.bincount(column.codes[column.codes >= 0]).argmax())]

    def predictors(self, response: str, focus: str | None) -> list[str]:
        """The first need only be possible to fit. Each further one must cost few rows, and leave enough."""
        chosen = [focus] if focus else []
        if self._survey.faults.keys() & {response, focus}:
            self._passed_over = dict.fromkeys(self._usable, "a column that you named cannot be read yet")
            return chosen
        rows = np.logical_and.reduce([self._known(name) for name in (response, *chosen)])
        names = [name for name in self._usable if name not in (response, focus)]
        last_resorts = [name for name in names if self._is_last_resort(name, response)]
        for name in last_resorts:
            is_copy = self._restates(name, response)
            self._passed_over[name] = f"it restates {response}" if is_copy else "it only counts the rows"
        for name in sorted(names, key=last_resorts.__contains__):
            if len(chosen) == _MOST_PREDICTORS or (chosen and name in last_resorts):
                break
            rows_left = rows & self._known(name)
            coefficients = 1 + sum(map(self._coefficients, [*chosen, name]))
            fewest_rows: float = coefficients + 1
            if chosen:
                fewest_rows = max(thresholds.ROWS_PER_COEFFICIENT * coefficients, _MOSTLY_KNOWN * rows.sum())
            if rows_left.sum() < fewest_rows:
                has_gaps = rows.sum() >= fewest_rows
                self._passed_over[name] = "it is missing too often" if has_gaps else "there are too few rows"
            elif twin := next((other for other in chosen if self._restates(name, other)), None):
                self._passed_over[name] = f"it restates {twin}"
            elif all(_varies(self._whole[each], rows_left) for each in (response, name, *chosen)):
                chosen.append(name)
                rows = rows_left
        return chosen

    def _known(self, name: str) -> Booleans:
        return ~is_missing(self._whole[name])

    def _coefficients(self, name: str) -> int:
        return self._levels(name) - 1 if self.is_category(name) else 1

    def _is_last_resort(self, name: str, response: str) -> bool:
        """A time that only counts the rows, or the response in another form."""
        column = self._seen[name]
        is_counted = is_running_number(column) and column.count == len(column.values)
        return (is_counted and looks_like_time(column)) or self._restates(name, response)

    def _restates(self, name: str, other: str) -> bool:
        """As a logarithm or another unit does."""
        first, second = self._seen[name], self._seen[other]
        both = np.flatnonzero(~np.isnan(first.values + second.values))
        if len(both) < len(first.values):
            first, second = first.take(both), second.take(both)
        return len(both) > _MOST_LEVELS and is_function_of(first, second)


def _file_column(name: str, column: Column) -> FileColumn:
    values = np.where(is_missing(column) | np.isinf(cells(column)), np.nan, cells(column))
    if isinstance(column, Categories):
        return FileColumn(name, values, "label", labels=dict(enumerate(column.levels)))
    return FileColumn(name, values, "date" if column.is_date else "number")


def _never_repeats(column: FileColumn) -> bool:
    """Whole numbers in no order, so many for their range that measurements would have repeated."""
    values = column.values
    if column.kind != "number" or not (column.is_whole and 1 < column.count == len(values)):
        return False
    is_series = abs(np.sign(np.diff(values)).sum()) == len(values) - 1
    expected_repeats = len(values) * (len(values) - 1) / 2 / (np.ptp(values) + 1)  # at the least
    return bool(expected_repeats > _SURE_REPEATS and not is_series and not looks_like_time(column))


def _varies(column: Column, rows: Booleans) -> bool:
    values = cells(column)[rows]
    return bool(len(values) and values.min() != values.max())
