"""Which cells mean "no value", and which marks after a number mean nothing."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from regreport.arrays import Booleans
from regreport.config.settings import Data, Variable
from regreport.reading.cells.spelling import shape_of, spelling_of
from regreport.reading.table import Numbers
from regreport.text import tidy

DEFAULT_MARKERS = ("NA", "N/A", "NaN", "NULL", "#N/A", ".")
SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]{3,12}[!?]|#{2,})|Err:\d{3}")
_ANY_CASE = frozenset(marker.casefold() for marker in DEFAULT_MARKERS)
_NAMES = ("Na", "Nan")  # sodium; a person or a province


@dataclass(frozen=True)
class Markers:
    has_defaults: bool = True
    texts: frozenset[str] = frozenset()
    numbers: tuple[float, ...] = ()  # -999 also stands for -999.0, and for the number in a Parquet file
    flags: re.Pattern[str] | None = None

    @staticmethod
    def of(data: Data, variable: Variable) -> "Markers":
        texts = {tidy(marker) for marker in [*(data.missing or ()), *(variable.missing or ())]}
        numbers = {text: value for text in texts if (value := _number(text, data.decimal)) is not None}
        if variable.missing == []:  # every value is real
            texts, numbers = texts - numbers.keys(), {}
        flag = "|".join(re.escape(tidy(flag)) for flag in sorted(data.flags, key=len, reverse=True))
        flags = re.compile(rf"(?<=\S)(?:[\s,]*+(?:{flag}))++\s*$") if flag else None
        return Markers(data.missing is None, frozenset(texts), tuple(numbers.values()), flags)

    def __contains__(self, cell: str) -> bool:
        text = tidy(cell)
        if not text or text in self.texts or (self.numbers and _number(text, None) in self.numbers):
            return True
        return self.has_defaults and text.casefold() in _ANY_CASE and text not in _NAMES

    def among(self, example: str, digits: NDArray[np.uint8]) -> Booleans:
        """Which of the texts that have this example's shape, and these digits, are markers."""
        forms = (example, self.without_flags(example))
        if not digits.shape[1]:
            return np.full(len(digits), any(form in self for form in forms))
        is_marker = np.zeros(len(digits), bool)
        for marker in self.texts:
            if shape_of(marker) in (shape_of(tidy(form)) for form in forms):
                own_digits = np.frombuffer(re.sub("[^0-9]", "", marker).encode(), np.uint8)
                is_marker |= (digits[:, : len(own_digits)] == own_digits).all(axis=1)
        return is_marker

    def without_flags(self, cell: str) -> str:
        return self.flags.sub("", cell) if self.flags else cell

    def applied_to(self, column: Numbers) -> Numbers:
        if not self.numbers:
            return column
        is_marked = np.isin(column.as_written().values, self.numbers)
        return replace(column, values=np.where(is_marked, np.nan, column.values))


def _number(text: str, decimal: str | None) -> float | None:
    spelling = spelling_of(text)
    if spelling is None or spelling.word or re.match(r"0\d", text):
        return None
    return spelling.value(spelling.proven_mark or decimal or ".")
