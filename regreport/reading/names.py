"""Matches the names in a config with a file's headers."""

from collections import defaultdict

from regreport.errors import Refusal, did_you_mean, listing
from regreport.reading.formats.header import is_value
from regreport.reading.grid import Grid
from regreport.reading.table import LONGEST_NAME
from regreport.text import name_key, tidy


class Names:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._by_name = defaultdict(list)
        for position, header in enumerate(grid.headers):
            if header.name:
                self._by_name[name_key(header.name)].append(position)

    def position(self, name: str) -> int:
        """The column spelt just so, else the only one that differs in case, spacing or Unicode form."""
        source, headers, key = self._grid.name, self._grid.headers, name_key(name)
        loose = self._by_name.get(key, [])
        exact = [position for position in loose if headers[position].name == name]
        matches = exact or [position for position in loose if headers[position].name == tidy(name)] or loose
        if not matches:
            raise Refusal(f"{source} has no column '{name[:80]}'. {self._advice(name)}")
        if len(matches) > 1:
            found = listing(f"'{headers[position].name}' (column {position + 1})" for position in matches)
            is_duplicate = len({headers[position].name for position in matches}) == 1
            mend = "Give the duplicates different names." if is_duplicate else "Spell it as the one you mean."
            raise Refusal(f"{source} has more than one column named '{name}': {found}. {mend}")
        return matches[0]

    def usable_position(self, name: str) -> int:
        position = self.position(name)
        header = self._grid.headers[position]
        if header.fault or len(header.name) > LONGEST_NAME:
            fault = header.fault or f"its name is longer than {LONGEST_NAME} characters, the limit."
            raise Refusal(f"{self._grid.name}, column '{name[:80]}': {fault}")
        return position

    def _advice(self, name: str) -> str:
        grid, key = self._grid, name_key(name)
        names = [header.name[:80] for header in grid.headers if header.name]
        taken = f"The names were taken from row {grid.header_index + 1}"
        for index, row in enumerate(grid.top_rows):
            places = [at for at, cell in enumerate(row) if key and name_key(cell) == key]
            if places and grid.header_index <= index < grid.rows_above:
                beneath = [header.name[:80] for header in grid.headers[places[0] :] if header.name]
                choices = [other for other in names if key in name_key(other)] or beneath or names
                return (
                    f"The header has several rows. Choose from: {listing(dict.fromkeys(choices), most=20)}."
                )
            if places:
                mend = f"If that is the header, set data.header_row: {index + 1}."
                return f"{taken}, but this one is in row {index + 1}. {mend}"
        advice = did_you_mean(name, names)
        if grid.top_rows and (len(names) == 1 or any(map(is_value, names))):
            advice += f" {taken}. If that is data or a title, the file has no header: add one."
        is_part_of_a_name = any(key in name_key(other) and len(other.split()) > 1 for other in names)
        if "delimiter" in grid.reading and is_part_of_a_name:
            advice += " If several names were taken for one, set data.delimiter."
        if (encoding := grid.reading.get("encoding")) and not name.isascii():
            advice += (
                f" The file was read as {encoding}; if that garbles it, set data.encoding, such as cp932."
            )
        if any(found.code == "sheet_chosen" for found in grid.repairs):
            advice += f" The sheet '{grid.reading['sheet']}' was read; data.sheet names another."
        return advice
