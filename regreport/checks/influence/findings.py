"""The findings on rows that stand apart."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("outlier", symptom_of=("stray_rows",)),
    FindingKind("influential_row", symptom_of=("stray_rows",)),
    FindingKind("outlier_group", symptom_of=("stray_rows",)),
)
