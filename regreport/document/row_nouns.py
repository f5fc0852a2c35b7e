"""A count of rows in the user's own word for them: 630 employees, 직원 630명."""

import re

from regreport.config.settings import RowNoun
from regreport.document.korean import HANGUL

IRREGULAR_PLURALS = {"person": "people", "child": "children", "man": "men", "woman": "women"}
KOREAN_PEOPLE = re.compile(
    r"(직원|사원|회원|공무원|학생|고객|사람|주민|선수|교사|아동|성인|(환|응답|근로|노동|참가|참여|대상|소비|이용|사용|지원)자)$"
)
KOREAN_COUNTERS = {"명", "건", "개", "곳", "회", "대", "마리", "가구", "일", "주", "개월", "년"}


def counted(noun: str | RowNoun, count: int) -> str:
    if isinstance(noun, RowNoun):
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
    return f"{number}개 {noun}"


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
