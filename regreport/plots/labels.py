"""The words and axes of the plots: variables by their labels and units, and the texts under `plots`."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from regreport.arrays import Floats
from regreport.column_roles.names import is_named_as_year
from regreport.findings import Fact, RowNames, standing
from regreport.plots.scales import Scale
from regreport.report import phrases
from regreport.report.numbers import number, percent, place_of
from regreport.report.wording import Wording
from regreport.report.writer import Writer, joined
from regreport.results.model import LOG_BASES
from regreport.results.plot_data import Cloud, Density
from regreport.results.root import Results

MOST_RINGED = 5
PLAINLY_LOG = 3  # the ratio of its ends from which an axis is called a log scale; below, it looks even


def _beside(value: float, other: float) -> str:
    """Three digits, less a decimal that the other lacks: 60 beside 227, not 60.0."""
    has_more_decimals = place_of(value, 3) < min(place_of(other, 3), 0)
    return number(value, 2 if has_more_decimals else 3, limits=[other])


class PlotLabels:
    def __init__(self, results: Results, wording: Wording) -> None:
        self._results = results
        self.writer = Writer(results, wording)  # for the phrases and amounts that page 1 uses too
        self.names, self._wording = self.writer.names, self.writer.wording
        self.variables = {variable.name: variable for variable in results.variables}
        response = results.model.response
        self.log_base = LOG_BASES.get(response.transform or "")
        self.is_yes_no = response.event is not None
        self._original = response.inner if response.transform else response.name
        self._shown = response.inner if self.log_base else response.name
        self._outcome = phrases.outcome(self.writer)  # wage, also for log(Wage)

    def say(self, key: str, /, **facts: Fact) -> str:
        """Unless a `count` is given, it is that of the outcome: pay rises, but sales rise."""
        offered: dict[str, Fact] = {
            "confidence": self._results.model.confidence,
            "outcome": self._outcome,
            "count": 2 if phrases.is_plural(self._outcome) else 1,
        }
        text = self._wording.say(f"plots.{key}", **(offered | facts))
        takes_capital = ".title." in key and not key.startswith("t.")  # the symbol t stays small
        return self.opening(text) if takes_capital else text

    def has(self, key: str) -> bool:
        return self._wording.has(f"plots.{key}")

    def caption(self, *sentences: str, points: Cloud | None = None) -> str:
        """Those sentences that apply, then what the shading and the rings among the points mean."""
        shaded = self.say("shaded") if points and points.density else ""
        rings = self.say("ringed", count=len(points.named)) if points and points.named else ""
        return joined(*sentences, shaded, rings)

    def named_rows(self, points: Cloud) -> list[tuple[str, float, float]]:
        """The rows that findings speak of, as "Row 7" unless they have a name."""
        return [(self.row(name), x, y) for name, x, y in points.named]

    def row(self, name: str) -> str:
        return self._wording.say("html.row", row=name) if name.isdecimal() else name

    def ringed_for_page_one(self, points: Cloud) -> Cloud:
        """Page 1 tells no notes, so it rings only the rows that a warning or a serious finding names."""
        told = standing(self._results.findings, "warning", "serious")
        facts = (fact for finding in told for fact in finding.statement.facts.values())
        names = {name for fact in facts if isinstance(fact, RowNames) for name in fact.names}
        named = {row[0]: row for row in points.named if row[0] in names}
        if points.rows is not None and len(names) <= MOST_RINGED and not self._results.config.shows_ids:
            for row, x, y in zip(map(str, points.rows.tolist()), points.x, points.y, strict=True):
                if row in names:
                    named.setdefault(row, (row, float(x), float(y)))
        return replace(points, named=list(named.values()))

    def level(self, variable: str, level: str) -> str:
        return phrases.group(self.writer, variable, level)

    def phrase(self, term: str) -> str:
        """Its name inside a sentence."""
        return phrases.variable(self.writer, term)

    def opening(self, text: str) -> str:
        return phrases.opening(self.writer, text)

    def name(self, term: str) -> str:
        return self.names.term(term) if self.names.is_variable(term) else self.phrase(term)

    def with_unit(self, term: str) -> str:
        return self.names.with_unit(self.name(term), self.names.unit(term))

    def phrase_with_unit(self, term: str) -> str:
        return self.names.with_unit(self.phrase(term), self.names.unit(term))

    def are_possible(self, *fitted: float) -> bool:
        """A straight line can pass below zero or above 100%, where no row lies."""
        if self.is_yes_no:
            return all(0 <= value <= 1 for value in fitted)
        spread = self.names.spread(self._original)
        if spread is None:
            return True
        is_percentage = self.names.unit(self._original) == "%" and spread.maximum <= 100
        return not (min(fitted) < 0 <= spread.minimum or (is_percentage and max(fitted) > 100))

    def span(self, start: float, end: float) -> dict[str, str]:
        """Two values of the response in its own units, as the facts `start` and `end`."""
        if self.is_yes_no:
            return {"start": percent(start), "end": percent(end)}
        unit = self.names.unit(self._original)
        first, second = _beside(start, end), _beside(end, start)
        is_named_once = self.names.amount(first, unit).startswith(f"{first}\xa0")  # from 15 to 185 minutes
        if not is_named_once:
            first = self.names.amount(first, unit)
        return {"start": first, "end": self.names.amount(second, unit)}

    def scale(self, term: str, is_log: bool = False) -> Scale:
        if self.names.is_date(term):
            return Scale(self.with_unit(term), "date")
        return self.numeric_scale(self.with_unit(term), is_log)

    def numeric_scale(self, label: str, is_log: bool) -> Scale:
        return Scale(self.say("log_scale", label=label), "log") if is_log else Scale(label)

    def response_scale(self, is_log: bool = False) -> Scale:
        """For predictions, which come with any transform undone."""
        label = self.opening(self._outcome) if self.is_yes_no else self.with_unit(self._original)
        return self._response_scale(label, is_log)

    def expected_scale(self, is_log: bool = False) -> Scale:
        """For the same predictions, where actual values are on the other axis."""
        return self._response_scale(
            self.names.with_unit(self.say("key.expected"), self.names.unit(self._original)), is_log
        )

    def observed_scale(self, is_log: bool = False) -> Scale:
        """For the response as modelled, after `own_units`."""
        return self._response_scale(self.with_unit(self._shown), is_log or bool(self.log_base))

    def fitted_scale(self, is_log: bool = False) -> Scale:
        """For fitted values, after `own_units`."""
        label = self.say("fitted_axis", response=self.phrase_with_unit(self._shown))
        return self._response_scale(label, is_log or bool(self.log_base))

    def _response_scale(self, label: str, is_log: bool) -> Scale:
        if self.is_yes_no:
            return Scale(label, "share")
        spread = self.names.spread(self._original)
        if is_log and spread and spread.maximum < PLAINLY_LOG * spread.minimum:
            return Scale(label, "log")
        if is_log or is_named_as_year(self._original):
            return self.numeric_scale(label, is_log)
        return Scale(label, "amount")

    def own_units(self, modelled: ArrayLike) -> Floats:
        """Undoes the response's logarithm, if it has one. The axis then keeps the values where they were."""
        values = np.asarray(modelled, float)
        if not self.log_base:
            return values
        return np.exp(np.clip(values * np.log(self.log_base), -600, 600))

    def cloud_in_own_units(self, cloud: Cloud, x: bool, y: bool) -> Cloud:
        across = self.own_units if x else np.asarray
        up = self.own_units if y else np.asarray
        density = cloud.density
        if density:
            density = Density(density.counts, across(density.x_edges), up(density.y_edges))
        named = [(name, float(across(at)), float(up(height))) for name, at, height in cloud.named]
        return replace(cloud, x=across(cloud.x), y=up(cloud.y), density=density, named=named)
