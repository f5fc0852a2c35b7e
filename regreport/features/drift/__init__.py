"""The rows added since the baseline, scored against its model."""

from regreport.findings import FindingKind

KINDS = (FindingKind("drift", undermines="stability", rank=20, spares_forecasts=True),)
