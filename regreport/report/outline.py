"""The order of the report's sections. One that yields nothing is left out."""

from collections.abc import Callable

from regreport.features.calibration import presentation as calibration
from regreport.features.changes import presentation as changes
from regreport.features.comparison import presentation as comparison
from regreport.features.drivers import presentation as drivers
from regreport.features.experiment import presentation as experiment
from regreport.features.forecast import presentation as forecast
from regreport.features.prediction import presentation as predictions
from regreport.features.validation import presentation as validation
from regreport.features.what_if import presentation as what_if
from regreport.report.blocks import Section
from regreport.report.document import Document, report_masthead
from regreport.report.lessons import glossary, working
from regreport.report.page_one.layout import summary
from regreport.report.sections import data, diagnostics, fit, inference, model, reference, sensitivity
from regreport.report.writer import Blocks, Writer

SECTIONS: dict[str, Callable[[Writer], Blocks]] = {
    "data": data.section,
    "experiment": experiment.section,
    "model": model.section,
    "explained": fit.section,
    "drivers": drivers.section,
    "chance": inference.section,
    "trust": diagnostics.section,
    "survival": sensitivity.section,
    "forecast": forecast.section,
    "validation": validation.section,
    "predictions": predictions.section,
    "what_if": what_if.section,
    "calibration": calibration.section,
    "comparison": comparison.section,
    "changes": changes.section,
    "limits": reference.limits,
    "appendix": model.appendix,
    "audit": reference.audit,
    "working": working.section,
    "glossary": glossary.glossary,
}


def report(w: Writer) -> Document:
    written: list[Section] = [summary(w)]
    for name in _order(w):
        if blocks := [block for block in SECTIONS[name](w) if block is not None]:
            written.append(Section(name, len(written) + 1, w.say(f"common.sections.{name}"), blocks))
    return Document(report_masthead(w), written, w.results.provenance.fingerprint)


def _order(w: Writer) -> list[str]:
    """What the goal asks for comes first. How an answer stands up matters only if someone asked for it."""
    first = ["forecast", "predictions", "validation"] if w.results.goal in ("predict", "forecast") else []
    left_out = ["survival"] if w.results.only_predicts else []
    left_out += [] if w.teaches else ["working"]
    return [name for name in dict.fromkeys([*first, *SECTIONS]) if name not in left_out]
