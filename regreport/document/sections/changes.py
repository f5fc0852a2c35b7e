"""What differs from an earlier run: inputs, coefficients, conclusions, findings and criteria."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from regreport.document import numbers
from regreport.document.blocks import Bullets, Cell, Paragraph, Table
from regreport.document.sections.criteria import outcome
from regreport.document.writer import UNDEFINED, Blocks, TextWriter, Writer
from regreport.formula.terms import INTERCEPT
from regreport.results.record import Changes, CoefficientChange

MOST_ROWS = 40


def section(w: Writer) -> Blocks:
    if w.results.changes:
        yield from details(w, w.results.changes, w.names.term)


def without_lone_rows(changes: Changes) -> Changes:
    return replace(changes, coefficients=[c for c in changes.coefficients if not c.rests_on_one_row])


def overview(w: TextWriter, changes: Changes, label: Callable[[str], str]) -> Iterator[str]:
    """A few sentences for the first page."""
    differing = {
        "data": changes.data_changed,
        "config": changes.config_changed,
        "software": changes.software_changed,
    }
    inputs = "_".join(name for name, differs in differing.items() if differs) or "nothing"
    yield w.say(f"changes.inputs.{inputs}")
    if not changes.same_response:
        yield w.say("changes.other_response")
    moved = [c for c in without_lone_rows(changes).coefficients if c.in_std_errors and _has_moved(c)]
    if furthest := max(moved, key=lambda c: (c.name != INTERCEPT, abs(c.in_std_errors or 0)), default=None):
        old, new = _pair(w, furthest.old, furthest.new, 3)
        yield w.say(
            "changes.intercept" if furthest.name == INTERCEPT else "changes.furthest",
            name=label(furthest.name),
            count=sum(c.name != INTERCEPT for c in changes.coefficients),
            old=old,
            new=new,
            distance=abs(furthest.in_std_errors or 0),
        )
    flips = {
        "conclusions": len(changes.conclusions),
        "findings": len(changes.findings),
        "criteria": len(changes.criteria),
    }
    yield from (w.say(f"changes.flipped.{key}", count=count) for key, count in flips.items() if count)
    if not any(flips.values()):
        yield w.say("changes.flipped.none" if changes.same_response else "changes.flipped.none_compared")


def details(w: TextWriter, changes: Changes, label: Callable[[str], str] = str) -> Blocks:
    yield Paragraph(" ".join(overview(w, changes, label)))
    yield Bullets([Paragraph(sentence) for sentence in _facts(w, changes)])
    yield _flips(w, changes)
    yield _coefficients(w, changes)
    yield Paragraph(w.say("changes.baseline", fingerprint=changes.baseline_fingerprint), small=True)


def _has_moved(change: CoefficientChange) -> bool:
    """Beyond the rounding that differs from one machine to the next."""
    return change.old is None or change.new is None or f"{change.old:.9g}" != f"{change.new:.9g}"


def _pair(w: TextWriter, old: float | None, new: float | None, digits: int = 4) -> tuple[str, str]:
    """Two values, to enough digits to tell them apart."""
    if old is not None and new is not None and f"{old:.9g}" != f"{new:.9g}":
        digits = numbers.digits_apart(old, new, digits)
    return w.share(old, digits), w.share(new, digits)


def _facts(w: TextWriter, changes: Changes) -> Iterator[str]:
    before, after = changes.rows_used
    yield w.say("changes.rows.same" if before == after else "changes.rows.changed", old=before, new=after)
    old, new = _pair(w, *changes.r_squared, 3)
    form = "not_comparable" if not changes.same_response else "same" if old == new else "changed"
    yield w.say(f"changes.r_squared.{form}", old=old, new=new)
    if changes.config_changed:
        yield w.say("changes.settings", keys=", ".join(changes.config_changed))
    for name, versions in changes.software_changed.items():
        old, new = (version or w.say("changes.absent") for version in versions)
        yield w.say("changes.software", name=name, old=old, new=new)


def _flips(w: TextWriter, changes: Changes) -> Table | None:
    absent = w.say("changes.absent")
    rows: list[list[Cell]] = [
        [
            w.say("changes.kinds.criterion"),
            c.name,
            *(absent if met is None else outcome(w, met) for met in (c.old, c.new)),
        ]
        for c in changes.criteria
    ]
    rows += (
        [
            w.say("changes.kinds.finding"),
            w.finding_name(f.code),
            *(w.mark(level) if level else absent for level in (f.old, f.new)),
        ]
        for f in changes.findings
    )
    rows += (
        [
            w.say("changes.kinds.conclusion"),
            c.name,
            *(w.say(f"changes.signs.{sign}") for sign in (c.old, c.new)),
        ]
        for c in changes.conclusions
    )
    caption, note = w.say("changes.flips_caption"), w.shortlisted(MOST_ROWS, len(rows))
    return w.table(caption, "kind name before after", rows[:MOST_ROWS], note) if rows else None


def _coefficients(w: TextWriter, changes: Changes) -> Table:
    def line(c: CoefficientChange) -> list[str]:
        def signed(size: float | None) -> str:
            return UNDEFINED if size is None else numbers.signed(w.number(size if _has_moved(c) else 0, 3))

        return [c.name, *_pair(w, c.old, c.new), signed(c.change), signed(c.in_std_errors)]

    shown, cut = changes.coefficients, ""
    if len(shown) > MOST_ROWS:
        cut = w.say("changes.largest", shown=MOST_ROWS, total=len(shown))
        shown = sorted(shown, key=lambda c: -abs(c.in_std_errors or 0))[:MOST_ROWS]
    rows = list(map(line, shown))
    notes = w.say("changes.coefficients_note"), w.dash_note("changes.dash", rows), cut
    columns = "coefficient #before #after #change #in_std_errors"
    return w.table(w.say("changes.coefficients_caption"), columns, rows, *notes)
