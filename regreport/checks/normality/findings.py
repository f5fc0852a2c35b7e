"""The finding on the distribution of the errors."""

from regreport.findings import FindingKind

KINDS = (FindingKind("non_normal", symptom_of=("stray_rows",)),)
