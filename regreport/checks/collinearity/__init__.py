"""Do the predictors overlap so much that their shares cannot be told apart?"""

from regreport.findings import FindingKind

TOPIC = "collinearity"
PLACE = 50

KINDS = (
    FindingKind("collinearity", spares_predictions=True),
    FindingKind("no_overlap", spares_predictions=True),
)
