"""The report's plots. They are planned first and drawn later, so that the PDF can be laid out meanwhile."""

from regreport.document.plots import (
    calibration,
    coefficients,
    dependence,
    differences,
    drift,
    effects,
    event_study,
    heteroskedasticity,
    influence,
    lags,
    linearity,
    normality,
    prediction,
    teaching,
)
from regreport.document.plots.answer import with_answer
from regreport.document.plots.labels import Labels
from regreport.document.plots.plot import Plot
from regreport.document.wording import Wording
from regreport.results import Results

TOPICS = (
    effects,
    differences,
    event_study,
    lags,
    coefficients,
    teaching,
    linearity,
    heteroskedasticity,
    normality,
    influence,
    dependence,
    prediction,
    drift,
    calibration,
)


def plan(results: Results, wording: Wording) -> dict[str, Plot]:
    """Every plot that applies to this run, by name."""
    if results.drawings is None:
        return {}
    labels = Labels(results, wording)
    inside = {name: plot for topic in TOPICS for name, plot in topic.plots(results, results.drawings, labels)}
    return with_answer(results, results.drawings, labels, inside)
