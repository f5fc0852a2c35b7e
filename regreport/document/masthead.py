"""The head of the first page: title, byline and purpose."""

from dataclasses import dataclass

from regreport.config import Config
from regreport.document.names import shortened
from regreport.document.writer import TextWriter, Writer


@dataclass(frozen=True)
class Masthead:
    """Texts far too long for a head are shortened; the audit record has the config in full."""

    title: str
    running_title: str = ""
    byline: str = ""
    purpose: str = ""


def masthead(w: TextWriter, config: Config, *details: str) -> Masthead:
    title = config.title or w.say("common.title")
    if config.by and config.group is not None:
        title = w.say("common.group_title", title=title, by=config.by, group=config.group)
    return Masthead(
        title=shortened(title, 110),
        running_title=shortened(title, 56),
        byline=" · ".join(shortened(detail, 60) for detail in (config.author, *details) if detail),
        purpose=shortened(config.purpose or "", 320),
    )


def report_masthead(w: Writer) -> Masthead:
    provenance = w.results.provenance
    rows = w.rows(w.results.rows.used)
    return masthead(w, w.results.config, rows, provenance.data_name, provenance.run_time[:10])
