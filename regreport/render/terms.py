"""Lets the glossary's terms explain themselves where they stand in the text."""

import re

from markupsafe import Markup, escape

from regreport.document.korean import HANGUL
from regreport.document.wording import Wording

TERM = Markup('<span class="term" tabindex="0" data-meaning="{meaning}">{words}</span>')
GLOSS = re.compile(r" ?\((.*)\)$")  # Residual (e); 유의확률(p값, p-value)


class Terms:
    """Each term is marked once, until `forget` is called."""

    def __init__(self, wording: Wording) -> None:
        self._meanings: dict[str, str] = {}
        for name in wording.names("glossary"):
            for spelling in _spellings(wording.say(f"glossary.{name}.term")):
                self._meanings[spelling.lower()] = wording.say(f"glossary.{name}.text")
        longest_first = "|".join(map(re.escape, sorted(self._meanings, key=len, reverse=True)))
        # A Korean term runs on into its particle, and an English one into its plural.
        self._pattern = re.compile(rf"(?<![\w-])({longest_first})s?(?![a-z-])", re.IGNORECASE)
        self._explained: set[str] = set()

    def explain(self, text: str) -> Markup:
        pieces, start = [], 0
        for found in self._pattern.finditer(text):
            meaning = self._meanings.get(found[1].lower())
            if meaning and meaning not in self._explained:
                self._explained.add(meaning)
                pieces += [escape(text[start : found.start()]), TERM.format(meaning=meaning, words=found[0])]
                start = found.end()
        return Markup().join([*pieces, text[start:]])

    def forget(self) -> str:
        self._explained.clear()
        return ""


def _spellings(term: str) -> list[str]:
    gloss = GLOSS.search(term)
    others = gloss[1].split(", ") if gloss else []
    return [GLOSS.sub("", term), *filter(HANGUL.search, others)]
