"""The misses on unseen rows in the report: page 1's sentences, the section with its lesson, and the plot."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.column_roles.names import is_named_as_year
from regreport.features.validation.records import Validation
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import legend, scatter
from regreport.plots.scales import set_x, set_y
from regreport.plots.style import BLUE, Plot
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Block, Paragraph, Table, minor
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Size
from regreport.results.data import Spread
from regreport.results.model import LOG_BASES
from regreport.results.plot_data import Cloud, PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LARGEST_PERCENT = 0.5  # beyond, a few values near zero are making it, and it tells nothing of the rest
WITHOUT_CENTS = 100
ALIKE = 1.5  # a ratio
NO_TRUE_ZERO = ("%", "°", "℃", "℉")
MAY_BE_NEGATIVE = re.compile(
    r"(?i)profit|earning|income|margin|balance|return|growth|change|gain|loss|diff|inflation|temp|\bnet|[°℃℉]"
    "|[이손수]익|수지|증[가감]|성장|변[화동]|상승|[기]온|온도"
)


def miss(w: Writer, size: float, limits: Sequence[float] = ()) -> str:
    """In the response's own units, to two or three digits."""
    return replace(amounts.of_miss(w, Size(size, 0, size / 2)), limits=limits).written(size)


def in_percent(share: float, limits: Sequence[float] = ()) -> str:
    return numbers.number(100 * share, 2, [100 * limit for limit in limits]) + "%"


def against_limit(w: Writer, name: str, value: float, limit: float) -> tuple[str, str] | None:
    """A criterion's two numbers, for the measures that the lead gives too, and rounded as they are there."""
    if name == "validation.mape":
        return in_percent(value, [limit]), numbers.exact(100 * limit) + "%"
    if name in ("validation.mae", "validation.rmse", "validation.benchmark.mae"):
        return miss(w, value, [limit]), amounts.of_miss(w, Size(limit, None, None)).exact(limit)
    return None


def miss_with_percent(w: Writer, mae: float, mape: float | None) -> str:
    """$13,400 (20%)."""
    percent = _natural_percent(w, mape)
    return w.say("validation.with_percent", amount=miss(w, mae), percent=percent) if percent else miss(w, mae)


def _natural_percent(w: Writer, mape: float | None) -> str:
    """Nothing, where a percentage would be no natural measure."""
    response = w.results.model.response
    has_true_zero = not (w.names.unit(response.inner) or "").startswith(NO_TRUE_ZERO)
    if not mape or not has_true_zero or is_named_as_year(response.inner):
        return ""
    return in_percent(mape) if mape <= LARGEST_PERCENT or response.transform in LOG_BASES else ""


def within_reach(w: Writer, size: Size) -> Size:
    """A predicted range, cut off where the response cannot go: no price is negative, no chance over 1."""
    if size.ci_low is None or size.ci_high is None:
        return size
    floor, ceiling = _reach(w)
    if not floor < size.estimate < ceiling:  # then the model is at fault, and that should show
        return size
    return Size(size.estimate, max(size.ci_low, floor), min(size.ci_high, ceiling))


def _reach(w: Writer) -> tuple[float, float]:
    response = w.results.model.response
    if response.event is not None:
        return 0, 1
    spread = _spread(w)
    names = f"{response.inner} {w.names.term(response.inner)} {w.names.unit(response.inner)}"
    is_positive = spread and spread.minimum >= 0 and not MAY_BE_NEGATIVE.search(names)
    return 0 if is_positive else -math.inf, math.inf


def predicted_place(written: amounts.Amounts) -> int | None:
    """A predicted range is wide, so a further digit keeps 238 and 244 from both reading 240."""
    place, estimate = written.place(), written.size.estimate * written.factor
    if place is None or not estimate or written.unit == "%":
        return place
    has_cents = amounts.HAS_CENTS.fullmatch(written.unit or "")
    if place == 0 and has_cents and abs(estimate) >= WITHOUT_CENTS:  # a tenth would bring the cents
        return place
    return max(place - 1, min(place, numbers.place_of(estimate, 3)))


def cut_off_note(w: Writer, sizes: Sequence[Size]) -> str:
    is_cut = any(within_reach(w, size).ci_low != size.ci_low for size in sizes)
    return w.say("validation.cut_off") if is_cut else ""


def how_far_off(w: Writer, predicted: Sequence[float] = ()) -> list[str]:
    """For page 1: the average miss, and the benchmark's if that is smaller."""
    validation = w.results.validation
    if validation is None or w.results.model.perfect:
        return []
    amount = miss_beside(w, validation, predicted)
    sentences = [w.say(f"validation.miss.{validation.method}", amount=amount, **_facts(w, validation))]
    if w.results.model.response.event is not None and not validation.loses_to_benchmark:
        return [w.say("validation.chances")]  # the miss of a chance from a yes or a no tells a reader nothing
    sentences += about_yes_or_no(w)
    if validation.loses_to_benchmark:
        sentences.append(against_benchmark(w, validation))
    return sentences


def miss_beside(w: Writer, validation: Validation, predicted: Sequence[float]) -> str:
    """An amount and a percentage, if they are alike for these predictions; else the one that holds."""
    percent, spread = _natural_percent(w, validation.mape), _spread(w)
    sizes = [abs(each) for each in predicted] or ([abs(spread.mean)] if spread else [])
    ratios = (size * (validation.mape or 0) / validation.mae for size in sizes)
    if not percent or all(1 / ALIKE <= ratio <= ALIKE for ratio in ratios):
        return miss_with_percent(w, validation.mae, validation.mape)
    return percent if w.results.model.response.transform in LOG_BASES else miss(w, validation.mae)


def relative_miss(w: Writer, validation: Validation) -> str:
    """For a table of series of all sizes: in percent, where that is natural."""
    return _natural_percent(w, validation.mape) or miss(w, validation.mae)


def _spread(w: Writer) -> Spread | None:
    return w.names.spread(w.results.model.response.inner)


def about_yes_or_no(w: Writer) -> list[str]:
    return [] if w.results.model.response.event is None else [w.say("validation.yes_or_no")]


def how_it_was_tried(w: Writer, validation: Validation) -> str:
    return w.say(f"validation.tried.{validation.method}", **_facts(w, validation))


def against_benchmark(w: Writer, validation: Validation) -> str:
    form = "better" if validation.loses_to_benchmark else "worse"
    if validation.loss_may_be_chance:
        form = "as_good"
    guess, amount = w.say(f"validation.guess.{validation.benchmark.name}"), miss(w, validation.benchmark.mae)
    return phrases.opening(w, w.say(f"validation.benchmark.{form}", guess=guess, amount=amount))


def _facts(w: Writer, validation: Validation) -> dict[str, str | int]:
    return {
        "rows": w.rows(validation.n),
        "group": phrases.variable(w, validation.group) if validation.group else "",
        "fits": validation.fits or 0,
        "count": validation.horizon or 0,
    }


def section(w: Writer) -> Blocks:
    if w.results.validation and not w.results.model.perfect:
        yield from _results(w, w.results.validation)


def lessons(w: Writer) -> Blocks:
    if w.results.validation and not w.results.model.perfect:
        yield _lesson(w, w.results.validation)


def _results(w: Writer, validation: Validation) -> Blocks:
    unpredictable = ""
    if validation.unpredictable:
        unpredictable = w.say("validation.unpredictable", count=validation.unpredictable)
    yield Paragraph(
        joined(w.say("validation.why"), how_it_was_tried(w, validation), unpredictable),
        see=lesson_anchor("validation.lesson"),
    )
    values = {
        "mae": miss(w, validation.mae),
        "mape": _natural_percent(w, validation.mape) or UNDEFINED,
        "rmse": miss(w, validation.rmse),
        "coverage": UNDEFINED if validation.coverage is None else numbers.percent(validation.coverage),
        "benchmark": miss(w, validation.benchmark.mae),
    }
    guess = w.say(f"validation.guess.{validation.benchmark.name}")
    rows = [
        [w.say(f"validation.measures.{name}", guess=guess), value]
        for name, value in values.items()
        if value != UNDEFINED
    ]
    head = [w.say("validation.measures.head"), w.say("common.columns.value")]
    yield Table(w.say("validation.measures.caption", outcome=phrases.outcome(w)), head, rows, "lr")
    yield minor(w.picture("validation"))


def _lesson(w: Writer, validation: Validation) -> Block:
    formulas = ["MAE = Σ |y − ŷ_out| / m"]
    legend = [w.say(f"validation.lesson.{validation.method}")]
    if validation.method == "leave_one_out":
        formulas.append("ŷ_out = y − e / (1 − h)")
    if w.results.model.response.transform:
        legend.append(w.say("validation.lesson.transformed", outcome=w.names.original_response))
    if w.results.config.model.weights_are == "sampling":
        legend.append(w.say("validation.lesson.sampled"))
    total, of_guess = validation.mae * validation.n, validation.benchmark.mae
    worked = [w.work("MAE", "total / m", validation.mae, total=total, m=validation.n)]
    worked.append(w.work("MAE_0", "total / m", of_guess, total=of_guess * validation.n, m=validation.n))
    meaning = [
        w.say("validation.lesson.meaning", amount=miss(w, validation.mae)),
        w.say("validation.lesson.caution"),
        against_benchmark(w, validation),
    ]
    return w.lesson("validation.lesson", formulas, worked, meaning, how=joined(*legend))


def change(w: Writer, old: Validation | None, new: Validation | None) -> str:
    """Between two runs of the same response."""
    if old is None or new is None:
        return ""
    was, now = miss(w, old.mae), miss(w, new.mae)
    form = "same" if was == now else "moved"
    if (old.method, old.group) != (new.method, new.group):
        form = "other_method"
    return w.say(f"validation.change.{form}", old=was, new=now)


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    validation = results.validation
    if validation is None or validation.points is None or results.model.perfect:
        return
    form = "worse" if validation.favours_benchmark else "miss"
    title = labels.say(f"validation.title.{form}", amount=miss(labels.writer, validation.mae))
    look = "validation.look"
    if labels.is_yes_no:
        title, look = labels.say("validation.title.shares"), "validation.look_shares"
    yield "validation", actual_against_expected(validation.points, title, look, labels)


def actual_against_expected(points: Cloud, title: str, look: str, labels: PlotLabels) -> Plot:
    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        scatter(axes, points)
        ends = np.array([points.x.min(), points.x.max()])
        (line,) = axes.plot(ends, ends, color=BLUE)
        set_x(axes, labels.expected_scale(points.log_x))
        set_y(axes, labels.response_scale(points.log_y))
        legend(figure, [(line, labels.say("key.as_expected"))])

    return Plot(title, labels.caption(labels.say(look), points=points), draw)
