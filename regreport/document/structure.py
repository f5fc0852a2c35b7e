"""A document: what every format's template is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from regreport.document.blocks import Block, Heading, Mark, Section
from regreport.document.masthead import Masthead


@dataclass(frozen=True)
class Summary(Section):
    """The section that leads a document. `blocks` is its headline and then its parts, in reading order."""

    headline: str
    tone: str  # of the headline: plain, warning or serious
    verdict: Mark | None  # on the criteria, if there are any
    parts: Mapping[str, Sequence[Block]]

    @classmethod
    def of(
        cls, title: str, headline: str, tone: str, verdict: Mark | None, parts: Mapping[str, Sequence[Block]]
    ) -> Self:
        blocks = [Heading(headline), *(block for part in parts.values() for block in part)]
        return cls("summary", 1, title, blocks, headline, tone, verdict, parts)


@dataclass(frozen=True)
class Document:
    masthead: Masthead
    sections: Sequence[Section]
    fingerprint: str
