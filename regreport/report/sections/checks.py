"""The tests of section 6, each in its four steps."""

from dataclasses import dataclass

from regreport.report.blocks import Block
from regreport.report.writer import Writer
from regreport.results.checks import NotAssessed, Topic


@dataclass(frozen=True)
class Recipe:
    topic: Topic
    symbol: str
    formula: str
    pattern: str  # in the names of Check.parts


F_PATTERN = "(ss_gain / df) / (ss_left / df_left)"
RECIPES = {
    "reset": Recipe("linearity", "F", "{(SSE − SSE_1) / q // SSE_1 / df_1}", F_PATTERN),
    "lack_of_fit": Recipe("linearity", "F", "{(SSE − SS_pure) / (m − k) // SS_pure / (n − m)}", F_PATTERN),
    "breusch_pagan": Recipe("equal_variance", "BP", "n × R^2_aux", "n * r_squared"),
    "shapiro_wilk": Recipe("normality", "W", "{(Σ a_i e_{(i)})^2 // Σ (e − ē)^2}", "ordered_square / ss"),
    "jarque_bera": Recipe(
        "normality", "JB", "{n // 6} (S^2 + K^2 / 4)", "n / 6 * (skewness**2 + excess_kurtosis**2 / 4)"
    ),
    "durbin_watson": Recipe("independence", "d", "{Σ (e_t − e_{t−1})^2 // Σ e^2}", "ss_differences / ss"),
    "breusch_godfrey": Recipe("independence", "BG", "n × R^2_aux", "n * r_squared"),
}
TOPICS = {name: recipe.topic for name, recipe in RECIPES.items()}


def lesson(w: Writer, name: str) -> Block | None:
    check, recipe = w.results.checks[name], RECIPES[name]
    if isinstance(check, NotAssessed):
        return None
    test = {} if check.p_value is None else {"p": check.p_value}
    chance = "" if check.p_value is None else w.chance(check.p_value)
    meaning = [
        w.say(f"checks.{name}.meaning", statistic=check.statistic, chance=chance, **test, **check.parts)
    ]
    is_overruled = test.get("p", 1) < w.wording.alpha and w.results.verdicts[recipe.topic].status == "fine"
    if name == "lack_of_fit" and is_overruled:
        meaning.append(w.say("checks.lack_of_fit.not_enough"))
    worked = w.work(recipe.symbol, recipe.pattern, check.statistic, **check.parts)
    return w.lesson(f"checks.{name}", [f"{recipe.symbol} = {recipe.formula}"], [worked], meaning)


def excuse(w: Writer, name: str) -> str | None:
    """Why the test was not run, if it was not."""
    check = w.results.checks[name]
    if not isinstance(check, NotAssessed):
        return None
    return w.say(f"checks.not_assessed.{check.not_assessed}", test=w.say(f"checks.{name}.name"))
