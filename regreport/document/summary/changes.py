"""What changed since the baseline, in a few sentences, and what a reviewer must see before all else."""

from collections.abc import Iterator

from regreport.document import numbers
from regreport.document.blocks import Block, Mark, Notice, Paragraph
from regreport.document.names import shortened
from regreport.document.summary import amounts, concerns, phrases
from regreport.document.writer import Writer, joined
from regreport.findings import Fact
from regreport.results.answer import Size
from regreport.results.changes import Changes, DifferenceChange, Relaxation
from regreport.results.monitoring import NewRows, RowChanges

MOST_RELAXATIONS = 3
MOST_NAMED = 2
LONGEST_NAME, LONGEST_TEXT = 60, 120


def relaxations(w: Writer) -> list[Relaxation]:
    return w.results.changes.relaxations if w.results.changes else []


def alert(w: Writer) -> str:
    """For a heading."""
    return alert_of(w, relaxations(w))


def alert_of(w: Writer, found: list[Relaxation]) -> str:
    kinds = dict.fromkeys(w.say(f"changes.alert.{each.kind}") for each in found)
    return w.say("changes.alert.lead", kinds=w.wording.listing(tuple(kinds), 3)) if kinds else ""


def review(w: Writer, most: int = MOST_RELAXATIONS) -> Iterator[Block]:
    found = relaxations(w)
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


def since(w: Writer) -> Iterator[Block]:
    if reason := w.results.passed_over:
        keys = [reason, "older" if w.results.changes else "none"]
        failed = (criterion for criterion in w.results.criteria if not criterion.passed)
        if reason != "same_day" and any("new_rows." in criterion.require for criterion in failed):
            keys.append("fails")
        yield Notice(w.mark("warning"), joined(*(w.say(f"changes.passed_over.{key}") for key in keys)))
    if w.results.changes:
        yield Paragraph(joined(*sentences(w, w.results.changes)), lead=w.say("summary.since"))


def sentences(w: Writer, changes: Changes) -> Iterator[str]:
    if not (changes.data_changed or changes.config_changed or _answer_has_moved(changes)):
        yield w.say("changes.since.nothing")
    else:
        yield _answer(w, changes)
        yield _rows(w, changes, w.results.row_changes)
        yield _new_rows(w, w.results.new_rows)
        yield _settings(w, changes)
    if changes.method_changed:
        yield w.say("changes.since.other_method")
    yield from _flips(w, changes)


def size(w: Writer, difference: DifferenceChange, of: Size) -> amounts.Amounts:
    return amounts.of_change(w, of, difference.scale == "percent")


def _answer_has_moved(changes: Changes) -> bool:
    was, now = changes.answer_status
    return was is not None and was != now


def _answer(w: Writer, changes: Changes) -> str:
    answer, (was, now) = changes.answer, changes.answer_status
    if not changes.same_response:
        return w.say("changes.other_response")
    if answer is None or answer.new is None:
        return ""
    if now == "unreliable":
        return "" if was == now else w.say("changes.since.now_unreliable")
    if was == "unreliable":
        return w.say("changes.since.was_unreliable")
    if answer.old is None:
        return "" if changes.method_changed else w.say("changes.since.other_question")
    old, new = (size(w, answer, each).estimate(signed=True) for each in (answer.old, answer.new))
    moved = w.say("changes.since.same" if old == new else "changes.since.moved", old=old, new=new)
    if was is None:
        flip = next((each for each in changes.conclusions if each.difference == 0), None)
        return joined(moved, w.say(f"changes.since.now_{now}") if flip else "")
    return joined(moved, w.say(f"changes.since.now_{now}") if was != now else "")


def _rows(w: Writer, changes: Changes, rows: RowChanges | None) -> str:
    before, after = changes.rows_used
    if rows is None or rows.matched_by is None:
        if before != after:
            return w.say("changes.rows.changed", old=before, new=after)
        return w.say("changes.since.other_data") if changes.data_changed else ""
    counts = {
        "added": rows.added,
        "revised" if rows.is_revised_exact else "revised_at_least": rows.revised,
        "removed": rows.removed,
    }
    parts = tuple(w.say(f"changes.since.{key}", rows=w.rows(count)) for key, count in counts.items() if count)
    if parts:
        return phrases.opening(w, w.say("changes.since.rows", parts=parts))
    if not changes.data_changed:
        return ""
    return w.say("changes.since.none_added" if rows.revised is None else "changes.since.same_rows")


def _new_rows(w: Writer, new_rows: NewRows | None) -> str:
    """A single row's own miss is left to the inner pages."""
    rows = w.results.row_changes
    if new_rows is None or rows is None:
        return ""
    if new_rows.bias is None or new_rows.rmse is None:
        may_have_new_rows = rows.added != 0
        return w.say("changes.since.unscored") if may_have_new_rows and rows.model_is_comparable else ""
    if new_rows.n > 1:
        side, gap = gap_of(w, new_rows)
        has_drifted = any(finding.code == "drift" for finding in w.results.findings)  # accepted or not
        is_judged = new_rows.drift is not None and not w.results.passed_over
        steady = w.say("changes.since.no_drift") if is_judged and not has_drifted else ""
        return joined(w.say(f"changes.since.new_rows_{side}", gap=gap), steady)
    if new_rows.coverage is None or w.results.model.response.event is not None:
        return ""
    if new_rows.above or new_rows.below:
        return w.say("changes.since.new_row_above" if new_rows.above else "changes.since.new_row_below")
    if concerns.drifts(w):
        return w.say("changes.since.inside_but_drifting")
    return w.say("changes.since.new_row_inside")


def gap_of(w: Writer, new_rows: NewRows) -> tuple[str, str]:
    """On which side of what was expected the new rows lay, and by how much."""
    bias, rmse = new_rows.bias or 0.0, new_rows.rmse or 0.0
    is_share = w.results.model.response.event is not None or w.names.response_unit == "%"
    if new_rows.gap is not None and not is_share:
        return "above" if new_rows.gap >= 0 else "below", numbers.percent(round(abs(new_rows.gap), 3))
    return "below" if bias > 0 else "above", amounts.of_miss(w, Size(bias, 0, rmse)).written(bias)


def _settings(w: Writer, changes: Changes) -> str:
    if "model.formula" in changes.config_changed:
        return w.say("changes.since.other_formula")
    if changes.config_changed and not changes.relaxations:
        return w.say("changes.since.settings", count=len(changes.settings))
    return ""


def _flips(w: Writer, changes: Changes) -> Iterator[str]:
    alarming = ("warning", "serious")
    named = {
        "now_failing": [each.name for each in changes.criteria if each.old and each.new is False],
        "now_met": [each.name for each in changes.criteria if each.old is False and each.new],
        "new_warnings": [
            w.finding_name(each.code)
            for each in changes.findings
            if each.new in alarming and each.old not in alarming
        ],
    }
    relaxed = {each.name for each in changes.relaxations}
    named["now_met"] = [name for name in named["now_met"] if name not in relaxed]
    for key, names in named.items():
        if names:
            listed = w.wording.listing(tuple(shortened(name, LONGEST_NAME) for name in names), MOST_NAMED)
            yield w.say(f"changes.since.{key}", names=listed, count=len(names))
    if others := sum(each.difference != 0 or changes.answer is None for each in changes.conclusions):
        yield w.say("changes.since.other_conclusions", count=others)
