"""Runs whose point is not a comparison: samples read off a calibration, and outcomes against a forecast."""

from collections.abc import Iterator

from regreport.document import numbers
from regreport.document.blocks import Block, Cell, Mark, Paragraph, Table
from regreport.document.names import shortened
from regreport.document.summary import amounts, phrases
from regreport.document.summary.answer import Lead
from regreport.document.writer import UNDEFINED, Writer, joined
from regreport.results.answer import Size
from regreport.results.conclusions import Accuracy, CalibrationResult, Prediction, UnknownSample
from regreport.results.model import LOG_BASES

MOST_SAMPLES = 6
MOST_PREDICTIONS = 2
MOST_CONDITIONS = 3


def calibration_lead(w: Writer, calibration: CalibrationResult) -> Lead:
    samples, limits = calibration.unknowns, _limits(w, calibration)
    details = list(_calibration_details(w, calibration))
    if not samples:
        headline = w.say("summary.calibration.bare") if calibration.loq is None else limits.removesuffix(".")
        return Lead(headline, details=details)

    measured = sum(sample.status == "quantified" for sample in samples)
    if len(samples) == 1 and measured:
        name, amount = shortened(samples[0].name, phrases.LONGEST_LABEL), _sized(w, samples[0]).estimate()
        headline = w.say("summary.calibration.sample", name=name, amount=amount)
    else:
        form = phrases.portion(measured, len(samples))
        headline = w.say(f"summary.calibration.{form}", count=len(samples), measured=measured)
    tone = "plain" if measured == len(samples) else "warning"
    return Lead(phrases.opening(w, headline), limits, details, tone, [_samples_table(w, samples)])


def _limits(w: Writer, calibration: CalibrationResult) -> str:
    if calibration.lod is None or calibration.loq is None:
        return ""
    unit = w.names.predictors[0].unit
    lod, loq = (w.names.amount(w.number(limit, 3), unit) for limit in (calibration.lod, calibration.loq))
    return w.say("summary.calibration.limits", lod=lod, loq=loq)


def _calibration_details(w: Writer, calibration: CalibrationResult) -> Iterator[str]:
    levels = [standard.nominal for standard in calibration.standards if standard.nominal]
    if not levels:
        return
    low, high = numbers.exact(min(levels)), numbers.exact(max(levels))
    span = w.say("common.range", low=low, high=w.names.amount(high, w.names.predictors[0].unit))
    is_untested = calibration.loq is not None and calibration.loq < min(levels)
    yield w.say("summary.calibration.untested" if is_untested else "summary.calibration.span", span=span)


def _sized(w: Writer, sample: UnknownSample) -> amounts.Amounts:
    size = Size(sample.estimate, sample.ci_low, sample.ci_high)
    return amounts.Amounts(w, size, w.names.predictors[0].unit)


def _samples_table(w: Writer, samples: list[UnknownSample]) -> Table:
    def line(sample: UnknownSample) -> list[Cell]:
        name = shortened(sample.name, phrases.LONGEST_LABEL)
        if sample.status != "quantified":  # its number should not be reported as measured
            return [name, Mark(w.say(f"summary.calibration.status.{sample.status}"), "warning"), UNDEFINED]
        sized = _sized(w, sample)
        likely = amounts.range_of(w, sized.ends(signed=True, plus=False))
        return [name, sized.value(sample.estimate), likely or UNDEFINED]

    shown = samples
    if len(samples) > MOST_SAMPLES:
        shown = sorted(samples, key=lambda sample: sample.status == "quantified")[:MOST_SAMPLES]
    head = [
        w.say("common.columns.sample"),
        phrases.opening(w, phrases.variable(w, w.names.predictors[0].name)),
        w.say("summary.others.range"),
    ]
    rest = len(samples) - len(shown)
    note = w.say("summary.calibration.more", count=rest) if rest else ""
    return Table("", head, [line(sample) for sample in shown], "lrr", note)


def forecast_lead(w: Writer, accuracy: Accuracy) -> Lead:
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
