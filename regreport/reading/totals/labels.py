"""The words that rows of totals go by."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from regreport.arrays import Floats
from regreport.reading.grid import Cells, Raw, as_text

_SUM = (
    r"(?:grand |sub-? ?)?totals?|sum|totale|totaal|totalt|gesamt(?:summe)?|insgesamt|(?:zwischen)?summe|somme"
    r"|(?:gesamt)?ergebnis|요약|집계|итого|всего|[합총소누] ?계|총 ?합 ?계?|계|[合総总小][計计]"
)
_MEAN = r"average|avg|mean|mittelwert|durchschnitt|moyenne|promedio"
_OVERALL = rf"{_MEAN}|all|overall|전 ?체|전 ?국|평 ?균|平均"
_STATISTICS: dict[str, Callable[[Floats], float]] = {
    r"median|중앙값": np.median,
    r"min(?:imum)?|최[소솟]값?": np.min,
    r"max(?:imum)?|최[대댓]값?": np.max,
    r"s\.?d|st(?:d|andard)?\.? ?dev\w*|std|표준 ?편차": lambda values: values.std(ddof=1),
    r"count|n": len,
}
_LABEL = re.compile(
    rf"\W*(?:(?P<sum>{_SUM})|(?P<overall>{_OVERALL})|(?P<statistic>{'|'.join(_STATISTICS)}))\W*$"
    rf"|(?P<phrase>(?:{_SUM}|{_OVERALL})\b|.{{1,40}}(?:\b(?:{_SUM}|{_MEAN})|[합총소]계|평균)\W*$)",
    re.IGNORECASE,
)
# What people work out below a table, and no arithmetic of ours can confirm
RESULT = re.compile(
    r"(?i)(?:slope|intercept|r[²2]|rsq|correl\w*|%?(?:cv|rsd)|sem|target|기울기|절편|목표)\W*"
)


# The group names of _LABEL, and "level" where only the numbers tell
Kind = Literal["sum", "overall", "statistic", "phrase", "level"]


@dataclass(frozen=True)
class Label:
    column: int
    text: str
    kind: Kind
    recurs: bool

    def statistic(self) -> Callable[[Floats], float]:
        named = (how for name, how in _STATISTICS.items() if re.fullmatch(rf"(?i)(?:{name})\W*", self.text))
        return next(named, np.mean)


def find_labels(columns: Mapping[int, Raw]) -> dict[int, Label]:
    labels: dict[int, Label] = {}
    for position, cells in reversed(list(columns.items())):
        if not isinstance(cells, Cells):
            continue
        texts = ((code, value) for code, value in enumerate(cells.values) if isinstance(value, str))
        matches = {
            code: match for code, text in texts if _may_be_label(text) if (match := _LABEL.match(text))
        }
        counts = cells.counts if matches else []
        found = {
            code: Label(position, as_text(match.string), cast(Kind, match.lastgroup), counts[code] > 1)
            for code, match in matches.items()
            if counts[code] == 1 or match.lastgroup in ("sum", "phrase")
        }
        if found:
            rows = np.flatnonzero(np.isin(cells.codes, list(found)))
            labels |= {
                row: found[code] for row, code in zip(rows.tolist(), cells.codes[rows].tolist(), strict=True)
            }
    return labels


def _may_be_label(text: str) -> bool:
    """Spares a long column of numbers or dates the search."""
    return not (text[:1].isdigit() and text[-1].isdigit())
