"""Compare two PDFs object by object, so that how each was saved or signed does not matter."""

import math
import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from pypdf import PdfReader
from pypdf.generic import DictionaryObject, NameObject, StreamObject

FONT_PROGRAMS = ("/FontFile2", "/FontFile3")

# What signing adds or rewrites. None of it is drawn on a page.
_OF_SIGNING = {"/AcroForm", "/DSS", "/Perms", "/Extensions", "/Version", "/Metadata"}
_OF_A_SIGNATURE_FORM = {"/Fields", "/SigFlags", "/DA", "/DR"}
_SAVED_PRECISION = 1e-8  # saving a file again can round its numbers to nine digits
_NUMBER = re.compile(rb"-?[0-9.]+")
# WeasyPrint names each font by six letters, a hash of a description that differs from Pango to Pango.
_FONT_CHOICE = re.compile(rb"(?m)^(/[A-Z]{6})(?= [0-9.]+ Tf$)")
_FONT_TAG = re.compile(r"^/[A-Z]{6}\+")

_OF_OBJECT_OR_XREF_STREAMS = {"/First", "/W"}


def same_objects(
    received: PdfReader, fresh: PdfReader, measures: bool = True, ignored: Collection[str] = ()
) -> bool:
    """Without `measures`, every position, size and colour counts as equal. `ignored` are keys."""
    form = _resolved(received.root_object.get("/AcroForm", {}))
    if form.keys() - _OF_A_SIGNATURE_FORM:
        return False
    if not all(map(is_signature, _resolved(form.get("/Fields", [])))):
        return False
    return _Walk(measures, ignored).finds_equal(_catalogue(received), _catalogue(fresh))


def _catalogue(pdf: PdfReader) -> dict[str, Any]:
    return {key: value for key, value in pdf.root_object.items() if key not in _OF_SIGNING}


@dataclass
class _Walk:
    """Goes through both files in step. Each pair holds the received file's object, then the fresh one's."""

    measures: bool
    ignored: Collection[str]
    waiting: list[tuple[Any, Any]] = field(default_factory=list)
    # These wait for last, when the pages have shown which name stands for which.
    font_tables: list[tuple[Any, Any]] = field(default_factory=list)
    fresh_font_names: dict[str, str] = field(default_factory=dict)  # by the received file's
    seen: dict[tuple[int, int], object] = field(default_factory=dict)  # keeps each pair, so no id is reused

    def finds_equal(self, received: Any, fresh: Any) -> bool:
        self.waiting.append((received, fresh))
        while self.waiting or self.font_tables:
            if self.waiting:
                is_equal = self._same_object(*map(_resolved, self.waiting.pop()))
            else:
                is_equal = self._same_fonts(*map(_resolved, self.font_tables.pop()))
            if not is_equal:
                return False
        return True

    def _same_object(self, received: Any, fresh: Any) -> bool:
        if not isinstance(fresh, dict | list):
            return self._same_value(received, fresh)
        if (id(received), id(fresh)) in self.seen:
            return True
        self.seen[id(received), id(fresh)] = received, fresh
        received_parts, fresh_parts = _parts(received), _parts(fresh)
        if received_parts.keys() != fresh_parts.keys():
            return False
        for key in fresh_parts:
            pair = received_parts[key], fresh_parts[key]
            if key == "/Font":
                self.font_tables.append(pair)
            elif key in ("/BaseFont", "/FontName"):
                self.waiting.append((_untagged(received_parts[key]), _untagged(fresh_parts[key])))
            elif key not in self.ignored:
                self.waiting.append(pair)
        return self._same_content(received, fresh)

    def _same_value(self, received: Any, fresh: Any) -> bool:
        if not (isinstance(received, int | float) and isinstance(fresh, int | float)):
            # To Python, the name /Form equals the string (/Form).
            return isinstance(received, NameObject) == isinstance(fresh, NameObject) and received == fresh
        return not self.measures or math.isclose(received, fresh, rel_tol=_SAVED_PRECISION)

    def _same_content(self, received: Any, fresh: Any) -> bool:
        if not (isinstance(received, StreamObject) and isinstance(fresh, StreamObject)):
            return isinstance(received, StreamObject) == isinstance(fresh, StreamObject)
        found, due = received.get_data(), fresh.get_data()
        if fresh.get("/Type") != "/EmbeddedFile":
            if not self._pair_font_names(found, due):
                return False
            found, due = _FONT_CHOICE.sub(b"/", found), _FONT_CHOICE.sub(b"/", due)
        if not self.measures:
            found, due = _NUMBER.sub(b"0", found), _NUMBER.sub(b"0", due)
        return found == due

    def _pair_font_names(self, found: bytes, due: bytes) -> bool:
        """Whether each of the received file's names stands for one and the same font throughout."""
        found_names, due_names = _FONT_CHOICE.findall(found), _FONT_CHOICE.findall(due)
        if len(found_names) != len(due_names):
            return False
        for found_name, due_name in zip(found_names, due_names, strict=True):
            if self.fresh_font_names.setdefault(found_name.decode(), due_name.decode()) != due_name.decode():
                return False
        return True

    def _same_fonts(self, received: Any, fresh: Any) -> bool:
        if not isinstance(received, dict):
            return False
        renamed = {self.fresh_font_names.get(name, name): font for name, font in received.items()}
        self.waiting.append((renamed, fresh))
        return len(renamed) == len(received)


def annotations(page: DictionaryObject) -> list[Any]:
    return [_resolved(annotation) for annotation in _resolved(page.get("/Annots", []))]


def is_signature(annotation: Any) -> bool:
    entries = _resolved(annotation)
    is_widget = entries.get("/Subtype") == "/Widget" and not entries.keys() & {"/A", "/AA", "/Kids"}
    return bool(is_widget and _resolved(entries.get("/FT")) == "/Sig")


def is_visible(annotation: Any) -> bool:
    left, bottom, right, top = map(_resolved, annotation["/Rect"])
    return bool(left != right or bottom != top)


def _parts(item: Any) -> dict[Any, Any]:
    if isinstance(item, list):
        return dict(enumerate(item))
    if not isinstance(item, dict):
        return {None: item}
    if isinstance(item, StreamObject):
        return significant_entries(item)
    parts = dict(item.items())
    if isinstance(item, DictionaryObject) and item.get("/Type") == "/Page":
        parts["/Annots"] = [annotation for annotation in annotations(item) if not is_signature(annotation)]
    return parts


def _untagged(font_name: Any) -> str:
    return _FONT_TAG.sub("", str(_resolved(font_name)))


def _resolved(item: Any) -> Any:
    return item.get_object() if hasattr(item, "get_object") else item


def significant_entries(stream: StreamObject) -> dict[str, Any]:
    """Its dictionary, less sound Flate compression, which a program that saves the file may add or remove.

    pypdf passes image filters through and mends broken compression, so a stream's decoded bytes say what a
    viewer shows only if its encoding is one that all read alike.
    """
    entries = {key: value for key, value in stream.items() if key != "/Length"}
    if _is_sound_flate(stream):
        del entries["/Filter"]
    return entries


def has_sound_structure(pdf: PdfReader) -> bool:
    """Of the object and cross-reference streams read so far. A viewer that fails on one reads others."""
    for stream in list(pdf.resolved_objects.values()):
        if isinstance(stream, StreamObject) and stream.keys() & _OF_OBJECT_OR_XREF_STREAMS:
            entries = significant_entries(stream)
            if entries.keys() & {"/Filter", "/F", "/DP"} or not _has_usual_predictor(stream):
                return False
    return True


def _has_usual_predictor(stream: StreamObject) -> bool:
    """None, or PNG's row filters over a cross-reference stream's entries, as Acrobat and qpdf write them."""
    if "/DecodeParms" not in stream:
        return True
    widths: Any = stream.get("/W", [])
    parameters: Any = stream["/DecodeParms"]
    return bool(parameters == {"/Predictor": 12, "/Columns": sum(widths)})


def _is_sound_flate(stream: StreamObject) -> bool:
    named: Any = stream["/Filter"] if "/Filter" in stream else []  # noqa: SIM401 (`get` follows no reference)
    filters = named if isinstance(named, list) else [named]
    if filters != ["/FlateDecode"] or not isinstance(filters[0], NameObject):
        return False
    most = 2 * len(stream.get_data()) + 1  # a predictor adds at most a byte to each
    inflater = zlib.decompressobj()
    try:
        inflater.decompress(StreamObject.get_data(stream), most)  # the bytes as they stand in the file
    except zlib.error:
        return False
    return inflater.eof and not inflater.unused_data.strip()
