"""A category of periods as the focus."""

from regreport.findings import FindingKind

KINDS = (FindingKind("pre_trend", rank=10),)
