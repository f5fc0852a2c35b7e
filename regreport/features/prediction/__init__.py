"""Predictions at new rows."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("extrapolation", rank=30),
    FindingKind("poor_coverage", undermines="forecast", told_by="lead"),
    FindingKind("unpredicted_rows"),
    FindingKind("unpredicted_totals", can_warn=False),
)
