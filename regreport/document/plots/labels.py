"""The words of the plots: variables by their labels and units, and the texts of plots.yaml."""

from regreport.document.names import Names
from regreport.document.numbers import number
from regreport.document.plots.plot import Axis
from regreport.document.wording import Wording
from regreport.findings import Fact
from regreport.results import Results
from regreport.results.drawings import Cloud


class Labels:
    def __init__(self, results: Results, wording: Wording) -> None:
        self._results = results
        self._wording = wording
        self.names = Names(results, wording)
        self.response = self.with_unit(results.model.response.name)  # as modelled: log(Wage)
        self.variables = {variable.name: variable for variable in results.variables}

    def say(self, key: str, /, **facts: Fact) -> str:
        return self._wording.say(f"plots.{key}", confidence=self._results.model.confidence, **facts)

    def caption(self, *sentences: str, points: Cloud | None = None, ringed: bool = True) -> str:
        shaded = self.say("shaded") if points and points.density else ""
        rings = self.say("ringed", count=len(points.named)) if points and points.named and ringed else ""
        return " ".join(filter(None, [*sentences, shaded, rings]))

    def weighting(self) -> str:
        return self.say("weighted") if self._results.model.weights else ""

    def name(self, term: str) -> str:
        return self.names.term(term)

    def with_unit(self, term: str) -> str:
        return self.names.with_unit(self.name(term), self.names.unit(term))

    def axis(self, term: str) -> Axis:
        return Axis(self.with_unit(term), "date" if self.names.is_date(term) else "number")

    def fitted_axis(self) -> Axis:
        return Axis(self.say("fitted_axis", response=self.response))


def apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with enough digits to show which is the larger."""
    return number(first, limits=[second]), number(second, limits=[first])
