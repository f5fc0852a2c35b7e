"""What the languages need beyond their texts: Korean particles and counters, and English plurals."""

import re
import unicodedata
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # the typesetter's process imports this module, and needs no pydantic
    from regreport.config.settings import RowNoun

Ending = Literal["vowel", "rieul", "consonant"]

ROW = "행"  # no particle, but it too depends on the name before it
# Nor are these: they stand for the adjective that suits the name.
HIGH = ("높습니다", "낮습니다", "높을수록", "높음", "낮음")
PARTICLES = ("은/는", "이/가", "을/를", "과/와", "으로/로", "이라는/라는", ROW, *HIGH)
# By the end of a quantity's name: a stay is long, sales are many, a volume is large. The first match counts.
ADJECTIVES = (
    ("[점지계]수|[율률]", HIGH),
    ("[기시]간|길이|거리|수명|경력", ("깁니다", "짧습니다", "길수록", "길게 나타남", "짧음")),
    (
        "[ 건횟일객원자]수|개수|[량액]|인구|지출|저축|나이|매출|소득|수입|비용|광고비|인건비",
        ("많습니다", "적습니다", "많을수록", "많음", "적음"),
    ),
    ("무게|체중", ("무겁습니다", "가볍습니다", "무거울수록", "무거움", "가벼움")),
    ("키|크기|면적|부피|규모|둘레|지름", ("큽니다", "작습니다", "클수록", "큼", "작음")),
)
HANGUL = re.compile("[가-힣]")
FINALS = 28  # Unicode orders the syllables so that their last consonants repeat with this period
ENDINGS: dict[int, Ending] = {0: "vowel", 8: "rieul"}  # by the place in that period
MULTIPLIER = re.compile(r"[십백천]?[만억]|[천조](?= ?[원명개])")
WORD_JOINER = "\u2060"
INSIDE_WORD = re.compile(r"(?<=[가-힣])(?=[^\s(])|(?<=\S)(?=[가-힣])")

# How endings other than Hangul are read aloud. The first match counts; no match means a vowel.
READINGS: tuple[tuple[str, Ending], ...] = (
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹]$", "consonant"),  # 제곱
    (r"[178]$", "rieul"),
    (r"[036]$", "consonant"),
    (r"(?<![A-Za-z])([kcmnµμ]m|[mdµμ][Ll])$", "vowel"),  # 미터, 리터
    (r"(?<![A-Za-z])[kmnµμ]g$", "consonant"),  # 그램
    (r"((?<![A-Za-z])r|[LRl]|le)$", "rieul"),
    (r"([MNmn]|ng|[aeiouy][mn]e|ck|[^aeiou][aeiou][cpt]|pt)$", "consonant"),
)

IRREGULAR_PLURALS = {"person": "people", "child": "children", "man": "men", "woman": "women"}
SINGULARS = {plural: one for one, plural in IRREGULAR_PLURALS.items()} | {
    "feet": "foot",
    "calories": "calorie",
}
# By the end of a noun. Anything else is counted as cases, which gives offence to nobody.
COUNTERS_OF = (
    (
        "[직사회무의조]원|[생객민]|[생영유환]아|사람|선수|교수|[교의호]사|아동|[성노군개]인|[남여]성|산모|자녀|부모|어린이|아기|청소년|[^상과전의]자",
        "명",
    ),
    (
        "학교|매장|점포|지점|병원|도시|지역|마을|기업|회사|은행|농장|공장|식당|[양학]원|시설|기관|[교도업무]소|[지매서]점",
        "곳",
    ),
    ("주택|집|아파트", "채"),
    ("차|차량|기계", "대"),
    ("쥐|^[새소개]|젖소|돼지|닭|고양이|물고기|동물", "마리"),
    ("나무", "그루"),
    ("값|품|국가|나라|구획|도구|부품|학급|팀", "개"),
)
PERIODS = {"날": "일", "월": "개월", "달": "개월", "분기": "개 분기", "해": "년", "연도": "개 연도"}
KOREAN_COUNTERS = {"명", "건", "개", "곳", "회", "대", "마리", "가구", "일", "주", "개월", "년"}


def keep_words_whole(html: str) -> str:
    """CSS's `word-break: keep-all`, which WeasyPrint lacks. The joiners leave no trace in the PDF's text."""
    head, tag, body = html.partition("<body")
    if not HANGUL.search(body):
        return html
    return head + tag + re.sub(r"(?<=>)[^<]+", lambda text: INSIDE_WORD.sub(WORD_JOINER, text[0]), body)


def multiplier(unit: str | None) -> str:
    """The 만 of 만 원 is part of the number, so it stays where an interval goes without its unit."""
    found = MULTIPLIER.match(unit or "")
    return found[0] if found else ""


def with_particle(text: str, pair: str) -> str:
    if pair == ROW:  # "2 행" could be read as two rows
        return text + ("번 행" if text.rpartition(" ")[2].isdecimal() else " 행")
    if pair in HIGH:
        suited = (forms for end, forms in ADJECTIVES if re.search(f"({end})’?[이가]?( 평균)?$", text))
        return next(suited, HIGH)[HIGH.index(pair)]
    after_consonant, after_vowel = pair.split("/")
    ending = _ending(text)
    is_open = ending == "vowel" or (ending == "rieul" and pair == "으로/로")
    return text + (after_vowel if is_open else after_consonant)


def _ending(text: str) -> Ending:
    spoken = unicodedata.normalize("NFC", text)
    # A gloss in brackets is not read aloud, but the argument of log(x) is.
    spoken = re.sub(r"(?<=[가-힣\s])\([^()]*\)$", "", spoken)
    spoken = spoken.rstrip(" \xa0)]}>\"'`’”」.,_*")
    if HANGUL.match(spoken[-1:]):
        return ENDINGS.get((ord(spoken[-1]) - ord("가")) % FINALS, "consonant")
    return next((ending for pattern, ending in READINGS if re.search(pattern, spoken)), "vowel")


def one_of(noun: "str | RowNoun") -> str:
    return _singular(noun) if isinstance(noun, str) else noun.one


def singular_unit(unit: str) -> str:
    """Square foot, article, mile per hour. Only its head changes."""
    head = re.match(r"(?:[a-z]+ )*?([a-z]+)(?= (?:per|of|an?) |/|$)", unit)
    return unit[: head.start(1)] + _singular(head[1]) + unit[head.end() :] if head else unit


def counted(noun: "str | RowNoun", count: int) -> str:
    if not isinstance(noun, str):
        word = noun.one if count == 1 else noun.other
    else:
        word = _singular(noun) if count == 1 else _plural(noun)
    if HANGUL.match(word[-1]):
        return _in_korean(word, f"{count:,}")
    return f"one {word}" if count == 1 else f"{count:,}\xa0{word}"


def _in_korean(noun: str, number: str) -> str:
    if noun in PERIODS:
        return number + PERIODS[noun]
    if noun in KOREAN_COUNTERS:
        return number + noun
    counter = next((counter for ends, counter in COUNTERS_OF if re.search(f"({ends})$", noun)), "건")
    return f"{noun} {number}{counter}"


def looks_plural(word: str) -> bool:
    if word in IRREGULAR_PLURALS.values():
        return True
    return len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is", "ics"))


def _plural(noun: str) -> str:
    if looks_plural(noun) or not noun[-1].isascii():
        return noun
    if noun in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[noun]
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def _singular(noun: str) -> str:
    if noun in SINGULARS or not looks_plural(noun):
        return SINGULARS.get(noun, noun)
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("sses", "xes", "ches", "shes")) else noun[:-1]
