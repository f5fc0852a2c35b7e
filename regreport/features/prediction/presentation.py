"""Predictions in the report, beside their outcomes where those are known: page 1, the section, the plots."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats
from regreport.features.prediction.records import Accuracy, Interval, PredictedFile, Prediction
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, bars, dots, legend, scatter
from regreport.plots.scales import label_sequence, set_x, set_y
from regreport.plots.style import AMBER, BLUE, INK, PALE_BLUE, Plot
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Block, Calculation, Cell, Heading, Mark, Number, Paragraph, Table, Text
from regreport.report.page_one.answer import Lead
from regreport.report.tables import rounded_at, rounding_places
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.answer import Size
from regreport.results.model import LOG_BASES
from regreport.results.plot_data import Cloud, PlotData, PredictedRows
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


GOAL = "predict"
CHARTS = ("predicted", "validation")

MOST_ROWS = 50
MOST_PREDICTIONS = 2
MOST_CONDITIONS = 3

BARS_WIDTH = 200  # points, of all the bars together, so that they stay apart


def lead(w: Writer) -> Lead | None:
    file = w.results.predicted_file
    return _against_outcomes(w, file.accuracy) if file and file.accuracy else None


def _against_outcomes(w: Writer, accuracy: Accuracy) -> Lead:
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
    headline = w.say(f"summary.forecast.{side}", outcome=phrases.outcome(w), gap=gap)
    rows = w.rows(accuracy.n)
    averages = w.say(
        "summary.forecast.averages", rows=rows, actual=written.value(actual), expected=written.value(expected)
    )
    if w.results.model.response.transform in LOG_BASES:  # plain averages would not match the headline
        averages = w.say("summary.forecast.typically", rows=rows)
    details = []
    if not w.results.model.perfect:
        details.append(
            w.say("summary.forecast.shifted" if accuracy.is_shifted else "summary.forecast.chance")
        )
    if accuracy.coverage is not None and not is_yes_no:
        outside = round(accuracy.n * (1 - accuracy.coverage))
        portion = phrases.portion(outside, accuracy.n)
        details.append(w.say(f"summary.forecast.outside.{portion}", outside=outside, rows=rows))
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
    shown = prediction.original or prediction
    for_one_row = shown.pi_low is not None and w.results.model.response.event is None
    ends = (shown.pi_low, shown.pi_high) if for_one_row else (shown.ci_low, shown.ci_high)
    written = amounts.of_outcome(w, Size(shown.estimate, *ends))
    amount = amounts.of_outcome(w, Size(shown.estimate, shown.ci_low, shown.ci_high)).value(shown.estimate)
    point = w.names.point(prediction.at, as_given=True)
    expected = w.say("summary.prediction.expected", point=point, amount=amount)
    likely = amounts.range_of(w, written.ends(signed=True, plus=False))
    if likely:
        likely = w.say(
            "summary.prediction.one_row" if for_one_row else "summary.prediction.mean", range=likely
        )
    beyond = w.say("summary.prediction.beyond") if prediction.extrapolates else ""
    return Paragraph(joined(expected, likely, beyond), lead=w.say("summary.prediction.lead"))


def section(w: Writer) -> Blocks:
    rows, file = w.results.predictions, w.results.predicted_file
    if not rows and not file:
        return
    yield Paragraph(joined(w.say("predictions.intro"), _transformation(w)))
    examples = rows or (file.first_rows if file else [])
    if w.teaches and examples:
        yield _lesson(w, examples[0])
    if rows:
        yield _table(w, rows[:MOST_ROWS], total=len(rows))
    if file:
        yield from _file(w, file)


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
    if file.accuracy:
        sentences += _accuracy(w, file.accuracy)
    yield Paragraph(joined(*sentences))
    yield w.picture("predicted")
    if file.first_rows:
        yield _table(w, file.first_rows, total=file.rows)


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
    has_ids = any(prediction.id for prediction in predictions)
    has_outcomes = any(prediction.observed is not None for prediction in predictions)
    columns = [Text("at"), Number("prediction"), Number("interval"), Number("prediction_interval")]
    if has_outcomes:
        columns.insert(1, Number("outcome"))
    if has_ids:
        columns.insert(0, Text("row"))

    intervals = [prediction.original or prediction for prediction in predictions]
    places = rounding_places([_rough_error(interval) for interval in intervals])
    rows = []
    for prediction, interval, place in zip(predictions, intervals, places, strict=True):
        estimate = rounded_at(w, interval.estimate, place)
        cells: dict[str, Cell] = {
            "row": prediction.id or "",
            "at": w.names.point(prediction.at, as_given=True),
            "outcome": w.number(prediction.observed, 6),
            "prediction": Mark(f"{estimate}†", "warning") if prediction.extrapolates else estimate,
            "interval": _range(w, interval.ci_low, interval.ci_high, place),
            "prediction_interval": _range(w, interval.pi_low, interval.pi_high, place),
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
    if isinstance(plot_data.predicted, PredictedRows):
        yield "predicted", _row_by_row(plot_data.predicted, accuracy, labels)
    elif plot_data.predicted:
        title = labels.say("predicted.title.plain")
        if accuracy and accuracy.coverage is not None and not labels.is_yes_no:
            title = labels.say("predicted.title.coverage", share=accuracy.coverage)
        yield "predicted", scattered(plot_data.predicted, title, labels)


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
        low, high = float(np.nanmin(rows.expected)), float(np.nanmax(rows.expected))
        title = labels.say("predicted.title.forecast", **labels.span(low, high))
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
    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        scatter(axes, points)
        ends = [points.x.min(), points.x.max()]
        (line,) = axes.plot(ends, ends, color=BLUE)
        set_x(axes, labels.numeric_scale(labels.say("key.expected"), points.log_x))
        set_y(axes, labels.response_scale(points.log_y))
        legend(figure, [(line, labels.say("key.as_expected"))])

    return Plot(title, labels.caption(labels.say("predicted.look_scattered"), points=points), draw)
