"""Are the residuals normal, and with this many rows does it matter?"""

TOPIC = "normality"
PLACE = 30
