"""The findings on the shape of the model."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("curvature", undermines="shape", symptom_of=("omitted_pattern",)),
    FindingKind("lack_of_fit", undermines="shape", symptom_of=("omitted_pattern", "copied_rows")),
    FindingKind("coded_category"),
    FindingKind("bounded_response"),
)
