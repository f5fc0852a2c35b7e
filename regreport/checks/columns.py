"""A column of the user's file as the checks see it, and what its name and values say that it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.formula.dates import later_by
from regreport.formula.evaluate import iso_date

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[가-힣]+")
_CODE = re.compile(
    "id|.*code|nr|key|group|grp|cluster|unit|subject|subj|participant|person|patient|firm|company|school"
    "|class|classroom|site|centre|center|clinic|hospital|store|shop|branch|plant|batch|lot|block|plot|region"
    "|state|county|country|district|village|city|household|family|team|zip|fips|category|type"
    "|.*(번호|코드|아이디|그룹|집단|지역|학교|지점|매장|유형)"
)
_TIME = re.compile(
    "t|time|period|date|days?|weeks?|wk|months?|quarter|qtr|f?years?|yr|fy|wave|trend"
    "|시점|시간|기간|일자|날짜|일차|주차|회차|월|분기|연도|년도|년|연"
)
_AMOUNT = re.compile(
    "age|educ|education|exper|experience|tenure|score|count|size|hours|price|cost|income|salary|wage|rate"
    "|dose|height|weight|temp|temperature|length|amount|total|quantity|qty|percent|pct|rank|rating"
    "|.*(나이|연령|점수|경력|근속|금액|가격|소득|수량|온도|인원)"
)
_FEWEST_VALUES_TO_TAPER = 5


Kind = Literal["number", "date", "label"]
# How the model uses a column. The response and the weights are measurements, whatever their values.
Role = Literal["unused", "number", "category", "measurement"]


def words_in(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def is_named_as_code(name: str) -> bool:
    """By its last word, which says what it is: `school_id` is an id, and `school_size` no school."""
    return any(map(_CODE.fullmatch, words_in(name)[-1:]))


def is_named_as_amount(name: str) -> bool:
    return any(map(_AMOUNT.fullmatch, words_in(name)[-1:]))


def is_named_as_time(name: str) -> bool:
    return any(map(_TIME.fullmatch, words_in(name)[-1:]))


def is_sorted(values: Floats) -> bool:
    steps = np.diff(values)
    return bool(np.all(steps >= 0) or np.all(steps <= 0))


@dataclass(frozen=True, eq=False)
class FileColumn:
    name: str
    values: Floats  # numbers, days since 1970 or a code for each label; NaN where missing
    kind: Kind
    role: Role = "unused"
    labels: Mapping[float, str] = field(default_factory=dict)  # by value, where the file has labels
    shifts: Integers | None = None  # of zoned dates: seconds to each row's own clock

    def written(self, row: int) -> str:
        value = float(self.values[row])
        if self.labels:
            return self.labels[value]
        if self.shifts is not None:
            value = float(later_by(self.values[row], self.shifts[row]))
        return iso_date(value) if self.kind == "date" else f"{value:.15g}"

    @cached_property
    def _tally(self) -> tuple[Floats, Integers, Integers]:
        return np.unique(self.values, return_inverse=True, return_counts=True)

    @property
    def distinct(self) -> Floats:
        return self._tally[0][: self.count]

    @property
    def codes(self) -> Integers:
        """Each row's place among the distinct values. Missing values share the last code."""
        return self._tally[1]

    @property
    def sizes(self) -> Integers:
        return self._tally[2][: self.count]

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(~np.isnan(self._tally[0])))

    @cached_property
    def is_complete(self) -> bool:
        return not np.isnan(self.values).any()

    @cached_property
    def is_whole(self) -> bool:
        return not (np.abs(self.values - np.rint(self.values)) > 0).any()

    @property
    def is_named_as_code(self) -> bool:
        return is_named_as_code(self.name)

    @property
    def is_in_blocks(self) -> bool:
        """Whether the rows of each value follow one another."""
        return bool(np.count_nonzero(np.diff(self.codes)) < 1.1 * len(self._tally[0]))

    @property
    def is_balanced(self) -> bool:
        """Whether most values have the same number of rows, as by design."""
        return bool(np.mean(self.sizes == np.median(self.sizes)) >= 0.7)

    @property
    def tapers(self) -> bool:
        """Whether values grow rare towards an end of their range, as measurements and counts do."""
        if self.count < _FEWEST_VALUES_TO_TAPER:
            return bool(self.sizes.max() > 3 * min(self.sizes[0], self.sizes[-1]))
        end = max(self.count // 5, 1)
        thinner_end = min(self.sizes[:end].mean(), self.sizes[-end:].mean())
        usual = np.sort(self.sizes)[:-1].mean()  # one large group must not make all others look rare
        return bool(thinner_end < 0.5 * usual)
