"""The lessons in their order: the fit, R², F, t, the tests that raised a finding, and each feature's."""

from regreport.features.adoption import presentation as adoption
from regreport.features.calibration import presentation as calibration
from regreport.features.drivers import presentation as drivers
from regreport.features.forecast import presentation as forecast
from regreport.features.validation import presentation as validation
from regreport.features.what_if import presentation as what_if
from regreport.report.lessons import (
    answer,
    checks,
    estimate,
    fixed_effects,
    goodness_of_fit,
    least_squares,
    whole_model,
)
from regreport.report.sections import predictions
from regreport.report.writer import Blocks, Writer


def section(w: Writer) -> Blocks:
    yield w.paragraph("model.what")
    yield from least_squares.lessons(w)
    if w.results.absorbed:
        yield fixed_effects.lesson(w)
    yield answer.lesson(w)
    yield adoption.lesson(w)
    yield from goodness_of_fit.lessons(w)
    if not w.results.model.perfect:
        yield w.paragraph("chance.intro")
        yield from whole_model.lessons(w)
        yield from estimate.lessons(w)
    yield from checks.lessons(w)
    for feature in (drivers, forecast, predictions, validation, calibration):
        yield from feature.lessons(w)
    yield what_if.lesson(w)
    yield goodness_of_fit.information_criteria(w)
