"""The findings on one run against earlier ones."""

from regreport.findings import FindingKind

KINDS = (FindingKind("drift", undermines="stability", rank=20),)
