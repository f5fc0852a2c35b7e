"""Predictions for new rows, and how they compare with outcomes where those are known."""

from collections.abc import Sequence

from regreport.document import numbers
from regreport.document.blocks import Bullets, Cell, Heading, Mark, Paragraph, Table
from regreport.document.korean import multiplier
from regreport.document.writer import Blocks, Writer
from regreport.results.conclusions import Accuracy, Interval, PredictedFile, Prediction
from regreport.results.model import LOG_BASES

MOST_SENTENCES = 3
MOST_ROWS = 200


def section(w: Writer) -> Blocks:
    rows, file = w.results.predictions, w.results.predicted_file
    if not rows and not file:
        return
    yield w.paragraph("predictions.intro")
    if any(prediction.original for prediction in [*rows, *(file.first_rows if file else [])]):
        is_log = w.results.model.response.transform in LOG_BASES
        key = "predictions.median_of_log" if is_log else "predictions.median"
        yield w.paragraph(key, outcome=w.names.original_response)
    if 0 < len(rows) <= MOST_SENTENCES:
        yield Bullets([sentences(w, prediction) for prediction in rows])
    yield from _tables(w, rows[:MOST_ROWS], len(rows))
    if file:
        yield from _file(w, file)


def sentences(w: Writer, prediction: Prediction) -> Paragraph:
    shown, unit = prediction.original or prediction, _unit(w, prediction.original is not None)
    outcome = w.names.original_response if prediction.original else w.names.response
    amount = w.names.amount(w.resolved(shown.estimate, shown.ci_low, shown.ci_high), unit)
    centre = "median" if prediction.original else "mean"
    form = "exact" if shown.ci_low is None else centre
    parts = [
        w.say(
            f"predictions.sentence.{form}",
            outcome=outcome,
            amount=amount,
            interval=w.interval(shown.ci_low, shown.ci_high, suffix=multiplier(unit)),
        )
    ]
    if shown.pi_low is not None and shown.pi_high is not None:
        ends = (shown.pi_low, shown.pi_high)
        low, high = (w.names.amount(w.resolved(end, *ends), unit) for end in ends)
        parts.append(w.say("predictions.sentence.single", interval=w.say("common.range", low=low, high=high)))
    if prediction.outside:
        parts.append(
            w.say("predictions.sentence.outside", variables=tuple(map(w.names.term, prediction.outside)))
        )
    elif prediction.extrapolates:
        parts.append(w.say("predictions.sentence.new_combination"))
    lead = w.say("effects.at", point=w.names.point(prediction.at, as_given=True)) if prediction.at else ""
    return Paragraph(" ".join(parts), lead)


def accuracy_sentences(w: Writer, accuracy: Accuracy) -> Paragraph:
    unit = _unit(w, w.results.model.response.transform is not None)
    rmse, gap = (
        w.names.difference(w.number(size, 3).lstrip(numbers.MINUS), unit)
        for size in (accuracy.rmse, accuracy.bias)
    )
    predicted = accuracy.observed_mean + accuracy.bias
    if accuracy.relative_bias and predicted > 0:
        gap = w.say("predictions.accuracy.with_share", amount=gap, share=abs(accuracy.bias) / predicted)
    side = "below" if accuracy.bias > 0 else "above" if accuracy.bias < 0 else "level"
    lead = w.say(f"predictions.accuracy.{side}", count=accuracy.n, gap=gap)
    parts = [w.say("predictions.accuracy.rmse", rmse=rmse)]
    if accuracy.cv_rmse is not None:
        parts.append(w.say("predictions.accuracy.relative", share=accuracy.cv_rmse))
    if accuracy.coverage is not None:
        parts.append(w.say("predictions.accuracy.coverage", share=accuracy.coverage))
    return Paragraph(" ".join(parts), lead)


def _unit(w: Writer, is_original: bool) -> str | None:
    return w.names.unit(w.results.model.response.inner) if is_original else w.names.response_unit


def _file(w: Writer, file: PredictedFile) -> Blocks:
    yield Heading(w.say("predictions.file.title"))
    parts = [w.say("predictions.file.rows", name=file.name, count=file.rows)]
    counts = {"incomplete": file.incomplete, "extrapolating": file.extrapolating}
    parts += [w.say(f"predictions.file.{key}", count=count) for key, count in counts.items() if count]
    yield Paragraph(" ".join(parts))
    if file.accuracy:
        yield accuracy_sentences(w, file.accuracy)
    yield from _tables(w, file.first_rows, file.rows)


def _tables(w: Writer, predictions: Sequence[Prediction], total: int) -> Blocks:
    if any(prediction.original for prediction in predictions):
        outcome = w.names.with_unit(w.names.original_response, _unit(w, True))
        originals = [(prediction, prediction.original) for prediction in predictions if prediction.original]
        yield _table(w, w.say("predictions.caption.median", outcome=outcome), originals, total)
    if predictions:
        outcome = w.names.with_unit(w.names.response, w.names.response_unit)
        yield _table(
            w, w.say("predictions.caption.mean", outcome=outcome), [(p, p) for p in predictions], total
        )


def _table(w: Writer, caption: str, pairs: Sequence[tuple[Prediction, Interval]], total: int) -> Table:
    has_ids = any(prediction.id for prediction, _ in pairs)
    is_on_their_scale = not w.results.model.response.transform or pairs[0][1] is pairs[0][0].original
    has_outcomes = is_on_their_scale and any(prediction.observed is not None for prediction, _ in pairs)

    def line(prediction: Prediction, shown: Interval) -> list[Cell]:
        estimate = w.resolved(shown.estimate, shown.ci_low, shown.ci_high, 4)
        return [
            *[prediction.id or ""] * has_ids,
            w.names.point(prediction.at, as_given=True),
            *[w.number(prediction.observed)] * has_outcomes,
            Mark(f"{estimate}†", "warning") if prediction.extrapolates else estimate,
            w.interval(shown.ci_low, shown.ci_high, 4),
            w.interval(shown.pi_low, shown.pi_high, 4),
        ]

    notes = [w.errors_note()]
    reasons = dict.fromkeys(prediction.no_interval for prediction, _ in pairs if prediction.no_interval)
    notes += [w.say(f"predictions.no_interval.{reason}") for reason in reasons]
    if any(prediction.extrapolates for prediction, _ in pairs):
        notes.append(w.say("predictions.dagger"))
    if len(pairs) < total:
        notes.append(w.say("predictions.first_rows", shown=len(pairs), total=total))
    rows = (line(*pair) for pair in pairs)
    columns = "row " * has_ids + "at " + "#outcome " * has_outcomes
    return w.table(caption, columns + "#prediction #interval #prediction_interval", rows, *notes)
