"""Do the predictors overlap so much that their shares cannot be told apart?"""

TOPIC = "collinearity"
PLACE = 50
