"""Which rows were lost, and what can those in use not estimate?"""

TOPIC = None  # it tests no assumption, and so gives no verdict
PLACE = 70
