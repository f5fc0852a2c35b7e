"""Hold a received PDF against a fresh rendering of the same results."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from pypdf import PdfReader

from regreport.errors import listing
from regreport.verify.objects import annotations, is_signature, is_visible, same_objects
from regreport.verify.outcome import Check, Status

_WORDS_AROUND = 4


def check_pages(received: PdfReader, fresh: PdfReader, other_software: list[str]) -> Iterator[Check]:
    """`other_software` names what drew the report in another version than the one here."""
    if same_objects(received, fresh):
        detail = f"all {len(fresh.pages)} equal a fresh rendering in text, numbers, figures, links and tags."
        yield Check("ok", "Pages", detail)
    elif change := next(_changed_text(received, fresh), None):
        if "weasyprint" in other_software:
            yield Check("NOT CHECKED", "Pages", f"another version of WeasyPrint laid them out, and {change}.")
        else:
            yield Check("MISMATCH", "Pages", f"{change}.")
    else:
        yield Check("ok", "Text", f"that of all {len(fresh.pages)} pages equals a fresh rendering.")
        yield _appearance(received, fresh, other_software)


def check_signatures(pdf: PdfReader) -> Iterator[Check]:
    found = [(n, a) for n, page in enumerate(pdf.pages, 1) for a in annotations(page) if is_signature(a)]
    if stamped := [number for number, signature in found if is_visible(signature)]:
        detail = f"a visible one on page {listing(stamped)} may cover or add text. Look at the page."
        yield Check("NOT CHECKED", "Signatures", detail)
    if found:
        yield Check("note", "Signatures", f"{len(found)} found, not validated: use pyhanko sign validate.")


def _changed_text(received: PdfReader, fresh: PdfReader) -> Iterator[str]:
    if len(received.pages) != len(fresh.pages):
        yield f"there are {len(received.pages)} pages, where a fresh rendering has {len(fresh.pages)}"
    for number, pages in enumerate(zip(received.pages, fresh.pages, strict=False), 1):
        found, due = (page.extract_text().split() for page in pages)
        if "".join(found) != "".join(due):  # lines may break elsewhere
            yield f"page {number} {_first_difference(found, due)}"


def _first_difference(found: list[str], due: list[str]) -> str:
    steps = SequenceMatcher(None, found, due).get_opcodes()
    _, start, end, due_start, due_end = next(step for step in steps if step[0] != "equal")
    return f"reads '{_excerpt(found, start, end)}' instead of '{_excerpt(due, due_start, due_end)}'"


def _excerpt(words: list[str], start: int, end: int) -> str:
    return " ".join(words[max(0, start - _WORDS_AROUND) : end + _WORDS_AROUND])[:150]


def _appearance(received: PdfReader, fresh: PdfReader, other_software: list[str]) -> Check:
    for number, pages in enumerate(zip(received.pages, fresh.pages, strict=True), 1):
        found, due = (
            {str(a["/Subtype"]) for a in annotations(page) if not is_signature(a)} for page in pages
        )
        if added := found - due:
            return Check("MISMATCH", "Pages", f"page {number} has an added annotation ({listing(added)}).")
    status: Status = "NOT CHECKED"
    if other_software:
        reason = f"they differ, as they may with another version of {listing(other_software)}"
    elif same_objects(received, fresh, measures=False):
        reason = "positions, sizes or colours differ, as they may with another version of Pango"
    else:
        status, reason = "MISMATCH", "something was added to or changed in the drawing, fonts, links or tags"
    return Check(status, "Figures and layout", f"{reason}.")
