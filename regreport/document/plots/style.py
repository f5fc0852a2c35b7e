"""The sizes and colours that all plots share."""

FULL_WIDTH, HALF_WIDTH = 170.0, 82.0  # mm; a phone gets every plot at half width
POINTS_PER_MM = 72 / 25.4

# In points.
LABEL_SIZE, SMALL_SIZE = 8.0, 7.5
LINE_HEIGHT = 10.0
GAP = 4.0

# Blue and amber differ in lightness as well as in hue, for grey print and colour blindness.
INK, MUTED, RULE, GRID, WHITE = "#1c2430", "#5b6573", "#aab2bd", "#e7eaee", "#ffffff"
BLUE, AMBER, DARK_AMBER, GREEN, PURPLE = "#1f5a8c", "#d98a1c", "#94500a", "#1d7a63", "#8f4580"
PALE_BLUE = "#cfdeeb"
SHADES = ("#eceef1", "#dadee4", "#c4cad3", "#abb3bf", "#909aa8", "#727e8f")  # of a density, thin to thick

Dashes = tuple[float, ...]
DASHED: Dashes = (3.5, 2.2)
DOTTED: Dashes = (1.2, 1.8)
DASH_DOT: Dashes = (6, 2, 1.2, 2)


def legible(colour: str) -> str:
    """The colour for the words that belong to a mark."""
    return {AMBER: DARK_AMBER, RULE: MUTED}.get(colour, colour)
