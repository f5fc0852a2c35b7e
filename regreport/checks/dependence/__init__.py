"""Are the rows independent, or do they resemble their neighbours in time or the others of their group?"""

from regreport.findings import FindingKind

TOPIC = "independence"
PLACE = 40

KINDS = (
    FindingKind("serial_correlation", undermines="intervals", symptom_of=("trend",), spares_predictions=True),
    FindingKind(
        "clustered_rows", undermines="intervals", symptom_of=("copied_rows",), spares_predictions=True
    ),
    FindingKind("duplicate_rows"),
)
