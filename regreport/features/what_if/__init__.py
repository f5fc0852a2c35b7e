"""model.what_if: the change in the response if some rows had other values."""

from regreport.findings import FindingKind

KINDS = (FindingKind("what_if_outside"),)
