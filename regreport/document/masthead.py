"""The head of the first page: title, byline and purpose."""

from dataclasses import dataclass

from regreport.config import Config
from regreport.document import measure
from regreport.document.writer import TextWriter
from regreport.results.record import Provenance

TITLE_POINTS = 19
LOGO_MM = 16


@dataclass(frozen=True)
class Masthead:
    """Texts too long for the first page are cut here; the audit record has the config in full."""

    title: str
    running_title: str
    byline: str
    purpose: str
    has_logo: bool

    def height_mm(self) -> float:
        title = measure.text_height_mm(self.title, TITLE_POINTS, measure.TEXT_WIDTH_MM * 0.92)
        lines = sum(measure.text_height_mm(text) + 1.5 for text in (self.byline, self.purpose) if text)
        return title * 1.25 / measure.LEADING + lines + 5 + LOGO_MM * self.has_logo


def title_of(w: TextWriter, config: Config) -> str:
    title = config.title or w.say("common.title")
    if config.by and config.group is not None:
        return w.say("common.group_title", title=title, by=config.by, group=config.group)
    return title


def masthead(w: TextWriter, config: Config, provenance: Provenance | None = None) -> Masthead:
    title = title_of(w, config)
    details = [config.author, *((provenance.run_time[:10], provenance.data_name) if provenance else ())]
    return Masthead(
        title=measure.clipped(title, 66),
        running_title=measure.clipped(title, 34),
        byline=" · ".join(measure.clipped(detail, 40) for detail in details if detail),
        purpose=measure.clipped(config.purpose or "", 190),
        has_logo=config.report.logo is not None,
    )
