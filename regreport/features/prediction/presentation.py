"""Predictions in the report, beside their outcomes where those are known: page 1, the section, the plots."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats
from regreport.features.prediction.records import Accuracy, Interval, PredictedFile, Prediction
from regreport.features.validation import presentation as validation
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, bars, dots, legend, note, scatter, size_columns
from regreport.plots.scales import label_sequence, set_x, set_y
from regreport.plots.style import AMBER, BLUE, INK, PALE_BLUE, Plot
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import (
    Block,
    Calculation,
    Cell,
    Heading,
    Mark,
    Number,
    Paragraph,
    Table,
    Text,
    minor,
)
from regreport.report.names import shortened
from regreport.report.page_one.answer import Lead
from regreport.report.tables import rounded_at, rounding_places
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Size
from regreport.results.data import Value
from regreport.results.model import LOG_BASES
from regreport.results.plot_data import Cloud, PlotData, PredictedRows
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


GOAL = "predict"
CHARTS = ("asked", "predicted", "validation")

MOST_ROWS = 50
MOST_ON_PAGE_ONE = 10
MOST_PREDICTIONS = 2
MOST_NOTED = 3  # predictions whose value is written in the chart
MOST_CONDITIONS = 3
MOST_COLUMNS = 5  # of predictors, in the table on page 1
LONGEST_CELL = 60
SLIGHT_GAP = 0.01  # unless it is clear, a smaller one is no news

BARS_WIDTH = 200  # points, of all the bars together, so that they stay apart


def lead(w: Writer) -> Lead | None:
    """What happened against what was expected, else the predictions, else how far off they would be."""
    file = w.results.predicted_file
    if file and file.accuracy and not file.accuracy.is_of_fitted_rows:
        opening: Lead | None = against_outcomes(w, file.accuracy)
    else:
        opening = _of_listed_rows(w) or _of_file(w) or _of_validation(w)
    return opening and replace(opening, details=[*opening.details, *_about_file(w)])


def _of_listed_rows(w: Writer) -> Lead | None:
    asked = _listed(w)
    if len(asked) == 1:
        return _of_one_row(w, asked[0], w.names.point(asked[0].at, as_given=True))
    if not asked:
        return None
    lowest, *_, highest = sorted(asked, key=lambda each: each.estimate)
    return replace(_of_range(w, lowest, highest, len(asked)), blocks=list(_short_table(w, asked)))


def _listed(w: Writer) -> list[Prediction]:
    return [each for each in w.results.predictions if not each.rests_on_one_row]


def _few_of_file(w: Writer) -> list[Prediction]:
    """All its new rows, if page 1 can give them all."""
    file = w.results.predicted_file
    if not (file and 0 < file.new_rows <= MOST_ON_PAGE_ONE):
        return []
    return [] if any(each.rests_on_one_row for each in file.first_rows) else file.first_rows


def _of_file(w: Writer) -> Lead | None:
    file = w.results.predicted_file
    if not (file and file.lowest and file.highest):
        return None
    if file.lowest.rests_on_one_row or file.highest.rests_on_one_row:
        return None
    if file.new_rows == 1:
        return _of_one_row(w, file.lowest, point="")
    opening = _of_range(w, file.lowest, file.highest, file.new_rows)
    if few := _few_of_file(w):
        return replace(opening, blocks=list(_short_table(w, few)))
    return replace(opening, interval=w.say("summary.predicted.in_file"))


def _of_one_row(w: Writer, prediction: Prediction, point: str) -> Lead:
    written = _written(w, prediction)
    amount = written.value(written.size.estimate)
    headline = w.say("summary.predicted.one", subject=_subject(w), amount=amount)
    likely = joined(_likely(w, prediction), validation.cut_off_note(w, [_size(w, prediction)]))
    opening = _with_validation(w, headline, likely)
    case = Paragraph(f"{point}.", lead=w.say("summary.predicted.case"))
    return replace(opening, blocks=[case] if point else [])


def _of_range(w: Writer, lowest: Prediction, highest: Prediction, count: int) -> Lead:
    low, high = (_amount(w, each) for each in (lowest, highest))
    facts = {"outcome": phrases.outcome(w), "rows": w.rows(count), "low": low, "high": high}
    return _with_validation(w, w.say(f"summary.predicted.{'alike' if low == high else 'range'}", **facts), "")


def _subject(w: Writer) -> str:
    return phrases.subject(w, phrases.outcome(w))


def _with_validation(w: Writer, headline: str, interval: str) -> Lead:
    found = w.results.validation
    tone = "warning" if found and found.loses_to_benchmark else "plain"
    return Lead(phrases.opening(w, headline), interval, validation.how_far_off(w), tone)


def _of_validation(w: Writer) -> Lead | None:
    found = w.results.validation
    if found is None or w.results.model.perfect:
        return None
    facts = {"outcome": phrases.outcome(w), "amount": validation.miss_with_percent(w, found.mae, found.mape)}
    tried = phrases.opening(w, validation.how_it_was_tried(w, found))
    details = [validation.against_benchmark(w, found)] if w.results.fit.df_model else []
    if found.loses_to_benchmark:
        return Lead(
            w.say("summary.predicted.loses", **facts), validation.how_far_off(w)[0], details, "warning"
        )
    headline = phrases.opening(w, w.say("summary.predicted.off_by", **facts))
    return Lead(headline, tried, [*validation.about_yes_or_no(w), *details])


def _about_file(w: Writer) -> Iterator[str]:
    file = w.results.predicted_file
    if file and file.fitted:
        form = "some" if file.new_rows else "all"
        yield phrases.opening(w, w.say(f"summary.predicted.fitted.{form}", rows=w.rows(file.fitted)))
    if file and file.incomplete:
        yield phrases.opening(w, w.say("summary.predicted.unpredicted", rows=w.rows(file.incomplete)))


def _short_table(w: Writer, predictions: Sequence[Prediction]) -> Iterator[Table]:
    """For page 1: a row goes by its id, else by the values in which it differs from the others."""
    if not 1 < len(predictions) <= MOST_ON_PAGE_ONE:
        return
    first, id_column = predictions[0], w.results.config.data.id
    variety = {name: len({each.at[name] for each in predictions}) for name in first.at}
    differing = [name for name in first.at if variety[name] > 1]
    most_varied = sorted(differing, key=lambda name: -variety[name])[:MOST_COLUMNS]
    shown = [name for name in differing if name in most_varied]
    columns = {_head(w, name): [_bare(w, name, each.at[name]) for each in predictions] for name in shown}
    notes = []
    if id_column and all(each.id for each in predictions):
        columns = {_head(w, id_column): [str(each.id) for each in predictions]}
    elif not shown or len(shown) < len(differing):
        numbers = [str(each.row or place) for place, each in enumerate(predictions, 1)]
        columns = {
            w.say("common.columns.row" if first.row else "summary.predicted.head.case"): numbers
        } | columns
        if others := tuple(phrases.variable(w, name) for name in differing if name not in shown):
            notes.append(w.say("summary.predicted.also", names=w.wording.listing(others, MOST_COLUMNS)))
    elif 0 < len(first.at) - len(differing) <= MOST_COLUMNS:
        shared = {name: first.at[name] for name in first.at if name not in differing}
        notes.append(w.say("summary.predicted.shared", point=w.names.point(shared, as_given=True)))
    rows = [
        [*cells, _amount(w, each) + "†" * each.extrapolates, _ends(w, each) or UNDEFINED]
        for each, cells in zip(predictions, zip(*columns.values(), strict=True), strict=True)
    ]
    notes.append(validation.cut_off_note(w, [_size(w, each) for each in predictions]))
    if any(each.extrapolates for each in predictions):
        notes.append(w.say("summary.predicted.dagger"))
    head = [*columns, *(w.say(f"summary.predicted.head.{column}") for column in ("expected", "range"))]
    yield Table("", head, rows, "l" * len(columns) + "rr", joined(*notes), stacks=len(columns) > 1)


def _head(w: Writer, name: str) -> str:
    return w.names.with_unit(phrases.opening(w, phrases.variable(w, name)), w.names.unit(name))


def _bare(w: Writer, name: str, value: Value) -> str:
    """As it was given, without the unit."""
    if isinstance(value, str) or not w.names.unit(name):
        return shortened(w.names.value(name, value, as_given=True), LONGEST_CELL)
    return numbers.exact(value)


def beside_the_lead(w: Writer) -> Iterator[Block]:
    """For the minor results of page 1: what was predicted, as far as the lead has not said it."""
    file = w.results.predicted_file
    has_outcomes = file and file.accuracy and not file.accuracy.is_of_fitted_rows
    if file and file.accuracy and has_outcomes and w.results.goal != GOAL:
        opening = against_outcomes(w, file.accuracy)
        yield Paragraph(joined(opening.sentence, *opening.details[:1]), lead=w.say("summary.prediction.lead"))
    if w.results.goal != GOAL or has_outcomes or w.results.calibration:
        yield from predictions(w)
    elif w.results.predictions:
        yield from _short_table(w, _few_of_file(w))


def against_outcomes(w: Writer, accuracy: Accuracy) -> Lead:
    """New outcomes against what the model expected of them."""
    actual, expected = accuracy.observed_mean, accuracy.observed_mean + accuracy.bias
    is_yes_no = w.results.model.response.event is not None
    written = amounts.of_outcome(w, Size(actual, 0, max(abs(accuracy.bias), accuracy.rmse)))
    side = "below" if accuracy.bias > 0 else "above"
    if accuracy.gap is not None and written.unit != "%":
        side = "above" if accuracy.gap >= 0 else "below"
        gap = numbers.percent(round(abs(accuracy.gap), 3))
    else:
        gap = amounts.of_miss(w, written.size).written(accuracy.bias)
    if accuracy.gap is not None and abs(accuracy.gap) < SLIGHT_GAP and not accuracy.is_shifted:
        side = "in_line"
    headline = w.say(f"summary.predicted.{side}", outcome=phrases.outcome(w), gap=gap)
    rows = w.rows(accuracy.n)
    averages = w.say(
        "summary.predicted.averages",
        rows=rows,
        actual=written.value(actual),
        expected=written.value(expected),
    )
    if w.results.model.response.transform in LOG_BASES:  # plain averages would not match the headline
        averages = w.say("summary.predicted.typically", rows=rows)
    details = []
    if not w.results.model.perfect and side != "in_line":
        details.append(
            w.say("summary.predicted.shifted" if accuracy.is_shifted else "summary.predicted.chance")
        )
    if accuracy.mae and accuracy.n > 1 and not is_yes_no:
        amount = validation.miss_with_percent(w, accuracy.mae, accuracy.mape)
        details.append(w.say("summary.predicted.each_off_by", amount=amount))
    if accuracy.coverage is not None and not is_yes_no:
        outside = round(accuracy.n * (1 - accuracy.coverage))
        portion = phrases.portion(outside, accuracy.n)
        details.append(w.say(f"summary.predicted.outside.{portion}", outside=outside, rows=rows))
    if (found := w.results.validation) and found.loses_to_benchmark:
        details += validation.how_far_off(w)
    tone = "warning" if w.reliability.departs_from_forecast else "plain"
    return Lead(phrases.opening(w, headline), averages, details, tone)


def predictions(w: Writer) -> Iterator[Block]:
    """The rows that the config asks for, if they are few."""
    asked = w.results.predictions
    if len(asked) <= MOST_PREDICTIONS:
        for prediction in asked:
            if len(prediction.at) <= MOST_CONDITIONS and not prediction.rests_on_one_row:
                yield _prediction(w, prediction)


def _prediction(w: Writer, prediction: Prediction) -> Paragraph:
    point = w.names.point(prediction.at, as_given=True)
    expected = w.say("summary.prediction.expected", point=point, amount=_amount(w, prediction))
    beyond = w.say("summary.prediction.beyond") if prediction.extrapolates else ""
    return Paragraph(joined(expected, _likely(w, prediction), beyond), lead=w.say("summary.prediction.lead"))


def _is_for_one_row(w: Writer, prediction: Prediction) -> bool:
    return (prediction.original or prediction).pi_low is not None and w.results.model.response.event is None


def _size(w: Writer, prediction: Prediction) -> Size:
    """With the range of one row or, where there is none, of the average of such rows."""
    shown = prediction.original or prediction
    if _is_for_one_row(w, prediction):
        return Size(shown.estimate, shown.pi_low, shown.pi_high)
    return Size(shown.estimate, shown.ci_low, shown.ci_high)


def _written(w: Writer, prediction: Prediction) -> amounts.Amounts:
    """All the rows of a table are rounded alike, as finely as any of them needs."""
    file = w.results.predicted_file
    of_file = [*file.first_rows, *filter(None, (file.lowest, file.highest))] if file else []
    peers = w.results.predictions if prediction.row is None else of_file
    places = (_place(amounts.of_outcome(w, _size(w, each))) for each in peers[:MOST_ROWS])
    place = min((each for each in places if each is not None), default=None)
    written = amounts.of_outcome(w, validation.within_reach(w, _size(w, prediction)))
    return replace(written, shared_place=place)


def _place(written: amounts.Amounts) -> int | None:
    """One row's range is wide, so a further digit keeps 238 and 244 from both reading 240."""
    place, estimate = written.place(), written.size.estimate * written.factor
    if place is None or not estimate or written.unit == "%":
        return place
    return max(place - 1, min(place, numbers.place_of(estimate, 3)))


def _amount(w: Writer, prediction: Prediction) -> str:
    written = _written(w, prediction)
    return written.value(written.size.estimate)


def _ends(w: Writer, prediction: Prediction) -> str:
    return amounts.range_of(w, _written(w, prediction).ends(signed=True, plus=False))


def _likely(w: Writer, prediction: Prediction) -> str:
    ends = _written(w, prediction).ends(signed=True, plus=False)
    key = "summary.prediction.one_row" if _is_for_one_row(w, prediction) else "summary.prediction.mean"
    return w.say(key, low=ends[0], high=ends[1]) if ends else ""


def section(w: Writer) -> Blocks:
    rows, file = w.results.predictions, w.results.predicted_file
    if w.results.config.predict.periods or not (rows or file):
        return
    yield Paragraph(
        joined(w.say("predictions.intro"), _transformation(w)), see=lesson_anchor("predictions.lesson")
    )
    if rows:
        yield _table(w, rows[:MOST_ROWS], total=len(rows))
    if file:
        yield from _file(w, file)


def lessons(w: Writer) -> Blocks:
    file = w.results.predicted_file
    examples = w.results.predictions or (file.first_rows if file else [])
    if examples and not w.results.config.predict.periods:
        yield _lesson(w, examples[0])


def _lesson(w: Writer, prediction: Prediction) -> Block | None:
    """On the modelled scale, where the intervals are symmetric."""
    if prediction.std_error is None or prediction.ci_high is None:
        return None
    se, for_mean = prediction.std_error, prediction.ci_high - prediction.estimate
    t_mean = for_mean / se if se else w.results.model.t_critical  # each margin has its own
    worked: list[Calculation | Paragraph] = [
        w.paragraph("predictions.lesson.here", estimate=w.number(prediction.estimate, 6)),
        w.work("m_mean", "t * se", for_mean, t=t_mean, se=se),
    ]
    meaning = [w.say("predictions.lesson.mean", margin=w.in_response_units(for_mean))]
    if prediction.row_sd is not None and prediction.pi_high is not None:
        for_row = prediction.pi_high - prediction.estimate
        t_row = for_row / math.hypot(se, prediction.row_sd)
        worked.append(w.work("m_row", "t * sqrt(se**2 + s**2)", for_row, t=t_row, se=se, s=prediction.row_sd))
        meaning.append(w.say("predictions.lesson.row", margin=w.in_response_units(for_row)))
        if prediction.df is not None and not math.isclose(t_mean, t_row, rel_tol=1e-4):
            meaning.append(w.say("predictions.lesson.own_df", df=w.number(prediction.df, 3)))
    scatter = "s^2 / w" if w.results.model.weights else "s^2"
    formula = f"ŷ ± m,\u2003m_mean = t_crit SE(ŷ),\u2003m_row = t_crit √(SE(ŷ)^2 + {scatter})"
    return w.lesson("predictions.lesson", [formula], worked, meaning)


def _transformation(w: Writer) -> str:
    transform = w.results.model.response.transform
    if transform is None:
        return ""
    key = "predictions.median_of_log" if transform in LOG_BASES else "predictions.median"
    return w.say(key, outcome=w.names.original_response)


def _unit(w: Writer) -> str | None:
    """Of the predictions as they are shown: with any transform undone."""
    response = w.results.model.response
    return w.names.unit(response.inner) if response.transform else w.names.response_unit


def _file(w: Writer, file: PredictedFile) -> Blocks:
    yield Heading(w.say("predictions.file.title"))
    sentences = [w.say("predictions.file.rows", name=file.name, count=file.rows)]
    if file.fitted:
        sentences.append(w.say("predictions.file.fitted", count=file.fitted))
    if file.accuracy and not file.accuracy.is_of_fitted_rows:
        sentences += _accuracy(w, file.accuracy)
    yield Paragraph(joined(*sentences))
    yield minor(w.picture("predicted"))
    if file.first_rows:
        yield minor(_table(w, file.first_rows, total=file.new_rows or file.fitted))
    if file.unpredicted:
        yield minor(_unpredicted(w, file))


def _unpredicted(w: Writer, file: PredictedFile) -> Table:
    rows = []
    for each in file.unpredicted:
        column, cell = w.names.term(each.column or ""), shortened(each.cell or "", LONGEST_CELL)
        rows.append([str(each.row), w.say(f"predictions.obstacle.{each.reason}", column=column, cell=cell)])
    head = [w.say("common.columns.row"), w.say("predictions.obstacle.head")]
    return Table(
        w.say("predictions.obstacle.caption"), head, rows, "ll", w.shortlisted(len(rows), file.incomplete)
    )


def _accuracy(w: Writer, accuracy: Accuracy) -> list[str]:
    gap = w.names.difference(w.number(abs(accuracy.bias), 3), _unit(w))
    predicted_mean = accuracy.observed_mean + accuracy.bias
    if accuracy.relative_bias and predicted_mean > 0:
        gap = w.say("predictions.accuracy.with_share", amount=gap, share=abs(accuracy.bias) / predicted_mean)
    side = "level"
    if accuracy.bias:
        side = "below" if accuracy.bias > 0 else "above"
    rmse = w.names.difference(w.number(accuracy.rmse, 3), _unit(w))
    sentences = [
        w.say(f"predictions.accuracy.{side}", count=accuracy.n, gap=gap),
        w.say("predictions.accuracy.rmse", rmse=rmse),
    ]
    if accuracy.cv_rmse is not None:
        sentences.append(w.say("predictions.accuracy.relative", share=accuracy.cv_rmse))
    if accuracy.coverage is not None:
        inside = round(accuracy.coverage * accuracy.n)
        sentences.append(w.say("predictions.accuracy.coverage", count=inside, total=accuracy.n))
    return sentences


def _table(w: Writer, predictions: Sequence[Prediction], total: int) -> Table:
    has_outcomes = any(prediction.observed is not None for prediction in predictions)
    columns = [Text("at"), Number("prediction"), Number("interval"), Number("prediction_interval")]
    if has_outcomes:
        columns.insert(1, Number("outcome"))
    is_of_file = predictions[0].row is not None
    if is_of_file and len(predictions[0].at) > MOST_CONDITIONS:  # predictions.csv has them
        del columns[0]
    if is_of_file:
        columns.insert(0, Text("row"))

    intervals = [prediction.original or prediction for prediction in predictions]
    places = rounding_places([_rough_error(interval) for interval in intervals])
    rows = []
    for prediction, interval, place in zip(predictions, intervals, places, strict=True):
        estimate = rounded_at(w, interval.estimate, place)
        cells: dict[str, Cell] = {
            "row": prediction.id or str(prediction.row),
            "at": w.names.point(prediction.at, as_given=True),
            "outcome": w.number(prediction.observed, 6),
            "prediction": Mark(f"{estimate}†", "warning") if prediction.extrapolates else estimate,
            "interval": _range(w, interval.ci_low, interval.ci_high, place),
            "prediction_interval": _range(
                w, interval.pi_low, interval.pi_high, _written(w, prediction).place()
            ),
        }
        rows.append([cells[column.name] for column in columns])

    if w.results.model.response.transform:
        key, outcome = "predictions.caption.median", w.names.original_response
    else:
        key, outcome = "predictions.caption.mean", w.names.response
    caption = w.say(key, outcome=w.names.with_unit(outcome, _unit(w)))
    return w.table(caption, columns, rows, *_notes(w, predictions, total))


def _rough_error(interval: Interval) -> float | None:
    """Half of the margin either side of the estimate, which is about one standard error."""
    if interval.ci_low is None or interval.ci_high is None:
        return None
    return (interval.ci_high - interval.ci_low) / 4


def _range(w: Writer, low: float | None, high: float | None, place: int | None) -> str:
    if low is None or high is None:
        return w.interval(low, high)
    return w.say("common.range", low=rounded_at(w, low, place), high=rounded_at(w, high, place))


def _notes(w: Writer, predictions: Sequence[Prediction], total: int) -> list[str]:
    notes = [w.errors_note()]
    for reason in dict.fromkeys(prediction.no_interval for prediction in predictions):
        if reason:
            notes.append(w.say(f"predictions.no_interval.{reason}"))
    if any(prediction.extrapolates for prediction in predictions):
        notes.append(w.say("predictions.dagger"))
    outside = dict.fromkeys(name for prediction in predictions for name in prediction.outside)
    if outside:
        notes.append(w.say("predictions.outside", variables=tuple(map(w.names.term, outside))))
    if len(predictions) < total:
        notes.append(w.say("predictions.first_rows", shown=len(predictions), total=total))
    return notes


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    accuracy = results.predicted_file.accuracy if results.predicted_file else None
    if chart := _among_past_cases(labels, has_outcomes=bool(accuracy)):
        yield "asked", chart
    elif isinstance(plot_data.predicted, PredictedRows):
        yield "predicted", _row_by_row(plot_data.predicted, accuracy, labels)
    elif plot_data.predicted:
        title = labels.say("predicted.title.plain")
        if accuracy and accuracy.coverage is not None and not labels.is_yes_no:
            title = labels.say("predicted.title.coverage", share=accuracy.coverage)
        yield "predicted", scattered(plot_data.predicted, title, labels)


def _among_past_cases(labels: PlotLabels, has_outcomes: bool) -> Plot | None:
    """A few predictions with their ranges, over how the fitted rows came out against theirs."""
    w, tried = labels.writer, labels.writer.results.validation
    asked = _listed(w) or _few_of_file(w)
    if w.results.goal != GOAL or has_outcomes or labels.is_yes_no or w.reliability.withheld_by:
        return None
    if not (tried and (points := tried.points) and 0 < len(asked) <= MOST_ON_PAGE_ONE):
        return None
    estimates, low, high = size_columns(_written(w, each).size for each in asked)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        scatter(axes, points, faint=True)
        ranges = bars(axes, estimates, low, high, color=BLUE, linewidth=2)
        (expected,) = axes.plot(estimates, estimates, "s", color=BLUE, markersize=6)
        if len(asked) <= MOST_NOTED:
            for each, estimate in zip(asked, estimates.tolist(), strict=True):
                note(axes, estimate, estimate, _amount(w, each), BLUE)
        set_x(axes, labels.expected_scale(points.log_x))
        set_y(axes, labels.response_scale(points.log_y))
        legend(figure, [(expected, labels.say("key.expected")), (ranges, labels.say("key.expected_range"))])

    title = labels.say("predicted.title.asked", count=len(asked), rows=w.rows(tried.n))
    return Plot(title, labels.caption(labels.say("predicted.look_asked"), points=points), draw)


def _row_by_row(rows: PredictedRows, accuracy: Accuracy | None, labels: PlotLabels) -> Plot:
    x = np.arange(float(len(rows.names)))
    bar = min(BARS_WIDTH / len(x), 9)
    size = float(np.clip(bar, 2.6, 5.2))
    has_range = bool(np.isfinite(rows.band.low).any()) and not labels.is_yes_no

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        entries: list[Entry] = []
        if has_range:
            ranges = bars(axes, x, rows.band.low, rows.band.high, color=PALE_BLUE, linewidth=bar)
            entries.append((ranges, labels.say("key.expected_range")))
        expected = dots(axes, x, rows.expected, rows.rows, marker="s", markersize=0.8 * size, color=BLUE)
        entries.append((expected, labels.say("key.expected")))
        if rows.observed is not None:
            is_outside = ((rows.observed > rows.band.high) | (rows.observed < rows.band.low)) & has_range
            kinds = ((~is_outside, "actual", "o", INK), (is_outside, "outside", "D", AMBER))
            for chosen, key, marker, color in kinds:
                if chosen.any():
                    (actual,) = axes.plot(
                        x[chosen], rows.observed[chosen], marker, color=color, ms=size, mew=0
                    )
                    entries.append((actual, labels.say(f"key.{key}")))
        label_sequence(axes, rows.names)
        set_y(axes, labels.response_scale())
        legend(figure, entries)

    if rows.observed is None:
        lowest, highest = (rows.names[int(end(rows.expected))] for end in (np.nanargmin, np.nanargmax))
        title = labels.say("predicted.title.ends", low=labels.row(lowest), high=labels.row(highest))
        caption = labels.say("predicted.look_forecast") if has_range else ""
    else:
        above, below = rows.observed > rows.band.high, rows.observed < rows.band.low
        outside = (above | below) & has_range
        if accuracy and accuracy.is_shifted:
            title = _shift(rows.observed - rows.expected, accuracy, labels)
        elif has_range:
            total = int(np.isfinite(rows.observed + rows.band.low).sum())
            side = side_of_range(int(above.sum()), int(below.sum()))
            title = labels.say(f"predicted.title.{side}", count=int(outside.sum()), total=total)
        else:
            title = labels.say("predicted.title.plain")
        caption = labels.say("predicted.look") if has_range else ""
    return Plot(title, caption, draw)


def _shift(excesses: Floats, accuracy: Accuracy, labels: PlotLabels) -> str:
    """Rows can run clearly high or low together while each stays inside its own range."""
    gap = -accuracy.bias if accuracy.gap is None else accuracy.gap
    count = int(np.count_nonzero(excesses * gap > 0))
    side = "high" if gap > 0 else "low"
    return labels.say(f"predicted.title.{side}", count=count, total=accuracy.n)


def side_of_range(above: int, below: int) -> str:
    """From the counts of rows that lie above and below their expected ranges."""
    if above and below:
        return "outside"
    if above:
        return "above"
    return "below" if below else "inside"


def scattered(points: Cloud, title: str, labels: PlotLabels) -> Plot:
    return validation.actual_against_expected(points, title, "predicted.look_scattered", labels)
