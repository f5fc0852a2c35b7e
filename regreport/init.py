"""`regreport init`: a commented config for a data file, which runs as written."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from regreport.arrays import Booleans
from regreport.column_roles import counts_rows, is_named_as_response
from regreport.config.document import yaml_text
from regreport.config.settings import Data, Variable
from regreport.errors import Refusal, listing, printable
from regreport.formula.evaluate import iso_date
from regreport.formula.syntax import Name, spell
from regreport.model.values import is_missing, kind_of
from regreport.publish import new_file
from regreport.reading import Source, open_source
from regreport.reading.grid import SeveralSheets
from regreport.reading.table import Categories, Column, Numbers

_FIRST_GUESSES = {"totals": "drop", "decimal": "."}
_MOST_PREDICTORS = 8
_MOST_LEVELS = 12
_ROWS_PER_COEFFICIENT = 3

_OPTIONS = """\
  # covariance: classical    # left out, standard errors are chosen by what the data shows

# language: ko
# criteria:                  # a criterion that fails makes the exit status 1
#   - {name: Fit, require: r_squared >= 0.8}
"""


@dataclass
class _Survey:
    """What reading the file showed."""

    settings: dict[str, str]
    questions: dict[str, str] = field(default_factory=dict)  # why a setting had to be guessed
    names: tuple[str, ...] = ()
    columns: dict[str, Column] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    type_in_doubt: set[str] = field(default_factory=set)


def write_starter_config(data: Path) -> Path:
    """Writes the config beside the data, and never over another file."""
    data = data.resolve() if data.name in ("", "..") else data
    text = "\n".join(_lines(_survey(data))) + "\n"
    path = Path(str(data).removesuffix(".gz")).with_suffix(".yaml")
    with new_file(path) as file:
        file.write(text)
    return path


def _survey(data: Path) -> _Survey:
    survey = _Survey({"path": data.name})
    while True:
        try:
            _read_columns(open_source(Data.model_validate(survey.settings), data.parent), survey)
            return survey
        except SeveralSheets as choice:
            survey.settings["sheet"], survey.questions["sheet"] = choice.sheets[0], str(choice)
        except Refusal as refusal:
            if not (key := _open_question(refusal)):
                raise _with_config_by_hand(refusal, data) from refusal
            survey.settings[key], survey.questions[key] = _FIRST_GUESSES[key], str(refusal)


def _with_config_by_hand(refusal: Refusal, data: Path) -> Refusal:
    """Advice to set a key is of no use without a config to set it in."""
    if not re.search(r"data\.(?:\w+_row|encoding|delimiter)", str(refusal)):
        return refusal
    config = f"{{data: {{path: {yaml_text(data.name)}}}, model: {{formula: RESPONSE ~ PREDICTOR}}}}"
    return Refusal(f"{refusal} Keys go in a config, which you can start by hand: {config}", refusal.key)


def _open_question(refusal: Refusal) -> str | None:
    return next((key for key in _FIRST_GUESSES if refusal.key == ("data", key)), None)


def _read_columns(source: Source, survey: _Survey) -> None:
    survey.names, survey.faults = source.names, {}
    try:
        table = source.read(dict.fromkeys(source.names, Variable()))
    except Refusal:
        unsearched = source.keeping_totals()  # or each column's reading would search all the others
        survey.faults = {name: fault for name in source.names if (fault := _fault(unsearched, name))}
        table = source.read({name: Variable() for name in source.names if name not in survey.faults})
    survey.columns = {name: _without_suspects(column) for name, column in table.columns.items()}
    advised = (found for found in table.repairs if found.kind.doubts_type)
    survey.type_in_doubt = {str(found.statement.facts["column"]) for found in advised}


def _without_suspects(column: Column) -> Column:
    if isinstance(column, Categories) or not column.suspects:
        return column
    return replace(column, values=np.where(np.isin(column.values, column.suspects), np.nan, column.values))


def _fault(source: Source, name: str) -> str | None:
    try:
        source.read({name: Variable()})
    except Refusal as refusal:
        return None if _open_question(refusal) else str(refusal)
    return None


def _lines(survey: _Survey) -> Iterator[str]:
    yield "# A starter config. Check the formula, then give this file to `regreport run`."
    yield ""
    yield f"title: {yaml_text(survey.settings['path'].split('.')[0] or 'Regression')}"
    yield ""
    yield "data:"
    for key, value in survey.settings.items():
        if key in survey.questions:
            yield from _comment(f"CHECK THIS GUESS. {survey.questions[key]}")
        yield f"  {key}: {yaml_text(value)}"
    yield "  # id: COLUMN               # names rows in the report"
    yield "  # order_by: COLUMN         # time order; turns on the checks for serial correlation"
    yield ""
    yield "variables:                   # each may also have a label and a unit, for sentences and plots"
    for name in survey.names:
        yield from _variable_lines(name, survey)
    yield ""
    yield "model:"
    yield "  # A first guess. What is to be explained goes left of ~, and what may explain it goes right."
    yield f"  formula: {yaml_text(_formula(survey))}"
    yield _OPTIONS.rstrip()


def _comment(text: str) -> list[str]:
    return textwrap.wrap(printable(text), 100, initial_indent="  # ", subsequent_indent="  # ")


def _variable_lines(name: str, survey: _Survey) -> list[str]:
    if name in survey.faults:
        return _comment(f"Not usable yet. {survey.faults[name]}")
    column = survey.columns[name]
    kind = kind_of(column)
    if name in survey.type_in_doubt:
        return _comment(f"{yaml_text(name)}: {{type: {kind}}}  Choose: it may be a category.")
    if isinstance(column, Numbers) and column.suspects:
        codes = ", ".join(f"{code:.7g}" for code in column.suspects)
        doubt = _comment("CHECK THIS GUESS. These look like codes for a missing value. If not, write [].")
        return [*doubt, f"  {yaml_text(name)}: {{type: {kind}, missing: [{codes}]}}"]
    entry = f"  {yaml_text(name)}: {{type: {kind}}}"
    return [f"{entry:<27}{_comment(_description(column))[0]}"]


def _description(column: Column) -> str:
    known = _known(column)
    if isinstance(column, Categories):
        text = listing(level[:15] for level in column.levels)
    elif column.unreadable:
        return f"has cells that cannot be read, such as '{next(iter(column.unreadable.values()))[:30]}'"
    elif known.any():
        ends = (float(end(column.values[known])) for end in (np.min, np.max))
        text = " to ".join(iso_date(end) if column.is_date else f"{end:g}" for end in ends)
    else:
        return "empty"
    return text if known.all() else f"{text}; {np.count_nonzero(~known):,} missing"


def _known(column: Column) -> Booleans:
    return ~is_missing(column)


def _formula(survey: _Survey) -> str:
    usable = {name: column for name, column in survey.columns.items() if _is_usable(name, column)}
    response = _response(usable, survey)
    predictors = _predictors(usable.pop(response), usable)
    if not predictors:
        raise _no_model(survey, f"has too few rows or usable columns to explain '{response}' with")
    return f"{spell(Name(response))} ~ {' + '.join(spell(Name(name)) for name in predictors)}"


def _predictors(response: Column, candidates: Mapping[str, Column]) -> list[str]:
    """The first need only be possible to fit. Each further one must cost few rows, and leave enough."""
    rows, coefficients = _known(response), 1
    chosen: dict[str, Column] = {}
    for name in sorted(candidates, key=lambda name: _is_row_counter(candidates[name])):
        column = candidates[name]
        rows_left = rows & _known(column)
        added = len(column.levels) - 1 if isinstance(column, Categories) else 1
        if chosen:
            fewest_rows = max(_ROWS_PER_COEFFICIENT * (coefficients + added), 0.8 * rows.sum())
            is_welcome = rows_left.sum() >= fewest_rows and not _is_row_counter(column)
        else:
            is_welcome = rows_left.sum() > coefficients + added
        if is_welcome and all(_varies(each, rows_left) for each in (response, column, *chosen.values())):
            chosen[name] = column
            rows, coefficients = rows_left, coefficients + added
        if len(chosen) == _MOST_PREDICTORS:
            break
    return list(chosen)


def _response(usable: Mapping[str, Column], survey: _Survey) -> str:
    """By preference one named like a response; else the last measurement that is mostly there."""
    numbers = {name: c for name, c in usable.items() if isinstance(c, Numbers) and not c.is_date}
    if not numbers:
        raise _no_model(survey, "has no column of numbers that vary, which a regression needs")

    def merit(name: str) -> tuple[bool, ...]:
        column = numbers[name]
        is_measured = len(np.unique(column.values[:1000])) > 3 and name not in survey.type_in_doubt
        is_full = bool(_known(column).mean() > 0.8)
        return is_named_as_response(name), not _is_row_counter(column), is_full, is_measured

    return max(reversed(numbers), key=merit)


def _no_model(survey: _Survey, problem: str) -> Refusal:
    unreadable = (
        f"Column '{name}' {_description(column)}: correct them, or list them under data.missing."
        for name, column in survey.columns.items()
        if isinstance(column, Numbers) and column.unreadable
    )
    causes = [*survey.faults.values(), *unreadable]
    return Refusal(" ".join([f"{survey.settings['path']} {problem}.", *causes[:3]]))


def _is_usable(name: str, column: Column) -> bool:
    if "`" in name or name == "." or not _varies(column, _known(column)):
        return False
    if isinstance(column, Categories):
        return len(column.levels) <= min(_MOST_LEVELS, _known(column).sum() / 2)
    return not column.unreadable and not np.isinf(column.values).any()


def _varies(column: Column, rows: Booleans) -> bool:
    values = (column.codes if isinstance(column, Categories) else column.values)[rows]
    return bool(len(values) and values.min() != values.max())


def _is_row_counter(column: Column) -> bool:
    if isinstance(column, Categories) or column.is_date:
        return False
    return counts_rows(column.values)
