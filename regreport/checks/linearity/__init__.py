"""Does the model have the right shape?"""

from regreport.findings import FindingKind

TOPIC = "linearity"
PLACE = 10

KINDS = (
    FindingKind("curvature", spares_forecasts=True, undermines="shape", symptom_of=("omitted_pattern",)),
    FindingKind(
        "lack_of_fit",
        spares_forecasts=True,
        undermines="shape",
        symptom_of=("omitted_pattern", "copied_rows"),
    ),
    FindingKind("bounded_response", spares_forecasts=True),
)
