"""Is the variance of the errors the same everywhere, and does it matter?"""

TOPIC = "equal_variance"
PLACE = 20
