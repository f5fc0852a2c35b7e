"""Open a PDF that nobody vouches for, and take out what it claims."""

import io
import json
import logging
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdf
from pydantic import BaseModel
from pypdf.errors import LimitReachedError
from pypdf.generic import EmbeddedFile

from regreport.analysis.provenance import versions
from regreport.errors import Refusal
from regreport.features.changes.baseline import ATTACHMENT
from regreport.publish.ownership import INDEX
from regreport.results.index import Index
from regreport.results.stored import parse

CONFIG, RESULTS, BASELINE = "config.yaml", "results.json", ATTACHMENT

# Limits on what a PDF expands to, in bytes, so that a small file cannot fill the memory.
LARGEST_PART = 25_000_000  # a page, a font, an image, the config or the results
ATTACHMENTS_ALLOWED = 200_000_000  # together; or, if that is more,
EXPANSION_ALLOWED = 25  # so many times the size of the PDF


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

    @property
    def release(self) -> str:
        return self.claims.versions.get("regreport", "")

    @property
    def is_of_this_release(self) -> bool:
        return self.release == versions()["regreport"]


@dataclass(frozen=True)
class ReceivedIndex:
    path: Path
    pdf: pypdf.PdfReader
    content: dict[str, Any]  # of its index.json
    index: Index


def receive(path: Path) -> Received | ReceivedIndex:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    if not content.startswith(b"%PDF-") and path.suffix.lower() == ".docx":
        raise Refusal(
            f"{path} is a Word file, which can be edited and is no audit record. "
            "Give the report.pdf or index.pdf of the same run, which --format pdf writes."
        )
    if not content.startswith(b"%PDF-"):
        raise Refusal(f"{path} is not a PDF. Give the report.pdf that regreport wrote.")
    with refusing_damage(path):
        pdf = open_pdf(content)
        if pdf.is_encrypted:
            raise Refusal(f"{path} is encrypted. Ask for the PDF as regreport wrote it.")
        attachments = attachments_of(pdf, len(content))
    if INDEX in attachments and RESULTS not in attachments:
        index = parse(Index, attachments[INDEX], f"The {INDEX} attached to {path}")
        return ReceivedIndex(path, pdf, json.loads(attachments[INDEX]), index)
    if not {CONFIG, RESULTS} <= attachments.keys():
        raise Refusal(
            f"{path} has no {CONFIG} and {RESULTS} attached, so it is not a report as regreport wrote it. "
            "Printing to PDF and some editors drop attachments: ask for the original."
        )
    try:
        results = json.loads(attachments[RESULTS])
        claims = Claims.model_validate(results["provenance"])
    except (ValueError, KeyError, TypeError, RecursionError):  # pydantic's error is a ValueError
        raise Refusal(f"The {RESULTS} attached to {path} is damaged, or not from regreport.") from None
    return Received(path, pdf, attachments, results, claims)


def open_pdf(content: bytes) -> pypdf.PdfReader:
    # Strict, because a viewer might mend a broken file in another way than pypdf would.
    return pypdf.PdfReader(io.BytesIO(content), strict=True)


def attachments_of(pdf: pypdf.PdfReader, file_size: int) -> dict[str, bytes]:
    allowed = max(ATTACHMENTS_ALLOWED, EXPANSION_ALLOWED * file_size)
    attachments = {}
    used = 0
    for file in pdf.attachment_list:
        is_parsed = file.name in (CONFIG, RESULTS, BASELINE, INDEX)
        limit = LARGEST_PART if is_parsed else allowed - used
        content = _content_within(file, limit)
        if content is None:
            raise _too_large(file.name, limit) if is_parsed else _too_large("its attachments", allowed)
        attachments[file.name] = content
        used += len(content)
    return attachments


def _too_large(part: str, limit: int) -> Refusal:
    return Refusal(f"The PDF would expand to more than {limit // 10**6:,} MB for {part}, the limit.")


def _content_within(file: EmbeddedFile, limit: int) -> bytes | None:
    try:
        with _expanding_at_most(max(limit, 1)):  # to pypdf, 0 means no limit
            content: bytes = file.content
    except LimitReachedError:
        return None
    return content if len(content) <= limit else None


def _expanding_at_most(limit: int) -> AbstractContextManager[Any]:
    return pypdf.apply_configuration(
        maximum_declared_stream_length=sys.maxsize,  # as it stands in the file, which is in memory already
        zlib_maximum_output_length=limit,
        stream_decoding_work_maximum_length=2 * limit,
    )


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    """pypdf reads lazily, and has no one error for a damaged file."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        with _expanding_at_most(LARGEST_PART):
            yield
    except (Refusal, MemoryError):
        raise
    except LimitReachedError:
        raise Refusal(
            f"A part of {path} would expand to more than the limit of {LARGEST_PART // 10**6} MB."
        ) from None
    except Exception as error:
        raise Refusal(f"{path} is damaged or cut short ({str(error)[:100]!r}). Ask for it again.") from None
