"""The bias is judged by what it does to the results that were asked for."""

from collections.abc import Awaitable
from dataclasses import dataclass, replace

from regreport import conclusion, thresholds
from regreport.checks.assessment import Assessment
from regreport.checks.context import CheckContext
from regreport.checks.dynamic_panel.statistics import LaggedResponse, bias_in_errors, find_lagged_response
from regreport.checks.targets import Target
from regreport.findings import Fact, Finding, notice, overturning
from regreport.model.estimate import Estimate
from regreport.model.study import Study


@dataclass(frozen=True)
class _Bias:
    target: Target
    size: float

    @property
    def corrected(self) -> Estimate:
        return replace(self.target.estimate, value=self.target.value - self.size)

    @property
    def spoils_interval(self) -> bool:
        return abs(self.size) >= thresholds.HARMFUL_BIAS * self.target.std_error

    @property
    def is_material(self) -> bool:
        return conclusion.moves(self.target.estimate, self.corrected, thresholds.HARMFUL_BIAS)

    @property
    def overturns(self) -> bool:
        return conclusion.overturns(self.target.estimate, self.corrected, self.target.alpha)


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    context = await due
    found = context.structure.is_usable and find_lagged_response(context.structure)
    finding = await _finding(context, found) if found else None
    return Assessment(None, findings=[finding] if finding else [])


async def _finding(context: CheckContext, found: LaggedResponse) -> Finding | None:
    of_lag = context.study.classical.coefficients.take([found.position])
    sizes = (await context.structure.in_all_rows(found.units)).sizes
    bias = bias_in_errors(found, sizes, Estimate.each_of(of_lag)[0])
    biases = [
        _Bias(target, bias * target.classical_error * float(target.direction @ of_lag.directions[0]))
        for target in context.targets
    ]
    periods = round(float(sizes.mean()))
    is_short = periods < thresholds.LONG_PANEL
    facts: dict[str, Fact] = {"column": found.units.name, "periods": periods}
    worst = max(
        biases, key=lambda each: (each.is_material, each.spoils_interval, each.overturns), default=None
    )
    if worst is None or not worst.spoils_interval:
        return notice("dynamic_panel.spares", "note", **facts) if is_short else None
    facts |= {"name": worst.target.label, "before": worst.target.value, "after": worst.corrected.value}
    if is_short and worst.is_material:
        return notice("dynamic_panel.biases", "serious", **facts)
    if is_short or worst.overturns:
        return overturning(notice("dynamic_panel.shifts", "warning", **facts), worst.overturns)
    return notice("dynamic_panel.shifts", "note", **facts)
