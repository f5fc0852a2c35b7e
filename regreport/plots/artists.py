"""Our few subclasses of matplotlib's. Import this only while drawing."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
from matplotlib import dates, ticker
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from regreport.report.numbers import exact, signed, steady, written

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
SECONDS_IN_DAY = 86_400
CALENDAR = (-700_000, 2_900_000)  # the days that datetime can hold


class NotebookFigure(Figure):
    """A notebook shows it whether or not pyplot has been imported."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


class Dots(Line2D):
    """Rows of the data, which know their numbers in the source."""

    def __init__(self, x: ArrayLike, y: ArrayLike, rows: ArrayLike | None, **style: Any) -> None:
        super().__init__(x, y, linestyle="none", **style)
        self.rows = rows


class NumberFormatter(ticker.Formatter):
    """Numbers as the report writes them, with as many decimals as the step between ticks needs."""

    def __init__(self, factor: float = 1, suffix: str = "", as_years: bool = False) -> None:
        self._factor, self._suffix, self._as_years = factor, suffix, as_years

    def __call__(self, x: float, pos: int | None = None) -> str:
        return exact(steady(self._factor * x)) + self._suffix

    def format_ticks(self, values: list[float]) -> list[str]:
        shown = self._factor * np.asarray(values, float)
        steps = np.diff(shown)
        if not len(steps) or steps.max() > 1.4 * steps.min():  # a log axis
            return [self(value) for value in values]
        last_place = int(Decimal(f"{steps[0]:.1e}").normalize().as_tuple().exponent)
        texts = [written(Decimal(round(value / 10.0**last_place)).scaleb(last_place)) for value in shown]
        if self._as_years:
            texts = [text.replace(",", "") for text in texts]
        return [text + self._suffix for text in texts]


class RatioFormatter(ticker.Formatter):
    """1.05 as +5%, or where ratios are large 5 as ×5."""

    def __init__(self, as_percent: bool) -> None:
        self._as_percent = as_percent

    def __call__(self, x: float, pos: int | None = None) -> str:
        if self._as_percent:
            return signed(exact(round(100 * (x - 1), 11))) + "%"
        return "×" + exact(steady(x))


class DayLocator(ticker.Locator):
    """Round dates, on an axis of days counted from `origin` days after 1970 began."""

    def __init__(self, origin: float, is_narrow: bool) -> None:
        self._origin, self._ticks = origin, (2, 5) if is_narrow else (3, 9)

    def __call__(self) -> Sequence[float]:
        assert self.axis
        ends = np.clip(np.add(self.axis.get_view_interval(), self._origin), *CALENDAR)
        start, end = (EPOCH + timedelta(days=day) for day in ends.tolist())
        calendar = dates.AutoDateLocator(UTC, *self._ticks)
        calendar.intervald[dates.DAILY] = [1, 2, 7, 14]
        ticks = calendar.tick_values(start, end)
        return [tick - dates.date2num(EPOCH) - self._origin for tick in ticks]


class DayFormatter(ticker.Formatter):
    """In ISO form, which both languages read, and no finer than needed: 2024, 2024-07, 2024-07-15."""

    def __init__(self, origin: float) -> None:
        self._origin = origin

    def __call__(self, x: float, pos: int | None = None) -> str:
        return str(self._moments([x]).astype("datetime64[D]")[0])

    def format_ticks(self, values: list[float]) -> list[str]:
        moments = self._moments(values)
        coarser = (moments.astype(f"datetime64[{unit}]") for unit in "YMDms")
        shown = next(each for each in coarser if (each == moments).all())
        return [str(moment).replace("T", " ") for moment in shown]

    def _moments(self, days: list[float]) -> Any:
        return np.round(SECONDS_IN_DAY * np.add(days, self._origin)).astype("datetime64[s]")
