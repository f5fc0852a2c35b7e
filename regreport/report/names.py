"""Variables, values and amounts in the user's own labels and units."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from regreport.column_roles.names import could_be_years, is_named_as_percentage, is_named_as_year
from regreport.formula.calendar import PARTS, TimeStep
from regreport.formula.functions import periods_back
from regreport.formula.parser import parse
from regreport.formula.syntax import Call, title
from regreport.formula.terms import INTERCEPT
from regreport.report import numbers
from regreport.report.column_names import Readable, describes_rows, is_noun, needs_quotes, readable_names
from regreport.report.grammar import HANGUL, looks_plural, singular_unit
from regreport.report.wording import Wording
from regreport.results.data import Spread, Value, VariableSummary
from regreport.results.root import Results

CURRENCY_SIGNS = ("$", "€", "£", "₩", "¥")
# $, $/hour, £m, $ million a year: the sign stands before the number, and the rest after it.
MONEY = re.compile(
    rf"(?i)([{''.join(CURRENCY_SIGNS)}])"
    r"(?: ?(thousand|million|billion|trillion)s?| ?(k|mn?|bn?|tn))?(/.*| (?:per|an?) .*)?"
)
YES, NO = {"yes", "y", "true", "예", "있음"}, {"no", "n", "false", "아니오", "아니요", "없음"}
# Of these, 0 is not an absence.
NAMES_TWO_KINDS = re.compile(
    r"(?i)\b(sex|gender|group|arm|type|class|status|condition|variant|version|period|time|wave|race)\b|성별|집단"
)
MENTIONS_YEAR = re.compile(r"(?i)year|yr|[연년]도")
OPERATORS = {":": " × ", " - ": " − ", " * ": " × ", "**2": "²", "**": "^", "I(": "("}
# In a coefficient's name: a level, quoted text, a name in backticks, a name that is no function, an operator.
NAME_PART = re.compile(
    r"""\[.*?\](?=:|$)|"[^"]*"|'[^']*'|`([^`]*)`|([^\W\d][\w.]*+)(?!\()"""
    r"|(:| [-*] |\*\*2(?![\d.])|\*\*|\bI\()",
    re.DOTALL,
)
COLUMN = re.compile(r"[\w. -]+( [(\[].*[)\]])?")  # and no expression
POWER = re.compile(r"I\((`[^`]*`|[\w.]+) ?(?:\*\*|\^) ?(\d+)\)")
REGULAR_PLURAL = re.compile(
    r"(year|month|week|day|hour|minute|second|\w*met(re|er)|mile|\w*gram|tonne|ton|pound|lit(re|er)"
    r"|dollar|euro|franc|cent|point|degree|unit|item|\w*room|page|visit|"
    r"hospital|beer|kid|worker|employee|customer|student|thousand|million|billion)s\b"
)

# For each clock, the units that it can be told in, with their lengths in what it counts.
_UNITS: dict[str, dict[str, float]] = {
    "month": {"year": 12, "quarter": 3, "month": 1},
    "day": {"week": 7, "day": 1, "hour": 1 / 24, "minute": 1 / 1440},
    "week": {"week": 1},
    "week_label": {"week": 1},
    "weekday": {"working_day": 1},
    "day_but_sunday": {"working_day": 1},
}
_PARTS_OF_A_YEAR: dict[int, dict[str, float]] = {4: {"quarter": 1}, 12: {"month": 1}}
_MOST_LISTED = 4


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
        self._wording, self._rows = wording, results.rows.used
        self._variables = {variable.name: variable for variable in results.variables}
        for effect in results.absorbed:
            for name, label in zip(effect.variables, effect.labels, strict=True):
                absorbed = VariableSummary(name, label, None, "category", "predictor", None, None, {})
                self._variables.setdefault(name, absorbed)
        spellings = results.model.spellings
        self._declared_labels = {  # which also cover the columns of compared models
            spellings.get(name, name): settings.label for name, settings in results.config.variables.items()
        }
        self._guessed = _readable_columns(results, self._variables, self._declared_labels)
        for name, guess in self._guessed.items():
            if known := self._variables.get(name):
                self._variables[name] = replace(known, label=guess.label, unit=known.unit or guess.unit)
        for name, each in self._variables.items():  # not "the number of births is 400 births"
            unit, label = each.unit or "", each.label.casefold().removeprefix("number of ")
            if each.role == "response" and looks_plural(unit) and label.startswith(unit.casefold()):
                self._variables[name] = replace(each, unit=None)
        self._on_scales = {
            finding.statement.facts["column"]
            for finding in results.findings
            if finding.statement.key == "repairs.scale"
        }
        self.durations = Durations(results, wording, results.model.time_step)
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
        if label := self._label_outside_model(name):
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

    def is_guessed(self, name: str) -> bool:
        """Whether it has no label, and so goes by its column's name."""
        return name in self._guessed

    def is_quoted(self, name: str) -> bool:
        """A column outside the model comes without introduction, so only a plain noun goes unmarked."""
        if name not in self._guessed:  # "adjusted for black" is no English either
            known = self._variables.get(name)
            return bool(known and known.role == "predictor" and self.is_flag(name)) or describes_rows(
                self.term(name)
            )
        label = self._guessed[name].label
        is_stranger = name not in self._variables and not is_noun(label.rpartition(" ")[2])
        return is_stranger or needs_quotes(label, name)

    def is_on_scale(self, name: str) -> bool:
        return name in self._on_scales

    def levels(self, name: str) -> Mapping[str, int]:
        """A category's levels, with the rows of each."""
        return self._variables[name].level_counts if name in self._variables else {}

    def unit(self, name: str) -> str | None:
        return self._variables[name].unit if name in self._variables else None

    def spread(self, name: str) -> Spread | None:
        return self._variables[name].spread if name in self._variables else None

    def has_two_values(self, name: str) -> bool:
        """Only then is a number's variance (mean − min)(max − mean)."""
        spread, rows = self.spread(name), self._rows
        if spread is None or rows < 2:
            return False
        largest = (spread.mean - spread.minimum) * (spread.maximum - spread.mean) * rows / (rows - 1)
        return math.isclose(spread.sd**2, largest)

    def is_flag(self, name: str) -> bool:
        """Whether it only says yes or no, and its label is no word for a kind, as sex is."""
        spread, levels = self.spread(name), {level.casefold() for level in self.levels(name)}
        is_coded = spread and (spread.minimum, spread.maximum) == (0, 1) and self.has_two_values(name)
        is_worded = len(levels) == 2 and (levels == {"0", "1"} or bool(levels & YES and levels & NO))
        return bool(is_coded or is_worded) and not NAMES_TWO_KINDS.search(self.term(name))

    def is_date(self, name: str) -> bool:
        return name in self._variables and self._variables[name].kind == "date"

    def with_unit(self, label: str, unit: str | None) -> str:
        return self._wording.say("common.labelled", label=label, unit=unit) if unit else label

    def amount(self, number: str, unit: str | None) -> str:
        """A written number with its unit."""
        if not unit:
            return number
        if money := MONEY.fullmatch(unit):
            digits = number.lstrip("−+")
            currency, word, letters, per = money.groups("")
            multiple = f"\xa0{word}" if word else letters
            return number.removesuffix(digits) + currency + digits + multiple + per
        if unit == "%" or HANGUL.match(unit):
            unit = unit.lstrip("십백천만억조 ") if number == "0" and " " in unit else unit  # not 0천 달러
            return number + unit.replace(" ", "\xa0")
        return f"{number}\xa0{singular_unit(unit) if number == '1' else unit}"

    def difference(self, number: str, unit: str | None) -> str:
        """As `amount`, but percentages differ by percentage points."""
        if unit == "%":
            is_one = number.lstrip("+−") == "1"
            return self._wording.say("common.points", number=number, count=1 if is_one else 2)
        return self.amount(number, unit)

    def number(self, name: str, value: float, digits: int = 3) -> str:
        """A variable's value, to enough digits to place it within the variable's range."""
        spread = self.spread(name)
        digits = numbers.digits_to_resolve(value, spread.sd if spread else 0, digits)
        return self._ungrouped_if_year(name, self._wording.number(value, digits))

    def _ungrouped_if_year(self, name: str, number: str) -> str:
        spread = self.spread(name)
        is_in_range = spread is not None and could_be_years(spread.minimum, spread.maximum)
        is_year = is_in_range and MENTIONS_YEAR.search(f"{name} {self.term(name)}")
        return number.replace(",", "") if is_year else number

    def value(self, name: str, value: Value, as_given: bool = False) -> str:
        if isinstance(value, str):
            return value
        number = self._ungrouped_if_year(name, numbers.exact(value)) if as_given else self.number(name, value)
        return self.amount(number, self.unit(name))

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
            if variable.casefold() == part.casefold():  # month(Month) beside Month
                return say("terms.names.calendar", part=part.lower())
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
        return self._label_outside_model(name) or match[0]

    def _label_outside_model(self, name: str) -> str | None:
        return self._guessed[name].label if name in self._guessed else self._declared_labels.get(name)


def _readable_columns(
    results: Results, variables: Mapping[str, VariableSummary], declared: Mapping[str, str | None]
) -> dict[str, Readable]:
    """Those that have no label, among all that the report can name."""
    labels = {name: label for name, label in declared.items() if label}
    labels |= {name: each.label for name, each in variables.items() if each.label != name}
    calls = set(results.model.computed) - set(results.config.data.derive)
    columns = {
        name: name not in variables or _can_have_unit(variables[name])
        for name in (*variables, *_columns_outside_model(results))
        if name not in labels and name not in calls and (name in variables or name not in labels.values())
    }
    return readable_names(columns, labels.values())


def _columns_outside_model(results: Results) -> list[str]:
    config, facts = results.config, results.model.covariance_facts
    named = [config.data.order_by, config.data.unit, *config.model.clusters]
    named += [str(facts[key]) for key in ("cluster", "order_by", "east", "north") if key in facts]
    named += [retest.column for retest in (results.answer.retests if results.answer else ())]
    return [name for name in named if name and COLUMN.fullmatch(name)]


def _can_have_unit(variable: VariableSummary) -> bool:
    """A column that is called a percentage may hold fractions."""
    if variable.kind != "number" or variable.spread is None:
        return False
    is_within_one = max(-variable.spread.minimum, variable.spread.maximum) <= 1
    return not (is_within_one and (is_named_as_percentage(variable.name) or "%" in variable.name))


class Durations:
    def __init__(self, results: Results, wording: Wording, step: TimeStep | None) -> None:
        self._wording = wording
        self.unit, self.per_period = _period(results, step)

    @property
    def unit_name(self) -> str:
        return self._with_unit("", 2).strip()

    def of(self, periods: int) -> str:
        return self._with_unit(self._number(periods), periods * self.per_period)

    def of_each(self, lags: Sequence[int]) -> str:
        is_run = lags[-1] - lags[0] == len(lags) - 1
        if len(lags) == 2 or (not is_run and len(lags) <= _MOST_LISTED):
            listed = ", ".join(map(self._number, lags[:-1]))
            return self._wording.say("terms.lags.listed", first=listed, last=self._plural(lags[-1]))
        key = "terms.lags.run" if is_run else "terms.lags.some"
        return self._wording.say(key, first=self._number(lags[0]), last=self._plural(lags[-1]))

    def _plural(self, periods: int) -> str:
        return self._with_unit(self._number(periods), 2)

    def _number(self, periods: int) -> str:
        return numbers.exact(periods * self.per_period)

    def _with_unit(self, number: str, count: float) -> str:
        return self._wording.say(f"terms.units.{self.unit}", number=number, count=count)


def _period(results: Results, step: TimeStep | None) -> tuple[str, int]:
    """The largest unit of which one period is a whole number, and that number."""
    if step is None:
        return "period", 1
    lengths = _UNITS.get(step.clock) or _PARTS_OF_A_YEAR.get(step.per_year or 0, {})
    if step.clock == "number" and is_named_as_year(results.config.data.order_by or ""):
        lengths = {"year": 1}
    for unit, length in lengths.items():
        count = step.size / length
        if round(count) and abs(count - round(count)) < 1e-4:
            return unit, round(count)
    return "period", 1
