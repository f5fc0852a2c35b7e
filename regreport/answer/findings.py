"""The findings on event studies, calibrations and predictions."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("pre_trend", rank=10),
    FindingKind("calibration_error", rank=30),
    FindingKind("unknown_out_of_range", rank=30, told_by="lead"),
    FindingKind("uncertain_slope", rank=30),
    FindingKind("extrapolation"),
    FindingKind("poor_coverage", undermines="forecast", told_by="lead"),
    FindingKind("unpredicted_rows"),
    FindingKind("unpredicted_totals", can_warn=False),
)
