"""A column as dates, counted in days since 1970-01-01."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from regreport import arrow
from regreport.arrays import Floats, Integers
from regreport.formula.dates import later_by
from regreport.reading.cells import periods
from regreport.reading.cells.date_spelling import DOUBTFUL_YEARS, ZONES, DatePattern, format_like, pattern_of
from regreport.reading.cells.spelling import Markers
from regreport.reading.cells.survey import Alike, Survey, Tally, by_shape, convert, distinct_texts
from regreport.reading.table import BATCH_ROWS, Convention, Numbers
from regreport.text import STORED, plain_form, tidy

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?P<zone>Z|[-+][\d:]+)?)?")
_MONTH_AND_NUMBER = re.compile(r"[A-Za-z]{3}-([0-9]{2})")
_LIKELY_ORDERS = ("dmy", "mdy", "ymd", "my")
_CELLS_TRIED = 200  # before a date_format is offered
_STORED_DATE = re.compile(rf"{STORED}\d{{4}}-(?P<month>\d\d)-(?P<day>\d\d)")


@dataclass(frozen=True)
class DateSpec:
    markers: Markers
    label: str | None = None
    order: str = ""  # of day, month and year, where the spelling leaves it open
    date_format: str | None = None
    drops_zeros: bool = False  # 2026.1 is October
    zones: Mapping[str, int] = field(default_factory=ZONES.copy)
    utc_offset: int | None = None  # seconds, of the clock to put the dates on; None if they have no zone

    @property
    def convention(self) -> Convention:
        return Convention("date", order=self.order)

    def read(self, array: pa.Array) -> Numbers:
        is_typed = arrow.family(array.type) == "date"
        values, unreadable = (
            (arrow.floats(array), {}) if is_typed else convert(array, self.markers, self._read_alike)
        )
        if self.utc_offset is None:
            return Numbers(values, True, self.label, unreadable=unreadable)
        if is_typed:
            shifts = _offsets_of_zone(array) - self.utc_offset
            values = later_by(values, self.utc_offset)
        else:
            shifts = np.nan_to_num(convert(array, self.markers, self._shifts_of_alike)[0]).astype(np.int64)
            values = later_by(values, -shifts)
        shifts[np.isnan(values)] = 0
        return Numbers(
            values, True, self.label, unreadable=unreadable, utc_offset=self.utc_offset, shifts=shifts
        )

    def _shifts_of_alike(self, alike: Alike) -> Floats | float:
        """A cell without a zone is on the table's clock."""
        pattern = pattern_of(alike.example)
        if pattern and pattern.has_zone:
            return (pattern.utc_offsets(_ascii_digits(alike), self.zones) - (self.utc_offset or 0)).astype(
                float
            )
        return alike.one_by_one(self._shift_of_one) if "%z" in (self.date_format or "") else 0.0

    def _shift_of_one(self, cell: str) -> float:
        moment = periods.moment_by_format(plain_form(cell), self.date_format or "")
        offset = moment.utcoffset() if moment else None
        return 0.0 if offset is None else offset.total_seconds() - (self.utc_offset or 0)

    def _read_alike(self, alike: Alike) -> Floats:
        pattern = pattern_of(alike.example)
        if pattern and self._may_follow(pattern, alike):
            return pattern.days(_ascii_digits(alike), self.order, self.zones)
        return alike.one_by_one(self._read_one)

    def _may_follow(self, pattern: DatePattern, alike: Alike) -> bool:
        """A declared format is slow to follow, so a pattern stands in where it means the same."""
        if not self.date_format or alike.example.startswith(STORED):
            return True
        declared = periods.by_format(tidy(alike.example), self.date_format)
        if declared is None:
            is_iso = _ISO.fullmatch(alike.example) and not self.date_format.startswith("%Y-%d")
            return bool(is_iso) or (len(pattern.orders) > 1 and pattern.time is not None)
        is_same = pattern.days(_ascii_digits(alike)[:1], self.order, self.zones)[0] == declared
        return bool(is_same) and self.order in pattern.orders and "%y" not in self.date_format

    def _read_one(self, cell: str) -> float | None:
        text = periods.with_zeros(plain_form(cell), self.drops_zeros)
        return periods.by_format(text, self.date_format) if self.date_format else periods.from_digits(text)


def look_at_dates(survey: Survey) -> DateSpec:
    spec = DateSpec(survey.markers, survey.header.label, date_format=survey.variable.date_format)
    if arrow.family(survey.top.type) == "date":
        zone = getattr(survey.top.type, "tz", None)
        survey.is_plain = zone in (None, "UTC")
        if zone:
            _refuse_unknown_zone(survey, zone)
        return _on_earliest_clock(spec, survey) if zone else spec
    patterns = [(shape, pattern) for shape in survey.shapes if (pattern := pattern_of(shape.text))]
    zones = {pattern.zone for _, pattern in patterns}
    if len(zones) == 1:
        spec = replace(spec, zones=dict.fromkeys(zones, 0) | ZONES)
    if len(patterns) < len(survey.shapes):
        spec = replace(spec, drops_zeros=periods.drops_zeros(survey))
    if not spec.date_format and _are_months_of_short_years(survey):
        spec = replace(spec, date_format="%b-%y")
        survey.report("dates_spelt")
    if spec.date_format:
        directives = re.findall("%([dmYybB])", spec.date_format)
        spec = replace(spec, order="".join(directives).lower().replace("b", "m"))
    elif any(len(pattern.orders) > 1 for _, pattern in patterns):
        spec = replace(spec, order=_order(survey))
        _refuse_if_half_converted(survey, spec)
    _refuse_if_unreadable(survey, spec)
    if not spec.date_format:
        _report(survey, spec)
    survey.is_plain = not spec.date_format and all(_is_plain(shape.text) for shape in survey.shapes)
    has_zone = any(pattern.has_zone for _, pattern in patterns) or "%z" in (spec.date_format or "")
    return _on_earliest_clock(spec, survey) if has_zone else spec


def _are_months_of_short_years(survey: Survey) -> bool:
    """Jan-26 may be a day, but not in a column that also has Oct-98 or Jan-00."""
    if not all(_MONTH_AND_NUMBER.fullmatch(tidy(shape.text)) for shape in survey.shapes):
        return False
    numbers = {
        int(found[1]) for tally in survey.values if (found := _MONTH_AND_NUMBER.match(tidy(tally.text)))
    }
    is_settled = survey.precedent is not None and survey.precedent.order == "my"
    return (is_settled or not numbers <= set(range(1, 32))) and numbers.isdisjoint(DOUBTFUL_YEARS)


def _on_earliest_clock(spec: DateSpec, survey: Survey) -> DateSpec:
    """That of the earliest date, from which days are counted, whatever the order of the rows."""
    in_utc = replace(spec, utc_offset=0)
    if getattr(survey.top.type, "tz", None) == "UTC":
        return in_utc

    def earliest(_: Integers, cells: pa.Array) -> tuple[float, int]:
        column = in_utc.read(cells)
        assert column.shifts is not None
        days = np.nan_to_num(column.values, nan=np.inf)
        first = days.min(initial=np.inf)
        return first, int(min(column.shifts[days == first], default=0))

    return replace(spec, utc_offset=min(survey.map(earliest))[1])


def _offsets_of_zone(array: pa.Array) -> Integers:
    """Seconds ahead of UTC at each instant."""
    if array.type.tz == "UTC":
        return np.zeros(len(array), np.int64)
    import pyarrow.compute as pc

    instants = array.cast(pa.timestamp("s", array.type.tz), safe=False)
    return np.asarray(arrow.view(pc.local_timestamp(instants)) - arrow.view(instants))


def _refuse_unknown_zone(survey: Survey, zone: str) -> None:
    try:
        _offsets_of_zone(survey.top[:1])
    except pa.ArrowInvalid:
        raise survey.refusal(
            f"its time zone '{zone}' is not known on this machine. Save the times as text with their "
            "offsets, such as 2026-01-05 18:00+09:00."
        ) from None


def are_real(survey: Survey) -> bool:
    """2026-02-30 is a wrong date, but 40-40-20 is a recipe: most must be dates in some order."""
    real = total = 0
    for alike, pattern in next(_patterns_by_batch(survey)):
        is_worded = any(part.isalpha() for part in pattern.parts) or pattern.time or not pattern.orders
        days = [pattern.days(_ascii_digits(alike), order) for order in pattern.orders]
        real += len(alike.members) if is_worded else np.isfinite(days).any(axis=0).sum()
        total += len(alike.members)
    return 2 * real >= total or all(len(shape.text) > 8 for shape in survey.shapes)


def _patterns_by_batch(survey: Survey) -> Iterator[list[tuple[Alike, DatePattern]]]:
    for cells in survey.batches():
        for start in range(0, len(cells), BATCH_ROWS):
            shapes = by_shape(*distinct_texts(cells[start : start + BATCH_ROWS]), survey.markers)
            yield [(alike, pattern) for alike in shapes if (pattern := pattern_of(alike.example))]


def _order(survey: Survey) -> str:
    """The one order of day, month and year that reads most cells. Rows are read until one leads."""
    fits: Counter[str] = Counter()
    example, differs = "", False
    for patterns in _patterns_by_batch(survey):
        for alike, pattern in patterns:
            if len(pattern.orders) > 1:
                days = np.array([pattern.days(_ascii_digits(alike), order) for order in pattern.orders])
                fits.update(dict(zip(pattern.orders, np.isfinite(days).sum(axis=1).tolist(), strict=True)))
                differs |= bool((np.fmax.reduce(days) > np.fmin.reduce(days)).any())
                example = example or alike.example
        leaders = sorted(order for order in fits if fits[order] == max(fits.values()))
        if len(leaders) == 1:
            break
    if survey.precedent and survey.precedent.order in leaders:
        return survey.precedent.order
    if len(leaders) > 1 and differs:
        first, second = (format_like(example, order) for order in leaders[:2])
        raise survey.refusal(
            f"the order of day, month and year in dates such as '{tidy(example)}' cannot be told. "
            f"""Set {survey.setting(f'date_format: "{first}"')}, or "{second}"."""
        )
    return leaders[0]


def _refuse_if_half_converted(survey: Survey, spec: DateSpec) -> None:
    """A spreadsheet that expects the other order turns 5/1 into the wrong date and leaves 13/1 as text."""
    if not any(shape.text.startswith(STORED) for shape in survey.shapes):
        return
    stored = [(tally, iso) for tally in survey.values if (iso := _STORED_DATE.match(tally.text))]
    written = [tally.text for tally in survey.values if not tally.text.startswith(STORED)]
    other_way = replace(spec, order="dmy" if spec.order == "mdy" else "mdy").read(arrow.from_texts(written))
    swappable = [tally for tally, iso in stored if iso["month"] != iso["day"]]
    if swappable and np.isnan(other_way.values).all() and all(int(iso["day"]) <= 12 for _, iso in stored):
        raise survey.refusal(
            "dates after the 12th are text, so the spreadsheet may have swapped day and month in "
            f"{swappable[0]}. Import them again, or set date_format if they are right."
        )


def _refuse_if_unreadable(survey: Survey, spec: DateSpec) -> None:
    """Single faulty cells are refused later, and only if their row is wanted."""
    top = spec.read(survey.top[:BATCH_ROWS])
    for position, text in list(top.unreadable.items())[:100]:
        if not spec.date_format and _has_doubtful_century(text, spec.order):
            cell = Tally(text, survey.top_row_number(position))
            raise survey.refusal(f"the century of {cell} cannot be told. Write years with four digits.")
    if not top.unreadable or np.isfinite(top.values).any():
        return
    if spec.date_format:
        raise survey.refusal(f"{survey.shapes[0]} does not fit the date_format '{spec.date_format}'.")
    advice = "Write dates as 2026-01-05 18:00"
    if formats := _formats_that_fit(list(top.unreadable.values())[:_CELLS_TRIED]):
        advice = "Say how it is written, as in " + survey.setting(f'date_format: "{formats[0]}"')
        advice += "".join(f' or "{other}"' for other in formats[1:])
    raise survey.refusal(
        f"{survey.shapes[0]} cannot be read as a date. {advice}, or set its type to category."
    )


def _formats_that_fit(cells: list[str]) -> list[str]:
    """Those that read every one of these cells."""
    formats = list(dict.fromkeys(format_like(cells[0], order) for order in _LIKELY_ORDERS))
    formats = [each for each in formats if "%d" in each or "%M" not in each]  # a time belongs to a day
    if re.search("(?i)q|분기", cells[0]):
        formats = [each.replace("%m", "%q") for each in formats]
    formats.sort(key=lambda each: "%y" not in each.lower())  # a date without a year is the last resort
    return [each for each in formats if all(_is_read_surely(cell, each) for cell in cells)]


def _is_read_surely(cell: str, date_format: str) -> bool:
    moment = periods.moment_by_format(plain_form(cell), date_format)
    return moment is not None and not ("%y" in date_format and moment.year % 100 in DOUBTFUL_YEARS)


def _has_doubtful_century(text: str, column_order: str) -> bool:
    pattern = pattern_of(text)
    if not pattern or (order := pattern.own_order(column_order)) not in pattern.orders:
        return False
    year = pattern.parts[order.index("y")]
    return len(year) == 2 and int(year) in DOUBTFUL_YEARS


def _report(survey: Survey, spec: DateSpec) -> None:
    for shape in survey.shapes:
        text = tidy(shape.text)
        if pattern_of(text):
            if not _ISO.fullmatch(text):
                survey.report(f"dates_{spec.order or 'spelt'}")
        elif date_format := periods.format_of_digits(periods.with_zeros(text, spec.drops_zeros)):
            survey.report("serial_dates" if date_format == periods.SERIAL else "dates_in_digits")


def _is_plain(text: str) -> bool:
    iso = _ISO.fullmatch(text.removeprefix(STORED))
    return bool(iso and not iso["zone"])


def _ascii_digits(alike: Alike) -> np.ndarray:
    """Full-width digits are no part of a shape, so the example is then alone of its kind."""
    if alike.digits.shape[1]:
        return alike.digits
    return np.frombuffer(re.sub("[^0-9]", "", plain_form(alike.example)).encode(), np.uint8)[None]
