"""Does the model have the right shape?"""

from regreport.findings import FindingKind

TOPIC = "linearity"
PLACE = 10

KINDS = (
    FindingKind("curvature", undermines="shape", symptom_of=("omitted_pattern",)),
    FindingKind("lack_of_fit", undermines="shape", symptom_of=("omitted_pattern", "copied_rows")),
    FindingKind("bounded_response"),
)
