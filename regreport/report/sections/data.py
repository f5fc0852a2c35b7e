"""Where the rows came from, which were used, and what is in them."""

from regreport.findings import Finding
from regreport.report import numbers
from regreport.report.blocks import Column, Number, Paragraph, Table, Text, minor
from regreport.report.sections.terms import computed_columns
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.data import LostRowsContrast, Spread, VariableSummary

MOST_VARIABLES = 12
MOST_LEVELS = 8
TOLD_BY_A_FINDING = ("missing", "where_undecided", "zero_weight")


def section(w: Writer) -> Blocks:
    results = w.results
    rows = results.rows
    yield _source(w)
    yield from computed_columns(w)
    if len(rows.dropped) > 1 or any(dropped.reason not in TOLD_BY_A_FINDING for dropped in rows.dropped):
        yield _left_out(w)
    if rows.lost_contrasts:
        contrasts = (_contrast(w, contrast) for contrast in rows.lost_contrasts[:MOST_VARIABLES])
        columns = [Text("variable"), Number("kept"), Number("lost"), Number("lost_known")]
        yield minor(w.table(w.say("data.lost.caption"), columns, contrasts, w.say("data.lost.intro")))
    yield from map(w.notice, filter(is_about_data, results.findings))
    yield from _variables(w)


def is_about_data(finding: Finding) -> bool:
    return finding.statement.key.startswith("repairs.") or finding.kind.section == "data"


def _source(w: Writer) -> Paragraph:
    config, rows = w.results.config, w.results.rows
    repeats = ""
    if rows.before_repeating is not None:
        weights = w.names.term(config.model.weights or "")
        repeats = w.say("terms.repeated", listed=rows.before_repeating, weights=weights)
    key = "data.source.some" if rows.dropped else "data.source.all"
    source = w.say(key, source=w.results.provenance.data_name, read=rows.read)
    if config.shows_ids:
        naming = w.say("data.row_names.id", column=str(config.data.id))
    elif "header_row" in w.results.provenance.reading:
        naming = w.say("data.row_names.number")
    else:
        naming = w.say("data.row_names.position")
    return Paragraph(joined(repeats, source, naming))


def _left_out(w: Writer) -> Paragraph:
    """A row counts under the first reason that applies."""
    sentences = []
    for dropped in w.results.rows.dropped:
        column, condition = w.names.term(dropped.column or ""), w.results.config.data.where or ""
        reason = w.say(f"data.dropped.{dropped.reason}", column=column, condition=condition)
        sentences.append(w.say("data.left_out.reason", reason=reason, count=dropped.count))
    return Paragraph("; ".join(sentences) + ".", lead=w.say("data.left_out.lead"))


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
    if measured := [(variable, variable.spread) for variable in variables if variable.spread]:
        yield minor(_numeric_variables(w, measured))
    if categories := [variable for variable in variables if not variable.spread]:
        rows = ([*_naming(w, variable), *_levels(w, variable)] for variable in categories)
        columns = [*_naming_columns(w), Text("reference"), Text("levels")]
        yield minor(w.table(w.say("data.categories.caption"), columns, rows))
    if len(w.results.variables) > MOST_VARIABLES:
        yield w.paragraph("data.more_variables", count=len(w.results.variables) - MOST_VARIABLES)


def _has_labels(w: Writer) -> bool:
    return any(w.names.term(each.name).casefold() != each.name.casefold() for each in w.results.variables)


def _naming_columns(w: Writer) -> list[Column]:
    return [Text("variable"), Text("column")] if _has_labels(w) else [Text("variable")]


def _naming(w: Writer, variable: VariableSummary) -> list[str]:
    label = w.names.with_unit(w.names.term(variable.name), variable.unit)
    if variable.role == "response":
        label = w.say("data.response", variable=label)
    return [label, variable.name] if _has_labels(w) else [label]


def _numeric_variables(w: Writer, measured: list[tuple[VariableSummary, Spread]]) -> Table:
    rows = [[*_naming(w, variable), *_descriptives(w, variable, spread)] for variable, spread in measured]
    columns = [*_naming_columns(w), *map(Number, ("mean", "sd", "minimum", "median", "maximum"))]
    notes = [w.say("data.numbers.note")]
    correlations = w.results.correlations
    if correlations and len(correlations.variables) > 1:
        with_first = dict(zip(correlations.variables[1:], correlations.matrix[0][1:], strict=True))
        for row, (variable, _) in zip(rows, measured, strict=True):
            row.append(_correlation(w, with_first[variable.name]) if variable.name in with_first else "")
        columns.append(Number("r"))
        notes.append(w.say("data.correlation.with_first", first=w.names.term(correlations.variables[0])))
    if w.results.model.weights:
        notes.append(w.say("data.numbers.unweighted"))
    for variable, _ in measured:
        if variable.origin:
            notes.append(w.say("data.numbers.date", variable=variable.label, origin=variable.origin))
    return w.table(w.say("data.numbers.caption"), columns, rows, *notes)


def _descriptives(w: Writer, variable: VariableSummary, spread: Spread) -> list[str]:
    places = (spread.mean, spread.minimum, spread.median, spread.maximum)
    mean, *rest = (w.names.described(variable.name, value) for value in places)
    return [mean, w.number(spread.sd), *rest]


def _levels(w: Writer, variable: VariableSummary) -> list[str]:
    counts = [f"{level} ({count:,})" for level, count in variable.level_counts.items()]
    listed = ", ".join(counts[:MOST_LEVELS])
    if len(counts) > MOST_LEVELS:
        listed = w.say("common.list.cut", first=listed, count=len(counts) - MOST_LEVELS)
    return [next(iter(variable.level_counts), ""), listed]


def _correlation(w: Writer, r: float | None) -> str:
    """To three decimals, so that the rounding noise of a balanced design reads 0."""
    if r is None or abs(r) > 0.999:
        return w.share(r)
    return f"{r:z.3f}".replace("-", numbers.MINUS)
