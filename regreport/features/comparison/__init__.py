"""Other formulas on the same rows."""
