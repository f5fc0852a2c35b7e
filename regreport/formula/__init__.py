"""The one small language of formulas, weights, conditions, hypotheses and criteria."""
