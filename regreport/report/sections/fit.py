"""How much the model explains: n, R², adjusted R², s and F, each with what its value means here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from regreport.report.blocks import Cell, Mark, Number, Table, Text
from regreport.report.numbers import digits_apart
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined, lesson_anchor
from regreport.results.model import LOG_BASES

LARGEST_LOG_MISS = 9  # beyond it, the factor that it stands for is in the thousands and says nothing


class Statistic(NamedTuple):
    name: str  # a text under results.names
    value: str
    meaning: str
    lesson: str = ""  # the key of its texts


def statistics_table(w: Writer, caption: str, statistics: Iterable[Statistic]) -> Table:
    """Each name links to its lesson."""
    rows: Iterator[list[Cell]] = (
        [Mark(w.say(f"results.names.{name}"), "plain", f"#{lesson_anchor(lesson)}"), value, meaning]
        for name, value, meaning, lesson in statistics
    )
    columns = [Text("statistic"), Number("value"), Text("meaning")]
    return replace(w.table(caption, columns, rows), stacks=True)


def section(w: Writer) -> Blocks:
    if not w.results.fit.df_model:
        yield w.paragraph("explained.no_predictors")
    yield statistics_table(w, w.say("results.fit.caption"), _statistics(w))


def _statistics(w: Writer) -> Iterator[Statistic]:
    fit = w.results.fit
    rows = w.say("results.fit.n", count=fit.n - fit.df_resid, df=fit.df_resid)
    yield Statistic("n", f"{fit.n:,}", rows)
    if fit.df_model:
        yield from _shares(w)
    if w.results.model.perfect:
        yield Statistic("s", "0", w.say("explained.perfect"))
        return
    yield Statistic("s", w.number(fit.sigma, 3), joined(*_typical_miss(w)), "explained.error")
    if fit.df_model:
        yield _f(w)


def _shares(w: Writer) -> Iterator[Statistic]:
    fit = w.results.fit
    digits = digits_apart(fit.r_squared, fit.adj_r_squared, 3, most=9)
    yield Statistic("r_squared", w.share(fit.r_squared, digits), _share_explained(w), "explained.r_squared")
    if fit.within_r_squared is not None:
        within = w.say("results.fit.within", within=fit.within_r_squared)
        yield Statistic("within", w.share(fit.within_r_squared), within, "fixed_effects.lesson")
    if not w.results.model.perfect:
        key = "explained.adjusted.negative" if fit.adj_r_squared < 0 else "results.fit.adjusted"
        yield Statistic("adjusted", w.share(fit.adj_r_squared, digits), w.say(key), "explained.adjusted")


def _share_explained(w: Writer) -> str:
    fit, model = w.results.fit, w.results.model
    predictors = w.names.predictors
    if fit.r_squared == 1 and not model.perfect:
        form = "nearly_all"
    elif not w.results.is_centred:
        form = "uncentred"
    elif w.results.absorbed:
        form = "absorbed"
    elif model.weights:
        form = "weighted"
    elif len(predictors) == 1:
        form = "single"
    else:
        form = "several"
    mean = w.resolved(w.results.working.y_mean, 0, (fit.ss_total / fit.n) ** 0.5)
    return w.say(
        f"explained.r_squared.{form}",
        predictor=predictors[0].label if predictors else "",
        r_squared=fit.r_squared,
        mean=w.names.amount(mean, w.names.response_unit),
    )


def _typical_miss(w: Writer) -> Iterator[str]:
    fit, model = w.results.fit, w.results.model
    yield w.say(
        "explained.error.weighted" if model.weights else "explained.error.meaning",
        sigma=w.in_response_units(fit.sigma),
        rmse=w.in_response_units(fit.rmse),
        s=fit.sigma,
    )
    base = LOG_BASES.get(model.response.transform or "")
    if base and not model.weights and fit.sigma < LARGEST_LOG_MISS:
        factor = w.number(base**fit.sigma, digits_apart(base**fit.sigma, 1, 3))
        yield w.say("explained.error.factor", outcome=w.names.original_response, factor=factor)
    elif not model.response.is_column:
        yield w.say("explained.error.scale")
    if fit.cv_rmse is not None:
        yield w.say("explained.error.relative", share=fit.cv_rmse)


def _f(w: Writer) -> Statistic:
    fit = w.results.fit
    if fit.f_statistic is None or fit.f_p_value is None:
        return Statistic("f", UNDEFINED, w.say("chance.f.undefined"))
    facts = {"q": fit.df_model, "p": fit.f_p_value}
    key = f"results.fit.f.{outcome_of(fit.f_significant)}"
    meaning = w.say(key, df=w.number(fit.f_df_denominator, 3), **facts)
    lesson = "chance.f" if w.results.model.is_classical else "chance.wald"
    return Statistic("f", w.number(fit.f_statistic), meaning, lesson)


def outcome_of(significant: bool | None) -> str:
    """The name of the text that gives a test's outcome."""
    return {True: "beyond", False: "within", None: "untested"}[significant]
