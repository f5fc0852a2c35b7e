"""Where the rules were made easier, which a reviewer must see first."""

from collections.abc import Iterator

from regreport.features.changes.records import Relaxation
from regreport.findings import Fact
from regreport.report.blocks import (
    Block,
    Mark,
    Notice,
)
from regreport.report.names import shortened
from regreport.report.writer import Writer, joined

MOST_RELAXATIONS = 3
LONGEST_NAME, LONGEST_TEXT = 60, 120


def _relaxations(w: Writer) -> list[Relaxation]:
    return w.results.changes.relaxations if w.results.changes else []


def alert(w: Writer) -> str:
    """For a heading."""
    return alert_of(w, _relaxations(w))


def alert_of(w: Writer, found: list[Relaxation]) -> str:
    kinds = dict.fromkeys(w.say(f"changes.alert.{each.kind}") for each in found)
    return w.say("changes.alert.lead", kinds=w.wording.listing(tuple(kinds), 3)) if kinds else ""


def review(w: Writer, most: int = MOST_RELAXATIONS) -> Iterator[Block]:
    found = _relaxations(w)
    mark = Mark(w.say("changes.review.mark"), "warning")
    for relaxation in found[:most]:
        yield Notice(mark, _relaxation(w, relaxation))
    if len(found) > most:
        yield Notice(mark, w.say("changes.review.more", count=len(found) - most))


def _relaxation(w: Writer, relaxation: Relaxation) -> str:
    key = f"changes.review.{relaxation.kind}"
    facts: dict[str, Fact] = {
        "name": shortened(relaxation.name, LONGEST_NAME),
        "old": shortened(relaxation.old or "", LONGEST_TEXT),
        "new": shortened(relaxation.new or "", LONGEST_TEXT).removesuffix("."),
        "rows": w.rows(relaxation.rows or 0),
    }
    if relaxation.kind == "acceptance":
        facts["name"] = w.finding_name(relaxation.name)
    if relaxation.limits:
        key += "_limit"
        facts["old"], facts["new"] = relaxation.limits
    failing = w.say("changes.review.would_fail") if relaxation.would_fail else ""
    return joined(w.say(key, **facts), failing)
