"""Do a few rows stand apart, or decide the result?"""

from regreport.findings import FindingKind

TOPIC = "influence"
PLACE = 60

KINDS = (
    FindingKind("outlier", symptom_of=("stray_rows",), plot="residuals"),
    FindingKind("influential_row", spares_forecasts=True, symptom_of=("stray_rows",)),
)
