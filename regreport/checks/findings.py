"""The finding of the sensitivity analyses, which belongs to no one topic."""

from regreport.findings import FindingKind

KINDS = (FindingKind("fragile_conclusion", undermines="intervals", told_by="status"),)
