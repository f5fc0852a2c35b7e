"""Are the residuals normal, and with this many rows does it matter?"""

from regreport.findings import FindingKind

TOPIC = "normality"
PLACE = 30

KINDS = (FindingKind("non_normal", spares_forecasts=True, symptom_of=("stray_rows",)),)
