"""What Korean needs beyond its texts: particles that fit the word before them, and words kept whole."""

import re
import unicodedata
from typing import Literal

Ending = Literal["vowel", "rieul", "consonant"]

ROW = "행"  # no particle, but it too depends on the name before it
PARTICLES = ("은/는", "이/가", "을/를", "과/와", "으로/로", "이라는/라는", ROW)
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
