"""A plot saved as PNG: the same bytes on every run."""

import io

from regreport.plots.figures import drawn, report_style
from regreport.plots.style import Plot

PRINT_DPI = 220  # Word reduces a finer picture to this when it saves


def png(plot: Plot) -> bytes:
    file = io.BytesIO()
    with report_style():
        drawn(plot).savefig(file, format="png", dpi=PRINT_DPI, metadata={"Software": None})
    return file.getvalue()
