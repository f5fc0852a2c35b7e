"""How far off the model is on rows that its fit did not see."""
