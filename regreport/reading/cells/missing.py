"""Which cells mean "no value"."""

import re
from dataclasses import replace

import numpy as np

from regreport.reading.arrow import as_written
from regreport.reading.cells.context import Context
from regreport.reading.cells.spelling import spelling_of
from regreport.reading.grid import Cell, Cells
from regreport.reading.table import Numbers
from regreport.reading.text import tidy

DEFAULT_MARKERS = ("NA", "N/A", "NaN", "NULL", "#N/A", ".")
SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]{3,12}[!?]|#{2,})|Err:\d{3}")
_ANY_CASE = frozenset(marker.casefold() for marker in DEFAULT_MARKERS)
_NAMES = ("Na", "Nan")  # sodium; a person or a province
_REGIONS = frozenset({"EMEA", "APAC", "LATAM", "EUROPE", "ASIA"})


class Markers:
    def __init__(self, declared: list[str] | None, decimal: str | None = None) -> None:
        self._texts = None if declared is None else {tidy(marker) for marker in declared}
        self._decimal = decimal or "."
        # -999 also stands for -999.0, and for the number in a workbook or a Parquet file.
        self.numbers = {value for text in self._texts or () if (value := self._number(text)) is not None}

    def __contains__(self, cell: Cell) -> bool:
        if not isinstance(cell, str):
            return cell in self.numbers
        text = tidy(cell)
        if self._texts is None:
            return not text or (text.casefold() in _ANY_CASE and text not in _NAMES)
        return not text or text in self._texts or (bool(self.numbers) and self._number(text) in self.numbers)

    def _number(self, text: str) -> float | None:
        spelling = spelling_of(text)
        if spelling is None or spelling.word or re.match(r"0\d", text):
            return None
        return spelling.value(spelling.proven_mark or self._decimal)


def missing_codes(cells: Cells, context: Context) -> set[int]:
    markers = Markers(context.conventions.missing, context.conventions.decimal)
    return {code for code, value in enumerate(cells.values) if value in markers}


def without_marked_numbers(numbers: Numbers, context: Context) -> Numbers:
    marked = Markers(context.conventions.missing, context.conventions.decimal).numbers
    if not marked or numbers.is_date:
        return numbers
    is_marked = np.isin(as_written(numbers).values, list(marked))
    return replace(numbers, values=np.where(is_marked, np.nan, numbers.values))


def missing_among_labels(cells: Cells, missing: set[int], context: Context) -> set[int]:
    """Among labels a default marker may be a label too: NA is Namibia, or North America."""
    if context.conventions.missing is not None:
        return missing
    counts = cells.counts
    texts = {code: tidy(str(value)) for code, value in enumerate(cells.values) if counts[code]}
    labels = {text for code, text in texts.items() if code not in missing}
    marked = {code: text for code, text in texts.items() if code in missing and text}
    for marker in {text for text in marked.values() if _is_one_of(text, labels)}:
        codes = [code for code, text in marked.items() if text == marker]
        if context.conventions.marks_missing_with(marker):
            raise context.refusal(
                f"{context.quote(cells, codes[0])} could be a code like '{min(labels)}', but other columns "
                f"use it for a missing value. If it means missing here too, set data.missing: [{marker}]. "
                "If it is a code, empty those other cells and set data.missing: []."
            )
        suggestion = f"data: {{missing: [{marker}]}}"
        context.report("marker_kept", "warning", suggestion, marker=marker, like=tuple(sorted(labels)[:3]))
        missing = missing - set(codes)
    if dropped := [code for code in marked if code in missing]:
        spellings = tuple(sorted({marked[code] for code in dropped}))
        context.report("marker_missing", markers=spellings, count=sum(counts[code] for code in dropped))
    return missing


def _is_one_of(marker: str, labels: set[str]) -> bool:
    if marker not in ("NA", "na") or not labels:
        return marker == "Null" and any(map(str.istitle, labels))  # a genotype, or a surname
    alike = [label for label in labels if re.fullmatch("[A-Z]{2}" if marker == "NA" else "[a-z]{2}", label)]
    capitals = {label.upper() for label in labels}
    are_regions = bool(capitals & _REGIONS) and not any("NORTH AM" in label for label in capitals)
    return are_regions or (2 * len(alike) >= len(labels) and not capitals <= {"YES", "NO"})
