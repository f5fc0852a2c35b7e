"""Section 2: where the rows came from, which were used, and what is in them."""

from regreport.document import numbers
from regreport.document.blocks import Heading, Paragraph, Table
from regreport.document.writer import Blocks, Writer
from regreport.findings import Finding
from regreport.results.data import Correlations, Dropped, LostRowsContrast, Spread, VariableSummary

MOST_VARIABLES = 60
MOST_LEVELS = 8
MOST_IN_MATRIX = 7
ABOUT_ROWS = (
    "missing_rows",
    "where_undecided",
    "zero_weight",
    "unmatched_label",
    "unused_levels",
    "date_as_days",
)


def section(w: Writer) -> Blocks:
    results = w.results
    rows = results.rows
    key = "data.source.some" if rows.dropped else "data.source.all"
    if results.config.shows_ids:
        naming = w.say("data.row_names.id", column=str(results.config.data.id))
    else:
        naming = w.say("data.row_names.number")
    yield Paragraph(f"{w.say(key, source=results.provenance.data_name, read=rows.read)} {naming}")
    if rows.dropped:
        yield _row_account(w)
    if rows.lost_contrasts:
        yield w.paragraph("data.lost.intro")
        contrasts = (_contrast(w, contrast) for contrast in rows.lost_contrasts[:MOST_VARIABLES])
        yield w.table(w.say("data.lost.caption"), "variable #kept #lost #lost_known", contrasts)
    yield from map(w.notice, filter(is_about_data, results.findings))
    yield from _variables(w)
    if results.correlations and len(results.correlations.variables) > 1:
        yield from _correlations(w, results.correlations)


def is_about_data(finding: Finding) -> bool:
    return finding.statement.key.startswith("repairs.") or finding.code in ABOUT_ROWS


def _row_account(w: Writer) -> Table:
    rows = w.results.rows

    def line(label: str, count: int) -> list[str]:
        return [label, f"{count:,}", numbers.percent(count / rows.read)]

    def reason(dropped: Dropped) -> str:
        column, condition = w.names.term(dropped.column or ""), w.results.config.data.where or ""
        return w.say(f"data.dropped.{dropped.reason}", column=column, condition=condition)

    lines = [
        line(w.say("data.read"), rows.read),
        *(line(reason(dropped), dropped.count) for dropped in rows.dropped),
        line(w.say("data.used"), rows.used),
    ]
    return w.table(w.say("data.account"), "row_group #count #share_read", lines, w.say("data.counted_once"))


def _contrast(w: Writer, contrast: LostRowsContrast) -> list[str]:
    label, pair = w.names.term(contrast.variable), (contrast.kept, contrast.lost)
    if contrast.level is None:
        measured = w.say("data.lost.mean", variable=w.names.with_unit(label, w.names.unit(contrast.variable)))
        values = [w.names.described(contrast.variable, value, 3) for value in pair]
    else:
        measured = w.say("data.lost.share", variable=label, level=contrast.level)
        values = [numbers.percent(value) for value in pair]
    return [measured, *values, f"{contrast.lost_count:,}"]


def _variables(w: Writer) -> Blocks:
    variables = w.results.variables[:MOST_VARIABLES]
    has_labels = any(variable.label.casefold() != variable.name.casefold() for variable in variables)
    naming = "variable column" if has_labels else "variable"

    def named(variable: VariableSummary, cells: list[str]) -> list[str]:
        label = w.names.with_unit(variable.label, variable.unit)
        return [label, variable.name, *cells] if has_labels else [label, *cells]

    if measured := [named(v, _descriptives(w, v, v.spread)) for v in variables if v.spread]:
        notes = [w.say("data.numbers.note")]
        if w.results.model.weights:
            notes.append(w.say("data.numbers.unweighted"))
        notes += [
            w.say("data.numbers.date", variable=v.label, origin=v.origin) for v in variables if v.origin
        ]
        columns = f"{naming} role #mean #sd #minimum #median #maximum"
        yield w.table(w.say("data.numbers.caption"), columns, measured, " ".join(notes))
    if labelled := [named(v, _levels(w, v)) for v in variables if not v.spread]:
        yield w.table(w.say("data.categories.caption"), f"{naming} #level_count reference levels", labelled)
    if len(w.results.variables) > MOST_VARIABLES:
        yield w.paragraph("data.more_variables", count=len(w.results.variables) - MOST_VARIABLES)


def _descriptives(w: Writer, variable: VariableSummary, spread: Spread) -> list[str]:
    places = (spread.mean, spread.minimum, spread.median, spread.maximum)
    mean, *rest = (w.names.described(variable.name, value) for value in places)
    return [w.say(f"data.role.{variable.role}"), mean, w.number(spread.sd), *rest]


def _levels(w: Writer, variable: VariableSummary) -> list[str]:
    counts = [f"{level} ({count:,})" for level, count in variable.level_counts.items()]
    listed = ", ".join(counts[:MOST_LEVELS])
    if len(counts) > MOST_LEVELS:
        listed = w.say("common.list.cut", first=listed, count=len(counts) - MOST_LEVELS)
    return [f"{len(counts):,}", next(iter(variable.level_counts), ""), listed]


def _correlations(w: Writer, correlations: Correlations) -> Blocks:
    labels, matrix = [w.names.term(name) for name in correlations.variables], correlations.matrix
    if len(labels) == 2:
        if matrix[0][1] is not None:
            pair = w.say("data.correlation.pair", first=labels[0], second=labels[1], r=matrix[0][1])
            yield Paragraph(f"{pair} {w.say('data.correlation.scale')}")
        return
    yield Heading(w.say("data.correlation.title"))
    yield Paragraph(f"{w.say('data.correlation.scale')} {w.say('data.correlation.pairwise')}")
    width = len(labels) - 1 if len(labels) <= MOST_IN_MATRIX else 1
    rows = [
        [label, *(_correlation(w, r) if column < row else "" for column, r in enumerate(matrix[row][:width]))]
        for row, label in enumerate(labels[:MOST_VARIABLES])
    ]
    head = [w.say("common.columns.variable"), *labels[:width]]
    yield Table(w.say("data.correlation.caption"), head, rows[1:], "l" + "r" * width)


def _correlation(w: Writer, r: float | None) -> str:
    """To three decimals, so that the rounding noise of a balanced design reads 0."""
    if r is None or abs(r) > 0.999:
        return w.share(r)
    return f"{round(r, 3) + 0.0:.3f}".replace("-", numbers.MINUS)
