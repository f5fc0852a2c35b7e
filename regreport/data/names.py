"""Matches the names in a config with a file's headers."""

from regreport.data.grid import Grid, as_text
from regreport.data.text import name_key, tidy
from regreport.errors import Refusal, did_you_mean, listing


def position_of(name: str, grid: Grid) -> int:
    names = {position: header.name for position, header in enumerate(grid.headers) if header.name}
    exact, loose = tidy(name), name_key(name)
    matches = [position for position, header in names.items() if header == exact] or [
        position for position, header in names.items() if name_key(header) == loose
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        found = listing(f"'{names[position]}' (column {position + 1})" for position in matches)
        is_duplicate = len({names[position] for position in matches}) == 1
        mend = (
            "Give the duplicates different names." if is_duplicate else "Spell it as the one that is meant."
        )
        raise Refusal(f"{grid.name} has more than one column named '{name}': {found}. {mend}")
    hint = _other_header_row(loose, grid) or did_you_mean(name, names.values())
    raise Refusal(f"{grid.name} has no column '{name}'. {hint}".strip())


def _other_header_row(key: str, grid: Grid) -> str | None:
    for number, row in enumerate(grid.top_rows, 1):
        if key and key in (name_key(as_text(cell)) for cell in row):
            return (
                f"The names were taken from row {grid.reading['header_row']}, but this one is in row "
                f"{number}. If that is the header, set data.header_row: {number}."
            )
    return None
