"""A focus that was assigned by lot: its arms, and their balance."""

from regreport.findings import FindingKind

KINDS = (FindingKind("unbalanced_arms", undermines="cause", spares_predictions=True),)
