"""The findings on rows that are related in time or by their group."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("serial_correlation", undermines="intervals", symptom_of=("trend", "panel_trend")),
    FindingKind("clustered_rows", undermines="intervals", symptom_of=("copied_rows",)),
    FindingKind("between_groups", symptom_of=("panel_trend",)),
    FindingKind("shared_trend", symptom_of=("outlier_group",)),
    FindingKind("structural_break", symptom_of=("outlier_group",), plot="in_order"),
    FindingKind("seasonality", plot="in_order"),
    FindingKind("duplicate_rows"),
)
