"""Matches the names in a config with a file's headers."""

from collections import defaultdict

from regreport.errors import Refusal, did_you_mean, listing
from regreport.reading.grid import Grid, as_text
from regreport.reading.text import name_key, tidy


class Names:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._names = {position: header.name for position, header in enumerate(grid.headers) if header.name}
        self._by_key = defaultdict(list)
        for position, name in self._names.items():
            self._by_key[name_key(name)].append(position)

    def position(self, name: str) -> int:
        """The column spelt just so, else the only one that differs in case, spacing or Unicode form."""
        loose = self._by_key.get(name_key(name), [])
        matches = [position for position in loose if self._names[position] == tidy(name)] or loose
        if len(matches) == 1:
            return matches[0]
        if not matches:
            hint = self._other_header_row(name) or did_you_mean(name, self._names.values())
            raise Refusal(f"{self._grid.name} has no column '{name}'. {hint}{self._other_encoding(name)}")
        found = listing(f"'{self._names[position]}' (column {position + 1})" for position in matches)
        is_duplicate = len({self._names[position] for position in matches}) == 1
        mend = "Give the duplicates different names." if is_duplicate else "Spell it as the one you mean."
        raise Refusal(f"{self._grid.name} has more than one column named '{name}': {found}. {mend}")

    def _other_header_row(self, name: str) -> str | None:
        key = name_key(name)
        for number, row in enumerate(self._grid.top_rows, 1):
            if key and key in (name_key(as_text(cell)) for cell in row):
                return (
                    f"The names were taken from row {self._grid.reading['header_row']}, but this one is in "
                    f"row {number}. If that is the header, set data.header_row: {number}."
                )
        return None

    def _other_encoding(self, name: str) -> str:
        if name.isascii() or not (encoding := self._grid.reading.get("encoding")):
            return ""
        return f" The file was read as {encoding}; if its names look garbled, set data.encoding."
