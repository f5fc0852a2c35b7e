"""The predictors in the coming periods: the time, what `predict` gives, and what follows from those."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from regreport.arrays import Integers
from regreport.column_roles.names import is_named_as_part_of_time
from regreport.errors import Refusal, did_you_mean, listing
from regreport.features.forecast.timeline import Timeline, time_at
from regreport.features.prediction.rows import refuse_other_unit
from regreport.formula.definitions import over_time, with_inputs
from regreport.formula.evaluate import matching_level
from regreport.formula.syntax import names_in
from regreport.model.computed import table_with_computed
from regreport.model.exclusions import excluded_rows
from regreport.model.plan import Plan
from regreport.model.study import Study
from regreport.model.time_order import times_of
from regreport.model.values import is_missing, place, refuse_bad_cells, refuse_missing_codes
from regreport.reading.table import Categories, Column, DataTable, Numbers, joined


def fed_back(plan: Plan) -> list[str]:
    """The predictors that are made from the response in other periods."""
    own, lagged = _response_columns(plan), over_time(plan.computed)
    predictors = (name for name in plan.formula.predictors if name in lagged)
    return [name for name in predictors if own.intersection(with_inputs(plan.computed, [name]))]


def given_predictors(plan: Plan, given: DataTable | None) -> list[str]:
    """Those that are given for the coming periods, or are computed from any that are."""
    names = set(_given_names(plan, given))
    return [
        name for name in plan.formula.predictors if names.intersection(with_inputs(plan.computed, [name]))
    ]


def _given_names(plan: Plan, given: DataTable | None) -> list[str]:
    ignored = {plan.order_by, *_response_columns(plan)}
    return [name for name in given.columns if name not in ignored] if given else []


def _response_columns(plan: Plan) -> set[str]:
    inputs = with_inputs(plan.computed, names_in(plan.formula.response))
    return set(inputs) - set(plan.formula.predictors)


def coming_rows(
    study: Study, used: DataTable, whole: DataTable, timeline: Timeline, given: DataTable | None
) -> DataTable:
    """Like the rows in use. Only a lag of the response may be missing, where it reaches a coming period."""
    plan = study.plan
    known = {timeline.name: timeline.coming} | _given_columns(study, timeline, given)
    known = _calendar_columns(plan, used, timeline) | known
    needed = with_inputs(plan.computed, [timeline.name, *plan.formula.predictors], known)
    definitions = {name: node for name, node in plan.computed.items() if name in needed and name not in known}
    inputs = [name for name in needed if name not in definitions]

    history = _history(plan, used, whole) if over_time(definitions) else used.take(slice(0, 0))
    pairs = {name: _on_same_levels(history.columns[name], known.get(name), timeline.count) for name in inputs}
    row_numbers = whole.row_numbers.max() + np.arange(1, timeline.count + 1)
    past = DataTable(whole.origin, history.row_numbers, {name: pair[0] for name, pair in pairs.items()})
    coming = DataTable(whole.origin, row_numbers, {name: pair[1] for name, pair in pairs.items()})
    table = table_with_computed(_of_one_series(plan), definitions, joined([past, coming]))
    table = table.take(slice(len(past), None))

    _refuse_unknown_values(plan, timeline, table, known)
    columns = {name: _on_fitted_levels(study, timeline, name, table) for name in plan.formula.predictors}
    return replace(table, columns=columns)


def _calendar_columns(plan: Plan, used: DataTable, timeline: Timeline) -> dict[str, Column]:
    """The file's own columns for the month, the year or a count of the periods, which go on as they went."""
    inputs = set(with_inputs(plan.computed, plan.formula.predictors)) - {
        *plan.computed,
        *_response_columns(plan),
    }
    continued = {
        name: timeline.continued(used.columns[name]) for name in inputs if is_named_as_part_of_time(name)
    }
    return {name: column for name, column in continued.items() if column}


def _given_columns(study: Study, timeline: Timeline, given: DataTable | None) -> dict[str, Column]:
    names = _given_names(study.plan, given)
    if not given or not names:
        return {}
    rows = _rows_by_period(timeline, given)
    is_wanted = np.isin(np.arange(len(given)), rows)
    for name in names:
        refuse_bad_cells(given, name, is_wanted)
        refuse_missing_codes(given, name, is_wanted)
        refuse_other_unit(given, name, study)
    return {name: _at_rows(given.columns[name], rows) for name in names}


def _rows_by_period(timeline: Timeline, given: DataTable) -> Integers:
    """By their times; without those in their order, where a single row holds throughout. −1 for none."""
    if timeline.name not in given.columns:
        if len(given) not in (1, timeline.count):
            raise Refusal(
                f"{given.origin.name} has {len(given):,} rows for {timeline.count:,} periods. Give a row for "
                f"each period, or one for all, or say in '{timeline.name}' which period each is for."
            )
        return np.arange(timeline.count) % len(given)
    refuse_bad_cells(given, timeline.name, np.ones(len(given), dtype=bool))
    places, rows = timeline.places_of(given.columns[timeline.name]), np.full(timeline.count, -1)
    for row in np.flatnonzero(places >= 0).tolist():
        if rows[places[row]] >= 0:
            raise Refusal(
                f"{place(given, row)}: {_period(timeline, places[row])} is in row "
                f"{given.row_numbers[rows[places[row]]]} too. Keep one row for each period."
            )
        rows[places[row]] = row
    return rows


def _at_rows(column: Column, rows: Integers) -> Column:
    """Missing at −1."""
    if isinstance(column, Categories):
        return replace(column, codes=np.concatenate([column.codes, [-1]])[rows])
    shifts = None if column.shifts is None else np.append(column.shifts, 0)[rows]
    return replace(column, values=np.append(column.values, np.nan)[rows], unreadable={}, shifts=shifts)


def _history(plan: Plan, used: DataTable, whole: DataTable) -> DataTable:
    """The rows that a lag can reach: as in the fit, those that data.where leaves out too."""
    times = times_of(whole, str(plan.order_by))
    is_reached = (times <= times[whole.row_numbers == used.row_numbers[-1]][0]) & ~excluded_rows(plan, whole)
    if plan.unit:
        is_reached &= whole.groupings[plan.unit].codes == used.groupings[plan.unit].codes[-1]
    return whole.take(np.flatnonzero(is_reached))


def _of_one_series(plan: Plan) -> Plan:
    """For a table from which other units and excluded rows are already gone."""
    data = plan.config.data.model_copy(update={"exclude": []})
    return replace(plan, unit=None, config=plan.config.model_copy(update={"data": data}))


def _on_same_levels(past: Column, coming: Column | None, count: int) -> tuple[Column, Column]:
    """So that the two can be joined."""
    coming = coming or _at_rows(past, np.full(count, -1))
    if isinstance(past, Numbers):
        assert isinstance(coming, Numbers)
        lacks_zone = past.shifts is not None and coming.shifts is None
        return past, replace(coming, shifts=np.zeros(count, dtype=int)) if lacks_zone else coming
    assert isinstance(coming, Categories)
    meant = [matching_level(level, past.levels, None) or level for level in coming.levels]
    codes = {level: code for code, level in enumerate(dict.fromkeys([*past.levels, *meant]))}
    recoded = np.array([*map(codes.__getitem__, meant), -1])[coming.codes]
    return replace(past, levels=tuple(codes)), Categories(recoded, tuple(codes))


def _refuse_unknown_values(plan: Plan, timeline: Timeline, table: DataTable, known: Iterable[str]) -> None:
    own = fed_back(plan)
    unknown = [
        name for name in plan.formula.predictors if name not in own and is_missing(table.columns[name]).any()
    ]
    if not unknown:
        return
    sources = [name for name in with_inputs(plan.computed, unknown, set(known)) if name not in plan.computed]
    if lacking := [name for name in sources if name not in known]:
        first, last = (_time(timeline, row) for row in (0, -1))
        raise Refusal(
            f"A forecast needs the coming values of {listing(lacking)}, from {timeline.name} = {first} to "
            f"{last}. Give them in predict.rows, or in a file under predict.path, with a row for each "
            "period. Or leave them out of the formula: whatever is computed from "
            f"'{timeline.name}' continues by itself."
        )
    row = int(is_missing(table.columns[unknown[0]]).argmax())
    raise Refusal(
        f"There is no value of {unknown[0]} for {_period(timeline, row)}. The forecast needs one for each "
        f"period after the last row in use, from {_time(timeline, 0)} to {_time(timeline, -1)}."
    )


def _on_fitted_levels(study: Study, timeline: Timeline, name: str, table: DataTable) -> Column:
    fitted, column = study.sample.table.columns[name], table.columns[name]
    if not isinstance(fitted, Categories):
        return column
    _, column = _on_same_levels(fitted, column, len(table))
    assert isinstance(column, Categories)
    if (is_new := column.codes >= len(fitted.levels)).any():
        row = int(is_new.argmax())
        raise unseen_level(timeline, row, name, column.levels[column.codes[row]], fitted.levels)
    return replace(column, levels=fitted.levels)


def unseen_level(timeline: Timeline, row: int, name: str, level: str, levels: Iterable[str]) -> Refusal:
    return Refusal(
        f"For {_period(timeline, row)}, {name} is '{level}', which no row in use has, so the history says "
        f"nothing of it. {did_you_mean(level, levels)}"
    )


def _period(timeline: Timeline, row: int) -> str:
    return f"{timeline.name} = {_time(timeline, row)}"


def _time(timeline: Timeline, row: int) -> str:
    return str(time_at(timeline.coming, row)).removesuffix(".0")
