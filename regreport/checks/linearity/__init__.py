"""Does the model have the right shape?"""

TOPIC = "linearity"
PLACE = 10
