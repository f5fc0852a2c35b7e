"""A document: what every format's template is given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from regreport.document.blocks import Block, Heading, Mark, Picture, PicturePair, Section
from regreport.document.masthead import Masthead


@dataclass(frozen=True)
class Summary(Section):
    """The section that leads a document. `blocks` is its headline and then its parts, in reading order."""

    headline: str
    tone: str  # of the headline: plain, warning or serious
    verdict: Mark | None  # on the criteria, if there are any
    parts: Mapping[str, Sequence[Block]]
    alert: str = ""  # what a reviewer must see before the headline, in a few words

    @classmethod
    def of(
        cls,
        title: str,
        headline: str,
        tone: str,
        verdict: Mark | None,
        parts: Mapping[str, Sequence[Block]],
        alert: str = "",
    ) -> Self:
        rest = (block for name, part in parts.items() if name != "review" for block in part)
        blocks = [*parts.get("review", ()), Heading(headline), *rest]
        return cls("summary", 1, title, blocks, headline, tone, verdict, parts, alert)


@dataclass(frozen=True)
class Document:
    masthead: Masthead
    sections: Sequence[Section]
    fingerprint: str

    def pictures(self) -> Iterator[Picture]:
        for block in (block for section in self.sections for block in section.blocks):
            if isinstance(block, Picture):
                yield block
            elif isinstance(block, PicturePair):
                yield from block.pictures
