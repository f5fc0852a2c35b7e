"""Lags as lengths of time: 3 months, 0 to 6 quarters."""

from collections.abc import Sequence

from regreport.column_roles import is_named_as_year
from regreport.document import numbers
from regreport.document.wording import Wording
from regreport.results import Results

# For each clock, the units that it can be told in, with their lengths in what it counts.
_UNITS: dict[str, dict[str, float]] = {
    "month": {"year": 12, "quarter": 3, "month": 1},
    "day": {"week": 7, "day": 1, "hour": 1 / 24, "minute": 1 / 1440},
    "week": {"week": 1},
    "week_label": {"week": 1},
    "weekday": {"working_day": 1},
    "day_but_sunday": {"working_day": 1},
}
_PARTS_OF_A_YEAR: dict[int, dict[str, float]] = {4: {"quarter": 1}, 12: {"month": 1}}
_MOST_LISTED = 4


class Durations:
    def __init__(self, results: Results, wording: Wording) -> None:
        self._wording = wording
        self.unit, self.per_period = _period(results)

    @property
    def unit_name(self) -> str:
        return self._with_unit("", 2).strip()

    def of(self, periods: int) -> str:
        return self._with_unit(self._number(periods), periods * self.per_period)

    def of_each(self, lags: Sequence[int]) -> str:
        is_run = lags[-1] - lags[0] == len(lags) - 1
        if len(lags) == 2 or (not is_run and len(lags) <= _MOST_LISTED):
            listed = ", ".join(map(self._number, lags[:-1]))
            return self._wording.say("terms.lags.listed", first=listed, last=self._plural(lags[-1]))
        key = "terms.lags.run" if is_run else "terms.lags.some"
        return self._wording.say(key, first=self._number(lags[0]), last=self._plural(lags[-1]))

    def _plural(self, periods: int) -> str:
        return self._with_unit(self._number(periods), 2)

    def _number(self, periods: int) -> str:
        return numbers.exact(periods * self.per_period)

    def _with_unit(self, number: str, count: float) -> str:
        return self._wording.say(f"terms.units.{self.unit}", number=number, count=count)


def _period(results: Results) -> tuple[str, int]:
    """The largest unit of which one period is a whole number, and that number."""
    step = results.model.time_step
    if step is None:
        return "period", 1
    lengths = _UNITS.get(step.clock) or _PARTS_OF_A_YEAR.get(step.per_year or 0, {})
    if step.clock == "number" and is_named_as_year(results.config.data.order_by or ""):
        lengths = {"year": 1}
    for unit, length in lengths.items():
        count = step.size / length
        if round(count) and abs(count - round(count)) < 1e-4:
            return unit, round(count)
    return "period", 1
