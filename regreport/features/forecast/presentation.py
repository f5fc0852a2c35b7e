"""A forecast in the report: page 1, the section with its table, the lesson and the fan."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Literal

import numpy as np

from regreport.arrays import Floats
from regreport.column_roles.names import could_be_years
from regreport.features.forecast.records import Fan, Forecast, ForecastPeriod, Range
from regreport.features.validation.presentation import (
    against_benchmark,
    cut_off_note,
    miss,
    miss_beside,
    miss_with_percent,
    predicted_place,
    within_reach,
)
from regreport.formula import calendar
from regreport.formula.calendar import TimeStep
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, band, legend, size_columns
from regreport.plots.scales import Scale, label_places, set_x, set_y
from regreport.plots.style import BLUE, INK, Plot
from regreport.report import amounts, phrases
from regreport.report.blocks import Block, Cell, Paragraph, Table, minor
from regreport.report.names import Durations
from regreport.report.page_one.answer import Lead
from regreport.report.writer import Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Size
from regreport.results.data import Value
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GOAL = "forecast"
CHARTS = ("forecast",)

Kind = Literal["total", "average", "last"]  # of the figure that leads

MOST_ON_PAGE_ONE = 14
MOST_IN_ONE_COLUMN = 4
GAP = "\xa0"  # a column of its own, between the halves of a table
MOST_IN_SECTION = 36
MOST_PREDICTORS_SHOWN = 3
MOST_MARKED = 24  # periods that get a dot each
MOST_TIME_LABELS = 7


def lead(w: Writer) -> Lead | None:
    forecast = w.results.forecast
    if forecast is None:
        return None
    kind = leading_kind(w, forecast)
    written = figure_of(w, forecast, kind)
    headline = w.say(
        f"forecast.headline.{'flow' if kind == 'average' and forecast.adds_up else kind}",
        subject=phrases.subject(w, phrases.outcome(w)),
        amount=written.value(written.size.estimate),
        each=w.say(f"forecast.each.{unit_of(w, forecast)}"),
        span=span_of(w, forecast, kind),
    )
    interval = "" if w.results.model.perfect else _likely(w, "forecast.likely", written)
    details = [_against_earlier(w, forecast, kind)]
    if kind != "total" and _has_total(w, forecast):
        total = figure_of(w, forecast, "total")
        details.append(_likely(w, "forecast.total", total, span=span_of(w, forecast, "total")))
    details += [_given(w, forecast), *_how_far_off(w, forecast)]
    blocks: list[Block] = [_short_table(w, forecast)] if len(forecast.periods) > 1 else []
    return Lead(phrases.opening(w, headline), interval, list(filter(None, details)), blocks=blocks)


def leading_kind(w: Writer, forecast: Forecast) -> Kind:
    """Of years, and of a price or rate without seasons, people ask where it will stand at the end."""
    is_a_path = unit_of(w, forecast) == "year" or not (forecast.adds_up or forecast.terms.seasons)
    if len(forecast.periods) == 1 or is_a_path:
        return "last"
    return "total" if _has_total(w, forecast) else "average"


def _has_total(w: Writer, forecast: Forecast) -> bool:
    """Where it is in doubt whether the total means anything, it is left to the section."""
    return len(forecast.periods) > 1 and forecast.adds_up and amounts.plainly_adds_up(w)


def figure_of(w: Writer, forecast: Forecast, kind: Kind) -> amounts.Amounts:
    if kind == "last":
        return _of_period(w, forecast, forecast.periods[-1])
    return _written(w, forecast.total if kind == "total" else forecast.average)


def _durations(w: Writer, forecast: Forecast) -> Durations:
    step = forecast.step
    if _is_in_decimal_years(forecast) or _is_in_whole_years(w, forecast):
        step = TimeStep("month", round(12 * step.size))
    return Durations(w.results, w.wording, step)


def _is_in_whole_years(w: Writer, forecast: Forecast) -> bool:
    """Under any name. A count of periods that reaches such numbers began far below them."""
    first, size = forecast.periods[0].time, forecast.step.size
    if forecast.step.clock != "number" or isinstance(first, str) or size % 1:
        return False
    return could_be_years(first - size * w.results.rows.used, first)


def _is_in_decimal_years(forecast: Forecast) -> bool:
    """As 2024.25 is the second quarter."""
    return forecast.step.clock == "number" and forecast.per_year in (4, 12)


def unit_of(w: Writer, forecast: Forecast) -> str:
    durations = _durations(w, forecast)
    return durations.unit if durations.per_period == 1 else "period"


def _written(w: Writer, of: Range) -> amounts.Amounts:
    written = amounts.of_outcome(w, within_reach(w, Size(of.estimate, of.low, of.high)))
    return replace(written, shared_place=predicted_place(written))


def _of_period(w: Writer, forecast: Forecast, period: Range) -> amounts.Amounts:
    """All are rounded to the narrowest range."""
    narrowest = min(forecast.periods, key=lambda each: each.high - each.low)
    return replace(_written(w, period), shared_place=_written(w, narrowest).place())


def _likely(w: Writer, key: str, written: amounts.Amounts, span: str = "") -> str:
    low, high = written.ends(signed=True, plus=False) or ("", "")
    return w.say(key, amount=written.value(written.size.estimate), low=low, high=high, span=span)


def _against_earlier(w: Writer, forecast: Forecast, kind: Kind) -> str:
    earlier, latest, written = forecast.earlier, forecast.latest, figure_of(w, forecast, kind)
    if latest and is_set_against_latest(forecast, kind):
        time = time_of(w, forecast, latest.time, in_sentence=True)
        return w.say("forecast.earlier.latest", time=time, amount=written.value(latest.value))
    if earlier is None:
        return ""
    count = len(forecast.periods)
    when = w.say(f"forecast.earlier.{earlier.kind}", duration=_durations(w, forecast).of(count), count=count)
    before = earlier.average * (count if kind == "total" else 1)
    amount = written.value(before)
    if earlier.change is None or not forecast.adds_up:
        return w.say(
            f"forecast.earlier.{'average' if kind == 'average' else 'plain'}", when=when, amount=amount
        )
    percent = round(100 * earlier.change)
    side = {1: "above", 0: "level", -1: "below"}[int(np.sign(percent))]
    printed, printed_before = written.rounded(written.size.estimate), written.rounded(before)
    if printed_before and round(100 * (printed / printed_before - 1)) == percent:  # a reader will check
        when = w.say("common.labelled", label=when, unit=amount)
    said = w.say(f"forecast.earlier.{side}", percent=f"{abs(percent):,}%", when=when)
    return joined(said, _against_trend(w, forecast, percent))


def _against_trend(w: Writer, forecast: Forecast, change: float) -> str:
    """A reader who sees the chart rise would otherwise take a fall for a mistake."""
    trend = next((each for each in w.results.coefficients if each.name == forecast.terms.trend), None)
    if trend is None or abs(trend.t or 0) < 1 or trend.estimate * change >= 0:  # seen, if not proven
        return ""
    return w.say(f"forecast.earlier.despite_{'rise' if trend.estimate > 0 else 'fall'}")


def is_set_against_latest(forecast: Forecast, kind: Kind) -> bool:
    """One period has no like in an average of several, and a season has none in the period before."""
    return kind == "last" and (len(forecast.periods) > 1 or not forecast.terms.seasons)


def _how_far_off(w: Writer, forecast: Forecast) -> Iterator[str]:
    validation = w.results.validation
    if validation is None or w.results.model.perfect:
        return
    period = w.say(f"forecast.single.{unit_of(w, forecast)}")
    yield w.say(
        "forecast.miss", period=period, amount=miss_beside(w, validation, [forecast.average.estimate])
    )
    if validation.loses_to_benchmark:
        yield against_benchmark(w, validation)


def _given(w: Writer, forecast: Forecast) -> str:
    """The predictors whose coming values were given, with those values if they are few or are numbers."""

    def with_values(name: str) -> str:
        values = sorted({period.at[name] or 0.0 for period in forecast.periods})
        low, high = (w.names.value(name, value, as_given=True) for value in (values[0], values[-1]))
        if len(values) > 1 and (isinstance(values[0], str) or values == [0, 1]):
            return phrases.variable(w, name)
        shown = low if low == high else amounts.range_of(w, (low, high))
        return w.say("common.labelled", label=phrases.variable(w, name), unit=shown)

    names = tuple(map(with_values, forecast.given))
    return w.say("forecast.given", names=w.wording.listing(names, MOST_PREDICTORS_SHOWN)) if names else ""


def span_of(w: Writer, forecast: Forecast, kind: Kind) -> str:
    first, last = (time_of(w, forecast, forecast.periods[place].time, in_sentence=True) for place in (0, -1))
    if kind == "last":
        return w.say("forecast.span.one_period", first=last)
    key = "forecast.span.weeks" if unit_of(w, forecast) == "week" else "forecast.span.periods"
    first, last = _with_year_once(first, last)
    return w.say(key, first=first, last=last)


def _with_year_once(first: str, last: str) -> tuple[str, str]:
    """January to December 1960; 1960년 1월부터 12월까지."""
    (start, _, year), (leading_year, _, end) = first.rpartition(" "), last.partition(" ")
    if start and year.isdecimal() and last.endswith(f" {year}"):
        return start, last
    return first, end if leading_year.endswith("년") and first.startswith(f"{leading_year} ") else last


def time_of(w: Writer, forecast: Forecast, time: Value, in_sentence: bool = False) -> str:
    """No finer than a period is long: a month has no day."""
    durations = _durations(w, forecast)
    if not isinstance(time, str) and _is_in_decimal_years(forecast):
        year, months = divmod(int(12 * time + 0.25), 12)  # three decimals may fall just short
        time = f"{year}-{months + 1:02}-01"
    if not isinstance(time, str):
        number = f"{time:.8g}" if time % 1 else f"{time:.0f}"
        if durations.unit == "year":
            return w.say("forecast.time.year", year=number)
        needs_name = in_sentence and durations.unit == "period"
        return w.say("forecast.time.numbered", name=_time_name(w), number=number) if needs_name else number
    if "label" in forecast.step.clock:
        return time
    moment = datetime.fromisoformat(time)
    form = "moment" if forecast.step.size < 1 else "day"
    if durations.unit in ("year", "quarter", "month"):
        form = durations.unit
    elif durations.unit in ("day", "working_day") and not in_sentence:
        form = "weekday"
    weekday = calendar.LEVELS["weekday"][w.wording.language][moment.weekday()]
    month = calendar.LEVELS["month"][w.wording.language][moment.month - 1]
    return w.say(
        f"forecast.time.{form}",
        year=str(moment.year),
        quarter=(moment.month + 2) // 3,
        month=month if in_sentence else month[:3],
        day=moment.day,
        weekday=weekday.removesuffix("요일")[:3],
        clock=moment.time().isoformat("seconds" if moment.second else "minutes"),
    )


def _time_name(w: Writer) -> str:
    return phrases.variable(w, w.results.config.data.order_by or "")


def _cells(w: Writer, forecast: Forecast, periods: Sequence[ForecastPeriod]) -> list[list[Cell]]:
    return [
        [time_of(w, forecast, each.time), *_estimate_and_range(w, _of_period(w, forecast, each))]
        for each in periods
    ]


def by_period(w: Writer, forecast: Forecast) -> dict[str, amounts.Amounts]:
    return {time_of(w, forecast, each.time): _of_period(w, forecast, each) for each in forecast.periods}


def _estimate_and_range(w: Writer, written: amounts.Amounts) -> list[Cell]:
    size = written.size
    estimate, low, high = (
        written.bare(value or 0, signed=True).removeprefix("+")
        for value in (size.estimate, size.ci_low, size.ci_high)
    )
    return [estimate, amounts.range_of(w, (low, high))]


def _short_table(w: Writer, forecast: Forecast) -> Table:
    """In two halves side by side, to leave room for the chart."""
    periods, notes = forecast.periods, []
    if len(periods) > MOST_ON_PAGE_ONE:
        half = MOST_ON_PAGE_ONE // 2
        notes.append(w.say("forecast.table.ends", shown=half, total=len(periods)))
        periods = periods[:half] + periods[-half:]
    elif _has_total(w, forecast) and not _sum_is_total(w, forecast):
        notes.append(w.say("forecast.table.sum"))
    note = joined(*notes, cut_off_note(w, [Size(each.estimate, each.low, each.high) for each in periods]))
    rows = _cells(w, forecast, periods)
    estimate = w.names.with_unit(
        w.say("forecast.table.estimate"), w.names.unit(w.results.model.response.inner)
    )
    head = [w.say("forecast.table.period"), estimate, w.say("forecast.table.likely")]
    if len(rows) <= MOST_IN_ONE_COLUMN:
        return Table("", head, rows, "lrr", note)
    height = (len(rows) + 1) // 2
    blank: list[Cell] = ["", "", ""]
    halves = zip(rows[:height], [*rows[height:], blank], strict=False)
    return Table("", [*head, GAP, *head], [[*left, GAP, *right] for left, right in halves], "lrrllrr", note)


def _sum_is_total(w: Writer, forecast: Forecast) -> bool:
    """As they are printed, and to the total's last digit."""
    total = figure_of(w, forecast, "total")
    printed = sum(_of_period(w, forecast, each).rounded(each.estimate) for each in forecast.periods)
    return total.rounded(float(printed)) == total.rounded(forecast.total.estimate)


def named_by(w: Writer, path: str) -> tuple[str, amounts.Amounts] | None:
    """The words for a figure that a criterion names by its path in results.json, and how to write it."""
    forecast = w.results.forecast
    match path.split("."):
        case ["forecast", "total" | "average" as name, part] if forecast:
            figure, words = getattr(forecast, name), w.say(f"forecast.criteria.{name}")
        case ["forecast", "periods", place, "estimate" | "low" | "high" as part] if forecast:
            figure = forecast.periods[int(place)]
            words = w.say(
                "forecast.criteria.period", time=time_of(w, forecast, figure.time, in_sentence=True)
            )
        case _:
            return None
    return w.say(f"forecast.criteria.{part}", figure=words), _written(w, figure)


def section(w: Writer) -> Blocks:
    forecast = w.results.forecast
    if forecast is None:
        return
    yield from _results(w, forecast)


def lessons(w: Writer) -> Blocks:
    if forecast := w.results.forecast:
        yield _lesson(w, forecast)


def _results(w: Writer, forecast: Forecast) -> Blocks:
    caution = w.say("forecast.given_are_certain") if forecast.given else ""
    yield Paragraph(
        joined(w.say("forecast.intro"), _given(w, forecast), caution), see=lesson_anchor("forecast.lesson")
    )
    yield minor(w.picture("forecast"))
    yield minor(_table(w, forecast))
    if text := _past_totals(w, forecast):
        yield Paragraph(text)


def _table(w: Writer, forecast: Forecast) -> Table:
    periods, given = forecast.periods[:MOST_IN_SECTION], forecast.given[:MOST_PREDICTORS_SHOWN]
    rows = _cells(w, forecast, periods)
    for row, period in zip(rows, periods, strict=True):
        row[1:1] = [w.names.value(name, period.at[name] or 0, as_given=True) for name in given]
    notes = [w.say("forecast.table.file")]
    if len(periods) < len(forecast.periods):
        notes.insert(0, w.say("forecast.table.first", shown=len(periods), total=len(forecast.periods)))
    if len(forecast.periods) > 1:
        name, summary = ("total", forecast.total) if forecast.adds_up else ("average", forecast.average)
        label = w.say(f"forecast.table.{name}", count=len(forecast.periods))
        rows.append([label, *[""] * len(given), *_estimate_and_range(w, _written(w, summary))])
        if w.results.model.response.transform:
            notes.insert(0, w.say(f"forecast.table.medians.{name}"))
    head = [w.say("forecast.table.period"), *map(w.names.term, given)]
    head += [w.say("forecast.table.estimate"), w.say("forecast.table.interval")]
    outcome = w.names.with_unit(phrases.outcome(w), w.names.unit(w.results.model.response.inner))
    return Table(
        w.say("forecast.table.caption", outcome=outcome),
        head,
        rows,
        "l" + "r" * (len(head) - 1),
        joined(*notes),
    )


def _past_totals(w: Writer, forecast: Forecast) -> str:
    tested = forecast.tested
    if tested is None or tested.periods == 1 or not forecast.adds_up or w.results.model.perfect:
        return ""
    return w.say(
        "forecast.past_totals",
        count=tested.origins,
        duration=_durations(w, forecast).of(tested.periods),
        amount=miss_with_percent(w, tested.total_miss, tested.relative_total_miss),
    )


def revision(w: Writer, forecast: Forecast) -> str:
    revised = forecast.revision
    if revised is None:
        return ""
    old, new = map(_written(w, forecast.average).value, (revised.old, revised.new))
    form = "same" if old == new else "moved"
    return w.say(f"forecast.revision.{form}", count=revised.periods, old=old, new=new)


def since_baseline(w: Writer) -> str:
    since = w.results.forecast.since_baseline if w.results.forecast else None
    if since is None:
        return ""
    missed = w.say("forecast.since.miss", count=since.periods, amount=miss(w, since.mae))
    portion = phrases.portion(since.inside, since.periods)
    return joined(missed, w.say(f"forecast.since.inside.{portion}", count=since.periods, inside=since.inside))


def _lesson(w: Writer, forecast: Forecast) -> Block:
    """On the modelled scale, where the range is symmetric."""
    first, period = forecast.first, forecast.periods[0]
    estimate, margin = first.from_formula + first.carried_over, first.t_critical * first.std_error
    worked = [
        w.paragraph("forecast.lesson.here", time=time_of(w, forecast, period.time, in_sentence=True)),
        w.work("ŷ", "f + c", estimate, f=first.from_formula, c=first.carried_over),
        w.work("m", "t * se", margin, t=first.t_critical, se=first.std_error),
    ]
    form = "converted" if w.results.model.response.transform else "plain"
    meaning = [
        _likely(w, f"forecast.lesson.{form}", _of_period(w, forecast, period)),
        w.say("forecast.lesson.caution"),
    ]
    return w.lesson("forecast.lesson", ["ŷ = f + c,\u2003ŷ ± m,\u2003m = t_crit SE"], worked, meaning)  # type: ignore[arg-type]


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if results.forecast and results.forecast.fan:
        yield "forecast", _fan(results.forecast, results.forecast.fan, labels)


def _fan(forecast: Forecast, fan: Fan, labels: PlotLabels) -> Plot:
    w = labels.writer

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        entries = draw_fan(axes, w, forecast, fan)
        set_y(axes, labels.response_scale())
        legend(figure, entries)

    last = time_of(w, forecast, forecast.periods[-1].time, in_sentence=True)
    gaps = "" if np.isfinite(fan.past_values).all() else labels.say("forecast.gaps")
    return Plot(
        labels.say("forecast.title.plain", last=last), joined(labels.say("forecast.look"), gaps), draw
    )


def draw_fan(
    axes: "Axes", w: Writer, forecast: Forecast, fan: Fan, most_labels: int = MOST_TIME_LABELS
) -> list[Entry]:
    """The history, the forecast and the axis of time. Returns what a legend needs."""
    estimates, low, high = size_columns(_written(w, each).size for each in forecast.periods)
    marker = "o" if len(estimates) <= MOST_MARKED else ""
    times, is_known = np.append(fan.past_times[-1], fan.times), np.isfinite(fan.past_values)

    def from_last(values: Floats) -> Floats:
        return np.append(fan.past_values[-1], values)

    outer = band(axes, times, from_last(low), from_last(high), alpha=0.14)
    inner = band(axes, times, from_last(np.maximum(fan.inner_low, low)), from_last(fan.inner_high), alpha=0.3)
    if not is_known.all():
        axes.plot(fan.past_times[is_known], fan.past_values[is_known], ":", color=INK, linewidth=0.9)
    (past,) = axes.plot(fan.past_times, fan.past_values, color=INK, linewidth=1.1)
    (line,) = axes.plot(
        times, from_last(estimates), color=BLUE, marker=marker, ms=2.6, markevery=slice(1, None)
    )
    if fan.labels:
        every = -(-len(fan.labels) // most_labels)
        label_places(axes, dict(list(fan.labels.items())[(len(fan.labels) - 1) % every :: every]))
    elif forecast.step.clock == "number":
        set_x(axes, Scale(phrases.opening(w, _time_name(w))))
    else:
        set_x(axes, Scale(kind="date"))
    names = [w.say(f"plots.forecast.key.{name}") for name in ("past", "estimate", "inner", "outer")]
    return list(zip([past, line, inner, outer], names, strict=True))
