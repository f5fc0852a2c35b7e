"""What the words of a column's name or labels say that it is: a time, a code, an amount or a share."""

import re
from collections.abc import Collection, Sequence
from itertools import compress, takewhile

from regreport import thresholds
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
    "online|active|cumulative|outstanding|registered"
    "|price|population|pop|stock|inventory|balance|headcount|staff|unemployment|employment|unemployed|employed"
    "|employees|subscribers|members|inmates|prisoners|close|yield|backlog|debt|assets|reserves|capacity"
    "|.*(가격|단가|인구|재고|잔액|주가|인원|부채|자산)|.*보유.*"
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
    "|tons|tonnes|톤"
    "|명|건|개|대|회|.*(매출액?|금액|비용|연봉|월급|기본급|인건비|급여|수익|이익|건수|[객자]수|(판매|생산|사용|소비|주문|수)량|수요)"
    "|[천만백억]*(원|달러)"
)
_OUTCOME = re.compile("price|wage|score|grade|yield|rate|strength|rent|fare|.*(가격|점수|성적|만족도)")
_DURATION = re.compile(
    "(fu|surv|s)?time|duration|durat|surv(ival)?|life(time|span)?|tenure|spell|(day|week|month|year)s|.*(기간|시간)"
)
_ENDING = re.compile(
    "event|cens(or(ed|ing)?)?|status|fustat|dead|death|died|alive|survived|churn(ed)?|.*(사망|절단)"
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
    words = [name.lower(), *words_in(name)]  # MWh is not two words
    return any(sign in name for sign in "$€£₩¥") or any(map(_SUMMED.fullmatch, words))


def is_named_as_intensity(name: str) -> bool:
    """A rate, a score or a temperature, which does not add up over any rows."""
    has_degrees = any(sign in name for sign in "°℃℉")
    return has_degrees or is_named_as_share(name) or any(map(_INTENSITY.fullmatch, words_in(name)))


def is_named_as_outcome(name: str) -> bool:
    """As things are that people want explained: money, counts, scores and yields."""
    return is_named_as_sum(name) or any(map(_OUTCOME.fullmatch, words_in(name)))


def is_named_as_duration(name: str) -> bool:
    return any(map(_DURATION.fullmatch, words_in(name)))


def is_named_as_ending(name: str) -> bool:
    """As a column is that says whether a duration had ended when it was recorded."""
    return name.lower() == "delta" or any(map(_ENDING.fullmatch, words_in(name)[-1:]))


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
    for rest in {rest: None for each in readings for rest in each}:
        stages = [each[rest] for each in readings if rest in each]
        if len(set(stages)) == len(labels):
            return stages
        if sorted(stages) == [0, 2] and len(labels) == 3:  # what is neither before nor after lies between
            return [each.get(rest, 1) for each in readings]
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
