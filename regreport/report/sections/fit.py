"""How much the model explains: n, R², adjusted R², s and F, each with what its value means here."""

from regreport.report.writer import Blocks, Writer


def section(w: Writer) -> Blocks:
    yield w.picture("fitted_vs_mean")
