"""What the goal follows from run to run: the answer, the average miss or the leading predictor."""

from typing import TYPE_CHECKING

from regreport.features.changes.presentation.section import with_interval
from regreport.features.drivers.presentation import leaders
from regreport.features.drivers.records import Driver
from regreport.features.history.records import Run, Series
from regreport.features.validation import presentation as validation
from regreport.features.validation.records import Validation
from regreport.report import amounts, phrases
from regreport.report.page_one import others
from regreport.report.writer import UNDEFINED, Writer
from regreport.results.answer import Size

if TYPE_CHECKING:
    pass


def day(run: Run) -> str:
    return run.run_time[:10]


def reliable_estimate(run: Run) -> Size | None:
    return None if run.serious else run.followed


def leading_names(w: Writer, run: Run) -> tuple[str, ...]:
    """The predictors that the run's own page 1 puts first."""
    return tuple(phrases.variable(w, each.variable) for each in leaders(run.results.drivers))


def has_drifted(run: Run) -> bool:
    return "drift" in run.warnings


def followed_amount(w: Writer, series: Series, run: Run) -> str:
    """The run's average miss or its estimate, if it has one that compares with the latest run's."""
    if measure(series) == "miss":
        tried = comparable_misses(series, run)
        return validation.miss(w, tried.mae) if tried else ""
    size = reliable_estimate(run)
    return _sized(w, series, size).estimate(signed=True) if size else ""


def comparable_misses(series: Series, run: Run) -> Validation | None:
    """Those of the latest run's response, measured in the latest run's way."""
    own, latest = run.validation, series.latest.validation
    if own is None or latest is None or (own.method, own.group) != (latest.method, latest.group):
        return None
    return own if has_latest_response(series, run) else None


def has_latest_response(series: Series, run: Run) -> bool:
    return run.results.model.response.inner == series.latest.model.response.inner


def ranking(series: Series, run: Run) -> list[Driver]:
    return run.results.drivers if has_latest_response(series, run) and not run.serious else []


def question(w: Writer, series: Series) -> str:
    assert series.question is not None
    return w.say(
        "history.question", outcome=phrases.outcome(w), comparison=others.comparison(w, series.question)
    )


def _sized(w: Writer, series: Series, size: Size) -> amounts.Amounts:
    return amounts.of_change(w, size, series.scale == "percent")


def measure(series: Series) -> str:
    """What the goal follows from run to run."""
    if series.latest.goal in ("predict", "forecast") and series.latest.validation:
        return "miss"
    return "leader" if series.latest.goal == "drivers" else "answer"


def estimate_text(w: Writer, series: Series, run: Run) -> str:
    if run.followed is None:
        return UNDEFINED
    text = with_interval(w, _sized(w, series, run.followed))
    answer, followed = run.answer, series.question
    if answer and followed and answer.variable == followed.variable and answer.status == "fragile":
        return w.say("summary.others.fragile", comparison=text)
    return text
