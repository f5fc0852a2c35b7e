"""The rows, reduced to the coordinates that a plot can show."""
