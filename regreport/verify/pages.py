"""Hold a received PDF against a fresh rendering of the same results."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from pypdf import PageObject, PdfReader

from regreport.errors import listing
from regreport.verify.objects import (
    FONT_PROGRAMS,
    annotations,
    has_sound_structure,
    is_signature,
    is_visible,
    same_objects,
)
from regreport.verify.outcome import Status, VerificationStep

_WORDS_AROUND = 4
_PLOT_FONT = re.compile(r"/[A-Z]{6}\+Plot-")
_DRAW_THE_PAGES = ("weasyprint", "pydyf", "matplotlib")
_MAKE_THE_FONTS = ("uharfbuzz", "fonttools")


def check_pages(received: PdfReader, fresh: PdfReader, other_software: list[str]) -> list[VerificationStep]:
    """`other_software` names what is installed here in another version than the report records."""
    is_same = same_objects(received, fresh)
    if not has_sound_structure(received):
        return [
            VerificationStep(
                "MISMATCH", "Pages", "the file's objects are encoded so that viewers may read others."
            )
        ]
    if is_same:
        detail = f"all {len(fresh.pages)} equal a fresh rendering in text, numbers, figures, links and tags."
        return [VerificationStep("ok", "Pages", detail)]
    change = next(_changed_text(received, fresh, with_plots="matplotlib" not in other_software), None)
    if change and "weasyprint" in other_software:
        return [
            VerificationStep(
                "NOT CHECKED", "Pages", f"another version of WeasyPrint laid them out, and {change}."
            )
        ]
    if change:
        return [VerificationStep("MISMATCH", "Pages", f"{change}.")]
    same_text = VerificationStep(
        "ok", "Text", f"that of all {len(fresh.pages)} pages equals a fresh rendering."
    )
    return [same_text, _check_appearance(received, fresh, other_software)]


def check_signatures(pdf: PdfReader) -> Iterator[VerificationStep]:
    found = []
    for number, page in enumerate(pdf.pages, 1):
        found += [(number, annotation) for annotation in annotations(page) if is_signature(annotation)]
    if stamped := [number for number, signature in found if is_visible(signature)]:
        detail = f"a visible one on page {listing(stamped)} may cover or add text. Look at the page."
        yield VerificationStep("NOT CHECKED", "Signatures", detail)
    if found:
        yield VerificationStep(
            "note", "Signatures", f"{len(found)} found, not validated: use pyhanko sign validate."
        )


def _changed_text(received: PdfReader, fresh: PdfReader, with_plots: bool) -> Iterator[str]:
    if len(received.pages) != len(fresh.pages):
        yield f"there are {len(received.pages)} pages, where a fresh rendering has {len(fresh.pages)}"
    for number, pages in enumerate(zip(received.pages, fresh.pages, strict=False), 1):
        found, due = (_text_of(page, with_plots).split() for page in pages)
        if "".join(found) != "".join(due):  # lines may break elsewhere
            yield f"page {number} {_first_difference(found, due)}"


def _text_of(page: PageObject, with_plots: bool) -> str:
    """Another matplotlib may choose other ticks, so the plots' lettering can be left out."""
    if with_plots:
        return page.extract_text()
    pieces: list[str] = []

    def keep(text: str, _cm: object, _tm: object, font: Any, _size: object) -> None:
        if not _PLOT_FONT.match(str((font or {}).get("/BaseFont"))):
            pieces.append(text)

    page.extract_text(visitor_text=keep)
    return "".join(pieces)


def _first_difference(found: list[str], due: list[str]) -> str:
    steps = SequenceMatcher(None, found, due).get_opcodes()
    _, start, end, due_start, due_end = next(step for step in steps if step[0] != "equal")
    return f"reads '{_excerpt(found, start, end)}' instead of '{_excerpt(due, due_start, due_end)}'"


def _excerpt(words: list[str], start: int, end: int) -> str:
    return " ".join(words[max(0, start - _WORDS_AROUND) : end + _WORDS_AROUND])[:150]


def _check_appearance(received: PdfReader, fresh: PdfReader, other_software: list[str]) -> VerificationStep:
    """Of pages that differ, but not in their text. Other software excuses only what it can have caused."""
    for number, (found, due) in enumerate(zip(received.pages, fresh.pages, strict=True), 1):
        if added := _annotation_kinds(found) - _annotation_kinds(due):
            return VerificationStep(
                "MISMATCH", "Pages", f"page {number} has an added annotation ({listing(added)})."
            )

    drawers = [name for name in other_software if name in _DRAW_THE_PAGES]
    font_makers = [name for name in other_software if name in _MAKE_THE_FONTS]
    status: Status = "NOT CHECKED"
    if drawers:
        reason = f"they differ, as they may with another version of {listing(drawers)}"
    elif font_makers and same_objects(received, fresh, measures=False, ignored=FONT_PROGRAMS):
        reason = f"fonts or positions differ, as they may with another version of {listing(font_makers)}"
    elif not same_objects(received, fresh, measures=False):
        status, reason = "MISMATCH", "something was added to or changed in the drawing, fonts, links or tags"
    elif other_software:
        reason = f"positions, sizes or colours differ, under another version of {listing(other_software, 9)}"
    else:
        reason = "positions, sizes or colours differ, although the software is the same. Look at the pages"
    return VerificationStep(status, "Figures and layout", f"{reason}.")


def _annotation_kinds(page: PageObject) -> set[str]:
    return {str(each["/Subtype"]) for each in annotations(page) if not is_signature(each)}
