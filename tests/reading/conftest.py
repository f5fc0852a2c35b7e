import csv
import math
from pathlib import Path

import pytest
from internals import Categories, Data, Variable, Wording, open_source

import regreport
from regreport import Refusal

WORDINGS = [Wording("en"), Wording("ko")]


def worded(repair, wording):
    return wording.say(repair.statement.key, **repair.statement.facts)


class Read:
    """A table as plain lists. Making one also proves that each repair can be put into words."""

    def __init__(self, source, table):
        self.source, self.table = source, table
        self.rows = table.row_numbers.tolist()
        self.codes = [found.code for found in table.repairs]
        self.messages = " ".join(worded(found, WORDINGS[0]) for found in table.repairs)
        for found in table.repairs:
            for wording in WORDINGS:
                assert found.statement.facts.get("column", "") in worded(found, wording)

    def __getitem__(self, name):
        column = self.table.columns[name] if name in self.table.columns else self.table.groupings[name]
        if isinstance(column, Categories):
            return [column.levels[code] if code >= 0 else None for code in column.codes]
        return [None if math.isnan(value) else value for value in column.values.tolist()]

    def again(self, name):
        """That column once more, from the source as it was opened."""
        return self.source.read({name: Variable()})

    def as_dict(self):
        return {name: self[name] for name in self.table.columns}


class Reader:
    def __init__(self, folder: Path):
        self.folder = folder

    def __call__(self, content=None, columns=None, *, name="data.csv", frame=None, by=(), **settings):
        """Reads `columns` (names, or names with their settings; by default all) from `content`."""
        if content is not None:
            (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        data = Data(**settings) if "sql" in settings else Data(path=name, **settings)
        source = open_source(data, self.folder, frame, " ".join(f"`{name}`" for name in columns or ()))
        if not isinstance(columns, dict):
            columns = {column: {} for column in (source.names if columns is None else columns)}
        variables = {column: Variable(**keys) for column, keys in columns.items()}
        groupings = {column: variables.get(column, Variable()) for column in by}
        return Read(source, source.read(variables, groupings, data.id))

    def column(self, cells, *, variable=None, **settings):
        """Reads one column, x, from a tab-separated file."""
        text = "n\tx\n" + "".join(f"r{number}\t{cell}\n" for number, cell in enumerate(cells))
        return self(text, {"x": variable or {}}, **settings)

    def refusal(self, *arguments, **settings):
        with pytest.raises(Refusal) as caught:
            self(*arguments, **settings)
        return str(caught.value)


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


@pytest.fixture
def exported(tmp_path):
    """The rows that `regreport.export` writes, each as a dict. A row's id or number is under ""."""

    def exported(formula, frame=None, also=(), **data):
        path = tmp_path / "exported.csv"
        path.unlink(missing_ok=True)
        regreport.export({"data": data, "model": {"formula": formula}}, path, frame, also)
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return exported
