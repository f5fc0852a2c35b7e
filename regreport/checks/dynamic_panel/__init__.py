"""Does the response's own past stand beside fixed effects, with too few periods to estimate both?"""

from regreport.findings import FindingKind

TOPIC = None  # it tests no assumption, and so gives no verdict
PLACE = 65

KINDS = (FindingKind("dynamic_panel", undermines="intervals", spares_predictions=True),)
