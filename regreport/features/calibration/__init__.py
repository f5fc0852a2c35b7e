"""A straight line read backwards: from signal to amount."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("calibration_error", rank=30),
    FindingKind("unknown_out_of_range", rank=30, told_by="lead"),
    FindingKind("uncertain_slope", rank=30),
)
