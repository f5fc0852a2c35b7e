"""Are the rows independent, or do they resemble their neighbours in time or the others of their group?"""

TOPIC = "independence"
PLACE = 40
