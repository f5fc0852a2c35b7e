"""Do the predictors overlap so much that their shares cannot be told apart?"""

from regreport.findings import FindingKind

TOPIC = "collinearity"
PLACE = 50

KINDS = (
    FindingKind("collinearity"),
    FindingKind("no_overlap"),
)
