"""Page 1's few sentences on what differs from the baseline."""

from collections.abc import Iterator

from regreport.features.changes.presentation.review import LONGEST_NAME
from regreport.features.changes.records import Changes, DifferenceChange
from regreport.features.drift.records import NewRows, RowChanges
from regreport.features.drivers import presentation as drivers
from regreport.features.forecast import presentation as forecast
from regreport.features.validation import presentation as validation
from regreport.features.what_if.presentation import before_and_since
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import (
    Block,
    Notice,
    Paragraph,
)
from regreport.report.names import shortened
from regreport.report.page_one import concerns
from regreport.report.writer import Writer, joined
from regreport.results.answer import Size

MOST_NAMED = 2


def since(w: Writer) -> Iterator[Block]:
    if reason := w.results.passed_over:
        keys = [reason, "older" if w.results.changes else "none"]
        if reason != "same_day" and w.results.fails_on_new_rows:
            keys.append("fails")
        yield Notice(w.mark("warning"), joined(*(w.say(f"changes.passed_over.{key}") for key in keys)))
    if w.results.changes:
        yield Paragraph(joined(*sentences(w, w.results.changes)), lead=w.say("summary.since"))


def sentences(w: Writer, changes: Changes) -> Iterator[str]:
    if not (changes.data_changed or changes.config_changed or _answer_has_moved(changes)):
        yield w.say("changes.since.nothing")
    else:
        yield _answer(w, changes)
        yield from _what_if_sentences(w, changes)
        yield _rows(w, changes, w.results.row_changes)
        yield forecast.since_baseline(w) if w.results.forecast else _new_rows_sentences(w, w.results.new_rows)
        yield _settings_sentence(w, changes)
    if changes.method_changed:
        yield w.say("changes.since.other_method")
    yield from _flip_sentences(w, changes)


def sized(w: Writer, difference: DifferenceChange, of: Size) -> amounts.Amounts:
    return amounts.of_change(w, of, difference.scale == "percent")


def _answer_has_moved(changes: Changes) -> bool:
    was, now = changes.answer_status
    return was is not None and was != now


def _answer(w: Writer, changes: Changes) -> str:
    answer, (was, now) = changes.answer, changes.answer_status
    if not changes.same_response:
        return w.say("changes.other_response")
    if w.results.goal == "forecast" and w.results.forecast:
        return forecast.revision(w, w.results.forecast)
    if w.results.goal == "predict":
        return validation.change(w, *changes.validation)
    if w.results.goal == "drivers" and "unreliable" not in (was, now):
        return drivers.change(w, *changes.first_driver)
    if answer is None or answer.new is None:
        return ""
    if now == "unreliable":
        return "" if was == now else w.say("changes.since.now_unreliable")
    if was == "unreliable":
        return w.say("changes.since.was_unreliable")
    if answer.old is None:
        return "" if changes.method_changed else w.say("changes.since.other_question")
    old, new = (sized(w, answer, each).estimate(signed=True) for each in (answer.old, answer.new))
    moved = _moved(w, old, new)
    outcome = "untested" if now == "unclear" and answer.untested[1] else now
    if was is None:
        flip = next((each for each in changes.conclusions if each.difference == 0), None)
        return joined(moved, w.say(f"changes.since.now_{outcome}") if flip else "")
    return joined(moved, w.say(f"changes.since.now_{outcome}") if was != now else "")


def _moved(w: Writer, old: str, new: str) -> str:
    """That it is the same would seem to deny a drift."""
    if old != new:
        return w.say("changes.since.moved", old=old, new=new)
    return "" if concerns.drifts(w) else w.say("changes.since.same", new=new)


def _what_if_sentences(w: Writer, changes: Changes) -> Iterator[str]:
    if "unreliable" in changes.answer_status:
        return
    for each in changes.what_if[:MOST_NAMED]:
        if each.old and each.new and not each.rests_on_one_row:
            old, new = (size.estimate(signed=True) for size in before_and_since(w, each) if size)
            if old != new:
                yield w.say(
                    "changes.what_if.moved", name=shortened(each.name, LONGEST_NAME), old=old, new=new
                )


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


def _new_rows_sentences(w: Writer, new_rows: NewRows | None) -> str:
    """A single row's own miss is left to the inner pages."""
    rows = w.results.row_changes
    if new_rows is None or rows is None:
        return ""
    if new_rows.bias is None or new_rows.rmse is None:
        may_have_new_rows = rows.added != 0
        return w.say("changes.since.unscored") if may_have_new_rows and rows.model_is_comparable else ""
    if new_rows.n > 1:
        side, gap = gap_of(w, new_rows)
        has_drifted = any(
            each.kind.undermines == "stability" for each in w.results.findings
        )  # even if accepted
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


def _settings_sentence(w: Writer, changes: Changes) -> str:
    if "model.formula" in changes.config_changed:
        return w.say("changes.since.other_formula")
    if changes.config_changed and not changes.relaxations:
        return w.say("changes.since.settings", count=len(changes.settings))
    return ""


def _flip_sentences(w: Writer, changes: Changes) -> Iterator[str]:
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
