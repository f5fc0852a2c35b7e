"""The finding on the variance of the errors."""

from regreport.findings import FindingKind

KINDS = (FindingKind("unequal_variance"),)
