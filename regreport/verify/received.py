"""Open a PDF that nobody vouches for, and take out what it claims."""

import io
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdf
from pydantic import BaseModel, ValidationError

from regreport.errors import Refusal

CONFIG, RESULTS = "config.yaml", "results.json"
LARGEST_STREAM = 2_000_000_000  # bytes; pypdf's own limit is less than embedded data can be


class Claims(BaseModel):
    """The part of the record that every version of regreport writes."""

    data_name: str
    data_sha256: str
    reading: dict[str, str | int]
    versions: dict[str, str]
    run_time: str
    fingerprint: str


@dataclass(frozen=True)
class Received:
    path: Path
    pdf: pypdf.PdfReader
    attachments: dict[str, bytes]
    results: dict[str, Any]
    claims: Claims


def receive(path: Path) -> Received:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    if not content.startswith(b"%PDF-"):
        raise Refusal(f"{path} is not a PDF. Give the report.pdf that regreport wrote.")
    with reading(path):
        pdf = open_pdf(content)
        if pdf.is_encrypted:
            raise Refusal(f"{path} is encrypted. Ask for the PDF as regreport wrote it.")
        attachments = {file.name: file.content for file in pdf.attachment_list}
    if not {CONFIG, RESULTS} <= attachments.keys():
        raise Refusal(
            f"{path} has no {CONFIG} and {RESULTS} attached, so it is not a report as regreport wrote it. "
            "Printing to PDF and some editors drop attachments: ask for the original."
        )
    try:
        results = json.loads(attachments[RESULTS])
        claims = Claims.model_validate(results["provenance"])
    except (ValueError, KeyError, TypeError, RecursionError, ValidationError):
        raise Refusal(f"The {RESULTS} attached to {path} is damaged, or not from regreport.") from None
    return Received(path, pdf, attachments, results, claims)


def open_pdf(content: bytes) -> pypdf.PdfReader:
    # Strict, because a viewer might mend a broken file in another way than pypdf would.
    return pypdf.PdfReader(io.BytesIO(content), strict=True)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """pypdf reads lazily, and has no one error for a damaged file."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with pypdf.apply_configuration(
            maximum_declared_stream_length=LARGEST_STREAM,
            zlib_maximum_output_length=LARGEST_STREAM,
            stream_decoding_work_maximum_length=2 * LARGEST_STREAM,
        ):
            yield
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        raise Refusal(f"{path} is damaged or cut short ({str(error)[:100]!r}). Ask for it again.") from None
