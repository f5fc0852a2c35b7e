"""A document: what every format's template is given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from regreport.config import Config
from regreport.report import phrases
from regreport.report.blocks import Block, Heading, Mark, Picture, PicturePair, Section
from regreport.report.names import shortened
from regreport.report.writer import Writer


@dataclass(frozen=True)
class Masthead:
    """Texts far too long for a head are shortened; the audit record has the config in full."""

    title: str
    running_title: str = ""
    byline: str = ""
    purpose: str = ""


def masthead(w: Writer, config: Config, *details: str, outcome: str = "") -> Masthead:
    title = config.title or phrases.title(w)
    if config.by and config.group is not None:
        title = w.say("common.group_title", title=title, by=config.by, group=config.group)
    if config.outcome and config.title:  # any other title names it already
        title = w.say("common.outcome_title", title=title, outcome=outcome or config.outcome)
    return Masthead(
        title=shortened(title, 110),
        running_title=shortened(title, 56),
        byline=" · ".join(shortened(detail, 60) for detail in (config.author, *details) if detail),
        purpose=shortened(config.purpose or "", 320),
    )


def report_masthead(w: Writer) -> Masthead:
    provenance = w.results.provenance
    rows = w.rows(w.results.rows.used)
    return masthead(
        w,
        w.results.config,
        rows,
        provenance.data_name,
        provenance.run_time[:10],
        outcome=w.names.original_response,
    )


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
