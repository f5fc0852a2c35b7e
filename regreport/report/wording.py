"""Whole sentences in one language, with this run's facts in their placeholders. Plain text, not markup."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, Self

from regreport.config import Config
from regreport.errors import did_you_mean
from regreport.features.criteria.records import CriterionResult
from regreport.findings import Fact, RowNames
from regreport.report import numbers
from regreport.report import texts as sources
from regreport.report.grammar import PARTICLES, with_particle
from regreport.report.texts import Message, missing_text, read_texts

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}:]*)(?::([^{}]*))?\}")
MOST_LISTED = 5


class Wording:
    def __init__(
        self,
        language: str,
        overrides: Path | None = None,
        alpha: float = 0.05,
        criteria: Sequence[CriterionResult] = (),
    ) -> None:
        self.language = language
        self.overrides = overrides
        self.alpha = alpha  # a p-value is never rounded onto it
        self._criteria = criteria
        self._files: dict[str, dict[str, Message]] = {}
        self._formats: dict[str, Callable[[Any], str]] = {
            "p": lambda p: numbers.p_equation(p, alpha, self.limits(p)),
            "percent": lambda fraction: numbers.percent(fraction, self.limits(fraction)),
            "share": lambda value: numbers.share(value, limits=self.limits(value)),
            "exact": numbers.exact,
        }

    @classmethod
    def for_config(cls, config: Config, overrides: Path | None = None) -> Self:
        return cls(config.language, overrides, round(1 - config.model.confidence, 15))

    def with_criteria(self, criteria: Sequence[CriterionResult]) -> "Wording":
        """The same wording, but a value that a criterion tests is never rounded onto or past its limit."""
        return Wording(self.language, self.overrides, self.alpha, criteria)

    def limits(self, value: float) -> list[float]:
        """What criteria hold this value against: their limits, and the other quantities they name."""
        return [
            limit
            for criterion in self._criteria
            if value in criterion.values.values()
            for limit in (*criterion.limits, *criterion.values.values())
            if limit is not None and limit != value
        ]

    def number(self, value: float, digits: int = 3) -> str:
        return numbers.number(value, digits, self.limits(value))

    def say(self, key: str, /, **facts: Fact) -> str:
        text = self._text(key, facts.get("count"))
        try:
            return PLACEHOLDER.sub(lambda match: self._fill(match, facts), text.pattern)
        except ValueError as error:
            if text.is_custom:
                raise sources.broken(text.file, text.line, str(error)) from None
            error.add_note(f"in {text.file}, line {text.line}")
            raise

    def notation(self, key: str) -> str:
        """A formula, in which braces are no placeholders."""
        text = self._text(key, None)
        if text.is_custom:
            raise sources.broken(text.file, text.line, f"'{key}' is a formula, and cannot be reworded.")
        return text.pattern

    def has(self, key: str) -> bool:
        return key in self._file(key) or f"{key}.other" in self._file(key)

    def can_say(self, key: str, facts: Collection[str]) -> bool:
        """Whether there is such a text, and these facts fill all its placeholders."""
        if not self.has(key):
            return False
        wanted = (match[1] for match in PLACEHOLDER.finditer(self._text(key, None).pattern))
        return all(name is None or name in facts for name in wanted)

    def names(self, stem: str) -> list[str]:
        """The top-level keys of a text file."""
        return list(dict.fromkeys(key.split(".")[1] for key in self._file(stem)))

    def listing(self, names: tuple[str, ...], most: int = MOST_LISTED) -> str:
        """The first few names as a list in this language."""
        comma = self.say("common.list.comma")
        if len(names) > most + 1:  # "and 1 more" is no shorter than its name
            first = comma.join(names[:most])
            return self.say("common.list.cut", first=first, count=len(names) - most)
        if len(names) > 1:
            return self.say("common.list.whole", first=comma.join(names[:-1]), last=names[-1])
        return "".join(names)

    def _file(self, key: str) -> dict[str, Message]:
        stem = key.partition(".")[0]
        if stem not in self._files:
            self._files[stem] = read_texts(self.language, stem, self.overrides)
        return self._files[stem]

    def _text(self, key: str, count: Fact | None) -> Message:
        texts = self._file(key)
        if key not in texts and f"{key}.other" in texts:
            key += ".one" if count == 1 and f"{key}.one" in texts else ".other"
        if key not in texts:
            raise missing_text(self.language, key)
        return texts[key]

    def _fill(self, match: re.Match[str], facts: Mapping[str, Fact]) -> str:
        name, formats = match.groups()
        if name is None:
            return match[0][0]
        if name not in facts:
            raise ValueError(f"this text has no placeholder '{name}'. {did_you_mean(name, facts)}".strip())
        style, _, particle = (formats or "").partition("|")
        if style in PARTICLES:
            style, particle = "", style
        if particle and particle not in PARTICLES:
            raise ValueError(f"'{particle}' is not a particle. {did_you_mean(particle, PARTICLES)}")
        shown = self._styled(facts[name], style) if style else self._shown(facts[name])
        if match.string.endswith("“", 0, match.start()):  # quotes within quotes are single
            shown = shown.replace("“", "‘").replace("”", "’")
        return with_particle(shown, particle) if particle else shown

    def _styled(self, fact: Fact, style: str) -> str:
        if style not in self._formats:
            raise ValueError(f"'{style}' is not a format. {did_you_mean(style, self._formats)}")
        if isinstance(fact, str | tuple | RowNames):
            raise ValueError(f"the format '{style}' needs a number, and this placeholder holds text.")
        return self._formats[style](fact)

    def _shown(self, fact: Fact) -> str:
        if isinstance(fact, str):
            return fact
        if isinstance(fact, RowNames):
            names = tuple(dict.fromkeys(fact.names))  # frequency weights repeat a row
            is_whole = len(names) <= MOST_LISTED + 1 and all(map(str.isdecimal, names))
            return self.listing(tuple(sorted(names, key=int)) if is_whole else names)
        if isinstance(fact, tuple):
            return self.listing(fact)
        if isinstance(fact, Integral):
            return f"{fact:,}".replace("-", numbers.MINUS)
        return self.number(fact)
