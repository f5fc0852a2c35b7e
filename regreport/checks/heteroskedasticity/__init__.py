"""Is the variance of the errors the same everywhere, and does it matter?"""

from regreport.findings import FindingKind

TOPIC = "equal_variance"
PLACE = 20

KINDS = (FindingKind("unequal_variance", spares_forecasts=True),)
