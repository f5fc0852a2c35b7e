"""The outcomes that a config lists, and the config of each."""

from collections.abc import Mapping
from contextlib import suppress

from regreport.config.settings import Config
from regreport.errors import Refusal, blame, did_you_mean
from regreport.formula.parser import parse
from regreport.formula.responses import is_sum_of_columns, responses_of, with_response
from regreport.formula.syntax import Node, names_in, spell, title
from regreport.text import name_key

MAX_OUTCOMES = 100
_NEEDS_SEVERAL = "This needs several outcomes in the formula, as in c(visits, spend) ~ arm."


def outcomes_of(config: Config) -> dict[str, Node]:
    """By name, in the order written. Empty for a formula with one response."""
    responses = responses_of(config.model.formula)
    return {title(response): response for response in responses} if len(responses) > 1 else {}


def own_response(config: Config) -> Node:
    """The one that the config reports on. Without `outcome`, the first."""
    if not config.outcome:
        return responses_of(config.model.formula)[0]
    outcomes = outcomes_of(config)
    return outcomes[outcome_meant(config.outcome, outcomes)]


def outcome_meant(written: str, outcomes: Mapping[str, Node]) -> str:
    """An outcome goes by its expression or, if no other has the same, by its column: spend for log(spend)."""
    if not outcomes:
        raise Refusal(_NEEDS_SEVERAL)
    if written in outcomes:
        return written
    name, columns = written, [written]
    with suppress(Refusal):  # a lone column name needs no backticks
        node = parse(written)
        name, columns = title(node), names_in(node)
    same = [each for each in outcomes if name_key(each) == name_key(name)]
    keys = set(map(name_key, columns))
    alike = [each for each, node in outcomes.items() if set(map(name_key, names_in(node))) == keys]
    if len(found := same or alike) != 1:
        raise Refusal(f"The formula has no one outcome '{written}'. {did_you_mean(written, outcomes)}")
    return found[0]


def outcome_config(config: Config, written: str) -> Config:
    """With only the criteria and compared models of this outcome. Narrowing it again changes nothing.

    The formula keeps its list, from which the report knows that the others are outcomes and no predictors.
    """
    outcomes = outcomes_of(config)
    name = outcome_meant(written, outcomes)
    criteria = [
        criterion.model_copy(update={"outcome": None})
        for criterion in config.criteria
        if outcome_meant(criterion.outcome or name, outcomes) == name
    ]
    compare = {
        label: with_response(formula, response)
        for label, formula in config.model.compare.items()
        for response in responses_of(formula)
        if outcome_meant(title(response), outcomes) == name
    }
    model = config.model.model_copy(update={"compare": compare})
    return config.model_copy(update={"outcome": name, "criteria": criteria, "model": model})


def check_outcomes(config: Config) -> None:
    with blame("model", "formula"):
        _check_responses(config.model.formula)
    outcomes = outcomes_of(config)
    for label, formula in config.model.compare.items():
        with blame("model", "compare", label):
            _check_responses(formula)
            responses = responses_of(formula)
            for response in responses if outcomes or len(responses) > 1 else ():
                outcome_meant(title(response), outcomes)
    if config.outcome:
        with blame("outcome"):
            outcome_meant(config.outcome, outcomes)
    for index, criterion in enumerate(config.criteria):
        if criterion.outcome:
            with blame("criteria", index, "outcome"):
                outcome_meant(criterion.outcome, outcomes)
    if outcomes and config.calibration and config.calibration.unknowns:
        message = "A sample's signal belongs to one response. Give each response a config of its own."
        raise Refusal(message, ("calibration", "unknowns"))


def _check_responses(formula: str) -> None:
    responses = responses_of(formula)
    if len(responses) > MAX_OUTCOMES:
        raise Refusal(f"This has {len(responses):,} outcomes; the limit is {MAX_OUTCOMES}.")
    for place, response in enumerate(responses):
        if is_sum_of_columns(response):
            parts = ", ".join(map(spell, getattr(response, "operands", ())))
            raise Refusal(
                f"{spell(response)} has two readings. For several outcomes, each with a report of its own, "
                f"write c({parts}). For their sum, write I({spell(response)})."
            )
        if title(response) in map(title, responses[:place]):
            raise Refusal(f"The outcome '{title(response)}' stands twice. Keep one.")
