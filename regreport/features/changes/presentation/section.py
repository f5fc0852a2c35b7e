"""All that differs from the baseline: the section in the report, and `regreport diff`."""

from collections.abc import Iterator
from dataclasses import replace

from regreport.features.changes.presentation.review import LONGEST_NAME, MOST_RELAXATIONS, review
from regreport.features.changes.presentation.since import gap_of, sentences, sized
from regreport.features.changes.records import Changes, CoefficientChange, DifferenceChange
from regreport.features.criteria.presentation import outcome
from regreport.features.drift.records import NewRows, RowChanges
from regreport.features.validation import presentation as validation
from regreport.features.what_if.presentation import before_and_since
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import (
    Bullets,
    Cell,
    Heading,
    Number,
    Paragraph,
    Table,
    Text,
    minor,
)
from regreport.report.names import shortened
from regreport.report.page_one import others
from regreport.report.tables import coefficient_label
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined
from regreport.results.answer import Size

MOST_ROWS = 40
LONGEST_SETTING = 160


def _what_ifs(w: Writer, changes: Changes) -> Table | None:
    rows = [
        [shortened(each.name, LONGEST_NAME)]
        + [with_interval(w, size) if size else UNDEFINED for size in before_and_since(w, each)]
        for each in changes.what_if
    ]
    columns = [Text("what_if"), Text("before"), Text("after")]
    note = w.dash_note("changes.differences_dash", rows)
    return (
        replace(w.table(w.say("changes.what_if.caption"), columns, rows, note), stacks=True) if rows else None
    )


def section(w: Writer) -> Blocks:
    if changes := w.results.changes:
        yield from details(w, changes)
        yield from _new_rows(w)


def diff(w: Writer, changes: Changes) -> Blocks:
    """For `regreport diff`, which has no page 1 before it."""
    yield from review(w, MOST_ROWS)
    yield Paragraph(joined(*sentences(w, changes)))
    yield from details(w, changes, has_review=False)


def for_pull_request(changes: Changes) -> Changes:
    """Without what tells of a single row."""
    return replace(
        changes,
        coefficients=[each for each in changes.coefficients if not each.rests_on_one_row],
        what_if=[each for each in changes.what_if if not each.rests_on_one_row],
        settings=[each for each in changes.settings if each.key != "data.exclude"],
    )


def details(w: Writer, changes: Changes, has_review: bool = True) -> Blocks:
    if has_review and len(changes.relaxations) > MOST_RELAXATIONS:  # else page 1 has them all
        yield from review(w, MOST_ROWS)
    yield Bullets([Paragraph(sentence) for sentence in _facts(w, changes)])
    yield minor(_settings(w, changes))
    yield _flips(w, changes)
    yield minor(_differences(w, changes))
    yield minor(_what_ifs(w, changes))
    moved = _coefficients(w, changes)
    yield minor(moved) if isinstance(moved, Table) else moved
    yield Paragraph(w.say("changes.baseline", fingerprint=changes.baseline_fingerprint), small=True)


def _facts(w: Writer, changes: Changes) -> Iterator[str]:
    differing = {
        "data": changes.data_changed,
        "config": changes.config_changed,
        "software": changes.software_changed,
    }
    inputs = "_".join(name for name, differs in differing.items() if differs) or "nothing"
    yield w.say(f"changes.inputs.{inputs}")
    before, after = changes.rows_used
    counts = w.say("changes.rows.same" if before == after else "changes.rows.changed", old=before, new=after)
    yield joined(counts, *_matching(w, w.results.row_changes)) if changes.data_changed else counts
    old, new = _pair(w, *changes.r_squared, 3)
    form = "same" if old == new else "changed"
    if not changes.same_response:
        form = "not_comparable"
    yield w.say(f"changes.r_squared.{form}", old=old, new=new)
    if changes.same_response and (moved := validation.change(w, *changes.validation)):
        yield moved
    for name, (was, now) in changes.software_changed.items():
        yield w.say("changes.software", name=name, old=was or UNDEFINED, new=now or UNDEFINED)


def _matching(w: Writer, rows: RowChanges | None) -> Iterator[str]:
    if rows is None:
        return
    yield w.say(f"changes.matched.{rows.matched_by or 'not'}")
    if rows.matched_by and rows.revised is None:
        yield w.say("changes.matched.revisions_unknown")
    scored = w.results.new_rows.n if w.results.new_rows else 0
    if rows.added and not rows.model_is_comparable:
        yield w.say("changes.matched.other_model")
    elif rows.added and scored < rows.added:
        yield w.say("changes.matched.new_levels", count=rows.added - scored)


def _settings(w: Writer, changes: Changes) -> Table | None:
    unset = w.say("changes.absent")
    rows = [
        [each.key, *(shortened(value or unset, LONGEST_SETTING) for value in (each.old, each.new))]
        for each in changes.settings
    ]
    if not rows:
        return None
    caption, note = w.say("changes.settings_caption"), w.shortlisted(MOST_ROWS, len(rows))
    columns = [Text("setting"), Text("before"), Text("after")]
    return replace(w.table(caption, columns, rows[:MOST_ROWS], note), stacks=True)


def _flips(w: Writer, changes: Changes) -> Table | None:
    absent = w.say("changes.absent")
    relaxed = {each.name for each in changes.relaxations}
    rows: list[list[Cell]] = []
    for criterion in changes.criteria:
        was, now = (absent if met is None else outcome(w, met) for met in (criterion.old, criterion.new))
        if criterion.new and criterion.name in relaxed:
            now = w.say("changes.met_as_changed")
        rows.append([w.say("changes.kinds.criterion"), criterion.name, was, now])
    for finding in changes.findings:
        levels = (w.mark(level) if level else absent for level in (finding.old, finding.new))
        rows.append([w.say("changes.kinds.finding"), w.finding_name(finding.code), *levels])
    for conclusion in changes.conclusions:
        name = conclusion.name
        if conclusion.difference is not None:
            name = _name(w, changes.differences[conclusion.difference])
        signs = (w.say(f"changes.signs.{sign}") for sign in (conclusion.old, conclusion.new))
        rows.append([w.say("changes.kinds.conclusion"), name, *signs])
    caption, note = w.say("changes.flips_caption"), w.shortlisted(MOST_ROWS, len(rows))
    columns = [Text("kind"), Text("name"), Text("before"), Text("after")]
    return w.table(caption, columns, rows[:MOST_ROWS], note) if rows else None


def _name(w: Writer, difference: DifferenceChange) -> str:
    return phrases.opening(w, others.comparison(w, difference))


def _differences(w: Writer, changes: Changes) -> Table | None:
    def cell(difference: DifferenceChange, size: Size | None) -> str:
        return with_interval(w, sized(w, difference, size)) if size else UNDEFINED

    if not changes.same_response or not changes.differences:
        return None
    rows = [
        [_name(w, each), cell(each, each.old), cell(each, each.new)]
        for each in changes.differences[:MOST_ROWS]
    ]
    notes = (
        w.say("changes.differences_note"),
        w.dash_note("changes.differences_dash", rows),
        w.shortlisted(len(rows), len(changes.differences)),
    )
    columns = [Text("comparison"), Text("before"), Text("after")]
    table = w.table(w.say("changes.differences_caption"), columns, rows, *notes)
    return replace(table, stacks=True)


def with_interval(w: Writer, sized: amounts.Amounts) -> str:
    estimate, low, high = sized.estimate(signed=True), sized.size.ci_low, sized.size.ci_high
    if low is None or high is None:
        return estimate
    ends = sized.bare(low, signed=True), sized.bare(high, signed=True)
    return w.say("changes.with_interval", estimate=estimate, range=amounts.range_of(w, ends))


def _has_moved(old: float | None, new: float | None) -> bool:
    return old is None or new is None or numbers.steady(old) != numbers.steady(new)


def _pair(w: Writer, old: float | None, new: float | None, digits: int = 4) -> tuple[str, str]:
    """Two values, to enough digits to tell them apart."""
    if old is not None and new is not None and _has_moved(old, new):
        digits = numbers.digits_apart(old, new, digits)
    return w.share(old, digits), w.share(new, digits)


def _coefficients(w: Writer, changes: Changes) -> Table | Paragraph | None:
    if not changes.same_response:
        return None
    shown = [each for each in changes.coefficients if each.change is not None]
    in_both = (each for each in changes.coefficients if each.old is not None and each.new is not None)
    redefined = tuple(_coefficient_name(w, each) for each in in_both if each.change is None)
    not_compared = w.say("changes.redefined", names=redefined, count=len(redefined)) if redefined else ""
    if not shown:
        return Paragraph(not_compared, small=True) if not_compared else None
    cut = ""
    if len(shown) > MOST_ROWS:
        cut = w.say("changes.largest", shown=MOST_ROWS, total=len(shown))
        shown = sorted(shown, key=lambda each: -abs(each.in_std_errors or 0))[:MOST_ROWS]
    columns = [Text("coefficient"), *map(Number, ("before", "after", "change", "in_std_errors"))]
    rows = (_coefficient_row(w, each) for each in shown)
    notes = w.say("changes.coefficients_note"), not_compared, cut
    return w.table(w.say("changes.coefficients_caption"), columns, rows, *notes)


def _coefficient_name(w: Writer, change: CoefficientChange) -> str:
    own = next((each for each in w.results.coefficients if each.name == change.name), None)
    return coefficient_label(w, own) if own else w.names.coefficient(change.name)


def _coefficient_row(w: Writer, each: CoefficientChange) -> list[str]:
    def signed(size: float | None) -> str:
        if size is None:
            return UNDEFINED
        return numbers.signed(w.number(size if _has_moved(each.old, each.new) else 0, 3))

    name = _coefficient_name(w, each)
    return [name, *_pair(w, each.old, each.new), signed(each.change), signed(each.in_std_errors)]


def _new_rows(w: Writer) -> Blocks:
    new_rows = w.results.new_rows
    if new_rows is None or new_rows.bias is None or new_rows.rmse is None:
        return
    yield Heading(w.say("changes.new_rows.title"))
    yield Paragraph(joined(w.say("changes.new_rows.intro"), *_accuracy(w, new_rows)))
    yield minor(w.picture("new_rows"))
    if new_rows.drift is not None:
        score = numbers.number(new_rows.drift, 3, [1])
        verdict = w.say(f"changes.new_rows.{'drifts' if new_rows.has_drifted else 'steady'}", score=score)
        yield Paragraph(joined(w.say("changes.new_rows.method"), verdict))


def _accuracy(w: Writer, new_rows: NewRows) -> Iterator[str]:
    side, gap = gap_of(w, new_rows)
    yield w.say(f"changes.new_rows.{side}", rows=w.rows(new_rows.n), gap=gap)
    if new_rows.n > 1 and new_rows.rmse and w.results.model.response.event is None:
        typical = amounts.of_miss(w, Size(new_rows.rmse, 0, new_rows.rmse))
        yield w.say("changes.new_rows.rmse", rmse=typical.written(new_rows.rmse))
        if new_rows.coverage is not None:
            inside = round(new_rows.coverage * new_rows.n)
            yield w.say("changes.new_rows.coverage", inside=inside, total=new_rows.n)
