"""Compare two PDFs object by object, so that how each was saved or signed does not matter."""

import math
import re
from typing import Any

from pypdf import PdfReader
from pypdf.generic import DictionaryObject, StreamObject

_OF_STORAGE = {"/Length", "/Filter", "/DecodeParms"}
# What signing adds or rewrites. None of it is drawn on a page.
_OF_SIGNING = {"/AcroForm", "/DSS", "/Perms", "/Extensions", "/Version", "/Metadata"}
_OF_A_SIGNATURE_FORM = {"/Fields", "/SigFlags", "/DA", "/DR"}
_SAVED_PRECISION = 1e-8  # saving a file again can round its numbers to nine digits
_NUMBER = re.compile(rb"-?[0-9.]+")


def same_objects(received: PdfReader, fresh: PdfReader, measures: bool = True) -> bool:
    """Without `measures`, every position, size and colour counts as equal."""
    form = _resolved(received.root_object.get("/AcroForm", {}))
    if form.keys() - _OF_A_SIGNATURE_FORM or not all(map(is_signature, _resolved(form.get("/Fields", [])))):
        return False
    roots = (
        {key: value for key, value in pdf.root_object.items() if key not in _OF_SIGNING}
        for pdf in (received, fresh)
    )
    waiting: list[tuple[Any, ...]] = [tuple(roots)]
    seen: dict[tuple[int, int], object] = {}  # holds on to each pair, so that no id is used again
    while waiting:
        one, other = map(_resolved, waiting.pop())
        if not isinstance(other, dict | list):
            if not _same_value(one, other, measures):
                return False
        elif (id(one), id(other)) not in seen:
            seen[id(one), id(other)] = one, other
            mine, theirs = _parts(one), _parts(other)
            if mine.keys() != theirs.keys() or _content(one, measures) != _content(other, measures):
                return False
            waiting += [(mine[key], theirs[key]) for key in theirs]
    return True


def annotations(page: DictionaryObject) -> list[Any]:
    return [_resolved(annotation) for annotation in _resolved(page.get("/Annots", []))]


def is_signature(annotation: Any) -> bool:
    field = _resolved(annotation)
    is_widget = field.get("/Subtype") == "/Widget" and not field.keys() & {"/A", "/AA", "/Kids"}
    return bool(is_widget and _resolved(field.get("/FT")) == "/Sig")


def is_visible(annotation: Any) -> bool:
    left, bottom, right, top = map(_resolved, annotation["/Rect"])
    return bool(left != right or bottom != top)


def _same_value(one: Any, other: Any, measures: bool) -> bool:
    if not (isinstance(one, int | float) and isinstance(other, int | float)):
        return bool(one == other)
    return not measures or math.isclose(one, other, rel_tol=_SAVED_PRECISION)


def _parts(item: Any) -> dict[Any, Any]:
    if isinstance(item, list):
        return dict(enumerate(item))
    if not isinstance(item, dict):
        return {None: item}
    parts = {key: value for key, value in item.items() if key not in _OF_STORAGE}
    if isinstance(item, DictionaryObject) and item.get("/Type") == "/Page":
        parts["/Annots"] = [annotation for annotation in annotations(item) if not is_signature(annotation)]
    return parts


def _content(item: Any, measures: bool) -> bytes | None:
    if not isinstance(item, StreamObject):
        return None
    return item.get_data() if measures else _NUMBER.sub(b"0", item.get_data())


def _resolved(item: Any) -> Any:
    return item.get_object() if hasattr(item, "get_object") else item
