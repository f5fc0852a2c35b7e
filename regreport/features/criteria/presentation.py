"""The criteria in the report: as sentences on page 1, and with their code in the audit record."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from regreport.features.criteria.records import INEQUALITIES, CriterionResult, Quantity, Requirement
from regreport.features.forecast import presentation as forecast
from regreport.features.validation import presentation as validation
from regreport.features.what_if import presentation as what_if
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Block, Cell, Mark, Notice, Paragraph, Table, Text
from regreport.report.names import shortened
from regreport.report.page_one import others, reliability
from regreport.report.writer import TextWriter, Writer, joined
from regreport.results.answer import Size
from regreport.results.model import LOG_BASES

LOOKUP = re.compile(r'^(\w+)\("[^"]*"\)$')
QUOTED = re.compile(r"""(["']).*?\1""")

MOST_CRITERIA = 3
MOST_REQUIREMENTS = 2
LONGEST_NAME = 60
DEMANDS = {"<": "below", "<=": "at_most", ">": "above", ">=": "at_least", "==": "equal", "!=": "unequal"}
SHARES = {
    "r_squared",
    "adj_r_squared",
    "within_r_squared",
    "cv_rmse",
    "coverage",
    "relative_bias",
    "gap",
    "mape",
    "predicted_r_squared",
}
IN_RESPONSE_UNITS = {"rmse", "sigma", "bias", "mae"}


def verdict(w: Writer) -> Mark | None:
    """For a heading. "Passed" never stands over an answer in doubt."""
    if w.results.status == "failed":
        return outcome(w, passed=False)
    is_any_judged = any(not criterion.is_pending for criterion in w.results.criteria)
    is_plain_pass = is_any_judged and w.reliability.is_sound and not reliability.limits_in_doubt(w)
    return outcome(w, passed=True) if is_plain_pass else None


def failure(w: Writer) -> str:
    """A headline, if any criterion is not met. The bad news comes first, as a name may sound like good."""
    failed = [criterion for criterion in w.results.criteria if not criterion.passed]
    if (missed := _only_miss(w)) and (headline := _figure_against_limit(w, missed)):
        return headline
    if len(failed) == 1 and failed[0].name != failed[0].require:
        return w.say("summary.criteria.failure", name=shortened(failed[0].name, LONGEST_NAME))
    return _tally(w).removesuffix(".") if failed else ""


def _only_miss(w: Writer) -> Requirement | None:
    """The upper or lower limit that is missed, if nothing else fails and the verdict is safe."""
    failed = [criterion for criterion in w.results.criteria if not criterion.passed]
    if len(failed) != 1 or failed[0].undermined_by:
        return None
    missed = [each for each in failed[0].requirements if not each.passed]
    return missed[0] if len(missed) == 1 and missed[0].relation in INEQUALITIES else None


def _figure_against_limit(w: Writer, missed: Requirement) -> str:
    """By the estimate where that misses the limit too, since the next sentence gives it."""
    said, quantity = told(w, missed), missed.quantity
    if said is None or not said.value:
        return ""
    if said.sized and quantity.kind != "statistic":
        estimate = abs(said.sized.size.estimate) if quantity.absolute else said.sized.size.estimate
        if not INEQUALITIES[missed.relation](estimate, missed.limit):
            quantity = replace(quantity, part="estimate")
            said = told(w, replace(missed, quantity=quantity, value=estimate)) or said
    facts = {"value": said.value, "demand": said.demand}
    is_slope = quantity.part == "estimate" and not quantity.absolute
    change = quantity.difference and replace(quantity.difference, step=1, period=None)
    if is_slope and change and (each := others.each_extra(w, change)):
        return w.say("summary.criteria.missed.slope", each=each, **facts)
    return w.say("summary.criteria.missed.figure", quantity=said.quantity, **facts)


def next_step(w: Writer) -> str:
    """After a failure. Only an analysis that held up can say how sure the miss is."""
    missed, verdict = _only_miss(w), w.reliability.verdict
    kind = "model" if verdict == "not_yet" else "tell"
    said = told(w, missed) if missed and verdict == "but_failed" else None
    size = said.sized.size if said and said.sized else None
    if missed and size and size.ci_low is not None and size.ci_high is not None:
        across = "across" if missed.quantity.kind == "statistic" else "more_data"
        kind = across if missed.is_met_between(size.ci_low, size.ci_high) else "beyond"
    return w.say(f"summary.criteria.next.{kind}", count=sum(not each.passed for each in w.results.criteria))


def lines(w: Writer, most: int = MOST_CRITERIA) -> Iterator[Block]:
    """Those that are not met come first. A doubt about one follows it, as prominent as its verdict."""
    criteria = w.results.criteria
    doubts = {doubt.criterion: doubt for doubt in reversed(reliability.limits_in_doubt(w))}
    by_urgency = sorted(range(len(criteria)), key=lambda place: (criteria[place].passed, place not in doubts))
    for place in by_urgency[:most]:
        yield line(w, criteria[place])
        if place in doubts:
            mark = Mark(w.say("summary.criteria.in_doubt"), "warning")
            yield Notice(mark, reliability.reservation_text(w, doubts[place]))
    if len(criteria) > most:
        yield Paragraph(joined(_tally(w), w.say("summary.criteria.rest")), small=True)


def _tally(w: Writer) -> str:
    total = len(w.results.criteria)
    failed = sum(not criterion.passed for criterion in w.results.criteria)
    if not failed and any(criterion.is_pending for criterion in w.results.criteria):
        return w.say("summary.criteria.none_failed", count=total)
    if not failed:
        return w.say("summary.criteria.all_met", count=total)
    return w.say(
        "summary.criteria.none_met" if failed == total else "summary.criteria.some_failed",
        count=failed,
        total=total,
    )


def line(w: Writer, criterion: CriterionResult) -> Notice:
    name = shortened(criterion.name, LONGEST_NAME)
    if criterion.source:
        name = w.say("summary.criteria.named", name=name, source=shortened(criterion.source, LONGEST_NAME))
    if criterion.is_pending:
        mark = Mark(w.say("common.status.pending"), "inconclusive")
        return Notice(mark, w.say("summary.criteria.pending", criterion=name))
    if criterion.passed and criterion.undermined_by:
        mark = Mark(w.say("summary.criteria.met"), "warning")
    elif criterion.passed:
        mark = Mark(w.say("summary.criteria.met"), "fine" if w.reliability.is_sound else "inconclusive")
    else:
        mark = Mark(w.say("summary.criteria.not_met"), "serious")

    if criterion.undermined_by:
        return Notice(
            mark, joined(w.say("summary.criteria.bare", criterion=name), w.say("summary.criteria.undermined"))
        )
    if facts := _facts(w, criterion):
        return Notice(mark, w.say("summary.criteria.explained", criterion=name, facts=facts))
    return Notice(mark, w.say("summary.criteria.bare", criterion=name))


def _facts(w: Writer, criterion: CriterionResult) -> str:
    """What was found, against what was required; nothing where that would take code or a p-value."""
    requirements = criterion.requirements
    if any(_rests_on_one_row(w, each.quantity) for each in requirements):
        return ""
    if criterion.joined_by == "and" and (within := _range_within(w, requirements)):
        return within
    # What settles the verdict: the parts that fail, or of several alternatives one that holds.
    decisive = [each for each in requirements if each.passed == criterion.passed]
    if criterion.joined_by == "or" and criterion.passed:
        decisive = decisive[:1]
    clauses = (_clause(w, requirement, criterion.name) for requirement in decisive[:MOST_REQUIREMENTS])
    return w.say("summary.criteria.separator").join(filter(None, clauses))


def _rests_on_one_row(w: Writer, quantity: Quantity) -> bool:
    if quantity.difference:
        return quantity.difference.fewest_rows <= 1
    if quantity.name in ("new_rows.bias", "new_rows.rmse", "new_rows.gap"):
        return w.results.new_rows is not None and w.results.new_rows.n == 1
    if quantity.coefficient is None:
        return False
    return w.results.coefficients[quantity.coefficient].rests_on_one_row


def _range_within(w: Writer, requirements: Sequence[Requirement]) -> str:
    """Both ends of one interval, each held against a limit."""
    by_part = {requirement.quantity.part: requirement for requirement in requirements}
    low, high = by_part.get("ci_low"), by_part.get("ci_high")
    if len(requirements) != 2 or not low or not high or low.value is None or high.value is None:
        return ""
    is_one_interval = replace(low.quantity, part="ci_high") == high.quantity and not low.quantity.absolute
    if not is_one_interval or low.relation not in (">", ">=") or high.relation not in ("<", "<="):
        return ""
    sized = _estimate_amounts(w, low.quantity, (low.limit, high.limit))
    place = "inside" if low.passed and high.passed else "beyond"
    return w.say(
        f"summary.criteria.{place}.{'limit' if low.limit == -high.limit else 'limits'}",
        range=amounts.range_of(w, sized.ends(signed=True, plus=False)),
        low=sized.exact(low.limit),
        high=sized.exact(high.limit),
    )


class Told(NamedTuple):
    """A requirement in words."""

    quantity: str
    value: str  # empty if it is undefined
    demand: str
    sized: amounts.Amounts | None  # the estimate and range that the quantity is a part of


def told(w: Writer, requirement: Requirement) -> Told | None:
    """None where that would take code or a p-value."""
    quantity = requirement.quantity
    total = None
    if quantity.kind == "statistic":
        total = what_if.named_by(w, quantity.name) or forecast.named_by(w, quantity.name)
    words = total[0] if total else in_words(w, quantity)
    if not words or _rests_on_one_row(w, quantity):
        return None
    if requirement.value is None:
        return Told(words, "", "", None)
    sized = None
    if quantity.kind == "statistic" and not total:
        value, limit = _statistic(w, quantity, requirement.value, requirement.limit)
    else:
        sized = replace(
            total[1] if total else _estimate_amounts(w, quantity, ()), limits=(requirement.limit,)
        )
        value, limit = sized.value(requirement.value), sized.exact(requirement.limit)
    if quantity.absolute:
        words = w.say("summary.criteria.absolute", quantity=words)
    demand = w.say(f"summary.criteria.demand.{DEMANDS[requirement.relation]}", limit=limit)
    return Told(words, value, demand, sized)


def _clause(w: Writer, requirement: Requirement, name: str) -> str:
    said = told(w, requirement)
    if said is None:
        return ""
    if not said.value:
        return w.say("summary.criteria.undefined", quantity=said.quantity)
    is_named = said.quantity.removeprefix("the ") == name.casefold()
    return w.say(
        f"summary.criteria.{'value' if is_named else 'requirement'}",
        quantity=said.quantity,
        value=said.value,
        demand=said.demand,
    )


def in_words(w: Writer, quantity: Quantity) -> str:
    if quantity.kind == "statistic":
        key = f"summary.criteria.quantities.{_statistic_name(quantity)}"
        return w.say(key) if w.wording.has(key) else ""
    key = f"summary.criteria.estimate.{quantity.part}"
    if not w.wording.has(key):
        return ""
    name = _name_unless_answer(w, quantity)
    return w.say("summary.criteria.estimate.of", quantity=w.say(key), name=name) if name else w.say(key)


def _name_unless_answer(w: Writer, quantity: Quantity) -> str:
    """The estimate that the headline gives, in the same units, needs no name."""
    answer = w.results.answer
    per_unit = answer if answer and answer.step == 1 else None
    if difference := quantity.difference:
        if per_unit and (per_unit.variable, per_unit.level) == (difference.variable, difference.level):
            return ""
        return others.comparison(w, replace(difference, step=1, period=None))
    if quantity.coefficient is None:
        return ""
    is_told = per_unit and per_unit.is_coefficient and per_unit.coefficient == quantity.coefficient
    if per_unit and is_told and per_unit.scale == "units" and per_unit.kind != "one_percent":
        return ""
    name = phrases.coefficient(w, w.results.coefficients[quantity.coefficient])
    return w.say("summary.criteria.estimate.coefficient", name=name)


def _statistic_name(quantity: Quantity) -> str:
    """The last step of its path, if that means the same as it does in the fit itself."""
    *parents, name = quantity.name.split(".")
    if parents[:1] == ["validation"]:
        return "_".join(["unseen", *parents[1:], name])
    is_known_place = not parents or parents[0] in ("fit", "rows", "calibration", "predicted_file", "new_rows")
    if not is_known_place or any(part.isdecimal() for part in parents):
        return ""
    is_of_new_rows = bool(parents) and parents[0] in ("predicted_file", "new_rows")
    return f"new_{name}" if is_of_new_rows else name


def _estimate_amounts(w: Writer, quantity: Quantity, limits: Sequence[float]) -> amounts.Amounts:
    """Criteria speak of one unit of a predictor, whatever step the headline takes."""
    if difference := quantity.difference:
        size = Size(difference.estimate, difference.ci_low, difference.ci_high)
        return replace(amounts.of_difference(w, difference, size), limits=limits)
    if quantity.coefficient is None:
        return amounts.Amounts(w, Size(0, None, None), None, limits=limits)
    coefficient = w.results.coefficients[quantity.coefficient]
    size = Size(coefficient.estimate, coefficient.ci_low, coefficient.ci_high)
    return replace(amounts.of_change(w, size, is_percent=False), limits=limits)


def is_share(quantity: Quantity) -> bool:
    name = _statistic_name(quantity).removeprefix("new_").removeprefix("unseen_")
    return quantity.kind == "statistic" and name in SHARES


def _statistic(w: Writer, quantity: Quantity, value: float, limit: float) -> tuple[str, str]:
    if written := validation.against_limit(w, quantity.name, value, limit):
        return written
    name = _statistic_name(quantity).removeprefix("new_").removeprefix("unseen_")
    if is_share(quantity):
        return numbers.percent(value, [limit]), numbers.exact(100 * limit) + "%"
    with_unit = _unit_writer(w, name, is_of_new_rows=name != _statistic_name(quantity))
    return with_unit(numbers.number(value, 3, [limit])), with_unit(numbers.exact(limit))


def _unit_writer(w: Writer, name: str, is_of_new_rows: bool) -> Callable[[str], str]:
    if name in IN_RESPONSE_UNITS:
        inner = w.results.model.response.inner
        unit = w.names.unit(inner) if is_of_new_rows else w.names.response_unit
        return lambda number: w.names.difference(number, unit)
    unit = None
    if name == "max_abs_percent_error":
        unit = "%"
    elif name in ("lod", "loq"):
        unit = w.names.predictors[0].unit
    return lambda number: w.names.amount(number, unit)


def outcome(w: TextWriter, passed: bool) -> Mark:
    if passed:
        return Mark(w.say("common.status.passed"), "fine")
    return Mark(w.say("common.status.failed"), "serious")


def criteria_table(w: Writer, caption: str) -> Table:
    criteria = w.results.criteria
    has_sources = any(criterion.source for criterion in criteria)
    rows = []
    for criterion in criteria:
        cells: list[Cell] = [
            criterion.name,
            criterion.require,
            _values(w, criterion),
            w.say("common.status.pending") if criterion.is_pending else outcome(w, criterion.passed),
        ]
        if has_sources:
            cells.append(criterion.source or "")
        rows.append(cells)
    columns = [Text("criterion"), Text("requirement"), Text("value"), Text("result")]
    if has_sources:
        columns.append(Text("source"))
    return replace(w.table(caption, columns, rows), stacks=True)


def _values(w: Writer, criterion: CriterionResult) -> str:
    def written(name: str, value: float | None) -> str:
        if value is None:
            return w.say("common.undefined")
        if "p_value" in QUOTED.sub("", name):  # coef("shop_value") is none
            return w.p(value)
        if name == "cv_rmse":
            return f"{w.share(value)} ({numbers.percent(value, w.wording.limits(value))})"
        is_percent = name.startswith("effect") and w.results.model.response.transform in LOG_BASES
        if is_percent or name.endswith("percent_error"):
            return f"{w.share(value)}%"
        return w.share(value)

    values = [written(name, value) for name, value in criterion.values.items()]
    if len(values) == 1:
        return values[0]
    short = [LOOKUP.sub(r"\1", name) for name in criterion.values]  # ci_low for ci_low("x"), if that is clear
    names = short if len(set(short)) == len(short) else criterion.values
    return "; ".join(f"{name}:\xa0{value}" for name, value in zip(names, values, strict=True))
