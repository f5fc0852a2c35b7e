"""Variables, values and amounts in the user's own labels and units."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from regreport.document import numbers
from regreport.document.durations import Durations
from regreport.document.korean import HANGUL
from regreport.document.wording import Wording
from regreport.formula.calendar import PARTS
from regreport.formula.functions import periods_back
from regreport.formula.parser import parse
from regreport.formula.syntax import Call, title
from regreport.formula.terms import INTERCEPT
from regreport.results import Results
from regreport.results.data import Spread, Value, VariableSummary

CURRENCY_SIGNS = ("$", "€", "£", "₩", "¥")
OPERATORS = {":": " × ", " - ": " − ", " * ": " × ", "**2": "²", "**": "^", "I(": "("}
# In a coefficient's name: a level, quoted text, a name in backticks, a name that is no function, an operator.
NAME_PART = re.compile(
    r"""\[.*?\](?=:|$)|"[^"]*"|'[^']*'|`([^`]*)`|([^\W\d][\w.]*+)(?!\()"""
    r"|(:| [-*] |\*\*2(?![\d.])|\*\*|\bI\()",
    re.DOTALL,
)
POWER = re.compile(r"I\((`[^`]*`|[\w.]+) ?(?:\*\*|\^) ?(\d+)\)")
REGULAR_PLURAL = re.compile(
    r"(year|month|week|day|hour|minute|second|\w*met(re|er)|mile|\w*gram|tonne|ton|pound|lit(re|er)"
    r"|dollar|euro|franc|cent|point|degree|unit|item|room|thousand|million|billion)s\b"
)


def shortened(text: str, most: int) -> str:
    """The text on one line, cut with an ellipsis beyond `most` characters. A wide one counts as two."""
    text = " ".join(filter(None, text.replace("\n", " ").split(" ")))
    used = 0
    for position, character in enumerate(text):
        used += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if used > most:
            return text[:position].rstrip("0123456789.,").rstrip() + "…"  # half a number would mislead
    return text


def _in_backticks(call: re.Match[str]) -> str:
    return call[0] if "`" in call[0] else f"`{call[0]}`"


def _with_superscript(power: re.Match[str]) -> str:
    base, exponent = power.groups()
    return f"`{base.strip('`')}`{exponent.translate(numbers.SUPERSCRIPTS)}"


class Names:
    def __init__(self, results: Results, wording: Wording) -> None:
        self._wording = wording
        self._variables = {variable.name: variable for variable in results.variables}
        for effect in results.absorbed:
            for name, label in zip(effect.variables, effect.labels, strict=True):
                absorbed = VariableSummary(name, label, None, "category", "predictor", None, None, {})
                self._variables.setdefault(name, absorbed)
        spellings = results.model.spellings
        self._declared_labels = {  # which also cover the columns of compared models
            spellings.get(name, name): settings.label for name, settings in results.config.variables.items()
        }
        self.durations = Durations(results, wording)
        self._calls = [name for name in results.model.computed if name not in results.config.data.derive]
        for name in self._calls:  # inner ones come first
            self._label_call(name)
        self.predictors = [
            self._variables[variable.name] for variable in results.variables if variable.role == "predictor"
        ]
        response = results.model.response
        self.response = self.term(response.name)  # as modelled: log(Hourly wage)
        self.original_response = self.term(response.inner)
        self.response_unit = self.unit(response.inner) if response.is_column else None

    def term(self, name: str) -> str:
        """A variable, term or coefficient: sex[Male]:I(age**2) reads Sex[Male] × Age²."""
        if name in self._variables:
            return self._variables[name].label
        if label := self._declared_labels.get(name):
            return label
        if self._calls:
            calls = "|".join(map(re.escape, sorted(self._calls, key=len, reverse=True)))
            name = re.sub(rf"(?<![\w`])(?:{calls})", _in_backticks, name)
        name = POWER.sub(_with_superscript, name)
        return NAME_PART.sub(self._relabelled, name)

    def coefficient(self, name: str) -> str:
        """A coefficient as tables, criteria and results.json name it."""
        return self._wording.say("common.intercept") if name == INTERCEPT else name

    def is_variable(self, name: str) -> bool:
        return name in self._variables

    def levels(self, name: str) -> Mapping[str, int]:
        """A category's levels, with the rows of each."""
        return self._variables[name].level_counts if name in self._variables else {}

    def unit(self, name: str) -> str | None:
        return self._variables[name].unit if name in self._variables else None

    def spread(self, name: str) -> Spread | None:
        return self._variables[name].spread if name in self._variables else None

    def is_date(self, name: str) -> bool:
        return name in self._variables and self._variables[name].kind == "date"

    def with_unit(self, label: str, unit: str | None) -> str:
        return self._wording.say("common.labelled", label=label, unit=unit) if unit else label

    def amount(self, number: str, unit: str | None) -> str:
        """A written number with its unit."""
        if not unit:
            return number
        if unit.startswith(CURRENCY_SIGNS) and unit[1:2] in ("", "/"):
            digits = number.lstrip("−+")
            sign, currency, per = number.removesuffix(digits), unit[0], unit[1:]
            return sign + currency + digits + per
        if unit == "%" or HANGUL.match(unit):
            return number + unit.replace(" ", "\xa0")
        if number == "1" and (plural := REGULAR_PLURAL.match(unit)):
            return f"1\xa0{plural[1]}{unit[plural.end() :]}"
        return f"{number}\xa0{unit}"

    def difference(self, number: str, unit: str | None) -> str:
        """As `amount`, but percentages differ by percentage points."""
        if unit == "%":
            return self._wording.say("common.points", number=number, count=1 if number == "1" else 2)
        return self.amount(number, unit)

    def number(self, name: str, value: float, digits: int = 3) -> str:
        """A variable's value, to enough digits to place it within the variable's range."""
        spread = self.spread(name)
        digits = numbers.digits_to_resolve(value, spread.sd if spread else 0, digits)
        return self._wording.number(value, digits)

    def value(self, name: str, value: Value, as_given: bool = False) -> str:
        if isinstance(value, str):
            return value
        return self.amount(numbers.exact(value) if as_given else self.number(name, value), self.unit(name))

    def point(self, at: Mapping[str, Value], as_given: bool = False) -> str:
        """Sex = Male, Age = 40 years. Values that the user gave are not rounded."""
        return ", ".join(f"{self.term(name)} =\xa0{self.value(name, at[name], as_given)}" for name in at)

    def described(self, name: str, statistic: float, digits: int = 4) -> str:
        """A mean, median or end of a variable; for a date these come as days since its earliest."""
        origin = self._variables[name].origin if name in self._variables else None
        if origin is None:
            return self.number(name, statistic, digits)
        return (datetime.fromisoformat(origin) + timedelta(days=statistic)).date().isoformat()

    def _label_call(self, name: str) -> None:
        """Labels lag(tax) as "Tax 1 year earlier", and lets tax be known by what is known of its lag."""
        call, known = parse(name), self._variables.get(name)
        assert isinstance(call, Call)
        source = title(call.operands[0])
        if known and call.function in ("lag", "lead"):
            self._variables.setdefault(source, replace(known, name=source, label=self.term(source)))
        if not self._declared_labels.get(name):
            label = self._declared_labels[name] = self._call_label(call, self.term(source))
            if known:
                self._variables[name] = replace(known, label=label)

    def _call_label(self, call: Call, variable: str) -> str:
        say, function = self._wording.say, call.function
        if function == "cut":
            return variable
        if function in PARTS:
            part = say(f"terms.names.{function}")
            is_only_one = sum(name.startswith(f"{function}(") for name in self._calls) == 1
            return part if is_only_one else say("terms.names.part_of", part=part, variable=variable)
        periods = abs(periods_back(call))
        key = "diff_over" if function == "diff" and periods > 1 else function
        return say(f"terms.names.{key}", variable=variable, time=self.durations.of(periods))

    def _relabelled(self, match: re.Match[str]) -> str:
        quoted, bare, operator = match.groups()
        if operator:
            return OPERATORS[operator]
        name = quoted or bare
        if name in self._variables:
            return self._variables[name].label
        return self._declared_labels.get(name) or match[0]
