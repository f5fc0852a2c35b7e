"""Comparisons as differences between predictions: the effects, the answer and its sensitivity."""
