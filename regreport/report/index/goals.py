"""The index where the reports lead with something other than their answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from regreport.features.forecast.presentation import (
    Kind,
    by_period,
    figure_of,
    is_set_against_latest,
    leading_kind,
    span_of,
    unit_of,
)
from regreport.features.forecast.records import Forecast
from regreport.features.prediction.presentation import dagger_note, described, listed_rows
from regreport.features.prediction.presentation import figure_of as predicted_figure
from regreport.features.prediction.records import Accuracy, Prediction
from regreport.features.validation.presentation import miss, miss_with_percent, relative_miss
from regreport.features.validation.records import Validation
from regreport.features.what_if import presentation as what_if
from regreport.findings import Fact
from regreport.plots.marks import NamedInterval
from regreport.plots.scales import Scale
from regreport.plots.style import Plot
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Cell, Mark, Table
from regreport.report.index import drivers
from regreport.report.index.fans import fans
from regreport.report.index.overview import (
    MOST_NAMED,
    Line,
    Overview,
    Panel,
    bar,
    chart,
    from_zero,
    listed,
    named,
    ranked,
    scale_of,
    where,
    with_range,
)
from regreport.report.writer import UNDEFINED, Writer, joined
from regreport.results.answer import Size

MOST_PERIODS_ACROSS, MOST_PERIOD_ROWS, MOST_WITH_RANGES = 6, 10, 4


class Reading(NamedTuple):
    """One report's number, as the chart draws it and with its cells for the table."""

    line: Line
    bar: NamedInterval
    scale: Scale
    cells: Sequence[Cell]


def overview(lines: Sequence[Line]) -> Overview | None:
    """None where the answers lead. A report with a serious finding gets no number."""
    if judged := with_accuracy(lines):
        return _against_expected(judged)
    if forecasts := [
        (line, each) for line in _with_goal(lines, "forecast") if (each := line.w.results.forecast)
    ]:
        return _forecasts(forecasts)
    predicting = _with_goal(lines, "predict")
    if asked := [(line, rows) for line in predicting if (rows := listed_rows(line.w))]:
        is_one_each = all(len(rows) == 1 for _, rows in asked)
        return _predictions([(line, rows[0]) for line, rows in asked]) if is_one_each else headlines(lines)
    if costs := _what_ifs(_with_goal(lines, "effect")):
        return costs
    if misses := [_miss(line, tried) for line in predicting if (tried := line.w.results.validation)]:
        return _typical_misses(misses)
    if driven := [line for line in _with_goal(lines, "drivers") if line.w.results.drivers]:
        return drivers.overview(driven)
    return headlines(lines) if any(line.w.results.is_applied for line in lines) else None


def _with_goal(lines: Sequence[Line], goal: str) -> list[Line]:
    sound = (line for line in lines if not line.entry.serious and not line.w.results.calibration)
    return [line for line in sound if line.w.results.goal == goal]


def headlines(lines: Sequence[Line]) -> Overview:
    """Where there is no one number to compare, each report's own headline."""
    first = lines[0]
    headline = first.own_headline
    if len(lines) > 1:
        headline = first.w.say(f"{first.kind}.headline.plain", count=len(lines))
    rows = {line.entry.part: [[line.entry.headline]] for line in lines}
    return Overview(headline, [], [first.w.say("groups.answer")], "l", rows)


def _overview(
    key: str, readings: Sequence[Reading], columns: Sequence[str], headline: str, *sentences: str
) -> Overview:
    """`key` is that of its texts, under index."""
    w = readings[0].line.w
    head = [w.say(f"index.{key}.{column}") for column in columns]
    align = "".join("l" if column == "periods" else "r" for column in columns)
    rows = {each.line.entry.part: [each.cells] for each in readings}
    return Overview(
        headline, sentences, head, align, rows, [w.say(f"index.{key}.note")], _chart(key, readings)
    )


def _chart(key: str, readings: Sequence[Reading]) -> Plot | None:
    """Outcomes share an axis only if their numbers are percentages."""
    first = readings[0]
    w, look = first.line.w, first.line.w.say(f"index.{key}.look")
    title = w.say(f"index.{key}.axis")
    is_relative = key == "expected" and all(each.scale.kind == "percent" for each in readings)
    if first.line.entry.outcome and not is_relative:
        panels = [Panel(each.scale, [each.bar]) for each in readings]
        return chart(w, title, joined(w.say("index.chart.own_axes"), look), panels, len(readings))
    scale = Scale(w.names.with_unit(title, first.scale.label), first.scale.kind)
    bars = ranked(each.bar for each in readings)
    if len(bars) > 1:
        ends = {"high": bars[0].note, "low": bars[-1].note}
        title = w.say(f"index.{key}.title", highest=bars[0].name, lowest=bars[-1].name, **ends)
    return chart(w, title, look, [Panel(scale, bars)], len(readings))


def _span(key: str, readings: Sequence[Reading], amounts: Sequence[str], **facts: Fact) -> str:
    """A headline: each report's number in turn, or of many groups the two ends."""
    first = readings[0].line
    if len(readings) == 1:
        return first.own_headline
    w = first.w
    said = [(each.bar.estimate, each.line.phrase, text) for each, text in zip(readings, amounts, strict=True)]
    if not first.entry.outcome:
        said.sort(reverse=True)
    each = listed(w, [w.say("index.each", name=name, amount=amount) for _, name, amount in said])
    if first.entry.outcome:
        return w.say(f"index.{key}.of_outcomes", each=each, **facts)
    (_, highest, high), *_, (_, lowest, low) = said
    form = "each" if len(said) <= MOST_NAMED else "ends"
    sizes = w.say(f"index.sizes.{form}", each=each, lowest=lowest, low=low, highest=highest, high=high)
    return phrases.opening(w, w.say(f"index.{key}.of_groups", **_about(w), sizes=sizes, **facts))


def _about(w: Writer) -> dict[str, str]:
    return {"outcome": phrases.outcome(w), "subject": phrases.subject(w, phrases.outcome(w))}


def with_accuracy(lines: Sequence[Line]) -> list[tuple[Line, Accuracy]]:
    """Those that lead with new rows against what was expected of them."""
    found = ((line, line.entry.accuracy) for line in _with_goal(lines, "predict"))
    return [(line, accuracy) for line, accuracy in found if accuracy and not accuracy.is_of_fitted_rows]


def _against_expected(judged: Sequence[tuple[Line, Accuracy]]) -> Overview:
    """The report that lies furthest from what was expected leads."""
    furthest, _ = max(judged, key=lambda each: (each[0].entry.departs, abs(each[1].gap or 0)))
    w, kind, sentences = furthest.w, furthest.kind, []
    if len(judged) > 1:
        departing = [line for line, _ in judged if line.entry.departs]
        tally = f"{kind}.departing" if departing else f"{kind}.as_expected"
        if departing != [furthest]:
            sentences.append(w.say(f"{kind}.furthest", count=len(judged)))
        sentences.append(w.say(tally, names=named(w, departing)["names"], count=len(departing)))
    if w.reliability.verdict == "not_yet":
        sentences.append(w.say("index.expected.poor_yardstick", name=furthest.phrase))
    if furthest.entry.departs and (usual := [line for line, _ in judged if not line.entry.departs]):
        sentences.append(w.say("index.expected.in_line", names=named(w, usual)["names"]))
    readings = [_gap(line, accuracy) for line, accuracy in judged]
    columns = "rows", "actual", "expected", "gap"
    found = _overview("expected", readings, columns, furthest.own_headline, *sentences)
    return replace(found, shows_fit=False)  # the fitted rows would be taken for those compared


def _gap(line: Line, accuracy: Accuracy) -> Reading:
    """Rounded as in the report's own lead, and in percent where that is."""
    w, departs = line.w, line.entry.departs
    written = amounts.of_outcome(w, Size(accuracy.observed_mean, 0, max(abs(accuracy.bias), accuracy.rmse)))
    if accuracy.gap is None or written.unit == "%":
        sized = amounts.of_miss(w, written.size)
        gap, text, scale = -accuracy.bias * sized.factor, sized.written(-accuracy.bias, True), scale_of(sized)
    else:
        gap, scale = 100 * accuracy.gap, Scale("", "percent")
        text = numbers.signed(numbers.percent(round(accuracy.gap, 3)))
    means = [written.value(mean) for mean in (accuracy.observed_mean, accuracy.observed_mean + accuracy.bias)]
    if w.results.model.response.transform:  # plain averages would not match the gap
        means = [UNDEFINED, UNDEFINED]
    cells = [w.rows(accuracy.n), *means, _marked(text, departs)]
    return Reading(line, from_zero(line.name, gap, text, departs), scale, cells)


def _marked(text: str, is_doubted: bool) -> Cell:
    return Mark(text, "warning") if is_doubted else text


def _forecasts(forecasts: Sequence[tuple[Line, Forecast]]) -> Overview:
    """Of the figure that their own reports lead with, or of their averages where that differs."""
    w = forecasts[0][0].w
    kinds = {leading_kind(line.w, each) for line, each in forecasts}
    kind = kinds.pop() if len(kinds) == 1 else "average"
    spans = [span_of(line.w, each, kind) for line, each in forecasts]
    has_one_span = len(set(spans)) == 1
    readings, amounts_said, changes = [], [], []
    for (line, forecast), span in zip(forecasts, spans, strict=True):
        sized, validation = figure_of(line.w, forecast, kind), line.w.results.validation
        is_beaten = bool(validation and validation.favours_benchmark)
        basis, change, text = _change(forecast, kind, sized)
        changes.append((basis, change, line.phrase, text))
        missed = relative_miss(line.w, validation) if validation else UNDEFINED
        figures = [_bare(sized, sized.size.estimate), _bare_range(sized)]
        if line.entry.outcome:  # each has its own unit
            figures = [sized.value(sized.size.estimate), amounts.range_of(w, sized.ends(True, plus=False))]
        cells = [*[span] * (not has_one_span), *figures, text, _marked(missed, is_beaten)]
        readings.append(Reading(line, bar(line.name, sized, True, False), scale_of(sized), cells))
        amounts_said.append(sized.value(sized.size.estimate))
    span = spans[0] if has_one_span else w.say("index.forecast.own_periods")
    count = 1 + phrases.is_plural(phrases.outcome(w))
    figure = w.say(f"index.forecast.figure.{kind}", span=span, outcome=phrases.outcome(w), count=count)
    headline = _span(
        "forecast",
        readings,
        amounts_said,
        figure=figure,
        span=span,
        what=w.say(f"index.forecast.what.{kind}"),
    )
    basis = min({each[0] for each in changes} - {""}, default="latest")
    growth = ""
    if basis != "latest" and all(each[0] == basis for each in changes) and len(changes) > 1:
        (*_, lowest, low), *_, (*_, highest, high) = sorted(changes)
        against = w.say(f"index.forecast.against.{basis}")
        growth = w.say(
            "index.forecast.growth", against=against, lowest=lowest, low=low, highest=highest, high=high
        )
        if len(changes) > MOST_NAMED and basis == "year_before" and not forecasts[0][0].entry.outcome:
            rising = [line for (line, _), each in zip(forecasts, changes, strict=True) if each[1] > 0]
            falling = [line for line, _ in forecasts if line not in rising]
            way, most = ("rise", rising) if len(rising) >= len(falling) else ("fall", falling)
            facts = {"outcome": phrases.outcome(w), "span": span, "where": where(most, len(changes))}
            headline = phrases.opening(w, w.say(f"index.forecast.{way}", count=count, **facts))
    columns = [*["periods"] * (not has_one_span), f"column.{kind}", "range", f"against.{basis}", "miss"]
    beaten = _beaten([line for line, _ in forecasts])
    found = _overview("forecast", readings, columns, headline, growth, beaten)
    found = replace(found, chart=fans([line for line, _ in forecasts]) or found.chart)
    note = w.say("index.forecast.misses", period=w.say(f"forecast.single.{unit_of(w, forecasts[0][1])}"))
    head, place = list(found.head), columns.index("range") - 1
    head[place] = w.names.with_unit(head[place], _shared_unit(forecasts[0][0]))
    found = replace(found, head=head, notes=[*found.notes, note], more=list(_period_tables(forecasts, kind)))
    return replace(found, shows_fit=False)  # R² is that of a line which the forecast does not follow


def _period_tables(forecasts: Sequence[tuple[Line, Forecast]], kind: Kind) -> Iterator[Table]:
    """Each period's own forecast, where all have the same periods and the page has room for them."""
    figures = [(line, by_period(line.w, each)) for line, each in forecasts]
    w, times = figures[0][0].w, list(figures[0][1])
    starts = range(0, len(times), MOST_PERIODS_ACROSS)
    height = len(starts) * len(figures)
    if len(times) == 1 or height > MOST_PERIOD_ROWS or any(list(own) != times for _, own in figures):
        return

    def cell(sized: amounts.Amounts) -> str:
        has_room = max(height, len(times)) <= MOST_WITH_RANGES
        return _bare(sized, sized.size.estimate) + f"\n({_bare_range(sized)})" * has_room

    def name(line: Line) -> str:
        unit = line.w.names.unit(line.w.results.model.response.inner)
        return w.names.with_unit(line.name, unit if line.entry.outcome else None)

    corner = w.names.with_unit(w.say("forecast.table.estimate"), _shared_unit(figures[0][0]))
    for start in starts:
        shown = times[start : start + MOST_PERIODS_ACROSS]
        rows = [[name(line), *(cell(own[time]) for time in shown)] for line, own in figures]
        note = w.say("forecast.table.sum") if kind == "total" and start == starts[-1] else ""
        yield Table("", [corner, *shown], rows, "l" + "r" * len(shown), note, stacks=True)


def _shared_unit(line: Line) -> str | None:
    """Groups have one, which the head of a column gives."""
    unit = line.w.names.unit(line.w.results.model.response.inner)
    return unit.replace(" ", "\xa0") if unit and not line.entry.outcome else None


def _bare(sized: amounts.Amounts, value: float | None) -> str:
    return sized.bare(value or 0, signed=True).removeprefix("+")


def _bare_range(sized: amounts.Amounts) -> str:
    return amounts.range_of(sized.w, (_bare(sized, sized.size.ci_low), _bare(sized, sized.size.ci_high)))


def _change(forecast: Forecast, kind: Kind, sized: amounts.Amounts) -> tuple[str, float, str]:
    """What the figure is set against, by how much it differs, and that as a cell."""
    earlier = forecast.earlier
    if forecast.latest and is_set_against_latest(forecast, kind):
        return "latest", 0, sized.value(forecast.latest.value)
    if earlier and earlier.change is not None and forecast.adds_up:
        percent = f"{round(100 * earlier.change):,}%".replace("-", numbers.MINUS)
        return earlier.kind, earlier.change, numbers.signed(percent)
    if earlier and kind != "total":
        gap = sized.size.estimate - earlier.average
        return earlier.kind, gap, amounts.of_miss(sized.w, sized.size).written(gap, True)
    return "", 0, UNDEFINED


def _predictions(predictions: Sequence[tuple[Line, Prediction]]) -> Overview:
    readings, amounts_said = [], []
    for line, prediction in predictions:
        sized, tried = predicted_figure(line.w, prediction), line.w.results.validation
        estimate = with_range(sized, False).replace("\n", "†\n" if prediction.extrapolates else "\n", 1)
        missed = miss_with_percent(line.w, tried.mae, tried.mape) if tried else UNDEFINED
        readings.append(
            Reading(line, bar(line.name, sized, True, False), scale_of(sized), [estimate, missed])
        )
        amounts_said.append(sized.value(sized.size.estimate))
    w, case = readings[0].line.w, ""
    if all(each.at == predictions[0][1].at for _, each in predictions):
        case = w.say("index.predicted.case", point=described(w, predictions[0][1].at))
    headline = _span("predicted", readings, amounts_said)
    beaten = _beaten([each.line for each in readings])
    found = _overview("predicted", readings, ("estimate", "miss"), headline, case, beaten)
    marked = [each for _, each in predictions if each.extrapolates]
    beyond = [dagger_note(w, marked)] if marked else []
    return replace(found, notes=[*found.notes, *beyond], shows_fit=False)


def _what_ifs(lines: Sequence[Line]) -> Overview | None:
    """Where every group leads with the same one. Outcomes keep their tests, which allow for each other."""
    figures = [figure for line in lines if (figure := what_if.lone_figure(line.w))]
    if not lines or lines[0].entry.outcome or len(figures) < len(lines):
        return None
    readings = []
    for line, (found, sized, _) in zip(lines, figures, strict=True):
        is_firm = what_if.is_clear(found) and line.entry.verdict != "fragile"
        verdict = "fragile" if line.entry.verdict == "fragile" else "clear" if is_firm else "unclear"
        cells = [line.w.rows(found.n), with_range(sized), line.w.say(f"index.verdict.{verdict}")]
        readings.append(Reading(line, bar(line.name, sized, is_firm), scale_of(sized), cells))
    w, (first, _, kind) = lines[0].w, figures[0]
    sizes = [sized.estimate(signed=True) for _, sized, _ in figures]
    headline = _span("what_if", readings, sizes, name=first.name, kind=w.say(f"index.what_if.{kind}").lower())
    overview = _overview("what_if", readings, ("rows", kind, "verdict"), headline)
    return replace(overview, shows_fit=False, tells_what_if=True)


def _miss(line: Line, validation: Validation) -> Reading:
    w, loses = line.w, validation.favours_benchmark
    sized, text = amounts.of_miss(w, Size(validation.mae, None, None)), miss(w, validation.mae)
    coverage = UNDEFINED if validation.coverage is None else numbers.percent(validation.coverage)
    cells = [
        text,
        _marked(miss(w, validation.benchmark.mae), loses),
        _marked(coverage, validation.covers_too_few),
    ]
    return Reading(
        line, from_zero(line.name, sized.factor * validation.mae, text, not loses), scale_of(sized), cells
    )


def _typical_misses(readings: Sequence[Reading]) -> Overview:
    w = readings[0].line.w
    headline = _span("misses", readings, [each.bar.note for each in readings])
    sentences = w.say("index.misses.unseen"), _beaten([each.line for each in readings])
    return _overview("misses", readings, ("miss", "guess", "coverage"), headline, *sentences)


def _beaten(lines: Sequence[Line]) -> str:
    beaten = [line for line in lines if (each := line.w.results.validation) and each.favours_benchmark]
    return lines[0].w.say("index.misses.beaten", **named(lines[0].w, beaten)) if beaten else ""
