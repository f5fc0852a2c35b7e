"""How many rows may be lost."""

from either_side import either_side
from exact_tables import level_of, straight_line
from support import fit


@either_side("WORRYING_LOSS", below=(0.19, "note"), above=(0.21, "warning"))
def test_losing_many_rows_to_missing_values_is_a_warning(share):
    table = straight_line(100)
    table["y"] = table.y.mask(table.index < round(100 * share))
    return level_of(fit(table, "y ~ x"), "missing_rows")
