"""The findings on predictors that cannot be told apart."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("collinearity"),
    FindingKind("no_overlap"),
)
