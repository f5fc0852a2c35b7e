"""Do a few rows stand apart, or decide the result?"""

TOPIC = "influence"
PLACE = 60
