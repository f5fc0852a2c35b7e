"""Every guess at what a column is from its name, labels and values: a time, a code, an amount or a share."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, takewhile
from typing import Literal

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.formula.dates import later_by
from regreport.formula.evaluate import iso_date
from regreport.text import loose_form

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[가-힣]+")
_UNIT = re.compile(
    "id|.*code|nr|key|group|grp|cluster|unit|subject|subj|participant|person|patient|firm|company|school"
    "|class|classroom|site|centre|center|clinic|hospital|store|shop|branch|plant|batch|lot|block|plot"
    "|state|county|country|district|village|city|household|family|team|zip|fips"
    "|.*(번호|코드|아이디|그룹|집단|학교|지점|매장)"
)
_KIND = re.compile("category|type|region|.*(지역|유형)")
# The words for time, by what they count.
_TIME_WORDS = {
    "date": "date|datum|fecha|yyyymm|.*(날짜|일자|일시|[년연]월일?|학기)",
    "year": "f?year|yr|fy|연도|년도|년|연",
    "quarter": "(year)?(quarter|qtr)|.*분기",
    "month": "(year)?month|monat|월",
    "week": "(year|epi)?week|wk|주차",
    "day": "day",
    "period": "periode?|term|semester|시점",
    "elapsed": "(event|rel)?time(point)?|relyear|t|trend|wave|(day|week|month|quarter|f?year|period)s"
    "|시간|기간|일차|회차|(상대|경과|조사|기준)(연도|년도|시점|월)",
}
_ONLY_QUALIFIES = re.compile("epi|fiscal|no|num|number|index|point|label")  # as in week_no
_ENDS_THE_SUBJECT = re.compile("to|since|from|until|per")  # sales_to_date are sales
_STAGE = re.compile(r"(?i)after|post|before|phase|^y\d|시기|후")
_PARTS_OF_A_YEAR = {"month": 12, "mon": 12, "월": 12, "quarter": 4, "qtr": 4, "분기": 4}
DAYS_IN_YEAR = 365.2425
_DAYS_IN = {"day": 1, "week": 7, "month": DAYS_IN_YEAR / 12, "quarter": DAYS_IN_YEAR / 4}
_FREQUENCY = re.compile(
    r"(?i)(?:.*[\W_])?(?:freq|frequency|frequencies|counts?|cnt|fw|fweight|fwt)|.*(?:빈도수?|도수|건수)"
)
_PERCENT = re.compile("percent|percentage|pct|perc|퍼센트|백분율")
_SHARE = re.compile("share|proportion|prop|fraction|frac|probability|prob|비율|확률")
_AMOUNT = re.compile(
    "age|educ|education|exper|experience|tenure|score|count|size|hours|price|cost|income|salary|wage|rate"
    "|dose|height|weight|temp|temperature|length|amount|total|quantity|qty|percent|pct|rank|rating"
    "|.*(나이|연령|점수|경력|근속|금액|가격|소득|수량|온도|인원)"
)
_CYCLE = re.compile("weekday|wday|dow|season|hour|요일|계절")
_STOCK = re.compile(
    "price|population|pop|stock|inventory|balance|headcount|staff|unemployment|employment|unemployed|employed"
    "|employees|subscribers|members|inmates|prisoners|close|yield|backlog|debt|assets|reserves|capacity"
    "|.*(가격|단가|인구|재고|잔액|주가|인원|부채|자산)"
)
_INTENSITY = re.compile(
    "rate|ratio|index|level|temp|temperature|average|avg|mean|median|per|score|cpi|concentration|ppm|pressure"
    "|humidity|depth|height|speed|inflation|interest|occupancy|utili[sz]ation|rating|satisfaction|nps|gpa|bmi"
    "|density|strength|expectancy|efficiency|ph"
    "|.*([율률]|지수|온도|기온|평균|점수|농도|수위|만족도|평점|밀도|강도|습도|속도|금리|성적|혈압)"
)
_SUMMED = re.compile(
    "sales|revenues?|turnover|profits?|costs?|spend|spending|expenses?|expenditures?|salary|pay|payroll|income"
    "|earnings|usd|eur|gbp|krw|dollars|euros|count|number|units|quantity|qty|volume|demand|consumption|usage"
    "|production|output|orders|visits|visitors|customers|users|passengers|riders|trips|calls|tickets|cases|claims"
    "|bookings|admissions|arrivals|births|deaths|accidents|defects|clicks|signups|downloads|people|kwh|mwh|gwh"
    "|명|건|개|대|회|.*(매출액?|금액|비용|연봉|급여|수익|이익|건수|[객자]수|(판매|생산|사용|소비|주문|수)량|수요)"
    "|[천만백억]*(원|달러)"
)
_AXES = (  # of a map: the words for east, and for north
    ("longitude|long?|lng|경도", "latitude|lat|위도"),
    ("easting|east", "northing|north"),
    ("x(coord|pos|km|utm)?|(coord|pos|utm)x", "y(coord|pos|km|utm)?|(coord|pos|utm)y"),
)
_SIZE = re.compile(
    "exposure|population|pop|size|area|residents|inhabitants|employees|staff|headcount|visitors"
    "|users|customers|hours|days|duration|.*(인구수?|면적|규모|인원|노출)"
)
_EARLIER = re.compile(
    r"(?i)pre|prior|before|base|initial|start|first|last|lag|past|old|사전|이전|기저|초기|전년|전월|작년"
)
_RESPONSE = ("y", "target", "outcome", "response")

# In labels.
_STAGES = (  # of a study, in their order
    "before|pre|prior|baseline|initial|start|beginning|earlier|early|사전|이전|기저|초기|시작|전",
    "during|midline|middle|mid|interim|중간|중",
    "after|post|endline|end|final|later|late|사후|이후|최종|종료|후",
    "followup|추후|추적",
)
_SEPARATORS = re.compile(r"[\W_]+")
_YEAR_IN_LABEL = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PLAINLY_FIRST = re.compile(r"\b(?:before|pre|pretest|사전|전)\b")
_COUNTS_TIME = re.compile(r"(?i)(?<![a-z])(?:hour|visit|q)s?(?![a-z])|\d ?[년월주일차시]|개월")


Kind = Literal["number", "date", "label"]
# How the model uses a column. The response and the weights are measurements, whatever their values.
Role = Literal["unused", "number", "category", "measurement"]


def words_in(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def is_named_as_code(name: str) -> bool:
    """By its last word, which says what it is: `school_id` is an id, and `school_size` no school."""
    return is_named_as_unit(name) or any(map(_KIND.fullmatch, words_in(name)[-1:]))


def is_named_as_unit(name: str) -> bool:
    """One of many, as a school is. A few types or regions are all that there are."""
    return any(map(_UNIT.fullmatch, words_in(name)[-1:]))


def is_named_as_amount(name: str) -> bool:
    return any(map(_AMOUNT.fullmatch, words_in(name)[-1:]))


def _time_units(name: str) -> list[str | None]:
    """What each word of the name's subject counts, or None for a word that is no time."""
    words = words_in(name)
    subject = [*words[:1], *takewhile(lambda word: not _ENDS_THE_SUBJECT.fullmatch(word), words[1:])]
    return [_time_unit(word) for word in subject if not _ONLY_QUALIFIES.fullmatch(word)]


def _time_unit(word: str) -> str | None:
    return next((unit for unit, words in _TIME_WORDS.items() if re.fullmatch(words, word)), None)


def is_named_as_size(name: str) -> bool:
    """An exposure, which a count can follow as closely as a copy would."""
    return any(map(_SIZE.fullmatch, words_in(name)))


def is_named_as_time(name: str) -> bool:
    """By its last word, as `event_time` is and `time_cost` is not. A date may be named either way round."""
    units = _time_units(name)
    return "date" in units or any(units[-1:])


def _calendar_unit(name: str) -> str | None:
    """Of a time that is named as nothing else: `month` is one, and `rent_month` or `Month 1` is not."""
    units = _time_units(name)
    if "date" in units:
        return "date"
    has_only_words = not any(character.isalnum() for character in _WORD.sub("", name))
    return units[-1] if units and all(units) and has_only_words else None


def is_named_as_date(name: str) -> bool:
    """Surely enough for its digits, as in 202612, to be read as one."""
    return _calendar_unit(name) not in (None, "year", "elapsed")


def is_named_as_year(name: str) -> bool:
    return _calendar_unit(name) == "year"


def could_be_years(lowest: float, highest: float) -> bool:
    """For a column whose name already speaks of years."""
    earliest, latest = thresholds.NAMED_YEARS
    return earliest <= lowest and highest <= latest


def parts_in_a_year(name: str) -> int | None:
    """12 for `month`, and 4 for `quarter`."""
    return _PARTS_OF_A_YEAR.get(name.lower())


def days_in_period(name: str) -> float | None:
    return _DAYS_IN.get(_calendar_unit(name) or "")


def mentions_stage(name: str) -> bool:
    """A stage of a study, such as a side of some event, as `post` is."""
    return bool(_STAGE.search(name))


def is_named_as_frequency(name: str) -> bool:
    return bool(_FREQUENCY.fullmatch(name))


def is_named_as_percentage(name: str) -> bool:
    return "%" in name or any(map(_PERCENT.fullmatch, words_in(name)))


def is_named_as_share(name: str) -> bool:
    return is_named_as_percentage(name) or any(map(_SHARE.fullmatch, words_in(name)))


def is_named_as_part_of_time(name: str) -> bool:
    """As `month`, `t` and `weekday` are."""
    return is_named_as_time(name) or any(map(_CYCLE.fullmatch, words_in(name)))


def is_named_as_level(name: str) -> bool:
    """A price, a rate or a stock, which unlike sales does not add up over time."""
    return is_named_as_intensity(name) or any(map(_STOCK.fullmatch, words_in(name)))


def is_named_as_sum(name: str) -> bool:
    """Money or a count, of which people do take totals."""
    return any(sign in name for sign in "$€£₩¥") or any(map(_SUMMED.fullmatch, words_in(name)))


def is_named_as_intensity(name: str) -> bool:
    """A rate, a score or a temperature, which does not add up over any rows."""
    has_degrees = any(sign in name for sign in "°℃℉")
    return has_degrees or is_named_as_share(name) or any(map(_INTENSITY.fullmatch, words_in(name)))


def is_named_as_response(name: str) -> bool:
    return name.lower() in _RESPONSE


def counts_time(label: str) -> bool:
    """As `week 2` and `3개월` do."""
    return any(map(_time_unit, words_in(label))) or bool(_COUNTS_TIME.search(label))


def years_in(labels: Sequence[str]) -> list[int]:
    """One for each label that holds a year."""
    return [int(found.group()) for found in map(_YEAR_IN_LABEL.search, labels) if found]


def are_periods(counts: Collection[int], in_panel: bool) -> bool:
    """Whole numbers that are periods under any name: years, or in a panel a count from some event."""
    are_years = min(counts) >= thresholds.FIRST_UNNAMED_YEAR and max(counts) < thresholds.NAMED_YEARS[1]
    return are_years or (in_panel and min(counts) < 0)


def stages_in(labels: Sequence[str]) -> Sequence[float] | None:
    """Labels that differ in their stage alone, as pretest and posttest do; or else the first of them."""
    spaced = [_SEPARATORS.sub(" ", loose_form(label)) for label in labels]
    readings = [_stage_readings(words.replace(" ", "")) for words in spaced]
    for rest in readings[0]:
        stages = [each[rest] for each in readings if rest in each]
        if len(set(stages)) == len(labels):
            return stages
    follows = [words != "baseline" for words in spaced]
    if not all(follows):
        return follows
    follows = [not _PLAINLY_FIRST.search(words) for words in spaced]
    are_later = all(any(each.values()) for each in compress(readings, follows))
    return follows if follows.count(False) == 1 and are_later else None


def _stage_readings(word: str) -> dict[str, int]:
    """Each stage that the word could name, by what is left of it."""
    found = {}
    for stage, names in enumerate(_STAGES):
        for name in names.split("|"):
            if word.startswith(name):
                found[word.removeprefix(name)] = stage
            elif word.endswith(name):
                found[word.removesuffix(name)] = stage
    return found


def counts_rows(values: Floats) -> bool:
    return bool(np.all(np.diff(values) == 1))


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

    def take(self, rows: Integers) -> "FileColumn":
        return replace(
            self, values=self.values[rows], shifts=None if self.shifts is None else self.shifts[rows]
        )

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
    def holds_levels(self) -> bool:
        return self.kind == "label" or (self.kind == "number" and self.is_whole and self.is_named_as_code)

    @cached_property
    def ranks(self) -> Floats:
        """Ties share their mean rank."""
        sizes = self._tally[2]
        return np.asarray((np.cumsum(sizes) - (sizes - 1) / 2)[self.codes])

    @property
    def is_balanced(self) -> bool:
        """Whether most values have the same number of rows, as by design."""
        return bool(np.mean(self.sizes == np.median(self.sizes)) >= thresholds.REGULAR_SHARE)

    @property
    def tapers(self) -> bool:
        """Whether values grow rare towards an end of their range, as measurements and counts do."""
        if self.count < thresholds.TAPER_PARTS:
            return bool(self.sizes.max() > thresholds.TAPER_RATIO * min(self.sizes[0], self.sizes[-1]))
        end = max(self.count // thresholds.TAPER_PARTS, 1)
        thinner_end = min(self.sizes[:end].mean(), self.sizes[-end:].mean())
        usual = np.sort(self.sizes)[:-1].mean()  # one large group must not make all others look rare
        return bool(thinner_end < thresholds.TAPER_SHARE * usual)


def looks_like_group_id(column: FileColumn) -> bool:
    """Whole numbers that name groups, and do not measure or count anything."""
    if column.role == "category" or column.is_named_as_code:
        return True
    if column.count > thresholds.MOST_CODES_PER_ROW * len(column.values):  # most values stand alone
        return False
    return column.is_balanced or not column.tapers


def could_be_category_code(column: FileColumn) -> bool:
    """Whole numbers that a model takes as an amount, though they may only number some categories."""
    most_levels = min(thresholds.MOST_CODE_LEVELS, len(column.values) // thresholds.ROWS_PER_COEFFICIENT)
    if column.kind != "number" or not column.is_whole or not 3 <= column.count <= most_levels:
        return False
    if column.is_named_as_code:
        return True
    if is_named_as_amount(column.name):
        return False
    is_numbering = column.distinct[0] == 1 and column.distinct[-1] == column.count
    return bool(is_numbering and not column.tapers)


def could_be_control(column: FileColumn) -> bool:
    """It varies, most rows have it, and it neither names nor counts the rows."""
    known = column.values[~np.isnan(column.values)]
    if column.count < 2 or len(known) < thresholds.FEWEST_KNOWN * len(column.values):
        return False
    if column.holds_levels:
        return column.count * thresholds.ROWS_PER_COEFFICIENT <= len(known)
    is_numbering = column.is_whole and len(known) == column.count >= thresholds.REGULAR_SHARE * np.ptp(known)
    return not is_numbering or is_named_as_amount(column.name)


def is_near_copy(column: FileColumn, response: FileColumn, foci: Sequence[FileColumn]) -> bool:
    """Whether it only restates one of these, as another unit, a logarithm or a band of the response does.

    It must be far closer to that one than they are to each other, since a common cause is close to both.
    """
    if is_named_as_size(column.name) and not any(is_named_as_size(each.name) for each in (response, *foci)):
        return False
    known = ~np.isnan(column.values)
    between = min((_unshared(response, focus, known) for focus in foci), default=1.0)
    from_response, *from_foci = (_unshared(column, other, known) for other in (response, *foci))
    if min([from_response, *from_foci]) <= thresholds.NEAR_COPY * between:
        return True
    if any(_is_made_of(column, response, focus) for focus in foci):
        return True
    is_close = from_response <= thresholds.MOSTLY_GONE * min(from_foci, default=1.0)
    if is_close and from_response <= thresholds.FOLLOWS_RESPONSE and not _EARLIER.search(column.name):
        return True
    if (
        is_close
        and _is_same_measure(column, response)
        and not _is_named_as_earlier(column.name, response.name)
    ):
        return True
    is_band = _is_band_of(column, response, known) or _is_band_of(response, column, known)
    return is_band and not any(_is_band_of(column, each, known) for each in foci)


def is_remeasured(column: FileColumn, response: FileColumn) -> bool:
    """Whether it is the response by another instrument: on the same scale, and mostly in the same order."""
    if column.count < 2:
        return False
    known = ~np.isnan(column.values)
    is_close = _unshared(column, response, known) <= thresholds.REMEASURED
    may_be_cause = _is_named_as_earlier(column.name, response.name) or is_named_as_size(column.name)
    return is_close and _have_same_scale(column, response) and not may_be_cause


def is_function_of(column: FileColumn, other: FileColumn) -> bool:
    """One that keeps or turns the order, as a logarithm does."""
    return _unshared(column, other, ~np.isnan(column.values)) <= thresholds.NEAR_COPY**2


def _is_made_of(column: FileColumn, response: FileColumn, focus: FileColumn) -> bool:
    """Whether it is their ratio, product, difference or sum, and so gives the response away."""
    if focus.holds_levels or response.holds_levels:
        return False
    with np.errstate(all="ignore"):
        made = [f(response.values, focus.values) for f in (np.divide, np.multiply, np.subtract, np.add)]
    return any(is_function_of(column, replace(response, values=v)) for v in made if np.isfinite(v).all())


def _is_same_measure(column: FileColumn, other: FileColumn) -> bool:
    """By a word of the other's name that is or begins one of its own, or by their scale."""
    own, others = words_in(column.name), words_in(other.name)
    stems = tuple(word for word in others if len(word) > 2)
    is_named_alike = any(word in others or word.startswith(stems) for word in own)
    return is_named_alike or _have_same_scale(column, other)


def _have_same_scale(column: FileColumn, other: FileColumn) -> bool:
    """As amounts with about the same mean and spread."""
    moments = np.array([[np.nanmean(each.values), np.nanstd(each.values)] for each in (column, other)])
    are_amounts = min(column.distinct[0], other.distinct[0]) >= 0
    return bool(are_amounts and np.all(moments.max(axis=0) < thresholds.SAME_SCALE * moments.min(axis=0)))


def _is_named_as_earlier(name: str, other: str) -> bool:
    """A baseline is the same measure as the response too, and the likeliest confounder of all."""
    own, others = ([int(digits) for digits in re.findall(r"\d+", each)] for each in (name, other))
    return bool(_EARLIER.search(name)) or (bool(own) and (own < others or not others))


def _unshared(column: FileColumn, other: FileColumn, known: Booleans) -> float:
    """1 − ρ², for Spearman's ρ. Labels have no order to share."""
    ranks = [each.ranks[known] for each in (column, other)]
    if column.holds_levels or other.holds_levels or not all(map(np.ptp, ranks)):
        return 1.0
    return round(1 - float(np.corrcoef(ranks[0], ranks[1])[0, 1]) ** 2, 9)


def _is_band_of(column: FileColumn, other: FileColumn, known: Booleans) -> bool:
    """In the other's order, each of its values comes in one run."""
    codes, along = column.codes[known], other.codes[known]
    if column.count * thresholds.ROWS_PER_COEFFICIENT > len(codes):
        return False
    in_order = codes[np.lexsort((codes, along))]
    return bool(np.count_nonzero(np.diff(in_order)) < thresholds.RUNS_PER_BAND * column.count)


def looks_like_years(column: FileColumn) -> bool:
    if column.kind != "number":
        return False
    low, high = column.values.min(), column.values.max()
    if not (low < high and could_be_years(low, high)):
        return False
    if is_named_as_time(column.name):
        return True
    return (
        low >= thresholds.FIRST_UNNAMED_YEAR
        and column.count >= thresholds.FEWEST_UNNAMED_YEARS
        and bool(np.all(np.diff(column.distinct) == 1))
    )


def looks_like_periods(column: FileColumn) -> bool:
    """Named as time and counted in even steps, which a measured duration is not."""
    if not is_named_as_time(column.name):
        return False
    if not column.is_complete or column.count < 3 or column.tapers:
        return False
    return has_even_steps(column.distinct)


def has_even_steps(distinct: Floats) -> bool:
    steps = np.diff(distinct)
    is_even = np.abs(steps / np.median(steps) - 1) < thresholds.EVEN_STEP
    return bool(is_even.mean() >= thresholds.REGULAR_SHARE)


def may_be_time(column: FileColumn) -> bool:
    """Whatever its values, of which some may be missing."""
    return column.kind == "date" or (column.kind == "number" and is_named_as_time(column.name))


def looks_like_time(column: FileColumn) -> bool:
    if column.kind != "number":
        return column.kind == "date"
    return looks_like_years(column) or looks_like_periods(column)


def coordinate_pairs(columns: Sequence[FileColumn]) -> Iterator[tuple[FileColumn, FileColumn]]:
    """East and north, by names that differ in that word alone, as `home_lon` and `home_lat` do."""
    numbers = list(filter(_could_be_coordinate, columns))
    for east_words, north_words in _AXES:
        easts, norths = (_named_with(words, numbers) for words in (east_words, north_words))
        pairs = ((east, north) for rest, east in easts for other, north in norths if rest == other)
        yield from (pair for pair in pairs if not _are_two_sizes(*pair))


def _are_two_sizes(east: FileColumn, north: FileColumn) -> bool:
    """A bare x and y are as often a length and a width. Those rise together, and places fill a plane."""
    if east.name.lower() != "x" or min(east.count, north.count) < 2:
        return False
    return bool(abs(np.corrcoef(east.ranks, north.ranks).flat[1]) > thresholds.MOST_CORRELATION_OF_AXES)


def _could_be_coordinate(column: FileColumn) -> bool:
    """A model's own x and y, or x1 and y1, are only variables."""
    is_variable = re.fullmatch(
        r"[xy]\W?\d+" if column.role == "unused" else r"[xy]\W?\d*", column.name.lower()
    )
    has_few_gaps = column.sizes.sum() >= (1 - thresholds.MOST_MISSING) * len(column.values)
    return bool(column.kind == "number" and column.role != "measurement" and has_few_gaps and not is_variable)


def _named_with(axis: str, columns: Sequence[FileColumn]) -> list[tuple[list[str], FileColumn]]:
    """Each with the rest of its name."""
    found = []
    for column in columns:
        words = [*words_in(column.name), *re.findall(r"\d+", column.name)]
        rest = [word for word in words if not re.fullmatch(axis, word)]
        if rest != words:
            found.append((rest, column))
    return found


def is_sorted_by_some(columns: Sequence[FileColumn]) -> bool:
    """By any of these columns, perhaps within the levels of another. A running number sorts nothing."""
    keys = [column for column in columns if column.count > 1 and not counts_rows(column.values)]
    levels = [column for column in keys if column.count <= thresholds.MOST_CODES_PER_ROW * len(column.values)]
    if any(np.count_nonzero(np.diff(each.codes)) < len(np.unique(each.codes)) for each in levels):
        return True  # the rows of each value stand together
    if any(_go_one_way(np.diff(key.values)) for key in keys):
        return True
    for column in levels:
        order = np.argsort(column.codes, kind="stable")
        is_within = np.diff(column.codes[order]) == 0
        if any(_go_one_way(np.diff(key.values[order])[is_within]) for key in keys):
            return True
    return False


def _go_one_way(steps: Floats) -> bool:
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(max(rises, falls) > thresholds.SORTED_SHARE * (rises + falls))


def looks_like_row_counter(column: FileColumn, rows_read: int) -> bool:
    """A running number, which an export gives to copies as to any other row. Its order is no matter."""
    if column.kind != "number" or column.role != "unused" or column.count < len(column.values):
        return False
    return column.is_whole and bool(np.ptp(column.values) < rows_read)
