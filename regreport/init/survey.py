"""Reads every column of a file. Where the reader has a doubt, it guesses, and keeps the reason."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from regreport.config.document import yaml_text
from regreport.config.placement import settings_named
from regreport.config.settings import Data, Variable
from regreport.errors import Refusal, did_you_mean, listing
from regreport.formula.evaluate import iso_date
from regreport.model.plan import has_column
from regreport.model.values import is_missing
from regreport.reading import Source, open_source
from regreport.reading.cells.spelling import SPREADSHEET_ERROR
from regreport.reading.grid import SeveralSheets
from regreport.reading.table import Categories, Column, Numbers

_FIRST_GUESSES = {"totals": "drop", "decimal": "."}
_KEYS_OF_LAYOUT = ("header_row", "first_row", "last_row", "encoding", "delimiter")
MOST_STRAY_TEXTS = 20  # different ones in a column of numbers


@dataclass
class Survey:
    """What reading the file showed."""

    source: Source
    settings: dict[str, str]  # under data
    doubts: dict[str, str]  # why a setting had to be guessed
    columns: dict[str, Column] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)  # of the columns that could not be read
    type_in_doubt: set[str] = field(default_factory=set)
    percentages: set[str] = field(default_factory=set)  # the columns that a sheet shows as such

    def description(self, name: str) -> str:
        if name in self.faults:
            return "cannot be read yet"
        column = self.columns[name]
        known = ~is_missing(column)
        if isinstance(column, Categories):
            text = listing(level[:15] for level in column.levels)
        elif column.unreadable and not has_only_stray_words(column):
            example = max(column.unreadable.values(), key=_has_digit)
            return f"has cells that cannot be read, such as '{example[:30]}'"
        elif known.any():
            ends = (float(end(column.values)) for end in (np.nanmin, np.nanmax))
            sign = "%" if name in self.percentages else ""
            text = " to ".join(iso_date(end) if column.is_date else f"{end:.7g}{sign}" for end in ends)
        else:
            return "empty"
        return text if known.all() else f"{text}; {np.count_nonzero(~known):,} missing"


def has_only_stray_words(column: Numbers) -> bool:
    """Its unreadable cells are such as - or tbc, which give no amount, and not such as <0.5."""
    texts = set(column.unreadable.values())
    return len(texts) <= MOST_STRAY_TEXTS and not any(map(_has_digit, texts))


def _has_digit(text: str) -> bool:
    return not SPREADSHEET_ERROR.fullmatch(text) and any(map(str.isdigit, text))


def survey_of(
    data: Path, sheet: str | None, wanted: Sequence[str], ask_for_sheet: Callable[[list[str]], str] | None
) -> Survey:
    """Of several sheets it takes the one with the `wanted` columns, or else asks, or else guesses."""
    settings = {"path": data.name} | ({"sheet": sheet} if sheet else {})
    doubts: dict[str, str] = {}
    while True:
        try:
            return _read_columns(
                Survey(open_source(Data.model_validate(settings), data.parent), settings, doubts)
            )
        except SeveralSheets as choice:
            sheets = _sheets_with(wanted, data, choice.sheets)
            settings["sheet"] = ask_for_sheet(sheets) if ask_for_sheet and sheets[1:] else sheets[0]
            if sheets[1:] and not ask_for_sheet:
                doubts["sheet"] = f"The sheets that could be meant are {listing(sheets, most=20)}."
        except Refusal as refusal:
            if not (key := _open_question(refusal)):
                raise _with_config_by_hand(refusal, data) from refusal
            settings[key], doubts[key] = _FIRST_GUESSES[key], str(refusal)


def _sheets_with(wanted: Sequence[str], data: Path, sheets: list[str]) -> list[str]:
    if not wanted:
        return sheets
    sources = {}
    for sheet in sheets:
        with suppress(Refusal):
            sources[sheet] = open_source(Data(path=data.name, sheet=sheet), data.parent)
    for name in wanted:
        if sources and not any(has_column(source, name) for source in sources.values()):
            names = [each for source in sources.values() for each in source.names]
            raise Refusal(f"No sheet of {data.name} has a column '{name}'. {did_you_mean(name, names)}")
    counts = {sheet: sum(has_column(source, name) for name in wanted) for sheet, source in sources.items()}
    return [sheet for sheet, count in counts.items() if count == max(counts.values())] or sheets


def _with_config_by_hand(refusal: Refusal, data: Path) -> Refusal:
    """Advice to set a key is of no use without a config to set it in."""
    named: dict[str, str] = {}
    for (*_, key), value in settings_named(str(refusal)):
        if key in _KEYS_OF_LAYOUT:
            named.setdefault(key, value)
    if not named:
        return refusal
    lines = [
        f"{refusal}\n",
        "Keys go in a config. Save these lines beside the data, in a file that ends in .yaml, and run that.",
        "Keep the keys that you need, and change any word in CAPITALS.",
        "data:",
        *(f"  {key}: {value}" for key, value in {"path": yaml_text(data.name), **named}.items()),
        "model:",
        "  formula: RESPONSE ~ PREDICTOR",
    ]
    return Refusal("\n".join(lines), refusal.key)


def _open_question(refusal: Refusal) -> str | None:
    return next((key for key in _FIRST_GUESSES if refusal.key == ("data", key)), None)


def _read_columns(survey: Survey) -> Survey:
    source = survey.source
    try:
        table = source.read(dict.fromkeys(source.names, Variable()))
    except Refusal:
        unsearched = source.keeping_totals()  # or each column's reading would search all the others
        survey.faults = {name: fault for name in source.names if (fault := _fault(unsearched, name))}
        table = source.read({name: Variable() for name in source.names if name not in survey.faults})
    fractions = (found for found in table.repairs if found.code == "stored_fractions")
    survey.percentages = {str(found.statement.facts["column"]) for found in fractions}
    if survey.percentages:
        units = {name: "%" if name in survey.percentages else None for name in table.columns}
        table = source.read({name: Variable(unit=unit) for name, unit in units.items()})
    survey.columns = {name: _without_suspects(column) for name, column in table.columns.items()}
    advised = (found for found in table.repairs if found.kind.doubts_type)
    survey.type_in_doubt = {str(found.statement.facts["column"]) for found in advised}
    return survey


def _without_suspects(column: Column) -> Column:
    if not isinstance(column, Numbers) or not column.suspects:
        return column
    return replace(column, values=np.where(np.isin(column.values, column.suspects), np.nan, column.values))


def _fault(source: Source, name: str) -> str | None:
    try:
        source.read({name: Variable()})
    except Refusal as refusal:
        return None if _open_question(refusal) else str(refusal)
    return None
