"""What the languages need beyond their texts: Korean particles and counters, and English plurals."""

import re
import unicodedata
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # the typesetter's process imports this module, and needs no pydantic
    from regreport.config.settings import RowNoun

Ending = Literal["vowel", "rieul", "consonant"]

ROW = "행"  # no particle, but it too depends on the name before it
HIGH = ("높습니다", "낮습니다", "높을수록")  # nor are these: they stand for the adjective that suits the name
PARTICLES = ("은/는", "이/가", "을/를", "과/와", "으로/로", "이라는/라는", ROW, *HIGH)
# By the end of a quantity's name: a stay is long, sales are many, a volume is large. The first match counts.
ADJECTIVES = (
    ("[점지계]수|[율률]", HIGH),
    ("[기시]간|길이|거리|수명", ("깁니다", "짧습니다", "길수록")),
    ("[ 건횟일객원자]수|[량액]|나이|매출|소득|비용|광고비|인건비|지출", ("많습니다", "적습니다", "많을수록")),
    ("키|무게|체중|크기|면적|부피|규모|둘레|지름", ("큽니다", "작습니다", "클수록")),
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
KOREAN_PEOPLE = re.compile(
    r"(직원|사원|회원|공무원|학생|고객|농민|사람|주민|선수|교사|아동|성인|(환|응답|근로|노동|참가|참여|대상|소비|이용|사용|지원)자)$"
)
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


def counted(noun: "str | RowNoun", count: int) -> str:
    if not isinstance(noun, str):
        word = noun.one if count == 1 else noun.other
    else:
        word = _singular(noun) if count == 1 else _plural(noun)
    if HANGUL.match(word[-1]):
        return _in_korean(word, f"{count:,}")
    return f"one {word}" if count == 1 else f"{count:,}\xa0{word}"


def _in_korean(noun: str, number: str) -> str:
    if noun in ("월", "달"):
        return f"{number}개월"
    if noun in KOREAN_COUNTERS:
        return number + noun
    if KOREAN_PEOPLE.search(noun):
        return f"{noun} {number}명"
    return f"{noun} {number}개"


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
    singulars = {plural: singular for singular, plural in IRREGULAR_PLURALS.items()}
    if noun in singulars or not looks_plural(noun):
        return singulars.get(noun, noun)
    if noun.endswith("ies"):
        return noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("sses", "xes", "ches", "shes")) else noun[:-1]
