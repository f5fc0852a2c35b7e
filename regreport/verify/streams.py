"""pypdf decodes more than viewers do: it passes image filters through, and mends broken compression.

So a stream's decoded bytes say what a viewer shows only if its encoding is one that all read alike.
"""

import zlib
from typing import Any

from pypdf import PdfReader
from pypdf.generic import NameObject, StreamObject

_OF_OBJECT_OR_XREF_STREAMS = {"/First", "/W"}


def significant_entries(stream: StreamObject) -> dict[str, Any]:
    """Its dictionary, less sound Flate compression, which a program that saves the file may add or remove."""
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
