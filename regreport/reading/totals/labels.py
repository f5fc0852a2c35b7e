"""The words that mark a row as a total or another summary of other rows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

import numpy as np

from regreport.reading.table import Categories, Column, Numbers

# A phrase (Total Wine, All Saints) or a statistic (Max, SD, N) is as often an ordinary name.
Kind = Literal["sum", "mean", "phrase", "statistic"]

_SUM = (
    r"(?:grand |sub-? ?)?totals?|sum|totale|totaal|totalt|gesamt(?:summe)?|insgesamt|(?:zwischen)?summe"
    r"|(?:gesamt)?ergebnis|overall|요약|집계|전 ?[체국]|[합총소누] ?계|총 ?합 ?계?|계|итого|всего"
    r"|[合総总小][計计]"
)
_MEAN = r"average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|평 ?균|平均"
_STATISTIC = (
    r"median|min(?:imum)?|max(?:imum)?|s\.?d|st(?:d|andard)?\.? ?dev\w*|std|count|n|slope|intercept|r[²2]|rsq"
    r"|correl\w*|%?(?:cv|rsd)|sem|target|중앙값|최[소솟대댓]값?|표준 ?편차|기울기|절편|목표"
)
_REMARK = r"(?: ?\(.*\))?\W*"  # Total (n = 20):
_KINDS: dict[Kind, re.Pattern[str]] = {
    "sum": re.compile(rf"(?i)\W*(?:{_SUM}|.{{1,40}}(?:\b(?:sub)?totals?|[합총소]계)){_REMARK}"),
    "mean": re.compile(rf"(?i)\W*(?:(?:grand |overall |weighted )?(?:{_MEAN})|(?-i:All)){_REMARK}"),
    "statistic": re.compile(rf"(?i)\W*(?:{_STATISTIC})\W*"),
    "phrase": re.compile(rf"(?i)(?:{_SUM}|{_MEAN}|all|somme)\b.*|.{{1,40}}(?:\b(?:{_SUM}|{_MEAN})|평균)\W*"),
}
_FIRST_WORD = re.compile(rf"(?i)(?:{_SUM}|{_MEAN})\b")
_WORD = re.compile(rf"(?i)\b(?:{_SUM}|{_MEAN})\b|평균$")
_MEAN_WORD = re.compile(rf"(?i){_MEAN}")
_NEVER_A_LEVEL = re.compile(r"(?i)(?:grand |sub-? ?)total|zwischensumme|[합총소] ?계|[合総总小][計计]")


class Label(NamedTuple):
    column: int
    text: str
    kind: Kind
    rows: list[int]  # by position

    @property
    def may_be_a_level(self) -> bool:
        return not _NEVER_A_LEVEL.search(self.text)


def kind_of_label(text: str) -> Kind | None:
    if text[-2:].isdigit():  # as most ids do, which are spared the search
        return "phrase" if _FIRST_WORD.match(text) else None
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(text)), None)


def without_total_word(text: str) -> str:
    return _WORD.sub("", text).strip(" :-")


def labels_in(columns: Mapping[int, Column]) -> Iterator[Label]:
    levels = {
        level for column in columns.values() if isinstance(column, Categories) for level in column.levels
    }
    for position, column in columns.items():
        yield from _labels_in_column(position, column, levels)


def _labels_in_column(position: int, column: Column, levels: set[str]) -> Iterator[Label]:
    """Total 2023 is no ordinary name, nor is North Average where North is among the table's `levels`."""
    if isinstance(column, Numbers):  # Total, in a column of years
        cells: Iterable[tuple[int, str]] = column.unreadable.items()
    else:
        codes = [code for code, level in enumerate(column.levels) if kind_of_label(level)]
        rows = np.flatnonzero(np.isin(column.codes, codes)).tolist()
        cells = ((row, column.levels[column.codes[row]]) for row in rows)
    rows_by_text: dict[str, list[int]] = {}
    for row, text in cells:
        rows_by_text.setdefault(text, []).append(row)
    for text, rows in rows_by_text.items():
        kind = kind_of_label(text)
        rest = without_total_word(text)
        if kind == "phrase" and _WORD.search(text) and (rest in levels or rest.isdigit()):
            kind = "mean" if _MEAN_WORD.search(text) else "sum"
        if kind:
            yield Label(position, text, kind, sorted(rows))
