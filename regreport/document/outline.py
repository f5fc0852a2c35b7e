"""The order of the report's sections. One that yields nothing is left out."""

from collections.abc import Callable

from regreport.document.blocks import Section
from regreport.document.sections import (
    audit,
    calibration,
    chance,
    changes,
    comparison,
    data,
    explained,
    first_page,
    model,
    predictions,
    reference,
    survival,
    trust,
)
from regreport.document.writer import Blocks, Writer

SECTIONS: dict[str, Callable[[Writer], Blocks]] = {
    "summary": first_page.section,
    "data": data.section,
    "model": model.section,
    "explained": explained.section,
    "chance": chance.section,
    "trust": trust.section,
    "survival": survival.section,
    "predictions": predictions.section,
    "calibration": calibration.section,
    "comparison": comparison.section,
    "changes": changes.section,
    "limits": reference.limits,
    "audit": audit.section,
    "glossary": reference.glossary,
    "appendix": model.appendix,
}


def sections(w: Writer) -> list[Section]:
    written: list[Section] = []
    for name, write in SECTIONS.items():
        if blocks := [block for block in write(w) if block is not None]:
            written.append(Section(name, len(written) + 1, w.say(f"common.sections.{name}"), blocks))
    return written
