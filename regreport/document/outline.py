"""The order of the report's sections. One that yields nothing is left out."""

from collections.abc import Callable

from regreport.document.blocks import Section
from regreport.document.masthead import report_masthead
from regreport.document.sections import (
    audit,
    calibration,
    chance,
    changes,
    comparison,
    data,
    diagnostics,
    explained,
    model,
    predictions,
    reference,
    sensitivity,
)
from regreport.document.structure import Document
from regreport.document.summary import summary
from regreport.document.writer import Blocks, Writer

SECTIONS: dict[str, Callable[[Writer], Blocks]] = {
    "data": data.section,
    "model": model.section,
    "explained": explained.section,
    "chance": chance.section,
    "trust": diagnostics.section,
    "survival": sensitivity.section,
    "predictions": predictions.section,
    "calibration": calibration.section,
    "comparison": comparison.section,
    "changes": changes.section,
    "limits": reference.limits,
    "audit": audit.section,
    "glossary": reference.glossary,
    "appendix": model.appendix,
}


def report(w: Writer) -> Document:
    written: list[Section] = [summary(w)]
    for name, write in SECTIONS.items():
        if blocks := [block for block in write(w) if block is not None]:
            written.append(Section(name, len(written) + 1, w.say(f"common.sections.{name}"), blocks))
    return Document(report_masthead(w), written, w.results.provenance.fingerprint)
