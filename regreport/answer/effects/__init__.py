"""What each predictor is associated with, as differences between predictions at stated values."""
