"""The words of the plots: variables by their labels and units, and the texts of plots.yaml."""

from regreport.findings import Fact
from regreport.report.numbers import number
from regreport.report.plots.plot import Axis
from regreport.report.wording import Wording
from regreport.results import Results
from regreport.results.data import Value
from regreport.results.drawings import Cloud


class Labels:
    def __init__(self, results: Results, wording: Wording) -> None:
        self._results = results
        self._wording = wording
        self.variables = {variable.name: variable for variable in results.variables}

    def say(self, key: str, /, **facts: Fact) -> str:
        return self._wording.say(f"plots.{key}", confidence=self._results.model.confidence, **facts)

    def caption(self, *sentences: str, points: Cloud | None = None) -> str:
        shaded = [self.say("shaded")] if points and points.density else []
        return " ".join(filter(None, [*sentences, *shaded]))

    def name(self, variable: str) -> str:
        """An expression has no label, and stands as it was written."""
        return self.variables[variable].label if variable in self.variables else variable

    def with_unit(self, variable: str) -> str:
        unit = self.variables[variable].unit if variable in self.variables else None
        return self.say("with_unit", name=self.name(variable), unit=unit) if unit else self.name(variable)

    def axis(self, variable: str) -> Axis:
        is_date = variable in self.variables and self.variables[variable].kind == "date"
        return Axis(self.with_unit(variable), "date" if is_date else "number")

    def setting(self, variable: str, value: Value) -> str:
        return f"{self.name(variable)} = {value if isinstance(value, str) else number(value)}"

    def response(self, unit: bool = True) -> str:
        """On the scale of the model: log(Wage), where the plots of effects show Wage."""
        response = self._results.model.response
        if response.transform:
            return f"{response.transform}({self.name(response.inner)})"
        return self.with_unit(response.name) if unit else self.name(response.name)

    def fitted_axis(self) -> Axis:
        return Axis(self.say("fitted_axis", response=self.response()))


def apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with enough digits to show which is the larger."""
    return number(first, limits=[second]), number(second, limits=[first])
