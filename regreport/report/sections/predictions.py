"""The predictions in the results: their table, how a file's outcomes compare, and their lesson."""

import math
from collections.abc import Sequence
from decimal import Decimal

from regreport.features.prediction.presentation import LONGEST_CELL, MOST_CONDITIONS, MOST_ROWS, figure_of
from regreport.features.prediction.records import Accuracy, Interval, PredictedFile, Prediction
from regreport.report import numbers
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
from regreport.report.tables import rounded_at, rounding_places
from regreport.report.writer import Blocks, Writer, joined, lesson_anchor
from regreport.results.model import LOG_BASES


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
            "prediction_interval": _range_of_one_row(w, prediction),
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


def _range_of_one_row(w: Writer, prediction: Prediction) -> str:
    """Rounded as page 1 rounds it, but in the column's own unit."""
    interval, figure = prediction.original or prediction, figure_of(w, prediction)
    if interval.pi_low is None or interval.pi_high is None:
        return w.interval(interval.pi_low, interval.pi_high)
    factor = Decimal(f"{figure.factor:.15g}")
    low, high = (numbers.written(figure.rounded(end) / factor) for end in (interval.pi_low, interval.pi_high))
    return w.say("common.range", low=low, high=high)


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
