"""The report's sections in order: page 1, the results, the record and the working.

A section that yields nothing is left out.
"""

from collections.abc import Callable

from regreport.features.calibration import presentation as calibration
from regreport.features.changes.presentation import section as changes
from regreport.features.comparison import presentation as comparison
from regreport.features.drivers import presentation as drivers
from regreport.features.experiment import presentation as experiment
from regreport.features.forecast import presentation as forecast
from regreport.features.validation import presentation as validation
from regreport.features.what_if import presentation as what_if
from regreport.report.blocks import Section
from regreport.report.document import Document, report_masthead
from regreport.report.lessons import glossary, working
from regreport.report.page_one.layout import summary
from regreport.report.sections import (
    data,
    diagnostics,
    fit,
    inference,
    model,
    predictions,
    reference,
    sensitivity,
)
from regreport.report.writer import Blocks, Writer

Parts = dict[str, Callable[[Writer], Blocks]]

# What a reader came for stands before the model that it rests on.
ASKED_FOR: Parts = {
    "calibration": calibration.section,
    "forecast": forecast.section,
    "drivers": drivers.section,
    "experiment": experiment.section,
    "changes": changes.section,
    "predictions": predictions.section,
    "validation": validation.section,
    "what_if": what_if.section,
}
RESULTS: Parts = {
    **ASKED_FOR,
    "data": data.section,
    "explained": fit.section,
    "model": model.section,
    "chance": inference.section,
    "trust": diagnostics.section,
    "survival": sensitivity.section,
    "comparison": comparison.section,
    "limits": reference.limits,
}
RECORD: Parts = {"audit": reference.audit}
WORKING: Parts = {"working": working.section, "glossary": glossary.glossary}
APPENDIX: Parts = {"appendix": model.appendix}

AFTER_PAGE_ONE: dict[str, Parts] = {
    "summary": {},
    "brief": RESULTS | RECORD | APPENDIX,
    "full": RESULTS | RECORD | WORKING | APPENDIX,
}


def report(w: Writer) -> Document:
    written: list[Section] = [summary(w)]
    for name, write in AFTER_PAGE_ONE[w.results.config.report.detail].items():
        if name == "survival" and w.results.only_predicts:  # nobody asked for the answer that it tests
            continue
        if blocks := [block for block in write(w) if block is not None]:
            written.append(Section(name, len(written) + 1, w.say(f"common.sections.{name}"), blocks))
    return Document(report_masthead(w), written, w.results.provenance.fingerprint)
