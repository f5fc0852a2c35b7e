"""Every guess at what a column is, from its name, its labels and its values."""
