"""What every section writes with: this run's results, the wording, the user's names and the plots."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from regreport.findings import Fact, Finding, Statement
from regreport.report import numbers
from regreport.report.blocks import (
    Block,
    Calculation,
    Cell,
    Column,
    Lesson,
    Mark,
    Notice,
    Paragraph,
    Picture,
    Table,
)
from regreport.report.formulas import calculation
from regreport.report.grammar import HANGUL, counted
from regreport.report.names import Names
from regreport.report.wording import Wording
from regreport.results.checks import Reliability
from regreport.results.model import Coefficient
from regreport.results.root import Results

Blocks = Iterator[Block | None]  # None stands for a block that does not apply
UNDEFINED = "–"
WEIGHT = "[w]"  # in a formula: the weight, if the fit has one
NAMING_FACTS = ("name", "names", "others", "column", "columns", "north")
MONTH_OR_DAY = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")
YEAR = re.compile(r"(18|19|20)\d\d(?!\d)")


def joined(*sentences: str) -> str:
    """Those that apply, in a row."""
    return " ".join(filter(None, sentences))


def lesson_anchor(key: str) -> str:
    """By the key of its texts. A link to a lesson that the report lacks is left out."""
    return "lesson-" + key.replace(".", "-")


class TextWriter:
    """Sentences and tables, for pages that need no Results."""

    def __init__(self, wording: Wording, **facts: Fact) -> None:
        self.wording = wording
        self._facts = facts  # offered to every text

    def say(self, key: str, /, **facts: Fact) -> str:
        return self.wording.say(key, **(self._facts | facts))

    def paragraph(self, key: str, /, **facts: Fact) -> Paragraph:
        return Paragraph(self.say(key, **facts))

    def mark(self, status: str) -> Mark:
        return Mark(self.say(f"common.status.{status}"), status)

    def finding_name(self, code: str) -> str:
        """A few words for a list of findings; the code itself where there are none."""
        key = f"common.findings.{code}"
        return self.say(key) if self.wording.has(key) else code

    def shortlisted(self, shown: int, total: int) -> str:
        """A table's note that it is cut, if it is."""
        return self.say("common.shortlisted", shown=shown, total=total) if shown < total else ""

    def dash_note(self, key: str, rows: Iterable[Sequence[Cell]]) -> str:
        """What a dash stands for, if the rows hold one."""
        return self.say(key) if any(UNDEFINED in row for row in rows) else ""

    def table(
        self, caption: str, columns: Sequence[Column], rows: Iterable[Sequence[Cell]], *notes: str
    ) -> Table:
        head = [self.say(f"common.columns.{column.name}") for column in columns]
        align = "".join(column.align for column in columns)
        return Table(caption, head, list(rows), align, joined(*notes))

    def number(self, value: float | None, digits: int = 4) -> str:
        return UNDEFINED if value is None else self.wording.number(value, digits)

    def share(self, value: float | None, digits: int = 3) -> str:
        return UNDEFINED if value is None else numbers.share(value, digits, self.wording.limits(value))

    def p(self, p: float | None) -> str:
        return UNDEFINED if p is None else numbers.p_value(p, self.wording.alpha, self.wording.limits(p))

    def chance(self, p: float) -> str:
        """A p-value as a share of samples."""
        floor = min(numbers.SMALLEST_P, self.wording.alpha)
        if p < floor:
            return self.say("common.less_than", share=floor)
        return numbers.percent(p, [self.wording.alpha, *self.wording.limits(p)])

    def apart(self, statistic: float, critical: float, digits: int = 4) -> tuple[str, str]:
        """A test statistic and its critical value, to enough digits to show which is the larger."""
        digits = numbers.digits_apart(abs(statistic), critical, digits)
        return self.number(statistic, digits), self.number(critical, digits)

    def resolved(self, value: float, low: float | None, high: float | None, digits: int = 3) -> str:
        """An estimate or an end of its interval, to enough digits to tell the three apart."""
        width = 0 if low is None or high is None else high - low
        return self.number(value, numbers.digits_to_resolve(value, width, digits))

    def interval(self, low: float | None, high: float | None, digits: int = 3, suffix: str = "") -> str:
        if low is None or high is None:
            return UNDEFINED
        start, end = (self.resolved(value, low, high, digits) + suffix for value in (low, high))
        return self.say("common.range", low=start, high=end)


class Writer(TextWriter):
    def __init__(
        self, results: Results, wording: Wording, pictures: Mapping[str, Picture] | None = None
    ) -> None:
        wording = wording.with_criteria(results.criteria)
        model = results.model
        self.results = results
        self.names = Names(results, wording)
        self.pictures = pictures or {}
        self.teaches = results.config.report.detail == "full"
        errors = wording.say(f"estimators.{model.covariance}.name", **model.covariance_facts)
        super().__init__(
            wording,
            response=self.names.response,
            n=results.fit.n,
            k=len(results.coefficients),
            confidence=numbers.exact(100 * model.confidence) + "%",
            alpha=numbers.exact(wording.alpha),
            errors=errors,
        )

    @property
    def reliability(self) -> Reliability:
        """For page 1, which is written only for a run of this release."""
        assert self.results.reliability is not None
        return self.results.reliability

    @property
    def slopes(self) -> Sequence[Coefficient]:
        coefficients = self.results.coefficients
        return coefficients[1:] if self.results.model.has_intercept else coefficients

    def in_response_units(self, size: float) -> str:
        """A difference, on the modelled scale."""
        return self.names.difference(self.number(size, 3), self.names.response_unit)

    def rows(self, count: int, otherwise: str = "summary.rows") -> str:
        """630 employees, if the config says what a row is."""
        noun = self.results.config.report.row_noun
        if noun and self.is_in_language(noun if isinstance(noun, str) else noun.one):
            return counted(noun, count)
        return self.say(otherwise, count=count)

    def so_many(self, count: int) -> str:
        """Of those rows, where they have just been named: 12, or in Korean 12명."""
        return re.sub(r"^\D+(?=\d)", "", self.rows(count)) if self.wording.language == "ko" else f"{count:,}"

    def is_in_language(self, word: str) -> bool:
        """A config's words are inflected by their last letter, and --language may ask for the other one."""
        return bool(HANGUL.match(word[-1])) == (self.wording.language == "ko")

    def errors_note(self) -> str:
        """The kind of standard errors behind a table; an exact fit has none."""
        return "" if self.results.model.perfect else self.say("common.errors_note")

    def picture(self, name: str) -> Picture | None:
        return self.pictures.get(name)

    def mark_of(self, finding: Finding) -> Mark:
        if finding.accepted:
            return Mark(self.say(f"summary.accepted.{finding.level}"), "note")
        return self.mark(finding.level)

    def statement(self, statement: Statement, is_for_analyst: bool = False) -> str:
        return self.say(statement.key, **self.facts_of(statement, is_for_analyst))

    def facts_of(self, statement: Statement, is_for_analyst: bool = False) -> dict[str, Fact]:
        """An analyst, like anyone who has a file to repair, needs the columns as they are spelt."""
        facts = dict(statement.facts)
        if "when" in facts:
            facts["when"] = self.when(statement)
        if isinstance(size := facts.get("size"), float):
            facts["size"] = self.names.difference(self.number(size, 2), self.names.response_unit)
        if statement.key.startswith("findings.") and not is_for_analyst:
            facts |= {key: self._readable(facts[key]) for key in NAMING_FACTS if key in facts}
        return facts

    def _readable(self, fact: Fact) -> Fact:
        """A finding gives a column or coefficient its label only if the config has one."""
        if isinstance(fact, tuple):
            return tuple(str(self._readable(name)) for name in fact)
        if not isinstance(fact, str) or any(
            fact == each.label != each.name for each in self.results.variables
        ):
            return fact
        is_coefficient = any(fact == each.name for each in self.results.coefficients)
        is_column = self.names.is_variable(fact) or self.names.is_guessed(fact)
        if is_coefficient or is_column or fact in self.results.config.variables:
            return self.names.term(fact)
        return fact

    def when(self, statement: Statement) -> str:
        """Its fact `when`, a value of its `column`: August 2026, 3 August 2026, 2026Q3, week 44."""
        value = str(statement.facts["when"])
        if date := MONTH_OR_DAY.fullmatch(value):
            year, month, day = date.groups("01")
            name = self.say(f"common.dates.months.{int(month)}")
            form = "month" if day == "01" else "day"
            return self.say(f"common.dates.{form}", year=year, month=name, day=int(day))
        if re.fullmatch(r"\d+\.\d{5,}", value):  # as single precision leaves of 1975.01
            value = f"{float(value):.7g}"
        if YEAR.match(value):
            return self.say("common.dates.year", year=value) if value.isdecimal() else value
        column = str(self._readable(statement.facts["column"]))
        return f"{column} = {value}" if len(column) == 1 else f"{column} {value}"

    def notice(self, finding: Finding, is_for_analyst: bool = False) -> Notice:
        text = self.statement(finding.statement, is_for_analyst)
        if finding.accepted:
            reason = self.say("summary.accepted.reason", reason=finding.accepted.removesuffix("."))
            return Notice(self.mark_of(finding), joined(text, reason))
        return Notice(self.mark_of(finding), text, finding.suggestion)

    def work(
        self, symbol: str, pattern: str, result: float, digits: int = 4, /, **values: float
    ) -> Calculation:
        limits = (-1, 1, *self.wording.limits(result))
        worked = calculation(symbol, pattern, result, values, digits, limits)
        return worked or self.given(symbol, result, digits)

    def given(self, symbol: str, value: float, digits: int = 6) -> Calculation:
        """A number that takes every row to work out."""
        return Calculation(symbol, "", self.share(value, digits))

    def lesson(
        self,
        key: str,
        formulas: Sequence[str],
        worked: Iterable[Calculation | Paragraph],
        meaning: Iterable[str],
        /,
        **facts: Fact,
    ) -> Lesson:
        """The four steps of a statistic."""
        title, conclusion = self.say(f"{key}.title", **facts), joined(*meaning)
        weight = "w " if self.results.model.weights else ""
        legend = [self.say(f"{key}.legend", **facts)] if self.wording.has(f"{key}.legend") else []
        if weight and any(WEIGHT in formula for formula in formulas):
            legend.append(self.say("common.weight_legend"))
        return Lesson(
            title,
            self.say(f"{key}.question", **facts),
            [formula.replace(WEIGHT, weight) for formula in formulas],
            " ".join(legend),
            list(worked),
            conclusion,
            lesson_anchor(key),
        )
