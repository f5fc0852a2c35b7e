"""Staggered adoption: units that take up a 0/1 focus at different times."""

from regreport.findings import FindingKind

KINDS = (FindingKind("staggered_adoption", undermines="intervals", rank=9),)
