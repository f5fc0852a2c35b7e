"""Are the rows independent, or do they resemble their neighbours in time or the others of their group?"""

from regreport.findings import FindingKind

TOPIC = "independence"
PLACE = 40

KINDS = (
    FindingKind("serial_correlation", undermines="intervals", symptom_of=("trend", "panel_trend")),
    FindingKind("clustered_rows", undermines="intervals", symptom_of=("copied_rows",)),
    FindingKind("between_groups", symptom_of=("panel_trend",)),
    FindingKind("shared_trend", symptom_of=("outlier_group",)),
    FindingKind("structural_break", symptom_of=("outlier_group",), plot="in_order"),
    FindingKind("seasonality", plot="in_order"),
    FindingKind("duplicate_rows"),
)
