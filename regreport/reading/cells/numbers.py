"""A column as numbers: one decimal mark and one unit for all its cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from regreport import arrow, thresholds
from regreport.arrays import Floats
from regreport.engine.summaries import Extent
from regreport.reading.cells.date_spelling import clock_in
from regreport.reading.cells.decimals import Decimals
from regreport.reading.cells.spelling import Markers, Spelling, spelling_of
from regreport.reading.cells.survey import Alike, Survey, Tally, are_digits, convert, rows_in
from regreport.reading.table import Convention, Numbers
from regreport.text import STORED, tidy

_TRUTH = {"true": 1.0, "false": 0.0}
_POINT_CURRENCIES = ("$", "£", "¥", "₩", "₹")  # written with a decimal point wherever they are at home
_DIGITS_NOT_IN_SHAPE = re.compile(r"[^\D0-9]|[^\W\d]\d\s*$")  # １２; the 2 of m2
_EXPONENT_AT_END = re.compile(r"\d[eE]\d\s*$")

Spelt = Sequence[tuple[Tally, Spelling]]

_NINES = re.compile(r"-?99+(?:\.9+)?|-9\.99+")
_ROUND_NEGATIVE = re.compile(r"-[1-9]00+")
_BESIDE_NINES = re.compile(r"-?9+[678]")  # surveys add 98 and 97, which must not hide their 99
_LONG_RUN = "999"  # one such value is enough for a doubt
_ENDS = 12  # the distinct values that are kept from each end of a column
_MOST_CODES = 5  # at each end


@dataclass(frozen=True)
class NumberSpec:
    markers: Markers
    label: str | None = None
    unit: str | None = None
    decimal: str | None = None  # if any cell shows one
    symbol: str | None = None
    word: str | None = None
    is_truth: bool = False
    takes_odd_signs: bool = True
    clock: str | None = None  # for durations: their date_format, or ""
    suspects: tuple[float, ...] = ()
    is_stored_as_fraction: bool = False  # and is wanted in percent

    @property
    def convention(self) -> Convention:
        return Convention("number", self.decimal, suspects=self.suspects)

    def read(self, array: pa.Array) -> Numbers:
        if arrow.family(array.type) == "text":
            values, unreadable = convert(array, self.markers, self._read_alike)
        else:
            values, unreadable = arrow.floats(array), {}
        if self.is_stored_as_fraction:
            values = (100 * values).round(12)  # or 7% would not equal 7
        is_32_bit = array.type == pa.float32()
        column = Numbers(values, False, self.label, self.unit, is_32_bit, unreadable, self.suspects)
        return self.markers.applied_to(column)

    def _read_alike(self, alike: Alike) -> Floats | float:
        if self.is_truth:
            return _TRUTH.get(tidy(alike.example).lower(), np.nan)
        if self.clock is not None:
            seconds_per_digit = clock_in(tidy(alike.example), self.clock)
            if len(seconds_per_digit) > alike.digits.shape[1] or not seconds_per_digit:
                return np.nan
            return ((alike.digits[:, : len(seconds_per_digit)] - ord("0")) @ seconds_per_digit).round(9)
        if _DIGITS_NOT_IN_SHAPE.search(alike.example) and not _EXPONENT_AT_END.search(alike.example):
            return alike.one_by_one(lambda text: float(self._plain(self.markers.without_flags(text))))
        template = np.frombuffer(self._plain(alike.example).encode(), np.uint8)
        slots = np.flatnonzero(are_digits(template))[: alike.digits.shape[1]]
        plain = np.tile(template, (len(alike.members), 1))
        plain[:, slots] = alike.digits[:, : len(slots)]
        return plain.view(f"S{len(template)}").ravel().astype(float)

    def _plain(self, text: str) -> str:
        spelling = spelling_of(text)
        if spelling and spelling.has_odd_sign and not self.takes_odd_signs:
            return "nan"
        if spelling and spelling.word == self.word and spelling.symbol in (None, self.symbol):
            return spelling.plain(self.decimal or ".") or "nan"
        return "nan"


def look_at_numbers(survey: Survey, decimals: Decimals) -> NumberSpec:
    spec = NumberSpec(survey.markers, survey.header.label, survey.header.unit)
    family = arrow.family(survey.top.type)
    survey.is_plain = family == "number" and decimals.mark != ","
    if family == "duration":
        return replace(spec, unit="s")
    if family != "text":
        as_written = survey.grid.top_cells(survey.position)  # before a text file's parser converted them
        if survey.top.type != pa.float64() or not decimals.is_shown_in(as_written):
            return spec
        if decimals.mark == ",":
            survey.report("decimal_comma")
        return replace(spec, decimal=decimals.mark)
    if survey.shapes and are_truth_values(survey.shapes):
        survey.report("truth_values")
        return replace(spec, is_truth=True)
    return _durations(survey, spec) or _in_percent_if_asked(survey, _spelt_numbers(survey, spec, decimals))


def _in_percent_if_asked(survey: Survey, spec: NumberSpec) -> NumberSpec:
    """A sheet stores 5% as 0.05, which under the unit % would be told as 0.05%."""
    is_asked = is_percent(survey.variable.unit)
    if survey.header.percentages == "some" and is_asked:
        raise survey.refusal(
            "its unit is %, but only some of its numbers are formatted as percentages, so they would "
            "differ 100 times in scale. Give all its cells one format."
        )
    if survey.header.percentages != "all":
        return spec
    if not is_asked:
        survey.report("stored_fractions", "note", survey.setting("unit: '%'"))
        return spec
    survey.report("shown_percentages")
    survey.is_plain = False
    return replace(spec, unit="%", is_stored_as_fraction=True)


def is_percent(unit: str | None) -> bool:
    return bool(re.match(r"(?i)\s*(?:[%％]|per ?cent|pct|퍼센트)", unit or ""))


def are_truth_values(shapes: Sequence[Tally]) -> bool:
    return all(tidy(shape.text).lower() in _TRUTH for shape in shapes)


def takes_odd_signs(survey: Survey) -> bool:
    """12- and (12) are negative only beside numbers without a sign, here or in the table's precedent."""
    spellings = filter(None, (spelling_of(shape.text) for shape in survey.shapes))
    unsigned = (each for each in spellings if not (each.with_point or each.with_comma or "").startswith("-"))
    return bool(survey.precedent) or any(each.size for each in unsigned)


def _durations(survey: Survey, spec: NumberSpec) -> NumberSpec | None:
    clock = survey.variable.date_format or ""
    on_the_clock = [shape for shape in survey.shapes if clock_in(tidy(shape.text), clock or "%M:%S")]
    if 2 * rows_in(on_the_clock) <= rows_in(survey.shapes):
        return None
    for shape in on_the_clock:
        if not clock_in(tidy(shape.text), clock):
            setting = survey.setting('date_format: "%M:%S"')
            raise survey.refusal(f'{shape} may be minutes or hours. Set {setting}, or "%H:%M".')
    survey.report("durations")
    return replace(spec, unit="s", clock=clock)


def _spelt_numbers(survey: Survey, spec: NumberSpec, decimals: Decimals) -> NumberSpec:
    spellings = [(shape, spelling_of(shape.text)) for shape in survey.shapes]
    words = {spelling.word if spelling else None for _, spelling in spellings}
    word = words.pop() if len(words) == 1 else None  # a unit only if every cell has it
    spelt = [(shape, spelling) for shape, spelling in spellings if spelling and spelling.word == word]
    symbol = _shared_symbol(survey, spelt)
    mark = _decimal_mark(survey, spelt, symbol, decimals)
    unit = (symbol or "") + (word or "")
    texts = [shape.text for shape, _ in spelt if not shape.text.startswith(STORED)]
    _report(survey, texts, mark, unit, all(spelling.is_plain for _, spelling in spelt))
    if any(shape.has_flags for shape in survey.shapes):
        survey.report("flags_removed")
    survey.is_plain = not survey.repairs
    spec = replace(spec, takes_odd_signs=takes_odd_signs(survey))
    is_shown = any("." in text or "," in text for text in texts)
    return replace(spec, unit=unit or spec.unit, decimal=mark if is_shown else None, symbol=symbol, word=word)


def _shared_symbol(survey: Survey, spelt: Spelt) -> str | None:
    examples: dict[str, Tally] = {}
    for shape, spelling in spelt:
        if spelling.symbol:
            examples.setdefault(spelling.symbol, shape)
    if len(examples) > 1:
        first, second, *_ = examples.values()
        raise survey.refusal(
            f"{first} and {second} are in different currencies or units. Convert them to one."
        )
    for shape, spelling in spelt:
        if "%" in examples and not spelling.symbol and 0 < spelling.size <= 1:
            raise survey.refusal(
                f"{examples['%']} is a percentage, but {shape} could be a percentage or a fraction. "
                "Write all of them with % or all without."
            )
    return next(iter(examples), None)


def _decimal_mark(survey: Survey, spelt: Spelt, symbol: str | None, decimals: Decimals) -> str:
    """The mark that most cells prove; the cells that contradict it then count as unreadable."""
    if decimals.mark and decimals.is_declared:
        return decimals.mark
    proofs: Counter[str] = Counter()
    for shape, spelling in spelt:
        if spelling.proven_mark:
            proofs[spelling.proven_mark] += shape.distinct
    if proofs:
        return proofs.most_common(1)[0][0]
    if survey.precedent and survey.precedent.decimal:
        return survey.precedent.decimal
    ambiguous = [(shape, spelling) for shape, spelling in spelt if spelling.is_ambiguous]
    if not ambiguous:
        return "."
    have_commas = ["," in shape.text for shape, _ in ambiguous]
    if decimals.mark and not (decimals.is_default and any(have_commas)):
        return decimals.mark
    if all(have_commas) and symbol in _POINT_CURRENCIES:
        return "."
    shape, spelling = ambiguous[0]
    raise survey.refusal(
        f"{shape} is {spelling.value('.'):.15g} if the decimal mark is a point and "
        f'{spelling.value(","):.15g} if it is a comma. Set data.decimal to "." or ",".',
        ("data", "decimal"),
    )


def _report(survey: Survey, texts: list[str], mark: str, unit: str, are_plain: bool) -> None:
    if unit:
        survey.report("unit_removed", unit=unit)
    if mark == ",":
        if any("," in text or "." in text for text in texts):
            survey.report("decimal_comma")
    elif any("," in text for text in texts):
        survey.report("thousands_comma")
    elif not unit and not are_plain:
        survey.report("number_spelling")
    if any(text.strip().endswith(")") for text in texts):
        survey.report("bracketed_negatives")
    if survey.variable.type is None and any(re.fullmatch("0[0-9]+", text) for text in texts):
        survey.report("leading_zeros", "note", survey.setting("type: category"))


def with_suspects(spec: NumberSpec, survey: Survey) -> NumberSpec:
    """Only a column whose least or greatest value looks like a code is sorted."""
    if survey.precedent:
        return replace(spec, suspects=survey.precedent.suspects)
    if survey.variable.missing is not None:
        return spec
    extremes = survey.grid.extremes(survey.position)
    if extremes is None or spec.markers.numbers:
        extents = survey.map(lambda _, cells: Extent.of(spec.read(cells).values))
        extent = sum(extents, start=Extent(0, 0))
        extremes = extent.minimum, extent.maximum
    if not any(map(_looks_like_a_code, extremes)):
        return spec
    counts: Counter[float] = Counter()
    for at_ends in survey.map(lambda _, cells: _counts_at_ends(spec.read(cells).values)):
        counts.update(at_ends)
    return replace(spec, suspects=_suspects_in(counts))


def _looks_like_a_code(value: float) -> bool:
    return any(pattern.fullmatch(written_code(value)) for pattern in (_NINES, _ROUND_NEGATIVE))


def written_code(value: float) -> str:
    """Without the error of a 32-bit float."""
    return f"{value:.0f}" if value % 1 == 0 else f"{value:.7g}"


def _counts_at_ends(values: Floats) -> dict[float, int]:
    distinct, repeats = np.unique(values[np.isfinite(values)], return_counts=True)
    at_ends = np.ones(len(distinct), bool)
    at_ends[_ENDS:-_ENDS] = False
    return dict(zip(distinct[at_ends].tolist(), repeats[at_ends].tolist(), strict=True))


def _suspects_in(counts: Counter[float]) -> tuple[float, ...]:
    ordered = sorted(counts)
    low = _far_codes(ordered, counts)
    high = _far_codes(ordered[len(low) :][::-1], counts)
    low = _far_codes(ordered[: len(ordered) - len(high)], counts)  # the high ones had widened the range
    return tuple(sorted(low + high))


def _far_codes(inwards: list[float], counts: Counter[float]) -> list[float]:
    """The longest run of codes at the start of these values that a gap sets apart from the others."""
    for length in range(min(_MOST_CODES, len(inwards) - 2), 0, -1):
        codes, others = inwards[:length], inwards[length:]
        repeats = sum(counts[code] for code in codes) > 1 or _LONG_RUN in written_code(codes[0])
        are_codes = all(
            _looks_like_a_code(code) or _BESIDE_NINES.fullmatch(written_code(code)) for code in codes
        )
        if repeats and are_codes and _looks_like_a_code(codes[0]) and _is_far(codes[-1], others):
            return codes
    return []


def _is_far(code: float, others: list[float]) -> bool:
    """By a gap wider than the others' range. They start with the nearest."""
    gap, span = abs(code - others[0]), abs(others[-1] - others[0])
    if 0 < code < others[0]:  # the least price may be 99
        return False
    if len(others) < thresholds.FEWEST_VALUES_FOR_A_RANGE:
        return gap > thresholds.FAR_FROM_FEW_VALUES * span
    is_lone_negative = code < 0 <= others[0] and _NINES.fullmatch(written_code(code))  # as among incomes
    return gap > span or bool(is_lone_negative)
